//! What tgl does when it is loaded, when its process forks, and when it is unloaded.
//!
//! tgl's own shared libraries are marked never to be unloaded. But a plug-in can contain the static library,
//! and after its `dlclose` nothing may be left that would run its code: no thread, and no destructor of a
//! thread-specific key. The C library itself forgets the plug-in's fork and exit handlers.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use once_cell::race::OnceRef;

use super::{thread, thread_exit};
use crate::platform::{OnceCell, ProcessHooks, fork_gate};

static HOOKS: OnceRef<ProcessHooks> = OnceRef::new();

/// Whether the process has called `exit`. This is known only once [`may_acquire_resource`] has been called.
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Whether [`on_unload`] has released everything. The plug-in's other destructors may call tgl even after
/// that.
static IS_UNLOADING: AtomicBool = AtomicBool::new(false);

/// The dynamic loader calls the functions in this section when it loads the library or program.
#[used]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
static ON_LOAD: extern "C" fn() = on_load;

/// The dynamic loader calls the functions in this section in `dlclose`, and at the very end of `exit`.
/// Apple's loader needs none, since it never unloads a library that has thread-local variables.
#[used]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".fini_array"))]
static ON_UNLOAD: extern "C" fn() = on_unload;

/// Sets the functions to call before a fork and before unloading. Only the first call has an effect.
pub(crate) fn set_process_hooks(hooks: &'static ProcessHooks) {
    HOOKS.get_or_init(|| hooks);
}

/// Must be asked before starting a thread or making a key. It is false once it is too late to release one.
pub fn may_acquire_resource() -> bool {
    extern "C" fn on_exit() {
        IS_EXITING.store(true, SeqCst);
    }

    // A linker takes from a static library only the object files that something refers to.
    black_box((&ON_LOAD, &ON_UNLOAD));
    if IS_UNLOADING.load(SeqCst) {
        return false;
    }
    // `exit` calls such a handler before `ON_UNLOAD`, and `dlclose` calls it afterwards.
    static EXIT_HANDLER: OnceCell<()> = OnceCell::new();
    EXIT_HANDLER.get_or_init(|| {
        // SAFETY: the C library runs and forgets the handler if this library is unloaded.
        unsafe { libc::atexit(on_exit) };
    });
    true
}

/// Registers the fork handlers, and does the work that must not be under way during a fork. If this waited
/// for tgl's first call, another thread could fork in the middle of it.
extern "C" fn on_load() {
    extern "C" fn prepare() {
        if fork_gate::close()
            && let Some(hooks) = HOOKS.get()
        {
            (hooks.before_fork)();
        }
    }

    extern "C" fn in_parent() {
        fork_gate::reopen_in_parent();
    }

    extern "C" fn in_child() {
        fork_gate::reopen_in_child();
    }

    // A fork prepares in the reverse order of registration, and the threads that `prepare` waits for still
    // need `malloc`. An allocator that registers its handlers on first use must therefore be used first.
    drop(black_box(Box::new(0_u8)));
    // SAFETY: the C library forgets the handlers if this library is unloaded.
    unsafe { libc::pthread_atfork(Some(prepare), Some(in_parent), Some(in_child)) };
    // Measuring takes one of the loader's locks, which a forked child may find taken.
    thread::thread_local_bytes();
    // The first call detects the processor's features under a lock that a fork would not wait for.
    black_box(fearless_simd::Level::new());
}

/// Ends tgl's threads and deletes its key. `exit` unmaps nothing, so it is not kept waiting for queued
/// frames, whose targets the host may have freed by now.
extern "C" fn on_unload() {
    if IS_EXITING.load(SeqCst) {
        return;
    }
    IS_UNLOADING.store(true, SeqCst);
    if let Some(hooks) = HOOKS.get() {
        (hooks.before_unload)();
    }
    thread_exit::delete_key();
}
