//! From a draw call's elements to blocks.
//!
//! Each part of an indexed call stores the vertices that it refers to once, and has 16-bit indices of its
//! own, so the geometry stage transforms a shared vertex once and finds it in its cache.

use std::ops::{Range, RangeInclusive};

use super::Arrays;
use super::format::Transfer;
use super::pointers::Source;
use crate::base::OutOfMemory;
use crate::frame::{Attributes, Mesh, PrimitiveMode, Slot, VertexBlock};
use crate::gl::arguments::Scalar;
use crate::gl::vertices::Current;
use crate::gl::vertices::primitives::{keeps_first_vertex, overlap, part_size};
use crate::gl::{GlError, GlResult};

/// A part takes indices in groups of this many, which hold whole primitives of every kind.
const GROUP: usize = 48;
/// A part has at most this many indices for each vertex that it could have. A closed mesh has six.
const INDICES_PER_VERTEX: usize = 6;
/// Elements this far apart share an entry of the table. That costs only a repeated vertex.
const TABLE_SIZE: usize = 1 << 13;

pub struct DrawCall {
    pub mode: PrimitiveMode,
    pub count: usize,
    pub elements: Elements,
}

pub enum Elements {
    From(u32),
    /// The type is one of the three unsigned ones.
    Listed(Scalar, Source),
}

/// Evaluates `$body` with `$indices` as an iterator over the unaligned indices in `$bytes`.
macro_rules! with_indices {
    ($scalar:expr, $bytes:expr, |$indices:ident| $body:expr) => {
        match $scalar {
            Scalar::UnsignedByte => with_indices!(@as u8, $bytes, $indices, $body),
            Scalar::UnsignedShort => with_indices!(@as u16, $bytes, $indices, $body),
            _ => with_indices!(@as u32, $bytes, $indices, $body),
        }
    };
    (@as $integer:ty, $bytes:expr, $indices:ident, $body:expr) => {{
        let $indices = $bytes.as_chunks().0.iter().map(|&bytes| u32::from(<$integer>::from_ne_bytes(bytes)));
        $body
    }};
}

impl DrawCall {
    /// Lends the bytes of some of the call's indices, unless they are outside their buffer object.
    fn read_indices<T>(
        scalar: Scalar,
        source: &Source,
        range: Range<usize>,
        reader: impl FnOnce(&[u8]) -> T,
    ) -> GlResult<Option<T>> {
        let [start, len] = [range.start, range.len()].map(|count| count.saturating_mul(scalar.bytes()));
        source.read(|memory, _| memory.get(start, len).map(reader))
    }

    /// The element at `position` in the call.
    pub fn element(&self, position: usize) -> GlResult<Option<u32>> {
        Ok(self.span(position..position + 1)?.map(|span| *span.start()))
    }

    /// The lowest and highest of the elements at `positions`.
    fn span(&self, positions: Range<usize>) -> GlResult<Option<RangeInclusive<u32>>> {
        match &self.elements {
            Elements::From(first) => {
                Ok(Some(first + positions.start as u32..=first + positions.end as u32 - 1))
            }
            Elements::Listed(scalar, source) => Self::read_indices(*scalar, source, positions, |bytes| {
                let widen = |(low, high): (u32, u32), index: u32| (low.min(index), high.max(index));
                let (low, high) = with_indices!(scalar, bytes, |indices| indices.fold((u32::MAX, 0), widen));
                low..=high
            }),
        }
    }

    /// Whether the call, which is not empty, stays within every buffer object that it reads.
    pub fn is_in_range(&self, arrays: &Arrays, layout: Attributes) -> GlResult<bool> {
        if Current::members(layout).any(|attribute| arrays.array(attribute).source.buffer.is_some()) {
            return self.span(0..self.count)?.map_or(Ok(false), |span| arrays.hold(layout, span));
        }
        // The extent of a client array is not known, so there is no need to look at each index.
        Ok(self.element(0)?.is_some()
            && self.element(self.count - 1)?.is_some()
            && arrays.hold(layout, 0..=0)?)
    }
}

impl Arrays {
    /// Whether no buffer object among the arrays of `layout` ends within `span`. Fails if one cannot be read.
    pub(super) fn hold(&self, layout: Attributes, span: RangeInclusive<u32>) -> GlResult<bool> {
        let mut holds = true;
        for array in Current::members(layout).map(|attribute| self.array(attribute)) {
            let offset = |element: u32| (element as usize).checked_mul(array.stride());
            let extent = offset(*span.start()).zip(offset(*span.end()));
            holds &= array.source.read(|memory, version| {
                let fits = |(low, high): (usize, usize)| {
                    memory.get(low, (high - low).saturating_add(array.format.bytes()))
                };
                version.is_none() || extent.and_then(fits).is_some()
            })?;
        }
        Ok(holds)
    }

