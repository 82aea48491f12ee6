/* Windows that meet several contexts, connections, GLX windows or owners of their XID. */
#include "kit.h"

enum { SIZE = 64 };

/* Draws a frame of one colour on the current drawable, swaps it, and checks that the window shows it. */
static void check_frame_appears(Window window, uint32_t color) {
    clear(color);
    glXSwapBuffers(display, glXGetCurrentDrawable());
    CHECK_EQUAL(x_pixel(window, 1, 1), color);
    CHECK(take_error() == 0 && glGetError() == GL_NO_ERROR);
}

static void check_pbuffer_then_window(bool is_context_double_buffered) {
    open_display();
    GLXFBConfig window_config = choose_config(true);
    GLXContext context = create_context(choose_config(is_context_double_buffered), NULL);
    CHECK(glXMakeCurrent(display, create_pbuffer(choose_config(false), 1, 1), context));
    clear(GREEN);
    CHECK_EQUAL(gl_pixel(0, 0), GREEN);

    Window plain_window = create_window(window_config, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, plain_window, context));
    check_frame_appears(plain_window, RED);
    CHECK_EQUAL(gl_integer(GL_DRAW_BUFFER), is_context_double_buffered ? GL_BACK : GL_FRONT);

    Window wrapped_window = create_window(window_config, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, glXCreateWindow(display, window_config, wrapped_window, NULL), context));
    check_frame_appears(wrapped_window, BLUE);
    glDrawBuffer(GL_BACK);
    check_frame_appears(wrapped_window, GREEN);
}

TEST(a_double_buffered_context_shows_after_a_single_buffered_pbuffer) { check_pbuffer_then_window(true); }
TEST(a_single_buffered_context_shows_on_a_double_buffered_window) { check_pbuffer_then_window(false); }

static XID xid_to_reuse;

static XID reuse_xid(Display *owner) {
    (void)owner;
    return xid_to_reuse;
}

/* Destroys a window, and maps a new one with the same XID and the visual of config. */
static void recreate_window(Window window, GLXFBConfig config) {
    XVisualInfo *visual = glXGetVisualFromFBConfig(display, config);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    XDestroyWindow(display, window);
    _XPrivDisplay fields = (_XPrivDisplay)display;
    XID (*allocate_xid)(Display *) = fields->resource_alloc;
    xid_to_reuse = window;
    fields->resource_alloc = reuse_xid;
    CHECK(window == XCreateWindow(display, root, 0, 0, SIZE, SIZE, 0, visual->depth, InputOutput,
                                  visual->visual, CWColormap | CWBackPixel | CWBorderPixel, &attributes));
    fields->resource_alloc = allocate_xid;
    XMapWindow(display, window);
    XFree(visual);
}

/* A config whose visual has depth 32, and so needs other images and graphics contexts than the screen's. */
static GLXFBConfig translucent_config(void) {
    int count;
    GLXFBConfig *configs = glXChooseFBConfig(display, 0, (int[]){GLX_DOUBLEBUFFER, True, None}, &count);
    GLXFBConfig found = NULL;
    for (int i = 0; i < count && !found; i++) {
        XVisualInfo *visual = glXGetVisualFromFBConfig(display, configs[i]);
        if (visual->depth == 32) found = configs[i];
        XFree(visual);
    }
    XFree(configs);
    CHECK(found);
    return found;
}

static void check_reused_xid(bool releases_context) {
    open_display();
    GLXFBConfig configs[] = {choose_config(true), choose_config(true), translucent_config(),
                             choose_config(true)};
    GLXContext context = create_context(configs[0], NULL);
    Window window = create_window(configs[0], SIZE, SIZE);
    for (int i = 0; i < COUNT(configs); i++) {
        if (i > 0) recreate_window(window, configs[i]);
        CHECK(glXMakeCurrent(display, window, context));
        check_frame_appears(window, RED);
        /* The new window's exposures are seen too. */
        XClearArea(display, window, 0, 0, 0, 0, True);
        check_frame_appears(window, RED);
        if (releases_context) {
            CHECK_EQUAL(gl_integer(GL_ALPHA_BITS), config_attribute(configs[i], GLX_ALPHA_SIZE));
            CHECK(glXMakeCurrent(display, None, NULL));
        }
    }
}

TEST(a_window_shows_although_its_xid_was_used_before) { check_reused_xid(true); }
TEST(a_window_shows_although_its_xid_was_current_all_along) { check_reused_xid(false); }

TEST(a_reused_xid_can_have_a_new_glx_window) {
    open_display();
    GLXFBConfig config = choose_config(true);
    GLXContext context = create_context(config, NULL);
    Window window = create_window(config, SIZE, SIZE);
    for (int round = 0; round < 3; round++) {
        GLXWindow glx_window = glXCreateWindow(display, config, window, NULL);
        CHECK(glx_window && glXMakeCurrent(display, glx_window, context));
        check_frame_appears(window, RED);
        CHECK(glXMakeCurrent(display, None, NULL));
        recreate_window(window, config);
    }
}

