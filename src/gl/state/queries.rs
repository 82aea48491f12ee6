//! `glGetBooleanv` and its kin (section 6.1.1), and the limits that belong to no one topic.

use super::{
    alpha_test, attribute_stack, blending, clear, color_buffers, depth, fog, hints, light_model, lines,
    materials, matrices, multisample, points, polygons, scissor, stencil, viewport,
};
use crate::base::DEPTH_MAX;
use crate::frame::{CLIP_PLANES, LIGHTS, MAX_WIDTH, Planes};
use crate::geometry::SUBPIXELS;
use crate::gl::constants::*;
use crate::gl::lists::Lists;
use crate::gl::pixel_rects::PixelRects;
use crate::gl::textures::Textures;
use crate::gl::types::GLenum;
use crate::gl::vertices::Vertices;
use crate::gl::{Context, GlError, GlResult, StateAccess, Value};

const SUBPIXEL_BITS: u32 = (SUBPIXELS as u32).ilog2();
const ACCUM_BITS: u32 = 16;
/// Smooth points and lines are drawn at the size asked for. This is a step that shows in their coverage.
const WIDTH_GRANULARITY: f32 = 0.125;

/// Each answers for its own names. Those that programs ask for in every frame come first.
const TOPICS: [fn(&Context, GLenum) -> Option<Value>; 23] = [
    matrices::get,
    viewport::get,
    Textures::get,
    Vertices::get,
    PixelRects::get,
    Lists::get,
    blending::get,
    depth::get,
    scissor::get,
    alpha_test::get,
    stencil::get,
    color_buffers::get,
    clear::get,
    light_model::get,
    materials::get,
    fog::get,
    points::get,
    lines::get,
    polygons::get,
    multisample::get,
    hints::get,
    attribute_stack::get,
    limit,
];

impl Context {
    pub fn get(&self, name: GLenum) -> GlResult<Value> {
        self.is_enabled(name)
            .map(Value::one)
            .or_else(|| TOPICS.iter().find_map(|topic| topic(self, name)))
            .ok_or_else(|| GlError::invalid_enum("pname", name))
    }
}

fn limit(context: &Context, name: GLenum) -> Option<Value> {
    let has_alpha = context.binding.config.alpha;
    let bits = |present: bool, count: u32| Value::one(if present { count } else { 0 });
    Some(match name {
        GL_RED_BITS | GL_GREEN_BITS | GL_BLUE_BITS => Value::one(u8::BITS),
        GL_ALPHA_BITS => bits(has_alpha, u8::BITS),
        GL_DEPTH_BITS => bits(context.has_planes(Planes::DEPTH), DEPTH_MAX.count_ones()),
        GL_STENCIL_BITS => bits(context.has_planes(Planes::STENCIL), u8::BITS),
        GL_ACCUM_RED_BITS | GL_ACCUM_GREEN_BITS | GL_ACCUM_BLUE_BITS | GL_ACCUM_ALPHA_BITS => {
            bits(context.has_planes(Planes::ACCUM), ACCUM_BITS)
        }
        GL_DOUBLEBUFFER => Value::one(context.has_planes(Planes::FRONT)),
        GL_RGBA_MODE => Value::one(true),
        GL_INDEX_MODE | GL_STEREO => Value::one(false),
        GL_INDEX_BITS | GL_AUX_BUFFERS => Value::one(0),
        GL_SUBPIXEL_BITS => Value::one(SUBPIXEL_BITS),
        GL_MAX_LIGHTS => Value::one(LIGHTS as u32),
        GL_MAX_CLIP_PLANES => Value::one(CLIP_PLANES as u32),
        GL_ALIASED_POINT_SIZE_RANGE
        | GL_SMOOTH_POINT_SIZE_RANGE
        | GL_ALIASED_LINE_WIDTH_RANGE
        | GL_SMOOTH_LINE_WIDTH_RANGE => Value::many([1.0, MAX_WIDTH]),
        GL_SMOOTH_POINT_SIZE_GRANULARITY | GL_SMOOTH_LINE_WIDTH_GRANULARITY => Value::one(WIDTH_GRANULARITY),
        _ => return None,
    })
}
