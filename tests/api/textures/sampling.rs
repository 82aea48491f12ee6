//! Filters, mipmaps, wraps, borders, cubes and shadows, against the specification's formulas.

use std::array;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

const SIDE: i32 = 12;
const WRAPS: [GLenum; 5] = [GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER];
const MINIFY: [GLenum; 6] = [
    GL_NEAREST,
    GL_LINEAR,
    GL_NEAREST_MIPMAP_NEAREST,
    GL_LINEAR_MIPMAP_NEAREST,
    GL_NEAREST_MIPMAP_LINEAR,
    GL_LINEAR_MIPMAP_LINEAR,
];

/// A texture's size and parameters. Its methods sample it in floating point, as section 3.8.8 says.
#[derive(Debug)]
struct TextureModel {
    /// 1, 2 or 3, for a 1D, 2D or 3D texture.
    axes: usize,
    /// The size of level 0, without the border.
    size: [i32; 3],
    border: i32,
    border_color: Rgba,
    wrap: [GLenum; 3],
    minify: GLenum,
    magnify: GLenum,
    /// `GL_TEXTURE_BASE_LEVEL` and `GL_TEXTURE_MAX_LEVEL`.
    levels: [usize; 2],
    /// `GL_TEXTURE_MIN_LOD` and `GL_TEXTURE_MAX_LOD`.
    lod_range: [f32; 2],
    /// The texture's bias for the level of detail, and the unit's.
    biases: [f32; 2],
}

impl TextureModel {
    fn random(random: &mut Rng, axes: usize) -> Self {
        let mut side = || if random.bool() { 1 << random.i32(0..5) } else { random.i32(1..20) };
        let size: [i32; 3] = array::from_fn(|axis| if axis < axes { side() } else { 1 });
        let last = size.iter().max().unwrap().ilog2() as usize;
        let mut sometimes =
            |usual: f32, least: f32| if random.u8(0..4) == 0 { least + 2.0 * random.f32() } else { usual };
        let lod_range = [sometimes(-1000.0, -0.5), sometimes(1000.0, 1.5)];
        let biases = [sometimes(0.0, -1.0), sometimes(0.0, -1.0)];
        let base = if random.u8(0..4) == 0 { random.usize(..=last) } else { 0 };
        Self {
            axes,
            size,
            border: (random.u8(0..4) == 0).into(),
            border_color: random_colors(random, 1)[0],
            wrap: [(); 3].map(|()| WRAPS[random.usize(..5)]),
            minify: MINIFY[random.usize(..6)],
            magnify: MINIFY[random.usize(..2)],
            levels: [base, if random.bool() { last } else { random.usize(base..=last) }],
            lod_range,
            biases,
        }
    }

    fn interior(&self, level: usize) -> [i32; 3] {
        self.size.map(|side| (side >> level).max(1))
    }

    fn stored_size(&self, level: usize) -> [i32; 3] {
        array::from_fn(|axis| self.interior(level)[axis] + if axis < self.axes { 2 * self.border } else { 0 })
    }

