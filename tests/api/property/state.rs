//! Settings of the fixed-function state. Each switches a feature on, with random values.

use tgl::ffi::*;

use super::dice::Dice;
use super::program::Setting;
use super::table;

pub const VERTEX: &[Setting] = table![
    translate,
    rotate,
    perspective,
    viewport,
    depth_range,
    clip_plane,
    current_color,
    light,
    light,
    material,
    light_model,
    color_material,
    flat_shading,
    culling,
    polygon_mode,
    polygon_offset,
    smoothing,
    points,
    lines
];

/// What most often changes from one frame to the next.
pub const MOVES: &[Setting] = table![translate, translate, rotate, current_color];

pub const FRAGMENT: &[Setting] = table![
    alpha_blending,
    alpha_blending,
    any_blending,
    logic_op,
    scissor,
    alpha_test,
    depth_test,
    stencil_test,
    stencil_test,
    masks,
    draw_buffer,
    fog,
    color_sum,
    polygon_stipple,
    pixel_modes
];

const FACES: [GLenum; 3] = [GL_FRONT, GL_BACK, GL_FRONT_AND_BACK];

pub fn comparison(dice: &mut Dice) -> GLenum {
    dice.among(GL_NEVER..=GL_ALWAYS)
}

fn switch(capability: GLenum, dice: &mut Dice) {
    let calls = [glEnable, glDisable];
    dice.pick(&calls)(capability);
}

fn centre(dice: &Dice) -> [f32; 2] {
    dice.size.map(|side| side as f32 / 2.0)
}

fn translate(dice: &mut Dice) {
    let reach = dice.pick(&[0.3, 30.0]);
    let [x, y] = dice.floats(-reach..reach);
    glTranslatef(x, y, 0.0);
}

fn rotate(dice: &mut Dice) {
    let [x, y] = centre(dice);
    glTranslatef(x, y, 0.0);
    glRotatef(dice.float(-180.0..180.0), 0.0, 0.0, 1.0);
    glScalef(dice.float(0.5..1.5), dice.pick(&[1.0, -1.0]), 1.0);
    glTranslatef(-x, -y, 0.0);
}

/// Depths near 0 end up behind the eye.
fn perspective(dice: &mut Dice) {
    let [x, y] = centre(dice);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.1, 0.1, -0.1, 0.1, 0.1, 5.0);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(-1.0, -1.0, dice.float(-1.0..0.3));
    glScalef(1.0 / x, 1.0 / y, -2.0);
}

fn viewport(dice: &mut Dice) {
    glViewport(dice.int(-40..=40), dice.int(-40..=40), dice.int(1..=400), dice.int(1..=300));
}

fn depth_range(dice: &mut Dice) {
    let [near, far] = dice.floats(0.0..1.0);
    glDepthRange(near.into(), far.into());
}

fn clip_plane(dice: &mut Dice) {
    let (plane, [x, y], [a, b]) =
        (dice.among(GL_CLIP_PLANE0..=GL_CLIP_PLANE5), centre(dice), dice.floats(-1.0..1.0));
    unsafe { glClipPlane(plane, [a, b, 0.0, 20.0 - a * x - b * y].map(f64::from).as_ptr()) };
    glEnable(plane);
}

fn current_color(dice: &mut Dice) {
    unsafe { glColor4fv(dice.color().as_ptr()) };
}

fn light(dice: &mut Dice) {
    let (light, [x, y]) = (dice.among(GL_LIGHT0..=GL_LIGHT7), dice.place());
    glEnable(GL_LIGHTING);
    glEnable(light);
    switch(dice.pick(&[GL_NORMALIZE, GL_RESCALE_NORMAL]), dice);
    unsafe {
        [GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR]
            .into_iter()
            .for_each(|name| glLightfv(light, name, dice.color().as_ptr()));
        glLightfv(light, GL_POSITION, [x as f32, y as f32, 60.0, dice.pick(&[0.0, 1.0])].as_ptr());
    }
    glLightf(light, GL_SPOT_CUTOFF, dice.pick(&[180.0, 180.0, 70.0]));
    glLightf(light, GL_SPOT_EXPONENT, dice.float(0.0..4.0));
    glLightf(light, GL_LINEAR_ATTENUATION, dice.pick(&[0.0, 0.01]));
}

fn material(dice: &mut Dice) {
    glEnable(GL_LIGHTING);
    let (face, name) = (dice.pick(&FACES), dice.pick(&[GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR, GL_EMISSION]));
    unsafe { glMaterialfv(face, name, dice.color().as_ptr()) };
    glMaterialf(face, GL_SHININESS, dice.float(0.0..30.0));
}

fn light_model(dice: &mut Dice) {
    light(dice);
    unsafe { glLightModelfv(GL_LIGHT_MODEL_AMBIENT, dice.color().as_ptr()) };
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, dice.flag().into());
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, dice.flag().into());
    glLightModeli(
        GL_LIGHT_MODEL_COLOR_CONTROL,
        dice.among(GL_SINGLE_COLOR..=GL_SEPARATE_SPECULAR_COLOR) as i32,
    );
}

fn color_material(dice: &mut Dice) {
    light(dice);
    glColorMaterial(dice.pick(&FACES), dice.pick(&[GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR, GL_EMISSION]));
    glEnable(GL_COLOR_MATERIAL);
}

