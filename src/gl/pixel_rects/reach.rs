//! The part of a zoomed image that can reach the surface, which bounds the work of drawing it.

use std::ops::Range;

/// One axis of the image that is recorded in place of the caller's.
///
/// A magnified axis is cropped. A minified one is sampled once for each pixel of the surface, since
/// cropping would leave it without bound.
pub struct Reach {
    /// In window coordinates.
    pub origin: f32,
    pub zoom: f32,
    pub count: u32,
    /// Where a cropped axis starts in the caller's image. `None` for a sampled one.
    first: Option<u32>,
    /// Set even when cropped: the optimiser samples ahead of the test, and valgrind reports unset operands.
    source: Source,
}

/// One axis of the caller's image.
struct Source {
    origin: f64,
    zoom: f64,
    last: u32,
}

impl Source {
    /// The pixel that covers the centre of window pixel `pixel`. A centre on an edge belongs to the pixel
    /// above it or to its right, whatever the sign of the zoom (section 3.6.4).
    fn covering(&self, pixel: f64) -> u32 {
        let position = (pixel + 0.5 - self.origin) / self.zoom;
        let index = if self.zoom > 0.0 { position.floor() } else { position.ceil() - 1.0 };
        (index as u32).min(self.last)
    }
}

impl Reach {
    /// For `count` pixels from `origin`, of which only those in `visible` matter. `None` if there are none.
    pub fn new(origin: f32, zoom: f32, count: u32, visible: Range<i32>) -> Option<Self> {
        if !origin.is_finite() || !zoom.is_finite() {
            return None;
        }
        let (origin, zoom) = (f64::from(origin), f64::from(zoom));
        let far = origin + zoom * f64::from(count);
        let start = (origin.min(far) - 0.5).ceil().max(visible.start.into());
        let end = (origin.max(far) - 0.5).ceil().min(visible.end.into());
        if start >= end {
            return None;
        }
        let source = Source { origin, zoom, last: count - 1 };
        if zoom.abs() < 1.0 {
            let count = (end - start) as u32;
            return Some(Self { origin: start as f32, zoom: 1.0, count, first: None, source });
        }
        let [a, b] = [start, end - 1.0].map(|pixel| source.covering(pixel));
        let first = a.min(b);
        Some(Self {
            origin: (origin + zoom * f64::from(first)) as f32,
            zoom: zoom as f32,
            count: a.abs_diff(b) + 1,
            first: Some(first),
            source,
        })
    }

    /// The pixel of the caller's image that is the `index`th of the recorded one.
    pub fn source(&self, index: u32) -> u32 {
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
