//! `glEvalCoord`, `glEvalPoint` and `glEvalMesh`.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use glam::Vec4;

use super::Evaluators;
use super::map::{MAP_KINDS, MapSample};
use crate::frame::{Attributes, PrimitiveMode, Slot};
use crate::gl::constants::*;
use crate::gl::draw_assembler::DrawAssembler;
use crate::gl::types::{GLenum, GLint};
use crate::gl::vertices::immediate::ImmediateMode;
use crate::gl::{GlError, GlResult};

/// The most grid points in one `glEvalMesh`, whose arguments could otherwise ask for centuries of work.
const MAX_MESH_POINTS: u64 = 1 << 24;

/// The unit normal of a surface whose points are homogeneous.
fn normal(sample: &MapSample) -> Slot {
    let MapSample { value, derivatives } = sample;
    // This is the quotient rule for xyz / w, without the division that normalising makes needless.
    let [along_u, along_v] =
        derivatives.map(|derivative: Vec4| derivative.truncate() * value.w - value.truncate() * derivative.w);
    along_u.cross(along_v).normalize_or_zero().extend(1.0).to_array()
}

/// How many grid points the ranges span together. Fails if that is above the limit.
fn count_points(ranges: &[&RangeInclusive<GLint>]) -> GlResult<u64> {
    let length =
        |range: &RangeInclusive<GLint>| (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(0);
    match ranges.iter().fold(1u64, |points, range| points.saturating_mul(length(range) as u64)) {
        points @ ..=MAX_MESH_POINTS => Ok(points),
        _ => Err(GlError::invalid_value(format_args!("a mesh has at most {MAX_MESH_POINTS} points"))),
    }
}

/// The evaluators, connected for one command to immediate mode, which takes the vertices that they make.
pub struct Evaluation<'a, 'context> {
    pub evaluators: &'a Evaluators,
    pub immediate: &'a mut ImmediateMode,
    pub assembler: &'a mut DrawAssembler<'context>,
}

/// A current attribute, and a value for it.
struct AttributeValue {
    attribute: Attributes,
    value: Slot,
}

impl Evaluation<'_, '_> {
    /// Makes a vertex at (u, v) from the enabled maps of curves, if `dimensions` is 1, or of surfaces. The
    /// current attributes stay as they were.
    fn evaluate(&mut self, dimensions: usize, at: [f32; 2]) -> GlResult {
        let mut values = ArrayVec::<AttributeValue, { MAP_KINDS.len() }>::new();
        let mut position = None;
        for map in self.evaluators.enabled_maps(dimensions) {
            let attribute = MAP_KINDS[map.target.kind].attribute;
            let sample = map.sample(at);
            if attribute == Attributes::POSITION {
                position = Some(sample);
            } else {
                values.push(AttributeValue { attribute, value: sample.value.to_array() });
            }
        }
        let Some(position) = position else { return Ok(()) };
        if dimensions == 2 && self.evaluators.makes_normals() {
            values.push(AttributeValue { attribute: Attributes::NORMAL, value: normal(&position) });
        }

        // The evaluated values change places with the current ones for this one vertex. An attribute may be
        // in the list twice, so they go back in reverse order.
        for AttributeValue { attribute, value } in &mut values {
            let evaluated = std::mem::replace(value, self.assembler.current.get(*attribute));
            self.assembler.current.set(*attribute, evaluated);
        }
        let result = self.immediate.vertex(self.assembler, position.value.to_array());
        for &AttributeValue { attribute, value } in values.iter().rev() {
            self.assembler.current.set(attribute, value);
        }
        result
    }

    /// `glEvalCoord1`.
    pub fn curve_coordinate(&mut self, u: f32) -> GlResult {
        self.evaluate(1, [u, 0.0])
    }

    /// `glEvalCoord2`.
    pub fn surface_coordinate(&mut self, at: [f32; 2]) -> GlResult {
        self.evaluate(2, at)
    }

    /// `glEvalPoint1`.
    pub fn curve_point(&mut self, i: GLint) -> GlResult {
        self.curve_coordinate(self.evaluators.grids().curve.point(i))
    }

    /// `glEvalPoint2`.
    pub fn surface_point(&mut self, [i, j]: [GLint; 2]) -> GlResult {
        let [along_u, along_v] = self.evaluators.grids().surface;
        self.surface_coordinate([along_u.point(i), along_v.point(j)])
    }

    /// Draws one `glBegin` block, with a vertex from `evaluate` for each of `points`. The block is closed
    /// even if a vertex fails.
    fn evaluate_block<P>(
        &mut self,
        mode: PrimitiveMode,
        mut points: impl Iterator<Item = P>,
        evaluate: fn(&mut Self, P) -> GlResult,
    ) -> GlResult {
        self.immediate.begin(self.assembler, mode)?;
        let evaluated = points.try_for_each(|point| evaluate(self, point));
        self.immediate.end(self.assembler).and(evaluated)
    }

    /// `glEvalMesh1`, over the grid points in `steps`.
    pub fn curve_mesh(&mut self, style: GLenum, steps: RangeInclusive<GLint>) -> GlResult {
        let mode = match style {
            GL_POINT => PrimitiveMode::Points,
            GL_LINE => PrimitiveMode::LineStrip,
            _ => return Err(GlError::invalid_enum("mode", style)),
        };
        count_points(&[&steps])?;
        self.evaluate_block(mode, steps, Self::curve_point)
    }

    /// `glEvalMesh2`, over the grid points in `columns` along u and `rows` along v.
    pub fn surface_mesh(
        &mut self,
        style: GLenum,
        columns: RangeInclusive<GLint>,
        rows: RangeInclusive<GLint>,
    ) -> GlResult {
        if !matches!(style, GL_POINT | GL_LINE | GL_FILL) {
            return Err(GlError::invalid_enum("mode", style));
        }
        if count_points(&[&columns, &rows])? == 0 {
            return Ok(());
        }
        let evaluate = Self::surface_point;
        let row = |j| columns.clone().map(move |i| [i, j]);
        match style {
            GL_POINT => self.evaluate_block(PrimitiveMode::Points, rows.flat_map(row), evaluate)?,
            GL_LINE => {
                for j in rows.clone() {
                    self.evaluate_block(PrimitiveMode::LineStrip, row(j), evaluate)?;
                }
                for i in columns {
                    self.evaluate_block(PrimitiveMode::LineStrip, rows.clone().map(|j| [i, j]), evaluate)?;
                }
            }
            _ => {
                for j in *rows.start()..*rows.end() {
                    let strip = row(j).flat_map(|[i, j]| [[i, j], [i, j + 1]]);
                    self.evaluate_block(PrimitiveMode::QuadStrip, strip, evaluate)?;
                }
            }
        }
        Ok(())
    }
}
