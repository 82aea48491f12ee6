//! The calls that make up a block, as plain data.

use crate::frame::{Attributes, PrimitiveMode, Slot};
use crate::gl::arguments::padded;
use crate::gl::lists::Op;
use crate::gl::{Context, GlResult};

/// A call that is allowed between `glBegin` and `glEnd`, or is one of the two. Its arguments are valid.
#[derive(Clone, Copy, Debug)]
pub enum VertexCall {
    Begin(PrimitiveMode),
    End,
    Vertex(Slot),
    /// One attribute that is no material.
    Attribute(Attributes, Slot),
    Material(Attributes, Slot),
    /// For the front face, the back or both.
    ColorIndexes([bool; 2], [f32; 3]),
    EvalCoord1(f32),
    EvalCoord2([f32; 2]),
    EvalPoint1(i32),
    EvalPoint2([i32; 2]),
}

impl VertexCall {
    /// The family of entry points that it comes from.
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

impl Context {
    /// Runs `call`, or adds it to the list being compiled, or both.
    #[inline]
    pub fn submit_vertex_call(&mut self, call: VertexCall) -> GlResult {
        if self.lists.is_compiling() { self.compile(Op::Vertex(call)) } else { self.run_vertex_call(call) }
    }

    pub fn run_vertex_call(&mut self, call: VertexCall) -> GlResult {
        match call {
            VertexCall::Begin(mode) => self.begin(mode),
            VertexCall::End => self.end(),
            VertexCall::Vertex(position) => self.vertex(position),
            VertexCall::Attribute(attribute, value) => {
                self.vertices.set_current(attribute, value);
                Ok(())
            }
            VertexCall::Material(attributes, value) => self.set_material(attributes, value),
            VertexCall::ColorIndexes(faces, indexes) => {
                self.state.set_color_indexes(faces, indexes);
                Ok(())
            }
            VertexCall::EvalCoord1(u) => self.evaluate_curve(u),
            VertexCall::EvalCoord2(point) => self.evaluate_surface(point),
            VertexCall::EvalPoint1(i) => self.evaluate_curve_point(i),
            VertexCall::EvalPoint2(point) => self.evaluate_surface_point(point),
        }
    }

    /// `glRect` (section 2.10).
    pub fn rectangle(&mut self, [x1, y1]: [f32; 2], [x2, y2]: [f32; 2]) -> GlResult {
        if self.vertices.in_block() {
            // A command is refused here, and again by a list that holds it in this block.
            return self.submit("glRect", |_| Ok(()));
        }
        self.submit_vertex_call(VertexCall::Begin(PrimitiveMode::Polygon))?;
        let corners = [[x1, y1], [x2, y1], [x2, y2], [x1, y2]]
            .into_iter()
            .try_for_each(|corner| self.submit_vertex_call(VertexCall::Vertex(padded(corner))));
        self.submit_vertex_call(VertexCall::End).and(corners)
    }
}
