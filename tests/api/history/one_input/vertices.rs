//! Each component of each vertex attribute, on one vertex and as a constant of the whole draw, by every
//! route that vertices can take.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr;

use tgl::ffi::*;

use super::experiment::*;
use super::state::use_noise_volume;
use crate::support::texels;

/// An attribute of a vertex, other than its position.
#[derive(Clone, Copy, Debug, PartialEq)]
enum TestedAttribute {
    Color,
    SecondaryColor,
    Normal,
    FogCoordinate,
    EdgeFlag,
    TextureCoordinates { unit: GLenum },
    Material { face: GLenum, property: GLenum },
}

use TestedAttribute::*;

impl TestedAttribute {
    fn all() -> Vec<Self> {
        let mut all = vec![Color, SecondaryColor, Normal, FogCoordinate, EdgeFlag];
        all.extend((GL_TEXTURE0..=GL_TEXTURE3).map(|unit| TextureCoordinates { unit }));
        for face in [GL_FRONT, GL_BACK] {
            let properties = [GL_EMISSION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_SHININESS];
            all.extend(properties.map(|property| Material { face, property }));
        }
        all
    }

    /// The number of leading components that can affect a picture.
    fn component_count(self) -> usize {
        match self {
            FogCoordinate | EdgeFlag | Material { property: GL_SHININESS, .. } => 1,
            Color | TextureCoordinates { .. } | Material { property: GL_DIFFUSE, .. } => 4,
            SecondaryColor | Normal | Material { .. } => 3,
        }
    }

    /// Sets the state under which the attribute is read.
    fn make_visible(self) {
        match self {
            Color => {}
            SecondaryColor => {
                glColor3f(0.1, 0.1, 0.1);
                glEnable(GL_COLOR_SUM);
            }
            FogCoordinate => {
                glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD as i32);
                glEnable(GL_FOG);
            }
            EdgeFlag => glPolygonMode(GL_FRONT_AND_BACK, GL_LINE),
            TextureCoordinates { unit } => {
                glActiveTexture(unit);
                use_noise_volume();
                // Equal components divide to 1, which would wrap to the same texel as 0.
                glMatrixMode(GL_TEXTURE);
                glScalef(0.3, 0.3, 0.3);
                glMatrixMode(GL_MODELVIEW);
            }
            Normal | Material { .. } => {
                // The two dim lights face each other, so that both sides of a polygon are lit.
                enable_all(&[GL_LIGHTING, GL_LIGHT0, GL_LIGHT1]);
                glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
                for (light, z) in [(GL_LIGHT0, 1.0), (GL_LIGHT1, -0.2)] {
                    for property in [GL_DIFFUSE, GL_SPECULAR] {
                        unsafe { glLightfv(light, property, [0.3; 4].as_ptr()) };
                    }
                    unsafe { glLightfv(light, GL_POSITION, [z, z, z, 0.0].as_ptr()) };
                }
                unsafe { glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, [0.5; 4].as_ptr()) };
                glNormal3f(0.5, 0.5, 0.5);
            }
        }
    }

    /// Makes `value` the attribute's current one.
    fn send(self, value: &[f32; 4]) {
        unsafe {
            match self {
                Color => glColor4fv(value.as_ptr()),
                SecondaryColor => glSecondaryColor3fv(value.as_ptr()),
                Normal => glNormal3fv(value.as_ptr()),
                FogCoordinate => glFogCoordf(value[0]),
                EdgeFlag => glEdgeFlag((value[0] != 0.0).into()),
                TextureCoordinates { unit } => glMultiTexCoord4fv(unit, value.as_ptr()),
                Material { face, property } => glMaterialfv(face, property, value.as_ptr()),
            }
        }
    }

    /// Enables the attribute's array, with its first value at `start`.
    ///
    /// # Safety
    /// `start` is the `attribute` of the first of some [`TestedVertex`]es, as an address or a buffer offset.
    unsafe fn enable_array(self, start: *const c_void) {
        let array = unsafe {
            match self {
                Color => {
                    glColorPointer(4, GL_FLOAT, STRIDE, start);
                    GL_COLOR_ARRAY
                }
                SecondaryColor => {
                    glSecondaryColorPointer(3, GL_FLOAT, STRIDE, start);
                    GL_SECONDARY_COLOR_ARRAY
                }
                Normal => {
                    glNormalPointer(GL_FLOAT, STRIDE, start);
                    GL_NORMAL_ARRAY
                }
                FogCoordinate => {
                    glFogCoordPointer(GL_FLOAT, STRIDE, start);
                    GL_FOG_COORD_ARRAY
                }
                // Every byte of `INITIAL_VALUE` is nonzero, so the float's first byte serves as the flag.
                EdgeFlag => {
                    glEdgeFlagPointer(STRIDE, start);
                    GL_EDGE_FLAG_ARRAY
                }
                TextureCoordinates { unit } => {
                    glClientActiveTexture(unit);
                    glTexCoordPointer(4, GL_FLOAT, STRIDE, start);
                    GL_TEXTURE_COORD_ARRAY
                }
                Material { .. } => unreachable!("materials have no arrays"),
            }
        };
        glEnableClientState(array);
    }
}

