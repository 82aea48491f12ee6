//! Everything that depends on the operating system or on the processor's control registers.
//!
//! No other module of this crate calls the C library or asks which system it is built for. The services that
//! differ between systems have two implementations with the same items: `posix`, and `portable`, which needs only
//! Rust's standard library. A port to a new system starts with `portable`, and adds a third where that falls short.

mod float_mode;
mod pages;
mod per_process;
#[cfg(not(all(unix, not(target_family = "wasm"), not(miri))))]
mod portable;
#[cfg(all(unix, not(target_family = "wasm"), not(miri)))]
mod posix;
pub mod thread_slot;

pub use float_mode::FloatMode;
pub use pages::ask_for_huge_pages;
pub use per_process::PerProcess;
#[cfg(not(all(unix, not(target_family = "wasm"), not(miri))))]
use portable as system;
#[cfg(all(unix, not(target_family = "wasm"), not(miri)))]
use posix as system;
pub use system::{Thread, before_fork, set_thread_exit_hook};
