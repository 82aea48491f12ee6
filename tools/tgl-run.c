/* Runs a program on tgl instead of the system's OpenGL, whether it uses GLX or OSMesa.
 *
 * GLVND uses another vendor without a word when it cannot load the one that was named. So this loads tgl
 * itself first, and starts the program only if that works. */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VENDOR_LIBRARY "libGLX_tgl.so.0"
#define VENDOR_ABI_1_0 0x10000u

/* As env(1) has them. */
enum { EXIT_OWN_FAULT = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static const char usage[] = "usage: tgl-run PROGRAM [ARGUMENT...]\n";

static void fail(int status, const char *what, const char *cause) {
    fprintf(stderr, "tgl-run: %s: %s\n", what, cause);
    exit(status);
}

/* The result lives until exec. */
static char *format(const char *pattern, ...) {
    va_list arguments;
    char *text;
    va_start(arguments, pattern);
    if (vasprintf(&text, pattern, arguments) < 0) fail(EXIT_OWN_FAULT, "cannot start", strerror(ENOMEM));
    va_end(arguments);
    return text;
}

/* The libraries' folder is found from this program's, so that a build tree or a prefix can be moved. */
static char *find_libraries(void) {
    static const char *const places[] = {TGL_INSTALLED_LIBRARIES, "../lib"};
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) fail(EXIT_OWN_FAULT, "cannot find itself", strerror(errno));
    *strrchr(self, '/') = '\0';
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char *folder = realpath(format("%s/%s", self, places[i]), NULL);
        if (folder && access(format("%s/" VENDOR_LIBRARY, folder), F_OK) == 0) return folder;
    }
    fail(EXIT_OWN_FAULT, "cannot load tgl", format("%s/%s has no " VENDOR_LIBRARY, self, places[0]));
    return NULL;
}

static void check_vendor(const char *libraries) {
    /* Larger than GLVND's tables of exports and imports. The handshake calls nothing in them. */
    static void *exports[32], *imports[32];
    int (*handshake)(uint32_t, void *, void *, void *) = NULL;
    void *vendor = dlopen(format("%s/" VENDOR_LIBRARY, libraries), RTLD_NOW);
    if (!vendor || !(*(void **)&handshake = dlsym(vendor, "__glx_Main")))
        fail(EXIT_OWN_FAULT, "cannot load tgl", dlerror());
    /* With no display, a program can only use OSMesa, which needs neither X11 nor GLVND. */
    if (!getenv("DISPLAY")) return;
    if (!handshake(VENDOR_ABI_1_0, exports, NULL, imports))
        fail(EXIT_OWN_FAULT, "cannot load tgl", "it refused GLVND's handshake");
    if (!dlopen("libGLX.so.0", RTLD_LAZY)) fail(EXIT_OWN_FAULT, "tgl needs GLVND", dlerror());
}

static void search_first(const char *folder) {
    const char *others = getenv("LD_LIBRARY_PATH");
    if (strpbrk(folder, ":;"))
        fail(EXIT_OWN_FAULT, folder, "LD_LIBRARY_PATH cannot hold a name with ':' or ';'");
    if (access(folder, F_OK) == 0)
        setenv("LD_LIBRARY_PATH", others && *others ? format("%s:%s", folder, others) : folder, 1);
}

int main(int argc, char **argv) {
    char **command = argv + 1;
    if (argc > 1 && (!strcmp(*command, "-h") || !strcmp(*command, "--help"))) return fputs(usage, stdout) < 0;
    if (argc > 1 && !strcmp(*command, "--")) command++;
    if (command >= argv + argc) {
        fputs(usage, stderr);
        return EXIT_OWN_FAULT;
    }

    char *libraries = find_libraries();
    setenv("__GLX_VENDOR_LIBRARY_NAME", "tgl", 1);
    check_vendor(libraries);
    search_first(format("%s/osmesa", libraries));
    search_first(format("%s/tgl/osmesa", libraries));
    search_first(libraries);
    execvp(*command, command);
    fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, *command, strerror(errno));
}
