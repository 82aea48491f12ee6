//! Turns the context's state into the frame's, when a command needs it.
//!
//! Each of the frame's three states is rebuilt only after a command has touched it, and is added only if it
//! differs from the last. Blocks with equal states and constants then share one draw.

use std::ops::Range;
use std::sync::Arc;

use super::vertices::StoredDraws;
use super::{Context, GlResult};
use crate::base::push_with;
use crate::frame::{Attributes, Command, Draw, Frame, StateId, StoredMesh, TEXTURE_UNITS, VertexBlock};

/// A frame that holds more bytes than this is rendered early, so that a program that never presents
/// uses bounded memory.
const BUDGET: usize = 128 << 20;

#[derive(Default)]
pub struct Recorder {
    pub frame: Frame,
    pub shortcuts: Shortcuts,
    /// How many more vertices the last draw from the frame's own mesh has room for.
    pub draw_room: u32,
    /// Where the frame has the current states. Each is absent while it may be out of date.
    matrices: Option<StateId>,
    vertex_state: Option<StateId>,
    fragment_state: Option<StateId>,
    /// What the last vertex state reads, and the units that the last fragment state samples.
    inputs: Attributes,
    textured: [bool; TEXTURE_UNITS],
    /// What the frame's commands refer to outside its arenas: snapshots and stored meshes.
    held_bytes: usize,
    generation: u64,
}

/// How far immediate mode can write into the frame unchecked. Emptying the frame withdraws all of it.
#[derive(Default)]
pub struct Shortcuts {
    /// The vertices of the open block, which are the end of the frame's mesh.
    pub vertices: u32,
    /// The open block has memory for this many. It is 0 outside a block and while a list is compiled.
    pub vertex_limit: u32,
    /// The last command, if there is one, is a draw with the state and the layout of the next block.
    pub draw_is_open: bool,
}

impl Recorder {
    /// Some command ran that may have changed the state.
    #[inline]
    pub fn note_command(&mut self) {
        self.shortcuts.draw_is_open = false;
    }

    /// Empties `frame`, which has been rendered, or swapped for a spare one.
    pub fn restart(&mut self) {
        self.frame.clear();
        self.shortcuts = Shortcuts::default();
        (self.matrices, self.vertex_state, self.fragment_state) = (None, None, None);
        self.held_bytes = 0;
        self.generation += 1;
    }

    /// How often the frame has been emptied.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Gives `draw`'s one block to the last command, if that is a draw which differs in nothing else.
    fn merge(&mut self, draw: &Draw) -> bool {
        let Frame { commands, mesh, constants, .. } = &mut self.frame;
        let (Some(Command::Draw(last)), [.., previous, block]) = (commands.last_mut(), &*mesh.blocks) else {
            return false;
        };
        let key = |draw: &Draw| {
            let counter = draw.counter.as_ref().map(Arc::as_ptr);
            (draw.layout, draw.matrices, draw.vertex_state, draw.fragment_state, counter)
        };
        let (earlier, own) = constants.split_at(draw.first_constant as usize);
        let bits = bytemuck::cast_slice::<_, u32>;
        let merges = key(last) == key(draw)
            && last.stored.is_none()
            && block.vertex_count <= self.draw_room
            && last.blocks.end == draw.blocks.start
            && previous.slots(draw.layout).end == block.first_slot as usize
            && previous.indices().end == block.first_index as usize
            && bits(&earlier[last.first_constant as usize..]) == bits(own);
        if merges {
            last.blocks.end += 1;
            self.draw_room -= block.vertex_count;
            constants.truncate(draw.first_constant as usize);
        }
        merges
    }
}

/// The place of `state` in `states`, to which it is added unless it equals the last.
fn intern<T: PartialEq>(states: &mut Vec<T>, state: T) -> GlResult<StateId> {
    if states.last() != Some(&state) {
        states.try_reserve(1)?;
        states.push(state);
    }
    Ok(states.len() as StateId - 1)
}

impl Context {
    /// Adds a command. It renders the frame so far if that has grown too large, so it comes after
    /// everything that the command refers to has been put in the frame.
    #[inline(always)]
    pub fn record(&mut self, command: impl FnOnce() -> Command) -> GlResult {
        push_with(&mut self.recorder.frame.commands, command)?;
        self.render_if_full()
    }

    /// The frame may come to be the last owner of a texture level, image or mesh of this size. Renders the
    /// frame so far if those add up to too much.
    pub fn note_snapshot(&mut self, bytes: usize) -> GlResult {
        self.recorder.held_bytes += bytes;
        self.render_if_full()
    }