fn flat_shading(dice: &mut Dice) {
    glShadeModel(dice.pick(&[GL_FLAT, GL_FLAT, GL_SMOOTH]));
}

fn culling(dice: &mut Dice) {
    glEnable(GL_CULL_FACE);
    glCullFace(dice.pick(&[GL_FRONT, GL_BACK]));
    glFrontFace(dice.pick(&[GL_CW, GL_CCW]));
}

fn polygon_mode(dice: &mut Dice) {
    glPolygonMode(dice.pick(&FACES), dice.among(GL_POINT..=GL_FILL));
    let changes = [points, lines];
    dice.pick(&changes)(dice);
}

fn polygon_offset(dice: &mut Dice) {
    [GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT].into_iter().for_each(glEnable);
    glPolygonOffset(dice.float(-3.0..3.0), dice.float(-900.0..900.0));
}

fn smoothing(dice: &mut Dice) {
    alpha_blending(dice);
    [GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH].into_iter().for_each(|name| switch(name, dice));
}

fn points(dice: &mut Dice) {
    glPointSize(dice.pick(&[1.0, 2.0, 3.4, 9.0, 40.0]));
    let attenuation = [1.0, dice.pick(&[0.0, 0.02]), 0.0];
    unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, attenuation.as_ptr()) };
    switch(GL_POINT_SPRITE_ARB, dice);
    glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, dice.flag().into());
}

fn lines(dice: &mut Dice) {
    glLineWidth(dice.pick(&[1.0, 2.0, 3.4, 9.0]));
    glLineStipple(dice.int(1..=3), dice.seed() as u16);
    switch(GL_LINE_STIPPLE, dice);
}

fn alpha_blending(dice: &mut Dice) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, dice.pick(&[GL_ONE_MINUS_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE]));
}

fn any_blending(dice: &mut Dice) {
    let [a, b, c, d] = [(); 4].map(|()| {
        let run = dice.pick(&[
            (GL_ZERO, GL_ONE),
            (GL_SRC_COLOR, GL_ONE_MINUS_DST_COLOR),
            (GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_ALPHA),
        ]);
        dice.among(run.0..=run.1)
    });
    glEnable(GL_BLEND);
    glBlendFuncSeparate(dice.pick(&[a, a, a, GL_SRC_ALPHA_SATURATE]), b, c, d);
    glBlendEquation(dice.pick(&[
        GL_FUNC_ADD,
        GL_FUNC_ADD,
        GL_FUNC_SUBTRACT,
        GL_FUNC_REVERSE_SUBTRACT,
        GL_MIN,
        GL_MAX,
    ]));
    let [red, green, blue, alpha] = dice.color();
    glBlendColor(red, green, blue, alpha);
}

fn logic_op(dice: &mut Dice) {
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(dice.among(GL_CLEAR..=GL_SET));
}

fn scissor(dice: &mut Dice) {
    let TGLRect { x, y, width, height } = dice.area();
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, dice.size[1] - y - height, width, height);
}

fn alpha_test(dice: &mut Dice) {
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(comparison(dice), dice.pick(&[0.0, 0.3, 0.6, 1.0]));
}

fn depth_test(dice: &mut Dice) {
    switch(GL_DEPTH_TEST, dice);
    glDepthFunc(comparison(dice));
    glDepthMask(dice.flag());
}

fn stencil_test(dice: &mut Dice) {
    let operations =
        [GL_KEEP, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(comparison(dice), dice.int(0..=3), dice.pick(&[1, 3, 0xff]));
    glStencilOp(dice.pick(&operations), dice.pick(&operations), dice.pick(&operations));
}

fn masks(dice: &mut Dice) {
    glColorMask(dice.flag(), dice.flag(), dice.flag(), dice.flag());
    glDepthMask(dice.flag());
    glStencilMask(dice.pick(&[0, 2, 0xff]));
}

fn draw_buffer(dice: &mut Dice) {
    glDrawBuffer(dice.pick(&[GL_NONE, GL_FRONT, GL_FRONT_AND_BACK]));
}

fn fog(dice: &mut Dice) {
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, dice.pick(&[GL_LINEAR, GL_EXP, GL_EXP2]) as i32);
    glFogi(GL_FOG_COORD_SRC, dice.pick(&[GL_FOG_COORD, GL_FRAGMENT_DEPTH]) as i32);
    [GL_FOG_DENSITY, GL_FOG_START, GL_FOG_END]
        .into_iter()
        .for_each(|name| glFogf(name, dice.float(0.0..1.5)));
    unsafe { glFogfv(GL_FOG_COLOR, dice.color().as_ptr()) };
}

fn color_sum(dice: &mut Dice) {
    glEnable(GL_COLOR_SUM);
    unsafe { glSecondaryColor3fv(dice.color().as_ptr()) };
}

fn polygon_stipple(dice: &mut Dice) {
    glEnable(GL_POLYGON_STIPPLE);
    unsafe { glPolygonStipple(dice.bytes(128).as_ptr()) };
}

fn pixel_modes(dice: &mut Dice) {
    let [x, y] = [(); 2].map(|()| dice.pick(&[1.0, -1.0, 0.6, 2.5]));
    glPixelZoom(x, y);
    glPixelTransferf(dice.pick(&[GL_RED_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE]), dice.float(0.3..1.0));
}
