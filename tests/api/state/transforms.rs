//! Matrices, the viewport and clip planes.

use tgl::ffi::*;

use super::probes::{
    SIZE, assert_covers, clip_plane, context, depth_at, draw, get, light, use_pixel_coordinates,
};

/// The current modelview matrix times `point`.
fn transformed(point: [f64; 4]) -> [f64; 4] {
    let matrix = get(GL_MODELVIEW_MATRIX);
    std::array::from_fn(|row| (0..4).map(|column| matrix[4 * column + row] * point[column]).sum())
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{actual:?} is not {expected:?}");
}

#[test]
fn each_transformation_applies_before_the_earlier_ones() {
    let _context = context();
    let cases: [(fn(), [f64; 4]); 10] = [
        (|| glTranslatef(1.0, 2.0, 3.0), [2.0, 4.0, 6.0, 1.0]),
        (|| glTranslated(-1.0, 0.0, 0.5), [0.0, 2.0, 3.5, 1.0]),
        (|| glScalef(2.0, 3.0, -1.0), [2.0, 6.0, -3.0, 1.0]),
        (|| glScaled(0.5, 0.0, 1.0), [0.5, 0.0, 3.0, 1.0]),
        (|| glRotatef(90.0, 0.0, 0.0, 5.0), [-2.0, 1.0, 3.0, 1.0]),
        (|| glRotated(120.0, 1.0, 1.0, 1.0), [3.0, 1.0, 2.0, 1.0]),
        (|| glRotatef(30.0, 0.0, 0.0, 0.0), [1.0, 2.0, 3.0, 1.0]),
        (|| glOrtho(1.0, 5.0, -2.0, 2.0, -7.0, -3.0), [-1.0, 1.0, 1.0, 1.0]),
        (|| glFrustum(-1.0, 1.0, -1.0, 1.0, 1.0, 3.0), [1.0, 2.0, -9.0, -3.0]),
        (|| glFrustum(0.0, 2.0, 1.0, 2.0, 2.0, 4.0), [5.0, 17.0, -17.0, -3.0]),
    ];
    for (transform, [x, y, z, w]) in cases {
        glLoadIdentity();
        glScalef(1.0, 2.0, 1.0);
        transform();
        assert_near(&transformed([1.0, 2.0, 3.0, 1.0]), &[x, 2.0 * y, z, w]);
    }
}

#[test]
fn a_turn_about_an_axis_leaves_that_axis_exactly_alone() {
    let _context = context();
    for degrees in 0..360 {
        glRotatef(degrees as f32, 0.0, 0.0, 1.0);
        assert_eq!(transformed([0.0, 0.0, 1.0, 1.0]), [0.0, 0.0, 1.0, 1.0]);
    }
}

#[test]
fn matrices_load_and_multiply_in_either_layout_and_precision() {
    let _context = context();
    let doubles: [f64; 16] = std::array::from_fn(|i| i as f64);
    let floats = doubles.map(|element| element as f32);
    let doubles_at = doubles.as_ptr();
    let floats_at = floats.as_ptr();
    let commands: [(&dyn Fn(), GLenum, f64); 8] = unsafe {
        [
            (&|| glLoadMatrixf(floats_at), GL_MODELVIEW_MATRIX, 1.0),
            (&|| glLoadMatrixd(doubles_at), GL_MODELVIEW_MATRIX, 1.0),
            (&|| glMultMatrixf(floats_at), GL_MODELVIEW_MATRIX, 2.0),
            (&|| glMultMatrixd(doubles_at), GL_MODELVIEW_MATRIX, 2.0),
            (&|| glLoadTransposeMatrixf(floats_at), GL_TRANSPOSE_MODELVIEW_MATRIX, 1.0),
            (&|| glLoadTransposeMatrixd(doubles_at), GL_TRANSPOSE_MODELVIEW_MATRIX, 1.0),
            (&|| glMultTransposeMatrixf(floats_at), GL_TRANSPOSE_MODELVIEW_MATRIX, 2.0),
            (&|| glMultTransposeMatrixd(doubles_at), GL_TRANSPOSE_MODELVIEW_MATRIX, 2.0),
        ]
    };
    for (command, name, first_row_factor) in commands {
        glLoadIdentity();
        glScalef(2.0, 1.0, 1.0);
        command();
        let in_first_row = |i: usize| if name == GL_MODELVIEW_MATRIX { i.is_multiple_of(4) } else { i < 4 };
        let expected = (0..16).map(|i| doubles[i] * if in_first_row(i) { first_row_factor } else { 1.0 });
        assert_eq!(get(name), expected.collect::<Vec<_>>());
    }
}

