//! One primitive at a time: flat shading, clipping, facing and the polygon mode (sections 2.12 to 3.5).

use arrayvec::ArrayVec;
use glam::{DVec2, DVec4, Mat4, Vec4};

use super::assembly::Primitive;
use super::inputs::DrawInput;
use super::projection::Projection;
use super::shapes::Varyings;
use super::sight::{Sight, View};
use super::vertices::{needs_clipping, object_to_clip, times};
use crate::frame::{Attributes, CLIP_PLANES, PolygonMode, Slot};

/// The least change of depth that always shows, since screen z is a float with 24 bits.
pub const DEPTH_RESOLUTION: f32 = 2.0;

/// How far outside the view volume a point is still kept: a few steps of a float.
const POINT_SLACK: f64 = 4.0 * f32::EPSILON as f64;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// As [`Varyings`] lays them out. Those past its stride mean nothing.
    pub slots: [Slot; Self::SLOTS],
    /// These two are set only where clipping, tracing or a point's size reads them.
    pub clip: DVec4,
    pub eye: DVec4,
    /// Whether the edge that starts here is a boundary.
    pub boundary: bool,
}

impl Vertex {
    pub const SLOTS: usize = Varyings::MOST_INTERPOLATED + 2;

    /// The vertex a share `t` of the way to `other`, with no screen position yet.
    fn towards(&self, other: &Self, t: f64) -> Self {
        let mut between = Self {
            clip: self.clip + (other.clip - self.clip) * t,
            eye: self.eye + (other.eye - self.eye) * t,
            ..*self
        };
        for (slot, &end) in between.slots.iter_mut().zip(&other.slots).skip(1) {
            let start = Vec4::from(*slot);
            *slot = (start + (Vec4::from(end) - start) * t as f32).into();
        }
        between.slots[0][0] = f32::NAN;
        between
    }

    pub fn screen(&self) -> DVec2 {
        DVec2::new(self.slots[0][0].into(), self.slots[0][1].into())
    }

    fn take_colors(&mut self, source: &[Slot], varyings: &Varyings) {
        self.slots[Varyings::COLOR] = source[Varyings::COLOR];
        if varyings.secondary {
            self.slots[Varyings::SECONDARY][..3].copy_from_slice(&source[Varyings::SECONDARY][..3]);
        }
    }
}

