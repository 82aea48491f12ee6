/* The background, which a game would load from disk. Here a small ray tracer paints it. */
#ifndef ROOM_BACKGROUND_H
#define ROOM_BACKGROUND_H

#include <stdint.h>

#include "room.h"

typedef struct {
    uint8_t colour[ROOM_HEIGHT][ROOM_WIDTH][3];
    uint16_t depth[ROOM_HEIGHT][ROOM_WIDTH]; /* as OpenGL would give it for the stage's camera */
} Background;

const Background *paint_background(void);

#endif
