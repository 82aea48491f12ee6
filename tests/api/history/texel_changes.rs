//! A draw depends on only the regions of a texture that it can sample. However it is mapped, filtered and
//! wrapped, a change to any texel must still show as it does in a full redraw.

use fastrand::Rng;
use tgl::ffi::*;

use super::twins::*;
use crate::support::colors::*;
use crate::support::*;

const MIN_FILTERS: [GLenum; 6] = [
    GL_NEAREST,
    GL_LINEAR,
    GL_NEAREST_MIPMAP_NEAREST,
    GL_LINEAR_MIPMAP_NEAREST,
    GL_NEAREST_MIPMAP_LINEAR,
    GL_LINEAR_MIPMAP_LINEAR,
];
const WRAPS: [GLenum; 5] = [GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER];

/// One vertex, with homogeneous coordinates in pixels and in the texture.
struct TexturedVertex {
    position: [f32; 4],
    coordinates: [f32; 4],
}

/// Returns the vertices of a quad: an upright one with whole numbers, or any one, perhaps in perspective.
fn random_quad(random: &mut Rng, [width, height]: [i32; 2]) -> [TexturedVertex; 4] {
    let is_upright = random.bool();
    let zoom = random.choice([0.25, 0.5, 1.0, 1.0, 1.5, 2.0, 4.0]).unwrap();
    let corner =
        [(); 2].map(|()| random.choice([0, 0, 32, -2000, random.clone().i32(-40..40)]).unwrap() as f32);
    let shift = [(); 2].map(|()| random.choice([0.0, 0.0, 0.5, -7.0, 1000.0]).unwrap());
    let has_perspective = !is_upright && random.bool();
    let is_projective = !is_upright && random.u8(..4) == 0;
    let spread = random.choice([0.3, 1.0, 3.0]).unwrap();
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[right, down]: [f32; 2]| {
        let mut x = corner[0] + right * (160.0 - corner[0]);
        let mut y = corner[1] + down * (96.0 - corner[1]);
        let mut s = (x / zoom + shift[0]) / width as f32;
        let mut t = (y / zoom + shift[1]) / height as f32;
        if !is_upright {
            x = (right + random.f32() - 0.5) * 160.0;
            y = (down + random.f32() - 0.5) * 96.0;
            s = (random.f32() - 0.3) * spread;
            t = (random.f32() - 0.3) * spread;
        }
        let w = if has_perspective { random.f32() * 8.0 - 0.5 } else { 1.0 };
        let q = if is_projective { random.f32() * 2.0 - 0.2 } else { 1.0 };
        TexturedVertex { position: [x * w, y * w, 0.0, w], coordinates: [s * q, t * q, 0.0, q] }
    })
}

/// Picks a position that is often at the side of a region, or of the image.
fn random_position(random: &mut Rng, side: i32) -> i32 {
    let position = random.i32(0..side);
    if random.bool() { position } else { (position / 16 * 16 + random.i32(-2..2)).rem_euclid(side) }
}

#[test]
fn a_change_to_any_texel_shows_under_any_mapping() {
    let seeds = std::env::var("TGL_TEST_MAPPINGS").map_or(150, |count| count.parse().unwrap());
    let mut damaged_frames = 0;
    let mut skipped_frames = 0;
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let mut twins = Twins::with_samples(160, 96, if seed % 3 == 0 { 4 } else { 0 });
        let size = [(); 2].map(|()| random.choice([64, 100, 128, 256]).unwrap());
        let mut quad = random_quad(random, size);
        let is_rectangle = seed % 5 == 0;
        let target = if is_rectangle { GL_TEXTURE_RECTANGLE_ARB } else { GL_TEXTURE_2D };
        let (wraps, filters) =
            if is_rectangle { (&WRAPS[2..], &MIN_FILTERS[..2]) } else { (&WRAPS[..], &MIN_FILTERS[..]) };
        for vertex in quad.iter_mut().filter(|_| is_rectangle) {
            vertex.coordinates[0] *= size[0] as f32;
            vertex.coordinates[1] *= size[1] as f32;
        }
        let mode = random.choice([GL_QUADS, GL_QUADS, GL_QUADS, GL_LINE_LOOP, GL_POINTS]).unwrap();
        let is_smooth = random.u8(..5) == 0;
        twins.set(|| {
            glBindTexture(target, 1);
            glEnable(target);
            glLineWidth(5.0);
            glPointSize(40.0);
            glEnable(GL_POINT_SPRITE_ARB);
            glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 1);
            if is_smooth {
                glEnable(GL_POLYGON_SMOOTH);
                glEnable(GL_LINE_SMOOTH);
            }
        });
        let set = |name: GLenum, value: GLenum| texels::set_parameter(target, name, value);
        set(GL_TEXTURE_MIN_FILTER, *random.choice(filters).unwrap());
        set(GL_TEXTURE_MAG_FILTER, MIN_FILTERS[random.usize(..2)]);
        set(GL_TEXTURE_WRAP_S, *random.choice(wraps).unwrap());
        set(GL_TEXTURE_WRAP_T, *random.choice(wraps).unwrap());
        set(GL_GENERATE_MIPMAP, 1);
        glTexParameterf(target, GL_TEXTURE_LOD_BIAS, random.choice([0.0, 0.0, 0.5, 1.0, -1.0]).unwrap());
        glTexParameterf(target, GL_TEXTURE_MIN_LOD, random.choice([-1000.0, -1000.0, 1.0]).unwrap());
        set(GL_TEXTURE_MAX_ANISOTROPY_EXT, random.choice([1, 1, 2, 16]).unwrap());
        texels::define(target, 0, GL_RGBA, [size[0], size[1], 1], 0, &noise_texels(size[0] * size[1]));

        for frame in 0..24 {
            let level = if is_rectangle { 0 } else { random.choice([0, 0, 0, 1, 2, 3]).unwrap() };
            let [x, y] = size.map(|side| random_position(random, side >> level));
            let color = [(); 4].map(|()| 255 * random.u8(..2));
            unsafe {
                glTexSubImage2D(target, level, x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color.as_ptr().cast())
            };
            let outcome = twins.try_frame(|| {
                clear(BLUE);
                block(mode, || {
                    for TexturedVertex { position, coordinates } in &quad {
                        unsafe { glTexCoord4fv(coordinates.as_ptr()) };
                        unsafe { glVertex4fv(position.as_ptr()) };
                    }
                });
            });
            match outcome {
                Ok(0) => skipped_frames += 1,
                Ok(_) => damaged_frames += 1,
                Err(fault) => panic!("seed {seed}, frame {frame}: {fault}"),
            }
        }
    }
    assert!(
        4 * damaged_frames > skipped_frames && 8 * skipped_frames > damaged_frames,
        "{damaged_frames} to {skipped_frames}"
    );
}

