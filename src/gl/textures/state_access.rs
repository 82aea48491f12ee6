//! This folder's share of `glGet*`, `glEnable` and the attribute stack.

use super::Textures;
use super::generation::Generation;
use super::parameters::Parameters;
use super::target::{SHAPES, TARGETS, max_size};
use super::units::{MAX_LOD_BIAS, Unit};
use crate::frame::TEXTURE_UNITS;
use crate::gl::arguments::position_among;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, StateAccess, Value};
use crate::texture::TextureKind;

/// The position of a `GL_TEXTURE_GEN_*` among s, t, r and q.
fn generated_axis(capability: GLenum) -> Option<usize> {
    position_among(GL_TEXTURE_GEN_S, 4, capability)
}

pub struct Saved {
    /// For each unit, the targets and then the generated coordinates.
    enables: Option<[[[bool; 4]; 2]; TEXTURE_UNITS]>,
    sprites: Option<[bool; TEXTURE_UNITS]>,
    texturing: Option<Texturing>,
}

/// The state of `GL_TEXTURE_BIT`.
struct Texturing {
    active: usize,
    units: [Unit; TEXTURE_UNITS],
    generation: [Generation; TEXTURE_UNITS],
    /// Of each bound texture.
    parameters: [[Parameters; SHAPES.len()]; TEXTURE_UNITS],
}

impl StateAccess for Textures {
    type Saved = Saved;

    fn get(context: &Context, name: GLenum) -> Option<Value> {
        let textures = &context.textures;
        Some(Value::one(match name {
            GL_ACTIVE_TEXTURE => GL_TEXTURE0 + textures.active as GLenum,
            GL_TEXTURE_BINDING_1D => textures.bound(TextureKind::Line).name,
            GL_TEXTURE_BINDING_2D => textures.bound(TextureKind::Flat).name,
            GL_TEXTURE_BINDING_3D => textures.bound(TextureKind::Volume).name,
            GL_TEXTURE_BINDING_CUBE_MAP => textures.bound(TextureKind::Cube).name,
            GL_MAX_TEXTURE_UNITS => TEXTURE_UNITS as u32,
            GL_MAX_TEXTURE_SIZE => max_size(TextureKind::Flat),
            GL_MAX_3D_TEXTURE_SIZE => max_size(TextureKind::Volume),
            GL_MAX_CUBE_MAP_TEXTURE_SIZE => max_size(TextureKind::Cube),
            GL_MAX_TEXTURE_LOD_BIAS => return Some(Value::one(MAX_LOD_BIAS)),
            GL_NUM_COMPRESSED_TEXTURE_FORMATS => 0,
            GL_COMPRESSED_TEXTURE_FORMATS => return Some(Value::many::<GLenum>([])),
            _ => return None,
        }))
    }

    fn is_enabled(context: &Context, capability: GLenum) -> Option<bool> {
        let textures = &context.textures;
        match TARGETS.find(capability) {
            Some(shape) => Some(textures.units[textures.active].enabled[shape as usize]),
            None => Some(textures.generation[textures.active].enabled[generated_axis(capability)?]),
        }
    }

    fn set_enabled(context: &mut Context, capability: GLenum, enabled: bool) -> bool {
        let (active, textures) = (context.textures.active, &mut context.textures);
        if let Some(shape) = TARGETS.find(capability) {
            textures.units.set(|units| &mut units[active].enabled[shape as usize], enabled);
        } else if let Some(axis) = generated_axis(capability) {
            textures.generation.set(|generation| &mut generation[active].enabled[axis], enabled);
        } else {
            return false;
        }
        true
    }

    fn save(context: &Context, mask: GLbitfield) -> Saved {
        let textures = &context.textures;
        let (units, generation) = (&*textures.units, *textures.generation);
        Saved {
            enables: (mask & GL_ENABLE_BIT != 0)
                .then(|| std::array::from_fn(|unit| [units[unit].enabled, generation[unit].enabled])),
            sprites: (mask & GL_POINT_BIT != 0).then_some(*textures.sprites),
            texturing: (mask & GL_TEXTURE_BIT != 0).then(|| {
                let parameters = units
                    .each_ref()
                    .map(|unit| unit.bound.each_ref().map(|texture| *texture.contents().parameters()));
                Texturing { active: textures.active, units: units.clone(), generation, parameters }
            }),
        }
    }

    fn restore(context: &mut Context, saved: Saved) {
        let textures = &mut context.textures;
        for (unit, [targets, generated]) in saved.enables.into_iter().flatten().enumerate() {
            textures.units.set(|units| &mut units[unit].enabled, targets);
            textures.generation.set(|generation| &mut generation[unit].enabled, generated);
        }
        if let Some(sprites) = saved.sprites {
            textures.sprites.assign(sprites);
        }
        let Some(Texturing { active, mut units, generation, parameters }) = saved.texturing else { return };
        for (bound, parameters) in
            units.iter_mut().flat_map(|unit| &mut unit.bound).zip(parameters.as_flattened())
        {
            if bound.is_deleted() {
                *bound = textures.default_texture(bound.shape);
                continue;
            }
            // `glXCopyContext` restores into another context, which has default textures of its own.
            if bound.name == 0 {
                *bound = textures.default_texture(bound.shape);
            }
            bound.edit(|contents| contents.set_parameters(*parameters));
        }
        textures.active = active;
        *textures.units = units;
        *textures.generation = generation;
    }
}
