#include "ordinary_frames.h"

#include <math.h>
#include <string.h>

enum { WIDTH = ORDINARY_WIDTH, HEIGHT = ORDINARY_HEIGHT, NOISE_TEXELS = 2048 * 1024 };
enum { FONT_TEXTURE = 1, PICTURE_TEXTURE, COPY_TEXTURE };

/* Every image is a part of this. */
static uint32_t noise[NOISE_TEXELS];
static uint32_t random_state;

/* Returns a number from 0 up to 1. */
static float random_unit(void) {
    random_state = random_state * 1664525u + 1013904223u;
    return (random_state >> 8) / 16777216.0f;
}

/* Binds and enables a texture, which is filled with noise in frame 0. */
static void use_texture(int frame, GLuint name, int width, int height) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, name);
    if (frame > 0) return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise + name);
}

/* Sends the corners of a rectangle, whose texture coordinates start at (s, 0) and span ds by dt. */
static void send_corners(float x, float y, float width, float height, float s, float ds, float dt) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        glTexCoord2f(s + corners[i][0] * ds, corners[i][1] * dt);
        glVertex2f(x + corners[i][0] * width, y + corners[i][1] * height);
    }
}

static void draw_quad(float x, float y, float width, float height) {
    glBegin(GL_QUADS);
    send_corners(x, y, width, height, 0, 1, 1);
    glEnd();
}

/* Fills the viewport with a picture, moved left by `scroll` of its width. */
static void draw_background(int frame, float scroll) {
    use_texture(frame, PICTURE_TEXTURE, 1024, 512);
    glBegin(GL_QUADS);
    send_corners(0, 0, WIDTH, HEIGHT, scroll, 1, 1);
    glEnd();
    glDisable(GL_TEXTURE_2D);
}

/* Draws a page of 8,000 glyphs in one block, less the one whose number is `left_out`. */
static void draw_text(int frame, int left_out) {
    use_texture(frame, FONT_TEXTURE, 512, 512);
    glEnable(GL_BLEND);
    glBegin(GL_QUADS);
    for (int i = 0; i < 8000; i++)
        if (i != left_out) send_corners(i % 160 * 8, i / 160 * 14, 8, 14, i * 7 % 64 / 64.0f, 1 / 64.0f, 14 / 512.0f);
    glEnd();
    glDisable(GL_BLEND);
    glDisable(GL_TEXTURE_2D);
}

/* Returns the host's own picture, of which 16x16 pixels change in each frame. */
static void *patched_screen(int frame) {
    static uint32_t screen[HEIGHT][WIDTH];
    if (frame == 0) memcpy(screen, noise, sizeof screen);
    for (int y = 0; y < 16; y++) memcpy(&screen[100 + y][100], noise + frame * 300 + y * 16, 64);
    return screen;
}

static void a_caret_blinks(int frame) {
    draw_text(frame, -1);
    if (frame % 2) draw_quad(600, 706, 8, 12);
}

static void the_atlas_gains_a_glyph(int frame) {
    use_texture(frame, FONT_TEXTURE, 512, 512);
    glTexSubImage2D(GL_TEXTURE_2D, 0, frame % 64 * 8, 200 + frame / 64 * 16, 8, 14, GL_RGBA, GL_UNSIGNED_BYTE,
                    noise + frame * 200);
    a_caret_blinks(frame);
}

static void a_glyph_is_inserted(int frame) { draw_text(frame, frame % 2 ? 500 : -1); }

static void a_screen_texture_is_patched(int frame) {
    use_texture(frame, PICTURE_TEXTURE, WIDTH, HEIGHT);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 100, 100, 16, 16, GL_RGBA, GL_UNSIGNED_BYTE, noise + frame * 300);
    draw_quad(0, 0, WIDTH, HEIGHT);
}

static void a_screen_texture_is_sent_whole(int frame) {
    use_texture(frame, PICTURE_TEXTURE, WIDTH, HEIGHT);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, patched_screen(frame));
    draw_quad(0, 0, WIDTH, HEIGHT);
}

static void a_blit_image_is_sent_whole(int frame) {
    static TGLBlitImage *image;
    if (frame == 0) image = tglGenBlitImage();
    TGLSurface screen = {patched_screen(frame), WIDTH, HEIGHT, WIDTH * 4, TGL_FORMAT_RGBX8888};
    tglUploadBlitImage(image, &screen, 0, false);
    tglBlitFast(image, 0, 0);
}

