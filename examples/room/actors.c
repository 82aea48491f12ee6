#include "actors.h"

#include <tgl.h>

#include "meshes.h"
#include "stage.h"

enum { WIZARD, CAT, TAIL_JOINT, HOOP, GLOBE, LISTS };
enum { TEXELS = 128 };

#define CRYSTAL vec(0.46f, 1.93f, 0.3f) /* from the wizard's feet, as he faces along z */
#define CAT_SEAT vec(2.15f, 0.012f, 0.05f)

static GLuint lists, star_cloth, hair, stripes, continents, shadow;

static Vec star_cloth_texel(float s, float t) {
    int row = (int)(t * 4);
    float x = fraction(s * 4 + row * 0.5f) - 0.5f, y = fraction(t * 4) - 0.5f;
    float star = ramp(0.56f, 0.5f, sqrtf(fabsf(x)) + sqrtf(fabsf(y)));
    return mix(scale(vec(0.26f, 0.25f, 0.72f), 0.8f + 0.3f * noise(vec(s * 40, t * 8, 0))),
               vec(1, 0.85f, 0.35f), star);
}

static Vec hair_texel(float s, float t) {
    return scale(vec(1, 1, 1), 0.7f + 0.3f * noise(vec(s * 24, t * 2, 0)));
}

static Vec stripes_texel(float s, float t) {
    return mix(vec(0.95f, 0.6f, 0.25f), vec(0.6f, 0.28f, 0.1f),
               ramp(0, 0.7f, sinf(6 * PI * t + sinf(4 * PI * s))));
}

static Vec continents_texel(float s, float t) {
    float land = rough_noise(vec(1.3f * cosf(2 * PI * s), t * 3, 1.3f * sinf(2 * PI * s)));
    return mix(vec(0.15f, 0.55f, 0.95f), vec(0.7f, 0.95f, 0.5f), ramp(0.5f, 0.54f, land));
}

/* Multiplies the floor, so white leaves it alone. */
static Vec shadow_texel(float s, float t) {
    return mix(vec(0.25f, 0.22f, 0.3f), vec(1, 1, 1), ramp(0.15f, 0.48f, hypotf(s - 0.5f, t - 0.5f)));
}

static GLuint make_texture(Vec (*texel)(float s, float t)) {
    static Vec texels[TEXELS][TEXELS];
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++) texels[y][x] = texel((x + 0.5f) / TEXELS, (y + 0.5f) / TEXELS);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, TEXELS, TEXELS, 0, GL_RGB, GL_FLOAT, texels);
    return texture;
}

/* Texture 0 has no image, and so draws plain colour. */
static void wear(GLuint texture, float red, float green, float blue) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glColor3f(red, green, blue);
}

static void draw_bead(Vec centre, float radius) { draw_ball(centre, vec(radius, radius, radius)); }

