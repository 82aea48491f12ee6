/* tgl under a limit on memory: long frames stay within it, and a call that would pass it fails cleanly. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "scenes.h"

enum { MEBIBYTE = 1 << 20 };

/* The bytes within which a frame of any length must fit. */
enum { BUDGET = 512 * MEBIBYTE };

/* Limits the address space, as `ulimit -v` does, to `extra_bytes` more than the process has now. */
static void limit_memory(size_t extra_bytes) {
    size_t pages = 0;
    FILE *statistics = fopen("/proc/self/statm", "r");
    CHECK(statistics && fscanf(statistics, "%zu", &pages) == 1);
    fclose(statistics);
    rlim_t limit = pages * (size_t)sysconf(_SC_PAGESIZE) + extra_bytes;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) == 0);
}

/* Opens a small context, after which the process can map only `bytes` more. */
static void open_context_with_memory_limit(size_t bytes) {
    open_context(SMALL_SIZE);
    /* Each worker would reserve its stack and a heap. */
    tglSetOption(TGL_THREADS, 1);
    limit_memory(bytes);
}

TEST(failed_allocations_keep_the_old_contents) {
    enum { HUGE = 8192 };
    void *zeros = before_guard_page(NULL, (size_t)HUGE * HUGE * 4);
    open_context_with_memory_limit(64 * MEBIBYTE);
    fill_rect(0, 0, 10, 10, RED);
    CHECK_ERROR(GL_OUT_OF_MEMORY, CHECK(!tglResize(HUGE, HUGE)));
    CHECK_ERROR(GL_OUT_OF_MEMORY, CHECK(!tglCreateContext(HUGE, HUGE, TGL_FORMAT_RGBA8888, NULL)));
    CHECK_EQUAL(count_pixels(RED), 100);

    use_texture(1, 1, GL_RGB, "\0\xFF\0");
    CHECK_ERROR(GL_OUT_OF_MEMORY,
                glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, HUGE, HUGE, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros));
    CHECK_ERROR(GL_OUT_OF_MEMORY, glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, HUGE, HUGE, 0));
    draw_textured_square(SMALL_SIZE);
    CHECK_EQUAL(count_pixels(GREEN), SMALL_SIZE * SMALL_SIZE);

    TGLBlitImage *image = make_image(1, 1, TGL_FORMAT_RGB888, 3, "\0\0\xFF");
    const TGLSurface huge = {zeros, HUGE, HUGE, HUGE * 4, TGL_FORMAT_RGBX8888};
    CHECK_ERROR(GL_OUT_OF_MEMORY, tglUploadBlitImage(image, &huge, 0, false));
    CHECK_ERROR(GL_OUT_OF_MEMORY,
                tglCaptureBlitImage(image, &(TGLRect){0, 0, HUGE, HUGE}, GL_COLOR_BUFFER_BIT));
    tglBlitFast(image, 0, 0);
    CHECK_EQUAL(count_pixels(BLUE), 1);

    char kept = 0;
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, 1, "x", GL_STATIC_DRAW);
    CHECK_ERROR(GL_OUT_OF_MEMORY, glBufferData(GL_ARRAY_BUFFER, 1 << 30, NULL, GL_STATIC_DRAW));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, 1, &kept);
    CHECK_EQUAL(kept, 'x');
}

/* A call that uses a little more memory for each new name. */
static void (*allocating_step)(GLuint name);

/* Repeats the step until it raises GL_OUT_OF_MEMORY, and then many times more, which must not crash. */
static void exhaust_memory(void) {
    open_context_with_memory_limit(32 * MEBIBYTE);
    GLenum error;
    for (GLuint name = 1; (error = glGetError()) == GL_NO_ERROR; name++) allocating_step(name);
    CHECK_EQUAL(error, GL_OUT_OF_MEMORY);
    for (GLuint name = 1 << 30; name < (1 << 30) + 10000; name++) allocating_step(name);
    glEndList();
}

