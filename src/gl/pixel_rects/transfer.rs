//! Pixel transfer: scale, bias, index arithmetic and look-up (sections 3.6.3 and 3.6.5).
//!
//! A `channel` is 0 for red, 1 for green, 2 for blue, 3 for alpha and 4 for depth.

use std::array;

use super::maps::PixelMaps;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, QueryValue};

/// The name of each channel's scale.
const SCALES: [GLenum; 5] = [GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE];
/// The name of each channel's bias.
const BIASES: [GLenum; 5] = [GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_DEPTH_BIAS];
/// The channel of depths.
const DEPTH: usize = 4;

/// The channel whose entry in `names` is `name`.
fn channel_of(names: &[GLenum], name: GLenum) -> Option<usize> {
    names.iter().position(|&known| known == name)
}

/// What `glPixelTransfer` sets.
#[derive(Clone, Copy)]
pub struct TransferModes {
    scale: [f32; 5],
    bias: [f32; 5],
    index_shift: i32,
    index_offset: i32,
    map_color: bool,
    map_stencil: bool,
}

impl TransferModes {
    const INITIAL: Self = Self {
        scale: [1.0; 5],
        bias: [0.0; 5],
        index_shift: 0,
        index_offset: 0,
        map_color: false,
        map_stencil: false,
    };

    /// `glPixelTransfer`.
    pub fn set(&mut self, name: GLenum, value: f64) -> GlResult {
        match name {
            GL_MAP_COLOR => self.map_color = value != 0.0,
            GL_MAP_STENCIL => self.map_stencil = value != 0.0,
            GL_INDEX_SHIFT => self.index_shift = value.round() as i32,
            GL_INDEX_OFFSET => self.index_offset = value.round() as i32,
            _ => match (channel_of(&SCALES, name), channel_of(&BIASES, name)) {
                (Some(channel), _) => self.scale[channel] = value as f32,
                (_, Some(channel)) => self.bias[channel] = value as f32,
                _ => return Err(GlError::invalid_enum("pname", name)),
            },
        }
        Ok(())
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_MAP_COLOR => QueryValue::one(self.map_color),
            GL_MAP_STENCIL => QueryValue::one(self.map_stencil),
            GL_INDEX_SHIFT => QueryValue::one(self.index_shift),
            GL_INDEX_OFFSET => QueryValue::one(self.index_offset),
            _ => match channel_of(&SCALES, name) {
                Some(channel) => QueryValue::one(self.scale[channel]),
                None => QueryValue::one(self.bias[channel_of(&BIASES, name)?]),
            },
        })
    }

    fn scale_and_bias(&self, channel: usize, value: f64) -> f64 {
        value * f64::from(self.scale[channel]) + f64::from(self.bias[channel])
    }

    /// Applies `GL_INDEX_SHIFT` and `GL_INDEX_OFFSET`. Only the low 32 bits of the result are ever used, so
    /// it may wrap.
    fn shift_and_offset(&self, index: i64) -> i64 {
        let distance = self.index_shift.unsigned_abs().min(63);
        let shifted = if self.index_shift < 0 { index >> distance } else { index << distance };
        shifted.wrapping_add(self.index_offset.into())
    }
}

/// The operations that pixels go through between the client's memory and a buffer or a texture. No result is
/// clamped here.
pub struct PixelTransfer {
    pub modes: TransferModes,
    pub maps: PixelMaps,
}

/// The transfer that changes no colour, depth or stencil value.
pub static NO_TRANSFER: PixelTransfer = PixelTransfer::INITIAL;

impl PixelTransfer {
    pub(super) const INITIAL: Self = Self { modes: TransferModes::INITIAL, maps: PixelMaps::INITIAL };

    /// Whether every colour passes through unchanged.
    pub(super) fn keeps_colors(&self) -> bool {
        let TransferModes { scale, bias, map_color, .. } = &self.modes;
        !map_color && scale[..DEPTH] == [1.0; 4] && bias[..DEPTH] == [0.0; 4]
    }

    /// Transfers one channel of a colour.
    #[inline]
    pub(super) fn component(&self, channel: usize, value: f64) -> f64 {
        let value = self.modes.scale_and_bias(channel, value);
        if self.modes.map_color { self.maps.component(channel, value) } else { value }
    }

    /// Transfers an `0xAARRGGBB` colour, and returns its red, green, blue and alpha. Doubles are exact enough
    /// for the client's 32-bit integers.
    pub(super) fn stored_color(&self, color: u32) -> [f64; 4] {
        let rgba = color.rotate_left(8).to_be_bytes();
        array::from_fn(|channel| self.component(channel, f64::from(rgba[channel]) / 255.0))
    }

    /// Whether every depth passes through unchanged.
    pub(super) fn keeps_depths(&self) -> bool {
        self.modes.scale[DEPTH] == 1.0 && self.modes.bias[DEPTH] == 0.0
    }

    /// The red, green, blue and alpha that a colour index maps to.
    pub(super) fn indexed_color(&self, index: i64) -> [f32; 4] {
        let index = self.modes.shift_and_offset(index);
        array::from_fn(|channel| self.maps.indexed_component(channel, index) as f32)
    }

    /// Transfers a depth from 0 to 1.
    pub(super) fn depth(&self, depth: f64) -> f64 {
        self.modes.scale_and_bias(DEPTH, depth)
    }

    /// Transfers a stencil value.
    pub(super) fn stencil(&self, index: i64) -> i64 {
        let index = self.modes.shift_and_offset(index);
        if self.modes.map_stencil { self.maps.stencil(index) } else { index }
    }
}
