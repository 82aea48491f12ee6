/* What each thing in the background looks like before it is lit. Colours are linear. */
#ifndef ROOM_MATERIALS_H
#define ROOM_MATERIALS_H

#include "shapes.h"

typedef struct {
    Vec normal, colour;
    Vec highlight; /* the colour of reflected lights */
    Vec glow;      /* light of its own */
} Look;

Look look_of(const Shape *shape, Vec point, Vec to_eye);

/* The night outside, at a point of the window. */
Vec night_sky(float x, float y);

#endif
