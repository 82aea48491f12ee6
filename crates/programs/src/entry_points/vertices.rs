//! Random calls for immediate mode.

use super::*;

const COORDINATE: std::ops::Range<f64> = -2.0..3.0;
/// The w of a position, or the q of texture coordinates.
const WEIGHT: Either<Is<f64>, std::ops::Range<f64>> = Either(Is(1.0), -0.5..2.0);

pub const BLOCKS: &[Action] = &[block, block, block, rectangle];

pub const ATTRIBUTES: &[Action] = calls! {
    [glColor4f glColor4d] (UNIT, UNIT, UNIT, UNIT);
    [glColor3f glColor3d glSecondaryColor3f glSecondaryColor3d] (UNIT, UNIT, UNIT);
    [glColor4b glColor4s glColor4i glColor4ub glColor4us glColor4ui] (ANY_BITS, ANY_BITS, ANY_BITS, ANY_BITS);
    [glColor3b glColor3s glColor3i glColor3ub glColor3us glColor3ui glNormal3b glNormal3s glNormal3i
        glSecondaryColor3b glSecondaryColor3s glSecondaryColor3i glSecondaryColor3ub glSecondaryColor3us
        glSecondaryColor3ui] (ANY_BITS, ANY_BITS, ANY_BITS);
    [glColor3bv glColor3sv glColor3iv glColor3ubv glColor3usv glColor3uiv glColor4bv glColor4sv glColor4iv
        glColor4ubv glColor4usv glColor4uiv glNormal3bv glNormal3sv glNormal3iv glSecondaryColor3bv
        glSecondaryColor3sv glSecondaryColor3iv glSecondaryColor3ubv glSecondaryColor3usv
        glSecondaryColor3uiv] (ANY_BITS);
    [glColor3fv glColor3dv glColor4fv glColor4dv glSecondaryColor3fv glSecondaryColor3dv] (UNIT);
    [glNormal3f glNormal3d] (SIGNED, SIGNED, SIGNED);
    [glNormal3fv glNormal3dv glFogCoordf glFogCoordd glFogCoordfv glFogCoorddv] (SIGNED);
    [glTexCoord1f glTexCoord1d glTexCoord1i glTexCoord1s glTexCoord1fv glTexCoord1dv glTexCoord1iv glTexCoord1sv
        glTexCoord2fv glTexCoord2dv glTexCoord2iv glTexCoord2sv glTexCoord3fv glTexCoord3dv glTexCoord3iv
        glTexCoord3sv glTexCoord4fv glTexCoord4dv glTexCoord4iv glTexCoord4sv] (COORDINATE);
    [glTexCoord2f glTexCoord2d glTexCoord2i glTexCoord2s] (COORDINATE, COORDINATE);
    [glTexCoord3f glTexCoord3d glTexCoord3i glTexCoord3s] (COORDINATE, COORDINATE, COORDINATE);
    [glTexCoord4f glTexCoord4d glTexCoord4i glTexCoord4s] (COORDINATE, COORDINATE, COORDINATE, WEIGHT);
    [glMultiTexCoord1f glMultiTexCoord1d glMultiTexCoord1i glMultiTexCoord1s glMultiTexCoord1fv
        glMultiTexCoord1dv glMultiTexCoord1iv glMultiTexCoord1sv glMultiTexCoord2fv glMultiTexCoord2dv
        glMultiTexCoord2iv glMultiTexCoord2sv glMultiTexCoord3fv glMultiTexCoord3dv glMultiTexCoord3iv
        glMultiTexCoord3sv glMultiTexCoord4fv glMultiTexCoord4dv glMultiTexCoord4iv glMultiTexCoord4sv]
        (UNITS, COORDINATE);
    [glMultiTexCoord2f glMultiTexCoord2d glMultiTexCoord2i glMultiTexCoord2s] (UNITS, COORDINATE, COORDINATE);
    [glMultiTexCoord3f glMultiTexCoord3d glMultiTexCoord3i glMultiTexCoord3s]
        (UNITS, COORDINATE, COORDINATE, COORDINATE);
    [glMultiTexCoord4f glMultiTexCoord4d glMultiTexCoord4i glMultiTexCoord4s]
        (UNITS, COORDINATE, COORDINATE, COORDINATE, WEIGHT);
    [glEdgeFlag glEdgeFlagv glIndexf glIndexd glIndexi glIndexs glIndexub glIndexfv glIndexdv glIndexiv glIndexsv
        glIndexubv] (BOOLEAN);
    [glMaterialf glMateriali glMaterialfv glMaterialiv] (FACES, [GL_SHININESS, GL_COLOR_INDEXES], 0.0..128.0);
    [glMaterialfv glMaterialiv glMaterialf]
        (FACES, [GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE], UNIT);
};

