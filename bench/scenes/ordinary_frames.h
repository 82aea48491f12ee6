/* Thirteen frames that ordinary programs draw, in each of which little changes. The benchmark times them, and the
   C tests count the cells that they damage. */
#ifndef ORDINARY_FRAMES_H
#define ORDINARY_FRAMES_H

#include <stdbool.h>
#include <tgl.h>

enum { ORDINARY_WIDTH = 1280, ORDINARY_HEIGHT = 720, ORDINARY_FRAME_KINDS = 13 };

typedef struct {
    const char *name;
    /* Draws a frame, after its clear. Frame 0 also makes the textures and buffers. */
    void (*draw)(int frame);
} OrdinaryFrames;

extern const OrdinaryFrames ordinary_frames[ORDINARY_FRAME_KINDS];

/* Makes a context current that these frames can be drawn in. */
TGLContext *start_ordinary_context(bool dirty_rects);
/* Clears, draws and presents one frame. */
void present_ordinary_frame(const OrdinaryFrames *frames, int frame);

#endif
