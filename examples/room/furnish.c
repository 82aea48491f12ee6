#include "furnish.h"

#include "shapes.h"
#include "stage.h"

#define CEILING 4.2f
#define COURSE 0.3f /* the height of a row of stones */

static const Finish WALL = {STONE, {0.33f, 0.31f, 0.30f}}, DRESSED = {STONE, {0.46f, 0.41f, 0.35f}},
                    FLAGSTONE = {STONE, {0.27f, 0.25f, 0.25f}}, SOOT = {STONE, {0.02f, 0.011f, 0.008f}},
                    OAK = {WOOD, {0.30f, 0.15f, 0.065f}}, DARK_OAK = {WOOD, {0.15f, 0.075f, 0.04f}},
                    IRON = {METAL, {0.035f, 0.035f, 0.04f}}, BRASS = {METAL, {0.65f, 0.40f, 0.10f}},
                    PAPER = {PAGE, {0.70f, 0.60f, 0.42f}}, WAX = {GLOWING, {1.2f, 0.75f, 0.35f}};

static const Vec DYES[] = {{0.36f, 0.04f, 0.03f}, {0.04f, 0.16f, 0.09f}, {0.04f, 0.09f, 0.26f},
                           {0.42f, 0.24f, 0.07f}, {0.17f, 0.07f, 0.04f}, {0.20f, 0.05f, 0.17f}};

static float between(float low, float high) {
    static int draws;
    return low + (high - low) * chance(draws++, 7, 1);
}

static Vec any_dye(void) { return DYES[(int)between(0, COUNT(DYES))]; }

static Shape *block(Vec low, Vec high, Finish finish) {
    return shapes_add(BOX, mix(low, high, 0.5f), scale(absolute(sub(high, low)), 0.5f), finish);
}

static Shape *ball(Vec centre, float radius, Finish finish) {
    return shapes_add(BALL, centre, vec(radius, radius, radius), finish);
}

static Shape *post(Vec base, float height, float bottom_radius, float top_radius, Finish finish) {
    float radius = (bottom_radius + top_radius) / 2;
    Shape *shape =
        shapes_add(CYLINDER, add_scaled(base, Y_AXIS, height / 2), vec(radius, height / 2, radius), finish);
    shape->taper = bottom_radius / radius - 1;
    return shape;
}

/* A cylinder that lies level, turned about the vertical from the z axis. */
static void roll(Vec centre, float half_length, float radius, float degrees, Finish finish) {
    Shape *shape = shapes_add(CYLINDER, centre, vec(radius, half_length, radius), finish);
    shape_turn(shape, 1, degrees);
    shape_turn(shape, 0, 90);
}

/* One row of stones along x, with its face at z = 0. */
static void lay_course(float from, float to, float y, Finish finish) {
    while (from < to) {
        float next = from + between(0.38f, 0.8f);
        if (next > to - 0.2f) next = to;
        block(vec(from, y, -0.35f), vec(next, y + COURSE, between(-0.018f, 0.018f)), finish);
        from = next;
    }
}

/* Wedge stones round a half circle. */
static void lay_arch(Vec centre, float radius, int stones) {
    for (int i = 0; i < stones; i++) {
        float degrees = 180 * (i + 0.5f) / stones, depth = i == stones / 2 ? 0.19f : 0.15f;
        Vec at = add(centre, turned(vec(radius + depth, 0, 0), Z_AXIS, degrees));
        Vec half = vec(depth, PI * (radius + 0.26f) / stones / 2, 0.22f + i % 2 * 0.012f);
        shape_turn(shapes_add(BOX, at, half, DRESSED), 2, degrees);
    }
}

