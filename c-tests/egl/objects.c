/* Pbuffers, fences and images. */
#include "egl_kit.h"

#include <limits.h>

static EGLContext context;

static void set_up(void) {
    use_surfaceless_display();
    context = new_context(pbuffer_config(), NULL);
    bind_surface(new_pbuffer(pbuffer_config(), 4, 4), context);
}

static EGLSurface create_pbuffer_with(const EGLint *attributes) {
    return eglCreatePbufferSurface(egl, pbuffer_config(), attributes);
}

TEST(a_pbuffer_has_any_size_up_to_the_limit) {
    set_up();
    EGLSurface empty = create_pbuffer_with(NULL);
    CHECK_EQUAL(surface_value(empty, EGL_WIDTH) + surface_value(empty, EGL_HEIGHT), 0);
    bind_surface(empty, context);

    CHECK_FAILS(create_pbuffer_with(LIST(EGL_WIDTH, -1)), EGL_BAD_PARAMETER);
    CHECK_FAILS(create_pbuffer_with(LIST(EGL_WIDTH, INT_MAX, EGL_HEIGHT, 2)), EGL_BAD_ALLOC);
    EGLSurface largest = create_pbuffer_with(LIST(EGL_WIDTH, INT_MAX, EGL_HEIGHT, 2, EGL_LARGEST_PBUFFER, 1));
    int width = surface_value(largest, EGL_WIDTH);
    CHECK_EQUAL(width, config_value(pbuffer_config(), EGL_MAX_PBUFFER_WIDTH));
    bind_surface(largest, context);
    clear_to(0xff00ff);
    CHECK_EQUAL(color_at(width - 1, 1), 0xff00ff);
}

TEST(a_pbuffer_keeps_its_attributes) {
    set_up();
    EGLSurface pbuffer = eglGetCurrentSurface(EGL_DRAW);
    CHECK_EQUAL(surface_value(pbuffer, EGL_CONFIG_ID), config_value(pbuffer_config(), EGL_CONFIG_ID));
    CHECK_EQUAL(surface_value(pbuffer, EGL_TEXTURE_FORMAT), EGL_NO_TEXTURE);
    CHECK(eglSurfaceAttrib(egl, pbuffer, EGL_SWAP_BEHAVIOR, EGL_BUFFER_DESTROYED));
    CHECK_FAILS(eglSurfaceAttrib(egl, pbuffer, EGL_SWAP_BEHAVIOR, 0), EGL_BAD_PARAMETER);
    CHECK_EQUAL(surface_value(pbuffer, EGL_SWAP_BEHAVIOR), EGL_BUFFER_DESTROYED);
    CHECK_FAILS(eglQuerySurface(egl, pbuffer, EGL_RED_SIZE, &(EGLint){0}), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(eglQuerySurface(egl, pbuffer, EGL_WIDTH, NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(eglBindTexImage(egl, pbuffer, EGL_BACK_BUFFER), EGL_BAD_MATCH);
    CHECK_FAILS(create_pbuffer_with(LIST(EGL_TEXTURE_FORMAT, EGL_TEXTURE_RGB)), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(create_pbuffer_with(LIST(EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB)), EGL_BAD_MATCH);
    CHECK_FAILS(eglCreateWindowSurface(egl, pbuffer_config(), 1, NULL), EGL_BAD_NATIVE_WINDOW);
    CHECK_FAILS(eglCreatePixmapSurface(egl, pbuffer_config(), 1, NULL), EGL_BAD_NATIVE_PIXMAP);
}

TEST(a_fence_is_signalled_and_needs_a_context) {
    EGLAttrib status = 0;
    set_up();
    clear_to(0xff0000);
    EGLSync fence = eglCreateSync(egl, EGL_SYNC_FENCE, NULL);
    CHECK_EQUAL(eglClientWaitSync(egl, fence, 0, 0), EGL_CONDITION_SATISFIED);
    CHECK(eglGetSyncAttrib(egl, fence, EGL_SYNC_STATUS, &status) && status == EGL_SIGNALED);
    CHECK(eglWaitSync(egl, fence, 0));
    CHECK_FAILS(eglWaitSync(egl, fence, 1), EGL_BAD_PARAMETER);
    CHECK_FAILS(eglCreateSync(egl, EGL_SYNC_FENCE, WIDE_LIST(EGL_SYNC_STATUS, 0)), EGL_BAD_ATTRIBUTE);
    CHECK_FAILS(eglCreateSync(egl, EGL_WIDTH, NULL), EGL_BAD_PARAMETER);
    bind_surface(EGL_NO_SURFACE, EGL_NO_CONTEXT);
    CHECK_FAILS(eglCreateSync(egl, EGL_SYNC_FENCE, NULL), EGL_BAD_MATCH);
    CHECK(eglDestroySync(egl, fence));
    CHECK_FAILS(eglClientWaitSync(egl, fence, 0, EGL_FOREVER), EGL_BAD_PARAMETER);
}

static EGLImage create_image(EGLenum target, uintptr_t name, const EGLAttrib *attributes) {
    return eglCreateImage(egl, context, target, (EGLClientBuffer)name, attributes);
}

static void define_level(int level, int size) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

TEST(an_image_needs_a_level_of_a_consistent_texture) {
    set_up();
    glBindTexture(GL_TEXTURE_2D, 1);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_2D, 1, NULL), EGL_BAD_PARAMETER);
    define_level(0, 4);
    define_level(1, 2);
    EGLImage image = create_image(EGL_GL_TEXTURE_2D, 1, WIDE_LIST(EGL_GL_TEXTURE_LEVEL, 1));
    CHECK(image && eglDestroyImage(egl, image));
    CHECK_FAILS(eglDestroyImage(egl, image), EGL_BAD_PARAMETER);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_2D, 1, WIDE_LIST(EGL_GL_TEXTURE_LEVEL, 2)), EGL_BAD_MATCH);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_2D, 1, WIDE_LIST(EGL_GL_TEXTURE_ZOFFSET, 0)), EGL_BAD_MATCH);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_3D, 1, NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_2D, 2, NULL), EGL_BAD_PARAMETER);
    define_level(2, 2);
    CHECK_FAILS(create_image(EGL_GL_TEXTURE_2D, 1, NULL), EGL_BAD_PARAMETER);
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
}

TEST(an_image_needs_a_renderbuffer_with_one_sample) {
    set_up();
    CHECK(create_image(EGL_GL_RENDERBUFFER, bind_new_framebuffer(4, 0), NULL));
    CHECK_FAILS(create_image(EGL_GL_RENDERBUFFER, bind_new_framebuffer(4, 4), NULL), EGL_BAD_PARAMETER);
    CHECK_FAILS(create_image(EGL_GL_RENDERBUFFER, 99, NULL), EGL_BAD_PARAMETER);
}
