//! Takes one draw through the whole geometry stage.

use once_cell::unsync::Lazy;

use super::assembly::{Primitive, sequences};
use super::clip::{ClipScratch, Clipper, DEPTH_RESOLUTION};
use super::inputs::DrawInput;
use super::outlines::Outliner;
use super::projection::Projection;
use super::shapes::{Arena, TriangleBuffer, TriangleFlags, TriangleGroup, Varyings};
use super::triangles::Culler;
use super::vertices::Transformer;
use crate::base::{OutOfMemory, Rect};
use crate::frame::{Draw, Frame, PolygonMode, Slot};
use crate::simd::*;

/// One thread's scratch memory for geometry.
#[derive(Default)]
pub struct GeometryStage {
    spare_vertices: Vec<Slot>,
    /// Three for each triangle that waits to be culled.
    vertices: Arena<u32>,
    blocks: Arena<u32>,
    corners: Vec<u32>,
    clip: ClipScratch,
}

impl GeometryStage {
    /// Adds the triangles of `draw` to `shapes`.
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame,
        draw: &Draw,
        surface: Rect,
        shapes: &mut TriangleBuffer,
    ) -> Result<TriangleGroup, OutOfMemory> {
        let input = DrawInput::new(frame, draw);
        let (state, viewport) = (input.state, &input.state.viewport);
        let (varyings, projection) = (Varyings::of(state), Projection::new(viewport, surface));
        let (first_slot, first_triangle) = (shapes.slots.len(), shapes.triangles.len());

        let transformer = Transformer::new(&input, varyings, projection);
        let projective =
            transformer.run(simd, shapes.slots.room(transformer.room())?, &mut self.spare_vertices);
        shapes.slots.advance(input.vertex_count * usize::from(varyings.stride));

        let clip = frame.fragment_states[draw.fragment_state as usize].clip;
        let polygon_clip = Rect::new(viewport.x, viewport.y, viewport.width, viewport.height)
            .flipped(surface.y1)
            .intersect(clip);
        let polygon_clip = if polygon_clip.is_empty() { Rect::EMPTY } else { polygon_clip };
        let flags = TriangleFlags::empty();
        let mut outliner = Outliner { state, varyings, projection, clip, polygon_clip, dash_phase: 0, flags };
        self.assemble(simd, &input, first_slot, &mut outliner, shapes)?;

        let filled = state.polygons.faces.iter().find(|face| face.style == PolygonMode::Fill);
        Ok(TriangleGroup {
            triangles: first_triangle as u32..shapes.triangles.len() as u32,
            bounds: simd.vectorize(
                #[inline(always)]
                || shapes.bounds_of(first_triangle..shapes.triangles.len()),
            ),
            varyings,
            flat: state.flat,
            projective,
            antialiased: outliner.flags.intersects(TriangleFlags::SMOOTH | TriangleFlags::ROUND),
            offset: filled
                .and_then(|face| face.offset)
                .map(|offset| [offset[0], offset[1] * DEPTH_RESOLUTION]),
            line_stipple: state.lines.stipple.filter(|_| outliner.flags.contains(TriangleFlags::DASHED)),
        })
    }

    /// Runs of plain filled blocks go through the culler, and the other blocks through the clipper.
    fn assemble<S: Simd>(
        &mut self,
        simd: S,
        input: &DrawInput,
        first_slot: usize,
        outliner: &mut Outliner,
        shapes: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let Self { vertices, blocks, corners, clip, .. } = self;
        let (polygons, varyings, projection) =
            (&input.state.polygons, outliner.varyings, outliner.projection);
        let stride = varyings.stride.into();
        let culler = Culler { polygons, clip: outliner.polygon_clip, first_slot: first_slot as u32, stride };
        let clipper = Lazy::new(|| Clipper::new(input, varyings, projection, false));
        let mut one_by_one = |primitive: Primitive, block: u32, shapes: &mut TriangleBuffer| {
            clipper.clip(&primitive, &shapes.slots.padded()[first_slot..], clip);
            clipper.emit(&primitive, clip, |clipped| outliner.add(clipped, block, shapes))
        };

        let is_plain = !polygons.smooth && !polygons.has_outlines();
        let mut sequences = (0..).zip(sequences(input)).peekable();
        while sequences.peek().is_some() {
            vertices.clear();
            blocks.clear();
            while let Some((block, sequence)) = sequences.peek()
                && let Some(count) = sequence.triangle_count().filter(|_| is_plain)
            {
                sequence.triangulate(&mut vertices.room(3 * (count + LANES))?[..3 * count]);
                blocks.room(count)?[..count].fill(*block);
                vertices.advance(3 * count);
                blocks.advance(count);
                sequences.next();
            }
            let (vertices, count, blocks) = (vertices.padded(), blocks.len(), blocks.padded());
            culler.run(simd, (vertices, blocks, count), shapes, &mut |triangle, shapes| {
                let corners = &vertices[3 * triangle..][..3];
                one_by_one(
                    Primitive::Polygon { corners, provoking: corners[2], has_edge_flags: false },
                    blocks[triangle],
                    shapes,
                )
            })?;
            if let Some((block, sequence)) = sequences.next() {
                sequence.visit(corners, |primitive| one_by_one(primitive, block, shapes))?;
            }
        }
        Ok(())
    }
}
