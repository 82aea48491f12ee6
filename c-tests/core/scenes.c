/* The helpers of scenes.h that check errors, draw simple shapes and read pixels back. */
#include "scenes.h"

#include <stdio.h>
#include <string.h>

void check_error(GLenum expected, const char *code, const char *file, int line) {
    GLenum error = glGetError();
    const char *message = tglGetErrorMessage();
    bool panicked = strstr(message, "internal error") != NULL;
    if (error != expected || panicked) fprintf(stderr, "last message: %s\n", message);
    check_equal(error, expected, code, file, line);
    check_equal(panicked, false, "looking for a panic", file, line);
    if (error)
        check_equal(strstr(message, "gl") != NULL, true, "looking for the call in the message", file, line);
}

TGLContext *open_context(int size) {
    TGLContext *context = tglCreateContext(size, size, TGL_FORMAT_RGBA8888, NULL);
    CHECK(tglMakeCurrent(context));
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, size, size, 0, -size, size);
    glMatrixMode(GL_MODELVIEW);
    return context;
}

void clear_to(uint32_t colour) {
    glClearColor((colour >> 16) / 255.0f, (colour >> 8 & 255) / 255.0f, (colour & 255) / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void fill_rect(int x, int y, int width, int height, uint32_t colour) {
    glColor3ub(colour >> 16, colour >> 8 & 255, colour & 255);
    glRecti(x, y, x + width, y + height);
}

void draw_textured_square(int size) {
    glColor3f(1, 1, 1);
    glBegin(GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; corner++) {
        glTexCoord2i(corner % 2, corner / 2);
        glVertex2i(corner % 2 * size, corner / 2 * size);
    }
    glEnd();
}

GLuint use_texture(int width, int height, GLenum format, const void *bytes) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE, bytes);
    glEnable(GL_TEXTURE_2D);
    return texture;
}

TGLBlitImage *make_image(int width, int height, GLenum format, int pixel_size, const void *pixels) {
    TGLBlitImage *image = tglGenBlitImage();
    tglUploadBlitImage(image, &(TGLSurface){(void *)pixels, width, height, width * pixel_size, format}, 0,
                       false);
    return image;
}

/* The current context's own pixels, with every call so far drawn in them. */
static TGLSurface current_surface(void) {
    TGLSurface surface = {0};
    tglGetSurface(&surface);
    CHECK_EQUAL(surface.format, TGL_FORMAT_RGBA8888);
    return surface;
}

static uint32_t colour_at(const TGLSurface *surface, int x, int y) {
    const uint8_t *bytes = (const uint8_t *)surface->pixels + y * surface->pitch + x * 4;
    return (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

uint32_t pixel_at(int x, int y) {
    TGLSurface surface = current_surface();
    return colour_at(&surface, x, y);
}

int count_pixels(uint32_t colour) {
    TGLSurface surface = current_surface();
    int count = 0;
    for (int y = 0; y < surface.height; y++)
        for (int x = 0; x < surface.width; x++) count += colour_at(&surface, x, y) == colour;
    return count;
}

uint64_t surface_checksum(void) {
    TGLSurface surface = current_surface();
    uint64_t sum = 0;
    for (int y = 0; y < surface.height; y++)
        for (int x = 0; x < surface.width; x++) sum = (sum + colour_at(&surface, x, y)) * 1099511628211u;
    return sum;
}

GLint get_integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}
