//! The numeric types of pixel elements, and their conversions (tables 2.9, 4.6 and 4.7).

use bytemuck::pod_read_unaligned;

use crate::gl::state::clamp_to_unit;

/// An `f64` holds a value of any of them exactly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    F32,
}

impl Scalar {
    #[inline]
    pub(super) fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
        }
    }

    /// All ones, as an unsigned integer of this size.
    #[inline]
    fn ones(self) -> u32 {
        u32::MAX >> (32 - 8 * self.size())
    }

    /// The value at the start of `bytes`.
    #[inline]
    pub(super) fn read(self, bytes: &[u8], swap: bool) -> f64 {
        let mut bits = match self.size() {
            1 => bytes[0].into(),
            2 => pod_read_unaligned::<u16>(&bytes[..2]).into(),
            _ => pod_read_unaligned::<u32>(&bytes[..4]),
        };
        if swap {
            bits = bits.swap_bytes() >> (32 - 8 * self.size());
        }
        match self {
            Self::U8 | Self::U16 | Self::U32 => bits.into(),
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::I32 => (bits as i32).into(),
            Self::F32 => f32::from_bits(bits).into(),
        }
    }

    /// Stores `value`, which is in this type's range, at the start of `bytes`.
    #[inline]
    pub(super) fn write(self, value: f64, bytes: &mut [u8], swap: bool) {
        let bits = if self == Self::F32 { (value as f32).to_bits() } else { value as i64 as u32 };
        let bytes = &mut bytes[..self.size()];
        match bytes.len() {
            1 => bytes[0] = bits as u8,
            2 => bytes.copy_from_slice(&(bits as u16).to_ne_bytes()),
            _ => bytes.copy_from_slice(&bits.to_ne_bytes()),
        }
        if swap {
            bytes.reverse();
        }
    }

    /// The colour component or depth that `value` stands for.
    #[inline]
    pub fn normalize(self, value: f64) -> f64 {
        match self {
            Self::U8 | Self::U16 | Self::U32 => value / f64::from(self.ones()),
            Self::I8 | Self::I16 | Self::I32 => (2.0 * value + 1.0) / f64::from(self.ones()),
            Self::F32 => value,
        }
    }

    /// The value nearest to `component`, once that is clamped to 0..1.
    #[inline]
    pub(super) fn quantize(self, component: f64) -> f64 {
        let component = clamp_to_unit(component);
        let scaled = component * f64::from(self.ones());
        match self {
            Self::U8 | Self::U16 | Self::U32 => ((scaled + 0.5) as u32).into(),
            Self::I8 | Self::I16 | Self::I32 => ((scaled / 2.0) as u32).into(),
            Self::F32 => component,
        }
    }

    /// The bits of `index` that this type holds.
    #[inline]
    pub(super) fn mask(self, index: i64) -> f64 {
        match self {
            Self::U8 | Self::U16 | Self::U32 => (index as u32 & self.ones()).into(),
            Self::I8 | Self::I16 | Self::I32 => (index as u32 & (self.ones() >> 1)).into(),
            Self::F32 => index as f64,
        }
    }
}
