//! The format and size of one image, and the limits on them (section 3.8.1).

use std::array;

use super::internal_format::{BaseFormat, InternalFormat};
use super::target::{Place, dimensions, max_size};
use crate::gl::constants::GL_OUT_OF_MEMORY;
use crate::gl::pixel_rects::parse_size;
use crate::gl::types::{GLint, GLsizei};
use crate::gl::{GlError, GlResult};
use crate::texture::{MAX_SIZE, TextureKind};

/// The most texels in one image, without its border. That is 1 GiB, and only a 3D image can exceed it.
const MAX_TEXELS: u64 = MAX_SIZE as u64 * MAX_SIZE as u64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Description {
    pub format: InternalFormat,
    /// Borders included. It is 1 along the axes that the texture lacks.
    pub size: [u32; 3],
    /// 0 or 1, and 0 along the axes that the texture lacks.
    pub border: [u32; 3],
}

impl Description {
    /// Checks all but the limits, which are no error for a proxy.
    pub fn parse(
        shape: TextureKind,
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
        if shape == TextureKind::Cube && size[0] != size[1] {
            return Err(GlError::invalid_value("a face of a cube is not square"));
        }
        // Cubes of depths came after OpenGL 1.5, but programs assume them.
        if format.base == BaseFormat::Depth && shape == TextureKind::Volume {
            return Err(GlError::invalid_operation("a 3D texture cannot hold depths"));
        }
        let border = array::from_fn(|axis| if axis < dimensions(shape) { border as u32 } else { 0 });
        Ok(Self { format, size, border })
    }

    pub fn check_limits(&self, place: Place) -> GlResult {
        let (interior, limit) = (self.interior(), max_size(place.shape) >> place.level);
        if interior.iter().any(|&side| side > limit) {
            let cause = format_args!("a side is above level {}'s limit of {limit} texels", place.level);
            return Err(GlError::invalid_value(cause));
        }
        if interior.map(u64::from).iter().product::<u64>() > MAX_TEXELS {
            let cause = format_args!("the image is above the limit of {MAX_TEXELS} texels");
            return Err(GlError::new(GL_OUT_OF_MEMORY, cause));
        }
        Ok(())
    }

    /// The size without borders.
    pub fn interior(&self) -> [u32; 3] {
        array::from_fn(|axis| self.size[axis] - 2 * self.border[axis])
    }

    /// What the next mipmap level must be, unless this is the last.
    pub fn halved(&self) -> Option<Self> {
        let interior = self.interior();
        let size = array::from_fn(|axis| (interior[axis] / 2).max(1) + 2 * self.border[axis]);
        (!interior.contains(&0) && interior != [1; 3]).then_some(Self { size, ..*self })
    }
}
