//! Allocations that fail without aborting.

use crate::platform::ask_for_huge_pages;

/// An allocation whose size the caller chose has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl From<std::collections::TryReserveError> for OutOfMemory {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self
    }
}

/// `count` zeros. Large allocations cost no memory until they are written.
pub fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let values = bytemuck::try_zeroed_vec(count).map_err(|()| OutOfMemory)?;
    ask_for_huge_pages(&values);
    check_headroom().map(|()| values)
}

/// Makes a value in its place at the end of `values`. `Vec::push` copies a large one from the stack, and that copy
/// waits for the stores that made it.
#[inline(always)]
pub fn push_with<T>(values: &mut Vec<T>, make: impl FnOnce() -> T) -> Result<(), OutOfMemory> {
    values.try_reserve(1)?;
    values.spare_capacity_mut()[0].write(make());
    // SAFETY: the value after the last has just been written.
    unsafe { values.set_len(values.len() + 1) };
    Ok(())
}

/// Fails when memory has all but run out. `Box::new` and `Arc::new` cannot fail, only abort, so this goes before
/// one that the host can repeat without end. It leaves room for the error's message too.
pub fn check_headroom() -> Result<(), OutOfMemory> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(16 << 10).map_err(|_| OutOfMemory)?;
    // Otherwise the compiler removes the allocation.
    std::hint::black_box(probe);
    Ok(())
}
