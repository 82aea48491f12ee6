//! The triangles that cover a clipped point, line or polygon (sections 3.3 to 3.5).

use glam::DVec2;

use super::clip::{Clipped, Vertex, screen_normal};
use super::projection::{Projection, SUBPIXELS};
use super::shapes::{Shapes, Triangle, TriangleFlags, Varyings};
use crate::base::{OutOfMemory, Rect};
use crate::frame::{MAX_WIDTH, VertexState};

/// How far antialiasing reaches past a shape's edge, in pixels.
const FRINGE: f64 = 0.5;

/// A distance that gives full coverage.
const FAR_INSIDE: f64 = 1.0;

/// More than snapping moves a corner, in pixels.
const SNAPPING: f64 = 4.0 / SUBPIXELS as f64;

pub struct Outliner<'a> {
    pub state: &'a VertexState,
    pub varyings: Varyings,
    pub projection: Projection,
    /// Where points and lines may draw. Wide ones spill out of the viewport.
    pub clip: Rect,
    pub polygon_clip: Rect,
    /// The line stipple's counter.
    pub dash_phase: u32,
    /// Those of all triangles so far.
    pub flags: TriangleFlags,
}

impl Outliner<'_> {
    pub fn add(&mut self, primitive: Clipped, block: u32, shapes: &mut Shapes) -> Result<(), OutOfMemory> {
        let mut template = Triangle { block, ..Triangle::default() };
        match primitive {
            Clipped::Point(vertex) => {
                let corners = self.point(vertex, &mut template);
                self.fan(&corners, template, self.clip, shapes)
            }
            Clipped::Line { ends, resets_stipple } => {
                let Some(corners) = self.line(ends, resets_stipple, &mut template) else { return Ok(()) };
                let clip = if self.state.lines.smooth {
                    self.clip
                } else {
                    aliased_bounds(&corners).intersect(self.clip)
                };
                self.fan(&corners, template, clip, shapes)
            }
            Clipped::Polygon(polygon) if self.state.polygons.smooth => {
                template.flags = TriangleFlags::FILLED | TriangleFlags::SMOOTH;
                self.smooth_polygon(polygon, template, shapes)
            }
            Clipped::Polygon(polygon) => {
                template.flags = TriangleFlags::FILLED;
                self.fan(polygon, template, self.polygon_clip, shapes)
            }
        }
    }

    fn fan(
        &mut self,
        corners: &[Vertex],
        template: Triangle,
        clip: Rect,
        shapes: &mut Shapes,
    ) -> Result<(), OutOfMemory> {
        self.flags |= template.flags;
        let count = usize::from(self.varyings.interpolated);
        shapes.push_fan(corners.iter().map(|vertex| &vertex.slots[..count]), template, clip)
    }

    /// `vertex`, moved to `place`.
    fn placed(&self, vertex: &Vertex, place: DVec2, distances: [f64; 4]) -> Vertex {
        let mut placed = *vertex;
        let [_, _, z, inverse_w] = vertex.slots[0];
        placed.slots[0] = self.projection.snapped([place.x as f32, place.y as f32, z, inverse_w]);
        if let Some(slot) = self.varyings.distances {
            placed.slots[usize::from(slot)] = distances.map(|distance| distance as f32);
        }
        placed
    }

    fn point(&self, vertex: &Vertex, template: &mut Triangle) -> [Vertex; 4] {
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
            template.flags = TriangleFlags::ROUND;
            (vertex.screen(), radius + FRINGE)
        } else if points.sprite {
            (vertex.screen(), radius)
        } else {
            // As in llvmpipe, a tie in the size goes down, and one in the square's place goes right and up.
            let reach = (2.0 * radius - 0.5).ceil() / 2.0;
            let corner = vertex.screen() - reach;
            (DVec2::new(corner.x.floor() + 0.5, corner.y.ceil() - 0.5) + reach, reach)
        };
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[s, t]| {
            let offset = (DVec2::new(s, t) * 2.0 - 1.0) * reach;
            let mut corner = self.placed(vertex, centre + offset, [offset.x, offset.y, radius, 0.0]);
            for (rules, slot) in self.state.coordinates.iter().zip(self.varyings.coordinates) {
                if let (Some(slot), true) = (slot, rules.is_some_and(|rules| rules.sprite)) {
                    corner.slots[usize::from(slot)] = [s as f32, t as f32, 0.0, 1.0];
                }
            }
            corner
        })
    }

    fn line(
        &mut self,
        ends: [&Vertex; 2],
        resets_stipple: bool,
        template: &mut Triangle,
    ) -> Option<[Vertex; 4]> {
        let lines = &self.state.lines;
        if resets_stipple {
            self.dash_phase = 0;
        }
        let (start, step) = (ends[0].screen(), ends[1].screen() - ends[0].screen());
        let width = f64::from(*lines.width);
        let band = if lines.smooth { smooth_band(step, width) } else { aliased_band(start, step, width) }?;

        template.flags.set(TriangleFlags::SMOOTH, lines.smooth);
        if let Some(stipple) = lines.stipple {
            template.flags |= TriangleFlags::DASHED;
            template.dash_phase = self.dash_phase as u16;
            self.dash_phase =
                (self.dash_phase + band.length.round() as u32) % (16 * u32::from(stipple.factor));
        }
        let fringe = if lines.smooth { FRINGE } else { 0.0 };
        let caps = band.range.map(|t| along_line(ends, t));
        Some([(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)].map(|(end, side)| {
            let across = side * (width / 2.0 + fringe);
            let along = if end == 0 { -fringe } else { band.length + fringe };
            let distances = [width / 2.0 + across, width / 2.0 - across, along, band.length - along];
            self.placed(&caps[end], start + step * band.range[end] + band.side * side, distances)
        }))
    }

    /// Pushes every edge out by the fringe. Each triangle of the fan fades at the four nearest edges.
    fn smooth_polygon(
        &mut self,
        polygon: &[Vertex],
        template: Triangle,
        shapes: &mut Shapes,
    ) -> Result<(), OutOfMemory> {
        let (count, area) = (polygon.len(), screen_normal(polygon).z);
        let corner = |i: usize| polygon[i % count].screen();
        let inward =
            |edge: usize| (corner(edge + 1) - corner(edge)).normalize_or_zero().perp() * area.signum();
        for i in (1..count - 1).take_while(|_| area != 0.0) {
            let edges = [i - 1, i + 1, i, if i == 1 { count - 1 } else { (i + 2) % count }];
            let corners = [0, i, i + 1].map(|at| {
                let (before, after) = (inward(at + count - 1), inward(at));
                // The mitre is cut short at sharp corners.
                let place = corner(at) - (before + after) * FRINGE / (1.0 + before.dot(after)).max(0.125);
                let mut distances = edges.map(|edge| match inward(edge) {
                    DVec2::ZERO => FAR_INSIDE,
                    normal => normal.dot(place - corner(edge)),
                });
                if count == 3 {
                    distances[3] = FAR_INSIDE;
                }
                self.placed(&polygon[at], place, distances)
            });
            self.fan(&corners, template, self.polygon_clip, shapes)?;
        }
        Ok(())
    }
}

