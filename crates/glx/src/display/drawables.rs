//! The XIDs by which a program names its drawables.
//!
//! `glXCreateWindow`, `glXCreatePixmap` and `glXCreatePbuffer` give a drawable an XID of its own, here called
//! a GLX ID. A plain X window needs no such call: it gets a drawable when GLX first meets its XID, and loses
//! it when the window is destroyed.

use std::sync::Arc;

use tgl::host;
use tgl_winsys::DrawableKind;
use x11rb::connection::Connection;

use super::{DISPLAYS, GlxDisplay};
use crate::config::FbConfig;
use crate::drawable::GlxDrawable;
use crate::error::{GlxError, GlxResult};

impl GlxDisplay {
    /// The drawable that `id` names, if it has one already.
    ///
    /// An XID belongs to the server, so a GLX ID works through any of the program's connections to it. A
    /// plain X window has a separate drawable on each connection.
    pub fn find_drawable(&self, id: u32) -> Option<Arc<GlxDrawable>> {
        let drawables = self.drawables.lock();
        // The X window under a GLX window shares its drawable.
        let own =
            drawables.get(&id).or_else(|| drawables.values().find(|drawable| drawable.is_on_window(id)));
        if let Some(drawable) = own {
            return Some(Arc::clone(drawable));
        }
        drop(drawables);
        let displays = DISPLAYS.lock();
        let mut same_server =
            displays.iter().filter(|other| other.connection.display_name == self.connection.display_name);
        same_server.find_map(|other| other.find_by_glx_id(id))
    }

    /// The drawable that `id` names, which is created if `id` is a plain X window that has none.
    pub fn drawable_or_window(&self, id: u32) -> GlxResult<Arc<GlxDrawable>> {
        // The XID may have passed to a new window, which only a round trip is sure to reveal.
        self.connection.sync()?;
        self.find_or_create_drawable(id)
    }

    /// Does what [`Self::drawable_or_window`] and then [`tgl_winsys::Drawable::follow_server`] do, but as a rule in
    /// one round trip. Programs with several windows come here in every frame.
    pub fn drawable_to_bind(&self, id: u32) -> GlxResult<Arc<GlxDrawable>> {
        let drawable = self.find_or_create_drawable(id)?;
        let followed = drawable.target.follow_server();
        if drawable.target.has_lost_window() {
            return self.find_or_create_drawable(id);
        }
        followed?;
        Ok(drawable)
    }

    /// Gives the X window `window` a GLX ID, and the buffers of `config`.
    pub fn create_window(&self, config: &'static FbConfig, window: u32) -> GlxResult<u32> {
        let visual = self.connection.visual_of_window(window).map_err(|_| GlxError::BadWindow(window))?;
        self.forget_destroyed_windows();
        let mut drawables = self.drawables.lock();
        let has_glx_id =
            drawables.iter().any(|(&id, drawable)| id != window && drawable.is_on_window(window));
        if has_glx_id {
            return Err(GlxError::BadAlloc);
        }
        // If the window has been drawn on as a plain one, its picture is kept where the buffers are the same.
        drawables.retain(|&id, drawable| id != window || drawable.config == config);
        let plain_drawable = drawables.get(&window).cloned();
        drop(drawables);
        self.add_drawable(match plain_drawable {
            Some(drawable) => drawable,
            None => Arc::new(GlxDrawable::window(&self.connection, config, window, visual)?),
        })
    }

    /// Gives a drawable a GLX ID. An unused graphics context holds the XID, or the server would hand it out
    /// again.
    pub fn add_drawable(&self, drawable: Arc<GlxDrawable>) -> GlxResult<u32> {
        let root = self.connection.xcb()?.setup().roots[0].root;
        let id = self.connection.create_gc(root)?;
        self.drawables.lock().insert(id, drawable);
        Ok(id)
    }

    /// Frees the GLX ID of a window. The X window can still be drawn on, with the buffers of its visual.
    pub fn destroy_window(&self, id: u32) -> GlxResult {
        let error = GlxError::GlxBadWindow(id);
        let drawable =
            self.remove_drawable(id, |kind| matches!(kind, DrawableKind::Window(_))).ok_or(error)?;
        let window = drawable.target.as_window().ok_or(error)?;
        // Destroying an X window destroys its GLX window too.
        let visual = self.connection.visual_of_window(window.id).map_err(|_| error)?;
        if window.was_destroyed() {
            return Err(error);
        }
        if self.config_for_window(visual) != Some(drawable.config) {
            self.drawables.lock().remove(&window.id);
        }
        Ok(())
    }

    /// Frees the GLX ID of a drawable and returns the drawable, which lives on while it is current. Returns
    /// `None` if `id` is not the GLX ID of a drawable of the right kind.
    pub fn remove_drawable(
        &self,
        id: u32,
        is_right_kind: impl Fn(&DrawableKind) -> bool,
    ) -> Option<Arc<GlxDrawable>> {
        self.find_by_glx_id(id).filter(|drawable| is_right_kind(&drawable.target.kind))?;
        // If two threads race here, only one gets the drawable and frees the XID.
        let drawable = self.drawables.lock().remove(&id)?;
        self.connection.free_gc(id);
        Some(drawable)
    }

    fn find_by_glx_id(&self, id: u32) -> Option<Arc<GlxDrawable>> {
        self.drawables.lock().get(&id).filter(|drawable| !drawable.is_on_window(id)).cloned()
    }

    fn find_or_create_drawable(&self, id: u32) -> GlxResult<Arc<GlxDrawable>> {
        let drawable = match self.find_drawable(id).filter(|drawable| !drawable.target.has_lost_window()) {
            Some(drawable) => drawable,
            None => Arc::new(self.create_plain_window(id)?),
        };
        if !drawable.is_on_window(id) {
            return Ok(drawable);
        }
        // With an entry of its own, a plain window keeps its drawable when its GLX window is destroyed.
        Ok(Arc::clone(self.drawables.lock().entry(id).or_insert(drawable)))
    }

    /// A drawable for the X window `window`, with the buffers of the window's visual.
    fn create_plain_window(&self, window: u32) -> GlxResult<GlxDrawable> {
        let visual = self.connection.visual_of_window(window)?;
        self.forget_destroyed_windows();
        let Some(config) = self.config_for_window(visual) else {
            host::report_refusal(format_args!("tgl cannot draw on a window of {visual}"));
            return Err(GlxError::BadMatch);
        };
        GlxDrawable::window(&self.connection, config, window, visual)
    }

    /// Nothing tells GLX when a program is done with a plain X window, except the window's destruction.
    fn forget_destroyed_windows(&self) {
        for (id, drawable) in
            self.drawables.lock().extract_if(|_, drawable| drawable.target.has_lost_window())
        {
            let is_glx_id = !drawable.is_on_window(id);
            if is_glx_id {
                self.connection.free_gc(id);
            }
        }
    }
}
