/* The helpers that egl_kit.h declares. */
#include "egl_kit.h"

#include <string.h>

EGLDisplay egl;

void use_display(EGLDisplay new_display) {
    EGLint major = 0;
    EGLint minor = 0;
    egl = new_display;
    CHECK(eglInitialize(egl, &major, &minor) && major == 1 && minor == 5);
    CHECK(!strcmp(eglQueryString(egl, EGL_VENDOR), "tgl"));
    CHECK(eglBindAPI(EGL_OPENGL_API));
}

void use_surfaceless_display(void) {
    use_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
}

EGLConfig first_config(const EGLint *attributes) {
    EGLConfig config = NULL;
    EGLint count = 0;
    CHECK(eglChooseConfig(egl, attributes, &config, 1, &count) && count == 1);
    return config;
}

EGLConfig pbuffer_config(void) {
    return first_config(
        LIST(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_DEPTH_SIZE, 1));
}

EGLContext new_context(EGLConfig config, EGLContext share) {
    EGLContext context = eglCreateContext(egl, config, share, NULL);
    CHECK(context);
    return context;
}

EGLSurface new_pbuffer(EGLConfig config, int width, int height) {
    EGLSurface pbuffer = eglCreatePbufferSurface(egl, config, LIST(EGL_WIDTH, width, EGL_HEIGHT, height));
    CHECK(pbuffer);
    return pbuffer;
}

void bind_surface(EGLSurface surface, EGLContext context) {
    CHECK(eglMakeCurrent(egl, surface, surface, context));
}

EGLint config_value(EGLConfig config, EGLint name) {
    EGLint value = -2;
    CHECK(eglGetConfigAttrib(egl, config, name, &value));
    return value;
}

EGLint surface_value(EGLSurface surface, EGLint name) {
    EGLint value = -2;
    CHECK(eglQuerySurface(egl, surface, name, &value));
    return value;
}

GLuint bind_new_framebuffer(int size, int samples) {
    GLuint framebuffer = 0;
    GLuint renderbuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, size, size);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return renderbuffer;
}

void clear_to(uint32_t color) {
    glClearColor((color >> 16) / 255.0f, (color >> 8 & 0xff) / 255.0f, (color & 0xff) / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

uint32_t color_at(int x, int y) {
    uint32_t color = 0;
    glReadPixels(x, y, 1, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, &color);
    return color & 0xffffff;
}
