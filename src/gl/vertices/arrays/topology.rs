//! How the indices of a call split into parts, for calls whose vertices change while their indices stay.
//!
//! Renumbering the indices is most of the work of converting a skinned or morphing mesh, and gives the same result
//! for as long as the element buffer is unchanged.

use std::ops::{Range, RangeInclusive};

use crate::frame::{OutlineLinks, PrimitiveMode};

/// The renumbered indices of one whole call.
pub struct CallTopology {
    pub(super) mode: PrimitiveMode,
    /// The lowest and the highest element that the call names.
    pub(super) span: RangeInclusive<u32>,
    pub(super) parts: Vec<PartTopology>,
    /// The element that each vertex of each part comes from.
    pub(super) elements: Vec<u32>,
    /// The indices of each part, which count from its first vertex.
    pub(super) indices: Vec<u16>,
}

/// One part's ranges of its call's lists.
pub struct PartTopology {
    pub(super) links: OutlineLinks,
    pub(super) elements: Range<usize>,
    pub(super) indices: Range<usize>,
}

impl CallTopology {
    pub fn parts(&self) -> &[PartTopology] {
        &self.parts
    }

    /// The bytes in use, without spare capacity.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.parts) + size_of_val(&*self.elements) + size_of_val(&*self.indices)
    }
}
