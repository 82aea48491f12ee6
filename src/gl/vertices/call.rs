//! The calls that make up a `glBegin` block, as plain data that a display list can hold and bake.

use super::VertexSources;
use crate::frame::{Attributes, PrimitiveMode, Slot};
use crate::gl::GlResult;
use crate::gl::arguments::Faces;
use crate::gl::draw_assembler::DrawAssembler;
use crate::gl::vertices::evaluators::Evaluation;

/// A call that is allowed between `glBegin` and `glEnd`, or is one of the two. Its arguments are valid.
#[derive(Clone, Copy, Debug)]
pub enum VertexCall {
    Begin(PrimitiveMode),
    End,
    /// `glVertex`, with x, y, z and w.
    Vertex(Slot),
    /// Sets one current attribute that is no material, as `glColor` and `glNormal` do.
    Attribute(Attributes, Slot),
    /// `glMaterial`, which gives one value to a set of material attributes.
    Material(Attributes, Slot),
    /// `glMaterial` with `GL_COLOR_INDEXES`.
    ColorIndexes(Faces, [f32; 3]),
    EvalCoord1(f32),
    EvalCoord2([f32; 2]),
    EvalPoint1(i32),
    EvalPoint2([i32; 2]),
}

impl VertexCall {
    /// The name under which the call's errors are reported.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Begin(_) => "glBegin",
            Self::End => "glEnd",
            Self::Vertex(_) | Self::Attribute(..) => "glVertex",
            Self::Material(..) | Self::ColorIndexes(..) => "glMaterial",
            Self::EvalCoord1(_) | Self::EvalCoord2(_) => "glEvalCoord",
            Self::EvalPoint1(_) | Self::EvalPoint2(_) => "glEvalPoint",
        }
    }
}

impl VertexSources {
    /// Runs `call` now.
    #[inline]
    pub fn run(&mut self, assembler: &mut DrawAssembler<'_>, call: VertexCall) -> GlResult {
        match call {
            VertexCall::Begin(mode) => self.immediate.begin(assembler, mode),
            VertexCall::End => self.immediate.end(assembler),
            VertexCall::Vertex(position) => self.immediate.vertex(assembler, position),
            VertexCall::Attribute(attribute, value) => {
                assembler.current.set(attribute, value);
                Ok(())
            }
            VertexCall::Material(attributes, value) => {
                self.immediate.set_material(assembler, attributes, value)
            }
            VertexCall::ColorIndexes(faces, indexes) => {
                assembler.state.materials.set_color_indexes(faces, indexes);
                Ok(())
            }
            VertexCall::EvalCoord1(u) => self.evaluation(assembler).curve_coordinate(u),
            VertexCall::EvalCoord2(point) => self.evaluation(assembler).surface_coordinate(point),
            VertexCall::EvalPoint1(i) => self.evaluation(assembler).curve_point(i),
            VertexCall::EvalPoint2(point) => self.evaluation(assembler).surface_point(point),
        }
    }

    /// Connects the evaluators to immediate mode, which takes the vertices that they make.
    pub fn evaluation<'a, 'context>(
        &'a mut self,
        assembler: &'a mut DrawAssembler<'context>,
    ) -> Evaluation<'a, 'context> {
        Evaluation { evaluators: &self.evaluators, immediate: &mut self.immediate, assembler }
    }
}
