//! Primitive setup: the triangles that cover a clipped point, line or polygon (sections 3.3 to 3.5).

use glam::{DVec2, Vec2};

use super::clip::{ClipVertex, ClippedPrimitive, lerp_slots, screen_normal};
use super::rounding::{ceil, floor, nearest};
use super::triangle_buffer::{Triangle, TriangleBuffer, TriangleFlags};
use super::varyings::Varyings;
use super::viewport::{SUBPIXELS, ViewportTransform, pixels_between};
use crate::base::{OutOfMemory, Rect};
use crate::frame::{MAX_WIDTH, Slot, VertexState};

/// How far antialiasing reaches past a shape's edge, in pixels.
const FRINGE: f64 = 0.5;

/// A distance that gives full coverage.
const FAR_INSIDE: f64 = 1.0;

/// More than snapping moves a corner, in pixels.
const SNAPPING: f64 = 4.0 / SUBPIXELS as f64;

/// The slots of a vertex that reach the pixel stages.
type InterpolatedSlots = [Slot; Varyings::MOST_INTERPOLATED];

pub struct PrimitiveSetup<'a> {
    pub state: &'a VertexState,
    pub varyings: Varyings,
    pub viewport_transform: ViewportTransform,
    /// Where points and lines may draw. Wide ones spill out of the viewport.
    pub clip: Rect,
    pub polygon_clip: Rect,
    /// The line stipple's counter.
    pub stipple_counter: u32,
    /// Those of all triangles so far.
    pub flags: TriangleFlags,
}

