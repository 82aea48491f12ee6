//! Matching and sorting configs: table 3.4 and section 3.4.1 of the GLX 1.4 specification.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use x11_dl::glx::*;

use super::FbConfig;

const COLOR_SIZES: [i32; 4] = [GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE];
const ACCUM_SIZES: [i32; 4] =
    [GLX_ACCUM_RED_SIZE, GLX_ACCUM_GREEN_SIZE, GLX_ACCUM_BLUE_SIZE, GLX_ACCUM_ALPHA_SIZE];

/// What a program asks of a config.
pub struct ConfigCriteria {
    /// The value wanted for each attribute that the program named. The defaults of the other attributes rule
    /// out none of tgl's configs.
    wanted: BTreeMap<i32, i32>,
}

impl ConfigCriteria {
    /// Reads the names and values of `glXChooseFBConfig`'s list. The last value of a name counts.
    pub fn from_config_attributes(attributes: impl Iterator<Item = (i32, i32)>) -> Self {
        let mut wanted: BTreeMap<i32, i32> = attributes.collect();
        wanted.retain(|_, value| *value != GLX_DONT_CARE);
        // An ID overrides every other attribute.
        if wanted.contains_key(&GLX_FBCONFIG_ID) {
            wanted.retain(|&name, _| name == GLX_FBCONFIG_ID);
        }
        Self { wanted }
    }

    /// Reads `glXChooseVisual`'s list up to the 0 that ends it. A boolean attribute has no value there: it is
    /// true if it is named.
    pub fn from_visual_attributes(mut next_word: impl FnMut() -> i32) -> Self {
        let defaults = [(GLX_RGBA, 0), (GLX_DOUBLEBUFFER, 0)];
        let listed = std::iter::from_fn(|| match next_word() {
            0 => None,
            name @ (GLX_USE_GL | GLX_RGBA | GLX_DOUBLEBUFFER | GLX_STEREO) => Some((name, 1)),
            name => Some((name, next_word())),
        });
        Self::from_config_attributes(defaults.into_iter().chain(listed))
    }

    /// The configs that match, best first.
    pub fn choose(&self, configs: &[&'static FbConfig]) -> Vec<&'static FbConfig> {
        let mut chosen = configs.to_vec();
        chosen.retain(|config| self.wanted.iter().all(|(&name, &wanted)| satisfies(config, name, wanted)));
        chosen.sort_by_key(|config| self.sort_key(config));
        chosen
    }

    /// Says, for a message, what was asked for that none of `configs` has. If each attribute can be had on
    /// its own, that is all of them together.
    pub fn describe_unmet(&self, configs: &[&'static FbConfig]) -> String {
        let mut unmet = self.wanted.clone();
        unmet.retain(|&name, wanted| !configs.iter().any(|config| satisfies(config, name, *wanted)));
        let at_fault = if unmet.is_empty() { &self.wanted } else { &unmet };
        let descriptions: Vec<String> =
            at_fault.iter().map(|(&name, &wanted)| describe(name, wanted)).collect();
        descriptions.join(" and ")
    }

    /// The specification's order, less the attributes in which tgl's configs are all alike. A buffer that
    /// nobody asked for only costs time, so configs without it come first.
    fn sort_key(&self, config: &FbConfig) -> impl Ord + use<> {
        let value = |name| config.attribute(name).unwrap_or(0);
        let is_wanted = |name: &i32| self.wanted.get(name).is_some_and(|&bits| bits > 0);
        let wanted_bits = |names: [i32; 4]| -> i32 { names.into_iter().filter(is_wanted).map(value).sum() };
        (
            Reverse(wanted_bits(COLOR_SIZES)),
            value(GLX_BUFFER_SIZE),
            value(GLX_DOUBLEBUFFER),
            value(GLX_SAMPLES),
            value(GLX_DEPTH_SIZE),
            value(GLX_STENCIL_SIZE),
            Reverse(wanted_bits(ACCUM_SIZES)),
            value(GLX_X_VISUAL_TYPE),
            config.buffers.accum,
        )
    }
}

/// Whether the attribute `name` of `config` meets the value `wanted`: exactly, as a mask or as a minimum.
fn satisfies(config: &FbConfig, name: i32, wanted: i32) -> bool {
    // Programs name the attributes of extensions without checking for them, mostly to turn them off.
    let Some(value) = config.attribute(name) else { return wanted == 0 };
    match name {
        GLX_DOUBLEBUFFER | GLX_STEREO | GLX_RGBA | GLX_X_RENDERABLE => (value != 0) == (wanted != 0),
        GLX_FBCONFIG_ID | GLX_LEVEL | GLX_X_VISUAL_TYPE | GLX_CONFIG_CAVEAT | GLX_TRANSPARENT_TYPE => {
            value == wanted
        }
        GLX_RENDER_TYPE | GLX_DRAWABLE_TYPE => value & wanted == wanted,
        // The range holds the sizes of all colour, depth, stencil and accumulation buffers.
        GLX_BUFFER_SIZE | GLX_AUX_BUFFERS..=GLX_ACCUM_ALPHA_SIZE | GLX_SAMPLE_BUFFERS | GLX_SAMPLES => {
            value >= wanted
        }
        _ => true,
    }
}

/// An attribute and its wanted value, in words, such as "GLX_SAMPLES 4".
fn describe(name: i32, wanted: i32) -> String {
    macro_rules! describe_known {
        ($($known:ident)*) => {
            match name {
                GLX_RGBA if wanted == 0 => "colour indices (the list lacks GLX_RGBA)".to_owned(),
                $($known => format!("{} {wanted}", stringify!($known)),)*
                _ => format!("the value {wanted} for attribute {name:#x}"),
            }
        };
    }
    describe_known!(
        GLX_USE_GL GLX_BUFFER_SIZE GLX_LEVEL GLX_RGBA GLX_DOUBLEBUFFER GLX_STEREO GLX_AUX_BUFFERS
        GLX_RED_SIZE GLX_GREEN_SIZE GLX_BLUE_SIZE GLX_ALPHA_SIZE GLX_DEPTH_SIZE GLX_STENCIL_SIZE
        GLX_ACCUM_RED_SIZE GLX_ACCUM_GREEN_SIZE GLX_ACCUM_BLUE_SIZE GLX_ACCUM_ALPHA_SIZE
        GLX_SAMPLE_BUFFERS GLX_SAMPLES GLX_FBCONFIG_ID GLX_RENDER_TYPE GLX_DRAWABLE_TYPE GLX_X_RENDERABLE
        GLX_X_VISUAL_TYPE GLX_CONFIG_CAVEAT GLX_TRANSPARENT_TYPE
    )
}
