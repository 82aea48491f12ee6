//! The system's services on Linux and other POSIX systems.

mod lifetime;
mod thread;
mod thread_exit;

use std::io;

pub(crate) use lifetime::set_process_hooks;
pub use thread::Thread;
pub use thread_exit::set_thread_exit_hook;

/// Tells a forked child from its parent.
pub fn process_id() -> u32 {
    std::process::id()
}

/// Writes `text` to stderr, and ignores a failure. Unlike `std::io::stderr`, it takes no lock that a `fork`
/// could leave held.
pub fn write_to_stderr(text: &str) {
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        // SAFETY: `rest` can be read. If the host has closed stderr, the call only fails.
        let written = unsafe { libc::write(libc::STDERR_FILENO, rest.as_ptr().cast(), rest.len()) };
        if written > 0 {
            rest = &rest[written.unsigned_abs()..];
        } else if written == 0 || io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return;
        }
    }
}
