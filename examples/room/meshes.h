/* Smooth, textured solids for the actors, drawn with the current colour and texture. */
#ifndef ROOM_MESHES_H
#define ROOM_MESHES_H

#include "vec.h"

/* A circle round the y axis, moved off it by lean along z. */
typedef struct {
    float radius, y, lean;
} Ring;

/* A skin over rings that run from the bottom up. pleats is the depth of its folds, as a part of the radius.
 */
void draw_lathe(const Ring *rings, int count, float pleats);
void draw_ball(Vec centre, Vec radii);
/* A tapering tube, open at both ends. */
void draw_limb(Vec from, Vec to, float from_radius, float to_radius);
/* A flat band round the y axis. */
void draw_hoop(float radius, float half_width);

#endif
