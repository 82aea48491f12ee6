//! Gives each command a fingerprint, a 128-bit hash of all its inputs, before any vertex is transformed.
//!
//! A draw has one fingerprint for each of its vertex blocks (one `glBegin` block or draw call), so a block that
//! moves among thousands damages only its own place. Whole draws are also looked up in a cache of the last frame's.
//! A draw that is found keeps its blocks' fingerprints and bounds, and is transformed only if it must be drawn.
//!
//! An input that is left out of a fingerprint shows as stale pixels. So a struct is either hashed whole by its
//! derived `Hash`, or taken apart here without `..`, which makes a new field fail to compile.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::command_info::CommandInfo;
use super::geometry_jobs::GeometryJobs;
use super::history::{CellHistory, chain, unique_key};
use super::pass::RenderPass;
use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, PeakUsage, Rect, release_vec};
use crate::frame::{Command, Draw, Effect, Frame, Mesh, PixelRect, PrimitiveMode, VertexBlock, VertexState};

/// After this many frames in a row in which most vertices were drawn with a state (matrices included) that the
/// frame before did not have, such vertices are no longer hashed. Under a moving camera they never match.
const MOVING_CAMERA_FRAMES: u32 = 3;

/// A frame with fewer vertices than this under new states never counts as one with a moving camera, since so few
/// are cheap to hash.
const MOVING_CAMERA_MIN_VERTICES: usize = 4096;

/// When one frame's cache has more blocks, draws and states than this, a new cache is started as if the frame had
/// ended. That bounds the memory of a program that never presents.
const MAX_CACHED_ITEMS: usize = 1 << 19;

/// A vertex block that reaches the screen.
#[derive(Clone, Copy)]
pub struct BlockFingerprint {
    /// The hash of the block's vertices and of the state that they are drawn with.
    pub fingerprint: Fingerprint,
    /// A rectangle around the pixels that the block's triangles can touch.
    pub bounds: Rect,
}

/// The fingerprint of a command, or where to find those of its vertex blocks.
#[derive(Clone)]
pub enum CommandFingerprint {
    /// One fingerprint stands for the whole command, within the command's bounds.
    Whole(Fingerprint),
    /// The command is a draw that the last frame had too, and `blocks` is a range of that frame's cached blocks.
    Cached { cache_key: Fingerprint, blocks: Range<u32> },
    /// The command is a new draw, whose blocks are hashed when the geometry stage has shown which are visible.
    /// It has no `cache_key` if its state is new too: the next frame is then unlikely to repeat it.
    PerBlock { state: StateFingerprint, cache_key: Option<Fingerprint> },
}

/// The hash of everything that a draw depends on, but for its vertex blocks.
#[derive(Clone, Copy, Hash)]
pub struct StateFingerprint {
    /// The hash of the state that every kind of primitive depends on.
    common: Fingerprint,
    /// The hash of the parameters of points and lines. It is kept apart because programs leave those set, and
    /// filled polygons must not be redrawn for that.
    points_and_lines: Fingerprint,
}

/// What is remembered of a draw for the next frame.
struct HashedDraw {
    /// The draw's part of [`DrawCache::blocks`].
    blocks: Range<u32>,
    /// A rectangle around all of those blocks.
    bounds: Rect,
}

/// The draws between two presents, which may be rendered in several passes.
#[derive(Default)]
struct DrawCache {
    /// The `common` fingerprint of every state that was drawn with.
    states: FxHashSet<Fingerprint>,
    /// The draws, each under the hash of its state and all of its vertex blocks.
    draws: FxHashMap<Fingerprint, HashedDraw>,
    blocks: Vec<BlockFingerprint>,
    vertex_count: usize,
    /// How many of the vertices were drawn with a state that the frame before did not have.
    new_state_vertex_count: usize,
}

/// The fingerprints of the current pass, and the caches of this frame's and the last frame's draws.
#[derive(Default)]
pub struct FrameFingerprints {
    hasher: Fingerprinter,
    /// The hash of each of the recorded frame's vertex states.
    vertex_states: Vec<StateFingerprint>,
    /// The hash of each of the recorded frame's fragment states.
    fragment_states: Vec<Fingerprint>,
    /// One fingerprint for each command of the pass.
    pub commands: Vec<CommandFingerprint>,
    last_frame: DrawCache,
    this_frame: DrawCache,
    /// How many frames in a row have drawn most of their vertices with new states.
    moving_camera_frames: u32,
    /// How much of the memory of the lists and caches recent frames have needed.
    usage: PeakUsage,
}

