//! `EGLImage`s: section 3.9.
//!
//! EGL 1.5 can only create and destroy an image. Using one takes an OpenGL extension such as
//! `GL_OES_EGL_image`, which tgl does not have. So creating one checks its source, and keeps no pixels.

use std::thread;

use tgl::ffi::*;
use tgl::host::{self, BufferConfig, HostContext};

use crate::constants::*;
use crate::context::EglContext;
use crate::error::{EglError, EglResult};

/// An image whose source was found valid.
pub struct EglImage;

/// The part of an OpenGL object that `eglCreateImage` was given.
struct ImageSource {
    /// The `EGL_GL_*` kind of source.
    target: EGLint,
    name: GLuint,
    level: GLint,
    z_offset: GLint,
}

/// The width, height and depth of a texture level, less its border. They are 0 if it has no image.
type LevelSize = [GLint; 3];

impl EglImage {
    pub fn new(
        context: &EglContext,
        target: EGLint,
        name: usize,
        attributes: impl Iterator<Item = (EGLAttrib, EGLAttrib)>,
    ) -> EglResult<Self> {
        let name = name.try_into().map_err(|_| EglError::BadParameter)?;
        let mut source = ImageSource { target, name, level: 0, z_offset: 0 };
        for (attribute, value) in attributes {
            let value = GLint::try_from(value).map_err(|_| EglError::BadParameter)?;
            match EGLint::try_from(attribute) {
                Ok(EGL_IMAGE_PRESERVED) => {}
                Ok(EGL_GL_TEXTURE_LEVEL) if target != EGL_GL_RENDERBUFFER => source.level = value,
                Ok(EGL_GL_TEXTURE_ZOFFSET) if target == EGL_GL_TEXTURE_3D => source.z_offset = value,
                Ok(EGL_GL_TEXTURE_LEVEL | EGL_GL_TEXTURE_ZOFFSET) => return Err(EglError::BadMatch),
                _ => return Err(EglError::BadParameter),
            }
        }
        inspect_objects_of(context, || source.check())?;
        Ok(Self)
    }
}

/// Runs `body` in a new context that shares the objects of `context`, which may be current anywhere. It gets a
/// thread of its own, so that the program's current context and its recorded frame stay as they are.
fn inspect_objects_of(context: &EglContext, body: impl FnOnce() -> EglResult + Send) -> EglResult {
    let inspector = HostContext::new(BufferConfig::default(), Some(&context.gl))?;
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, || {
            inspector.make_current_without_surface()?;
            let result = body();
            host::release_current();
            result
        });
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(Err(EglError::BadAlloc))
    })
}

impl ImageSource {
    fn check(&self) -> EglResult {
        const CUBE_FACES: [GLenum; 6] = [
            GL_TEXTURE_CUBE_MAP_POSITIVE_X,
            GL_TEXTURE_CUBE_MAP_NEGATIVE_X,
            GL_TEXTURE_CUBE_MAP_POSITIVE_Y,
            GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
            GL_TEXTURE_CUBE_MAP_POSITIVE_Z,
            GL_TEXTURE_CUBE_MAP_NEGATIVE_Z,
        ];
        match self.target {
            EGL_GL_TEXTURE_2D => self.check_texture(GL_TEXTURE_2D, &[GL_TEXTURE_2D]),
            EGL_GL_TEXTURE_3D => self.check_texture(GL_TEXTURE_3D, &[GL_TEXTURE_3D]),
            EGL_GL_TEXTURE_CUBE_MAP_POSITIVE_X..=EGL_GL_TEXTURE_CUBE_MAP_NEGATIVE_Z => {
                self.check_texture(GL_TEXTURE_CUBE_MAP, &CUBE_FACES)
            }
            EGL_GL_RENDERBUFFER => self.check_renderbuffer(),
            _ => Err(EglError::BadParameter),
        }
    }

    /// A renderbuffer must have storage, with one sample a pixel.
    fn check_renderbuffer(&self) -> EglResult {
        if glIsRenderbuffer(self.name) == 0 {
            return Err(EglError::BadParameter);
        }
        glBindRenderbuffer(GL_RENDERBUFFER, self.name);
        let parameter = |name| {
            let mut value = 0;
            // SAFETY: every parameter of a renderbuffer is one value.
            unsafe { glGetRenderbufferParameteriv(GL_RENDERBUFFER, name, &mut value) };
            value
        };
        let is_valid = parameter(GL_RENDERBUFFER_WIDTH) > 0 && parameter(GL_RENDERBUFFER_SAMPLES) == 0;
        if is_valid { Ok(()) } else { Err(EglError::BadParameter) }
    }

    /// The levels that have images must form one unbroken part of a mipmap chain, the same on all `faces`.
    fn check_texture(&self, target: GLenum, faces: &[GLenum]) -> EglResult {
        if glIsTexture(self.name) == 0 {
            return Err(EglError::BadParameter);
        }
        glBindTexture(target, self.name);
        if glGetError() != GL_NO_ERROR {
            return Err(EglError::BadParameter);
        }
        let sizes = level_sizes(target, faces[0]);
        let levels_with_images = sizes.iter().enumerate().filter(|(_, size)| size[0] > 0);
        let is_chain = levels_with_images.clone().zip(levels_with_images.skip(1)).all(|(above, below)| {
            below.0 == above.0 + 1 && *below.1 == above.1.map(|side| (side / 2).max(1))
        });
        if !is_chain || faces.iter().any(|&face| level_sizes(target, face) != sizes) {
            return Err(EglError::BadParameter);
        }
        let size = usize::try_from(self.level).ok().and_then(|level| sizes.get(level));
        match size.filter(|size| size[0] > 0) {
            Some(&[_, _, depth]) if (0..depth).contains(&self.z_offset) => Ok(()),
            None if self.level != 0 => Err(EglError::BadMatch),
            _ => Err(EglError::BadParameter),
        }
    }
}

/// The size of every level that a face of the texture bound to `target` could have.
fn level_sizes(target: GLenum, face: GLenum) -> Vec<LevelSize> {
    let size_limit = match target {
        GL_TEXTURE_3D => GL_MAX_3D_TEXTURE_SIZE,
        GL_TEXTURE_CUBE_MAP => GL_MAX_CUBE_MAP_TEXTURE_SIZE,
        _ => GL_MAX_TEXTURE_SIZE,
    };
    let mut max_size = 1;
    // SAFETY: each of those limits is one value.
    unsafe { glGetIntegerv(size_limit, &mut max_size) };
    let parameter = |level: u32, name: GLenum| {
        let mut value = 0;
        // SAFETY: every parameter of a level is one value.
        unsafe { glGetTexLevelParameteriv(face, level as GLint, name, &mut value) };
        value
    };
    let size_of_level = |level| {
        let borders = 2 * parameter(level, GL_TEXTURE_BORDER);
        let depth = if target == GL_TEXTURE_3D { parameter(level, GL_TEXTURE_DEPTH) - borders } else { 1 };
        [parameter(level, GL_TEXTURE_WIDTH) - borders, parameter(level, GL_TEXTURE_HEIGHT) - borders, depth]
    };
    (0..=max_size.ilog2()).map(size_of_level).collect()
}
