//! The texture units' share of `glPushAttrib` and `glPopAttrib` (section 6.1.14).

use std::array;

use super::Textures;
use super::generation::TexGenState;
use super::parameters::TextureParameters;
use super::target::TEXTURE_KINDS;
use super::units::UnitState;
use crate::frame::TEXTURE_UNITS;
use crate::gl::constants::*;
use crate::gl::types::GLbitfield;

/// The texture state that one `glPushAttrib` saved.
pub struct SavedTextureState {
    /// Saved for `GL_ENABLE_BIT`.
    enables: Option<[UnitEnables; TEXTURE_UNITS]>,
    /// Saved for `GL_POINT_BIT`.
    coord_replace: Option<[bool; TEXTURE_UNITS]>,
    /// Saved for `GL_ENABLE_BIT` and for `GL_TEXTURE_BIT`.
    seamless_cube_maps: Option<bool>,
    /// Saved for `GL_TEXTURE_BIT`.
    texture_group: Option<TextureGroup>,
}

/// The capabilities of one unit.
struct UnitEnables {
    targets: [bool; TEXTURE_KINDS.len()],
    /// Whether each of s, t, r and q is generated.
    generated: [bool; 4],
}

/// The state that `GL_TEXTURE_BIT` stands for.
struct TextureGroup {
    /// The index of the unit that `glActiveTexture` chose.
    active: usize,
    units: [UnitState; TEXTURE_UNITS],
    generation: [TexGenState; TEXTURE_UNITS],
    /// The parameters of the texture that is bound to each target of each unit.
    parameters: [[TextureParameters; TEXTURE_KINDS.len()]; TEXTURE_UNITS],
}

impl Textures {
    /// Copies the state in the attribute groups of `mask`.
    pub fn save(&self, mask: GLbitfield) -> SavedTextureState {
        let enables = |unit: usize| UnitEnables {
            targets: self.units[unit].enabled,
            generated: self.generation[unit].enabled,
        };
        let bound_parameters =
            |unit: &UnitState| unit.bound.each_ref().map(|texture| *texture.contents().parameters());
        SavedTextureState {
            enables: (mask & GL_ENABLE_BIT != 0).then(|| array::from_fn(enables)),
            coord_replace: (mask & GL_POINT_BIT != 0).then_some(*self.coord_replace),
            seamless_cube_maps: (mask & (GL_ENABLE_BIT | GL_TEXTURE_BIT) != 0)
                .then_some(*self.seamless_cube_maps),
            texture_group: (mask & GL_TEXTURE_BIT != 0).then(|| TextureGroup {
                active: self.active,
                units: self.units.clone(),
                generation: *self.generation,
                parameters: self.units.each_ref().map(bound_parameters),
            }),
        }
    }

    /// Puts back state that was saved from this context, or for `glXCopyContext` from another.
    pub fn restore(&mut self, saved: SavedTextureState) {
        let SavedTextureState { enables, coord_replace, seamless_cube_maps, texture_group } = saved;
        if let Some(enables) = enables {
            for (unit, UnitEnables { targets, generated }) in enables.into_iter().enumerate() {
                self.units.set(|units| &mut units[unit].enabled, targets);
                self.generation.set(|generation| &mut generation[unit].enabled, generated);
            }
        }
        if let Some(coord_replace) = coord_replace {
            self.coord_replace.assign(coord_replace);
        }
        if let Some(seamless_cube_maps) = seamless_cube_maps {
            self.seamless_cube_maps.assign(seamless_cube_maps);
        }
        if let Some(group) = texture_group {
            self.restore_texture_group(group);
        }
    }

    fn restore_texture_group(&mut self, group: TextureGroup) {
        let TextureGroup { active, mut units, generation, parameters } = group;
        let bindings = units.iter_mut().flat_map(|unit| &mut unit.bound);
        for (bound, parameters) in bindings.zip(parameters.as_flattened()) {
            if bound.is_deleted() {
                *bound = self.default_texture(bound.kind);
                continue;
            }
            // The state may come from another context, and each has default textures of its own.
            if bound.name == 0 {
                *bound = self.default_texture(bound.kind);
            }
            bound.edit(|contents| contents.set_parameters(*parameters));
        }
        self.active = active;
        *self.units = units;
        *self.generation = generation;
    }
}
