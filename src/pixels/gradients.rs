//! How a triangle's values change across the screen.
//!
//! A value is `base + (dx * x + dy * y) * w`, where x and y count from the first vertex. Only the
//! differences from that vertex are interpolated, so a value that is the same at all three stays exact.

use bytemuck::Zeroable;

use super::batch::Weights;
use crate::base::DEPTH_MAX;
use crate::frame::Slot;
use crate::geometry::{Group, Triangle, TriangleFlags, Varyings};
use crate::simd::*;

const ROWS: usize = (4 * Varyings::MOST_INTERPOLATED).div_ceil(LANES);
const COMPONENTS: usize = ROWS * LANES;
const DEPTH: usize = 2;
const INVERSE_W: usize = 3;

/// Components are numbered as in the vertices' slots. Colours are scaled to 0..255.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Gradients {
    /// The triangle's colour, if `is_one_color`.
    pub color: u32,
    pub is_one_color: bool,
    pub flags: u8,
    pub dash_phase: u16,
    base: [Lanes<f32>; ROWS],
    dx: [Lanes<f32>; ROWS],
    dy: [Lanes<f32>; ROWS],
}

/// A value at each pixel, with its derivatives.
#[derive(Clone, Copy)]
pub struct Slope<S: Simd> {
    pub value: Floats<S>,
    pub dx: Floats<S>,
    pub dy: Floats<S>,
}

impl<S: Simd> Slope<S> {
    #[inline(always)]
    pub fn divided(self, divisor: Self) -> Self {
        let inverse = 1.0 / divisor.value;
        let value = self.value * inverse;
        Self {
            value,
            dx: (self.dx - value * divisor.dx) * inverse,
            dy: (self.dy - value * divisor.dy) * inverse,
        }
    }
}

/// Which components get which treatment, for all triangles of a group.
pub struct Setup<'a> {
    group: &'a Group,
    slots: &'a [Slot],
    rows: usize,
    /// A bit for each component that is linear on the screen.
    linear: u64,
    /// A bit for each component of a colour.
    colors: u64,
    picks_colors: bool,
}

impl<'a> Setup<'a> {
    pub fn new(group: &'a Group, slots: &'a [Slot]) -> Self {
        let varyings = &group.varyings;
        Self {
            group,
            slots,
            rows: usize::from(varyings.interpolated).div_ceil(4),
            linear: 0xf | varyings.distances.map_or(0, |slot| 0xf << (4 * slot)),
            colors: if varyings.secondary { 0x7f0 } else { 0xf0 },
            picks_colors: group.flat || varyings.back_offset() != 0,
        }
    }

    /// `inverse_area` is one over twice the triangle's signed area in pixels.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, triangle: &Triangle, inverse_area: f32, gradients: &mut Gradients) {
        let [a, b, c] = triangle.corners.map(|corner| &self.slots[corner as usize]);
        let to_b = [(b[0] - a[0]) * inverse_area, (b[1] - a[1]) * inverse_area];
        let to_c = [(c[0] - a[0]) * inverse_area, (c[1] - a[1]) * inverse_area];
        let one = Floats::splat(simd, 1.0);
        for row in 0..self.rows.min(ROWS) {
            let base = self.row(simd, triangle, 0, row);
            let (towards_b, towards_c) =
                (self.row(simd, triangle, 1, row) - base, self.row(simd, triangle, 2, row) - base);
            let linear = Mask::from_bitmask(simd, self.linear >> (row * LANES));
            let weighted_b = towards_b * linear.select(one, Floats::splat(simd, b[INVERSE_W]));
            let weighted_c = towards_c * linear.select(one, Floats::splat(simd, c[INVERSE_W]));
            gradients.base[row].store(base);
            gradients.dx[row].store(weighted_b * to_c[1] - weighted_c * to_b[1]);
            gradients.dy[row].store(weighted_c * to_b[0] - weighted_b * to_c[0]);
            if row == 0 {
                gradients.is_one_color =
                    (towards_b.simd_eq(0.0) & towards_c.simd_eq(0.0)).to_bitmask() & 0xf0 == 0xf0;
                if gradients.is_one_color {
                    let [red, green, blue, alpha] = <[i32; 4]>::from(round_to_int(base).split().0.split().1);
                    gradients.color =
                        u32::from_be_bytes([alpha, red, green, blue].map(|value| value.clamp(0, 255) as u8));
                }
            }
        }
        (gradients.flags, gradients.dash_phase) = (triangle.flags.bits(), triangle.dash_phase);
        if let Some([factor, units]) = self.group.offset
            && triangle.flags.contains(TriangleFlags::FILLED)
        {
            let slope = gradients.dx[0].0[DEPTH].abs().max(gradients.dy[0].0[DEPTH].abs());
            gradients.base[0].0[DEPTH] += factor * slope + units;
        }
    }

    /// Sixteen components of one corner. Past the vertex's end they are another's, and unused.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, triangle: &Triangle, corner: usize, row: usize) -> Floats<S> {
        let start = triangle.corners[corner] as usize;
        let mut values = Floats::from_slice(simd, self.slots[start + 4 * row..][..4].as_flattened());
        if row == 0 {
            let colors = Mask::from_bitmask(simd, self.colors);
            if self.picks_colors {
                let source = if self.group.flat { triangle.corners[2] as usize } else { start };
                let face = if triangle.flags.contains(TriangleFlags::BACK) {
                    self.group.varyings.back_offset()
                } else {
                    0
                };
                values = colors.select(
                    Floats::from_slice(simd, self.slots[source + face..][..4].as_flattened()),
                    values,
                );
            }
            values = colors.select(values * 255.0, values);
        }
        values
    }
}

impl Gradients {
    pub fn has(&self, flag: TriangleFlags) -> bool {
        self.flags & flag.bits() != 0
    }

    #[inline(always)]
    fn component(&self, index: usize) -> [f32; 3] {
        let (row, lane) = (index % COMPONENTS / LANES, index % LANES);
        [self.base[row].0[lane], self.dx[row].0[lane], self.dy[row].0[lane]]
    }

    /// A component that is linear on the screen.
    #[inline(always)]
    pub fn linear<S: Simd>(&self, index: usize, [x, y]: [Floats<S>; 2]) -> Floats<S> {
        let [base, dx, dy] = self.component(index);
        x * dx + y * dy + base
    }

    #[inline(always)]
    pub fn depth<S: Simd>(&self, offsets: [Floats<S>; 2]) -> Ints<S> {
        round_to_int(clamped(self.linear(DEPTH, offsets), 0.0, DEPTH_MAX as f32))
    }

    #[inline(always)]
    pub fn weigh<S: Simd>(&self, [x, y]: [Floats<S>; 2], weights: &mut Weights) {
        let w = 1.0 / self.linear(INVERSE_W, [x, y]);
        weights.x.store(x * w);
        weights.y.store(y * w);
        weights.w.store(w);
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, index: usize, weights: &Weights) -> Floats<S> {
        self.linear(index, [weights.x.load(simd), weights.y.load(simd)])
    }

    #[inline(always)]
    pub fn slope<S: Simd>(&self, simd: S, index: usize, weights: &Weights) -> Slope<S> {
        let ([base, dx, dy], [_, inverse_w_dx, inverse_w_dy]) =
            (self.component(index), self.component(INVERSE_W));
        let [x, y, w]: [Floats<S>; 3] = [weights.x.load(simd), weights.y.load(simd), weights.w.load(simd)];
        let change = x * dx + y * dy;
        Slope {
            value: change + base,
            dx: (dx - change * inverse_w_dx) * w,
            dy: (dy - change * inverse_w_dy) * w,
        }
    }
}
