/* Forks of a process in which tgl has started worker threads. The child has none of them, and must still draw
   the right picture. */
#include "scenes.h"

#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#endif

/* The checksum that the busy scene's last step must have. */
static uint64_t expected_checksum;
static void (*child_body)(void);

static void render_again(void) { CHECK(render_busy_scene(4) == expected_checksum); }

/* Draws the last step of the busy scene in the context that start_frames_in_flight opened. */
static void go_on_rendering(void) {
    tglWaitFrame(queue_busy_frame(2));
    CHECK(surface_checksum() == expected_checksum);
}

/* A child cannot reach the memory that its parent's workers own, so valgrind must not check it for leaks. */
static void run_child_body(void) {
#ifdef VALGRIND_CLO_CHANGE
    VALGRIND_CLO_CHANGE("--leak-check=no");
#endif
    child_body();
}

static void run_in_child_and_parent(void (*body)(void)) {
    child_body = body;
    CHECK(succeeds_in_child(run_child_body));
    body();
}

TEST(a_forked_child_renders_in_a_new_context) {
    expected_checksum = render_busy_scene(4);
    run_in_child_and_parent(render_again);
}

TEST(a_child_forked_with_frames_in_flight_goes_on_with_the_context) {
    expected_checksum = render_busy_scene(1);
    start_frames_in_flight();
    run_in_child_and_parent(go_on_rendering);
}
