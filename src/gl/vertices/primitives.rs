//! The ten primitives, and how a long one splits into parts that draw the same.
//!
//! Parts count from the start of the call, so a vertex that moves damages only its own.

use std::ops::Range;

use crate::frame::{Draw, Mode};
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// The most vertices in one part of an outline. A split would restart the stipple, so it comes late.
const LONGEST_OUTLINE: u32 = 1 << 15;

const MODES: [Mode; 10] = [
    Mode::Points,
    Mode::Lines,
    Mode::LineLoop,
    Mode::LineStrip,
    Mode::Triangles,
    Mode::TriangleStrip,
    Mode::TriangleFan,
    Mode::Quads,
    Mode::QuadStrip,
    Mode::Polygon,
];

#[inline]
pub fn mode_of(mode: GLenum) -> Option<Mode> {
    MODES.get(mode as usize).copied()
}

pub fn parse_mode(mode: GLenum) -> GlResult<Mode> {
    mode_of(mode).ok_or_else(|| GlError::invalid_enum("mode", mode))
}

/// The most vertices in one part. It holds whole primitives, and is even, so that strips keep their winding.
pub fn part_size(mode: Mode) -> u32 {
    const { assert!(Draw::VERTICES.is_multiple_of(12)) };
    match mode {
        Mode::LineStrip | Mode::LineLoop | Mode::Polygon => LONGEST_OUTLINE,
        _ => Draw::VERTICES,
    }
}

/// How many of a part's last vertices the next one repeats.
pub fn overlap(mode: Mode) -> u32 {
    match mode {
        Mode::Points | Mode::Lines | Mode::Triangles | Mode::Quads => 0,
        Mode::LineStrip | Mode::LineLoop | Mode::TriangleFan | Mode::Polygon => 1,
        Mode::TriangleStrip | Mode::QuadStrip => 2,
    }
}

/// Whether every part needs the call's first vertex.
pub fn keeps_first_vertex(mode: Mode) -> bool {
    matches!(mode, Mode::LineLoop | Mode::TriangleFan | Mode::Polygon)
}

/// Whether each part of `count` vertices is a plain range of them. Only immediate mode splits the others.
pub fn splits_into_ranges(mode: Mode, count: usize) -> bool {
    !keeps_first_vertex(mode) || count <= part_size(mode) as usize
}

/// The parts of `count` vertices, for which [`splits_into_ranges`] holds.
pub fn part_ranges(mode: Mode, count: usize) -> impl Iterator<Item = Range<usize>> {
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
        let parts: Vec<_> = part_ranges(Mode::TriangleStrip, 1535).collect();
        assert_eq!(parts, [0..768, 766..1534, 1532..1535]);
    }

    #[test]
    fn a_call_that_fills_one_part_has_no_second() {
        for mode in MODES {
            assert_eq!(part_ranges(mode, part_size(mode) as usize).count(), 1, "{mode:?}");
        }
    }
}
