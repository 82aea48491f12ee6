/* Windows and pixmaps, and EGL beside GLX. The GLX tests cover the window code that the two share. */
#include "../glx/kit.h"
#include "egl_kit.h"

#define SIZE 100

static EGLConfig config;
static EGLContext context;

static void set_up(void) {
    open_display();
    use_display(eglGetDisplay(display));
    config = first_config(LIST(EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_DEPTH_SIZE, 1));
    context = new_context(config, NULL);
}

static Window create_plain_window(void) {
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, SIZE, SIZE, 0, 0, 0);
    XMapWindow(display, window);
    return window;
}

static Pixmap create_pixmap(int size) {
    return XCreatePixmap(display, DefaultRootWindow(display), size, size, DefaultDepth(display, 0));
}

/* Makes the context current on a new surface for a window. */
static EGLSurface bind_window(Window window, const EGLint *attributes) {
    EGLSurface surface = eglCreateWindowSurface(egl, config, window, attributes);
    CHECK(surface);
    bind_surface(surface, context);
    use_pixel_coordinates(SIZE, SIZE);
    return surface;
}

TEST(a_swap_shows_the_back_buffer_and_keeps_it) {
    set_up();
    CHECK_EQUAL(config_value(config, EGL_NATIVE_VISUAL_ID), XVisualIDFromVisual(DefaultVisual(display, 0)));
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, NULL);
    clear(RED);
    glFinish();
    CHECK_EQUAL(x_pixel(window, 1, 1), 0);
    CHECK(eglSwapInterval(egl, 1) && eglSwapBuffers(egl, surface));
    CHECK_EQUAL(x_pixel(window, 1, 1), RED);
    fill(0, 0, 10, 10, BLUE);
    CHECK(eglSwapBuffers(egl, surface) && shows_read_buffer(window));
    CHECK_EQUAL(x_pixel(window, 1, 1), RED);
    CHECK_EQUAL(x_pixel(window, 1, SIZE - 1), BLUE);
}

TEST(a_swap_with_damage_shows_the_whole_frame_and_sends_what_changed) {
    PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC swap_with_damage =
        EGL_LOOK_UP(PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC, "eglSwapBuffersWithDamageKHR");
    EGLint damage[] = {0, 0, 10, 10};
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, NULL);
    clear(RED);
    CHECK(swap_with_damage(egl, surface, damage, 1) && shows_read_buffer(window));
    /* This mark survives only if its pixel is not sent again. */
    x_fill(window, SIZE - 1, 0, 1, 1, GREEN);
    clear(RED);
    fill(0, 0, 10, 10, BLUE);
    CHECK(swap_with_damage(egl, surface, damage, 1));
    CHECK_EQUAL(x_pixel(window, 1, SIZE - 1), BLUE);
    CHECK_EQUAL(x_pixel(window, SIZE - 1, 0), GREEN);
    CHECK(eglWaitNative(EGL_CORE_NATIVE_ENGINE));
    CHECK(swap_with_damage(egl, surface, NULL, 0) && shows_read_buffer(window));
    CHECK_FAILS(swap_with_damage(egl, surface, damage, -1), EGL_BAD_PARAMETER);
    CHECK_FAILS(swap_with_damage(egl, surface, NULL, 1), EGL_BAD_PARAMETER);
    CHECK_FAILS(swap_with_damage(damage, surface, NULL, 0), EGL_BAD_DISPLAY);
}

TEST(a_swap_shows_the_surface_whatever_framebuffer_is_bound) {
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, NULL);
    clear(RED);
    bind_new_framebuffer(SIZE, 0);
    clear(BLUE);
    CHECK(eglSwapBuffers(egl, surface));
    CHECK_EQUAL(x_pixel(window, 1, 1), RED);
    CHECK_EQUAL(gl_pixel(1, 1), BLUE);
}

TEST(a_single_buffered_window_needs_no_swap) {
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, LIST(EGL_RENDER_BUFFER, EGL_SINGLE_BUFFER));
    CHECK_EQUAL(surface_value(surface, EGL_RENDER_BUFFER), EGL_SINGLE_BUFFER);
    clear(GREEN);
    CHECK(eglWaitClient());
    CHECK_EQUAL(x_pixel(window, 1, 1), GREEN);
}

TEST(a_multisampled_window_shows_resolved_pixels) {
    set_up();
    config = first_config(LIST(EGL_SAMPLE_BUFFERS, 1));
    context = new_context(config, NULL);
    Window window = create_plain_window();
    Pixmap pixmap = create_pixmap(SIZE);
    EGLSurface surface = bind_window(window, NULL);
    clear(0);
    /* The rectangle covers two of the samples in column 1. */
    glScalef(0.5f, 1, 1);
    fill(0, 0, 3, SIZE, 0xfe0000);
    CHECK(eglCopyBuffers(egl, surface, pixmap) && eglSwapBuffers(egl, surface));
    CHECK_EQUAL(x_pixel(window, 0, 0), 0xfe0000);
    CHECK_EQUAL(x_pixel(window, 1, 0), 0x7f0000);
    CHECK_EQUAL(x_pixel(pixmap, 1, 0), 0x7f0000);
}

