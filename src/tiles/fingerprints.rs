//! Names each piece of a frame by what it would draw, before any vertex is transformed.
//!
//! Cells take the fingerprints of single blocks, so one block that moves among thousands dirties only
//! its own place. Whole draws are looked up among the last frame's, and those found keep their pieces and
//! bounds, and need no geometry unless a dirty cell needs their pixels.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{History, chained, fresh};
use super::shaping::Shaper;
use super::step::Step;
use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, Rect};
use crate::frame::{
    Command, Draw, Effect, Frame, LineParams, Mesh, PointParams, PrimitiveMode, VertexBlock, VertexState,
};

/// Frames in a row in which most vertices came under new states, after which such vertices are no longer
/// hashed: under a moving camera, they never match.
const RESTLESS_FRAMES: u32 = 3;

/// Fewer vertices than this are always worth hashing.
const RESTLESS_VERTICES: usize = 4096;

/// The most pieces, draws and states that are remembered as one frame's, since a program may never present.
const MOST_REMEMBERED: usize = 1 << 19;

/// One block of a draw that reaches the screen.
#[derive(Clone, Copy)]
pub struct Piece {
    pub fingerprint: Fingerprint,
    pub bounds: Rect,
}

/// How a command's pieces are found.
#[derive(Clone)]
pub enum Naming {
    /// It is one piece, with the step's bounds.
    Whole(Fingerprint),
    /// It is a draw of the last frame, whose pieces these are.
    Known { content: Fingerprint, pieces: Range<u32> },
    /// It is a draw whose blocks are to be hashed. `content` is absent if its state is new.
    Blocks { state: DrawState, content: Option<Fingerprint> },
}

/// Everything that a draw depends on but its blocks.
#[derive(Clone, Copy, Hash)]
pub struct DrawState {
    common: Fingerprint,
    /// The state of points and lines. Programs leave it set, and filled polygons must not notice.
    strokes: Fingerprint,
}

/// The draws of one frame, which a read in its middle cuts into several passes.
#[derive(Default)]
struct Memory {
    states: FxHashSet<Fingerprint>,
    draws: FxHashMap<Fingerprint, (Range<u32>, Rect)>,
    pieces: Vec<Piece>,
    vertices: usize,
    /// Those that came under new states.
    restless_vertices: usize,
}

#[derive(Default)]
pub struct Fingerprints {
    hasher: Fingerprinter,
    vertex_states: Vec<DrawState>,
    fragment_states: Vec<Fingerprint>,
    /// One for each command of the pass.
    pub namings: Vec<Naming>,
    last: Memory,
    current: Memory,
    restless_frames: u32,
}

impl Fingerprints {
    /// Hashes the recorded states, once for all passes that use them.
    pub fn hash_states(&mut self, frame: &Frame) -> Result<(), OutOfMemory> {
        self.vertex_states.clear();
        self.fragment_states.clear();
        self.vertex_states.try_reserve(frame.vertex_states.len())?;
        self.fragment_states.try_reserve(frame.fragment_states.len())?;
        self.vertex_states.extend(frame.vertex_states.iter().map(|state| {
            let filled =
                VertexState { points: PointParams::default(), lines: LineParams::default(), ..state.clone() };
            DrawState {
                common: self.hasher.of(&filled),
                strokes: self.hasher.of(&(state.points, state.lines)),
            }
        }));
        self.fragment_states.extend(frame.fragment_states.iter().map(|state| self.hasher.of(state)));
        Ok(())
    }

    /// Fills `namings`, and gives known draws their bounds.
    pub fn name(
        &mut self,
        frame: &Frame,
        commands: &[Command],
        steps: &mut [Step],
    ) -> Result<(), OutOfMemory> {
        let draw_count = commands.iter().filter(|command| matches!(command, Command::Draw(_))).count();
        let Memory { states, draws, pieces, .. } = &self.current;
        if states.len() + draws.len() + pieces.len() > MOST_REMEMBERED {
            self.end_frame();
        }
        self.current.states.try_reserve(draw_count)?;
        self.current.draws.try_reserve(draw_count)?;
        self.namings.clear();
        self.namings.try_reserve(commands.len())?;

        for (command, step) in commands.iter().zip(steps) {
            let naming = match command {
                Command::Draw(draw) => {
                    let (state, count) = (self.state_of(frame, draw), frame.vertex_count(draw));
                    self.current.states.insert(state.common);
                    self.current.vertices += count;
                    if self.last.states.contains(&state.common) {
                        self.look_up(frame, draw, state, step)
                    } else {
                        self.current.restless_vertices += count;
                        let is_hopeless = self.restless_frames >= RESTLESS_FRAMES;
                        if is_hopeless {
                            Naming::Whole(chained(state.common, fresh()))
                        } else {
                            Naming::Blocks { state, content: None }
                        }
                    }
                }
                Command::Blit(blit) => Naming::Whole(frame.blits.get(blit).fingerprint(&mut self.hasher)),
                Command::Clear(clear) => Naming::Whole(self.hasher.of(&(1u8, clear))),
                Command::Accumulate(command) => Naming::Whole(self.hasher.of(&(2u8, command))),
                Command::Swap => Naming::Whole(self.hasher.of(&3u8)),
                Command::Pixels(rect) => {
                    let (state, image) =
                        (self.fragment_states[rect.fragment_state as usize], frame.image(rect));
                    let attributes = bytemuck::bytes_of(frame.raster_attributes(rect));
                    Naming::Whole(self.hasher.of(&(
                        4u8,
                        state,
                        rect.placement,
                        attributes,
                        Fingerprinter::of_slice(image),
                    )))
                }
            };
            self.namings.push(naming);
        }
        Ok(())
    }

