//! Lighting, against the equation of section 2.14.1, and fog.

use glam::{Mat3, Mat4, Vec3, Vec4, Vec4Swizzles};
use tgl::ffi::*;

use super::probes::{SIZE, assert_color, context, draw, get, light, material, pixel, use_pixel_coordinates};

fn vector(numbers: Vec<f64>) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|i| numbers.get(i).map_or(0.0, |&number| number as f32)))
}

/// The colour of a vertex in eye coordinates, from the state that the context reports.
fn lit_color(face: GLenum, position: Vec3, normal: Vec3) -> Vec4 {
    let surface = |name| vector(material(face, name));
    let to_viewer = if get(GL_LIGHT_MODEL_LOCAL_VIEWER) == [1.0] { -position.normalize() } else { Vec3::Z };
    let mut color = surface(GL_EMISSION) + surface(GL_AMBIENT) * vector(get(GL_LIGHT_MODEL_AMBIENT));
    for source in (GL_LIGHT0..=GL_LIGHT7).filter(|&source| glIsEnabled(source) != 0) {
        let source = |name| vector(light(source, name));
        let place = source(GL_POSITION);
        let (to_light, attenuation) = if place.w == 0.0 {
            (place.xyz().normalize(), 1.0)
        } else {
            let (direction, distance) = (place.xyz() / place.w - position).normalize_and_length();
            let terms = (0..3).map(|i| source(GL_CONSTANT_ATTENUATION + i).x * distance.powi(i as i32));
            (direction, terms.sum::<f32>().recip())
        };
        let along_spot = -to_light.dot(source(GL_SPOT_DIRECTION).xyz().normalize());
        let spot = match source(GL_SPOT_CUTOFF).x {
            180.0 => 1.0,
            cutoff if along_spot < cutoff.to_radians().cos() => 0.0,
            _ => along_spot.powf(source(GL_SPOT_EXPONENT).x),
        };
        let diffuse = normal.dot(to_light).max(0.0);
        let highlight = normal.dot((to_light + to_viewer).normalize()).max(0.0).powf(surface(GL_SHININESS).x);
        let specular = if diffuse > 0.0 { highlight } else { 0.0 };
        let terms = [(GL_AMBIENT, 1.0), (GL_DIFFUSE, diffuse), (GL_SPECULAR, specular)];
        color += attenuation
            * spot
            * terms.map(|(name, share)| surface(name) * source(name) * share).iter().sum::<Vec4>();
    }
    color.with_w(surface(GL_DIFFUSE).w)
}

fn random_vector(random: &mut fastrand::Rng, low: f32, high: f32) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|_| low + (high - low) * random.f32()))
}

fn randomize_lighting(random: &mut fastrand::Rng) {
    let switch = |capability, on: bool| if on { glEnable(capability) } else { glDisable(capability) };
    let share_on = random.f32() * 1.5;
    for source in GL_LIGHT0..=GL_LIGHT7 {
        switch(source, random.f32() < share_on);
        let set = |name, values: Vec4| unsafe { glLightfv(source, name, values.as_ref().as_ptr()) };
        set(GL_AMBIENT, random_vector(random, 0.0, 0.1));
        set(GL_DIFFUSE, random_vector(random, 0.0, 0.6));
        set(GL_SPECULAR, random_vector(random, 0.0, 0.6));
        set(GL_POSITION, random_vector(random, -3.0, 3.0).with_w([0.0, 1.0, 2.0][random.usize(..3)]));
        set(GL_SPOT_DIRECTION, random_vector(random, -1.0, 1.0));
        glLightf(source, GL_SPOT_CUTOFF, if random.bool() { 180.0 } else { 50.0 + 40.0 * random.f32() });
        glLightf(source, GL_SPOT_EXPONENT, random.u8(..4).into());
        glLightf(source, GL_CONSTANT_ATTENUATION, 0.5 + random.f32());
        glLightf(source, GL_LINEAR_ATTENUATION, 0.2 * random.f32());
        glLightf(source, GL_QUADRATIC_ATTENUATION, 0.1 * random.f32());
    }
    for face in [GL_FRONT, GL_BACK] {
        for (name, high) in [(GL_EMISSION, 0.2), (GL_AMBIENT, 1.0), (GL_DIFFUSE, 1.0), (GL_SPECULAR, 1.0)] {
            unsafe { glMaterialfv(face, name, random_vector(random, 0.0, high).as_ref().as_ptr()) };
        }
        glMaterialf(face, GL_SHININESS, [0.0, 1.0, 5.5, 30.0, 128.0][random.usize(..5)]);
    }
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, random.i32(0..2));
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, random.i32(0..2));
    let control = [GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR][random.usize(..2)];
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, control as i32);
    let modes = [GL_EMISSION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_AMBIENT_AND_DIFFUSE];
    glColorMaterial([GL_FRONT, GL_BACK, GL_FRONT_AND_BACK][random.usize(..3)], modes[random.usize(..5)]);
    switch(GL_COLOR_MATERIAL, random.bool());
    unsafe { glColor4fv(random_vector(random, 0.0, 0.7).as_ref().as_ptr()) };
}

