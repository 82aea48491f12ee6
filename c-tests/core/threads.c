/* Contexts on several of the host's threads, and when tgl starts worker threads of its own. */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "scenes.h"

/* The checksum that the busy scene's last step must have. */
static uint64_t expected_checksum;
/* A context that is current on the main thread. */
static TGLContext *main_context;
/* The number of calls of pthread_create. */
static atomic_int threads_asked_for;
/* Whether pthread_create fails. */
static bool refuse_threads;

/* Takes the place of the C library's function, for tgl too. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    threads_asked_for++;
    if (refuse_threads) return EAGAIN;
    return FIND_FUNCTION(RTLD_NEXT, pthread_create)(thread, attributes, start, argument);
}

static void render_as_expected(void) { CHECK(render_busy_scene(4) == expected_checksum); }

static void *render_on_thread(void *unused) {
    render_as_expected();
    return unused;
}

TEST(one_thread_starts_no_others_and_four_draw_the_same) {
    expected_checksum = render_busy_scene(1);
    CHECK_EQUAL(threads_asked_for, 0);
    render_as_expected();
    CHECK(threads_asked_for > 0);
}

TEST(contexts_on_different_threads_are_independent) {
    expected_checksum = render_busy_scene(1);
    pthread_t threads[3];
    for (int i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, render_on_thread, NULL) == 0);
    for (int i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
}

static void fail_to_bind_then_destroy(void) {
    CHECK(!tglMakeCurrent(main_context));
    tglDestroyContext(main_context);
}

TEST(a_context_stays_with_the_thread_that_has_it) {
    main_context = open_context(SMALL_SIZE);
    run_on_thread(fail_to_bind_then_destroy, 0);
    fill_rect(0, 0, 10, 10, RED);
    CHECK_EQUAL(count_pixels(RED), 100);
    tglMakeCurrent(NULL);
    CHECK(!tglMakeCurrent(main_context));
}

TEST(frames_render_on_the_caller_when_no_thread_can_start) {
    expected_checksum = render_busy_scene(1);
    refuse_threads = true;
    render_as_expected();
    CHECK(threads_asked_for > 0);

    static uint16_t target[SMALL_SIZE][SMALL_SIZE];
    open_context(SMALL_SIZE);
    tglSetOption(TGL_THREADS, 4);
    clear_to(WHITE);
    TGLFrame frame =
        tglQueueFrame(&(TGLSurface){target, SMALL_SIZE, SMALL_SIZE, sizeof *target, TGL_FORMAT_RGB565});
    CHECK(frame != 0 && tglIsFrameDone(frame) && target[9][9] == 0xFFFF);
}

TEST(a_small_stack_is_enough) {
    expected_checksum = render_busy_scene(1);
    run_on_thread(render_as_expected, 64 << 10);
}
