//! One texel of a texture, changed by each call that can write it.

use tgl::ffi::*;

use super::experiment::*;
use crate::history::twins::noise_texels;
use crate::support::texels::*;

/// Draws a quad of 64x64 pixels, with the texture coordinates that `coordinates` gives for each corner. Its
/// arguments are 0 or 1 along x and y.
fn draw_quad(coordinates: impl Fn(f32, f32) -> [f32; 3]) {
    glBegin(GL_QUADS);
    for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        let [s, t, r] = coordinates(x, y);
        glTexCoord3f(s, t, r);
        glVertex2f(40.0 + 64.0 * x, 8.0 + 64.0 * y);
    }
    glEnd();
}

/// Noise in which the channel `channel` of the texel at `index` is inverted.
fn noise_with_flaw(count: i32, index: i32, channel: usize) -> Vec<Rgba> {
    let mut texels = noise_texels(count);
    texels[index as usize][channel] ^= 0xff;
    texels
}

#[test]
fn one_texel_of_a_small_or_large_texture() {
    // tgl hashes the contents of a texture of up to 128K texels, and gives a larger one a version.
    for side in [16, 400] {
        let set_up = || {
            glBindTexture(GL_TEXTURE_2D, 1);
            glEnable(GL_TEXTURE_2D);
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            upload(side, &noise_texels(side * side));
        };
        // The quad shows the 16x16 texels around the texture's corners, where it wraps.
        let reach = 8.0 / side as f32;
        let draw = |_: &()| draw_quad(|x, y| [reach * (2.0 * x - 1.0), reach * (2.0 * y - 1.0), 0.0]);

        let mut changes = Vec::new();
        for (channel, [x, y]) in
            [[0, 0], [side - 1, 0], [3, side - 4], [side - 1, side - 1]].into_iter().enumerate()
        {
            let flawed = move || noise_with_flaw(side * side, y * side + x, channel);
            let name = |call: &str| format!("texel ({x}, {y}) of {side}x{side}, by {call}");
            changes.push(InputChange::new(name("glTexImage2D"), move |_| upload(side, &flawed())));
            changes.push(InputChange::new(name("glTexSubImage2D"), move |_| replace_texel(0, x, y, RED)));
            changes.push(InputChange::new(name("glCopyTexSubImage2D"), move |_| {
                glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, 1, 1);
            }));
            changes.push(InputChange::new(name("a new texture of the same name"), move |_| {
                unsafe { glDeleteTextures(1, &1) };
                glBindTexture(GL_TEXTURE_2D, 1);
                set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
                upload(side, &flawed());
            }));
        }
        Experiment { inputs: (), set_up: &set_up, draw: &draw }.check(changes);
    }
}

#[test]
fn the_shape_and_format_of_the_same_texels() {
    let texels = noise_texels(64);
    let set_up = || {
        new_texture(GL_TEXTURE_2D);
        upload(8, &texels);
    };
    Experiment { inputs: (), set_up: &set_up, draw: &|()| draw_quad(|x, y| [x, y, 0.0]) }.check(changes![
        upload(16, &texels),
        define(GL_TEXTURE_2D, 0, GL_RGBA, [8, 8, 1], 1, &texels),
        define(GL_TEXTURE_2D, 0, GL_RGB, [8, 8, 1], 0, &texels),
        define(GL_TEXTURE_2D, 0, GL_INTENSITY, [8, 8, 1], 0, &texels),
    ]);
}

#[test]
fn one_texel_of_each_mipmap_level() {
    for level in 0..=3 {
        let set_up = || {
            new_texture(GL_TEXTURE_2D);
            set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, level);
            upload(8, &[WHITE; 64]);
        };
        println!("level {level}");
        // A change to level 0 reaches the other levels through their generation.
        Experiment { inputs: (), set_up: &set_up, draw: &|()| draw_quad(|x, y| [x, y, 0.0]) }
            .check(changes![replace_texel(level, 0, 0, RED), replace_texel(0, 7, 7, NOTHING)]);
    }
}

#[test]
fn one_texel_of_each_other_target() {
    let check = |target: GLenum, size: [i32; 3], coordinates: &dyn Fn(f32, f32) -> [f32; 3]| {
        let count = size.iter().product();
        let is_cube = !matches!(target, GL_TEXTURE_1D | GL_TEXTURE_3D);
        let set_up = || {
            new_texture(if is_cube { GL_TEXTURE_CUBE_MAP } else { target });
            let first = if is_cube { GL_TEXTURE_CUBE_MAP_POSITIVE_X } else { target };
            let last = if is_cube { GL_TEXTURE_CUBE_MAP_NEGATIVE_Z } else { target };
            for image in first..=last {
                define(image, 0, GL_RGBA, size, 0, &noise_texels(count));
            }
        };
        let change = InputChange::new(format!("the last texel of {target:#x}"), |_| {
            define(target, 0, GL_RGBA, size, 0, &noise_with_flaw(count, count - 1, 0));
        });
        Experiment { inputs: (), set_up: &set_up, draw: &|()| draw_quad(coordinates) }.check([change]);
    };
    check(GL_TEXTURE_1D, [8, 1, 1], &|x, _| [x, 0.0, 0.0]);
    check(GL_TEXTURE_3D, [4, 4, 4], &|x, y| [x, y, 0.9]);
    for face in 0..6 {
        check(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, [4, 4, 1], &|x, y| {
            let mut direction = [if face % 2 == 0 { 1.0 } else { -1.0 }, 2.0 * x - 1.0, 2.0 * y - 1.0];
            direction.rotate_right(face as usize / 2);
            direction
        });
    }
}
