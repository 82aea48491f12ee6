#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double clock_ms(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

double now_ms(void) { return clock_ms(CLOCK_MONOTONIC); }
double cpu_ms(void) { return clock_ms(CLOCK_PROCESS_CPUTIME_ID); }

double process_status(const char *label) {
    FILE *status = fopen("/proc/self/status", "r");
    require(status, "cannot open /proc/self/status");
    char line[256];
    bool found = false;
    while (!found && fgets(line, sizeof line, status)) found = strncmp(line, label, strlen(label)) == 0;
    fclose(status);
    require(found, "/proc/self/status lacks a figure that the benchmark needs");
    return atof(line + strlen(label));
}

double resident_mib(void) { return process_status("VmRSS:") / 1024; }
/* getrusage would not do: its peak includes that of the process that started this one. */
double peak_resident_mib(void) { return process_status("VmHWM:") / 1024; }

void report(double figure) { printf("%.5f\n", figure); }

void report_frames(void (*draw)(int frame), void (*present)(void)) {
    for (int frame = 0; frame < WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
        double start = now_ms();
        draw(frame);
        present();
        if (frame >= WARM_UP_FRAMES) report(now_ms() - start);
    }
}

void require(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}
