//! A context's texture units, and what a draw records of them.

use std::array;
use std::sync::Arc;

use super::description::Description;
use super::environment::Environment;
use super::generation::Generation;
use super::object::Texture;
use super::target::SHAPES;
use super::waste::Waste;
use crate::base::Bitwise;
use crate::frame::{TEXTURE_UNITS, TextureUnit};
use crate::gl::arguments::texture_unit;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlError, GlResult, Tracked};
use crate::texture::{MAX_LEVELS, TextureKind};

pub(super) const MAX_LOD_BIAS: f32 = 16.0;

/// The state of a unit that fragments read. Its arrays are in the order of [`SHAPES`].
#[derive(Clone)]
pub(super) struct Unit {
    pub enabled: [bool; SHAPES.len()],
    pub bound: [Arc<Texture>; SHAPES.len()],
    pub environment: Environment,
}

impl Unit {
    /// The texture of the enabled target that takes precedence.
    #[inline]
    fn texture(&self) -> Option<&Texture> {
        self.enabled.iter().rposition(|&enabled| enabled).map(|shape| &*self.bound[shape])
    }
}

pub struct Textures {
    pub(super) active: usize,
    pub(super) units: Tracked<[Unit; TEXTURE_UNITS]>,
    pub(super) generation: Tracked<[Generation; TEXTURE_UNITS]>,
    /// Whether each unit's coordinates run across point sprites.
    pub(super) sprites: Tracked<[bool; TEXTURE_UNITS]>,
    pub(super) proxies: Box<[[Option<Description>; MAX_LEVELS]; SHAPES.len()]>,
    /// Holds one row of texels on its way in or out.
    pub(super) row: Vec<u32>,
    pub(super) waste: Waste,
    defaults: [Arc<Texture>; SHAPES.len()],
    /// The sum of the enabled textures' revisions, at the last [`Self::take_changed`].
    revisions: u64,
}

impl Default for Textures {
    fn default() -> Self {
        let defaults = SHAPES.map(|shape| Texture::new(0, shape));
        let unit = Unit { enabled: [false; 4], bound: defaults.clone(), environment: Environment::default() };
        Self {
            active: 0,
            units: Tracked::new(array::from_fn(|_| unit.clone())),
            generation: Tracked::default(),
            sprites: Tracked::default(),
            proxies: Box::default(),
            row: Vec::new(),
            waste: Waste::default(),
            defaults,
            revisions: 0,
        }
    }
}

impl Textures {
    #[inline]
    pub fn active_unit(&self) -> usize {
        self.active
    }

    pub fn set_active_unit(&mut self, texture: GLenum) -> GlResult {
        self.active = texture_unit(texture).ok_or_else(|| GlError::invalid_enum("texture", texture))?;
        Ok(())
    }

    /// Whether [`Context::texture_units`], and whether [`Context::texture_coordinates`], may have changed
    /// since the last call. It notices edits to the textures themselves, by any context.
    #[inline]
    pub fn take_changed(&mut self) -> (bool, bool) {
        let revisions = self.units.iter().filter_map(Unit::texture).map(Texture::revision).sum();
        let edited = std::mem::replace(&mut self.revisions, revisions) != revisions;
        (self.units.take_changed() | edited, self.generation.take_changed() | self.sprites.take_changed())
    }

    /// The active unit's texture for a target.
    #[inline]
    pub(super) fn bound(&self, shape: TextureKind) -> &Arc<Texture> {
        &self.units[self.active].bound[shape as usize]
    }

    pub(super) fn default_texture(&self, shape: TextureKind) -> Arc<Texture> {
        Arc::clone(&self.defaults[shape as usize])
    }
}

impl Context {
    /// The units that are enabled and have a complete texture.
    pub fn texture_units(&self) -> [Option<TextureUnit>; TEXTURE_UNITS] {
        let units = &*self.textures.units;
        let mut samplings = units.each_ref().map(|unit| unit.texture()?.sampling());
        let present = samplings.each_ref().map(Option::is_some);
        array::from_fn(|index| {
            let (sampling, environment) = (samplings[index].take()?, &units[index].environment);
            let [rgb, alpha] = environment.combiners(index, sampling.base, present);
            let bias = sampling.lod_bias + environment.lod_bias;
            let lod_bias = Bitwise(if bias.is_nan() { 0.0 } else { bias.clamp(-MAX_LOD_BIAS, MAX_LOD_BIAS) });
            Some(TextureUnit { sampler: sampling.sampler, lod_bias, rgb, alpha })
        })
    }
}
