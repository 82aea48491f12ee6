//! Pixel maps: the look-up tables of pixel transfer (section 3.6.3).

use crate::gl::arguments::{ScalarType, clamp_to_unit, position_among, within};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLsizei};
use crate::gl::{GlError, GlResult, QueryValue};

/// The most entries in one map, which is `GL_MAX_PIXEL_MAP_TABLE`.
const MAX_ENTRIES: usize = 256;
const MAP_COUNT: usize = 10;

/// One of the ten maps, as the distance of its `GLenum` from `GL_PIXEL_MAP_I_TO_I`.
///
/// The order is: index to index, stencil to stencil, index to each of red, green, blue and alpha, and each of
/// those four to itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PixelMapName(usize);

impl PixelMapName {
    const STENCIL: Self = Self::named(GL_PIXEL_MAP_S_TO_S);
    const INDEX_TO_RED: Self = Self::named(GL_PIXEL_MAP_I_TO_R);
    const RED_TO_RED: Self = Self::named(GL_PIXEL_MAP_R_TO_R);

    const fn named(name: GLenum) -> Self {
        Self(name.wrapping_sub(GL_PIXEL_MAP_I_TO_I) as usize)
    }

    pub fn parse(name: GLenum) -> GlResult<Self> {
        let position = position_among(GL_PIXEL_MAP_I_TO_I, MAP_COUNT, name);
        position.map(Self).ok_or_else(|| GlError::invalid_enum("map", name))
    }

    /// Checks the number of entries that this map is to have. A map that is looked up by an index needs a
    /// power of two.
    pub fn parse_size(self, size: GLsizei) -> GlResult<usize> {
        let entries = within("mapsize", size, 1..=MAX_ENTRIES as GLsizei)? as usize;
        if self < Self::RED_TO_RED && !entries.is_power_of_two() {
            return Err(GlError::invalid_value(format_args!("mapsize, {size}, is not a power of two")));
        }
        Ok(entries)
    }

    /// Whether the entries are colour components, and not indices.
    fn gives_components(self) -> bool {
        self >= Self::INDEX_TO_RED
    }
}

/// The entries of every map. An empty table stands for the initial one, whose only entry is 0.
pub struct PixelMaps([Vec<f64>; MAP_COUNT]);

impl PixelMaps {
    pub(super) const INITIAL: Self = Self([const { Vec::new() }; MAP_COUNT]);

    /// `glPixelMap`. `numbers` came as values of type `scalar`, and are as many as
    /// [`PixelMapName::parse_size`] allows.
    pub fn set(&mut self, map: PixelMapName, scalar: ScalarType, numbers: &[f64]) {
        let entry =
            |&number| if map.gives_components() { clamp_to_unit(scalar.normalize(number)) } else { number };
        self.0[map.0].clear();
        self.0[map.0].extend(numbers.iter().map(entry));
    }

    /// `glGetPixelMap`: the entries as values of type `scalar`.
    pub fn entries(&self, map: PixelMapName, scalar: ScalarType) -> impl Iterator<Item = f64> {
        self.table(map.0).iter().map(move |&entry| match scalar {
            ScalarType::Float => entry,
            _ if map.gives_components() => scalar.quantize(entry),
            _ => scalar.mask(entry.round() as i64),
        })
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        match name {
            GL_MAX_PIXEL_MAP_TABLE => Some(QueryValue::one(MAX_ENTRIES as u32)),
            GL_PIXEL_MAP_I_TO_I_SIZE..=GL_PIXEL_MAP_A_TO_A_SIZE => {
                Some(QueryValue::one(self.table((name - GL_PIXEL_MAP_I_TO_I_SIZE) as usize).len() as u32))
            }
            _ => None,
        }
    }

    /// Looks up a stencil value.
    pub(super) fn stencil(&self, index: i64) -> i64 {
        self.at_index(PixelMapName::STENCIL.0, index).round() as i64
    }

    /// Looks up one channel of the colour for a colour index. `channel` is 0 for red to 3 for alpha.
    pub(super) fn indexed_component(&self, channel: usize, index: i64) -> f64 {
        self.at_index(PixelMapName::INDEX_TO_RED.0 + channel, index)
    }

    /// Looks up one channel of a colour. `channel` is 0 for red to 3 for alpha.
    pub(super) fn component(&self, channel: usize, component: f64) -> f64 {
        let table = self.table(PixelMapName::RED_TO_RED.0 + channel);
        table[(clamp_to_unit(component) * (table.len() - 1) as f64 + 0.5) as usize]
    }

    /// The entry for the low bits of `index`, in a map whose size is a power of two.
    fn at_index(&self, map: usize, index: i64) -> f64 {
        let table = self.table(map);
        table[index as usize & (table.len() - 1)]
    }

    fn table(&self, map: usize) -> &[f64] {
        if self.0[map].is_empty() { &[0.0] } else { &self.0[map] }
    }
}
