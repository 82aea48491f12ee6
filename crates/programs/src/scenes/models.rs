//! A model with shared vertices, which is drawn in several passes as a scene with shadows draws it.

use std::f32::consts::TAU;
use std::ptr;

use tgl::ffi::*;

use super::objects::{MODEL_BUFFERS, SCRATCH_LIST};
use crate::random::RandomSource;
use crate::runner::Runner;

/// The number of vertices around a tube, and along it. Together they need more than one draw.
const AROUND: u16 = 20;
const ALONG: u16 = 48;

/// A normal and then a position, as `GL_N3F_V3F` lays them out.
type ModelVertex = [[f32; 3]; 2];

/// The vertices of a tube that lies across the surface. It can be thinner than a pixel, and can leave the view.
fn tube(random: &mut RandomSource) -> Vec<ModelVertex> {
    let [left, middle] = random.position().map(|value| value as f32);
    let radius = random.pick(&[0.8, 6.0, 30.0]);
    let step = random.pick(&[0.4, 3.0, 40.0]);
    let depth = random.float(0.1..0.95);
    let vertex = |index: u16| {
        let (sine, cosine) = (TAU * f32::from(index % AROUND) / f32::from(AROUND)).sin_cos();
        let along = step * f32::from(index / AROUND);
        [[0.0, cosine, sine], [left + along, middle + along / 8.0 + radius * cosine, depth + 0.1 * sine]]
    };
    (0..AROUND * ALONG).map(vertex).collect()
}

/// The vertex numbers of a tube's quads.
fn quads() -> Vec<u16> {
    let quad = |index: u16| {
        let next = index - index % AROUND + (index + 1) % AROUND;
        [index, next, next + AROUND, index + AROUND]
    };
    (0..AROUND * (ALONG - 1)).flat_map(quad).collect()
}

/// Draws a tube from a display list, or from buffer objects whose indices stay. Each edit moves one vertex.
pub fn model(run: &mut Runner) {
    let mut vertices = tube(&mut run.random);
    for &edit in &run.edits {
        let random = &mut RandomSource::new(edit, run.screen.size);
        vertices[random.index(usize::from(AROUND * ALONG))][1][1] += random.float(-9.0..9.0);
    }
    let indices = quads();
    let is_in_list = run.random.one_in(2);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    if is_in_list {
        glNewList(SCRATCH_LIST, GL_COMPILE);
        glBegin(GL_QUADS);
        for [[normal_x, normal_y, normal_z], [x, y, z]] in
            indices.iter().map(|&index| vertices[usize::from(index)])
        {
            glNormal3f(normal_x, normal_y, normal_z);
            glVertex3f(x, y, z);
        }
        glEnd();
        glEndList();
    } else {
        let [vertex_buffer, index_buffer] = MODEL_BUFFERS;
        glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
        // SAFETY: each size is that of its data, and tgl checks offsets in a buffer object.
        unsafe {
            glBufferData(
                GL_ARRAY_BUFFER,
                size_of_val(&*vertices) as isize,
                vertices.as_ptr().cast(),
                GL_STREAM_DRAW,
            );
            let size = size_of_val(&*indices) as isize;
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, size, indices.as_ptr().cast(), GL_STATIC_DRAW);
            glInterleavedArrays(GL_N3F_V3F, 0, ptr::null());
        }
    }
    draw_in_passes(&mut run.random, || {
        if is_in_list {
            glCallList(SCRATCH_LIST);
        } else {
            // SAFETY: the indices and the vertices are in buffer objects.
            unsafe { glDrawElements(GL_QUADS, indices.len() as i32, GL_UNSIGNED_SHORT, ptr::null()) };
        }
    });
    glPopClientAttrib();
    glPopAttrib();
}

/// A pass for depths alone, a lit pass, and a pass that adds a second light. Any of them may be left out.
fn draw_in_passes(random: &mut RandomSource, draw: impl Fn()) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(random.pick(&[GL_LEQUAL, GL_LEQUAL, GL_GEQUAL]));
    if random.one_in(2) {
        glPushAttrib(GL_COLOR_BUFFER_BIT | GL_POLYGON_BIT);
        glColorMask(0, 0, 0, 0);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(random.float(-2.0..2.0), random.float(-4.0..4.0));
        draw();
        glPopAttrib();
    }
    for capability in [GL_LIGHTING, GL_LIGHT0, GL_CULL_FACE] {
        glEnable(capability);
    }
    if !random.one_in(4) {
        draw();
    }
    if random.one_in(2) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        glEnable(GL_ALPHA_TEST);
        glAlphaFunc(GL_GREATER, 0.5);
        draw();
    }
}
