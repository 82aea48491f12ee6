//! A depth texture with one filter has a quick sampler of its own, which must agree with the general one.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

#[test]
fn a_minifying_filter_that_is_never_used_changes_no_byte() {
    let _context = TestContext::new(48, 48);
    let random = &mut Rng::with_seed(1);
    for case in 0..200 {
        let target = random.choice([GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE_ARB]).unwrap();
        let is_rectangle = target != GL_TEXTURE_2D;
        let wraps = [GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT, GL_MIRRORED_REPEAT];
        let wraps = &wraps[..if is_rectangle { 3 } else { 5 }];
        let [width, height] = [(); 2].map(|()| random.i32(1..10));
        let depths: Vec<f32> = (0..width * height).map(|_| random.f32()).collect();
        let format = GL_DEPTH_COMPONENT;
        new_texture(target);
        unsafe {
            glTexImage2D(
                target,
                0,
                format as i32,
                width,
                height,
                0,
                format,
                GL_FLOAT,
                depths.as_ptr().cast(),
            );
            glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, [random.f32(); 4].as_ptr());
        }
        for (name, values) in [
            (GL_TEXTURE_WRAP_S, wraps),
            (GL_TEXTURE_WRAP_T, wraps),
            (GL_TEXTURE_COMPARE_MODE, &[GL_NONE, GL_COMPARE_R_TO_TEXTURE]),
            (GL_TEXTURE_COMPARE_FUNC, &[GL_LEQUAL, GL_GEQUAL]),
            (GL_DEPTH_TEXTURE_MODE, &[GL_LUMINANCE, GL_INTENSITY, GL_ALPHA]),
        ] {
            set_parameter(target, name, *random.choice(values).unwrap());
        }
        let filters = if random.bool() { [GL_NEAREST, GL_LINEAR] } else { [GL_LINEAR, GL_NEAREST] };
        set_parameter(target, GL_TEXTURE_MAG_FILTER, filters[0]);
        glTexParameterf(target, GL_TEXTURE_MAX_LOD, -1.0);

        // No edge is level or upright, so a nearest filter does not change how coordinates are interpolated.
        let extent = if is_rectangle { [width as f32, height as f32] } else { [1.0; 2] };
        let vertices = [[-1.5, -1.2], [3.5, -1.1], [-1.1, 3.5]].map(|position| {
            let [s, t] = extent.map(|extent| (4.0 * random.f32() - 1.5) * extent);
            (position, [s, t, random.f32(), 0.5 + random.f32()])
        });
        let [quick, general] = filters.map(|minify| {
            set_parameter(target, GL_TEXTURE_MIN_FILTER, minify);
            block(GL_TRIANGLES, || {
                for ([x, y], [s, t, r, q]) in vertices {
                    glTexCoord4f(s, t, r, q);
                    glVertex2f(x, y);
                }
            });
            read_colors(48, 48)
        });
        assert!(quick == general, "case {case}");
        glDisable(target);
    }
    assert_no_error();
}
