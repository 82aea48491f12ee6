//! Runs a draw as far as the rasteriser, and reports its primitives in place of drawing them.
//!
//! Feedback, selection (sections 5.2 and 5.3) and the raster position (section 2.13) are computed this way.

use std::convert::Infallible;

use fearless_simd::{Level, dispatch};

use super::assembly::sequences;
use super::clip::{ClipPurpose, ClipScratch, ClipVertex, ClippedPolygon, ClippedPrimitive, Clipper};
use super::inputs::DrawInput;
use super::transform::VertexTransformer;
use super::varyings::Varyings;
use super::viewport::ViewportTransform;
use crate::base::{DepthEncoding, Rect};
use crate::frame::{Draw, FogSource, Frame, RasterAttributes, Slot};

/// A vertex after transformation, lighting and clipping.
#[derive(Clone, Copy, Debug)]
pub struct TracedVertex {
    /// Window x, y (from the bottom) and z, followed by the w of clip coordinates.
    pub position: [f32; 4],
    /// Colours, fog coordinate and texture coordinates. Those that the draw's state does not compute are 0.
    pub attributes: RasterAttributes,
}

/// A primitive after clipping, culling and the polygon mode.
pub enum Traced<'a> {
    Point(&'a TracedVertex),
    Line { ends: &'a [TracedVertex; 2], resets_stipple: bool },
    Polygon(&'a [TracedVertex]),
}

/// The scratch memory for tracing, which is kept between draws to save allocations. The parts of a split
/// outline must be traced in order, because `clip` remembers whether the stipple has yet to be reset.
#[derive(Default)]
pub struct Tracer {
    transformed: Vec<Slot>,
    input_padding: Vec<Slot>,
    corners: Vec<u32>,
    clip: ClipScratch,
    polygon: Vec<TracedVertex>,
}

impl Tracer {
    /// Calls `report` for each primitive of `draw` that is not clipped away or culled. The draw's fragment
    /// state is not read.
    pub fn trace(&mut self, frame: &Frame, draw: &Draw, report: &mut dyn FnMut(Traced<'_>)) {
        let Self { transformed, input_padding, corners, clip, polygon } = self;
        let input = DrawInput::new(frame, draw);
        let viewport = &input.state.viewport;
        // No surface is involved, so the viewport stands in for one.
        let surface = Rect::new(viewport.x, viewport.y, viewport.width, viewport.height);
        let varyings = Varyings::of(input.state);
        let viewport_transform = ViewportTransform::new(viewport, surface, DepthEncoding::default());

        let transformer = VertexTransformer::new(&input, varyings, viewport_transform);
        transformed.resize(transformer.output_slots() + ClipVertex::SLOTS, Slot::default());
        dispatch!(Level::new(), simd => transformer.run(simd, transformed, input_padding));

        let traced = |vertex: &ClipVertex| {
            let mut attributes =
                RasterAttributes { color: vertex.slots[Varyings::COLOR], ..Default::default() };
            if varyings.secondary {
                attributes.secondary_and_fog = vertex.slots[Varyings::SECONDARY];
            }
            if input.state.fog == Some(FogSource::EyeDepth) {
                // Vertices carry a signed depth, and the raster distance is its magnitude.
                attributes.secondary_and_fog[3] = attributes.secondary_and_fog[3].abs();
            }
            attributes.coordinates = varyings
                .coordinates
                .map(|slot| slot.map_or(Slot::default(), |slot| vertex.slots[usize::from(slot)]));
            let position = viewport_transform.to_window(vertex.clip).extend(vertex.clip.w).as_vec4().into();
            TracedVertex { position, attributes }
        };
        let mut report = |clipped: ClippedPrimitive, _| {
            match clipped {
                ClippedPrimitive::Point(vertex) => report(Traced::Point(&traced(vertex))),
                ClippedPrimitive::Line { ends, resets_stipple } => {
                    report(Traced::Line { ends: &ends.map(traced), resets_stipple })
                }
                ClippedPrimitive::Polygon(ClippedPolygon { vertices, .. }) => {
                    polygon.clear();
                    polygon.extend(vertices.iter().map(traced));
                    report(Traced::Polygon(polygon));
                }
            }
            Ok::<(), Infallible>(())
        };
        let clipper = Clipper::new(&input, varyings, viewport_transform, ClipPurpose::Tracing);
        for sequence in sequences(&input) {
            let Ok(()) = sequence.visit(corners, |primitive| {
                clipper.clip(&primitive, transformed, clip);
                clipper.emit(&primitive, clip, &mut report)
            });
        }
    }
}