static void draw_wizard_clothes(void) {
    static const Ring robe[] = {{0.43f, 0.06f, -0.04f}, {0.36f, 0.25f, -0.02f}, {0.3f, 0.55f, 0},
                                {0.25f, 0.85f, 0.01f},  {0.225f, 0.98f, 0.01f}, {0.25f, 1.15f, 0},
                                {0.245f, 1.33f, 0},     {0.18f, 1.44f, 0},      {0.07f, 1.5f, 0.02f}};
    static const Ring hem[] = {{0.455f, 0, -0.05f}, {0.425f, 0.08f, -0.04f}};
    static const Ring belt[] = {
        {0.23f, 0.92f, 0.01f}, {0.255f, 0.94f, 0.01f}, {0.25f, 0.99f, 0.01f}, {0.22f, 1.01f, 0.01f}};
    static const Ring hat[] = {{0.1f, 1.71f, 0.03f},   {0.36f, 1.68f, 0.03f},  {0.36f, 1.695f, 0.03f},
                               {0.17f, 1.75f, 0.03f},  {0.135f, 1.86f, 0.02f}, {0.095f, 2.0f, 0},
                               {0.06f, 2.12f, -0.05f}, {0.035f, 2.2f, -0.13f}, {0, 2.22f, -0.27f}};
    static const Ring hat_band[] = {{0.18f, 1.745f, 0.03f}, {0.158f, 1.805f, 0.025f}};
    const Vec wrists[] = {{-0.34f, 1.08f, 0.3f}, {0.41f, 1.2f, 0.24f}};
    wear(star_cloth, 1, 1, 1);
    draw_lathe(robe, COUNT(robe), 0.06f);
    draw_lathe(hat, COUNT(hat), 0.015f);
    for (int i = 0; i < 2; i++) {
        float side = 2 * i - 1.0f;
        Vec shoulder = vec(side * 0.21f, 1.35f, 0), elbow = vec(side * 0.33f, 1.1f, 0.02f);
        wear(star_cloth, 1, 1, 1);
        draw_bead(shoulder, 0.09f);
        draw_limb(shoulder, elbow, 0.088f, 0.085f);
        draw_bead(elbow, 0.086f);
        draw_limb(elbow, wrists[i], 0.085f, 0.115f);
        wear(0, 1, 0.72f, 0.25f);
        draw_limb(mix(elbow, wrists[i], 0.86f), wrists[i], 0.114f, 0.12f);
        wear(0, 0.12f, 0.1f, 0.3f);
        draw_limb(wrists[i], mix(elbow, wrists[i], 0.8f), 0.12f, 0);
        wear(0, 1, 0.72f, 0.58f);
        draw_bead(mix(elbow, wrists[i], 1.2f), 0.058f);
    }
    wear(0, 0.8f, 0.6f, 0.25f);
    draw_lathe(hem, COUNT(hem), 0.06f);
    draw_lathe(belt, COUNT(belt), 0);
    draw_lathe(hat_band, COUNT(hat_band), 0);
}

static void draw_wizard_head(void) {
    static const Ring beard[] = {{0, 0.98f, 0.33f},      {0.04f, 1.08f, 0.29f},  {0.085f, 1.22f, 0.235f},
                                 {0.115f, 1.36f, 0.17f}, {0.125f, 1.47f, 0.09f}, {0.11f, 1.54f, 0.05f}};
    wear(0, 1, 0.72f, 0.58f);
    draw_ball(vec(0, 1.6f, 0.04f), vec(0.12f, 0.14f, 0.125f));
    wear(0, 1, 0.6f, 0.5f);
    draw_ball(vec(0, 1.57f, 0.175f), vec(0.028f, 0.036f, 0.045f));
    wear(hair, 1, 1, 1);
    draw_lathe(beard, COUNT(beard), 0.08f);
    draw_ball(vec(0, 1.53f, -0.04f), vec(0.155f, 0.2f, 0.14f));
    for (int side = -1; side <= 1; side += 2) {
        wear(0, 1, 1, 1);
        draw_limb(vec(0, 1.535f, 0.18f), vec(side * 0.13f, 1.47f, 0.19f), 0.028f, 0.004f);
        draw_limb(vec(side * 0.02f, 1.64f, 0.16f), vec(side * 0.11f, 1.645f, 0.135f), 0.014f, 0.006f);
        wear(0, 0.05f, 0.05f, 0.1f);
        draw_bead(vec(side * 0.052f, 1.607f, 0.147f), 0.015f);
    }
}

static void draw_staff(void) {
    Vec fork = add(CRYSTAL, vec(0, -0.17f, 0));
    wear(hair, 0.6f, 0.38f, 0.2f);
    draw_limb(vec(0.4f, 0, 0.27f), fork, 0.016f, 0.028f);
    for (int degrees = 0; degrees < 360; degrees += 120) {
        Vec knuckle = add(CRYSTAL, turned(vec(0.085f, -0.03f, 0), Y_AXIS, degrees));
        draw_limb(fork, knuckle, 0.022f, 0.014f);
        draw_limb(knuckle, add(CRYSTAL, turned(vec(0.045f, 0.12f, 0), Y_AXIS, degrees + 30.0f)), 0.014f,
                  0.003f);
    }
}