    #[inline(always)]
    fn render_if_full(&mut self) -> GlResult {
        if self.recorder.frame.bytes() + self.recorder.held_bytes > BUDGET {
            self.render_pending()?;
        }
        Ok(())
    }

    /// Readies the frame for a draw, and says which attributes that will read.
    pub fn prepare_draw(&mut self) -> GlResult<Attributes> {
        self.binding.check_drawable()?;
        self.render_if_full()?;
        if !self.vertices.is_rendering() {
            return Ok(self.traced_state().inputs());
        }
        self.state_ids()?;
        Ok(self.recorder.inputs)
    }

    /// Draws `block`, whose vertices store `layout` and are the end of the frame's mesh.
    pub fn record_block(&mut self, block: VertexBlock, layout: Attributes) -> GlResult {
        if !self.vertices.is_rendering() {
            self.trace_block(block, layout);
            return Ok(());
        }
        let place = self.recorder.frame.mesh.blocks.len() as u32;
        let draw = self.new_draw(None, place..place + 1, layout)?;
        self.recorder.frame.mesh.blocks.try_reserve(1)?;
        self.recorder.frame.mesh.blocks.push(block);
        if self.recorder.merge(&draw) {
            return Ok(());
        }
        self.recorder.draw_room = Draw::VERTICES.saturating_sub(block.vertex_count);
        self.record(|| Command::Draw(draw))
    }

    pub fn record_stored(&mut self, stored: &StoredDraws) -> GlResult {
        self.binding.check_drawable()?;
        if !self.vertices.is_rendering() {
            self.trace_stored(stored);
            return Ok(());
        }
        for blocks in stored.draws.iter() {
            let draw = self.new_draw(Some(stored.mesh.clone()), blocks.clone(), stored.layout)?;
            self.record(|| Command::Draw(draw))?;
        }
        // The frame may be a mesh's last owner, and the renderer needs memory for each time it is drawn.
        self.note_snapshot(stored.mesh.mesh.bytes())
    }

    /// A draw with the current state, whose constants are the end of the frame's.
    fn new_draw(
        &mut self,
        stored: Option<Arc<StoredMesh>>,
        blocks: Range<u32>,
        layout: Attributes,
    ) -> GlResult<Draw> {
        let [matrices, vertex_state, fragment_state] = self.state_ids()?;
        let constants = &mut self.recorder.frame.constants;
        let first_constant = constants.len() as u32;
        constants.try_reserve(Attributes::COUNT)?;
        constants.extend(self.vertices.current_slots(self.recorder.inputs - layout));
        let counter = self.vertices.sample_counter();
        Ok(Draw { stored, blocks, layout, first_constant, matrices, vertex_state, fragment_state, counter })
    }

    /// The current fragment state's place in the frame.
    pub fn fragment_state_id(&mut self) -> GlResult<StateId> {
        let changed = self.state.take_changed();
        let (units_changed, coordinates_changed) = self.textures.take_changed();
        let recorder = &mut self.recorder;
        recorder.matrices.take_if(|_| changed.matrices);
        recorder.vertex_state.take_if(|_| changed.vertex || coordinates_changed);
        recorder.fragment_state.take_if(|_| changed.fragment || units_changed);
        recorder.fragment_state.map_or_else(|| self.add_fragment_state(), Ok)
    }

    /// The places of the current matrices, vertex state and fragment state.
    fn state_ids(&mut self) -> GlResult<[StateId; 3]> {
        let fragment_state = self.fragment_state_id()?;
        let vertex_state =
            self.recorder.vertex_state.map_or_else(|| self.add_vertex_state(fragment_state), Ok)?;
        let matrices = match self.recorder.matrices {
            Some(id) => id,
            None => intern(&mut self.recorder.frame.matrices, self.state.matrices())?,
        };
        self.recorder.matrices = Some(matrices);
        Ok([matrices, vertex_state, fragment_state])
    }

    #[inline(never)]
    fn add_fragment_state(&mut self) -> GlResult<StateId> {
        let state = self.fragment_state();
        let textured = state.units.each_ref().map(Option::is_some);
        let recorder = &mut self.recorder;
        if std::mem::replace(&mut recorder.textured, textured) != textured {
            recorder.vertex_state = None;
        }
        Ok(*recorder.fragment_state.insert(intern(&mut recorder.frame.fragment_states, state)?))
    }

    #[inline(never)]
    fn add_vertex_state(&mut self, fragment_state: StateId) -> GlResult<StateId> {
        let state = self.vertex_state_for(&self.recorder.frame.fragment_states[fragment_state as usize]);
        let recorder = &mut self.recorder;
        recorder.inputs = state.inputs();
        Ok(*recorder.vertex_state.insert(intern(&mut recorder.frame.vertex_states, state)?))
    }
}
