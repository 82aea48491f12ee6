//! Pixel storage modes (sections 3.6.1 and 4.3.2).

use crate::gl::arguments::parse_count;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, Value};

/// How the client lays out the images that travel in one direction.
#[derive(Clone, Copy)]
pub struct Store {
    pub(super) swap_bytes: bool,
    pub(super) lsb_first: bool,
    /// Pixels in a row, then rows in an image. 0 stands for the image's own.
    pub(super) lengths: [u32; 2],
    /// Pixels, rows and images.
    pub(super) skip: [u32; 3],
    pub(super) alignment: u32,
}

impl Default for Store {
    fn default() -> Self {
        Self { swap_bytes: false, lsb_first: false, lengths: [0; 2], skip: [0; 3], alignment: 4 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Stores {
    pub pack: Store,
    pub unpack: Store,
}

#[derive(Clone, Copy)]
enum Mode {
    SwapBytes,
    LsbFirst,
    Length(usize),
    Skip(usize),
    Alignment,
}

/// Each mode's name for packing and for unpacking.
const MODES: [(GLenum, GLenum, Mode); 8] = [
    (GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, Mode::SwapBytes),
    (GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST, Mode::LsbFirst),
    (GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, Mode::Length(0)),
    (GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT, Mode::Length(1)),
    (GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, Mode::Skip(0)),
    (GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, Mode::Skip(1)),
    (GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, Mode::Skip(2)),
    (GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, Mode::Alignment),
];

/// The mode, and whether it is for packing.
fn find(name: GLenum) -> Option<(Mode, bool)> {
    let &(pack, _, mode) = MODES.iter().find(|&&(pack, unpack, _)| name == pack || name == unpack)?;
    Some((mode, name == pack))
}

impl Stores {
    pub fn set(&mut self, name: GLenum, value: f64) -> GlResult {
        let (mode, packs) = find(name).ok_or_else(|| GlError::invalid_enum("pname", name))?;
        let store = if packs { &mut self.pack } else { &mut self.unpack };
        let count = parse_count("param", value.round() as i32).map(|count| count as u32);
        match mode {
            Mode::SwapBytes => store.swap_bytes = value != 0.0,
            Mode::LsbFirst => store.lsb_first = value != 0.0,
            Mode::Length(axis) => store.lengths[axis] = count?,
            Mode::Skip(axis) => store.skip[axis] = count?,
            Mode::Alignment => match count? {
                alignment @ (1 | 2 | 4 | 8) => store.alignment = alignment,
                _ => return Err(GlError::invalid_value("the alignment is not 1, 2, 4 or 8")),
            },
        }
        Ok(())
    }

    pub(super) fn get(&self, name: GLenum) -> Option<Value> {
        let (mode, packs) = find(name)?;
        let store = if packs { &self.pack } else { &self.unpack };
        Some(Value::one(match mode {
            Mode::SwapBytes => store.swap_bytes.into(),
            Mode::LsbFirst => store.lsb_first.into(),
            Mode::Length(axis) => store.lengths[axis],
            Mode::Skip(axis) => store.skip[axis],
            Mode::Alignment => store.alignment,
        }))
    }
}
