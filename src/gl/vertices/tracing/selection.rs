//! The name stack, and the hit records that it labels.

use arrayvec::ArrayVec;

use crate::geometry::{Traced, TracedVertex};
use crate::gl::constants::*;
use crate::gl::types::GLuint;
use crate::gl::vertices::ClientOutput;
use crate::gl::{GlError, GlResult};

pub const NAME_STACK_DEPTH: usize = 64;

pub struct Selection {
    pub output: ClientOutput,
    pub names: ArrayVec<GLuint, NAME_STACK_DEPTH>,
    /// The nearest and farthest depths since the last record, with 1 as all ones.
    hit: Option<[GLuint; 2]>,
    records: usize,
}

impl Selection {
    pub fn new(output: ClientOutput) -> Self {
        Self { output, names: ArrayVec::new(), hit: None, records: 0 }
    }

    pub fn report(&mut self, primitive: Traced<'_>) {
        let vertices = match primitive {
            Traced::Point(vertex) => std::slice::from_ref(vertex),
            Traced::Line { ends, .. } => ends,
            Traced::Polygon(vertices) => vertices,
        };
        vertices.iter().for_each(|vertex| self.touch(vertex));
    }

    pub fn touch(&mut self, vertex: &TracedVertex) {
        let depth = (f64::from(vertex.position[2]) * f64::from(GLuint::MAX)).round() as GLuint;
        let [near, far] = self.hit.unwrap_or([depth; 2]);
        self.hit = Some([near.min(depth), far.max(depth)]);
    }

    pub fn clear_names(&mut self) {
        self.write_hit();
        self.names.clear();
    }

    pub fn push_name(&mut self, name: GLuint) -> GlResult {
        if self.names.is_full() {
            return Err(GlError::new(
                GL_STACK_OVERFLOW,
                format_args!("the stack holds {NAME_STACK_DEPTH} names"),
            ));
        }
        self.write_hit();
        self.names.push(name);
        Ok(())
    }

    pub fn pop_name(&mut self) -> GlResult {
        if self.names.is_empty() {
            return Err(GlError::new(GL_STACK_UNDERFLOW, "the name stack is empty"));
        }
        self.write_hit();
        self.names.pop();
        Ok(())
    }

    pub fn load_name(&mut self, name: GLuint) -> GlResult {
        if self.names.is_empty() {
            return Err(GlError::invalid_operation("the name stack is empty"));
        }
        self.pop_name()?;
        self.push_name(name)
    }

    /// Ends a pass, and says how many records it made, unless some did not fit.
    pub fn finish(&mut self) -> Option<usize> {
        self.clear_names();
        let records = std::mem::take(&mut self.records);
        self.output.rewind().map(|_| records)
    }

    fn write_hit(&mut self) {
        if let Some([near, far]) = self.hit.take() {
            for &value in [self.names.len() as GLuint, near, far].iter().chain(&self.names) {
                self.output.push(value);
            }
            self.records += 1;
        }
    }
}