impl PrimitiveSetup<'_> {
    pub fn add(
        &mut self,
        primitive: ClippedPrimitive,
        block: u32,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let template = Triangle { block, ..Triangle::default() };
        match primitive {
            ClippedPrimitive::Point(vertex) => self.point(vertex, template, buffer),
            ClippedPrimitive::Line { ends, resets_stipple } => {
                self.line(ends, resets_stipple, template, buffer)
            }
            ClippedPrimitive::Polygon(polygon) if self.state.polygons.smooth => {
                let flags = TriangleFlags::FILLED | TriangleFlags::SMOOTH;
                self.smooth_polygon(polygon, Triangle { flags, ..template }, buffer)
            }
            ClippedPrimitive::Polygon(polygon) => {
                self.flags |= TriangleFlags::FILLED;
                let count = usize::from(self.varyings.interpolated);
                let template = Triangle { flags: TriangleFlags::FILLED, ..template };
                buffer.push_fan(
                    polygon.iter().map(|vertex| &vertex.slots[..count]),
                    template,
                    self.polygon_clip,
                )
            }
        }
    }

    /// Adds a vertex with the first of `slots`, moved to a snapped `place`, and returns where it starts.
    #[inline]
    fn push_corner(
        &self,
        slots: &[Slot],
        place: Vec2,
        distances: [f64; 4],
        buffer: &mut TriangleBuffer,
    ) -> Result<u32, OutOfMemory> {
        let start = buffer.slots.len() as u32;
        let corner = &mut buffer.slots.reserve(Varyings::MOST_INTERPOLATED)?[..Varyings::MOST_INTERPOLATED];
        corner.copy_from_slice(&slots[..Varyings::MOST_INTERPOLATED]);
        place.write_to_slice(&mut corner[0]);
        if let Some(slot) = self.varyings.distances {
            corner[usize::from(slot)] = distances.map(|distance| distance as f32);
        }
        buffer.slots.advance(self.varyings.interpolated.into());
        Ok(start)
    }

    fn snapped(&self, place: DVec2) -> Vec2 {
        self.viewport_transform.snapped(place.as_vec2())
    }

    /// A point is one triangle with twice the sides of its square, to which its bounds cut it.
    fn point(
        &mut self,
        vertex: &ClipVertex,
        mut triangle: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let points = &self.state.points;
        let mut size = f64::from(*points.size);
        if let Some(attenuation) = points.attenuation {
            let [constant, linear, quadratic] = attenuation.map(f64::from);
            // Along the view axis, as in llvmpipe: piglit and programs tuned on it expect that.
            let distance = (vertex.eye.z / vertex.eye.w).abs();
            size /= (constant + linear * distance + quadratic * distance * distance).sqrt();
        }
        let [least, most] = points.size_range.map(f64::from);
        let radius =
            size.min(most).max(least).clamp(if points.smooth { 0.0 } else { 1.0 }, MAX_WIDTH.into()) / 2.0;

        let (centre, reach) = if points.smooth {
            triangle.flags = TriangleFlags::ROUND;
            (vertex.screen(), radius + FRINGE)
        } else if points.sprite {
            (vertex.screen(), radius)
        } else {
            // As in llvmpipe, a tie in the size goes down, and one in the square's place goes right and up.
            let reach = ceil(DVec2::splat(2.0 * radius - 0.5)).x / 2.0;
            let corner = vertex.screen() - reach;
            (DVec2::new(floor(corner).x + 0.5, ceil(corner).y - 0.5) + reach, reach)
        };
        let low = self.snapped(centre - reach);
        let high = self.snapped(centre + reach);
        let bounds = pixels_between(low, high).intersect(self.clip);
        if bounds.is_empty() {
            return Ok(());
        }

        // The long side touches the square at its top right, where a centre is outside.
        let shares = [Vec2::new(0.0, 1.0), Vec2::new(2.0, 1.0), Vec2::new(0.0, -1.0)];
        for (corner, share) in triangle.corners.iter_mut().zip(shares) {
            let offset = (share.as_dvec2() * 2.0 - 1.0) * reach;
            let distances = [offset.x, offset.y, radius, 0.0];
            *corner = self.push_corner(&vertex.slots, low + (high - low) * share, distances, buffer)?;
            for (rules, slot) in self.state.coordinates.iter().zip(self.varyings.coordinates) {
                if let (Some(slot), true) = (slot, rules.as_ref().is_some_and(|rules| rules.sprite)) {
                    buffer.slots.set(*corner as usize + usize::from(slot), [share.x, share.y, 0.0, 1.0]);
                }
            }
        }
        self.flags |= triangle.flags;
        buffer.push_bounded(triangle, bounds)
    }

    fn line(
        &mut self,
        ends: [&ClipVertex; 2],
        resets_stipple: bool,
        mut template: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let lines = &self.state.lines;
        if resets_stipple {
            self.stipple_counter = 0;
        }
        let start = ends[0].screen();
        let step = ends[1].screen() - ends[0].screen();
        let width = f64::from(*lines.width);
        let band = if lines.smooth { smooth_band(step, width) } else { aliased_band(start, step, width) };
        let Some(band) = band else { return Ok(()) };

        template.flags.set(TriangleFlags::SMOOTH, lines.smooth);
        if let Some(stipple) = lines.stipple {
            template.flags |= TriangleFlags::STIPPLED_LINE;
            template.stipple_phase = self.stipple_counter as u16;
            self.stipple_counter =
                (self.stipple_counter + band.length.round() as u32) % (16 * u32::from(stipple.factor));
        }
        self.flags |= template.flags;

        let fringe = if lines.smooth { FRINGE } else { 0.0 };
        let mut corners = [0; 4];
        let mut places = [DVec2::ZERO; 4];
        for (end, along) in [-fringe, band.length + fringe].into_iter().enumerate() {
            let cap = along_line(ends, band.range[end], self.varyings.interpolated.into());
            for (corner, side) in [(end, -1.0), (3 - end, 1.0)] {
                let across = side * (width / 2.0 + fringe);
                let distances = [width / 2.0 + across, width / 2.0 - across, along, band.length - along];
                let place = self.snapped(start + step * band.range[end] + band.side * side);
                places[corner] = place.as_dvec2();
                corners[corner] = self.push_corner(&cap, place, distances, buffer)?;
            }
        }
        let clip = if lines.smooth { self.clip } else { aliased_bounds(places).intersect(self.clip) };
        let [a, b, c, d] = corners;
        buffer.push_triangle(Triangle { corners: [a, b, c], ..template }, clip)?;
        buffer.push_triangle(Triangle { corners: [a, c, d], ..template }, clip)
    }

    /// Pushes every edge out by the fringe. Each triangle of the fan fades at the four nearest edges.
    fn smooth_polygon(
        &mut self,
        polygon: &[ClipVertex],
        mut triangle: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let count = polygon.len();
        let area = screen_normal(polygon).z;
        let corner = |i: usize| polygon[i % count].screen();
        let inward =
            |edge: usize| (corner(edge + 1) - corner(edge)).normalize_or_zero().perp() * area.signum();
        for i in (1..count - 1).take_while(|_| area != 0.0) {
            let edges = [i - 1, i + 1, i, if i == 1 { count - 1 } else { (i + 2) % count }];
            for (start, at) in triangle.corners.iter_mut().zip([0, i, i + 1]) {
                let before = inward(at + count - 1);
                let after = inward(at);
                // The mitre is cut short at sharp corners.
                let place = corner(at) - (before + after) * FRINGE / (1.0 + before.dot(after)).max(0.125);
                let mut distances = edges.map(|edge| match inward(edge) {
                    DVec2::ZERO => FAR_INSIDE,
                    normal => normal.dot(place - corner(edge)),
                });
                if count == 3 {
                    distances[3] = FAR_INSIDE;
                }
                *start = self.push_corner(&polygon[at].slots, self.snapped(place), distances, buffer)?;
            }
            self.flags |= triangle.flags;
            buffer.push_triangle(triangle, self.polygon_clip)?;
        }
        Ok(())
    }
}

