//! Refused calls and hostile numbers.

use std::ptr::{null, null_mut};

use tgl::ffi::*;

use super::initial_values::initial_values;
use super::probes::{context, draw, get, light, picture};
use crate::support::error_message;

macro_rules! refusals {
    ($($error:ident { $($call:expr;)+ })*) => {
        [$($((stringify!($call), $error, (|| _ = $call) as fn()),)+)*]
    };
}

/// Every value that `glGetDoublev` gives, and the parameters of the first light.
fn all_state() -> Vec<Vec<f64>> {
    let lights = (GL_AMBIENT..=GL_QUADRATIC_ATTENUATION).map(|name| light(GL_LIGHT0, name));
    initial_values().into_iter().map(|row| get(row.1)).chain(lights).collect()
}

#[test]
fn a_refused_call_gives_its_error_and_a_message_and_changes_nothing() {
    const ONES: *const f32 = [1.0; 4].as_ptr();
    let refusals = unsafe {
        refusals! {
            GL_INVALID_ENUM {
                glEnable(GL_LIGHT0 + 8);
                glDisable(GL_CLIP_PLANE0 + 6);
                glIsEnabled(GL_VIEWPORT);
                glGetString(GL_LIGHTING);
                glHint(GL_FOG, GL_NICEST);
                glHint(GL_FOG_HINT, GL_FOG);
                glMatrixMode(GL_COLOR);
                glClipPlane(GL_CLIP_PLANE0 - 1, [1.0; 4].as_ptr());
                glGetClipPlane(GL_CLIP_PLANE0 + 6, [0.0; 4].as_mut_ptr());
                glLightf(GL_LIGHT0 + 1000, GL_SPOT_EXPONENT, 1.0);
                glLightfv(GL_LIGHT0, GL_EMISSION, ONES);
                glGetLightfv(GL_LIGHT0, GL_SHININESS, [0.0; 4].as_mut_ptr());
                glGetMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, [0.0; 4].as_mut_ptr());
                glGetMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.0; 4].as_mut_ptr());
                glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, 1);
                glShadeModel(GL_FILL);
                glColorMaterial(GL_LEFT, GL_EMISSION);
                glColorMaterial(GL_FRONT, GL_SHININESS);
                glFogf(GL_FOG_MODE, f32::NAN);
                glFogi(GL_FOG_COORD_SRC, -1);
                glPointParameterf(GL_POINT_SIZE, 2.0);
                glFrontFace(GL_FRONT);
                glCullFace(GL_CW);
                glPolygonMode(GL_NONE, GL_LINE);
                glPolygonMode(GL_FRONT, GL_LINES);
                glAlphaFunc(GL_ALWAYS + 1, 0.5);
                glStencilFunc(GL_NEVER - 1, 1, 1);
                glStencilOp(GL_INCR, GL_INCR, GL_ONE);
                glDepthFunc(GL_ZERO);
                glBlendFunc(GL_SRC_ALPHA, GL_SRC_ALPHA_SATURATE);
                glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_LESS, GL_ONE);
                glBlendEquation(GL_LOGIC_OP);
                glBlendEquationSeparateEXT(GL_MAX, GL_ONE);
                glActiveStencilFaceEXT(GL_FRONT_AND_BACK);
                glStencilFuncSeparateATI(GL_LESS, GL_FRONT, 1, 1);
                glStencilOpSeparateATI(GL_LEFT, GL_INCR, GL_INCR, GL_INCR);
                glClipControl(GL_UPPER_LEFT, GL_LOWER_LEFT);
                glLogicOp(GL_SET + 1);
                glDrawBuffer(GL_COLOR);
                glReadBuffer(GL_COLOR);
                glAccum(GL_REPLACE, 1.0);
            }
            GL_INVALID_VALUE {
                glViewport(1, 1, -1, 1);
                glScissor(1, 1, 1, -1);
                glOrtho(1.0, 1.0, 0.0, 1.0, 0.0, 1.0);
                glOrtho(0.0, 1.0, 0.0, 1.0, 2.0, 2.0);
                glFrustum(0.0, 1.0, 1.0, 1.0, 1.0, 2.0);
                glFrustum(0.0, 1.0, 0.0, 1.0, 0.0, 2.0);
                glFrustum(0.0, 1.0, 0.0, 1.0, 1.0, -2.0);
                glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 129.0);
                glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 91.0);
                glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, f32::NAN);
                glLighti(GL_LIGHT0, GL_LINEAR_ATTENUATION, -1);
                glFogf(GL_FOG_DENSITY, -0.1);
                glPointSize(0.0);
                glPointParameterf(GL_POINT_SIZE_MIN, -1.0);
                glPointParameterf(GL_POINT_SIZE_MAX, f32::NAN);
                glPointParameteri(GL_POINT_FADE_THRESHOLD_SIZE, -1);
                glLineWidth(-1.0);
                glLineWidth(f32::NAN);
                glClear(GL_COLOR_BUFFER_BIT | GL_FOG_BIT);
                glLoadMatrixf(null());
                glMultTransposeMatrixd(null());
                glClipPlane(GL_CLIP_PLANE0, null());
                glLightfv(GL_LIGHT0, GL_POSITION, null());
                glFogiv(GL_FOG_START, null());
                glGetIntegerv(GL_VIEWPORT, null_mut());
            }
            GL_INVALID_OPERATION {
                glDrawBuffer(GL_BACK);
                glDrawBuffer(GL_FRONT_RIGHT);
                glReadBuffer(GL_BACK_LEFT);
                glReadBuffer(GL_AUX0);
            }
            GL_STACK_UNDERFLOW {
                glPopMatrix();
                glPopAttrib();
                glPopClientAttrib();
            }
        }
    };
    let _context = context();
    let before = all_state();
    for (text, error, call) in refusals {
        call();
        assert_eq!(glGetError(), error, "{text}");
        assert_eq!(error_message().split(':').next(), text.split('(').next());
        assert!(all_state() == before, "{text}");
    }
}

