//! Primitives, by every route.

use std::mem::offset_of;
use std::ptr;

use tgl::ffi::*;

use super::dice::Dice;
use super::objects::{BUFFER, LISTS};
use super::program::Action;
use super::run::Scene;
use super::table;
use super::texture_state::UNITS;

pub const ALL: &[Action] = table![
    block,
    block,
    many_blocks,
    rectangle,
    arrays,
    elements,
    array_elements,
    buffer,
    list,
    evaluated_mesh
];

#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    color: [f32; 4],
    secondary_color: [f32; 3],
    normal: [f32; 3],
    coordinates: [f32; 4],
    fog: f32,
    edge: GLboolean,
    padding: [u8; 3],
}

pub struct Shape {
    mode: GLenum,
    pub vertices: Vec<Vertex>,
    /// Without it, the vertices have only positions, and take the rest from the current values.
    has_attributes: bool,
}

impl Shape {
    /// Mostly a small object. Some are larger than the surface, and some so long that they are split.
    pub fn random(dice: &mut Dice) -> Self {
        let any_mode = dice.among(GL_POINTS..=GL_POLYGON);
        let mode = dice.pick(&[GL_TRIANGLES, GL_QUADS, any_mode, any_mode]);
        let (count, reach) =
            dice.pick(&[(4, 20.0), (6, 30.0), (12, 25.0), (9, 60.0), (4, 400.0), (1700, 4.0)]);
        let (mut centre, is_flat) = (dice.place().map(|value| value as f32), dice.one_in(3));
        let vertices = (0..count).map(|_| {
            centre = centre.map(|value| value + dice.float(-2.0..2.0));
            let [x, y] = centre.map(|value| value + dice.float(-reach..reach));
            let [s, t, r] = dice.floats(-0.5..1.5);
            Vertex {
                position: if is_flat { [x.round(), y.round(), 0.5] } else { [x, y, dice.float(-0.05..1.05)] },
                color: dice.color(),
                secondary_color: dice.floats(0.0..0.5),
                normal: dice.floats(-1.0..1.0),
                coordinates: [s, t, r, if is_flat { 1.0 } else { dice.float(0.5..2.0) }],
                fog: dice.float(0.0..1.0),
                edge: dice.flag(),
                padding: [0; 3],
            }
        });
        Self { mode, vertices: vertices.collect(), has_attributes: !dice.one_in(5) }
    }

    pub fn draw_in_block(&self) {
        glBegin(self.mode);
        for vertex in &self.vertices {
            unsafe {
                if self.has_attributes {
                    glColor4fv(vertex.color.as_ptr());
                    glSecondaryColor3fv(vertex.secondary_color.as_ptr());
                    glNormal3fv(vertex.normal.as_ptr());
                    UNITS.for_each(|unit| glMultiTexCoord4fv(unit, vertex.coordinates.as_ptr()));
                    glFogCoordf(vertex.fog);
                    glEdgeFlag(vertex.edge);
                }
                glVertex3fv(vertex.position.as_ptr());
            }
        }
        glEnd();
    }

    /// Calls `draw` with the number of vertices, while the arrays point at those from `start` on.
    fn with_arrays(&self, start: *const Vertex, draw: impl FnOnce(i32)) {
        let (stride, at) = (size_of::<Vertex>() as i32, |offset| start.wrapping_byte_add(offset).cast());
        glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
        unsafe {
            glVertexPointer(3, GL_FLOAT, stride, at(offset_of!(Vertex, position)));
            glColorPointer(4, GL_FLOAT, stride, at(offset_of!(Vertex, color)));
            glSecondaryColorPointer(3, GL_FLOAT, stride, at(offset_of!(Vertex, secondary_color)));
            glNormalPointer(GL_FLOAT, stride, at(offset_of!(Vertex, normal)));
            glFogCoordPointer(GL_FLOAT, stride, at(offset_of!(Vertex, fog)));
            glEdgeFlagPointer(stride, at(offset_of!(Vertex, edge)));
        }
        glEnableClientState(GL_VERTEX_ARRAY);
        if self.has_attributes {
            for array in [
                GL_COLOR_ARRAY,
                GL_SECONDARY_COLOR_ARRAY,
                GL_NORMAL_ARRAY,
                GL_FOG_COORD_ARRAY,
                GL_EDGE_FLAG_ARRAY,
            ] {
                glEnableClientState(array);
            }
            for unit in UNITS {
                glClientActiveTexture(unit);
                unsafe { glTexCoordPointer(4, GL_FLOAT, stride, at(offset_of!(Vertex, coordinates))) };
                glEnableClientState(GL_TEXTURE_COORD_ARRAY);
            }
        }
        draw(self.vertices.len() as i32);
        glPopClientAttrib();
    }
}

