//! What needs a process of its own: the environment, the workers, forks and the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

/// Runs the calling test again in a new process, where `body` runs, and returns the lines of its stderr.
fn alone(variables: &[(&str, &str)], body: impl FnOnce()) -> Vec<String> {
    const MARK: &str = "TGL_TEST_ALONE";
    if env::var_os(MARK).is_some() {
        body();
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(MARK, "1");
    for name in ["TGL_THREADS", "TGL_DIRTY_RECTS", "TGL_SIMD", "TGL_DEBUG"] {
        command.env_remove(name);
    }
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("0 passed"),
        "{stderr}"
    );
    stderr.lines().map(String::from).collect()
}

/// The state of each worker thread, such as `S` for asleep.
fn workers() -> Vec<char> {
    let threads = fs::read_dir("/proc/self/task").unwrap();
    let lines = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("stat")).ok());
    lines.filter_map(|line| line.split_once("(tgl) ")?.1.chars().next()).collect()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..2000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        condition()
    })
}

/// Queues a heavy frame, and returns its picture.
fn queue_heavy_frame(context: &TestContext, page: &mut Page) -> Vec<u8> {
    draw_heavy_scene(context, 1);
    page.invalidate(None);
    tglWaitFrame(page.queue());
    page.bytes()
}

fn large_stage() -> (TestContext, Page) {
    let context = TestContext::new(800, 600);
    context.use_pixel_coordinates();
    let page = Page::new(&context, TGL_FORMAT_RGB565);
    (context, page)
}

#[test]
fn the_library_prints_nothing_unasked_and_exits_with_a_live_context() {
    let printed = alone(&[], || {
        let (context, mut page) = large_stage();
        glEnable(0);
        draw_heavy_scene(&context, 0);
        page.queue();
        std::mem::forget((context, page));
    });
    assert_eq!(printed, [""; 0]);
}

#[test]
fn an_unusable_variable_gets_one_line_and_the_default() {
    let variables =
        [("TGL_THREADS", "0"), ("TGL_DIRTY_RECTS", "no"), ("TGL_SIMD", "mmx"), ("TGL_DEBUG", "all")];
    let printed = alone(&variables, || {
        for context in [(); 2].map(|()| TestContext::new(8, 8)) {
            context.make_current();
            glEnable(0);
            let [_, again] = [RED; 2].map(|color| (clear(color), context.present()).1);
            assert_eq!(again, []);
        }
    });
    assert_eq!(printed.len(), 4, "{printed:?}");
    assert!(
        printed
            .iter()
            .zip(variables)
            .all(|(line, (name, value))| line.contains(name) && line.contains(value))
    );
}

#[test]
fn variables_set_a_new_context_s_options() {
    let variables = [("TGL_DIRTY_RECTS", "0"), ("TGL_SIMD", "baseline"), ("TGL_DEBUG", "overlay")];
    let printed = alone(&variables, || {
        let context = TestContext::new(8, 8);
        for _ in 0..2 {
            clear(BLUE);
            assert_eq!(context.present(), [rect(0, 0, 8, 8)]);
            assert_eq!([context.color(0, 0), context.color(1, 1)], [WHITE, BLUE]);
        }
    });
    assert_eq!(printed, [""; 0]);
}

#[test]
fn debug_modes_print_each_error_and_each_frame() {
    let printed = alone(&[("TGL_DEBUG", "errors, stats")], || {
        let context = stage(64, 32);
        tglResize(0, 0);
        clear(RED);
        context.present();
    });
    assert_eq!(printed.len(), 2, "{printed:?}");
    assert!(printed[0].starts_with("tgl: error 0x0501 in tglResize: "), "{printed:?}");
    assert!(printed[1].starts_with("tgl: frame: 1 commands, 0 triangles, 2 tiles drawn"), "{printed:?}");
}

