//! The viewport and depth range (section 2.11.1).

use super::State;
use crate::base::{Bitwise, MAX_SURFACE_SIZE, Rect};
use crate::frame::Viewport;
use crate::gl::arguments::{check_size, clamp_to_unit};
use crate::gl::binding::Event;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

/// A viewport whose corner is this far out misses every surface, so a further one can stand there too.
const MAX_OFFSET: i32 = 2 * MAX_SURFACE_SIZE;

#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    /// x, y, width and height.
    pub area: [i32; 4],
    depth_range: [f64; 2],
}

impl Default for Mapping {
    fn default() -> Self {
        Self { area: [0; 4], depth_range: [0.0, 1.0] }
    }
}

impl Context {
    pub fn set_viewport(&mut self, x: i32, y: i32, width: i32, height: i32) -> GlResult {
        check_size(width, height)?;
        let area = [x, y, width.min(MAX_SURFACE_SIZE), height.min(MAX_SURFACE_SIZE)];
        self.state.viewport.set(|viewport| &mut viewport.area, area);
        // It is how programs answer a resized window.
        self.notify(Event::Viewport(Rect::new(x, y, width, height)))
    }
}

impl State {
    pub fn set_depth_range(&mut self, near: f64, far: f64) -> GlResult {
        self.viewport.set(|viewport| &mut viewport.depth_range, [near, far].map(clamp_to_unit));
        Ok(())
    }

    pub fn depth_range(&self) -> [f32; 2] {
        self.viewport.depth_range.map(|depth| depth as f32)
    }

    pub(super) fn viewport(&self) -> Viewport {
        let [x, y, width, height] = self.viewport.area.map(|value| value.clamp(-MAX_OFFSET, MAX_OFFSET));
        Viewport { x, y, width, height, depth_range: Bitwise(self.depth_range()) }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let viewport = &context.state.viewport;
    Some(match name {
        GL_VIEWPORT => Value::many(viewport.area),
        GL_DEPTH_RANGE => Value::normalized(viewport.depth_range),
        GL_MAX_VIEWPORT_DIMS => Value::many([MAX_SURFACE_SIZE; 2]),
        _ => return None,
    })
}
