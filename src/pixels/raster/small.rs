//! Small triangles, 16 at a time.
//!
//! Positions count from each triangle's first block, and a pair of them is packed as `y << 16 | x`. An
//! edge's two steps then fit 16 bits each, and one multiply-add gives its value at 16 pixels.

use super::hits::Hits;
use super::queue::{MOST_AT_ONCE, Queue, Scratch};
use crate::base::Rect;
use crate::geometry::SUBPIXELS;
use crate::pixels::batch::{Block, LANE_X, LANE_Y};
use crate::simd::*;

/// How far a small triangle's vertices are from its first block at most, in pixels.
const REACH: i32 = 60;

/// The most blocks in a small triangle's bounds.
const BLOCKS: usize = MOST_AT_ONCE / LANES;

/// For each number of columns, the positions of the blocks, row by row.
static BLOCK_POSITIONS: [[u32; BLOCKS]; LANES] = {
    let (mut table, mut entry) = ([[0; BLOCKS]; LANES], 0);
    while entry < BLOCKS * LANES {
        let (columns, block) = (entry / BLOCKS + 1, entry % BLOCKS);
        table[columns - 1][block] = 4 * ((block / columns) << 16 | (block % columns)) as u32;
        entry += 1;
    }
    table
};

/// A candidate block has its triangle's lane in the bits that its position leaves free.
const LANE_SHIFT: u32 = 8;
const POSITION_BITS: u32 = 0x00ff_00ff;

/// One lane for each triangle.
pub struct SmallTriangles {
    /// Those that are small.
    pub lanes: u64,
    /// For each edge, its steps for a pixel, and its value at the first block. It is not negative inside.
    steps: [Lanes<u32>; 3],
    starts: [Lanes<i32>; 3],
    /// The first block on the screen, and from the first vertex.
    origin: Lanes<u32>,
    offset: [Lanes<f32>; 2],
    /// The first and last pixels that may be drawn.
    first: Lanes<u32>,
    last: Lanes<u32>,
    columns: Lanes<u32>,
    blocks: Lanes<u32>,
    inverse_area: Lanes<f32>,
}

impl SmallTriangles {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, hits: &Hits, clip: Rect) -> Self {
        let [clip_first, clip_last] = clip.packed_corners();
        let words = |pair: u32| Pixels::splat(simd, pair).bitcast::<Words<S>>();
        let first = hits.first_pixels.load::<S, Pixels<S>>(simd).bitcast::<Words<S>>().max(words(clip_first));
        let last = hits.last_pixels.load::<S, Pixels<S>>(simd).bitcast::<Words<S>>().min(words(clip_last));
        // The fewest blocks that cover the bounds without leaving the aligned blocks that those touch.
        let counts = (last - first + 4) >> 2;
        let origin = (first & !3).max((last + 1).saturating_sub(counts << 2));
        let (columns, rows) = (counts.bitcast::<Pixels<S>>() & 0xffff, counts.bitcast::<Pixels<S>>() >> 16);

        let (left, top) = (origin.bitcast::<Ints<S>>() & 0xffff, origin.bitcast::<Ints<S>>() >> 16);
        let corner = [left.to_float::<Floats<S>>(), top.to_float()];
        let positions = hits.positions.as_flattened();
        let (offset, a) = relative(simd, positions, corner);
        let ((_, b), (_, c)) =
            (relative(simd, &positions[1..], corner), relative(simd, &positions[2..], corner));
        let farthest =
            a[0].abs().max(a[1].abs()).max(b[0].abs()).max(b[1].abs()).max(c[0].abs()).max(c[1].abs());

