//! Blit images and blits.

use std::ptr;

use super::*;
use crate::screen::{Layout, MAX_SIZE, color_format};

pub const SEQUENCES: &[Action] =
    &[blit, blit, blit, blit, blit, blit, blit_plainly, blit_plainly, blit_plainly, upload, capture, replace];

fn image(host: &mut Host) -> Exactly<*mut TGLBlitImage> {
    if host.dice.turns_hostile() {
        return Exactly(ptr::without_provenance_mut(host.dice.pick(&[0, usize::MAX])));
    }
    // Those at even places start with colours, which most calls want.
    Exactly(host.images[host.dice.pick(&[0, 0, 0, 1, 2, 2, 2, 3])])
}

pub fn rectangle(host: &mut Host) -> TGLRect {
    let [x, y, width, height] = [COLUMN, ROW, WIDTH, HEIGHT].map(|values| values.draw(&mut host.dice) as i32);
    TGLRect { x, y, width, height }
}

/// Two colour images and two depth images, the first of each of one size.
pub fn set_up(host: &mut Host) {
    let size = [host.dice.int(1..=40), host.dice.int(1..=24)];
    let [first, second] = [(); 2].map(|()| color_format(&mut host.dice));
    let kinds = [(size, first), (size, TGL_FORMAT_DEPTH16), ([17, 9], second), ([5, 33], TGL_FORMAT_DEPTH32)];
    for (image, (size, format)) in host.images.into_iter().zip(kinds) {
        upload_to(host, Exactly(image), size, format);
    }
}

fn upload(host: &mut Host) {
    let any = [host.dice.int(1..=70), host.dice.int(1..=40)];
    let size = host.dice.pick(&[any, any, any, [1, 1], MAX_SIZE]);
    let format = Enums(TGL_FORMAT_RGBA8888, TGL_FORMAT_DEPTH32).draw(&mut host.dice) as GLenum;
    let image = image(host);
    upload_to(host, image, size, format);
}

fn upload_to(host: &mut Host, image: Exactly<*mut TGLBlitImage>, size: [i32; 2], format: GLenum) {
    let pixels: *const u8 = Samples(GL_UNSIGNED_BYTE).make(host);
    let mut surface = Layout::random(size, format, &mut host.dice).surface(pixels.cast_mut());
    if host.dice.turns_hostile() {
        let side = if host.dice.one_in(2) { &mut surface.width } else { &mut surface.height };
        *side = Wild(BITS).draw(&mut host.dice) as i32;
    }
    call!(host, tglUploadBlitImage(image, At(surface), -1..=0, Exactly(host.dice.one_in(2))));
}

fn capture(host: &mut Host) {
    let [x, y] = [COLUMN, ROW].map(|values| values.draw(&mut host.dice) as i32);
    let [width, height] = [0..=70, 0..=40].map(|values| values.draw(&mut host.dice) as i32);
    for buffer in [GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT] {
        call!(host, tglCaptureBlitImage(image(host), At(TGLRect { x, y, width, height }), [buffer]));
    }
}

/// Deletes an image, and sometimes leaves its stale handle in use.
fn replace(host: &mut Host) {
    let slot = host.dice.index(host.images.len());
    call!(host, tglGetBlitImageSize(image(host), ANSWER, ANSWER));
    call!(host, tglDeleteBlitImage(Exactly(host.images[slot])));
    if !host.dice.one_in(4) {
        host.images[slot] = tglGenBlitImage();
        upload(host);
    }
}

fn blit(host: &mut Host) {
    let (area, dice) = (rectangle(host), &mut host.dice);
    let mut transform = tglBlitTransform(area.x, area.y);
    if dice.one_in(3) {
        transform.destination = area;
    }
    if dice.one_in(3) {
        let [x, y, width, height] =
            [-5.0..15.0, -5.0..15.0, 0.0..50.0, 0.0..30.0].map(|v| v.draw(dice) as i32);
        transform.source = TGLRect { x, y, width, height };
    }
    if dice.one_in(3) {
        transform.rotation = (-450.0..450.0).draw(dice) as f32;
        [transform.originX, transform.originY] = [(); 2].map(|()| (-20.0..40.0).draw(dice) as f32);
    }
    if dice.one_in(3) {
        [transform.aTint, transform.rTint, transform.gTint, transform.bTint] =
            [(); 4].map(|()| UNIT.draw(dice) as f32);
    }
    transform.flags = Either(Is(0), 0..=7).draw(dice) as u32;
    if dice.one_in(3) {
        call!(host, tglBlitNoBlend(image(host), At(transform)));
    } else {
        call!(host, tglBlit(image(host), At(transform)));
    }
}

fn blit_plainly(host: &mut Host) {
    let [color, depth, ..] = host.images.map(Exactly);
    match host.dice.index(5) {
        0 => call!(host, tglBlitFast(image(host), COLUMN, ROW)),
        1 => call!(host, tglBlitZBuffer(image(host), COLUMN, ROW)),
        2 => call!(host, tglBlitZBuffer(depth, COLUMN, ROW)),
        3 => call!(host, tglBlitWithDepth(color, depth, COLUMN, ROW)),
        _ => call!(host, tglBlitWithDepth(image(host), image(host), COLUMN, ROW)),
    }
}
