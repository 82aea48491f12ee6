/* What a scene may ask of a renderer. Each backend implements the part that its scenes need. */
#ifndef BACKEND_H
#define BACKEND_H

#include <stdbool.h>
#include <stdint.h>

void backend_open(int width, int height);
/* Ends the frame. On return every pixel is in memory that the host can read. */
void backend_present(void);
/* Row y of the presented frame, counted from the top, as 0xAARRGGBB. */
const uint32_t *backend_row(int y);

typedef struct Sprite Sprite;
typedef enum { SPRITE_OPAQUE, SPRITE_KEYED, SPRITE_ALPHA } SpriteKind;
#define SPRITE_KEY 0xffff00ffu

/* pixels are 0xAARRGGBB with straight alpha. */
Sprite *sprite_new(const uint32_t *pixels, int width, int height, SpriteKind kind);
void sprite_copy(Sprite *sprite, int x, int y);
void sprite_blend(Sprite *sprite, int x, int y);
void sprite_add_tinted(Sprite *sprite, int x, int y, float red, float green, float blue);
/* Scales to size x size at (x, y), turns clockwise about the centre, and alpha-blends. */
void sprite_blend_turned(Sprite *sprite, int x, int y, int size, float degrees);

Sprite *depth_image_new(const uint16_t *depths, int width, int height);
void depth_image_copy(Sprite *image, int x, int y);

#endif
