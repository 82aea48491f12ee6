//! Occlusion queries.

use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

/// Counts the samples that `calls` draw, in the query object `query`.
fn count(query: GLuint, calls: impl FnOnce()) {
    glBeginQuery(GL_SAMPLES_PASSED, query);
    calls();
    glEndQuery(GL_SAMPLES_PASSED);
}

fn parameter(name: GLenum) -> i32 {
    let mut value = -1;
    unsafe { glGetQueryiv(GL_SAMPLES_PASSED, name, &mut value) };
    value
}

#[test]
fn a_query_counts_only_its_own_samples_and_needs_no_present() {
    let context = TestContext::new(64, 64);
    context.use_pixel_coordinates();
    count(1, || glRecti(0, 0, 50, 50));
    glRecti(0, 0, 9, 9);
    count(1, || (0..2).for_each(|_| glRecti(0, 0, 10, 4)));
    glCallList(list(|| count(2, || glRecti(30, 30, 35, 35))));
    glRecti(0, 0, 9, 9);
    count(3, || ());
    let mut available = 0;
    unsafe { glGetQueryObjectiv(2, GL_QUERY_RESULT_AVAILABLE, &mut available) };
    assert_eq!((available, [1, 2, 3].map(query_result)), (1, [80, 25, 0]));
}

#[test]
fn an_unchanged_draw_is_counted_in_every_frame_and_follows_its_occluder() {
    let context = TestContext::new(128, 64);
    context.use_pixel_coordinates();
    glEnable(GL_DEPTH_TEST);
    for occluded in [10, 10, 10, 70, 70] {
        clear(0);
        glRecti(0, 0, occluded, 64);
        count(1, || glRecti(0, 0, 100, 50));
        context.present();
        assert_eq!(query_result(1), (100 - occluded as u32) * 50);
    }
}

#[test]
fn a_result_waits_for_a_queued_frame() {
    let context = TestContext::new(256, 256);
    tglSetOption(TGL_THREADS, 2);
    let mut pixels = vec![0u32; 256 * 256];
    let width = context.width;
    let height = context.height;
    let format = TGL_FORMAT_BGRA8888;
    let target = TGLSurface { pixels: pixels.as_mut_ptr().cast(), width, height, pitch: 4 * width, format };
    count(1, || (0..20).for_each(|_| glRecti(-1, -1, 1, 1)));
    let frame = unsafe { tglQueueFrame(&target) };
    assert_eq!(query_result(1), 20 * 256 * 256);
    tglWaitFrame(frame);
}

#[test]
fn a_name_is_a_query_from_its_first_use_until_its_deletion() {
    let _context = TestContext::new(1, 1);
    let mut names = [0; 2];
    unsafe { glGenQueries(2, names.as_mut_ptr()) };
    glBeginQuery(GL_SAMPLES_PASSED, names[1]);
    assert_eq!(names.map(glIsQuery), [0, 1]);
    assert_eq!([GL_CURRENT_QUERY, GL_QUERY_COUNTER_BITS].map(parameter), [names[1] as i32, 32]);
    unsafe { glDeleteQueries(2, names.as_ptr()) };
    assert_eq!((glIsQuery(names[1]), parameter(GL_CURRENT_QUERY)), (0, 0));
    assert_no_error();
}

#[test]
fn misuse_is_refused() {
    let _context = TestContext::new(1, 1);
    let cases: [(fn(), GLenum, &str); 6] = [
        (|| glBeginQuery(GL_DEPTH, 1), GL_INVALID_ENUM, "target"),
        (|| glBeginQuery(GL_SAMPLES_PASSED, 0), GL_INVALID_OPERATION, "id is 0"),
        (|| glEndQuery(GL_SAMPLES_PASSED), GL_INVALID_OPERATION, "no query"),
        (|| count(1, || glBeginQuery(GL_SAMPLES_PASSED, 2)), GL_INVALID_OPERATION, "still active"),
        (|| count(1, || assert_eq!(query_result(1), u32::MAX)), GL_INVALID_OPERATION, "has ended"),
        (|| assert_eq!(query_result(2), u32::MAX), GL_INVALID_OPERATION, "has ended"),
    ];
    for (call, error, words) in cases {
        call();
        assert_refused(error, words);
    }
}
