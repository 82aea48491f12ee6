//! Golden pictures of points, lines and polygons: sizes, stipples, smoothing, modes and offset.

use tgl::ffi::*;

use super::comparison::assert_golden;
use super::props::*;
use crate::support::*;

/// Draws sixteen points whose sizes grow from a half to eight pixels, and which recede from the eye.
fn growing_points() {
    for index in 0..16 {
        glPointSize(0.5 + index as f32 * 0.5);
        set_color(PALETTE[index % 6]);
        let x = (index % 4) as f32 * 0.47 - 0.72;
        let y = (index / 4) as f32 * 0.47 - 0.72;
        block(GL_POINTS, || glVertex3f(x, y, index as f32 / -16.0));
    }
}

/// Draws fifteen lines that radiate from near the centre.
fn spokes() {
    for _ in 0..15 {
        colorful(GL_LINES, &[[0.25, 0.0], [0.9, 0.03]]);
        glRotatef(24.0, 0.0, 0.0, 1.0);
    }
}

#[test]
fn points() {
    let cases: [fn(); 4] = [
        || (),
        || unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, [0.2, 0.0, 6.0].as_ptr()) },
        || {
            glPointParameterf(GL_POINT_SIZE_MIN, 3.0);
            glPointParameterf(GL_POINT_SIZE_MAX, 5.0);
            unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, [1.0, 0.1, 0.0].as_ptr()) };
        },
        || {
            letter_texture(GL_RGB, GL_LINEAR);
            texels::set_environment(GL_TEXTURE_ENV_MODE, GL_REPLACE);
            glEnable(GL_POINT_SPRITE_ARB);
            glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 1);
        },
    ];
    assert_golden("points", || {
        panels(cases, |set_up| {
            set_up();
            growing_points();
        });
    });
}

#[test]
fn lines() {
    assert_golden("lines", || {
        panels([1.0, 2.0, 3.0, 4.6], |width| {
            glLineWidth(width);
            spokes();
        });
    });
}

#[test]
fn line_stipple() {
    assert_golden("line_stipple", || {
        glEnable(GL_LINE_STIPPLE);
        panels([(1, 0x5555, 1.0), (1, 0x0f0f, 1.0), (2, 0x1c47, 1.0), (3, 0x3333, 3.0)], |case| {
            let (factor, pattern, width) = case;
            glLineStipple(factor, pattern);
            glLineWidth(width);
            colorful(GL_LINE_LOOP, &[[-0.85, -0.8], [0.8, -0.85], [0.85, 0.7], [0.0, 0.3], [-0.8, 0.85]]);
            colorful(GL_LINES, &[[-0.6, -0.5], [0.6, -0.5], [-0.6, -0.2], [0.6, 0.1]]);
        });
    });
}

#[test]
fn polygon_stipple() {
    assert_golden("polygon_stipple", || {
        let diamonds = [0x10, 0x38, 0x7c, 0xfe, 0x7c, 0x38, 0x10, 0x00];
        let pattern: Vec<u8> = image(4, 32, |column, row| diamonds[(row + 4 * column) as usize % 8]);
        unsafe { glPolygonStipple(pattern.as_ptr()) };
        glEnable(GL_POLYGON_STIPPLE);
        colorful_triangle();
    });
}

#[test]
fn smooth_points() {
    assert_golden("smooth_points", || {
        blend_over();
        glEnable(GL_POINT_SMOOTH);
        growing_points();
        glPointSize(19.0);
        colorful(GL_POINTS, &[[0.0, 0.0]]);
    });
}

#[test]
fn smooth_lines() {
    assert_golden("smooth_lines", || {
        blend_over();
        glEnable(GL_LINE_SMOOTH);
        panels([0.5, 1.0, 2.0, 3.5], |width| {
            glLineWidth(width);
            spokes();
        });
    });
}

#[test]
fn smooth_polygons() {
    assert_golden("smooth_polygons", || {
        blend_over();
        glEnable(GL_POLYGON_SMOOTH);
        panels([0.0, 20.0, 50.0, 90.0], |angle| {
            glRotatef(angle, 0.0, 0.0, 1.0);
            glScalef(1.0, 1.0 - angle / 100.0, 1.0);
            colorful_triangle();
        });
    });
}

#[test]
fn polygon_modes() {
    assert_golden("polygon_modes", || {
        glPointSize(3.0);
        let modes = [(GL_FILL, GL_LINE), (GL_LINE, GL_POINT), (GL_POINT, GL_FILL), (GL_LINE, GL_LINE)];
        panels(modes, |(front, back)| {
            glPolygonMode(GL_FRONT, front);
            glPolygonMode(GL_BACK, back);
            // Where both faces are outlined, an edge flag hides the first edge of each.
            for side in [1.0, -1.0] {
                glBegin(GL_QUADS);
                for (index, [x, y]) in
                    [[0.1, -0.8], [0.9, -0.5], [0.7, 0.8], [0.2, 0.5]].into_iter().enumerate()
                {
                    glEdgeFlag(u8::from(front != back || index != 0));
                    set_color(PALETTE[index]);
                    glVertex2f(x * side, y);
                }
                glEnd();
            }
        });
    });
}

#[test]
fn polygon_offset() {
    assert_golden("polygon_offset", || {
        glEnable(GL_DEPTH_TEST);
        panels([(0.0, 0.0), (1.0, 1.0), (-1.0, -1.0), (0.0, 30_000.0)], |(factor, units)| {
            use_perspective();
            glPolygonOffset(factor, units);
            set_color(PALETTE[3]);
            enabled(GL_POLYGON_OFFSET_FILL, || ball(1.0));
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            set_color(PALETTE[1]);
            ball(1.0);
        });
    });
}
