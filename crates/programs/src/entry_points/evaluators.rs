//! Random calls for maps, grids and meshes.

use super::*;

pub const CURVES: EnumRange = EnumRange(GL_MAP1_COLOR_4, GL_MAP1_VERTEX_4);
pub const SURFACES: EnumRange = EnumRange(GL_MAP2_COLOR_4, GL_MAP2_VERTEX_4);
const STRIDE: Either<Is<i32>, UpTo> = Either(Is(4), UpTo(12));
const ORDER: Either<std::ops::RangeInclusive<i32>, [GLenum; 5]> = Either(1..=4, [2, 3, 4, 5, 30]);
const STYLES: EnumRange = EnumRange(GL_POINT, GL_FILL);

pub const CALLS: &[Action] = calls! {
    [glMap1f] (CURVES, SIGNED, UNIT, STRIDE, ORDER, SampleArgument(GL_FLOAT)) => CURVES;
    [glMap1d] (CURVES, SIGNED, UNIT, STRIDE, ORDER, SampleArgument(GL_DOUBLE)) => CURVES;
    [glMap2f] (SURFACES, SIGNED, UNIT, STRIDE, ORDER, SIGNED, UNIT, STRIDE, ORDER, SampleArgument(GL_FLOAT)) => SURFACES;
    [glMap2d] (SURFACES, SIGNED, UNIT, STRIDE, ORDER, SIGNED, UNIT, STRIDE, ORDER, SampleArgument(GL_DOUBLE))
        => [GL_AUTO_NORMAL];
    [glMapGrid1f glMapGrid1d] (1..=6, UNIT, UNIT);
    [glMapGrid2f glMapGrid2d] (1..=4, UNIT, UNIT, 1..=4, UNIT, UNIT);
    [glEvalMesh1] (STYLES, -1..=2, 0..=8);
    [glEvalMesh2] (STYLES, -1..=1, 0..=4, -1..=1, 0..=4);
    [glEvalMesh2] (Is(GL_FILL), 0..=0, 3..=3, 0..=0, 3..=3);
};

/// Defines and enables a curve and a surface, so that evaluating draws something.
pub fn set_up(run: &mut Runner) {
    let points = SampleArgument(GL_FLOAT);
    let [zero, one, three] = [0, 1, 3].map(Is);
    call!(run, glMap1f(Is(GL_MAP1_VERTEX_3), zero, one, three, three, points));
    call!(run, glMap2f(Is(GL_MAP2_VERTEX_3), zero, one, three, three, zero, one, Is(9), three, points));
    call!(run, glMapGrid1f(three, zero, one));
    call!(run, glMapGrid2f(three, zero, one, three, zero, one));
    call!(run, glEnable(Is(GL_MAP1_VERTEX_3)));
    call!(run, glEnable(Is(GL_MAP2_VERTEX_3)));
}
