//! Polygons (section 3.5).

use super::Capabilities;
use super::clip_control::ClipControl;
use crate::base::Bitwise;
use crate::frame::{FaceParams, PolygonMode, PolygonParams};
use crate::gl::arguments::{FACES, Faces};
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlResult, QueryValue};

const MODES: EnumTable<PolygonMode> =
    EnumTable(&[(GL_FILL, PolygonMode::Fill), (GL_LINE, PolygonMode::Line), (GL_POINT, PolygonMode::Point)]);

const IS_CLOCKWISE: EnumTable<bool> = EnumTable(&[(GL_CCW, false), (GL_CW, true)]);

/// Which polygons face the front, which are culled, and how the others are rasterised.
#[derive(Clone, Copy, PartialEq)]
pub struct PolygonState {
    front_is_clockwise: bool,
    /// The faces that are discarded while `GL_CULL_FACE` is enabled.
    culled: Faces,
    /// The polygon mode of front faces, then the one of back faces.
    modes: [PolygonMode; 2],
    offset_factor: f32,
    offset_units: f32,
}

impl Default for PolygonState {
    fn default() -> Self {
        Self {
            front_is_clockwise: false,
            culled: Faces::BACK,
            modes: [PolygonMode::Fill; 2],
            offset_factor: 0.0,
            offset_units: 0.0,
        }
    }
}

impl Tracked<PolygonState> {
    /// `glFrontFace`.
    pub fn set_front_face(&mut self, mode: GLenum) -> GlResult {
        self.set(|polygons| &mut polygons.front_is_clockwise, IS_CLOCKWISE.parse("mode", mode)?);
        Ok(())
    }

    /// `glCullFace`.
    pub fn set_cull_face(&mut self, mode: GLenum) -> GlResult {
        self.set(|polygons| &mut polygons.culled, FACES.parse("mode", mode)?);
        Ok(())
    }

    /// `glPolygonMode`.
    pub fn set_mode(&mut self, face: GLenum, mode: GLenum) -> GlResult {
        let faces = FACES.parse("face", face)?;
        let mode = MODES.parse("mode", mode)?;
        for side in faces.sides() {
            self.set(|polygons| &mut polygons.modes[side], mode);
        }
        Ok(())
    }

    /// `glPolygonOffset`.
    pub fn set_offset(&mut self, offset_factor: f32, offset_units: f32) -> GlResult {
        self.assign(PolygonState { offset_factor, offset_units, ..**self });
        Ok(())
    }
}

impl PolygonState {
    pub(super) fn culls_back_faces(&self, enabled: Capabilities) -> bool {
        enabled.contains(Capabilities::CULL_FACE) && self.culled.back
    }

    /// Whether front faces turn clockwise in the window. Flipping y does not change which way a polygon faces.
    pub(super) fn front_is_clockwise_in_window(&self, clip_control: ClipControl) -> bool {
        self.front_is_clockwise != clip_control.flips_y
    }

    /// How a draw rasterises polygons. The winding gets a fixed value when both faces would look the same.
    /// `is_two_sided` says whether lighting or the stencil test tells them apart.
    pub(super) fn params(
        &self,
        enabled: Capabilities,
        clip_control: ClipControl,
        is_two_sided: bool,
    ) -> PolygonParams {
        let Self { front_is_clockwise: _, culled, modes, offset_factor, offset_units } = *self;
        let offset = [offset_factor, offset_units];
        let face = |style: PolygonMode, is_culled: bool| {
            if is_culled && enabled.contains(Capabilities::CULL_FACE) {
                return FaceParams { style: PolygonMode::Culled, offset: None };
            }
            let offset_is_enabled = enabled.contains(match style {
                PolygonMode::Point => Capabilities::OFFSET_POINT,
                PolygonMode::Line => Capabilities::OFFSET_LINE,
                PolygonMode::Fill | PolygonMode::Culled => Capabilities::OFFSET_FILL,
            });
            FaceParams { style, offset: (offset_is_enabled && offset != [0.0; 2]).then_some(Bitwise(offset)) }
        };
        let front = face(modes[0], culled.front);
        let back = face(modes[1], culled.back);
        let facing_matters = is_two_sided || front != back;
        PolygonParams {
            front_is_clockwise: facing_matters && self.front_is_clockwise_in_window(clip_control),
            faces: [front, back],
            smooth: enabled.contains(Capabilities::POLYGON_SMOOTH),
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_FRONT_FACE => QueryValue::one(IS_CLOCKWISE.name(self.front_is_clockwise)),
            GL_CULL_FACE_MODE => QueryValue::one(FACES.name(self.culled)),
            GL_POLYGON_MODE => QueryValue::many(self.modes.map(|mode| MODES.name(mode))),
            GL_POLYGON_OFFSET_FACTOR => QueryValue::one(self.offset_factor),
            GL_POLYGON_OFFSET_UNITS => QueryValue::one(self.offset_units),
            _ => return None,
        })
    }
}

/// The 32x32 pattern of `glPolygonStipple`. Row 0 is the window's bottom row, and bit 31 is its left column.
#[derive(Clone, Copy, PartialEq)]
pub struct PolygonStipple([u32; 32]);

impl Default for PolygonStipple {
    fn default() -> Self {
        Self([u32::MAX; 32])
    }
}

impl Tracked<PolygonStipple> {
    pub fn set_rows(&mut self, rows: [u32; 32]) {
        self.assign(PolygonStipple(rows));
    }
}

impl PolygonStipple {
    pub fn rows(&self) -> [u32; 32] {
        self.0
    }

    /// The pattern, if stippling is enabled and can discard a fragment.
    pub(super) fn active_rows(&self, enabled: Capabilities) -> Option<[u32; 32]> {
        (enabled.contains(Capabilities::POLYGON_STIPPLE) && *self != Self::default()).then_some(self.0)
    }
}