    /// Makes the draws so far those that later ones are looked up among.
    pub fn end_frame(&mut self) {
        std::mem::swap(&mut self.last, &mut self.current);
        let is_restless = self.last.restless_vertices >= RESTLESS_VERTICES.max(self.last.vertices / 4 * 3);
        self.restless_frames = if is_restless { self.restless_frames.saturating_add(1) } else { 0 };
        let Memory { states, draws, pieces, vertices, restless_vertices } = &mut self.current;
        states.clear();
        draws.clear();
        pieces.clear();
        (*vertices, *restless_vertices) = (0, 0);
    }

    fn state_of(&mut self, frame: &Frame, draw: &Draw) -> DrawState {
        let vertices = self.vertex_states[draw.vertex_state as usize];
        let states = [vertices.common, self.fragment_states[draw.fragment_state as usize]];
        let constants: &[u8] = bytemuck::cast_slice(frame.constants_of(draw));
        let common =
            self.hasher.of(&(states, &frame.matrices[draw.matrices as usize], draw.layout, constants));
        DrawState { common, ..vertices }
    }

    fn look_up(&mut self, frame: &Frame, draw: &Draw, state: DrawState, step: &mut Step) -> Naming {
        let content = match &draw.stored {
            Some(stored) => self.hasher.of(&(state, stored.version, &draw.blocks)),
            None => {
                let (mesh, blocks) = frame.blocks(draw);
                let (first, last) = (&blocks[0], &blocks[blocks.len() - 1]);
                let slots = Fingerprinter::of_slice(
                    &mesh.slots[first.first_slot as usize..last.slots(draw.layout).end],
                );
                self.hasher.of(&(state, slots, Outlines(mesh, blocks)))
            }
        };
        match self.last.draws.get(&content) {
            Some((pieces, bounds)) => {
                step.effect.bounds = *bounds;
                Naming::Known { content, pieces: pieces.clone() }
            }
            None => Naming::Blocks { state, content: Some(content) },
        }
    }

    /// Marks every piece in `history`, once the new draws have been shaped, and remembers the draws.
    pub fn mark(
        &mut self,
        steps: &[Step],
        shaper: &Shaper,
        history: &mut History,
    ) -> Result<(), OutOfMemory> {
        for (naming, step) in self.namings.iter().zip(steps) {
            let (pieces, content) = match naming {
                Naming::Whole(fingerprint) => {
                    history.mark(step.effect, *fingerprint, step.is_counted);
                    continue;
                }
                Naming::Known { content, pieces } => {
                    (&self.last.pieces[pieces.start as usize..pieces.end as usize], Some(*content))
                }
                Naming::Blocks { content, .. } => (shaper.pieces(step), *content),
            };
            for piece in pieces {
                history.mark(
                    Effect { bounds: piece.bounds, ..step.effect },
                    piece.fingerprint,
                    step.is_counted,
                );
            }
            if let Some(content) = content {
                let kept = &mut self.current.pieces;
                kept.try_reserve(pieces.len())?;
                self.current.draws.insert(
                    content,
                    (kept.len() as u32..(kept.len() + pieces.len()) as u32, step.effect.bounds),
                );
                kept.extend_from_slice(pieces);
            }
        }
        Ok(())
    }
}

/// All that blocks hold but their vertices.
struct Outlines<'a>(&'a Mesh, &'a [VertexBlock]);

impl std::hash::Hash for Outlines<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        for block in self.1 {
            state.write_u64(shape_of(block));
            if block.index_count > 0 {
                state.write_u128(Fingerprinter::of_slice(&self.0.indices[block.indices()]));
            }
        }
    }
}

fn shape_of(block: &VertexBlock) -> u64 {
    u64::from(block.vertex_count) << 8 | u64::from(block.index_count > 0) << 7 | block.mode as u64
}

/// The fingerprint of the `index`th block of a draw. A stored mesh keeps the part that is not from the state.
pub fn of_block(frame: &Frame, draw: &Draw, state: DrawState, index: usize) -> Fingerprint {
    let (mesh, blocks) = frame.blocks(draw);
    let block = &blocks[index];
    let compute = || {
        let vertices =
            chained(Fingerprinter::of_slice(&mesh.slots[block.slots(draw.layout)]), shape_of(block).into());
        if block.index_count == 0 {
            vertices
        } else {
            chained(vertices, Fingerprinter::of_slice(&mesh.indices[block.indices()]))
        }
    };
    let vertices = match &draw.stored {
        Some(stored) => *stored.fingerprints[draw.blocks.start as usize + index].get_or_init(compute),
        None => compute(),
    };
    let has_strokes = matches!(
        block.mode,
        PrimitiveMode::Points | PrimitiveMode::Lines | PrimitiveMode::LineLoop | PrimitiveMode::LineStrip
    ) || frame.vertex_states[draw.vertex_state as usize].polygons.has_outlines();
    chained(if has_strokes { chained(state.common, state.strokes) } else { state.common }, vertices)
}
