//! The values by which a program names EGL's objects.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tgl::platform::Mutex;

use crate::error::{EglError, EglResult};

/// An `EGLDisplay`, `EGLContext`, `EGLSurface` or the like. C declares them as pointers, but they are only ever
/// compared, so a wrong one gives an error and no crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Handle(pub usize);

impl Handle {
    /// `EGL_NO_DISPLAY`, `EGL_NO_CONTEXT` and so on.
    pub const NONE: Self = Self(0);

    /// The handle of a display or a device. GLVND looks those up among all vendors', and only an address is
    /// sure to differ from another vendor's handles.
    pub fn of<T>(object: &'static T) -> Self {
        Self(std::ptr::from_ref(object).addr())
    }

    /// A handle that no object has had, so that a destroyed object's handle stays invalid.
    fn unused() -> Self {
        // Configs go by their IDs, which are smaller.
        static NEXT: AtomicUsize = AtomicUsize::new(0x1_0000);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// A display's objects of one kind. An object that is removed lives on while some thread has it current.
pub struct HandleTable<T> {
    objects: Mutex<BTreeMap<Handle, Arc<T>>>,
    /// The error for a handle that is not in the table.
    unknown_handle: EglError,
}

impl<T> HandleTable<T> {
    pub fn new(unknown_handle: EglError) -> Self {
        Self { objects: Mutex::default(), unknown_handle }
    }

    pub fn add(&self, object: T) -> Handle {
        let handle = Handle::unused();
        self.objects.lock().insert(handle, Arc::new(object));
        handle
    }

    pub fn get(&self, handle: Handle) -> EglResult<Arc<T>> {
        self.objects.lock().get(&handle).cloned().ok_or(self.unknown_handle)
    }

    /// As [`Self::get`], for a parameter that may be [`Handle::NONE`].
    pub fn get_optional(&self, handle: Handle) -> EglResult<Option<Arc<T>>> {
        (handle != Handle::NONE).then(|| self.get(handle)).transpose()
    }

    pub fn remove(&self, handle: Handle) -> EglResult {
        let object = self.objects.lock().remove(&handle);
        object.map(drop).ok_or(self.unknown_handle)
    }

    pub fn any(&self, is_match: impl Fn(&T) -> bool) -> bool {
        self.objects.lock().values().any(|object| is_match(object))
    }
}
