/* The prefixed build, in which glBegin is named tglBegin, in one program with Mesa. Both have a current
   context at once. */
#include <GL/osmesa.h>
#include <string.h>
#include <tgl_prefixed.h>

#include "harness.h"

enum { SIZE = 8 };

TEST(each_library_gets_its_own_calls) {
    static GLubyte mesa_pixels[SIZE * SIZE][4];
    static TGLubyte tgl_pixels[SIZE * SIZE][4];
    CHECK(
        OSMesaMakeCurrent(OSMesaCreateContext(OSMESA_RGBA, NULL), mesa_pixels, GL_UNSIGNED_BYTE, SIZE, SIZE));
    CHECK(tglMakeCurrent(tglCreateContext(SIZE, SIZE, TGL_FORMAT_RGBA8888, NULL)));
    CHECK(strncmp((const char *)glGetString(GL_RENDERER), "tgl", 3) != 0);
    CHECK(strncmp((const char *)tglGetString(TGL_RENDERER), "tgl", 3) == 0);

    glColor3f(1, 0, 0);
    tglColor3f(0, 1, 0);
    glRectf(-1, -1, 1, 1);
    tglBegin(TGL_TRIANGLES);
    tglVertex2i(-1, -1);
    tglVertex2i(3, -1);
    tglVertex2i(-1, 3);
    tglEnd();
    glFinish();
    tglReadPixels(0, 0, SIZE, SIZE, TGL_RGBA, TGL_UNSIGNED_BYTE, tgl_pixels);
    for (int i = 0; i < SIZE * SIZE; i++) {
        CHECK(memcmp(mesa_pixels[i], "\xFF\0\0\xFF", 4) == 0);
        CHECK(memcmp(tgl_pixels[i], "\0\xFF\0\xFF", 4) == 0);
    }
}

TEST(a_function_is_found_under_both_of_its_names) {
    uintptr_t begin = (uintptr_t)tglBegin;
    CHECK((uintptr_t)tglGetProcAddress("tglBegin") == begin &&
          (uintptr_t)tglGetProcAddress("glBegin") == begin);
    CHECK((uintptr_t)tglGetProcAddress("tglBlit") == (uintptr_t)tglBlit);
    CHECK(!tglGetProcAddress("ttglBlit"));
}
