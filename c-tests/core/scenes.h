/* Contexts, drawings and pixel reads that the tests share. Colours are 0xRRGGBB, and y counts from the top.
 */
#ifndef SCENES_H
#define SCENES_H

#include <tgl.h>

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };
enum { SMALL = 64, BUSY = 320 };

/* Makes a call, which must raise this error and no other, and explain it. */
#define CHECK_ERROR(error, call)                                                                             \
    (check_error(GL_NO_ERROR, "what came before", __FILE__, __LINE__), (void)(call),                         \
     check_error(error, #call, __FILE__, __LINE__))
#define CHECK_NO_ERROR() check_error(GL_NO_ERROR, "glGetError()", __FILE__, __LINE__)
void check_error(GLenum expected, const char *code, const char *file, int line);

/* A current, square RGBA8888 context, in which coordinates are pixels. */
TGLContext *open_context(int size);

void clear_to(uint32_t colour);
void fill(int x, int y, int width, int height, uint32_t colour);
/* A square with texture coordinates from 0 to 1, in white. */
void textured_square(int size);
/* Binds and enables a new texture that needs no mipmaps. */
GLuint use_texture(int width, int height, GLenum format, const void *bytes);
TGLBlitImage *make_image(int width, int height, GLenum format, int pixel_size, const void *pixels);

/* Lit, textured, fogged and blended triangles, lines, points and blits, for a context of size BUSY. It is
   enough work to start the worker threads. */
void draw_busy_scene(int step);
/* Draws and presents a few steps of it in a new context, and returns the last one's checksum. */
uint64_t render_busy_scene(int threads);
TGLFrame queue_busy_frame(int step);
/* Opens a context with four threads, and leaves steps 0 and 1 in flight. */
void start_rendering(void);

uint32_t pixel(int x, int y);
int count_pixels(uint32_t colour);
uint64_t checksum(void);
GLint get_integer(GLenum name);

#ifdef __cplusplus
}
#endif

#endif