/// The parallelogram that a line covers.
struct LineBand {
    /// Where it starts and ends, with the line's own ends at 0 and 1.
    range: [f64; 2],
    /// From its middle to one side.
    side: DVec2,
    /// In fragments.
    length: f64,
}

fn smooth_band(step: DVec2, width: f64) -> Option<LineBand> {
    let direction = step.try_normalize()?;
    let length = step.length();
    Some(LineBand {
        range: [-FRINGE / length, 1.0 + FRINGE / length],
        side: direction.perp() * (width / 2.0 + FRINGE),
        length,
    })
}

/// The diamond-exit rule. A line crosses one diamond in each column of its major axis, so only its two
/// ends need a look: an end inside a diamond has yet to leave it.
fn aliased_band(start: DVec2, step: DVec2, width: f64) -> Option<LineBand> {
    let major = usize::from(step.y.abs() > step.x.abs());
    let sign = step[major].signum();
    let next_column = |point: DVec2| {
        let point = point * sign;
        let centre = nearest(point);
        let in_diamond = (point - centre).abs().element_sum() < 0.5;
        centre[major] + f64::from(!in_diamond & (centre[major] < point[major]))
    };
    let columns = [next_column(start), next_column(start + step)];
    let mut side = DVec2::ZERO;
    side[1 - major] = floor(DVec2::splat(width + 0.5)).x / 2.0;
    let range = columns.map(|column| ((column - 0.5) * sign - start[major]) / step[major]);
    (columns[1] > columns[0] && step[major] != 0.0).then_some(LineBand {
        range,
        side,
        length: columns[1] - columns[0],
    })
}

/// The pixels of an aliased line. Its band goes on for half a column past them at each end, and those corners
/// would damage a row that it never draws.
fn aliased_bounds([a, b, c, d]: [DVec2; 4]) -> Rect {
    let half_column = (b - a) * (0.5 / (b - a).abs().max_element().max(1.0));
    let ends = [a + half_column, b - half_column, c - half_column, d + half_column];
    let low = ceil(ends.into_iter().fold(DVec2::INFINITY, DVec2::min) - SNAPPING).as_ivec2();
    let high = floor(ends.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max) + SNAPPING).as_ivec2();
    Rect { x0: low.x, y0: low.y, x1: high.x + 1, y1: high.y + 1 }
}

/// The line's first `count` slots a share `t` of the way along it on the screen, which may be a little past an end.
#[inline]
fn along_line([from, to]: [&ClipVertex; 2], t: f64, count: usize) -> InterpolatedSlots {
    let mix = |component: usize, t: f64| {
        let start = f64::from(from.slots[0][component]);
        start + (f64::from(to.slots[0][component]) - start) * t
    };
    let t = if mix(3, t) > 0.0 { t } else { t.clamp(0.0, 1.0) };
    let share = (t * f64::from(to.slots[0][3]) / mix(3, t)) as f32;
    let mut values: InterpolatedSlots = std::array::from_fn(|slot| from.slots[slot]);
    values[0] = [0.0, 0.0, mix(2, t) as f32, mix(3, t) as f32];
    lerp_slots(&mut values[1..count], &to.slots[1..], share);
    values
}
