/* libtgl.so loaded with dlopen, by a host that has OpenGL functions of its own. The build sets LIBRARY to its
   path. */
#include <dlfcn.h>
#include <tgl.h>
#include <unistd.h>

#include "harness.h"

/* How many calls have reached the host's glActiveTexture. */
static int captured_calls;

/* This stands for the system's libGL, which comes first when symbols are looked up. */
void glActiveTexture(GLenum texture) { captured_calls += texture != 0; }

/* Loads the library, and draws with its worker threads in a context that stays current. Returns the library's
   handle. */
static void *load_and_render(void) {
    void *tgl = dlopen(LIBRARY, RTLD_NOW);
    CHECK(tgl != NULL);
    CHECK(FIND_FUNCTION(tgl, tglMakeCurrent)(
        FIND_FUNCTION(tgl, tglCreateContext)(1024, 1024, TGL_FORMAT_RGBA8888, NULL)));
    CHECK(FIND_FUNCTION(tgl, tglSetOption)(TGL_THREADS, 4));
    FIND_FUNCTION(tgl, glEnable)(GL_BLEND);
    for (int i = 0; i < 4; i++) FIND_FUNCTION(tgl, glRecti)(-1, -1, 1, 1);
    FIND_FUNCTION(tgl, tglPresentBuffer)();
    GLubyte rgba[4] = {0};
    FIND_FUNCTION(tgl, glReadPixels)(9, 9, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    CHECK_EQUAL(rgba[0], 255);
    return tgl;
}

static void load_render_and_unload(void) { CHECK(dlclose(load_and_render()) == 0); }

TEST(unloading_with_live_contexts_and_workers_is_safe) {
    for (int round = 0; round < 2; round++) {
        run_on_thread(load_render_and_unload, 0);
        load_render_and_unload();
        /* This gives a worker time to crash, if its code has been unmapped. */
        usleep(20000);
    }
}

TEST(the_host_never_captures_calls_inside_the_library) {
    void *tgl = load_and_render();
    FIND_FUNCTION(tgl, glActiveTextureARB)(GL_TEXTURE1);
    GLint active = 0;
    FIND_FUNCTION(tgl, glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
    CHECK_EQUAL(active, GL_TEXTURE1);
    CHECK_EQUAL(captured_calls, 0);
    CHECK(FIND_FUNCTION(tgl, tglGetProcAddress)("glActiveTexture") == dlsym(tgl, "glActiveTexture"));
}
