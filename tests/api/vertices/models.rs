//! The shortcuts for large models against the same quads drawn one at a time: welded lists, frustum culling, lighting
//! after culling, and the reuse of a streamed mesh's indices and vertices.

use std::f32::consts::TAU;

use fastrand::Rng;
use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

const AROUND: u16 = 24;
const ALONG: u16 = 90;

/// A normal and then a position, as `GL_N3F_V3F` lays them out.
type ModelVertex = [[f32; 3]; 2];

/// A bumpy tube along the x axis, from -10 to 10.
fn tube(random: &mut Rng) -> Vec<ModelVertex> {
    let vertex = |index: u16| {
        let (sine, cosine) = (TAU * f32::from(index % AROUND) / f32::from(AROUND)).sin_cos();
        let x = 20.0 * f32::from(index / AROUND) / f32::from(ALONG) - 10.0;
        let radius = 1.0 + 0.1 * random.f32();
        [[0.0, cosine, sine], [x, radius * cosine, radius * sine]]
    };
    (0..AROUND * ALONG).map(vertex).collect()
}

fn quads() -> Vec<u16> {
    let quad = |index: u16| {
        let next = index - index % AROUND + (index + 1) % AROUND;
        [index, next, next + AROUND, index + AROUND]
    };
    (0..AROUND * (ALONG - 1)).flat_map(quad).collect()
}

fn emit_quads(vertices: &[ModelVertex], indices: &[u16]) {
    block(GL_QUADS, || {
        for [[normal_x, normal_y, normal_z], [x, y, z]] in
            indices.iter().map(|&index| vertices[usize::from(index)])
        {
            glNormal3f(normal_x, normal_y, normal_z);
            glVertex3f(x, y, z);
        }
    });
}

/// Draws a frame from a random camera, in a lit pass and a pass that adds to it, and returns its colours and depths.
fn frame(context: &TestContext, seed: u64, draw: &dyn Fn()) -> (Vec<u32>, Vec<u32>) {
    let random = &mut Rng::with_seed(seed);
    clear(0);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.1, 0.1, -0.1, 0.1, 0.2, 200.0);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(
        4.0 * random.f32() - 2.0,
        random.f32() - 0.5,
        -random.choice([1.5, 5.0, 20.0, 90.0]).unwrap(),
    );
    glRotatef(360.0 * random.f32(), random.f32(), random.f32(), random.f32());
    for capability in [GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_CULL_FACE] {
        glEnable(capability);
    }
    glShadeModel(random.choice([GL_SMOOTH, GL_FLAT]).unwrap());
    glDepthFunc(GL_LEQUAL);
    if random.u8(..4) == 0 {
        glEnable(GL_CLIP_PLANE0);
        unsafe { glClipPlane(GL_CLIP_PLANE0, [1.0, 0.2, 0.0, 1.0].as_ptr()) };
    }
    draw();
    blend_with(GL_ONE, GL_ONE);
    draw();
    glPopAttrib();
    let pixels = (context.read_colors(), context.depths());
    context.present();
    pixels
}

#[test]
fn every_route_draws_what_single_quads_do() {
    for samples in [0, 4] {
        let context = TestContext::with(100, 70, TGL_FORMAT_BGRA8888, &[(GL_SAMPLES, samples)]);
        let indices = quads();
        buffer(GL_ELEMENT_ARRAY_BUFFER, &indices);
        buffer(GL_ARRAY_BUFFER, &[0u8]);
        unsafe { glInterleavedArrays(GL_N3F_V3F, 0, offset(0)) };
        let mut pixels_drawn = 0;
        for seed in 0..24 {
            let vertices = tube(&mut Rng::with_seed(seed));
            let expected = frame(&context, seed, &|| {
                for (number, quad) in indices.chunks(4).enumerate() {
                    // Each quad then has a state of its own, and so is a draw of its own.
                    glPointSize(1.0 + (number % 2) as f32);
                    emit_quads(&vertices, quad);
                }
            });
            pixels_drawn += expected.0.iter().filter(|&&color| color & 0xff_ffff != 0).count();

            glNewList(1, GL_COMPILE);
            emit_quads(&vertices, &indices);
            glEndList();
            assert!(
                frame(&context, seed, &|| glCallList(1)) == expected,
                "list, seed {seed}, {samples} samples"
            );

            let size = size_of_val(&*vertices) as isize;
            unsafe { glBufferData(GL_ARRAY_BUFFER, size, vertices.as_ptr().cast(), GL_STREAM_DRAW) };
            let draw =
                || unsafe { glDrawElements(GL_QUADS, indices.len() as i32, GL_UNSIGNED_SHORT, offset(0)) };
            // The first frame streams the mesh, and the second stores it.
            for turn in 0..2 {
                assert!(
                    frame(&context, seed, &draw) == expected,
                    "turn {turn}, seed {seed}, {samples} samples"
                );
            }
        }
        assert!(pixels_drawn > 20_000);
        assert_no_error();
    }
}