static void add_shell(void) {
    shapes_place(vec(0, 0, 0), 0);
    for (float z = BACK_WALL; z < 2.6f; z += 0.62f)
        for (float x = -5 + between(0, 0.5f), width; x < RIGHT_WALL + 0.4f; x += width) {
            width = between(0.6f, 1.05f);
            block(vec(x, -0.2f, z), vec(x + width, between(-0.012f, 0), z + 0.62f), FLAGSTONE);
        }
    for (float x = -6.6f; x < RIGHT_WALL; x += 1.9f) {
        block(vec(x - 0.95f, CEILING, BACK_WALL - 0.3f), vec(x + 1.5f, CEILING + 0.1f, 5), DARK_OAK);
        block(vec(x - 0.4f, CEILING - 0.35f, BACK_WALL), vec(x - 0.12f, CEILING, 5), DARK_OAK);
        block(vec(x - 0.43f, CEILING - 0.58f, BACK_WALL), vec(x - 0.09f, CEILING - 0.35f, -2.72f), DRESSED);
    }
    shapes_place(vec(0, 0, BACK_WALL), 0);
    block(vec(-8, 0, -0.35f), vec(-4.6f, CEILING, 0), WALL);
    block(vec(-8, -0.2f, -0.35f), vec(RIGHT_WALL, 0.01f, -0.02f), WALL);
    for (int row = 0; row * COURSE < CEILING; row++) {
        float y = row * COURSE, gap = window_half_width(y + 0.01f);
        float split = gap > 0 ? WINDOW_X : between(-3, 3);
        lay_course(-4.6f, split - gap, y, WALL);
        lay_course(split + gap, RIGHT_WALL + 0.3f, y, WALL);
    }
    shapes_place(vec(RIGHT_WALL, 0, 0), -90);
    for (int row = 0; row * COURSE < CEILING; row++) lay_course(BACK_WALL, 2.5f, row * COURSE, WALL);
}

static void add_window(void) {
    shapes_place(vec(WINDOW_X, 0, BACK_WALL - 0.15f), 0);
    float radius = WINDOW_RADIUS - 0.03f, jamb = (WINDOW_SPRING - WINDOW_SILL) / 4;
    lay_arch(vec(0, WINDOW_SPRING, 0), radius, 11);
    block(vec(-1.25f, WINDOW_SILL - 0.12f, -0.2f), vec(1.25f, WINDOW_SILL + 0.02f, 0.38f), DRESSED);
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < 4; i++)
            block(vec(side * radius, WINDOW_SILL + i * jamb, -0.22f),
                  vec(side * (radius + (i % 2 ? 0.26f : 0.38f)), WINDOW_SILL + (i + 1) * jamb, 0.22f),
                  DRESSED);
        block(vec(side * 0.265f, WINDOW_SILL, -0.14f), vec(side * 0.305f, WINDOW_SPRING, -0.1f), IRON);
    }
    for (int i = 1; i <= 3; i++) {
        float y = WINDOW_SILL + i * (WINDOW_SPRING - WINDOW_SILL) / 3, half = i == 3 ? 0.035f : 0.016f;
        shapes_add(BOX, vec(0, y, -0.12f), vec(radius, half, 0.022f), IRON);
    }
    /* The fanlight: a small half ring, and spokes from it. */
    for (int degrees = 9; degrees < 180; degrees += 18) {
        Vec hub = vec(0, WINDOW_SPRING, -0.12f), spoke = turned(X_AXIS, Z_AXIS, degrees + 9.0f);
        Vec ring = add(hub, turned(vec(0.285f, 0, 0), Z_AXIS, degrees));
        shape_turn(shapes_add(BOX, ring, vec(0.018f, 0.05f, 0.02f), IRON), 2, degrees);
        if (degrees % 36 == 27 && degrees < 170)
            shape_turn(shapes_add(BOX, add_scaled(hub, spoke, 0.57f), vec(0.29f, 0.015f, 0.02f), IRON), 2,
                       degrees + 9);
    }
}

