/* What the painted background and the live actors must agree on: the camera, and where the lights are.
   Units are metres. y is up, and the camera looks roughly along -z. */
#ifndef ROOM_STAGE_H
#define ROOM_STAGE_H

#include "room.h"
#include "vec.h"

#define X_AXIS vec(1, 0, 0)
#define Y_AXIS vec(0, 1, 0)
#define Z_AXIS vec(0, 0, 1)

#define BACK_WALL (-3.0f)
#define RIGHT_WALL 4.0f

/* The window is a rectangle from its sill to its spring line, under a half circle. */
#define WINDOW_X (-1.25f)
#define WINDOW_RADIUS 0.85f
#define WINDOW_SILL 1.2f
#define WINDOW_SPRING 2.6f

#define TO_MOON unit(vec(-0.6f, 0.8f, -1))
#define HEARTH vec(3.72f, 0.3f, -0.75f)
#define TABLE vec(-1.6f, 0.82f, 0.15f)
#define CANDLES add(TABLE, vec(-0.5f, 0.5f, -0.05f))
#define ORRERY add(TABLE, vec(0.3f, 0.5f, -0.1f))
#define LANTERN vec(1.75f, 2.85f, -1.6f)

#define EYE vec(-1.9f, 2.15f, 4.9f)
#define NEAR_PLANE 1.0f
#define FAR_PLANE 20.0f
/* The distance from the eye to the picture, in pixels. */
#define FOCAL_LENGTH (1.33f * ROOM_HEIGHT)

typedef struct {
    Vec right, up, forward;
} Camera;

static inline Camera camera(void) {
    Vec forward = unit(sub(vec(0.65f, 1.25f, -2), EYE)), right = unit(cross(forward, Y_AXIS));
    return (Camera){right, cross(right, forward), forward};
}

/* The pixel at which a point shows, and in z the pixels that a metre covers there. */
static inline Vec on_screen(Vec point) {
    Camera view = camera();
    Vec offset = sub(point, EYE);
    float zoom = FOCAL_LENGTH / dot(offset, view.forward);
    return vec(ROOM_WIDTH / 2 + dot(offset, view.right) * zoom, ROOM_HEIGHT / 2 - dot(offset, view.up) * zoom,
               zoom);
}

/* Half the window's width at a height. */
static inline float window_half_width(float y) {
    float rise = greater(y - WINDOW_SPRING, 0);
    return y < WINDOW_SILL ? 0 : sqrtf(greater(WINDOW_RADIUS * WINDOW_RADIUS - rise * rise, 0));
}

/* The flame of one of the table's three candles. */
static inline Vec candle_flame(int index) {
    return add(CANDLES, vec(0.15f * (index - 1), index == 1 ? 0.07f : -0.02f * index, 0));
}

#endif
