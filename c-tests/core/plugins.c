/* Loading and unloading plug-ins that contain libtgl.a. The build sets the three paths. The loader can fit
   the smallest one's thread-local data beside the program's, and must put the others' on the heap. */
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "harness.h"
#include "plugin.h"

static const char *const PATHS[] = {PLUGIN_WITH_8_BYTES, PLUGIN_WITH_1600_BYTES, PLUGIN_WITH_1048576_BYTES};

/* The plug-in that is loaded now. */
static const char *loaded_path;
static void *library;
static const Plugin *plugin;

static void load(const char *path) {
    loaded_path = path;
    library = dlopen(path, RTLD_NOW);
    if (!library) fprintf(stderr, "%s\n", dlerror());
    CHECK(library != NULL);
    plugin = dlsym(library, "plugin");
    CHECK(plugin != NULL);
}

/* Also checks that the plug-in's code has really been unmapped. */
static void unload(void) {
    CHECK(dlclose(library) == 0);
    CHECK(dlopen(loaded_path, RTLD_NOW | RTLD_NOLOAD) == NULL);
}

static int count_threads(void) {
    DIR *folder = opendir("/proc/self/task");
    CHECK(folder != NULL);
    int count = 0;
    for (struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

/* The kernel can list a thread for a moment after it has been joined. */
static bool is_soon_single_threaded(void) {
    for (int attempt = 0; attempt < 5000 && count_threads() > 1; attempt++) usleep(1000);
    return count_threads() == 1;
}

/* How many more thread-specific keys the process can make. */
static int count_free_keys(void) {
    static pthread_key_t keys[4096];
    int count = 0;
    while (count < COUNT(keys) && pthread_key_create(&keys[count], NULL) == 0) count++;
    for (int i = 0; i < count; i++) pthread_key_delete(keys[i]);
    return count;
}

static void draw_in_a_new_context(void) {
    CHECK(!plugin->has_context());
    CHECK(plugin->open_context(PLUGIN_MAX_SIZE, 4) && plugin->draw());
    plugin->destroy_context();
    CHECK(!plugin->has_context());
}

TEST(a_plugin_loads_with_any_amount_of_thread_local_data_and_each_thread_has_its_own_context) {
    for (int i = 0; i < COUNT(PATHS); i++) {
        load(PATHS[i]);
        CHECK(plugin->open_context(8, 1));
        run_on_thread(draw_in_a_new_context, 0);
        CHECK(plugin->draw());
    }
}

TEST(reloading_a_plugin_leaks_no_key) {
    const int free_keys = count_free_keys();
    /* glibc has 1024 keys. */
    for (int round = 0; round < 1100; round++) {
        load(PATHS[0]);
        if (round % 100 == 0) draw_in_a_new_context();
        CHECK(plugin->open_context(1, 1));
        plugin->destroy_context();
        unload();
    }
    CHECK_EQUAL(count_free_keys(), free_keys);
}

static void do_nothing(void) {}

TEST(unloading_with_a_frame_in_flight_leaves_no_worker_and_no_handler) {
    for (int i = 0; i < COUNT(PATHS); i++) {
        load(PATHS[i]);
        CHECK(plugin->open_context(PLUGIN_MAX_SIZE, 4) && plugin->queue_frame());
        CHECK(count_threads() > 1);
        unload();
        CHECK(is_soon_single_threaded());
        /* This runs the fork handlers, and the child runs the exit handlers. */
        CHECK(succeeds_in_child(do_nothing));
    }
}

static void unload_with_a_current_context(void) {
    CHECK(plugin->open_context(1, 1));
    unload();
}

TEST(a_thread_can_end_after_the_plugin_of_its_context_is_gone) {
    for (int i = 0; i < COUNT(PATHS); i++) {
        load(PATHS[i]);
        run_on_thread(unload_with_a_current_context, 0);
    }
}

TEST(a_destructor_of_the_plugin_can_draw_and_leaves_nothing_behind) {
    const int free_keys = count_free_keys();
    bool drew_correctly = false;
    load(PATHS[0]);
    draw_in_a_new_context();
    plugin->draw_when_unloaded(&drew_correctly);
    unload();
    CHECK(drew_correctly);
    CHECK(is_soon_single_threaded());
    CHECK_EQUAL(count_free_keys(), free_keys);
}
