//! Texture coordinate generation (section 2.11.4) and the texture matrix, for 16 vertices at a time.

use super::vector::{Vector3, Vector4, dot4, transform};
use crate::frame::{TexCoordParams, TexGen};
use crate::simd::*;

/// The values from which coordinates can be generated: the position in object and in eye coordinates, and the
/// normal in eye coordinates.
pub struct TexGenInputs<'a, S: Simd> {
    pub object: &'a Vector4<S>,
    pub eye: &'a Vector4<S>,
    pub normal: &'a Vector3<S>,
}

/// Whether some coordinate is generated from the position in eye coordinates.
pub fn reads_eye(params: &TexCoordParams) -> bool {
    use TexGen::{EyeLinear, ReflectionMap, SphereMap};
    params.generate.iter().any(|mode| matches!(mode, Some(EyeLinear(_) | SphereMap | ReflectionMap)))
}

/// Replaces those of the vertices' own `coordinates` that are generated, and applies the texture matrix.
#[inline(always)]
pub fn apply<S: Simd>(
    params: &TexCoordParams,
    mut coordinates: Vector4<S>,
    inputs: &TexGenInputs<S>,
) -> Vector4<S> {
    for (axis, mode) in params.generate.iter().enumerate() {
        let Some(mode) = mode else { continue };
        coordinates[axis] = match mode {
            TexGen::ObjectLinear(plane) => dot4(*inputs.object, **plane),
            TexGen::EyeLinear(plane) => dot4(*inputs.eye, **plane),
            TexGen::NormalMap => inputs.normal.with_w(coordinates[3])[axis],
            TexGen::ReflectionMap | TexGen::SphereMap => {
                let view = Vector3::of(*inputs.eye).normalized();
                let normal = *inputs.normal;
                let reflected = view - normal * (normal.dot(view) * 2.0);
                if *mode == TexGen::ReflectionMap {
                    reflected.with_w(coordinates[3])[axis]
                } else {
                    let on_sphere = Vector3 { z: reflected.z + 1.0, ..reflected }.normalized();
                    on_sphere.with_w(coordinates[3])[axis] * 0.5 + 0.5
                }
            }
        };
    }
    match &params.matrix {
        Some(matrix) => transform(matrix, coordinates),
        None => coordinates,
    }
}