TEST(a_window_has_the_buffers_of_its_visual) {
    open_display();
    GLXFBConfig lean = best_config((int[]){GLX_DOUBLEBUFFER, False, None});
    GLXFBConfig rich =
        best_config((int[]){GLX_DOUBLEBUFFER, True, GLX_STENCIL_SIZE, 1, GLX_ALPHA_SIZE, 1, None});
    Window window = create_window(rich, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, window, create_context(lean, NULL)));
    CHECK(glXMakeCurrent(display, window, create_context(rich, NULL)));
    CHECK(gl_integer(GL_DOUBLEBUFFER) && gl_integer(GL_DEPTH_BITS) == 24);
    CHECK(gl_integer(GL_STENCIL_BITS) == 8 && gl_integer(GL_ALPHA_BITS) == 8);
    unsigned config_id = 0;
    glXQueryDrawable(display, window, GLX_FBCONFIG_ID, &config_id);
    CHECK_EQUAL(config_id, config_attribute(rich, GLX_FBCONFIG_ID));
}

/* Toolkits pick visuals without asking GLX, and a server may have more of them than tgl has configs. */
TEST(a_window_of_a_visual_with_no_config_has_all_buffers) {
    open_display();
    int count;
    XVisualInfo wanted = {.depth = 24, .class = TrueColor};
    XVisualInfo *visuals = XGetVisualInfo(display, VisualDepthMask | VisualClassMask, &wanted, &count);
    Visual *visual = visuals[count - 1].visual;
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, SIZE, SIZE, 0, 24, InputOutput, visual,
                                  CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    CHECK(glXMakeCurrent(display, window, create_context(choose_config(true), NULL)));
    CHECK_EQUAL(gl_integer(GL_STENCIL_BITS), 8);
    check_frame_appears(window, RED);
    XFree(visuals);
}

TEST(two_connections_each_show_their_own_frames_on_one_window) {
    static const uint32_t colors[] = {RED, BLUE};
    Display *displays[2];
    GLXContext contexts[2];
    for (int i = 0; i < 2; i++) {
        open_display();
        displays[i] = display;
        contexts[i] = create_context(choose_config(true), NULL);
    }
    Window window = create_window(choose_config(true), SIZE, SIZE);
    XSync(display, False);
    for (int frame = 0; frame < 6; frame++) {
        display = displays[frame % 2];
        CHECK(glXMakeCurrent(display, window, contexts[frame % 2]));
        check_frame_appears(window, colors[frame % 2]);
    }
}

static void check_destroying_glx_window(bool has_same_config) {
    open_display();
    GLXFBConfig config = choose_config(true);
    GLXContext context = create_context(config, NULL);
    Window window = create_window(config, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, window, context));
    check_frame_appears(window, RED);
    glXDestroyWindow(display, glXCreateWindow(display, choose_config(has_same_config), window, NULL));
    check_frame_appears(window, GREEN);
    CHECK(glXMakeCurrent(display, None, NULL) && glXMakeCurrent(display, window, context));
    CHECK(gl_integer(GL_DOUBLEBUFFER));
    check_frame_appears(window, BLUE);
}

TEST(a_current_plain_window_outlives_its_glx_window) { check_destroying_glx_window(true); }
TEST(a_current_plain_window_outlives_a_glx_window_of_another_config) { check_destroying_glx_window(false); }

TEST(a_plain_window_cannot_be_destroyed_as_a_glx_window) {
    open_display();
    GLXFBConfig config = choose_config(true);
    Window window = create_window(config, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, window, create_context(config, NULL)));
    glXDestroyWindow(display, window);
    CHECK_EQUAL(take_error(), glx_error(BAD_WINDOW));
    check_frame_appears(window, RED);
}

TEST(a_window_of_a_multisampled_visual_shows_resolved_pixels) {
    open_display();
    XVisualInfo *visual =
        glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_SAMPLES, 2, None});
    GLXFBConfig config = best_config((int[]){GLX_DOUBLEBUFFER, True, GLX_SAMPLE_BUFFERS, 1, None});
    CHECK(visual && (int)visual->visualid == config_attribute(config, GLX_VISUAL_ID));
    Window window = create_window(config, SIZE, SIZE);
    CHECK(glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True)));
    /* Each unit is half a pixel, so the rectangle covers two of the samples in column 1. */
    glOrtho(0, 2 * SIZE, 0, 2 * SIZE, -1, 1);
    clear(0);
    fill(0, 0, 3, 2 * SIZE, 0xfe0000);
    glXSwapBuffers(display, window);
    CHECK_EQUAL(x_pixel(window, 0, 0), 0xfe0000);
    CHECK_EQUAL(x_pixel(window, 1, 0), 0x7f0000);
    XFree(visual);
}
