/* Vectors, which serve as colours too, and repeatable noise. */
#ifndef ROOM_VEC_H
#define ROOM_VEC_H

#include <math.h>
#include <stdint.h>

#define PI 3.14159265f
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct {
    float x, y, z;
} Vec;

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }
static inline float saturate(float x) { return lesser(greater(x, 0), 1); }
static inline float fraction(float x) { return x - floorf(x); }
static inline float radians(float degrees) { return degrees * PI / 180; }

/* Eases from 0 at x = from to 1 at x = to. */
static inline float ramp(float from, float to, float x) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline Vec vec(float x, float y, float z) { return (Vec){x, y, z}; }
static inline Vec add(Vec a, Vec b) { return vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline Vec sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline Vec mul(Vec a, Vec b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline Vec scale(Vec a, float k) { return vec(a.x * k, a.y * k, a.z * k); }
static inline Vec add_scaled(Vec a, Vec b, float k) { return add(a, scale(b, k)); }
static inline Vec mix(Vec a, Vec b, float t) { return add_scaled(a, sub(b, a), t); }
static inline Vec inverse(Vec a) { return vec(1 / a.x, 1 / a.y, 1 / a.z); }
static inline Vec absolute(Vec a) { return vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline Vec lower(Vec a, Vec b) { return vec(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)); }
static inline Vec upper(Vec a, Vec b) { return vec(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)); }
static inline float least(Vec a) { return lesser(lesser(a.x, a.y), a.z); }
static inline float most(Vec a) { return greater(greater(a.x, a.y), a.z); }
static inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(Vec a) { return sqrtf(dot(a, a)); }
static inline Vec unit(Vec a) { return scale(a, 1 / length(a)); }

static inline Vec cross(Vec a, Vec b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Turns v anticlockwise about a unit axis. */
static inline Vec turned(Vec v, Vec axis, float degrees) {
    float c = cosf(radians(degrees)), s = sinf(radians(degrees));
    return add_scaled(add_scaled(scale(v, c), cross(axis, v), s), axis, dot(axis, v) * (1 - c));
}

/* A number from 0 to 1 that looks unrelated to its neighbours'. */
static inline float chance(int x, int y, int z) {
    uint32_t h = (uint32_t)x * 0x9E3779B1u + (uint32_t)y * 0x85EBCA77u + (uint32_t)z * 0xC2B2AE3Du;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    h = (h ^ h >> 13) * 0x297A2D39u;
    return (float)(h >> 8) / (1 << 24);
}

/* Smooth noise from 0 to 1, with features one unit across. */
static inline float noise(Vec p) {
    int x = (int)(p.x + 4096), y = (int)(p.y + 4096), z = (int)(p.z + 4096);
    Vec t = vec(ramp(0, 1, p.x + 4096 - x), ramp(0, 1, p.y + 4096 - y), ramp(0, 1, p.z + 4096 - z));
    float sum = 0;
    for (int j = 0; j < 2; j++)
        for (int k = 0; k < 2; k++)
            sum += (j ? t.y : 1 - t.y) * (k ? t.z : 1 - t.z) *
                   (chance(x, y + j, z + k) * (1 - t.x) + chance(x + 1, y + j, z + k) * t.x);
    return sum;
}

static inline float rough_noise(Vec p) {
    return 0.5f * noise(p) + 0.3f * noise(scale(p, 2.7f)) + 0.2f * noise(scale(p, 7.1f));
}

#endif
