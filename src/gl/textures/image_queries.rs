//! Reading images and their descriptions back (sections 6.1.3 and 6.1.4).

use std::sync::Arc;

use super::Textures;
use super::compressed::not_compressed;
use super::description::Description;
use super::internal_format::BaseFormat;
use super::target::{Place, dimensions};
use crate::gl::constants::*;
use crate::gl::pixel_rects::{Channel, Group, ImageMut, Layout, NO_TRANSFER, rows};
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::{Context, GlError, GlResult, Value};

/// The bits of a colour that do not count towards a luminance that is read from a texture.
const GREEN_AND_BLUE: u32 = 0x0000_ffff;

impl Textures {
    pub fn level_parameter(&self, target: GLenum, level: GLint, name: GLenum) -> GlResult<Value> {
        use BaseFormat::{Alpha, Depth, Intensity, Luminance, LuminanceAlpha, Rgb, Rgba};
        let place = Place::parse(target, level, None)?;
        let description = if place.proxy {
            self.proxies[place.shape as usize][place.level]
        } else {
            self.bound(place.shape).contents().image(place.index()).map(|image| image.description)
        };
        let or_zero = |field: fn(Description) -> u32| description.map_or(0, field);
        let bits = |bits, formats: &[BaseFormat]| {
            if description.is_some_and(|d| formats.contains(&d.format.base)) { bits } else { 0 }
        };
        Ok(Value::one(match name {
            GL_TEXTURE_WIDTH => or_zero(|d| d.size[0]),
            GL_TEXTURE_HEIGHT => or_zero(|d| d.size[1]),
            GL_TEXTURE_DEPTH => or_zero(|d| d.size[2]),
            GL_TEXTURE_BORDER => or_zero(|d| d.border[0]),
            // A level starts with one component, and a proxy that did not fit has zeros throughout.
            GL_TEXTURE_INTERNAL_FORMAT => description.map_or((!place.proxy).into(), |d| d.format.name),
            GL_TEXTURE_RED_SIZE | GL_TEXTURE_GREEN_SIZE | GL_TEXTURE_BLUE_SIZE => bits(8, &[Rgb, Rgba]),
            GL_TEXTURE_ALPHA_SIZE => bits(8, &[Alpha, LuminanceAlpha, Rgba]),
            GL_TEXTURE_LUMINANCE_SIZE => bits(8, &[Luminance, LuminanceAlpha]),
            GL_TEXTURE_INTENSITY_SIZE => bits(8, &[Intensity]),
            GL_TEXTURE_DEPTH_SIZE => bits(24, &[Depth]),
            GL_TEXTURE_COMPRESSED => GL_FALSE,
            GL_TEXTURE_COMPRESSED_IMAGE_SIZE => return Err(not_compressed()),
            _ => return Err(GlError::invalid_enum("pname", name)),
        }))
    }
}

impl Context {
    /// `glGetTexImage`. `lend` is given the image's layout, and a function to call with the memory for it.
    pub fn read_texture_image(
        &mut self,
        target: GLenum,
        level: GLint,
        [format, kind]: [GLenum; 2],
        lend: impl FnOnce(&Layout, &mut dyn FnMut(&mut ImageMut<'_>) -> GlResult) -> GlResult,
    ) -> GlResult {
        let place = Place::parse_real(target, level, None)?;
        let texture = Arc::clone(self.textures.bound(place.shape));
        let contents = texture.contents();
        let image = contents.image(place.index());
        let sides = image.map_or([0; 3], |image| image.description.size.map(|side| side as GLsizei));
        let layout = self.pixel_rects.stores.pack.layout(&sides[..dimensions(place.shape)], format, kind)?;
        let group = layout.format.group;
        if matches!(group, Group::ColorIndex | Group::Stencil) {
            return Err(GlError::invalid_enum("format", format));
        }
        let Some((base, Some(texels))) = image.map(|image| (image.description.format.base, &image.texels))
        else {
            return Ok(());
        };
        if (group == Group::Depth) != (base == BaseFormat::Depth) {
            return Err(GlError::invalid_operation("only one of the format and the image is of depths"));
        }
        let dropped =
            if matches!(group, Group::Color([Channel::Luminance, ..])) { GREEN_AND_BLUE } else { 0 };
        let row = &mut self.textures.row;
        lend(&layout, &mut |destination| {
            for [y, z] in rows(texels.size()) {
                row.clear();
                row.extend(texels.row(y, z).iter().map(|&texel| base.returned(texel) & !dropped));
                destination.write_row(&NO_TRANSFER, [0, y, z], row);
            }
            Ok(())
        })
    }
}
