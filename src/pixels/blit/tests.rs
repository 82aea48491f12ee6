//! Checks every shortcut for blits against the general path, at every SIMD level.

use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::*;
use crate::base::{ALPHA, Plane};
use crate::frame::*;
use crate::image::{BlitImage, BlitImageDescription, ImageKind};
use crate::simd::levels;

const SURFACE: Rect = Rect::new(0, 0, 150, 70);
const KEY: u32 = 0x00ff_00ff;

/// Boxes of keyed, transparent, opaque and translucent texels, some large enough to make runs.
fn random_image(random: &mut Rng) -> Arc<BlitImage> {
    let width = random.i32(1..140);
    let height = random.i32(1..40);
    let kinds = random.usize(1..=4);
    let boxes: Vec<(Rect, usize)> = (0..4)
        .map(|_| {
            let x = random.i32(-30..width);
            let y = random.i32(-10..height);
            (Rect::new(x, y, random.i32(1..120), random.i32(1..40)), random.usize(..kinds))
        })
        .collect();
    let outside = random.usize(..kinds);
    let texels: Vec<u32> = (0..width * height)
        .map(|i| {
            let here = boxes.iter().find(|(area, _)| area.contains(Rect::new(i % width, i / width, 1, 1)));
            let color = random.u32(..) & !1;
            [color | ALPHA, KEY, color & !ALPHA, color][here.map_or(outside, |(_, kind)| *kind)]
        })
        .collect();
    let description =
        BlitImageDescription { kind: ImageKind::Color, width, height, key: random.bool().then_some(KEY) };
    let read_row = |y, row: &mut [u32]| row.copy_from_slice(&texels[(y * width) as usize..][..row.len()]);
    Arc::new(BlitImage::new(description, read_row).unwrap())
}

fn random_transform(random: &mut Rng) -> BlitTransform {
    let mut transform = BlitTransform::at([random.i32(-40..120), random.i32(-20..60)]);
    transform.flip = [random.bool(), random.bool()];
    transform.linear = random.bool();
    if random.bool() {
        transform.source = [random.i32(-9..30), random.i32(-9..9)];
        transform.source_size = [Some(random.u32(1..150)), Some(random.u32(1..50))];
    }
    if random.u8(..3) == 0 {
        transform.destination_size = [Some(random.u32(1..200)), Some(random.u32(1..90))];
    }
    if random.u8(..3) == 0 {
        transform.rotation =
            if random.bool() { 45.0 * f32::from(random.i8(-9..9)) } else { random.f32() * 360.0 };
        transform.origin = [random.f32() * 60.0, random.f32() * 30.0];
    }
    transform
}

fn random_fragments(random: &mut Rng) -> BlitFragments {
    let subtract = Blend { equation: [BlendEquation::ReverseSubtract; 2], ..Blend::ADDITIVE };
    let sum = Blend { source: [BlendFactor::One; 2], ..Blend::ADDITIVE };
    let op = random.choice([Blend::OVER, Blend::ADDITIVE, Blend::REPLACE, subtract, sum]).map(ColorOp::Blend);
    let op = if random.u8(..5) > 0 { op.unwrap() } else { ColorOp::Replace };
    let output = ColorOutput { planes: Planes::COLOR, mask: u32::MAX, op };
    BlitFragments { output, alpha_test: None, depth: None }
}

/// A colour buffer of random pixels, which is the same on every call.
fn noise(forced_alpha: u32) -> Plane<u32> {
    let mut plane = Plane::new(SURFACE.x1, SURFACE.y1).unwrap();
    let mut random = Rng::with_seed(1);
    plane.values_mut().fill_with(|| random.u32(..) | forced_alpha);
    plane
}

fn draw_into(plane: &mut Plane<u32>, level: Level, blit: &Blit, clip: Rect, forced_alpha: u32) {
    let color = plane.view();
    let mut tile = Tile {
        clip,
        forced_alpha,
        color,
        front: None,
        depth: None,
        stencil: None,
        accum: None,
        samples: None,
    };
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        tile.clip = clip.intersect(Rect::new(x * Tile::WIDTH, y * Tile::HEIGHT, Tile::WIDTH, Tile::HEIGHT));
        dispatch!(level, simd => draw(simd, blit, &OcclusionMask::NOTHING, &mut tile));
    }
}

