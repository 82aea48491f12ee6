//! Evaluators: maps, grids and meshes, seen through feedback.

use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

/// The control points of a curve on which x runs from 0 to 1 along the domain, and y is its square.
const PARABOLA: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.5, 0.0, 0.0], [1.0, 1.0, 0.0]];

/// The control points of the plane z = x / 2, with x along u and y along v.
const SLOPE: [[[f32; 3]; 2]; 2] = [[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0]], [[1.0, 0.0, 0.5], [1.0, 1.0, 0.5]]];

fn use_parabola() {
    unsafe { glMap1f(GL_MAP1_VERTEX_3, 2.0, 6.0, 3, 3, PARABOLA.as_ptr().cast()) };
    glEnable(GL_MAP1_VERTEX_3);
}

fn use_slope() {
    unsafe { glMap2f(GL_MAP2_VERTEX_3, 0.0, 1.0, 6, 2, 0.0, 2.0, 3, 2, SLOPE.as_ptr().cast()) };
    glEnable(GL_MAP2_VERTEX_3);
}

/// The one point that `call` makes inside a block.
fn the_point(call: impl FnOnce()) -> FeedbackPoint {
    let mut points = points(|| block(GL_POINTS, call));
    assert_eq!(points.len(), 1);
    points.remove(0)
}

#[test]
fn every_way_of_naming_a_point_of_a_curve_finds_it() {
    let _context = TestContext::new(64, 64);
    use_parabola();
    glMapGrid1d(8, 2.0, 6.0);
    let calls: [fn(); 5] = [
        || glEvalCoord1f(3.0),
        || glEvalCoord1d(3.0),
        || unsafe { glEvalCoord1fv(&3.0) },
        || unsafe { glEvalCoord1dv(&3.0) },
        || glEvalPoint1(2),
    ];
    for call in calls {
        assert_near(the_point(call).position, [0.25, 0.0625, 0.0, 1.0]);
        assert_near(
            points(|| glCallList(list(|| block(GL_POINTS, call))))[0].position,
            [0.25, 0.0625, 0.0, 1.0],
        );
    }
    glDisable(GL_MAP1_VERTEX_3);
    assert_eq!(points(|| block(GL_POINTS, calls[0])), []);
}

#[test]
fn every_way_of_naming_a_point_of_a_surface_finds_it() {
    let _context = TestContext::new(64, 64);
    use_slope();
    glMapGrid2d(2, 0.0, 1.0, 4, 0.0, 2.0);
    let calls: [fn(); 5] = [
        || glEvalCoord2f(0.5, 1.5),
        || glEvalCoord2d(0.5, 1.5),
        || unsafe { glEvalCoord2fv([0.5, 1.5].as_ptr()) },
        || unsafe { glEvalCoord2dv([0.5, 1.5].as_ptr()) },
        || glEvalPoint2(1, 3),
    ];
    for call in calls {
        assert_near(the_point(call).position, [0.5, 0.75, 0.25, 1.0]);
    }
}

#[test]
fn maps_give_attributes_and_leave_the_current_ones() {
    let _context = TestContext::new(64, 64);
    use_parabola();
    unsafe {
        glMap1d(GL_MAP1_COLOR_4, 2.0, 6.0, 5, 2, [0.0, 0.0, 1.0, 1.0, 9.0, 1.0, 0.0, 0.0, 1.0].as_ptr());
        glMap1f(GL_MAP1_TEXTURE_COORD_1, 0.0, 1.0, 1, 1, &9.0);
        glMap1f(GL_MAP1_TEXTURE_COORD_2, 0.0, 1.0, 2, 1, [3.0, 4.0].as_ptr());
    }
    [GL_MAP1_COLOR_4, GL_MAP1_TEXTURE_COORD_1, GL_MAP1_TEXTURE_COORD_2].into_iter().for_each(glEnable);
    let point = the_point(|| glEvalCoord1f(3.0));
    assert_eq!((point.color, point.coordinates), ([0.25, 0.0, 0.75, 1.0], [3.0, 4.0, 0.0, 1.0]));
    assert_eq!(
        [GL_CURRENT_COLOR, GL_CURRENT_TEXTURE_COORDS].map(get_floats),
        [[1.0; 4], [0.0, 0.0, 0.0, 1.0]]
    );
}

#[test]
fn automatic_normals_are_those_of_the_surface_even_a_rational_one() {
    let _context = TestContext::new(64, 64);
    for coordinate in [GL_S, GL_T, GL_R] {
        glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP as i32);
        glEnable(GL_TEXTURE_GEN_S + (coordinate - GL_S));
    }
    let normal = || the_point(|| glEvalCoord2f(0.3, 0.9)).coordinates;
    use_slope();
    assert_near(normal(), [0.0, 0.0, 1.0, 1.0]);
    glEnable(GL_AUTO_NORMAL);
    let expected = [-1.0 / 5f32.sqrt(), 0.0, 2.0 / 5f32.sqrt(), 1.0];
    assert_near(normal(), expected);

    let weighted =
        SLOPE.as_flattened().iter().zip(1..).flat_map(|(&[x, y, z], weight)| {
            [x, y, z, 1.0].map(|value| f64::from(value) * f64::from(weight))
        });
    unsafe { glMap2d(GL_MAP2_VERTEX_4, 0.0, 1.0, 8, 2, 0.0, 1.0, 4, 2, Vec::from_iter(weighted).as_ptr()) };
    glEnable(GL_MAP2_VERTEX_4);
    assert_near(normal(), expected);
    assert!(the_point(|| glEvalCoord2f(0.3, 0.9)).position[3] > 2.0);
}

