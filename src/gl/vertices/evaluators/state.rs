//! The maps, which of them are enabled, and the grids.

use std::sync::Arc;

use super::map::{KINDS, MAX_ORDER};
use super::{Map, Target};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{Context, GlError, GlResult, Value};

pub struct Evaluators {
    /// For curves, then for surfaces.
    maps: [[Arc<Map>; KINDS.len()]; 2],
    pub enables: Enables,
    pub grids: Grids,
}

#[derive(Clone, Copy, Default)]
pub struct Enables {
    maps: [[bool; KINDS.len()]; 2],
    pub(super) auto_normal: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Grids {
    pub curve: Grid,
    pub surface: [Grid; 2],
}

/// Evenly spaced points along u or v.
#[derive(Clone, Copy)]
pub struct Grid {
    segments: GLint,
    domain: [f32; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self { segments: 1, domain: [0.0, 1.0] }
    }
}

impl Grid {
    pub fn new(segments: GLint, domain: [f32; 2]) -> GlResult<Self> {
        if segments < 1 {
            return Err(GlError::invalid_value(format_args!("a grid cannot have {segments} segments")));
        }
        Ok(Self { segments, domain })
    }

    /// The last point is exactly the end of the domain, so that neighbouring patches meet.
    pub(super) fn point(&self, step: GLint) -> f32 {
        let [from, to] = self.domain;
        if step == self.segments { to } else { step as f32 * ((to - from) / self.segments as f32) + from }
    }
}

impl Enables {
    fn flag(&mut self, capability: GLenum) -> Option<&mut bool> {
        match Target::of(capability) {
            Some(target) => Some(&mut self.maps[target.dimensions - 1][target.kind]),
            None => (capability == GL_AUTO_NORMAL).then_some(&mut self.auto_normal),
        }
    }

    pub fn get(mut self, capability: GLenum) -> Option<bool> {
        self.flag(capability).copied()
    }

    /// Returns whether `capability` belongs to the evaluators.
    pub fn set(&mut self, capability: GLenum, enabled: bool) -> bool {
        self.flag(capability).map(|flag| *flag = enabled).is_some()
    }
}

impl Default for Evaluators {
    fn default() -> Self {
        let maps = [1, 2]
            .map(|dimensions| std::array::from_fn(|kind| Map::initial(Target { dimensions, kind }).into()));
        Self { maps, enables: Enables::default(), grids: Grids::default() }
    }
}

impl Evaluators {
    pub(super) fn enabled_maps(&self, dimensions: usize) -> impl Iterator<Item = &Map> {
        let maps = self.maps[dimensions - 1].iter().zip(self.enables.maps[dimensions - 1]);
        maps.filter_map(|(map, enabled)| enabled.then_some(&**map))
    }

    pub fn get(&self, name: GLenum) -> Option<Value> {
        let Grids { curve, surface } = self.grids;
        Some(match name {
            GL_MAX_EVAL_ORDER => Value::one(MAX_ORDER as f64),
            GL_MAP1_GRID_DOMAIN => Value::many(curve.domain),
            GL_MAP1_GRID_SEGMENTS => Value::one(curve.segments),
            GL_MAP2_GRID_DOMAIN => Value::many(surface.iter().flat_map(|grid| grid.domain)),
            GL_MAP2_GRID_SEGMENTS => Value::many(surface.map(|grid| grid.segments)),
            _ => return None,
        })
    }

    /// `glGetMap`.
    pub fn describe(&self, target: GLenum, query: GLenum) -> GlResult<Vec<f32>> {
        let target = Target::of(target).ok_or_else(|| GlError::invalid_enum("target", target))?;
        let map = &self.maps[target.dimensions - 1][target.kind];
        let components = |point: &glam::Vec4| point.to_array().into_iter().take(target.components());
        match query {
            GL_COEFF => Ok(map.points.iter().flat_map(components).collect()),
            GL_ORDER => Ok(map.orders[..target.dimensions].iter().map(|&order| order as f32).collect()),
            GL_DOMAIN => Ok(map.domains[..target.dimensions].concat()),
            _ => Err(GlError::invalid_enum("query", query)),
        }
    }
}

impl Context {
    pub fn set_map(&mut self, map: &Arc<Map>) -> GlResult {
        if self.textures.active_unit() != 0 {
            return Err(GlError::invalid_operation("the active texture unit is not the first"));
        }
        self.vertices.evaluators.maps[map.target.dimensions - 1][map.target.kind] = map.clone();
        Ok(())
    }
}
