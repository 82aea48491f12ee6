//! The current values of the vertex attributes (section 2.7), materials included (section 2.14.2).

use std::num::NonZero;

use glam::Vec4;

use super::Vertices;
use crate::frame::{Attributes, Slot};

pub const MATERIALS: Attributes = Attributes::FRONT_MATERIAL.union(Attributes::BACK_MATERIAL);

/// The current colour index. It can be set and queried, but no draw in an RGBA context reads it.
pub const COLOR_INDEX: Attributes = Attributes::from_bits_retain(1 << Attributes::COUNT);

/// A value for each bit of a set, so that no index needs a check. They are vectors, not arrays, so that each
/// is written in one store: the next vertex reads it at once, and a load that spans several stores stalls.
#[derive(Clone)]
pub struct Current([Vec4; u32::BITS as usize]);

impl Default for Current {
    fn default() -> Self {
        let mut current = Self([Vec4::W; _]);
        let both_faces = |front: Attributes| front | front.on_back();
        current.set_all(Attributes::COLOR | Attributes::EDGE_FLAG | COLOR_INDEX, [1.0; 4]);
        current.set_all(Attributes::NORMAL, [0.0, 0.0, 1.0, 1.0]);
        current.set_all(both_faces(Attributes::FRONT_AMBIENT), [0.2, 0.2, 0.2, 1.0]);
        current.set_all(both_faces(Attributes::FRONT_DIFFUSE), [0.8, 0.8, 0.8, 1.0]);
        current
    }
}

impl Current {
    #[inline]
    pub fn get(&self, attribute: Attributes) -> Slot {
        self.0[attribute.index() % self.0.len()].to_array()
    }

    #[inline]
    pub fn set(&mut self, attribute: Attributes, value: Slot) {
        self.0[attribute.index() % self.0.len()] = Vec4::from_array(value);
    }

    pub fn set_all(&mut self, attributes: Attributes, value: Slot) {
        Self::members(attributes).for_each(|attribute| self.set(attribute, value));
    }

    /// The values of `attributes`, in the order in which a vertex stores them.
    #[inline]
    pub fn slots(&self, attributes: Attributes) -> impl Iterator<Item = Slot> {
        Self::members(attributes).map(|attribute| self.get(attribute))
    }

    /// Each attribute of a set, lowest first. Unlike `Attributes::iter`, it spends nothing on absent ones.
    #[inline]
    pub fn members(attributes: Attributes) -> impl Iterator<Item = Attributes> {
        let mut rest = attributes.bits();
        std::iter::from_fn(move || {
            let lowest = NonZero::new(rest)?.trailing_zeros();
            rest &= rest - 1;
            Some(Attributes::from_bits_retain(1 << lowest))
        })
    }
}

impl Vertices {
    /// The current value of one attribute.
    pub fn current(&self, attribute: Attributes) -> Slot {
        self.current.get(attribute)
    }

    /// The current values of a set of attributes.
    pub fn current_slots(&self, attributes: Attributes) -> impl Iterator<Item = Slot> {
        self.current.slots(attributes)
    }

    /// Sets one attribute. Only a command that runs through `Context::execute` may set a material so.
    #[inline]
    pub fn set_current(&mut self, attribute: Attributes, value: Slot) {
        self.current.set(attribute, value);
    }
}
