//! What each kind of array accepts (table 2.4), and the names of its state (tables 6.6 to 6.8).

use std::ops::RangeInclusive;

use crate::frame::Attributes;
use crate::gl::arguments::Scalar::{self, *};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::vertices::COLOR_INDEX;

pub struct Kind {
    /// For texture coordinates, the first unit's.
    pub attribute: Attributes,
    /// The largest is the initial one.
    pub sizes: RangeInclusive<GLint>,
    /// The first is the initial one.
    pub scalars: &'static [Scalar],
    pub normalized: bool,
    pub capability: GLenum,
    pub pointer_name: GLenum,
    pub names: &'static [(GLenum, Property)],
}

#[derive(Clone, Copy)]
pub enum Property {
    Size,
    Type,
    Stride,
    /// Only `EXT_vertex_array`'s calls give one.
    Count,
    Buffer,
}

const COORDINATES: &[Scalar] = &[Float, Short, Int, Double];
const COLORS: &[Scalar] = &[Float, Byte, UnsignedByte, Short, UnsignedShort, Int, UnsignedInt, Double];

pub const ALL: [&Kind; 8] =
    [&VERTEX, &NORMAL, &COLOR, &SECONDARY_COLOR, &INDEX, &FOG_COORD, &TEXTURE_COORD, &EDGE_FLAG];

pub const VERTEX: Kind = Kind {
    attribute: Attributes::POSITION,
    sizes: 2..=4,
    scalars: COORDINATES,
    normalized: false,
    capability: GL_VERTEX_ARRAY,
    pointer_name: GL_VERTEX_ARRAY_POINTER,
    names: &[
        (GL_VERTEX_ARRAY_SIZE, Property::Size),
        (GL_VERTEX_ARRAY_TYPE, Property::Type),
        (GL_VERTEX_ARRAY_STRIDE, Property::Stride),
        (GL_VERTEX_ARRAY_COUNT_EXT, Property::Count),
        (GL_VERTEX_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const NORMAL: Kind = Kind {
    attribute: Attributes::NORMAL,
    sizes: 3..=3,
    scalars: &[Float, Byte, Short, Int, Double],
    normalized: true,
    capability: GL_NORMAL_ARRAY,
    pointer_name: GL_NORMAL_ARRAY_POINTER,
    names: &[
        (GL_NORMAL_ARRAY_TYPE, Property::Type),
        (GL_NORMAL_ARRAY_STRIDE, Property::Stride),
        (GL_NORMAL_ARRAY_COUNT_EXT, Property::Count),
        (GL_NORMAL_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const COLOR: Kind = Kind {
    attribute: Attributes::COLOR,
    sizes: 3..=4,
    scalars: COLORS,
    normalized: true,
    capability: GL_COLOR_ARRAY,
    pointer_name: GL_COLOR_ARRAY_POINTER,
    names: &[
        (GL_COLOR_ARRAY_SIZE, Property::Size),
        (GL_COLOR_ARRAY_TYPE, Property::Type),
        (GL_COLOR_ARRAY_STRIDE, Property::Stride),
        (GL_COLOR_ARRAY_COUNT_EXT, Property::Count),
        (GL_COLOR_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const SECONDARY_COLOR: Kind = Kind {
    attribute: Attributes::SECONDARY_COLOR,
    sizes: 3..=3,
    scalars: COLORS,
    normalized: true,
    capability: GL_SECONDARY_COLOR_ARRAY,
    pointer_name: GL_SECONDARY_COLOR_ARRAY_POINTER,
    names: &[
        (GL_SECONDARY_COLOR_ARRAY_SIZE, Property::Size),
        (GL_SECONDARY_COLOR_ARRAY_TYPE, Property::Type),
        (GL_SECONDARY_COLOR_ARRAY_STRIDE, Property::Stride),
        (GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const INDEX: Kind = Kind {
    attribute: COLOR_INDEX,
    sizes: 1..=1,
    scalars: &[Float, UnsignedByte, Short, Int, Double],
    normalized: false,
    capability: GL_INDEX_ARRAY,
    pointer_name: GL_INDEX_ARRAY_POINTER,
    names: &[
        (GL_INDEX_ARRAY_TYPE, Property::Type),
        (GL_INDEX_ARRAY_STRIDE, Property::Stride),
        (GL_INDEX_ARRAY_COUNT_EXT, Property::Count),
        (GL_INDEX_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const FOG_COORD: Kind = Kind {
    attribute: Attributes::FOG,
    sizes: 1..=1,
    scalars: &[Float, Double],
    normalized: false,
    capability: GL_FOG_COORD_ARRAY,
    pointer_name: GL_FOG_COORD_ARRAY_POINTER,
    names: &[
        (GL_FOG_COORD_ARRAY_TYPE, Property::Type),
        (GL_FOG_COORD_ARRAY_STRIDE, Property::Stride),
        (GL_FOG_COORD_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const TEXTURE_COORD: Kind = Kind {
    attribute: Attributes::TEXTURE0,
    sizes: 1..=4,
    scalars: COORDINATES,
    normalized: false,
    capability: GL_TEXTURE_COORD_ARRAY,
    pointer_name: GL_TEXTURE_COORD_ARRAY_POINTER,
    names: &[
        (GL_TEXTURE_COORD_ARRAY_SIZE, Property::Size),
        (GL_TEXTURE_COORD_ARRAY_TYPE, Property::Type),
        (GL_TEXTURE_COORD_ARRAY_STRIDE, Property::Stride),
        (GL_TEXTURE_COORD_ARRAY_COUNT_EXT, Property::Count),
        (GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};

pub const EDGE_FLAG: Kind = Kind {
    attribute: Attributes::EDGE_FLAG,
    sizes: 1..=1,
    scalars: &[UnsignedByte],
    normalized: false,
    capability: GL_EDGE_FLAG_ARRAY,
    pointer_name: GL_EDGE_FLAG_ARRAY_POINTER,
    names: &[
        (GL_EDGE_FLAG_ARRAY_STRIDE, Property::Stride),
        (GL_EDGE_FLAG_ARRAY_COUNT_EXT, Property::Count),
        (GL_EDGE_FLAG_ARRAY_BUFFER_BINDING, Property::Buffer),
    ],
};
