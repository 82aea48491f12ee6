//! Completeness (section 3.8.10), and the freezing of a complete texture for the renderer.

use std::iter;
use std::sync::Arc;

use super::description::Description;
use super::internal_format::BaseFormat;
use super::object::TextureImage;
use super::parameters::Parameters;
use super::target::{dimensions, faces};
use crate::base::{ALPHA, Bitwise, pack_color, pack_depth};
use crate::texture::{DepthSampling, MipLevel, Sampler, TextureKind, Wrap};

/// All that a unit needs of a complete texture.
#[derive(Clone)]
pub(super) struct Sampling {
    pub sampler: Arc<Sampler>,
    /// The format that the environment sees, which for a depth texture is its mode.
    pub base: BaseFormat,
    pub lod_bias: f32,
}

#[derive(Default)]
pub(super) struct SamplingCache {
    /// While stale, it has no levels, and is kept so that a texture that changes in every frame allocates
    /// no new sampler.
    sampling: Option<Sampling>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Stale,
    Incomplete,
    Complete,
}

impl SamplingCache {
    /// Lets go of the levels.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.state) != State::Complete {
            return;
        }
        match self.sampling.as_mut().and_then(|sampling| Arc::get_mut(&mut sampling.sampler)) {
            Some(sampler) => sampler.levels.clear(),
            None => self.sampling = None,
        }
    }

    pub fn get(
        &mut self,
        shape: TextureKind,
        parameters: &Parameters,
        images: &[Option<TextureImage>],
    ) -> Option<Sampling> {
        if self.state == State::Stale {
            self.state = match complete_images(shape, parameters, images) {
                Some((base, images)) => {
                    self.rebuild(shape, parameters, base, images);
                    State::Complete
                }
                None => State::Incomplete,
            };
        }
        self.sampling.as_ref().filter(|_| self.state == State::Complete).cloned()
    }

    fn rebuild(
        &mut self,
        shape: TextureKind,
        parameters: &Parameters,
        base: BaseFormat,
        images: &[Option<TextureImage>],
    ) {
        let levels = images.iter().flatten().filter_map(|image| image.texels.clone());
        let mut spare = self.sampling.take().map(|sampling| sampling.sampler);
        let sampler = match spare.as_mut().and_then(Arc::get_mut) {
            Some(sampler) => {
                sampler.levels.extend(levels);
                *sampler = freeze(shape, parameters, base, std::mem::take(&mut sampler.levels));
                spare.expect("it was just borrowed")
            }
            None => Arc::new(freeze(shape, parameters, base, levels.collect())),
        };
        let base = if base == BaseFormat::Depth { parameters.depth_mode } else { base };
        self.sampling = Some(Sampling { sampler, base, lod_bias: parameters.lod_bias });
    }
}

/// The base format and the images that can be sampled, if the texture is complete.
fn complete_images<'a>(
    shape: TextureKind,
    parameters: &Parameters,
    images: &'a [Option<TextureImage>],
) -> Option<(BaseFormat, &'a [Option<TextureImage>])> {
    let faces = faces(shape);
    let images = images.get((parameters.base_level as usize).checked_mul(faces)?..)?;
    let first = images.first()?.as_ref()?.description;
    let most_levels = match parameters.minify.1 {
        Some(_) => parameters.max_level.checked_sub(parameters.base_level)? as usize + 1,
        None => 1,
    };
    let mut count = 0;
    for expected in iter::successors(Some(first), Description::halved).take(most_levels) {
        let matches =
            |image: &Option<TextureImage>| image.as_ref().is_some_and(|i| i.description == expected);
        if expected.interior().contains(&0) || !images.get(count..count + faces)?.iter().all(matches) {
            return None;
        }
        count += faces;
    }
    Some((first.format.base, &images[..count]))
}

fn freeze(
    shape: TextureKind,
    parameters: &Parameters,
    base: BaseFormat,
    levels: Vec<Arc<MipLevel>>,
) -> Sampler {
    let is_depth = base == BaseFormat::Depth;
    let mut wrap = parameters.wrap;
    wrap[dimensions(shape)..].fill(Wrap::Repeat);
    Sampler {
        shape,
        levels,
        magnify: parameters.magnify,
        minify: parameters.minify.0,
        mipmap: parameters.minify.1,
        wrap,
        border_color: if is_depth {
            pack_depth(parameters.border_color[0].into())
        } else {
            base.texel(pack_color(parameters.border_color))
        },
        min_lod: Bitwise(parameters.min_lod),
        max_lod: Bitwise(parameters.max_lod),
        depth: is_depth.then(|| DepthSampling {
            // A cube needs r for its direction.
            compare: (parameters.compares && shape != TextureKind::Cube).then_some(parameters.compare),
            channels: match parameters.depth_mode {
                BaseFormat::Alpha => ALPHA,
                BaseFormat::Luminance => !ALPHA,
                _ => u32::MAX,
            },
        }),
    }
}
