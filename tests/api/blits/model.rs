//! Checks random blits against a floating-point model of what `docs/blits.md` describes.

use std::array::from_fn;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::sprite::*;
use crate::support::*;

const SIZE: i32 = 72;

/// Alpha, red, green and blue, in 0..1.
type ModelColor = [f64; 4];

fn unpack(color: u32) -> ModelColor {
    color.to_be_bytes().map(|channel| f64::from(channel) / 255.0)
}

#[derive(Debug)]
struct BlitCase {
    size: [i32; 2],
    texels: Vec<u32>,
    transform: TGLBlitTransform,
    /// The blend equation, the source factor and the destination factor, if blending is on.
    blend: Option<[GLenum; 3]>,
}

impl BlitCase {
    fn random(random: &mut Rng) -> Self {
        let size = [random.i32(1..40), random.i32(1..40)];
        let texel = |random: &mut Rng| match random.u8(..8) {
            0 => Sprite::KEY,
            1..4 => random.u32(..) | 0xff00_0100,
            4 => random.u32(..) & 0x00ff_ffff | 0x100,
            _ => random.u32(..) | 0x1000_0100,
        };
        let texels = (0..size[0] * size[1]).map(|_| texel(random)).collect();
        let mut transform = tglBlitTransform(random.i32(-15..50), random.i32(-15..50));
        transform.flags = random.u32(..8);
        if random.bool() {
            transform.source =
                rect(random.i32(-4..9), random.i32(-4..9), random.i32(1..40), random.i32(1..40));
        }
        if random.bool() {
            transform.destination.width = random.i32(1..90);
            transform.destination.height = random.i32(1..90);
        }
        if random.bool() {
            transform.rotation = random.choice([1.0, 45.0, 90.0, -30.0, 180.0, 720.0, 291.3]).unwrap();
            transform.originX = random.f32() * 60.0 - 20.0;
            transform.originY = random.f32() * 60.0 - 20.0;
        }
        if random.bool() {
            [transform.aTint, transform.rTint, transform.gTint, transform.bTint] =
                from_fn(|_| 0.2 + random.f32());
        }
        let blends = [
            None,
            Some([GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA]),
            Some([GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE]),
            Some([GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA]),
            Some([GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO]),
            Some([GL_FUNC_REVERSE_SUBTRACT, GL_SRC_ALPHA, GL_ONE]),
        ];
        Self { size, texels, transform, blend: random.choice(blends).unwrap() }
    }

    /// Each stage rounds to 8 bits, and an error in alpha counts twice when alpha is blended by itself.
    fn tolerance(&self) -> f64 {
        let is_filtered = self.transform.flags & TGL_BLIT_LINEAR != 0;
        let is_tinted = [self.transform.aTint, self.transform.rTint] != [1.0; 2];
        (1.1 + 2.0 * f64::from(u8::from(is_filtered) + u8::from(is_tinted))) / 255.0
    }

    /// For x and for y, the start and the size of the source rectangle.
    fn source(&self) -> [(i32, i32); 2] {
        let TGLRect { x, y, width, height } = self.transform.source;
        let side = |start, size, whole: i32| (start, if size == TGL_WHOLE { whole - start } else { size });
        [side(x, width, self.size[0]), side(y, height, self.size[1])]
    }

    /// The point of the image at a pixel's centre.
    fn map(&self, x: i32, y: i32) -> [f64; 2] {
        let TGLBlitTransform { destination, rotation, originX, originY, flags, .. } = self.transform;
        let origin = [originX, originY].map(f64::from);
        let (sin, cos) = f64::from(rotation).to_radians().sin_cos();
        let x = f64::from(x - destination.x) + 0.5 - origin[0];
        let y = f64::from(y - destination.y) + 0.5 - origin[1];
        let unturned = [x * cos + y * sin + origin[0], y * cos - x * sin + origin[1]];
        from_fn(|axis| {
            let (start, size) = self.source()[axis];
            let scaled = [destination.width, destination.height][axis];
            let along =
                unturned[axis] * if scaled == TGL_WHOLE { 1.0 } else { f64::from(size) / f64::from(scaled) };
            let is_flipped = flags & [TGL_BLIT_FLIP_HORIZONTAL, TGL_BLIT_FLIP_VERTICAL][axis] != 0;
            f64::from(start) + if is_flipped { f64::from(size) - along } else { along }
        })
    }

