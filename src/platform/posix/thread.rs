//! Starting threads that do not disturb the host program.
//!
//! This calls `pthread_create` itself. A thread of Rust's standard library makes a thread-specific key that
//! is never deleted, so a plug-in would leak one each time it was loaded.

use std::ffi::{CStr, c_void};
use std::mem::{self, MaybeUninit};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use super::lifetime;
use crate::platform::locks;

/// A multiple of every system's page size, as some require of a stack's size.
const STACK_GRANULARITY: usize = 64 << 10;

/// A thread that tgl has started. The host's signal handlers never run on it, but for those of faults.
pub struct Thread(libc::pthread_t);

// SAFETY: any thread may join another. The identifier is a pointer on some systems, but is never
// dereferenced.
unsafe impl Send for Thread {}

/// What a new thread is given to do.
struct ThreadStart {
    name: &'static CStr,
    body: Box<dyn FnOnce() + Send>,
}

impl Thread {
    /// Runs `body` on a new thread with `stack_size` bytes of stack. Returns `None` if the system refuses, or
    /// if the library is being unloaded.
    pub fn spawn(
        name: &'static CStr,
        stack_size: usize,
        body: impl FnOnce() + Send + 'static,
    ) -> Option<Self> {
        if !lifetime::may_acquire_resource() {
            return None;
        }
        let stack_size = (stack_size + thread_local_bytes()).next_multiple_of(STACK_GRANULARITY);
        // A new thread inherits its creator's signal mask.
        let _blocked = BlockedSignals::new();
        let mut attributes = MaybeUninit::uninit();
        let mut thread = MaybeUninit::uninit();
        // SAFETY: the attributes are initialised before they are used, and `thread` is read only after
        // `pthread_create` has written it. The box passes to the new thread, or is freed here if there is
        // none.
        unsafe {
            if libc::pthread_attr_init(attributes.as_mut_ptr()) != 0 {
                return None;
            }
            let start = Box::into_raw(Box::new(ThreadStart { name, body: Box::new(body) }));
            let is_started = libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), stack_size) == 0
                && libc::pthread_create(thread.as_mut_ptr(), attributes.as_ptr(), thread_main, start.cast())
                    == 0;
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
            if !is_started {
                drop(Box::from_raw(start));
                return None;
            }
            Some(Self(thread.assume_init()))
        }
    }

    /// Waits for the thread to end.
    pub fn join(self) {
        // SAFETY: the thread is joinable, and this consumes its only handle.
        unsafe { libc::pthread_join(self.0, ptr::null_mut()) };
    }
}

/// Where a new thread starts. Only [`Thread::spawn`] may use it, with a boxed [`ThreadStart`]: the function
/// is declared safe because `pthread_create` takes no other kind.
extern "C" fn thread_main(start: *mut c_void) -> *mut c_void {
    // SAFETY: `spawn` has given up the box.
    let ThreadStart { name, body } = *unsafe { Box::from_raw(start.cast::<ThreadStart>()) };
    name_this_thread(name);
    locks::never_park_this_thread();
    // A panic has already been printed, and must not unwind into the C library.
    drop(catch_unwind(AssertUnwindSafe(body)));
    ptr::null_mut()
}

/// Sets the name that debuggers and `top` show for the calling thread.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
fn name_this_thread(name: &CStr) {
    // SAFETY: `name` is a C string.
    unsafe { libc::pthread_setname_np(libc::pthread_self(), name.as_ptr()) };
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
fn name_this_thread(_name: &CStr) {}

/// An upper bound on the bytes that the thread-local variables of the program and its libraries take out of
/// each thread's stack. glibc puts them there, and does not add them to the size that was asked for.
/// Libraries that are loaded later keep theirs on the heap, or in a reserve of a few kilobytes.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn thread_local_bytes() -> usize {
    use std::ffi::c_int;

    use crate::platform::OnceCell;

    /// Adds the size of one library's thread-local segment to `total`, and asks for the next library.
    ///
    /// # Safety
    /// `library` comes from `dl_iterate_phdr`, and `total` points to a `usize`.
    unsafe extern "C" fn add_library(
        library: *mut libc::dl_phdr_info,
        _size: usize,
        total: *mut c_void,
    ) -> c_int {
        // SAFETY: the caller promises both pointers, and the loader gives the number of program headers.
        unsafe {
            for index in 0..usize::from((*library).dlpi_phnum) {
                let segment = &*(*library).dlpi_phdr.add(index);
                if segment.p_type == libc::PT_TLS {
                    *total.cast::<usize>() += (segment.p_memsz + segment.p_align) as usize;
                }
            }
        }
        0
    }

    static BYTES: OnceCell<usize> = OnceCell::new();
    *BYTES.get_or_init(|| {
        let mut total = 0_usize;
        // SAFETY: `total` is the `usize` that the callback expects.
        unsafe { libc::dl_iterate_phdr(Some(add_library), (&raw mut total).cast()) };
        total
    })
}

/// Zero, since other C libraries find room for thread-local variables beside the stack.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn thread_local_bytes() -> usize {
    0
}

/// While it lives, the calling thread receives no signals but those that its own faults raise.
struct BlockedSignals {
    previous_mask: libc::sigset_t,
}

impl BlockedSignals {
    fn new() -> Self {
        // SAFETY: a signal set is plain data, and each pointer is to a live one.
        unsafe {
            let mut blocked = mem::zeroed();
            libc::sigfillset(&mut blocked);
            for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGSYS] {
                libc::sigdelset(&mut blocked, fault);
            }
            let mut previous_mask = mem::zeroed();
            libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut previous_mask);
            Self { previous_mask }
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: the set is live, and the pointer for the old mask may be null.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.previous_mask, ptr::null_mut()) };
    }
}