/// The parallelogram that a line covers.
struct Band {
    /// Where it starts and ends, with the line's own ends at 0 and 1.
    range: [f64; 2],
    /// From its middle to one side.
    side: DVec2,
    /// In fragments.
    length: f64,
}

fn smooth_band(step: DVec2, width: f64) -> Option<Band> {
    let (direction, length) = (step.try_normalize()?, step.length());
    Some(Band {
        range: [-FRINGE / length, 1.0 + FRINGE / length],
        side: direction.perp() * (width / 2.0 + FRINGE),
        length,
    })
}

/// The diamond-exit rule. A line crosses one diamond in each column of its major axis, so only its two
/// ends need a look: an end inside a diamond has yet to leave it.
fn aliased_band(start: DVec2, step: DVec2, width: f64) -> Option<Band> {
    let major = usize::from(step.y.abs() > step.x.abs());
    let sign = step[major].signum();
    let next_column = |point: DVec2| {
        let in_diamond = (point - point.round()).abs().element_sum() < 0.5;
        if in_diamond { (point[major] * sign).round() } else { (point[major] * sign).ceil() }
    };
    let columns = [next_column(start), next_column(start + step)];
    let mut side = DVec2::ZERO;
    side[1 - major] = width.round() / 2.0;
    let range = columns.map(|column| ((column - 0.5) * sign - start[major]) / step[major]);
    (columns[1] > columns[0] && step[major] != 0.0).then_some(Band {
        range,
        side,
        length: columns[1] - columns[0],
    })
}

/// The pixels of an aliased line. Its band goes on for half a column past them at each end, and those corners
/// would damage a row that it never draws.
fn aliased_bounds(corners: &[Vertex; 4]) -> Rect {
    let [a, b, c, d] = corners.each_ref().map(Vertex::screen);
    let half_column = (b - a) * (0.5 / (b - a).abs().max_element().max(1.0));
    let ends = [a + half_column, b - half_column, c - half_column, d + half_column];
    let low = (ends.into_iter().fold(DVec2::INFINITY, DVec2::min) - SNAPPING).ceil().as_ivec2();
    let high = (ends.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max) + SNAPPING).floor().as_ivec2();
    Rect { x0: low.x, y0: low.y, x1: high.x + 1, y1: high.y + 1 }
}

/// The line's values a share `t` of the way along it on the screen, which may be a little past an end.
fn along_line([from, to]: [&Vertex; 2], t: f64) -> Vertex {
    let mix = |component: usize, t: f64| {
        let start = f64::from(from.slots[0][component]);
        start + (f64::from(to.slots[0][component]) - start) * t
    };
    let t = if mix(3, t) > 0.0 { t } else { t.clamp(0.0, 1.0) };
    let mut vertex = from.towards(to, t * f64::from(to.slots[0][3]) / mix(3, t));
    vertex.slots[0][2..].copy_from_slice(&[mix(2, t) as f32, mix(3, t) as f32]);
    vertex
}
