/* Displays and devices, on a machine with no X server. */
#include "egl_kit.h"

#include <stdio.h>
#include <string.h>

static EGLDeviceEXT only_device(void) {
    EGLDeviceEXT devices[4];
    EGLint count = 0;
    CHECK(EGL_LOOK_UP(PFNEGLQUERYDEVICESEXTPROC, "eglQueryDevicesEXT")(COUNT(devices), devices, &count));
    CHECK_EQUAL(count, 1);
    return devices[0];
}

static bool is_library_loaded(const char *name) {
    char line[4096];
    bool is_loaded = false;
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    while (fgets(line, sizeof line, maps)) is_loaded |= strstr(line, name) != NULL;
    fclose(maps);
    return is_loaded;
}

static void check_draws_without_x11(EGLDisplay display) {
    use_display(display);
    bind_surface(new_pbuffer(pbuffer_config(), 8, 8), new_context(pbuffer_config(), NULL));
    CHECK(!strncmp((const char *)glGetString(GL_RENDERER), "tgl", 3));
    clear_to(0x123456);
    CHECK_EQUAL(color_at(7, 7), 0x123456);
    CHECK(is_library_loaded("libEGL") && !is_library_loaded("libX11") && !is_library_loaded("libxcb"));
}

TEST(the_device_needs_no_x11) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        EGL_LOOK_UP(PFNEGLGETPLATFORMDISPLAYEXTPROC, "eglGetPlatformDisplayEXT");
    check_draws_without_x11(get_display(EGL_PLATFORM_DEVICE_EXT, only_device(), NULL));
}

TEST(the_surfaceless_platform_needs_no_x11) {
    check_draws_without_x11(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

TEST(the_default_display_needs_no_x11) { check_draws_without_x11(eglGetDisplay(EGL_DEFAULT_DISPLAY)); }

TEST(the_x11_platform_fails_with_no_server) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, NULL, NULL);
    CHECK(display);
    CHECK_FAILS(eglInitialize(display, NULL, NULL), EGL_NOT_INITIALIZED);
}

TEST(equal_arguments_give_one_display) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, only_device(), NULL);
    CHECK(display && display == eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, only_device(), NULL));
    CHECK(display != eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
    CHECK_FAILS(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, &display, NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(eglGetPlatformDisplay(EGL_PLATFORM_WAYLAND_KHR, NULL, NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, WIDE_LIST(EGL_WIDTH, 1)),
                EGL_BAD_ATTRIBUTE);
}

TEST(a_display_names_its_device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        EGL_LOOK_UP(PFNEGLQUERYDEVICESTRINGEXTPROC, "eglQueryDeviceStringEXT");
    PFNEGLQUERYDEVICEATTRIBEXTPROC query_attribute =
        EGL_LOOK_UP(PFNEGLQUERYDEVICEATTRIBEXTPROC, "eglQueryDeviceAttribEXT");
    EGLAttrib value = 0;
    use_surfaceless_display();
    CHECK(EGL_LOOK_UP(PFNEGLQUERYDISPLAYATTRIBEXTPROC, "eglQueryDisplayAttribEXT")(egl, EGL_DEVICE_EXT,
                                                                                   &value));
    CHECK((EGLDeviceEXT)value == only_device());
    CHECK(!strcmp(query_string(only_device(), EGL_EXTENSIONS), "EGL_MESA_device_software"));
    CHECK_FAILS(query_string(&value, EGL_EXTENSIONS), EGL_BAD_DEVICE_EXT);
    CHECK_FAILS(query_attribute(only_device(), EGL_CUDA_DEVICE_NV, &value), EGL_BAD_ATTRIBUTE);
}

TEST(terminating_destroys_all_but_what_is_current) {
    use_surfaceless_display();
    EGLSurface pbuffer = new_pbuffer(pbuffer_config(), 4, 4);
    EGLContext context = new_context(pbuffer_config(), NULL);
    bind_surface(pbuffer, context);
    CHECK(eglTerminate(egl) && eglTerminate(egl));
    CHECK_FAILS(eglQueryString(egl, EGL_VENDOR), EGL_NOT_INITIALIZED);
    CHECK_EQUAL(eglGetError(), EGL_SUCCESS);
    clear_to(0x00ff00);
    CHECK_EQUAL(color_at(0, 0), 0x00ff00);
    CHECK(eglGetCurrentContext() == context);
    bind_surface(EGL_NO_SURFACE, EGL_NO_CONTEXT);
    CHECK(!eglGetCurrentContext() && !glGetString(GL_RENDERER));

    use_display(egl);
    CHECK_FAILS(eglDestroySurface(egl, pbuffer), EGL_BAD_SURFACE);
    CHECK_FAILS(eglDestroyContext(egl, context), EGL_BAD_CONTEXT);
    CHECK_FAILS(eglTerminate(&context), EGL_BAD_DISPLAY);
}
