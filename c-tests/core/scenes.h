/* Contexts, drawings and pixel reads for the tests. Colours are 0xRRGGBB, and y counts from the top. */
#ifndef SCENES_H
#define SCENES_H

#include <tgl.h>

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

/* The pixels on a side of most tests' contexts, and of those that the busy scene is drawn in. */
enum { SMALL_SIZE = 64, BUSY_SIZE = 320 };

/* Makes a call, which must raise this error and no other, and leave a message that names a function. */
#define CHECK_ERROR(error, call)                                                                             \
    (check_error(GL_NO_ERROR, "what came before", __FILE__, __LINE__), (void)(call),                         \
     check_error(error, #call, __FILE__, __LINE__))
#define CHECK_NO_ERROR() check_error(GL_NO_ERROR, "glGetError()", __FILE__, __LINE__)
/* Checks the result of glGetError, and that tgl has caught no panic. */
void check_error(GLenum expected, const char *code, const char *file, int line);

/* Makes a square RGBA8888 context current, with a projection in which coordinates are pixels. */
TGLContext *open_context(int size);

/* Clears the colour buffer to `colour`, and the depth and stencil buffers too. */
void clear_to(uint32_t colour);
/* Draws a rectangle with glRect. */
void fill_rect(int x, int y, int width, int height, uint32_t colour);
/* Draws a white square at the top left, with texture coordinates from 0 to 1. */
void draw_textured_square(int size);
/* Binds and enables a new texture that needs no mipmaps. */
GLuint use_texture(int width, int height, GLenum format, const void *bytes);
/* Makes a blit image from unpadded rows, with `pixel_size` bytes a pixel. */
TGLBlitImage *make_image(int width, int height, GLenum format, int pixel_size, const void *pixels);

/* Draws the busy scene: lit, textured, fogged and blended triangles, lines and points, and a blit. It is
   enough work to start the worker threads. The context's size must be BUSY_SIZE, and `step` moves the scene
   to the right. */
void draw_busy_scene(int step);
/* Draws and presents steps 0 to 2 of the busy scene in a new context, destroys that, and returns the last
   step's checksum. */
uint64_t render_busy_scene(int threads);
/* Draws one step of the busy scene, and queues it with tglQueueFrame. */
TGLFrame queue_busy_frame(int step);
/* Opens a context with four threads, and queues steps 0 and 1 of the busy scene without waiting for them. */
void start_frames_in_flight(void);

/* The colour of one pixel of the current context. */
uint32_t pixel_at(int x, int y);
/* The number of the current context's pixels that have this colour. */
int count_pixels(uint32_t colour);
/* A hash of the colours of all of the current context's pixels. */
uint64_t surface_checksum(void);
/* The result of glGetIntegerv, for state that is one number. */
GLint get_integer(GLenum name);

#ifdef __cplusplus
}
#endif

#endif
