//! What GLX keeps for each of the program's connections: its configs, its drawables and its error codes.

mod drawables;

use std::collections::HashMap;
use std::sync::Arc;

use tgl::platform::Mutex;
use tgl_winsys::x11::xlib::{CloseDisplayHook, GlxExtensionCodes, XDisplay, XErrorReport};
use tgl_winsys::x11::{XConnection, XVisual};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::MATCH_ERROR;

use crate::config::{FbConfig, configs_of_screen};
use crate::drawable::GlxDrawable;
use crate::error::{GlxError, GlxResult, XErrorCode};

/// Every display that the program has used with GLX, and has not closed.
static DISPLAYS: Mutex<Vec<Arc<GlxDisplay>>> = Mutex::new(Vec::new());

/// GLX's state for one Xlib `Display`.
pub struct GlxDisplay {
    pub x_display: XDisplay,
    pub connection: Arc<XConnection>,
    /// `None` if the server lacks the GLX extension.
    extension_codes: Option<GlxExtensionCodes>,
    configs_by_screen: Vec<Vec<&'static FbConfig>>,
    /// The drawables by XID. That is the XID of a GLX window, pixmap or pbuffer, or of a plain X window,
    /// which GLX 1.2 draws on directly. A GLX window and its X window may name the same drawable.
    drawables: Mutex<HashMap<u32, Arc<GlxDrawable>>>,
}

impl GlxDisplay {
    /// Finds the state for `x_display`, or creates it. Then `XCloseDisplay` will call `on_close`, which must
    /// call [`Self::close`].
    pub fn of(x_display: XDisplay, on_close: CloseDisplayHook) -> GlxResult<Arc<Self>> {
        let find =
            |displays: &[Arc<Self>]| displays.iter().find(|known| known.x_display == x_display).cloned();
        if let Some(display) = find(&DISPLAYS.lock()) {
            return Ok(display);
        }
        // The list is unlocked meanwhile, because Xlib may run the program's error handler, or wait for a
        // thread that has locked the display and is calling GLX.
        let new_display = Arc::new(Self::new(x_display, on_close)?);
        let mut displays = DISPLAYS.lock();
        Ok(find(&displays).unwrap_or_else(|| {
            displays.push(Arc::clone(&new_display));
            new_display
        }))
    }

    fn new(x_display: XDisplay, on_close: CloseDisplayHook) -> GlxResult<Self> {
        let xcb = x_display.borrow_connection(on_close).ok_or(GlxError::BadAlloc)?;
        let setup = xcb.setup();
        Ok(Self {
            x_display,
            extension_codes: x_display.register_glx(),
            configs_by_screen: (0..setup.roots.len())
                .map(|screen| configs_of_screen(setup, screen))
                .collect(),
            drawables: Mutex::default(),
            connection: Arc::new(XConnection::new(xcb, x_display.name())),
        })
    }

    /// Forgets a display that is closing, and returns its state. Drawables that are current on some thread
    /// live on, and show nothing.
    pub fn close(x_display: XDisplay) -> Option<Arc<Self>> {
        let display = DISPLAYS.lock().extract_if(.., |display| display.x_display == x_display).next()?;
        display.connection.close();
        Some(display)
    }

    /// Calls the program's error handler, unless it has closed the display. `minor_opcode` names the GLX
    /// request that failed, and `resource` is the XID at fault, or 0.
    pub fn raise(&self, minor_opcode: u8, code: XErrorCode, resource: u32) {
        if self.connection.xcb().is_err() {
            return;
        }
        let error_code = match (code, self.extension_codes) {
            (XErrorCode::Core(code), _) => code,
            (XErrorCode::Glx(code), Some(extension)) => extension.first_error.wrapping_add(code),
            // A server without GLX has no codes for its errors.
            (XErrorCode::Glx(_), None) => MATCH_ERROR,
        };
        let major_opcode = self.extension_codes.map_or(0, |extension| extension.major_opcode);
        self.x_display.raise(XErrorReport { error_code, resource, major_opcode, minor_opcode });
    }

    /// The configs of a screen. A screen that does not exist has none.
    pub fn configs(&self, screen: i32) -> &[&'static FbConfig] {
        self.configs_by_screen.get(screen as usize).map_or(&[], Vec::as_slice)
    }

    /// The config that GLX 1.2 means by the visual with this ID.
    pub fn config_of_visual(&self, visual_id: u32) -> Option<&'static FbConfig> {
        let mut configs = self.configs_by_screen.iter().flatten().copied();
        configs.find(|config| config.owns_visual && config.visual.id == visual_id)
    }

    /// The config of a plain X window that has `visual`. A screen may have more visuals than tgl has configs,
    /// and toolkits choose among them by themselves. Such a window gets the config with all buffers.
    fn config_for_window(&self, visual: XVisual) -> Option<&'static FbConfig> {
        let mut configs = self.configs_by_screen.iter().flatten().copied();
        self.config_of_visual(visual.id).or_else(|| configs.find(|config| config.visual.is_alike(visual)))
    }
}
