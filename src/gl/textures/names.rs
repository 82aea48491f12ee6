//! The names of texture objects, and their binding (section 3.8.12).

use std::sync::Arc;

use parking_lot::Mutex;

use super::object::Texture;
use super::target::TARGETS;
use crate::gl::names::Names;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{Context, GlError, GlResult};

/// The textures of a group of contexts.
#[derive(Default)]
pub struct Objects(Mutex<Names<Arc<Texture>>>);

impl Objects {
    /// Reserves `count` unused names, as `deliver` takes them.
    pub fn generate(
        &self,
        count: usize,
        deliver: impl FnOnce(&mut dyn Iterator<Item = GLuint>) -> GlResult,
    ) -> GlResult {
        deliver(&mut self.0.lock().generate(count)?)
    }

    pub fn is_texture(&self, name: GLuint) -> bool {
        self.find(name).is_some()
    }

    /// Every texture is resident, so this only checks the names.
    pub fn check_resident(&self, mut names: impl Iterator<Item = GLuint>) -> GlResult {
        match names.find(|&name| !self.is_texture(name)) {
            Some(name) => Err(GlError::invalid_value(format_args!("{name} is not a texture"))),
            None => Ok(()),
        }
    }

    pub fn prioritize(&self, name: GLuint, priority: f32) {
        if let Some(texture) = self.find(name) {
            texture.edit(|contents| contents.set_parameters(contents.parameters().with_priority(priority)));
        }
    }

    fn find(&self, name: GLuint) -> Option<Arc<Texture>> {
        self.0.lock().get(name).cloned()
    }
}

impl Context {
    #[inline]
    pub fn bind_texture(&mut self, target: GLenum, name: GLuint) -> GlResult {
        let shape = TARGETS.parse("target", target)?;
        let bound = self.textures.bound(shape);
        if bound.name == name && !bound.is_deleted() {
            return Ok(());
        }
        let texture = match name {
            0 => self.textures.default_texture(shape),
            _ => Arc::clone(self.shared.textures.0.lock().get_or_create(name, || Texture::new(name, shape))?),
        };
        if texture.shape != shape {
            return Err(GlError::invalid_operation(format_args!("texture {name} belongs to another target")));
        }
        let unit = self.textures.active_unit();
        self.textures.units[unit].bound[shape as usize] = texture;
        Ok(())
    }

    /// Other contexts keep the texture for as long as they have it bound.
    pub fn delete_texture(&mut self, name: GLuint) {
        let Some(texture) = self.shared.textures.0.lock().remove(name) else { return };
        texture.mark_deleted();
        let default = self.textures.default_texture(texture.shape);
        for unit in self.textures.units.iter_mut() {
            let bound = &mut unit.bound[texture.shape as usize];
            if Arc::ptr_eq(bound, &texture) {
                *bound = Arc::clone(&default);
            }
        }
    }
}