const VERTICES: &[Action] = calls! {
    [glVertex2f glVertex2d glVertex2i glVertex2s] (POSITION, POSITION);
    [glVertex3f glVertex3d glVertex3i glVertex3s] (POSITION, POSITION, POSITION);
    [glVertex4f glVertex4d glVertex4i glVertex4s] (POSITION, POSITION, POSITION, WEIGHT);
    [glVertex2fv glVertex2dv glVertex2iv glVertex2sv glVertex3fv glVertex3dv glVertex3iv glVertex3sv glVertex4fv
        glVertex4dv glVertex4iv glVertex4sv] (POSITION);
    [glArrayElement] (UpTo(40));
    [glEvalCoord1f glEvalCoord1d glEvalCoord1fv glEvalCoord1dv glEvalCoord2fv glEvalCoord2dv] (UNIT);
    [glEvalCoord2f glEvalCoord2d] (UNIT, UNIT);
    [glEvalPoint1] (-1..=6);
    [glEvalPoint2] (-1..=6, -1..=6);
};

/// Calls that come alone, so that a block may be left open or ended twice.
pub const LOOSE_CALLS: &[Action] = calls! {
    [glBegin] (MODES);
    [glEnd] ();
    [glVertex3f] (POSITION, POSITION, POSITION);
    [glRectf glRectd glRecti glRects] (POSITION, POSITION, POSITION, POSITION);
    [glRectfv glRectdv glRectiv glRectsv] (POSITION, POSITION);
};

/// Primitives of one size, from under a pixel to far beyond the guard band.
fn block(run: &mut Runner) {
    let reach = run.random.pick(&[0.01, 0.08, 0.08, 0.3, 0.3, 1.0, 1.0, 4.0, 300.0]);
    let [x, y, z] = std::array::from_fn(|_| {
        let centre = SIGNED.plausible(&mut run.random);
        centre - reach..centre + reach
    });
    let has_colors = run.random.one_in(2);
    let has_coordinates = run.random.one_in(2);
    let has_weights = run.random.one_in(4);
    let is_varied = run.random.one_in(4);
    call!(run, glColor4f(UNIT, UNIT, UNIT, UNIT));
    call!(run, glBegin(MODES));
    for _ in 0..run.random.pick(&[2, 3, 3, 4, 4, 6, 9, 20]) {
        if has_colors {
            call!(run, glColor4f(UNIT, UNIT, UNIT, UNIT));
            call!(run, glNormal3f(SIGNED, SIGNED, SIGNED));
        }
        if has_coordinates {
            call!(run, glTexCoord3f(COORDINATE, COORDINATE, COORDINATE));
        }
        if is_varied {
            perform_from(run, &[ATTRIBUTES, ATTRIBUTES, VERTICES]);
        }
        if has_weights {
            call!(run, glVertex4f(x, y, z, WEIGHT));
        } else {
            call!(run, glVertex3f(x, y, z));
        }
    }
    if run.random.one_in(16) {
        interrupt(run, 2);
    }
    call!(run, glEnd());
}

/// A textured quad along the axes, which often covers everything.
fn rectangle(run: &mut Runner) {
    let [left, right, bottom, top, z] = std::array::from_fn(|_| POSITION.choose(&mut run.random));
    let repeats = (0.0..4.0).choose(&mut run.random);
    call!(run, glColor4f(UNIT, UNIT, UNIT, UNIT));
    call!(run, glBegin([GL_QUADS, GL_TRIANGLE_FAN]));
    for (x, y) in [(left, bottom), (right, bottom), (right, top), (left, top)] {
        call!(run, glTexCoord2f(Is(x * repeats), Is(y * repeats)));
        call!(run, glVertex3f(Is(x), Is(y), Is(z)));
    }
    call!(run, glEnd());
}
