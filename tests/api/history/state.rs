//! Each state value, changed alone between two frames of the same calls.

use tgl::ffi::*;

use super::twins::*;
use crate::support::sprite::*;
use crate::support::*;

/// Sets state. The second of each pair must make a visible difference under the first.
type Step = fn();

const TEAL: [f32; 4] = [0.1, 0.6, 0.5, 0.4];

/// Faces of both windings that cross in depth, lines, points, a pixel rectangle and a blit.
fn scene(sprite: &Sprite) {
    glPushAttrib(GL_COLOR_BUFFER_BIT);
    glDrawBuffer(GL_FRONT);
    glColorMask(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glPopAttrib();
    let corners =
        [[10.0, 10.0, 0.1], [130.0, 15.0, 0.9], [20.0, 70.0, 0.5], [120.0, 75.0, 0.2], [70.0, 5.0, 0.6]];
    for (mode, indices) in
        [(GL_TRIANGLES, &[0, 1, 2, 3, 4, 2][..]), (GL_LINE_STRIP, &[0, 3, 1]), (GL_POINTS, &[0, 1, 2, 3, 4])]
    {
        glBegin(mode);
        for &index in indices {
            let [x, y, z] = corners[index];
            glColor4f(x / 140.0, y / 80.0, 1.0 - z, 0.1 + z);
            glNormal3f(0.3, z - 0.5, 0.7);
            glMultiTexCoord2f(GL_TEXTURE0, x / 30.0 - 1.0, y / 30.0);
            glVertex3f(x + f32::from(mode == GL_POINTS) * 4.0, y, z);
        }
        glEnd();
    }
    glWindowPos2i(100, 60);
    unsafe { glDrawPixels(2, 2, GL_RGBA, GL_UNSIGNED_BYTE, [0x90u8; 16].as_ptr().cast()) };
    sprite.blit_to(60, 30);
}

fn check(setup: Step, changes: &[Step]) {
    for (index, change) in changes.iter().enumerate() {
        let mut twins = Twins::of_size(140, 80);
        let sprite = Sprite::solid(9, 9, 0x8033_66cc);
        twins.set(|| glClearColor(0.3, 0.4, 0.2, 0.6));
        twins.set(setup);
        twins.frame(|| scene(&sprite));
        assert_eq!(twins.frame(|| scene(&sprite)), 0);
        let before = (twins.colors.clone(), twins.depths.clone(), twins.stencils.clone());
        println!("change {index}");
        twins.set(change);
        twins.frame(|| scene(&sprite));
        assert!(before != (twins.colors, twins.depths, twins.stencils), "change {index} shows nowhere");
    }
}

fn on_matrix(mode: GLenum, change: Step) {
    glMatrixMode(mode);
    change();
    glMatrixMode(GL_MODELVIEW);
}

#[test]
fn transforms_and_switches() {
    check(
        || (),
        &[
            || glTranslatef(0.4, 0.0, 0.0),
            || on_matrix(GL_PROJECTION, || glScalef(1.1, 1.0, 1.0)),
            || glViewport(1, 0, 140, 80),
            || glShadeModel(GL_FLAT),
            || glEnable(GL_CULL_FACE),
            || glEnable(GL_LIGHTING),
            || glEnable(GL_FOG),
            || glEnable(GL_DEPTH_TEST),
            || glColorMask(1, 0, 1, 1),
            || glClearColor(0.3, 0.4, 0.2, 0.7),
            || glClearDepth(0.9),
            || glClearStencil(1),
            || glPixelZoom(2.0, 1.0),
            || glPixelTransferf(GL_RED_SCALE, 0.5),
        ],
    );
}

#[test]
fn clipping_and_culling() {
    fn plane(equation: [f64; 4]) {
        unsafe { glClipPlane(GL_CLIP_PLANE2, equation.as_ptr()) };
    }
    check(
        || {
            plane([1.0, 0.0, 0.0, -30.0]);
            glScissor(0, 0, 110, 80);
            enable_all(&[GL_CLIP_PLANE2, GL_SCISSOR_TEST, GL_CULL_FACE]);
        },
        &[
            || plane([1.0, 0.0, 0.0, -31.0]),
            || glDisable(GL_CLIP_PLANE2),
            || glScissor(0, 0, 111, 80),
            || glDisable(GL_SCISSOR_TEST),
            || glCullFace(GL_FRONT),
            || glFrontFace(GL_CW),
        ],
    );
}

#[test]
fn rasterisation() {
    fn stipple(pattern: u8) {
        unsafe { glPolygonStipple([pattern; 128].as_ptr()) };
    }
    check(
        || {
            enable_all(&[GL_LINE_STIPPLE, GL_POLYGON_STIPPLE, GL_POLYGON_OFFSET_FILL, GL_DEPTH_TEST]);
            stipple(0xf3);
            glLineStipple(1, 0x3fff);
            glPointSize(3.0);
            glPolygonOffset(1.0, 8.0);
            blend_over();
        },
        &[
            || glPointSize(4.0),
            || glEnable(GL_POINT_SMOOTH),
            || glPointParameterf(GL_POINT_SIZE_MAX, 1.0),
            || unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, [0.2, 0.0, 0.0].as_ptr()) },
            || glLineWidth(2.0),
            || glEnable(GL_LINE_SMOOTH),
            || glLineStipple(2, 0x3fff),
            || glLineStipple(1, 0x0fff),
            || glDisable(GL_LINE_STIPPLE),
            || stipple(0xf1),
            || glDisable(GL_POLYGON_STIPPLE),
            || glPolygonMode(GL_FRONT, GL_LINE),
            || glPolygonMode(GL_BACK, GL_POINT),
            || glPolygonOffset(2.0, 8.0),
            || glPolygonOffset(1.0, 80.0),
            || glDisable(GL_POLYGON_OFFSET_FILL),
            || glDepthRange(0.1, 1.0),
            || glDepthRange(0.0, 0.9),
        ],
    );
}

