/* pixman's compositor, with sprites premultiplied beforehand. */
#include "backend.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

struct Sprite {
    pixman_image_t *image;
    pixman_op_t copy;
    int width, height;
};
static pixman_image_t *frame;

void backend_open(int width, int height) {
    frame = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0);
}
void backend_present(void) {}
const uint32_t *backend_row(int y) {
    return pixman_image_get_data(frame) + y * pixman_image_get_stride(frame) / 4;
}

static uint32_t premultiply(uint32_t pixel) {
    uint32_t alpha = pixel >> 24, result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ((pixel >> shift & 0xff) * alpha + 127) / 255 << shift;
    return result;
}

Sprite *sprite_new(const uint32_t *pixels, int width, int height, SpriteKind kind) {
    Sprite *sprite = malloc(sizeof *sprite);
    *sprite = (Sprite){pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0),
                       kind == SPRITE_OPAQUE ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, width, height};
    uint32_t *data = pixman_image_get_data(sprite->image);
    for (int i = 0; i < width * height; i++)
        data[i] = kind == SPRITE_KEYED && pixels[i] == SPRITE_KEY ? 0 : premultiply(pixels[i]);
    return sprite;
}

static void composite(pixman_op_t op, Sprite *sprite, pixman_image_t *mask, int x, int y) {
    pixman_image_composite32(op, sprite->image, mask, frame, 0, 0, 0, 0, x, y, sprite->width, sprite->height);
}

void sprite_copy(Sprite *sprite, int x, int y) { composite(sprite->copy, sprite, NULL, x, y); }
void sprite_blend(Sprite *sprite, int x, int y) { composite(PIXMAN_OP_OVER, sprite, NULL, x, y); }

void sprite_add_tinted(Sprite *sprite, int x, int y, float red, float green, float blue) {
    pixman_image_t *tint =
        pixman_image_create_solid_fill(&(pixman_color_t){red * 65535, green * 65535, blue * 65535, 65535});
    pixman_image_set_component_alpha(tint, true);
    composite(PIXMAN_OP_ADD, sprite, tint, x, y);
    pixman_image_unref(tint);
}

void sprite_blend_turned(Sprite *sprite, int x, int y, int size, float degrees) {
    double angle = degrees * M_PI / 180, scale = (double)sprite->width / size;
    double c = cos(angle) * scale, s = sin(angle) * scale, half = size / 2.0, centre = sprite->width / 2.0;
    int margin = ceil(half * (fabs(cos(angle)) + fabs(sin(angle)) - 1));
    struct pixman_f_transform to_source = {
        {{c, s, centre - (c + s) * half}, {-s, c, centre - (c - s) * half}, {0, 0, 1}}};
    pixman_transform_t fixed;
    pixman_transform_from_pixman_f_transform(&fixed, &to_source);
    pixman_image_set_transform(sprite->image, &fixed);
    pixman_image_composite32(PIXMAN_OP_OVER, sprite->image, NULL, frame, -margin, -margin, 0, 0, x - margin,
                             y - margin, size + 2 * margin, size + 2 * margin);
}
