/* Loads tgl or an OSMesa, and presents one frame. Reports the milliseconds that this took, and the MiB by
 * which it raised the peak of resident memory. */
#include "measure.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <tgl.h>

/* After tgl.h, which stands in for the GL/gl.h that this includes. */
#include <GL/osmesa.h>

enum { WIDTH = 640, HEIGHT = 480, TRIANGLES = 4 };

static void *library;

static void *symbol(const char *name) {
    void *address = dlsym(library, name);
    require(address, dlerror());
    return address;
}

/* The library's function, with the type that the headers give it. */
#define LOADED(name) (__extension__(__typeof__(name) *) symbol(#name))

/* Nested triangles over the centre, the last of them white. */
static void draw(void) {
    LOADED(glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    LOADED(glBegin)(GL_TRIANGLES);
    for (int i = 1; i <= TRIANGLES; i++) {
        float size = 1.0f / i;
        LOADED(glColor3f)(1, 1, (float)i / TRIANGLES);
        LOADED(glVertex2f)(-size, -size);
        LOADED(glVertex2f)(size, -size);
        LOADED(glVertex2f)(0, size);
    }
    LOADED(glEnd)();
}

static TGLSurface first_tgl_frame(void) {
    TGLContext *context = LOADED(tglCreateContext)(WIDTH, HEIGHT, TGL_FORMAT_BGRA8888, NULL);
    require(context && LOADED(tglMakeCurrent)(context), "cannot create a tgl context");
    draw();
    LOADED(tglPresentBuffer)();
    TGLSurface surface;
    LOADED(tglGetSurface)(&surface);
    return surface;
}

static TGLSurface first_osmesa_frame(void) {
    TGLSurface surface = {malloc(WIDTH * HEIGHT * 4), WIDTH, HEIGHT, WIDTH * 4, TGL_FORMAT_BGRA8888};
    OSMesaContext context = LOADED(OSMesaCreateContextExt)(OSMESA_BGRA, 24, 8, 0, NULL);
    require(context && LOADED(OSMesaMakeCurrent)(context, surface.pixels, GL_UNSIGNED_BYTE, WIDTH, HEIGHT),
            "cannot create an OSMesa context");
    draw();
    LOADED(glFinish)();
    return surface;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: startup LIBRARY");
    double before = resident_mib(), start = now_ms();
    library = dlopen(argv[1], RTLD_LAZY);
    require(library, dlerror());
    TGLSurface frame = dlsym(library, "tglCreateContext") ? first_tgl_frame() : first_osmesa_frame();
    double elapsed = now_ms() - start;

    const uint32_t *middle_row = (const uint32_t *)((const char *)frame.pixels + HEIGHT / 2 * frame.pitch);
    require(middle_row[0] == 0 && middle_row[WIDTH / 2] == 0xffffffff, "the first frame's picture is wrong");
    report(elapsed);
    report(peak_resident_mib() - before);
    return 0;
}
