//! Conversion to and from the types that a `type` argument names, such as `GL_SHORT` (tables 2.9, 4.6 and
//! 4.7).

use bytemuck::{Pod, bytes_of, bytes_of_mut, pod_read_unaligned};

use super::clamp_to_unit;
use crate::gl::EnumTable;
use crate::gl::constants::*;

/// The type of the numbers in a client's array or image. An `f64` holds a value of any of them exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarType {
    Byte,
    UnsignedByte,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Float,
    /// Vertex arrays take doubles, and images do not.
    Double,
}

pub const SCALARS: EnumTable<ScalarType> = EnumTable(&[
    (GL_FLOAT, ScalarType::Float),
    (GL_UNSIGNED_BYTE, ScalarType::UnsignedByte),
    (GL_UNSIGNED_SHORT, ScalarType::UnsignedShort),
    (GL_UNSIGNED_INT, ScalarType::UnsignedInt),
    (GL_BYTE, ScalarType::Byte),
    (GL_SHORT, ScalarType::Short),
    (GL_INT, ScalarType::Int),
    (GL_DOUBLE, ScalarType::Double),
]);

impl ScalarType {
    /// The size of one value.
    #[inline]
    pub fn bytes(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::UnsignedInt | Self::Float => 4,
            Self::Double => 8,
        }
    }

    /// Calls `work` with this type. `work` is inlined once for each common type, so that its loops do not
    /// branch on the type.
    #[inline(always)]
    pub fn specialize(self, mut work: impl FnMut(Self)) {
        match self {
            Self::UnsignedByte => work(Self::UnsignedByte),
            Self::UnsignedShort => work(Self::UnsignedShort),
            Self::UnsignedInt => work(Self::UnsignedInt),
            Self::Float => work(Self::Float),
            _ => work(self),
        }
    }

    /// The largest unsigned integer that has the size of this integer type.
    #[inline]
    fn unsigned_max(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }

    /// The value at the start of `bytes`. `swap` reverses the order of its bytes.
    #[inline(always)]
    pub fn read(self, bytes: &[u8], swap: bool) -> f64 {
        match self {
            Self::Byte => read::<i8>(bytes, swap),
            Self::UnsignedByte => read::<u8>(bytes, swap),
            Self::Short => read::<i16>(bytes, swap),
            Self::UnsignedShort => read::<u16>(bytes, swap),
            Self::Int => read::<i32>(bytes, swap),
            Self::UnsignedInt => read::<u32>(bytes, swap),
            Self::Float => read::<f32>(bytes, swap),
            Self::Double => read::<f64>(bytes, swap),
        }
    }

    /// Stores `value`, which is in this type's range, at the start of `bytes`.
    #[inline(always)]
    pub fn write(self, value: f64, bytes: &mut [u8], swap: bool) {
        match self {
            Self::Byte | Self::UnsignedByte => write(value as i64 as u8, bytes, swap),
            Self::Short | Self::UnsignedShort => write(value as i64 as u16, bytes, swap),
            Self::Int | Self::UnsignedInt => write(value as i64 as u32, bytes, swap),
            Self::Float => write(value as f32, bytes, swap),
            Self::Double => write(value, bytes, swap),
        }
    }

    /// The colour component or depth that `value` stands for.
    #[inline(always)]
    pub fn normalize(self, value: f64) -> f64 {
        match self {
            Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt => {
                value / f64::from(self.unsigned_max())
            }
            Self::Byte | Self::Short | Self::Int => (2.0 * value + 1.0) / f64::from(self.unsigned_max()),
            Self::Float | Self::Double => value,
        }
    }

    /// The value nearest to `component`, once that is clamped to 0..1.
    #[inline(always)]
    pub fn quantize(self, component: f64) -> f64 {
        let component = clamp_to_unit(component);
        let scaled = || component * f64::from(self.unsigned_max());
        match self {
            Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt => ((scaled() + 0.5) as u32).into(),
            Self::Byte | Self::Short | Self::Int => ((scaled() / 2.0) as u32).into(),
            Self::Float | Self::Double => component,
        }
    }

    /// The bits of `index` that this type holds.
    #[inline]
    pub fn mask(self, index: i64) -> f64 {
        match self {
            Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt => {
                (index as u32 & self.unsigned_max()).into()
            }
            Self::Byte | Self::Short | Self::Int => (index as u32 & (self.unsigned_max() >> 1)).into(),
            Self::Float | Self::Double => index as f64,
        }
    }
}

#[inline]
fn read<T: Pod + Into<f64>>(bytes: &[u8], swap: bool) -> f64 {
    let mut value: T = pod_read_unaligned(&bytes[..size_of::<T>()]);
    if swap {
        bytes_of_mut(&mut value).reverse();
    }
    value.into()
}

#[inline]
fn write<T: Pod>(value: T, bytes: &mut [u8], swap: bool) {
    let bytes = &mut bytes[..size_of::<T>()];
    bytes.copy_from_slice(bytes_of(&value));
    if swap {
        bytes.reverse();
    }
}
