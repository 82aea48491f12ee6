//! The format of an array's elements, and the loop that converts them into slots of four floats.

use bytemuck::Zeroable;

use super::memory::ArrayMemory;
use crate::frame::Slot;
use crate::gl::arguments::{Component, ScalarType, padded};

/// The `size` and `type` of a `gl*Pointer` call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ElementFormat {
    pub scalar: ScalarType,
    /// The number of components, from 1 to 4.
    pub size: u8,
    /// Whether an integer's whole range means 0..1 or -1..1, as it does in colours and normals.
    pub normalized: bool,
}

impl ElementFormat {
    /// The size of one element.
    pub fn bytes(self) -> usize {
        self.scalar.bytes() * usize::from(self.size)
    }
}

/// The same slot in each of some vertices, which is where one array's elements go.
pub(super) struct SlotColumn<'a> {
    pub vertices: &'a mut [Slot],
    pub slots_per_vertex: usize,
    /// The slot's position within a vertex.
    pub slot: usize,
}

/// Some elements of one array, which can be read.
pub(super) struct ElementFetch<'a> {
    memory: ArrayMemory<'a>,
    format: ElementFormat,
    /// Bytes from one element to the next.
    stride: usize,
    elements: &'a [u32],
}

impl<'a> ElementFetch<'a> {
    /// # Safety
    /// If `memory` is a client array, it has each of `elements`, in `format` and `stride` bytes apart.
    pub unsafe fn new(
        memory: ArrayMemory<'a>,
        format: ElementFormat,
        stride: usize,
        elements: &'a [u32],
    ) -> Self {
        Self { memory, format, stride, elements }
    }

    /// Writes each element to its vertex in `column`. An element outside a buffer object reads as zero.
    pub fn convert(self, column: SlotColumn<'_>) {
        match self.format.scalar {
            ScalarType::Byte => self.convert_integers::<i8>(column),
            ScalarType::UnsignedByte => self.convert_integers::<u8>(column),
            ScalarType::Short => self.convert_integers::<i16>(column),
            ScalarType::UnsignedShort => self.convert_integers::<u16>(column),
            ScalarType::Int => self.convert_integers::<i32>(column),
            ScalarType::UnsignedInt => self.convert_integers::<u32>(column),
            ScalarType::Float => self.convert_with(column, f32::plain),
            ScalarType::Double => self.convert_with(column, f64::plain),
        }
    }

    fn convert_integers<T: Component>(self, column: SlotColumn<'_>) {
        if self.format.normalized {
            self.convert_with(column, T::normalized)
        } else {
            self.convert_with(column, T::plain)
        }
    }

    fn convert_with<T: Component>(self, column: SlotColumn<'_>, to_float: impl Fn(T) -> f32) {
        match self.format.size {
            1 => self.convert_each::<T, 1>(column, to_float),
            2 => self.convert_each::<T, 2>(column, to_float),
            3 => self.convert_each::<T, 3>(column, to_float),
            _ => self.convert_each::<T, 4>(column, to_float),
        }
    }

    /// The loop for elements of `N` components of type `T`.
    #[inline(never)]
    fn convert_each<T: Component, const N: usize>(self, column: SlotColumn<'_>, to_float: impl Fn(T) -> f32) {
        let Self { memory, format, stride, elements } = self;
        let SlotColumn { vertices, slots_per_vertex, slot } = column;
        assert!(slot < slots_per_vertex && size_of::<[T; N]>() == format.bytes());
        for (&element, vertex) in elements.iter().zip(vertices.chunks_exact_mut(slots_per_vertex)) {
            // SAFETY: these are the bytes of one of the elements that `new` was promised.
            let bytes = unsafe { memory.bytes((element as usize).wrapping_mul(stride), size_of::<[T; N]>()) };
            let components = bytes.map_or_else(<[T; N]>::zeroed, bytemuck::pod_read_unaligned);
            vertex[slot] = padded(components.map(&to_float));
        }
    }
}
