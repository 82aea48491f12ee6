//! The processor's floating-point mode. Host programs change it, and every thread that renders a frame must
//! use the same one for the pixels to be the same.

use std::marker::PhantomData;

/// While it lives, this thread rounds to the nearest, keeps subnormal numbers and raises no floating-point
/// exception. Dropping it brings the caller's mode back.
pub struct FloatMode {
    previous: register::Bits,
    /// The mode belongs to one thread, so the guard must not be sent to another.
    this_thread: PhantomData<*const ()>,
}

impl FloatMode {
    /// Switches the calling thread to the standard mode.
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

/// On x86 the mode is in MXCSR, the control and status register of SSE.
#[cfg(all(target_feature = "sse", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Bits = u32;
    /// Every exception is masked, rounding is to the nearest, and subnormal numbers are not flushed to zero.
    pub const STANDARD: Bits = 0x1f80;

    #[inline]
    pub fn read() -> Bits {
        let mut value = 0;
        // SAFETY: the instruction writes only `value`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Bits) {
        // SAFETY: `value` is the mode that Rust assumes, or the one that the thread came with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
    }
}

/// On AArch64 the mode is in FPCR, the floating-point control register.
#[cfg(all(target_arch = "aarch64", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Bits = u64;
    /// No exception traps, rounding is to the nearest, and subnormal numbers are not flushed to zero.
    pub const STANDARD: Bits = 0;

    #[inline]
    pub fn read() -> Bits {
        let value;
        // SAFETY: the instruction only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Bits) {
        // SAFETY: `value` is the mode that Rust assumes, or the one that the thread came with.
        unsafe { asm!("msr fpcr, {}", in(reg) value, options(nostack, preserves_flags)) };
    }
}

/// On other processors the mode is left alone, so the host must keep the standard one.
#[cfg(any(miri, not(any(target_feature = "sse", target_arch = "aarch64"))))]
mod register {
    pub type Bits = u8;
    pub const STANDARD: Bits = 0;

    pub fn read() -> Bits {
        STANDARD
    }

    pub fn write(_: Bits) {}
}
