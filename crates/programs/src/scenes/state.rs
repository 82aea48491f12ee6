//! State setters for everything but textures. Each switches a feature on, with random values.

use tgl::ffi::*;

use crate::program::NamedSetter;
use crate::random::RandomSource;
use crate::runner::get_integer;

/// The setters of the state that applies to vertices and to rasterisation.
pub const VERTEX: &[NamedSetter] = named![
    translate,
    rotate,
    perspective,
    viewport,
    depth_range,
    depth_clamp,
    clip_control,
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
pub const MOVES: &[NamedSetter] = named![translate, translate, rotate, current_color];

/// A small or large shift of the whole view.
pub const CAMERA_MOVES: &[NamedSetter] = named![translate];

/// The setters of the state that applies to fragments and pixel rectangles.
pub const FRAGMENT: &[NamedSetter] = named![
    alpha_blending,
    alpha_blending,
    any_blending,
    logic_op,
    scissor,
    multisampling,
    alpha_test,
    depth_test,
    stencil_test,
    stencil_test,
    two_sided_stencil_test,
    masks,
    color_buffers,
    color_buffers,
    fog,
    color_sum,
    polygon_stipple,
    pixel_modes
];

const FACES: [GLenum; 3] = [GL_FRONT, GL_BACK, GL_FRONT_AND_BACK];

pub fn comparison(random: &mut RandomSource) -> GLenum {
    random.among(GL_NEVER..=GL_ALWAYS)
}

/// Enables or disables a capability.
fn switch(capability: GLenum, random: &mut RandomSource) {
    if random.one_in(2) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

/// The middle of the surface, in pixels.
fn centre(random: &RandomSource) -> [f32; 2] {
    random.size.map(|side| side as f32 / 2.0)
}

fn translate(random: &mut RandomSource) {
    let reach = random.pick(&[0.3, 30.0]);
    let [x, y] = random.floats(-reach..reach);
    glTranslatef(x, y, 0.0);
}

/// Turns, stretches and perhaps mirrors the view about the middle of the surface.
pub fn rotate(random: &mut RandomSource) {
    let [x, y] = centre(random);
    glTranslatef(x, y, 0.0);
    glRotatef(random.float(-180.0..180.0), 0.0, 0.0, 1.0);
    glScalef(random.float(0.5..1.5), random.pick(&[1.0, -1.0]), 1.0);
    glTranslatef(-x, -y, 0.0);
}

/// Looks at the surface through a frustum. Vertices with z near 0 may end up behind the eye.
pub fn perspective(random: &mut RandomSource) {
    let [x, y] = centre(random);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.1, 0.1, -0.1, 0.1, 0.1, 5.0);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(-1.0, -1.0, random.float(-1.0..0.3));
    glScalef(1.0 / x, 1.0 / y, -2.0);
}

fn viewport(random: &mut RandomSource) {
    glViewport(random.int(-40..=40), random.int(-40..=40), random.int(1..=400), random.int(1..=300));
}

fn depth_range(random: &mut RandomSource) {
    let [near, far] = random.floats(0.0..1.0);
    glDepthRange(near.into(), far.into());
}

/// Clamps depths, and stretches them so that some vertices are beyond the near and far planes.
fn depth_clamp(random: &mut RandomSource) {
    glEnable(GL_DEPTH_CLAMP);
    glScalef(1.0, 1.0, random.float(1.0..3.0));
    if random.one_in(2) {
        depth_range(random);
    }
}

fn clip_control(random: &mut RandomSource) {
    glClipControl(
        random.among(GL_LOWER_LEFT..=GL_UPPER_LEFT),
        random.among(GL_NEGATIVE_ONE_TO_ONE..=GL_ZERO_TO_ONE),
    );
}

fn clip_plane(random: &mut RandomSource) {
    let plane = random.among(GL_CLIP_PLANE0..=GL_CLIP_PLANE5);
    let [x, y] = centre(random);
    let [a, b] = random.floats(-1.0..1.0);
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glClipPlane(plane, [a, b, 0.0, 20.0 - a * x - b * y].map(f64::from).as_ptr()) };
    glEnable(plane);
}

