//! The two grids over a surface: cells, in which damage is tracked, and tiles, which are drawn.

use std::ops::Range;

use crate::base::{OutOfMemory, Rect, zeroed};
use crate::pixels::Tile;

/// The side of the squares in which damage is tracked, from the top left.
pub const CELL: i32 = 32;

pub type CellGrid = Grid<CELL, CELL>;

pub type TileGrid = Grid<{ Tile::WIDTH }, { Tile::HEIGHT }>;

/// Rectangles of one size that cover a surface, numbered row by row.
#[derive(Clone, Copy)]
pub struct Grid<const WIDTH: i32, const HEIGHT: i32> {
    pub surface: Rect,
    columns: usize,
}

impl<const WIDTH: i32, const HEIGHT: i32> Grid<WIDTH, HEIGHT> {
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

    /// One zero for each rectangle.
    pub fn table<T: bytemuck::Zeroable>(&self) -> Result<Vec<T>, OutOfMemory> {
        zeroed(self.count())
    }

    /// A rectangle at its full size, which may reach past the surface.
    #[inline]
    pub fn whole(&self, index: usize) -> Rect {
        let (index, columns) = (index as u32, self.columns as u32);
        Rect::new((index % columns) as i32 * WIDTH, (index / columns) as i32 * HEIGHT, WIDTH, HEIGHT)
    }

    #[inline]
    pub fn rect(&self, index: usize) -> Rect {
        self.whole(index).intersect(self.surface)
    }

    /// The columns and the rows that meet `area`, which lies within the surface.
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

    #[inline(always)]
    pub fn count_in(&self, area: Rect) -> usize {
        Self::spans(area).iter().map(|span| (span.end - span.start) as usize).product()
    }

    /// Visits the number and the rectangle of each that meets `area`.
    #[inline(always)]
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let [columns, rows] = Self::spans(area);
        for row in rows {
            for column in columns.clone() {
                let (x0, y0) = (column as i32 * WIDTH, row as i32 * HEIGHT);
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
