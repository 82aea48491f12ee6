//! Each input of `glDrawPixels`, `glBitmap` and `glCopyPixels`.

use tgl::ffi::*;

use super::experiment::*;
use crate::history::twins::noise_texels;
use crate::support::*;

/// The arguments of a call that draws a rectangle, and the raster position that it draws at.
#[derive(Clone)]
struct RectangleCall {
    position: [f32; 3],
    width: i32,
    height: i32,
    format: GLenum,
    /// Enough for any of the sizes and formats that the tests use.
    bytes: Vec<u8>,
}

impl RectangleCall {
    fn new(format: GLenum) -> Self {
        Self { position: [20.0, 20.0, 0.5], width: 16, height: 12, format, bytes: noise_texels(400).concat() }
    }

    fn set_raster_position(&self) {
        unsafe { glWindowPos3fv(self.position.as_ptr()) };
    }

    fn draw_pixels(&self) {
        self.set_raster_position();
        texels::draw([self.width, self.height], self.format, GL_UNSIGNED_BYTE, &self.bytes);
    }
}

/// The changes that show in every kind of rectangle.
fn common_changes<'a>() -> impl Iterator<Item = InputChange<'a, RectangleCall>> {
    changes![call: RectangleCall =>
        call.position[0] += 1.0,
        call.position[1] += 1.0,
        call.width -= 1,
        call.height -= 1,
        std::mem::swap(&mut call.width, &mut call.height),
        glEnable(GL_SCISSOR_TEST),
    ]
    .into_iter()
}

fn set_up() {
    glEnable(GL_DEPTH_TEST);
    glScissor(0, 0, 30, 30);
}

#[test]
fn images_of_colors_depths_and_stencil_values() {
    for format in [GL_RGBA, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX] {
        let last_byte = if format == GL_RGBA { 4 * 16 * 12 - 1 } else { 16 * 12 - 1 };
        println!("format {format:#x}");
        Experiment { inputs: RectangleCall::new(format), set_up: &set_up, draw: &RectangleCall::draw_pixels }
            .check(common_changes().chain(changes![call: RectangleCall =>
                call.bytes[0] ^= 1,
                call.bytes[last_byte] ^= 1,
                call.format = GL_LUMINANCE,
                glPixelZoom(1.5, 1.0),
                glPixelZoom(1.0, -1.0),
                glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1),
            ]));
    }
}

#[test]
fn the_state_that_applies_to_images() {
    let experiment = |format| Experiment {
        inputs: RectangleCall::new(format),
        set_up: &set_up,
        draw: &RectangleCall::draw_pixels,
    };
    experiment(GL_RGBA).check(changes![call: RectangleCall =>
        call.position[2] = 0.6,
        blend_over(),
        glColorMask(1, 0, 1, 1),
        glPixelTransferf(GL_GREEN_BIAS, 0.1),
        glPixelTransferi(GL_MAP_COLOR, 1),
    ]);
    experiment(GL_DEPTH_COMPONENT).check(changes![call: RectangleCall =>
        glColor3f(1.0, 0.0, 0.0),
        glDepthMask(0),
        glPixelTransferf(GL_DEPTH_SCALE, 0.5),
    ]);
    experiment(GL_STENCIL_INDEX).check(changes![call: RectangleCall =>
        glStencilMask(0x0f),
        glPixelTransferi(GL_INDEX_OFFSET, 1),
    ]);
}

#[test]
fn images_of_packed_depths_and_stencil_values() {
    let draw = |call: &RectangleCall| {
        call.set_raster_position();
        texels::draw([call.width, call.height], call.format, GL_UNSIGNED_INT_24_8, &call.bytes);
    };
    Experiment { inputs: RectangleCall::new(GL_DEPTH_STENCIL), set_up: &set_up, draw: &draw }.check(
        common_changes().chain(changes![call: RectangleCall =>
            call.bytes[0] ^= 1,
            call.bytes[3] ^= 1,
            glDepthMask(0),
            glStencilMask(0x0f),
        ]),
    );
}

#[test]
fn bitmaps() {
    let draw = |call: &RectangleCall| {
        call.set_raster_position();
        unsafe { glBitmap(call.width, call.height, 0.0, 0.0, 0.0, 0.0, call.bytes.as_ptr()) };
    };
    Experiment { inputs: RectangleCall::new(GL_BITMAP), set_up: &set_up, draw: &draw }.check(
        common_changes().chain(changes![call: RectangleCall =>
            call.bytes[0] ^= 0x80,
            call.bytes[4 * 11 + 1] ^= 1,
            call.position[2] = 0.6,
            glPixelStorei(GL_UNPACK_LSB_FIRST, 1),
        ]),
    );
}

#[test]
fn copies() {
    // The copy's source is drawn in every frame, far from where it lands.
    let draw = |call: &RectangleCall| {
        glWindowPos2i(110, 50);
        texels::draw([16, 16], GL_RGBA, GL_UNSIGNED_BYTE, &call.bytes);
        call.set_raster_position();
        glCopyPixels(110, 50, call.width, call.height, GL_COLOR);
    };
    let experiment = Experiment { inputs: RectangleCall::new(GL_RGBA), set_up: &set_up, draw: &draw };
    experiment.check(common_changes().chain(changes![call: RectangleCall => call.bytes[0] ^= 1]));
}
