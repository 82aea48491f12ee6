/* A wizard's study, drawn as an adventure game would draw it: a painted background with a depth image, 3D
   actors that pass behind the furniture, sprites and text. */
#ifndef ROOM_H
#define ROOM_H

enum { ROOM_WIDTH = 960, ROOM_HEIGHT = 540 };

/* Paints the background and uploads everything to the current context, which owns it from then on. */
void room_load(void);

/* Records the whole frame for a moment in time. It is tgl that works out what changed. */
void room_draw(float seconds);

#endif
