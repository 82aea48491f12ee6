//! Choosing and masking the colour buffers (sections 4.2.1, 4.2.2 and 4.3.2).

use super::State;
use crate::base::{ALPHA, pack_color, unpack_color};
use crate::frame::{ColorOp, ColorOutput, Planes};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};
use crate::tiles::SurfaceConfig;

/// The names of table 4.4 that can refer to a buffer here: no surface has right or auxiliary ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum BufferName {
    None,
    #[default]
    Front,
    FrontLeft,
    Back,
    BackLeft,
    Left,
    FrontAndBack,
}

const NAMES: EnumTable<BufferName> = EnumTable(&[
    (GL_NONE, BufferName::None),
    (GL_FRONT, BufferName::Front),
    (GL_FRONT_LEFT, BufferName::FrontLeft),
    (GL_BACK, BufferName::Back),
    (GL_BACK_LEFT, BufferName::BackLeft),
    (GL_LEFT, BufferName::Left),
    (GL_FRONT_AND_BACK, BufferName::FrontAndBack),
]);

impl BufferName {
    fn parse(name: GLenum, config: SurfaceConfig) -> GlResult<Self> {
        let missing = match name {
            GL_FRONT_RIGHT | GL_BACK_RIGHT | GL_RIGHT => "right",
            GL_AUX0..=GL_AUX3 => "auxiliary",
            GL_BACK | GL_BACK_LEFT if !config.planes.contains(Planes::FRONT) => "back",
            _ => return NAMES.parse("buf", name),
        };
        Err(GlError::invalid_operation(format_args!("the surface has no {missing} buffer")))
    }

    /// A context may be bound to a single-buffered surface after choosing the back buffer. It then uses the
    /// only one.
    fn planes(self, config: SurfaceConfig) -> Planes {
        match self {
            Self::None => Planes::empty(),
            _ if !config.planes.contains(Planes::FRONT) => Planes::COLOR,
            Self::Front | Self::FrontLeft => Planes::FRONT,
            Self::Back | Self::BackLeft => Planes::COLOR,
            Self::Left | Self::FrontAndBack => Planes::COLOR | Planes::FRONT,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct ColorWrites {
    buffer: BufferName,
    /// As a colour, with all ones in each channel that is written.
    mask: u32,
    /// Only a colour-index context would read it.
    index_mask: u32,
}

impl Default for ColorWrites {
    fn default() -> Self {
        Self { buffer: BufferName::default(), mask: u32::MAX, index_mask: u32::MAX }
    }
}

impl State {
    pub(super) fn choose_default_buffers(&mut self, config: SurfaceConfig) {
        let buffer = if config.planes.contains(Planes::FRONT) { BufferName::Back } else { BufferName::Front };
        self.color_writes.buffer = buffer;
        *self.read_buffer = buffer;
    }

    pub fn set_color_mask(&mut self, rgba: [bool; 4]) -> GlResult {
        self.color_writes.set(|writes| &mut writes.mask, pack_color(rgba.map(f32::from)));
        Ok(())
    }

    pub fn set_index_mask(&mut self, mask: u32) -> GlResult {
        self.color_writes.set(|writes| &mut writes.index_mask, mask);
        Ok(())
    }

    /// Whether a draw buffer is chosen, and some channel is not masked.
    pub(super) fn writes_colors(&self) -> bool {
        self.color_writes.buffer != BufferName::None && self.color_writes.mask != 0
    }
}

impl Context {
    pub fn set_draw_buffer(&mut self, name: GLenum) -> GlResult {
        let buffer = BufferName::parse(name, self.binding.config)?;
        self.state.color_writes.set(|writes| &mut writes.buffer, buffer);
        self.state.has_chosen_front |= buffer.planes(self.binding.config).contains(Planes::FRONT);
        Ok(())
    }

    /// Whether the front buffer of a double-buffered surface is a draw buffer, or ever was.
    pub fn may_have_drawn_in_front(&self) -> bool {
        let planes = self.state.color_writes.buffer.planes(self.binding.config);
        self.state.has_chosen_front || planes.contains(Planes::FRONT)
    }

    pub fn set_read_buffer(&mut self, name: GLenum) -> GlResult {
        if name == GL_NONE {
            return Err(GlError::invalid_enum("buf", name));
        }
        *self.state.read_buffer = BufferName::parse(name, self.binding.config)?;
        Ok(())
    }

    /// `COLOR` or `FRONT`, as `glReadBuffer` chose. A name for both buffers reads the front one.
    pub fn read_plane(&self) -> Planes {
        let planes = self.state.read_buffer.planes(self.binding.config);
        if planes.contains(Planes::FRONT) { Planes::FRONT } else { Planes::COLOR }
    }

    pub(super) fn has_planes(&self, planes: Planes) -> bool {
        self.binding.config.planes.contains(planes)
    }

    /// The bits of a colour that the surface lacks, and that always hold ones.
    pub(super) fn unstored_bits(&self) -> u32 {
        if self.binding.config.alpha { 0 } else { ALPHA }
    }

    /// The draw buffers and colour mask, with colours replacing what is there.
    pub fn masked_output(&self) -> ColorOutput {
        let ColorWrites { buffer, mask, .. } = *self.state.color_writes;
        let planes = buffer.planes(self.binding.config);
        let unstored = self.unstored_bits();
        if planes.is_empty() || mask & !unstored == 0 {
            return ColorOutput::default();
        }
        ColorOutput { planes, mask: mask | unstored, op: ColorOp::Replace }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let writes = &context.state.color_writes;
    Some(match name {
        GL_DRAW_BUFFER => Value::one(NAMES.name(writes.buffer)),
        GL_READ_BUFFER => Value::one(NAMES.name(*context.state.read_buffer)),
        GL_COLOR_WRITEMASK => Value::many(unpack_color(writes.mask)),
        GL_INDEX_WRITEMASK => Value::one(writes.index_mask.cast_signed()),
        _ => return None,
    })
}
