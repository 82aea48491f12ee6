//! Checks whether a texture is complete (section 3.8.10), and makes the immutable sampler that the renderer
//! reads it through.

use std::iter;
use std::sync::Arc;

use super::description::ImageDescription;
use super::internal_format::{BaseFormat, InternalFormat};
use super::object::TextureImage;
use super::parameters::TextureParameters;
use super::target::{dimensions, faces};
use crate::base::{ALPHA, Bitwise, pack_color};
use crate::texture::{DepthSampling, Filter, MipLevel, Sampler, TextureKind, Wrap};

/// All that a texture unit needs of a complete texture.
#[derive(Clone)]
pub(super) struct CompleteTexture {
    pub sampler: Arc<Sampler>,
    /// The format that the environment sees. For a depth texture it is `GL_DEPTH_TEXTURE_MODE`.
    pub base: BaseFormat,
    /// The texture's bias for the level of detail, which is added to the unit's.
    pub lod_bias: f32,
}

/// Keeps a texture's sampler from one draw to the next.
#[derive(Default)]
pub(super) struct SamplerCache {
    /// The last complete form of the texture. While the cache is stale its sampler has no levels, and is kept
    /// only so that a texture which changes in every frame allocates no new one.
    texture: Option<CompleteTexture>,
    state: SamplerCacheState,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum SamplerCacheState {
    /// The texture has changed since it was last checked.
    #[default]
    Stale,
    Incomplete,
    Complete,
}

impl SamplerCache {
    /// Makes the cache stale, and lets go of the levels so that they can be written in place.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.state) != SamplerCacheState::Complete {
            return;
        }
        match self.texture.as_mut().and_then(|texture| Arc::get_mut(&mut texture.sampler)) {
            Some(sampler) => sampler.levels.clear(),
            None => self.texture = None,
        }
    }

    /// The texture with these parameters and images, or `None` if it is incomplete.
    pub fn get(
        &mut self,
        kind: TextureKind,
        parameters: &TextureParameters,
        images: &[Option<TextureImage>],
    ) -> Option<CompleteTexture> {
        if self.state == SamplerCacheState::Stale {
            self.state = match complete_images(kind, parameters, images) {
                Some(SampledImages { format, images }) => {
                    self.rebuild(kind, parameters, format, images);
                    SamplerCacheState::Complete
                }
                None => SamplerCacheState::Incomplete,
            };
        }
        if self.state == SamplerCacheState::Complete { self.texture.clone() } else { None }
    }

    /// Makes the sampler of `images`, in the memory of the old one if no frame still holds that.
    fn rebuild(
        &mut self,
        kind: TextureKind,
        parameters: &TextureParameters,
        format: InternalFormat,
        images: &[Option<TextureImage>],
    ) {
        let levels = images.iter().flatten().filter_map(|image| image.texels.clone());
        let mut spare = self.texture.take().map(|texture| texture.sampler);
        let sampler = match spare.as_mut().and_then(Arc::get_mut) {
            Some(sampler) => {
                sampler.levels.extend(levels);
                *sampler = new_sampler(kind, parameters, format, std::mem::take(&mut sampler.levels));
                spare.expect("it was just borrowed")
            }
            None => Arc::new(new_sampler(kind, parameters, format, levels.collect())),
        };
        let base = if format.depth_encoding().is_some() { parameters.depth_mode } else { format.base };
        self.texture = Some(CompleteTexture { sampler, base, lod_bias: parameters.lod_bias });
    }
}

/// The images that a complete texture's filter can reach, from its base level on.
struct SampledImages<'a> {
    format: InternalFormat,
    images: &'a [Option<TextureImage>],
}

/// Returns `None` if the texture is incomplete.
fn complete_images<'a>(
    kind: TextureKind,
    parameters: &TextureParameters,
    images: &'a [Option<TextureImage>],
) -> Option<SampledImages<'a>> {
    let faces = faces(kind);
    let images = images.get((parameters.base_level as usize).checked_mul(faces)?..)?;
    let first = images.first()?.as_ref()?.description;
    let most_levels = match parameters.minify.between_levels {
        Some(_) => parameters.max_level.checked_sub(parameters.base_level)? as usize + 1,
        None => 1,
    };
    let mut count = 0;
    for expected in iter::successors(Some(first), ImageDescription::halved).take(most_levels) {
        let matches =
            |image: &Option<TextureImage>| image.as_ref().is_some_and(|image| image.description == expected);
        if expected.interior().contains(&0) || !images.get(count..count + faces)?.iter().all(matches) {
            return None;
        }
        count += faces;
    }
    Some(SampledImages { format: first.format, images: &images[..count] })
}

fn new_sampler(
    kind: TextureKind,
    parameters: &TextureParameters,
    format: InternalFormat,
    levels: Vec<Arc<MipLevel>>,
) -> Sampler {
    let TextureParameters {
        magnify,
        minify,
        mut wrap,
        border_color,
        min_lod,
        max_lod,
        max_anisotropy,
        depth_mode,
        compares,
        compare,
        // These chose `levels`.
        base_level: _,
        max_level: _,
        // The unit applies the bias, and the other two have no effect on sampling.
        lod_bias: _,
        priority: _,
        generates_mipmaps: _,
    } = *parameters;
    // The axes that the texture lacks get a fixed mode, so that samplers with equal effects compare equal.
    wrap[dimensions(kind)..].fill(Wrap::Repeat);
    // A program that asks for plain `GL_NEAREST` wants no texels mixed.
    let mixes_texels = minify.within_level == Filter::Linear || minify.between_levels.is_some();
    Sampler {
        kind,
        levels,
        magnify,
        minify: minify.within_level,
        mipmap: minify.between_levels,
        wrap,
        border_color: match format.depth_encoding() {
            Some(encoding) => encoding.encode(border_color[0].into()),
            None => format.base.texel(pack_color(border_color)),
        },
        min_lod: Bitwise(min_lod),
        max_lod: Bitwise(max_lod),
        max_anisotropy: Bitwise(if mixes_texels && dimensions(kind) == 2 { max_anisotropy } else { 1.0 }),
        is_srgb: format.is_srgb(),
        depth: format.depth_encoding().map(|encoding| DepthSampling {
            encoding,
            // A cube map uses r for its direction, so it has no coordinate left to compare with.
            compare: (compares && kind != TextureKind::CubeMap).then_some(compare),
            channels: match depth_mode {
                BaseFormat::Alpha => ALPHA,
                BaseFormat::Luminance => !ALPHA,
                _ => u32::MAX,
            },
        }),
    }
}
