//! Checks opaque images that are many tiles wide, which the renderer copies row by row for several tiles at
//! once.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::sprite::*;
use crate::support::*;

const WIDTH: i32 = 2500;
const HEIGHT: i32 = 200;

#[test]
fn layers_of_backgrounds_land_on_their_own_pixels() {
    for (threads, dirty_rects) in [(1, 0), (4, 0), (4, 1)] {
        let context = TestContext::new(WIDTH, HEIGHT);
        tglSetOption(TGL_THREADS, threads);
        tglSetOption(TGL_DIRTY_RECTS, dirty_rects);
        let layers = [(WIDTH + 40, HEIGHT + 40), (900, 130), (300, 70), (128, 64)].map(|(width, height)| {
            let colors = noise(width * height, width as u64);
            (Sprite::new(width, &colors), colors, width, height)
        });
        let mut random = Rng::with_seed(threads as u64);
        let mut expected = context.colors();
        glEnable(GL_SCISSOR_TEST);
        for frame in 0..12 {
            let (left, bottom) =
                if frame % 3 == 2 { (random.i32(0..700), random.i32(0..90)) } else { (0, 0) };
            glScissor(left, bottom, WIDTH, HEIGHT);
            if random.bool() {
                glClear(GL_DEPTH_BUFFER_BIT);
            }
            // Some frames leave out the full background, and show what was there.
            for (sprite, colors, width, height) in &layers[frame % 4 / 3..] {
                let x0 = random.i32(-40..WIDTH - width + 41);
                let y0 = random.i32(-40..HEIGHT - height + 41);
                sprite.copy_to(x0, y0);
                for y in y0.max(0)..(y0 + height).min(HEIGHT - bottom) {
                    for x in x0.max(left)..(x0 + width).min(WIDTH) {
                        expected[(y * WIDTH + x) as usize] = colors[((y - y0) * width + x - x0) as usize];
                    }
                }
            }
            context.present();
            assert!(context.colors() == expected, "frame {frame} on {threads} threads");
        }
        assert_no_error();
    }
}