#[test]
fn lighting() {
    fn light(name: GLenum, values: [f32; 4]) {
        unsafe { glLightfv(GL_LIGHT0, name, values.as_ptr()) };
    }
    fn material(face: GLenum, name: GLenum, values: [f32; 4]) {
        unsafe { glMaterialfv(face, name, values.as_ptr()) };
    }
    check(
        || {
            enable_all(&[GL_LIGHTING, GL_LIGHT0]);
            light(GL_POSITION, [70.0, 40.0, 100.0, 1.0]);
            light(GL_SPOT_CUTOFF, [80.0; 4]);
            material(GL_FRONT_AND_BACK, GL_SPECULAR, [0.4; 4]);
            material(GL_FRONT_AND_BACK, GL_SHININESS, [2.0; 4]);
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
            glScalef(1.0, 1.0, 1.05);
        },
        &[
            || glDisable(GL_LIGHT0),
            || light(GL_AMBIENT, TEAL),
            || light(GL_DIFFUSE, TEAL),
            || light(GL_SPECULAR, TEAL),
            || light(GL_POSITION, [20.0, 40.0, 100.0, 1.0]),
            || light(GL_SPOT_DIRECTION, [1.0, 0.0, -0.1, 0.0]),
            || light(GL_SPOT_CUTOFF, [25.0; 4]),
            || light(GL_SPOT_EXPONENT, [3.0; 4]),
            || light(GL_CONSTANT_ATTENUATION, [2.0; 4]),
            || light(GL_LINEAR_ATTENUATION, [0.01; 4]),
            || light(GL_QUADRATIC_ATTENUATION, [0.001; 4]),
            || material(GL_FRONT, GL_AMBIENT, TEAL),
            || material(GL_FRONT, GL_DIFFUSE, TEAL),
            || material(GL_FRONT, GL_SPECULAR, TEAL),
            || material(GL_FRONT, GL_EMISSION, TEAL),
            || material(GL_FRONT, GL_SHININESS, [9.0; 4]),
            || material(GL_BACK, GL_EMISSION, TEAL),
            || unsafe { glLightModelfv(GL_LIGHT_MODEL_AMBIENT, TEAL.as_ptr()) },
            || glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 0),
            || glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1),
            || glEnable(GL_COLOR_MATERIAL),
            || glEnable(GL_NORMALIZE),
            || glEnable(GL_RESCALE_NORMAL),
        ],
    );
}

fn parameter(name: GLenum, value: GLenum) {
    glTexParameteri(GL_TEXTURE_2D, name, value as i32);
}

fn environment(name: GLenum, value: GLenum) {
    glTexEnvi(GL_TEXTURE_ENV, name, value as i32);
}

#[test]
fn sampling() {
    check(
        || {
            bind_noise_texture();
            glEnable(GL_TEXTURE_2D);
            parameter(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 1.3);
        },
        &[
            || glDisable(GL_TEXTURE_2D),
            || glBindTexture(GL_TEXTURE_2D, 2),
            || parameter(GL_TEXTURE_WRAP_S, GL_REPEAT),
            || parameter(GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT),
            || parameter(GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR),
            || parameter(GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST),
            || parameter(GL_TEXTURE_BASE_LEVEL, 3),
            || parameter(GL_TEXTURE_MAX_LEVEL, 0),
            || parameter(GL_TEXTURE_MIN_LOD, 3),
            || parameter(GL_TEXTURE_MAX_LOD, 1),
            || parameter(GL_TEXTURE_LOD_BIAS, 2),
            || glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 1.0),
            || unsafe { glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, TEAL.as_ptr()) },
            || unsafe {
                glTexSubImage2D(
                    GL_TEXTURE_2D,
                    0,
                    3,
                    3,
                    4,
                    4,
                    GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    [0u8; 64].as_ptr().cast(),
                )
            },
            || on_matrix(GL_TEXTURE, || glTranslatef(0.1, 0.0, 0.0)),
            || glEnable(GL_TEXTURE_GEN_T),
        ],
    );
}

