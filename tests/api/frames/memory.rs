//! The memory that frames use: it is reused while the load is steady.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use tgl::ffi::*;

use super::own_process::in_own_process;
use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

/// The system's allocator, with a count of the allocations that the library and the tests make.
struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    in_own_process(&[("TGL_THREADS", "2")], || {
        let context = damage_tracking_context_in(TGL_FORMAT_RGB565, 400, 330);
        let mut pages = [(); 2].map(|()| Page::new(&context, TGL_FORMAT_BGR888));
        let image = new_image(20, 20, GREEN);
        upload_texture(WHITE);
        let mut run_frames = || {
            let before = ALLOCATIONS.load(Ordering::Relaxed);
            for frame in 0..24 {
                draw_heavy_scene(&context, frame as u8 / 12);
                glEnable(GL_TEXTURE_2D);
                fill(cell_of_step(frame % 4), RED);
                glDisable(GL_TEXTURE_2D);
                tglBlitFast(image, frame % 4, 0);
                let page = &mut pages[frame as usize % 2];
                page.invalidate(Some(cell_of_step(9)));
                match frame % 3 {
                    0 => tglPresentBuffer(),
                    1 => assert!(unsafe { tglPresentBufferTo(&page.surface) }),
                    _ => tglWaitFrame(page.queue()),
                }
                unsafe { tglGetDirtyRects(std::ptr::null_mut()) };
            }
            ALLOCATIONS.load(Ordering::Relaxed) - before
        };
        // Each thread's scratch space grows when that thread first meets the work.
        let counts = [(); 8].map(|()| run_frames());
        assert!(counts.contains(&0), "{counts:?}");
    });
}
