//! Texture environments and combiners, against the specification's tables.

use std::array;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// Red, green, blue and alpha, from 0 to 1.
type UnitColor = [f32; 4];

const FORMATS: [GLenum; 6] = [GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA];
const FUNCTIONS: [GLenum; 8] =
    [GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA];

fn random_color(random: &mut Rng) -> UnitColor {
    to_unit(random_colors(random, 1)[0])
}

/// Gives the active unit a random texel and constant, and returns them as its environment sees them.
fn prepare_unit(random: &mut Rng, format: GLenum) -> (UnitColor, UnitColor) {
    let texel = random_colors(random, 1);
    let constant = random_color(random);
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, get_integer(GL_ACTIVE_TEXTURE) as GLuint);
    define(GL_TEXTURE_2D, 0, format, [1; 3], 0, &texel);
    unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, constant.as_ptr()) };
    let [r, g, b, a] = to_unit(texel[0]);
    let texel = match format {
        GL_ALPHA => [0.0, 0.0, 0.0, a],
        GL_LUMINANCE => [r, r, r, 1.0],
        GL_LUMINANCE_ALPHA => [r, r, r, a],
        GL_INTENSITY => [r; 4],
        GL_RGB => [r, g, b, 1.0],
        _ => [r, g, b, a],
    };
    (texel, constant)
}

/// The result of texturing a fragment of `color`.
fn draw_with(color: UnitColor) -> Rgba {
    unsafe { glColor4fv(color.as_ptr()) };
    sample([0.5; 3])
}

fn environment(target: GLenum, name: GLenum) -> GLenum {
    let mut value = -1;
    unsafe { glGetTexEnviv(target, name, &mut value) };
    value as GLenum
}

#[test]
fn every_mode_treats_every_base_format_as_the_tables_say() {
    let _context = TestContext::new(1, 1);
    let mut random = Rng::with_seed(8);
    for mode in [GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD] {
        for format in FORMATS.repeat(4) {
            let (texel, constant) = prepare_unit(&mut random, format);
            let fragment = random_color(&mut random);
            set_environment(GL_TEXTURE_ENV_MODE, mode);
            let expected = array::from_fn(|channel| {
                let incoming = fragment[channel];
                let sampled = texel[channel];
                let is_alpha = channel == 3;
                let missing =
                    if is_alpha { matches!(format, GL_LUMINANCE | GL_RGB) } else { format == GL_ALPHA };
                match mode {
                    _ if missing => incoming,
                    GL_REPLACE => sampled,
                    GL_DECAL if is_alpha || !matches!(format, GL_RGB | GL_RGBA) => incoming,
                    GL_DECAL => incoming + (sampled - incoming) * texel[3],
                    GL_BLEND if !is_alpha || format == GL_INTENSITY => {
                        incoming + (constant[channel] - incoming) * sampled
                    }
                    GL_ADD if !is_alpha || format == GL_INTENSITY => (incoming + sampled).min(1.0),
                    _ => incoming * sampled,
                }
            });
            assert_near(draw_with(fragment), expected, 1.5, &format!("mode {mode:#x}, format {format:#x}"));
        }
    }
}

/// Sets a random function for the colour channels or for alpha. Returns it, its unscaled result and its
/// scale.
fn random_stage(
    random: &mut Rng,
    is_alpha: bool,
    sources: &[(GLenum, UnitColor)],
) -> (GLenum, UnitColor, f32) {
    let [combine, source, operand, scale] = if is_alpha {
        [GL_COMBINE_ALPHA, GL_SOURCE0_ALPHA, GL_OPERAND0_ALPHA, GL_ALPHA_SCALE]
    } else {
        [GL_COMBINE_RGB, GL_SOURCE0_RGB, GL_OPERAND0_RGB, GL_RGB_SCALE]
    };
    let set = |name, value| {
        set_environment(name, value);
        assert_eq!(environment(GL_TEXTURE_ENV, name), value);
        value
    };
    let function = set(combine, FUNCTIONS[random.usize(..if is_alpha { 6 } else { 8 })]);
    let [a, b, c] = [0, 1, 2].map(|index| {
        let (name, color) = sources[random.usize(..sources.len())];
        set(source + index, name);
        match set(
            operand + index,
            random.u32(if is_alpha { GL_SRC_ALPHA } else { GL_SRC_COLOR }..=GL_ONE_MINUS_SRC_ALPHA),
        ) {
            GL_SRC_COLOR => color,
            GL_ONE_MINUS_SRC_COLOR => color.map(|channel| 1.0 - channel),
            GL_SRC_ALPHA => [color[3]; 4],
            _ => [1.0 - color[3]; 4],
        }
    });
    let result = array::from_fn(|i| match function {
        GL_REPLACE => a[i],
        GL_MODULATE => a[i] * b[i],
        GL_ADD => a[i] + b[i],
        GL_ADD_SIGNED => a[i] + b[i] - 0.5,
        GL_INTERPOLATE => a[i] * c[i] + b[i] * (1.0 - c[i]),
        GL_SUBTRACT => a[i] - b[i],
        _ => (0..3).map(|i| 4.0 * (a[i] - 0.5) * (b[i] - 0.5)).sum(),
    });
    (function, result, set(scale, 1 << random.u32(0..3)) as f32)
}