/// Draws a blit by the affine traversal and the general blitter, with no transparent part trimmed.
fn draw_reference(
    plane: &mut Plane<u32>,
    image: &Arc<BlitImage>,
    transform: &BlitTransform,
    tint: u32,
    fragments: &BlitFragments,
    forced_alpha: u32,
) {
    // The affine traversal never reads the depth image, but having one makes it visit transparent texels.
    let fragments =
        BlitFragments { depth: Some(BlitDepth { image: image.clone(), test: None }), ..fragments.clone() };
    if let Some((mapping, _)) = AffineMapping::new(transform, image.bounds(), image.bounds()) {
        let mapping = BlitMapping::Affine(&mapping);
        let paint = BlitPaint::General(&fragments);
        draw_into(
            plane,
            levels()[0],
            &Blit { image, bounds: SURFACE, mapping, tint, paint },
            SURFACE,
            forced_alpha,
        );
    }
}

/// Records a blit as the library does, which picks the cheapest way to draw it.
fn record<'a>(
    arenas: &'a mut BlitArenas,
    image: Arc<BlitImage>,
    transform: &BlitTransform,
    tint: u32,
    fragments: &BlitFragments,
) -> Option<Blit<'a>> {
    let image = arenas.hold(image).unwrap();
    arenas
        .add(image, transform, tint, BlitPaint::General(fragments), SURFACE)
        .unwrap()
        .map(|blit| arenas.get(&blit))
}

#[test]
fn shortcuts_give_the_general_bytes_at_every_level_however_they_are_clipped() {
    let mut random = Rng::with_seed(11);
    for case in 0..3000 {
        let image = random_image(&mut random);
        let transform = random_transform(&mut random);
        let fragments = random_fragments(&mut random);
        let tint = [Blit::NO_TINT, random.u32(..), random.u32(..) | ALPHA][random.usize(..3)];
        let forced_alpha = if random.bool() { ALPHA } else { 0 };

        let mut expected = noise(forced_alpha);
        draw_reference(&mut expected, &image, &transform, tint, &fragments, forced_alpha);
        let mut arenas = BlitArenas::default();
        let blit = record(&mut arenas, image, &transform, tint, &fragments);
        let x = random.i32(0..SURFACE.x1);
        let y = random.i32(0..SURFACE.y1);
        let clips =
            [Rect { x1: x, ..SURFACE }, Rect { x0: x, y1: y, ..SURFACE }, Rect { x0: x, y0: y, ..SURFACE }];
        for level in levels() {
            let mut actual = noise(forced_alpha);
            for (blit, clip) in blit.iter().cycle().zip(clips) {
                draw_into(&mut actual, level, blit, clip, forced_alpha);
            }
            let length = actual.pitch() * (SURFACE.y1 as usize + 1);
            assert!(
                actual.values()[..length] == expected.values()[..length],
                "case {case} at {level:?}: {transform:?}"
            );
        }
    }
}

#[test]
fn a_blit_that_claims_to_overwrite_leaves_no_old_pixel() {
    let mut random = Rng::with_seed(12);
    let mut claims = 0;
    for case in 0..3000 {
        let image = random_image(&mut random);
        let transform = random_transform(&mut random);
        let mut arenas = BlitArenas::default();
        let blit = record(&mut arenas, image, &transform, Blit::NO_TINT, &random_fragments(&mut random));
        let Some(blit) = blit.filter(|blit| !blit.effect().overwrites.is_empty()) else { continue };
        claims += 1;
        let mut plane = Plane::new(SURFACE.x1, SURFACE.y1).unwrap();
        draw_into(&mut plane, Level::new(), &blit, SURFACE, 0);
        let drawn = plane.values().iter().filter(|&&pixel| pixel & ALPHA == ALPHA).count();
        assert_eq!(drawn, blit.bounds.area(), "case {case}");
    }
    assert!(claims > 100);
}
