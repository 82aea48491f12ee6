/* Generated art, the same on every run with the same BENCH_SEED. The caller owns the pixels. */
#ifndef ASSETS_H
#define ASSETS_H

#include "backends/backend.h"

float random_unit(uint32_t index);
uint32_t *make_pattern(int width, int height, uint32_t style);
uint32_t *make_disc(int size, uint32_t style, SpriteKind kind);

#endif
