//! Matching and sorting configs: table 3.4 and section 3.4.1.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::EglConfig;
use crate::constants::*;
use crate::error::{EglError, EglResult};

const COLOR_SIZES: [EGLint; 4] = [EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE];
const OPENGL_ES_BITS: EGLint = EGL_OPENGL_ES_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;

/// How a config's attribute is compared with the value that the program wants.
#[derive(Clone, Copy)]
enum Comparison {
    AtLeast,
    Exact,
    Mask,
    Ignored,
}

/// Defines `look_up`, which gives an attribute's name and how it is compared.
macro_rules! define_comparisons {
    ($($comparison:ident: $($attribute:ident)*;)*) => {
        fn look_up(attribute: EGLint) -> Option<(&'static str, Comparison)> {
            match attribute {
                $($($attribute => Some((stringify!($attribute), Comparison::$comparison)),)*)*
                _ => None,
            }
        }
    };
}

define_comparisons! {
    AtLeast: EGL_BUFFER_SIZE EGL_RED_SIZE EGL_GREEN_SIZE EGL_BLUE_SIZE EGL_LUMINANCE_SIZE EGL_ALPHA_SIZE
        EGL_ALPHA_MASK_SIZE EGL_DEPTH_SIZE EGL_STENCIL_SIZE EGL_SAMPLE_BUFFERS EGL_SAMPLES;
    Exact: EGL_BIND_TO_TEXTURE_RGB EGL_BIND_TO_TEXTURE_RGBA EGL_COLOR_BUFFER_TYPE EGL_CONFIG_CAVEAT
        EGL_CONFIG_ID EGL_LEVEL EGL_MAX_SWAP_INTERVAL EGL_MIN_SWAP_INTERVAL EGL_NATIVE_RENDERABLE
        EGL_NATIVE_VISUAL_TYPE EGL_TRANSPARENT_TYPE;
    Mask: EGL_CONFORMANT EGL_RENDERABLE_TYPE EGL_SURFACE_TYPE;
    // No config is transparent, so the transparent values never count.
    Ignored: EGL_MAX_PBUFFER_WIDTH EGL_MAX_PBUFFER_HEIGHT EGL_MAX_PBUFFER_PIXELS EGL_NATIVE_VISUAL_ID
        EGL_TRANSPARENT_RED_VALUE EGL_TRANSPARENT_GREEN_VALUE EGL_TRANSPARENT_BLUE_VALUE
        EGL_MATCH_NATIVE_PIXMAP;
}

/// What a program asks of a config.
pub struct ConfigCriteria {
    /// The value wanted for each attribute that matters.
    wanted: BTreeMap<EGLint, EGLint>,
}

impl ConfigCriteria {
    /// Reads the names and values of `eglChooseConfig`'s list. The last value of a name counts.
    ///
    /// Programs for desktop OpenGL rely on configs that serve OpenGL ES 1 too, which is the specification's default
    /// for `EGL_RENDERABLE_TYPE`. xscreensaver even asks for it by name. So that bit rules out no config.
    pub fn parse(attributes: impl Iterator<Item = (EGLint, EGLint)>) -> EglResult<Self> {
        let mut wanted = BTreeMap::from([(EGL_SURFACE_TYPE, EGL_WINDOW_BIT)]);
        for (name, value) in attributes {
            if !is_valid(name, value) {
                return Err(EglError::BadAttribute);
            }
            wanted.insert(name, value);
        }
        wanted.retain(|_, value| *value != EGL_DONT_CARE);
        wanted.entry(EGL_RENDERABLE_TYPE).and_modify(|types| *types &= !EGL_OPENGL_ES_BIT);
        // An ID overrides every other attribute.
        if wanted.contains_key(&EGL_CONFIG_ID) {
            wanted.retain(|&name, _| name == EGL_CONFIG_ID);
        }
        if wanted.get(&EGL_SURFACE_TYPE).is_some_and(|types| types & EGL_WINDOW_BIT == 0) {
            wanted.remove(&EGL_NATIVE_VISUAL_TYPE);
        }
        Ok(Self { wanted })
    }

