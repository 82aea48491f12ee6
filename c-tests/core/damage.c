/* How much tgl reports and redraws in ordinary frames, beside the cells (of 32x32 pixels) whose pixels really
   changed. It counts cells, and never time. */
#include "harness.h"
#include "ordinary_frames.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = ORDINARY_WIDTH, HEIGHT = ORDINARY_HEIGHT, COLUMNS = 40, ROWS = 23 };
enum { WARM_UP_FRAMES = 15, MEASURED_FRAMES = 30 };

/* Sums over the measured frames, in cells. */
typedef struct {
    double changed;
    double reported;
    double drawn;
} Damage;

static const uint32_t *row_of(const TGLSurface *surface, int y) {
    return (const uint32_t *)((const char *)surface->pixels + y * surface->pitch);
}

static uint64_t hash_picture(void) {
    TGLSurface surface;
    tglGetSurface(&surface);
    uint64_t hash = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) hash = hash * 0x100000001b3 + row_of(&surface, y)[x];
    return hash;
}

/* Adds the last present to `damage`, and checks that its rectangles cover every cell that differs from `shown`,
   which then becomes the new picture. */
static void count_present(Damage *damage, uint32_t shown[HEIGHT][WIDTH]) {
    bool is_reported[ROWS][COLUMNS] = {{false}};
    const TGLRect *rects;
    for (size_t count = tglGetDirtyRects(&rects); count > 0; count--, rects++) {
        damage->reported += rects->width * rects->height / (32.0 * 32.0);
        for (int y = rects->y; y < rects->y + rects->height; y += 32)
            for (int x = rects->x; x < rects->x + rects->width; x += 32) is_reported[y / 32][x / 32] = true;
    }

    TGLSurface surface;
    tglGetSurface(&surface);
    bool is_changed[ROWS][COLUMNS] = {{false}};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x += 32) {
            if (memcmp(&shown[y][x], row_of(&surface, y) + x, 32 * 4) == 0) continue;
            CHECK(is_reported[y / 32][x / 32]);
            damage->changed += !is_changed[y / 32][x / 32];
            is_changed[y / 32][x / 32] = true;
        }
        memcpy(shown[y], row_of(&surface, y), sizeof shown[y]);
    }

    TGLStatistics statistics;
    tglGetStatistics(&statistics, sizeof statistics);
    damage->drawn += statistics.tilesDrawn;
}

/* Every frame must equal a full redraw. tgl may report twice the cells that changed and draw three times as many,
   plus 3% of the screen. */
static void check_damage(const OrdinaryFrames *frames) {
    uint64_t redrawn[WARM_UP_FRAMES + MEASURED_FRAMES];
    TGLContext *context = start_ordinary_context(false);
    for (int frame = 0; frame < COUNT(redrawn); frame++) {
        present_ordinary_frame(frames, frame);
        redrawn[frame] = hash_picture();
    }
    tglDestroyContext(context);

    static uint32_t shown[HEIGHT][WIDTH];
    Damage damage = {0, 0, 0};
    context = start_ordinary_context(true);
    for (int frame = 0; frame < COUNT(redrawn); frame++) {
        if (frame == WARM_UP_FRAMES) damage = (Damage){0, 0, 0};
        present_ordinary_frame(frames, frame);
        CHECK(hash_picture() == redrawn[frame]);
        count_present(&damage, shown);
    }
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
    tglDestroyContext(context);

    printf("%s: %.0f cells changed, %.0f reported, %.0f drawn\n", frames->name, damage.changed, damage.reported,
           damage.drawn);
    double slack = 0.03 * COLUMNS * ROWS * MEASURED_FRAMES;
    CHECK(damage.changed > 0);
    CHECK(damage.reported <= 2 * damage.changed + slack);
    CHECK(damage.drawn <= 3 * damage.changed + slack);
}

TEST(ordinary_frames_damage_and_draw_little_more_than_what_changed) {
    for (int kind = 0; kind < ORDINARY_FRAME_KINDS; kind++) check_damage(&ordinary_frames[kind]);
}