/// Every component of the tested attribute starts with this value, and one is then changed to 0.
const INITIAL_VALUE: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
struct TestedVertex {
    position: [f32; 4],
    attribute: [f32; 4],
}

const STRIDE: i32 = size_of::<TestedVertex>() as i32;

/// The inputs of a draw.
#[derive(Clone, PartialEq)]
struct TestedMesh {
    mode: GLenum,
    vertices: Vec<TestedVertex>,
    /// Only the indexed routes read these.
    indices: Vec<u16>,
}

impl TestedMesh {
    /// Makes `count` small triangles in rows, which face the front and the back in turn.
    fn triangles(count: u16) -> Self {
        let mut vertices = Vec::new();
        for triangle in 0..count {
            let left = f32::from(triangle % 20 * 7);
            let top = f32::from(triangle / 20 * 4 + 1);
            let mut corners = [[left, top], [left + 6.0, top], [left, top + 3.5]];
            if triangle % 2 == 1 {
                corners.reverse();
            }
            vertices.extend(
                corners
                    .map(|[x, y]| TestedVertex { position: [x, y, 0.5, 1.0], attribute: [INITIAL_VALUE; 4] }),
            );
        }
        Self { mode: GL_TRIANGLES, vertices, indices: (0..3 * count).collect() }
    }
}

/// A way to hand vertices to OpenGL.
#[derive(Clone, Copy, Debug, PartialEq)]
enum MeshRoute {
    Immediate,
    DisplayList,
    ArrayElements,
    Arrays,
    IndexedArrays,
    Buffer,
    IndexedBuffer,
}

use MeshRoute::*;

const ROUTES: [MeshRoute; 7] =
    [Immediate, DisplayList, ArrayElements, Arrays, IndexedArrays, Buffer, IndexedBuffer];

/// Draws meshes by one route.
struct MeshDrawer {
    route: MeshRoute,
    /// The attribute that each vertex has a value of its own for. All others are constants.
    varying: Option<TestedAttribute>,
    /// What the display list or the buffers hold. They are rewritten only when the mesh changes.
    stored: RefCell<Option<TestedMesh>>,
}

impl MeshDrawer {
    fn new(route: MeshRoute, varying: Option<TestedAttribute>) -> Self {
        Self { route, varying, stored: RefCell::new(None) }
    }

    /// Tells the drawer that the contexts are new, and hold no objects.
    fn forget_objects(&self) {
        self.stored.take();
    }

