//! One map: its control points, and the polynomial through them.

use glam::Vec4;

use crate::frame::{Attributes, Slot};
use crate::gl::arguments::{padded, within};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::vertices::{COLOR_INDEX, Current};
use crate::gl::{GlError, GlResult};

pub const MAX_ORDER: usize = 30;

/// The attribute and the number of components of each kind of map, in the order of OpenGL's values.
/// Where several that give one attribute are enabled, the last wins.
pub const KINDS: [(Attributes, usize); 9] = [
    (Attributes::COLOR, 4),
    (COLOR_INDEX, 1),
    (Attributes::NORMAL, 3),
    (Attributes::TEXTURE0, 1),
    (Attributes::TEXTURE0, 2),
    (Attributes::TEXTURE0, 3),
    (Attributes::TEXTURE0, 4),
    (Attributes::POSITION, 3),
    (Attributes::POSITION, 4),
];

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// 1 for a curve, 2 for a surface.
    pub dimensions: usize,
    /// A place in [`KINDS`].
    pub kind: usize,
}

impl Target {
    pub fn of(target: GLenum) -> Option<Self> {
        match target {
            GL_MAP1_COLOR_4..=GL_MAP1_VERTEX_4 => {
                Some(Self { dimensions: 1, kind: (target - GL_MAP1_COLOR_4) as usize })
            }
            GL_MAP2_COLOR_4..=GL_MAP2_VERTEX_4 => {
                Some(Self { dimensions: 2, kind: (target - GL_MAP2_COLOR_4) as usize })
            }
            _ => None,
        }
    }

    pub fn components(self) -> usize {
        KINDS[self.kind].1
    }
}

/// The arguments of `glMap` for u or for v.
#[derive(Clone, Copy)]
pub struct Axis {
    pub domain: [f32; 2],
    pub stride: GLint,
    pub order: GLint,
}

impl Axis {
    fn check(&self, components: usize) -> GlResult {
        let Self { domain: [from, to], stride, order } = *self;
        if from == to {
            return Err(GlError::invalid_value("the domain is empty"));
        }
        within("order", order, 1..=MAX_ORDER as GLint)?;
        if stride < components as GLint {
            Err(GlError::invalid_value(format_args!(
                "stride {stride} is less than a point's {components} values"
            )))
        } else {
            Ok(())
        }
    }
}

/// A curve is a surface of order 1 along v.
pub struct Map {
    pub target: Target,
    pub orders: [usize; 2],
    pub domains: [[f32; 2]; 2],
    /// With v changing fastest, and the components that the map lacks as in (0, 0, 0, 1).
    pub points: Vec<Vec4>,
}

/// A map's value at a point, and its derivatives along u and v.
#[derive(Default)]
pub struct Sample {
    pub value: Vec4,
    pub slopes: [Vec4; 2],
}

impl Map {
    /// The constant map that a context starts with.
    pub fn initial(target: Target) -> Self {
        let point = Vec4::from_array(Current::default().get(KINDS[target.kind].0));
        Self { target, orders: [1; 2], domains: [[0.0, 1.0]; 2], points: vec![point] }
    }

    /// Checks the arguments of `glMap`, and only then asks `read` for the values at their offsets.
    pub fn new(target: GLenum, axes: &[Axis], read: impl Fn(usize) -> GlResult<f32>) -> GlResult<Self> {
        let Some(target) = Target::of(target).filter(|target| target.dimensions == axes.len()) else {
            return Err(GlError::invalid_enum("target", target));
        };
        axes.iter().try_for_each(|axis| axis.check(target.components()))?;
        let (u, v) =
            (axes[0], axes.get(1).copied().unwrap_or(Axis { domain: [0.0, 1.0], stride: 0, order: 1 }));
        let orders = [u.order as usize, v.order as usize];
        let mut points = Vec::with_capacity(orders[0] * orders[1]);
        for i in 0..orders[0] {
            for j in 0..orders[1] {
                let mut point: Slot = padded([]);
                let first = (i * u.stride as usize).wrapping_add(j * v.stride as usize);
                for (offset, component) in (first..).zip(&mut point[..target.components()]) {
                    *component = read(offset)?;
                }
                points.push(Vec4::from_array(point));
            }
        }
        Ok(Self { target, orders, domains: [u.domain, v.domain], points })
    }

    pub fn sample(&self, at: [f32; 2]) -> Sample {
        let [u, v] = [0, 1].map(|axis| Basis::new(self.orders[axis], self.domains[axis], at[axis]));
        let mut sample = Sample::default();
        for (i, row) in self.points.chunks_exact(self.orders[1]).enumerate() {
            let blend = |weights: &[f32]| {
                row.iter().zip(weights).map(|(&point, &weight)| point * weight).sum::<Vec4>()
            };
            let value = blend(&v.weights);
            sample.value += value * u.weights[i];
            sample.slopes[0] += value * u.slopes[i];
            sample.slopes[1] += blend(&v.slopes) * u.weights[i];
        }
        if self.target.components() < 4 {
            // The weights add up to 1 only within rounding.
            (sample.value.w, sample.slopes[0].w, sample.slopes[1].w) = (1.0, 0.0, 0.0);
        }
        sample
    }
}

/// The Bernstein polynomials of one order at one point, and their derivatives.
struct Basis {
    weights: [f32; MAX_ORDER],
    slopes: [f32; MAX_ORDER],
}

impl Basis {
    /// Raises the degree a step at a time, which is exact at both ends of the domain.
    fn new(order: usize, [from, to]: [f32; 2], at: f32) -> Self {
        let t = (at - from) / (to - from);
        let (mut weights, mut slopes) = ([0.0; MAX_ORDER], [0.0; MAX_ORDER]);
        weights[0] = 1.0;
        for degree in 1..order {
            let scale = degree as f32 / (to - from);
            let mut left = 0.0;
            for (weight, slope) in weights[..=degree].iter_mut().zip(&mut slopes) {
                let own = *weight;
                (*weight, *slope) = (t * left + (1.0 - t) * own, scale * (left - own));
                left = own;
            }
        }
        Self { weights, slopes }
    }
}