/// Hashed first, so that commands of different kinds never have the same bytes.
#[derive(Hash)]
#[repr(u8)]
enum CommandTag {
    Clear = 1,
    Accumulate,
    Swap,
    PixelRect,
}

impl DrawCache {
    fn item_count(&self) -> usize {
        self.states.len() + self.draws.len() + self.blocks.len()
    }

    /// The bytes in use, without spare capacity.
    fn bytes(&self) -> usize {
        self.states.len() * size_of::<Fingerprint>()
            + self.draws.len() * size_of::<(Fingerprint, HashedDraw)>()
            + size_of_val(&*self.blocks)
    }

    fn clear(&mut self) {
        let Self { states, draws, blocks, vertex_count, new_state_vertex_count } = self;
        states.clear();
        draws.clear();
        blocks.clear();
        *vertex_count = 0;
        *new_state_vertex_count = 0;
    }

    fn insert(
        &mut self,
        cache_key: Fingerprint,
        blocks: &[BlockFingerprint],
        bounds: Rect,
    ) -> Result<(), OutOfMemory> {
        self.blocks.try_reserve(blocks.len())?;
        let first_block = self.blocks.len() as u32;
        self.blocks.extend_from_slice(blocks);
        self.draws.insert(cache_key, HashedDraw { blocks: first_block..self.blocks.len() as u32, bounds });
        Ok(())
    }
}

impl FrameFingerprints {
    /// Hashes a recorded frame's states, once for all of its passes.
    pub fn hash_states(&mut self, frame: &Frame) -> Result<(), OutOfMemory> {
        self.vertex_states.clear();
        self.fragment_states.clear();
        self.vertex_states.try_reserve(frame.vertex_states.len())?;
        self.fragment_states.try_reserve(frame.fragment_states.len())?;
        self.vertex_states
            .extend(frame.vertex_states.iter().map(|state| hash_vertex_state(&mut self.hasher, state)));
        self.fragment_states.extend(frame.fragment_states.iter().map(|state| self.hasher.of(state)));
        Ok(())
    }

    /// Fills `self.commands` for a pass. Each draw that the last frame had too gets its bounds in `infos`.
    pub fn hash_commands(&mut self, pass: RenderPass, infos: &mut [CommandInfo]) -> Result<(), OutOfMemory> {
        let frame = pass.frame;
        let draw_count = pass.commands.iter().filter(|command| matches!(command, Command::Draw(_))).count();
        if self.this_frame.item_count() > MAX_CACHED_ITEMS {
            self.swap_caches();
        }
        self.this_frame.states.try_reserve(draw_count)?;
        self.this_frame.draws.try_reserve(draw_count)?;
        self.commands.clear();
        self.commands.try_reserve(pass.commands.len())?;

        for (command, info) in pass.commands.iter().zip(infos) {
            use CommandFingerprint::Whole;
            let fingerprint = match command {
                Command::Draw(draw) => self.hash_draw(frame, draw, info),
                Command::Blit(blit) => Whole(frame.blits.get(blit).fingerprint(&mut self.hasher)),
                Command::Clear(clear) => Whole(self.hasher.of(&(CommandTag::Clear, clear))),
                Command::Accumulate(command) => Whole(self.hasher.of(&(CommandTag::Accumulate, command))),
                Command::Swap => Whole(self.hasher.of(&CommandTag::Swap)),
                Command::Pixels(rect) => Whole(self.hash_pixel_rect(frame, rect)),
            };
            self.commands.push(fingerprint);
        }
        Ok(())
    }

