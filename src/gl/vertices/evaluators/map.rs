//! One evaluator map: its control points, and the Bézier polynomial that they define.

use glam::Vec4;

use crate::frame::{Attributes, Slot};
use crate::gl::arguments::{padded, within};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::vertices::{COLOR_INDEX, CurrentAttributes};
use crate::gl::{GlError, GlResult};

/// `GL_MAX_EVAL_ORDER`: the most control points along u or v.
pub const MAX_ORDER: usize = 30;

/// What one kind of map produces.
pub struct MapKind {
    pub attribute: Attributes,
    /// The number of components in each control point.
    components: usize,
}

/// The kinds of map, in the order of their `GLenum`s. Where several that produce one attribute are enabled,
/// the last wins.
pub const MAP_KINDS: [MapKind; 9] = [
    MapKind { attribute: Attributes::COLOR, components: 4 },
    MapKind { attribute: COLOR_INDEX, components: 1 },
    MapKind { attribute: Attributes::NORMAL, components: 3 },
    MapKind { attribute: Attributes::TEXTURE0, components: 1 },
    MapKind { attribute: Attributes::TEXTURE0, components: 2 },
    MapKind { attribute: Attributes::TEXTURE0, components: 3 },
    MapKind { attribute: Attributes::TEXTURE0, components: 4 },
    MapKind { attribute: Attributes::POSITION, components: 3 },
    MapKind { attribute: Attributes::POSITION, components: 4 },
];

/// The `target` argument of `glMap1` or `glMap2`.
#[derive(Clone, Copy, Debug)]
pub struct MapTarget {
    /// 1 for a curve, 2 for a surface.
    pub dimensions: usize,
    /// An index into [`MAP_KINDS`].
    pub kind: usize,
}

impl MapTarget {
    /// Returns `None` if `target` names no map.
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
        MAP_KINDS[self.kind].components
    }
}

/// The arguments of `glMap` for u or for v.
#[derive(Clone, Copy)]
pub struct MapAxis {
    /// The parameter's values at the first and at the last control point.
    pub domain: [f32; 2],
    /// The number of values from one control point to the next.
    pub stride: GLint,
    /// The number of control points.
    pub order: GLint,
}

impl MapAxis {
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

/// A Bézier surface. A curve is stored as a surface of order 1 along v.
pub struct EvaluatorMap {
    pub target: MapTarget,
    /// The number of control points along u, and along v.
    pub orders: [usize; 2],
    /// The start and the end of the domain of u, then those of v.
    pub domains: [[f32; 2]; 2],
    /// The control points, with v changing fastest. Components that the map lacks come from (0, 0, 0, 1).
    pub points: Vec<Vec4>,
}

/// A map's value at a point, and its derivatives along u and v.
#[derive(Default)]
pub struct MapSample {
    pub value: Vec4,
    pub derivatives: [Vec4; 2],
}

impl EvaluatorMap {
    /// The constant map that a context starts with.
    pub fn initial(target: MapTarget) -> Self {
        let point = Vec4::from_array(CurrentAttributes::default().get(MAP_KINDS[target.kind].attribute));
        Self { target, orders: [1; 2], domains: [[0.0, 1.0]; 2], points: vec![point] }
    }

    /// Checks the arguments of `glMap1` or `glMap2`, which have one of `axes` or two. Only then is `read`
    /// asked for the caller's values, by their offsets.
    pub fn new(target: GLenum, axes: &[MapAxis], read: impl Fn(usize) -> GlResult<f32>) -> GlResult<Self> {
        let Some(target) = MapTarget::of(target).filter(|target| target.dimensions == axes.len()) else {
            return Err(GlError::invalid_enum("target", target));
        };
        axes.iter().try_for_each(|axis| axis.check(target.components()))?;
        let u = axes[0];
        let v = axes.get(1).copied().unwrap_or(MapAxis { domain: [0.0, 1.0], stride: 0, order: 1 });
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

    /// Evaluates the map at the point (u, v).
    pub fn sample(&self, at: [f32; 2]) -> MapSample {
        let u = BernsteinBasis::new(self.orders[0], self.domains[0], at[0]);
        let v = BernsteinBasis::new(self.orders[1], self.domains[1], at[1]);
        let mut sample = MapSample::default();
        for (i, row) in self.points.chunks_exact(self.orders[1]).enumerate() {
            let blend = |weights: &[f32]| {
                row.iter().zip(weights).map(|(&point, &weight)| point * weight).sum::<Vec4>()
            };
            let value = blend(&v.weights);
            sample.value += value * u.weights[i];
            sample.derivatives[0] += value * u.derivatives[i];
            sample.derivatives[1] += blend(&v.derivatives) * u.weights[i];
        }
        if self.target.components() < 4 {
            // The weights add up to 1 only within rounding, and a missing w must be exactly 1.
            sample.value.w = 1.0;
            sample.derivatives[0].w = 0.0;
            sample.derivatives[1].w = 0.0;
        }
        sample
    }
}

/// The Bernstein polynomials of one order at one point, and their derivatives.
struct BernsteinBasis {
    weights: [f32; MAX_ORDER],
    derivatives: [f32; MAX_ORDER],
}

impl BernsteinBasis {
    /// Raises the degree a step at a time, which is exact at both ends of the domain.
    fn new(order: usize, domain: [f32; 2], at: f32) -> Self {
        let [from, to] = domain;
        let t = (at - from) / (to - from);
        let mut weights = [0.0; MAX_ORDER];
        let mut derivatives = [0.0; MAX_ORDER];
        weights[0] = 1.0;
        for degree in 1..order {
            let scale = degree as f32 / (to - from);
            let mut left = 0.0;
            for (weight, derivative) in weights[..=degree].iter_mut().zip(&mut derivatives) {
                let own = *weight;
                *weight = t * left + (1.0 - t) * own;
                *derivative = scale * (left - own);
                left = own;
            }
        }
        Self { weights, derivatives }
    }
}
