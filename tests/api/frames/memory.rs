//! The memory that frames use: it is reused while the load is steady, and given back after a peak.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use tgl::ffi::*;

use super::own_process::in_own_process;
use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

/// The number of light frames after which the manual says that memory is released.
const QUIET_FRAMES: usize = 120;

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

/// The physical memory that this process occupies, in KiB.
fn resident_kib() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// Draws `count` squares of one pixel, each with a matrix of its own, which fills all lists that grow with a frame.
fn draw_many_squares(count: i32) {
    clear(BLUE);
    for index in 0..count {
        glTranslatef((index % 400) as f32, (index / 400 % 330) as f32, 0.0);
        fill(rect(0, 0, 1, 1), BLACK | index as u32);
        glLoadIdentity();
    }
}

/// Checks that the resident size falls back after heavy frames that `end_heavy_frame` ends, once enough frames of
/// `light_frame` have followed. Afterwards, the heavy frame must still give its picture.
fn assert_peak_is_given_back(end_heavy_frame: fn(&mut Page), light_frame: fn(&mut Page, i32)) {
    in_own_process(&[("TGL_THREADS", "4")], || {
        // After this, glibc takes even large blocks from its heaps, and keeps them when they are freed.
        drop(std::hint::black_box(vec![0_u8; 31 << 20]));
        let context = damage_tracking_context(400, 330);
        let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
        draw_heavy_scene(&context, 0);
        page.present();
        let before = resident_kib();

        for _ in 0..3 {
            draw_many_squares(60_000);
            end_heavy_frame(&mut page);
        }
        let heavy_picture = context.colors();
        let growth = resident_kib() - before;
        assert!(growth > 40 << 10, "the heavy frames took only {growth} KiB");

        // Queued frames take turns with their storage, so the last of it goes a few frames late.
        for frame in 0..QUIET_FRAMES as i32 + 5 {
            light_frame(&mut page, frame);
        }
        dirty_rects();
        let kept = resident_kib().saturating_sub(before);
        assert!(kept < growth / 10, "{kept} KiB of {growth} stayed");

        draw_many_squares(60_000);
        page.present();
        assert!(page.colors() == heavy_picture);
        assert_no_error();
    });
}

#[test]
fn a_peak_is_given_back_after_empty_frames() {
    assert_peak_is_given_back(|_| tglPresentBuffer(), |_, _| tglPresentBuffer());
}

#[test]
fn a_peak_is_given_back_after_light_queued_frames() {
    assert_peak_is_given_back(
        |page| _ = page.queue(),
        |page, frame| {
            draw_step(frame % 4);
            page.queue();
        },
    );
}

#[test]
fn the_peak_of_queued_frames_is_given_back_when_the_program_stops_queuing() {
    assert_peak_is_given_back(
        |page| _ = page.queue(),
        |page, frame| {
            draw_step(frame % 4);
            page.present();
        },
    );
}

#[test]
fn a_heavy_frame_that_comes_back_in_time_allocates_nothing() {
    in_own_process(&[("TGL_THREADS", "1")], || {
        let context = damage_tracking_context(400, 330);
        let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
        let mut allocations_in_a_cycle = |queues: bool| {
            let before = ALLOCATIONS.load(Ordering::Relaxed);
            for frame in 0..QUIET_FRAMES as i32 {
                if frame == 0 {
                    draw_many_squares(15_000);
                } else {
                    draw_step(frame % 4);
                }
                if queues {
                    page.queue();
                } else {
                    // Looking at the surface renders the frame so far, but does not count as a frame.
                    own_surface();
                    own_surface();
                    tglPresentBuffer();
                }
            }
            ALLOCATIONS.load(Ordering::Relaxed) - before
        };
        for queues in [false, true] {
            let counts = [(); 4].map(|()| allocations_in_a_cycle(queues));
            assert_eq!(counts[2..], [0, 0], "{counts:?}");
        }
    });
}