    /// The colour that the blit takes from a point of the image, or `None` where it draws nothing.
    fn sample(&self, point: [f64; 2]) -> Option<ModelColor> {
        let limits: [_; 2] = from_fn(|axis| {
            let (start, size) = self.source()[axis];
            start.max(0)..(start + size).min(self.size[axis])
        });
        let texel = |at: [i32; 2]| {
            let [x, y] = from_fn(|axis| at[axis].clamp(limits[axis].start, limits[axis].end - 1));
            Some(self.texels[(y * self.size[0] + x) as usize])
                .filter(|&texel| texel != Sprite::KEY)
                .map(unpack)
        };
        let under = point.map(|position| position.floor() as i32);
        let nearest = (0..2).all(|axis| limits[axis].contains(&under[axis])).then(|| texel(under))??;
        if self.transform.flags & TGL_BLIT_LINEAR == 0 {
            return Some(nearest);
        }
        let first = point.map(|position| (position - 0.5).floor());
        let taps = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|corner: [f64; 2]| {
            let at: [f64; 2] = from_fn(|axis| first[axis] + corner[axis]);
            let weight: f64 = (0..2).map(|axis| 1.0 - (at[axis] + 0.5 - point[axis]).abs()).product();
            (weight, texel(at.map(|position| position as i32)).unwrap_or(nearest))
        });
        let plain: ModelColor =
            from_fn(|channel| taps.iter().map(|(weight, color)| weight * color[channel]).sum());
        let is_premultiplied = matches!(self.blend, Some([_, GL_ONE, _]));
        if is_premultiplied || plain[0] == 0.0 {
            return Some(plain);
        }
        Some(from_fn(|channel| match channel {
            0 => plain[0],
            _ => {
                taps.iter().map(|(weight, color)| weight * color[0] * color[channel]).sum::<f64>() / plain[0]
            }
        }))
    }

    /// The colour of a pixel that was `old`, and whose centre maps to `point` in the image.
    fn expected(&self, point: [f64; 2], old: ModelColor) -> ModelColor {
        let Some(texel) = self.sample(point) else { return old };
        let TGLBlitTransform { aTint, rTint, gTint, bTint, .. } = self.transform;
        let new: ModelColor =
            from_fn(|channel| texel[channel] * f64::from([aTint, rTint, gTint, bTint][channel].min(1.0)));
        let Some([equation, source, destination]) = self.blend else {
            return if new[0] == 0.0 { old } else { new };
        };
        from_fn(|channel| {
            let factor = |name| match name {
                GL_ZERO => 0.0,
                GL_ONE => 1.0,
                GL_SRC_ALPHA => new[0],
                GL_ONE_MINUS_SRC_ALPHA => 1.0 - new[0],
                _ => old[channel],
            };
            let sign = if equation == GL_FUNC_ADD { 1.0 } else { -1.0 };
            (old[channel] * factor(destination) + sign * new[channel] * factor(source)).clamp(0.0, 1.0)
        })
    }
}

#[test]
fn blits_are_within_rounding_of_the_model() {
    let context = TestContext::new(SIZE, SIZE);
    let backdrop = noise(SIZE * SIZE, 2);
    let background = Sprite::new(SIZE, &backdrop);
    let mut random = Rng::with_seed(5);
    for _ in 0..500 {
        let case = BlitCase::random(&mut random);
        background.copy_to(0, 0);
        glDisable(GL_BLEND);
        if let Some([equation, source, destination]) = case.blend {
            glBlendEquation(equation);
            blend_with(source, destination);
        }
        Sprite::keyed(case.size[0], &case.texels).blit(&case.transform);

        for (i, (actual, &old)) in (0..).zip(context.colors().into_iter().zip(&backdrop)) {
            let [u, v] = case.map(i % SIZE, i / SIZE);
            // Where the filtered alpha is all but 0, rounding decides whether the pixel is drawn, and its
            // colour.
            let near_clear = case.sample([u, v]).is_some_and(|color| color[0] < 4.0 / 255.0);
            if near_clear
                && case.transform.flags & TGL_BLIT_LINEAR != 0
                && !matches!(case.blend, Some([_, GL_ONE | GL_SRC_ALPHA, _]))
            {
                continue;
            }
            // A centre on the edge between two texels may take either.
            let agrees =
                [[-1e-4, -1e-4], [1e-4, -1e-4], [-1e-4, 1e-4], [1e-4, 1e-4]].iter().any(|[du, dv]| {
                    let expected = case.expected([u + du, v + dv], unpack(old));
                    expected.iter().zip(unpack(actual)).all(|(a, b)| (a - b).abs() < case.tolerance())
                });
            assert!(agrees, "pixel {i} is {actual:08x} after {:?} with {:x?}", case.transform, case.blend);
        }
    }
    assert_no_error();
}
