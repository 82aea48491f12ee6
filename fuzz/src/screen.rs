//! Surfaces in the host's memory, and the pages that it flips.

use std::ops::Range;

use tgl::ffi::*;

use crate::dice::Dice;

/// The largest surface: a little over one tile of 128x64.
pub const MAX_SIZE: [i32; 2] = [150, 80];
const MAX_PADDING: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: [i32; 2],
    format: GLenum,
    padding: i32,
    bottom_up: bool,
}

impl Layout {
    pub fn random(size: [i32; 2], format: GLenum, dice: &mut Dice) -> Self {
        Self { size, format, padding: dice.pick(&[0, 0, 1, MAX_PADDING]), bottom_up: dice.one_in(3) }
    }

    fn pixel_bytes(&self) -> i32 {
        match self.format {
            TGL_FORMAT_RGB888 | TGL_FORMAT_BGR888 => 3,
            TGL_FORMAT_RGB565..=TGL_FORMAT_DEPTH16 => 2,
            _ => 4,
        }
    }

    fn row_bytes(&self) -> i32 {
        self.size[0] * self.pixel_bytes() + self.padding
    }

    fn row_start(&self, y: i32) -> usize {
        (self.row_bytes() * if self.bottom_up { self.size[1] - 1 - y } else { y }) as usize
    }

    pub fn surface(&self, memory: *mut u8) -> TGLSurface {
        let Self { size: [width, height], format, bottom_up, .. } = *self;
        let pitch = if bottom_up { -self.row_bytes() } else { self.row_bytes() };
        TGLSurface { pixels: memory.wrapping_add(self.row_start(0)).cast(), width, height, pitch, format }
    }

    /// The bytes of each row of `rect`, which must be within the surface.
    pub fn rows(self, rect: TGLRect) -> impl Iterator<Item = Range<usize>> {
        let TGLRect { x, y, width, height } = rect;
        assert!(x >= 0 && y >= 0 && x + width <= self.size[0] && y + height <= self.size[1], "{rect:?}");
        let [left, length] = [x, width].map(|pixels| (pixels * self.pixel_bytes()) as usize);
        (y..y + height).map(move |y| self.row_start(y) + left).map(move |start| start..start + length)
    }

    pub fn copy(self, rects: &[TGLRect], from: &[u8], to: &mut [u8]) {
        for row in rects.iter().flat_map(|&rect| self.rows(rect)) {
            to[row.clone()].copy_from_slice(&from[row]);
        }
    }
}

pub fn color_format(dice: &mut Dice) -> GLenum {
    let any = dice.int(TGL_FORMAT_RGBA8888 as i32..=TGL_FORMAT_RGBA4444 as i32) as GLenum;
    dice.pick(&[TGL_FORMAT_BGRA8888, any])
}

/// Mostly a little over one tile each way.
pub fn surface_size(dice: &mut Dice) -> [i32; 2] {
    let [width, height] = MAX_SIZE;
    if dice.one_in(4) {
        [dice.int(1..=width), dice.int(1..=height)]
    } else {
        [dice.int(129..=width), dice.int(65..=height)]
    }
}

/// A rectangle within a surface, which may be empty.
pub fn area_within([width, height]: [i32; 2], dice: &mut Dice) -> TGLRect {
    let (x, y) = (dice.int(0..=width), dice.int(0..=height));
    TGLRect { x, y, width: dice.int(0..=width - x), height: dice.int(0..=height - y) }
}

/// A copy of a surface that tgl has lent.
pub struct Picture {
    pub layout: Layout,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// # Safety
    /// `surface` can be read.
    pub unsafe fn of(surface: &TGLSurface) -> Self {
        let size = [surface.width, surface.height];
        let layout = Layout { size, format: surface.format, padding: 0, bottom_up: false };
        let mut bytes = Vec::new();
        for y in 0..surface.height {
            let row = surface.pixels.cast::<u8>().wrapping_offset((y * surface.pitch) as isize);
            // SAFETY: the caller's promise.
            bytes.extend_from_slice(unsafe { std::slice::from_raw_parts(row, layout.row_bytes() as usize) });
        }
        Self { layout, bytes }
    }

    /// Sets every byte of `area` in the surface.
    ///
    /// # Safety
    /// This is a picture of `surface`, which can be written.
    pub unsafe fn scribble(&self, surface: &TGLSurface, area: TGLRect, byte: u8) {
        for (y, row) in (area.y..).zip(self.layout.rows(area)) {
            let start = y * surface.pitch + area.x * self.layout.pixel_bytes();
            // SAFETY: `rows` has checked that the area is within the surface.
            unsafe { surface.pixels.cast::<u8>().offset(start as isize).write_bytes(byte, row.len()) };
        }
    }
}

/// A present to a page that the host has yet to look at.
pub struct Delivery {
    /// Absent unless it was queued.
    pub frame: Option<TGLFrame>,
    pub present: usize,
    pub memory_before: Vec<u8>,
}

/// Its memory stays where it is, whatever its layout.
pub struct Page {
    pub layout: Layout,
    pub memory: Vec<u8>,
    pub delivery: Option<Delivery>,
}

impl Page {
    pub fn new(size: [i32; 2], dice: &mut Dice) -> Self {
        let memory = vec![0x5a; ((4 * MAX_SIZE[0] + MAX_PADDING) * MAX_SIZE[1]) as usize];
        Self { layout: Layout::random(size, color_format(dice), dice), memory, delivery: None }
    }

    pub fn surface(&mut self) -> TGLSurface {
        self.layout.surface(self.memory.as_mut_ptr())
    }
}
