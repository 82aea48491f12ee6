//! The format and size of one image, and the limits on them (section 3.8.1).

use std::array;

use super::internal_format::{BaseFormat, InternalFormat};
use super::target::{ImageTarget, dimensions, max_size};
use crate::gl::constants::GL_OUT_OF_MEMORY;
use crate::gl::pixel_rects::parse_size;
use crate::gl::types::{GLint, GLsizei};
use crate::gl::{GlError, GlResult};
use crate::texture::{MAX_SIZE, TextureKind};

/// The most texels in one image, without its border. That is 1 GiB, and only a 3D image can exceed it.
const MAX_TEXELS: u64 = MAX_SIZE as u64 * MAX_SIZE as u64;

/// Everything about one image of a texture except its texels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ImageDescription {
    pub format: InternalFormat,
    /// The width, height and depth, borders included. It is 1 along an axis that the texture lacks.
    pub size: [u32; 3],
    /// The width of the border along each axis: 0 or 1, and always 0 along an axis that the texture lacks.
    pub border: [u32; 3],
}

impl ImageDescription {
    /// Checks the arguments of `glTexImage`, apart from the limits on size, which are no error for a proxy.
    pub fn parse(
        kind: TextureKind,
        format: InternalFormat,
        sides: &[GLsizei],
        border: GLint,
    ) -> GlResult<Self> {
        if !matches!(border, 0 | 1) {
            return Err(GlError::invalid_value(format_args!("border, {border}, is not 0 or 1")));
        }
        let size = parse_size(sides)?;
        if sides.iter().any(|&side| side < 2 * border) {
            return Err(GlError::invalid_value("a side is shorter than its two borders"));
        }
        if kind == TextureKind::CubeMap && size[0] != size[1] {
            return Err(GlError::invalid_value("a face of a cube is not square"));
        }
        format.check_target(kind)?;
        if format.is_compressed() && border != 0 {
            return Err(GlError::invalid_operation("a compressed image cannot have a border"));
        }
        if kind == TextureKind::Rectangle && border != 0 {
            return Err(GlError::invalid_value("a rectangle texture cannot have a border"));
        }
        // OpenGL 1.5 refuses cube maps of depths too, but programs assume the later versions that allow them.
        if format.base == BaseFormat::Depth && kind == TextureKind::Texture3D {
            return Err(GlError::invalid_operation("a 3D texture cannot hold depths"));
        }
        let border = array::from_fn(|axis| if axis < dimensions(kind) { border as u32 } else { 0 });
        Ok(Self { format, size, border })
    }

    /// Fails if the image is too large for its target and level.
    pub fn check_limits(&self, image_target: ImageTarget) -> GlResult {
        let interior = self.interior();
        let limit = max_size(image_target.kind) >> image_target.level;
        if interior.iter().any(|&side| side > limit) {
            let cause =
                format_args!("a side is above level {}'s limit of {limit} texels", image_target.level);
            return Err(GlError::invalid_value(cause));
        }
        if interior.map(u64::from).iter().product::<u64>() > MAX_TEXELS {
            let cause = format_args!("the image is above the limit of {MAX_TEXELS} texels");
            return Err(GlError::new(GL_OUT_OF_MEMORY, cause));
        }
        Ok(())
    }

    /// The number of bytes in the image's blocks, if it is compressed.
    pub fn compressed_size(&self) -> Option<usize> {
        Some(self.format.block_format()?.image_bytes(self.size))
    }

    /// The size without borders.
    pub fn interior(&self) -> [u32; 3] {
        array::from_fn(|axis| self.size[axis] - 2 * self.border[axis])
    }

    /// The description that the next mipmap level must have, or `None` if this is the last.
    pub fn halved(&self) -> Option<Self> {
        let interior = self.interior();
        let size = array::from_fn(|axis| (interior[axis] / 2).max(1) + 2 * self.border[axis]);
        (!interior.contains(&0) && interior != [1; 3]).then_some(Self { size, ..*self })
    }
}
