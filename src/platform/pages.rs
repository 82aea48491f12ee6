//! The size of the memory pages behind large buffers.

/// Asks the system to back `values` with huge pages, wherever a whole one fits. This is only advice.
///
/// In a large surface, each row of a tile (the 128x64 pixels that a thread draws at a time) lies on a different
/// 4 KiB page, and so many pages overflow the processor's TLB.
#[cfg(target_os = "linux")]
pub fn ask_for_huge_pages<T>(values: &[T]) {
    const HUGE_PAGE_SIZE: usize = 2 << 20;
    let bytes_before_first_page = values.as_ptr().addr().wrapping_neg() % HUGE_PAGE_SIZE;
    let whole_pages = size_of_val(values).saturating_sub(bytes_before_first_page) / HUGE_PAGE_SIZE;
    if whole_pages > 0 {
        // SAFETY: the range lies within `values`, and this advice changes no byte.
        unsafe {
            let start = values.as_ptr().byte_add(bytes_before_first_page);
            libc::madvise(start.cast_mut().cast(), whole_pages * HUGE_PAGE_SIZE, libc::MADV_HUGEPAGE);
        }
    }
}

/// Does nothing, since only Linux takes such advice.
#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages<T>(_values: &[T]) {}
