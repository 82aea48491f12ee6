//! Which vertices make each primitive of a block (section 2.6.1).

use super::inputs::DrawInput;
use crate::frame::{PrimitiveMode, VertexBlock};

/// A block's vertices in the order of drawing, numbered from the draw's first.
#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    pub mode: PrimitiveMode,
    first: u32,
    count: usize,
    /// Empty for vertices that are taken in order.
    indices: &'a [u16],
}

pub enum Primitive<'a> {
    Point(u32),
    Line { ends: [u32; 2], provoking: u32, resets_stipple: bool },
    Polygon { corners: &'a [u32], provoking: u32, has_edge_flags: bool },
}

/// Each block of a draw.
#[inline(always)]
pub fn sequences<'a>(input: &DrawInput<'a>) -> impl Iterator<Item = Sequence<'a>> {
    let (mesh, mut next) = (input.mesh, 0);
    input.blocks.iter().map(move |block: &VertexBlock| {
        let first = next;
        next += block.vertex_count;
        let indices = if block.index_count == 0 { &[] } else { &mesh.indices[block.indices()] };
        let count = if indices.is_empty() { block.vertex_count as usize } else { indices.len() };
        Sequence { mode: block.mode, first, count, indices }
    })
}

impl Sequence<'_> {
    #[inline(always)]
    fn vertex(&self, position: usize) -> u32 {
        self.first + self.indices.get(position).map_or(position as u32, |&index| index.into())
    }

    /// How many triangles fill the block's polygons. `None` for points and lines.
    #[inline(always)]
    pub fn triangle_count(&self) -> Option<usize> {
        Some(match self.mode {
            PrimitiveMode::Points
            | PrimitiveMode::Lines
            | PrimitiveMode::LineLoop
            | PrimitiveMode::LineStrip => return None,
            PrimitiveMode::Triangles => self.count / 3,
            PrimitiveMode::Quads => self.count / 4 * 2,
            PrimitiveMode::QuadStrip => self.count.saturating_sub(2) & !1,
            PrimitiveMode::TriangleStrip | PrimitiveMode::TriangleFan | PrimitiveMode::Polygon => {
                self.count.saturating_sub(2)
            }
        })
    }

    /// Writes the corners of [`Self::triangle_count`] triangles, each with its provoking vertex last.
    #[inline(always)]
    pub fn triangulate(&self, corners: &mut [u32]) {
        match self.mode {
            PrimitiveMode::Triangles if self.indices.is_empty() => {
                corners.iter_mut().zip(self.first..).for_each(|(corner, vertex)| *corner = vertex);
            }
            PrimitiveMode::Triangles => {
                corners
                    .iter_mut()
                    .zip(self.indices)
                    .for_each(|(corner, &index)| *corner = self.first + u32::from(index));
            }
            _ => {
                for (i, triangle) in corners.as_chunks_mut().0.iter_mut().enumerate() {
                    let [a, b, c] = self.triangle(i);
                    *triangle = [self.vertex(a), self.vertex(b), self.vertex(c)];
                }
            }
        }
    }

    /// Quads are cut along the diagonal that llvmpipe takes.
    #[inline(always)]
    fn triangle(&self, i: usize) -> [usize; 3] {
        let odd = i % 2;
        match self.mode {
            PrimitiveMode::TriangleStrip => [i + odd, i + 1 - odd, i + 2],
            PrimitiveMode::TriangleFan => [0, i + 1, i + 2],
            PrimitiveMode::Polygon => [i + 1, i + 2, 0],
            PrimitiveMode::Quads => [2 * i - odd, 2 * i + 1 - odd, 2 * i + 3 - 2 * odd],
            PrimitiveMode::QuadStrip if odd == 0 => [i + 2, i, i + 3],
            PrimitiveMode::QuadStrip => [i - 1, i, i + 2],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        }
    }

    /// Visits each primitive whole. `corners` is scratch memory.
    pub fn visit<E>(
        &self,
        corners: &mut Vec<u32>,
        mut visit: impl FnMut(Primitive) -> Result<(), E>,
    ) -> Result<(), E> {
        let line = |from: usize, to: usize, resets_stipple: bool| Primitive::Line {
            ends: [self.vertex(from), self.vertex(to)],
            provoking: self.vertex(to),
            resets_stipple,
        };
        let mut polygon = |positions: &mut dyn Iterator<Item = usize>, provoking: usize| {
            corners.clear();
            corners.extend(positions.map(|position| self.vertex(position)));
            let has_edge_flags =
                matches!(self.mode, PrimitiveMode::Triangles | PrimitiveMode::Quads | PrimitiveMode::Polygon);
            visit(Primitive::Polygon { corners, provoking: self.vertex(provoking), has_edge_flags })
        };
        let (count, triangles) = (self.count, self.triangle_count().unwrap_or(0));
        match self.mode {
            PrimitiveMode::Points => (0..count).try_for_each(|i| visit(Primitive::Point(self.vertex(i)))),
            PrimitiveMode::Lines => (0..count / 2).try_for_each(|i| visit(line(2 * i, 2 * i + 1, true))),
            PrimitiveMode::LineStrip | PrimitiveMode::LineLoop => {
                let lines = if self.mode == PrimitiveMode::LineLoop && count > 1 {
                    count
                } else {
                    count.saturating_sub(1)
                };
                (0..lines).try_for_each(|i| visit(line(i, (i + 1) % count, i == 0)))
            }
            PrimitiveMode::Triangles | PrimitiveMode::TriangleStrip | PrimitiveMode::TriangleFan => {
                (0..triangles).map(|i| self.triangle(i)).try_for_each(|t| polygon(&mut t.into_iter(), t[2]))
            }
            PrimitiveMode::Quads => {
                (0..triangles / 2).try_for_each(|i| polygon(&mut (4 * i..4 * i + 4), 4 * i + 3))
            }
            PrimitiveMode::QuadStrip => (0..triangles)
                .step_by(2)
                .try_for_each(|i| polygon(&mut [i, i + 1, i + 3, i + 2].into_iter(), i + 3)),
            PrimitiveMode::Polygon if count < 3 => Ok(()),
            PrimitiveMode::Polygon => polygon(&mut (0..count), 0),
        }
    }
}
