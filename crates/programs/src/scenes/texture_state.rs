//! State setters for the texture units. Each first gives some unit a texture.

use std::ops::RangeInclusive;

use tgl::ffi::*;

use super::state::comparison;
use super::textures::{CUBE_TEXTURE, DEPTH_TEXTURE, TARGETS};
use crate::program::NamedSetter;
use crate::random::RandomSource;

pub const ALL: &[NamedSetter] = named![
    filters,
    filters,
    wraps,
    levels,
    seamless,
    shadow,
    environment,
    combiners,
    generation,
    texture_matrix
];

pub const UNITS: RangeInclusive<GLenum> = GL_TEXTURE0..=GL_TEXTURE3;

/// Activates some unit, and binds and enables some texture there. Returns the texture's target.
fn enable_texture(random: &mut RandomSource) -> GLenum {
    let any_unit = random.among(UNITS);
    let any_name = random.index(TARGETS.len());
    let name = random.pick(&[1, 2, any_name, any_name]);
    glActiveTexture(random.pick(&[GL_TEXTURE0, any_unit]));
    glBindTexture(TARGETS[name], name as GLuint);
    glEnable(TARGETS[name]);
    TARGETS[name]
}

fn filters(random: &mut RandomSource) {
    set_random_filters(enable_texture(random), true, random);
}

/// Sets the filters of the texture that is bound to `target`, to ones that keep it complete.
pub fn set_random_filters(target: GLenum, has_mipmaps: bool, random: &mut RandomSource) {
    let minification = if has_mipmaps && target != GL_TEXTURE_RECTANGLE_ARB && random.one_in(2) {
        random.among(GL_NEAREST_MIPMAP_NEAREST..=GL_LINEAR_MIPMAP_LINEAR)
    } else {
        random.pick(&[GL_NEAREST, GL_LINEAR])
    };
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minification as i32);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, random.pick(&[GL_NEAREST, GL_LINEAR]) as i32);
    glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, random.pick(&[1.0, 1.0, 1.0, 2.5, 16.0]));
}

fn seamless(random: &mut RandomSource) {
    glBindTexture(GL_TEXTURE_CUBE_MAP, CUBE_TEXTURE);
    glEnable(GL_TEXTURE_CUBE_MAP);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    set_random_filters(GL_TEXTURE_CUBE_MAP, true, random);
}

fn wraps(random: &mut RandomSource) {
    set_random_wraps(enable_texture(random), random);
}

/// Sets the wrap modes and the border colour of the texture that is bound to `target`.
pub fn set_random_wraps(target: GLenum, random: &mut RandomSource) {
    let wraps = [GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT, GL_MIRRORED_REPEAT];
    let wraps = if target == GL_TEXTURE_RECTANGLE_ARB { &wraps[..3] } else { &wraps };
    for axis in [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R] {
        let wrap = random.pick(wraps);
        glTexParameteri(target, axis, wrap as i32);
    }
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, random.color().as_ptr()) };
}

fn levels(random: &mut RandomSource) {
    let target = enable_texture(random);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, random.pick(&[0, 2, 1000]));
    glTexParameterf(target, random.pick(&[GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD]), random.float(-1.0..3.0));
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, random.float(-2.0..2.0));
}

fn shadow(random: &mut RandomSource) {
    glBindTexture(GL_TEXTURE_2D, DEPTH_TEXTURE);
    glEnable(GL_TEXTURE_2D);
    for (name, value) in [
        (GL_TEXTURE_MIN_FILTER, random.pick(&[GL_NEAREST, GL_LINEAR])),
        (GL_TEXTURE_COMPARE_MODE, random.pick(&[GL_NONE, GL_COMPARE_R_TO_TEXTURE])),
        (GL_TEXTURE_COMPARE_FUNC, comparison(random)),
        (GL_DEPTH_TEXTURE_MODE, random.pick(&[GL_LUMINANCE, GL_INTENSITY, GL_ALPHA])),
    ] {
        glTexParameteri(GL_TEXTURE_2D, name, value as i32);
    }
}

fn set_environment(name: GLenum, value: GLenum) {
    glTexEnvi(GL_TEXTURE_ENV, name, value as i32);
}

fn environment(random: &mut RandomSource) {
    enable_texture(random);
    set_environment(GL_TEXTURE_ENV_MODE, random.pick(&[GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD]));
    // SAFETY: the pointer is to as many values as the call reads.
    unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, random.color().as_ptr()) };
}

fn combiners(random: &mut RandomSource) {
    let functions = [
        GL_REPLACE,
        GL_MODULATE,
        GL_ADD,
        GL_ADD_SIGNED,
        GL_INTERPOLATE,
        GL_SUBTRACT,
        GL_DOT3_RGB,
        GL_DOT3_RGBA,
    ];
    let sources = [GL_TEXTURE, GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS, GL_TEXTURE0];
    environment(random);
    set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set_environment(GL_COMBINE_RGB, random.pick(&functions));
    set_environment(GL_COMBINE_ALPHA, random.pick(&functions[..6]));
    set_environment(random.pick(&[GL_RGB_SCALE, GL_ALPHA_SCALE]), random.pick(&[1, 2, 4]));
    for argument in 0..3 {
        set_environment(GL_SRC0_RGB + argument, random.pick(&sources));
        set_environment(GL_SRC0_ALPHA + argument, random.pick(&sources));
        set_environment(GL_OPERAND0_RGB + argument, random.among(GL_SRC_COLOR..=GL_ONE_MINUS_SRC_ALPHA));
        set_environment(GL_OPERAND0_ALPHA + argument, random.among(GL_SRC_ALPHA..=GL_ONE_MINUS_SRC_ALPHA));
    }
}

fn generation(random: &mut RandomSource) {
    enable_texture(random);
    let mode =
        random.pick(&[GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP]);
    for axis in 0..if mode == GL_SPHERE_MAP { 2 } else { 3 } {
        glEnable(GL_TEXTURE_GEN_S + axis);
        glTexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, mode as i32);
        for plane in [GL_OBJECT_PLANE, GL_EYE_PLANE] {
            // SAFETY: the pointer is to as many values as the call reads.
            unsafe { glTexGenfv(GL_S + axis, plane, random.floats::<4>(-0.05..0.05).as_ptr()) };
        }
    }
}

fn texture_matrix(random: &mut RandomSource) {
    enable_texture(random);
    glMatrixMode(GL_TEXTURE);
    glRotatef(random.float(0.0..360.0), 0.0, 0.3, 1.0);
    glScalef(random.float(0.1..9.0), random.float(0.1..9.0), 1.0);
    glMatrixMode(GL_MODELVIEW);
}
