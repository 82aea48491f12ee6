/* The test plug-in. The build sets THREAD_LOCAL_BYTES, the size of its own thread-local data. */
#include <stddef.h>
#include <tgl.h>

#include "plugin.h"

static _Thread_local volatile char own_data[THREAD_LOCAL_BYTES];

/* Where the destructor stores its result, or NULL if it is not to draw. */
static bool *destructor_result;

static bool open_context(int size, int threads) {
    own_data[THREAD_LOCAL_BYTES - 1]++;
    return tglMakeCurrent(tglCreateContext(size, size, TGL_FORMAT_RGBA8888, NULL)) &&
           tglSetOption(TGL_THREADS, threads);
}

static void destroy_context(void) { tglDestroyContext(tglGetCurrentContext()); }

/* Adds layers of dim red to a black surface. They are blended, so that none can be skipped. */
static void draw_layers(int layers) {
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glColor3ub(10, 0, 0);
    glBegin(GL_TRIANGLES);
    for (int layer = 0; layer < layers; layer++) {
        glVertex3f(-1, -1, 0.5f);
        glVertex3i(3, -1, 0);
        glVertex3dv((const GLdouble[]){-1, 3, 0.25});
    }
    glEnd();
}

static bool draw(void) {
    draw_layers(4);
    GLubyte rgba[4] = {0};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] == 40 && glGetError() == GL_NO_ERROR;
}

static bool queue_frame(void) {
    static uint16_t pixels[PLUGIN_MAX_SIZE][PLUGIN_MAX_SIZE];
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    draw_layers(20);
    return tglQueueFrame(
               &(TGLSurface){pixels, viewport[2], viewport[3], sizeof *pixels, TGL_FORMAT_RGB565}) != 0;
}

static bool has_context(void) { return glGetString(GL_VERSION) != NULL; }

static void draw_when_unloaded(bool *result) { destructor_result = result; }

__attribute__((destructor)) static void on_unload(void) {
    if (destructor_result) *destructor_result = open_context(PLUGIN_MAX_SIZE, 4) && draw();
}

const Plugin plugin = {open_context, destroy_context, draw, queue_frame, has_context, draw_when_unloaded};
