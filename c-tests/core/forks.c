/* Children of a process that has worker threads. */
#include "scenes.h"

#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#endif

static uint64_t expected;
static void (*child_body)(void);

static void render_again(void) { CHECK(render_busy_scene(4) == expected); }

static void go_on_rendering(void) {
    tglWaitFrame(queue_busy_frame(2));
    CHECK(checksum() == expected);
}

/* What the parent's workers own is out of any child's reach, so a child is not checked for leaks. */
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
    expected = render_busy_scene(4);
    run_in_child_and_parent(render_again);
}

TEST(a_child_forked_with_frames_in_flight_goes_on_with_the_context) {
    expected = render_busy_scene(1);
    start_rendering();
    run_in_child_and_parent(go_on_rendering);
}
