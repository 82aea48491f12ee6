#include "sprites.h"

#include <tgl.h>

#include "actors.h"
#include "stage.h"

enum { SIZE = 64 };

static TGLBlitImage *halo, *flame, *star;

/* Each takes a point from -1 to 1, with y upwards, and gives the brightness there. */
static float halo_brightness(float x, float y) { return powf(saturate(1 - hypotf(x, y)), 2.5f); }

static float flame_brightness(float x, float y) {
    float height = (y + 1) / 2, width = 2.4f * sqrtf(height) * (1 - height);
    return ramp(width, 0.15f * width, fabsf(x - 0.25f * height * sinf(7 * height))) * ramp(0, 0.25f, height);
}

static float star_brightness(float x, float y) {
    return powf(saturate(1.08f - powf(fabsf(x), 0.6f) - powf(fabsf(y), 0.6f)), 1.3f);
}

static TGLBlitImage *make_sprite(float (*brightness)(float x, float y)) {
    uint8_t pixels[SIZE][SIZE][4];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            pixels[y][x][0] = pixels[y][x][1] = pixels[y][x][2] = 255;
            pixels[y][x][3] =
                (uint8_t)(255 * saturate(brightness((2 * x + 1.0f) / SIZE - 1, 1 - (2 * y + 1.0f) / SIZE)));
        }
    TGLBlitImage *image = tglGenBlitImage();
    tglUploadBlitImage(image, &(TGLSurface){pixels, SIZE, SIZE, sizeof *pixels, TGL_FORMAT_RGBA8888}, 0,
                       false);
    return image;
}

void sprites_load(void) {
    halo = make_sprite(halo_brightness);
    flame = make_sprite(flame_brightness);
    star = make_sprite(star_brightness);
}

/* Adds an image centred on a point of the room. size holds its width and height in metres, and its rotation.
 */
static void shine(TGLBlitImage *image, Vec point, Vec size, Vec colour, float strength) {
    Vec centre = on_screen(point);
    int width = (int)(size.x * centre.z) | 1, height = (int)(size.y * centre.z) | 1;
    TGLBlitTransform transform = {
        .source = {0, 0, TGL_WHOLE, TGL_WHOLE},
        .destination = {(int)centre.x - width / 2, (int)centre.y - height / 2, width, height},
        .rotation = size.z,
        .originX = width / 2.0f,
        .originY = height / 2.0f,
        .aTint = strength,
        .rTint = colour.x,
        .gTint = colour.y,
        .bTint = colour.z,
        .flags = TGL_BLIT_LINEAR,
    };
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    tglBlit(image, &transform);
    glDisable(GL_BLEND);
}

static void glow(Vec point, float size, Vec colour, float strength) {
    shine(halo, point, vec(size, size, 0), colour, strength);
}

/* How far, from 0 to 1, a particle is through a life that repeats. */
static float age(int particle, float seconds, float lifetime) {
    return fraction(seconds / (lifetime * (0.7f + 0.6f * chance(particle, 0, 1))) + chance(particle, 0, 2));
}

static void draw_fire(float seconds) {
    glow(add(HEARTH, vec(0, 0.2f, 0)), 2.6f, vec(1, 0.42f, 0.1f), 0.55f);
    for (int i = 0; i < 30; i++) {
        float life = age(i, seconds, 1.1f), along = chance(i, 1, 0) * 2 - 1;
        float height = (0.85f - 0.45f * fabsf(along)) * (1 - 0.5f * life);
        Vec at =
            add(HEARTH, vec(-0.05f, height / 2 - 0.17f + 0.35f * life, 0.42f * along * (1 - 0.4f * life)));
        Vec size = vec(0.36f * height, height, 9 * sinf(3 * seconds + i) - 10 * along);
        shine(flame, at, size, mix(vec(1, 0.5f, 0.12f), vec(1, 0.14f, 0.01f), life), 0.6f * sinf(PI * life));
    }
    for (int i = 30; i < 42; i++) {
        float life = age(i, seconds, 2);
        Vec drift =
            vec(-0.15f, 0.2f + 0.8f * life, (chance(i, 1, 0) - 0.5f) * 0.8f + 0.08f * sinf(9 * life + i));
        glow(add(HEARTH, drift), 0.06f, vec(1, 0.75f, 0.3f), 2 - 2 * life);
    }
}

/* Motes that sink slowly down the moonbeam. */
static void draw_dust(float seconds) {
    for (int i = 100; i < 124; i++) {
        float life = age(i, seconds, 14);
        Vec pane = vec(WINDOW_X + (chance(i, 1, 0) - 0.5f) * 1.4f,
                       WINDOW_SILL + 0.7f + 1.3f * chance(i, 2, 0), BACK_WALL);
        Vec at = add_scaled(pane, TO_MOON, -0.5f - 1.6f * chance(i, 3, 0) - 0.6f * life);
        glow(at, 0.04f + 0.05f * chance(i, 4, 0), vec(0.75f, 0.88f, 1), 0.9f * sinf(PI * life));
    }
}

void sprites_draw_behind(float seconds) {
    draw_fire(seconds);
    draw_dust(seconds);
    glow(LANTERN, 1.7f, vec(1, 0.62f, 0.22f), 0.65f);
}

void sprites_draw_in_front(float seconds) {
    const Vec magic = {0.35f, 0.95f, 1}, white = {1, 1, 1};
    Vec crystal = crystal_position(seconds);
    glow(crystal, 1.2f, magic, 0.65f + 0.1f * sinf(4 * seconds));
    glow(crystal, 0.3f, white, 1);
    shine(star, crystal, vec(0.7f, 0.7f, 15 + 30 * seconds), white, 1);
    for (int i = 200; i < 210; i++) {
        float life = age(i, seconds, 2.5f);
        Vec offset = turned(vec(0.12f + 0.3f * life, 0.35f * (chance(i, 1, 0) - life), 0), Y_AXIS,
                            77.0f * i + 200 * life);
        shine(star, add(crystal, offset), vec(0.14f, 0.14f, 0), mix(white, magic, life), sinf(PI * life));
    }
    for (int i = 0; i < 3; i++) {
        float flicker = noise(vec(6 * seconds, i * 5.0f, 0));
        Vec at = add(candle_flame(i), vec(0, 0.012f, 0));
        glow(at, 0.6f, vec(1, 0.55f, 0.18f), 0.5f);
        shine(flame, at, vec(0.05f, 0.11f + 0.03f * flicker, 16 * flicker - 8), vec(1, 0.9f, 0.6f), 1);
    }
}
