//! The images that can be attached to a framebuffer object, whether a texture or a renderbuffer owns them.

use std::sync::Arc;

use super::renderbuffer::Renderbuffer;
use crate::base::DepthEncoding;
use crate::frame::Planes;
use crate::gl::textures::{BaseFormat, InternalFormat, TextureObject};
use crate::gl::types::GLuint;
use crate::texture::MipLevel;
use crate::tiles::PassImage;

/// What a framebuffer needs to know of an image that is not empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImageInfo {
    /// The width, the height and the number of slices, without borders.
    pub size: [u32; 3],
    pub border: [u32; 3],
    /// The components, if the image holds colours.
    pub color: Option<BaseFormat>,
    /// The encoding, if the image holds depths.
    pub depth: Option<DepthEncoding>,
    pub has_stencil: bool,
    pub is_srgb: bool,
    pub is_compressed: bool,
    pub is_multisampled: bool,
}

impl ImageInfo {
    /// Describes an image that has one sample for each pixel.
    pub fn new(format: InternalFormat, size: [u32; 3], border: [u32; 3]) -> Self {
        let depth = format.depth_encoding();
        Self {
            size,
            border,
            color: depth.is_none().then_some(format.base),
            depth,
            has_stencil: format.has_stencil(),
            is_srgb: format.is_srgb(),
            is_compressed: format.is_compressed(),
            is_multisampled: false,
        }
    }
}

/// The locked contents of a texture or a renderbuffer. `index` is an image's position among those of its texture,
/// and 0 for a renderbuffer.
pub trait AttachableImages {
    /// Describes an image, unless it is missing or empty.
    fn info(&self, index: usize) -> Option<ImageInfo>;

    /// The level that serves as a single `plane`. Stencil values have one of their own, beside the depths.
    fn level(&self, index: usize, plane: Planes) -> Option<&Arc<MipLevel>>;

    /// Takes out what serves as a single `plane`, so that a pass can draw on it. It must be put back before the lock
    /// is released.
    fn take(&mut self, index: usize, plane: Planes) -> Option<PassImage>;

    /// Puts back what was taken, after a pass has drawn on one of its slices.
    fn put_back(&mut self, index: usize, slice: u32, drawn: PassImage);
}

/// A texture or a renderbuffer. It stays alive while it is attached, even if its name is deleted.
#[derive(Clone)]
pub enum ImageOwner {
    Texture(Arc<TextureObject>),
    Renderbuffer(Arc<Renderbuffer>),
}

impl ImageOwner {
    pub fn name(&self) -> GLuint {
        match self {
            Self::Texture(texture) => texture.name,
            Self::Renderbuffer(renderbuffer) => renderbuffer.name,
        }
    }

    /// A number that tells the object from all others that are alive. Several objects are locked in its order.
    pub fn address(&self) -> usize {
        match self {
            Self::Texture(texture) => Arc::as_ptr(texture).addr(),
            Self::Renderbuffer(renderbuffer) => Arc::as_ptr(renderbuffer).addr(),
        }
    }

    pub fn is_texture(&self, texture: &TextureObject) -> bool {
        matches!(self, Self::Texture(own) if std::ptr::eq(&**own, texture))
    }

    /// Runs `body` under the object's lock.
    pub fn with_images<T>(&self, body: impl FnOnce(&mut dyn AttachableImages) -> T) -> T {
        match self {
            Self::Texture(texture) => texture.edit(|contents| body(contents)),
            Self::Renderbuffer(renderbuffer) => body(&mut *renderbuffer.storage.lock()),
        }
    }
}

impl PartialEq for ImageOwner {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

/// One two-dimensional image of a texture or a renderbuffer. All its numbers are 0 for a renderbuffer.
#[derive(Clone, PartialEq)]
pub struct Attachment {
    pub owner: ImageOwner,
    pub level: u32,
    /// The face of a cube map, from 0 to 5.
    pub face: u32,
    /// The slice of a 3D texture, counted from the first within the border.
    pub layer: u32,
}

impl Attachment {
    /// The image's position among those of its owner.
    pub fn index(&self) -> usize {
        match &self.owner {
            ImageOwner::Texture(texture) => texture.image_index(self.level, self.face),
            ImageOwner::Renderbuffer(_) => 0,
        }
    }

    /// Describes the image as it is now, unless it is missing or empty.
    pub fn info(&self) -> Option<ImageInfo> {
        self.owner.with_images(|images| images.info(self.index()))
    }
}
