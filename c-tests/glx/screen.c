/* What the X server shows of a window. piglit reads only OpenGL's buffers, so it cannot tell. */
#include "kit.h"

enum { WIDTH = 301, HEIGHT = 203, BACKGROUND = 0x204060 };

static Window window;
static GLXContext context;

static void open_window(bool double_buffered) {
    open_display();
    GLXFBConfig config = choose_config(double_buffered);
    window = create_window(config, WIDTH, HEIGHT);
    context = create_context(config, NULL);
    CHECK(glXMakeCurrent(display, window, context));
    use_pixel_coordinates(WIDTH, HEIGHT);
    glReadBuffer(GL_FRONT);
}

static void close_window(void) {
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(glXMakeCurrent(display, None, NULL));
    glXDestroyContext(display, context);
    XDestroyWindow(display, window);
    CHECK(take_error() == 0);
    XCloseDisplay(display);
}

/* Draws a still background and a square whose place and colour depend on step. */
static void draw(int step) {
    clear(BACKGROUND);
    fill(100, 60, 90, 70, GREEN);
    fill(step * 7 % 280, step * 13 % 180, 21, 23, RED + step);
}

static void swap(int step) {
    draw(step);
    glXSwapBuffers(display, window);
}

/* Briefly covers part of the window, which loses its pixels there. No request is flushed. */
static void cover_and_uncover(void) {
    Window cover = XCreateSimpleWindow(display, DefaultRootWindow(display), 40, 30, 200, 150, 0, 0, 0);
    XMapRaised(display, cover);
    XDestroyWindow(display, cover);
}

TEST(partial_swaps_add_up_to_the_picture) {
    open_window(true);
    for (int step = 0; step < 200; step++) {
        swap(step);
        if (step % 20 == 0) CHECK(shows_read_buffer(window));
    }
    CHECK(shows_read_buffer(window) && gl_pixel(150, 100) == GREEN);
    close_window();
}

TEST(a_swap_sends_only_what_changed_until_x_is_waited_for) {
    open_window(true);
    swap(0);
    x_fill(window, WIDTH - 4, 0, 4, 4, 0x1f);
    swap(1);
    CHECK(x_pixel(window, WIDTH - 1, 0) == 0x1f);
    glXWaitX();
    swap(1);
    CHECK(shows_read_buffer(window));
    close_window();
}

static void check_uncovering(bool double_buffered) {
    open_window(double_buffered);
    for (int round = 0; round < 20; round++) {
        draw(3);
        if (double_buffered)
            glXSwapBuffers(display, window);
        else
            glFlush();
        CHECK(shows_read_buffer(window));
        cover_and_uncover();
    }
    CHECK(!shows_read_buffer(window));
    close_window();
}

TEST(an_uncovered_window_gets_an_unchanged_frame_at_a_swap) { check_uncovering(true); }
TEST(an_uncovered_window_gets_an_unchanged_frame_at_a_flush) { check_uncovering(false); }

TEST(the_program_gets_its_own_events_and_no_others) {
    XEvent event;
    open_window(true);
    swap(0);
    cover_and_uncover();
    swap(0);
    XSync(display, False);
    CHECK(XPending(display) == 0);
    XSelectInput(display, window, ExposureMask);
    cover_and_uncover();
    swap(0);
    CHECK(shows_read_buffer(window) && XCheckTypedWindowEvent(display, window, Expose, &event));
    close_window();
}

TEST(a_resized_window_is_whole_at_once) {
    static const int sizes[][2] = {{640, 481}, {97, 33}, {WIDTH, HEIGHT}, {1, 1}, {WIDTH, HEIGHT}};
    open_window(true);
    swap(0);
    for (int i = 0; i < COUNT(sizes); i++) {
        int width = sizes[i][0];
        int height = sizes[i][1];
        XResizeWindow(display, window, width, height);
        use_pixel_coordinates(width, height);
        draw(5);
        fill(width - 1, height - 1, 1, 1, BLUE);
        glXSwapBuffers(display, window);
        CHECK(shows_read_buffer(window) && gl_pixel(width - 1, height - 1) == BLUE);
    }
    close_window();
}

TEST(a_resize_is_seen_without_a_new_viewport) {
    open_window(true);
    swap(0);
    XResizeWindow(display, window, 2 * WIDTH, 2 * HEIGHT);
    XSync(display, False);
    swap(0);
    CHECK(shows_read_buffer(window) && gl_pixel(2 * WIDTH - 1, 2 * HEIGHT - 1) == BACKGROUND);
    close_window();
}

TEST(a_flush_shows_the_front_buffer_and_not_the_back) {
    open_window(true);
    swap(0);
    glDrawBuffer(GL_FRONT);
    fill(200, 150, 10, 10, BLUE);
    glDrawBuffer(GL_BACK);
    clear(RED);
    glFlush();
    CHECK(shows_read_buffer(window) && gl_pixel(205, 155) == BLUE && gl_pixel(250, 10) == BACKGROUND);
    close_window();
}

TEST(a_window_can_be_swapped_when_it_is_not_current) {
    open_window(true);
    draw(9);
    CHECK(glXMakeCurrent(display, None, NULL));
    glXSwapBuffers(display, window);
    CHECK(glXMakeCurrent(display, window, context));
    CHECK(shows_read_buffer(window) && gl_pixel(150, 100) == GREEN);
    close_window();
}

TEST(a_pixmap_of_the_screens_depth_is_shared_with_x) {
    open_display();
    GLXFBConfig config = choose_config(false);
    Pixmap pixmap =
        XCreatePixmap(display, DefaultRootWindow(display), WIDTH, HEIGHT, DefaultDepth(display, 0));
    x_fill(pixmap, 0, 0, WIDTH, HEIGHT, DefaultVisual(display, 0)->red_mask);
    CHECK(glXMakeCurrent(display, glXCreatePixmap(display, config, pixmap, NULL),
                         create_context(config, NULL)));
    use_pixel_coordinates(WIDTH, HEIGHT);
    fill(10, 20, 30, 40, BACKGROUND);
    glXWaitGL();
    CHECK(shows_read_buffer(pixmap) && gl_pixel(0, 0) == RED && gl_pixel(10, 20) == BACKGROUND);
}
