//! This folder's answers to `glGet*`, `glEnable` and the attribute stacks. The display lists' are here too.

use std::ffi::c_void;

use super::arrays::Arrays;
use super::evaluators::{Enables, Grids};
use super::{COLOR_INDEX, Current, MATERIALS};
use crate::frame::Attributes;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, GlError, GlResult, Value};

/// Answers `glGet*` for this folder's state. Capabilities are answered through [`is_enabled`].
pub fn get(context: &Context, name: GLenum) -> Option<Value> {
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
            .or_else(|| vertices.tracing.get(name))
            .or_else(|| context.lists.get(name)),
    }
}

/// `glGetPointerv`.
pub fn get_pointer(context: &Context, name: GLenum) -> GlResult<*mut c_void> {
    (context.vertices.arrays.pointer(name))
        .or_else(|| context.vertices.tracing.pointer(name))
        .ok_or_else(|| GlError::invalid_enum("pname", name))
}

pub fn is_enabled(context: &Context, capability: GLenum) -> Option<bool> {
    let vertices = &context.vertices;
    vertices.arrays.is_enabled(capability).or_else(|| vertices.evaluators.enables.get(capability))
}

/// Returns whether `capability` is one of this folder's. `EXT_vertex_array` makes the arrays so.
pub fn set_enabled(context: &mut Context, capability: GLenum, enabled: bool) -> bool {
    let vertices = &mut context.vertices;
    vertices.arrays.set_enabled(capability, enabled) || vertices.evaluators.enables.set(capability, enabled)
}

/// This folder's share of an entry on the attribute stack, its part of `GL_ENABLE_BIT` included.
pub struct Saved {
    current: Option<Current>,
    enables: Option<Enables>,
    grids: Option<Grids>,
    list_base: Option<u32>,
}

pub fn save(context: &Context, mask: GLbitfield) -> Saved {
    let (vertices, has) = (&context.vertices, |bits| mask & bits != 0);
    Saved {
        current: has(GL_CURRENT_BIT).then(|| vertices.current.clone()),
        enables: has(GL_EVAL_BIT | GL_ENABLE_BIT).then_some(vertices.evaluators.enables),
        grids: has(GL_EVAL_BIT).then_some(vertices.evaluators.grids),
        list_base: has(GL_LIST_BIT).then_some(context.lists.base),
    }
}

pub fn restore(context: &mut Context, saved: Saved) {
    let vertices = &mut context.vertices;
    if let Some(current) = saved.current {
        // The materials belong to GL_LIGHTING_BIT.
        let group = (Attributes::all() - MATERIALS) | COLOR_INDEX;
        Current::members(group).for_each(|attribute| vertices.set_current(attribute, current.get(attribute)));
    }
    vertices.evaluators.enables = saved.enables.unwrap_or(vertices.evaluators.enables);
    vertices.evaluators.grids = saved.grids.unwrap_or(vertices.evaluators.grids);
    context.lists.base = saved.list_base.unwrap_or(context.lists.base);
}

/// This folder's share of an entry on the client attribute stack.
pub struct SavedClient(Option<Arrays>);

pub fn save_client(context: &Context, mask: GLbitfield) -> SavedClient {
    SavedClient((mask & GL_CLIENT_VERTEX_ARRAY_BIT != 0).then(|| context.vertices.arrays.clone()))
}

pub fn restore_client(context: &mut Context, saved: SavedClient) {
    if let Some(arrays) = saved.0 {
        context.vertices.arrays = arrays;
    }
}
