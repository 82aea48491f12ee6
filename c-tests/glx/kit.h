/* What the GLX tests share. They are built against the system's libGL, and know nothing of tgl but its name.
 */
#ifndef GLX_KIT_H
#define GLX_KIT_H

#include <GL/glx.h>
#include <stdbool.h>
#include <stdint.h>

#include "harness.h"

#define RED 0xff0000u
#define GREEN 0x00ff00u
#define BLUE 0x0000ffu

/* The function called name, as a pointer of the given type. */
#define LOOK_UP(type, name) ((type)glXGetProcAddress((const GLubyte *)name))

/* GLX's errors, counted from the extension's first code. They are in GL/glxproto.h, which is not for
 * programs. */
enum {
    BAD_CONTEXT_STATE = 1,
    BAD_DRAWABLE = 2,
    BAD_PIXMAP = 3,
    BAD_CONFIG = 9,
    BAD_PBUFFER = 10,
    BAD_WINDOW = 12
};

/* The connection that every helper here uses. */
extern Display *display;

/* Opens a new connection as display, with an error handler that keeps errors for take_error. */
void open_display(void);
/* The code of the first error since the last call, or 0. */
int take_error(void);
/* The error code on this server for one of the BAD_ numbers above. */
int glx_error(int number);

/* The first config that glXChooseFBConfig gives for an attribute list. */
GLXFBConfig best_config(const int *attributes);
/* The best config that has a depth buffer. */
GLXFBConfig choose_config(bool double_buffered);
int config_attribute(GLXFBConfig config, int name);
/* The first value that glGetIntegerv gives. */
int gl_integer(GLenum name);

GLXContext create_context(GLXFBConfig config, GLXContext share);
/* These two call glXCreateContextAttribsARB, and return NULL if it fails. */
GLXContext create_context_with(GLXFBConfig config, const int *attributes);
GLXContext create_context_of_version(GLXFBConfig config, int major, int minor);
/* An X window with the config's visual, mapped at the screen's corner, with no events selected. */
Window create_window(GLXFBConfig config, int width, int height);
GLXPbuffer create_pbuffer(GLXFBConfig config, int width, int height);

/* These draw and read through OpenGL. Colours are 0xRRGGBB, and positions count from the bottom. */
void clear(uint32_t color);
void use_pixel_coordinates(int width, int height);
void fill(int x, int y, int width, int height, uint32_t color);
uint32_t gl_pixel(int x, int y);

/* These draw and read through X. Colours are the drawable's pixel values, and positions count from the top.
 */
uint32_t x_pixel(Drawable drawable, int x, int y);
void x_fill(Drawable drawable, int x, int y, int width, int height, uint32_t color);
/* Whether the server's picture of the drawable is the read buffer, as nearly as its depth allows. */
bool shows_read_buffer(Drawable drawable);

#endif
