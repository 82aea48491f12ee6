/* Plays a host that spends as long on each frame as one thread takes to render it. Reports, in milliseconds
 * a frame: recording, rendering, the host with presents on one thread, and the host with the queue on two.
 * A last figure is 1 if the two hosts ended with the same picture. */
#include "measure.h"
#include "scenes/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tgl.h>

enum { CALIBRATION_STEPS = 500000 };

static const Scene *scene;
static TGLSurface pages[2];

/* A count of dependent steps, not a wait for the clock: a host that loses its core must also lose time. */
static void work(long steps) {
    static volatile uint64_t result = 1;
    uint64_t state = result;
    for (long step = 0; step < steps; step++) state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9u;
    result = state;
}

static void present(int frame) { require(tglPresentBufferTo(&pages[frame % 2]), "a present failed"); }

typedef struct {
    double record_ms, render_ms, step_ms;
} Costs;

/* The means, over the frames, of each one's best in a few passes. */
static Costs calibrate(int passes) {
    Costs mean = {0};
    Costs best[TIMED_FRAMES];
    for (int frame = 0; frame < TIMED_FRAMES; frame++) best[frame] = (Costs){INFINITY, INFINITY, INFINITY};
    tglSetOption(TGL_THREADS, 1);
    for (int pass = 0; pass < passes; pass++)
        for (int frame = 0; frame < TIMED_FRAMES; frame++) {
            double start = now_ms();
            work(CALIBRATION_STEPS);
            double worked = now_ms();
            scene->draw(frame);
            double recorded = now_ms();
            present(frame);
            best[frame].render_ms = fmin(best[frame].render_ms, now_ms() - recorded);
            best[frame].record_ms = fmin(best[frame].record_ms, recorded - worked);
            best[frame].step_ms = fmin(best[frame].step_ms, (worked - start) / CALIBRATION_STEPS);
        }
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        mean.record_ms += best[frame].record_ms / TIMED_FRAMES;
        mean.render_ms += best[frame].render_ms / TIMED_FRAMES;
        mean.step_ms += best[frame].step_ms / TIMED_FRAMES;
    }
    return mean;
}

static double run_presented(long steps) {
    tglSetOption(TGL_THREADS, 1);
    double start = now_ms();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        work(steps);
        scene->draw(frame);
        present(frame);
    }
    return (now_ms() - start) / TIMED_FRAMES;
}

static double run_queued(long steps) {
    tglSetOption(TGL_THREADS, 2);
    TGLFrame previous = 0;
    double start = now_ms();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        work(steps);
        scene->draw(frame);
        TGLFrame queued = tglQueueFrame(&pages[frame % 2]);
        require(queued, "a frame could not be queued");
        if (previous) tglWaitFrame(previous);
        previous = queued;
    }
    tglWaitFrame(previous);
    return (now_ms() - start) / TIMED_FRAMES;
}

int main(int argc, char **argv) {
    require(argc == 3 && atoi(argv[2]) > 0, "usage: queue SCENE ROUNDS");
    int rounds = atoi(argv[2]);
    scene = open_scene(argv[1]);
    int pitch = scene->width * 4;
    size_t page_size = (size_t)pitch * scene->height;
    char *pixels = malloc(2 * page_size), *presented = malloc(2 * page_size);
    require(pixels && presented, "out of memory");
    for (int i = 0; i < 2; i++)
        pages[i] =
            (TGLSurface){pixels + i * page_size, scene->width, scene->height, pitch, TGL_FORMAT_BGRA8888};

    /* The first pass also warms up. */
    Costs costs = calibrate(1 + rounds);
    long steps = fmax(0, costs.render_ms - costs.record_ms) / costs.step_ms;
    double presented_ms = INFINITY, queued_ms = INFINITY;
    bool same = true;
    for (int round = 0; round < rounds; round++) {
        presented_ms = fmin(presented_ms, run_presented(steps));
        memcpy(presented, pixels, 2 * page_size);
        /* Otherwise a queue that wrote nothing would pass. */
        memset(pixels, 0, 2 * page_size);
        for (int i = 0; i < 2; i++) tglInvalidateSurface(&pages[i], NULL);
        queued_ms = fmin(queued_ms, run_queued(steps));
        same &= memcmp(presented, pixels, 2 * page_size) == 0;
    }
    report(costs.record_ms);
    report(costs.render_ms);
    report(presented_ms);
    report(queued_ms);
    report(same);
    return 0;
}
