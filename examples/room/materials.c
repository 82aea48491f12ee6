#include "materials.h"

#include "stage.h"

static const Vec GOLD = {0.75f, 0.48f, 0.12f};

/* 1 within half_width of a line, and 0 elsewhere. */
static float stripe(float x, float line, float half_width) { return fabsf(x - line) < half_width; }

/* How far a point on a box's face is from the face's nearest edge. */
static float from_edge(const Shape *shape, Vec local) {
    Vec gap = sub(shape->half, absolute(local));
    return gap.x + gap.y + gap.z - least(gap) - most(gap);
}

static void roughen_stone(Look *look, const Shape *shape, Vec point, Vec local) {
    float blotch = rough_noise(scale(point, 4)), warmth = chance(shape->seed, 1, 0) - 0.5f;
    Vec bump = vec(blotch - 0.5f, noise(scale(point, 17)) - 0.5f, noise(scale(point, 23)) - 0.5f);
    float joint = ramp(0, 0.006f + 0.03f * blotch * blotch, from_edge(shape, local));
    float shade = (0.7f + 0.55f * chance(shape->seed, 2, 0)) * (0.5f + blotch) * (0.25f + 0.75f * joint);
    look->colour = scale(mul(look->colour, vec(1 + 0.22f * warmth, 1, 1 - 0.22f * warmth)), shade);
    look->normal = unit(add_scaled(shape_normal(shape, local, 0.04f), bump, 0.3f));
    look->highlight = scale(look->colour, 0.5f);
}

/* The grain runs along the shape's longest axis. */
static void grain_wood(Look *look, const Shape *shape, Vec local) {
    Vec half = shape->half, stretch = vec(40, 2, 40);
    if (shape->form == BOX && half.y < most(half))
        stretch = half.x > half.z ? vec(2, 40, 40) : vec(40, 40, 2);
    float grain = rough_noise(add_scaled(mul(local, stretch), X_AXIS, shape->seed % 100));
    look->colour = scale(look->colour, 0.3f + 1.4f * grain);
    look->highlight = scale(vec(0.2f, 0.16f, 0.12f), grain);
}

/* A book stands along y, with its spine towards z. */
static Vec book_colour(const Shape *shape, Vec local) {
    Vec at = absolute(mul(local, inverse(shape->half)));
    if (at.x < 0.75f && at.y > 0.99f && at.z < 0.92f) return vec(0.6f, 0.5f, 0.33f);
    float style = chance(shape->seed, 3, 0), band = 0.55f + 0.3f * style;
    float gilt = stripe(at.y, band, 0.03f) + (style > 0.5f) * (at.x < 0.55f) * stripe(local.y, 0.03f, 0.025f);
    return mix(scale(shape->finish.colour, 0.6f + 0.8f * chance(shape->seed, 4, 0)), GOLD,
               0.7f * gilt * (at.z > 0.99f));
}

static float ink(Vec local) {
    bool in_margins = fabsf(local.x) < 0.1f && fabsf(local.z) < 0.135f;
    return in_margins && fraction(local.z * 26) < 0.45f &&
           noise(vec(local.x * 70, floorf(local.z * 26), 0)) > 0.3f;
}

static Vec rug_colour(const Shape *shape, Vec local) {
    const Vec indigo = {0.02f, 0.035f, 0.11f};
    float edge = from_edge(shape, local), radius = hypotf(local.x, local.z);
    float lattice = fabsf(fraction(local.x * 4.55f) - 0.5f) + fabsf(fraction(local.z * 4.45f) - 0.5f);
    float petals = radius + 0.06f * cosf(8 * atan2f(local.z, local.x));
    Vec colour = mix(shape->finish.colour, indigo, 0.6f * stripe(lattice, 0.5f, 0.06f));
    if (edge < 0.24f) colour = lattice < 0.27f ? GOLD : indigo;
    if (petals < 0.56f) colour = petals < 0.2f ? shape->finish.colour : indigo;
    float piping = stripe(edge, 0.02f, 0.02f) + stripe(edge, 0.25f, 0.015f) + stripe(petals, 0.56f, 0.022f) +
                   stripe(petals, 0.38f, 0.012f) + stripe(petals, 0.2f, 0.018f);
    return scale(mix(colour, GOLD, 0.75f * piping), 0.55f + 0.7f * rough_noise(scale(local, 14)));
}