#[test]
fn lit_colours_follow_the_lighting_equation() {
    let _context = context();
    let mut random = fastrand::Rng::with_seed(3);
    glMatrixMode(GL_PROJECTION);
    glOrtho(-1.0, 1.0, -1.0, 1.0, 0.0, 8.0);
    glMatrixMode(GL_MODELVIEW);
    for capability in [GL_LIGHTING, GL_NORMALIZE] {
        glEnable(capability);
    }
    glShadeModel(GL_FLAT);
    let modelview = Mat4::from_translation(Vec3::new(0.1, 0.0, -2.0))
        * Mat4::from_rotation_x(0.4)
        * Mat4::from_scale(Vec3::new(1.0, 1.5, 0.5));
    for _ in 0..300 {
        glLoadIdentity();
        randomize_lighting(&mut random);
        unsafe { glLoadMatrixf(modelview.as_ref().as_ptr()) };
        let back = random.bool();
        let normal = random_vector(&mut random, -2.0, 2.0).xyz();
        glFrontFace(if back { GL_CW } else { GL_CCW });
        glNormal3f(normal.x, normal.y, normal.z);
        let last = [0.0, 0.6, 0.3];
        draw(GL_TRIANGLES, &[[-0.8, -0.5, 0.0], [0.8, -0.5, 0.0], last]);

        let position = modelview.transform_point3(last.into());
        let normal = (Mat3::from_mat4(modelview).inverse().transpose() * normal).normalize();
        let expected = if back && get(GL_LIGHT_MODEL_TWO_SIDE) == [1.0] {
            lit_color(GL_BACK, position, -normal)
        } else {
            lit_color(GL_FRONT, position, normal)
        };
        assert_color(pixel(SIZE / 2, SIZE / 2), expected.into(), 2);
    }
}

#[test]
fn normals_keep_their_length_unless_rescaled_or_normalised() {
    for (capability, length) in [(GL_DITHER, 0.125), (GL_RESCALE_NORMAL, 0.5), (GL_NORMALIZE, 1.0)] {
        let _context = context();
        for capability in [GL_LIGHTING, GL_LIGHT0, capability] {
            glEnable(capability);
        }
        glScalef(4.0, 4.0, 4.0);
        glNormal3f(0.0, 0.0, 0.5);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        let grey = 0.2 * 0.2 + 0.8 * length;
        assert_color(pixel(5, 5), [grey, grey, grey, 1.0], 1);
    }
}

