//! Recognises the draws and large blits that the last frame had too, before any vertex is transformed.
//!
//! One that is recognised replays its stored marks (its contributions to the keys of cells), and needs no
//! geometry unless its pixels must be drawn.
//!
//! An input that is left out of a fingerprint shows as stale pixels. So a struct is either hashed whole by
//! its derived `Hash`, or taken apart here without `..`, which makes a new field fail to compile.

use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHashSet;

use super::marks::CellMark;
use super::states::StateFingerprints;
use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, Rect, release_vec};
use crate::frame::{Draw, Frame, PrimitiveMode, VertexBlock};

/// The most marks that are stored for one frame, at 24 bytes each. Draws past that are hashed by primitive in
/// every frame, and are still skipped.
const MAX_STORED_MARKS: usize = 1 << 20;

/// When one frame has more states and draws than this, the rest count as another frame. That bounds the
/// memory of a program that never presents.
const MAX_STORED_ITEMS: usize = 1 << 19;

/// What is stored of a command for the next frame.
#[derive(Clone)]
pub struct StoredMarks {
    /// The command's part of [`FrameRecord::marks`].
    pub marks: Range<u32>,
    /// A rectangle around the pixels that the command can touch.
    pub bounds: Rect,
}

/// A command of a [`FrameRecord`].
struct RecordedCommand {
    /// The fingerprint of all its inputs.
    fingerprint: Fingerprint,
    /// It is `None` if the marks were not kept.
    stored: Option<StoredMarks>,
}

/// The draws and large blits between two presents.
#[derive(Default)]
pub struct FrameRecord {
    /// 32 bits of the fingerprint of every state that was drawn with, and of the texels of every set of
    /// images. These only say how a command has changed, so a false match does no harm.
    inputs: FxHashSet<u32>,
    commands: Vec<RecordedCommand>,
    /// The index in `commands` of each command, for which its fingerprint is the hash.
    command_indices: HashTable<u32>,
    marks: Vec<CellMark>,
}

impl FrameRecord {
    pub fn clear(&mut self) {
        let Self { inputs, commands, command_indices, marks } = self;
        inputs.clear();
        commands.clear();
        command_indices.clear();
        marks.clear();
    }

    /// Empties the record, and frees its memory.
    pub fn release(&mut self) {
        release_vec(&mut self.commands);
        release_vec(&mut self.marks);
        *self = Self::default();
    }

    /// The bytes in use, without spare capacity.
    pub fn bytes(&self) -> usize {
        (self.inputs.len() + self.command_indices.len()) * size_of::<u32>()
            + size_of_val(&*self.commands)
            + size_of_val(&*self.marks)
    }

    pub fn is_full(&self) -> bool {
        self.inputs.len() + self.commands.len() > MAX_STORED_ITEMS
    }

    /// Notes the fingerprint of a state or of some images' texels.
    #[inline]
    pub fn add_input(&mut self, fingerprint: Fingerprint) -> Result<(), OutOfMemory> {
        self.inputs.try_reserve(1)?;
        self.inputs.insert(fingerprint as u32);
        Ok(())
    }

    #[inline]
    pub fn has_input(&self, fingerprint: Fingerprint) -> bool {
        self.inputs.contains(&(fingerprint as u32))
    }

    /// Notes a command, with its marks if they are worth replaying.
    pub fn add_command(
        &mut self,
        fingerprint: Fingerprint,
        marks: Option<&[CellMark]>,
        bounds: Rect,
    ) -> Result<(), OutOfMemory> {
        let mut stored = None;
        if let Some(marks) = marks
            && self.marks.len() + marks.len() <= MAX_STORED_MARKS
        {
            self.marks.try_reserve(marks.len())?;
            let first = self.marks.len() as u32;
            self.marks.extend_from_slice(marks);
            stored = Some(StoredMarks { marks: first..self.marks.len() as u32, bounds });
        }
        let Self { commands, command_indices, .. } = self;
        commands.try_reserve(1)?;
        let hash_of = |&index: &u32| commands[index as usize].fingerprint as u64;
        command_indices.try_reserve(1, hash_of).map_err(|_| OutOfMemory)?;
        let is_same = |&index: &u32| commands[index as usize].fingerprint == fingerprint;
        if let Entry::Vacant(entry) = command_indices.entry(fingerprint as u64, is_same, hash_of) {
            entry.insert(commands.len() as u32);
            commands.push(RecordedCommand { fingerprint, stored });
        }
        Ok(())
    }