static void add_bottle(Vec base, float size) {
    static const Vec potions[] = {
        {0.1f, 0.7f, 0.25f}, {0.8f, 0.1f, 0.12f}, {0.1f, 0.35f, 0.9f}, {0.6f, 0.2f, 0.8f}};
    static int made;
    Finish glass = {GLASS, potions[made % COUNT(potions)]};
    if (made++ % 3 == 1) {
        post(base, size * 0.55f, size * 0.3f, size * 0.08f, glass);
    } else {
        ball(add_scaled(base, Y_AXIS, size * 0.29f), size * 0.3f, glass);
    }
    post(add_scaled(base, Y_AXIS, size * 0.5f), size * 0.38f, size * 0.08f, size * 0.09f, glass);
    post(add_scaled(base, Y_AXIS, size * 0.88f), size * 0.12f, size * 0.06f, size * 0.075f, OAK);
}

static void add_book_pile(Vec base, int books) {
    for (int i = 0; i < books; i++) {
        Vec half = vec(between(0.028f, 0.045f), between(0.16f, 0.21f), between(0.12f, 0.15f));
        Shape *book = shapes_add(BOX, add_scaled(base, Y_AXIS, half.x), half, (Finish){BOOK, any_dye()});
        shape_turn(book, 1, between(-25, 25));
        shape_turn(book, 2, 90);
        base.y += 2 * half.x;
    }
}

static void fill_shelf(float from, float to, float y) {
    while (from < to - 0.1f) {
        float kind = between(0, 1);
        Vec half = vec(between(0.025f, 0.05f), between(0.13f, 0.195f), 0.12f);
        Finish cover = {BOOK, any_dye()};
        if (kind < 0.09f && from < to - 0.25f) {
            add_bottle(vec(from + 0.12f, y, 0.3f), between(0.22f, 0.33f));
            from += 0.25f;
        } else if (kind < 0.17f && from < to - 0.25f) {
            shape_turn(shapes_add(BOX, vec(from + half.x + 0.055f, y + half.y, 0.25f), half, cover), 2, 18);
            from += 2 * half.x + 0.14f;
        } else {
            shapes_add(BOX, vec(from + half.x, y + half.y, between(0.22f, 0.27f)), half, cover);
            from += 2 * half.x + 0.004f;
        }
    }
}

static void add_bookcase(void) {
    const float bay = 1, shelf = 0.46f, top = 0.15f + 6 * shelf;
    shapes_place(vec(0.62f, 0, BACK_WALL), 0);
    block(vec(-0.14f, top, 0), vec(3 * bay + 0.14f, top + 0.1f, 0.52f), OAK);
    block(vec(-0.08f, 0, 0), vec(3 * bay + 0.08f, 0.12f, 0.47f), OAK);
    for (int i = 0; i <= 3; i++) {
        float x = i * bay;
        block(vec(x - 0.05f, 0, 0), vec(x + 0.05f, top, 0.44f), OAK);
        if (i == 3) break;
        block(vec(x, 0, 0), vec(x + bay, top, 0.05f), DARK_OAK);
        for (int row = 0; row < 6; row++) {
            float y = 0.15f + row * shelf;
            block(vec(x, y - 0.045f, 0), vec(x + bay, y, 0.41f), OAK);
            fill_shelf(x + 0.06f, x + bay - 0.04f, y);
        }
    }
    add_book_pile(vec(0.4f, top + 0.1f, 0.3f), 3);
    add_bottle(vec(2.3f, top + 0.1f, 0.3f), 0.45f);
}

