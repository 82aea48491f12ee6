/* Every OpenGL function, with sloppy arguments. None may crash, hang or panic. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "scenes.h"

static const GLenum CONSTANTS[] = {
#include "constants.inc"
};

static uint32_t seed = 1;
static GLenum forced_enum;
static bool has_enum;

static uint32_t pick(uint32_t count) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % count;
}

static GLenum any_GLenum(void) {
    has_enum = true;
    return forced_enum ? forced_enum : CONSTANTS[pick(COUNT(CONSTANTS))];
}

static int any_integer(void) {
    static const int values[] = {0, 0, 1, 1, 2, 3, 4, 64, -1, 65536, INT_MAX, INT_MIN};
    return values[pick(COUNT(values))];
}

static double any_real(void) {
    static const double values[] = {0, 1, -1, 0.5, 30, 1e-40, 1e9, 1e38, -1e38, INFINITY, -INFINITY, NAN};
    return values[pick(COUNT(values))];
}

/* The only pointer that is safe whatever the other arguments say. */
#define any_pointer() NULL
#define any_GLbitfield() (GLbitfield) any_integer()
#define any_GLboolean() (GLboolean) any_integer()
#define any_GLbyte() (GLbyte) any_integer()
#define any_GLubyte() (GLubyte) any_integer()
#define any_GLshort() (GLshort) any_integer()
#define any_GLushort() (GLushort) any_integer()
#define any_GLint any_integer
#define any_GLuint() (GLuint) any_integer()
#define any_GLsizei any_integer
#define any_GLintptr any_integer
#define any_GLintptrARB any_integer
#define any_GLsizeiptr any_integer
#define any_GLsizeiptrARB any_integer
#define any_GLfloat() (GLfloat) any_real()
#define any_GLclampf any_GLfloat
#define any_GLdouble any_real
#define any_GLclampd any_real

#define CALL(name, arguments)                                                                                \
    static void call_##name(void) { name arguments; }
#include "calls.inc"
#undef CALL

static const struct {
    const char *name;
    void (*call)(void);
} FUNCTIONS[] = {
#define CALL(name, arguments) {#name, call_##name},
#include "calls.inc"
};

static void check_no_panic(const char *name) {
    if (!strstr(tglGetErrorMessage(), "internal error")) return;
    fprintf(stderr, "after %s: %s\n", name, tglGetErrorMessage());
    CHECK(false);
}

static void call_and_check(int function) {
    FUNCTIONS[function].call();
    check_no_panic(FUNCTIONS[function].name);
}

/* Leaves whichever block and list the calls began, and draws with the state that they left. */
static void draw_and_close(TGLContext *context, const char *name) {
    glEnd();
    glEndList();
    for (GLenum mode = GL_POINTS; mode <= GL_TRIANGLES; mode++) {
        glBegin(mode);
        for (int i = 0; i < 3; i++) glVertex2i(i * 20, i % 2 * 40);
        glEnd();
        check_no_panic(name);
    }
    tglPresentBuffer();
    check_no_panic(name);
    tglDestroyContext(context);
}

TEST(without_a_context_nothing_happens) {
    CHECK(COUNT(FUNCTIONS) > 452);
    for (int function = 0; function < COUNT(FUNCTIONS); function++) call_and_check(function);
    CHECK(glGetError() == 0 && glGetString(GL_VERSION) == NULL && glGenLists(1) == 0 &&
          !glIsEnabled(GL_DITHER));
    CHECK(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY) == NULL && glRenderMode(GL_RENDER) == 0);
    CHECK(!tglResize(1, 1) && !tglSetOption(TGL_THREADS, 1) && !tglGenBlitImage() &&
          tglGetDirtyRects(NULL) == 0);
}

TEST(an_unknown_enum_is_an_error_in_every_function) {
    forced_enum = 0xDEAD;
    int accepted = 0;
    for (int function = 0; function < COUNT(FUNCTIONS); function++) {
        TGLContext *context = open_context(1);
        has_enum = false;
        call_and_check(function);
        if (has_enum && glGetError() == GL_NO_ERROR) {
            fprintf(stderr, "%s took an unknown enum\n", FUNCTIONS[function].name);
            accepted++;
        }
        tglDestroyContext(context);
    }
    CHECK_EQUAL(accepted, 0);
}

TEST(each_function_survives_wild_values_and_null_pointers) {
    for (int function = 0; function < COUNT(FUNCTIONS); function++) {
        TGLContext *context = open_context(SMALL);
        has_enum = false;
        for (int round = 0; round < (has_enum ? 2000 : 50); round++) call_and_check(function);
        draw_and_close(context, FUNCTIONS[function].name);
    }
}

TEST(calls_in_any_order_are_survived_in_blocks_and_lists_too) {
    for (int round = 0; round < 60; round++) {
        TGLContext *context = open_context(SMALL);
        if (round % 3 == 1) glNewList(1, GL_COMPILE_AND_EXECUTE);
        if (round % 2 == 1) glBegin(round % (GL_POLYGON + 1));
        for (int i = 0; i < 2000; i++) call_and_check((int)pick(COUNT(FUNCTIONS)));
        draw_and_close(context, "a sequence");
    }
}
