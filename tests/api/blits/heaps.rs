//! Checks overlapping sprites, of which the renderer skips the parts that later ones hide.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::sprite::*;
use crate::support::*;

/// An opaque disc with a translucent or transparent surround.
fn disc(random: &mut Rng) -> Sprite {
    let size = random.i32(20..170);
    let surround = random.choice([0, 0, 0x80, 0xff]).unwrap();
    let colors: Vec<u32> = (0..size * size)
        .map(|i| {
            let is_inside = (2 * (i % size) - size).pow(2) + (2 * (i / size) - size).pow(2) < size * size;
            random.u32(..) >> 8 | (if is_inside { 0xff } else { surround }) << 24
        })
        .collect();
    Sprite::new(size, &colors)
}

#[test]
fn a_heap_looks_as_if_each_sprite_were_finished_before_the_next() {
    // The second heap has more layers than the 256 for which a tile remembers what is hidden.
    for (seed, count) in [(1, 60), (2, 900), (3, 15), (4, 150)] {
        let [together, one_by_one] = [false, true].map(|finishes| {
            let context = TestContext::with(290, 140, TGL_FORMAT_BGRA8888, &[(GL_ACCUM_RED_BITS, 16)]);
            let mut random = Rng::with_seed(seed);
            let discs: Vec<Sprite> = (0..6).map(|_| disc(&mut random)).collect();
            for i in 0..count {
                let mut transform = tglBlitTransform(random.i32(-60..280), random.i32(-60..130));
                transform.flags = random.u32(..) & (TGL_BLIT_FLIP_HORIZONTAL | TGL_BLIT_FLIP_VERTICAL);
                transform.source.x = random.choice([0, 0, 7]).unwrap();
                transform.aTint = random.choice([1.0, 1.0, 1.0, 0.5]).unwrap();
                let destination =
                    random.choice([GL_ONE_MINUS_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE]).unwrap();
                blend_with(GL_SRC_ALPHA, destination);
                if random.bool() {
                    glDisable(GL_BLEND);
                }
                discs[random.usize(..discs.len())].blit(&transform);
                if i == count / 3 {
                    glAccum(GL_LOAD, 1.0);
                }
                if finishes {
                    own_surface();
                }
            }
            let heap = context.colors();
            glAccum(GL_RETURN, 1.0);
            assert_no_error();
            (heap, context.colors())
        });
        assert!(together == one_by_one, "seed {seed}");
    }
}
