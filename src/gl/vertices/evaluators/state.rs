//! The evaluator maps, which of them are enabled, and the grids of `glMapGrid`.

use std::sync::Arc;

use super::EvaluatorMap;
use super::map::{MAP_KINDS, MAX_ORDER, MapTarget};
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum, GLint};
use crate::gl::{GlError, GlResult, QueryValue};

/// One context's evaluator state.
pub struct Evaluators {
    /// Each kind of map for curves, then each kind for surfaces. Display lists share the maps that they set.
    maps: [[Arc<EvaluatorMap>; MAP_KINDS.len()]; 2],
    enables: EvaluatorEnables,
    grids: MapGrids,
}

/// The evaluator state that one `glPushAttrib` saved. The maps are in no attribute group.
pub struct SavedEvaluatorState {
    enables: Option<EvaluatorEnables>,
    grids: Option<MapGrids>,
}

#[derive(Clone, Copy, Default)]
struct EvaluatorEnables {
    /// Whether each kind of map is enabled for curves, then for surfaces.
    maps: [[bool; MAP_KINDS.len()]; 2],
    auto_normal: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct MapGrids {
    pub curve: MapGrid,
    /// The grid along u, then the one along v.
    pub surface: [MapGrid; 2],
}

/// Evenly spaced points along u or v.
#[derive(Clone, Copy)]
pub struct MapGrid {
    segments: GLint,
    domain: [f32; 2],
}

impl Default for MapGrid {
    fn default() -> Self {
        Self { segments: 1, domain: [0.0, 1.0] }
    }
}

impl MapGrid {
    /// Divides `domain`, which is a start and an end, into equal segments.
    pub fn new(segments: GLint, domain: [f32; 2]) -> GlResult<Self> {
        if segments < 1 {
            return Err(GlError::invalid_value(format_args!("a grid cannot have {segments} segments")));
        }
        Ok(Self { segments, domain })
    }

    /// The parameter at the grid's point number `step`. The last point is exactly the end of the domain, so
    /// that neighbouring patches meet.
    pub(super) fn point(&self, step: GLint) -> f32 {
        let [from, to] = self.domain;
        if step == self.segments { to } else { step as f32 * ((to - from) / self.segments as f32) + from }
    }
}

impl Default for Evaluators {
    fn default() -> Self {
        let maps = [1, 2].map(|dimensions| {
            std::array::from_fn(|kind| EvaluatorMap::initial(MapTarget { dimensions, kind }).into())
        });
        Self { maps, enables: EvaluatorEnables::default(), grids: MapGrids::default() }
    }
}

impl Evaluators {
    /// `glMap1` and `glMap2`, which fail unless `active_unit` is the first texture unit.
    pub fn set_map(&mut self, active_unit: usize, map: &Arc<EvaluatorMap>) -> GlResult {
        if active_unit != 0 {
            return Err(GlError::invalid_operation("the active texture unit is not the first"));
        }
        self.maps[map.target.dimensions - 1][map.target.kind] = map.clone();
        Ok(())
    }

    /// `glMapGrid1`.
    pub fn set_curve_grid(&mut self, grid: MapGrid) {
        self.grids.curve = grid;
    }

    /// `glMapGrid2`.
    pub fn set_surface_grid(&mut self, along_u: MapGrid, along_v: MapGrid) {
        self.grids.surface = [along_u, along_v];
    }

    pub(super) fn grids(&self) -> &MapGrids {
        &self.grids
    }

    /// Whether `GL_AUTO_NORMAL` is enabled.
    pub(super) fn makes_normals(&self) -> bool {
        self.enables.auto_normal
    }

    /// Whether a map or `GL_AUTO_NORMAL` is enabled, or `None` if `capability` is neither.
    pub fn is_enabled(&self, capability: GLenum) -> Option<bool> {
        match MapTarget::of(capability) {
            Some(target) => Some(self.enables.maps[target.dimensions - 1][target.kind]),
            None => (capability == GL_AUTO_NORMAL).then_some(self.enables.auto_normal),
        }
    }

    /// Enables or disables a map or `GL_AUTO_NORMAL`. Returns whether `capability` is one of those.
    pub fn set_enabled(&mut self, capability: GLenum, enabled: bool) -> bool {
        match MapTarget::of(capability) {
            Some(target) => self.enables.maps[target.dimensions - 1][target.kind] = enabled,
            None if capability == GL_AUTO_NORMAL => self.enables.auto_normal = enabled,
            None => return false,
        }
        true
    }

    /// Copies the state in the attribute groups of `mask`.
    pub fn save(&self, mask: GLbitfield) -> SavedEvaluatorState {
        SavedEvaluatorState {
            enables: (mask & (GL_EVAL_BIT | GL_ENABLE_BIT) != 0).then_some(self.enables),
            grids: (mask & GL_EVAL_BIT != 0).then_some(self.grids),
        }
    }

    pub fn restore(&mut self, saved: SavedEvaluatorState) {
        self.enables = saved.enables.unwrap_or(self.enables);
        self.grids = saved.grids.unwrap_or(self.grids);
    }

    /// The enabled maps for curves if `dimensions` is 1, and for surfaces if it is 2.
    pub(super) fn enabled_maps(&self, dimensions: usize) -> impl Iterator<Item = &EvaluatorMap> {
        let maps = self.maps[dimensions - 1].iter().zip(self.enables.maps[dimensions - 1]);
        maps.filter_map(|(map, enabled)| enabled.then_some(&**map))
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub fn get(&self, name: GLenum) -> Option<QueryValue> {
        let MapGrids { curve, surface } = self.grids;
        Some(match name {
            GL_MAX_EVAL_ORDER => QueryValue::one(MAX_ORDER as f64),
            GL_MAP1_GRID_DOMAIN => QueryValue::many(curve.domain),
            GL_MAP1_GRID_SEGMENTS => QueryValue::one(curve.segments),
            GL_MAP2_GRID_DOMAIN => QueryValue::many(surface.iter().flat_map(|grid| grid.domain)),
            GL_MAP2_GRID_SEGMENTS => QueryValue::many(surface.map(|grid| grid.segments)),
            _ => return None,
        })
    }

    /// `glGetMap`.
    pub fn describe(&self, target: GLenum, query: GLenum) -> GlResult<Vec<f32>> {
        let target = MapTarget::of(target).ok_or_else(|| GlError::invalid_enum("target", target))?;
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
