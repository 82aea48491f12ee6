//! Large draws in which one primitive changes from frame to frame: particles, maps, graphs and meshes.

use tgl::ffi::*;

use super::objects::FIRST_BATCH_NAME;
use super::shape::{ArrayCall, FullVertex, RandomShape};
use crate::random::RandomSource;
use crate::reach::RarePath;
use crate::runner::Runner;

/// How the primitives of a batch are made.
#[derive(Clone, Copy)]
struct BatchStyle {
    mode: GLenum,
    /// The vertices that each primitive adds.
    primitive_length: usize,
    /// How far a vertex lies from its primitive's centre, in pixels.
    reach: f32,
    primitive_count: usize,
}

const STYLES: [BatchStyle; 7] = [
    BatchStyle { mode: GL_POINTS, primitive_length: 1, reach: 0.5, primitive_count: 900 },
    BatchStyle { mode: GL_LINES, primitive_length: 2, reach: 200.0, primitive_count: 30 },
    BatchStyle { mode: GL_LINE_STRIP, primitive_length: 1, reach: 1.0, primitive_count: 1000 },
    BatchStyle { mode: GL_LINE_LOOP, primitive_length: 1, reach: 40.0, primitive_count: 40 },
    BatchStyle { mode: GL_TRIANGLES, primitive_length: 3, reach: 6.0, primitive_count: 400 },
    BatchStyle { mode: GL_QUADS, primitive_length: 4, reach: 8.0, primitive_count: 240 },
    BatchStyle { mode: GL_TRIANGLE_STRIP, primitive_length: 1, reach: 6.0, primitive_count: 900 },
];

/// More than the 4,096 vertices below which tgl always hashes a frame's draws.
const CROWD: BatchStyle =
    BatchStyle { mode: GL_TRIANGLES, primitive_length: 3, reach: 2.5, primitive_count: 1500 };

impl BatchStyle {
    fn is_connected(self) -> bool {
        matches!(self.mode, GL_LINE_STRIP | GL_LINE_LOOP | GL_TRIANGLE_STRIP)
    }

    fn primitive(self, centre: [f32; 2], is_flat: bool, random: &mut RandomSource) -> Vec<FullVertex> {
        (0..self.primitive_length).map(|_| FullVertex::near(centre, self.reach, is_flat, random)).collect()
    }

    /// Separate primitives are scattered over the surface or a part of it. Connected ones wander across it.
    fn shape(self, area: TGLRect, random: &mut RandomSource) -> RandomShape {
        let is_flat = random.one_in(2);
        let has_attributes = !random.one_in(3);
        let mut vertices = Vec::new();
        let mut centre = [area.x as f32, (area.y + area.height / 2) as f32];
        for _ in 0..self.primitive_count {
            if self.is_connected() {
                centre[0] += area.width as f32 / self.primitive_count as f32;
                centre[1] += random.float(-2.0..2.0);
            } else {
                centre[0] = area.x as f32 + random.float(0.0..area.width as f32);
                centre[1] = area.y as f32 + random.float(0.0..area.height as f32);
            }
            vertices.extend(self.primitive(centre, is_flat, random));
        }
        RandomShape { mode: self.mode, vertices, has_attributes }
    }

    /// Moves, recolours, inserts or removes one primitive, or swaps two.
    fn edit(self, vertices: &mut Vec<FullVertex>, random: &mut RandomSource) {
        let count = vertices.len() / self.primitive_length;
        let anywhere = random.index(count);
        let start = random.pick(&[0, anywhere, anywhere, anywhere, count - 1]) * self.primitive_length;
        let primitive = start..start + self.primitive_length;
        match random.index(7) {
            0..3 => {
                let reach = random.pick(&[0.4, 3.0, 60.0]);
                let [right, down] = random.floats(-reach..reach);
                for vertex in &mut vertices[primitive] {
                    vertex.position[0] += right;
                    vertex.position[1] += down;
                }
            }
            3 => vertices[start].color = random.color(),
            4 if count > 2 => drop(vertices.drain(primitive)),
            5 => {
                for (offset, index) in primitive.enumerate() {
                    vertices.swap(index, anywhere * self.primitive_length + offset);
                }
            }
            _ => {
                let centre = random.position().map(|value| value as f32);
                vertices.splice(start..start, self.primitive(centre, false, random));
            }
        }
    }
}

pub fn batch(run: &mut Runner) {
    let style = run.random.pick(&STYLES);
    let [width, height] = run.screen.size;
    let part = run.random.area();
    let area = run.random.pick(&[part, TGLRect { x: 0, y: 0, width, height }]);
    glPushAttrib(GL_LINE_BIT);
    if run.random.one_in(2) {
        glLineStipple(run.random.int(1..=3), 0x1c7f);
        glEnable(GL_LINE_STIPPLE);
    }
    draw_edited(run, style, area);
    glPopAttrib();
}

/// Thousands of tiny triangles. They keep to the left half, so that moving them all leaves some pixels still.
pub fn crowd(run: &mut Runner) {
    let [width, height] = run.screen.size;
    draw_edited(run, CROWD, TGLRect { x: 0, y: 0, width: width / 2, height });
}

/// Makes a batch in `area`, applies the step's edits, and draws it by a random route.
fn draw_edited(run: &mut Runner, style: BatchStyle, area: TGLRect) {
    let route = run.random.index(8);
    let slot = run.random.index(run.scene.stored_batches.len());
    let mut shape = style.shape(area, &mut run.random);
    for &edit in &run.edits {
        style.edit(&mut shape.vertices, &mut RandomSource::new(edit, run.screen.size));
        run.transcript.reach.note(RarePath::EditedBatch);
    }

    let name = FIRST_BATCH_NAME + slot as GLuint;
    let stored = &mut run.scene.stored_batches[slot];
    match route {
        0 if !style.is_connected() => shape.draw_in_blocks(style.primitive_length),
        0 | 1 => shape.draw_in_block(),
        2 => shape.draw_from_arrays(ArrayCall::From(0), &mut run.random),
        3 => shape.draw_from_arrays(ArrayCall::InOrder, &mut run.random),
        4..6 => {
            if stored.in_list != shape {
                glNewList(name, GL_COMPILE);
                shape.draw_in_block();
                glEndList();
                stored.in_list = shape;
            }
            glCallList(name);
        }
        _ => {
            update_buffer(name, &stored.in_buffer, &shape);
            let call = if route == 6 { ArrayCall::From(0) } else { ArrayCall::InOrder };
            shape.draw_from_buffer(name, call, &mut run.random);
            stored.in_buffer = shape;
        }
    }
}

/// Makes the buffer object `name`, which holds `old`, hold `new`. It rewrites single vertices if few differ.
fn update_buffer(name: GLuint, old: &RandomShape, new: &RandomShape) {
    let indices = 0..old.vertices.len().min(new.vertices.len());
    let changed: Vec<usize> = indices.filter(|&index| old.vertices[index] != new.vertices[index]).collect();
    if old.vertices.len() != new.vertices.len() || changed.len() > 16 {
        new.store_in_buffer(name);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, name);
    let size = size_of::<FullVertex>() as isize;
    for index in changed {
        // SAFETY: the pointer is to one vertex, which has `size` bytes.
        unsafe {
            glBufferSubData(
                GL_ARRAY_BUFFER,
                index as isize * size,
                size,
                new.vertices[index..].as_ptr().cast(),
            )
        };
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}
