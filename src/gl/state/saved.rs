//! The attribute groups of the fixed-function state, which `glPushAttrib` saves (section 6.1.14).

use super::materials::SavedMaterials;
use super::matrices::MatrixMode;
use super::{
    Capabilities, FixedFunctionState, alpha_test, blending, clear, clip_control, clip_planes, color_buffers,
    depth, fog, hints, light_model, lights, lines, materials, multisample, points, polygons, scissor,
    stencil, viewport,
};
use crate::gl::constants::*;
use crate::gl::types::GLbitfield;
use crate::gl::vertices::CurrentAttributes;

/// Tabulates the attribute group of each topic that is saved and restored whole.
macro_rules! groups {
    ($($bit:ident => $field:ident: $type:ty,)*) => {
        /// A copy of each topic whose group was named in the mask.
        struct SavedGroups {
            $($field: Option<$type>,)*
        }

        impl SavedGroups {
            fn new(state: &FixedFunctionState, mask: GLbitfield) -> Self {
                // The pattern names every field, so a new topic does not compile until it has a group.
                let FixedFunctionState { $($field,)* enabled: _, matrices: _, has_chosen_front: _ } = state;
                Self { $($field: (mask & $bit != 0).then(|| **$field),)* }
            }

            fn restore(&self, state: &mut FixedFunctionState) {
                $(if let Some(value) = self.$field {
                    state.$field.assign(value);
                })*
            }
        }
    };
}

groups! {
    GL_VIEWPORT_BIT => viewport: viewport::ViewportState,
    GL_TRANSFORM_BIT => clip_control: clip_control::ClipControl,
    GL_TRANSFORM_BIT => clip_planes: clip_planes::ClipPlanes,
    GL_LIGHTING_BIT => lights: lights::LightSources,
    GL_LIGHTING_BIT => light_model: light_model::LightModel,
    GL_LIGHTING_BIT => materials: materials::MaterialState,
    GL_POINT_BIT => points: points::PointState,
    GL_LINE_BIT => lines: lines::LineState,
    GL_POLYGON_BIT => polygons: polygons::PolygonState,
    GL_POLYGON_STIPPLE_BIT => polygon_stipple: polygons::PolygonStipple,
    GL_MULTISAMPLE_BIT => multisample: multisample::MultisampleState,
    GL_FOG_BIT => fog: fog::FogState,
    GL_SCISSOR_BIT => scissor: scissor::ScissorBox,
    GL_STENCIL_BUFFER_BIT => stencil: stencil::StencilState,
    GL_DEPTH_BUFFER_BIT => depth: depth::DepthState,
    GL_COLOR_BUFFER_BIT => alpha_test: alpha_test::AlphaTestState,
    GL_COLOR_BUFFER_BIT => blending: blending::BlendState,
    GL_COLOR_BUFFER_BIT => color_writes: color_buffers::ColorWrites,
    GL_COLOR_BUFFER_BIT => clear_color: clear::ClearColor,
    GL_PIXEL_MODE_BIT => read_buffer: color_buffers::ReadBuffer,
    GL_ACCUM_BUFFER_BIT => clear_accum: clear::AccumClearValue,
    GL_HINT_BIT => hints: hints::Hints,
}

/// The capabilities that belong to the groups in `mask`.
fn capabilities_of(mask: GLbitfield) -> Capabilities {
    use Capabilities as C;
    let offsets = C::OFFSET_POINT | C::OFFSET_LINE | C::OFFSET_FILL;
    let groups = [
        (GL_ENABLE_BIT, C::all()),
        (GL_TRANSFORM_BIT, C::CLIP_PLANES | C::NORMALIZE | C::RESCALE_NORMAL | C::DEPTH_CLAMP),
        (GL_LIGHTING_BIT, C::LIGHTS | C::LIGHTING | C::COLOR_MATERIAL),
        (GL_POINT_BIT, C::POINT_SMOOTH | C::POINT_SPRITE),
        (GL_LINE_BIT, C::LINE_SMOOTH | C::LINE_STIPPLE),
        (GL_POLYGON_BIT, C::CULL_FACE | C::POLYGON_SMOOTH | C::POLYGON_STIPPLE | offsets),
        (GL_MULTISAMPLE_BIT, C::MULTISAMPLE | C::ALPHA_TO_COVERAGE | C::ALPHA_TO_ONE | C::SAMPLE_COVERAGE),
        (GL_FOG_BIT, C::FOG | C::COLOR_SUM),
        (GL_SCISSOR_BIT, C::SCISSOR_TEST),
        (GL_STENCIL_BUFFER_BIT, C::STENCIL_TEST | C::STENCIL_TWO_SIDE),
        (GL_DEPTH_BUFFER_BIT, C::DEPTH_TEST),
        (GL_COLOR_BUFFER_BIT, C::ALPHA_TEST | C::BLEND | C::DITHER | C::INDEX_LOGIC_OP | C::COLOR_LOGIC_OP),
    ];
    groups.into_iter().filter(|(bit, _)| mask & bit != 0).map(|(_, members)| members).collect()
}

/// The fixed-function state in the groups that one `glPushAttrib` mask names.
pub struct SavedFixedFunctionState {
    mask: GLbitfield,
    /// Every capability that was enabled. Only those in the groups of `mask` are restored.
    enabled: Capabilities,
    groups: SavedGroups,
    matrix_mode: Option<MatrixMode>,
    materials: Option<SavedMaterials>,
}

impl FixedFunctionState {
    /// Copies the groups in `mask`. The materials, which are in `GL_LIGHTING_BIT`, come from `current`.
    pub fn save(&self, current: &CurrentAttributes, mask: GLbitfield) -> SavedFixedFunctionState {
        let enabled = self.enabled.current();
        SavedFixedFunctionState {
            mask,
            enabled,
            groups: SavedGroups::new(self, mask),
            matrix_mode: (mask & GL_TRANSFORM_BIT != 0).then_some(self.matrices.mode),
            materials: (mask & GL_LIGHTING_BIT != 0).then(|| self.materials.save(enabled, current)),
        }
    }

    /// Puts back the saved groups, and leaves the others as they are.
    pub fn restore(&mut self, current: &mut CurrentAttributes, saved: &SavedFixedFunctionState) {
        let SavedFixedFunctionState { mask, enabled, groups, matrix_mode, materials } = saved;
        self.materials.apply_color_material(self.enabled.current(), current);
        let restored = capabilities_of(*mask);
        self.enabled.assign((self.enabled.current() - restored) | (*enabled & restored));
        groups.restore(self);
        if let Some(mode) = *matrix_mode {
            self.matrices.mode = mode;
        }
        if let Some(materials) = materials {
            materials.restore(current);
        }
    }
}
