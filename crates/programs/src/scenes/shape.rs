//! Random vertices, and every route by which OpenGL takes them.

use std::mem::offset_of;
use std::ptr;

use tgl::ffi::*;

use super::texture_state::UNITS;
use crate::random::RandomSource;

/// A vertex with every attribute that an array can give.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct FullVertex {
    pub position: [f32; 3],
    pub color: [f32; 4],
    secondary_color: [f32; 3],
    normal: [f32; 3],
    /// The texture coordinates of every unit.
    coordinates: [f32; 4],
    fog: f32,
    edge_flag: GLboolean,
    /// Spelled out, so that every byte that goes into a buffer object is initialised.
    padding: [u8; 3],
}

impl FullVertex {
    /// A vertex within `reach` pixels of `centre`. A flat one lies on a pixel's corner at half depth, and has
    /// no projective texture coordinate, as in a 2D program.
    pub fn near(centre: [f32; 2], reach: f32, is_flat: bool, random: &mut RandomSource) -> Self {
        let [x, y] = centre.map(|value| value + random.float(-reach..reach));
        let [s, t, r] = random.floats(-0.5..1.5);
        Self {
            position: if is_flat { [x.round(), y.round(), 0.5] } else { [x, y, random.float(-0.05..1.05)] },
            color: random.color(),
            secondary_color: random.floats(0.0..0.5),
            normal: random.floats(-1.0..1.0),
            coordinates: [s, t, r, if is_flat { 1.0 } else { random.float(0.5..2.0) }],
            fog: random.float(0.0..1.0),
            edge_flag: random.flag(),
            padding: [0; 3],
        }
    }
}

/// The ways to draw from vertex arrays.
#[derive(Clone, Copy)]
pub enum ArrayCall {
    /// `glDrawArrays`, from this vertex on.
    From(i32),
    /// `glDrawElements`, with each vertex in turn.
    InOrder,
    /// `glDrawElements`, with some vertices repeated and some left out.
    Shuffled,
    /// `glArrayElement` in a `glBegin` block.
    OneByOne,
}

/// The vertices of one draw.
#[derive(Clone, Default, PartialEq)]
pub struct RandomShape {
    pub mode: GLenum,
    pub vertices: Vec<FullVertex>,
    /// If false, only positions are sent, and the other attributes keep their current values.
    pub has_attributes: bool,
}

impl RandomShape {
    /// Mostly a small object. Some are larger than the surface, and some so long that tgl splits them.
    pub fn new(random: &mut RandomSource) -> Self {
        let any_mode = random.among(GL_POINTS..=GL_POLYGON);
        let mode = random.pick(&[GL_TRIANGLES, GL_QUADS, any_mode, any_mode]);
        let (count, reach) =
            random.pick(&[(4, 20.0), (6, 30.0), (12, 25.0), (9, 60.0), (4, 400.0), (1700, 4.0)]);
        let mut centre = random.position().map(|value| value as f32);
        let is_flat = random.one_in(3);
        let mut vertices = Vec::new();
        for _ in 0..count {
            centre = centre.map(|value| value + random.float(-2.0..2.0));
            vertices.push(FullVertex::near(centre, reach, is_flat, random));
        }
        Self { mode, vertices, has_attributes: !random.one_in(5) }
    }

    pub fn draw_in_block(&self) {
        self.draw_in_blocks(self.vertices.len().max(1));
    }

    /// Draws in immediate mode, with `block_length` vertices between each `glBegin` and `glEnd`.
    pub fn draw_in_blocks(&self, block_length: usize) {
        for block in self.vertices.chunks(block_length) {
            glBegin(self.mode);
            for vertex in block {
                // SAFETY: each pointer is to as many floats as its call reads.
                unsafe {
                    if self.has_attributes {
                        glColor4fv(vertex.color.as_ptr());
                        glSecondaryColor3fv(vertex.secondary_color.as_ptr());
                        glNormal3fv(vertex.normal.as_ptr());
                        for unit in UNITS {
                            glMultiTexCoord4fv(unit, vertex.coordinates.as_ptr());
                        }
                        glFogCoordf(vertex.fog);
                        glEdgeFlag(vertex.edge_flag);
                    }
                    glVertex3fv(vertex.position.as_ptr());
                }
            }
            glEnd();
        }
    }

