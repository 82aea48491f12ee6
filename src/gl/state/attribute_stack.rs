//! The server and client attribute stacks (section 6.1.14).

use super::State;
use super::capabilities::Capabilities;
use super::materials::SavedMaterials;
use super::matrices::MatrixMode;
use super::{
    alpha_test, blending, clear, clip_planes, color_buffers, depth, fog, hints, light_model, lights, lines,
    materials, multisample, points, polygons, scissor, stencil, viewport,
};
use crate::gl::constants::*;
use crate::gl::lists::Lists;
use crate::gl::pixel_rects::{PixelRects, Stores};
use crate::gl::textures::Textures;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::vertices::Vertices;
use crate::gl::vertices::arrays::Arrays;
use crate::gl::{Context, GlError, GlResult, StateAccess, Value};

const MAX_DEPTH: usize = 16;

/// Tabulates the attribute group of each field of [`State`].
macro_rules! groups {
    ($($bit:ident => $field:ident: $type:ty,)*) => {
        struct SavedGroups {
            $($field: Option<$type>,)*
        }

        impl State {
            fn save_groups(&self, mask: GLbitfield) -> SavedGroups {
                SavedGroups { $($field: (mask & $bit != 0).then(|| *self.$field),)* }
            }

            fn restore_groups(&mut self, saved: &SavedGroups) {
                $(if let Some(value) = saved.$field {
                    self.$field.assign(value);
                })*
            }
        }
    };
}

groups! {
    GL_VIEWPORT_BIT => viewport: viewport::Mapping,
    GL_TRANSFORM_BIT => clip_planes: clip_planes::Equations,
    GL_LIGHTING_BIT => lights: lights::Lights,
    GL_LIGHTING_BIT => light_model: light_model::LightModel,
    GL_LIGHTING_BIT => materials: materials::MaterialState,
    GL_POINT_BIT => points: points::PointState,
    GL_LINE_BIT => lines: lines::LineState,
    GL_POLYGON_BIT => polygons: polygons::PolygonState,
    GL_POLYGON_STIPPLE_BIT => polygon_stipple: polygons::Stipple,
    GL_MULTISAMPLE_BIT => multisample: multisample::Coverage,
    GL_FOG_BIT => fog: fog::FogState,
    GL_SCISSOR_BIT => scissor: scissor::ScissorBox,
    GL_STENCIL_BUFFER_BIT => stencil: stencil::StencilState,
    GL_DEPTH_BUFFER_BIT => depth: depth::DepthState,
    GL_COLOR_BUFFER_BIT => alpha_test: alpha_test::AlphaState,
    GL_COLOR_BUFFER_BIT => blending: blending::BlendState,
    GL_COLOR_BUFFER_BIT => color_writes: color_buffers::ColorWrites,
    GL_COLOR_BUFFER_BIT => clear_color: clear::ClearColor,
    GL_PIXEL_MODE_BIT => read_buffer: color_buffers::BufferName,
    GL_ACCUM_BUFFER_BIT => clear_accum: [f32; 4],
    GL_HINT_BIT => hints: hints::Hints,
}

/// The capabilities that belong to the groups in `mask`.
fn capabilities_of(mask: GLbitfield) -> Capabilities {
    use Capabilities as C;
    let offsets = C::OFFSET_POINT | C::OFFSET_LINE | C::OFFSET_FILL;
    let groups = [
        (GL_ENABLE_BIT, C::all()),
        (GL_TRANSFORM_BIT, C::CLIP_PLANES | C::NORMALIZE | C::RESCALE_NORMAL),
        (GL_LIGHTING_BIT, C::LIGHTS | C::LIGHTING | C::COLOR_MATERIAL),
        (GL_POINT_BIT, C::POINT_SMOOTH | C::POINT_SPRITE),
        (GL_LINE_BIT, C::LINE_SMOOTH | C::LINE_STIPPLE),
        (GL_POLYGON_BIT, C::CULL_FACE | C::POLYGON_SMOOTH | C::POLYGON_STIPPLE | offsets),
        (GL_MULTISAMPLE_BIT, C::MULTISAMPLE | C::ALPHA_TO_COVERAGE | C::ALPHA_TO_ONE | C::SAMPLE_COVERAGE),
        (GL_FOG_BIT, C::FOG | C::COLOR_SUM),
        (GL_SCISSOR_BIT, C::SCISSOR_TEST),
        (GL_STENCIL_BUFFER_BIT, C::STENCIL_TEST),
        (GL_DEPTH_BUFFER_BIT, C::DEPTH_TEST),
        (GL_COLOR_BUFFER_BIT, C::ALPHA_TEST | C::BLEND | C::DITHER | C::INDEX_LOGIC_OP | C::COLOR_LOGIC_OP),
    ];
    groups.into_iter().filter(|(bit, _)| mask & bit != 0).map(|(_, members)| members).collect()
}