    /// Adds every fingerprint of the pass to the cells that it reaches, and caches the draws for the next frame.
    /// The new draws must have been through the geometry stage.
    pub fn add_to_history(
        &mut self,
        infos: &[CommandInfo],
        geometry: &GeometryJobs,
        history: &mut CellHistory,
    ) -> Result<(), OutOfMemory> {
        for (fingerprint, info) in self.commands.iter().zip(infos) {
            let (blocks, cache_key) = match fingerprint {
                CommandFingerprint::Whole(fingerprint) => {
                    history.add(info.effect, *fingerprint, info.is_counted);
                    continue;
                }
                CommandFingerprint::Cached { cache_key, blocks } => {
                    (&self.last_frame.blocks[blocks.start as usize..blocks.end as usize], Some(*cache_key))
                }
                CommandFingerprint::PerBlock { cache_key, state: _ } => {
                    (geometry.blocks_of(info), *cache_key)
                }
            };
            for block in blocks {
                history.add(
                    Effect { bounds: block.bounds, ..info.effect },
                    block.fingerprint,
                    info.is_counted,
                );
            }
            if let Some(cache_key) = cache_key {
                self.this_frame.insert(cache_key, blocks, info.effect.bounds)?;
            }
        }
        Ok(())
    }

    /// Makes this frame's draws the ones that later draws are looked up among.
    pub fn swap_caches(&mut self) {
        std::mem::swap(&mut self.last_frame, &mut self.this_frame);
        self.this_frame.clear();
        let most_vertices = MOVING_CAMERA_MIN_VERTICES.max(self.last_frame.vertex_count / 4 * 3);
        let camera_moved = self.last_frame.new_state_vertex_count >= most_vertices;
        self.moving_camera_frames =
            if camera_moved { self.moving_camera_frames.saturating_add(1) } else { 0 };
    }

    /// Notes how much memory the pass that has just been hashed needed.
    pub fn note_usage(&mut self) {
        let state_bytes = size_of_val(&*self.vertex_states) + size_of_val(&*self.fragment_states);
        self.usage.note(state_bytes + size_of_val(&*self.commands) + self.this_frame.bytes());
    }

    /// Counts a presented frame. Frees everything if it has long been far too large, and says whether it did. The
    /// next frame's draws are then hashed afresh, which gives the same fingerprints and so causes no damage.
    pub fn release_if_unneeded(&mut self) -> bool {
        let is_unneeded = self.usage.end_frame();
        if is_unneeded {
            release_vec(&mut self.vertex_states);
            release_vec(&mut self.fragment_states);
            release_vec(&mut self.commands);
            release_vec(&mut self.last_frame.blocks);
            release_vec(&mut self.this_frame.blocks);
            *self = Self::default();
        }
        is_unneeded
    }

    /// Finds the cheapest way to identify a draw. If the last frame had it too, sets its bounds in `info`.
    #[inline]
    fn hash_draw(&mut self, frame: &Frame, draw: &Draw, info: &mut CommandInfo) -> CommandFingerprint {
        let Draw {
            stored,
            blocks,
            layout,
            // This is only a position in the frame. The constant attributes that are there get hashed.
            first_constant: _,
            stipple_counter,
            matrices,
            vertex_state,
            fragment_state,
            // An occlusion query changes no pixel, and the cells of a counted draw are never skipped.
            counter: _,
        } = draw;
        let StateFingerprint { common, points_and_lines } = self.vertex_states[*vertex_state as usize];
        let stages = [common, self.fragment_states[*fragment_state as usize]];
        let constants: &[u8] = bytemuck::cast_slice(frame.constants_of(draw));
        let common = self.hasher.of(&(
            stages,
            &frame.matrices[*matrices as usize],
            layout,
            constants,
            stipple_counter,
        ));
        let state = StateFingerprint { common, points_and_lines };

        let vertex_count = frame.vertex_count(draw);
        self.this_frame.states.insert(common);
        self.this_frame.vertex_count += vertex_count;
        if !self.last_frame.states.contains(&common) {
            self.this_frame.new_state_vertex_count += vertex_count;
            return if self.moving_camera_frames >= MOVING_CAMERA_FRAMES {
                CommandFingerprint::Whole(chain(common, unique_key()))
            } else {
                CommandFingerprint::PerBlock { state, cache_key: None }
            };
        }

        let cache_key = match stored {
            // A stored mesh never changes, so its version stands for its contents.
            Some(stored) => self.hasher.of(&(state, stored.version, blocks)),
            None => {
                let (mesh, blocks) = frame.blocks(draw);
                let slots = blocks[0].first_slot as usize..blocks[blocks.len() - 1].slots(*layout).end;
                let vertices = Fingerprinter::of_slice(&mesh.slots[slots]);
                self.hasher.of(&(state, vertices, BlockTopologies { mesh, blocks }))
            }
        };
        match self.last_frame.draws.get(&cache_key) {
            Some(cached) => {
                info.effect.bounds = cached.bounds;
                CommandFingerprint::Cached { cache_key, blocks: cached.blocks.clone() }
            }
            None => CommandFingerprint::PerBlock { state, cache_key: Some(cache_key) },
        }
    }