#[test]
fn the_first_error_is_kept_until_it_is_read() {
    let _context = context();
    glPointSize(0.0);
    glEnable(0);
    assert_eq!([glGetError(), glGetError()], [GL_INVALID_VALUE, GL_NO_ERROR]);
}

#[test]
fn queries_inside_a_block_are_refused() {
    let _context = context();
    glBegin(GL_POINTS);
    assert_eq!((glIsEnabled(GL_DITHER), glGetError(), get(GL_VIEWPORT)), (0, 0, vec![]));
    glEnd();
    assert_eq!(glGetError(), GL_INVALID_OPERATION);
}

#[test]
fn a_compiled_call_fails_when_it_runs() {
    let _context = context();
    glNewList(1, GL_COMPILE);
    unsafe { glFogfv(GL_POSITION, &1.0) };
    glEndList();
    assert_eq!(glGetError(), GL_NO_ERROR);
    glCallList(1);
    assert_eq!(glGetError(), GL_INVALID_ENUM);
}

#[test]
fn stacks_overflow_at_their_stated_depths() {
    let _context = context();
    let stacks: [(fn(), _, _); 5] = [
        (|| glPushMatrix(), GL_MODELVIEW_STACK_DEPTH, GL_MAX_MODELVIEW_STACK_DEPTH),
        (
            || {
                glMatrixMode(GL_PROJECTION);
                glPushMatrix();
            },
            GL_PROJECTION_STACK_DEPTH,
            GL_MAX_PROJECTION_STACK_DEPTH,
        ),
        (
            || {
                glMatrixMode(GL_TEXTURE);
                glPushMatrix();
            },
            GL_TEXTURE_STACK_DEPTH,
            GL_MAX_TEXTURE_STACK_DEPTH,
        ),
        (|| glPushAttrib(!0), GL_ATTRIB_STACK_DEPTH, GL_MAX_ATTRIB_STACK_DEPTH),
        (|| glPushClientAttrib(!0), GL_CLIENT_ATTRIB_STACK_DEPTH, GL_MAX_CLIENT_ATTRIB_STACK_DEPTH),
    ];
    for (push, depth, limit) in stacks {
        (0..(get(limit)[0] - get(depth)[0]) as usize).for_each(|_| push());
        assert_eq!((glGetError(), get(depth)), (GL_NO_ERROR, get(limit)));
        push();
        assert_eq!((glGetError(), get(depth)), (GL_STACK_OVERFLOW, get(limit)));
    }
}

#[test]
fn hostile_numbers_spoil_only_the_draws_that_use_them() {
    let changes: [fn(f32); 14] = [
        |x| glScalef(x, 1.0, x),
        |x| glTranslatef(x, 0.0, 0.0),
        |x| glRotatef(x, 1.0, x, 0.0),
        |x| glFrustum(-1.0, x.into(), -1.0, 1.0, 0.1, x.into()),
        |x| glViewport(x as i32, x as i32, i32::MAX, i32::MAX),
        |x| glScissor(x as i32, x as i32, i32::MAX, i32::MAX),
        |x| unsafe { glClipPlane(GL_CLIP_PLANE0, [x.into(); 4].as_ptr()) },
        |x| unsafe { glLightfv(GL_LIGHT0, GL_POSITION, [x; 4].as_ptr()) },
        |x| unsafe { glLightfv(GL_LIGHT0, GL_DIFFUSE, [x; 4].as_ptr()) },
        |x| unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, [x; 3].as_ptr()) },
        |x| {
            glPointSize(x);
            glLineWidth(x);
        },
        |x| glPolygonOffset(x, x),
        |x| {
            glFogi(GL_FOG_MODE, GL_LINEAR as i32);
            glFogf(GL_FOG_END, x);
        },
        |x| {
            glAccum(GL_LOAD, x);
            glAccum(GL_ADD, x);
            glAccum(GL_RETURN, x);
        },
    ];
    let numbers = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e38, -1e38, 1e-38, 0.0];
    let used = [GL_LIGHTING, GL_LIGHT0, GL_FOG, GL_CLIP_PLANE0, GL_DEPTH_TEST, GL_SCISSOR_TEST];
    let smooth = [GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH];
    let _context = context();
    for (index, change) in changes.into_iter().enumerate() {
        for (number, smooth) in numbers.into_iter().flat_map(|number| [(number, &[][..]), (number, &smooth)])
        {
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            used.iter().chain(smooth).chain(&[GL_POLYGON_OFFSET_FILL]).for_each(|&name| glEnable(name));
            change(number);
            assert_ne!(glGetError(), GL_INVALID_OPERATION, "change {index}, {number}");
            for mode in [GL_POINTS, GL_LINE_LOOP, GL_TRIANGLES] {
                draw(mode, &[[-0.5, -0.5, 0.1], [0.5, -0.5, -0.2], [0.0, 0.5, -0.3]]);
            }
            picture();
            glPopAttrib();
            glLoadIdentity();
            glRectf(-1.0, -1.0, 1.0, 1.0);
            assert!(picture().iter().all(|&pixel| pixel == [255; 4]), "change {index}, {number}");
            assert_eq!(glGetError(), GL_NO_ERROR, "change {index}, {number}");
        }
    }
}
