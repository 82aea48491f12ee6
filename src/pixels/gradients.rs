//! How a triangle's values change across the screen.
//!
//! A value is `base + (dx * x + dy * y) * w`, where x and y count from the first vertex. Only the
//! differences from that vertex are interpolated, so a value that is the same at all three stays exact.

use bytemuck::Zeroable;
use glam::Vec4;

use super::batch::Weights;
use crate::base::DEPTH_MAX;
use crate::frame::Slot;
use crate::geometry::{Triangle, TriangleFlags, TriangleGroup, Varyings};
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
pub struct Setup<'a, S: Simd> {
    group: &'a TriangleGroup,
    slots: &'a [Slot],
    /// For each row, the components that are not linear on the screen.
    perspective: [Mask<S>; ROWS],
    /// The components of colours, all of which are in the first row.
    colors: Mask<S>,
    scale: Floats<S>,
    /// Whether the vertices fit one row and have their own colours, and there is no offset.
    is_plain: bool,
}

impl<'a, S: Simd> Setup<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, group: &'a TriangleGroup, slots: &'a [Slot]) -> Self {
        let varyings = &group.varyings;
        let linear: u64 = 0xf | varyings.distances.map_or(0, |slot| 0xf << (4 * slot));
        let colors = Mask::from_bitmask(simd, if varyings.secondary { 0x7f0 } else { 0xf0 });
        Self {
            group,
            slots,
            perspective: [Mask::from_bitmask(simd, !linear), Mask::from_bitmask(simd, !linear >> LANES)],
            colors,
            scale: colors.select(Floats::splat(simd, 255.0), Floats::splat(simd, 1.0)),
            is_plain: varyings.stride <= 4
                && !group.flat
                && varyings.back_offset() == 0
                && group.offset.is_none(),
        }
    }

    /// `inverse_area` is one over twice the triangle's signed area in pixels.
    #[inline(always)]
    pub fn run(&self, triangle: &Triangle, inverse_area: f32, gradients: &mut Gradients) {
        let [a, b, c] = triangle.corners.map(|corner| corner as usize);
        let corners = [self.row_at(a), self.row_at(b), self.row_at(c)];
        let [to_b, to_c] = [corners[1], corners[2]]
            .map(|corner| (Vec4::from(corner[0]) - Vec4::from(corners[0][0])) * inverse_area);
        let frame =
            TriangleFrame { to_b, to_c, inverse_w: [corners[1][0][INVERSE_W], corners[2][0][INVERSE_W]] };

        let mut values = [self.load(corners[0]), self.load(corners[1]), self.load(corners[2])];
        if !self.is_plain {
            let face = if triangle.flags.contains(TriangleFlags::BACK) {
                self.group.varyings.back_offset()
            } else {
                0
            };
            for (values, own) in values.iter_mut().zip([a, b, c]) {
                let colors = self.load(self.row_at(face + if self.group.flat { c } else { own }));
                *values = self.colors.select(colors, *values);
            }
        }
        let values = [values[0] * self.scale, values[1] * self.scale, values[2] * self.scale];
        frame.store(values, self.perspective[0], 0, gradients);
        gradients.is_one_color =
            (values[1].simd_eq(values[0]) & values[2].simd_eq(values[0])).to_bitmask() & 0xf0 == 0xf0;
        (gradients.flags, gradients.dash_phase) = (triangle.flags.bits(), triangle.dash_phase);
        if gradients.is_one_color {
            let [red, green, blue, alpha] =
                <[i32; 4]>::from(round_to_int(values[0]).split().0.split().1.clamp(0, 255));
            gradients.color = (alpha << 24 | red << 16 | green << 8 | blue) as u32;
        }
        if self.is_plain {
            return;
        }

        if self.group.varyings.interpolated > 4 {
            let values =
                [self.load(self.row_at(a + 4)), self.load(self.row_at(b + 4)), self.load(self.row_at(c + 4))];
            frame.store(values, self.perspective[1], 1, gradients);
        }
        if let Some([factor, units]) = self.group.offset
            && triangle.flags.contains(TriangleFlags::FILLED)
        {
            let slope = gradients.dx[0].0[DEPTH].abs().max(gradients.dy[0].0[DEPTH].abs());
            gradients.base[0].0[DEPTH] += factor * slope + units;
        }
    }

    /// Sixteen components. Past a vertex's end they are another's, and unused.
    #[inline(always)]
    fn row_at(&self, slot: usize) -> &'a [Slot; 4] {
        self.slots[slot..slot + 4].try_into().expect("the range has four")
    }

    #[inline(always)]
    fn load(&self, row: &[Slot; 4]) -> Floats<S> {
        Floats::from_slice(self.scale.simd, row.as_flattened())
    }
}

/// Where a triangle's second and third vertices are from its first, over twice its area.
struct TriangleFrame {
    to_b: Vec4,
    to_c: Vec4,
    inverse_w: [f32; 2],
}

impl TriangleFrame {
    #[inline(always)]
    fn store<S: Simd>(
        &self,
        [a, b, c]: [Floats<S>; 3],
        perspective: Mask<S>,
        row: usize,
        gradients: &mut Gradients,
    ) {
        let (b, c) = (b - a, c - a);
        let (b, c) =
            (perspective.select(b * self.inverse_w[0], b), perspective.select(c * self.inverse_w[1], c));
        gradients.base[row].store(a);
        gradients.dx[row].store(b * self.to_c.y - c * self.to_b.y);
        gradients.dy[row].store(c * self.to_b.x - b * self.to_c.x);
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