/* A thousand squares lie all over the screen, in one buffer and one call. */
static void one_sprite_of_a_batch_moves(int frame) {
    enum { SPRITES = 1000, MOVING = 520 };
    static float corners[SPRITES][4][2];
    if (frame == 0) {
        random_state = 1;
        for (int sprite = 0; sprite < SPRITES; sprite++) {
            float x = random_unit() * 1250;
            float y = random_unit() * 700;
            for (int i = 0; i < 4; i++) {
                corners[sprite][i][0] = x + (i == 1 || i == 2) * 20;
                corners[sprite][i][1] = y + (i >= 2) * 20;
            }
        }
        glBindBuffer(GL_ARRAY_BUFFER, 1);
        glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_DYNAMIC_DRAW);
        glEnableClientState(GL_VERTEX_ARRAY);
        glVertexPointer(2, GL_FLOAT, 0, NULL);
    }
    for (int i = 0; i < 4; i++) corners[MOVING][i][0] += frame % 2 ? 3 : -3;
    glBufferSubData(GL_ARRAY_BUFFER, MOVING * sizeof *corners, sizeof *corners, corners[MOVING]);
    glDrawArrays(GL_QUADS, 0, 4 * SPRITES);
}

static void rain_falls(int frame) {
    draw_background(frame, 0);
    glPointSize(2);
    glBegin(GL_POINTS);
    random_state = 1;
    for (int i = 0; i < 50; i++) {
        float x = random_unit() * WIDTH;
        float y = random_unit() * HEIGHT;
        glVertex2f(x, fmodf(y + frame * 3, HEIGHT));
    }
    glEnd();
}

static void a_rubber_band_grows(int frame) {
    draw_background(frame, 0);
    glBegin(GL_LINE_LOOP);
    send_corners(100, 100, 900 + frame, 500 + frame, 0, 0, 0);
    glEnd();
}

static void a_map_scrolls_under_a_panel(int frame) {
    draw_background(frame, frame / 1024.0f);
    draw_quad(0, 0, 1120, HEIGHT);
}

static void a_pixel_is_read_in_mid_frame(int frame) {
    uint32_t pixel;
    draw_background(frame, 0);
    glReadPixels(10, 10, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    a_caret_blinks(frame);
}

static void a_still_mirror_is_copied(int frame) {
    glViewport(0, 0, 256, 256);
    draw_background(frame, 0);
    use_texture(frame, COPY_TEXTURE, 256, 256);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 256, 256);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClear(GL_COLOR_BUFFER_BIT);
    a_caret_blinks(frame);
    use_texture(frame, COPY_TEXTURE, 256, 256);
    draw_quad(900, 400, 256, 256);
}

/* The page moves in three frames of every fifteen. */
static void the_page_moves_in_bursts(int frame) {
    glPushMatrix();
    glTranslatef(frame / 15 * 3 + fminf(frame % 15, 2), 0, 0);
    draw_text(frame, -1);
    glPopMatrix();
}

#define FRAMES(name) {#name, name}

const OrdinaryFrames ordinary_frames[ORDINARY_FRAME_KINDS] = {
    FRAMES(a_caret_blinks),
    FRAMES(the_atlas_gains_a_glyph),
    FRAMES(a_glyph_is_inserted),
    FRAMES(a_screen_texture_is_patched),
    FRAMES(a_screen_texture_is_sent_whole),
    FRAMES(a_blit_image_is_sent_whole),
    FRAMES(one_sprite_of_a_batch_moves),
    FRAMES(rain_falls),
    FRAMES(a_rubber_band_grows),
    FRAMES(a_map_scrolls_under_a_panel),
    FRAMES(a_pixel_is_read_in_mid_frame),
    FRAMES(a_still_mirror_is_copied),
    FRAMES(the_page_moves_in_bursts),
};

TGLContext *start_ordinary_context(bool dirty_rects) {
    random_state = 0;
    for (int i = 0; i < NOISE_TEXELS; i++) {
        random_unit();
        noise[i] = random_state ^ random_state >> 15;
    }
    TGLContext *context = tglCreateContext(WIDTH, HEIGHT, TGL_FORMAT_BGRX8888, NULL);
    tglMakeCurrent(context);
    tglSetOption(TGL_DIRTY_RECTS, dirty_rects);
    glOrtho(0, WIDTH, 0, HEIGHT, -1, 1);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return context;
}

void present_ordinary_frame(const OrdinaryFrames *frames, int frame) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    frames->draw(frame);
    tglPresentBuffer();
}
