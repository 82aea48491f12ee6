/* Draws a red square on blue, and checks every pixel. */
#include <GL/gl.h>
#include <stdio.h>

#ifndef TGL_H
#error "GL/gl.h is the system's"
#endif

int main(void) {
    enum { SIZE = 64 };
    static uint16_t pixels[SIZE][SIZE];
    const TGLSurface target = {pixels, SIZE, SIZE, sizeof *pixels, TGL_FORMAT_RGB565};
    TGLContext *context = tglCreateContext(SIZE, SIZE, target.format, NULL);
    tglMakeCurrent(context);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColor3f(1, 0, 0);
    glRectf(-1, 0, 0, 1);
    tglPresentBufferTo(&target);
    tglDestroyContext(context);

    int wrong = 0;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            wrong += pixels[y][x] != (x < SIZE / 2 && y < SIZE / 2 ? 0xF800 : 0x001F);
    printf("%d wrong pixels %s\n", wrong, tglGetErrorMessage());
    return wrong != 0;
}
