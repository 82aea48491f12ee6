//! The arenas of one frame.

use super::{Command, FragmentState, Matrices, Mesh, Slot, VertexState};

/// A position in one of a [`Frame`]'s lists of states.
pub type StateId = u32;

/// The commands since the last render, and everything that they refer to.
#[derive(Default)]
pub struct Frame {
    pub commands: Vec<Command>,
    pub matrices: Vec<Matrices>,
    pub vertex_states: Vec<VertexState>,
    pub fragment_states: Vec<FragmentState>,
    /// The vertices of draws that have no stored mesh.
    pub mesh: Mesh,
    /// The attributes that are the same for all of a draw's vertices.
    pub constants: Vec<Slot>,
    /// The images of pixel rectangles.
    pub pixels: Vec<u32>,
}

impl Frame {
    /// Lets go of every texture, image and mesh, and keeps the memory.
    pub fn clear(&mut self) {
        let Self { commands, matrices, vertex_states, fragment_states, mesh, constants, pixels } = self;
        commands.clear();
        matrices.clear();
        vertex_states.clear();
        fragment_states.clear();
        mesh.clear();
        constants.clear();
        pixels.clear();
    }

    /// The bytes in use, without those of shared objects.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.commands)
            + size_of_val(&*self.matrices)
            + size_of_val(&*self.vertex_states)
            + size_of_val(&*self.fragment_states)
            + self.mesh.bytes()
            + size_of_val(&*self.constants)
            + size_of_val(&*self.pixels)
    }
}
