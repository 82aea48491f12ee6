/* The stacks of tgl's worker threads, in a program with much thread-local data. glibc takes that data out of
   each thread's stack. The build sets THREAD_LOCAL_BYTES. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "scenes.h"

/* A worker's 1 MiB, less a little for the C library's own records. */
enum { EXPECTED_STACK_BYTES = 1000 << 10 };

static _Thread_local volatile char own_data[THREAD_LOCAL_BYTES];
static atomic_int threads_checked;

/* What a thread was asked to run. */
typedef struct {
    void *(*function)(void *);
    void *argument;
} ThreadStart;

static void *check_stack_then_run(void *allocated_start) {
    const ThreadStart start = *(ThreadStart *)allocated_start;
    free(allocated_start);
    pthread_attr_t attributes;
    void *lowest_address;
    size_t size;
    CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
    CHECK(pthread_attr_getstack(&attributes, &lowest_address, &size) == 0);
    pthread_attr_destroy(&attributes);
    CHECK((uintptr_t)&start - (uintptr_t)lowest_address >= EXPECTED_STACK_BYTES);
    threads_checked++;
    return start.function(start.argument);
}

/* Takes the place of the C library's function, for tgl too, so that each new thread checks its stack. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument) {
    ThreadStart *start = malloc(sizeof *start);
    CHECK(start != NULL);
    *start = (ThreadStart){function, argument};
    return FIND_FUNCTION(RTLD_NEXT, pthread_create)(thread, attributes, check_stack_then_run, start);
}

TEST(workers_get_their_whole_stack) {
    own_data[THREAD_LOCAL_BYTES - 1]++;
    CHECK(render_busy_scene(4) == render_busy_scene(1));
    CHECK(threads_checked > 0);
}
