//! Culls the blits, and the parts of blits, that later opaque sprites hide within one tile (of 128x64
//! pixels).

use super::bins::{Bin, BinnedCommand};
use super::command_info::CommandInfo;
use super::pass::RenderPass;
use crate::frame::{Command, Planes};
use crate::pixels::blit::OcclusionMask;
use crate::simd::{Simd, simd};

/// The parts of a tile that are hidden, as they add up from its last command back. Mask 0 hides nothing, and
/// each further mask adds one sprite to the mask before it. A `u8` can index them all.
pub type OcclusionMasks = [OcclusionMask; 1 << u8::BITS];

/// Gives each command in `bin` the index of the mask of what later sprites hide, and removes the blits that
/// are hidden altogether. The SIMD level serves only to let the compiler vectorise the operations on masks.
#[simd]
pub fn cull_hidden_blits<S: Simd>(
    _simd: S,
    pass: &RenderPass,
    infos: &[CommandInfo],
    bin: &mut Bin,
    masks: &mut OcclusionMasks,
) {
    // A bin lists its last command first. The commands that stay are moved up over those that go.
    let mut mask_index = 0;
    let mut kept_count = 0;
    let mut seen_count = 0;
    while let Some(&binned) = bin.commands.get(seen_count) {
        let command = &pass.commands[binned.command_index as usize];
        let mask = masks[usize::from(mask_index)];
        // These commands copy colours to another buffer, where no sprite hides them. So all that was drawn
        // before them is needed, and keeps mask 0.
        if matches!(command, Command::Accumulate(_) | Command::Swap) {
            break;
        }
        bin.commands[kept_count] = BinnedCommand { mask_index, ..binned };
        seen_count += 1;
        if let Command::Blit(blit) = command {
            let writes_only_color = infos[binned.command_index as usize].effect.writes == Planes::COLOR;
            if writes_only_color && mask.hides(blit.bounds.intersect(bin.area)) {
                continue;
            }
            if binned.is_occluder && mask_index < u8::MAX {
                mask_index += 1;
                masks[usize::from(mask_index)] = mask;
                masks[usize::from(mask_index)].add(&pass.frame.blits.get(blit), bin.area);
            }
        }
        kept_count += 1;
    }
    bin.commands.drain(kept_count..seen_count);
}
