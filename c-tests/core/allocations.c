/* Once a program's frames have stopped growing, drawing and presenting them allocates no memory. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "scenes.h"

/* Counts the calls of the four functions below, which take the place of glibc's, for tgl too. */
static atomic_long allocations;

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *old, size_t size) {
    allocations++;
    return __libc_realloc(old, size);
}

int posix_memalign(void **result, size_t alignment, size_t size) {
    allocations++;
    *result = __libc_memalign(alignment, size);
    return *result ? 0 : ENOMEM;
}

/* Repeats a cycle of eight frames until one cycle allocates nothing. Threads share out each frame
   differently, so a thread's scratch space may still grow now and then. An allocation that every frame needs
   would show in every cycle. */
static void check_steady_frames(int threads, bool queued) {
    static uint16_t pixels[BUSY_SIZE][BUSY_SIZE];
    const TGLSurface target = {pixels, BUSY_SIZE, BUSY_SIZE, sizeof *pixels, TGL_FORMAT_RGB565};
    TGLContext *context = open_context(BUSY_SIZE);
    tglSetOption(TGL_THREADS, threads);
    CHECK(allocations > 0);
    long allocations_in_cycle = -1;
    for (int cycle = 0; cycle < 50 && allocations_in_cycle != 0; cycle++) {
        long before = allocations;
        for (int step = 0; step < 8; step++) {
            draw_busy_scene(step / 2);
            CHECK(queued ? tglQueueFrame(&target) != 0 : tglPresentBufferTo(&target));
            tglGetDirtyRects(&(const TGLRect *){NULL});
        }
        allocations_in_cycle = allocations - before;
    }
    CHECK_EQUAL(allocations_in_cycle, 0);
    tglDestroyContext(context);
}

TEST(a_steady_frame_allocates_nothing) { check_steady_frames(1, false); }
TEST(a_steady_frame_on_threads_allocates_nothing) { check_steady_frames(2, false); }
TEST(a_steady_queued_frame_allocates_nothing) { check_steady_frames(2, true); }
