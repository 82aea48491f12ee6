#include <stdio.h>
#include <tgl.h>

int main(void) {
    TGLContext *context = tglCreateContext(640, 480, TGL_FORMAT_RGB888, NULL);
    if (!tglMakeCurrent(context)) return 1;
    for (int frame = 0; frame < 3; frame++) {
        glClear(GL_COLOR_BUFFER_BIT); /* draw everything, every frame */
        glBegin(GL_TRIANGLES);
        glColor3f(1, 0, 0), glVertex2f(-0.2f, -0.2f);
        glColor3f(0, 1, 0), glVertex2f(0.2f, -0.2f);
        glColor3f(0, 0, 1), glVertex2f(frame < 2 ? 0 : 0.1f, 0.2f);
        glEnd();
        tglPresentBuffer(); /* renders only what changed */

        const TGLRect *rects;
        size_t count = tglGetDirtyRects(&rects), area = 0;
        for (size_t i = 0; i < count; i++) area += rects[i].width * rects[i].height;
        printf("frame %d: %zu pixels to show\n", frame, area);
    }
    TGLSurface picture;
    tglGetSurface(&picture); /* pixels, width, height and pitch, ready for your window */
    tglDestroyContext(context);
}
