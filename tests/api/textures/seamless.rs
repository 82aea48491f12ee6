//! Seamless cube maps, against a model that finds a neighbouring texel by its direction.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// The direction of the point (s, t) in the plane of a face, where the face itself is from -1 to 1.
fn direction(face: usize, s: f32, t: f32) -> [f32; 3] {
    [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]][face]
}

struct Cube {
    side: i32,
    faces: [Vec<Rgba>; 6],
}

impl Cube {
    /// The texel whose centre is nearest to that of column `x` and row `y` in the plane of `face`. Beyond a
    /// side, only other faces count.
    fn texel(&self, face: usize, x: i32, y: i32) -> [f32; 4] {
        let centre = |face, x: i32, y: i32| {
            let [s, t] = [x, y].map(|index| (2 * index + 1) as f32 / self.side as f32 - 1.0);
            direction(face, s, t)
        };
        let is_inside = |index| (0..self.side).contains(&index);
        if !is_inside(x) && !is_inside(y) {
            let [inner_x, inner_y] = [x, y].map(|index| index.clamp(0, self.side - 1));
            let three = [(inner_x, inner_y), (x, inner_y), (inner_x, y)].map(|(x, y)| self.texel(face, x, y));
            return std::array::from_fn(|channel| three.iter().map(|color| color[channel] / 3.0).sum());
        }
        let wanted = centre(face, x, y);
        let distance = |&(face, index): &(usize, i32)| {
            let found = centre(face, index % self.side, index / self.side);
            (0..3).map(|axis| (found[axis] - wanted[axis]).powi(2)).sum::<f32>()
        };
        let faces = (0..6).filter(|&other| (other == face) == (is_inside(x) && is_inside(y)));
        let texels = faces.flat_map(|face| (0..self.side * self.side).map(move |index| (face, index)));
        let (face, index) = texels.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
        to_unit(self.faces[face][index as usize])
    }

    fn filter(&self, face: usize, s: f32, t: f32) -> [f32; 4] {
        let [u, v] = [s, t].map(|coordinate| (coordinate + 1.0) / 2.0 * self.side as f32 - 0.5);
        let mut sum = [0.0; 4];
        for [x, y] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let [x, y] = [u.floor() + x, v.floor() + y];
            let weight = (1.0 - (u - x).abs()) * (1.0 - (v - y).abs());
            let texel = self.texel(face, x as i32, y as i32);
            sum = std::array::from_fn(|channel| sum[channel] + weight * texel[channel]);
        }
        sum
    }
}

#[test]
fn the_linear_filter_reaches_across_every_edge_and_corner() {
    let _context = TestContext::new(1, 1);
    let random = &mut Rng::with_seed(1);
    new_texture(GL_TEXTURE_CUBE_MAP);
    set_parameter(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    for (side, border) in [(1, 0), (3, 0), (3, 1)] {
        let cube = Cube { side, faces: [(); 6].map(|()| random_colors(random, side * side)) };
        for (target, colors) in (GL_TEXTURE_CUBE_MAP_POSITIVE_X..).zip(&cube.faces) {
            let outer = side + 2 * border;
            define(target, 0, GL_RGBA, [outer, outer, 1], border, &random_colors(random, outer * outer));
            let pixels = colors.as_ptr().cast();
            unsafe { glTexSubImage2D(target, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels) };
        }
        for face in 0..6 {
            for s in [-0.95, -0.5, 0.4, 0.9] {
                for t in [-0.9, -0.4, 0.5, 0.95] {
                    let case = format!("side {side}, border {border}, face {face} at {s}, {t}");
                    assert_near(sample(direction(face, s, t)), cube.filter(face, s, t), 1.5, &case);
                }
            }
        }
    }
}

#[test]
fn it_starts_disabled_and_is_pushed_with_the_enables_and_the_textures() {
    let _context = TestContext::new(1, 1);
    for (group, restored) in [(GL_ENABLE_BIT, 0), (GL_TEXTURE_BIT, 0), (GL_POINT_BIT, 1)] {
        assert_eq!(glIsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS), 0);
        glPushAttrib(group);
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        glPopAttrib();
        assert_eq!(glIsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS), restored);
    }
}
