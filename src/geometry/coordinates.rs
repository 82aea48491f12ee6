//! Generating and transforming texture coordinates (section 2.11.4).

use super::vector::{Vector3, Vector4, dot4, transform};
use crate::frame::{TexCoordParams, TexGen};
use crate::simd::*;

/// What coordinates can be generated from.
pub struct Sources<'a, S: Simd> {
    pub object: &'a Vector4<S>,
    pub eye: &'a Vector4<S>,
    pub normal: &'a Vector3<S>,
}

pub fn reads_eye(coordinates: &TexCoordParams) -> bool {
    use TexGen::{EyeLinear, ReflectionMap, SphereMap};
    coordinates.generate.iter().any(|mode| matches!(mode, Some(EyeLinear(_) | SphereMap | ReflectionMap)))
}

#[inline(always)]
pub fn apply<S: Simd>(
    coordinates: &TexCoordParams,
    mut given: Vector4<S>,
    sources: &Sources<S>,
) -> Vector4<S> {
    for (axis, mode) in coordinates.generate.iter().enumerate() {
        let Some(mode) = mode else { continue };
        given[axis] = match mode {
            TexGen::ObjectLinear(plane) => dot4(*sources.object, **plane),
            TexGen::EyeLinear(plane) => dot4(*sources.eye, **plane),
            TexGen::NormalMap => sources.normal.with_w(given[3])[axis],
            TexGen::ReflectionMap | TexGen::SphereMap => {
                let (view, normal) = (Vector3::of(*sources.eye).normalized(), *sources.normal);
                let reflected = view - normal * (normal.dot(view) * 2.0);
                if *mode == TexGen::ReflectionMap {
                    reflected.with_w(given[3])[axis]
                } else {
                    let on_sphere = Vector3 { z: reflected.z + 1.0, ..reflected }.normalized();
                    on_sphere.with_w(given[3])[axis] * 0.5 + 0.5
                }
            }
        };
    }
    match &coordinates.matrix {
        Some(matrix) => transform(matrix, given),
        None => given,
    }
}
