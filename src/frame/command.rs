//! The things that a frame can do.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};

use super::{Attributes, ColorOutput, RecordedBlit, Slot, StateId, StoredMesh, TEXTURE_UNITS};
use crate::base::{Bitwise, Rect};

bitflags! {
    /// A set of a surface's buffers. A command names only those that the surface has.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Planes: u8 {
        /// The back buffer, or the only colour buffer.
        const COLOR = 1 << 0;
        /// The front buffer of a double-buffered surface.
        const FRONT = 1 << 1;
        const DEPTH = 1 << 2;
        const STENCIL = 1 << 3;
        const ACCUM = 1 << 4;
    }
}

/// Where a command can have an effect, and on what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// Within the surface.
    pub bounds: Rect,
    /// Planes that it tests, blends with or copies from.
    pub reads: Planes,
    pub writes: Planes,
    /// Those of `writes` in which it replaces every bit of every pixel of `bounds`.
    pub overwrites: Planes,
}

pub enum Command {
    Clear(Clear),
    Draw(Draw),
    Blit(RecordedBlit),
    Pixels(PixelRect),
    Accumulate(Accumulate),
    /// Copies the back buffer to the front one.
    Swap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clear {
    /// Within the surface.
    pub area: Rect,
    /// Its `op` is `Replace`.
    pub output: ColorOutput,
    pub color: u32,
    pub depth: Option<u32>,
    /// The value and the write mask.
    pub stencil: Option<(u8, u8)>,
    /// Red, green, blue and alpha, in -1..1.
    pub accum: Option<Bitwise<[f32; 4]>>,
}

/// The samples that passed the depth test in an occlusion query's commands, so far as they are rendered.
pub type SampleCounter = Arc<AtomicU64>;

/// Blocks with one state. It is the unit of geometry work, and suits the cache when it has no more than
/// [`Draw::VERTICES`] vertices.
pub struct Draw {
    /// Absent when the blocks are in the frame's own mesh.
    pub stored: Option<Arc<StoredMesh>>,
    /// Never empty. The blocks' vertices follow one another in the mesh, and so do their indices.
    pub blocks: Range<u32>,
    /// What each vertex stores. It has the position, and may have more than the state reads.
    pub layout: Attributes,
    /// Where `Frame::constants` has a slot for each of the state's inputs that `layout` lacks.
    pub first_constant: u32,
    pub matrices: StateId,
    pub vertex_state: StateId,
    pub fragment_state: StateId,
    pub counter: Option<SampleCounter>,
}

impl Draw {
    pub const VERTICES: u32 = 768;
}

/// `glDrawPixels`, `glCopyPixels` or `glBitmap`.
pub struct PixelRect {
    pub placement: PixelPlacement,
    /// Where `Frame::pixels` has the image, bottom row first.
    pub first_pixel: usize,
    /// Where `Frame::constants` has a [`RasterAttributes`].
    pub first_constant: u32,
    pub fragment_state: StateId,
    pub counter: Option<SampleCounter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelPlacement {
    pub kind: PixelKind,
    /// Neither is 0.
    pub size: [u32; 2],
    /// The corner of the first pixel, in OpenGL's window coordinates, with y from the bottom.
    pub origin: Bitwise<[f32; 2]>,
    pub zoom: Bitwise<[f32; 2]>,
    /// In 0..1.
    pub depth: Bitwise<f32>,
}

/// What the values of a pixel rectangle mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PixelKind {
    Color,
    Depth,
    /// Written straight to the stencil buffer, within the state's `clip`.
    Stencil {
        write_mask: u8,
    },
    /// Nonzero makes a fragment.
    Bitmap,
}

/// What the raster position gives to each fragment of a pixel rectangle.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RasterAttributes {
    pub color: Slot,
    /// The secondary colour's red, green and blue, then the fog distance.
    pub secondary_and_fog: Slot,
    pub coordinates: [Slot; TEXTURE_UNITS],
}

/// `glAccum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Accumulate {
    /// Within the surface.
    pub area: Rect,
    pub op: AccumOp,
    pub value: Bitwise<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AccumOp {
    /// From `COLOR` or `FRONT`.
    Accumulate(Planes),
    Load(Planes),
    Add,
    Multiply,
    /// The output's `op` is `Replace`.
    Return(ColorOutput),
}
