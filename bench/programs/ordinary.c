/* Reports the milliseconds that each of 30 ordinary frames of one kind takes to draw and present. That is two whole
 * periods of the kind that moves in bursts. */
#include "measure.h"
#include "scenes/ordinary_frames.h"

#include <string.h>

enum { ORDINARY_WARM_UP = 15, ORDINARY_TIMED = 30 };

int main(int argc, char **argv) {
    require(argc == 3, "usage: ordinary KIND on|off");
    const OrdinaryFrames *frames = NULL;
    for (int kind = 0; kind < ORDINARY_FRAME_KINDS; kind++)
        if (strcmp(ordinary_frames[kind].name, argv[1]) == 0) frames = &ordinary_frames[kind];
    require(frames != NULL, "there is no such kind of frame");

    start_ordinary_context(strcmp(argv[2], "on") == 0);
    for (int frame = 0; frame < ORDINARY_WARM_UP + ORDINARY_TIMED; frame++) {
        double start = now_ms();
        present_ordinary_frame(frames, frame);
        if (frame >= ORDINARY_WARM_UP) report(now_ms() - start);
    }
    return 0;
}
