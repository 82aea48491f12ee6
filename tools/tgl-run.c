/* Runs a program on tgl instead of the system's OpenGL, whether it uses GLX, EGL or OSMesa.
 *
 * It names tgl as GLVND's only vendor, and puts tgl's folders first on the library path. GLVND says nothing
 * when it cannot load a vendor, and for GLX it then uses another. So tgl-run loads tgl itself first, and
 * starts the program only if that works. */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#define GLX_VENDOR_LIBRARY "libGLX_tgl.so.0"
#define EGL_VENDOR_LIBRARY "libEGL_tgl.so.0"
/* Version 1.0 of the interface between GLVND and its GLX vendors. The major version is the upper 16 bits. */
#define VENDOR_ABI_1_0 0x10000u

/* tgl-run's own exit statuses, which are those of env(1). Any other status is the program's. */
enum { EXIT_OWN_FAULT = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static const char usage[] = "usage: tgl-run PROGRAM [ARGUMENT...]\n";

static _Noreturn void fail(int status, const char *what, const char *cause) {
    fprintf(stderr, "tgl-run: %s: %s\n", what, cause);
    exit(status);
}

/* Formats a new string, as printf would. Nothing frees it, since the process soon calls exec. */
static char *format(const char *pattern, ...) {
    va_list arguments;
    char *text;
    va_start(arguments, pattern);
    if (vasprintf(&text, pattern, arguments) < 0) fail(EXIT_OWN_FAULT, "cannot start", strerror(ENOMEM));
    va_end(arguments);
    return text;
}

/* Finds the folder of tgl's libraries from tgl-run's own, so that a build tree or a prefix can be moved. */
static char *find_library_folder(void) {
    /* The first path is right for an installed prefix, and the second for a build tree. */
    static const char *const relative_paths[] = {TGL_BINDIR_TO_LIBDIR, "../lib"};
    char *own_folder = realpath("/proc/self/exe", NULL);
    if (!own_folder) fail(EXIT_OWN_FAULT, "cannot find itself", strerror(errno));
    *strrchr(own_folder, '/') = '\0';
    for (size_t i = 0; i < sizeof relative_paths / sizeof *relative_paths; i++) {
        char *folder = realpath(format("%s/%s", own_folder, relative_paths[i]), NULL);
        if (folder && access(format("%s/" GLX_VENDOR_LIBRARY, folder), F_OK) == 0) return folder;
    }
    fail(EXIT_OWN_FAULT, "cannot load tgl",
         format("%s/%s has no " GLX_VENDOR_LIBRARY, own_folder, relative_paths[0]));
}

/* Loads a vendor library as GLVND would, and returns its handshake. Exits with the reason if that fails. */
static void *load_vendor(const char *library_folder, const char *library_name, const char *handshake_name) {
    void *library = dlopen(format("%s/%s", library_folder, library_name), RTLD_NOW);
    void *handshake = library ? dlsym(library, handshake_name) : NULL;
    if (!handshake) fail(EXIT_OWN_FAULT, "cannot load tgl", dlerror());
    return handshake;
}

/* Makes tgl GLVND's vendor for GLX, and exits with the reason if a program would get another. */
static void select_glx_vendor(const char *library_folder) {
    /* These are larger than GLVND's tables of exports and imports. The handshake calls nothing in them. */
    static void *exports[32];
    static void *imports[32];
    int (*handshake)(uint32_t version, void *exports, void *vendor, void *imports);

    setenv("__GLX_VENDOR_LIBRARY_NAME", "tgl", 1);
    /* ISO C has no cast from dlsym's result to a function pointer. */
    *(void **)&handshake = load_vendor(library_folder, GLX_VENDOR_LIBRARY, "__glx_Main");

    /* With no display, or no GLX library at all, a program can only draw off screen, which needs no X11. */
    if (!getenv("DISPLAY")) return;
    if (!dlopen("libGLX.so.0", RTLD_LAZY)) {
        const char *cause = format("%s", dlerror());
        if (dlopen("libGL.so.1", RTLD_LAZY)) fail(EXIT_OWN_FAULT, "tgl needs GLVND", cause);
        return;
    }
    if (!handshake(VENDOR_ABI_1_0, exports, NULL, imports))
        fail(EXIT_OWN_FAULT, "cannot load tgl", "it refused GLVND's handshake");
}

/* Makes tgl GLVND's only vendor for EGL, and exits with the reason if GLVND could not load it. */
static void select_egl_vendor(const char *library_folder) {
    load_vendor(library_folder, EGL_VENDOR_LIBRARY, "__egl_Main");
    /* The file is in tgl/egl/ in an installed prefix, and in egl/ in a build tree. */
    const char *file = format("%s/tgl/egl/tgl.json", library_folder);
    if (access(file, F_OK) != 0) file = format("%s/egl/tgl.json", library_folder);
    if (access(file, R_OK) != 0) fail(EXIT_OWN_FAULT, file, strerror(errno));
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", file, 1);
}

/* Puts a folder at the front of LD_LIBRARY_PATH, if the folder exists. */
static void prepend_to_library_path(const char *folder) {
    if (strpbrk(folder, ":;"))
        fail(EXIT_OWN_FAULT, folder, "LD_LIBRARY_PATH cannot hold a name with ':' or ';'");
    if (access(folder, F_OK) != 0) return;
    const char *old_path = getenv("LD_LIBRARY_PATH");
    setenv("LD_LIBRARY_PATH", old_path && *old_path ? format("%s:%s", folder, old_path) : folder, 1);
}

static bool is_executable_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* Returns the file that execvp will run for a program's name, or NULL if there is none. */
static const char *find_program(const char *name) {
    if (strchr(name, '/')) return is_executable_file(name) ? name : NULL;
    /* The default is the C library's own, for when PATH is not set. */
    char *folders = format("%s", getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin");
    while (folders) {
        const char *folder = strsep(&folders, ":");
        /* An empty entry means the current folder. */
        const char *path = format("%s/%s", *folder ? folder : ".", name);
        if (is_executable_file(path)) return path;
    }
    return NULL;
}

/* Says how a program's file grants privileges, in words that follow its name. Returns NULL if it grants
 * none. */
static const char *describe_privileges(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return NULL;
    if (status.st_mode & S_ISUID) return "is setuid";
    /* The kernel ignores the setgid bit of a file that its group cannot execute. */
    if ((status.st_mode & S_ISGID) && (status.st_mode & S_IXGRP)) return "is setgid";
#ifdef __linux__
    if (getxattr(path, "security.capability", NULL, 0) > 0) return "has file capabilities";
#endif
    return NULL;
}

/* A program that gains privileges when it starts ignores LD_LIBRARY_PATH, and so falls back to the system's
 * OpenGL without a word. */
static void warn_if_privileged(const char *name) {
    const char *path = find_program(name);
    const char *privileges = path ? describe_privileges(path) : NULL;
    if (privileges)
        fprintf(stderr,
                "tgl-run: warning: %s %s, so it may ignore tgl and use the system's OpenGL; "
                "run a plain copy of the file instead\n",
                path, privileges);
}

int main(int argc, char **argv) {
    char **command = argv + 1;
    if (argc > 1 && (strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "--help") == 0))
        return fputs(usage, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    if (argc > 1 && strcmp(argv[1], "--") == 0) command++;
    if (command >= argv + argc) {
        fputs(usage, stderr);
        return EXIT_OWN_FAULT;
    }

    char *library_folder = find_library_folder();
    /* With this set, tgl prints a line for each thing that the program needs and tgl has to refuse. */
    setenv("TGL_RUN", "1", 1);
    select_glx_vendor(library_folder);
    select_egl_vendor(library_folder);

    /* An installed prefix may hold Mesa's libOSMesa beside the vendor library, so tgl's must come before that
     * folder. It is in osmesa/ in a build tree, and in tgl/osmesa/ in an installed prefix. */
    prepend_to_library_path(library_folder);
    prepend_to_library_path(format("%s/osmesa", library_folder));
    prepend_to_library_path(format("%s/tgl/osmesa", library_folder));

    warn_if_privileged(command[0]);
    execvp(command[0], command);
    fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, command[0], strerror(errno));
}
