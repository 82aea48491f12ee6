/* The test runner: its main function, and the helpers that harness.h declares. */
#include "harness.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* This limit only turns a hang into a failure. No test should come near it, even under valgrind. */
enum { TIME_LIMIT_SECONDS = 600 };

/* The registered tests, in the order of their definitions. */
static struct {
    const char *name;
    void (*body)(void);
} tests[64];
static int test_count;

void add_test(const char *name, void (*body)(void)) {
    CHECK(test_count < COUNT(tests));
    tests[test_count].name = name;
    tests[test_count].body = body;
    test_count++;
}

void check_equal(long long found, long long expected, const char *code, const char *file, int line) {
    if (found == expected) return;
    fprintf(stderr, "%s:%d: %s gave %lld (%#llx), not %lld (%#llx)\n", file, line, code, found, found,
            expected, expected);
    _exit(EXIT_FAILURE);
}

bool succeeds_in_child(void (*body)(void)) {
    fflush(NULL);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(TIME_LIMIT_SECONDS);
        body();
        exit(EXIT_SUCCESS);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status)) fprintf(stderr, "%s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

/* A thread's start routine. `body` points to the function to call. */
static void *call_body(void *body) {
    (*(void (**)(void))body)();
    return NULL;
}

void run_on_thread(void (*body)(void), size_t stack_size) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    /* AArch64 allows no stack under 128 KiB. */
    size_t smallest = PTHREAD_STACK_MIN;
    if (stack_size)
        CHECK(pthread_attr_setstacksize(&attributes, stack_size < smallest ? smallest : stack_size) == 0);
    CHECK(pthread_create(&thread, &attributes, call_body, &body) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
}

void *before_guard_page(const void *bytes, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t usable = (size + page - 1) / page * page;
    char *start = mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED && mprotect(start + usable, page, PROT_NONE) == 0);
    char *copy = start + usable - size;
    if (bytes) memcpy(copy, bytes, size);
    return copy;
}

int main(int argc, char **argv) {
    int run = 0;
    int failed = 0;
    for (int i = 0; i < test_count; i++) {
        bool wanted = argc == 1;
        for (int argument = 1; argument < argc; argument++)
            wanted |= strstr(tests[i].name, argv[argument]) != NULL;
        if (!wanted) continue;
        bool passed = succeeds_in_child(tests[i].body);
        printf("%s %s\n", passed ? "ok    " : "FAILED", tests[i].name);
        run++;
        if (!passed) failed++;
    }
    return failed > 0 || run == 0;
}
