//! The ten primitives, and how a long call splits into parts that together draw the same.
//!
//! A part is what one draw can hold. Parts are counted from the start of the call, so when one vertex moves,
//! the other parts stay the same and need not be redrawn.

use std::ops::Range;

use crate::frame::{Draw, OutlineLinks, PrimitiveMode};
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// The most vertices in one part of a line strip, line loop or polygon. A stippled part that has a successor
/// is transformed twice, so these are split as late as possible.
const LONGEST_OUTLINE: u32 = 1 << 15;

/// The primitives in the order of their `GLenum`s, from `GL_POINTS`, which is 0.
const MODES: [PrimitiveMode; 10] = [
    PrimitiveMode::Points,
    PrimitiveMode::Lines,
    PrimitiveMode::LineLoop,
    PrimitiveMode::LineStrip,
    PrimitiveMode::Triangles,
    PrimitiveMode::TriangleStrip,
    PrimitiveMode::TriangleFan,
    PrimitiveMode::Quads,
    PrimitiveMode::QuadStrip,
    PrimitiveMode::Polygon,
];

/// The primitive that the argument of `glBegin` names, if it is valid.
#[inline]
pub fn primitive_mode_of(mode: GLenum) -> Option<PrimitiveMode> {
    MODES.get(mode as usize).copied()
}

pub fn parse_primitive_mode(mode: GLenum) -> GlResult<PrimitiveMode> {
    primitive_mode_of(mode).ok_or_else(|| GlError::invalid_enum("mode", mode))
}

/// The most vertices in one part. The number holds whole primitives, and is even so that strips keep their
/// winding.
pub fn part_size(mode: PrimitiveMode) -> u32 {
    const { assert!(Draw::VERTICES.is_multiple_of(12)) };
    if is_one_outline(mode) { LONGEST_OUTLINE } else { Draw::VERTICES }
}

/// Whether the line stipple runs through a whole call. In the other modes, each primitive resets it.
fn is_one_outline(mode: PrimitiveMode) -> bool {
    matches!(mode, PrimitiveMode::LineStrip | PrimitiveMode::LineLoop | PrimitiveMode::Polygon)
}

/// The links of a part of a call, given whether other parts come before it and after it.
pub fn part_links(mode: PrimitiveMode, has_previous: bool, has_next: bool) -> OutlineLinks {
    if is_one_outline(mode) {
        OutlineLinks { to_previous: has_previous, to_next: has_next }
    } else {
        OutlineLinks::NONE
    }
}

/// How many of a part's last vertices the next one repeats.
pub fn part_overlap(mode: PrimitiveMode) -> u32 {
    match mode {
        PrimitiveMode::Points | PrimitiveMode::Lines | PrimitiveMode::Triangles | PrimitiveMode::Quads => 0,
        PrimitiveMode::LineStrip
        | PrimitiveMode::LineLoop
        | PrimitiveMode::TriangleFan
        | PrimitiveMode::Polygon => 1,
        PrimitiveMode::TriangleStrip | PrimitiveMode::QuadStrip => 2,
    }
}

/// Whether every part needs the call's first vertex.
pub fn keeps_first_vertex(mode: PrimitiveMode) -> bool {
    matches!(mode, PrimitiveMode::LineLoop | PrimitiveMode::TriangleFan | PrimitiveMode::Polygon)
}

/// Whether each part of a call with `count` vertices is a plain range of them. Only immediate mode can split
/// the other calls.
pub fn splits_into_ranges(mode: PrimitiveMode, count: usize) -> bool {
    !keeps_first_vertex(mode) || count <= part_size(mode) as usize
}

/// The parts of `count` vertices, for which [`splits_into_ranges`] holds.
pub fn part_ranges(mode: PrimitiveMode, count: usize) -> impl Iterator<Item = Range<usize>> {
    let size = part_size(mode) as usize;
    let overlap = part_overlap(mode) as usize;
    (0..count.saturating_sub(overlap))
        .step_by(size - overlap)
        .map(move |start| start..count.min(start + size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_overlap_by_two_and_start_at_even_vertices() {
        let parts: Vec<_> = part_ranges(PrimitiveMode::TriangleStrip, 1535).collect();
        assert_eq!(parts, [0..768, 766..1534, 1532..1535]);
    }

    #[test]
    fn a_call_that_fills_one_part_has_no_second() {
        for mode in MODES {
            assert_eq!(part_ranges(mode, part_size(mode) as usize).count(), 1, "{mode:?}");
        }
    }
}
