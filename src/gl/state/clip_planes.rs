//! User clip planes (section 2.12).

use arrayvec::ArrayVec;
use glam::{DVec4, Vec4};

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::CLIP_PLANES;
use crate::gl::arguments::position_among;
use crate::gl::constants::GL_CLIP_PLANE0;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, Value};

/// In eye coordinates.
pub type Equations = [[f32; 4]; CLIP_PLANES];

fn parse_plane(plane: GLenum) -> GlResult<usize> {
    position_among(GL_CLIP_PLANE0, CLIP_PLANES, plane).ok_or_else(|| GlError::invalid_enum("plane", plane))
}

impl State {
    pub fn set_clip_plane(&mut self, plane: GLenum, equation: [f64; 4]) -> GlResult {
        let (index, equation) = (parse_plane(plane)?, self.plane_in_eye_space(equation));
        self.clip_planes.set(|planes| &mut planes[index], equation);
        Ok(())
    }

    pub fn clip_plane(&self, plane: GLenum) -> GlResult<Value> {
        Ok(Value::many(self.clip_planes[parse_plane(plane)?]))
    }

    /// Multiplies `plane` by the inverse of the modelview matrix, if that has one.
    pub fn plane_in_eye_space(&self, plane: [f64; 4]) -> [f32; 4] {
        let plane = DVec4::from_array(plane);
        let inverse = self.modelview().as_dmat4().try_inverse();
        inverse.map_or(plane, |inverse| inverse.transpose() * plane).as_vec4().to_array()
    }

    pub(super) fn enabled_clip_planes(&self) -> ArrayVec<Bitwise<Vec4>, CLIP_PLANES> {
        (0..CLIP_PLANES)
            .filter(|&index| self.is_on(Capabilities::clip_plane(index)))
            .map(|index| Bitwise(Vec4::from_array(self.clip_planes[index])))
            .collect()
    }
}
