//! Polygons (section 3.5).

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::{FaceParams, PolygonMode, PolygonParams};
use crate::gl::arguments::FACES;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlResult, Value};

const MODES: EnumTable<PolygonMode> =
    EnumTable(&[(GL_FILL, PolygonMode::Fill), (GL_LINE, PolygonMode::Line), (GL_POINT, PolygonMode::Point)]);

const IS_CLOCKWISE: EnumTable<bool> = EnumTable(&[(GL_CCW, false), (GL_CW, true)]);

/// Pairs are for the front face, then the back.
#[derive(Clone, Copy, PartialEq)]
pub struct PolygonState {
    front_is_clockwise: bool,
    culled: [bool; 2],
    modes: [PolygonMode; 2],
    offset_factor: f32,
    offset_units: f32,
}

impl Default for PolygonState {
    fn default() -> Self {
        Self {
            front_is_clockwise: false,
            culled: [false, true],
            modes: [PolygonMode::Fill; 2],
            offset_factor: 0.0,
            offset_units: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stipple([u32; 32]);

impl Default for Stipple {
    fn default() -> Self {
        Self([u32::MAX; 32])
    }
}

impl State {
    pub fn set_front_face(&mut self, mode: GLenum) -> GlResult {
        self.polygons.set(|polygons| &mut polygons.front_is_clockwise, IS_CLOCKWISE.parse("mode", mode)?);
        Ok(())
    }

    pub fn set_cull_face(&mut self, mode: GLenum) -> GlResult {
        self.polygons.set(|polygons| &mut polygons.culled, FACES.parse("mode", mode)?);
        Ok(())
    }

    pub fn set_polygon_mode(&mut self, face: GLenum, mode: GLenum) -> GlResult {
        let (faces, mode) = (FACES.parse("face", face)?, MODES.parse("mode", mode)?);
        for side in (0..2).filter(|&side| faces[side]) {
            self.polygons.set(|polygons| &mut polygons.modes[side], mode);
        }
        Ok(())
    }

    pub fn set_polygon_offset(&mut self, offset_factor: f32, offset_units: f32) -> GlResult {
        self.polygons.assign(PolygonState { offset_factor, offset_units, ..*self.polygons });
        Ok(())
    }

    /// Row 0 is the window's bottom one, and bit 31 its left column.
    pub fn set_polygon_stipple(&mut self, rows: [u32; 32]) {
        self.polygon_stipple.assign(Stipple(rows));
    }

    pub fn polygon_stipple(&self) -> [u32; 32] {
        self.polygon_stipple.0
    }

    /// The stipple, if it can discard a fragment.
    pub(super) fn active_polygon_stipple(&self) -> Option<[u32; 32]> {
        (self.is_on(Capabilities::POLYGON_STIPPLE) && *self.polygon_stipple != Stipple::default())
            .then(|| self.polygon_stipple())
    }

    pub(super) fn culls_back_faces(&self) -> bool {
        self.face(1).style == PolygonMode::Culled
    }

    fn face(&self, side: usize) -> FaceParams {
        let polygons = &*self.polygons;
        if self.is_on(Capabilities::CULL_FACE) && polygons.culled[side] {
            return FaceParams { style: PolygonMode::Culled, offset: None };
        }
        let style = polygons.modes[side];
        let offset_enabled = self.is_on(match style {
            PolygonMode::Point => Capabilities::OFFSET_POINT,
            PolygonMode::Line => Capabilities::OFFSET_LINE,
            PolygonMode::Fill | PolygonMode::Culled => Capabilities::OFFSET_FILL,
        });
        let offset = [polygons.offset_factor, polygons.offset_units];
        FaceParams { style, offset: (offset_enabled && offset != [0.0; 2]).then_some(Bitwise(offset)) }
    }

    pub(super) fn polygons(&self, lit_on_two_sides: bool) -> PolygonParams {
        let faces = [self.face(0), self.face(1)];
        let facing_matters = lit_on_two_sides || faces[0] != faces[1];
        PolygonParams {
            front_is_clockwise: facing_matters && self.polygons.front_is_clockwise,
            faces,
            smooth: self.is_on(Capabilities::POLYGON_SMOOTH),
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let polygons = &context.state.polygons;
    Some(match name {
        GL_FRONT_FACE => Value::one(IS_CLOCKWISE.name(polygons.front_is_clockwise)),
        GL_CULL_FACE_MODE => Value::one(FACES.name(polygons.culled)),
        GL_POLYGON_MODE => Value::many(polygons.modes.map(|mode| MODES.name(mode))),
        GL_POLYGON_OFFSET_FACTOR => Value::one(polygons.offset_factor),
        GL_POLYGON_OFFSET_UNITS => Value::one(polygons.offset_units),
        _ => return None,
    })
}
