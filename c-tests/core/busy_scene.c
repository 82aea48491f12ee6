/* The busy scene: a picture that uses much of the pipeline, and is enough work to start workers. */
#include "scenes.h"

/* A pseudo-random number from 0 to 1. It is a multiple of 1/256, which a float holds exactly, so every
   platform and rounding mode agrees on it. */
static float random_fraction(unsigned seed) { return (float)(seed * seed * 2654435761u >> 24) / 256; }

/* Draws primitives with pseudo-random vertices, moved `step` pixels to the right. */
static void draw_random_primitives(GLenum mode, unsigned vertices, int step) {
    glBegin(mode);
    for (unsigned i = 1; i <= vertices; i++) {
        glColor4f(random_fraction(i), random_fraction(i + 100), random_fraction(i + 200), 0.75f);
        glNormal3f(random_fraction(i + 300), 0.5f, 0.75f);
        glTexCoord2f(4 * random_fraction(i + 400), 4 * random_fraction(i + 500));
        glVertex3f(BUSY_SIZE * random_fraction(i + 600) + step, BUSY_SIZE * random_fraction(i + 700),
                   -100 * random_fraction(i + 800));
    }
    glEnd();
}

/* The image that the scene blits, in this thread's context. */
static _Thread_local TGLBlitImage *busy_image;

/* Makes the texture and the image, and sets the state that all steps share. */
static void set_up_busy_scene(void) {
    uint8_t texels[16 * 16 * 4];
    for (unsigned i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)(128 + 128 * random_fraction(i));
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

void draw_busy_scene(int step) {
    /* Fog is off in a context that has not been set up yet. */
    if (!glIsEnabled(GL_FOG)) set_up_busy_scene();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_random_primitives(GL_TRIANGLES, 300, step);
    draw_random_primitives(GL_LINES, 20, step);
    draw_random_primitives(GL_POINTS, 20, step);
    TGLBlitTransform transform = tglBlitTransform(100 + step, 50);
    transform.destination.width = 90;
    transform.destination.height = 90;
    transform.rotation = 30;
    transform.flags = TGL_BLIT_LINEAR;
    tglBlit(busy_image, &transform);
}

uint64_t render_busy_scene(int threads) {
    TGLContext *context = open_context(BUSY_SIZE);
    CHECK(tglSetOption(TGL_THREADS, threads));
    for (int step = 0; step < 3; step++) {
        draw_busy_scene(step);
        tglPresentBuffer();
    }
    uint64_t sum = surface_checksum();
    CHECK(count_pixels(BLACK) < BUSY_SIZE * BUSY_SIZE / 2);
    CHECK_NO_ERROR();
    tglDeleteBlitImage(busy_image);
    tglDestroyContext(context);
    return sum;
}

TGLFrame queue_busy_frame(int step) {
    static uint8_t target[BUSY_SIZE][BUSY_SIZE][4];
    draw_busy_scene(step);
    return tglQueueFrame(&(TGLSurface){target, BUSY_SIZE, BUSY_SIZE, sizeof *target, TGL_FORMAT_RGBA8888});
}

void start_frames_in_flight(void) {
    open_context(BUSY_SIZE);
    tglSetOption(TGL_THREADS, 4);
    CHECK(queue_busy_frame(0) && queue_busy_frame(1));
}
