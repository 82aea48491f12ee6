//! The queries of framebuffer objects, their attachments and renderbuffers (section 6.1.3 of the extension).

use super::Framebuffers;
use super::attachment::{Attachment, ImageInfo, ImageOwner};
use super::object::{COLOR_ATTACHMENTS, parse_points};
use super::renderbuffer::NO_IMAGE;
use crate::base::{DepthEncoding, MAX_SURFACE_SIZE};
use crate::frame::{Planes, SAMPLES};
use crate::gl::binding::Binding;
use crate::gl::constants::*;
use crate::gl::textures::BaseFormat;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, QueryValue};
use crate::texture::TextureKind;

/// The bits of each component of an image: red, green, blue, alpha, depth and stencil. The names of their queries
/// are numbered in that order.
fn component_bits(info: &ImageInfo) -> [u32; 6] {
    let bits = |is_present: bool| if is_present { u8::BITS } else { 0 };
    let red = bits(info.color.is_some_and(BaseFormat::has_color));
    let green_and_blue = bits(matches!(info.color, Some(BaseFormat::Rgb | BaseFormat::Rgba)));
    let alpha = bits(info.color.is_some_and(BaseFormat::has_alpha));
    [
        red,
        green_and_blue,
        green_and_blue,
        alpha,
        info.depth.map_or(0, DepthEncoding::bits),
        bits(info.has_stencil),
    ]
}

impl Framebuffers {
    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub fn get(&self, binding: &Binding, name: GLenum) -> Option<QueryValue> {
        Some(QueryValue::one(match name {
            GL_DRAW_FRAMEBUFFER_BINDING => self.draw.as_ref().map_or(0, |object| object.name),
            GL_READ_FRAMEBUFFER_BINDING => self.read.as_ref().map_or(0, |object| object.name),
            GL_RENDERBUFFER_BINDING => self.renderbuffer.as_ref().map_or(0, |renderbuffer| renderbuffer.name),
            GL_MAX_COLOR_ATTACHMENTS => COLOR_ATTACHMENTS as u32,
            GL_MAX_RENDERBUFFER_SIZE => MAX_SURFACE_SIZE as u32,
            GL_MAX_SAMPLES => SAMPLES as u32,
            GL_RED_BITS..=GL_ALPHA_BITS => {
                let color = binding.draw_framebuffer.target()?.image(Planes::COLOR);
                color.map_or(0, |image| component_bits(&image.info)[(name - GL_RED_BITS) as usize])
            }
            _ => return None,
        }))
    }

    /// `glGetRenderbufferParameteriv`.
    pub fn renderbuffer_parameter(&self, target: GLenum, name: GLenum) -> GlResult<u32> {
        let storage = self.bound_renderbuffer(target)?.storage.lock();
        Ok(match name {
            GL_RENDERBUFFER_WIDTH => storage.info.size[0],
            GL_RENDERBUFFER_HEIGHT => storage.info.size[1],
            GL_RENDERBUFFER_INTERNAL_FORMAT => storage.format,
            GL_RENDERBUFFER_SAMPLES => SAMPLES as u32 * u32::from(storage.info.is_multisampled),
            GL_RENDERBUFFER_RED_SIZE..=GL_RENDERBUFFER_STENCIL_SIZE => {
                component_bits(&storage.info)[(name - GL_RENDERBUFFER_RED_SIZE) as usize]
            }
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }

    /// `glGetFramebufferAttachmentParameteriv`.
    pub fn attachment_parameter(
        &self,
        binding: &Binding,
        target: GLenum,
        point: GLenum,
        name: GLenum,
    ) -> GlResult<u32> {
        let Some(object) = self.bound(target)? else {
            return match surface_buffer(binding, target, point)? {
                Some(_) if name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(GL_FRAMEBUFFER_DEFAULT),
                Some(info) => image_parameter(&info, point == GL_STENCIL, name),
                None => empty_point_parameter(name),
            };
        };
        let state = object.state.lock();
        let attachments = &state.attachments[parse_points(point)?];
        if attachments.first() != attachments.last() {
            return Err(GlError::invalid_operation(
                "the depth and stencil attachments are not the same image",
            ));
        }
        if attachments.len() > 1 && name == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE {
            return Err(GlError::invalid_operation("depths and stencil values have no one component type"));
        }
        match &attachments[0] {
            Some(attachment) => match identity_parameter(attachment, name) {
                Some(value) => Ok(value),
                None => image_parameter(
                    &attachment.info().unwrap_or(NO_IMAGE),
                    point == GL_STENCIL_ATTACHMENT,
                    name,
                ),
            },
            None => empty_point_parameter(name),
        }
    }
}

/// Describes the default framebuffer's buffer called `name`, or returns `None` if the surface lacks it.
fn surface_buffer(binding: &Binding, target: GLenum, name: GLenum) -> GlResult<Option<ImageInfo>> {
    let config = if target == GL_READ_FRAMEBUFFER { binding.read.config() } else { binding.draw.config() };
    let color =
        ImageInfo { color: Some(if config.alpha { BaseFormat::Rgba } else { BaseFormat::Rgb }), ..NO_IMAGE };
    let (plane, info) = match name {
        GL_FRONT_LEFT => (Planes::COLOR, color),
        // Only a surface with a back buffer has this plane.
        GL_BACK_LEFT => (Planes::FRONT, color),
        GL_DEPTH => (Planes::DEPTH, ImageInfo { depth: Some(config.depth_encoding), ..NO_IMAGE }),
        GL_STENCIL => (Planes::STENCIL, ImageInfo { has_stencil: true, ..NO_IMAGE }),
        GL_FRONT_RIGHT | GL_BACK_RIGHT | GL_AUX0..=GL_AUX3 => return Ok(None),
        _ => return Err(GlError::invalid_enum("attachment", name)),
    };
    Ok((binding.has_default_framebuffer && config.planes.contains(plane)).then_some(info))
}

/// Answers a query of which image is attached, or returns `None` if `name` is no such query for this image.
fn identity_parameter(attachment: &Attachment, name: GLenum) -> Option<u32> {
    Some(match (name, &attachment.owner) {
        (GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, owner) => owner.name(),
        (GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, ImageOwner::Renderbuffer(_)) => GL_RENDERBUFFER,
        (GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, ImageOwner::Texture(_)) => GL_TEXTURE,
        (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, ImageOwner::Texture(_)) => attachment.level,
        (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, ImageOwner::Texture(_)) => attachment.layer,
        (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, ImageOwner::Texture(texture)) => {
            if texture.kind == TextureKind::CubeMap {
                GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment.face
            } else {
                0
            }
        }
        _ => return None,
    })
}

/// Answers a query of an image's format. `is_stencil` says that the image serves as the stencil buffer.
fn image_parameter(info: &ImageInfo, is_stencil: bool, name: GLenum) -> GlResult<u32> {
    Ok(match name {
        GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE..=GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE => {
            component_bits(info)[(name - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) as usize]
        }
        GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE if is_stencil => GL_INDEX,
        GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE if info.depth == Some(DepthEncoding::Float32) => GL_FLOAT,
        GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE => GL_UNSIGNED_NORMALIZED,
        GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING if info.is_srgb => GL_SRGB_EXT,
        GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING => GL_LINEAR,
        _ => return Err(GlError::invalid_enum("pname", name)),
    })
}

fn empty_point_parameter(name: GLenum) -> GlResult<u32> {
    match name {
        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(GL_NONE),
        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME => Ok(0),
        _ => Err(GlError::invalid_operation("nothing is attached there")),
    }
}