    /// Returns `None` if the frame had no such command, and `Some(None)` if it had one and kept no marks.
    #[inline]
    pub fn find_command(&self, fingerprint: Fingerprint) -> Option<&Option<StoredMarks>> {
        let is_same = |&index: &u32| self.commands[index as usize].fingerprint == fingerprint;
        let index = *self.command_indices.find(fingerprint as u64, is_same)?;
        Some(&self.commands[index as usize].stored)
    }

    #[inline]
    pub fn marks(&self, range: &Range<u32>) -> &[CellMark] {
        &self.marks[range.start as usize..range.end as usize]
    }
}

/// Returns a fingerprint of all that a draw depends on, but for its vertex blocks and its textures' texels.
#[inline]
pub fn hash_draw_state(
    frame: &Frame,
    draw: &Draw,
    states: &StateFingerprints,
    hasher: &mut Fingerprinter,
) -> Fingerprint {
    let Draw {
        // `hash_draw` adds the vertex blocks that these two name.
        stored: _,
        blocks: _,
        layout,
        // This is only a position in the frame. The constant attributes that are there get hashed.
        first_constant: _,
        matrices,
        vertex_state,
        fragment_state,
        counter,
        stipple_counter,
    } = draw;
    let is_filled = |block: &VertexBlock| {
        use PrimitiveMode::{LineLoop, LineStrip, Lines, Points};
        !matches!(block.mode, Points | Lines | LineLoop | LineStrip)
    };
    let only_polygons = frame.blocks(draw).1.iter().all(is_filled);
    let stages = [states.vertex_state(*vertex_state, only_polygons), states.fragment_state(*fragment_state)];
    let constants: &[u8] = bytemuck::cast_slice(frame.constants_of(draw));
    // A query changes no pixel, but the marks of a counted draw must keep the triangles that it hides itself.
    hasher.of(&(
        stages,
        &frame.matrices[*matrices as usize],
        layout,
        constants,
        stipple_counter,
        counter.is_some(),
    ))
}

/// Returns a fingerprint of a whole draw, given those of its state and of its textures' texels.
#[inline]
pub fn hash_draw(
    frame: &Frame,
    draw: &Draw,
    state: Fingerprint,
    texels: Fingerprint,
    hasher: &mut Fingerprinter,
) -> Fingerprint {
    if let Some(stored) = &draw.stored {
        // A stored mesh never changes, so its version stands for its contents.
        return hasher.of(&(state, texels, stored.version, &draw.blocks));
    }
    let (mesh, blocks) = frame.blocks(draw);
    let slots = blocks[0].first_slot as usize..blocks[blocks.len() - 1].slots(draw.layout).end;
    let vertices = Fingerprinter::of_slice(&mesh.slots[slots]);
    let indices = &mesh.indices[blocks[0].first_index as usize..][..frame.index_count(draw)];
    let topology = hasher.of_words(blocks.iter().map(|block| {
        // The positions in the mesh do not matter. The vertices and the indices that are there get hashed. The
        // links only decide the draw's stipple counter, which is part of its state.
        let VertexBlock { mode, links: _, first_slot: _, vertex_count, first_index: _, index_count } = *block;
        u64::from(index_count) << 32 | u64::from(vertex_count) << 8 | mode as u64
    }));
    hasher.of(&(state, texels, vertices, topology, Fingerprinter::of_slice(indices)))
}
