//! Notices a program that writes to textures between its draws, as one with dynamic light maps does.
//!
//! A write copies the whole level if a recorded draw holds it. That keeps the frame in one pass, which can be
//! skipped. But once the copies cost more than drawing would, it is cheaper to render before each write.

use crate::base::Rect;

/// Copying less than this is quick on any surface.
const LEAST_BYTES: usize = 4 << 20;

/// Drawing a pixel takes about as long as copying this much.
const BYTES_PER_PIXEL: usize = 16;

#[derive(Default)]
pub struct Waste {
    /// The recorder's, after the last write.
    generation: u64,
    /// What has been copied in that frame, and not overwritten at once.
    bytes: usize,
    is_too_much: bool,
}

impl Waste {
    pub fn is_too_much(&self, generation: u64) -> bool {
        self.is_too_much && generation == self.generation
    }

    /// Notes a write, with the recorder's generations before and after it. They differ if it had the frame rendered.
    pub fn add(&mut self, bytes: usize, [before, after]: [u64; 2], surface: Rect) {
        let goes_on = self.is_too_much(before) || before != after;
        self.bytes = bytes + if before == self.generation { self.bytes } else { 0 };
        let pixels = surface.width() as usize * surface.height() as usize;
        self.is_too_much = goes_on || self.bytes > LEAST_BYTES.max(BYTES_PER_PIXEL * pixels);
        self.generation = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_add_up_within_a_frame_and_the_verdict_lasts_until_its_end() {
        let (mut waste, surface) = (Waste::default(), Rect::new(0, 0, 1024, 1024));
        for frame in 0..3 {
            waste.add(10 << 20, [frame; 2], surface);
            assert!(!waste.is_too_much(frame));
        }
        waste.add(10 << 20, [2; 2], surface);
        assert!(waste.is_too_much(2));
        waste.add(0, [2, 3], surface);
        assert!(waste.is_too_much(3));
        assert!(!waste.is_too_much(4));
    }
}
