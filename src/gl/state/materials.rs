//! `glMaterial`, `glColorMaterial` and `glGetMaterial` (sections 2.14.2 and 2.14.3).
//!
//! Materials are current vertex attributes, so `vertices` stores them. Those that follow the current colour
//! are not updated by each `glColor`: the renderer and the queries read the colour in their place, and the
//! colour is copied into them only when they may stop following it.

use super::State;
use super::capabilities::Capabilities;
use crate::frame::{Attributes, Slot};
use crate::gl::arguments::{FACES, Parameter, within};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::vertices::{Current, MATERIALS, VertexCall};
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

const AMBIENT_AND_DIFFUSE: Attributes = Attributes::FRONT_AMBIENT.union(Attributes::FRONT_DIFFUSE);

const COLORS: EnumTable<Attributes> = EnumTable(&[
    (GL_EMISSION, Attributes::FRONT_EMISSION),
    (GL_AMBIENT, Attributes::FRONT_AMBIENT),
    (GL_DIFFUSE, Attributes::FRONT_DIFFUSE),
    (GL_SPECULAR, Attributes::FRONT_SPECULAR),
    (GL_AMBIENT_AND_DIFFUSE, AMBIENT_AND_DIFFUSE),
]);

const IS_BACK: EnumTable<bool> = EnumTable(&[(GL_FRONT, false), (GL_BACK, true)]);

#[derive(Clone, Copy, PartialEq)]
pub struct MaterialState {
    following_faces: [bool; 2],
    /// As attributes of the front face.
    following_colors: Attributes,
    /// Front, then back. Only colour-index lighting would read them.
    color_indexes: [[f32; 3]; 2],
}

impl Default for MaterialState {
    fn default() -> Self {
        Self {
            following_faces: [true; 2],
            following_colors: AMBIENT_AND_DIFFUSE,
            color_indexes: [[0.0, 1.0, 1.0]; 2],
        }
    }
}

/// The values of all material attributes, lowest first.
pub struct SavedMaterials([Slot; MATERIALS.len()]);

/// Gives `attributes`, which are the front face's, to the front face, the back or both.
fn on_faces([front, back]: [bool; 2], attributes: Attributes) -> Attributes {
    let mut chosen = Attributes::empty();
    chosen.set(attributes, front);
    chosen.set(attributes.on_back(), back);
    chosen
}

/// Checks the arguments of `glMaterial`.
pub fn parse_material(face: GLenum, parameter: &Parameter) -> GlResult<VertexCall> {
    let (faces, vector @ [first, second, third, _]) = (FACES.parse("face", face)?, parameter.vector());
    Ok(match parameter.name {
        GL_COLOR_INDEXES => VertexCall::ColorIndexes(faces, [first, second, third]),
        GL_SHININESS => {
            within("the shininess", first, 0.0..=128.0)?;
            VertexCall::Material(on_faces(faces, Attributes::FRONT_SHININESS), vector)
        }
        name => VertexCall::Material(on_faces(faces, COLORS.parse("pname", name)?), parameter.color()),
    })
}

impl State {
    /// The material attributes that follow the current colour: none unless `GL_COLOR_MATERIAL` is on.
    pub fn color_material(&self) -> Attributes {
        if !self.is_on(Capabilities::COLOR_MATERIAL) {
            return Attributes::empty();
        }
        on_faces(self.materials.following_faces, self.materials.following_colors)
    }

    /// For the front face, the back or both.
    pub fn set_color_indexes(&mut self, faces: [bool; 2], indexes: [f32; 3]) {
        for face in (0..2).filter(|&face| faces[face]) {
            self.materials.set(|materials| &mut materials.color_indexes[face], indexes);
        }
    }
}

impl Context {
    pub fn set_color_material(&mut self, face: GLenum, mode: GLenum) -> GlResult {
        let (following_faces, following_colors) = (FACES.parse("face", face)?, COLORS.parse("mode", mode)?);
        self.settle_color_material();
        self.state.materials.assign(MaterialState {
            following_faces,
            following_colors,
            ..*self.state.materials
        });
        Ok(())
    }

    /// Comes before anything that may change which attributes follow the current colour.
    pub(super) fn settle_color_material(&mut self) {
        let color = self.vertices.current(Attributes::COLOR);
        for attribute in Current::members(self.state.color_material()) {
            self.vertices.set_current(attribute, color);
        }
    }

    fn material_value(&self, attribute: Attributes) -> Slot {
        let follows = self.state.color_material().contains(attribute);
        self.vertices.current(if follows { Attributes::COLOR } else { attribute })
    }

    pub fn material(&self, face: GLenum, name: GLenum) -> GlResult<Value> {
        let back = IS_BACK.parse("face", face)?;
        let value = |front: Attributes| self.material_value(if back { front.on_back() } else { front });
        Ok(match name {
            GL_SHININESS => Value::one(value(Attributes::FRONT_SHININESS)[0]),
            GL_COLOR_INDEXES => Value::many(self.state.materials.color_indexes[usize::from(back)]),
            GL_AMBIENT_AND_DIFFUSE => return Err(GlError::invalid_enum("pname", name)),
            _ => Value::normalized(value(COLORS.parse("pname", name)?)),
        })
    }

    pub(super) fn save_materials(&self) -> SavedMaterials {
        let mut saved = SavedMaterials(Default::default());
        for (slot, attribute) in saved.0.iter_mut().zip(Current::members(MATERIALS)) {
            *slot = self.material_value(attribute);
        }
        saved
    }

    pub(super) fn restore_materials(&mut self, saved: &SavedMaterials) {
        for (&slot, attribute) in saved.0.iter().zip(Current::members(MATERIALS)) {
            self.vertices.set_current(attribute, slot);
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let materials = &context.state.materials;
    Some(match name {
        GL_COLOR_MATERIAL_FACE => Value::one(FACES.name(materials.following_faces)),
        GL_COLOR_MATERIAL_PARAMETER => Value::one(COLORS.name(materials.following_colors)),
        _ => return None,
    })
}
