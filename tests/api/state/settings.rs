//! One table of state-setting calls, checked through queries, display lists, the attribute stack and drawing.

use tgl::ffi::*;

use super::probes::{SIZE, clip_plane, context, get, light, material, picture};
use crate::support::TestContext;

/// One call that changes state, and the query that shows the change.
struct StateSetting {
    /// The call as source code, for messages.
    text: String,
    /// The attribute groups that hold the state which the call sets.
    groups: GLbitfield,
    change: Box<dyn Fn()>,
    query: Box<dyn Fn() -> Vec<f64>>,
    /// The query's answer after the call, which always differs from the initial one.
    expected: Vec<f64>,
}

/// Under the mask of their attribute groups, each row has a call, a query, and the query's answer after the
/// call.
macro_rules! settings {
    ($($groups:ident { $($change:expr => $query:expr, [$($number:expr),+];)+ })*) => {
        vec![$($(StateSetting {
            text: stringify!($change).into(),
            groups: $groups,
            change: Box::new(|| $change),
            query: Box::new(|| $query),
            expected: vec![$(f64::from($number)),+],
        },)+)*]
    };
}

/// The settings that store a value.
fn values() -> Vec<StateSetting> {
    const COLOR: *const f32 = [0.25, 0.5, 0.75, 1.0].as_ptr();
    const EXTREMES: *const i32 = [i32::MAX, i32::MIN, i32::MAX, i32::MAX].as_ptr();
    const NUMBERS: *const i32 = [1, 2, 3, 4].as_ptr();
    unsafe {
        settings! {
            GL_VIEWPORT_BIT {
                glViewport(-1, 2, 30, 40) => get(GL_VIEWPORT), [-1, 2, 30, 40];
                glViewport(i32::MAX, 0, i32::MAX, 16385) => get(GL_VIEWPORT), [i32::MAX, 0, 16384, 16384];
                glDepthRange(7.0, 0.25) => get(GL_DEPTH_RANGE), [1, 0.25];
            }
            GL_TRANSFORM_BIT {
                glMatrixMode(GL_TEXTURE) => get(GL_MATRIX_MODE), [GL_TEXTURE];
                glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE) => get(GL_CLIP_ORIGIN), [GL_UPPER_LEFT];
                glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE) => get(GL_CLIP_DEPTH_MODE), [GL_ZERO_TO_ONE];
                glClipPlane(GL_CLIP_PLANE5, [1.0, 2.0, 0.0, 1.0].as_ptr())
                    => clip_plane(GL_CLIP_PLANE5), [1, 2, 0, 1];
            }
            GL_LIGHTING_BIT {
                glShadeModel(GL_FLAT) => get(GL_SHADE_MODEL), [GL_FLAT];
                glColorMaterial(GL_BACK, GL_AMBIENT_AND_DIFFUSE) => get(GL_COLOR_MATERIAL_FACE), [GL_BACK];
                glColorMaterial(GL_FRONT, GL_EMISSION) => get(GL_COLOR_MATERIAL_PARAMETER), [GL_EMISSION];
                glLightfv(GL_LIGHT0, GL_AMBIENT, COLOR) => light(GL_LIGHT0, GL_AMBIENT), [0.25, 0.5, 0.75, 1];
                glLightfv(GL_LIGHT7, GL_SPECULAR, COLOR) => light(GL_LIGHT7, GL_SPECULAR), [0.25, 0.5, 0.75, 1];
                glLightiv(GL_LIGHT0, GL_DIFFUSE, EXTREMES) => light(GL_LIGHT0, GL_DIFFUSE), [1, -1, 1, 1];
                glLightiv(GL_LIGHT0, GL_POSITION, NUMBERS) => light(GL_LIGHT0, GL_POSITION), [1, 2, 3, 4];
                glLightiv(GL_LIGHT1, GL_SPOT_DIRECTION, NUMBERS) => light(GL_LIGHT1, GL_SPOT_DIRECTION), [1, 2, 3];
                glLighti(GL_LIGHT0, GL_SPOT_EXPONENT, 128) => light(GL_LIGHT0, GL_SPOT_EXPONENT), [128];
                glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 90.0) => light(GL_LIGHT0, GL_SPOT_CUTOFF), [90];
                glLightf(GL_LIGHT0, GL_CONSTANT_ATTENUATION, 2.0) => light(GL_LIGHT0, GL_CONSTANT_ATTENUATION), [2];
                glLightfv(GL_LIGHT2, GL_LINEAR_ATTENUATION, COLOR) => light(GL_LIGHT2, GL_LINEAR_ATTENUATION), [0.25];
                glLighti(GL_LIGHT2, GL_QUADRATIC_ATTENUATION, 3) => light(GL_LIGHT2, GL_QUADRATIC_ATTENUATION), [3];
                glLightModelfv(GL_LIGHT_MODEL_AMBIENT, COLOR) => get(GL_LIGHT_MODEL_AMBIENT), [0.25, 0.5, 0.75, 1];
                glLightModeliv(GL_LIGHT_MODEL_AMBIENT, EXTREMES) => get(GL_LIGHT_MODEL_AMBIENT), [1, -1, 1, 1];
                glLightModeli(GL_LIGHT_MODEL_AMBIENT, i32::MAX) => get(GL_LIGHT_MODEL_AMBIENT), [1, 0, 0, 0];
                glLightModelf(GL_LIGHT_MODEL_LOCAL_VIEWER, 0.5) => get(GL_LIGHT_MODEL_LOCAL_VIEWER), [1];
                glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, -3) => get(GL_LIGHT_MODEL_TWO_SIDE), [1];
                glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR as i32)
                    => get(GL_LIGHT_MODEL_COLOR_CONTROL), [GL_SEPARATE_SPECULAR_COLOR];
                glMaterialfv(GL_FRONT, GL_SPECULAR, COLOR) => material(GL_FRONT, GL_SPECULAR), [0.25, 0.5, 0.75, 1];
                glMaterialf(GL_BACK, GL_SHININESS, 9.0) => material(GL_BACK, GL_SHININESS), [9];
                glMaterialiv(GL_BACK, GL_COLOR_INDEXES, NUMBERS) => material(GL_BACK, GL_COLOR_INDEXES), [1, 2, 3];
            }
            GL_FOG_BIT {
                glFogi(GL_FOG_MODE, GL_LINEAR as i32) => get(GL_FOG_MODE), [GL_LINEAR];
                glFogf(GL_FOG_MODE, GL_EXP2 as f32) => get(GL_FOG_MODE), [GL_EXP2];
                glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD as i32) => get(GL_FOG_COORD_SRC), [GL_FOG_COORD];
                glFogf(GL_FOG_DENSITY, 0.5) => get(GL_FOG_DENSITY), [0.5];
                glFogi(GL_FOG_START, -2) => get(GL_FOG_START), [-2];
                glFogfv(GL_FOG_END, COLOR) => get(GL_FOG_END), [0.25];
                glFogiv(GL_FOG_INDEX, NUMBERS) => get(GL_FOG_INDEX), [1];
                glFogfv(GL_FOG_COLOR, COLOR) => get(GL_FOG_COLOR), [0.25, 0.5, 0.75, 1];
                glFogiv(GL_FOG_COLOR, EXTREMES) => get(GL_FOG_COLOR), [1, 0, 1, 1];
            }
            GL_POINT_BIT {
                glPointSize(4.5) => get(GL_POINT_SIZE), [4.5];
                glPointParameterf(GL_POINT_SIZE_MIN, 6.0) => get(GL_POINT_SIZE_MIN), [6];
                glPointParameteri(GL_POINT_SIZE_MAX, 3) => get(GL_POINT_SIZE_MAX), [3];
                glPointParameterfv(GL_POINT_FADE_THRESHOLD_SIZE, COLOR) => get(GL_POINT_FADE_THRESHOLD_SIZE), [0.25];
                glPointParameteriv(GL_POINT_DISTANCE_ATTENUATION, NUMBERS)
                    => get(GL_POINT_DISTANCE_ATTENUATION), [1, 2, 3];
            }
            GL_LINE_BIT {
                glLineWidth(3.0) => get(GL_LINE_WIDTH), [3];
                glLineStipple(-5, 0x3333) => get(GL_LINE_STIPPLE_PATTERN), [0x3333];
                glLineStipple(1000, 2) => get(GL_LINE_STIPPLE_REPEAT), [256];
            }
            GL_POLYGON_BIT {
                glFrontFace(GL_CW) => get(GL_FRONT_FACE), [GL_CW];
                glCullFace(GL_FRONT) => get(GL_CULL_FACE_MODE), [GL_FRONT];
                glPolygonMode(GL_BACK, GL_LINE) => get(GL_POLYGON_MODE), [GL_FILL, GL_LINE];
                glPolygonMode(GL_FRONT_AND_BACK, GL_POINT) => get(GL_POLYGON_MODE), [GL_POINT, GL_POINT];
                glPolygonOffset(20.0, 0.0) => get(GL_POLYGON_OFFSET_FACTOR), [20];
                glPolygonOffset(0.0, -4e6) => get(GL_POLYGON_OFFSET_UNITS), [-4e6];
            }
            GL_MULTISAMPLE_BIT {
                glSampleCoverage(-1.0, 0) => get(GL_SAMPLE_COVERAGE_VALUE), [0];
                glSampleCoverage(1.0, 255) => get(GL_SAMPLE_COVERAGE_INVERT), [1];
            }
            GL_SCISSOR_BIT {
                glScissor(-3, 4, 20, i32::MAX) => get(GL_SCISSOR_BOX), [-3, 4, 20, i32::MAX];
            }
            GL_STENCIL_BUFFER_BIT {
                glStencilFunc(GL_EQUAL, 0, !0) => get(GL_STENCIL_FUNC), [GL_EQUAL];
                glStencilFunc(GL_ALWAYS, 300, !0) => get(GL_STENCIL_REF), [255];
                glStencilFunc(GL_ALWAYS, 0, 0x1234) => get(GL_STENCIL_VALUE_MASK), [0x1234];
                glStencilOp(GL_INVERT, GL_KEEP, GL_KEEP) => get(GL_STENCIL_FAIL), [GL_INVERT];
                glStencilOp(GL_KEEP, GL_DECR_WRAP, GL_KEEP) => get(GL_STENCIL_PASS_DEPTH_FAIL), [GL_DECR_WRAP];
                glStencilOp(GL_KEEP, GL_KEEP, GL_INCR) => get(GL_STENCIL_PASS_DEPTH_PASS), [GL_INCR];
                glStencilMask(0x102) => get(GL_STENCIL_WRITEMASK), [0x102];
                glActiveStencilFaceEXT(GL_BACK) => get(GL_ACTIVE_STENCIL_FACE_EXT), [GL_BACK];
                glStencilFuncSeparateATI(GL_LESS, GL_EQUAL, 1, 3) => get(GL_STENCIL_BACK_FUNC_ATI), [GL_EQUAL];
                glStencilOpSeparateATI(GL_BACK, GL_ZERO, GL_INCR, GL_DECR)
                    => get(GL_STENCIL_BACK_PASS_DEPTH_FAIL_ATI), [GL_INCR];
                glClearStencil(-7) => get(GL_STENCIL_CLEAR_VALUE), [-7];
            }
            GL_DEPTH_BUFFER_BIT {
                glDepthFunc(GL_GEQUAL) => get(GL_DEPTH_FUNC), [GL_GEQUAL];
                glDepthMask(0) => get(GL_DEPTH_WRITEMASK), [0];
                glClearDepth(f64::NAN) => get(GL_DEPTH_CLEAR_VALUE), [0];
            }
            GL_COLOR_BUFFER_BIT {
                glAlphaFunc(GL_LESS, 0.5) => get(GL_ALPHA_TEST_FUNC), [GL_LESS];
                glAlphaFunc(GL_GEQUAL, 2.0) => get(GL_ALPHA_TEST_REF), [1];
                glBlendFunc(GL_SRC_ALPHA_SATURATE, GL_ZERO) => get(GL_BLEND_SRC_ALPHA), [GL_SRC_ALPHA_SATURATE];
                glBlendFunc(GL_ONE, GL_CONSTANT_COLOR) => get(GL_BLEND_DST), [GL_CONSTANT_COLOR];
                glBlendFuncSeparate(GL_SRC_COLOR, GL_ZERO, GL_ONE, GL_ZERO) => get(GL_BLEND_SRC_RGB), [GL_SRC_COLOR];
                glBlendFuncSeparate(GL_ONE, GL_ZERO, GL_ONE, GL_DST_ALPHA) => get(GL_BLEND_DST_ALPHA), [GL_DST_ALPHA];
                glBlendEquationSeparateEXT(GL_MAX, GL_MIN) => get(GL_BLEND_EQUATION_ALPHA_EXT), [GL_MIN];
                glBlendEquation(GL_MAX) => get(GL_BLEND_EQUATION), [GL_MAX];
                glBlendColor(0.5, -1.0, 2.0, f32::NAN) => get(GL_BLEND_COLOR), [0.5, 0, 1, 0];
                glLogicOp(GL_XOR) => get(GL_LOGIC_OP_MODE), [GL_XOR];
                glDrawBuffer(GL_NONE) => get(GL_DRAW_BUFFER), [GL_NONE];
                glColorMask(2, 0, 255, 0) => get(GL_COLOR_WRITEMASK), [1, 0, 1, 0];
                glIndexMask(5) => get(GL_INDEX_WRITEMASK), [5];
                glClearColor(0.5, -1.0, 2.0, 0.25) => get(GL_COLOR_CLEAR_VALUE), [0.5, 0, 1, 0.25];
                glClearIndex(3.0) => get(GL_INDEX_CLEAR_VALUE), [3];
            }
            GL_ACCUM_BUFFER_BIT {
                glClearAccum(-0.5, -2.0, 2.0, f32::NAN) => get(GL_ACCUM_CLEAR_VALUE), [-0.5, -1, 1, 0];
            }
            GL_PIXEL_MODE_BIT {
                glReadBuffer(GL_LEFT) => get(GL_READ_BUFFER), [GL_LEFT];
                glPixelZoom(2.0, 1.0) => get(GL_ZOOM_X), [2];
            }
            GL_HINT_BIT {
                glHint(GL_FOG_HINT, GL_NICEST) => get(GL_FOG_HINT), [GL_NICEST];
                glHint(GL_GENERATE_MIPMAP_HINT, GL_FASTEST) => get(GL_GENERATE_MIPMAP_HINT), [GL_FASTEST];
            }
            GL_CURRENT_BIT {
                glSecondaryColor3f(0.5, 0.0, 0.25) => get(GL_CURRENT_SECONDARY_COLOR), [0.5, 0, 0.25, 1];
                glWindowPos2i(3, 4) => get(GL_CURRENT_RASTER_POSITION), [3, 4, 0, 1];
            }
            GL_TEXTURE_BIT {
                glBindTexture(GL_TEXTURE_1D, 7) => get(GL_TEXTURE_BINDING_1D), [7];
            }
            GL_EVAL_BIT {
                glMapGrid1f(5, 0.0, 1.0) => get(GL_MAP1_GRID_SEGMENTS), [5];
            }
            GL_LIST_BIT {
                glListBase(9) => get(GL_LIST_BASE), [9];
            }
        }
    }
}

