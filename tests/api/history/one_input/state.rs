//! Each value of OpenGL's state, changed alone between two frames of the same calls.

use tgl::ffi::*;

use super::experiment::*;
use crate::history::twins::{bind_noise_texture, noise_texels};
use crate::support::sprite::Sprite;
use crate::support::texels::{define, new_texture, set_environment, set_parameter};
use crate::support::*;

/// A colour that differs in every channel from OpenGL's initial ones.
const TEAL: [f32; 4] = [0.1, 0.6, 0.5, 0.4];

/// Draws faces of both windings that cross in depth, lines, points, a pixel rectangle and a blit.
fn scene() {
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
            glMultiTexCoord3f(GL_TEXTURE0, x / 30.0 - 1.0, y / 30.0, 2.0 * z - 0.3);
            glVertex3f(x + f32::from(mode == GL_POINTS) * 4.0, y, z);
        }
        glEnd();
    }
    glWindowPos2i(100, 60);
    texels::draw_colors(2, &[[0x90; 4]; 4]);
    Sprite::solid(9, 9, 0x8033_66cc).blit_to(60, 30);
}

/// Checks each change on [`scene`], after `set_up` has made it one that shows.
#[track_caller]
fn check<'a>(set_up: impl Fn(), changes: impl IntoIterator<Item = InputChange<'a, ()>>) {
    Experiment { inputs: (), set_up: &set_up, draw: &|()| scene() }.check(changes);
}

/// Runs `change` with `mode` as the matrix mode.
fn on_matrix(mode: GLenum, change: impl FnOnce()) {
    glMatrixMode(mode);
    change();
    glMatrixMode(GL_MODELVIEW);
}

