//! What a display stands for: an X server's screen, or nothing but the processor.

use std::error::Error;
use std::ffi::c_int;
use std::sync::Arc;

use tgl::host;
use tgl::platform::Mutex;
use tgl_winsys::x11::xlib::{self, XDisplay, XExtCodes};
use tgl_winsys::x11::{XConnection, XVisual};

use crate::error::{EglError, EglResult};

/// The arguments that a program got a display with. Equal ones give the same display.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    Device,
    Surfaceless,
    /// `x_display` is `None` for the server that `DISPLAY` names, and `screen` for the default screen.
    X11 {
        x_display: Option<XDisplay>,
        screen: Option<usize>,
    },
    /// `eglGetDisplay(EGL_DEFAULT_DISPLAY)`: the server that `DISPLAY` names if it answers, and otherwise none.
    Default,
}

/// The screen behind an initialised display of the X11 platform.
pub struct XScreen {
    pub connection: Arc<XConnection>,
    /// One visual of each kind that tgl can draw on, the default visual first.
    pub visuals: Vec<XVisual>,
}

/// The connections under the program's Xlib displays. Each is kept until its display closes, because Xlib
/// cannot forget a hook.
static BORROWED_CONNECTIONS: Mutex<Vec<(XDisplay, Arc<XConnection>)>> = Mutex::new(Vec::new());

impl Platform {
    /// Connects to the platform's X server, if it has one.
    pub fn connect(self) -> EglResult<Option<XScreen>> {
        match self {
            Self::Device | Self::Surfaceless => Ok(None),
            Self::Default if std::env::var_os("DISPLAY").is_none() => Ok(None),
            Self::Default => Ok(XScreen::open(None, None).ok()),
            Self::X11 { x_display, screen } => XScreen::open(x_display, screen).map(Some).map_err(|cause| {
                host::report_refusal(format_args!("eglInitialize: tgl cannot use the X server: {cause}"));
                EglError::NotInitialized
            }),
        }
    }
}

impl XScreen {
    fn open(x_display: Option<XDisplay>, screen: Option<usize>) -> Result<Self, Box<dyn Error>> {
        let (connection, default_screen) = match x_display {
            Some(x_display) => (borrow_connection(x_display)?, x_display.default_screen()),
            None => {
                let (connection, default_screen) = XConnection::open_default()?;
                (Arc::new(connection), default_screen)
            }
        };
        let screen = screen.unwrap_or(default_screen);
        let mut visuals =
            connection.usable_visuals(screen).ok_or_else(|| format!("it has no screen {screen}"))?;
        visuals.dedup_by(|visual, earlier| visual.is_alike(*earlier));
        Ok(Self { connection, visuals })
    }
}

fn borrow_connection(x_display: XDisplay) -> Result<Arc<XConnection>, Box<dyn Error>> {
    if let Some((_, connection)) = BORROWED_CONNECTIONS.lock().iter().find(|(known, _)| *known == x_display) {
        return Ok(Arc::clone(connection));
    }
    xlib::load()?;
    // The list is unlocked meanwhile, because Xlib may wait for a thread that has locked the display and is
    // calling EGL. If two threads get here, each adds an entry, and the hook closes both.
    let xcb = x_display.borrow_connection(on_close_display).ok_or("its connection is broken")?;
    let connection = Arc::new(XConnection::new(xcb, x_display.name()));
    BORROWED_CONNECTIONS.lock().push((x_display, Arc::clone(&connection)));
    Ok(connection)
}

/// Programs often close their display before they call `eglTerminate`. Its surfaces then show nothing.
extern "C" fn on_close_display(x_display: Option<XDisplay>, _: *mut XExtCodes) -> c_int {
    for (_, connection) in BORROWED_CONNECTIONS.lock().extract_if(.., |(known, _)| Some(*known) == x_display)
    {
        connection.close();
    }
    0
}
