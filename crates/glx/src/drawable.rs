//! What GLX keeps for a window, a pixmap or a pbuffer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};

use tgl_winsys::Drawable;
use tgl_winsys::x11::{XConnection, XVisual};

use crate::config::FbConfig;
use crate::error::GlxResult;

/// Something that a GLX context can draw on and read from.
pub struct GlxDrawable {
    /// The buffers, and the X drawable that shows them.
    pub target: Arc<Drawable>,
    /// The config that says which buffers the drawable has.
    pub config: &'static FbConfig,
    /// Whether this is a pbuffer that was created with `GLX_LARGEST_PBUFFER`.
    pub is_largest_pbuffer: bool,
    /// The value from `glXSelectEvent`. It is only kept to be asked for: nothing ever clobbers tgl's buffers.
    pub event_mask: AtomicU32,
    /// The value from `glXSwapInterval*`. It is only kept to be asked for: core X11 has no vertical blank.
    pub swap_interval: AtomicU32,
    /// Whether the last context to be bound to the drawable for drawing had a single-buffered config.
    pub has_single_buffered_context: AtomicBool,
}

impl GlxDrawable {
    pub fn pbuffer(config: &'static FbConfig, width: i32, height: i32, is_largest: bool) -> GlxResult<Self> {
        let target = Drawable::pbuffer(config.buffers, width, height)?;
        Ok(Self { is_largest_pbuffer: is_largest, ..Self::new(target, config) })
    }

    /// A drawable for the X window `id`, which has `visual`.
    pub fn window(
        connection: &Arc<XConnection>,
        config: &'static FbConfig,
        id: u32,
        visual: XVisual,
    ) -> GlxResult<Self> {
        Ok(Self::new(Drawable::window(connection, config.buffers, config.visual.screen, id, visual)?, config))
    }

    /// A drawable for the X pixmap `id`, whose front buffer starts with the pixmap's pixels.
    pub fn pixmap(connection: &Arc<XConnection>, config: &'static FbConfig, id: u32) -> GlxResult<Self> {
        Ok(Self::new(Drawable::pixmap(connection, config.buffers, config.visual, id)?, config))
    }

    fn new(target: Drawable, config: &'static FbConfig) -> Self {
        Self {
            target: Arc::new(target),
            config,
            is_largest_pbuffer: false,
            event_mask: AtomicU32::new(0),
            swap_interval: AtomicU32::new(0),
            has_single_buffered_context: AtomicBool::new(false),
        }
    }

    /// Whether this is a drawable of the X window `id`.
    pub fn is_on_window(&self, id: u32) -> bool {
        self.target.as_window().is_some_and(|window| window.id == id)
    }
}
