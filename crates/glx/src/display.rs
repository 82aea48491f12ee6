//! What GLX keeps for each of the program's connections: its configs, and the names of its drawables.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xproto::ConnectionExt as _;

use crate::config::{FbConfig, configs_of_screen};
use crate::drawable::{DrawableKind, GlxDrawable};
use crate::error::{GlxError, GlxResult};
use crate::x11::XConnection;
use crate::x11::xlib::{CloseHook, XDisplay};

static DISPLAYS: Mutex<Vec<Arc<GlxDisplay>>> = Mutex::new(Vec::new());

pub struct GlxDisplay {
    pub connection: Arc<XConnection>,
    x_display: XDisplay,
    /// The server's numbers for GLX, which errors carry.
    opcode: u8,
    first_error: u8,
    screens: Vec<Vec<&'static FbConfig>>,
    /// By the ids of GLX drawables, and of X windows, which GLX 1.2 uses as they are.
    drawables: Mutex<HashMap<u32, Arc<GlxDrawable>>>,
}

impl GlxDisplay {
    /// `on_close` must call [`Self::close`].
    pub fn of(x_display: XDisplay, on_close: CloseHook) -> GlxResult<Arc<Self>> {
        let mut displays = DISPLAYS.lock();
        if let Some(display) = displays.iter().find(|display| display.x_display == x_display) {
            return Ok(Arc::clone(display));
        }
        let connection = x_display.borrow_connection(on_close).ok_or(GlxError::BadAlloc)?;
        let glx = connection.extension_information("GLX")?;
        let setup = connection.setup();
        let display = Arc::new(Self {
            x_display,
            opcode: glx.map_or(0, |glx| glx.major_opcode),
            first_error: glx.map_or(0, |glx| glx.first_error),
            screens: (0..setup.roots.len()).map(|screen| configs_of_screen(setup, screen)).collect(),
            drawables: Mutex::default(),
            connection: Arc::new(XConnection::new(connection, x_display.name())),
        });
        displays.push(Arc::clone(&display));
        Ok(display)
    }

    /// Drawables that are current on some thread live on, and show nothing.
    pub fn close(x_display: XDisplay) -> Option<Arc<Self>> {
        let display = DISPLAYS.lock().extract_if(.., |display| display.x_display == x_display).next()?;
        display.connection.close();
        Some(display)
    }

    /// Reports an error to the program, unless it has closed the display.
    pub fn raise(&self, request: u8, error: GlxError) {
        if self.connection.xcb().is_ok() {
            let (code, resource) = error.encode(self.first_error);
            self.x_display.raise(code, resource, self.opcode, request);
        }
    }

    /// Empty for a screen that does not exist.
    pub fn configs(&self, screen: i32) -> &[&'static FbConfig] {
        self.screens.get(screen as usize).map_or(&[], Vec::as_slice)
    }

    pub fn config_of_visual(&self, visual: u32) -> Option<&'static FbConfig> {
        self.screens.iter().flatten().copied().find(|config| config.owns_visual && config.visual.id == visual)
    }

    pub fn visual_of_window(&self, window: u32) -> GlxResult<u32> {
        let attributes = self.connection.xcb()?.get_window_attributes(window)?.reply();
        Ok(attributes.map_err(|_| GlxError::GlxBadDrawable(window))?.visual)
    }

    /// An id is the server's, so a GLX drawable can be used through any connection to it. A plain X window
    /// is each connection's own drawable.
    pub fn drawable(&self, id: u32) -> Option<Arc<GlxDrawable>> {
        self.own_drawable(id).or_else(|| {
            let displays = DISPLAYS.lock();
            let peers = displays.iter().filter(|other| other.connection.name == self.connection.name);
            peers.filter_map(|peer| peer.own_drawable(id)).find(|drawable| drawable.x_id() != Some(id))
        })
    }

    fn own_drawable(&self, id: u32) -> Option<Arc<GlxDrawable>> {
        self.drawables.lock().get(&id).cloned()
    }

    /// As [`Self::drawable`], but an X window that GLX has not met becomes a drawable, with `config` or
    /// else its visual's.
    pub fn drawable_or_window(
        &self,
        id: u32,
        config: Option<&'static FbConfig>,
    ) -> GlxResult<Arc<GlxDrawable>> {
        if let Some(drawable) = self.drawable(id) {
            return Ok(drawable);
        }
        let visual = self.visual_of_window(id)?;
        let connection = self.connection.xcb()?;
        let depths = connection.setup().roots.iter().flat_map(|screen| &screen.allowed_depths);
        let mut visuals = depths.flat_map(|depth| &depth.visuals);
        let red_mask = visuals.find(|other| other.visual_id == visual).ok_or(GlxError::BadMatch)?.red_mask;
        let config = config.or_else(|| self.config_of_visual(visual)).ok_or(GlxError::BadMatch)?;
        let drawable =
            Arc::new(GlxDrawable::showing_on(&self.connection, DrawableKind::Window, config, id, red_mask)?);
        self.forget_destroyed_windows();
        self.connection.watcher().watch(id);
        Ok(Arc::clone(self.drawables.lock().entry(id).or_insert(drawable)))
    }

    /// A `GLXWindow` is a second name for the X window's drawable.
    pub fn create_window(&self, config: &'static FbConfig, window: u32) -> GlxResult<u32> {
        {
            let mut drawables = self.drawables.lock();
            if drawables.iter().any(|(&id, drawable)| id != window && drawable.x_id() == Some(window)) {
                return Err(GlxError::BadAlloc);
            }
            if drawables.get(&window).is_some_and(|drawable| drawable.config != config) {
                drawables.remove(&window);
            }
        }
        let drawable = self.drawable_or_window(window, Some(config));
        self.name(drawable.map_err(|error| match error {
            GlxError::GlxBadDrawable(id) => GlxError::BadWindow(id),
            other => other,
        })?)
    }

    pub fn create_pixmap(&self, config: &'static FbConfig, pixmap: u32) -> GlxResult<u32> {
        let drawable = GlxDrawable::showing_on(
            &self.connection,
            DrawableKind::Pixmap,
            config,
            pixmap,
            config.visual.red_mask,
        )?;
        drawable.load()?;
        self.name(Arc::new(drawable))
    }

    /// Gives a GLX drawable its id. An unused graphics context holds the id, or the server would hand it
    /// out again.
    pub fn name(&self, drawable: Arc<GlxDrawable>) -> GlxResult<u32> {
        let root = self.connection.xcb()?.setup().roots[0].root;
        let id = self.connection.create_gc(root)?;
        self.drawables.lock().insert(id, drawable);
        Ok(id)
    }

    /// Frees the id of a GLX drawable of the right kind, and returns it. It lives on while it is current.
    pub fn destroy(&self, id: u32, right_kind: impl Fn(DrawableKind) -> bool) -> Option<Arc<GlxDrawable>> {
        let drawable = self.own_drawable(id).filter(|it| right_kind(it.kind) && it.x_id() != Some(id))?;
        self.drawables.lock().retain(|_, other| !Arc::ptr_eq(other, &drawable));
        self.connection.free_gc(id);
        Some(drawable)
    }

    /// Nothing tells GLX when a program is done with a plain X window, except its destruction.
    fn forget_destroyed_windows(&self) {
        for window in self.connection.watcher().take_destroyed() {
            let mut drawables = self.drawables.lock();
            for (id, _) in drawables.extract_if(|_, drawable| drawable.x_id() == Some(window)) {
                if id != window {
                    self.connection.free_gc(id);
                }
            }
        }
    }
}
