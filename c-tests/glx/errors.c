/* How GLX errors reach a program: their serial numbers, their names, and the handler that gets them. */
#include "kit.h"

#include <X11/Xlibint.h>
#include <string.h>

static XErrorEvent errors[4];
static int error_count;

static int record_error(Display *source, XErrorEvent *event) {
    (void)source;
    CHECK(error_count < COUNT(errors));
    errors[error_count++] = *event;
    return 0;
}

static GLXFBConfig config;

static void start(void) {
    open_display();
    XSetErrorHandler(record_error);
    config = choose_config(true);
}

static void ask_for_opengl_3(void) { CHECK(!create_context_of_version(config, 3, 2)); }
static void make_oversized_pbuffer(void) { CHECK(!create_pbuffer(config, 1 << 20, 1)); }
static void wrap_missing_window(void) { CHECK(!glXCreateWindow(display, config, 0x1234567, NULL)); }
/* GLVND finds this error by itself, and tells the vendor of the current context. */
static void bind_no_context(void) { CHECK(!glXMakeCurrent(display, glXGetCurrentDrawable(), NULL)); }

/* GTK's error trap notes the next serial number before and after a call, and takes the errors in between. */
static void check_trap_catches(void (*failing_call)(void)) {
    error_count = 0;
    unsigned long first_serial = XNextRequest(display);
    failing_call();
    unsigned long end_serial = XNextRequest(display);
    CHECK_EQUAL(error_count, 1);
    CHECK(first_serial <= errors[0].serial && errors[0].serial < end_serial);
}

TEST(an_error_has_the_serial_of_a_request_made_during_the_call) {
    start();
    Window window = create_window(config, 8, 8);
    CHECK(glXMakeCurrent(display, window, create_context(config, NULL)));
    void (*const calls[])(void) = {ask_for_opengl_3, make_oversized_pbuffer, wrap_missing_window,
                                   bind_no_context};
    for (int i = 0; i < COUNT(calls); i++) {
        XSync(display, False);
        check_trap_catches(calls[i]);
        /* A swap makes requests that Xlib does not see. */
        glXSwapBuffers(display, window);
        check_trap_catches(calls[i]);
    }
}

TEST(an_error_comes_after_those_of_earlier_requests) {
    start();
    XMapWindow(display, 0x1234567);
    ask_for_opengl_3();
    CHECK_EQUAL(error_count, 2);
    CHECK(errors[0].error_code == BadWindow && errors[1].error_code == glx_error(BAD_CONFIG));
    CHECK(errors[0].serial < errors[1].serial);
}

static bool has_name(int code, const char *name) {
    char text[100];
    XGetErrorText(display, code, text, sizeof text);
    return !strcmp(text, name);
}

TEST(errors_have_their_names) {
    start();
    ask_for_opengl_3();
    CHECK(has_name(errors[0].error_code, "GLXBadFBConfig"));
    CHECK(has_name(glx_error(0), "GLXBadContext") && has_name(glx_error(13), "GLXBadProfileARB"));
}

static void (*unlock_mutex)(LockInfoPtr);
static bool was_handler_replaced;

/* Xlib changes the handler under its global mutex, so this sees each handler that another thread could meet.
 */
static void check_handler_and_unlock(LockInfoPtr mutex) {
    was_handler_replaced |= _XErrorFunction != record_error;
    unlock_mutex(mutex);
}

TEST(the_programs_handler_is_never_replaced) {
    start();
    unlock_mutex = _XUnlockMutex_fn;
    _XUnlockMutex_fn = check_handler_and_unlock;
    Window window = create_window(config, 8, 8);
    CHECK(glXMakeCurrent(display, window, create_context(config, NULL)));
    glXSwapBuffers(display, window);
    ask_for_opengl_3();
    wrap_missing_window();
    CHECK(error_count == 2 && !was_handler_replaced);
    /* The check does notice a replacement. */
    XSetErrorHandler(NULL);
    CHECK(was_handler_replaced);
}