fn set_color(dice: &mut Dice) {
    unsafe { glColor4fv(dice.color().as_ptr()) };
}

fn block(_: &mut Scene, dice: &mut Dice) {
    Shape::random(dice).draw_in_block();
}

/// Small blocks with one state, which the recorder merges.
fn many_blocks(_: &mut Scene, dice: &mut Dice) {
    let [left, top] = dice.place();
    for place in 0..dice.pick(&[6, 40, 250]) {
        let (x, y) = (left + place % 16 * 5, top + place / 16 * 5);
        set_color(dice);
        glRecti(x, y, x + 6, y + 6);
    }
}

fn rectangle(_: &mut Scene, dice: &mut Dice) {
    let TGLRect { x, y, width, height } = dice.area();
    set_color(dice);
    glTranslatef(0.0, 0.0, dice.float(0.0..1.0));
    glRecti(x, y, x + width, y + height);
}

/// Covers the surface with quads, of which none covers a cell.
pub fn backdrop(_: &mut Scene, dice: &mut Dice) {
    glClear(GL_DEPTH_BUFFER_BIT);
    glTranslatef(0.0, 0.0, 0.95);
    for y in (0..dice.size[1]).step_by(27) {
        for x in (0..dice.size[0]).step_by(45) {
            set_color(dice);
            glRecti(x, y, x + 45, y + 27);
        }
    }
}

fn arrays(_: &mut Scene, dice: &mut Dice) {
    let shape = Shape::random(dice);
    shape.with_arrays(shape.vertices.as_ptr(), |count| glDrawArrays(shape.mode, 0, count));
}

/// Indices that stay near their place, so that a long shape keeps its small primitives.
fn draw_indexed(mode: GLenum, count: i32, dice: &mut Dice) {
    let indices: Vec<u16> = (0..count).map(|place| (place + dice.int(0..=2)).min(count - 1) as u16).collect();
    unsafe { glDrawElements(mode, count, GL_UNSIGNED_SHORT, indices.as_ptr().cast()) };
}

fn elements(_: &mut Scene, dice: &mut Dice) {
    let shape = Shape::random(dice);
    shape.with_arrays(shape.vertices.as_ptr(), |count| draw_indexed(shape.mode, count, dice));
}

fn array_elements(_: &mut Scene, dice: &mut Dice) {
    let shape = Shape::random(dice);
    shape.with_arrays(shape.vertices.as_ptr(), |count| {
        glBegin(shape.mode);
        (0..count).for_each(glArrayElement);
        glEnd();
    });
}

fn buffer(scene: &mut Scene, dice: &mut Dice) {
    let shape = &scene.objects.buffered;
    glBindBuffer(GL_ARRAY_BUFFER, BUFFER);
    shape.with_arrays(ptr::null(), |count| match dice.int(0..=2) {
        2 => draw_indexed(shape.mode, count, dice),
        first => glDrawArrays(shape.mode, first, count - first),
    });
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

fn list(_: &mut Scene, dice: &mut Dice) {
    glCallList(dice.among(LISTS));
}

fn evaluated_mesh(_: &mut Scene, dice: &mut Dice) {
    let [x, y] = dice.place().map(|value| value as f32);
    let points =
        [(); 9].map(|()| [x + dice.float(-40.0..40.0), y + dice.float(-40.0..40.0), dice.float(0.0..1.0)]);
    glActiveTexture(GL_TEXTURE0);
    unsafe { glMap2f(GL_MAP2_VERTEX_3, 0.0, 1.0, 3, 3, 0.0, 1.0, 9, 3, points.as_ptr().cast()) };
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_AUTO_NORMAL);
    glMapGrid2f(4, 0.0, 1.0, 4, 0.0, 1.0);
    glEvalMesh2(dice.pick(&[GL_FILL, GL_LINE]), 0, 4, 0, 4);
}