/// The settings that enable or disable a capability.
fn switches() -> impl Iterator<Item = StateSetting> {
    let offsets = [GL_POLYGON_OFFSET_POINT, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_FILL];
    let groups: [(GLbitfield, Vec<GLenum>); _] = [
        (GL_TRANSFORM_BIT, (GL_CLIP_PLANE0..=GL_CLIP_PLANE5).collect()),
        (GL_TRANSFORM_BIT, vec![GL_NORMALIZE, GL_RESCALE_NORMAL]),
        (GL_LIGHTING_BIT, (GL_LIGHT0..=GL_LIGHT7).collect()),
        (GL_LIGHTING_BIT, vec![GL_LIGHTING, GL_COLOR_MATERIAL]),
        (GL_FOG_BIT, vec![GL_FOG, GL_COLOR_SUM]),
        (GL_POINT_BIT, vec![GL_POINT_SMOOTH, GL_POINT_SPRITE_ARB]),
        (GL_LINE_BIT, vec![GL_LINE_SMOOTH, GL_LINE_STIPPLE]),
        (GL_POLYGON_BIT, vec![GL_CULL_FACE, GL_POLYGON_SMOOTH, GL_POLYGON_STIPPLE]),
        (GL_POLYGON_BIT, offsets.into()),
        (GL_MULTISAMPLE_BIT, vec![GL_MULTISAMPLE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE]),
        (GL_MULTISAMPLE_BIT, vec![GL_SAMPLE_COVERAGE]),
        (GL_SCISSOR_BIT, vec![GL_SCISSOR_TEST]),
        (GL_STENCIL_BUFFER_BIT, vec![GL_STENCIL_TEST, GL_STENCIL_TEST_TWO_SIDE_EXT]),
        (GL_TRANSFORM_BIT, vec![GL_DEPTH_CLAMP]),
        (GL_DEPTH_BUFFER_BIT, vec![GL_DEPTH_TEST]),
        (GL_COLOR_BUFFER_BIT, vec![GL_ALPHA_TEST, GL_BLEND, GL_DITHER, GL_INDEX_LOGIC_OP, GL_COLOR_LOGIC_OP]),
        (GL_TEXTURE_BIT, vec![GL_TEXTURE_2D, GL_TEXTURE_GEN_Q]),
        (GL_EVAL_BIT, vec![GL_AUTO_NORMAL, GL_MAP2_VERTEX_3]),
    ];
    groups.into_iter().flat_map(|(group, capabilities)| {
        capabilities.into_iter().map(move |capability| {
            let starts_on = matches!(capability, GL_DITHER | GL_MULTISAMPLE);
            StateSetting {
                text: format!("switching {capability:#06x}"),
                groups: group | GL_ENABLE_BIT,
                change: Box::new(
                    move || if starts_on { glDisable(capability) } else { glEnable(capability) },
                ),
                query: Box::new(move || vec![glIsEnabled(capability).into(), get(capability)[0]]),
                expected: vec![f64::from(!starts_on); 2],
            }
        })
    })
}

