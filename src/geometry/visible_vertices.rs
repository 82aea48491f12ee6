//! Lights only the vertices of the triangles that have survived culling.
//!
//! Half of a closed mesh faces away, and most triangles of a distant one cover no pixel. Lighting costs several
//! times as much as a position, so it pays to find those first.

use super::transform::{VertexTransformer, VertexWork};
use super::triangle_buffer::TriangleBuffer;
use crate::base::{OutOfMemory, lengthen};
use crate::frame::{Slot, TEXTURE_UNITS};
use crate::simd::*;

/// Where a draw's vertices and triangles start in a [`TriangleBuffer`].
#[derive(Clone, Copy)]
pub struct DrawStart {
    pub slot: usize,
    pub triangle: usize,
}

/// One thread's scratch memory for this step.
#[derive(Default)]
pub struct VisibleVertices {
    /// For each slot (four floats) of the draw's transformed vertices, whether a triangle has it as a corner.
    is_corner: Vec<bool>,
    /// The number of each vertex that is a corner.
    numbers: Vec<u32>,
    /// Those vertices side by side, before and after they are lit.
    inputs: Vec<Slot>,
    outputs: Vec<Slot>,
}

impl VisibleVertices {
    /// Gives the corners of the last draw in `buffer`, which have only their positions, all other attributes.
    /// Returns, for each texture unit, whether one of them has a q other than 1.
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        transformer: &VertexTransformer,
        start: DrawStart,
        buffer: &mut TriangleBuffer,
        padding: &mut Vec<Slot>,
    ) -> Result<[bool; TEXTURE_UNITS], OutOfMemory> {
        let input = transformer.input;
        let stride = transformer.stride();
        let count = self.find(input.vertex_count, stride, start, buffer)?;
        let transformed = &mut buffer.slots.padded_mut()[start.slot..];
        // Copying a vertex there and back costs about a quarter as much as lighting it.
        if 4 * count > 3 * input.vertex_count {
            return Ok(transformer.run(simd, VertexWork::Attributes, transformed, padding));
        }
        let numbers = &self.numbers[..count];
        let attributes = input.attributes.gather(numbers, &mut self.inputs)?;
        lengthen(&mut self.outputs, count.next_multiple_of(LANES) * stride)?;
        let projective =
            transformer.run_on(simd, VertexWork::Attributes, attributes, count, &mut self.outputs, padding);
        for slot in 1..stride {
            for (&number, lit) in numbers.iter().zip(self.outputs.chunks_exact(stride)) {
                transformed[number as usize * stride + slot] = lit[slot];
            }
        }
        Ok(projective)
    }

    /// Lists the vertices that are corners in `self.numbers`, and returns how many there are.
    fn find(
        &mut self,
        vertex_count: usize,
        stride: usize,
        start: DrawStart,
        buffer: &TriangleBuffer,
    ) -> Result<usize, OutOfMemory> {
        lengthen(&mut self.is_corner, vertex_count * stride)?;
        lengthen(&mut self.numbers, vertex_count)?;
        let is_corner = &mut self.is_corner[..vertex_count * stride];
        is_corner.fill(false);
        for triangle in &buffer.triangles.padded()[start.triangle..buffer.triangles.len()] {
            for corner in triangle.corners {
                is_corner[corner as usize - start.slot] = true;
            }
        }
        let mut count = 0;
        for (number, slots) in (0..).zip(is_corner.chunks_exact(stride)) {
            self.numbers[count] = number;
            count += usize::from(slots[0]);
        }
        Ok(count)
    }
}
