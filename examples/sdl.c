/* The room, live in an SDL 2 window. Each frame is recorded while the last one renders, and only the
   rectangles that changed go to the screen.

   D switches dirty rectangles, O the overlay, Space pauses and Escape quits. Given a number, it stands still
   after that many frames, and prints "paused" once they are on the screen. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <tgl.h>

#include "room/room.h"

enum { FRAMES_A_SECOND = 60, TITLE_FRAMES = 30 };

typedef struct {
    bool quit, paused, dirty_rects, overlay, exposed;
} Controls;

/* While tgl renders into one page, the other is shown. */
typedef struct {
    SDL_Surface *surface;
    TGLFrame frame;
} Page;

static void require(bool success, const char *(*cause)(void)) {
    if (success) return;
    fprintf(stderr, "tgl-sdl: %s\n", cause());
    exit(EXIT_FAILURE);
}

static void read_events(Controls *controls) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) controls->quit = true;
        if (event.type == SDL_WINDOWEVENT) controls->exposed = true;
        if (key == SDLK_SPACE) controls->paused = !controls->paused;
        if (key == SDLK_d) tglSetOption(TGL_DIRTY_RECTS, controls->dirty_rects = !controls->dirty_rects);
        if (key == SDLK_o) tglSetOption(TGL_DEBUG_OVERLAY, controls->overlay = !controls->overlay);
    }
}

static void queue_frame(Page *page) {
    SDL_Surface *surface = page->surface;
    page->frame = tglQueueFrame(
        &(TGLSurface){surface->pixels, surface->w, surface->h, surface->pitch, TGL_FORMAT_BGRX8888});
    require(page->frame != 0, tglGetErrorMessage);
}

/* Waits for the page's frame, and puts what changed on the screen. */
static void show_page(SDL_Window *window, const Page *page, bool whole) {
    const TGLRect everything = {0, 0, ROOM_WIDTH, ROOM_HEIGHT}, *rects;
    size_t count = tglGetFrameRects(page->frame, &rects);
    if (whole) rects = &everything, count = 1;
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    SDL_Rect *updates = malloc((count + 1) * sizeof *updates);
    require(screen && updates, SDL_GetError);
    for (size_t i = 0; i < count; i++) {
        updates[i] = (SDL_Rect){rects[i].x, rects[i].y, rects[i].width, rects[i].height};
        SDL_BlitSurface(page->surface, &updates[i], screen, &updates[i]);
    }
    if (count > 0) SDL_UpdateWindowSurfaceRects(window, updates, (int)count);
    free(updates);
}

static double milliseconds(void) { return 1e3 * SDL_GetPerformanceCounter() / SDL_GetPerformanceFrequency(); }

static void set_title(SDL_Window *window, const Controls *controls, double frame_time) {
    char title[128];
    snprintf(title, sizeof title, "tgl: %.2f ms a frame | D: dirty rectangles %s | O: overlay %s", frame_time,
             controls->dirty_rects ? "on" : "off", controls->overlay ? "on" : "off");
    SDL_SetWindowTitle(window, title);
}

static void run(SDL_Window *window, Page *pages, long last_step) {
    Controls controls = {.dirty_rects = true, .exposed = true};
    tglSetOption(TGL_DIRTY_RECTS, controls.dirty_rects);
    double busy = 0;
    for (long frame = 0, step = 0; !controls.quit; frame++) {
        double start = milliseconds();
        read_events(&controls);
        room_draw((float)step / FRAMES_A_SECOND);
        queue_frame(&pages[frame % 2]);
        if (frame > 0) {
            show_page(window, &pages[(frame - 1) % 2], controls.exposed);
            controls.exposed = false;
        }
        if (!controls.paused && step != last_step) step++;
        if (last_step >= 0 && frame == last_step + 2) puts("paused"), fflush(stdout);

        double spent = milliseconds() - start;
        busy += spent;
        if ((frame + 1) % TITLE_FRAMES == 0) set_title(window, &controls, busy / TITLE_FRAMES), busy = 0;
        if (spent < 1e3 / FRAMES_A_SECOND) SDL_Delay((Uint32)(1e3 / FRAMES_A_SECOND - spent));
    }
}

int main(int argc, char **argv) {
    /* Otherwise SDL sends the whole window through the system's OpenGL, whatever changed. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError);
    TGLContext *context = tglCreateContext(ROOM_WIDTH, ROOM_HEIGHT, TGL_FORMAT_BGRX8888, NULL);
    require(context && tglMakeCurrent(context), tglGetErrorMessage);
    room_load();

    SDL_Window *window =
        SDL_CreateWindow("tgl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, ROOM_WIDTH, ROOM_HEIGHT, 0);
    require(window != NULL, SDL_GetError);
    Page pages[2] = {{NULL, 0}, {NULL, 0}};
    for (int i = 0; i < 2; i++) {
        pages[i].surface =
            SDL_CreateRGBSurfaceWithFormat(0, ROOM_WIDTH, ROOM_HEIGHT, 32, SDL_PIXELFORMAT_BGRA32);
        require(pages[i].surface != NULL, SDL_GetError);
        SDL_SetSurfaceBlendMode(pages[i].surface, SDL_BLENDMODE_NONE);
    }
    run(window, pages, argc > 1 ? atol(argv[1]) : -1);

    /* The context goes first, since a queued frame may still be writing to a page. */
    tglDestroyContext(context);
    for (int i = 0; i < 2; i++) SDL_FreeSurface(pages[i].surface);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