static void draw_cat(void) {
    wear(stripes, 1, 1, 1);
    draw_ball(vec(0, 0.14f, -0.04f), vec(0.14f, 0.15f, 0.16f));
    draw_ball(vec(0, 0.25f, 0.04f), vec(0.1f, 0.16f, 0.1f));
    draw_ball(vec(0, 0.44f, 0.08f), vec(0.1f, 0.085f, 0.088f));
    for (int side = -1; side <= 1; side += 2) {
        wear(stripes, 1, 1, 1);
        draw_limb(vec(side * 0.052f, 0.48f, 0.07f), vec(side * 0.08f, 0.58f, 0.07f), 0.04f, 0);
        draw_limb(vec(side * 0.048f, 0, 0.12f), vec(side * 0.052f, 0.25f, 0.09f), 0.026f, 0.036f);
        wear(0, 1, 0.95f, 0.85f);
        draw_ball(vec(side * 0.048f, 0.02f, 0.14f), vec(0.032f, 0.024f, 0.042f));
        draw_bead(vec(side * 0.018f, 0.415f, 0.15f), 0.026f);
        wear(0, 0.02f, 0.15f, 0.05f);
        draw_bead(vec(side * 0.04f, 0.457f, 0.15f), 0.015f);
    }
    wear(0, 1, 0.95f, 0.85f);
    draw_ball(vec(0, 0.28f, 0.09f), vec(0.06f, 0.1f, 0.06f));
}

static void compile_list(int list) {
    glNewList(lists + list, GL_COMPILE);
    switch (list) {
    case WIZARD: draw_wizard_clothes(), draw_wizard_head(), draw_staff(); break;
    case CAT: draw_cat(); break;
    case TAIL_JOINT: draw_ball(vec(0, 0, 0), vec(0.024f, 0.024f, 0.045f)); break;
    case HOOP: draw_hoop(1, 0.055f); break;
    case GLOBE: draw_bead(vec(0, 0, 0), 1); break;
    }
    glEndList();
}

void actors_load(void) {
    star_cloth = make_texture(star_cloth_texel);
    hair = make_texture(hair_texel);
    stripes = make_texture(stripes_texel);
    continents = make_texture(continents_texel);
    shadow = make_texture(shadow_texel);
    lists = glGenLists(LISTS);
    for (int list = 0; list < LISTS; list++) compile_list(list);
}

/* He paces round an ellipse between the table and the bookcase. */
static float pace_angle(float seconds) { return 0.3f * seconds - 0.2f; }

Vec wizard_position(float seconds) {
    float angle = pace_angle(seconds);
    return vec(0.1f + 1.45f * sinf(angle), 0.02f * fabsf(sinf(3.5f * seconds)), -1.35f + 0.5f * cosf(angle));
}

/* Half way between where he goes and the camera, as an actor on a stage would stand. */
static float wizard_heading(float seconds) {
    float angle = pace_angle(seconds);
    return -10 + 25 * cosf(angle) + 20 * sinf(2 * angle) * sinf(angle / 2) * sinf(angle / 2);
}

Vec crystal_position(float seconds) {
    return add(wizard_position(seconds), turned(CRYSTAL, Y_AXIS, wizard_heading(seconds)));
}

/* A reach of 0 is a light at infinity. */
static void set_light(GLenum light, Vec position, Vec colour, float reach) {
    const GLfloat place[] = {position.x, position.y, position.z, reach > 0},
                  rgba[] = {colour.x, colour.y, colour.z, 1};
    glEnable(light);
    glLightfv(light, GL_POSITION, place);
    glLightfv(light, GL_DIFFUSE, rgba);
    glLightfv(light, GL_SPECULAR, rgba);
    glLightf(light, GL_QUADRATIC_ATTENUATION, reach > 0 ? 1 / (reach * reach) : 0);
}

static void light_the_stage(void) {
    const GLfloat ambient[] = {0.24f, 0.22f, 0.3f, 1};
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
    set_light(GL_LIGHT0, TO_MOON, vec(0.55f, 0.8f, 1.2f), 0);
    set_light(GL_LIGHT1, add(HEARTH, vec(-0.3f, 0.5f, 0.6f)), vec(1.7f, 0.9f, 0.35f), 3.2f);
    set_light(GL_LIGHT2, add(CANDLES, vec(0, 0.3f, 0.5f)), vec(1.15f, 0.85f, 0.5f), 3);
}

