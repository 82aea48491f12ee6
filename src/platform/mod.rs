//! Everything that depends on the operating system or on the processor's control registers.

mod float_mode;
mod pages;
pub mod thread_slot;

pub use float_mode::FloatMode;
pub use pages::ask_for_huge_pages;
