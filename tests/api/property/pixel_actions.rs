//! Clears, blits, pixel rectangles and accumulation.

use tgl::ffi::*;

use super::dice::Dice;
use super::program::Action;
use super::run::Scene;
use super::table;
use crate::support::*;

pub const ALL: &[Action] = table![
    clear_some,
    blit,
    blit,
    blit_fast,
    blit_backdrop,
    blit_depths,
    blit_actor,
    draw_pixels,
    bitmap,
    copy_pixels,
    accumulate
];

fn clear_planes(planes: GLbitfield, dice: &mut Dice) {
    let [red, green, blue, alpha] = dice.color();
    glClearColor(red, green, blue, alpha);
    glClearDepth(dice.pick(&[1.0, 1.0, 0.7]));
    glClearStencil(dice.int(0..=3));
    glClearAccum(red, 0.0, -blue, alpha);
    glClear(planes);
}

pub fn clear_all(_: &mut Scene, dice: &mut Dice) {
    clear_planes(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, dice);
}

pub fn clear_some(_: &mut Scene, dice: &mut Dice) {
    let planes = [GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, GL_ACCUM_BUFFER_BIT];
    clear_planes(planes.into_iter().filter(|_| dice.one_in(2)).sum(), dice);
}

fn blit(scene: &mut Scene, dice: &mut Dice) {
    let [x, y] = dice.place();
    let mut transform = tglBlitTransform(x, y);
    transform.flags = dice.among(0..=7);
    if dice.one_in(3) {
        transform.source = rect(dice.int(-5..=20), dice.int(-5..=20), dice.int(1..=60), dice.int(1..=60));
    }
    if dice.one_in(3) {
        transform.destination = rect(x, y, dice.int(1..=150), dice.int(1..=150));
    }
    if dice.one_in(3) {
        [transform.rotation, transform.originX, transform.originY] = dice.floats(-90.0..90.0);
    }
    if dice.one_in(3) {
        [transform.rTint, transform.gTint, transform.bTint, transform.aTint] = dice.color();
    }
    let calls = [tglBlit, tglBlit, tglBlitNoBlend];
    let call = dice.pick(&calls);
    unsafe { call(dice.pick(&scene.objects.sprites), &transform) };
}

fn blit_fast(scene: &mut Scene, dice: &mut Dice) {
    let [x, y] = dice.place();
    tglBlitFast(dice.pick(&scene.objects.sprites), x, y);
}

pub fn blit_backdrop(scene: &mut Scene, dice: &mut Dice) {
    glClear(dice.pick(&[0, GL_DEPTH_BUFFER_BIT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT]));
    tglBlitFast(scene.objects.backdrop, dice.pick(&[0, 0, 1, 64]), 0);
}

fn blit_depths(scene: &mut Scene, dice: &mut Dice) {
    let [x, y] = dice.place();
    tglBlitZBuffer(scene.objects.actor[1], x, y);
}

fn blit_actor(scene: &mut Scene, dice: &mut Dice) {
    let ([x, y], [colors, depths]) = (dice.place(), scene.objects.actor);
    tglBlitWithDepth(colors, depths, x, y);
}

fn set_raster_position(dice: &mut Dice) {
    let [x, y] = dice.place().map(|value| value as f32 + dice.pick(&[0.0, 0.0, 0.5, 0.3]));
    unsafe { glColor4fv(dice.color().as_ptr()) };
    let calls = [glRasterPos3f, glWindowPos3f];
    dice.pick(&calls)(x, y, dice.float(0.0..1.0));
}

/// One of `choices`, which are for colour, depth and stencil, whose buffer the surface has.
fn for_some_plane<T: Copy>(choices: [T; 3], dice: &mut Dice) -> T {
    let plane = dice.pick(&[0, 0, 1, 2]);
    choices[if get_integer([GL_RED_BITS, GL_DEPTH_BITS, GL_STENCIL_BITS][plane]) > 0 { plane } else { 0 }]
}

fn draw_pixels(_: &mut Scene, dice: &mut Dice) {
    set_raster_position(dice);
    let format = for_some_plane([GL_RGBA, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX], dice);
    let [width, height] = [dice.int(1..=80), dice.int(1..=80)];
    let pixels = dice.bytes((4 * width * height) as usize);
    unsafe { glDrawPixels(width, height, format, GL_UNSIGNED_BYTE, pixels.as_ptr().cast()) };
}

fn bitmap(_: &mut Scene, dice: &mut Dice) {
    set_raster_position(dice);
    for _ in 0..3 {
        let ([x, y], bits) = (dice.floats(-8.0..8.0), dice.bytes(4 * 20));
        unsafe { glBitmap(dice.int(1..=32), 20, x, y, 14.5, 2.0, bits.as_ptr()) };
    }
}

fn copy_pixels(_: &mut Scene, dice: &mut Dice) {
    set_raster_position(dice);
    let TGLRect { x, y, width, height } = dice.area();
    glCopyPixels(x, y, width, height, for_some_plane([GL_COLOR, GL_DEPTH, GL_STENCIL], dice));
}

fn accumulate(_: &mut Scene, dice: &mut Dice) {
    if get_integer(GL_ACCUM_RED_BITS) > 0 {
        glAccum(dice.pick(&[GL_ACCUM, GL_LOAD, GL_ADD, GL_MULT]), dice.float(0.1..0.9));
        if dice.one_in(2) {
            glAccum(GL_RETURN, dice.float(0.5..1.5));
        }
    }
}
