/* Reports the milliseconds of each of a scene's frames, and can write the last one's picture. */
#include "backends/backend.h"
#include "measure.h"
#include "scenes/scene.h"

#include <stdio.h>

static void write_picture(const Scene *scene, const char *path) {
    FILE *file = fopen(path, "wb");
    require(file, "cannot create the picture");
    fprintf(file, "P6\n%d %d\n255\n", scene->width, scene->height);
    for (int y = 0; y < scene->height; y++) {
        const uint32_t *row = backend_row(y);
        for (int x = 0; x < scene->width; x++)
            for (int shift = 16; shift >= 0; shift -= 8) putc_unlocked(row[x] >> shift & 0xff, file);
    }
    require(!ferror(file) && fclose(file) == 0, "cannot write the picture");
}

int main(int argc, char **argv) {
    require(argc == 2 || argc == 3, "usage: frames-RENDERER SCENE [PICTURE.ppm]");
    const Scene *scene = open_scene(argv[1]);
    report_frames(scene->draw, backend_present);
    if (argc == 3) write_picture(scene, argv[2]);
    return 0;
}