static void add_fireplace(void) {
    shapes_place(vec(RIGHT_WALL, 0, HEARTH.z), -90);
    block(vec(-1.35f, 0, 0), vec(1.35f, 0.07f, 0.95f), (Finish){STONE, {0.09f, 0.07f, 0.06f}});
    for (int row = 0; row < 5; row++) {
        block(vec(-0.8f, row * COURSE, 0), vec(row % 2 * 0.3f - 0.15f, (row + 1) * COURSE, 0.04f), SOOT);
        block(vec(row % 2 * 0.3f - 0.15f, row * COURSE, 0), vec(0.8f, (row + 1) * COURSE, 0.04f), SOOT);
    }
    for (int side = -1; side <= 1; side += 2)
        for (int row = 0; row < 4; row++)
            block(vec(side * 0.8f, 0.07f + row * 0.32f, 0),
                  vec(side * 1.12f, 0.39f + row * 0.32f, row == 3 ? 0.52f : 0.36f + row % 2 * 0.02f),
                  DRESSED);
    for (int i = 0; i < 5; i++)
        block(vec(-1.15f + i * 0.46f, 1.35f, 0), vec(-0.69f + i * 0.46f, 1.68f, i == 2 ? 0.6f : 0.56f),
              DRESSED);
    block(vec(-1.3f, 1.68f, 0), vec(1.3f, 1.8f, 0.72f), OAK);
    add_bottle(vec(-0.95f, 1.8f, 0.55f), 0.34f);
    add_bottle(vec(-0.68f, 1.8f, 0.58f), 0.26f);
    add_book_pile(vec(0.85f, 1.8f, 0.53f), 2);

    Finish charred = {WOOD, {0.012f, 0.007f, 0.005f}};
    roll(vec(0, 0.15f, 0.47f), 0.42f, 0.065f, 84, charred);
    roll(vec(0.03f, 0.17f, 0.22f), 0.45f, 0.08f, 97, charred);
    roll(vec(-0.05f, 0.27f, 0.33f), 0.36f, 0.055f, 68, charred);
    for (int i = 0; i < 40; i++) {
        Finish ember = {GLOWING, scale(vec(4, 0.55f, 0.05f), between(0.1f, 1))};
        ball(vec(between(-0.5f, 0.5f), 0.08f, between(0.1f, 0.62f)), between(0.015f, 0.04f), ember);
    }

    shapes_place(vec(RIGHT_WALL - 0.3f, 0, HEARTH.z), -90);
    for (int row = 6; row * COURSE < CEILING; row++) lay_course(-1.05f, 1.05f, row * COURSE, WALL);
    roll(vec(0, 2.65f, 0.04f), 0.02f, 0.44f, 0, BRASS);
    roll(vec(0, 2.65f, 0.05f), 0.025f, 0.39f, 0, (Finish){WOOD, {0.32f, 0.04f, 0.03f}});
    ball(vec(0, 2.65f, 0.04f), 0.12f, BRASS);
    for (int degrees = 0; degrees < 360; degrees += 30)
        ball(add(vec(0, 2.65f, 0.075f), turned(vec(0.32f, 0, 0), Z_AXIS, degrees)), 0.022f, BRASS);
}

static void add_table(void) {
    float top = TABLE.y;
    shapes_place(vec(TABLE.x, 0, TABLE.z), 4);
    for (int i = 0; i < 4; i++) {
        block(vec(-1, top - 0.07f, -0.48f + i * 0.24f), vec(1, top, -0.24f + i * 0.24f), OAK);
        Vec foot = vec(i % 2 ? 0.84f : -0.84f, 0, i / 2 ? 0.35f : -0.35f);
        post(foot, top - 0.07f, 0.035f, 0.06f, OAK);
        shapes_add(BALL, add_scaled(foot, Y_AXIS, 0.45f), vec(0.08f, 0.1f, 0.08f), OAK);
        ball(add_scaled(foot, Y_AXIS, 0.06f), 0.065f, OAK);
    }
    block(vec(-0.9f, top - 0.2f, -0.4f), vec(0.9f, top - 0.07f, 0.4f), DARK_OAK);
    add_book_pile(vec(-0.8f, top, 0.22f), 3);
    add_bottle(vec(0.72f, top, 0.2f), 0.3f);
    add_bottle(vec(0.86f, top, -0.05f), 0.25f);
    add_bottle(vec(0.5f, top, 0.33f), 0.18f);

    shapes_place(add(TABLE, vec(-0.13f, 0, 0.25f)), 12);
    block(vec(-0.29f, 0, -0.19f), vec(0.29f, 0.015f, 0.19f), (Finish){WOOD, DYES[0]});
    for (int side = -1; side <= 1; side += 2)
        shape_turn(shapes_add(BOX, vec(side * 0.135f, 0.03f, 0), vec(0.13f, 0.016f, 0.17f), PAPER), 2,
                   side * 6.0f);

    shapes_place(vec(0, 0, 0), 0);
    post(vec(CANDLES.x, top, CANDLES.z), 0.05f, 0.09f, 0.015f, BRASS);
    post(vec(CANDLES.x, top, CANDLES.z), 0.26f, 0.014f, 0.012f, BRASS);
    roll(vec(CANDLES.x, top + 0.24f, CANDLES.z), 0.15f, 0.01f, 90, BRASS);
    for (int i = 0; i < 3; i++) {
        Vec flame = candle_flame(i), cup = vec(flame.x, top + 0.23f, flame.z);
        post(cup, 0.05f, 0.012f, 0.034f, BRASS);
        post(cup, flame.y - cup.y - 0.04f, 0.017f, 0.016f, WAX);
    }
    post(vec(ORRERY.x, top, ORRERY.z), 0.06f, 0.14f, 0.03f, BRASS);
    post(vec(ORRERY.x, top, ORRERY.z), 0.2f, 0.025f, 0.012f, BRASS);
    ball(vec(ORRERY.x, top + 0.11f, ORRERY.z), 0.04f, BRASS);
}

