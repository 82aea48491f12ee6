//! Pixel storage modes (sections 3.6.1 and 4.3.2).

use crate::gl::arguments::parse_count;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlError, GlResult, QueryValue};

/// How the client lays out the images that travel in one direction.
#[derive(Clone, Copy)]
pub struct PixelStore {
    pub(super) swap_bytes: bool,
    pub(super) lsb_first: bool,
    /// The number of pixels from one row to the next. 0 stands for the image's width.
    pub(super) row_length: u32,
    /// The number of rows from one slice of a 3D image to the next. 0 stands for the image's height.
    pub(super) image_height: u32,
    pub(super) skip_pixels: u32,
    pub(super) skip_rows: u32,
    pub(super) skip_images: u32,
    /// Each row starts at a multiple of this many bytes: 1, 2, 4 or 8.
    pub(super) alignment: u32,
}

impl Default for PixelStore {
    fn default() -> Self {
        Self {
            swap_bytes: false,
            lsb_first: false,
            row_length: 0,
            image_height: 0,
            skip_pixels: 0,
            skip_rows: 0,
            skip_images: 0,
            alignment: 4,
        }
    }
}

/// Everything that `glPixelStore` sets.
#[derive(Clone, Copy, Default)]
pub struct PixelStores {
    /// The modes for images that are written to the client's memory.
    pub pack: PixelStore,
    /// The modes for images that are read from the client's memory.
    pub unpack: PixelStore,
}

/// One field of a [`PixelStore`].
#[derive(Clone, Copy, PartialEq)]
enum StoreField {
    SwapBytes,
    LsbFirst,
    RowLength,
    ImageHeight,
    SkipPixels,
    SkipRows,
    SkipImages,
    Alignment,
}

const PACK_FIELDS: EnumTable<StoreField> = EnumTable(&[
    (GL_PACK_SWAP_BYTES, StoreField::SwapBytes),
    (GL_PACK_LSB_FIRST, StoreField::LsbFirst),
    (GL_PACK_ROW_LENGTH, StoreField::RowLength),
    (GL_PACK_IMAGE_HEIGHT, StoreField::ImageHeight),
    (GL_PACK_SKIP_PIXELS, StoreField::SkipPixels),
    (GL_PACK_SKIP_ROWS, StoreField::SkipRows),
    (GL_PACK_SKIP_IMAGES, StoreField::SkipImages),
    (GL_PACK_ALIGNMENT, StoreField::Alignment),
]);

const UNPACK_FIELDS: EnumTable<StoreField> = EnumTable(&[
    (GL_UNPACK_SWAP_BYTES, StoreField::SwapBytes),
    (GL_UNPACK_LSB_FIRST, StoreField::LsbFirst),
    (GL_UNPACK_ROW_LENGTH, StoreField::RowLength),
    (GL_UNPACK_IMAGE_HEIGHT, StoreField::ImageHeight),
    (GL_UNPACK_SKIP_PIXELS, StoreField::SkipPixels),
    (GL_UNPACK_SKIP_ROWS, StoreField::SkipRows),
    (GL_UNPACK_SKIP_IMAGES, StoreField::SkipImages),
    (GL_UNPACK_ALIGNMENT, StoreField::Alignment),
]);

impl PixelStore {
    fn set(&mut self, field: StoreField, value: f64) -> GlResult {
        let count = || parse_count("param", value.round() as i32).map(|count| count as u32);
        match field {
            StoreField::SwapBytes => self.swap_bytes = value != 0.0,
            StoreField::LsbFirst => self.lsb_first = value != 0.0,
            StoreField::RowLength => self.row_length = count()?,
            StoreField::ImageHeight => self.image_height = count()?,
            StoreField::SkipPixels => self.skip_pixels = count()?,
            StoreField::SkipRows => self.skip_rows = count()?,
            StoreField::SkipImages => self.skip_images = count()?,
            StoreField::Alignment => match count()? {
                alignment @ (1 | 2 | 4 | 8) => self.alignment = alignment,
                _ => return Err(GlError::invalid_value("the alignment is not 1, 2, 4 or 8")),
            },
        }
        Ok(())
    }

    fn get(&self, field: StoreField) -> QueryValue {
        QueryValue::one(match field {
            StoreField::SwapBytes => self.swap_bytes.into(),
            StoreField::LsbFirst => self.lsb_first.into(),
            StoreField::RowLength => self.row_length,
            StoreField::ImageHeight => self.image_height,
            StoreField::SkipPixels => self.skip_pixels,
            StoreField::SkipRows => self.skip_rows,
            StoreField::SkipImages => self.skip_images,
            StoreField::Alignment => self.alignment,
        })
    }
}

impl PixelStores {
    /// `glPixelStore`.
    pub fn set(&mut self, name: GLenum, value: f64) -> GlResult {
        match PACK_FIELDS.find(name) {
            Some(field) => self.pack.set(field, value),
            None => self.unpack.set(UNPACK_FIELDS.parse("pname", name)?, value),
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        match PACK_FIELDS.find(name) {
            Some(field) => Some(self.pack.get(field)),
            None => Some(self.unpack.get(UNPACK_FIELDS.find(name)?)),
        }
    }
}
