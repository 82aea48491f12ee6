//! The setup of aliased and antialiased line segments, and the line stipple's counter (section 3.4).

use glam::DVec2;

use super::{PrimitiveSetup, SNAPPING_MARGIN, pixels_touching, push_quad, snapped_offset};
use crate::base::{OutOfMemory, Rect};
use crate::frame::{Slot, VertexState};
use crate::geometry::clip::{ClipVertex, lerp_slots};
use crate::geometry::rounding::{ceil, floor, nearest};
use crate::geometry::stipple_counter::advance_counter;
use crate::geometry::{SmoothOutline, Triangle, TriangleBuffer, TriangleFlags, Varyings};

impl PrimitiveSetup<'_> {
    /// An aliased line is a parallelogram that covers the centres of its fragments.
    #[inline]
    pub(super) fn aliased_line(
        &mut self,
        ends: [&ClipVertex; 2],
        mut template: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let start = ends[0].screen();
        let step = ends[1].screen() - start;
        let Some(span) = AliasedSpan::new(start, step, f64::from(*self.state.lines.width)) else {
            return Ok(());
        };
        let first_count = self.advance_stipple(span.columns, &mut template);

        // A segment far shorter than a pixel can make a fragment whose centre lies many of its own lengths
        // before its start. That fragment takes the start's values, which extrapolating would leave far
        // behind.
        let is_before_start = span.columns == 1.0 && span.range[0] + span.range[1] < 0.0;
        let mut corners = [0; 4];
        let mut positions = [DVec2::ZERO; 4];
        for (end, inwards) in [(0, 1.0), (1, -1.0)] {
            let mut t = span.range[end];
            let mut count = first_count + span.columns * end as f64;
            let column_end = start + step * t;
            let mut middle = column_end;
            // A line that runs to the horizon has no values half a column past its end. Its parallelogram
            // then stops just past the centre of that column.
            if inverse_w_at(ends, t) < inverse_w_at(ends, end as f64) / 4.0 {
                let inset = inwards * (0.5 - SNAPPING_MARGIN);
                t += inset * (span.range[1] - span.range[0]) / span.columns;
                count += inset;
                middle = start + step * t;
            }
            let slots = interpolate_on_screen(
                ends,
                if is_before_start { 0.0 } else { t },
                self.varyings.interpolated.into(),
            );
            let mut coverage = Slot::default();
            coverage[Varyings::STIPPLE_COUNTER] = count as f32;
            for (corner, side) in [(end, -span.half_width), (3 - end, span.half_width)] {
                positions[corner] = column_end + side;
                corners[corner] = self.push_corner(&slots, self.snapped(middle + side), coverage, buffer)?;
            }
        }
        push_quad(corners, template, aliased_bounds(positions).intersect(self.clip), buffer)
    }

    /// An antialiased line is a rectangle of the line's width (section 3.4.2). Its triangles reach every
    /// pixel that the rectangle touches. Those past its two ends keep the values of the nearer end.
    #[inline]
    pub(super) fn smooth_line(
        &mut self,
        ends: [&ClipVertex; 2],
        mut template: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let [from, to] = ends;
        let start = from.screen();
        let end = to.screen();
        let length = start.distance(end);
        if length == 0.0 {
            return Ok(());
        }
        let direction = (end - start) / length;
        template.flags |= TriangleFlags::OUTLINED;
        self.flags |= template.flags;
        let first_count = self.advance_stipple(length, &mut template);

        let half_width = f64::from(*self.state.lines.width) / 2.0;
        let side = direction.perp() * half_width;
        let clip =
            pixels_touching(start.min(end) - side.abs(), start.max(end) + side.abs()).intersect(self.clip);
        if clip.is_empty() {
            return Ok(());
        }
        let outline =
            SmoothOutline::push([start - side, end - side, end + side, start + side].into_iter(), buffer)?;
        if template.flags.contains(TriangleFlags::STIPPLED_LINE) {
            outline.push_stipple_range(first_count as f32..(first_count + length) as f32, buffer)?;
        }

        // A pixel's square reaches this far from its centre, both along the line and across it.
        let fringe = direction.abs().element_sum() / 2.0 + SNAPPING_MARGIN;
        let along = snapped_offset(direction * fringe);
        let across = snapped_offset(direction.perp() * (half_width + fringe));
        // Adds the two corners on either side of `middle`, with the values of `vertex`.
        let push_cross_section = |vertex: &ClipVertex, middle: DVec2, buffer: &mut TriangleBuffer| {
            let mut corners = [0; 2];
            for (corner, position) in corners.iter_mut().zip([middle - across, middle + across]) {
                let mut coverage = outline.to_slot();
                coverage[Varyings::STIPPLE_COUNTER] = (first_count + direction.dot(position - start)) as f32;
                *corner = self.push_corner(&vertex.slots, position.as_vec2(), coverage, buffer)?;
            }
            Ok::<_, OutOfMemory>(corners)
        };

        let mut previous = push_cross_section(from, start - along, buffer)?;
        let mut extend_to = |vertex: &ClipVertex, middle: DVec2| {
            let next = push_cross_section(vertex, middle, buffer)?;
            let corners = [previous[0], next[0], next[1], previous[1]];
            previous = next;
            push_quad(corners, template, clip, buffer)
        };
        // If nothing changes along the line, as in most 2D drawing, one quad serves for all three parts.
        if !from.has_values_of(to, &self.varyings) {
            extend_to(from, start)?;
            extend_to(to, end)?;
        }
        extend_to(to, end + along)
    }

    /// If lines are stippled, marks `template` so, and moves the counter on by a line's `length`. Returns the
    /// counter at the line's start.
    #[inline]
    pub(super) fn advance_stipple(&mut self, length: f64, template: &mut Triangle) -> f64 {
        let first_count = self.stipple_counter;
        if let Some(stipple) = self.state.lines.stipple {
            template.flags |= TriangleFlags::STIPPLED_LINE;
            self.flags |= TriangleFlags::STIPPLED_LINE;
            self.stipple_counter = advance_counter(stipple, first_count, length);
        }
        first_count
    }
}