static void add_barrel(Vec base, float size) {
    shapes_place(base, 0);
    const float girth[] = {0.3f, 0.36f, 0.36f, 0.3f};
    for (int i = 0; i < 4; i++) {
        float y = i * size / 3, radius = girth[i] * size;
        if (i < 3) post(vec(0, y, 0), size / 3, radius, girth[i + 1] * size, OAK);
        post(vec(0, y - 0.055f, 0), 0.05f, radius + 0.016f, radius + 0.012f, IRON);
    }
}

static void add_lantern(void) {
    shapes_place(LANTERN, 20);
    post(vec(0, -0.13f, 0), 0.26f, 0.07f, 0.105f, (Finish){GLOWING, {5, 2.4f, 0.6f}});
    post(vec(0, 0.13f, 0), 0.12f, 0.15f, 0.015f, IRON);
    post(vec(0, -0.16f, 0), 0.03f, 0.03f, 0.07f, IRON);
    for (float y = 0.27f; y < CEILING - LANTERN.y; y += 0.07f)
        shapes_add(BALL, vec(0, y, 0), vec(0.016f, 0.04f, 0.016f), IRON);
    for (int degrees = 0; degrees < 360; degrees += 90) {
        shapes_place(LANTERN, degrees + 20.0f);
        shape_turn(shapes_add(BOX, vec(0.095f, 0, 0), vec(0.005f, 0.14f, 0.005f), IRON), 2, -8);
    }
}

static void add_clutter(void) {
    shapes_place(vec(1.75f, 0, -0.45f), 3);
    shapes_add(BOX, vec(0, 0, 0), vec(1.1f, 0.012f, 1.35f), (Finish){RUG, {0.33f, 0.035f, 0.035f}});
    shapes_place(vec(-3.02f, 0, BACK_WALL), 0);
    shapes_add(BOX, vec(0, 2.45f, 0.06f), vec(0.4f, 0.9f, 0.01f), (Finish){BANNER, {0.3f, 0.03f, 0.05f}});
    roll(vec(0, 3.36f, 0.08f), 0.52f, 0.025f, 90, BRASS);
    shapes_place(vec(0, 0, 0), 0);
    add_book_pile(vec(0.1f, 0, -2.5f), 7);
    add_book_pile(vec(-0.38f, 0, -2.6f), 4);
    add_book_pile(vec(-0.45f, 0, 0.8f), 4);
    add_bottle(vec(WINDOW_X + 0.55f, WINDOW_SILL + 0.02f, BACK_WALL + 0.1f), 0.34f);
    add_barrel(vec(-3.2f, 0, -2.45f), 1.05f);
    add_barrel(vec(-2.5f, 0, -2.55f), 0.75f);
    add_barrel(vec(3.1f, 0, 1.15f), 0.8f);
}

void furnish(void) {
    add_shell();
    add_window();
    add_bookcase();
    add_fireplace();
    add_table();
    add_lantern();
    add_clutter();
}
