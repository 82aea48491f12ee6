//! The fixed-function state, one file for each topic of the specification.
//!
//! A topic's file has its values, the commands that set them, the answers to its queries, and its share
//! of what a draw records. `derived` puts those shares together. The commands that reach all state,
//! other folders' included, are in `capabilities`, `queries` and `attribute_stack`.

mod accumulation;
mod alpha_test;
mod attribute_stack;
mod blending;
mod capabilities;
mod clear;
mod clip_planes;
mod color_buffers;
mod depth;
mod derived;
mod fog;
mod hints;
mod light_model;
mod lights;
mod lines;
mod materials;
mod matrices;
mod multisample;
mod points;
mod polygons;
mod queries;
mod scissor;
mod stencil;
mod strings;
mod viewport;

pub use materials::parse_material;
pub use strings::string;

use super::Tracked;
use super::binding::Binding;

#[derive(Default)]
pub struct State {
    enabled: capabilities::Enabled,

    matrices: matrices::Stacks,
    viewport: Tracked<viewport::Mapping>,
    clip_planes: Tracked<clip_planes::Equations>,
    lights: Tracked<lights::Lights>,
    light_model: Tracked<light_model::LightModel>,
    materials: Tracked<materials::MaterialState>,

    points: Tracked<points::PointState>,
    lines: Tracked<lines::LineState>,
    polygons: Tracked<polygons::PolygonState>,
    polygon_stipple: Tracked<polygons::Stipple>,
    multisample: Tracked<multisample::Coverage>,
    fog: Tracked<fog::FogState>,

    scissor: Tracked<scissor::ScissorBox>,
    alpha_test: Tracked<alpha_test::AlphaState>,
    stencil: Tracked<stencil::StencilState>,
    depth: Tracked<depth::DepthState>,
    blending: Tracked<blending::BlendState>,
    color_writes: Tracked<color_buffers::ColorWrites>,
    has_chosen_front: bool,
    read_buffer: Tracked<color_buffers::BufferName>,
    clear_color: Tracked<clear::ClearColor>,
    clear_accum: Tracked<[f32; 4]>,

    hints: Tracked<hints::Hints>,
    attribute_stacks: attribute_stack::Stacks,
}

impl State {
    /// With the viewport, scissor box and draw buffer that suit `binding`.
    pub fn new(binding: &Binding) -> Self {
        let mut state = Self::default();
        state.fit_to(binding);
        state
    }

    /// Gives the values that depend on the surface their initial values for `binding`. It is for a
    /// context that was made before its first surface.
    pub fn fit_to(&mut self, binding: &Binding) {
        let whole = [0, 0, binding.bounds.width(), binding.bounds.height()];
        self.viewport.area = whole;
        self.scissor.0 = whole;
        self.choose_default_buffers(binding.config);
    }
}
