/* What the EGL tests share. They are built against the system's libEGL, and know nothing of tgl but its name.
 */
#ifndef EGL_KIT_H
#define EGL_KIT_H

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdint.h>

#include "harness.h"

/* The function called name, as a pointer of the given type. */
#define EGL_LOOK_UP(type, name) ((type)eglGetProcAddress(name))
/* An attribute list of these names and values. */
#define LIST(...) ((EGLint[]){__VA_ARGS__, EGL_NONE})
#define WIDE_LIST(...) ((EGLAttrib[]){__VA_ARGS__, EGL_NONE})
/* Checks that a call returns zero, and sets this error. */
#define CHECK_FAILS(call, error) (CHECK(!(call)), CHECK_EQUAL(eglGetError(), error))

/* The display that every helper here uses. */
extern EGLDisplay egl;

/* Initialises a display as egl, checks that it is tgl's, and chooses desktop OpenGL. */
void use_display(EGLDisplay new_display);
void use_surfaceless_display(void);

/* The first config that eglChooseConfig gives for an attribute list. */
EGLConfig first_config(const EGLint *attributes);
/* The best config for pbuffers that has a depth buffer. */
EGLConfig pbuffer_config(void);
EGLContext new_context(EGLConfig config, EGLContext share);
EGLSurface new_pbuffer(EGLConfig config, int width, int height);
/* Makes a context current on one surface, for drawing and reading. */
void bind_surface(EGLSurface surface, EGLContext context);

EGLint config_value(EGLConfig config, EGLint name);
EGLint surface_value(EGLSurface surface, EGLint name);

/* Binds a new framebuffer object with one colour renderbuffer, and returns the renderbuffer. */
GLuint bind_new_framebuffer(int size, int samples);

/* These draw and read through OpenGL. Colours are 0xRRGGBB, and positions count from the bottom. */
void clear_to(uint32_t color);
uint32_t color_at(int x, int y);

#endif