    fn hash_pixel_rect(&mut self, frame: &Frame, rect: &PixelRect) -> Fingerprint {
        let PixelRect {
            placement,
            // These two are only positions in the frame. The image and the attributes that are there get hashed.
            first_pixel: _,
            first_constant: _,
            fragment_state,
            // An occlusion query changes no pixel, and the cells of a counted command are never skipped.
            counter: _,
        } = rect;
        let state = self.fragment_states[*fragment_state as usize];
        let attributes = bytemuck::bytes_of(frame.raster_attributes(rect));
        let image = Fingerprinter::of_slice(frame.image(rect));
        self.hasher.of(&(CommandTag::PixelRect, state, placement, attributes, image))
    }
}

fn hash_vertex_state(hasher: &mut Fingerprinter, state: &VertexState) -> StateFingerprint {
    let VertexState {
        viewport,
        clip_planes,
        normals,
        lighting,
        secondary_color,
        fog,
        coordinates,
        flat,
        points,
        lines,
        polygons,
    } = state;
    let common =
        (viewport, clip_planes, normals, lighting, secondary_color, fog, coordinates, flat, polygons);
    StateFingerprint { common: hasher.of(&common), points_and_lines: hasher.of(&(points, lines)) }
}

/// Hashes how some vertex blocks join their vertices into primitives, but not the vertices themselves.
struct BlockTopologies<'a> {
    mesh: &'a Mesh,
    blocks: &'a [VertexBlock],
}

impl Hash for BlockTopologies<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for block in self.blocks {
            hasher.write_u64(pack_block_header(block));
            if block.index_count > 0 {
                hasher.write_u128(Fingerprinter::of_slice(&self.mesh.indices[block.indices()]));
            }
        }
    }
}

/// Packs a block's mode, its number of vertices and whether it has indices into one word.
fn pack_block_header(block: &VertexBlock) -> u64 {
    // The positions in the mesh do not matter. The callers hash the vertices and the indices that are there.
    // The links only decide the stipple counter of the draw, which is hashed.
    let VertexBlock { mode, links: _, first_slot: _, vertex_count, first_index: _, index_count } = *block;
    u64::from(vertex_count) << 8 | u64::from(index_count > 0) << 7 | mode as u64
}

/// The fingerprint of one vertex block of a draw, where `block_index` counts from the draw's first block. A stored
/// mesh remembers the part that does not depend on the state.
pub fn fingerprint_block(
    frame: &Frame,
    draw: &Draw,
    state: StateFingerprint,
    block_index: usize,
) -> Fingerprint {
    let (mesh, blocks) = frame.blocks(draw);
    let block = &blocks[block_index];
    let hash_contents = || {
        let vertices = Fingerprinter::of_slice(&mesh.slots[block.slots(draw.layout)]);
        let without_indices = chain(vertices, pack_block_header(block).into());
        if block.index_count == 0 {
            without_indices
        } else {
            chain(without_indices, Fingerprinter::of_slice(&mesh.indices[block.indices()]))
        }
    };
    let contents = match &draw.stored {
        Some(stored) => {
            *stored.fingerprints[draw.blocks.start as usize + block_index].get_or_init(hash_contents)
        }
        None => hash_contents(),
    };
    let draws_points_or_lines = matches!(
        block.mode,
        PrimitiveMode::Points | PrimitiveMode::Lines | PrimitiveMode::LineLoop | PrimitiveMode::LineStrip
    ) || frame.vertex_states[draw.vertex_state as usize].polygons.has_outlines();
    let StateFingerprint { common, points_and_lines } = state;
    let relevant_state = if draws_points_or_lines { chain(common, points_and_lines) } else { common };
    chain(relevant_state, contents)
}