fn settings() -> Vec<StateSetting> {
    values().into_iter().chain(switches()).collect()
}

#[test]
fn a_call_shows_in_its_query() {
    for StateSetting { text, change, query, expected, .. } in settings() {
        let _context = context();
        assert_ne!(query(), expected, "{text}");
        change();
        assert_eq!((query(), glGetError()), (expected, GL_NO_ERROR), "{text}");
    }
}

#[test]
fn a_compiled_call_waits_for_its_list_to_be_called() {
    for StateSetting { text, change, query, expected, .. } in settings() {
        let _context = context();
        let initial = query();
        glNewList(1, GL_COMPILE);
        change();
        glEndList();
        assert_eq!(query(), initial, "{text}");
        glCallList(1);
        assert_eq!(query(), expected, "{text}");
    }
}

#[test]
fn only_vertex_attributes_change_inside_a_block() {
    let is_attribute = |text: &str| text.starts_with("glMaterial") || text.starts_with("glSecondaryColor");
    let _context = context();
    for StateSetting { text, change, query, expected, .. } in settings() {
        let outcome =
            if is_attribute(&text) { (expected, GL_NO_ERROR) } else { (query(), GL_INVALID_OPERATION) };
        glBegin(GL_POINTS);
        change();
        glEnd();
        assert_eq!((query(), glGetError()), outcome, "{text}");
    }
}