    fn draw(&self, mesh: &TestedMesh) {
        let is_stale = self.stored.replace(Some(mesh.clone())).as_ref() != Some(mesh);
        match self.route {
            Immediate => self.draw_block(mesh),
            DisplayList => {
                if is_stale {
                    glNewList(1, GL_COMPILE);
                    self.draw_block(mesh);
                    glEndList();
                }
                glCallList(1);
            }
            ArrayElements | Arrays | IndexedArrays => unsafe {
                self.draw_arrays(mesh, mesh.vertices.as_ptr(), mesh.indices.as_ptr());
            },
            Buffer | IndexedBuffer => {
                glBindBuffer(GL_ARRAY_BUFFER, 1);
                glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
                if is_stale {
                    fill_buffer(GL_ARRAY_BUFFER, &mesh.vertices);
                    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, &mesh.indices);
                }
                unsafe { self.draw_arrays(mesh, ptr::null(), ptr::null()) };
            }
        }
    }

    fn draw_block(&self, mesh: &TestedMesh) {
        glBegin(mesh.mode);
        for vertex in &mesh.vertices {
            if let Some(attribute) = self.varying {
                attribute.send(&vertex.attribute);
            }
            unsafe { glVertex4fv(vertex.position.as_ptr()) };
        }
        glEnd();
    }

    /// # Safety
    /// The pointers are the addresses of the mesh's vertices and indices, or their offsets in bound buffers.
    unsafe fn draw_arrays(&self, mesh: &TestedMesh, vertices: *const TestedVertex, indices: *const u16) {
        let count = mesh.vertices.len() as i32;
        glEnableClientState(GL_VERTEX_ARRAY);
        unsafe { glVertexPointer(4, GL_FLOAT, STRIDE, vertices.cast()) };
        if let Some(attribute) = self.varying {
            let offset = std::mem::offset_of!(TestedVertex, attribute);
            unsafe { attribute.enable_array(vertices.wrapping_byte_add(offset).cast()) };
        }
        match self.route {
            IndexedArrays | IndexedBuffer => unsafe {
                glDrawElements(mesh.mode, mesh.indices.len() as i32, GL_UNSIGNED_SHORT, indices.cast());
            },
            ArrayElements => crate::support::block(mesh.mode, || (0..count).for_each(glArrayElement)),
            _ => glDrawArrays(mesh.mode, 0, count),
        }
    }
}

/// Writes `values` to the bound buffer object: in place if it has their size, and otherwise as new storage.
fn fill_buffer<T>(target: GLenum, values: &[T]) {
    let size = size_of_val(values) as isize;
    let mut old_size = 0;
    unsafe {
        glGetBufferParameteriv(target, GL_BUFFER_SIZE, &mut old_size);
        if old_size as isize == size {
            glBufferSubData(target, 0, size, values.as_ptr().cast());
        } else {
            glBufferData(target, size, values.as_ptr().cast(), GL_STATIC_DRAW);
        }
    }
}

/// The changes of a constant attribute: each of its components in turn becomes 0.
fn constant_changes(
    attribute: TestedAttribute,
    route: &str,
) -> impl Iterator<Item = InputChange<'_, [f32; 4]>> {
    (0..attribute.component_count()).map(move |component| {
        let name = format!("component {component} of the constant {attribute:x?}, by {route}");
        InputChange::new(name, move |value: &mut [f32; 4]| value[component] = 0.0)
    })
}

#[test]
fn each_constant_attribute() {
    let mesh = TestedMesh::triangles(2);
    for attribute in TestedAttribute::all() {
        for route in ROUTES {
            let drawer = MeshDrawer::new(route, None);
            let set_up = || {
                drawer.forget_objects();
                attribute.make_visible();
            };
            let draw = |value: &[f32; 4]| {
                attribute.send(value);
                drawer.draw(&mesh);
            };
            Experiment { inputs: [INITIAL_VALUE; 4], set_up: &set_up, draw: &draw }
                .check(constant_changes(attribute, &format!("{route:?}")));
        }
    }
}