/// Binds and enables a 3D texture of noise, in which all four texture coordinates matter.
pub fn use_noise_volume() {
    new_texture(GL_TEXTURE_3D);
    set_parameter(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    set_parameter(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    define(GL_TEXTURE_3D, 0, GL_RGBA, [4, 4, 4], 0, &noise_texels(64));
}

#[test]
fn each_element_of_each_matrix() {
    let matrices = [
        (GL_MODELVIEW, GL_MODELVIEW_MATRIX),
        (GL_PROJECTION, GL_PROJECTION_MATRIX),
        (GL_TEXTURE, GL_TEXTURE_MATRIX),
    ];
    let mut changes = Vec::new();
    for (mode, query) in matrices {
        for element in 0..16 {
            changes.push(InputChange::new(format!("element {element} of matrix {mode:#x}"), move |_| {
                let mut matrix = get_floats::<16>(query);
                matrix[element] += 0.01;
                on_matrix(mode, || unsafe { glLoadMatrixf(matrix.as_ptr()) });
            }));
        }
    }
    check(
        || {
            use_noise_volume();
            glEnable(GL_DEPTH_TEST);
        },
        changes,
    );
}

#[test]
fn each_light_and_clip_plane() {
    let lights = GL_LIGHT0..=GL_LIGHT7;
    let planes = GL_CLIP_PLANE0..=GL_CLIP_PLANE5;
    let set_up = || {
        glEnable(GL_LIGHTING);
        for light in lights.clone() {
            glEnable(light);
            unsafe { glLightfv(light, GL_DIFFUSE, [0.1; 4].as_ptr()) };
        }
        for plane in planes.clone() {
            glEnable(plane);
        }
    };
    check(
        set_up,
        lights.clone().map(|light| {
            InputChange::new(format!("light {light:#x}"), move |_| unsafe {
                glLightfv(light, GL_DIFFUSE, TEAL.as_ptr())
            })
        }),
    );
    check(
        set_up,
        planes.clone().map(|plane| {
            InputChange::new(format!("clip plane {plane:#x}"), move |_| unsafe {
                glClipPlane(plane, [1.0, 0.0, 0.0, -30.0].as_ptr())
            })
        }),
    );
}

#[test]
fn transforms_and_switches() {
    check(
        || (),
        changes![
            glTranslatef(0.4, 0.0, 0.0),
            on_matrix(GL_PROJECTION, || glScalef(1.1, 1.0, 1.0)),
            glViewport(1, 0, 140, 80),
            glViewport(0, 1, 140, 80),
            glViewport(0, 0, 139, 80),
            glViewport(0, 0, 140, 79),
            glShadeModel(GL_FLAT),
            glEnable(GL_CULL_FACE),
            glEnable(GL_LIGHTING),
            glEnable(GL_FOG),
            glEnable(GL_DEPTH_TEST),
            glColorMask(1, 0, 1, 1),
            glColorMask(0, 1, 1, 1),
            glColorMask(1, 1, 0, 1),
            glColorMask(1, 1, 1, 0),
            glClearColor(0.3, 0.4, 0.2, 0.7),
            glClearDepth(0.9),
            glClearStencil(1),
            glPixelZoom(2.0, 1.0),
            glPixelTransferf(GL_RED_SCALE, 0.5),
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
        changes![
            plane([1.0, 0.0, 0.0, -31.0]),
            glDisable(GL_CLIP_PLANE2),
            glScissor(0, 0, 111, 80),
            glScissor(0, 0, 110, 60),
            glScissor(50, 0, 60, 80),
            glScissor(0, 30, 110, 50),
            plane([1.1, 0.0, 0.0, -30.0]),
            plane([1.0, 0.1, 0.0, -30.0]),
            plane([1.0, 0.0, 9.0, -30.0]),
            glDisable(GL_SCISSOR_TEST),
            glCullFace(GL_FRONT),
            glFrontFace(GL_CW),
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
        changes![
            glPointSize(4.0),
            glPointParameterf(GL_POINT_SIZE_MIN, 6.0),
            glEnable(GL_POLYGON_SMOOTH),
            glEnable(GL_POINT_SMOOTH),
            glPointParameterf(GL_POINT_SIZE_MAX, 1.0),
            unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, [0.2, 0.0, 0.0].as_ptr()) },
            glLineWidth(2.0),
            glEnable(GL_LINE_SMOOTH),
            glLineStipple(2, 0x3fff),
            glLineStipple(1, 0x0fff),
            glDisable(GL_LINE_STIPPLE),
            stipple(0xf1),
            glDisable(GL_POLYGON_STIPPLE),
            glPolygonMode(GL_FRONT, GL_LINE),
            glPolygonMode(GL_BACK, GL_POINT),
            glPolygonOffset(2.0, 8.0),
            glPolygonOffset(1.0, 80.0),
            glDisable(GL_POLYGON_OFFSET_FILL),
            glDepthRange(0.1, 1.0),
            glDepthRange(0.0, 0.9),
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
        changes![
            glDisable(GL_LIGHT0),
            light(GL_AMBIENT, TEAL),
            light(GL_DIFFUSE, TEAL),
            light(GL_SPECULAR, TEAL),
            light(GL_POSITION, [20.0, 40.0, 100.0, 1.0]),
            light(GL_SPOT_DIRECTION, [1.0, 0.0, -0.1, 0.0]),
            light(GL_SPOT_CUTOFF, [25.0; 4]),
            light(GL_SPOT_EXPONENT, [3.0; 4]),
            light(GL_CONSTANT_ATTENUATION, [2.0; 4]),
            light(GL_LINEAR_ATTENUATION, [0.01; 4]),
            light(GL_QUADRATIC_ATTENUATION, [0.001; 4]),
            material(GL_FRONT, GL_AMBIENT, TEAL),
            material(GL_FRONT, GL_DIFFUSE, TEAL),
            material(GL_FRONT, GL_SPECULAR, TEAL),
            material(GL_FRONT, GL_EMISSION, TEAL),
            material(GL_FRONT, GL_SHININESS, [9.0; 4]),
            material(GL_BACK, GL_EMISSION, TEAL),
            unsafe { glLightModelfv(GL_LIGHT_MODEL_AMBIENT, TEAL.as_ptr()) },
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 0),
            glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1),
            glDisable(GL_LIGHTING),
            glEnable(GL_COLOR_MATERIAL),
            glEnable(GL_NORMALIZE),
            glEnable(GL_RESCALE_NORMAL),
        ],
    );
}

#[test]
fn sampling() {
    check(
        || {
            bind_noise_texture();
            glEnable(GL_TEXTURE_2D);
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 1.3);
        },
        changes![
            glDisable(GL_TEXTURE_2D),
            glBindTexture(GL_TEXTURE_2D, 2),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 3),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 3),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 1),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 2),
            glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 1.0),
            unsafe { glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, TEAL.as_ptr()) },
            on_matrix(GL_TEXTURE, || glTranslatef(0.1, 0.0, 0.0)),
            glEnable(GL_TEXTURE_GEN_T),
            glEnable(GL_TEXTURE_GEN_S),
        ],
    );
}

