//! What framebuffer objects need of textures: finding an image to attach, and lending its levels to a pass.

use std::sync::Arc;

use super::object::{TextureContents, TextureObject};
use super::target::{ImageTarget, dimensions, faces, max_size};
use super::{TextureObjects, Textures};
use crate::frame::Planes;
use crate::gl::arguments::within;
use crate::gl::binding::Binding;
use crate::gl::constants::GL_TEXTURE_3D;
use crate::gl::framebuffers::{AttachableImages, Attachment, ImageInfo, ImageOwner, TextureArguments};
use crate::gl::recorder::Recorder;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{GlError, GlResult};
use crate::texture::{MipLevel, TextureKind};
use crate::tiles::PassImage;

impl TextureObjects {
    /// Checks the arguments of a `glFramebufferTexture*` call. The image that they name need not exist yet.
    pub fn attachment(&self, arguments: &TextureArguments) -> GlResult<Attachment> {
        let TextureArguments { target, axes, name, level, layer } = *arguments;
        let target = target.unwrap_or(GL_TEXTURE_3D);
        let kind = ImageTarget::parse_without_proxy(target, 0, None)?.kind;
        let Some(texture) = self.find(name) else {
            return Err(GlError::invalid_operation(format_args!("{name} is not a texture")));
        };
        if texture.kind != kind || dimensions(kind) != axes {
            return Err(GlError::invalid_operation(format_args!("texture {name} belongs to another target")));
        }
        let ImageTarget { face, level, .. } = ImageTarget::parse(target, level, None)?;
        let layer = within("layer", layer, 0..=max_size(TextureKind::Texture3D) as GLint - 1)?;
        Ok(Attachment {
            owner: ImageOwner::Texture(texture),
            level: level as u32,
            face: face as u32,
            layer: layer as u32,
        })
    }
}

impl Textures {
    /// Renders the passes that draw on the texture whose image `target` names, if it names one.
    pub fn finish_passes(&self, recorder: &mut Recorder, binding: &Binding, target: GLenum) -> GlResult {
        match ImageTarget::parse_without_proxy(target, 0, None) {
            Ok(image_target) => recorder.finish_passes_on_texture(binding, self.bound(image_target.kind)),
            Err(_) => Ok(()),
        }
    }
}

impl TextureObject {
    /// The position of one face of one level among the texture's images.
    pub fn image_index(&self, level: u32, face: u32) -> usize {
        level as usize * faces(self.kind) + face as usize
    }

    /// Whether a draw that uses the texture can sample the image at `index`.
    pub fn samples_image(&self, index: usize) -> bool {
        let Some(complete) = self.complete() else { return false };
        let first = self.image_index(self.contents().parameters().base_level, 0);
        index.checked_sub(first).is_some_and(|position| position < complete.sampler.levels.len())
    }
}

impl AttachableImages for TextureContents {
    fn info(&self, index: usize) -> Option<ImageInfo> {
        let description = self.image(index)?.description;
        let size = description.interior();
        (!size.contains(&0)).then(|| ImageInfo::new(description.format, size, description.border))
    }

    fn level(&self, index: usize, plane: Planes) -> Option<&Arc<MipLevel>> {
        let image = self.image(index)?;
        if plane == Planes::STENCIL { image.stencil.as_ref() } else { image.texels.as_ref() }
    }

    fn take(&mut self, index: usize, plane: Planes) -> Option<PassImage> {
        let image = self.image_to_draw_on(index)?;
        let level = if plane == Planes::STENCIL { image.stencil.take() } else { image.texels.take() };
        Some(PassImage::new(plane, level?))
    }

    fn put_back(&mut self, index: usize, slice: u32, drawn: PassImage) {
        let PassImage { plane, level, changed, samples: _ } = drawn;
        let Some(image) = self.image_to_draw_on(index) else { return };
        if plane == Planes::STENCIL {
            image.stencil = Some(level);
            return;
        }
        image.texels = Some(level);
        if !changed.is_empty() {
            for y in [changed.y0, changed.y1 - 1] {
                image.ungenerated.add_row([changed.x0 as u32, y as u32, slice], changed.width() as u32);
            }
            // The image is no longer what generating it would give. Only a cube map has several faces.
            for faces_in_a_level in [1, faces(TextureKind::CubeMap)] {
                if let Some(previous) = index.checked_sub(faces_in_a_level) {
                    self.set_generated(previous, false);
                }
            }
        }
    }
}
