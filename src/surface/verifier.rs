//! `TGL_DEBUG=verify`: draws every frame a second time with nothing skipped, and prints where the results
//! differ.

use std::fmt::LowerHex;

use bytemuck::Pod;

use crate::base::{OutOfMemory, Plane, Rect};
use crate::frame::{Frame, Planes};
use crate::settings::print;
use crate::tiles::{Demand, RenderOptions, Renderer};

/// Checks a renderer against a second one.
pub struct Verifier {
    /// The second renderer, which uses one thread and tracks no damage.
    reference: Renderer,
}

impl Verifier {
    /// A verifier for `checked`, which must not have drawn anything yet.
    pub fn new(checked: &Renderer) -> Result<Self, OutOfMemory> {
        let bounds = checked.bounds();
        let options = RenderOptions { dirty_rects: false, threads: 1, ..checked.options };
        let mut reference = Renderer::new(bounds.width(), bounds.height(), checked.config(), options)?;
        reference.answers_queries = false;
        Ok(Self { reference })
    }

    /// Renders a frame that `checked` has just finished, and prints a line if a command's samples were
    /// counted differently for an occlusion query.
    pub fn render(&mut self, checked: &Renderer, frame: &Frame) -> Result<(), OutOfMemory> {
        let _ = self.reference.render(frame, Demand::Everything)?;
        let mut counts = checked.sample_counts().zip(self.reference.sample_counts());
        if let Some((count, expected)) = counts.find(|(count, expected)| count != expected) {
            print(format_args!("verify: a query counted {count} samples, and a full redraw {expected}"));
        }
        Ok(())
    }

    /// Gives the second renderer what the host wrote to `area` of the checked renderer's `colors`.
    pub fn copy_colors(&mut self, colors: &Plane<u32>, area: Rect) {
        let copy = self.reference.edit(area);
        let columns = area.x0 as usize..area.x1 as usize;
        for y in area.y0..area.y1 {
            copy.color.row_mut(y)[columns.clone()].copy_from_slice(&colors.row(y)[columns.clone()]);
        }
        copy.equalize_samples(Planes::COLOR, area);
    }

    /// Prints a line for each buffer in which the two renderers differ, and ends the second renderer's frame.
    pub fn end_frame(&mut self, checked: &mut Renderer) {
        // The second renderer tracks no damage, so it has no use for the number of damaged cells.
        self.reference.end_frame(0);
        let found = checked.buffers(checked.bounds());
        let expected = self.reference.buffers(self.reference.bounds());
        let differences = [
            ("colour", Planes::COLOR, difference(Some(&found.color), Some(&expected.color))),
            ("front", Planes::FRONT, difference(found.front.as_ref(), expected.front.as_ref())),
            ("depth", Planes::DEPTH, difference(found.depth.as_ref(), expected.depth.as_ref())),
            ("stencil", Planes::STENCIL, difference(found.stencil.as_ref(), expected.stencil.as_ref())),
        ];
        let bounds = found.color.bounds();
        for (name, plane, difference) in differences {
            if let Some(difference) = difference {
                print(format_args!("verify: the {name} buffer differs from a full redraw {difference}"));
            } else if found.hash_samples(plane, bounds) != expected.hash_samples(plane, bounds) {
                print(format_args!("verify: the {name} buffer differs from a full redraw in its samples"));
            }
        }
    }
}

/// Says how many pixels of two buffers differ, and which is the first. Returns `None` if they are equal or
/// absent.
fn difference<T: Pod + Eq + LowerHex>(
    found: Option<&Plane<T>>,
    expected: Option<&Plane<T>>,
) -> Option<String> {
    let found = found?;
    let expected = expected?;
    let mut wrong_count = 0;
    let mut first_wrong = None;
    for y in (0..found.bounds().y1).filter(|&y| found.row(y) != expected.row(y)) {
        for (x, (value, expected_value)) in found.row(y).iter().zip(expected.row(y)).enumerate() {
            if value != expected_value {
                wrong_count += 1;
                first_wrong.get_or_insert_with(|| format!("({x}, {y}): {value:#x} for {expected_value:#x}"));
            }
        }
    }
    first_wrong.map(|first_wrong| format!("in {wrong_count} pixels, first at {first_wrong}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_counted_and_located() {
        let mut found = Plane::<u8>::new(40, 3).unwrap();
        let expected = Plane::<u8>::new(40, 3).unwrap();
        assert_eq!(difference(Some(&found), Some(&expected)), None);
        found.row_mut(1)[38..].fill(7);
        let message = difference(Some(&found), Some(&expected));
        assert_eq!(message.as_deref(), Some("in 2 pixels, first at (38, 1): 0x7 for 0x0"));
    }
}
