//! Arrays and images in the host's memory. A pointer is valid for whatever the call may touch, or null.

use std::ptr;
use std::sync::LazyLock;

use fastrand::Rng;
use tgl::ffi::*;

use crate::arguments::{Argument, Exactly, Number, Output};
use crate::host::{Host, get_integer};

pub const MAX_STRIDE: i32 = 64;
/// What can be read from a pointer to samples: enough for any 16-bit index at any stride.
const REACH: usize = (MAX_STRIDE as usize + 1) << 16;
/// How many places a pointer to samples may start at.
const STARTS: usize = 256;

fn pool<T: Number>(sample: fn(&mut Rng) -> f64) -> Vec<u8> {
    let rng = &mut Rng::with_seed(0);
    let period: Vec<T> = (0..1 << 14).map(|_| T::convert(sample(rng))).collect();
    let period: &[u8] = bytemuck::cast_slice(&period);
    period.repeat(REACH / period.len() + 2)
}

fn place(rng: &mut Rng) -> f64 {
    rng.f64() * 2.4 - 1.1
}

fn place_or_hostile(rng: &mut Rng) -> f64 {
    let hostile = [f64::NAN, f64::INFINITY, -1e38, 1e38, 1e9, 1e-40, 0.0];
    hostile.get(rng.usize(..64)).copied().unwrap_or_else(|| place(rng))
}

static NOISE: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<u8>(|rng| rng.u8(..).into()));
/// Mostly all zeros or all ones, which makes opaque and clear texels.
static STARK: LazyLock<Vec<u8>> =
    LazyLock::new(|| pool::<f64>(|rng| if rng.bool() { 0.0 } else { f64::from_bits(!0) }));
static SHORTS: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<i16>(|rng| rng.i8(-2..=2).into()));
static INTS: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<i32>(|rng| rng.i8(-2..=2).into()));
static INDICES: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<u32>(|rng| rng.u8(..24).into()));
static FLOATS: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<f32>(place));
static HOSTILE_FLOATS: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<f32>(place_or_hostile));
static DOUBLES: LazyLock<Vec<u8>> = LazyLock::new(|| pool::<f64>(place));

/// Values that are plausible for a type, or bytes that may be anything.
pub struct Samples(pub GLenum);

impl<T> Argument<*const T> for Samples {
    fn make(&self, host: &mut Host) -> *const T {
        let is_hostile = host.dice.turns_hostile();
        let pool = match self.0 {
            GL_FLOAT if is_hostile => &HOSTILE_FLOATS,
            _ if is_hostile => &NOISE,
            GL_FLOAT => &FLOATS,
            GL_DOUBLE => &DOUBLES,
            GL_SHORT => &SHORTS,
            GL_INT => &INTS,
            _ => host.dice.pick(&[&NOISE, &NOISE, &STARK]),
        };
        let start = host.dice.index(STARTS) * if host.dice.turns_hostile() { 1 } else { 8 };
        host.trace(format_args!("{:02x?}.., ", &pool[start..][..8]));
        pool[start..].as_ptr().cast()
    }
}

/// Samples of the type that is the call's argument at this position.
pub struct Typed(pub usize);

impl<T> Argument<*const T> for Typed {
    fn make(&self, host: &mut Host) -> *const T {
        Samples(host.arguments.numbers[self.0] as GLenum).make(host)
    }
}

/// An offset if a buffer object is bound to `binding`. It is small enough to count as null once that is deleted.
fn offset<T>(host: &mut Host, binding: GLenum) -> Option<*const T> {
    let offset = host.dice.pick(&[0, 0, 1, 8, 64, 1000]);
    (get_integer(binding) != 0).then(|| Exactly(ptr::without_provenance(offset)).make(host))
}

/// A vertex array.
pub struct Array<A>(pub A);

impl<T, A: Argument<*const T>> Argument<*const T> for Array<A> {
    fn make(&self, host: &mut Host) -> *const T {
        offset(host, GL_ARRAY_BUFFER_BINDING).unwrap_or_else(|| self.0.make(host))
    }
}

/// Indices below 2^16, of the type that is the call's last number.
pub struct Indices;

impl<T> Argument<*const T> for Indices {
    fn make(&self, host: &mut Host) -> *const T {
        if host.arguments.numbers.last() == Some(&GL_UNSIGNED_INT.into()) {
            // A buffer object's words could be anything. If one is bound, this is an offset far outside it.
            return INDICES[4 * host.dice.index(STARTS)..].as_ptr().cast();
        }
        offset(host, GL_ELEMENT_ARRAY_BUFFER_BINDING).unwrap_or_else(|| Samples(GL_UNSIGNED_BYTE).make(host))
    }
}

/// The storage modes that lengthen a row, an image and a stack of images.
pub const PACKING: [&[GLenum]; 3] = [
    &[GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS],
    &[GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_ROWS],
    &[GL_PACK_SKIP_IMAGES],
];
const UNPACKING: [&[GLenum]; 3] = [
    &[GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS],
    &[GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS],
    &[GL_UNPACK_SKIP_IMAGES],
];

/// An image in any format.
pub enum Image {
    /// Its sides are the call's arguments at these positions.
    Sides(std::ops::Range<usize>),
    Size([i32; 3]),
}

impl Image {
    /// At least as many bytes as it spans, unless that is too many.
    fn extent(&self, host: &Host, modes: [&[GLenum]; 3]) -> Option<usize> {
        const LARGEST_PIXEL: f64 = 16.0;
        let mut sides = match self {
            Self::Sides(positions) => host.arguments.numbers[positions.clone()].to_vec(),
            Self::Size(size) => size.map(f64::from).to_vec(),
        };
        sides.resize(sides.len().max(2), 1.0);
        let lengths = sides.iter().zip(modes).map(|(side, modes)| {
            side.max(1.0) + modes.iter().map(|&mode| f64::from(get_integer(mode))).sum::<f64>()
        });
        Some((LARGEST_PIXEL * lengths.product::<f64>()) as usize).filter(|&extent| extent <= REACH)
    }
}

impl<T> Argument<*const T> for Image {
    fn make(&self, host: &mut Host) -> *const T {
        if self.extent(host, UNPACKING).is_none() || host.dice.one_in(16) {
            return Exactly(ptr::null()).make(host);
        }
        let kind = host.arguments.numbers.last().map_or(GL_BITMAP, |&kind| kind as GLenum);
        Samples(kind).make(host)
    }
}

impl<T> Argument<*mut T> for Image {
    fn make(&self, host: &mut Host) -> *mut T {
        match self.extent(host, PACKING) {
            Some(extent) => Output(extent).make(host),
            None => Exactly(ptr::null_mut()).make(host),
        }
    }
}