/// How far the setup of a line moves the stipple's counter: by an aliased line's number of columns, or by any
/// other's length.
pub fn stipple_length([from, to]: [&ClipVertex; 2], state: &VertexState) -> f64 {
    let start = from.screen();
    let lines = &state.lines;
    if lines.smooth || state.multisampled {
        return start.distance(to.screen());
    }
    AliasedSpan::new(start, to.screen() - start, f64::from(*lines.width)).map_or(0.0, |span| span.columns)
}

/// The fragments of an aliased line. "Columns" run across the line's major axis, so they are rows of pixels
/// for a steep line.
struct AliasedSpan {
    /// Where the first column starts and the last one ends, with the line's own ends at 0 and 1.
    range: [f64; 2],
    /// The offset from the middle of a column to its end.
    half_width: DVec2,
    /// The number of columns, which is a whole number above 0.
    columns: f64,
}

impl AliasedSpan {
    /// Applies the diamond-exit rule (section 3.4.1) to the line from `start` to `start + step`. The line
    /// crosses one diamond in each column, so only its two ends need a look: an end inside a diamond has yet
    /// to leave it. Returns `None` if the line leaves no diamond.
    fn new(start: DVec2, step: DVec2, width: f64) -> Option<Self> {
        let major = usize::from(step.y.abs() > step.x.abs());
        let sign = step[major].signum();
        // The first column whose diamond the line has not left at `point`, counted in the line's direction.
        let next_column = |point: DVec2| {
            let point = point * sign;
            let centre = nearest(point);
            let in_diamond = (point - centre).abs().element_sum() < 0.5;
            centre[major] + f64::from(!in_diamond & (centre[major] < point[major]))
        };
        let first = next_column(start);
        let after_last = next_column(start + step);
        if after_last <= first || step[major] == 0.0 {
            return None;
        }
        let mut half_width = DVec2::ZERO;
        half_width[1 - major] = floor(DVec2::splat(width + 0.5)).x / 2.0;
        let range = [first, after_last].map(|column| ((column - 0.5) * sign - start[major]) / step[major]);
        Some(Self { range, half_width, columns: after_last - first })
    }
}

/// The pixels that an aliased line can draw, from the corners of its parallelogram. That goes on for half a
/// column past the first and the last pixel, and its corners would mark a row as changed that is never drawn.
fn aliased_bounds([a, b, c, d]: [DVec2; 4]) -> Rect {
    let half_column = (b - a) * (0.5 / (b - a).abs().max_element().max(1.0));
    let ends = [a + half_column, b - half_column, c - half_column, d + half_column];
    let low = ceil(ends.into_iter().fold(DVec2::INFINITY, DVec2::min) - SNAPPING_MARGIN).as_ivec2();
    let high = floor(ends.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max) + SNAPPING_MARGIN).as_ivec2();
    Rect { x0: low.x, y0: low.y, x1: high.x + 1, y1: high.y + 1 }
}

/// The 1/w at a share `t` of the way along a line on the screen.
#[inline]
fn inverse_w_at([from, to]: [&ClipVertex; 2], t: f64) -> f64 {
    let at_start = f64::from(from.slots[0][3]);
    at_start + (f64::from(to.slots[0][3]) - at_start) * t
}

/// The depth and the attributes a share `t` of the way along a line on the screen, which may be a little past
/// an end. Only the first `count` slots are interpolated, and the position's x and y are left 0.
#[inline]
fn interpolate_on_screen(
    ends: [&ClipVertex; 2],
    t: f64,
    count: usize,
) -> [Slot; Varyings::MOST_INTERPOLATED] {
    let [from, to] = ends;
    // Past the line's vanishing point, there is nothing to extrapolate to.
    let t = if inverse_w_at(ends, t) > 0.0 { t } else { t.clamp(0.0, 1.0) };
    let inverse_w = inverse_w_at(ends, t);
    let [_, _, from_depth, _] = from.slots[0].map(f64::from);
    let [_, _, to_depth, to_inverse_w] = to.slots[0].map(f64::from);
    let t_in_clip_space = t * to_inverse_w / inverse_w;
    let mut slots: [Slot; Varyings::MOST_INTERPOLATED] = std::array::from_fn(|slot| from.slots[slot]);
    slots[0] = [0.0, 0.0, (from_depth + (to_depth - from_depth) * t) as f32, inverse_w as f32];
    lerp_slots(&mut slots[1..count], &to.slots[1..], t_in_clip_space as f32);
    slots
}
