/* The host's threads, and tgl's own. */
#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>

#include "scenes.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static uint64_t expected;
static TGLContext *shared_context;
static atomic_int threads_asked_for;
static bool refuse_threads;

/* Takes the place of the C library's, for tgl too. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    threads_asked_for++;
    if (refuse_threads) return EAGAIN;
    return (__extension__(__typeof__(&pthread_create)) dlsym(RTLD_NEXT, "pthread_create"))(thread, attributes,
                                                                                           start, argument);
}

static void render_as_expected(void) { CHECK(render_busy_scene(4) == expected); }

static void *render_on_thread(void *unused) {
    render_as_expected();
    return unused;
}

TEST(one_thread_starts_no_others_and_four_draw_the_same) {
    expected = render_busy_scene(1);
    CHECK_EQUAL(threads_asked_for, 0);
    render_as_expected();
    CHECK(threads_asked_for > 0);
}

TEST(contexts_on_different_threads_are_independent) {
    expected = render_busy_scene(1);
    pthread_t threads[3];
    for (int i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, render_on_thread, NULL) == 0);
    for (int i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
}

static void fail_to_bind_then_destroy(void) {
    CHECK(!tglMakeCurrent(shared_context));
    tglDestroyContext(shared_context);
}

TEST(a_context_stays_with_the_thread_that_has_it) {
    shared_context = open_context(SMALL);
    run_on_thread(fail_to_bind_then_destroy, 0);
    fill(0, 0, 10, 10, RED);
    CHECK_EQUAL(count_pixels(RED), 100);
    tglMakeCurrent(NULL);
    CHECK(!tglMakeCurrent(shared_context));
}

TEST(frames_render_on_the_caller_when_no_thread_can_start) {
    expected = render_busy_scene(1);
    refuse_threads = true;
    render_as_expected();
    CHECK(threads_asked_for > 0);

    static uint16_t target[SMALL][SMALL];
    open_context(SMALL);
    tglSetOption(TGL_THREADS, 4);
    clear_to(WHITE);
    TGLFrame frame = tglQueueFrame(&(TGLSurface){target, SMALL, SMALL, sizeof *target, TGL_FORMAT_RGB565});
    CHECK(frame != 0 && tglIsFrameDone(frame) && target[9][9] == 0xFFFF);
}

TEST(a_small_stack_is_enough) {
    expected = render_busy_scene(1);
    run_on_thread(render_as_expected, 64 << 10);
}

TEST(workers_agree_with_a_caller_in_any_rounding_mode) {
    /* The workers start before the mode changes, so that they cannot inherit it. */
    render_busy_scene(4);
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < COUNT(modes); i++) {
        fesetround(modes[i]);
        expected = render_busy_scene(1);
        render_as_expected();
        CHECK_EQUAL(fegetround(), modes[i]);
    }
}

#ifdef __SSE__
TEST(flush_to_zero_is_left_as_it_was_found) {
    render_busy_scene(4);
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    unsigned mode = _MM_GET_FLUSH_ZERO_MODE();
    expected = render_busy_scene(1);
    render_as_expected();
    CHECK_EQUAL(_MM_GET_FLUSH_ZERO_MODE(), mode);
}
#endif
