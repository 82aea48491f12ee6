//! Primitives as they would reach the rasteriser, for feedback, selection and the raster position.

use std::convert::Infallible;

use fearless_simd::{Level, dispatch};

use super::assembly::sequences;
use super::clip::{ClipScratch, Clipped, Clipper, Vertex};
use super::inputs::DrawInput;
use super::projection::Projection;
use super::shapes::Varyings;
use super::vertices::Transformer;
use crate::base::Rect;
use crate::frame::{Draw, Frame, RasterAttributes, Slot};

#[derive(Clone, Copy, Debug)]
pub struct TracedVertex {
    /// Window x, y (from the bottom) and z, then clip w.
    pub position: [f32; 4],
    /// Those that the draw's `VertexState` computes. The others are 0.
    pub attributes: RasterAttributes,
}

/// A primitive after clipping, culling and the polygon mode.
pub enum Traced<'a> {
    Point(&'a TracedVertex),
    Line { ends: &'a [TracedVertex; 2], resets_stipple: bool },
    Polygon(&'a [TracedVertex]),
}

/// Holds the scratch memory for tracing.
#[derive(Default)]
pub struct Tracer {
    transformed: Vec<Slot>,
    spare_vertices: Vec<Slot>,
    corners: Vec<u32>,
    clip: ClipScratch,
    polygon: Vec<TracedVertex>,
}

impl Tracer {
    /// Reports each primitive of `draw`, whose fragment state is not read.
    pub fn trace(&mut self, frame: &Frame, draw: &Draw, report: &mut dyn FnMut(Traced<'_>)) {
        let Self { transformed, spare_vertices, corners, clip, polygon } = self;
        let input = DrawInput::new(frame, draw);
        let viewport = &input.state.viewport;
        // No surface is involved, so the viewport stands in for one.
        let around = Rect::new(viewport.x, viewport.y, viewport.width, viewport.height);
        let (varyings, projection) = (Varyings::of(input.state), Projection::new(viewport, around));

        let transformer = Transformer::new(&input, varyings, projection);
        transformed.resize(transformer.room() + Vertex::SLOTS, Slot::default());
        dispatch!(Level::new(), simd => transformer.run(simd, transformed, spare_vertices));

        let traced = |vertex: &Vertex| {
            let mut attributes =
                RasterAttributes { color: vertex.slots[Varyings::COLOR], ..Default::default() };
            if varyings.secondary {
                attributes.secondary_and_fog = vertex.slots[Varyings::SECONDARY];
            }
            attributes.coordinates = varyings
                .coordinates
                .map(|slot| slot.map_or(Slot::default(), |slot| vertex.slots[usize::from(slot)]));
            let position = projection.to_window(vertex.clip).extend(vertex.clip.w).as_vec4().into();
            TracedVertex { position, attributes }
        };
        let mut report = |clipped: Clipped| {
            match clipped {
                Clipped::Point(vertex) => report(Traced::Point(&traced(vertex))),
                Clipped::Line { ends, resets_stipple } => {
                    report(Traced::Line { ends: &ends.map(traced), resets_stipple })
                }
                Clipped::Polygon(vertices) => {
                    polygon.clear();
                    polygon.extend(vertices.iter().map(traced));
                    report(Traced::Polygon(polygon));
                }
            }
            Ok::<(), Infallible>(())
        };
        let clipper = Clipper::new(&input, varyings, projection, true);
        for sequence in sequences(&input) {
            let Ok(()) = sequence.visit(corners, |primitive| {
                clipper.clip(&primitive, transformed, clip);
                clipper.emit(&primitive, clip, &mut report)
            });
        }
    }
}