    /// Gives the same texture to OpenGL, and returns its levels.
    fn install(&self, random: &mut Rng) -> Vec<Vec<Rgba>> {
        let target = [GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D][self.axes - 1];
        new_texture(target);
        for (name, value) in [
            (GL_TEXTURE_WRAP_S, self.wrap[0]),
            (GL_TEXTURE_WRAP_T, self.wrap[1]),
            (GL_TEXTURE_WRAP_R, self.wrap[2]),
            (GL_TEXTURE_MIN_FILTER, self.minify),
            (GL_TEXTURE_MAG_FILTER, self.magnify),
            (GL_TEXTURE_BASE_LEVEL, self.levels[0] as GLenum),
            (GL_TEXTURE_MAX_LEVEL, self.levels[1] as GLenum),
        ] {
            set_parameter(target, name, value);
        }
        glTexParameterf(target, GL_TEXTURE_MIN_LOD, self.lod_range[0]);
        glTexParameterf(target, GL_TEXTURE_MAX_LOD, self.lod_range[1]);
        glTexParameterf(target, GL_TEXTURE_LOD_BIAS, self.biases[0]);
        glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, self.biases[1]);
        unsafe { glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, to_unit(self.border_color).as_ptr()) };
        let level = |level| {
            let colors = random_colors(random, self.stored_size(level).iter().product());
            define(target, level as i32, GL_RGBA, self.stored_size(level), self.border, &colors);
            colors
        };
        (0..=self.levels[1]).map(level).collect()
    }

    /// The texels along one axis and their weights. Indices count from the first within the border.
    fn taps(&self, axis: usize, side: i32, coordinate: f32, linear: bool) -> [(i32, f32); 2] {
        let wrap = self.wrap[axis];
        let n = side as f32;
        let u = match wrap {
            GL_REPEAT => coordinate * n,
            GL_MIRRORED_REPEAT => ((1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs()) * n).clamp(0.5, n - 0.5),
            GL_CLAMP if linear => (coordinate * n).clamp(0.0, n),
            GL_CLAMP_TO_BORDER => (coordinate * n).clamp(-0.5, n + 0.5),
            _ => (coordinate * n).clamp(0.5, n - 0.5),
        };
        let position = if linear { u - 0.5 } else { u.floor() };
        let first = position.floor() as i32;
        let fraction = position - position.floor();
        [(first, 1.0 - fraction), (first + 1, fraction)]
            .map(|(index, weight)| (if wrap == GL_REPEAT { index.rem_euclid(side) } else { index }, weight))
    }

    fn filter(&self, images: &[Vec<Rgba>], level: usize, coordinates: [f32; 3], linear: bool) -> [f32; 4] {
        let interior = self.interior(level);
        let stored = self.stored_size(level);
        let mut sum = [0.0; 4];
        for corner in 0..1 << self.axes {
            let mut weight = 1.0;
            let mut index = Some(0);
            for axis in (0..self.axes).rev() {
                let tap = self.taps(axis, interior[axis], coordinates[axis], linear)[corner >> axis & 1];
                let place = tap.0 + self.border;
                weight *= tap.1;
                let is_stored = (0..stored[axis]).contains(&place);
                index = if is_stored { index.map(|index| index * stored[axis] + place) } else { None };
            }
            let texel = index.map_or(self.border_color, |index| images[level][index as usize]);
            sum = array::from_fn(|channel| sum[channel] + weight * f32::from(texel[channel]));
        }
        sum
    }

    fn sample(&self, images: &[Vec<Rgba>], coordinates: [f32; 3], log_scale: f32) -> [f32; 4] {
        let lod = (log_scale + self.biases[0] + self.biases[1]).clamp(self.lod_range[0], self.lod_range[1]);
        let blocky = matches!(self.minify, GL_NEAREST_MIPMAP_NEAREST | GL_NEAREST_MIPMAP_LINEAR);
        if lod <= if blocky && self.magnify == GL_LINEAR { 0.5 } else { 0.0 } {
            return self.filter(images, self.levels[0], coordinates, self.magnify == GL_LINEAR);
        }
        let at = |lod: f32| {
            let level = (self.levels[0] + lod as usize).min(self.levels[1]);
            self.filter(images, level, coordinates, !blocky && self.minify != GL_NEAREST)
        };
        match self.minify {
            GL_NEAREST | GL_LINEAR => at(0.0),
            GL_NEAREST_MIPMAP_NEAREST | GL_LINEAR_MIPMAP_NEAREST => at((lod + 0.5).ceil() - 1.0),
            _ => {
                let finer = at(lod);
                let coarser = at(lod + 1.0);
                array::from_fn(|channel| finer[channel] + lod.fract() * (coarser[channel] - finer[channel]))
            }
        }
    }
}

/// Draws random textures. Each pixel must be what the model gives for nearly its coordinates and scale.
fn check_against_the_model(axes: usize) {
    let _context = TestContext::new(SIDE, SIDE);
    let mut random = Rng::with_seed(axes as u64);
    for _ in 0..150 {
        let model = TextureModel::random(&mut random, axes);
        let images = model.install(&mut random);
        // Across the quad, s follows x and t follows y, so that any fair estimate of the scale is exact.
        let start = [(); 3].map(|()| random.f32() * 2.0 - 0.7);
        let span =
            [(); 2].map(|()| (random.f32() * 5.0 - 2.0).exp2() * if random.bool() { 1.0 } else { -1.0 });
        let coordinates = |x: f32, y: f32| [start[0] + span[0] * x, start[1] + span[1] * y, start[2]];
        draw_strip(0.0, 1.0, coordinates);

        let base = model.interior(model.levels[0]);
        let scale = (0..axes.min(2))
            .map(|axis| span[axis].abs() * base[axis] as f32 / SIDE as f32)
            .fold(0.0, f32::max);
        for (i, drawn) in (0..).zip(read_colors(SIDE, SIDE)) {
            let exact =
                coordinates(((i % SIDE) as f32 + 0.5) / SIDE as f32, ((i / SIDE) as f32 + 0.5) / SIDE as f32);
            let near = |probe: usize| {
                let sign = |axis: usize| if probe >> axis & 1 == 0 { -1.0 } else { 1.0 };
                let nudged = array::from_fn(|axis| exact[axis] + sign(axis) / 128.0 / base[axis] as f32);
                model.sample(&images, nudged, scale.log2() - 0.06 + 0.02 * (probe / 8) as f32)
            };
            let expected = model.sample(&images, exact, scale.log2());
            let nearby: Vec<_> = (0..8 * 7).map(near).chain([expected]).collect();
            let within = |channel: usize| {
                let value = f32::from(drawn[channel]);
                nearby.iter().any(|c| c[channel] <= value + 3.0)
                    && nearby.iter().any(|c| c[channel] >= value - 3.0)
            };
            assert!(
                (0..4).all(within),
                "{drawn:?} is not {expected:?} at {exact:?}, scale {scale}, of {model:?}"
            );
        }
    }
    assert_no_error();
}

