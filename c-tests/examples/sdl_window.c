/* Runs the SDL example on the display that xvfb-run made for this test, and looks at its window. */
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <tgl.h>
#include <unistd.h>

#include "harness.h"
#include "room/room.h"

/* The RGB picture that the window should show, drawn by this process with dirty rectangles off. */
static uint8_t full_redraw[ROOM_HEIGHT][ROOM_WIDTH][3];

/* Starts the example, which pauses after 60 frames, one second of the room's animation. `*output` becomes its
 * standard output. */
static pid_t start_example(FILE **output) {
    int pipe_ends[2];
    CHECK(pipe(pipe_ends) == 0);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("SDL_VIDEODRIVER", "x11", 1);
        dup2(pipe_ends[1], STDOUT_FILENO);
        execl(SDL_EXAMPLE_PATH, SDL_EXAMPLE_PATH, "60", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(pipe_ends[1]);
    *output = fdopen(pipe_ends[0], "r");
    return child;
}

/* Finds the example's window by its width. */
static Window find_window(Display *display) {
    Window root;
    Window parent;
    Window *children;
    Window found = None;
    unsigned count;
    CHECK(XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count));
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display, children[i], &attributes) && attributes.width == ROOM_WIDTH)
            found = children[i];
    }
    XFree(children);
    CHECK(found != None);
    return found;
}

static bool shows_full_redraw(Display *display, Window window) {
    XImage *image = XGetImage(display, window, 0, 0, ROOM_WIDTH, ROOM_HEIGHT, AllPlanes, ZPixmap);
    CHECK(image != NULL);
    bool same = true;
    for (int y = 0; y < ROOM_HEIGHT; y++)
        for (int x = 0; x < ROOM_WIDTH; x++) {
            const uint8_t *rgb = full_redraw[y][x];
            same &= (int)(XGetPixel(image, x, y) & 0xFFFFFF) == (rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        }
    XDestroyImage(image);
    return same;
}

static bool title_has(Display *display, Window window, const char *words) {
    XTextProperty title;
    if (!XGetWMName(display, window, &title)) return false;
    bool found = strstr((const char *)title.value, words) != NULL;
    XFree(title.value);
    return found;
}

/* Presses and releases a key, and waits until the window's title contains `new_title_words`, unless that
 * is NULL. */
static void press(Display *display, Window window, KeySym key, const char *new_title_words) {
    for (int type = KeyPress; type <= KeyRelease; type++) {
        XEvent event = {.xkey = {.type = type, .window = window, .keycode = XKeysymToKeycode(display, key)}};
        XSendEvent(display, window, False, 0, &event);
    }
    XFlush(display);
    while (new_title_words && !title_has(display, window, new_title_words)) usleep(20000);
}

/* Waits until the window equals the full redraw or, if `is_full_redraw` is false, until it differs. */
static void wait_for_picture(Display *display, Window window, bool is_full_redraw) {
    for (int tries = 0; shows_full_redraw(display, window) != is_full_redraw; tries++) {
        CHECK(tries < 200);
        usleep(50000);
    }
}

TEST(the_window_equals_a_full_redraw_after_partial_updates) {
    FILE *output;
    pid_t example = start_example(&output);
    CHECK(tglMakeCurrent(tglCreateContext(ROOM_WIDTH, ROOM_HEIGHT, TGL_FORMAT_RGB888, NULL)));
    tglSetOption(TGL_DIRTY_RECTS, 0);
    room_load();
    room_draw(1);
    CHECK(tglPresentBufferTo(
        &(TGLSurface){full_redraw, ROOM_WIDTH, ROOM_HEIGHT, sizeof *full_redraw, TGL_FORMAT_RGB888}));
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);

    char line[16];
    CHECK(fgets(line, sizeof line, output) && strcmp(line, "paused\n") == 0);
    Display *display = XOpenDisplay(NULL);
    CHECK(display != NULL);
    Window window = find_window(display);
    CHECK(shows_full_redraw(display, window));

    press(display, window, XK_o, "overlay on");
    wait_for_picture(display, window, false);
    press(display, window, XK_o, "overlay off");
    wait_for_picture(display, window, true);
    press(display, window, XK_d, "rectangles off");
    CHECK(shows_full_redraw(display, window));

    int status;
    press(display, window, XK_Escape, NULL);
    CHECK(waitpid(example, &status, 0) == example && status == 0);
}