    pub fn draw_from_arrays(&self, call: ArrayCall, random: &mut RandomSource) {
        // SAFETY: the pointer is to the vertices, and no buffer object is bound between steps.
        unsafe { self.draw_from(self.vertices.as_ptr(), call, random) };
    }

    /// Makes the vertices the contents of the buffer object `name`.
    pub fn store_in_buffer(&self, name: GLuint) {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        let size = size_of_val(&*self.vertices) as isize;
        // SAFETY: the size is that of the vertices.
        unsafe { glBufferData(GL_ARRAY_BUFFER, size, self.vertices.as_ptr().cast(), GL_STATIC_DRAW) };
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    }

    /// Draws from the buffer object `name`, which holds the vertices.
    pub fn draw_from_buffer(&self, name: GLuint, call: ArrayCall, random: &mut RandomSource) {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        // SAFETY: tgl checks offsets in a buffer object.
        unsafe { self.draw_from(ptr::null(), call, random) };
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    }

    /// # Safety
    /// `start` is the address of the vertices, or an offset if a buffer object is bound.
    unsafe fn draw_from(&self, start: *const FullVertex, call: ArrayCall, random: &mut RandomSource) {
        glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
        // SAFETY: the caller promises that `start` is valid, and the arrays are disabled again below.
        unsafe { self.enable_arrays(start) };
        let count = self.vertices.len() as i32;
        match call {
            ArrayCall::From(first) => glDrawArrays(self.mode, first, count - first),
            ArrayCall::InOrder | ArrayCall::Shuffled => {
                // Each index stays near its own position, so that a long shape keeps its small primitives.
                let reach = if matches!(call, ArrayCall::Shuffled) { 2 } else { 0 };
                let indices: Vec<u16> =
                    (0..count).map(|index| (index + random.int(0..=reach)).min(count - 1) as u16).collect();
                // SAFETY: there are `count` indices, and each is that of a vertex.
                unsafe { glDrawElements(self.mode, count, GL_UNSIGNED_SHORT, indices.as_ptr().cast()) };
            }
            ArrayCall::OneByOne => {
                glBegin(self.mode);
                for index in 0..count {
                    glArrayElement(index);
                }
                glEnd();
            }
        }
        glPopClientAttrib();
    }

    /// # Safety
    /// While the arrays are enabled, `start` is the address of the vertices or an offset in a buffer object.
    unsafe fn enable_arrays(&self, start: *const FullVertex) {
        let stride = size_of::<FullVertex>() as i32;
        let at = |offset| start.wrapping_byte_add(offset).cast();
        // SAFETY: each array is a field of the vertices, with its type and length.
        unsafe {
            glVertexPointer(3, GL_FLOAT, stride, at(offset_of!(FullVertex, position)));
            glEnableClientState(GL_VERTEX_ARRAY);
            if !self.has_attributes {
                return;
            }
            glColorPointer(4, GL_FLOAT, stride, at(offset_of!(FullVertex, color)));
            glSecondaryColorPointer(3, GL_FLOAT, stride, at(offset_of!(FullVertex, secondary_color)));
            glNormalPointer(GL_FLOAT, stride, at(offset_of!(FullVertex, normal)));
            glFogCoordPointer(GL_FLOAT, stride, at(offset_of!(FullVertex, fog)));
            glEdgeFlagPointer(stride, at(offset_of!(FullVertex, edge_flag)));
            for unit in UNITS {
                glClientActiveTexture(unit);
                glTexCoordPointer(4, GL_FLOAT, stride, at(offset_of!(FullVertex, coordinates)));
                glEnableClientState(GL_TEXTURE_COORD_ARRAY);
            }
        }
        for array in [
            GL_COLOR_ARRAY,
            GL_SECONDARY_COLOR_ARRAY,
            GL_NORMAL_ARRAY,
            GL_FOG_COORD_ARRAY,
            GL_EDGE_FLAG_ARRAY,
        ] {
            glEnableClientState(array);
        }
    }
}