pub fn current_color(random: &mut RandomSource) {
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glColor4fv(random.color().as_ptr()) };
}

fn light(random: &mut RandomSource) {
    let light = random.among(GL_LIGHT0..=GL_LIGHT7);
    let [x, y] = random.position();
    glEnable(GL_LIGHTING);
    glEnable(light);
    switch(random.pick(&[GL_NORMALIZE, GL_RESCALE_NORMAL]), random);
    for name in [GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR] {
        // SAFETY: the pointer is to as many values as the call reads.
        unsafe { glLightfv(light, name, random.color().as_ptr()) };
    }
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glLightfv(light, GL_POSITION, [x as f32, y as f32, 60.0, random.pick(&[0.0, 1.0])].as_ptr()) };
    glLightf(light, GL_SPOT_CUTOFF, random.pick(&[180.0, 180.0, 70.0]));
    glLightf(light, GL_SPOT_EXPONENT, random.float(0.0..4.0));
    glLightf(light, GL_LINEAR_ATTENUATION, random.pick(&[0.0, 0.01]));
}

fn material(random: &mut RandomSource) {
    glEnable(GL_LIGHTING);
    let face = random.pick(&FACES);
    let name = random.pick(&[GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR, GL_EMISSION]);
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glMaterialfv(face, name, random.color().as_ptr()) };
    glMaterialf(face, GL_SHININESS, random.float(0.0..30.0));
}

fn light_model(random: &mut RandomSource) {
    light(random);
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glLightModelfv(GL_LIGHT_MODEL_AMBIENT, random.color().as_ptr()) };
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, random.flag().into());
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, random.flag().into());
    glLightModeli(
        GL_LIGHT_MODEL_COLOR_CONTROL,
        random.among(GL_SINGLE_COLOR..=GL_SEPARATE_SPECULAR_COLOR) as i32,
    );
}

fn color_material(random: &mut RandomSource) {
    light(random);
    glColorMaterial(random.pick(&FACES), random.pick(&[GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR, GL_EMISSION]));
    glEnable(GL_COLOR_MATERIAL);
}

fn flat_shading(random: &mut RandomSource) {
    glShadeModel(random.pick(&[GL_FLAT, GL_FLAT, GL_SMOOTH]));
}

fn culling(random: &mut RandomSource) {
    glEnable(GL_CULL_FACE);
    glCullFace(random.pick(&[GL_FRONT, GL_BACK]));
    glFrontFace(random.pick(&[GL_CW, GL_CCW]));
}

fn polygon_mode(random: &mut RandomSource) {
    glPolygonMode(random.pick(&FACES), random.among(GL_POINT..=GL_FILL));
    if random.one_in(2) {
        points(random);
    } else {
        lines(random);
    }
}

fn polygon_offset(random: &mut RandomSource) {
    for capability in [GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT] {
        glEnable(capability);
    }
    glPolygonOffset(random.float(-3.0..3.0), random.float(-900.0..900.0));
}

fn smoothing(random: &mut RandomSource) {
    alpha_blending(random);
    for capability in [GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH] {
        switch(capability, random);
    }
}

fn points(random: &mut RandomSource) {
    glPointSize(random.pick(&[1.0, 2.0, 3.4, 9.0, 40.0]));
    let attenuation = [1.0, random.pick(&[0.0, 0.02]), 0.0];
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, attenuation.as_ptr()) };
    switch(GL_POINT_SPRITE_ARB, random);
    glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, random.flag().into());
}

fn lines(random: &mut RandomSource) {
    glLineWidth(random.pick(&[1.0, 2.0, 3.4, 9.0]));
    glLineStipple(random.int(1..=3), random.int(0..=0xffff) as u16);
    switch(GL_LINE_STIPPLE, random);
}

fn alpha_blending(random: &mut RandomSource) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, random.pick(&[GL_ONE_MINUS_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE]));
}

fn blend_factor(random: &mut RandomSource) -> GLenum {
    match random.index(3) {
        0 => random.among(GL_ZERO..=GL_ONE),
        1 => random.among(GL_SRC_COLOR..=GL_ONE_MINUS_DST_COLOR),
        _ => random.among(GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA),
    }
}

