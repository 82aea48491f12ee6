//! This folder's share of `glGet*`, `glEnable` and the attribute stack.

use std::ffi::c_void;

use super::evaluators::{Enables, Grids};
use super::{COLOR_INDEX, Current, MATERIALS, Vertices};
use crate::frame::Attributes;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, GlError, GlResult, StateAccess, Value};

pub struct Saved {
    current: Option<Current>,
    enables: Option<Enables>,
    grids: Option<Grids>,
}

impl StateAccess for Vertices {
    type Saved = Saved;

    fn get(context: &Context, name: GLenum) -> Option<Value> {
        let vertices = &context.vertices;
        let current = |attribute| vertices.current(attribute);
        match name {
            GL_CURRENT_COLOR => Some(Value::normalized(current(Attributes::COLOR))),
            GL_CURRENT_SECONDARY_COLOR => Some(Value::normalized(current(Attributes::SECONDARY_COLOR))),
            GL_CURRENT_NORMAL => Some(Value::normalized(current(Attributes::NORMAL).into_iter().take(3))),
            GL_CURRENT_TEXTURE_COORDS => {
                Some(Value::many(current(Attributes::texture(context.textures.active_unit()))))
            }
            GL_CURRENT_FOG_COORD => Some(Value::one(current(Attributes::FOG)[0])),
            GL_CURRENT_INDEX => Some(Value::one(current(COLOR_INDEX)[0])),
            GL_EDGE_FLAG => Some(Value::one(current(Attributes::EDGE_FLAG)[0] != 0.0)),
            _ => (vertices.arrays.get(name))
                .or_else(|| vertices.evaluators.get(name))
                .or_else(|| vertices.tracing.get(name)),
        }
    }

    fn is_enabled(context: &Context, capability: GLenum) -> Option<bool> {
        let vertices = &context.vertices;
        vertices.arrays.is_enabled(capability).or_else(|| vertices.evaluators.enables.get(capability))
    }

    /// `EXT_vertex_array` makes the arrays capabilities too.
    fn set_enabled(context: &mut Context, capability: GLenum, enabled: bool) -> bool {
        let vertices = &mut context.vertices;
        vertices.arrays.set_enabled(capability, enabled)
            || vertices.evaluators.enables.set(capability, enabled)
    }

    fn save(context: &Context, mask: GLbitfield) -> Saved {
        let (vertices, has) = (&context.vertices, |bits| mask & bits != 0);
        Saved {
            current: has(GL_CURRENT_BIT).then(|| vertices.current.clone()),
            enables: has(GL_EVAL_BIT | GL_ENABLE_BIT).then_some(vertices.evaluators.enables),
            grids: has(GL_EVAL_BIT).then_some(vertices.evaluators.grids),
        }
    }

    fn restore(context: &mut Context, saved: Saved) {
        let vertices = &mut context.vertices;
        if let Some(current) = saved.current {
            // The materials belong to GL_LIGHTING_BIT.
            let group = (Attributes::all() - MATERIALS) | COLOR_INDEX;
            Current::members(group)
                .for_each(|attribute| vertices.set_current(attribute, current.get(attribute)));
        }
        vertices.evaluators.enables = saved.enables.unwrap_or(vertices.evaluators.enables);
        vertices.evaluators.grids = saved.grids.unwrap_or(vertices.evaluators.grids);
    }
}

impl Vertices {
    /// `glGetPointerv`.
    pub fn pointer(&self, name: GLenum) -> GlResult<*mut c_void> {
        (self.arrays.pointer(name))
            .or_else(|| self.tracing.pointer(name))
            .ok_or_else(|| GlError::invalid_enum("pname", name))
    }
}