#[test]
fn chains_of_random_combiners_follow_their_formulas() {
    let _context = TestContext::new(1, 1);
    let mut random = Rng::with_seed(9);
    for case in 0..300 {
        let primary = random_color(&mut random);
        let units: Vec<_> = (GL_TEXTURE0..=GL_TEXTURE3)
            .map(|unit| {
                glActiveTexture(unit);
                let format = FORMATS[random.usize(..6)];
                let (texel, constant) = prepare_unit(&mut random, format);
                // Until it is checked, a unit only supplies its texel to the others, and leaves the colour
                // alone.
                set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
                for (name, value) in [
                    (GL_COMBINE_RGB, GL_REPLACE),
                    (GL_COMBINE_ALPHA, GL_REPLACE),
                    (GL_SOURCE0_RGB, GL_PREVIOUS),
                    (GL_SOURCE0_ALPHA, GL_PREVIOUS),
                    (GL_OPERAND0_RGB, GL_SRC_COLOR),
                    (GL_OPERAND0_ALPHA, GL_SRC_ALPHA),
                    (GL_RGB_SCALE, 1),
                    (GL_ALPHA_SCALE, 1),
                ] {
                    set_environment(name, value);
                }
                (unit, texel, constant)
            })
            .collect();

        // Each unit is checked from the colour that the one before it really gave, so that rounding errors do
        // not add up.
        let mut previous = primary;
        for &(unit, texel, constant) in &units {
            glActiveTexture(unit);
            let mut sources = vec![
                (GL_TEXTURE, texel),
                (GL_CONSTANT, constant),
                (GL_PRIMARY_COLOR, primary),
                (GL_PREVIOUS, previous),
            ];
            sources.extend(units.iter().map(|&(name, texel, _)| (name, texel)));
            let (function, rgb, rgb_scale) = random_stage(&mut random, false, &sources);
            let (_, alpha, alpha_scale) = random_stage(&mut random, true, &sources);
            let mut expected = rgb.map(|channel| channel * rgb_scale);
            expected[3] = alpha_scale * if function == GL_DOT3_RGBA { rgb[3] } else { alpha[3] };
            let drawn = draw_with(primary);
            let tolerance = 1.5 * rgb_scale.max(alpha_scale);
            assert_near(
                drawn,
                expected.map(|c| c.clamp(0.0, 1.0)),
                tolerance,
                &format!("case {case}, {function:#x}"),
            );
            previous = to_unit(drawn);
        }
    }
    assert_no_error();
}

#[test]
fn a_unit_that_reads_a_disabled_one_is_skipped() {
    let _context = TestContext::new(1, 1);
    glActiveTexture(GL_TEXTURE2);
    new_texture(GL_TEXTURE_2D);
    upload(1, &[RED]);
    set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set_environment(GL_SOURCE2_RGB, GL_TEXTURE1);
    assert_eq!(sample([0.0; 3]), RED);
    set_environment(GL_SOURCE1_RGB, GL_TEXTURE1);
    assert_eq!(sample([0.0; 3]), WHITE);
}

#[test]
fn the_older_dot_product_is_never_scaled() {
    let _context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_2D);
    upload(1, &[[153, 128, 127, 0]]);
    set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set_environment(GL_COMBINE_RGB, GL_DOT3_RGBA_EXT);
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, 4.0);
    glTexEnvf(GL_TEXTURE_ENV, GL_ALPHA_SCALE, 2.0);
    assert_near(sample([0.0; 3]), [0.2; 4], 1.5, "white with the texel");
}

#[test]
fn bad_environments_are_refused() {
    let _context = TestContext::new(1, 1);
    for (target, name, value, error) in [
        (GL_TEXTURE_2D, GL_TEXTURE_ENV_MODE, GL_ADD, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_SUBTRACT, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, 1, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_TEXTURE_LOD_BIAS, 1, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_COMBINE_ALPHA, GL_DOT3_RGBA, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_OPERAND1_ALPHA, GL_SRC_COLOR, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_SOURCE0_RGB, GL_TEXTURE4, GL_INVALID_ENUM),
        (GL_TEXTURE_ENV, GL_RGB_SCALE, 3, GL_INVALID_VALUE),
        (GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 2, GL_INVALID_VALUE),
    ] {
        glTexEnvi(target, name, value as GLint);
        assert_error(error);
    }
    let names = [GL_TEXTURE_ENV_MODE, GL_COMBINE_ALPHA, GL_OPERAND1_ALPHA, GL_SOURCE0_RGB, GL_RGB_SCALE];
    let initial = [GL_MODULATE, GL_MODULATE, GL_SRC_ALPHA, GL_TEXTURE, 1];
    assert_eq!(names.map(|name| environment(GL_TEXTURE_ENV, name)), initial);
}

#[test]
fn an_integer_colour_spans_the_range_of_integers() {
    let _context = TestContext::new(1, 1);
    let mut color = [0.0; 4];
    unsafe {
        glTexEnviv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, [i32::MAX, 1 << 29, -9, i32::MAX].as_ptr());
        glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, color.as_mut_ptr());
    }
    assert_eq!(color, [1.0, 0.25, 0.0, 1.0]);
}

#[test]
fn coordinates_run_across_a_sprite_only_while_sprites_are_enabled() {
    let _context = TestContext::new(2, 2);
    new_texture(GL_TEXTURE_2D);
    upload(2, &[RED, GREEN, BLUE, WHITE]);
    glPointSize(2.0);
    let draw_point = || {
        glBegin(GL_POINTS);
        glVertex2f(0.0, 0.0);
        glEnd();
        read_colors(2, 2)
    };
    glPushAttrib(GL_POINT_BIT);
    glTexEnvi(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, 1);
    assert_eq!(draw_point(), [RED; 4]);
    glEnable(GL_POINT_SPRITE_ARB);
    assert_eq!(draw_point(), [BLUE, WHITE, RED, GREEN]);
    glPopAttrib();
    assert_eq!(environment(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB), GL_FALSE);
}
