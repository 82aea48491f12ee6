//! Golden pictures of what happens to vertices: assembly, clipping, lighting, fog and evaluators.

use tgl::ffi::*;

use super::comparison::assert_golden;
use super::props::*;
use crate::support::*;

const ZIGZAG: [[f32; 2]; 6] = [[-0.8, 0.7], [-0.7, -0.8], [-0.1, 0.8], [0.1, -0.6], [0.7, 0.6], [0.8, -0.8]];
const HEXAGON: [[f32; 2]; 6] = [[-0.9, 0.1], [-0.5, -0.7], [0.4, -0.8], [0.9, -0.1], [0.5, 0.7], [-0.4, 0.8]];

fn every_primitive() {
    panels(GL_POINTS..=GL_POLYGON, |mode| {
        glPointSize(2.0);
        let is_strip = matches!(mode, GL_LINE_STRIP | GL_TRIANGLE_STRIP | GL_QUAD_STRIP);
        colorful(mode, if is_strip { &ZIGZAG } else { &HEXAGON });
    });
}

#[test]
fn primitives() {
    assert_golden("primitives", every_primitive);
}

#[test]
fn flat_shading() {
    assert_golden("flat_shading", || {
        glShadeModel(GL_FLAT);
        every_primitive();
    });
}

#[test]
fn vertex_sources() {
    assert_golden("vertex_sources", || {
        let colors = PALETTE.map(rgba);
        let indices: [u8; 9] = [0, 1, 2, 2, 3, 4, 4, 5, 0];
        glEnableClientState(GL_VERTEX_ARRAY);
        glEnableClientState(GL_COLOR_ARRAY);
        let sources: [&dyn Fn(); 4] = [
            &|| glDrawArrays(GL_TRIANGLE_FAN, 0, 6),
            &|| unsafe { glDrawElements(GL_TRIANGLES, 9, GL_UNSIGNED_BYTE, indices.as_ptr().cast()) },
            &|| {
                glNewList(1, GL_COMPILE);
                glDrawArrays(GL_LINE_LOOP, 0, 6);
                glEndList();
                glCallList(1);
                glScalef(0.5, 0.5, 1.0);
                glCallList(1);
            },
            &|| unsafe {
                glBindBuffer(GL_ARRAY_BUFFER, 1);
                glBufferData(GL_ARRAY_BUFFER, 48, ZIGZAG.as_ptr().cast(), GL_STATIC_DRAW);
                glVertexPointer(2, GL_FLOAT, 0, std::ptr::null());
                glDrawArrays(GL_TRIANGLE_STRIP, 0, 6);
            },
        ];
        unsafe {
            glVertexPointer(2, GL_FLOAT, 0, HEXAGON.as_ptr().cast());
            glColorPointer(4, GL_UNSIGNED_BYTE, 0, colors.as_ptr().cast());
        }
        panels(sources, |draw| draw());
    });
}

#[test]
fn clipping() {
    let cases: [fn(); 4] = [
        // The near and far planes cut off two corners.
        || {
            glScalef(1.0, 1.0, 4.0);
            glRotatef(30.0, 0.3, 1.0, 0.0);
            colorful(GL_POLYGON, &HEXAGON);
        },
        // One vertex is behind the eye.
        || {
            use_perspective();
            glTranslatef(0.0, -0.5, 0.0);
            glRotatef(-85.0, 1.0, 0.0, 0.0);
            glScalef(1.0, 9.0, 1.0);
            colorful_triangle();
        },
        // Two vertices are thousands of pixels outside the surface.
        || colorful(GL_TRIANGLES, &[[-0.6, -0.7], [900.0, 100.0], [200.0, 800.0]]),
        // User planes cut a polygon and its outline.
        || {
            for (plane, equation) in (GL_CLIP_PLANE0..).zip([[1.0, 1.0, 0.0, 0.3], [-1.0, 0.3, 0.0, 0.4]]) {
                unsafe { glClipPlane(plane, equation.as_ptr()) };
                glEnable(plane);
            }
            colorful(GL_LINE_LOOP, &HEXAGON);
            glScalef(0.8, 0.8, 1.0);
            colorful(GL_POLYGON, &HEXAGON);
        },
    ];
    assert_golden("clipping", || panels(cases, |draw| draw()));
}

#[test]
fn culling() {
    assert_golden("culling", || {
        let cases = [(GL_BACK, GL_CCW), (GL_FRONT, GL_CCW), (GL_BACK, GL_CW), (GL_FRONT_AND_BACK, GL_CCW)];
        panels(cases, |(culled_face, winding)| {
            glEnable(GL_CULL_FACE);
            glCullFace(culled_face);
            glFrontFace(winding);
            colorful(GL_TRIANGLES, &ZIGZAG);
            colorful(GL_LINE_STRIP, &ZIGZAG);
        });
    });
}

fn set_light(light: GLenum, name: GLenum, values: [f32; 4]) {
    unsafe { glLightfv(light, name, values.as_ptr()) };
}

fn set_material(face: GLenum, name: GLenum, values: [f32; 4]) {
    unsafe { glMaterialfv(face, name, values.as_ptr()) };
}

