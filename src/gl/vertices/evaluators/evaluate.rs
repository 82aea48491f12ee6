//! `glEvalCoord`, `glEvalPoint` and `glEvalMesh`.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use glam::Vec4;

use super::map::{KINDS, Sample};
use crate::frame::{Attributes, PrimitiveMode, Slot};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{Context, GlError, GlResult};

/// The most grid points in one `glEvalMesh`, whose arguments could otherwise ask for centuries of work.
const MAX_MESH_POINTS: u64 = 1 << 24;

/// The unit normal of a surface whose points are homogeneous.
fn normal(Sample { value, slopes }: &Sample) -> Slot {
    let [along_u, along_v] =
        slopes.map(|slope: Vec4| slope.truncate() * value.w - value.truncate() * slope.w);
    along_u.cross(along_v).normalize_or_zero().extend(1.0).to_array()
}

/// How many grid points the ranges span together.
fn count_points(ranges: &[&RangeInclusive<GLint>]) -> GlResult<u64> {
    let length =
        |range: &RangeInclusive<GLint>| (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(0);
    match ranges.iter().fold(1u64, |points, range| points.saturating_mul(length(range) as u64)) {
        points @ ..=MAX_MESH_POINTS => Ok(points),
        _ => Err(GlError::invalid_value(format_args!("a mesh has at most {MAX_MESH_POINTS} points"))),
    }
}

impl Context {
    /// Makes a vertex from the enabled maps. The current attributes stay as they were.
    fn evaluate(&mut self, dimensions: usize, at: [f32; 2]) -> GlResult {
        let evaluators = &self.vertices.evaluators;
        let mut values = ArrayVec::<(Attributes, Slot), { KINDS.len() }>::new();
        let mut position = None;
        for map in evaluators.enabled_maps(dimensions) {
            match (KINDS[map.target.kind].0, map.sample(at)) {
                (Attributes::POSITION, sample) => position = Some(sample),
                (attribute, sample) => values.push((attribute, sample.value.to_array())),
            }
        }
        let Some(position) = position else { return Ok(()) };
        if dimensions == 2 && evaluators.enables.auto_normal {
            values.push((Attributes::NORMAL, normal(&position)));
        }

        for (attribute, value) in &mut values {
            let evaluated = std::mem::replace(value, self.vertices.current(*attribute));
            self.vertices.set_current(*attribute, evaluated);
        }
        let result = self.vertex(position.value.to_array());
        for &(attribute, value) in values.iter().rev() {
            self.vertices.set_current(attribute, value);
        }
        result
    }

    pub fn evaluate_curve(&mut self, u: f32) -> GlResult {
        self.evaluate(1, [u, 0.0])
    }

    pub fn evaluate_surface(&mut self, at: [f32; 2]) -> GlResult {
        self.evaluate(2, at)
    }

    pub fn evaluate_curve_point(&mut self, i: GLint) -> GlResult {
        self.evaluate_curve(self.vertices.evaluators.grids.curve.point(i))
    }

    pub fn evaluate_surface_point(&mut self, [i, j]: [GLint; 2]) -> GlResult {
        let [u, v] = self.vertices.evaluators.grids.surface;
        self.evaluate_surface([u.point(i), v.point(j)])
    }

    fn evaluate_block<P>(
        &mut self,
        mode: PrimitiveMode,
        mut points: impl Iterator<Item = P>,
        evaluate: fn(&mut Self, P) -> GlResult,
    ) -> GlResult {
        self.begin(mode)?;
        let evaluated = points.try_for_each(|point| evaluate(self, point));
        self.end().and(evaluated)
    }

    pub fn evaluate_curve_mesh(&mut self, style: GLenum, steps: RangeInclusive<GLint>) -> GlResult {
        let mode = match style {
            GL_POINT => PrimitiveMode::Points,
            GL_LINE => PrimitiveMode::LineStrip,
            _ => return Err(GlError::invalid_enum("mode", style)),
        };
        count_points(&[&steps])?;
        self.evaluate_block(mode, steps, Self::evaluate_curve_point)
    }

    pub fn evaluate_surface_mesh(
        &mut self,
        style: GLenum,
        mut columns: RangeInclusive<GLint>,
        rows: RangeInclusive<GLint>,
    ) -> GlResult {
        if !matches!(style, GL_POINT | GL_LINE | GL_FILL) {
            return Err(GlError::invalid_enum("mode", style));
        }
        if count_points(&[&columns, &rows])? == 0 {
            return Ok(());
        }
        let evaluate = Self::evaluate_surface_point;
        let row = |j| columns.clone().map(move |i| [i, j]);
        match style {
            GL_POINT => self.evaluate_block(PrimitiveMode::Points, rows.flat_map(row), evaluate),
            GL_LINE => {
                rows.clone()
                    .try_for_each(|j| self.evaluate_block(PrimitiveMode::LineStrip, row(j), evaluate))?;
                columns.try_for_each(|i| {
                    self.evaluate_block(PrimitiveMode::LineStrip, rows.clone().map(|j| [i, j]), evaluate)
                })
            }
            _ => (*rows.start()..*rows.end()).try_for_each(|j| {
                self.evaluate_block(
                    PrimitiveMode::QuadStrip,
                    row(j).flat_map(|[i, j]| [[i, j], [i, j + 1]]),
                    evaluate,
                )
            }),
        }
    }
}