#[test]
fn texture_extensions() {
    fn bind_noise(target: GLenum, format: GLenum) {
        new_texture(target);
        set_parameter(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        set_parameter(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        set_parameter(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        set_parameter(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        if target != GL_TEXTURE_CUBE_MAP {
            return define(target, 0, format, [200, 8, 1], 0, &noise_texels(1600));
        }
        for face in GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z {
            define(face, 0, format, [4, 4, 1], 0, &noise_texels(16));
        }
    }
    check(
        || bind_noise(GL_TEXTURE_2D, GL_RGBA),
        changes![
            bind_noise(GL_TEXTURE_RECTANGLE_ARB, GL_RGBA),
            bind_noise(GL_TEXTURE_2D, GL_SRGB_ALPHA_EXT),
            bind_noise(GL_TEXTURE_2D, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 4),
        ],
    );
    check(|| bind_noise(GL_TEXTURE_CUBE_MAP, GL_RGBA), changes![glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS)]);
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
        changes![
            plane(GL_EYE_PLANE, [0.02, 0.0, 0.0, 0.0]),
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR as i32),
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP as i32),
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP as i32),
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_REFLECTION_MAP as i32),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST),
        ],
    );
}

#[test]
fn texture_environments() {
    check(
        || {
            bind_noise_texture();
            glEnable(GL_TEXTURE_2D);
            set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
            set_environment(GL_COMBINE_RGB, GL_INTERPOLATE);
            unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, [0.7; 4].as_ptr()) };
        },
        changes![
            set_environment(GL_TEXTURE_ENV_MODE, GL_DECAL),
            unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, TEAL.as_ptr()) },
            set_environment(GL_COMBINE_RGB, GL_ADD_SIGNED),
            set_environment(GL_COMBINE_ALPHA, GL_ADD),
            set_environment(GL_SOURCE1_RGB, GL_TEXTURE),
            set_environment(GL_SOURCE2_RGB, GL_TEXTURE),
            set_environment(GL_SOURCE0_ALPHA, GL_PRIMARY_COLOR),
            set_environment(GL_OPERAND1_RGB, GL_SRC_ALPHA),
            set_environment(GL_OPERAND0_ALPHA, GL_ONE_MINUS_SRC_ALPHA),
            set_environment(GL_RGB_SCALE, 2),
            set_environment(GL_ALPHA_SCALE, 2),
            set_environment(GL_SOURCE0_RGB, GL_CONSTANT),
            set_environment(GL_SOURCE1_ALPHA, GL_CONSTANT),
            set_environment(GL_OPERAND0_RGB, GL_ONE_MINUS_SRC_COLOR),
            set_environment(GL_OPERAND2_RGB, GL_ONE_MINUS_SRC_ALPHA),
            set_environment(GL_OPERAND1_ALPHA, GL_ONE_MINUS_SRC_ALPHA),
            {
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
        changes![
            glFogi(GL_FOG_MODE, GL_EXP2 as i32),
            glFogf(GL_FOG_START, 0.3),
            glFogf(GL_FOG_END, 2.0),
            unsafe { glFogfv(GL_FOG_COLOR, TEAL.as_ptr()) },
            glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE as i32),
            glSecondaryColor3f(0.1, 0.3, 0.1),
            glDisable(GL_COLOR_SUM),
        ],
    );
    check(
        || {
            glEnable(GL_FOG);
            glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE as i32);
            glFogCoordf(0.5);
        },
        changes![
            glFogf(GL_FOG_DENSITY, 2.0),
            glFogCoordf(0.7),
            glFogi(GL_FOG_MODE, GL_EXP2 as i32),
            glDisable(GL_FOG)
        ],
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
        changes![
            glAlphaFunc(GL_GREATER, 0.6),
            glAlphaFunc(GL_LESS, 0.23),
            glDisable(GL_ALPHA_TEST),
            glDisable(GL_STENCIL_TEST),
            glDisable(GL_DEPTH_TEST),
            glStencilFunc(GL_LESS, 2, 0xff),
            glStencilFunc(GL_GREATER, 1, 0xff),
            glStencilFunc(GL_GREATER, 2, 0x01),
            glStencilOp(GL_INVERT, GL_INCR, GL_INCR),
            glStencilOp(GL_KEEP, GL_INVERT, GL_INCR),
            glStencilOp(GL_KEEP, GL_INCR, GL_REPLACE),
            glStencilMask(0xfe),
            glDepthFunc(GL_ALWAYS),
            glDepthMask(0),
        ],
    );
}

