#include "shapes.h"

#include <assert.h>
#include <stdlib.h>

#include "stage.h"

enum { MAX_SHAPES = 2048 };
#define MISS 1e9f

/* A node of the tree of bounding boxes: a leaf holds one shape, and a branch's first child follows it. */
typedef struct {
    Vec low, high;
    const Shape *shape;
    int second_child;
} Node;

typedef struct {
    Vec origin, direction, reciprocal;
    bool any_will_do;
    Hit hit;
} Ray;

static Shape shapes[MAX_SHAPES];
static Node nodes[2 * MAX_SHAPES];
static int shape_count, node_count;
static Vec place_origin, sort_axis;
static float place_degrees;

void shapes_place(Vec origin, float degrees) {
    place_origin = origin;
    place_degrees = degrees;
}

Shape *shapes_add(Form form, Vec centre, Vec half, Finish finish) {
    assert(shape_count < MAX_SHAPES);
    Shape *shape = &shapes[shape_count++];
    centre = add(place_origin, turned(centre, Y_AXIS, place_degrees));
    *shape = (Shape){form, finish, centre, {X_AXIS, Y_AXIS, Z_AXIS}, half, 0, shape_count};
    shape_turn(shape, 1, place_degrees);
    return shape;
}

void shape_turn(Shape *shape, int axis, float degrees) {
    for (int i = 0; i < 3; i++) shape->axes[i] = turned(shape->axes[i], shape->axes[axis], degrees);
}

Vec shape_to_local(const Shape *shape, Vec direction) {
    return vec(dot(direction, shape->axes[0]), dot(direction, shape->axes[1]),
               dot(direction, shape->axes[2]));
}

Vec shape_normal(const Shape *shape, Vec point, float bevel) {
    Vec reciprocal = inverse(shape->half), normal = mul(point, reciprocal);
    if (shape->form == BOX) {
        Vec core = upper(sub(shape->half, vec(bevel, bevel, bevel)), scale(shape->half, 0.2f));
        normal = sub(point, lower(upper(point, scale(core, -1)), core));
    } else if (shape->form == BALL) {
        normal = mul(normal, reciprocal);
    } else if (fabsf(normal.y) > 0.999f) {
        normal = vec(0, normal.y, 0);
    } else {
        normal = mul(vec(normal.x, shape->taper * (1 - shape->taper * normal.y), normal.z), reciprocal);
    }
    Vec world = add_scaled(scale(shape->axes[0], normal.x), shape->axes[1], normal.y);
    return unit(add_scaled(world, shape->axes[2], normal.z));
}

static int compare_centres(const void *a, const void *b) {
    float gap = dot(sub(((const Shape *)a)->centre, ((const Shape *)b)->centre), sort_axis);
    return (gap > 0) - (gap < 0);
}

static Node leaf(const Shape *shape) {
    float swell = 1 + fabsf(shape->taper);
    Vec reach = scale(absolute(shape->axes[0]), shape->half.x * swell);
    reach = add_scaled(reach, absolute(shape->axes[1]), shape->half.y);
    reach = add_scaled(reach, absolute(shape->axes[2]), shape->half.z * swell);
    return (Node){sub(shape->centre, reach), add(shape->centre, reach), shape, 0};
}

/* Halves the shapes across the widest spread of their centres. */
static int index_range(Shape *first, int count) {
    int index = node_count++;
    if (count == 1) {
        nodes[index] = leaf(first);
        return index;
    }
    Vec low = first->centre, high = low;
    for (int i = 1; i < count; i++) {
        low = lower(low, first[i].centre);
        high = upper(high, first[i].centre);
    }
    Vec spread = sub(high, low);
    sort_axis = spread.x >= most(spread) ? X_AXIS : spread.y >= most(spread) ? Y_AXIS : Z_AXIS;
    qsort(first, (size_t)count, sizeof *first, compare_centres);
    int a = index_range(first, count / 2), b = index_range(first + count / 2, count - count / 2);
    nodes[index] = (Node){lower(nodes[a].low, nodes[b].low), upper(nodes[a].high, nodes[b].high), NULL, b};
    return index;
}

void shapes_index(void) { index_range(shapes, shape_count); }

/* The distance at which a ray enters a box. It is negative from inside. */
static inline float enter_box(Vec low, Vec high, Vec origin, Vec reciprocal) {
    Vec a = mul(sub(low, origin), reciprocal), b = mul(sub(high, origin), reciprocal);
    float enter = most(lower(a, b)), leave = least(upper(a, b));
    return leave >= greater(enter, 0) ? enter : MISS;
}

/* Where a t^2 + 2 b t + c turns negative. */
static float enter_quadric(float a, float b, float c) {
    float discriminant = b * b - a * c;
    return discriminant < 0 ? MISS : (-b - sqrtf(discriminant)) / a;
}

static float enter_cylinder(Vec o, Vec d, float taper) {
    float to_cap = (copysignf(1, -d.y) - o.y) / d.y;
    Vec cap = add_scaled(o, d, to_cap);
    float cap_radius = 1 - taper * cap.y, radius = 1 - taper * o.y, growth = -taper * d.y;
    if (cap.x * cap.x + cap.z * cap.z <= cap_radius * cap_radius) return to_cap;
    float t = enter_quadric(d.x * d.x + d.z * d.z - growth * growth, o.x * d.x + o.z * d.z - radius * growth,
                            o.x * o.x + o.z * o.z - radius * radius);
    return fabsf(o.y + d.y * t) <= 1 ? t : MISS;
}

/* Works in the space where the shape spans -1 to 1. */
static float enter_shape(const Shape *shape, const Ray *ray) {
    Vec shrink = inverse(shape->half);
    Vec o = mul(shape_to_local(shape, sub(ray->origin, shape->centre)), shrink);
    Vec d = mul(shape_to_local(shape, ray->direction), shrink);
    if (shape->form == BOX) return enter_box(vec(-1, -1, -1), vec(1, 1, 1), o, inverse(d));
    if (shape->form == BALL) return enter_quadric(dot(d, d), dot(o, d), dot(o, o) - 1);
    return enter_cylinder(o, d, shape->taper);
}

static void visit(const Node *node, Ray *ray) {
    if (node->shape) {
        if (ray->any_will_do && node->shape->finish.material == GLOWING) return;
        float t = enter_shape(node->shape, ray);
        /* A distance of 0 ends the search. */
        if (t > 0 && t < ray->hit.distance) ray->hit = (Hit){node->shape, ray->any_will_do ? 0 : t};
        return;
    }
    const Node *children[2] = {node + 1, &nodes[node->second_child]};
    float t[2];
    for (int i = 0; i < 2; i++)
        t[i] = greater(enter_box(children[i]->low, children[i]->high, ray->origin, ray->reciprocal), 0);
    int nearer = t[1] < t[0];
    if (t[nearer] < ray->hit.distance) visit(children[nearer], ray);
    if (t[!nearer] < ray->hit.distance) visit(children[!nearer], ray);
}

static Hit cast(Vec origin, Vec direction, float distance, bool any_will_do) {
    Ray ray = {origin, direction, inverse(direction), any_will_do, {NULL, distance}};
    visit(nodes, &ray);
    return ray.hit;
}

Hit nearest_hit(Vec origin, Vec direction) { return cast(origin, direction, FAR_PLANE, false); }

bool is_blocked(Vec origin, Vec direction, float distance) {
    return cast(origin, direction, distance, true).shape != NULL;
}
