/* Listing, matching and sorting configs. */
#include "egl_kit.h"

#define PBUFFERS EGL_SURFACE_TYPE, EGL_PBUFFER_BIT

static EGLint count_matches(const EGLint *attributes) {
    EGLint count = -1;
    CHECK(eglChooseConfig(egl, attributes, NULL, 0, &count));
    return count;
}

TEST(every_config_has_the_buffers_that_it_claims) {
    static const struct {
        EGLint in_egl;
        GLenum in_opengl;
    } sizes[] = {{EGL_RED_SIZE, GL_RED_BITS},     {EGL_ALPHA_SIZE, GL_ALPHA_BITS},
                 {EGL_DEPTH_SIZE, GL_DEPTH_BITS}, {EGL_STENCIL_SIZE, GL_STENCIL_BITS},
                 {EGL_SAMPLES, GL_SAMPLES},       {EGL_SAMPLE_BUFFERS, GL_SAMPLE_BUFFERS}};
    EGLConfig configs[64];
    EGLint count = 0;
    use_surfaceless_display();
    CHECK(eglGetConfigs(egl, configs, COUNT(configs), &count) && count == 12);
    for (int i = 0; i < count; i++) {
        CHECK(first_config(LIST(EGL_CONFIG_ID, config_value(configs[i], EGL_CONFIG_ID), EGL_RED_SIZE, 99)) ==
              configs[i]);
        bind_surface(new_pbuffer(configs[i], 2, 2), new_context(configs[i], NULL));
        for (int j = 0; j < COUNT(sizes); j++) {
            GLint size = -1;
            glGetIntegerv(sizes[j].in_opengl, &size);
            CHECK_EQUAL(size, config_value(configs[i], sizes[j].in_egl));
        }
    }
}

TEST(the_smallest_config_that_matches_comes_first) {
    use_surfaceless_display();
    EGLConfig plain = first_config(LIST(PBUFFERS, EGL_RED_SIZE, 5));
    CHECK_EQUAL(config_value(plain, EGL_BUFFER_SIZE), 24);
    CHECK_EQUAL(config_value(plain, EGL_DEPTH_SIZE) + config_value(plain, EGL_SAMPLES), 0);
    EGLConfig richer = first_config(LIST(PBUFFERS, EGL_ALPHA_SIZE, 1, EGL_DEPTH_SIZE, 16));
    CHECK_EQUAL(config_value(richer, EGL_BUFFER_SIZE), 32);
    CHECK_EQUAL(config_value(richer, EGL_DEPTH_SIZE), 24);
    CHECK_EQUAL(config_value(richer, EGL_STENCIL_SIZE), 0);
    CHECK_EQUAL(config_value(first_config(LIST(PBUFFERS, EGL_SAMPLES, 2)), EGL_SAMPLES), 4);
}

TEST(what_tgl_lacks_matches_nothing) {
    use_surfaceless_display();
    /* The default is to ask for windows. */
    CHECK_EQUAL(count_matches(NULL), 0);
    CHECK_EQUAL(count_matches(LIST(PBUFFERS, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT)), 0);
    /* xscreensaver asks for OpenGL ES 1, and then makes a context for desktop OpenGL. */
    CHECK(count_matches(LIST(PBUFFERS, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES_BIT)) > 0);
    CHECK_EQUAL(count_matches(LIST(PBUFFERS, EGL_COLOR_BUFFER_TYPE, EGL_LUMINANCE_BUFFER)), 0);
    CHECK_EQUAL(count_matches(LIST(PBUFFERS, EGL_DEPTH_SIZE, 32)), 0);
    CHECK(count_matches(LIST(PBUFFERS, EGL_DEPTH_SIZE, 32, EGL_DEPTH_SIZE, EGL_DONT_CARE)) > 0);
}

TEST(a_short_list_is_not_overrun) {
    EGLint count = -1;
    use_surfaceless_display();
    CHECK(eglGetConfigs(egl, before_guard_page(NULL, 2 * sizeof(EGLConfig)), 2, &count) && count == 2);
    CHECK(eglGetConfigs(egl, before_guard_page(NULL, 0), -1, &count) && count == 0);
}

TEST(bad_arguments_get_their_errors) {
    EGLint value = -1;
    use_surfaceless_display();
    CHECK_FAILS(eglGetConfigs(egl, NULL, 0, NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(eglChooseConfig(egl, LIST(EGL_WIDTH, 1), NULL, 0, &value), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(eglChooseConfig(egl, LIST(EGL_RED_SIZE, -2), NULL, 0, &value), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(eglChooseConfig(egl, LIST(EGL_LEVEL, EGL_DONT_CARE), NULL, 0, &value), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(eglGetConfigAttrib(egl, &value, EGL_RED_SIZE, &value), EGL_BAD_CONFIG);
    CHECK_FAILS(eglGetConfigAttrib(egl, pbuffer_config(), EGL_WIDTH, &value), EGL_BAD_ATTRIBUTE);
    CHECK_EQUAL(value, -1);
}
