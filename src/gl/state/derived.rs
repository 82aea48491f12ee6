//! The states that draws record, and when they need making again.
//!
//! Whatever cannot affect the picture is left out or given a fixed value. Equal pictures then have equal
//! states, which lets tiles be skipped, and the renderer sees the cheapest state that does the job.

use super::State;
use super::capabilities::Capabilities;
use crate::frame::{
    FogSource, FragmentState, Lighting, NormalScaling, TEXTURE_UNITS, TexCoordParams, VertexState,
};
use crate::gl::Context;

/// Those that have no part in a vertex state.
const FRAGMENT_ONLY: Capabilities = Capabilities::POLYGON_STIPPLE
    .union(Capabilities::SCISSOR_TEST)
    .union(Capabilities::ALPHA_TEST)
    .union(Capabilities::STENCIL_TEST)
    .union(Capabilities::DEPTH_TEST)
    .union(Capabilities::BLEND)
    .union(Capabilities::COLOR_LOGIC_OP);

/// Those that have a part in both states.
const SHARED: Capabilities = Capabilities::LIGHTING.union(Capabilities::COLOR_SUM).union(Capabilities::FOG);

/// Which of the frame's states may have changed.
pub struct Changed {
    pub matrices: bool,
    pub vertex: bool,
    pub fragment: bool,
}

impl State {
    /// Since the last call. Texture state reports for itself.
    pub fn take_changed(&mut self) -> Changed {
        let switched = self.enabled.take_changed();
        let (matrices, texture_matrices) = self.matrices.take_changed();
        let alpha_test = self.alpha_test.take_changed() | switched.contains(Capabilities::ALPHA_TEST);
        let both =
            self.light_model.take_changed() | self.fog.take_changed() | self.color_writes.take_changed();
        let vertex = both
            | !FRAGMENT_ONLY.contains(switched)
            | texture_matrices
            | self.viewport.take_changed()
            | self.clip_planes.take_changed()
            | self.lights.take_changed()
            | self.materials.take_changed()
            | self.points.take_changed()
            | self.lines.take_changed()
            | self.polygons.take_changed()
            // The alpha test then decides `colors_matter`.
            | (alpha_test && !self.writes_colors());
        let fragment = both
            | switched.intersects(FRAGMENT_ONLY | SHARED)
            | alpha_test
            | self.polygon_stipple.take_changed()
            | self.scissor.take_changed()
            | self.stencil.take_changed()
            | self.depth.take_changed()
            | self.blending.take_changed();
        Changed { matrices, vertex, fragment }
    }

    /// The surface has a new size or config, which both states depend on.
    pub fn mark_changed(&mut self) {
        self.enabled.mark_changed();
    }

    /// False in a pass that fills only depth or stencil, which then needs no lighting, textures or fog.
    fn colors_matter(&self) -> bool {
        self.writes_colors() || self.alpha_test().is_some()
    }

    fn normals(&self) -> NormalScaling {
        if self.is_on(Capabilities::NORMALIZE) {
            NormalScaling::Normalized
        } else if self.is_on(Capabilities::RESCALE_NORMAL) {
            NormalScaling::Rescaled
        } else {
            NormalScaling::AsGiven
        }
    }
}

/// The attributes that a vertex state computes, beside the position.
struct Outputs {
    color: bool,
    secondary_color: bool,
    fog: Option<FogSource>,
    textured: [bool; TEXTURE_UNITS],
}

impl Context {
    /// The state for feedback and the raster position, which keep attributes whether or not fragments
    /// read them. `textured` says which units get coordinates.
    pub fn vertex_state(&self, textured: [bool; TEXTURE_UNITS]) -> VertexState {
        let fog = Some(self.state.fog_source());
        self.vertex_state_with(Outputs { color: true, secondary_color: true, fog, textured })
    }

    /// The state for a draw. `fragments` is the current [`Self::fragment_state`].
    pub fn vertex_state_for(&self, fragments: &FragmentState) -> VertexState {
        self.vertex_state_with(Outputs {
            color: self.state.colors_matter(),
            secondary_color: fragments.color_sum,
            fog: fragments.fog.map(|_| self.state.fog_source()),
            textured: fragments.units.each_ref().map(Option::is_some),
        })
    }

    fn vertex_state_with(&self, Outputs { color, secondary_color, fog, textured }: Outputs) -> VertexState {
        let state = &self.state;
        let points = state.points();
        let lighting = if color { state.lighting() } else { None };
        let coordinates: [_; TEXTURE_UNITS] = std::array::from_fn(|unit| {
            textured[unit].then(|| {
                let coordinates = self.texture_coordinates(unit);
                TexCoordParams { sprite: coordinates.sprite && points.sprite, ..coordinates }
            })
        });
        let reads_normals =
            lighting.is_some() || coordinates.iter().flatten().any(TexCoordParams::reads_normal);
        VertexState {
            viewport: state.viewport(),
            clip_planes: state.enabled_clip_planes(),
            normals: if reads_normals { state.normals() } else { NormalScaling::AsGiven },
            polygons: state.polygons(matches!(lighting, Some(Lighting { two_sided: true, .. }))),
            lighting,
            secondary_color,
            fog,
            coordinates,
            flat: color && state.light_model.flat,
            points,
            lines: state.lines(),
        }
    }

    pub fn fragment_state(&self) -> FragmentState {
        let state = &self.state;
        // Neither the colour sum nor fog changes alpha.
        let writes_colors = state.writes_colors();
        FragmentState {
            clip: self.clip(),
            polygon_stipple: state.active_polygon_stipple(),
            units: if state.colors_matter() { self.texture_units() } else { Default::default() },
            color_sum: writes_colors && state.sums_colors(),
            fog: state.fog().filter(|_| writes_colors),
            alpha_test: state.alpha_test(),
            stencil: self.stencil_test(),
            depth: self.depth_test(),
            output: self.fragment_output(),
        }
    }
}
