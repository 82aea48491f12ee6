/* Forks, and the ends of threads and of the process. */
#include <pthread.h>
#include <stdlib.h>

#include "scenes.h"

#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#endif

static uint64_t expected;
static void (*child_body)(void);
static uint8_t target[BUSY][BUSY][4];

static void render_again(void) { CHECK(render_busy_scene(4) == expected); }

static TGLFrame queue_busy_frame(int step) {
    draw_busy_scene(step);
    return tglQueueFrame(&(TGLSurface){target, BUSY, BUSY, sizeof *target, TGL_FORMAT_RGBA8888});
}

static void start_rendering(void) {
    open_context(BUSY);
    tglSetOption(TGL_THREADS, 4);
    CHECK(queue_busy_frame(0) && queue_busy_frame(1));
}

static void go_on_rendering(void) {
    tglWaitFrame(queue_busy_frame(2));
    CHECK(checksum() == expected);
}

/* What the parent's workers own is out of any child's reach, so a child is not checked for leaks. */
static void run_child_body(void) {
#ifdef VALGRIND_CLO_CHANGE
    VALGRIND_CLO_CHANGE("--leak-check=no");
#endif
    child_body();
}

static void run_in_child_and_parent(void (*body)(void)) {
    child_body = body;
    CHECK(succeeds_in_child(run_child_body));
    body();
}

TEST(a_forked_child_renders_in_a_new_context) {
    expected = render_busy_scene(4);
    run_in_child_and_parent(render_again);
}

TEST(a_child_forked_with_frames_in_flight_goes_on_with_the_context) {
    expected = render_busy_scene(1);
    start_rendering();
    run_in_child_and_parent(go_on_rendering);
}

TEST(the_process_can_exit_with_frames_in_flight) { start_rendering(); }

/* Thread-local destructors have already run by now. */
static void draw_at_the_end(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    tglPresentBuffer();
    tglGetDirtyRects(&(const TGLRect *){NULL});
    glEnable(0);
    CHECK(tglGetErrorMessage() != NULL);
    tglDestroyContext(tglGetCurrentContext());
    render_again();
}

static void use_every_thread_local(void) {
    start_rendering();
    tglGetDirtyRects(&(const TGLRect *){NULL});
    glEnable(0);
}

TEST(an_exit_handler_can_draw) {
    atexit(draw_at_the_end);
    expected = render_busy_scene(4);
    use_every_thread_local();
}

static void destroy_key(void *value) {
    CHECK(value == &expected);
    draw_at_the_end();
}

static void render_with_a_destructor(void) {
    pthread_key_t key;
    use_every_thread_local();
    CHECK(pthread_key_create(&key, destroy_key) == 0 && pthread_setspecific(key, &expected) == 0);
}

TEST(a_thread_destructor_can_draw) {
    expected = render_busy_scene(4);
    run_on_thread(render_with_a_destructor, 0);
}
