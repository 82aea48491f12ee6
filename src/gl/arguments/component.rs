//! Conversion from the types that an entry point's name fixes, such as the `ub` of `glColor4ub`.

use bytemuck::Pod;

use crate::frame::Slot;

/// A type in which a component of a vertex attribute or a parameter can arrive.
pub trait Component: Pod + Into<f64> {
    /// The number itself, as coordinates take it.
    fn plain(self) -> f32;

    /// The number as part of a colour or a normal, where an integer's whole range means 0..1 or -1..1 (table
    /// 2.9).
    #[inline]
    fn normalized(self) -> f32 {
        self.plain()
    }
}

/// `$wide` is a float type that holds twice the integer's range exactly.
macro_rules! integer_components {
    ($($integer:ty: $wide:ty),*) => {$(
        impl Component for $integer {
            #[inline]
            fn plain(self) -> f32 {
                self as f32
            }

            #[inline]
            fn normalized(self) -> f32 {
                let value = <$wide>::from(self);
                let max = <$wide>::from(Self::MAX);
                (if Self::MIN == 0 { value / max } else { (2.0 * value + 1.0) / (2.0 * max + 1.0) }) as f32
            }
        }
    )*};
}

integer_components!(i8: f32, u8: f32, i16: f32, u16: f32, i32: f64, u32: f64);

impl Component for f32 {
    #[inline]
    fn plain(self) -> f32 {
        self
    }
}

impl Component for f64 {
    #[inline]
    fn plain(self) -> f32 {
        self as f32
    }
}

/// Makes a slot, the four floats of one attribute, by taking the missing components from (0, 0, 0, 1).
#[inline(always)]
pub fn padded<const N: usize>(components: [f32; N]) -> Slot {
    let mut slot = [0.0, 0.0, 0.0, 1.0];
    slot[..N].copy_from_slice(&components);
    slot
}
