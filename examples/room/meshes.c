#include "meshes.h"

#include <tgl.h>

enum { SIDES = 36, FOLDS = 9 };

static Vec ring_point(Ring ring, int side, float pleats) {
    float angle = 2 * PI * side / SIDES, radius = ring.radius * (1 + pleats * sinf(FOLDS * angle));
    return vec(radius * sinf(angle), ring.y, radius * cosf(angle) + ring.lean);
}

static void lathe_vertex(const Ring *rings, int count, int index, int side, float pleats) {
    Ring below = rings[index > 0 ? index - 1 : 0], above = rings[index < count - 1 ? index + 1 : index];
    /* Widened, so that a ring that has shrunk to a point still has a direction. */
    Ring ring = {rings[index].radius + 1e-4f, rings[index].y, rings[index].lean};
    Vec around = sub(ring_point(ring, side + 1, pleats), ring_point(ring, side - 1, pleats));
    Vec normal = unit(cross(around, sub(ring_point(above, side, pleats), ring_point(below, side, pleats))));
    Vec point = ring_point(rings[index], side, pleats);
    glNormal3f(normal.x, normal.y, normal.z);
    glTexCoord2f(2.0f * side / SIDES, point.y);
    glVertex3f(point.x, point.y, point.z);
}

void draw_lathe(const Ring *rings, int count, float pleats) {
    for (int index = 0; index + 1 < count; index++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int side = 0; side <= SIDES; side++) {
            lathe_vertex(rings, count, index + 1, side, pleats);
            lathe_vertex(rings, count, index, side, pleats);
        }
        glEnd();
    }
}

void draw_ball(Vec centre, Vec radii) {
    Ring rings[9];
    for (int i = 0; i < COUNT(rings); i++) rings[i] = (Ring){sinf(PI * i / 8), -cosf(PI * i / 8), 0};
    glPushMatrix();
    glTranslatef(centre.x, centre.y, centre.z);
    glScalef(radii.x, radii.y, radii.z);
    draw_lathe(rings, COUNT(rings), 0);
    glPopMatrix();
}

void draw_limb(Vec from, Vec to, float from_radius, float to_radius) {
    Vec along = sub(to, from);
    Ring rings[] = {{from_radius, 0, 0}, {to_radius, length(along), 0}};
    glPushMatrix();
    glTranslatef(from.x, from.y, from.z);
    glRotatef(atan2f(along.x, along.z) * 180 / PI, 0, 1, 0);
    glRotatef(atan2f(hypotf(along.x, along.z), along.y) * 180 / PI, 1, 0, 0);
    draw_lathe(rings, COUNT(rings), 0);
    glPopMatrix();
}

void draw_hoop(float radius, float half_width) {
    float inner = radius - half_width;
    Ring rings[] = {{inner, -half_width, 0},
                    {radius, -half_width / 2, 0},
                    {radius, half_width / 2, 0},
                    {inner, half_width, 0},
                    {inner, -half_width, 0}};
    draw_lathe(rings, COUNT(rings), 0);
}