#[test]
fn lighting() {
    let cases: [fn(); 9] = [
        || (),
        || {
            set_material(GL_FRONT, GL_SPECULAR, [1.0; 4]);
            glMaterialf(GL_FRONT, GL_SHININESS, 20.0);
            glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1);
        },
        || {
            set_light(GL_LIGHT0, GL_POSITION, [1.0, -1.0, 1.5, 1.0]);
            glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.1);
            glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, 0.2);
        },
        || {
            set_light(GL_LIGHT0, GL_POSITION, [0.0, 0.0, 3.0, 1.0]);
            glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 15.0);
            glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 12.0);
        },
        || {
            glEnable(GL_LIGHT5);
            set_light(GL_LIGHT5, GL_POSITION, [1.0, -0.5, 0.2, 0.0]);
            set_light(GL_LIGHT5, GL_DIFFUSE, [0.0, 1.0, 4.0, 1.0]);
        },
        || {
            glEnable(GL_COLOR_MATERIAL);
            set_color(PALETTE[2]);
            set_material(GL_FRONT, GL_EMISSION, [0.3, 0.0, 0.2, 1.0]);
        },
        // A clip plane opens the ball, to show its inside.
        || {
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
            set_material(GL_BACK, GL_DIFFUSE, [0.2, 0.6, 1.0, 1.0]);
            unsafe { glClipPlane(GL_CLIP_PLANE0, [0.3, 0.0, -1.0, 0.6].as_ptr()) };
            glEnable(GL_CLIP_PLANE0);
        },
        || {
            glScalef(1.0, 0.5, 1.0);
            glEnable(GL_NORMALIZE);
        },
        // The highlight is added after texturing, so the texture does not darken it.
        || {
            letter_texture(GL_RGB, GL_NEAREST);
            glTexCoord2f(0.9, 0.5);
            set_material(GL_FRONT, GL_SPECULAR, [1.0; 4]);
            glMaterialf(GL_FRONT, GL_SHININESS, 12.0);
            glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR as i32);
        },
    ];
    assert_golden("lighting", || {
        panels(cases, |set_up| {
            use_perspective();
            glEnable(GL_DEPTH_TEST);
            glEnable(GL_LIGHTING);
            glEnable(GL_LIGHT0);
            set_light(GL_LIGHT0, GL_POSITION, [-0.5, 0.6, 0.7, 0.0]);
            set_material(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.9, 0.45, 0.2, 1.0]);
            set_up();
            ball(1.0);
        });
    });
}

#[test]
fn fog() {
    assert_golden("fog", || {
        chessboard_texture();
        glEnable(GL_FOG);
        unsafe { glFogfv(GL_FOG_COLOR, [0.8, 0.8, 0.9, 1.0].as_ptr()) };
        glFogf(GL_FOG_DENSITY, 0.2);
        glFogf(GL_FOG_START, 2.0);
        glFogf(GL_FOG_END, 9.0);
        panels([Some(GL_LINEAR), Some(GL_EXP), Some(GL_EXP2), None], |mode| {
            if let Some(mode) = mode {
                use_perspective();
                glFogi(GL_FOG_MODE, mode as i32);
                floor();
            } else {
                glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE as i32);
                glBegin(GL_POLYGON);
                for [x, y] in HEXAGON {
                    glFogCoordf(5.0 + 5.0 * x);
                    glTexCoord2f(x, y);
                    glVertex2f(x, y);
                }
                glEnd();
            }
        });
    });
}

#[test]
fn evaluators() {
    assert_golden("evaluators", || {
        let points = image(4, 4, |u, v| {
            let height = [0.0, 1.2, -1.0, 0.3][u as usize] + [0.0, 0.5, 0.5, -0.2][v as usize];
            [u as f32 * 0.55 - 0.82, v as f32 * 0.4 - 0.65 + 0.35 * height, 0.4 * height]
        });
        let colors = [0, 1, 2, 3].map(|index| texels::to_unit(rgba(PALETTE[index])));
        unsafe {
            glMap1f(GL_MAP1_VERTEX_3, 0.0, 1.0, 15, 4, points.as_ptr().cast());
            glMap2f(GL_MAP2_VERTEX_3, 0.0, 1.0, 3, 4, 0.0, 1.0, 12, 4, points.as_ptr().cast());
            glMap2f(GL_MAP2_COLOR_4, 0.0, 1.0, 4, 2, 0.0, 1.0, 8, 2, colors.as_ptr().cast());
        }
        for capability in [GL_MAP1_VERTEX_3, GL_MAP2_VERTEX_3, GL_MAP2_COLOR_4, GL_AUTO_NORMAL, GL_LIGHT0] {
            glEnable(capability);
        }
        glMapGrid1f(16, 0.0, 1.0);
        glMapGrid2f(8, 0.0, 1.0, 5, 0.0, 1.0);
        let cases: [fn(); 4] = [
            || glEvalMesh1(GL_LINE, 0, 16),
            || glEvalMesh2(GL_POINT, 0, 8, 0, 5),
            || glEvalMesh2(GL_LINE, 0, 8, 0, 5),
            || {
                glEnable(GL_LIGHTING);
                glEnable(GL_COLOR_MATERIAL);
                glEvalMesh2(GL_FILL, 0, 8, 0, 5);
            },
        ];
        panels(cases, |draw| draw());
    });
}