#[test]
fn two_sided_stencil_tests() {
    let on_back = |change: fn()| {
        glActiveStencilFaceEXT(GL_BACK);
        change();
        glActiveStencilFaceEXT(GL_FRONT);
    };
    let set_up = || {
        glEnable(GL_STENCIL_TEST);
        glStencilOpSeparateATI(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR);
        on_back(|| glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT));
    };
    check(
        set_up,
        changes![
            glFrontFace(GL_CW),
            glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT),
            glStencilFuncSeparateATI(GL_ALWAYS, GL_NEVER, 0, !0),
            glStencilOpSeparateATI(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP),
        ],
    );
    check(
        || {
            set_up();
            glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        },
        changes![
            glFrontFace(GL_CW),
            on_back(|| glStencilMask(3)),
            on_back(|| glStencilFunc(GL_NEVER, 0, !0))
        ],
    );
}

#[test]
fn clip_control_and_depth_clamping() {
    check(
        || {
            glEnable(GL_DEPTH_TEST);
            glDepthRange(0.2, 0.7);
            glScalef(1.0, 1.0, 2.0);
        },
        changes![
            glEnable(GL_DEPTH_CLAMP),
            glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE),
            glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE),
        ],
    );
    // Here the triangles stay the same, and only the offset takes their fragments out of the range.
    check(
        || {
            enable_all(&[GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL]);
            glDepthRange(0.2, 0.7);
            glPolygonOffset(0.0, 2e6);
        },
        changes![glEnable(GL_DEPTH_CLAMP)],
    );
}

#[test]
fn blending_and_logic() {
    check(
        || blend_with(GL_SRC_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR),
        changes![
            glDisable(GL_BLEND),
            glBlendFunc(GL_ONE, GL_ONE_MINUS_CONSTANT_COLOR),
            glBlendFunc(GL_SRC_ALPHA, GL_DST_ALPHA),
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR, GL_ZERO, GL_ONE),
            glBlendEquation(GL_MAX),
            glBlendEquationSeparateEXT(GL_FUNC_ADD, GL_MIN),
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR, GL_SRC_ALPHA, GL_ZERO),
            glBlendColor(0.0, 0.0, 0.0, 0.5),
            glBlendColor(0.5, 0.0, 0.0, 0.0),
            glEnable(GL_COLOR_LOGIC_OP),
            glDrawBuffer(GL_NONE),
        ],
    );
    check(|| glEnable(GL_COLOR_LOGIC_OP), changes![glLogicOp(GL_AND)]);
}

#[test]
fn outlined_polygons() {
    check(
        || {
            glPolygonMode(GL_FRONT, GL_LINE);
            glPolygonMode(GL_BACK, GL_POINT);
            glPolygonOffset(1.0, 90.0);
            glEnable(GL_DEPTH_TEST);
        },
        changes![glEnable(GL_POLYGON_OFFSET_LINE), glEnable(GL_POLYGON_OFFSET_POINT), glEdgeFlag(0)],
    );
    // The state of points and lines matters to a frame that has only polygons, too.
    let set_up = || {
        glPolygonMode(GL_FRONT, GL_LINE);
        glPolygonMode(GL_BACK, GL_POINT);
    };
    let draw = |_: &()| {
        glRecti(10, 10, 60, 60);
        glRecti(120, 10, 70, 60);
    };
    Experiment { inputs: (), set_up: &set_up, draw: &draw }
        .check(changes![glLineWidth(3.0), glPointSize(3.0)]);
}

#[test]
fn color_material_and_separate_specular() {
    check(
        || {
            bind_noise_texture();
            enable_all(&[GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_TEXTURE_2D]);
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
            unsafe { glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, TEAL.as_ptr()) };
        },
        changes![
            glColorMaterial(GL_FRONT, GL_AMBIENT_AND_DIFFUSE),
            glColorMaterial(GL_FRONT_AND_BACK, GL_EMISSION),
            glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR as i32),
        ],
    );
}

#[test]
fn point_sprites() {
    check(
        || {
            bind_noise_texture();
            enable_all(&[GL_TEXTURE_2D, GL_POINT_SPRITE_ARB]);
            glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 1);
            glPointSize(9.0);
        },
        changes![glDisable(GL_POINT_SPRITE_ARB), glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 0)],
    );
}

