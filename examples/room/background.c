/* Each pixel casts only a few shadow rays, and borrows the rest from its neighbours. The lit colours are kept
   apart from the shadows until the end, so that this blurs no texture. */
#include "background.h"

#include <stdio.h>
#include <stdlib.h>

#include "furnish.h"
#include "materials.h"
#include "stage.h"

enum { MOON, FIRE, CANDLE, LAMP, AMBIENT, LIGHTS };
enum { SAMPLES = 4, SHADOW_SAMPLES = 2, BLOCK = 4 };

typedef struct {
    Vec position, colour;
    float radius;
} Light;

typedef struct {
    Vec unshadowed[LIGHTS], glow;
    float visible[LIGHTS];
    Vec point, normal;
} Pixel;

/* Points spread evenly over the unit sphere, a different few for each pixel of a block. */
static Vec scatter(int x, int y, int sample) {
    int index = (x % BLOCK * 5 + y % BLOCK * 4) % (BLOCK * BLOCK) + sample * BLOCK * BLOCK;
    float height = 1 - 2 * (index + 0.5f) / (SHADOW_SAMPLES * BLOCK * BLOCK),
          ring = sqrtf(1 - height * height);
    return vec(ring * cosf(index * 2.39996f), height, ring * sinf(index * 2.39996f));
}

/* A stand-in for light that has bounced: cool near the window, and warm near the fire. */
static Vec ambient(Vec point, Vec normal) {
    Vec to_fire = sub(vec(2.4f, 0.3f, HEARTH.z), point), to_patch = sub(vec(-0.5f, 0.6f, -1), point);
    float warm = (1 + 0.7f * dot(normal, unit(to_fire))) / (2 + dot(to_fire, to_fire));
    float cool = (1 + 0.7f * dot(normal, unit(to_patch))) / (5 + dot(to_patch, to_patch));
    return add_scaled(add_scaled(vec(0.012f, 0.025f, 0.055f), vec(0.7f, 0.26f, 0.07f), warm),
                      vec(0.1f, 0.36f, 0.9f), cool);
}

static void add_lights(Pixel *pixel, const Light *lights, const Look *look, Vec point, Vec to_eye) {
    for (int i = 0; i < AMBIENT; i++) {
        Vec offset = sub(lights[i].position, point), to_light = unit(offset);
        float strength = greater(dot(look->normal, to_light), 0) / (0.35f + dot(offset, offset));
        float shine = powf(saturate(dot(look->normal, unit(add(to_light, to_eye)))), 40);
        Vec reflected = mul(add_scaled(look->colour, look->highlight, shine), lights[i].colour);
        pixel->unshadowed[i] = add_scaled(pixel->unshadowed[i], reflected, strength);
    }
    pixel->unshadowed[AMBIENT] =
        add(pixel->unshadowed[AMBIENT], mul(look->colour, ambient(point, look->normal)));
    pixel->glow = add(pixel->glow, look->glow);
}

static void add_shadows(Pixel *pixel, const Light *lights, Vec jitter) {
    Vec start = add_scaled(pixel->point, pixel->normal, 0.004f);
    for (int i = 0; i < AMBIENT; i++) {
        Vec offset = sub(add_scaled(lights[i].position, jitter, lights[i].radius), start);
        pixel->visible[i] += !is_blocked(start, unit(offset), length(offset));
    }
    pixel->visible[AMBIENT] += !is_blocked(start, unit(add_scaled(pixel->normal, jitter, 0.99f)), 0.6f);
}

/* Moonlight that the air scatters between the eye and a point. */
static Vec moonbeams(Vec point, float offset) {
    enum { STEPS = 24 };
    Vec start = mix(EYE, point, 0.4f), to_moon = TO_MOON;
    float lit = 0;
    for (int i = 0; i < STEPS; i++) {
        Vec air = mix(start, point, (i + offset) / STEPS);
        float travel = (BACK_WALL - 0.15f - air.z) / to_moon.z;
        Vec pane = add_scaled(air, to_moon, travel);
        float inside = window_half_width(pane.y) - fabsf(pane.x - WINDOW_X);
        if (inside <= 0 || travel < 0) continue;
        float streaks = 0.25f + ramp(0.3f, 0.8f, noise(vec(pane.x * 5, pane.y * 3.5f, 0)));
        lit += ramp(0, 0.2f, inside) * ramp(0, 0.3f, pane.y - WINDOW_SILL) * streaks / (1 + 0.45f * travel);
    }
    return scale(vec(0.055f, 0.125f, 0.24f), lit * length(sub(point, start)) / STEPS);
}

