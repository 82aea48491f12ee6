//! Finds the part of a zoomed image that can reach the surface. Recording only that part bounds the memory
//! and the work of drawing it.

use std::ops::Range;

/// One axis of the image that is recorded in place of the caller's.
///
/// A magnified axis is cropped. A minified one is sampled once for each pixel of the surface, since even its
/// visible part can have any number of pixels.
pub struct VisibleAxis {
    /// Where the recorded image starts, in window coordinates.
    pub origin: f32,
    /// The size of a recorded pixel in the window.
    pub zoom: f32,
    /// The number of recorded pixels.
    pub count: u32,
    /// The caller's pixel at which a cropped axis starts, or `None` for a sampled axis.
    first: Option<u32>,
    /// Only a sampled axis needs this. It is not in an enum with `first`, because the optimiser computes with
    /// it ahead of the test, and valgrind then reports the use of unset bytes.
    source: ZoomedAxis,
}

/// One axis of the caller's whole image.
struct ZoomedAxis {
    origin: f64,
    zoom: f64,
    /// The index of the image's last pixel.
    last: u32,
}

impl ZoomedAxis {
    /// The image's pixel that covers the centre of the window's pixel `pixel`. A centre on an edge belongs to
    /// the pixel above it or to its right, whatever the sign of the zoom (section 3.6.4).
    fn covering(&self, pixel: f64) -> u32 {
        let position = (pixel + 0.5 - self.origin) / self.zoom;
        let index = if self.zoom > 0.0 { position.floor() } else { position.ceil() - 1.0 };
        (index as u32).min(self.last)
    }
}

impl VisibleAxis {
    /// Cuts down `count` pixels that start at `origin` to those that cover the window's pixels in `visible`.
    /// Returns `None` if none do.
    pub fn new(origin: f32, zoom: f32, count: u32, visible: Range<i32>) -> Option<Self> {
        if !origin.is_finite() || !zoom.is_finite() {
            return None;
        }
        let origin = f64::from(origin);
        let zoom = f64::from(zoom);
        let far = origin + zoom * f64::from(count);
        let start = (origin.min(far) - 0.5).ceil().max(visible.start.into());
        let end = (origin.max(far) - 0.5).ceil().min(visible.end.into());
        if start >= end {
            return None;
        }
        let source = ZoomedAxis { origin, zoom, last: count - 1 };
        if zoom.abs() < 1.0 {
            let count = (end - start) as u32;
            return Some(Self { origin: start as f32, zoom: 1.0, count, first: None, source });
        }
        let at_start = source.covering(start);
        let at_end = source.covering(end - 1.0);
        let first = at_start.min(at_end);
        Some(Self {
            origin: (origin + zoom * f64::from(first)) as f32,
            zoom: zoom as f32,
            count: at_start.abs_diff(at_end) + 1,
            first: Some(first),
            source,
        })
    }

    /// The pixel of the caller's image that becomes pixel `index` of the recorded one.
    pub fn source_pixel(&self, index: u32) -> u32 {
        match self.first {
            Some(first) => first + index,
            None => self.source.covering(f64::from(self.origin) + f64::from(index)),
        }
    }

    /// How many recorded pixels at a time are neighbours in the caller's image too.
    pub fn run_length(&self) -> u32 {
        if self.first.is_some() { self.count } else { 1 }
    }
}
