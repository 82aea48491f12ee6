//! A context's texture units, and what a draw records of them.

use std::array;
use std::sync::Arc;

use super::combiners::UnitCombiners;
use super::copy_budget::CopyBudget;
use super::description::ImageDescription;
use super::environment::TextureEnvironment;
use super::generation::TexGenState;
use super::object::TextureObject;
use super::target::TEXTURE_KINDS;
use crate::base::Bitwise;
use crate::frame::{TEXTURE_UNITS, TextureUnit};
use crate::gl::arguments::texture_unit;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};
use crate::texture::{MAX_LEVELS, TextureKind};

/// `GL_MAX_TEXTURE_LOD_BIAS`, in mipmap levels.
pub(super) const MAX_LOD_BIAS: f32 = 16.0;

/// The state of one unit that affects fragments. Its arrays have an entry for each kind of texture.
#[derive(Clone)]
pub(super) struct UnitState {
    pub enabled: [bool; TEXTURE_KINDS.len()],
    pub bound: [Arc<TextureObject>; TEXTURE_KINDS.len()],
    pub environment: TextureEnvironment,
}

impl UnitState {
    /// The texture of the enabled target that takes precedence.
    #[inline]
    fn texture(&self) -> Option<&TextureObject> {
        self.enabled.iter().rposition(|&enabled| enabled).map(|kind| &*self.bound[kind])
    }
}

/// One context's texture units. The named textures are shared, and are kept elsewhere.
pub struct Textures {
    /// The unit that `glActiveTexture` chose.
    pub(super) active: usize,
    pub(super) units: Tracked<[UnitState; TEXTURE_UNITS]>,
    pub(super) generation: Tracked<[TexGenState; TEXTURE_UNITS]>,
    /// `GL_COORD_REPLACE`: whether each unit's coordinates run across a point sprite.
    pub(super) coord_replace: Tracked<[bool; TEXTURE_UNITS]>,
    /// `GL_TEXTURE_CUBE_MAP_SEAMLESS`, which applies to all units.
    pub(super) seamless_cube_maps: Tracked<bool>,
    /// For each proxy target and level, the last image that was tried, if it fitted.
    pub(super) proxies: Box<[[Option<ImageDescription>; MAX_LEVELS]; TEXTURE_KINDS.len()]>,
    /// Scratch memory for one row of texels on its way in or out.
    pub(super) row: Vec<u32>,
    pub(super) copy_budget: CopyBudget,
    /// The texture that name 0 stands for on each target.
    defaults: [Arc<TextureObject>; TEXTURE_KINDS.len()],
    /// The sum of the enabled textures' revisions at the last [`Self::take_units_changed`]. Revisions only
    /// rise, so any edit changes the sum.
    revision_sum: u64,
}

impl Default for Textures {
    fn default() -> Self {
        let defaults = TEXTURE_KINDS.map(|kind| TextureObject::new(0, kind));
        let unit = UnitState {
            enabled: [false; TEXTURE_KINDS.len()],
            bound: defaults.clone(),
            environment: TextureEnvironment::default(),
        };
        Self {
            active: 0,
            units: Tracked::new(array::from_fn(|_| unit.clone())),
            generation: Tracked::default(),
            coord_replace: Tracked::default(),
            seamless_cube_maps: Tracked::default(),
            proxies: Box::default(),
            row: Vec::new(),
            copy_budget: CopyBudget::default(),
            defaults,
            revision_sum: 0,
        }
    }
}

impl Textures {
    /// The unit that `glActiveTexture` chose.
    #[inline]
    pub fn active_unit(&self) -> usize {
        self.active
    }

    /// `glActiveTexture`.
    pub fn set_active_unit(&mut self, texture: GLenum) -> GlResult {
        self.active = texture_unit(texture).ok_or_else(|| GlError::invalid_enum("texture", texture))?;
        Ok(())
    }

    /// The texture that each enabled unit applies.
    #[inline]
    pub fn enabled_textures(&self) -> impl Iterator<Item = &TextureObject> {
        self.units.iter().filter_map(UnitState::texture)
    }

    /// Whether [`Self::sampled_units`] may have changed since the last call. It notices edits to the textures
    /// themselves, by any context.
    #[inline]
    pub fn take_units_changed(&mut self) -> bool {
        let revision_sum = self.enabled_textures().map(TextureObject::revision).sum();
        let is_edited = std::mem::replace(&mut self.revision_sum, revision_sum) != revision_sum;
        self.units.take_changed() | self.seamless_cube_maps.take_changed() | is_edited
    }

    /// Whether the generation or the replacement of any unit's coordinates may have changed since the last
    /// call.
    #[inline]
    pub fn take_coordinates_changed(&mut self) -> bool {
        self.generation.take_changed() | self.coord_replace.take_changed()
    }

    /// The active unit's texture for a target.
    #[inline]
    pub(super) fn bound(&self, kind: TextureKind) -> &Arc<TextureObject> {
        &self.units[self.active].bound[kind as usize]
    }

    /// The texture that name 0 stands for on a target.
    pub(super) fn default_texture(&self, kind: TextureKind) -> Arc<TextureObject> {
        Arc::clone(&self.defaults[kind as usize])
    }

    /// What a draw records of each unit, or `None` for one that is disabled or has an incomplete texture.
    pub fn sampled_units(&self) -> [Option<TextureUnit>; TEXTURE_UNITS] {
        let mut textures = self.units.each_ref().map(|unit| unit.texture()?.complete());
        let is_sampled = textures.each_ref().map(Option::is_some);
        array::from_fn(|index| {
            let texture = textures[index].take()?;
            let environment = &self.units[index].environment;
            let UnitCombiners { rgb, alpha } = environment.combiners(index, texture.base, is_sampled);
            let bias = texture.lod_bias + environment.lod_bias;
            let lod_bias = Bitwise(if bias.is_nan() { 0.0 } else { bias.clamp(-MAX_LOD_BIAS, MAX_LOD_BIAS) });
            let is_seamless = *self.seamless_cube_maps && texture.sampler.kind == TextureKind::CubeMap;
            Some(TextureUnit { sampler: texture.sampler, lod_bias, is_seamless, rgb, alpha })
        })
    }
}
