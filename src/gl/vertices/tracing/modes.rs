//! The render mode, and the buffers that it needs.

use std::ffi::c_void;

use super::feedback::Feedback;
use super::selection::{NAME_STACK_DEPTH, Selection};
use super::trace::Scratch;
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::vertices::{ClientOutput, Vertices};
use crate::gl::{GlError, GlResult, Value};

#[derive(Default)]
pub struct Tracing {
    pub(super) receivers: Receivers,
    pub(super) scratch: Scratch,
}

/// The mode's own receiver is present.
#[derive(Default)]
pub struct Receivers {
    mode: RenderMode,
    feedback: Option<Feedback>,
    selection: Option<Selection>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
enum RenderMode {
    #[default]
    Render = GL_RENDER,
    Feedback = GL_FEEDBACK,
    Select = GL_SELECT,
}

impl Receivers {
    pub fn feedback(&mut self) -> Option<&mut Feedback> {
        self.feedback.as_mut().filter(|_| self.mode == RenderMode::Feedback)
    }

    pub fn selection(&mut self) -> Option<&mut Selection> {
        self.selection.as_mut().filter(|_| self.mode == RenderMode::Select)
    }
}

impl Vertices {
    /// False in feedback and selection modes, when nothing reaches the buffers.
    pub fn is_rendering(&self) -> bool {
        self.tracing.receivers.mode == RenderMode::Render
    }
}

impl Tracing {
    /// Present in feedback mode.
    pub fn feedback(&mut self) -> Option<&mut Feedback> {
        self.receivers.feedback()
    }

    /// Present in selection mode. Otherwise the name stack ignores its commands.
    pub fn selection(&mut self) -> Option<&mut Selection> {
        self.receivers.selection()
    }

    pub fn set_feedback_buffer(&mut self, format: GLenum, output: ClientOutput) -> GlResult {
        if self.feedback().is_some() {
            return Err(GlError::invalid_operation("not allowed in feedback mode"));
        }
        self.receivers.feedback = Some(Feedback::new(format, output)?);
        Ok(())
    }

    pub fn set_selection_buffer(&mut self, output: ClientOutput) -> GlResult {
        if self.selection().is_some() {
            return Err(GlError::invalid_operation("not allowed in selection mode"));
        }
        self.receivers.selection = Some(Selection::new(output));
        Ok(())
    }

    /// Returns how many values or records the mode that ends has written, or -1 if some did not fit.
    pub fn set_mode(&mut self, mode: GLenum) -> GlResult<GLint> {
        let mode = match mode {
            GL_RENDER => RenderMode::Render,
            GL_FEEDBACK if self.receivers.feedback.is_some() => RenderMode::Feedback,
            GL_SELECT if self.receivers.selection.is_some() => RenderMode::Select,
            GL_FEEDBACK | GL_SELECT => return Err(GlError::invalid_operation("the mode has no buffer yet")),
            _ => return Err(GlError::invalid_enum("mode", mode)),
        };
        let written = match self.receivers.mode {
            RenderMode::Render => Some(0),
            RenderMode::Feedback => self.feedback().and_then(|feedback| feedback.output.rewind()),
            RenderMode::Select => self.selection().and_then(Selection::finish),
        };
        self.receivers.mode = mode;
        Ok(written.map_or(-1, |count| count as GLint))
    }

    fn outputs(&self) -> [ClientOutput; 2] {
        let Receivers { feedback, selection, .. } = &self.receivers;
        [
            feedback.as_ref().map(|feedback| feedback.output),
            selection.as_ref().map(|selection| selection.output),
        ]
        .map(Option::unwrap_or_default)
    }

    pub fn pointer(&self, name: GLenum) -> Option<*mut c_void> {
        match (name, self.outputs()) {
            (GL_FEEDBACK_BUFFER_POINTER, [output, _]) | (GL_SELECTION_BUFFER_POINTER, [_, output]) => {
                Some(output.pointer())
            }
            _ => None,
        }
    }

    pub fn get(&self, name: GLenum) -> Option<Value> {
        let Receivers { mode, feedback, selection } = &self.receivers;
        Some(Value::one(match name {
            GL_RENDER_MODE => *mode as GLenum,
            GL_FEEDBACK_BUFFER_TYPE => feedback.as_ref().map_or(GL_2D, |feedback| feedback.format),
            GL_FEEDBACK_BUFFER_SIZE => self.outputs()[0].capacity() as u32,
            GL_SELECTION_BUFFER_SIZE => self.outputs()[1].capacity() as u32,
            GL_NAME_STACK_DEPTH => selection.as_ref().map_or(0, |selection| selection.names.len() as u32),
            GL_MAX_NAME_STACK_DEPTH => NAME_STACK_DEPTH as u32,
            _ => return None,
        }))
    }
}