static void bind_texture(GLuint name) { glBindTexture(GL_TEXTURE_2D, name); }
static void bind_buffer(GLuint name) { glBindBuffer(GL_ARRAY_BUFFER, name); }

static void fill_texture(GLuint name) {
    bind_texture(name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static void fill_image(GLuint name) { make_image(1, 1, TGL_FORMAT_RGBA8888, 4, &name); }

static void run_query(GLuint name) {
    glBeginQuery(GL_SAMPLES_PASSED, name);
    glEndQuery(GL_SAMPLES_PASSED);
}

static void define_list(GLuint name) {
    glNewList(name, GL_COMPILE);
    glRecti(0, 0, 1, 1);
    glEndList();
}

static void compile_state_change(GLuint name) {
    if (name == 1) glNewList(1, GL_COMPILE);
    glTranslatef(1, 2, 3);
}

static void compile_rectangle(GLuint name) {
    if (name == 1) glNewList(1, GL_COMPILE);
    fill_rect(0, 0, 1, 1, RED);
}

TEST(many_small_things_can_use_up_the_memory) {
    void (*const steps[])(GLuint) = {bind_texture, bind_buffer, fill_texture,         fill_image,
                                     run_query,    define_list, compile_state_change, compile_rectangle};
    /* Bit i is set if step i failed. */
    int failed_steps = 0;
    for (int i = 0; i < COUNT(steps); i++) {
        allocating_step = steps[i];
        if (!succeeds_in_child(exhaust_memory)) failed_steps |= 1 << i;
    }
    CHECK_EQUAL(failed_steps, 0);
}

TEST(millions_of_calls_without_a_present_use_bounded_memory) {
    open_context_with_memory_limit(BUDGET);
    for (int i = 0; i < 3000000; i++) {
        glLoadIdentity();
        glTranslatef((float)(i % SMALL_SIZE), (float)(i / SMALL_SIZE % SMALL_SIZE), 0);
        fill_rect(0, 0, 1, 1, RED);
    }
    CHECK_NO_ERROR();
    CHECK_EQUAL(count_pixels(RED), SMALL_SIZE * SMALL_SIZE);
}

TEST(millions_of_blits_without_a_present_use_bounded_memory) {
    open_context_with_memory_limit(BUDGET);
    TGLBlitImage *image = make_image(1, 1, TGL_FORMAT_RGB888, 3, "\xFF\0\0");
    for (int i = 0; i < 8000000; i++) tglBlitFast(image, i % SMALL_SIZE, i / SMALL_SIZE % SMALL_SIZE);
    CHECK_NO_ERROR();
    CHECK_EQUAL(count_pixels(RED), SMALL_SIZE * SMALL_SIZE);
}

TEST(millions_of_vertices_after_one_begin_use_bounded_memory) {
    open_context_with_memory_limit(BUDGET);
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 30000000; i++) glVertex2i(i / 2 % 4, i % 2);
    glEnd();
    CHECK_NO_ERROR();
    CHECK_EQUAL(count_pixels(WHITE), 3);
}

TEST(a_texture_changed_between_draws_uses_bounded_memory) {
    open_context_with_memory_limit(BUDGET);
    use_texture(512, 512, GL_RGB, NULL);
    glTexCoord2f(0, 0);
    for (int i = 0; i < 2000; i++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE,
                        i % 2 ? "\xFF\0\0" : "\0\0\xFF");
        fill_rect(i % SMALL_SIZE, i / SMALL_SIZE, 1, 1, WHITE);
    }
    CHECK_NO_ERROR();
    CHECK(count_pixels(RED) == 1000 && count_pixels(BLUE) == 1000);
}

TEST(textures_deleted_after_their_draws_use_bounded_memory) {
    open_context_with_memory_limit(BUDGET);
    for (int i = 0; i < 500; i++) {
        GLuint texture = use_texture(1024, 1024, GL_RGBA, NULL);
        fill_rect(0, 0, 1, 1, WHITE);
        glDeleteTextures(1, &texture);
    }
    CHECK_NO_ERROR();
}
