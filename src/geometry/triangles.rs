//! Culls and bounds filled triangles, 16 at a time.

use super::shapes::{Triangle, TriangleBuffer, TriangleFlags};
use crate::base::{OutOfMemory, Rect};
use crate::frame::{PolygonMode, PolygonParams, Slot};
use crate::simd::*;

pub struct Culler<'a> {
    pub polygons: &'a PolygonParams,
    pub clip: Rect,
    /// Where the draw's vertices start in the shapes' slots.
    pub first_slot: u32,
    pub stride: u32,
}

/// What is known of 16 triangles.
struct Verdicts {
    corners: [Lanes<u32>; 3],
    first_pixels: Lanes<u32>,
    last_pixels: Lanes<u32>,
    visible: u64,
    back: u64,
    /// Those that must be clipped, or whose area is too near zero for floats to tell its sign.
    doubtful: u64,
}

impl Culler<'_> {
    /// Adds the visible ones of the triangles that have `vertices` and come from `blocks`, in order.
    /// Both slices go on for at least 16 triangles past `count`. `settle` gets the doubtful ones.
    pub fn run<S: Simd>(
        &self,
        simd: S,
        (vertices, blocks, count): (&[u32], &[u32], usize),
        shapes: &mut TriangleBuffer,
        settle: &mut dyn FnMut(usize, &mut TriangleBuffer) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        simd.vectorize(
            #[inline(always)]
            || {
                for first in (0..count).step_by(LANES) {
                    let verdicts =
                        self.judge(simd, &vertices[3 * first..][..3 * LANES], shapes.slots.padded());
                    let blocks = &blocks[first..][..LANES];
                    let mut left = (1 << (count - first).min(LANES)) - 1;
                    for lane in set_bits(verdicts.doubtful & left) {
                        add(&verdicts, left & ((1 << lane) - 1), blocks, shapes)?;
                        left &= !0 << lane;
                        settle(first + lane, shapes)?;
                    }
                    add(&verdicts, left, blocks, shapes)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, vertices: &[u32], slots: &[Slot]) -> Verdicts {
        let [a, b, c] = deinterleave_triples(simd, vertices);
        let (a, b, c) = (
            a * self.stride + self.first_slot,
            b * self.stride + self.first_slot,
            c * self.stride + self.first_slot,
        );
        let ([ax, ay], [bx, by], [cx, cy]) = (screen(slots, a), screen(slots, b), screen(slots, c));

        // The differences are exact and rounding keeps order, so unequal products tell the true sign.
        let (plus, minus) = ((bx - ax) * (cy - ay), (cx - ax) * (by - ay));
        let (clockwise, anticlockwise) = (plus.simd_gt(minus).to_bitmask(), plus.simd_lt(minus).to_bitmask());
        let (front, back) = if self.polygons.front_is_clockwise {
            (clockwise, anticlockwise)
        } else {
            (anticlockwise, clockwise)
        };
        let drawn = |face: usize, lanes: u64| {
            if self.polygons.faces[face].style == PolygonMode::Culled { 0 } else { lanes }
        };

        // A centre on a left or bottom edge is inside.
        let x0 = round_to_int(lesser(lesser(ax, bx), cx).ceil()).max(self.clip.x0);
        let x1 = round_to_int(greater(greater(ax, bx), cx).ceil() - 1.0).min(self.clip.x1 - 1);
        let y0 = round_to_int(lesser(lesser(ay, by), cy).floor() + 1.0).max(self.clip.y0);
        let y1 = round_to_int(greater(greater(ay, by), cy).floor()).min(self.clip.y1 - 1);
        let has_pixels = (x0.simd_le(x1) & y0.simd_le(y1)).to_bitmask();

        let mut doubtful = (plus.simd_eq(minus) & plus.simd_ne(0.0)).to_bitmask() & has_pixels;
        let unclipped = (plus.simd_eq(plus) & minus.simd_eq(minus)).to_bitmask();
        if unclipped != 0xffff {
            let planes = round_to_int(ay) & round_to_int(by) & round_to_int(cy);
            let all_outside_one = ax.is_nan() & bx.is_nan() & cx.is_nan() & planes.simd_ne(0);
            doubtful |= !unclipped & !all_outside_one.to_bitmask();
        }
        Verdicts {
            corners: [Lanes(a.into()), Lanes(b.into()), Lanes(c.into())],
            first_pixels: Lanes(((y0 << 16) | x0).cast_unsigned().into()),
            last_pixels: Lanes(((y1 << 16) | x1).cast_unsigned().into()),
            visible: (drawn(0, front) | drawn(1, back)) & has_pixels,
            back,
            doubtful,
        }
    }
}

#[inline(always)]
fn screen<S: Simd>(slots: &[Slot], corners: Pixels<S>) -> [Floats<S>; 2] {
    let [x, y, _, _] = index_components(slots, corners);
    [x, y]
}

#[inline(always)]
fn deinterleave_triples<S: Simd>(simd: S, values: &[u32]) -> [Pixels<S>; 3] {
    let mut split = [[0; LANES]; 3];
    for (lane, triple) in values[..3 * LANES].as_chunks().0.iter().enumerate() {
        [split[0][lane], split[1][lane], split[2][lane]] = *triple;
    }
    [split[0].simd_into(simd), split[1].simd_into(simd), split[2].simd_into(simd)]
}

/// Adds those of `lanes` that are visible.
#[inline(always)]
fn add(
    verdicts: &Verdicts,
    lanes: u64,
    blocks: &[u32],
    shapes: &mut TriangleBuffer,
) -> Result<(), OutOfMemory> {
    let lanes = lanes & verdicts.visible;
    let (triangles, first_pixels, last_pixels) = shapes.triangle_room(LANES)?;
    for (i, lane) in (0..LANES).zip(set_bits(lanes)) {
        let ([a, b, c], lane) = (&verdicts.corners, lane % LANES);
        let mut flags = TriangleFlags::FILLED;
        flags.set(TriangleFlags::BACK, verdicts.back >> lane & 1 != 0);
        triangles[i] = Triangle {
            corners: [a.0[lane], b.0[lane], c.0[lane]],
            block: blocks[lane],
            flags,
            dash_phase: 0,
        };
        (first_pixels[i], last_pixels[i]) = (verdicts.first_pixels.0[lane], verdicts.last_pixels.0[lane]);
    }
    shapes.advance_triangles(lanes.count_ones() as usize);
    Ok(())
}
