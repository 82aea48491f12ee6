/* Clocks and gauges. Every program prints its figures as numbers, one a line. */
#ifndef MEASURE_H
#define MEASURE_H

#include <stdbool.h>

enum { WARM_UP_FRAMES = 4, TIMED_FRAMES = 24 };

double now_ms(void);
/* The processor time of all the process's threads. */
double cpu_ms(void);
/* A number from /proc/self/status, by its label. */
double process_status(const char *label);
double resident_mib(void);
double peak_resident_mib(void);

void report(double figure);
/* Warms up, and then reports the milliseconds that each frame takes to draw and present. */
void report_frames(void (*draw)(int frame), void (*present)(void));
/* Unless the condition holds, prints the message and exits. */
void require(bool condition, const char *message);

#endif
