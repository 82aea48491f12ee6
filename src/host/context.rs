//! Contexts that move between canvases.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::drawable::Notifier;
use super::{Buffers, Canvas, Drawable, Error};
use crate::ffi::boundary::with_context;
use crate::ffi::current::{self, ContextCell};
use crate::gl::binding::Binding;
use crate::gl::types::GLbitfield;
use crate::gl::{self, Shared};

/// Dropping one that is current leaves it so, until its thread makes another current or ends.
pub struct Context {
    cell: Arc<ContextCell>,
    shared: Arc<Shared>,
    was_bound: AtomicBool,
}

impl Context {
    /// It has the textures, lists and buffer objects of `share`.
    pub fn new(buffers: Buffers, share: Option<&Self>) -> Result<Self, Error> {
        let shared = share.map_or_else(Arc::default, |share| share.shared.clone());
        let stand_in = Canvas::new(1, 1, buffers)?.inner;
        let context = gl::Context::new(Binding::new(stand_in.clone(), stand_in, None), shared.clone());
        Ok(Self { cell: ContextCell::new(context), shared, was_bound: AtomicBool::new(false) })
    }

    pub fn is_current_here(&self) -> bool {
        self.cell.is_current_here()
    }

    /// What this thread has recorded is rendered first, but no drawable is told. A failure keeps the old
    /// binding. The first one sets the viewport and the scissor box.
    pub fn make_current(&self, draw: Arc<dyn Drawable>, read: &Canvas) -> Result<(), Error> {
        render_current();
        self.borrow(|_| ())?;
        // SAFETY: no entry point is running on this thread, since `Drawable::notify` uses no context.
        unsafe { current::set(Some(self.cell.clone())) }.map_err(|_| Error::Busy)?;
        draw.canvas().note_thread();
        read.note_thread();
        let canvas = draw.canvas().inner.clone();
        let binding = Binding::new(canvas, read.inner.clone(), Some(Arc::new(Notifier(draw))));
        with_context("make current", |context| {
            if !self.was_bound.swap(true, Relaxed) {
                context.state.fit_to(&binding);
            }
            context.rebind(binding)
        });
        Ok(())
    }

    /// Whether it has recorded drawing that is yet to be rendered.
    pub fn has_unflushed_drawing(&self) -> bool {
        self.borrow(|context| !context.recorder.frame.commands.is_empty()).unwrap_or(false)
    }

    /// Copies the groups of state in a mask of `glPushAttrib`'s. This context must not be current.
    pub fn copy_state_from(&self, source: &Self, mask: GLbitfield) -> Result<(), Error> {
        if self.is_current_here() {
            return Err(Error::Busy);
        }
        let saved = source.borrow(|source| source.save_attributes(mask))?;
        self.borrow(|context| context.restore_attributes(saved))
    }

    fn borrow<T>(&self, body: impl FnOnce(&mut gl::Context) -> T) -> Result<T, Error> {
        // SAFETY: as in `make_current`.
        let result = unsafe { self.cell.borrow(|context| context.execute(|context| Ok(body(context)))) };
        result.and_then(Result::ok).ok_or(Error::Busy)
    }
}

/// Renders what this thread has recorded, and leaves it with no context.
pub fn release_current() {
    render_current();
    // SAFETY: as in `Context::make_current`. Only claiming a context can fail.
    let _ = unsafe { current::set(None) };
}

/// Lets this thread's context see that its canvas has been resized.
pub fn follow_canvas() {
    between_blocks(|context| {
        context.follow_canvas();
        Ok(())
    });
}

fn render_current() {
    between_blocks(gl::Context::render_pending);
}

/// Between `glBegin` and `glEnd` the frame must stay as it is, and that is no error of the program's.
fn between_blocks(body: impl FnOnce(&mut gl::Context) -> gl::GlResult) {
    with_context(
        "make current",
        |context| {
            if context.vertices.in_block() { Ok(()) } else { context.execute(body) }
        },
    );
}
