//! Tells a window system of the calls that concern it, and renders only for those that need it.

use std::sync::Arc;

use super::Canvas;
use crate::gl::binding::{Event, WindowSystem};
use crate::gl::{Context, GlResult};

/// A canvas, and whatever shows its front buffer.
pub trait Drawable: Send + Sync {
    fn canvas(&self) -> &Canvas;

    /// Called from inside a GL call, so it may use the canvas but no context. For a flush, a finish or a
    /// read, everything has been rendered. They come only if the front buffer may have been drawn on.
    fn notify(&self, event: Event);
}

pub(super) struct Notifier(pub Arc<dyn Drawable>);

impl WindowSystem for Notifier {
    fn handle(&self, context: &mut Context, event: Event) -> GlResult {
        if matches!(event, Event::Flush | Event::Finish | Event::ReadPixels) {
            let canvas = self.0.canvas();
            let visible = !canvas.is_double_buffered() || context.may_have_drawn_in_front();
            // Many programs flush in the middle of each frame, and a frame rendered in parts skips little.
            if visible || !canvas.is_private() {
                context.render_pending()?;
            }
            if !visible {
                return Ok(());
            }
        }
        self.0.notify(event);
        Ok(())
    }
}