/// The groups that a `glPushAttrib` mask names.
pub struct SavedAttributes {
    mask: GLbitfield,
    enabled: Capabilities,
    groups: SavedGroups,
    matrix_mode: Option<MatrixMode>,
    materials: Option<SavedMaterials>,
    vertices: <Vertices as StateAccess>::Saved,
    lists: <Lists as StateAccess>::Saved,
    textures: <Textures as StateAccess>::Saved,
    pixel_rects: <PixelRects as StateAccess>::Saved,
}

struct ClientEntry {
    arrays: Option<Arrays>,
    stores: Option<Stores>,
}

#[derive(Default)]
pub struct Stacks {
    server: Vec<SavedAttributes>,
    client: Vec<ClientEntry>,
}

fn make_room<T>(stack: &mut Vec<T>) -> GlResult {
    if stack.len() == MAX_DEPTH {
        let cause = format_args!("the stack already holds its limit of {MAX_DEPTH} entries");
        return Err(GlError::new(GL_STACK_OVERFLOW, cause));
    }
    Ok(stack.try_reserve(1)?)
}

fn pop<T>(stack: &mut Vec<T>) -> GlResult<T> {
    stack.pop().ok_or_else(|| GlError::new(GL_STACK_UNDERFLOW, "no attributes were pushed"))
}

impl Context {
    pub fn push_attributes(&mut self, mask: GLbitfield) -> GlResult {
        make_room(&mut self.state.attribute_stacks.server)?;
        let entry = self.save_attributes(mask);
        self.state.attribute_stacks.server.push(entry);
        Ok(())
    }

    pub fn pop_attributes(&mut self) -> GlResult {
        let entry = pop(&mut self.state.attribute_stacks.server)?;
        self.restore_attributes(entry);
        Ok(())
    }

    pub fn save_attributes(&self, mask: GLbitfield) -> SavedAttributes {
        SavedAttributes {
            mask,
            enabled: self.state.enabled.current(),
            groups: self.state.save_groups(mask),
            matrix_mode: (mask & GL_TRANSFORM_BIT != 0).then_some(self.state.matrices.mode),
            materials: (mask & GL_LIGHTING_BIT != 0).then(|| self.save_materials()),
            vertices: Vertices::save(self, mask),
            lists: Lists::save(self, mask),
            textures: Textures::save(self, mask),
            pixel_rects: PixelRects::save(self, mask),
        }
    }

    /// `entry` may come from another context.
    pub fn restore_attributes(&mut self, entry: SavedAttributes) {
        self.settle_color_material();
        let restored = capabilities_of(entry.mask);
        self.state.enabled.assign((self.state.enabled.current() - restored) | (entry.enabled & restored));
        self.state.restore_groups(&entry.groups);
        if let Some(mode) = entry.matrix_mode {
            self.state.matrices.mode = mode;
        }
        if let Some(materials) = &entry.materials {
            self.restore_materials(materials);
        }
        Vertices::restore(self, entry.vertices);
        Lists::restore(self, entry.lists);
        Textures::restore(self, entry.textures);
        PixelRects::restore(self, entry.pixel_rects);
    }

    pub fn push_client_attributes(&mut self, mask: GLbitfield) -> GlResult {
        make_room(&mut self.state.attribute_stacks.client)?;
        let entry = ClientEntry {
            arrays: (mask & GL_CLIENT_VERTEX_ARRAY_BIT != 0).then(|| self.vertices.arrays.clone()),
            stores: (mask & GL_CLIENT_PIXEL_STORE_BIT != 0).then_some(self.pixel_rects.stores),
        };
        self.state.attribute_stacks.client.push(entry);
        Ok(())
    }

    pub fn pop_client_attributes(&mut self) -> GlResult {
        let entry = pop(&mut self.state.attribute_stacks.client)?;
        if let Some(arrays) = entry.arrays {
            self.vertices.arrays = arrays;
        }
        if let Some(stores) = entry.stores {
            self.pixel_rects.stores = stores;
        }
        Ok(())
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let stacks = &context.state.attribute_stacks;
    let depth = match name {
        GL_ATTRIB_STACK_DEPTH => stacks.server.len(),
        GL_CLIENT_ATTRIB_STACK_DEPTH => stacks.client.len(),
        GL_MAX_ATTRIB_STACK_DEPTH | GL_MAX_CLIENT_ATTRIB_STACK_DEPTH => MAX_DEPTH,
        _ => return None,
    };
    Some(Value::one(depth as u32))
}
