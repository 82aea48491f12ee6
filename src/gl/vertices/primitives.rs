//! The ten primitives, and how a long one splits into parts that draw the same.
//!
//! Parts count from the start of the call, so a vertex that moves damages only its own.

use std::ops::Range;

use crate::frame::{Draw, PrimitiveMode};
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// The most vertices in one part of an outline. A split would restart the stipple, so it comes late.
const LONGEST_OUTLINE: u32 = 1 << 15;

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

#[inline]
pub fn mode_of(mode: GLenum) -> Option<PrimitiveMode> {
    MODES.get(mode as usize).copied()
}

pub fn parse_mode(mode: GLenum) -> GlResult<PrimitiveMode> {
    mode_of(mode).ok_or_else(|| GlError::invalid_enum("mode", mode))
}

/// The most vertices in one part. It holds whole primitives, and is even, so that strips keep their winding.
pub fn part_size(mode: PrimitiveMode) -> u32 {
    const { assert!(Draw::VERTICES.is_multiple_of(12)) };
    match mode {
        PrimitiveMode::LineStrip | PrimitiveMode::LineLoop | PrimitiveMode::Polygon => LONGEST_OUTLINE,
        _ => Draw::VERTICES,
    }
}

/// How many of a part's last vertices the next one repeats.
pub fn overlap(mode: PrimitiveMode) -> u32 {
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

/// Whether each part of `count` vertices is a plain range of them. Only immediate mode splits the others.
pub fn splits_into_ranges(mode: PrimitiveMode, count: usize) -> bool {
    !keeps_first_vertex(mode) || count <= part_size(mode) as usize
}

/// The parts of `count` vertices, for which [`splits_into_ranges`] holds.
pub fn part_ranges(mode: PrimitiveMode, count: usize) -> impl Iterator<Item = Range<usize>> {
    let (size, overlap) = (part_size(mode) as usize, overlap(mode) as usize);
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
