//! The arenas of one frame.

use super::{
    BlitArenas, Command, Draw, FragmentState, Matrices, Mesh, PixelRect, RasterAttributes, Slot, VertexBlock,
    VertexState,
};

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
    pub blits: BlitArenas,
}

impl Frame {
    /// The mesh of `draw`, and its blocks in it.
    pub fn blocks<'a>(&'a self, draw: &'a Draw) -> (&'a Mesh, &'a [VertexBlock]) {
        let mesh = draw.stored.as_ref().map_or(&self.mesh, |stored| &stored.mesh);
        (mesh, &mesh.blocks[draw.blocks.start as usize..draw.blocks.end as usize])
    }

    pub fn vertex_count(&self, draw: &Draw) -> usize {
        let (_, blocks) = self.blocks(draw);
        let last = &blocks[blocks.len() - 1];
        ((last.first_slot - blocks[0].first_slot) / draw.layout.len() as u32 + last.vertex_count) as usize
    }

    pub fn index_count(&self, draw: &Draw) -> usize {
        let (_, blocks) = self.blocks(draw);
        blocks[blocks.len() - 1].indices().end.saturating_sub(blocks[0].first_index as usize)
    }

    pub fn constants_of(&self, draw: &Draw) -> &[Slot] {
        let missing = self.vertex_states[draw.vertex_state as usize].inputs() - draw.layout;
        &self.constants[draw.first_constant as usize..][..missing.len()]
    }

    pub fn raster_attributes(&self, rect: &PixelRect) -> &RasterAttributes {
        let slots = size_of::<RasterAttributes>() / size_of::<Slot>();
        &bytemuck::cast_slice(&self.constants[rect.first_constant as usize..][..slots])[0]
    }

    pub fn image(&self, rect: &PixelRect) -> &[u32] {
        let [width, height] = rect.placement.size;
        &self.pixels[rect.first_pixel..][..width as usize * height as usize]
    }

    /// Lets go of every texture, image and mesh, and keeps the memory.
    pub fn clear(&mut self) {
        let Self { commands, matrices, vertex_states, fragment_states, mesh, constants, pixels, blits } =
            self;
        commands.clear();
        matrices.clear();
        vertex_states.clear();
        fragment_states.clear();
        mesh.clear();
        constants.clear();
        pixels.clear();
        blits.clear();
    }

    /// The bytes in use, without those of shared objects.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.commands)
            + size_of_val(&*self.matrices)
            + size_of_val(&*self.vertex_states)
            + size_of_val(&*self.fragment_states)
            + self.mesh.bytes()
            + size_of_val(&*self.constants)
            + size_of_val(&*self.pixels)
            + self.blits.bytes()
    }
}