#[test]
fn streamed_vertices_follow_a_change_of_their_indices_and_are_not_read_past_their_end() {
    let context = TestContext::new(100, 70);
    let mut indices = quads();
    buffer(GL_ELEMENT_ARRAY_BUFFER, &indices);
    buffer(GL_ARRAY_BUFFER, &[0u8]);
    unsafe { glInterleavedArrays(GL_N3F_V3F, 0, offset(0)) };
    for seed in 0..8 {
        let mut vertices = tube(&mut Rng::with_seed(seed));
        if seed == 4 {
            indices.reverse();
            unsafe {
                glBufferSubData(
                    GL_ELEMENT_ARRAY_BUFFER,
                    0,
                    size_of_val(&*indices) as isize,
                    indices.as_ptr().cast(),
                )
            };
        }
        let mut expected = frame(&context, 1, &|| emit_quads(&vertices, &indices));
        let blank = frame(&context, 1, &|| ());
        assert!(expected != blank);
        if seed == 7 {
            vertices.pop();
            expected = blank;
        }
        unsafe {
            glBufferData(
                GL_ARRAY_BUFFER,
                size_of_val(&*vertices) as isize,
                vertices.as_ptr().cast(),
                GL_STREAM_DRAW,
            )
        };
        let draw = || unsafe { glDrawElements(GL_QUADS, indices.len() as i32, GL_UNSIGNED_SHORT, offset(0)) };
        assert!(frame(&context, 1, &draw) == expected, "seed {seed}");
    }
}

#[test]
fn a_list_that_is_out_of_view_adds_no_command() {
    let context = TestContext::new(40, 40);
    glNewList(1, GL_COMPILE);
    emit_quads(&tube(&mut Rng::with_seed(0)), &quads());
    glEndList();
    let commands_at = |y: f32| {
        glLoadIdentity();
        glTranslatef(0.0, y, 0.0);
        clear(0);
        glCallList(1);
        context.present();
        statistics().commands
    };
    assert_eq!(commands_at(3.0), 1);
    assert!(commands_at(0.0) > 1);
}

#[test]
fn specks_cover_the_samples_that_the_clipper_finds() {
    let context = TestContext::with(24, 24, TGL_FORMAT_BGRA8888, &[(GL_SAMPLES, 4)]);
    context.use_pixel_coordinates();
    blend_with(GL_ONE, GL_ONE);
    set_color(0xff08_0808);
    // While back faces are outlines, every polygon takes the general path.
    let colors_with = |back_faces: GLenum| {
        let random = &mut Rng::with_seed(5);
        clear(0);
        glPolygonMode(GL_BACK, back_faces);
        block(GL_TRIANGLES, || {
            for _ in 0..20_000 {
                // Eighths of a pixel put many samples exactly on an edge.
                let [x, y] = [(); 2].map(|()| random.i32(8..176));
                let [a, b, c] = [(); 3].map(|()| [x + random.i32(0..9), y + random.i32(0..9)]);
                let area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
                let faces_back = back_faces == GL_FILL && x % 2 == 0;
                for [x, y] in if (area > 0) == faces_back { [a, b, c] } else { [a, c, b] } {
                    glVertex2f(x as f32 / 8.0, y as f32 / 8.0);
                }
            }
        });
        context.colors()
    };
    let expected = colors_with(GL_LINE);
    assert!(expected.iter().any(|color| color & 0xff != 0));
    assert!(colors_with(GL_FILL) == expected);
}
