//! The caller's memory, which arrays, feedback and selection use after the call that named it.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

/// An array's or index list's address, or its offset into a buffer object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClientPointer(usize);

impl ClientPointer {
    /// # Safety
    /// Unless it is null or serves as an offset, the elements that a later call refers to through `pointer`
    /// can be read during that call.
    pub unsafe fn new(pointer: *const c_void) -> Self {
        Self(pointer.expose_provenance())
    }

    pub fn get(self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.0)
    }

    /// A later field of the same interleaved array.
    pub fn field(self, offset: usize) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    /// What it points at, unless it is null or a field of a null array. Its extent is not known.
    pub fn memory(&self) -> Option<Memory<'_>> {
        const NULL_PAGE: usize = 4096;
        let memory =
            Memory { base: self.get().cast(), origin: 0, len: isize::MAX as usize, owner: PhantomData };
        (self.0 >= NULL_PAGE).then_some(memory)
    }

    /// What it points at as an offset into `buffer`. An offset may be negative, if the indices make up for it.
    pub fn memory_in(self, buffer: &[u8]) -> Memory<'_> {
        Memory { base: buffer.as_ptr(), origin: self.0, len: buffer.len(), owner: PhantomData }
    }
}

/// Bytes that are read piece by piece, since the gaps between a client array's elements may not be readable.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    base: *const u8,
    /// Added to every offset, with wrapping.
    origin: usize,
    len: usize,
    owner: PhantomData<&'a [u8]>,
}

impl<'a> Memory<'a> {
    /// The `count` bytes at `offset`, which the call must refer to. Absent if they are outside a buffer object.
    #[inline(always)]
    pub fn get(&self, offset: usize, count: usize) -> Option<&'a [u8]> {
        let start = self.origin.wrapping_add(offset);
        if start > self.len.checked_sub(count)? {
            return None;
        }
        // SAFETY: the bytes are within the buffer's slice, or `ClientPointer::new` was promised them.
        Some(unsafe { std::slice::from_raw_parts(self.base.add(start), count) })
    }
}

/// The array that feedback or selection fills with 32-bit values. It counts what does not fit.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientOutput {
    address: usize,
    capacity: usize,
    count: usize,
}

impl ClientOutput {
    /// Absent if `pointer` is null and `capacity` is not 0.
    ///
    /// # Safety
    /// `capacity` values can be written to `pointer` whenever its render mode is on.
    pub unsafe fn new(pointer: *mut c_void, capacity: usize) -> Option<Self> {
        (!pointer.is_null() || capacity == 0).then(|| Self {
            address: pointer.expose_provenance(),
            capacity,
            count: 0,
        })
    }

    pub fn pointer(&self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.address)
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn push(&mut self, bits: u32) {
        if self.count < self.capacity {
            // SAFETY: `new` was promised room for `capacity` values.
            unsafe { self.pointer().cast::<u32>().add(self.count).write_unaligned(bits) };
        }
        self.count = self.count.saturating_add(1);
    }

    /// Goes back to the start, and says how many values were written, unless some did not fit.
    pub fn rewind(&mut self) -> Option<usize> {
        Some(std::mem::take(&mut self.count)).filter(|&count| count <= self.capacity)
    }
}
