/* Blits called from C. Each field of TGLBlitTransform must have its effect, which shows that C and Rust agree
   on the struct's layout. */
#include "scenes.h"

/* A 2x2 RGB565 image: red and green in the top row, blue and white in the bottom row. */
static const uint16_t FOUR_COLORS[] = {0xF800, 0x07E0, 0x001F, 0xFFFF};

/* Opens a context, and returns FOUR_COLORS as a blit image. */
static TGLBlitImage *open_context_with_image(void) {
    open_context(SMALL_SIZE);
    return make_image(2, 2, TGL_FORMAT_RGB565, 2, FOUR_COLORS);
}

TEST(a_blit_counts_from_the_top_left) {
    tglBlitFast(open_context_with_image(), 10, 20);
    CHECK_EQUAL(pixel_at(10, 20), RED);
    CHECK_EQUAL(pixel_at(11, 20), GREEN);
    CHECK_EQUAL(pixel_at(10, 21), BLUE);
    CHECK_EQUAL(count_pixels(BLACK), SMALL_SIZE * SMALL_SIZE - 4);
}

TEST(the_source_is_cut_then_flipped_then_scaled) {
    TGLBlitTransform transform = tglBlitTransform(0, 0);
    transform.source = (TGLRect){0, 1, TGL_WHOLE, 1};
    transform.destination = (TGLRect){4, 8, 10, 3};
    transform.flags = TGL_BLIT_FLIP_HORIZONTAL;
    tglBlitNoBlend(open_context_with_image(), &transform);
    CHECK_EQUAL(pixel_at(4, 8), WHITE);
    CHECK_EQUAL(pixel_at(13, 10), BLUE);
    CHECK_EQUAL(count_pixels(BLUE), 15);
}

TEST(rotation_is_clockwise_about_the_origin) {
    TGLBlitTransform transform = tglBlitTransform(10, 10);
    transform.rotation = 90;
    transform.originX = 2;
    tglBlit(open_context_with_image(), &transform);
    CHECK_EQUAL(pixel_at(11, 8), RED);
    CHECK_EQUAL(pixel_at(11, 9), GREEN);
    CHECK_EQUAL(pixel_at(10, 8), BLUE);
}

TEST(a_tint_scales_each_channel_before_blending) {
    TGLBlitImage *image = open_context_with_image();
    TGLBlitTransform transform = tglBlitTransform(0, 0);
    transform.aTint = 0.2f;
    transform.gTint = 0;
    clear_to(GREEN);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    tglBlit(image, &transform);
    CHECK_EQUAL(pixel_at(1, 1), 0x33FF33);
}

TEST(a_keyed_pixel_is_not_drawn) {
    TGLBlitImage *image = open_context_with_image();
    tglUploadBlitImage(image, &(TGLSurface){(void *)FOUR_COLORS, 2, 2, 4, TGL_FORMAT_RGB565}, 0xF800, true);
    clear_to(WHITE);
    tglBlitFast(image, 0, 0);
    CHECK_EQUAL(pixel_at(0, 0), WHITE);
    CHECK_EQUAL(pixel_at(1, 0), GREEN);
}

TEST(a_depth_image_hides_geometry_behind_it) {
    open_context(SMALL_SIZE);
    clear_to(BLUE);
    /* The rectangle's depth is 0.5, or 0x8000, which lies between the image's two. */
    tglBlitZBuffer(make_image(2, 1, TGL_FORMAT_DEPTH16, 2, (const uint16_t[]){0x7F00, 0x8100}), 0, 0);
    glEnable(GL_DEPTH_TEST);
    fill_rect(0, 0, 2, 1, RED);
    CHECK_EQUAL(pixel_at(0, 0), BLUE);
    CHECK_EQUAL(pixel_at(1, 0), RED);
}