TEST(a_surface_follows_its_windows_size) {
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, NULL);
    XResizeWindow(display, window, 150, 120);
    CHECK_EQUAL(surface_value(surface, EGL_WIDTH), 150);
    CHECK_EQUAL(surface_value(surface, EGL_HEIGHT), 120);
    clear(BLUE);
    CHECK(eglSwapBuffers(egl, surface));
    CHECK_EQUAL(x_pixel(window, 149, 119), BLUE);
}

TEST(a_window_has_one_surface_and_may_vanish) {
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = bind_window(window, NULL);
    CHECK_FAILS(eglCreatePlatformWindowSurface(egl, config, &window, NULL), EGL_BAD_ALLOC);
    CHECK_FAILS(eglCreatePlatformWindowSurface(egl, config, NULL, NULL), EGL_BAD_NATIVE_WINDOW);
    XDestroyWindow(display, window);
    CHECK_FAILS(eglSwapBuffers(egl, surface), EGL_BAD_NATIVE_WINDOW);
    CHECK_FAILS(eglCreateWindowSurface(egl, config, window, NULL), EGL_BAD_NATIVE_WINDOW);
    CHECK_EQUAL(take_error(), 0);
}

TEST(x_and_opengl_take_turns_on_a_pixmap) {
    set_up();
    Pixmap pixmap = create_pixmap(SIZE);
    x_fill(pixmap, 0, 0, SIZE, SIZE, RED);
    CHECK_EQUAL(config_value(first_config(LIST(EGL_MATCH_NATIVE_PIXMAP, pixmap)), EGL_NATIVE_RENDERABLE), 1);
    bind_surface(eglCreatePlatformPixmapSurface(egl, config, &pixmap, NULL), context);
    use_pixel_coordinates(SIZE, SIZE);
    fill(0, 0, 10, 10, BLUE);
    CHECK(eglWaitGL());
    CHECK_EQUAL(x_pixel(pixmap, 1, SIZE - 1), BLUE);
    x_fill(pixmap, 0, 0, 1, 1, GREEN);
    CHECK(eglWaitNative(EGL_CORE_NATIVE_ENGINE));
    CHECK_EQUAL(gl_pixel(0, SIZE - 1), GREEN);
    CHECK_EQUAL(gl_pixel(50, 50), RED);
}

TEST(the_back_buffer_can_be_copied_to_a_pixmap) {
    set_up();
    EGLSurface surface = bind_window(create_plain_window(), NULL);
    Pixmap pixmap = create_pixmap(SIZE);
    clear(RED);
    CHECK(eglSwapBuffers(egl, surface));
    fill(0, 0, 10, 10, BLUE);
    CHECK(eglCopyBuffers(egl, surface, pixmap) && shows_read_buffer(pixmap));
    CHECK_EQUAL(x_pixel(pixmap, 1, SIZE - 1), BLUE);
    CHECK_FAILS(eglCopyBuffers(egl, surface, create_pixmap(SIZE + 1)), EGL_BAD_MATCH);
    CHECK_FAILS(eglCopyBuffers(egl, surface, 0), EGL_BAD_NATIVE_PIXMAP);
}

TEST(the_default_display_has_its_own_connection) {
    open_display();
    Window window = create_plain_window();
    XSync(display, False);
    use_display(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    config = first_config(NULL);
    context = new_context(config, NULL);
    EGLSurface surface = bind_window(window, NULL);
    clear(GREEN);
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient());
    CHECK_EQUAL(x_pixel(window, 1, 1), GREEN);
    EGLDisplay no_screen =
        eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, display, WIDE_LIST(EGL_PLATFORM_X11_SCREEN_KHR, 9));
    CHECK_FAILS(eglInitialize(no_screen, NULL, NULL), EGL_NOT_INITIALIZED);
}

TEST(the_x_display_may_close_first) {
    for (int round = 0; round < 3; round++) {
        set_up();
        Window window = create_plain_window();
        EGLSurface surface = bind_window(window, NULL);
        clear(BLUE);
        CHECK(eglSwapBuffers(egl, surface) && shows_read_buffer(window));
        XCloseDisplay(display);
        clear(RED);
        CHECK_FAILS(eglSwapBuffers(egl, surface), EGL_BAD_NATIVE_WINDOW);
    }
    CHECK(eglTerminate(egl) && eglReleaseThread());
}

TEST(egl_and_glx_take_turns_on_a_window) {
    set_up();
    Window window = create_plain_window();
    EGLSurface surface = eglCreateWindowSurface(egl, config, window, NULL);
    GLXContext glx_context = create_context(choose_config(true), NULL);
    /* Each repeats its last frame, which it would not send again if it knew nothing of the other. */
    for (int round = 0; round < 3; round++) {
        bind_surface(surface, context);
        clear(RED);
        CHECK(eglSwapBuffers(egl, surface));
        CHECK_EQUAL(x_pixel(window, 1, 1), RED);
        bind_surface(EGL_NO_SURFACE, EGL_NO_CONTEXT);

        CHECK(glXMakeCurrent(display, window, glx_context));
        clear(BLUE);
        glXSwapBuffers(display, window);
        CHECK_EQUAL(x_pixel(window, 1, 1), BLUE);
        CHECK(glXMakeCurrent(display, None, NULL));
    }
    CHECK_EQUAL(XPending(display), 0);
}
