//! Matching and sorting configs: table 3.4 and section 3.4.1 of the GLX 1.4 specification.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use x11_dl::glx::*;

use super::FbConfig;

const COLOR_SIZES: [i32; 4] = [GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE];
const ACCUM_SIZES: [i32; 4] =
    [GLX_ACCUM_RED_SIZE, GLX_ACCUM_GREEN_SIZE, GLX_ACCUM_BLUE_SIZE, GLX_ACCUM_ALPHA_SIZE];

/// The attributes that a program asks for. The defaults of the others rule out no config of tgl's.
pub struct ConfigCriteria(BTreeMap<i32, i32>);

impl ConfigCriteria {
    /// From `glXChooseFBConfig`'s pairs. The last value of a name counts.
    pub fn from_pairs(pairs: impl Iterator<Item = (i32, i32)>) -> Self {
        let mut wish = Self(pairs.collect());
        wish.0.retain(|_, value| *value != GLX_DONT_CARE);
        if let Some(&id) = wish.0.get(&GLX_FBCONFIG_ID) {
            wish.0 = BTreeMap::from([(GLX_FBCONFIG_ID, id)]);
        }
        wish
    }

    /// From `glXChooseVisual`'s list, in which a boolean has no value: it is true if it is named.
    pub fn from_visual_list(mut next: impl FnMut() -> i32) -> Self {
        let listed = std::iter::from_fn(|| match next() {
            0 => None,
            name @ (GLX_USE_GL | GLX_RGBA | GLX_DOUBLEBUFFER | GLX_STEREO) => Some((name, 1)),
            name => Some((name, next())),
        });
        Self::from_pairs([(GLX_RGBA, 0), (GLX_DOUBLEBUFFER, 0)].into_iter().chain(listed))
    }

    /// The configs that match, best first.
    pub fn choose(&self, configs: &[&'static FbConfig]) -> Vec<&'static FbConfig> {
        let mut chosen = configs.to_vec();
        chosen.retain(|config| self.0.iter().all(|(&name, &wanted)| satisfies(config, name, wanted)));
        chosen.sort_by_key(|config| self.rank(config));
        chosen
    }

    fn asks_for(&self, name: i32) -> bool {
        self.0.get(&name).is_some_and(|&bits| bits > 0)
    }

    /// The specification's order, less the attributes in which tgl's configs are all alike. A buffer that
    /// nobody asked for only costs time, so configs without it come first.
    fn rank(&self, config: &FbConfig) -> impl Ord + use<> {
        let value = |name| config.attribute(name).unwrap_or(0);
        let asked_bits = |names: [i32; 4]| -> Reverse<i32> {
            Reverse(names.into_iter().filter(|&name| self.asks_for(name)).map(value).sum())
        };
        (
            asked_bits(COLOR_SIZES),
            value(GLX_BUFFER_SIZE),
            value(GLX_DOUBLEBUFFER),
            value(GLX_DEPTH_SIZE),
            value(GLX_STENCIL_SIZE),
            asked_bits(ACCUM_SIZES),
            value(GLX_X_VISUAL_TYPE),
            config.buffers.accum,
        )
    }
}

fn satisfies(config: &FbConfig, name: i32, wanted: i32) -> bool {
    // Programs name the attributes of extensions without checking for them, mostly to turn them off.
    let Some(value) = config.attribute(name) else { return wanted == 0 };
    match name {
        GLX_DOUBLEBUFFER | GLX_STEREO | GLX_RGBA | GLX_X_RENDERABLE => (value != 0) == (wanted != 0),
        GLX_FBCONFIG_ID | GLX_LEVEL | GLX_X_VISUAL_TYPE | GLX_CONFIG_CAVEAT | GLX_TRANSPARENT_TYPE => {
            value == wanted
        }
        GLX_RENDER_TYPE | GLX_DRAWABLE_TYPE => value & wanted == wanted,
        GLX_BUFFER_SIZE | GLX_AUX_BUFFERS..=GLX_ACCUM_ALPHA_SIZE | GLX_SAMPLE_BUFFERS | GLX_SAMPLES => {
            value >= wanted
        }
        _ => true,
    }
}
