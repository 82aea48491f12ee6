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

void fill(int x, int y, int width, int height, uint32_t colour) {
    glColor3ub(colour >> 16, colour >> 8 & 255, colour & 255);
    glRecti(x, y, x + width, y + height);
}

void textured_square(int size) {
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

/* From 0 to 1, in steps that a float holds exactly, so that every platform and rounding mode agrees. */
static float scatter(unsigned seed) { return (float)(seed * seed * 2654435761u >> 24) / 256; }

static void draw_scattered(GLenum mode, unsigned vertices, int step) {
    glBegin(mode);
    for (unsigned i = 1; i <= vertices; i++) {
        glColor4f(scatter(i), scatter(i + 100), scatter(i + 200), 0.75f);
        glNormal3f(scatter(i + 300), 0.5f, 0.75f);
        glTexCoord2f(4 * scatter(i + 400), 4 * scatter(i + 500));
        glVertex3f(BUSY * scatter(i + 600) + step, BUSY * scatter(i + 700), -100 * scatter(i + 800));
    }
    glEnd();
}

static _Thread_local TGLBlitImage *busy_image;

void draw_busy_scene(int step) {
    if (!glIsEnabled(GL_FOG)) {
        uint8_t texels[16 * 16 * 4];
        for (unsigned i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)(128 + 128 * scatter(i));
        use_texture(16, 16, GL_RGBA, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        busy_image = make_image(16, 16, TGL_FORMAT_RGBA8888, 4, texels);
        const GLenum features[] = {GL_FOG,    GL_DEPTH_TEST,     GL_BLEND,      GL_LIGHTING,
                                   GL_LIGHT0, GL_COLOR_MATERIAL, GL_LINE_SMOOTH};
        for (int i = 0; i < COUNT(features); i++) glEnable(features[i]);
        glFogf(GL_FOG_DENSITY, 1.0f / 128);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glPointSize(5);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_scattered(GL_TRIANGLES, 300, step);
    draw_scattered(GL_LINES, 20, step);
    draw_scattered(GL_POINTS, 20, step);
    TGLBlitTransform transform = tglBlitTransform(100 + step, 50);
    transform.destination.width = transform.destination.height = 90;
    transform.rotation = 30;
    transform.flags = TGL_BLIT_LINEAR;
    tglBlit(busy_image, &transform);
}

uint64_t render_busy_scene(int threads) {
    TGLContext *context = open_context(BUSY);
    CHECK(tglSetOption(TGL_THREADS, threads));
    for (int step = 0; step < 3; step++) {
        draw_busy_scene(step);
        tglPresentBuffer();
    }
    uint64_t sum = checksum();
    CHECK(count_pixels(BLACK) < BUSY * BUSY / 2);
    CHECK_NO_ERROR();
    tglDeleteBlitImage(busy_image);
    tglDestroyContext(context);
    return sum;
}

TGLFrame queue_busy_frame(int step) {
    static uint8_t target[BUSY][BUSY][4];
    draw_busy_scene(step);
    return tglQueueFrame(&(TGLSurface){target, BUSY, BUSY, sizeof *target, TGL_FORMAT_RGBA8888});
}

void start_rendering(void) {
    open_context(BUSY);
    tglSetOption(TGL_THREADS, 4);
    CHECK(queue_busy_frame(0) && queue_busy_frame(1));
}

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

uint32_t pixel(int x, int y) {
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

uint64_t checksum(void) {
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
