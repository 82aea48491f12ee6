/* Draws a scene, and then sleeps for half a second. Reports the process's threads, the milliseconds that it
 * slept, and the milliseconds of processor time that it used meanwhile. */
#include "backends/backend.h"
#include "measure.h"
#include "scenes/scene.h"

#include <time.h>

int main(int argc, char **argv) {
    require(argc == 2, "usage: idle SCENE");
    const Scene *scene = open_scene(argv[1]);
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        scene->draw(frame);
        backend_present();
    }
    double start = now_ms(), cpu_start = cpu_ms();
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    double used = cpu_ms() - cpu_start, slept = now_ms() - start;
    report(process_status("Threads:"));
    report(slept);
    report(used);
    return 0;
}