fn any_blending(random: &mut RandomSource) {
    let source = if random.one_in(4) { GL_SRC_ALPHA_SATURATE } else { blend_factor(random) };
    glEnable(GL_BLEND);
    glBlendFuncSeparate(source, blend_factor(random), blend_factor(random), blend_factor(random));
    let equations = [GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX];
    if random.one_in(3) {
        glBlendEquationSeparateEXT(random.pick(&equations), random.pick(&equations));
    } else {
        glBlendEquation(random.pick(&equations));
    }
    let [red, green, blue, alpha] = random.color();
    glBlendColor(red, green, blue, alpha);
}

fn logic_op(random: &mut RandomSource) {
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(random.among(GL_CLEAR..=GL_SET));
}

fn scissor(random: &mut RandomSource) {
    let TGLRect { x, y, width, height } = random.area();
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, random.size[1] - y - height, width, height);
}

fn multisampling(random: &mut RandomSource) {
    for capability in
        [GL_MULTISAMPLE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE]
    {
        switch(capability, random);
    }
    glSampleCoverage(random.float(0.0..1.2), random.flag());
    glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, random.pick(&[0.0, 1.0, 4.0]));
}

fn alpha_test(random: &mut RandomSource) {
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(comparison(random), random.pick(&[0.0, 0.3, 0.6, 1.0]));
}

fn depth_test(random: &mut RandomSource) {
    switch(GL_DEPTH_TEST, random);
    glDepthFunc(comparison(random));
    glDepthMask(random.flag());
}

fn stencil_test(random: &mut RandomSource) {
    let operations =
        [GL_KEEP, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(comparison(random), random.int(0..=3), random.pick(&[1, 3, 0xff]));
    glStencilOp(random.pick(&operations), random.pick(&operations), random.pick(&operations));
}

/// Gives back faces a stencil test of their own, through either extension.
fn two_sided_stencil_test(random: &mut RandomSource) {
    stencil_test(random);
    glFrontFace(random.pick(&[GL_CW, GL_CCW]));
    if random.one_in(2) {
        glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
        glActiveStencilFaceEXT(GL_BACK);
        stencil_test(random);
        glActiveStencilFaceEXT(GL_FRONT);
    } else {
        glStencilFuncSeparateATI(comparison(random), comparison(random), random.int(0..=3), 0xff);
        glStencilOpSeparateATI(GL_BACK, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP);
    }
}

fn masks(random: &mut RandomSource) {
    glColorMask(random.flag(), random.flag(), random.flag(), random.flag());
    glDepthMask(random.flag());
    glStencilMask(random.pick(&[0, 2, 0xff]));
}

fn color_buffers(random: &mut RandomSource) {
    let back = if get_integer(GL_DOUBLEBUFFER) != 0 { GL_BACK } else { GL_FRONT };
    glDrawBuffer(random.pick(&[GL_NONE, GL_FRONT, GL_FRONT, GL_FRONT_AND_BACK, back]));
    glReadBuffer(random.pick(&[GL_FRONT, back]));
}

fn fog(random: &mut RandomSource) {
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, random.pick(&[GL_LINEAR, GL_EXP, GL_EXP2]) as i32);
    glFogi(GL_FOG_COORD_SRC, random.pick(&[GL_FOG_COORD, GL_FRAGMENT_DEPTH]) as i32);
    for name in [GL_FOG_DENSITY, GL_FOG_START, GL_FOG_END] {
        glFogf(name, random.float(0.0..1.5));
    }
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glFogfv(GL_FOG_COLOR, random.color().as_ptr()) };
}

fn color_sum(random: &mut RandomSource) {
    glEnable(GL_COLOR_SUM);
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glSecondaryColor3fv(random.color().as_ptr()) };
}

fn polygon_stipple(random: &mut RandomSource) {
    glEnable(GL_POLYGON_STIPPLE);
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glPolygonStipple(random.bytes(128).as_ptr()) };
}

fn pixel_modes(random: &mut RandomSource) {
    let zooms = [1.0, -1.0, 0.6, 2.5];
    glPixelZoom(random.pick(&zooms), random.pick(&zooms));
    glPixelTransferf(random.pick(&[GL_RED_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE]), random.float(0.3..1.0));
}
