/* The room's walls and furniture. */
#ifndef ROOM_FURNISH_H
#define ROOM_FURNISH_H

/* Adds every shape. */
void furnish(void);

#endif
