//! `TGL_DEBUG=verify`: a second renderer that skips nothing, to check the first against.

use std::fmt::LowerHex;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use crate::base::{OutOfMemory, Plane, Rect};
use crate::frame::{Command, Frame, SampleCounter};
use crate::settings::print;
use crate::tiles::{RenderOptions, Renderer};

pub struct Verifier {
    reference: Renderer,
}

impl Verifier {
    /// For a renderer that has drawn nothing yet.
    pub fn new(checked: &Renderer) -> Result<Self, OutOfMemory> {
        let (bounds, options) =
            (checked.bounds(), RenderOptions { dirty_rects: false, threads: 1, ..checked.options });
        Ok(Self { reference: Renderer::new(bounds.width(), bounds.height(), checked.config(), options)? })
    }

    /// Renders `frame` with both renderers. Queries count only what `checked` drew.
    pub fn render(&mut self, checked: &mut Renderer, frame: &Frame) -> Result<(), OutOfMemory> {
        let counts = || counters(frame).map(|counter| counter.load(Relaxed));
        let before: Vec<u64> = counts().collect();
        let outcome = self.reference.render(frame);
        let expected: Vec<u64> = counts().collect();
        counters(frame).zip(before).for_each(|(counter, count)| counter.store(count, Relaxed));
        checked.render(frame).and(outcome)?;
        if let Some((count, expected)) = counts().zip(expected).find(|(count, expected)| count != expected) {
            print(format_args!("verify: a query counted {count} samples, and a full redraw {expected}"));
        }
        Ok(())
    }

    /// Repeats what the host wrote to `area` of `colors`.
    pub fn copy_colors(&mut self, colors: &Plane<u32>, area: Rect) {
        let (copy, columns) = (&mut self.reference.edit(area).color, area.x0 as usize..area.x1 as usize);
        for y in area.y0..area.y1 {
            copy.row_mut(y)[columns.clone()].copy_from_slice(&colors.row(y)[columns.clone()]);
        }
    }

    /// Prints a line for each plane that differs.
    pub fn check(&mut self, checked: &mut Renderer) {
        let (found, expected) = (checked.buffers(), self.reference.buffers());
        let differences = [
            ("colour", difference(Some(&found.color), Some(&expected.color))),
            ("front", difference(found.front.as_ref(), expected.front.as_ref())),
            ("depth", difference(found.depth.as_ref(), expected.depth.as_ref())),
            ("stencil", difference(found.stencil.as_ref(), expected.stencil.as_ref())),
        ];
        for (plane, difference) in differences {
            if let Some(difference) = difference {
                print(format_args!("verify: the {plane} buffer differs from a full redraw {difference}"));
            }
        }
    }
}

fn counters(frame: &Frame) -> impl Iterator<Item = &SampleCounter> {
    frame.commands.iter().filter_map(|command| match command {
        Command::Draw(draw) => draw.counter.as_ref(),
        Command::Pixels(pixels) => pixels.counter.as_ref(),
        _ => None,
    })
}

fn difference<T: Pod + Eq + LowerHex>(
    found: Option<&Plane<T>>,
    expected: Option<&Plane<T>>,
) -> Option<String> {
    let (found, expected) = (found?, expected?);
    let rows = (0..found.bounds().y1).filter(|&y| found.row(y) != expected.row(y));
    let mut wrong = rows.flat_map(|y| {
        let pairs = found.row(y).iter().zip(expected.row(y)).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(move |(x, values)| (x, y, values))
    });
    let (x, y, (value, expected)) = wrong.next()?;
    Some(format!("in {} pixels, first at ({x}, {y}): {value:#x} for {expected:#x}", wrong.count() + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_counted_and_located() {
        let [mut found, expected] = [(); 2].map(|()| Plane::<u8>::new(40, 3).unwrap());
        assert_eq!(difference(Some(&found), Some(&expected)), None);
        found.row_mut(1)[38..].fill(7);
        let message = difference(Some(&found), Some(&expected));
        assert_eq!(message.as_deref(), Some("in 2 pixels, first at (38, 1): 0x7 for 0x0"));
    }
}
