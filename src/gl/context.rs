//! A context, and the objects that contexts share.

use std::sync::Arc;

use super::binding::Binding;
use super::constants::GL_NO_ERROR;
use super::recorder::Recorder;
use super::types::GLenum;
use super::{GlError, GlResult, blits, lists, pixel_rects, report, state, textures, vertices};

/// The objects of a group of contexts.
#[derive(Default)]
pub struct Shared {
    pub textures: textures::Objects,
    pub lists: lists::Objects,
    pub buffers: vertices::BufferObjects,
    pub images: blits::Objects,
}

pub struct Context {
    pub vertices: vertices::Vertices,
    pub lists: lists::Lists,
    pub state: state::State,
    pub textures: textures::Textures,
    pub pixel_rects: pixel_rects::PixelRects,
    pub recent_images: blits::RecentImages,
    /// Scratch memory for comparing an upload with the blit image that it replaces.
    pub image_row: Vec<u32>,
    pub recorder: Recorder,
    pub binding: Binding,
    pub shared: Arc<Shared>,
    error: GLenum,
}

impl Context {
    pub fn new(binding: Binding, shared: Arc<Shared>) -> Self {
        Self {
            vertices: vertices::Vertices::default(),
            lists: lists::Lists::default(),
            state: state::State::new(&binding),
            textures: textures::Textures::default(),
            pixel_rects: pixel_rects::PixelRects::default(),
            recent_images: blits::RecentImages::default(),
            image_row: Vec::new(),
            recorder: Recorder::default(),
            binding,
            shared,
            error: GL_NO_ERROR,
        }
    }

    /// Runs a command that is not allowed between `glBegin` and `glEnd`. Only such commands can change
    /// the state of a draw, so a run of blocks with none between them needs no check of its state.
    #[inline]
    pub fn execute<T>(&mut self, command: impl FnOnce(&mut Self) -> GlResult<T>) -> GlResult<T> {
        if self.vertices.in_block() {
            return Err(GlError::invalid_operation("not allowed between glBegin and glEnd"));
        }
        self.recorder.note_command();
        command(self)
    }

    /// Latches the first error since `glGetError`.
    #[cold]
    pub fn fail(&mut self, call: &str, error: &GlError) {
        report(call, error);
        if self.error == GL_NO_ERROR {
            self.error = error.code();
        }
    }

    pub fn take_error(&mut self) -> GLenum {
        std::mem::replace(&mut self.error, GL_NO_ERROR)
    }
}
