//! The configs that tgl offers on a screen, and the visuals that stand for them.

use tgl::host::BufferConfig;
use tgl::platform::Mutex;
use x11rb::protocol::xproto::{Setup, VisualClass};

use crate::x11::{XImageFormat, XVisual};

/// A set of buffers, and the visual of the windows that can show them. A `GLXFBConfig` is the address of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FbConfig {
    /// The `GLX_FBCONFIG_ID`, which counts from 1 on each screen.
    pub id: i32,
    pub visual: XVisual,
    /// Whether GLX 1.2, which names a config by its visual, means this one. On a screen with too few visuals,
    /// the remaining configs borrow the visual of the one with all buffers.
    pub owns_visual: bool,
    pub buffers: BufferConfig,
}

/// Every config that has been offered. GLVND never forgets a config's address, and programs carry configs
/// from one connection to another. So configs are never freed, and equal ones have one address.
static CONFIGS: Mutex<Vec<&'static FbConfig>> = Mutex::new(Vec::new());

impl FbConfig {
    /// The config that a program's `GLXFBConfig` names. The pointer is compared, and never read through.
    pub fn find(handle: *const Self) -> Option<&'static Self> {
        CONFIGS.lock().iter().copied().find(|config| std::ptr::eq(*config, handle))
    }

    /// The one permanent copy of this config.
    fn intern(self) -> &'static Self {
        let mut configs = CONFIGS.lock();
        if let Some(config) = configs.iter().find(|config| ***config == self) {
            return config;
        }
        let config = Box::leak(Box::new(self));
        configs.push(config);
        config
    }
}

/// Every set of buffers, for each kind of visual that tgl can draw on. The default visual's kind comes first,
/// so that it wins ties, and within a kind the config with all buffers does.
pub fn configs_of_screen(setup: &Setup, screen: usize) -> Vec<&'static FbConfig> {
    let mut configs = Vec::new();
    for alike_visuals in usable_visuals(setup, screen).chunk_by(|a, b| a.is_alike(*b)) {
        let first_visual = alike_visuals[0];
        let mut buffer_sets = buffer_sets();
        if first_visual.is_translucent() {
            buffer_sets.retain(|buffers| buffers.alpha);
        }
        for (index, buffers) in buffer_sets.into_iter().enumerate() {
            let own_visual = alike_visuals.get(index).copied();
            let config = FbConfig {
                id: configs.len() as i32 + 1,
                visual: own_visual.unwrap_or(first_visual),
                owns_visual: own_visual.is_some(),
                buffers,
            };
            configs.push(config.intern());
        }
    }
    configs
}

/// The combinations of buffers that tgl offers. The one with all buffers comes first, so that it gets the
/// default visual, which a program has when it does not ask GLX for one.
fn buffer_sets() -> Vec<BufferConfig> {
    let mut sets = Vec::new();
    for accum in [true, false] {
        // Hardware has no stencil buffer without a depth buffer, and programs have come to rely on that.
        for (depth, stencil) in [(true, true), (true, false), (false, false)] {
            for alpha in [true, false] {
                for double_buffered in [true, false] {
                    sets.push(BufferConfig {
                        double_buffered,
                        alpha,
                        depth,
                        stencil,
                        accum,
                        multisampled: false,
                    });
                }
            }
        }
    }
    sets
}

/// The visuals of a screen that tgl can draw on. Those that are alike are adjacent, and the default visual
/// comes first.
fn usable_visuals(setup: &Setup, screen: usize) -> Vec<XVisual> {
    let root = &setup.roots[screen];
    let mut visuals: Vec<XVisual> = XVisual::all(setup)
        .filter(|visual| visual.screen == screen)
        .filter(|visual| matches!(visual.class, VisualClass::TRUE_COLOR | VisualClass::DIRECT_COLOR))
        .filter(|visual| XImageFormat::of(setup, visual.depth, visual.red_mask).is_some())
        .collect();
    let default_visual = visuals.iter().copied().find(|visual| visual.id == root.root_visual);
    visuals.sort_by_key(|&visual| {
        (
            !default_visual.is_some_and(|default_visual| visual.is_alike(default_visual)),
            visual.depth != root.root_depth,
            visual.depth,
            u8::from(visual.class),
            visual.red_mask,
            visual.id != root.root_visual,
        )
    });
    visuals
}