static void weave_banner(Look *look, const Shape *shape, Vec local) {
    bool crescent =
        hypotf(local.x, local.y - 0.25f) < 0.24f && hypotf(local.x - 0.1f, local.y - 0.3f) > 0.19f;
    float chevrons = stripe(fabsf(local.y + 0.5f - 0.7f * fabsf(local.x)), 0.07f, 0.025f);
    look->colour = mix(look->colour, GOLD,
                       saturate(crescent + chevrons + stripe(from_edge(shape, local), 0.04f, 0.012f)));
    look->normal = unit(add_scaled(look->normal, X_AXIS, 0.5f * sinf(local.x * 27 + sinf(local.y * 2))));
}

Look look_of(const Shape *shape, Vec point, Vec to_eye) {
    Vec local = shape_to_local(shape, sub(point, shape->centre)), black = {0, 0, 0};
    Look look = {shape_normal(shape, local, 0.015f), shape->finish.colour, black, black};
    float facing = saturate(dot(look.normal, to_eye));
    switch (shape->finish.material) {
    case STONE: roughen_stone(&look, shape, point, local); break;
    case WOOD: grain_wood(&look, shape, local); break;
    case METAL: look.highlight = add_scaled(vec(0.2f, 0.2f, 0.2f), look.colour, 3); break;
    case BOOK: look.colour = book_colour(shape, local); break;
    case PAGE: look.colour = scale(look.colour, 1 - 0.7f * ink(local)); break;
    case RUG: look.colour = rug_colour(shape, local); break;
    case BANNER: weave_banner(&look, shape, local); break;
    case GLASS:
        look.glow = scale(look.colour, 0.03f + 0.4f * facing * facing * ramp(0.6f, -0.6f, look.normal.y));
        look.colour = scale(look.colour, 0.2f);
        look.highlight = vec(2.5f, 2.5f, 2.5f);
        break;
    case GLOWING:
        look.glow = scale(look.colour, 0.3f + 0.7f * facing * facing);
        look.colour = black;
        break;
    }
    return look;
}

Vec night_sky(float x, float y) {
    Vec at = vec(x - WINDOW_X, y - WINDOW_SILL, 0);
    float from_moon = length(sub(at, vec(-0.2f, 1.17f, 0)));
    Vec sky = mix(vec(0.08f, 0.22f, 0.45f), vec(0.012f, 0.035f, 0.16f), ramp(0.3f, 2, at.y));
    sky = add_scaled(sky, vec(0.4f, 0.6f, 0.9f), 1.3f * expf(-5 * from_moon));
    if (chance((int)(x * 75), (int)(y * 75), 5) > 0.993f)
        sky = add_scaled(sky, vec(1, 1, 1), ramp(0.5f, 1.6f, at.y));
    Vec moon = scale(vec(2.4f, 2.6f, 2.8f), 0.45f + ramp(0.35f, 0.6f, rough_noise(scale(at, 11))));
    sky = mix(sky, moon, ramp(0.175f, 0.165f, from_moon));
    float cloud = ramp(0.5f, 0.75f, rough_noise(mul(at, vec(1.6f, 7, 0))));
    sky = mix(sky, add_scaled(vec(0.06f, 0.11f, 0.24f), vec(0.8f, 0.9f, 1), expf(-3 * from_moon)),
              0.7f * cloud);
    for (int range = 0; range < 3; range++) {
        float ridge = 0.3f - 0.2f * range + 0.55f * rough_noise(vec(at.x * 2.2f, range * 9.0f, 3));
        Vec rock = mix(vec(0.04f, 0.1f, 0.25f), vec(0.004f, 0.012f, 0.04f), range / 2.0f);
        if (at.y < ridge) sky = add_scaled(rock, vec(0.06f, 0.13f, 0.25f), ridge - at.y);
    }
    return sky;
}