#[test]
fn each_attribute_of_the_raster_position() {
    for attribute in TestedAttribute::all() {
        // The raster position is lit as a front face, and has no edges.
        if matches!(attribute, EdgeFlag | Material { face: GL_BACK, .. }) {
            continue;
        }
        let check = |route: &str, draw_rectangle: fn()| {
            let draw = |value: &[f32; 4]| {
                attribute.send(value);
                glRasterPos2i(30, 40);
                draw_rectangle();
            };
            Experiment { inputs: [INITIAL_VALUE; 4], set_up: &|| attribute.make_visible(), draw: &draw }
                .check(constant_changes(attribute, route));
        };
        check("glBitmap", || unsafe { glBitmap(8, 4, 0.0, 0.0, 0.0, 0.0, [0xff; 16].as_ptr()) });
        // An image brings its own primary colours.
        if matches!(attribute, SecondaryColor | FogCoordinate | TextureCoordinates { .. }) {
            check("glDrawPixels", || texels::draw_colors(2, &[[0x90; 4]; 4]));
        }
    }
}

#[test]
fn each_attribute_of_one_vertex() {
    for attribute in TestedAttribute::all() {
        let is_material = matches!(attribute, Material { .. });
        let routes = if is_material { &[Immediate, DisplayList][..] } else { &ROUTES };
        // The first triangle shows its back, and the second its front.
        let vertex = if matches!(attribute, Material { face: GL_BACK, .. }) { 1 } else { 4 };
        for &route in routes {
            let drawer = MeshDrawer::new(route, Some(attribute));
            let set_up = || {
                drawer.forget_objects();
                attribute.make_visible();
            };
            let changes = (0..attribute.component_count()).map(|component| {
                let name = format!("component {component} of one vertex's {attribute:x?}, by {route:?}");
                InputChange::new(name, move |mesh: &mut TestedMesh| {
                    mesh.vertices[vertex].attribute[component] = 0.0
                })
            });
            Experiment { inputs: TestedMesh::triangles(3), set_up: &set_up, draw: &|mesh| drawer.draw(mesh) }
                .check(changes);
        }
    }
}

#[test]
fn positions_indices_and_modes() {
    // The larger mesh has more than the 768 vertices at which tgl splits a draw.
    for triangle_count in [4, 380] {
        let last = 3 * usize::from(triangle_count) - 1;
        for route in ROUTES {
            let mut changes = vec![
                InputChange::new("points", |mesh: &mut TestedMesh| mesh.mode = GL_POINTS),
                InputChange::new("a strip", |mesh: &mut TestedMesh| mesh.mode = GL_TRIANGLE_STRIP),
                InputChange::new("one vertex fewer", |mesh: &mut TestedMesh| {
                    mesh.vertices.pop();
                    mesh.indices.pop();
                }),
            ];
            for vertex in [0, last / 2, last] {
                for (component, step) in [1.5, 1.5, 0.1, 0.5].into_iter().enumerate() {
                    let name = format!("component {component} of position {vertex}");
                    changes.push(InputChange::new(name, move |mesh: &mut TestedMesh| {
                        mesh.vertices[vertex].position[component] += step;
                    }));
                }
                if matches!(route, IndexedArrays | IndexedBuffer) {
                    changes.push(InputChange::new(
                        format!("index {vertex}"),
                        move |mesh: &mut TestedMesh| {
                            mesh.indices[vertex] = mesh.indices[(vertex + 4) % last];
                        },
                    ));
                }
            }
            let drawer = MeshDrawer::new(route, None);
            let set_up = || {
                drawer.forget_objects();
                glEnable(GL_DEPTH_TEST);
            };
            println!("{triangle_count} triangles by {route:?}");
            let inputs = TestedMesh::triangles(triangle_count);
            Experiment { inputs, set_up: &set_up, draw: &|mesh| drawer.draw(mesh) }.check(changes);
        }
    }
}
