//! Writes primitives to the feedback buffer (section 5.3).

use super::ClientOutput;
use crate::geometry::{Traced, TracedVertex};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// The buffer that `glFeedbackBuffer` named.
pub(super) struct Feedback {
    pub output: ClientOutput,
    /// The `type` argument, such as `GL_3D_COLOR`.
    pub format: GLenum,
    /// How many components of the position, of the colour and of the texture coordinates are written for a
    /// vertex.
    sizes: [usize; 3],
}

impl Feedback {
    pub fn new(format: GLenum, output: ClientOutput) -> GlResult<Self> {
        let sizes = match format {
            GL_2D => [2, 0, 0],
            GL_3D => [3, 0, 0],
            GL_3D_COLOR => [3, 4, 0],
            GL_3D_COLOR_TEXTURE => [3, 4, 4],
            GL_4D_COLOR_TEXTURE => [4, 4, 4],
            _ => return Err(GlError::invalid_enum("type", format)),
        };
        Ok(Self { output, format, sizes })
    }

    /// Writes a primitive that has survived clipping and culling.
    pub fn report(&mut self, primitive: Traced<'_>) {
        match primitive {
            Traced::Point(vertex) => self.report_point(GL_POINT_TOKEN, vertex),
            Traced::Line { ends, resets_stipple } => {
                self.push(if resets_stipple { GL_LINE_RESET_TOKEN } else { GL_LINE_TOKEN } as f32);
                for vertex in ends {
                    self.push_vertex(vertex);
                }
            }
            Traced::Polygon(vertices) => {
                self.push(GL_POLYGON_TOKEN as f32);
                self.push(vertices.len() as f32);
                for vertex in vertices {
                    self.push_vertex(vertex);
                }
            }
        }
    }

    /// Writes `token` and one vertex, as a point, a bitmap or a pixel rectangle does.
    pub fn report_point(&mut self, token: GLenum, vertex: &TracedVertex) {
        self.push(token as f32);
        self.push_vertex(vertex);
    }

    /// `glPassThrough`.
    pub fn pass_through(&mut self, marker: f32) {
        self.push(GL_PASS_THROUGH_TOKEN as f32);
        self.push(marker);
    }

    fn push_vertex(&mut self, vertex: &TracedVertex) {
        let slots = [vertex.position, vertex.attributes.color, vertex.attributes.coordinates[0]];
        for (slot, size) in slots.iter().zip(self.sizes) {
            for &value in &slot[..size] {
                self.push(value);
            }
        }
    }

    fn push(&mut self, value: f32) {
        self.output.push(value.to_bits());
    }
}
