/* The solids of the background, and the rays that find them. */
#ifndef ROOM_SHAPES_H
#define ROOM_SHAPES_H

#include <stdbool.h>

#include "vec.h"

typedef enum { BOX, BALL, CYLINDER } Form;
typedef enum { STONE, WOOD, METAL, GLASS, BOOK, PAGE, RUG, BANNER, GLOWING } Material;

typedef struct {
    Material material;
    Vec colour;
} Finish;

typedef struct {
    Form form;
    Finish finish;
    Vec centre, axes[3];
    Vec half;    /* half its size along each of its axes */
    float taper; /* a cylinder's radius is 1 - taper at the top, and 1 + taper at the bottom */
    int seed;
} Shape;

typedef struct {
    const Shape *shape;
    float distance;
} Hit;

/* Later shapes are placed from this origin, turned about the vertical. */
void shapes_place(Vec origin, float degrees);
Shape *shapes_add(Form form, Vec centre, Vec half, Finish finish);
/* Turns a shape about its own centre and one of its own axes. */
void shape_turn(Shape *shape, int axis, float degrees);

/* Call it between the last shape and the first ray. */
void shapes_index(void);
/* The shape is NULL where the ray meets none. */
Hit nearest_hit(Vec origin, Vec direction);
bool is_blocked(Vec origin, Vec direction, float distance);

Vec shape_to_local(const Shape *shape, Vec direction);
/* A box's edges are shaded as if they were rounded over the width of the bevel. */
Vec shape_normal(const Shape *shape, Vec local_point, float bevel);

#endif
