/* The ends of threads and of the process. */
#include <pthread.h>
#include <stdlib.h>

#include "scenes.h"

static uint64_t expected;

TEST(the_process_can_exit_with_frames_in_flight) { start_rendering(); }

/* Thread-local destructors have already run by now. */
static void draw_at_the_end(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    tglPresentBuffer();
    tglGetDirtyRects(&(const TGLRect *){NULL});
    glEnable(0);
    CHECK(tglGetErrorMessage() != NULL);
    tglDestroyContext(tglGetCurrentContext());
    CHECK(render_busy_scene(4) == expected);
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