#[test]
fn a_change_shows_wherever_an_anisotropic_probe_reaches() {
    let mut twins = Twins::of_size(96, 64);
    twins.set(|| {
        glBindTexture(GL_TEXTURE_2D, 1);
        glEnable(GL_TEXTURE_2D);
    });
    texels::set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    texels::set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
    texels::upload(1200, &[texels::NOTHING; 1200]);
    // The first cell's last pixel has its centre at texel 378, and so in a region that ends at 384.
    for x in 378..400 {
        texels::replace_texel(0, x, 0, texels::WHITE);
        let outcome = twins.try_frame(|| {
            clear(BLUE);
            block(GL_QUADS, || {
                for [x, y] in [[0.0, 0.0], [96.0, 0.0], [96.0, 64.0], [0.0, 64.0]] {
                    glTexCoord2f((378.0 + (x - 31.5) * 16.0) / 1200.0, 0.5);
                    glVertex2f(x, y);
                }
            });
        });
        assert!(outcome.is_ok_and(|damage| damage > 0), "texel {x}");
    }
}

#[test]
fn mipmaps_that_are_generated_by_region_equal_those_of_a_whole_upload() {
    let _context = TestContext::new(8, 8);
    let random = &mut Rng::with_seed(1);
    for case in 0..200 {
        let target = random.choice([GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_3D]).unwrap();
        let border = i32::from(random.u8(..4) == 0);
        let mut size = [random.i32(1..40), random.i32(1..40), random.i32(1..7)].map(|side| side + 2 * border);
        if target == GL_TEXTURE_2D {
            size[2] = 1;
        }
        let count = size.iter().product();
        let levels = |target| (0..7).map(|level| texels::texels(target, level)).collect::<Vec<_>>();

        texels::new_texture(target);
        texels::set_parameter(target, GL_GENERATE_MIPMAP, 1);
        texels::define(target, 0, GL_RGBA, size, border, &texels::random_colors(random, count));
        for step in 0..6 {
            // Writes to other levels, and writes without generation, leave levels that the last write must
            // mend.
            let is_last = step == 5;
            let level = if is_last { 0 } else { random.choice([0, 0, 1]).unwrap() };
            texels::set_parameter(target, GL_GENERATE_MIPMAP, GLenum::from(is_last || random.bool()));
            let level_size = texels::level_size(target, level);
            if level_size[0] == 0 {
                continue;
            }
            let [x, y, z] = level_size.map(|side| random.i32(0..side.max(1)) - border);
            let color = random.u32(..);
            let pixels = std::ptr::from_ref(&color).cast();
            match target {
                GL_TEXTURE_2D => texels::replace_texel(level, x, y, color.to_le_bytes()),
                _ => unsafe {
                    glTexSubImage3D(target, level, x, y, z, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels)
                },
            }
        }
        let patched = levels(target);

        texels::new_texture(target);
        texels::set_parameter(target, GL_GENERATE_MIPMAP, 1);
        texels::define(target, 0, GL_RGBA, size, border, &patched[0]);
        assert_no_error();
        assert!(levels(target) == patched, "case {case}: {size:?} with border {border}");
    }
}
