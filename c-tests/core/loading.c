/* The library as a plug-in, in a host that has OpenGL functions of its own. */
#include <dlfcn.h>
#include <tgl.h>
#include <unistd.h>

#include "harness.h"

#define CALL(library, function) (__extension__(__typeof__(&function)) dlsym(library, #function))

static int captured_calls;

/* Stands for the system's libGL, which comes first when symbols are looked up. */
void glActiveTexture(GLenum texture) { captured_calls += texture != 0; }

static void *load_and_render(void) {
    void *tgl = dlopen(LIBRARY, RTLD_NOW);
    CHECK(tgl != NULL);
    CHECK(CALL(tgl, tglMakeCurrent)(CALL(tgl, tglCreateContext)(1024, 1024, TGL_FORMAT_RGBA8888, NULL)));
    CHECK(CALL(tgl, tglSetOption)(TGL_THREADS, 4));
    CALL(tgl, glEnable)(GL_BLEND);
    for (int i = 0; i < 4; i++) CALL(tgl, glRecti)(-1, -1, 1, 1);
    CALL(tgl, tglPresentBuffer)();
    GLubyte rgba[4] = {0};
    CALL(tgl, glReadPixels)(9, 9, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    CHECK_EQUAL(rgba[0], 255);
    return tgl;
}

static void load_render_and_unload(void) { CHECK(dlclose(load_and_render()) == 0); }

TEST(unloading_with_live_contexts_and_workers_is_safe) {
    for (int round = 0; round < 2; round++) {
        run_on_thread(load_render_and_unload, 0);
        load_render_and_unload();
        usleep(20000);
    }
}

TEST(the_host_never_captures_calls_inside_the_library) {
    void *tgl = load_and_render();
    CALL(tgl, glActiveTextureARB)(GL_TEXTURE1);
    GLint active = 0;
    CALL(tgl, glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
    CHECK_EQUAL(active, GL_TEXTURE1);
    CHECK_EQUAL(captured_calls, 0);
    CHECK(CALL(tgl, tglGetProcAddress)("glActiveTexture") == dlsym(tgl, "glActiveTexture"));
}
