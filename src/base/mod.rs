//! Small things that every layer shares, and that know nothing of OpenGL.

mod fingerprint;
#[allow(unsafe_code)]
mod pages;
#[allow(unsafe_code)]
mod plane;
mod rect;
mod version;

pub use fingerprint::{Exact, Fingerprint, Fingerprinter};
use pages::ask_for_huge_pages;
pub use plane::{Plane, Window};
pub use rect::Rect;
pub use version::Version;

/// The largest width and height of a surface.
pub const MAX_SURFACE_SIZE: i32 = 16384;

/// The depth of the far plane. Depths are 24-bit integers in a `u32`.
pub const DEPTH_MAX: u32 = (1 << 24) - 1;

/// The alpha bits of a colour. Colours are `0xAARRGGBB` with straight alpha, in every layer.
pub const ALPHA: u32 = 0xff00_0000;

/// An allocation whose size the caller chose has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl From<std::collections::TryReserveError> for OutOfMemory {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self
    }
}

/// `count` zeros. Large allocations cost no memory until they are written.
pub fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let values = bytemuck::try_zeroed_vec(count).map_err(|()| OutOfMemory)?;
    ask_for_huge_pages(&values);
    check_headroom().map(|()| values)
}

/// Fails when memory has all but run out. `Box::new` and `Arc::new` cannot fail, only abort, so this goes before
/// one that the host can repeat without end. It leaves room for the error's message too.
pub fn check_headroom() -> Result<(), OutOfMemory> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(16 << 10).map_err(|_| OutOfMemory)?;
    // Otherwise the compiler removes the allocation.
    std::hint::black_box(probe);
    Ok(())
}

/// Clamps red, green, blue and alpha to 0..1, NaN to 0, and rounds them into `0xAARRGGBB`.
pub fn pack_color(rgba: [f32; 4]) -> u32 {
    let [r, g, b, a] = rgba.map(|channel| (channel * 255.0 + 0.5) as u8);
    u32::from_be_bytes([a, r, g, b])
}

/// Red, green, blue and alpha of `0xAARRGGBB`, in 0..1.
pub fn unpack_color(color: u32) -> [f32; 4] {
    let [a, r, g, b] = color.to_be_bytes();
    [r, g, b, a].map(|channel| f32::from(channel) / 255.0)
}

/// Clamps a depth to 0..1, NaN to 0, and rounds it to the depth buffer's scale.
pub fn pack_depth(depth: f64) -> u32 {
    ((depth * f64::from(DEPTH_MAX) + 0.5) as u32).min(DEPTH_MAX)
}
