//! Multisampling: drawing into a tile whose pixels have four samples each (section 3.2.1).
//!
//! A fragment is shaded once, at its pixel's centre, by the same stages as on any surface. Its coverage, its
//! depth and stencil tests and its blending go sample by sample.
//!
//! Pixels are grouped into aligned blocks of 4x4. While each pixel of a block has four equal samples, the
//! surface's plane holds them as one value. A block is *expanded* when that ends: `store` then has its samples,
//! as four vectors side by side. When a tile has been drawn, its expanded blocks are *resolved*, which gives the
//! planes the mean colour, and the depth and the stencil value of sample 0. So whatever reads a surface sees no
//! samples, and a clear only fills the planes and forgets the expanded blocks.
//!
//! `pipeline` and `stages` take triangles through `coverage`, `depth_stencil` and `output`. `commands` runs
//! clears, blits and all else on the kernels that know nothing of samples.

mod block;
mod commands;
mod coverage;
mod depth_stencil;
mod output;
mod pipeline;
mod stages;
mod store;

pub(super) use block::{SampleBlock, SampleMask};
pub use commands::{equalize, resolve, run_on_all_samples};
pub use store::TileSamples;
