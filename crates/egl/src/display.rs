//! Displays, and the objects that each has between `eglInitialize` and `eglTerminate`: section 3.2.

use std::sync::Arc;

use tgl::platform::Mutex;

use crate::config::{EglConfig, configs_for};
use crate::context::EglContext;
use crate::error::{EglError, EglResult};
use crate::handles::{Handle, HandleTable};
use crate::image::EglImage;
use crate::platform::{Platform, XScreen};
use crate::surface::EglSurface;

/// Every display that the program has asked for. A display's handle stays valid until the process ends.
static DISPLAYS: Mutex<Vec<&'static EglDisplay>> = Mutex::new(Vec::new());

pub struct EglDisplay {
    platform: Platform,
    /// `None` unless the display is initialised.
    resources: Mutex<Option<Arc<DisplayResources>>>,
}

/// What `eglInitialize` makes and `eglTerminate` destroys.
pub struct DisplayResources {
    /// `None` on a platform with no windows.
    pub x_screen: Option<XScreen>,
    pub configs: Vec<EglConfig>,
    pub contexts: HandleTable<EglContext>,
    pub surfaces: HandleTable<EglSurface>,
    pub fences: HandleTable<SignaledFence>,
    pub images: HandleTable<EglImage>,
}

/// A fence has no state, since `eglCreateSync` completes the commands before it.
pub struct SignaledFence;

impl EglDisplay {
    /// The handle of the one display for `platform`.
    pub fn handle_for(platform: Platform) -> Handle {
        let mut displays = DISPLAYS.lock();
        if let Some(display) = displays.iter().find(|display| display.platform == platform) {
            return Handle::of(*display);
        }
        let display = Box::leak(Box::new(Self { platform, resources: Mutex::new(None) }));
        displays.push(display);
        Handle::of(display)
    }

    pub fn find(handle: Handle) -> EglResult<&'static Self> {
        DISPLAYS
            .lock()
            .iter()
            .copied()
            .find(|&display| Handle::of(display) == handle)
            .ok_or(EglError::BadDisplay)
    }

    /// Initialises the display, unless it is initialised already.
    pub fn initialize(&self) -> EglResult {
        // A program may close its Xlib display without terminating this one, and open another at the same
        // address.
        let is_usable = |resources: &Option<Arc<DisplayResources>>| {
            resources.as_ref().is_some_and(|resources| !resources.has_lost_server())
        };
        if is_usable(&self.resources.lock()) {
            return Ok(());
        }
        let new_resources = Arc::new(DisplayResources::new(self.platform.connect()?));
        let mut resources = self.resources.lock();
        if !is_usable(&resources) {
            *resources = Some(new_resources);
        }
        Ok(())
    }

    /// Makes the handles of all of the display's objects invalid. Those that are current live until their
    /// release.
    pub fn terminate(&self) {
        let resources = self.resources.lock().take();
        drop(resources);
    }

    pub fn resources(&self) -> EglResult<Arc<DisplayResources>> {
        self.resources.lock().clone().ok_or(EglError::NotInitialized)
    }
}

impl DisplayResources {
    fn new(x_screen: Option<XScreen>) -> Self {
        Self {
            configs: configs_for(x_screen.as_ref().map_or(&[], |screen| &screen.visuals)),
            x_screen,
            contexts: HandleTable::new(EglError::BadContext),
            surfaces: HandleTable::new(EglError::BadSurface),
            fences: HandleTable::new(EglError::BadParameter),
            images: HandleTable::new(EglError::BadParameter),
        }
    }

    pub fn config(&self, handle: Handle) -> EglResult<EglConfig> {
        self.configs.iter().copied().find(|config| config.handle() == handle).ok_or(EglError::BadConfig)
    }

    fn has_lost_server(&self) -> bool {
        self.x_screen.as_ref().is_some_and(|screen| screen.connection.xcb().is_err())
    }
}