#[test]
fn a_pop_restores_the_pushed_groups_and_no_others() {
    let _context = context();
    let masks = (0..u32::BITS).map(|bit| 1 << bit).chain([0, GL_ALL_ATTRIB_BITS]);
    for StateSetting { text, groups, change, query, expected } in settings() {
        let initial = query();
        for mask in masks.clone() {
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            glPushAttrib(mask);
            change();
            glPopAttrib();
            assert_eq!(&query(), if mask & groups != 0 { &initial } else { &expected }, "{text}, {mask:#x}");
            glPopAttrib();
        }
    }
    assert_eq!(glGetError(), GL_NO_ERROR);
}

#[test]
fn a_client_pop_restores_the_pushed_groups_and_no_others() {
    for mask in [0, GL_CLIENT_PIXEL_STORE_BIT, GL_CLIENT_VERTEX_ARRAY_BIT, GL_CLIENT_ALL_ATTRIB_BITS] {
        let _context = context();
        glPushClientAttrib(mask);
        glPixelStorei(GL_PACK_ROW_LENGTH, 1);
        glEnableClientState(GL_NORMAL_ARRAY);
        glPopClientAttrib();
        assert_eq!(get(GL_PACK_ROW_LENGTH), [f64::from(mask & GL_CLIENT_PIXEL_STORE_BIT == 0)]);
        assert_eq!(get(GL_NORMAL_ARRAY), [f64::from(mask & GL_CLIENT_VERTEX_ARRAY_BIT == 0)]);
    }
}

