/* Forks while other threads are busy in tgl. Each test repeats, on two threads, calls that spend most of
   their time under one lock, and has each child make calls that need the same lock. A child that inherits the
   lock hangs until the harness's time limit. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenes.h"

enum { FORKS = 40, BUSY_THREADS = 2 };

/* What the busy threads do. `set_up`, if not NULL, runs once on each, and `repeat` until the test ends. */
typedef struct {
    void (*set_up)(void);
    void (*repeat)(void);
} BusyWork;

static atomic_int threads_ready;
static atomic_bool must_stop;

static void *stay_busy(void *argument) {
    const BusyWork *work = argument;
    if (work->set_up) work->set_up();
    work->repeat();
    threads_ready++;
    while (!must_stop) work->repeat();
    return NULL;
}

/* Forks many times while the busy threads run. `before_fork` may be NULL. */
static void fork_while_busy(BusyWork work, void (*before_fork)(void), void (*in_child)(void)) {
    pthread_t threads[BUSY_THREADS];
    for (int i = 0; i < BUSY_THREADS; i++) CHECK(pthread_create(&threads[i], NULL, stay_busy, &work) == 0);
    while (threads_ready < BUSY_THREADS) sched_yield();
    for (int i = 0; i < FORKS; i++) {
        if (before_fork) before_fork();
        CHECK(succeeds_in_child(in_child));
    }
    must_stop = true;
    for (int i = 0; i < BUSY_THREADS; i++) pthread_join(threads[i], NULL);
}

/* Queues a red frame on the current context, whose size is SMALL_SIZE. */
static TGLFrame queue_red_frame(void) {
    static _Thread_local uint16_t pixels[SMALL_SIZE][SMALL_SIZE];
    clear_to(RED);
    return tglQueueFrame(&(TGLSurface){pixels, SMALL_SIZE, SMALL_SIZE, sizeof *pixels, TGL_FORMAT_RGB565});
}

static void draw_in_a_new_context(void) {
    TGLContext *context = open_context(SMALL_SIZE);
    tglWaitFrame(queue_red_frame());
    CHECK_EQUAL(count_pixels(RED), SMALL_SIZE * SMALL_SIZE);
    tglDestroyContext(context);
}

static void search_the_contexts(void) { CHECK(tglGetCurrentContext() == NULL); }

TEST(a_child_can_make_a_context_while_others_search_the_contexts) {
    for (int i = 0; i < 100; i++) CHECK(tglCreateContext(1, 1, TGL_FORMAT_RGB565, NULL));
    fork_while_busy((BusyWork){.repeat = search_the_contexts}, NULL, draw_in_a_new_context);
}

static void look_up_a_frame(void) { CHECK(tglIsFrameDone(0)); }

TEST(a_child_can_queue_a_frame_while_others_look_up_frames) {
    fork_while_busy((BusyWork){.repeat = look_up_a_frame}, NULL, draw_in_a_new_context);
}

static void fail_with_a_message(void) { CHECK(!tglCreateContext(0, 0, TGL_FORMAT_RGB565, NULL)); }

TEST(a_child_can_print_while_others_print) {
    CHECK(setenv("TGL_DEBUG", "errors", true) == 0 && freopen("/dev/null", "w", stderr));
    fork_while_busy((BusyWork){.repeat = fail_with_a_message}, NULL, fail_with_a_message);
}

/* The last frame that the forking thread has queued. */
static _Atomic TGLFrame own_frame;

static void open_threaded_context(void) {
    open_context(SMALL_SIZE);
    CHECK(tglSetOption(TGL_THREADS, 4));
}

static void render_a_small_frame(void) { tglWaitFrame(queue_red_frame()); }

static void queue_a_large_frame(void) {
    static int step;
    own_frame = queue_busy_frame(step++);
}

static void find_the_frame_done(void) {
    CHECK(tglIsFrameDone(own_frame));
    clear_to(BLUE);
    CHECK_EQUAL(pixel_at(0, 0), BLUE);
}

TEST(a_child_finds_its_frame_done_although_later_frames_of_others_finished_first) {
    start_frames_in_flight();
    const BusyWork work = {.set_up = open_threaded_context, .repeat = render_a_small_frame};
    fork_while_busy(work, queue_a_large_frame, find_the_frame_done);
}

static void poll_the_frame(void) { tglIsFrameDone(own_frame); }

TEST(a_child_can_use_a_context_whose_frame_others_poll) {
    open_context(SMALL_SIZE);
    own_frame = queue_red_frame();
    fork_while_busy((BusyWork){.repeat = poll_the_frame}, NULL, find_the_frame_done);
}

static void churn_blit_images(void) { tglDeleteBlitImage(tglGenBlitImage()); }

TEST(a_child_can_make_a_blit_image_while_others_do) {
    open_context(1);
    const BusyWork work = {.set_up = open_threaded_context, .repeat = churn_blit_images};
    fork_while_busy(work, NULL, churn_blit_images);
}

/* The forking thread's context, whose objects the busy threads share. */
static TGLContext *own_context;

static void open_sharing_context(void) {
    CHECK(tglMakeCurrent(tglCreateSharedContext(own_context, 1, 1, TGL_FORMAT_RGB565, NULL)));
}

static void change_shared_objects(void) {
    static const GLubyte zeros[32 * 32 * 4];
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof zeros, zeros, GL_STATIC_DRAW);
    glDeleteLists(glGenLists(100), 100);
    CHECK_NO_ERROR();
}

TEST(a_child_can_change_shared_objects_while_others_do) {
    own_context = open_context(1);
    const BusyWork work = {.set_up = open_sharing_context, .repeat = change_shared_objects};
    fork_while_busy(work, NULL, change_shared_objects);
}
