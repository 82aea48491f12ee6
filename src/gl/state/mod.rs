//! Fixed-function state.

use glam::Mat4;

use super::Context;
use super::binding::Binding;
use crate::base::Rect;
use crate::frame::{
    AlphaTest, Attributes, ColorOutput, DepthTest, FragmentState, Matrices, Planes, TEXTURE_UNITS,
    VertexState,
};

pub struct State {}

/// Which of the frame's states may have changed.
pub struct Changed {
    pub matrices: bool,
    pub vertex: bool,
    pub fragment: bool,
}

impl State {
    /// With the viewport, scissor box and draw buffer that suit `binding`.
    pub fn new(_binding: &Binding) -> Self {
        Self {}
    }

    /// Since the last call. Texture state reports for itself.
    pub fn take_changed(&mut self) -> Changed {
        Changed { matrices: true, vertex: true, fragment: true }
    }

    pub fn matrices(&self) -> Matrices {
        let identity = crate::base::Exact(Mat4::IDENTITY);
        Matrices { modelview: identity, projection: identity }
    }

    pub fn texture_matrix(&self, _unit: usize) -> Mat4 {
        Mat4::IDENTITY
    }

    /// The material attributes that follow the current colour: none unless `GL_COLOR_MATERIAL` is on.
    pub fn color_material(&self) -> Attributes {
        Attributes::empty()
    }

    pub fn alpha_test(&self) -> Option<AlphaTest> {
        None
    }

    pub fn depth_mask(&self) -> bool {
        true
    }

    pub fn stencil_write_mask(&self) -> u8 {
        0xff
    }
}

impl Context {
    /// `textured` says which units sample a texture.
    pub fn vertex_state(&self, _textured: [bool; TEXTURE_UNITS]) -> VertexState {
        VertexState::default()
    }

    pub fn fragment_state(&self) -> FragmentState {
        FragmentState::default()
    }

    /// The scissor box within the surface, or the whole surface.
    pub fn clip(&self) -> Rect {
        self.binding.bounds
    }

    /// The draw buffers, colour mask and blending. Logic operations are left out.
    pub fn blended_output(&self) -> ColorOutput {
        ColorOutput::default()
    }

    pub fn depth_test(&self) -> Option<DepthTest> {
        None
    }

    /// `COLOR` or `FRONT`, as `glReadBuffer` chose.
    pub fn read_plane(&self) -> Planes {
        Planes::COLOR
    }
}
