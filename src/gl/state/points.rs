//! Points (section 3.3), and `GL_ARB_point_sprite`.

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::{MAX_WIDTH, PointParams};
use crate::gl::arguments::{Parameter, non_negative, positive};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

const NO_ATTENUATION: [f32; 3] = [1.0, 0.0, 0.0];

#[derive(Clone, Copy, PartialEq)]
pub struct PointState {
    size: f32,
    min_size: f32,
    max_size: f32,
    attenuation: [f32; 3],
    /// Points fade only in a multisample buffer.
    fade_threshold: f32,
}

impl Default for PointState {
    fn default() -> Self {
        Self {
            size: 1.0,
            min_size: 0.0,
            max_size: MAX_WIDTH,
            attenuation: NO_ATTENUATION,
            fade_threshold: 1.0,
        }
    }
}

impl State {
    pub fn set_point_size(&mut self, size: f32) -> GlResult {
        self.points.set(|points| &mut points.size, positive("size", size)?);
        Ok(())
    }

    pub fn set_point_parameter(&mut self, parameter: &Parameter) -> GlResult {
        let [value, second, third, _] = parameter.vector();
        let mut points = *self.points;
        match parameter.name {
            GL_POINT_SIZE_MIN => points.min_size = non_negative("the least size", value)?,
            GL_POINT_SIZE_MAX => points.max_size = non_negative("the greatest size", value)?,
            GL_POINT_FADE_THRESHOLD_SIZE => {
                points.fade_threshold = non_negative("the fade threshold", value)?;
            }
            GL_POINT_DISTANCE_ATTENUATION => points.attenuation = [value, second, third],
            _ => return Err(parameter.unknown_name()),
        }
        self.points.assign(points);
        Ok(())
    }

    pub(super) fn points(&self) -> PointParams {
        let PointState { size, min_size, max_size, attenuation, .. } = *self.points;
        let max_size = max_size.min(MAX_WIDTH);
        let min_size = min_size.min(max_size);
        let sprite = self.is_on(Capabilities::POINT_SPRITE);
        let smooth = self.is_on(Capabilities::POINT_SMOOTH) && !sprite;
        let (size, size_range, attenuation) = if attenuation == NO_ATTENUATION {
            (size.clamp(min_size, max_size), [0.0, MAX_WIDTH], None)
        } else {
            (size, [min_size, max_size], Some(Bitwise(attenuation)))
        };
        PointParams { size: Bitwise(size), size_range: Bitwise(size_range), attenuation, smooth, sprite }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let points = &context.state.points;
    Some(match name {
        GL_POINT_SIZE => Value::one(points.size),
        GL_POINT_SIZE_MIN => Value::one(points.min_size),
        GL_POINT_SIZE_MAX => Value::one(points.max_size),
        GL_POINT_DISTANCE_ATTENUATION => Value::many(points.attenuation),
        GL_POINT_FADE_THRESHOLD_SIZE => Value::one(points.fade_threshold),
        _ => return None,
    })
}
