/* SDL 2's software surfaces and renderer. */
#include "backend.h"

#include <SDL.h>

struct Sprite {
    SDL_Surface *surface;
    SDL_Texture *texture;
};
static SDL_Surface *frame;
static SDL_Renderer *renderer;

void backend_open(int width, int height) {
    frame = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    renderer = SDL_CreateSoftwareRenderer(frame);
}

void backend_present(void) { SDL_RenderFlush(renderer); }
const uint32_t *backend_row(int y) { return (uint32_t *)frame->pixels + y * frame->pitch / 4; }

Sprite *sprite_new(const uint32_t *pixels, int width, int height, SpriteKind kind) {
    Uint32 format = kind == SPRITE_ALPHA ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888;
    SDL_Surface *borrowed =
        SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 32, width * 4, format);
    Sprite *sprite = SDL_malloc(sizeof *sprite);
    sprite->surface = SDL_DuplicateSurface(borrowed);
    sprite->texture = SDL_CreateTextureFromSurface(renderer, borrowed);
    SDL_FreeSurface(borrowed);
    if (kind == SPRITE_KEYED) {
        SDL_SetColorKey(sprite->surface, SDL_TRUE, SPRITE_KEY);
        SDL_SetSurfaceRLE(sprite->surface, 1);
    }
    return sprite;
}

void sprite_copy(Sprite *sprite, int x, int y) {
    SDL_BlitSurface(sprite->surface, NULL, frame, &(SDL_Rect){.x = x, .y = y});
}
void sprite_blend(Sprite *sprite, int x, int y) { sprite_copy(sprite, x, y); }

void sprite_add_tinted(Sprite *sprite, int x, int y, float red, float green, float blue) {
    SDL_SetSurfaceBlendMode(sprite->surface, SDL_BLENDMODE_ADD);
    SDL_SetSurfaceColorMod(sprite->surface, red * 255 + 0.5f, green * 255 + 0.5f, blue * 255 + 0.5f);
    sprite_copy(sprite, x, y);
}

void sprite_blend_turned(Sprite *sprite, int x, int y, int size, float degrees) {
    SDL_RenderCopyEx(renderer, sprite->texture, NULL, &(SDL_Rect){x, y, size, size}, degrees, NULL,
                     SDL_FLIP_NONE);
}