#[test]
fn verify_is_silent_until_a_frame_differs_from_a_full_redraw() {
    let printed = alone(&[("TGL_DEBUG", "verify")], || {
        let context = stage(200, 70);
        // Only the last write is one that the host does not own up to.
        for (step, written) in [(0, 1), (1, 1), (1, 0)] {
            glBeginQuery(GL_SAMPLES_PASSED, 1);
            draw_step(step);
            glEndQuery(GL_SAMPLES_PASSED);
            unsafe {
                scribble(&lock_surface(), rect(100, 3, 1, 1), 0);
                tglUnlockSurface(&rect(100, 3, written, 1));
            }
            context.present();
            assert_eq!(query_result(1), 400);
        }
    });
    assert_eq!(printed.len(), 1, "{printed:?}");
    assert!(
        printed[0].contains("colour buffer differs") && printed[0].contains("1 pixels, first at (100, 3)")
    );
}

#[test]
fn one_thread_never_starts_another() {
    alone(&[("TGL_THREADS", "1")], || {
        let count = || fs::read_dir("/proc/self/task").unwrap().count();
        let (before, (context, mut page)) = (count(), large_stage());
        queue_heavy_frame(&context, &mut page);
        assert_eq!(count(), before);
    });
}

#[test]
fn workers_start_for_a_heavy_frame_sleep_when_idle_and_end_with_the_last_context() {
    alone(&[("TGL_THREADS", "3")], || {
        let small = stage(32, 32);
        draw_step(0);
        small.present();
        assert_eq!(workers(), []);
        drop(small);
        for _ in 0..2 {
            let (context, mut page) = large_stage();
            queue_heavy_frame(&context, &mut page);
            assert!(eventually(|| workers() == ['S'; 2]), "{:?}", workers());
            drop(context);
            assert!(eventually(|| workers().is_empty()));
        }
    });
}

#[test]
fn a_forked_child_renders_even_if_a_frame_was_in_flight() {
    alone(&[("TGL_THREADS", "3")], || {
        let (context, mut page) = large_stage();
        let expected = queue_heavy_frame(&context, &mut page);
        draw_heavy_scene(&context, 2);
        let frame = page.queue();
        let child = unsafe { libc::fork() };
        if child == 0 {
            unsafe { libc::alarm(60) };
            tglWaitFrame(frame);
            let is_right = queue_heavy_frame(&context, &mut page) == expected;
            drop(context);
            unsafe { libc::_exit((!is_right).into()) };
        }
        let mut status = -1;
        unsafe { libc::waitpid(child, &mut status, 0) };
        assert_eq!(status, 0);
        assert!(queue_heavy_frame(&context, &mut page) == expected);
    });
}

/// Lets the process map `spare` more bytes than it has now.
fn limit_memory(spare: u64) {
    let sizes = fs::read_to_string("/proc/self/statm").unwrap();
    let pages: u64 = sizes.split(' ').next().unwrap().parse().unwrap();
    let limit = (pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64 + spare) as libc::rlim_t;
    assert_eq!(
        unsafe { libc::setrlimit(libc::RLIMIT_AS, &libc::rlimit { rlim_cur: limit, rlim_max: limit }) },
        0
    );
}

#[test]
fn the_caller_renders_when_no_thread_can_be_started() {
    alone(&[("TGL_THREADS", "1")], || {
        let context = stage(256, 256);
        let mut page = Page::new(&context, TGL_FORMAT_RGB565);
        let expected = queue_heavy_frame(&context, &mut page);
        tglSetOption(TGL_THREADS, 4);
        tglSetOption(TGL_DIRTY_RECTS, 0);
        // Less than a worker's stack.
        limit_memory(900 << 10);
        assert!(queue_heavy_frame(&context, &mut page) == expected);
        assert_eq!(workers(), []);
    });
}

#[test]
fn a_resize_without_memory_keeps_the_old_buffers() {
    alone(&[], || {
        let context = stage(2, 2);
        clear(RED);
        limit_memory(100 << 20);
        assert!(!tglResize(16384, 16384));
        assert_error(GL_OUT_OF_MEMORY);
        assert!(unsafe { tglCreateContext(16384, 16384, TGL_FORMAT_RGB565, std::ptr::null()) }.is_null());
        assert_error(GL_OUT_OF_MEMORY);
        assert_eq!(context.colors(), [RED; 4]);
    });
}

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
    alone(&[("TGL_THREADS", "2")], || {
        let context = stage_in(TGL_FORMAT_RGB565, 400, 330);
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
