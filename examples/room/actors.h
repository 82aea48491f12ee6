/* The 3D actors: a wizard, his cat and an orrery. */
#ifndef ROOM_ACTORS_H
#define ROOM_ACTORS_H

#include "vec.h"

void actors_load(void);
void actors_draw(float seconds);

Vec wizard_position(float seconds);
/* The crystal on his staff. */
Vec crystal_position(float seconds);

#endif
