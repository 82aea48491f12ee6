//! The planes of a surface.

use bytemuck::Pod;

use super::config::SurfaceConfig;
use super::history::chained;
use crate::base::{ALPHA, Fingerprint, Fingerprinter, OutOfMemory, Plane, Rect};
use crate::frame::Planes;

/// The planes of a surface, as rendered so far.
pub struct Framebuffer {
    pub color: Plane<u32>,
    pub front: Option<Plane<u32>>,
    pub depth: Option<Plane<u32>>,
    pub stencil: Option<Plane<u8>>,
    pub accum: Option<Plane<[f32; 4]>>,
}

impl Framebuffer {
    /// Transparent or opaque black, and zeros. The depth plane's first clear is the bins' to make.
    pub(super) fn new(width: i32, height: i32, config: SurfaceConfig) -> Result<Self, OutOfMemory> {
        fn optional<T: Pod>(
            is_wanted: bool,
            width: i32,
            height: i32,
        ) -> Result<Option<Plane<T>>, OutOfMemory> {
            is_wanted.then(|| Plane::new(width, height)).transpose()
        }
        let has = |plane: Planes| config.planes.contains(plane);
        let mut buffers = Self {
            color: Plane::new(width, height)?,
            front: optional(has(Planes::FRONT), width, height)?,
            depth: optional(has(Planes::DEPTH), width, height)?,
            stencil: optional(has(Planes::STENCIL), width, height)?,
            accum: optional(has(Planes::ACCUM), width, height)?,
        };
        if !config.alpha {
            buffers
                .front
                .iter_mut()
                .chain([&mut buffers.color])
                .for_each(|plane| plane.values_mut().fill(ALPHA));
        }
        Ok(buffers)
    }

    /// A fingerprint of what one plane has in `area`.
    pub(super) fn digest(&self, plane: Planes, area: Rect) -> Fingerprint {
        fn of<T: Pod>(plane: Option<&Plane<T>>, area: Rect) -> Fingerprint {
            let rows = plane.into_iter().flat_map(|plane| (area.y0..area.y1).map(|y| plane.row(y)));
            rows.map(|row| Fingerprinter::of_slice(&row[area.x0 as usize..area.x1 as usize])).fold(0, chained)
        }
        match plane {
            Planes::COLOR => of(Some(&self.color), area),
            Planes::FRONT => of(self.front.as_ref(), area),
            Planes::DEPTH => of(self.depth.as_ref(), area),
            Planes::STENCIL => of(self.stencil.as_ref(), area),
            _ => of(self.accum.as_ref(), area),
        }
    }
}
