//! Copies a background for several tiles at once.
//!
//! A background is too large for the cache. The processor fetches long rows ahead by itself, but a tile's rows
//! end before it has caught on.

use arrayvec::ArrayVec;

use super::bins::{Bin, Bins};
use super::shaping::Pass;
use crate::base::{Rect, SharedPlane};
use crate::frame::{BlitPaint, Command, Planes};
use crate::pixels::blit::BackgroundBlit;

/// Their colours are still in a cache of 1 MiB when the last one is painted.
const MOST_TILES: usize = 16;
/// Under more layers of solid sprites than this, most of a background is hidden, and a tile copies only the rest.
const MOST_LAYERS: usize = 4;

/// If the colours of `bin` start with a backdrop, draws it there and in the tiles on the right that start with
/// it too and are free, and takes it off their lists.
///
/// # Safety
/// `bin` is the locked one at `index`. No window on `color` exists but in a tile whose bin another thread has locked.
pub unsafe fn lay(pass: Pass, bins: &Bins, (index, bin): (usize, &mut Bin), color: &SharedPlane<u32>) {
    let Some((position, step)) = first_in_colour(pass, bin) else { return };
    let Command::Blit(blit) = &pass.commands[step as usize] else { return };
    let blit = pass.frame.blits.get(blit);
    if !matches!(blit.paint, BlitPaint::Copy) || BackgroundBlit::of(&blit, bin.area).is_none() {
        return;
    }
    bin.entries.remove(position);

    let (mut area, mut held) = (bin.area, ArrayVec::<_, { MOST_TILES - 1 }>::new());
    for mut next in bins.bins[index + 1..].iter().take(held.capacity()).map_while(|next| next.try_lock()) {
        let adjoins = next.area == Rect { x0: area.x1, x1: next.area.x1, ..area };
        match first_in_colour(pass, &next) {
            Some((position, first)) if adjoins && first == step => next.entries.remove(position),
            _ => break,
        };
        area.x1 = next.area.x1;
        held.push(next);
    }
    if let Some(backdrop) = BackgroundBlit::of(&blit, area) {
        // SAFETY: the area lies in tiles whose bins stay locked until the window is gone.
        backdrop.copy_rows(&mut unsafe { color.window(bins.grid.whole(index).union(area)) });
    }
}

/// The place and the step of the first entry, but for clears that leave the colours alone, if much of it will show.
fn first_in_colour(pass: Pass, bin: &Bin) -> Option<(usize, u32)> {
    if bin.solid_pixels > MOST_LAYERS * (bin.area.width() * bin.area.height()) as usize {
        return None;
    }
    let position = bin.entries.iter().rposition(|entry| {
        entry.live.contains(Planes::COLOR) || !matches!(pass.commands[entry.step as usize], Command::Clear(_))
    })?;
    Some((position, bin.entries[position].step))
}
