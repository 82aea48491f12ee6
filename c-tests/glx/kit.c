/* The helpers that kit.h declares. */
#include "kit.h"

#include <stdlib.h>
#include <string.h>

Display *display;
static int first_error;

static int keep_error(Display *source, XErrorEvent *event) {
    (void)source;
    if (!first_error) first_error = event->error_code;
    return 0;
}

void open_display(void) {
    XInitThreads();
    display = XOpenDisplay(NULL);
    CHECK(display);
    XSetErrorHandler(keep_error);
    CHECK(!strcmp(glXGetClientString(display, GLX_VENDOR), "tgl"));
}

int take_error(void) {
    XSync(display, False);
    int error = first_error;
    first_error = 0;
    return error;
}

int config_attribute(GLXFBConfig config, int name) {
    int value = -1;
    CHECK(glXGetFBConfigAttrib(display, config, name, &value) == Success);
    return value;
}

int gl_integer(GLenum name) {
    int values[4];
    glGetIntegerv(name, values);
    return values[0];
}

int glx_error(int number) {
    int base = 0;
    CHECK(glXQueryExtension(display, &base, NULL));
    return base + number;
}

GLXFBConfig best_config(const int *attributes) {
    int count;
    GLXFBConfig *configs = glXChooseFBConfig(display, 0, attributes, &count);
    CHECK(configs && count > 0);
    GLXFBConfig best = configs[0];
    XFree(configs);
    return best;
}

GLXFBConfig choose_config(bool double_buffered) {
    return best_config((int[]){GLX_DOUBLEBUFFER, double_buffered, GLX_DEPTH_SIZE, 1, None});
}

GLXContext create_context_with(GLXFBConfig config, const int *attributes) {
    return LOOK_UP(PFNGLXCREATECONTEXTATTRIBSARBPROC, "glXCreateContextAttribsARB")(display, config, NULL,
                                                                                    True, attributes);
}

GLXContext create_context_of_version(GLXFBConfig config, int major, int minor) {
    return create_context_with(
        config, (int[]){GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor, None});
}

GLXContext create_context(GLXFBConfig config, GLXContext share) {
    GLXContext context = glXCreateNewContext(display, config, GLX_RGBA_TYPE, share, True);
    CHECK(context);
    return context;
}

Window create_window(GLXFBConfig config, int width, int height) {
    XVisualInfo *visual = glXGetVisualFromFBConfig(display, config);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth, InputOutput,
                                  visual->visual, CWColormap | CWBackPixel | CWBorderPixel, &attributes);
    XFree(visual);
    XMapWindow(display, window);
    return window;
}

GLXPbuffer create_pbuffer(GLXFBConfig config, int width, int height) {
    int attributes[] = {GLX_PBUFFER_WIDTH, width, GLX_PBUFFER_HEIGHT, height, None};
    return glXCreatePbuffer(display, config, attributes);
}

void clear(uint32_t color) {
    glClearColor((color >> 16) / 255.0f, (color >> 8 & 0xff) / 255.0f, (color & 0xff) / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void use_pixel_coordinates(int width, int height) {
    glViewport(0, 0, width, height);
    glLoadIdentity();
    glOrtho(0, width, 0, height, -1, 1);
}

void fill(int x, int y, int width, int height, uint32_t color) {
    glColor3ub(color >> 16, color >> 8 & 0xff, color & 0xff);
    glRecti(x, y, x + width, y + height);
}

uint32_t gl_pixel(int x, int y) {
    uint32_t color = 0;
    glReadPixels(x, y, 1, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, &color);
    return color & 0xffffff;
}

/* The bits of an X pixel that hold its colour. */
static uint32_t color_bits(unsigned depth) { return depth == 30 ? 0x3fffffff : 0xffffff; }

uint32_t x_pixel(Drawable drawable, int x, int y) {
    XImage *image = XGetImage(display, drawable, x, y, 1, 1, AllPlanes, ZPixmap);
    CHECK(image);
    uint32_t pixel = XGetPixel(image, 0, 0) & color_bits(image->depth);
    XDestroyImage(image);
    return pixel;
}

void x_fill(Drawable drawable, int x, int y, int width, int height, uint32_t color) {
    GC gc = XCreateGC(display, drawable, GCForeground, &(XGCValues){.foreground = color});
    XFillRectangle(display, drawable, gc, x, y, width, height);
    XFreeGC(display, gc);
}

/* The X pixel for a colour, on a drawable of this depth. */
static uint32_t to_x_pixel(uint32_t color, unsigned depth) {
    uint32_t r = color >> 16 & 0xff;
    uint32_t g = color >> 8 & 0xff;
    uint32_t b = color & 0xff;
    if (depth == 30) {
        const Visual *visual = DefaultVisual(display, 0);
        /* Dividing a mask by 1023 leaves its lowest bit. */
        return (r << 2 | r >> 6) * (visual->red_mask / 1023) |
               (g << 2 | g >> 6) * (visual->green_mask / 1023) |
               (b << 2 | b >> 6) * (visual->blue_mask / 1023);
    }
    if (depth == 16) return (r * 31 + 127) / 255 << 11 | (g * 63 + 127) / 255 << 5 | (b * 31 + 127) / 255;
    return color & 0xffffff;
}

bool shows_read_buffer(Drawable drawable) {
    Window root;
    int left, top;
    unsigned width, height, border, depth;
    CHECK(XGetGeometry(display, drawable, &root, &left, &top, &width, &height, &border, &depth));
    /* The screenshot comes first, so that reading cannot be what repairs it. */
    XImage *image = XGetImage(display, drawable, 0, 0, width, height, AllPlanes, ZPixmap);
    uint32_t *colors = calloc(width * height, sizeof *colors);
    CHECK(image && colors);
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, colors);
    bool same = true;
    for (unsigned y = 0; y < height; y++)
        for (unsigned x = 0; x < width; x++)
            same &= (XGetPixel(image, x, y) & color_bits(depth)) ==
                    to_x_pixel(colors[(height - 1 - y) * width + x], depth);
    free(colors);
    XDestroyImage(image);
    return same;
}
