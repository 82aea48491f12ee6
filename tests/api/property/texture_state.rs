//! Settings of the texture units. Each first gives some unit a texture.

use std::ops::RangeInclusive;

use tgl::ffi::*;

use super::dice::Dice;
use super::objects::{DEPTH_TEXTURE, TEXTURES};
use super::program::Setting;
use super::state::comparison;
use super::table;

pub const ALL: &[Setting] =
    table![filters, filters, wraps, levels, shadow, environment, combiners, generation, texture_matrix];

pub const UNITS: RangeInclusive<GLenum> = GL_TEXTURE0..=GL_TEXTURE3;

/// Returns the texture's target.
fn enable_texture(dice: &mut Dice) -> GLenum {
    let (any_unit, any_name) = (dice.among(UNITS), dice.index(TEXTURES.len()));
    let name = dice.pick(&[1, 2, any_name, any_name]);
    glActiveTexture(dice.pick(&[GL_TEXTURE0, any_unit]));
    glBindTexture(TEXTURES[name], name as GLuint);
    glEnable(TEXTURES[name]);
    TEXTURES[name]
}

fn filters(dice: &mut Dice) {
    let target = enable_texture(dice);
    let mipmapped = dice.among(GL_NEAREST_MIPMAP_NEAREST..=GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(
        target,
        GL_TEXTURE_MIN_FILTER,
        dice.pick(&[GL_NEAREST, GL_LINEAR, mipmapped, mipmapped]) as i32,
    );
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, dice.pick(&[GL_NEAREST, GL_LINEAR]) as i32);
}

fn wraps(dice: &mut Dice) {
    let target = enable_texture(dice);
    for axis in [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R] {
        let wrap =
            dice.pick(&[GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT]);
        glTexParameteri(target, axis, wrap as i32);
    }
    unsafe { glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, dice.color().as_ptr()) };
}

fn levels(dice: &mut Dice) {
    let target = enable_texture(dice);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, dice.pick(&[0, 2, 1000]));
    glTexParameterf(target, dice.pick(&[GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD]), dice.float(-1.0..3.0));
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, dice.float(-2.0..2.0));
}

fn shadow(dice: &mut Dice) {
    glBindTexture(GL_TEXTURE_2D, DEPTH_TEXTURE);
    glEnable(GL_TEXTURE_2D);
    for (name, value) in [
        (GL_TEXTURE_MIN_FILTER, dice.pick(&[GL_NEAREST, GL_LINEAR])),
        (GL_TEXTURE_COMPARE_MODE, dice.pick(&[GL_NONE, GL_COMPARE_R_TO_TEXTURE])),
        (GL_TEXTURE_COMPARE_FUNC, comparison(dice)),
        (GL_DEPTH_TEXTURE_MODE, dice.pick(&[GL_LUMINANCE, GL_INTENSITY, GL_ALPHA])),
    ] {
        glTexParameteri(GL_TEXTURE_2D, name, value as i32);
    }
}

fn set_environment(name: GLenum, value: GLenum) {
    glTexEnvi(GL_TEXTURE_ENV, name, value as i32);
}

fn environment(dice: &mut Dice) {
    enable_texture(dice);
    set_environment(GL_TEXTURE_ENV_MODE, dice.pick(&[GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD]));
    unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, dice.color().as_ptr()) };
}

fn combiners(dice: &mut Dice) {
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
    environment(dice);
    set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set_environment(GL_COMBINE_RGB, dice.pick(&functions));
    set_environment(GL_COMBINE_ALPHA, dice.pick(&functions[..6]));
    set_environment(dice.pick(&[GL_RGB_SCALE, GL_ALPHA_SCALE]), dice.pick(&[1, 2, 4]));
    for argument in 0..3 {
        set_environment(GL_SRC0_RGB + argument, dice.pick(&sources));
        set_environment(GL_SRC0_ALPHA + argument, dice.pick(&sources));
        set_environment(GL_OPERAND0_RGB + argument, dice.among(GL_SRC_COLOR..=GL_ONE_MINUS_SRC_ALPHA));
        set_environment(GL_OPERAND0_ALPHA + argument, dice.among(GL_SRC_ALPHA..=GL_ONE_MINUS_SRC_ALPHA));
    }
}

fn generation(dice: &mut Dice) {
    enable_texture(dice);
    let mode = dice.pick(&[GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP]);
    for axis in 0..if mode == GL_SPHERE_MAP { 2 } else { 3 } {
        glEnable(GL_TEXTURE_GEN_S + axis);
        glTexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, mode as i32);
        for plane in [GL_OBJECT_PLANE, GL_EYE_PLANE] {
            unsafe { glTexGenfv(GL_S + axis, plane, dice.floats::<4>(-0.05..0.05).as_ptr()) };
        }
    }
}

fn texture_matrix(dice: &mut Dice) {
    enable_texture(dice);
    glMatrixMode(GL_TEXTURE);
    glRotatef(dice.float(0.0..360.0), 0.0, 0.3, 1.0);
    glScalef(dice.float(0.1..9.0), dice.float(0.1..9.0), 1.0);
    glMatrixMode(GL_MODELVIEW);
}
