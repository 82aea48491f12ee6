//! The processor's rounding mode, which hosts change and which every thread of a frame must share.

use std::marker::PhantomData;

/// While it lives, this thread rounds to the nearest, keeps subnormal numbers and raises no floating-point
/// exception. Dropping it brings the caller's mode back.
pub struct FloatMode {
    previous: register::Value,
    this_thread: PhantomData<*const ()>,
}

impl FloatMode {
    #[inline]
    #[must_use]
    pub fn standard() -> Self {
        let previous = register::read();
        register::write(register::STANDARD);
        Self { previous, this_thread: PhantomData }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        register::write(self.previous);
    }
}

/// MXCSR.
#[cfg(all(target_feature = "sse", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Value = u32;
    /// Every exception is masked.
    pub const STANDARD: Value = 0x1f80;

    #[inline]
    pub fn read() -> Value {
        let mut value = 0;
        // SAFETY: it writes only `value`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Value) {
        // SAFETY: `value` is the mode that Rust assumes, or the one that the thread came with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
    }
}

/// FPCR.
#[cfg(all(target_arch = "aarch64", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Value = u64;
    pub const STANDARD: Value = 0;

    #[inline]
    pub fn read() -> Value {
        let value;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Value) {
        // SAFETY: `value` is the mode that Rust assumes, or the one that the thread came with.
        unsafe { asm!("msr fpcr, {}", in(reg) value, options(nostack, preserves_flags)) };
    }
}

/// Elsewhere the host must keep the standard mode.
#[cfg(any(miri, not(any(target_feature = "sse", target_arch = "aarch64"))))]
mod register {
    pub type Value = u8;
    pub const STANDARD: Value = 0;

    pub fn read() -> Value {
        STANDARD
    }

    pub fn write(_: Value) {}
}