#[test]
fn every_mode_and_texture_unit_has_its_own_stack() {
    let _context = context();
    let stacks = [
        (GL_MODELVIEW, GL_TEXTURE0, GL_MODELVIEW_MATRIX),
        (GL_PROJECTION, GL_TEXTURE0, GL_PROJECTION_MATRIX),
        (GL_TEXTURE, GL_TEXTURE0, GL_TEXTURE_MATRIX),
        (GL_TEXTURE, GL_TEXTURE3, GL_TEXTURE_MATRIX),
    ];
    for ((mode, unit, _), offset) in stacks.into_iter().zip(1u8..) {
        glMatrixMode(mode);
        glActiveTexture(unit);
        glTranslatef(offset.into(), 0.0, 0.0);
        glPushMatrix();
        glTranslatef(10.0, 0.0, 0.0);
    }
    for ((mode, unit, name), offset) in stacks.into_iter().zip(1u8..) {
        glMatrixMode(mode);
        glActiveTexture(unit);
        assert_eq!(get(name)[12], f64::from(offset + 10));
        glPopMatrix();
        assert_eq!(get(name)[12], f64::from(offset));
    }
}

#[test]
fn planes_and_lights_are_stored_in_eye_coordinates() {
    let _context = context();
    glTranslatef(0.0, 5.0, 0.0);
    glRotatef(90.0, 0.0, 0.0, 1.0);
    unsafe {
        glClipPlane(GL_CLIP_PLANE1, [1.0, 0.0, 0.0, -1.0].as_ptr());
        glLightfv(GL_LIGHT1, GL_POSITION, [1.0, 0.0, 0.0, 1.0].as_ptr());
        glLightfv(GL_LIGHT1, GL_SPOT_DIRECTION, [2.0, 0.0, 0.0].as_ptr());
    }
    glLoadIdentity();
    assert_near(&clip_plane(GL_CLIP_PLANE1), &[0.0, 1.0, 0.0, -6.0]);
    assert_near(&light(GL_LIGHT1, GL_POSITION), &[0.0, 6.0, 0.0, 1.0]);
    assert_near(&light(GL_LIGHT1, GL_SPOT_DIRECTION), &[0.0, 2.0, 0.0]);
}

#[test]
fn a_singular_modelview_matrix_leaves_a_plane_as_given() {
    let _context = context();
    glScalef(2.0, 0.0, 1.0);
    unsafe { glClipPlane(GL_CLIP_PLANE0, [1.0, 2.0, 3.0, 4.0].as_ptr()) };
    assert_eq!(clip_plane(GL_CLIP_PLANE0), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn enabled_clip_planes_keep_what_is_inside_all_of_them() {
    let planes = [
        [1.0, 0.0, 0.0, -3.0],
        [-1.0, 0.0, 0.0, 28.0],
        [0.0, 1.0, 0.0, -2.0],
        [0.0, -1.0, 0.0, 27.0],
        [1.0, 1.0, 0.0, -12.5],
        [1.0, -1.0, 0.0, 14.5],
    ];
    for enabled in [0b000001, 0b101010, 0b111111] {
        let _context = context();
        use_pixel_coordinates();
        let chosen = || (0..6).filter(|index| enabled >> index & 1 != 0);
        (0..6).for_each(|index| unsafe {
            glClipPlane(GL_CLIP_PLANE0 + index, planes[index as usize].as_ptr())
        });
        chosen().for_each(|index| glEnable(GL_CLIP_PLANE0 + index));
        glRecti(0, 0, SIZE, SIZE);
        assert_covers(|x, y| {
            let inside =
                |[a, b, _, d]: [f64; 4]| a * (f64::from(x) + 0.5) + b * (f64::from(y) + 0.5) + d > 0.0;
            chosen().all(|index| inside(planes[index as usize]))
        });
    }
}

#[test]
fn the_viewport_may_reach_outside_the_surface() {
    for [x0, y0, width, height] in [[3, 5, 10, 20], [-10, -4, 20, 9], [20, 7, 16384, 16384], [4, 4, 0, 9]] {
        let _context = context();
        glViewport(x0, y0, width, height);
        glRectf(-3.0, -3.0, 3.0, 3.0);
        assert_covers(|x, y| (x0..x0 + width).contains(&x) && (y0..y0 + height).contains(&y));
    }
}

#[test]
fn the_depth_range_may_be_reversed() {
    let _context = context();
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0.75, 0.25);
    draw(GL_TRIANGLES, &[[-1.0, -1.0, 0.5], [1.0, -1.0, 0.5], [-1.0, 1.0, 0.5]]);
    assert_near(&[depth_at(2, 2).into()], &[0.375]);
}

#[test]
fn a_huge_angle_turns_as_far_as_in_llvmpipe() {
    let _context = context();
    glRotatef(1.974_706e9, 0.0, 0.0, 1.0);
    assert_near(&get(GL_MODELVIEW_MATRIX)[..2], &[0.58205, -0.81315]);
}

#[test]
fn a_raster_position_in_the_corner_of_the_view_is_valid_however_its_matrices_round() {
    let _context = context();
    glTranslatef(10.0, 10.0, 0.0);
    glMatrixMode(GL_PROJECTION);
    for side in 100..400 {
        glLoadIdentity();
        glOrtho(0.0, side.into(), side.into(), 0.0, -1.0, 1.0);
        glRasterPos2i(side - 10, side - 10);
        assert_eq!(get(GL_CURRENT_RASTER_POSITION_VALID), [1.0], "{side}");
    }
}
