//! `glBlitFramebuffer`, against a model in doubles.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::offscreen::*;
use crate::support::*;

const SIZE: [i32; 2] = [150, 70];

/// Where the centre of `pixel` lies in the source, along an axis with these edges. An empty source has no pixels.
fn source_position(pixel: i32, source: [i32; 2], destination: [i32; 2]) -> Option<f64> {
    let [from, to] = [source, destination].map(|edges| edges.map(f64::from));
    let offset = f64::from(pixel) + 0.5 - to[0];
    let share = offset / (to[1] - to[0]);
    let is_written = (0.0..1.0).contains(&share) && source[0] != source[1];
    is_written.then_some(from[0] + offset * (from[1] - from[0]) / (to[1] - to[0]))
}

/// The colour of `image` at a position within it.
fn filtered(image: &[texels::Rgba], position: [f64; 2], filter: GLenum) -> [f32; 4] {
    let texel = |x: f64, y: f64| {
        let index = (y as i32).clamp(0, SIZE[1] - 1) * SIZE[0] + (x as i32).clamp(0, SIZE[0] - 1);
        texels::to_unit(image[index as usize])
    };
    let [x, y] = position;
    if filter == GL_NEAREST {
        return texel(x, y);
    }
    let mut sum = [0.0; 4];
    for column in [-0.5, 0.5].map(|step| (x + step).floor()) {
        for row in [-0.5, 0.5].map(|step| (y + step).floor()) {
            let weight = (1.0 - (column + 0.5 - x).abs()) * (1.0 - (row + 0.5 - y).abs());
            sum = std::array::from_fn(|channel| sum[channel] + weight as f32 * texel(column, row)[channel]);
        }
    }
    sum
}

#[test]
fn any_rectangles_are_scaled_mirrored_and_clipped_between_any_framebuffers() {
    let [width, height] = SIZE;
    let _context = TestContext::new(width, height);
    let mut random = fastrand::Rng::with_seed(3);
    let object = TextureTarget::new(width, height).framebuffer;
    let image = texels::random_colors(&mut random, width * height);
    for case in 0..80 {
        let [source, destination] = if random.bool() { [0, object] } else { [object, 0] };
        glBindFramebuffer(GL_FRAMEBUFFER, source);
        glWindowPos2i(0, 0);
        texels::draw_colors(width, &image);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
        clear(0);
        let [from_x, from_y, to_x, to_y] =
            [width, height, width, height].map(|side| [(); 2].map(|()| random.i32(-20..side + 20)));
        let filter = if random.bool() { GL_LINEAR } else { GL_NEAREST };
        glScissor(3, 2, width, height);
        enabled(GL_SCISSOR_TEST, || {
            glBlitFramebuffer(
                from_x[0],
                from_y[0],
                from_x[1],
                from_y[1],
                to_x[0],
                to_y[0],
                to_x[1],
                to_y[1],
                GL_COLOR_BUFFER_BIT,
                filter,
            );
        });
        glBindFramebuffer(GL_READ_FRAMEBUFFER, destination);
        let description = format!("case {case}, {from_x:?} {from_y:?} of {source} to {to_x:?} {to_y:?}");
        for (index, actual) in (0..).zip(texels::read_colors(width, height)) {
            let [x, y] = [index % width, index / width];
            let position = source_position(x, from_x, to_x).zip(source_position(y, from_y, to_y));
            let is_inside =
                |&(u, v): &(f64, f64)| (0.0..width.into()).contains(&u) && (0.0..height.into()).contains(&v);
            let position = position.filter(is_inside).filter(|_| x >= 3 && y >= 2);
            let expected = position.map_or([0.0; 4], |(u, v)| filtered(&image, [u, v], filter));
            texels::assert_near(actual, expected, 3.0, &format!("{description} at ({x}, {y})"));
        }
    }
    assert_no_error();
}

#[test]
fn depths_and_stencil_values_are_copied_past_masks_and_missing_buffers_are_left_out() {
    let context = TestContext::new(40, 40);
    let source = new_framebuffer();
    choose_no_color();
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0, [40, 40]);
    glClearDepth(0.0);
    glClearStencil(77);
    clear(RED);
    glDepthMask(0);
    glStencilMask(0);
    blit_whole(source, 0, [40, 40], GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_eq!(
        (context.colors(), context.depths(), context.stencils()),
        (vec![0; 1600], vec![0; 1600], vec![77; 1600])
    );
    assert_no_error();
}

#[test]
fn the_largest_rectangles_cost_what_the_screen_does() {
    let context = TestContext::new(8, 8);
    let source = TextureTarget::new(8, 8);
    clear(GREEN);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    let [least, most] = [i32::MIN, i32::MAX];
    glBlitFramebuffer(least, least, most, most, most, least, least, most, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBlitFramebuffer(
        0,
        0,
        source.width,
        source.height,
        least,
        most,
        most,
        least,
        GL_COLOR_BUFFER_BIT,
        GL_LINEAR,
    );
    assert_eq!(context.colors(), [GREEN; 64]);
}

#[test]
fn what_cannot_be_converted_is_refused() {
    let _context = TestContext::new(8, 8);
    new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4, [8, 8]);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, 4, [8, 8]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    for (side, mask, filter, words) in [
        (4, GL_COLOR_BUFFER_BIT, GL_NEAREST, "scaled"),
        (8, GL_DEPTH_BUFFER_BIT, GL_NEAREST, "floats"),
        (8, GL_STENCIL_BUFFER_BIT, GL_LINEAR, "filtered"),
    ] {
        glBlitFramebuffer(0, 0, 8, 8, 0, 0, side, side, mask, filter);
        assert_refused(GL_INVALID_OPERATION, words);
    }
}
