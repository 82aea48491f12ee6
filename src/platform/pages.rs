//! The size of the pages behind large buffers.

/// Each row of a tile is on a small page of its own, so a large surface outgrows the processor's table of
/// them. This is only advice, and the system may have no huge pages.
#[cfg(target_os = "linux")]
pub fn ask_for_huge_pages<T>(values: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let before = values.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(values).saturating_sub(before) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `values`, and this advice changes no byte.
        unsafe {
            libc::madvise(values.as_ptr().byte_add(before).cast_mut().cast(), length, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages<T>(_values: &[T]) {}
