//! Copies an opaque background image into several neighbouring tiles (of 128x64 pixels) at once.
//!
//! A background is too large for the cache. The processor prefetches long rows by itself, but one tile's rows
//! end before it has noticed the pattern.

use arrayvec::ArrayVec;

use super::bins::{Bin, Bins};
use super::pass::RenderPass;
use crate::base::{Rect, SharedPlane};
use crate::frame::{BlitPaint, Command, Planes};
use crate::pixels::blit::BackgroundBlit;

/// The most tiles in one copy. Their colours are still in a cache of 1 MiB when the last of them is drawn.
const MAX_TILES: usize = 16;

/// Under more layers of opaque sprites than this, most of a background is hidden. Each tile then does better
/// to copy only the part that shows.
const MAX_OCCLUDER_LAYERS: usize = 4;

/// The first command that matters to a tile's colours.
struct FirstColorCommand {
    /// The command's position in the tile's bin.
    position: usize,
    /// The command's position in the pass.
    command_index: u32,
}

/// If the tile's colours start with a background blit, draws that blit and takes it out of `bin`. The same
/// copy serves the tiles to the right, for as long as they start with that blit too and no thread has locked
/// them.
///
/// # Safety
/// `bin` is the bin of tile `tile_index`, which the caller has locked. Every view on `color` that exists lies
/// in tiles whose bins another thread has locked.
pub unsafe fn copy_across_tiles(
    pass: RenderPass,
    bins: &Bins,
    tile_index: usize,
    bin: &mut Bin,
    color: &SharedPlane<u32>,
) {
    let Some(first) = first_color_command(pass, bin) else { return };
    let Command::Blit(blit) = &pass.commands[first.command_index as usize] else { return };
    let blit = pass.frame.blits.get(blit);
    if !matches!(blit.paint, BlitPaint::Copy) || BackgroundBlit::of(&blit, bin.area).is_none() {
        return;
    }
    bin.commands.remove(first.position);

    let columns = bins.grid.columns();
    let end_of_row = (tile_index / columns + 1) * columns;
    let mut area = bin.area;
    let mut locked_neighbours = ArrayVec::<_, { MAX_TILES - 1 }>::new();
    for neighbour in bins.bins[tile_index + 1..end_of_row].iter().take(locked_neighbours.capacity()) {
        let Some(mut neighbour) = neighbour.try_lock() else { break };
        let Some(neighbours_first) = first_color_command(pass, &neighbour) else { break };
        let continues_area = neighbour.area == Rect { x0: area.x1, x1: neighbour.area.x1, ..area };
        if !continues_area || neighbours_first.command_index != first.command_index {
            break;
        }
        neighbour.commands.remove(neighbours_first.position);
        area.x1 = neighbour.area.x1;
        locked_neighbours.push(neighbour);
    }

    if let Some(background) = BackgroundBlit::of(&blit, area) {
        let last_tile_index = tile_index + locked_neighbours.len();
        let locked_tiles =
            bins.grid.unclipped_rect(tile_index).union(bins.grid.unclipped_rect(last_tile_index));
        // SAFETY: the view is exactly the tiles, all in one row, whose bins this thread has locked, and they
        // stay locked until it is gone. The caller promises that no other view reaches into them.
        background.copy_rows(&mut unsafe { color.view(locked_tiles) });
    }
}

/// Finds a tile's first command, passing over clears that leave the colours alone. Returns `None` if sprites
/// will hide most of what that command draws.
fn first_color_command(pass: RenderPass, bin: &Bin) -> Option<FirstColorCommand> {
    if bin.occluder_pixels > MAX_OCCLUDER_LAYERS * (bin.area.width() * bin.area.height()) as usize {
        return None;
    }
    // A bin lists its first command last.
    let position = bin.commands.iter().rposition(|binned| {
        binned.live_planes.contains(Planes::COLOR)
            || !matches!(pass.commands[binned.command_index as usize], Command::Clear(_))
    })?;
    Some(FirstColorCommand { position, command_index: bin.commands[position].command_index })
}