#[test]
fn coordinate_generation_and_magnification() {
    fn plane(name: GLenum, equation: [f32; 4]) {
        unsafe { glTexGenfv(GL_S, name, equation.as_ptr()) };
    }
    check(
        || {
            bind_noise_texture();
            enable_all(&[GL_TEXTURE_2D, GL_TEXTURE_GEN_S]);
            plane(GL_EYE_PLANE, [0.01, 0.0, 0.0, 0.0]);
            on_matrix(GL_TEXTURE, || glScalef(1.0, 0.2, 1.0));
        },
        &[
            || plane(GL_EYE_PLANE, [0.02, 0.0, 0.0, 0.0]),
            || glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR as i32),
            || glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP as i32),
            || parameter(GL_TEXTURE_MAG_FILTER, GL_NEAREST),
        ],
    );
}

#[test]
fn texture_environments() {
    check(
        || {
            bind_noise_texture();
            glEnable(GL_TEXTURE_2D);
            environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
            environment(GL_COMBINE_RGB, GL_INTERPOLATE);
        },
        &[
            || environment(GL_TEXTURE_ENV_MODE, GL_DECAL),
            || unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, TEAL.as_ptr()) },
            || environment(GL_COMBINE_RGB, GL_ADD_SIGNED),
            || environment(GL_COMBINE_ALPHA, GL_ADD),
            || environment(GL_SOURCE1_RGB, GL_TEXTURE),
            || environment(GL_SOURCE2_RGB, GL_TEXTURE),
            || environment(GL_SOURCE0_ALPHA, GL_PRIMARY_COLOR),
            || environment(GL_OPERAND1_RGB, GL_SRC_ALPHA),
            || environment(GL_OPERAND0_ALPHA, GL_ONE_MINUS_SRC_ALPHA),
            || environment(GL_RGB_SCALE, 2),
            || environment(GL_ALPHA_SCALE, 2),
            || {
                glActiveTexture(GL_TEXTURE3);
                glBindTexture(GL_TEXTURE_2D, 1);
                glEnable(GL_TEXTURE_2D);
            },
        ],
    );
}

#[test]
fn fog_and_colour_sum() {
    check(
        || {
            enable_all(&[GL_FOG, GL_COLOR_SUM]);
            glFogi(GL_FOG_MODE, GL_LINEAR as i32);
            glSecondaryColor3f(0.1, 0.1, 0.1);
        },
        &[
            || glFogi(GL_FOG_MODE, GL_EXP2 as i32),
            || glFogf(GL_FOG_START, 0.3),
            || glFogf(GL_FOG_END, 2.0),
            || unsafe { glFogfv(GL_FOG_COLOR, TEAL.as_ptr()) },
            || glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE as i32),
            || glSecondaryColor3f(0.1, 0.3, 0.1),
            || glDisable(GL_COLOR_SUM),
        ],
    );
    check(
        || {
            glEnable(GL_FOG);
            glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE as i32);
            glFogCoordf(0.5);
        },
        &[|| glFogf(GL_FOG_DENSITY, 2.0), || glFogCoordf(0.7)],
    );
}

#[test]
fn fragment_tests() {
    check(
        || {
            enable_all(&[GL_ALPHA_TEST, GL_STENCIL_TEST, GL_DEPTH_TEST]);
            glAlphaFunc(GL_GREATER, 0.23);
            glStencilFunc(GL_GREATER, 2, 0xff);
            glStencilOp(GL_KEEP, GL_INCR, GL_INCR);
        },
        &[
            || glAlphaFunc(GL_GREATER, 0.6),
            || glAlphaFunc(GL_LESS, 0.23),
            || glDisable(GL_ALPHA_TEST),
            || glStencilFunc(GL_LESS, 2, 0xff),
            || glStencilFunc(GL_GREATER, 1, 0xff),
            || glStencilFunc(GL_GREATER, 2, 0x01),
            || glStencilOp(GL_INVERT, GL_INCR, GL_INCR),
            || glStencilOp(GL_KEEP, GL_INVERT, GL_INCR),
            || glStencilOp(GL_KEEP, GL_INCR, GL_REPLACE),
            || glStencilMask(0xfe),
            || glDepthFunc(GL_ALWAYS),
            || glDepthMask(0),
        ],
    );
}

#[test]
fn blending_and_logic() {
    check(
        || blend_with(GL_SRC_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR),
        &[
            || glDisable(GL_BLEND),
            || glBlendFunc(GL_ONE, GL_ONE_MINUS_CONSTANT_COLOR),
            || glBlendFunc(GL_SRC_ALPHA, GL_DST_ALPHA),
            || glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR, GL_ZERO, GL_ONE),
            || glBlendEquation(GL_MAX),
            || glBlendColor(0.5, 0.0, 0.0, 0.0),
            || glEnable(GL_COLOR_LOGIC_OP),
            || glDrawBuffer(GL_NONE),
        ],
    );
    check(|| glEnable(GL_COLOR_LOGIC_OP), &[|| glLogicOp(GL_AND)]);
}

fn enable_all(capabilities: &[GLenum]) {
    capabilities.iter().for_each(|&capability| glEnable(capability));
}
