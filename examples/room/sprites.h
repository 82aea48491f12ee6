/* Flames, halos, sparks and dust: blits that add their light to the picture. */
#ifndef ROOM_SPRITES_H
#define ROOM_SPRITES_H

void sprites_load(void);

/* A blit has no depth, so these come before and after the actors. */
void sprites_draw_behind(float seconds);
void sprites_draw_in_front(float seconds);

#endif
