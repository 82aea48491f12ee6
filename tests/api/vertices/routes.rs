//! The ways of giving the same vertices to OpenGL, and feedback as a way to see what arrived.

use std::ffi::c_void;
use std::ptr;

use tgl::ffi::*;

use crate::support::{assert_no_error, block, get_floats};

/// A vertex, laid out as the interleaved format `GL_C4UB_V3F`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ColoredVertex {
    pub color: [u8; 4],
    pub position: [f32; 3],
}

/// One way of giving vertices to OpenGL. The last two keep them in buffer objects.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Immediate,
    ArrayElement,
    Arrays,
    MultiArrays,
    Elements,
    RangeElements,
    MultiElements,
    BufferArrays,
    BufferElements,
}

pub const ROUTES: [Route; 9] = [
    Route::Immediate,
    Route::ArrayElement,
    Route::Arrays,
    Route::MultiArrays,
    Route::Elements,
    Route::RangeElements,
    Route::MultiElements,
    Route::BufferArrays,
    Route::BufferElements,
];

/// Vertices of random colours, all within the initial view volume.
pub fn random_vertices(seed: u64, count: usize) -> Vec<ColoredVertex> {
    let mut random = fastrand::Rng::with_seed(seed);
    let vertex = |_| ColoredVertex {
        color: random.u32(..).to_ne_bytes(),
        position: [(); 3].map(|()| random.f32() * 1.8 - 0.9),
    };
    (0..count).map(vertex).collect()
}

/// Gives one vertex to immediate mode.
pub fn emit(vertex: &ColoredVertex) {
    let ColoredVertex { color: [r, g, b, a], position: [x, y, z] } = *vertex;
    glColor4ub(r, g, b, a);
    glVertex3f(x, y, z);
}

/// Makes a buffer object, and leaves it bound.
pub fn buffer<T>(target: GLenum, values: &[T]) -> GLuint {
    let mut name = 0;
    unsafe {
        glGenBuffers(1, &mut name);
        glBindBuffer(target, name);
        glBufferData(target, size_of_val(values) as isize, values.as_ptr().cast(), GL_STATIC_DRAW);
    }
    name
}

/// An offset into a buffer object, as the pointer that OpenGL takes.
pub fn offset(bytes: isize) -> *const c_void {
    ptr::without_provenance(bytes as usize)
}

/// Compiles `calls` into the list called `name`.
pub fn define_list(name: GLuint, calls: impl FnOnce()) {
    glNewList(name, GL_COMPILE);
    calls();
    glEndList();
}

/// Compiles `calls` into a new list.
pub fn list(calls: impl FnOnce()) -> GLuint {
    let name = glGenLists(1);
    define_list(name, calls);
    name
}

/// Draws `vertices` by `route`. The indexed routes store them backwards, so that their indices matter.
pub fn draw(route: Route, mode: GLenum, vertices: &[ColoredVertex]) {
    let count = vertices.len() as i32;
    let backwards: Vec<ColoredVertex> = vertices.iter().rev().copied().collect();
    let indices: Vec<u32> = (0..count as u32).rev().collect();
    let list: *const c_void = indices.as_ptr().cast();
    let point_at = |pointer| unsafe { glInterleavedArrays(GL_C4UB_V3F, 0, pointer) };
    let is_indexed = matches!(route, Route::Elements | Route::RangeElements | Route::MultiElements);
    point_at(if is_indexed { &backwards } else { vertices }.as_ptr().cast());
    match route {
        Route::Immediate => block(mode, || vertices.iter().for_each(emit)),
        Route::ArrayElement => block(mode, || (0..count).for_each(glArrayElement)),
        Route::Arrays => glDrawArrays(mode, 0, count),
        Route::MultiArrays => unsafe { glMultiDrawArrays(mode, [1, 0].as_ptr(), [0, count].as_ptr(), 2) },
        Route::Elements => unsafe { glDrawElements(mode, count, GL_UNSIGNED_INT, list) },
        Route::RangeElements => unsafe {
            glDrawRangeElements(mode, 0, count as u32, count, GL_UNSIGNED_INT, list)
        },
        Route::MultiElements => unsafe {
            glMultiDrawElements(mode, [0, count].as_ptr(), GL_UNSIGNED_INT, [ptr::null(), list].as_ptr(), 2)
        },
        Route::BufferArrays => {
            let name = buffer(GL_ARRAY_BUFFER, vertices);
            point_at(offset(0));
            glDrawArrays(mode, 0, count);
            unsafe { glDeleteBuffers(1, &name) };
        }
        Route::BufferElements => {
            let names = [buffer(GL_ARRAY_BUFFER, &backwards), buffer(GL_ELEMENT_ARRAY_BUFFER, &indices)];
            point_at(offset(0));
            unsafe {
                glDrawElements(mode, count, GL_UNSIGNED_INT, offset(0));
                glDeleteBuffers(2, names.as_ptr());
            }
        }
    }
}

/// Gives `check` a function that draws `vertices`, and a description, for each way of passing them: at once,
/// from a list, and while a list is compiled.
pub fn for_each_way(mode: GLenum, vertices: &[ColoredVertex], check: impl Fn(&dyn Fn(), String)) {
    for route in ROUTES {
        let name = format!("mode {mode} with {} vertices by {route:?}", vertices.len());
        check(&|| draw(route, mode, vertices), name.clone());
        let compile_and_execute = || {
            glNewList(1, GL_COMPILE_AND_EXECUTE);
            draw(route, mode, vertices);
            glEndList();
        };
        check(&compile_and_execute, format!("{name}, compiling"));
        check(&|| glCallList(1), format!("{name}, listed"));
    }
    assert_no_error();
}

/// What `calls` write in feedback mode.
pub fn feedback(format: GLenum, calls: impl FnOnce()) -> Vec<f32> {
    let mut values = vec![0.0; 1 << 20];
    unsafe { glFeedbackBuffer(values.len() as i32, format, values.as_mut_ptr()) };
    glRenderMode(GL_FEEDBACK);
    calls();
    values.truncate(glRenderMode(GL_RENDER).try_into().expect("the feedback fits"));
    values
}

/// The values of the `glPassThrough` calls that `calls` make. They must draw nothing.
pub fn markers(calls: impl FnOnce()) -> Vec<f32> {
    feedback(GL_2D, calls).into_iter().skip(1).step_by(2).collect()
}

/// A point as feedback reports it.
#[derive(Debug, PartialEq)]
pub struct FeedbackPoint {
    /// Normalised device x, y and z, then clip w.
    pub position: [f32; 4],
    pub color: [f32; 4],
    pub coordinates: [f32; 4],
}

/// The points that `calls` draw.
pub fn points(calls: impl FnOnce()) -> Vec<FeedbackPoint> {
    let [_, _, width, height] = get_floats(GL_VIEWPORT);
    let point = |values: &[f32; 13]| {
        assert_eq!(values[0], GL_POINT_TOKEN as f32);
        let &[[x, y, z, w], color, coordinates] = values[1..].as_chunks().0 else { unreachable!() };
        let [x, y, z] = [x / width, y / height, z].map(|window| window * 2.0 - 1.0);
        FeedbackPoint { position: [x, y, z, w], color, coordinates }
    };
    feedback(GL_4D_COLOR_TEXTURE, calls).as_chunks().0.iter().map(point).collect()
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 1e-4);
    assert!(is_near, "{actual:?} is not {expected:?}");
}
