/* tgl's own surface and blits. */
#include "backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <tgl.h>

static TGLSurface frame;

void backend_open(int width, int height) {
    if (!tglMakeCurrent(tglCreateContext(width, height, TGL_FORMAT_BGRA8888, NULL))) {
        fprintf(stderr, "cannot create a tgl context: %s\n", tglGetErrorMessage());
        exit(1);
    }
}

void backend_present(void) {
    tglPresentBuffer();
    tglGetSurface(&frame);
}

const uint32_t *backend_row(int y) {
    return (const uint32_t *)((const char *)frame.pixels + y * frame.pitch);
}

static Sprite *upload(TGLSurface surface, bool keyed) {
    TGLBlitImage *image = tglGenBlitImage();
    tglUploadBlitImage(image, &surface, SPRITE_KEY, keyed);
    return (Sprite *)image;
}

Sprite *sprite_new(const uint32_t *pixels, int width, int height, SpriteKind kind) {
    return upload((TGLSurface){(void *)pixels, width, height, width * 4, TGL_FORMAT_BGRA8888},
                  kind == SPRITE_KEYED);
}

Sprite *depth_image_new(const uint16_t *depths, int width, int height) {
    return upload((TGLSurface){(void *)depths, width, height, width * 2, TGL_FORMAT_DEPTH16}, false);
}

static void blit_blended(Sprite *sprite, const TGLBlitTransform *transform, GLenum destination_factor) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, destination_factor);
    tglBlit((TGLBlitImage *)sprite, transform);
    glDisable(GL_BLEND);
}

void sprite_copy(Sprite *sprite, int x, int y) { tglBlitFast((TGLBlitImage *)sprite, x, y); }
void depth_image_copy(Sprite *image, int x, int y) { tglBlitZBuffer((TGLBlitImage *)image, x, y); }

void sprite_blend(Sprite *sprite, int x, int y) {
    TGLBlitTransform transform = tglBlitTransform(x, y);
    blit_blended(sprite, &transform, GL_ONE_MINUS_SRC_ALPHA);
}

void sprite_add_tinted(Sprite *sprite, int x, int y, float red, float green, float blue) {
    TGLBlitTransform transform = tglBlitTransform(x, y);
    transform.rTint = red;
    transform.gTint = green;
    transform.bTint = blue;
    blit_blended(sprite, &transform, GL_ONE);
}

void sprite_blend_turned(Sprite *sprite, int x, int y, int size, float degrees) {
    TGLBlitTransform transform = tglBlitTransform(x, y);
    transform.destination.width = transform.destination.height = size;
    transform.rotation = degrees;
    transform.originX = transform.originY = size / 2.0f;
    blit_blended(sprite, &transform, GL_ONE_MINUS_SRC_ALPHA);
}
