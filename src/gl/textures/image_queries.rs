//! Reading images and their descriptions back (sections 6.1.3 and 6.1.4).

use std::sync::Arc;

use super::Textures;
use super::compressed::not_compressed;
use super::description::ImageDescription;
use super::internal_format::BaseFormat;
use super::object::TextureImage;
use super::target::{ImageTarget, dimensions};
use crate::base::DepthEncoding;
use crate::gl::constants::*;
use crate::gl::pixel_rects::{
    BufferKind, ImageLayout, NO_TRANSFER, PackImage, PixelChannel, PixelGroup, PixelStore, rows,
};
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::{GlError, GlResult, QueryValue};

/// The green and blue of an `0xAARRGGBB` colour. A luminance that is read from a texture is its red alone.
const GREEN_AND_BLUE: u32 = 0x0000_ffff;

/// `ARB_texture_float`'s name for the query that tells float depths from fixed-point ones.
const GL_TEXTURE_DEPTH_TYPE: GLenum = 0x8C16;

impl Textures {
    /// `glGetTexLevelParameter`.
    pub fn level_parameter(&self, target: GLenum, level: GLint, name: GLenum) -> GlResult<QueryValue> {
        use BaseFormat::{Alpha, Intensity, Luminance, LuminanceAlpha, Rgb, Rgba};
        let image_target = ImageTarget::parse(target, level, None)?;
        let description = if image_target.proxy {
            self.proxies[image_target.kind as usize][image_target.level]
        } else {
            self.bound(image_target.kind)
                .contents()
                .image(image_target.index())
                .map(|image| image.description)
        };
        let block_format = description.and_then(|image| image.format.block_format());
        let or_zero = |field: fn(ImageDescription) -> u32| description.map_or(0, field);
        let bits = |bits, formats: &[BaseFormat]| {
            if description.is_some_and(|image| formats.contains(&image.format.base)) { bits } else { 0 }
        };
        Ok(QueryValue::one(match name {
            GL_TEXTURE_WIDTH => or_zero(|image| image.size[0]),
            GL_TEXTURE_HEIGHT => or_zero(|image| image.size[1]),
            GL_TEXTURE_DEPTH => or_zero(|image| image.size[2]),
            GL_TEXTURE_BORDER => or_zero(|image| image.border[0]),
            // A level with no image answers 1, the initial format. A proxy that did not fit answers 0.
            GL_TEXTURE_INTERNAL_FORMAT => {
                description.map_or((!image_target.proxy).into(), |image| image.format.name)
            }
            GL_TEXTURE_RED_SIZE..=GL_TEXTURE_ALPHA_SIZE if block_format.is_some() => {
                block_format.map_or(0, |format| format.bits()[(name - GL_TEXTURE_RED_SIZE) as usize])
            }
            GL_TEXTURE_RED_SIZE | GL_TEXTURE_GREEN_SIZE | GL_TEXTURE_BLUE_SIZE => bits(8, &[Rgb, Rgba]),
            GL_TEXTURE_ALPHA_SIZE => bits(8, &[Alpha, LuminanceAlpha, Rgba]),
            GL_TEXTURE_LUMINANCE_SIZE => bits(8, &[Luminance, LuminanceAlpha]),
            GL_TEXTURE_INTENSITY_SIZE => bits(8, &[Intensity]),
            GL_TEXTURE_DEPTH_SIZE => {
                or_zero(|image| image.format.depth_encoding().map_or(0, DepthEncoding::bits))
            }
            GL_TEXTURE_DEPTH_TYPE => or_zero(|image| match image.format.depth_encoding() {
                Some(DepthEncoding::Fixed24) => GL_UNSIGNED_NORMALIZED,
                Some(DepthEncoding::Float32) => GL_FLOAT,
                None => GL_NONE,
            }),
            GL_TEXTURE_STENCIL_SIZE => or_zero(|image| if image.format.has_stencil() { 8 } else { 0 }),
            GL_TEXTURE_COMPRESSED => or_zero(|image| image.format.is_compressed().into()),
            GL_TEXTURE_COMPRESSED_IMAGE_SIZE if image_target.proxy => {
                return Err(GlError::invalid_operation("a proxy has no compressed image"));
            }
            GL_TEXTURE_COMPRESSED_IMAGE_SIZE => {
                description.and_then(|image| image.compressed_size()).ok_or_else(not_compressed)? as u32
            }
            _ => return Err(GlError::invalid_enum("pname", name)),
        }))
    }

    /// `glGetTexImage`. The size of the image is known only here, so `with_destination` is given its layout
    /// in the caller's memory, and a function to call with that memory.
    pub fn read_image(
        &mut self,
        pack: &PixelStore,
        target: GLenum,
        level: GLint,
        format: GLenum,
        data_type: GLenum,
        with_destination: impl FnOnce(&ImageLayout, &mut dyn FnMut(&mut PackImage<'_>) -> GlResult) -> GlResult,
    ) -> GlResult {
        let image_target = ImageTarget::parse_without_proxy(target, level, None)?;
        let texture = Arc::clone(self.bound(image_target.kind));
        let contents = texture.contents();
        let image = contents.image(image_target.index());
        let sides = image.map_or([0; 3], |image| image.description.size.map(|side| side as GLsizei));
        let layout = pack.layout(&sides[..dimensions(image_target.kind)], format, data_type)?;
        let group = layout.format.group;
        if matches!(group, PixelGroup::ColorIndex | PixelGroup::Stencil) {
            return Err(GlError::invalid_enum("format", format));
        }
        let Some(TextureImage { description, texels: Some(texels), stencil, .. }) = image else {
            return Ok(());
        };
        let base = description.format.base;
        if group.has_depth() != (base == BaseFormat::Depth) {
            return Err(GlError::invalid_operation("only one of the format and the image is of depths"));
        }
        let stencil = stencil.as_ref().filter(|_| group == PixelGroup::DepthStencil);
        if group == PixelGroup::DepthStencil && stencil.is_none() {
            return Err(GlError::invalid_operation("the image has no stencil values"));
        }
        let reads_luminance = matches!(group, PixelGroup::Color([PixelChannel::Luminance, ..]));
        let dropped = if reads_luminance { GREEN_AND_BLUE } else { 0 };
        let row = &mut self.row;
        with_destination(&layout, &mut |destination| {
            for [y, z] in rows(texels.size()) {
                row.clear();
                row.extend(texels.row(y, z).iter().map(|&texel| base.color_of(texel) & !dropped));
                destination.write_row(&NO_TRANSFER, description.format.buffer_kind(), [0, y, z], row);
                if let Some(stencil) = stencil {
                    destination.write_row(&NO_TRANSFER, BufferKind::Stencil, [0, y, z], stencil.row(y, z));
                }
            }
            Ok(())
        })
    }
}