#[test]
fn lines_are_sampled_as_the_model_says() {
    check_against_the_model(1);
}

#[test]
fn flat_textures_are_sampled_as_the_model_says() {
    check_against_the_model(2);
}

#[test]
fn volumes_are_sampled_as_the_model_says() {
    check_against_the_model(3);
}

#[test]
fn a_direction_picks_its_face_and_texel_once_the_cube_is_complete() {
    let _context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_CUBE_MAP);
    let colors = random_colors(&mut Rng::with_seed(7), 24);
    for (face, texels) in (0..).zip(colors.chunks(4)) {
        assert_eq!(sample([1.0, 0.0, 0.0]), WHITE);
        define(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA, [2, 2, 1], 0, texels);
    }
    for (texel, [s, t]) in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].into_iter().enumerate() {
        // These are the directions of each face's coordinates, from table 3.19.
        let directions =
            [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        for (face, direction) in directions.into_iter().enumerate() {
            assert_eq!(sample(direction.map(|c: f32| 3.0 * c)), colors[4 * face + texel], "face {face}");
        }
    }
}

#[test]
fn a_cube_can_hold_depths() {
    let _context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_CUBE_MAP);
    for face in 0..6_u8 {
        glClearDepth(f64::from(face) / 5.0);
        clear(0);
        glCopyTexImage2D(
            GL_TEXTURE_CUBE_MAP_POSITIVE_X + GLenum::from(face),
            0,
            GL_DEPTH_COMPONENT,
            0,
            0,
            1,
            1,
            0,
        );
    }
    assert_eq!(sample([0.3, -1.0, 0.2]), [153, 153, 153, 255]);
    assert_eq!(sample([0.3, 0.2, 2.0]), [204, 204, 204, 255]);
}

#[test]
fn depths_are_compared_then_filtered_and_spread_by_the_mode() {
    let _context = TestContext::new(1, 1);
    let target = GL_TEXTURE_2D;
    let format = GL_DEPTH_COMPONENT;
    new_texture(target);
    unsafe {
        glTexImage2D(target, 0, format as i32, 2, 1, 0, format, GL_FLOAT, [0.2_f32, 1.0].as_ptr().cast())
    };
    glColor4f(1.0, 0.0, 1.0, 1.0);
    set_environment(GL_TEXTURE_ENV_MODE, GL_REPLACE);
    for (mode, color) in
        [(GL_ALPHA, [255, 0, 255, 51]), (GL_LUMINANCE, [51, 51, 51, 255]), (GL_INTENSITY, [51; 4])]
    {
        set_parameter(target, GL_DEPTH_TEXTURE_MODE, mode);
        assert_eq!(sample([0.25, 0.5, 0.0]), color);
    }

    set_parameter(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    for function in GL_NEVER..=GL_ALWAYS {
        set_parameter(target, GL_TEXTURE_COMPARE_FUNC, function);
        // In turn, r is less than the stored depth, equal to it once clamped, and greater.
        for (bit, coordinates) in
            [[0.75, 0.5, 0.9], [0.75, 0.5, 7.0], [0.25, 0.5, 0.9]].into_iter().enumerate()
        {
            assert_eq!(sample(coordinates), if function >> bit & 1 == 1 { WHITE } else { NOTHING });
        }
    }
    set_parameter(target, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    set_parameter(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert_near(sample([0.375, 0.5, 0.5]), [0.25; 4], 1.5, "a quarter of the way to the lit texel");
}