#[test]
fn volumes_and_their_coordinates() {
    fn set_object_plane(coordinate: GLenum, equation: [f32; 4]) {
        unsafe { glTexGenfv(coordinate, GL_OBJECT_PLANE, equation.as_ptr()) };
    }
    check(
        || {
            use_noise_volume();
            for coordinate in GL_S..=GL_Q {
                glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR as i32);
            }
            set_object_plane(GL_R, [0.02, 0.0, 0.0, 0.0]);
            set_object_plane(GL_Q, [0.0, 0.0, 0.0, 1.0]);
            enable_all(&[GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q]);
        },
        changes![
            set_parameter(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE),
            glDisable(GL_TEXTURE_GEN_R),
            set_object_plane(GL_R, [0.02, 0.01, 0.0, 0.0]),
            set_object_plane(GL_Q, [0.0, 0.0, 0.0, 2.0]),
        ],
    );
}

#[test]
fn depth_textures() {
    check(
        || {
            new_texture(GL_TEXTURE_2D);
            let depths = noise_texels(64);
            let format = GL_DEPTH_COMPONENT;
            unsafe {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    format as i32,
                    8,
                    8,
                    0,
                    format,
                    GL_UNSIGNED_INT,
                    depths.as_ptr().cast(),
                )
            };
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
        },
        changes![
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_NONE),
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL),
            set_parameter(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY),
        ],
    );
}

#[test]
fn partial_clears() {
    let set_up = || {
        glScissor(10, 10, 70, 50);
        glEnable(GL_SCISSOR_TEST);
    };
    let draw = |&buffers: &GLbitfield| {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glClearColor(1.0, 0.0, 1.0, 0.0);
        glClearDepth(0.5);
        glClearStencil(0xff);
        glClear(buffers);
        glPopAttrib();
    };
    let inputs = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    Experiment { inputs, set_up: &set_up, draw: &draw }.check(changes![buffers: GLbitfield =>
        *buffers ^= GL_COLOR_BUFFER_BIT,
        *buffers ^= GL_DEPTH_BUFFER_BIT,
        *buffers ^= GL_STENCIL_BUFFER_BIT,
        glScissor(10, 10, 71, 50),
        glColorMask(1, 0, 1, 1),
        glDepthMask(0),
        glStencilMask(0x0f),
    ]);
}

#[test]
fn accumulation() {
    #[derive(Clone)]
    struct AccumCall {
        operation: GLenum,
        value: f32,
    }
    let draw = |call: &AccumCall| {
        glClear(GL_ACCUM_BUFFER_BIT);
        glAccum(call.operation, call.value);
        glAccum(GL_RETURN, 1.0);
    };
    let inputs = AccumCall { operation: GL_ACCUM, value: 0.5 };
    let set_up = || {
        glClearAccum(0.2, 0.2, 0.2, 0.2);
        glScissor(10, 10, 70, 50);
    };
    Experiment { inputs, set_up: &set_up, draw: &draw }.check(changes![call: AccumCall =>
        call.value = 0.6,
        call.operation = GL_LOAD,
        call.operation = GL_ADD,
        call.operation = GL_MULT,
        glClearAccum(0.2, 0.3, 0.2, 0.2),
        glColorMask(0, 1, 1, 1),
        glEnable(GL_SCISSOR_TEST),
    ]);
}

#[test]
fn multisample_state() {
    let set_up = || {
        glPointSize(5.0);
        glSampleCoverage(0.75, 0);
    };
    Experiment { inputs: (), set_up: &set_up, draw: &|()| scene() }.check_with_samples(
        4,
        changes![
            glDisable(GL_MULTISAMPLE),
            glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE),
            glEnable(GL_SAMPLE_ALPHA_TO_ONE),
            glEnable(GL_SAMPLE_COVERAGE),
            glEnable(GL_POINT_SMOOTH),
            glPointSize(5.3),
            glLineWidth(1.3),
            glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 7.0),
        ],
    );
    let set_up = || {
        glEnable(GL_SAMPLE_COVERAGE);
        glSampleCoverage(0.5, 0);
    };
    Experiment { inputs: (), set_up: &set_up, draw: &|()| scene() }
        .check_with_samples(4, changes![glSampleCoverage(0.25, 0), glSampleCoverage(0.5, 1)]);
}
