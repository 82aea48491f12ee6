/* Draws scattered, textured, depth-tested triangles, all moving. Reports each frame's milliseconds, and then
 * the peak of resident memory, in MiB, over what the process held before it had a context. */
#include "measure.h"
#include "scenes/gl_kit.h"

#include <stdlib.h>

enum { TEXTURE_SIZE = 64 };

typedef struct {
    GLfloat uv[2], position[3];
} Vertex;

static int calls, vertices_per_call;
static GLuint textures[2];

/* side is each triangle's share of the frame's width and height. */
static Vertex *scatter_triangles(int count, float side) {
    Vertex *vertices = malloc(sizeof *vertices * 3 * count);
    require(vertices, "out of memory");
    for (int i = 0; i < count; i++)
        for (int corner = 0; corner < 3; corner++) {
            float u = corner == 1, v = corner == 2;
            float x = random_unit(3 * i) * (1 - side) + u * side;
            float y = random_unit(3 * i + 1) * (1 - side) + v * side;
            vertices[3 * i + corner] = (Vertex){{u, v}, {2 * x - 1, 2 * y - 1, random_unit(3 * i + 2)}};
        }
    return vertices;
}

static void draw(int frame) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glRotatef(frame * 0.2f, 0, 0, 1);
    for (int call = 0; call < calls; call++) {
        /* The change of texture keeps calls from being merged. */
        glBindTexture(GL_TEXTURE_2D, textures[call % 2]);
        glDrawArrays(GL_TRIANGLES, call * vertices_per_call, vertices_per_call);
    }
}

int main(int argc, char **argv) {
    require(argc == 6, "usage: growth WIDTH HEIGHT CALLS TRIANGLES_PER_CALL SIDE");
    calls = atoi(argv[3]);
    vertices_per_call = 3 * atoi(argv[4]);
    Vertex *vertices = scatter_triangles(calls * vertices_per_call / 3, atof(argv[5]));

    double before = resident_mib();
    backend_open(atoi(argv[1]), atoi(argv[2]));
    for (int i = 0; i < 2; i++)
        textures[i] =
            upload_texture(make_pattern(TEXTURE_SIZE, TEXTURE_SIZE, i), TEXTURE_SIZE, GL_LINEAR, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glInterleavedArrays(GL_T2F_V3F, 0, vertices);
    report_frames(draw, backend_present);
    require(glGetError() == GL_NO_ERROR, "drawing failed");
    report(peak_resident_mib() - before);
    return 0;
}