/// A primitive that is ready to be rasterised, with its final colours in the front slots.
pub enum Clipped<'a> {
    Point(&'a Vertex),
    Line { ends: [&'a Vertex; 2], resets_stipple: bool },
    Polygon(&'a [Vertex]),
}

#[derive(Clone, Copy)]
enum Plane {
    InClip(DVec4),
    InEye(DVec4),
}

impl Plane {
    fn distance(self, vertex: &Vertex) -> f64 {
        let terms = match self {
            Self::InClip(plane) => plane * vertex.clip,
            Self::InEye(plane) => plane * vertex.eye,
        };
        terms.x + terms.y + terms.z + terms.w
    }
}

/// The memory that a [`Clipper`] works in.
#[derive(Default)]
pub struct ClipScratch {
    polygon: Vec<Vertex>,
    next: Vec<Vertex>,
    /// Whether no line of the current strip or loop has yet survived clipping.
    resets_stipple: bool,
}

pub struct Clipper<'a> {
    input: &'a DrawInput<'a>,
    varyings: Varyings,
    projection: Projection,
    to_clip: Mat4,
    /// The sides of the view volume, the planes that always apply, then the sides of the guard band.
    planes: ArrayVec<Plane, { 10 + CLIP_PLANES }>,
    /// Whether polygons too end at the view volume's sides.
    exact: bool,
    view: View,
    is_traced: bool,
}

impl<'a> Clipper<'a> {
    pub fn new(
        input: &'a DrawInput<'a>,
        varyings: Varyings,
        projection: Projection,
        is_traced: bool,
    ) -> Self {
        let ends = [DVec4::W + DVec4::Z, DVec4::W - DVec4::Z];
        let mut planes: ArrayVec<_, _> =
            projection.view_sides().into_iter().chain(ends).map(Plane::InClip).collect();
        planes.extend(input.state.clip_planes.iter().map(|plane| Plane::InEye(plane.as_dvec4())));
        planes.extend(projection.guard_planes().map(Plane::InClip));
        let exact = is_traced || input.state.polygons.has_outlines();
        let view = View::new(&projection);
        Self { input, varyings, projection, to_clip: object_to_clip(input), planes, exact, view, is_traced }
    }

    /// Leaves what remains of `primitive` in `scratch`, for [`Self::emit`]. `transformed` starts at the
    /// draw's first vertex, and goes on for [`Vertex::SLOTS`] past its last.
    pub fn clip(&self, primitive: &Primitive, transformed: &[Slot], scratch: &mut ClipScratch) {
        let (corners, provoking, edge_flags) = match primitive {
            Primitive::Point(vertex) => (std::slice::from_ref(vertex), *vertex, false),
            Primitive::Line { ends, provoking, .. } => (&ends[..], *provoking, false),
            Primitive::Polygon { corners, provoking, has_edge_flags } => {
                (*corners, *provoking, *has_edge_flags && self.input.state.polygons.has_outlines())
            }
        };
        let ClipScratch { polygon, next, .. } = scratch;
        let stride = usize::from(self.varyings.stride);
        let positions = corners.iter().map(|&index| &transformed[index as usize * stride]);
        let sight = match self.view.of(positions) {
            // Tracing reports clip coordinates, and a raster position gets its slack at every side.
            sight if self.is_traced && (sight == Sight::Whole || corners.len() == 1) => Sight::Doubtful,
            sight => sight,
        };
        if sight == Sight::Hidden {
            return polygon.clear();
        }
        polygon.resize_with(corners.len(), Vertex::default);
        for (vertex, &index) in polygon.iter_mut().zip(corners) {
            self.load(transformed, [index, provoking], edge_flags, vertex);
            if sight == Sight::Doubtful || self.input.state.points.attenuation.is_some() {
                let object =
                    Vec4::from(self.input.attributes.of_vertex(index as usize, Attributes::POSITION));
                vertex.clip = times(&self.to_clip, object).as_dvec4();
                vertex.eye = times(&self.input.matrices.modelview, object).as_dvec4();
            }
        }
        if sight == Sight::Whole {
            return;
        }
        if polygon.iter().any(|vertex| !vertex.clip.is_finite()) {
            polygon.clear();
        }

        let is_polygon = corners.len() > 2;
        let planes =
            if is_polygon && !self.exact { &self.planes[4..] } else { &self.planes[..self.planes.len() - 4] };
        // A raster position in the window's corner must stay valid, however its matrices were rounded.
        let slack = if let [point] = &polygon[..] { point.clip.w.abs() * POINT_SLACK } else { 0.0 };
        for &plane in planes {
            if polygon.iter().any(|vertex| plane.distance(vertex) < -slack) {
                cut(polygon, plane, is_polygon, next);
                std::mem::swap(polygon, next);
            }
        }

        // Only the eye's own point is within the view volume with such a w.
        if polygon.iter().any(|vertex| vertex.clip.w <= 0.0) {
            polygon.clear();
        }
        for vertex in polygon.iter_mut().filter(|vertex| needs_clipping(&vertex.slots[0])) {
            vertex.slots[0] = self.projection.clipped_to_screen(vertex.clip);
        }
    }

    /// Reports what [`Self::clip`] left of `primitive`.
    pub fn emit<E>(
        &self,
        primitive: &Primitive,
        scratch: &mut ClipScratch,
        mut report: impl FnMut(Clipped) -> Result<(), E>,
    ) -> Result<(), E> {
        scratch.resets_stipple |= matches!(primitive, Primitive::Line { resets_stipple: true, .. });
        match (primitive, &mut scratch.polygon[..]) {
            (Primitive::Point(_), [vertex]) => report(Clipped::Point(vertex)),
            (Primitive::Line { .. }, [from, to]) => {
                let resets_stipple = std::mem::take(&mut scratch.resets_stipple);
                report(Clipped::Line { ends: [from, to], resets_stipple })
            }
            (Primitive::Polygon { .. }, polygon @ [_, _, _, ..]) => self.emit_polygon(polygon, report),
            _ => Ok(()),
        }
    }

    fn emit_polygon<E>(
        &self,
        polygon: &mut [Vertex],
        mut report: impl FnMut(Clipped) -> Result<(), E>,
    ) -> Result<(), E> {
        let polygons = &self.input.state.polygons;
        let normal = screen_normal(polygon);
        // Screen y points down, so a positive area is a clockwise turn.
        let back = if polygons.front_is_clockwise { normal.z < 0.0 } else { normal.z > 0.0 };
        let face = polygons.faces[usize::from(back)];
        for vertex in polygon.iter_mut() {
            if let (true, offset @ 1..) = (back, self.varyings.back_offset()) {
                let slots = [0, 1, 2].map(|slot| vertex.slots[offset + slot]);
                vertex.take_colors(&slots, &self.varyings);
            }
            if let (Some(offset), PolygonMode::Line | PolygonMode::Point) = (face.offset, face.style) {
                let slope = if normal.z == 0.0 {
                    0.0
                } else {
                    normal.truncate().abs().max_element() / normal.z.abs()
                };
                vertex.slots[0][2] += offset[0] * slope as f32 + offset[1] * DEPTH_RESOLUTION;
            }
        }
        let mut edges = (0..polygon.len()).filter(|&i| polygon[i].boundary).enumerate();
        match face.style {
            PolygonMode::Culled => Ok(()),
            PolygonMode::Fill => report(Clipped::Polygon(polygon)),
            PolygonMode::Point => edges.try_for_each(|(_, i)| report(Clipped::Point(&polygon[i]))),
            PolygonMode::Line => edges.try_for_each(|(nth, i)| {
                let ends = [&polygon[i], &polygon[(i + 1) % polygon.len()]];
                report(Clipped::Line { ends, resets_stipple: nth == 0 })
            }),
        }
    }

    /// It fills `vertex` in place, since moving one takes longer than all else that a point needs.
    #[inline]
    fn load(
        &self,
        transformed: &[Slot],
        [index, provoking]: [u32; 2],
        edge_flags: bool,
        vertex: &mut Vertex,
    ) {
        let (stride, attributes) = (usize::from(self.varyings.stride), &self.input.attributes);
        let slots_of = |index: u32| &transformed[index as usize * stride..][..Vertex::SLOTS];
        vertex.boundary =
            !edge_flags || attributes.of_vertex(index as usize, Attributes::EDGE_FLAG)[0] != 0.0;
        // Copies of a fixed, small size need no call.
        let (near, far) = slots_of(index).split_at(4);
        vertex.slots[..4].copy_from_slice(near);
        if stride > 4 {
            vertex.slots[4..].copy_from_slice(far);
        }
        if self.input.state.flat {
            let (source, back) = (slots_of(provoking), usize::from(self.varyings.interpolated));
            vertex.take_colors(source, &self.varyings);
            if stride > back {
                vertex.slots[back..][..2].copy_from_slice(&source[back..][..2]);
            }
        }
    }
}

/// Keeps what is on the positive side of `plane`. A new vertex is always found from the inner end of
/// its edge, so the two polygons that share the edge get the same one.
fn cut(vertices: &[Vertex], plane: Plane, closed: bool, kept: &mut Vec<Vertex>) {
    kept.clear();
    for (i, from) in vertices.iter().enumerate() {
        let from_distance = plane.distance(from);
        if from_distance >= 0.0 {
            kept.push(*from);
        }
        let Some(to) = vertices.get(i + 1).or(vertices.first().filter(|_| closed)) else { continue };
        let to_distance = plane.distance(to);
        if from_distance >= 0.0 && to_distance < 0.0 {
            // The edge along the plane counts as a boundary (section 2.12).
            kept.push(Vertex {
                boundary: true,
                ..from.towards(to, from_distance / (from_distance - to_distance))
            });
        } else if from_distance < 0.0 && to_distance >= 0.0 {
            let crossing = to.towards(from, to_distance / (to_distance - from_distance));
            kept.push(Vertex { boundary: from.boundary, ..crossing });
        }
    }
}

/// Twice the polygon's area, as a vector in screen coordinates.
pub fn screen_normal(polygon: &[Vertex]) -> glam::DVec3 {
    let point = |vertex: &Vertex| Vec4::from(vertex.slots[0]).truncate().as_dvec3();
    let first = point(&polygon[0]);
    polygon[1..].windows(2).map(|pair| (point(&pair[0]) - first).cross(point(&pair[1]) - first)).sum()
}
