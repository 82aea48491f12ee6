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

/* The program's connection. Its errors are kept for take_error. */
extern Display *display;

void open_display(void);
/* The code of the first error since the last call, or 0. */
int take_error(void);
int glx_error(int number);

GLXFBConfig choose_config(bool double_buffered);
GLXContext create_context(GLXFBConfig config, GLXContext share);
/* Mapped at the screen's corner, with no events selected. */
Window create_window(GLXFBConfig config, int width, int height);
GLXPbuffer create_pbuffer(GLXFBConfig config, int width, int height);

/* Colours are 0xRRGGBB. GL's positions count from the bottom, and X's from the top. */
void clear(uint32_t color);
void use_pixel_coordinates(int width, int height);
void fill(int x, int y, int width, int height, uint32_t color);
uint32_t gl_pixel(int x, int y);
uint32_t x_pixel(Drawable drawable, int x, int y);
void x_fill(Drawable drawable, int x, int y, int width, int height, uint32_t color);
/* Whether the server's picture of the drawable is the read buffer, as nearly as its depth allows. */
bool shows_read_buffer(Drawable drawable);

#endif
