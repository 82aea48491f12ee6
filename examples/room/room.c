#include "room.h"

#include <tgl.h>

#include "actors.h"
#include "background.h"
#include "sprites.h"
#include "stage.h"
#include "text.h"

static TGLBlitImage *painting, *painting_depth;

static TGLBlitImage *upload(const void *pixels, int pitch, GLenum format) {
    TGLBlitImage *image = tglGenBlitImage();
    tglUploadBlitImage(image, &(TGLSurface){(void *)pixels, ROOM_WIDTH, ROOM_HEIGHT, pitch, format}, 0,
                       false);
    return image;
}

static void aim_camera(void) {
    Camera view = camera();
    const GLfloat rotation[4][4] = {
        {view.right.x, view.right.y, view.right.z, 0},
        {view.up.x, view.up.y, view.up.z, 0},
        {-view.forward.x, -view.forward.y, -view.forward.z, 0},
        {0, 0, 0, 1},
    };
    double right = NEAR_PLANE * ROOM_WIDTH / 2 / FOCAL_LENGTH,
           top = NEAR_PLANE * ROOM_HEIGHT / 2 / FOCAL_LENGTH;
    glMatrixMode(GL_PROJECTION);
    glFrustum(-right, right, -top, top, NEAR_PLANE, FAR_PLANE);
    glMatrixMode(GL_MODELVIEW);
    glLoadTransposeMatrixf(*rotation);
    glTranslatef(-EYE.x, -EYE.y, -EYE.z);
}

void room_load(void) {
    const Background *background = paint_background();
    painting = upload(background->colour, sizeof *background->colour, TGL_FORMAT_RGB888);
    painting_depth = upload(background->depth, sizeof *background->depth, TGL_FORMAT_DEPTH16);
    actors_load();
    sprites_load();
    text_load();
    aim_camera();
}

void room_draw(float seconds) {
    tglBlitFast(painting, 0, 0);
    tglBlitZBuffer(painting_depth, 0, 0);
    sprites_draw_behind(seconds);
    actors_draw(seconds);
    sprites_draw_in_front(seconds);
    text_draw("Why repaint the room? I have hardly moved!", ROOM_WIDTH / 2 + 10, 14, vec(0.6f, 0.95f, 1));
    text_draw("Look at suspiciously comfortable cat", ROOM_WIDTH * 3 / 4, ROOM_HEIGHT - 32,
              vec(1, 0.85f, 0.5f));
}
