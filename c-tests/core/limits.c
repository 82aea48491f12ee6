/* The limits that tgl states, and calls that ask for almost endless work. A test of the second kind fails by
   reaching the harness's time limit. */
#include <limits.h>
#include <string.h>

#include "scenes.h"

TEST(the_limits_can_be_queried_and_reached) {
    CHECK(!tglCreateContext(16385, 1, TGL_FORMAT_RGBA8888, NULL));
    CHECK(strstr(tglGetErrorMessage(), "16384"));
    CHECK(tglMakeCurrent(tglCreateContext(16384, 2, TGL_FORMAT_RGBA8888, NULL)));
    GLint viewport[2];
    const GLint max_texture_size = get_integer(GL_MAX_TEXTURE_SIZE);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    CHECK(viewport[0] >= 16384 && viewport[1] >= 16384 && max_texture_size >= 8192);
    glRecti(-1, -1, 1, 1);
    CHECK_EQUAL(count_pixels(WHITE), 2 * 16384);
    use_texture(max_texture_size, 1, GL_RGBA, NULL);
    CHECK_ERROR(GL_INVALID_VALUE, use_texture(max_texture_size + 1, 1, GL_RGBA, NULL));
    CHECK_ERROR(GL_INVALID_VALUE, CHECK(!tglResize(1, 16385)));
}

static void call_a_recursive_list(void) {
    open_context(BUSY_SIZE);
    glNewList(1, GL_COMPILE);
    fill_rect(0, 0, 1, 1, RED);
    glTranslatef(1, 0, 0);
    glCallList(1);
    glEndList();
    glCallList(1);
    CHECK_EQUAL(get_integer(GL_MAX_LIST_NESTING), 64);
    CHECK_EQUAL(count_pixels(RED), 64);
}

TEST(a_list_that_calls_itself_stops_at_the_nesting_limit_even_on_a_small_stack) {
    run_on_thread(call_a_recursive_list, 64 << 10);
}

TEST(a_list_that_calls_itself_twice_ends) {
    open_context(SMALL_SIZE);
    glNewList(1, GL_COMPILE);
    glCallList(1);
    glCallList(1);
    glEndList();
    glCallList(1);
    fill_rect(0, 0, 1, 1, RED);
    CHECK_EQUAL(count_pixels(RED), 1);
}

TEST(huge_primitives_cost_what_the_screen_does) {
    open_context(SMALL_SIZE);
    glEnable(GL_LINE_STIPPLE);
    glBegin(GL_LINES);
    glVertex2f(-1e9f, 5.5f);
    glVertex2f(1e9f, 5.5f);
    glEnd();
    CHECK_EQUAL(count_pixels(WHITE), SMALL_SIZE);
    glPointSize(1e9f);
    glBegin(GL_POINTS);
    glVertex2i(SMALL_SIZE / 2, SMALL_SIZE / 2);
    glEnd();
    CHECK_EQUAL(count_pixels(WHITE), SMALL_SIZE * SMALL_SIZE);
}

TEST(huge_images_cost_what_the_screen_does) {
    open_context(SMALL_SIZE);
    TGLBlitTransform transform = tglBlitTransform(-(1 << 29), -(1 << 29));
    transform.destination.width = 1 << 30;
    transform.destination.height = 1 << 30;
    tglBlit(make_image(1, 1, TGL_FORMAT_RGB888, 3, "\xFF\0\0"), &transform);
    CHECK_EQUAL(count_pixels(RED), SMALL_SIZE * SMALL_SIZE);
    glWindowPos2i(0, 0);
    glPixelZoom(1e9f, 1e9f);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, "\0\xFF\0");
    CHECK_EQUAL(count_pixels(GREEN), SMALL_SIZE * SMALL_SIZE);
    glCopyPixels(0, 0, INT_MAX, INT_MAX, GL_COLOR);
    CHECK_EQUAL(count_pixels(GREEN), SMALL_SIZE * SMALL_SIZE);
}

TEST(a_huge_range_of_lists_costs_what_the_lists_do) {
    open_context(1);
    glNewList(1 << 30, GL_COMPILE);
    glEndList();
    for (int i = 0; i < 1000; i++) glDeleteLists(1, INT_MAX);
    CHECK(!glIsList(1 << 30));
    CHECK_NO_ERROR();
}

TEST(a_reversed_frame_of_many_calls_is_compared_in_linear_time) {
    open_context(BUSY_SIZE);
    for (int frame = 0; frame < 2; frame++) {
        clear_to(BLACK);
        for (int i = 0; i < BUSY_SIZE * BUSY_SIZE; i++) {
            int position = frame ? BUSY_SIZE * BUSY_SIZE - 1 - i : i;
            fill_rect(position % BUSY_SIZE, position / BUSY_SIZE, 2, 1, position % 2 ? RED : BLUE);
        }
        tglPresentBuffer();
        CHECK_EQUAL(pixel_at(1, 7), frame ? BLUE : RED);
    }
}
