//! Pixel transfer: scale, bias, index arithmetic and lookup (sections 3.6.3 and 3.6.5).

use std::array;

use super::maps::Maps;
use crate::base::DEPTH_MAX;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, Value};

/// The names of the scales and of the biases, for red, green, blue, alpha and depth.
const SCALES: [GLenum; 5] = [GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE];
const BIASES: [GLenum; 5] = [GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_DEPTH_BIAS];
const DEPTH: usize = 4;

/// What `glPixelTransfer` sets.
#[derive(Clone, Copy)]
pub struct Modes {
    scale: [f32; 5],
    bias: [f32; 5],
    index_shift: i32,
    index_offset: i32,
    map_color: bool,
    map_stencil: bool,
}

impl Modes {
    const INITIAL: Self = Self {
        scale: [1.0; 5],
        bias: [0.0; 5],
        index_shift: 0,
        index_offset: 0,
        map_color: false,
        map_stencil: false,
    };

    pub fn set(&mut self, name: GLenum, value: f64) -> GlResult {
        match name {
            GL_MAP_COLOR => self.map_color = value != 0.0,
            GL_MAP_STENCIL => self.map_stencil = value != 0.0,
            GL_INDEX_SHIFT => self.index_shift = value.round() as i32,
            GL_INDEX_OFFSET => self.index_offset = value.round() as i32,
            _ => *self.factor(name).ok_or_else(|| GlError::invalid_enum("pname", name))? = value as f32,
        }
        Ok(())
    }

    pub(super) fn get(mut self, name: GLenum) -> Option<Value> {
        Some(match name {
            GL_MAP_COLOR => Value::one(self.map_color),
            GL_MAP_STENCIL => Value::one(self.map_stencil),
            GL_INDEX_SHIFT => Value::one(self.index_shift),
            GL_INDEX_OFFSET => Value::one(self.index_offset),
            _ => Value::one(*self.factor(name)?),
        })
    }

    /// The scale or bias of this name.
    fn factor(&mut self, name: GLenum) -> Option<&mut f32> {
        let mut factors = SCALES.iter().zip(&mut self.scale).chain(BIASES.iter().zip(&mut self.bias));
        factors.find(|(known, _)| **known == name).map(|(_, factor)| factor)
    }

    fn scale_and_bias(&self, channel: usize, value: f64) -> f64 {
        value * f64::from(self.scale[channel]) + f64::from(self.bias[channel])
    }

    /// Only the low 32 bits of the result are ever used.
    fn shift_and_offset(&self, index: i64) -> i64 {
        let distance = self.index_shift.unsigned_abs().min(63);
        let shifted = if self.index_shift < 0 { index >> distance } else { index << distance };
        shifted.wrapping_add(self.index_offset.into())
    }
}

/// The results of its methods are not clamped.
pub struct Transfer {
    pub modes: Modes,
    pub maps: Maps,
}

/// Changes no colour, depth or stencil value.
pub static NO_TRANSFER: Transfer = Transfer::INITIAL;

impl Transfer {
    pub(super) const INITIAL: Self = Self { modes: Modes::INITIAL, maps: Maps::INITIAL };

    pub(super) fn keeps_colors(&self) -> bool {
        let Modes { scale, bias, map_color, .. } = &self.modes;
        !map_color && scale[..DEPTH] == [1.0; 4] && bias[..DEPTH] == [0.0; 4]
    }

    #[inline]
    pub(super) fn component(&self, channel: usize, value: f64) -> f64 {
        let value = self.modes.scale_and_bias(channel, value);
        if self.modes.map_color { self.maps.component(channel, value) } else { value }
    }

    pub(super) fn color(&self, color: [f64; 4]) -> [f64; 4] {
        array::from_fn(|channel| self.component(channel, color[channel]))
    }

    /// As [`Self::color`], for `0xAARRGGBB`. It is exact enough for the client's 32-bit integers.
    pub(super) fn stored_color(&self, color: u32) -> [f64; 4] {
        self.color(color.rotate_left(8).to_be_bytes().map(|channel| f64::from(channel) / 255.0))
    }

    pub(super) fn stored_depth(&self, depth: u32) -> f64 {
        self.depth(f64::from(depth) / f64::from(DEPTH_MAX))
    }

    pub(super) fn indexed_color(&self, index: i64) -> [f32; 4] {
        let index = self.modes.shift_and_offset(index);
        array::from_fn(|channel| self.maps.indexed_component(channel, index) as f32)
    }

    pub(super) fn depth(&self, depth: f64) -> f64 {
        self.modes.scale_and_bias(DEPTH, depth)
    }

    pub(super) fn stencil(&self, index: i64) -> i64 {
        let index = self.modes.shift_and_offset(index);
        if self.modes.map_stencil { self.maps.stencil(index) } else { index }
    }
}
