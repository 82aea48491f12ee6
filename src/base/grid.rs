//! The two grids over a surface: cells of 32x32 pixels, in which damage is tracked, and tiles of 128x64
//! pixels, each of which one thread draws. Both start at the top left.

use std::ops::Range;

use super::{OutOfMemory, Rect, zeroed};

/// The width and height of a cell, in pixels.
pub const CELL_SIZE: i32 = 32;

pub type CellGrid = SurfaceGrid<CELL_SIZE, CELL_SIZE>;

/// Rectangles of `WIDTH` by `HEIGHT` pixels that cover a surface. Their indices count row by row.
#[derive(Clone, Copy)]
pub struct SurfaceGrid<const WIDTH: i32, const HEIGHT: i32> {
    /// The bounds of the surface, which start at (0, 0).
    pub surface: Rect,
    columns: usize,
}

impl<const WIDTH: i32, const HEIGHT: i32> SurfaceGrid<WIDTH, HEIGHT> {
    pub fn new(surface: Rect) -> Self {
        Self { surface, columns: (surface.x1 as usize).div_ceil(WIDTH as usize) }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        (self.surface.y1 as usize).div_ceil(HEIGHT as usize)
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows()
    }

    /// The index of the rectangle that holds a pixel of the surface.
    #[inline]
    pub fn index_at(&self, x: i32, y: i32) -> usize {
        y as usize / HEIGHT as usize * self.columns + x as usize / WIDTH as usize
    }

    /// A table with one zeroed item for each rectangle of the grid.
    pub fn zeroed_table<T: bytemuck::Zeroable>(&self) -> Result<Vec<T>, OutOfMemory> {
        zeroed(self.count())
    }

    /// The rectangle at `index` at its full size, which may reach past the surface's right and bottom edges.
    #[inline]
    pub fn unclipped_rect(&self, index: usize) -> Rect {
        // Division is quicker in 32 bits.
        let column = index as u32 % self.columns as u32;
        let row = index as u32 / self.columns as u32;
        Rect::new(column as i32 * WIDTH, row as i32 * HEIGHT, WIDTH, HEIGHT)
    }

    /// The part of the rectangle at `index` that lies within the surface.
    #[inline]
    pub fn rect(&self, index: usize) -> Rect {
        self.unclipped_rect(index).intersect(self.surface)
    }

    /// The range of columns, then the range of rows, that meet `area`, which lies within the surface.
    #[inline(always)]
    fn spans(area: Rect) -> [Range<u32>; 2] {
        let span = |start: i32, end: i32, size: i32| {
            start as u32 / size as u32..(end + size - 1) as u32 / size as u32
        };
        if area.is_empty() {
            [0..0, 0..0]
        } else {
            [span(area.x0, area.x1, WIDTH), span(area.y0, area.y1, HEIGHT)]
        }
    }

    /// How many of the grid's rectangles meet `area`, which lies within the surface.
    #[inline(always)]
    pub fn count_in(&self, area: Rect) -> usize {
        Self::spans(area).iter().map(|span| (span.end - span.start) as usize).product()
    }

    /// Calls `visit(index, rect)` for each of the grid's rectangles that meets `area`, which lies within the
    /// surface. `rect` is cut to the surface, but not to `area`.
    #[inline(always)]
    pub fn for_each_in(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let [columns, rows] = Self::spans(area);
        for row in rows {
            for column in columns.clone() {
                let x0 = column as i32 * WIDTH;
                let y0 = row as i32 * HEIGHT;
                let rect = Rect {
                    x0,
                    y0,
                    x1: (x0 + WIDTH).min(self.surface.x1),
                    y1: (y0 + HEIGHT).min(self.surface.y1),
                };
                visit(row as usize * self.columns + column as usize, rect);
            }
        }
    }
}