    /// Fills a vertex that stores `layout` for each of `elements`.
    pub(super) fn fetch(&self, layout: Attributes, elements: &[u32], vertices: &mut [Slot]) -> GlResult {
        let width = layout.len();
        for (column, attribute) in Current::members(layout).enumerate() {
            let array = self.array(attribute);
            array.source.read(|memory, _| {
                array.format.convert(Transfer {
                    memory,
                    stride: array.stride(),
                    elements,
                    vertices,
                    width,
                    column,
                });
            })?;
        }
        Ok(())
    }
}

/// Scratch memory for one part at a time.
#[derive(Default)]
pub struct Converter {
    /// The element that each vertex comes from.
    elements: Vec<u32>,
    /// Where an element is in `elements`, by its low bits. An entry is checked against `elements` before it
    /// is believed, so the table never needs clearing.
    table: Option<Box<[u16; TABLE_SIZE]>>,
}

impl Converter {
    /// Adds the vertices and indices of the part that starts at `*position` to `mesh`, and moves on to the next.
    /// `splits_into_ranges` holds for the call.
    pub fn next_part(
        &mut self,
        arrays: &Arrays,
        call: &DrawCall,
        layout: Attributes,
        position: &mut usize,
        mesh: &mut Mesh,
    ) -> GlResult<Option<VertexBlock>> {
        let (mode, start) = (call.mode, *position);
        if start + overlap(mode) as usize >= call.count {
            return Ok(None);
        }
        let (first_slot, first_index) = (mesh.slots.len(), mesh.indices.len());
        let size = part_size(mode) as usize;
        self.elements.clear();
        let taken = match &call.elements {
            Elements::From(first) => {
                self.elements.extend(first + start as u32..first + call.count.min(start + size) as u32);
                self.elements.len()
            }
            Elements::Listed(scalar, source) => {
                let offered = start..call.count.min(start + size * INDICES_PER_VERTEX);
                mesh.indices.try_reserve(offered.len())?;
                DrawCall::read_indices(*scalar, source, offered, |bytes| {
                    self.renumber(*scalar, bytes, mode, &mut mesh.indices);
                })?
                .ok_or_else(|| GlError::invalid_operation("another context changed the buffer object"))?;
                mesh.indices.len() - first_index
            }
        };
        *position = start + taken - overlap(mode) as usize;

        let slot_count = self.elements.len() * layout.len();
        mesh.slots.try_reserve(slot_count)?;
        mesh.slots.resize(first_slot + slot_count, Slot::default());
        arrays.fetch(layout, &self.elements, &mut mesh.slots[first_slot..])?;
        u32::try_from(mesh.slots.len().max(mesh.indices.len())).map_err(|_| OutOfMemory)?;
        Ok(Some(VertexBlock {
            mode,
            first_slot: first_slot as u32,
            vertex_count: self.elements.len() as u32,
            first_index: first_index as u32,
            index_count: (mesh.indices.len() - first_index) as u32,
        }))
    }

    /// Takes indices from the start of `bytes` while the part has room for their vertices.
    fn renumber(&mut self, scalar: Scalar, bytes: &[u8], mode: PrimitiveMode, local: &mut Vec<u16>) {
        let table = self.table.get_or_insert_with(bytemuck::zeroed_box);
        // A local vector stays in registers.
        let mut elements = std::mem::take(&mut self.elements);
        for group in bytes.chunks(GROUP * scalar.bytes()) {
            if elements.len() + GROUP > part_size(mode) as usize && !keeps_first_vertex(mode) {
                break;
            }
            let mut place_of = |element: u32| {
                let entry = &mut table[element as usize % TABLE_SIZE];
                if elements.get(usize::from(*entry)) != Some(&element) {
                    *entry = elements.len() as u16;
                    elements.push(element);
                }
                *entry
            };
            with_indices!(scalar, group, |indices| local.extend(indices.map(&mut place_of)));
        }
        self.elements = elements;
    }

    /// All parts of a call, in a mesh of their own.
    pub fn whole_call(&mut self, arrays: &Arrays, call: &DrawCall, layout: Attributes) -> GlResult<Mesh> {
        let (mut mesh, mut position) = (Mesh::default(), 0);
        while let Some(block) = self.next_part(arrays, call, layout, &mut position, &mut mesh)? {
            mesh.blocks.try_reserve(1)?;
            mesh.blocks.push(block);
        }
        Ok(mesh)
    }
}
