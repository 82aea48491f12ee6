/* Which visuals GLX chooses. It is run on screens of several depths. */
#include "kit.h"

static void check_has_screens_depth(XVisualInfo *visual) {
    CHECK(visual);
    CHECK_EQUAL(visual->depth, DefaultDepth(display, 0));
    XFree(visual);
}

/* A compositor would show the desktop through a window of depth 32. */
TEST(the_chosen_visual_is_opaque) {
    open_display();
    for (int alpha = 0; alpha <= 1; alpha++) {
        check_has_screens_depth(
            glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_ALPHA_SIZE, alpha, None}));
        GLXFBConfig config = best_config((int[]){GLX_ALPHA_SIZE, alpha, None});
        check_has_screens_depth(glXGetVisualFromFBConfig(display, config));
    }
}

TEST(the_default_visual_can_be_drawn_on) {
    open_display();
    XVisualInfo wanted = {.visualid = XVisualIDFromVisual(DefaultVisual(display, 0))};
    XVisualInfo *visual = XGetVisualInfo(display, VisualIDMask, &wanted, &(int){0});
    GLXContext context = glXCreateContext(display, visual, NULL, True);
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 8, 8, 0, 0, 0);
    XMapWindow(display, window);
    CHECK(context && glXMakeCurrent(display, window, context));
    clear(RED);
    glXSwapBuffers(display, window);
    CHECK_EQUAL(x_pixel(window, 1, 1), visual->red_mask);
    XFree(visual);
}