#[test]
fn meshes_are_the_blocks_that_the_specification_gives() {
    let _context = TestContext::new(64, 64);
    use_parabola();
    use_slope();
    glMapGrid1f(4, 2.0, 5.0);
    glMapGrid2f(3, 0.0, 0.9, 2, 0.0, 1.8);
    let same = |mesh: &dyn Fn(), blocks: &dyn Fn()| {
        let expected = feedback(GL_3D, blocks);
        assert!(!expected.is_empty() && feedback(GL_3D, mesh) == expected);
    };
    for (style, mode) in [(GL_POINT, GL_POINTS), (GL_LINE, GL_LINE_STRIP)] {
        same(&|| glEvalMesh1(style, 1, 4), &|| block(mode, || (1..=4).for_each(glEvalPoint1)));
    }
    let row = |j| (1..=3).for_each(|i| glEvalPoint2(i, j));
    same(&|| glEvalMesh2(GL_POINT, 1, 3, 0, 2), &|| block(GL_POINTS, || (0..=2).for_each(row)));
    same(&|| glEvalMesh2(GL_LINE, 1, 3, 0, 2), &|| {
        (0..=2).for_each(|j| block(GL_LINE_STRIP, || row(j)));
        (1..=3).for_each(|i| block(GL_LINE_STRIP, || (0..=2).for_each(|j| glEvalPoint2(i, j))));
    });
    same(&|| glEvalMesh2(GL_FILL, 1, 3, 0, 2), &|| {
        (0..2).for_each(|j| block(GL_QUAD_STRIP, || (2..8).for_each(|k| glEvalPoint2(k / 2, j + k % 2))));
    });
}

#[test]
fn maps_and_grids_can_be_queried_and_saved() {
    let _context = TestContext::new(1, 1);
    use_slope();
    let mut orders = [0; 2];
    let mut domain = [0.0; 4];
    let mut points = [0.0; 12];
    let mut normal = [0.0; 3];
    unsafe {
        glGetMapiv(GL_MAP2_VERTEX_3, GL_ORDER, orders.as_mut_ptr());
        glGetMapdv(GL_MAP2_VERTEX_3, GL_DOMAIN, domain.as_mut_ptr());
        glGetMapfv(GL_MAP2_VERTEX_3, GL_COEFF, points.as_mut_ptr());
        glGetMapfv(GL_MAP1_NORMAL, GL_COEFF, normal.as_mut_ptr());
    }
    assert_eq!((orders, domain, normal), ([2, 2], [0.0, 1.0, 0.0, 2.0], [0.0, 0.0, 1.0]));
    assert_eq!(points, SLOPE.as_flattened().as_flattened());

    let state = || {
        (get_floats(GL_MAP2_GRID_DOMAIN), get_floats(GL_MAP2_GRID_SEGMENTS), glIsEnabled(GL_MAP2_VERTEX_3))
    };
    glPushAttrib(GL_EVAL_BIT);
    glMapGrid2f(3, 4.0, 5.0, 6, 7.0, 8.0);
    glDisable(GL_MAP2_VERTEX_3);
    assert_eq!(state(), ([4.0, 5.0, 7.0, 8.0], [3.0, 6.0], 0));
    glPopAttrib();
    assert_eq!(state(), ([0.0, 1.0, 0.0, 1.0], [1.0, 1.0], 1));
}

#[test]
fn bad_arguments_are_refused_before_any_point_is_read() {
    let _context = TestContext::new(1, 1);
    const NULL: *const f32 = std::ptr::null();
    let cases: [(fn(), GLenum, &str); 8] = unsafe {
        [
            (|| glMap1f(GL_MAP2_INDEX, 0.0, 1.0, 1, 1, NULL), GL_INVALID_ENUM, "target"),
            (|| glMap1f(GL_MAP1_INDEX, 1.0, 1.0, 1, 1, NULL), GL_INVALID_VALUE, "domain"),
            (|| glMap1f(GL_MAP1_NORMAL, 0.0, 1.0, 2, 1, NULL), GL_INVALID_VALUE, "stride"),
            (
                || glMap1f(GL_MAP1_INDEX, 0.0, 1.0, 1, get_integer(GL_MAX_EVAL_ORDER) + 1, NULL),
                GL_INVALID_VALUE,
                "order",
            ),
            (|| glMap1f(GL_MAP1_INDEX, 0.0, 1.0, 1, 1, NULL), GL_INVALID_VALUE, "NULL"),
            (|| glMapGrid1f(0, 0.0, 1.0), GL_INVALID_VALUE, "segments"),
            (|| glEvalMesh1(GL_FILL, 0, 1), GL_INVALID_ENUM, "mode"),
            (|| glEvalMesh2(GL_FILL, i32::MIN, i32::MAX, i32::MIN, i32::MAX), GL_INVALID_VALUE, "at most"),
        ]
    };
    for (call, error, words) in cases {
        call();
        assert_refused(error, words);
    }
}