static void set_gloss(float gloss) {
    const GLfloat specular[] = {gloss, gloss, gloss, 1};
    glMaterialfv(GL_FRONT, GL_SPECULAR, specular);
    glMaterialf(GL_FRONT, GL_SHININESS, 24);
}

/* Pushes a matrix. */
static void move_to(Vec position, float degrees) {
    glPushMatrix();
    glTranslatef(position.x, position.y, position.z);
    glRotatef(degrees, 0, 1, 0);
}

/* A soft patch on the floor, stretched away from the fire. */
static void draw_shadow(Vec feet, float radius) {
    Vec away = unit(vec(feet.x - HEARTH.x, 0, feet.z - HEARTH.z)), across = cross(away, Y_AXIS);
    glBegin(GL_QUADS);
    for (int corner = 0; corner < 4; corner++) {
        int s = corner == 1 || corner == 2, t = corner >= 2;
        Vec at = add_scaled(add_scaled(feet, away, (t ? 2 : -1) * radius), across, (s ? 1 : -1) * radius);
        glTexCoord2i(s, t);
        glVertex3f(at.x, 0.03f, at.z);
    }
    glEnd();
}

static void draw_shadows(float seconds) {
    glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    wear(shadow, 1, 1, 1);
    draw_shadow(wizard_position(seconds), 0.58f);
    draw_shadow(CAT_SEAT, 0.3f);
    glPopAttrib();
}

static void draw_swishing_cat(float seconds) {
    move_to(CAT_SEAT, -35);
    glScalef(1.15f, 1.15f, 1.15f);
    glCallList(lists + CAT);
    glTranslatef(0, 0.04f, -0.15f);
    glRotatef(-50, 0, 1, 0);
    for (int joint = 0; joint < 10; joint++) {
        wear(0, joint % 2 ? 0.95f : 0.6f, joint % 2 ? 0.6f : 0.28f, joint % 2 ? 0.25f : 0.1f);
        glTranslatef(0, 0, -0.04f);
        glRotatef(9 * sinf(2 * seconds - 0.5f * joint), 0, 1, 0);
        glRotatef(joint * 2.4f, 1, 0, 0);
        glCallList(lists + TAIL_JOINT);
    }
    glPopMatrix();
}

static void draw_orrery(float seconds) {
    move_to(ORRERY, 25 + 20 * seconds);
    glScalef(0.3f, 0.3f, 0.3f);
    set_gloss(0.9f);
    wear(0, 1, 0.72f, 0.28f);
    for (int hoop = 0; hoop < 4; hoop++) {
        glRotatef(hoop == 0 ? 90 : 50 + 17 * hoop * seconds, hoop % 2 == 0, 0, hoop % 2);
        glCallList(lists + HOOP);
        glScalef(0.85f, 0.85f, 0.85f);
    }
    glPopMatrix();
    move_to(ORRERY, -40 * seconds);
    glScalef(0.115f, 0.115f, 0.115f);
    wear(continents, 1, 1, 1);
    glCallList(lists + GLOBE);
    glPopMatrix();
}

void actors_draw(float seconds) {
    glPushAttrib(GL_ENABLE_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_2D);
    draw_shadows(seconds);

    glEnable(GL_CULL_FACE);
    glEnable(GL_LIGHTING);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
    light_the_stage();
    draw_orrery(seconds);
    set_gloss(0);
    draw_swishing_cat(seconds);

    /* Only the wizard is lit by his crystal: a moving light would make tgl redraw all that it shines on. */
    set_light(GL_LIGHT3, add(crystal_position(seconds), vec(0, -0.3f, 0.5f)), vec(0.45f, 0.8f, 0.9f), 0.9f);
    move_to(wizard_position(seconds), wizard_heading(seconds));
    glCallList(lists + WIZARD);
    glPopMatrix();
    glPopAttrib();
}
