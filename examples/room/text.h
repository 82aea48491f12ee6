/* Outlined text from a bitmap font, one colour-keyed blit a letter. */
#ifndef ROOM_TEXT_H
#define ROOM_TEXT_H

#include "vec.h"

void text_load(void);

/* Centres the line on x. The font has the small letters, a few capitals and some punctuation. */
void text_draw(const char *line, int x, int y, Vec colour);

#endif