    /// The XID of a pixmap that the config must be able to draw on. The caller has to check that.
    pub fn native_pixmap(&self) -> Option<u32> {
        self.wanted.get(&EGL_MATCH_NATIVE_PIXMAP).filter(|&&id| id != EGL_NONE).map(|&id| id as u32)
    }

    /// The configs that match, best first.
    pub fn choose(&self, configs: &[EglConfig]) -> Vec<EglConfig> {
        let mut chosen = configs.to_vec();
        chosen.retain(|config| self.wanted.iter().all(|(&name, &wanted)| satisfies(config, name, wanted)));
        chosen.sort_by_key(|config| self.sort_key(config));
        chosen
    }

    /// Says, for a message, what was asked for that none of `configs` has. If each attribute can be had on
    /// its own, that is all of them together.
    pub fn describe_unmet(&self, configs: &[EglConfig]) -> String {
        let mut unmet = self.wanted.clone();
        unmet.retain(|&name, wanted| !configs.iter().any(|config| satisfies(config, name, *wanted)));
        let at_fault = if unmet.is_empty() { &self.wanted } else { &unmet };
        let descriptions: Vec<String> =
            at_fault.iter().map(|(&name, &wanted)| describe(name, wanted)).collect();
        descriptions.join(" and ")
    }

    /// The specification's order, less the attributes in which tgl's configs are all alike. The order of
    /// visual types is left to the implementation, and the IDs put the default visual first.
    fn sort_key(&self, config: &EglConfig) -> impl Ord + use<> {
        let value = |name| config.attribute(name).unwrap_or(0);
        let is_wanted = |name: &EGLint| self.wanted.get(name).is_some_and(|&bits| bits > 0);
        let wanted_color_bits: EGLint = COLOR_SIZES.into_iter().filter(is_wanted).map(value).sum();
        (
            Reverse(wanted_color_bits),
            value(EGL_BUFFER_SIZE),
            value(EGL_SAMPLES),
            value(EGL_DEPTH_SIZE),
            value(EGL_STENCIL_SIZE),
            config.id,
        )
    }
}

/// Whether `name` is an attribute, and `value` is in its range.
fn is_valid(name: EGLint, value: EGLint) -> bool {
    let Some((_, comparison)) = look_up(name) else { return false };
    if value == EGL_DONT_CARE {
        return !matches!(name, EGL_LEVEL | EGL_MATCH_NATIVE_PIXMAP);
    }
    match name {
        EGL_BIND_TO_TEXTURE_RGB | EGL_BIND_TO_TEXTURE_RGBA | EGL_NATIVE_RENDERABLE => {
            matches!(value, EGL_FALSE | EGL_TRUE)
        }
        EGL_COLOR_BUFFER_TYPE => matches!(value, EGL_RGB_BUFFER | EGL_LUMINANCE_BUFFER),
        EGL_CONFIG_CAVEAT => matches!(value, EGL_NONE | EGL_SLOW_CONFIG | EGL_NON_CONFORMANT_CONFIG),
        EGL_TRANSPARENT_TYPE => matches!(value, EGL_NONE | EGL_TRANSPARENT_RGB),
        _ => value >= 0 || !matches!(comparison, Comparison::AtLeast),
    }
}

fn satisfies(config: &EglConfig, name: EGLint, wanted: EGLint) -> bool {
    let (Some((_, comparison)), Some(value)) = (look_up(name), config.attribute(name)) else { return true };
    match comparison {
        Comparison::AtLeast => value >= wanted,
        Comparison::Exact => value == wanted,
        Comparison::Mask => value & wanted == wanted,
        Comparison::Ignored => true,
    }
}

/// An attribute and its wanted value, in words, such as "EGL_SAMPLES 16".
fn describe(attribute: EGLint, wanted: EGLint) -> String {
    let name = look_up(attribute).map_or("attribute", |(name, _)| name);
    match attribute {
        EGL_RENDERABLE_TYPE | EGL_CONFORMANT if wanted & OPENGL_ES_BITS != 0 => {
            format!("{name} {wanted:#x} (OpenGL ES)")
        }
        EGL_SURFACE_TYPE if wanted & EGL_WINDOW_BIT != 0 => format!("{name} {wanted:#x} (windows)"),
        _ => format!("{name} {wanted}"),
    }
}
