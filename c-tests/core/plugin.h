/* The interface of the test plug-in: a shared library that contains libtgl.a, and thread-local data of its
   own. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include <stdbool.h>

/* The plug-in exports one of these, under the name "plugin". */
typedef struct {
    /* Makes a square context with this many pixels a side current on the calling thread. */
    bool (*open_context)(int size, int threads);
    void (*destroy_context)(void);
    /* Draws over the whole surface with glVertex, and returns whether the pixels are right. */
    bool (*draw)(void);
    /* Queues a frame that keeps the worker threads busy, and does not wait for it. */
    bool (*queue_frame)(void);
    /* Whether the calling thread has a current context. */
    bool (*has_context)(void);
    /* Makes the plug-in's destructor draw with worker threads, and store whether the pixels were right. */
    void (*draw_when_unloaded)(bool *result);
} Plugin;

enum { PLUGIN_MAX_SIZE = 512 };

#endif
