/* A freeglut program that draws with GLU, and checks what reaches the screen. */
#include "kit.h"

#include <GL/freeglut.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 200, FRAMES = 5 };

static void draw(void) {
    static int frame;
    GLUquadric *sphere = gluNewQuadric();
    gluQuadricTexture(sphere, GL_TRUE);
    clear(BLUE);
    glLoadIdentity();
    gluLookAt(frame * 0.1, 0, 4, 0, 0, 0, 0, 1, 0);
    gluSphere(sphere, 1, 24, 12);
    gluDeleteQuadric(sphere);
    glutSwapBuffers();

    glReadBuffer(GL_FRONT);
    uint32_t middle = gl_pixel(SIZE / 2, SIZE / 2);
    CHECK((middle & ~GREEN) == 0 && middle >> 8 > 200 && gl_pixel(2, 2) == BLUE);
    CHECK(shows_read_buffer(glXGetCurrentDrawable()) && glGetError() == GL_NO_ERROR);
    if (++frame == FRAMES) exit(0);
    glutPostRedisplay();
}

TEST(a_lit_and_textured_sphere_reaches_the_screen) {
    uint8_t texels[6 * 6][4] = {{0}};
    for (int i = 0; i < COUNT(texels); i++) texels[i][1] = 255;
    glutInit(&(int){1}, (char *[]){"freeglut", NULL});
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowPosition(0, 0);
    glutInitWindowSize(SIZE, SIZE);
    glutCreateWindow("freeglut");
    display = glXGetCurrentDisplay();
    CHECK(!strncmp((const char *)glGetString(GL_RENDERER), "tgl", 3));
    CHECK(gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 6, 6, GL_RGBA, GL_UNSIGNED_BYTE, texels) == 0);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glMatrixMode(GL_PROJECTION);
    gluPerspective(45, 1, 1, 10);
    glMatrixMode(GL_MODELVIEW);
    glutDisplayFunc(draw);
    glutMainLoop();
    CHECK(false);
}
