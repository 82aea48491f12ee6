/* The test runner. Each test gets a process of its own, and a program's arguments name the tests to run. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Looks up `function` with dlsym, and gives the result the type of the function's declaration. */
#define FIND_FUNCTION(library, function) (__extension__(__typeof__(&function)) dlsym(library, #function))

#define TEST(name)                                                                                           \
    static void name(void);                                                                                  \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); }                     \
    static void name(void)

/* A failed check ends its test. */
#define CHECK(condition) check_equal(!!(condition), true, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(found, expected) check_equal((found), (expected), #found, __FILE__, __LINE__)

void add_test(const char *name, void (*body)(void));
void check_equal(long long found, long long expected, const char *code, const char *file, int line);

/* Runs body in a child process, which then exits as a program does. True if it succeeded. */
bool succeeds_in_child(void (*body)(void));

/* Runs body on a new thread, and waits for it. A stack size of 0 is the default. */
void run_on_thread(void (*body)(void), size_t stack_size);

/* A copy of some bytes that ends where an inaccessible page begins. NULL gives zeros. */
void *before_guard_page(const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