#[test]
fn materials_keep_the_last_colour_that_they_followed() {
    let _context = context();
    let reds = || {
        let faces = [GL_FRONT, GL_BACK];
        faces.map(|face| [GL_AMBIENT, GL_DIFFUSE, GL_EMISSION].map(|name| material(face, name)[0] as f32))
    };
    glColor3f(0.1, 0.0, 0.0);
    assert_eq!(reds(), [[0.2, 0.8, 0.0]; 2]);
    glEnable(GL_COLOR_MATERIAL);
    assert_eq!(reds(), [[0.1, 0.1, 0.0]; 2]);
    glColor3f(0.3, 0.0, 0.0);
    glColorMaterial(GL_BACK, GL_EMISSION);
    glColor3f(0.4, 0.0, 0.0);
    unsafe { glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, [0.9; 4].as_ptr()) };
    assert_eq!(reds(), [[0.3, 0.3, 0.9], [0.3, 0.3, 0.4]]);
    glDisable(GL_COLOR_MATERIAL);
    glColor3f(0.5, 0.0, 0.0);
    assert_eq!(reds(), [[0.3, 0.3, 0.9], [0.3, 0.3, 0.4]]);

    for (mask, kept) in [(GL_LIGHTING_BIT, 0.4), (GL_ENABLE_BIT | GL_CURRENT_BIT, 0.6)] {
        glPushAttrib(mask);
        glEnable(GL_COLOR_MATERIAL);
        glColor3f(0.6, 0.0, 0.0);
        glPopAttrib();
        glColor3f(0.7, 0.0, 0.0);
        assert_eq!(reds(), [[0.3, 0.3, 0.9], [0.3, 0.3, kept]]);
    }
}

#[test]
fn the_secondary_colour_is_added_only_while_the_sum_is_on_and_lighting_is_off() {
    let _context = context();
    glColor4f(0.2, 0.8, 0.0, 0.5);
    glSecondaryColor3f(0.2, 0.8, 0.4);
    let steps = [
        (GL_DITHER, [0.2, 0.8, 0.0, 0.5]),
        (GL_COLOR_SUM, [0.4, 1.0, 0.4, 0.5]),
        (GL_LIGHTING, [0.04, 0.04, 0.04, 1.0]),
    ];
    for (capability, expected) in steps {
        glEnable(capability);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        assert_color(pixel(5, 5), expected, 1);
    }
}

#[test]
fn flat_shading_takes_each_primitives_provoking_vertex() {
    let _context = context();
    glShadeModel(GL_FLAT);
    for (mode, provoking) in [(GL_TRIANGLES, 2), (GL_TRIANGLE_FAN, 2), (GL_QUADS, 3), (GL_POLYGON, 0)] {
        glBegin(mode);
        for (index, [x, y]) in (0..).zip([[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
            glColor3ub(index, 0, 0);
            glVertex2i(x, y);
        }
        glEnd();
        assert_eq!(pixel(SIZE - 3, 2), [provoking, 0, 0, 255]);
    }
}

#[test]
fn fog_follows_its_curve_for_either_source() {
    type Curve = fn(f32) -> f32;
    let curves: [(GLenum, Curve); 3] = [
        (GL_LINEAR, |distance| (0.8 - distance) / (0.8 - 0.2)),
        (GL_EXP, |distance| (-2.0 * distance).exp()),
        (GL_EXP2, |distance| (-(2.0 * distance).powi(2)).exp()),
    ];
    let color = Vec4::new(1.0, 0.0, 0.5, 0.25);
    let fog_color = Vec4::new(0.0, 1.0, 0.75, 1.0);
    let _context = context();
    use_pixel_coordinates();
    glEnable(GL_FOG);
    glFogf(GL_FOG_START, 0.2);
    glFogf(GL_FOG_END, 0.8);
    glFogf(GL_FOG_DENSITY, 2.0);
    unsafe { glFogfv(GL_FOG_COLOR, fog_color.as_ref().as_ptr()) };
    glColor4f(color.x, color.y, color.z, color.w);
    for (mode, curve) in curves {
        for source in [GL_FRAGMENT_DEPTH, GL_FOG_COORD] {
            glFogi(GL_FOG_MODE, mode as i32);
            glFogi(GL_FOG_COORD_SRC, source as i32);
            // Depth grows to the right, and the fog coordinate upwards.
            glBegin(GL_QUADS);
            for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                glFogCoordf(y);
                glVertex3f(x * SIZE as f32, y * SIZE as f32, -x);
            }
            glEnd();
            for x in 0..SIZE {
                let y = SIZE - 1 - x;
                let distance = (if source == GL_FOG_COORD { y } else { x } as f32 + 0.5) / SIZE as f32;
                let expected = fog_color.lerp(color, curve(distance).clamp(0.0, 1.0)).with_w(color.w);
                assert_color(pixel(x, y), expected.into(), 2);
            }
        }
    }
}
