/* Draws the room, times it with dirty rectangles on and off, and writes room.png and room-dirty.png. */
#define _POSIX_C_SOURCE 200809L

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <tgl.h>
#include <time.h>

#include "room/room.h"

enum { WARM_UP_FRAMES = 30, TIMED_FRAMES = 240, FRAMES_A_SECOND = 60 };

static uint8_t screen[ROOM_HEIGHT][ROOM_WIDTH][4];
static const TGLSurface target = {screen, ROOM_WIDTH, ROOM_HEIGHT, sizeof *screen, TGL_FORMAT_RGBX8888};

static void fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* Returns the part of the screen that changed. */
static double show(int frame) {
    room_draw((float)frame / FRAMES_A_SECOND);
    if (!tglPresentBufferTo(&target) || glGetError() != GL_NO_ERROR) fail("drawing", tglGetErrorMessage());
    const TGLRect *rects;
    double area = 0;
    for (size_t i = tglGetDirtyRects(&rects); i-- > 0;) area += rects[i].width * rects[i].height;
    return area / (ROOM_WIDTH * ROOM_HEIGHT);
}

/* speed is 0 for a picture that stands still. */
static void time_frames(const char *label, bool dirty_rects, int speed) {
    tglSetOption(TGL_DIRTY_RECTS, dirty_rects);
    for (int frame = -WARM_UP_FRAMES; frame < 0; frame++) show(frame * speed);
    double start = milliseconds(), area = 0;
    for (int frame = 0; frame < TIMED_FRAMES; frame++) area += show(frame * speed);
    printf("%-34s %6.3f ms a frame, %3.0f%% of the screen redrawn\n", label,
           (milliseconds() - start) / TIMED_FRAMES, 100 * area / TIMED_FRAMES);
}

/* Dims what the last present left alone, and outlines the rest. */
static void mark_dirty_rects(void) {
    const TGLRect *rects;
    size_t count = tglGetDirtyRects(&rects);
    for (int y = 0; y < ROOM_HEIGHT; y++)
        for (int x = 0; x < ROOM_WIDTH; x++) {
            bool dirty = false, edge = false;
            for (const TGLRect *rect = rects; rect < rects + count && !dirty; rect++) {
                int column = x - rect->x, row = y - rect->y;
                dirty = column >= 0 && column < rect->width && row >= 0 && row < rect->height;
                edge = dirty &&
                       (column == 0 || row == 0 || column == rect->width - 1 || row == rect->height - 1);
            }
            for (int channel = 0; channel < 3; channel++)
                screen[y][x][channel] = edge ? 220 : screen[y][x][channel] / (dirty ? 1 : 3);
        }
}

static void write_png(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = ROOM_WIDTH, .height = ROOM_HEIGHT, .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&image, path, 0, screen, 0, NULL)) fail(path, image.message);
    printf("wrote %s\n", path);
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') fail("usage", "tgl-demo FOLDER");
    TGLContext *context = tglCreateContext(ROOM_WIDTH, ROOM_HEIGHT, target.format, NULL);
    if (!context || !tglMakeCurrent(context)) fail("making a context", tglGetErrorMessage());
    room_load();

    printf("%s, %dx%d\n", (const char *)glGetString(GL_RENDERER), ROOM_WIDTH, ROOM_HEIGHT);
    time_frames("dirty rectangles off", false, 1);
    time_frames("dirty rectangles on", true, 1);
    time_frames("dirty rectangles on, nothing moves", true, 0);

    show(1);
    write_png(argv[1], "room.png");
    mark_dirty_rects();
    write_png(argv[1], "room-dirty.png");
    tglDestroyContext(context);
    return EXIT_SUCCESS;
}