static Pixel trace_pixel(const Light *lights, Camera view, int x, int y) {
    static const float offsets[SAMPLES][2] = {
        {0.125f, 0.625f}, {0.875f, 0.375f}, {0.375f, 0.125f}, {0.625f, 0.875f}};
    Pixel pixel = {0};
    for (int sample = SAMPLES - 1; sample >= 0; sample--) {
        Vec ray = add_scaled(scale(view.forward, FOCAL_LENGTH), view.right,
                             x + offsets[sample][0] - ROOM_WIDTH / 2);
        ray = unit(add_scaled(ray, view.up, ROOM_HEIGHT / 2 - y - offsets[sample][1]));
        Hit hit = nearest_hit(EYE, ray);
        pixel.point = add_scaled(EYE, ray, hit.shape ? hit.distance : (BACK_WALL - 0.3f - EYE.z) / ray.z);
        pixel.normal = Z_AXIS;
        if (hit.shape) {
            Look look = look_of(hit.shape, pixel.point, scale(ray, -1));
            add_lights(&pixel, lights, &look, pixel.point, scale(ray, -1));
            pixel.normal = shape_normal(
                hit.shape, shape_to_local(hit.shape, sub(pixel.point, hit.shape->centre)), 1e-3f);
        } else {
            pixel.glow = add(pixel.glow, night_sky(pixel.point.x, pixel.point.y));
        }
        if (sample < SHADOW_SAMPLES) add_shadows(&pixel, lights, scatter(x, y, sample));
    }
    pixel.glow = add_scaled(pixel.glow, moonbeams(pixel.point, fraction(x * 0.7549f + y * 0.5698f)), SAMPLES);
    return pixel;
}

/* Averages the shadows over those pixels of a block that lie on the same surface. */
static Vec resolve(const Pixel *pixels, int x, int y) {
    const Pixel *centre = &pixels[y * ROOM_WIDTH + x];
    float visible[LIGHTS] = {0}, total = 0;
    for (int j = y - BLOCK / 2; j < y + BLOCK / 2; j++)
        for (int i = x - BLOCK / 2; i < x + BLOCK / 2; i++) {
            if (i < 0 || j < 0 || i >= ROOM_WIDTH || j >= ROOM_HEIGHT) continue;
            const Pixel *other = &pixels[j * ROOM_WIDTH + i];
            float weight =
                0.02f + ramp(0.3f, 0.8f, dot(centre->normal, other->normal)) *
                            ramp(0.08f, 0.03f, fabsf(dot(centre->normal, sub(other->point, centre->point))));
            for (int light = 0; light < LIGHTS; light++) visible[light] += weight * other->visible[light];
            total += weight * SHADOW_SAMPLES;
        }
    Vec colour = centre->glow;
    for (int light = 0; light < LIGHTS; light++)
        colour = add_scaled(colour, centre->unshadowed[light], visible[light] / total);
    return scale(colour, 1.0f / SAMPLES);
}

/* A film-like curve, with darker corners, and grain against banding. */
static uint8_t expose(float light, int x, int y) {
    float from_centre = hypotf(x / (float)ROOM_WIDTH - 0.5f, y / (float)ROOM_HEIGHT - 0.5f);
    light *= 1.25f - 0.8f * ramp(0.3f, 0.8f, from_centre);
    return (uint8_t)(254 * powf(1 - expf(-light), 0.52f) + chance(x, y, 0));
}

static uint16_t depth_of(Vec point, Camera view) {
    float distance = dot(sub(point, EYE), view.forward);
    return (uint16_t)(UINT16_MAX *
                      saturate(FAR_PLANE * (1 - NEAR_PLANE / distance) / (FAR_PLANE - NEAR_PLANE)));
}

const Background *paint_background(void) {
    static Background background;
    const Camera view = camera();
    const Light lights[] = {
        [MOON] = {scale(TO_MOON, 100), {11000, 24000, 44000}, 1.1f},
        [FIRE] = {add(HEARTH, vec(-0.3f, 0.35f, 0)), {11, 3.5f, 0.7f}, 0.2f},
        [CANDLE] = {add(CANDLES, vec(0, 0.08f, 0.05f)), {1.8f, 0.85f, 0.24f}, 0.08f},
        [LAMP] = {LANTERN, {2.1f, 1.05f, 0.3f}, 0.09f},
    };
    Pixel *pixels = malloc(sizeof *pixels * ROOM_WIDTH * ROOM_HEIGHT);
    if (!pixels) {
        perror("painting the background");
        exit(EXIT_FAILURE);
    }
    furnish();
    shapes_index();
    for (int y = 0; y < ROOM_HEIGHT; y++)
        for (int x = 0; x < ROOM_WIDTH; x++) pixels[y * ROOM_WIDTH + x] = trace_pixel(lights, view, x, y);
    for (int y = 0; y < ROOM_HEIGHT; y++)
        for (int x = 0; x < ROOM_WIDTH; x++) {
            Vec light = resolve(pixels, x, y);
            background.colour[y][x][0] = expose(light.x, x, y);
            background.colour[y][x][1] = expose(light.y, x, y);
            background.colour[y][x][2] = expose(light.z, x, y);
            background.depth[y][x] = depth_of(pixels[y * ROOM_WIDTH + x].point, view);
        }
    free(pixels);
    return &background;
}
