//! One pointer for each thread, which every entry point reads. It has no destructor, so it outlasts all
//! that have one.

pub use implementation::{get, set};

/// A shared library's `thread_local!` is read through a call to `__tls_get_addr`, which doubles the cost of
/// `glVertex`. Stable Rust cannot ask for the initial-exec model, which needs no call, so it is written out
/// here. glibc keeps room for such variables in libraries that are loaded late, as GLVND and Mesa rely on.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod implementation {
    use std::arch::{asm, global_asm};

    global_asm!(
        ".pushsection .tbss.tgl_thread_slot, \"awT\", @nobits",
        ".globl tgl_thread_slot",
        ".hidden tgl_thread_slot",
        ".type tgl_thread_slot, @object",
        ".size tgl_thread_slot, 8",
        ".p2align 3",
        "tgl_thread_slot: .zero 8",
        ".popsection",
    );

    #[inline(always)]
    pub fn get() -> *const () {
        let value;
        // SAFETY: it reads this thread's slot, and nothing else.
        unsafe {
            asm!(
                "mov {0}, qword ptr [rip + tgl_thread_slot@GOTTPOFF]",
                "mov {0}, qword ptr fs:[{0}]",
                out(reg) value,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        value
    }

    pub fn set(value: *const ()) {
        // SAFETY: it writes this thread's slot, and nothing else.
        unsafe {
            asm!(
                "mov {0}, qword ptr [rip + tgl_thread_slot@GOTTPOFF]",
                "mov qword ptr fs:[{0}], {1}",
                out(reg) _,
                in(reg) value,
                options(nostack, preserves_flags),
            );
        }
    }
}

#[cfg(not(all(
    target_arch = "x86_64",
    target_os = "linux",
    target_env = "gnu",
    target_pointer_width = "64"
)))]
mod implementation {
    use std::cell::Cell;

    thread_local! {
        static SLOT: Cell<*const ()> = const { Cell::new(std::ptr::null()) };
    }

    #[inline(always)]
    pub fn get() -> *const () {
        SLOT.get()
    }

    pub fn set(value: *const ()) {
        SLOT.set(value);
    }
}