        let area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
        let edges = [edge(a, b, area), edge(b, c, area), edge(c, a, area)];
        let blocks = columns * rows;
        Self {
            lanes: (farthest.simd_le(REACH * SUBPIXELS) & blocks.simd_le(BLOCKS as u32)).to_bitmask(),
            steps: [edges[0].0, edges[1].0, edges[2].0],
            starts: [edges[0].1, edges[1].1, edges[2].1],
            origin: Lanes(origin.bitcast::<Pixels<S>>().into()),
            offset: [Lanes(offset[0].into()), Lanes(offset[1].into())],
            first: Lanes((first - origin).bitcast::<Pixels<S>>().into()),
            last: Lanes((last - origin).bitcast::<Pixels<S>>().into()),
            columns: Lanes(columns.into()),
            blocks: Lanes(area.simd_eq(0).select(Pixels::splat(simd, 0), blocks).into()),
            inverse_area: Lanes(((SUBPIXELS * SUBPIXELS) as f32 / area.to_float::<Floats<S>>()).into()),
        }
    }

    /// One over twice the signed area, in pixels.
    pub fn inverse_area(&self, lane: usize) -> f32 {
        self.inverse_area.0[lane % LANES]
    }

    /// Queues the covered blocks of some small triangles, which are numbered from `first_triangle` by
    /// their lanes. Returns the lanes that have any.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, lanes: u64, first_triangle: usize, queue: &mut Queue) -> u64 {
        let (mut tail, Scratch { candidates, .. }) = queue.tail();
        let mut count = 0;
        for lane in set_bits(lanes).map(|lane| lane % LANES) {
            let positions = &BLOCK_POSITIONS[(self.columns.0[lane] as usize - 1) % LANES];
            for (candidate, position) in candidates[count..count + BLOCKS].iter_mut().zip(positions) {
                *candidate = position | (lane as u32) << LANE_SHIFT;
            }
            count += self.blocks.0[lane] as usize;
        }

        let within = Pixels::from_fn(simd, |lane| (LANE_Y[lane] << 16 | LANE_X[lane]) as u32);
        let mut covered = 0;
        for &candidate in &candidates[..count] {
            let (lane, position) = ((candidate >> LANE_SHIFT) as usize % LANES, candidate & POSITION_BITS);
            let pixels = within + position;
            let inside =
                self.value(0, lane, pixels) | self.value(1, lane, pixels) | self.value(2, lane, pixels);
            let beyond = excess(Pixels::splat(simd, self.first.0[lane]), pixels)
                | excess(pixels, Pixels::splat(simd, self.last.0[lane]));
            let mask = (inside.simd_ge(0) & beyond.simd_eq(0)).to_bitmask() as u16;
            let corner = self.origin.0[lane] + position;
            tail.push(Block {
                offset: [
                    self.offset[0].0[lane] + f32::from(position as u8),
                    self.offset[1].0[lane] + (position >> 16) as f32,
                ],
                x: corner as u16,
                y: (corner >> 16) as u16,
                mask,
                triangle: (first_triangle + lane) as u16,
            });
            covered |= u64::from(mask != 0) << lane;
        }
        covered
    }

    #[inline(always)]
    fn value<S: Simd>(&self, edge: usize, lane: usize, pixels: Pixels<S>) -> Ints<S> {
        let steps = Pixels::splat(pixels.simd, self.steps[edge].0[lane]).bitcast::<Words<S>>().cast_signed();
        pixels.bitcast::<Words<S>>().cast_signed().pairwise_dot_product(steps) + self.starts[edge].0[lane]
    }
}

/// From every third position to `corner` in pixels, and from `corner` to it in subpixels.
#[inline(always)]
fn relative<S: Simd>(
    simd: S,
    positions: &[[f32; 4]],
    corner: [Floats<S>; 2],
) -> ([Floats<S>; 2], [Ints<S>; 2]) {
    let [x, y, _, _] = load_components(simd, positions, 3);
    let offset = [corner[0] - x, corner[1] - y];
    (offset, [round_to_int(offset[0] * -SUBPIXELS as f32), round_to_int(offset[1] * -SUBPIXELS as f32)])
}

/// An edge's steps and start.
#[inline(always)]
fn edge<S: Simd>(from: [Ints<S>; 2], to: [Ints<S>; 2], area: Ints<S>) -> (Lanes<u32>, Lanes<i32>) {
    let flip = area >> 31;
    let (a, b) = (((from[1] - to[1]) ^ flip) - flip, ((to[0] - from[0]) ^ flip) - flip);
    let disowns_centres = (a + a).simd_le(b >> 31).to_vector();
    let start = (disowns_centres - a * from[0] - b * from[1]) >> SUBPIXELS.ilog2();
    (Lanes(((b << 16) | (a & 0xffff)).cast_unsigned().into()), Lanes(start.into()))
}