/// Draws overlapping triangles that face both ways, then a line and a point.
fn draw_scene() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut signed = || random.f32() * 1.8 - 0.9;
    for (mode, count) in [(GL_TRIANGLES, 24), (GL_LINES, 4), (GL_POINTS, 4)] {
        glBegin(mode);
        for _ in 0..count {
            glColor4f(signed().abs(), signed().abs(), signed().abs(), signed().abs());
            glNormal3f(signed(), signed(), signed());
            glVertex3f(signed(), signed(), signed());
        }
        glEnd();
    }
}

/// A draw reuses the last one's recorded state unless something marked it as changed.
#[test]
fn a_change_between_draws_has_the_effect_that_it_has_before_the_first() {
    let values = values();
    let switches: Vec<_> = switches().collect();
    let mut random = fastrand::Rng::with_seed(2);
    for last in values.iter().chain(&switches).cycle().take(4 * (values.len() + switches.len())) {
        let mut earlier: Vec<_> = values.iter().filter(|_| random.u8(..8) == 0).collect();
        earlier.extend(switches.iter().filter(|_| random.bool()));
        earlier.retain(|setting| setting.text != last.text);
        let [fresh, reused] = [false, true].map(|draws_first| {
            let _context = context();
            earlier.iter().for_each(|setting| (setting.change)());
            glColor4f(1.0, 1.0, 1.0, 1.0);
            if draws_first {
                // A point outside the view volume.
                glBegin(GL_POINTS);
                glVertex3f(5.0, 0.0, 0.0);
                glEnd();
            }
            (last.change)();
            draw_scene();
            picture()
        });
        assert!(fresh == reused, "{}", last.text);
    }
}

#[test]
fn values_of_disabled_features_cause_no_damage() {
    let unread = GL_TRANSFORM_BIT | GL_LIGHTING_BIT | GL_FOG_BIT | GL_SCISSOR_BIT | GL_STENCIL_BUFFER_BIT;
    let is_unread = |setting: &StateSetting| match setting.text.split('(').next() {
        Some("glShadeModel" | "glClipControl") => false,
        Some("glAlphaFunc" | "glBlendFunc" | "glLogicOp" | "glDepthFunc" | "glLineStipple") => true,
        Some("glFrontFace" | "glCullFace" | "glPolygonOffset") => true,
        _ => setting.groups & unread != 0,
    };
    let context = TestContext::new(SIZE, SIZE);
    let damage = || {
        glClear(GL_COLOR_BUFFER_BIT);
        draw_scene();
        context.present().len()
    };
    assert_ne!(damage(), 0);
    for StateSetting { text, change, .. } in values().into_iter().filter(is_unread) {
        change();
        assert_eq!(damage(), 0, "{text}");
    }
}
