/* The host's floating-point mode. tgl's threads must draw what the caller alone would, and leave its mode as
   it was. */
#include <fenv.h>

#include "scenes.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static void check_that_threads_draw_the_same(void) {
    const uint64_t on_one_thread = render_busy_scene(1);
    CHECK(render_busy_scene(4) == on_one_thread);
}

TEST(workers_agree_with_a_caller_in_any_rounding_mode) {
    /* The workers start before the mode changes, so that they cannot inherit it. This context keeps them
       alive. */
    open_context(1);
    render_busy_scene(4);
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < COUNT(modes); i++) {
        fesetround(modes[i]);
        check_that_threads_draw_the_same();
        CHECK_EQUAL(fegetround(), modes[i]);
    }
}

#ifdef __SSE__
TEST(flush_to_zero_is_left_as_it_was_found) {
    open_context(1);
    render_busy_scene(4);
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    unsigned mode = _MM_GET_FLUSH_ZERO_MODE();
    check_that_threads_draw_the_same();
    CHECK_EQUAL(_MM_GET_FLUSH_ZERO_MODE(), mode);
}
#endif
