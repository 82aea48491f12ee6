//! The configs of a screen, and the visuals that stand for them.

use parking_lot::Mutex;
use tgl::host::BufferConfig;
use x11rb::protocol::xproto::{Setup, VisualClass};

use crate::x11::XImageFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XVisual {
    pub id: u32,
    pub class: VisualClass,
    pub depth: u8,
    pub red_mask: u32,
}

/// A `GLXFBConfig` is the address of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FbConfig {
    pub id: i32,
    pub screen: usize,
    pub visual: XVisual,
    /// Whether GLX 1.2, which names a config by its visual, means this one. On a screen with few visuals
    /// the others share theirs.
    pub owns_visual: bool,
    pub buffers: BufferConfig,
}

/// GLVND never forgets a config's address, and programs carry configs from one connection to another. So
/// configs are never freed, and equal ones are the same.
static CONFIGS: Mutex<Vec<&'static FbConfig>> = Mutex::new(Vec::new());

impl FbConfig {
    /// Checks a handle without reading through it.
    pub fn find(handle: *const Self) -> Option<&'static Self> {
        CONFIGS.lock().iter().copied().find(|config| std::ptr::eq(*config, handle))
    }

    fn intern(self) -> &'static Self {
        let mut configs = CONFIGS.lock();
        configs.iter().copied().find(|config| **config == self).unwrap_or_else(|| {
            let config = Box::leak(Box::new(self));
            configs.push(config);
            config
        })
    }
}

/// Every set of buffers, for each kind of visual that tgl can show. The default visual's kind comes first,
/// so that it wins ties over translucent visuals.
pub fn configs_of_screen(setup: &Setup, screen: usize) -> Vec<&'static FbConfig> {
    let mut configs = Vec::new();
    for visuals in kinds_of_visual(setup, screen) {
        let translucent = visuals[0].depth == 32;
        for (index, buffers) in buffer_sets().filter(|buffers| buffers.alpha || !translucent).enumerate() {
            let (visual, owns_visual) = visuals.get(index).map_or((visuals[0], false), |own| (*own, true));
            let id = configs.len() as i32 + 1;
            configs.push(FbConfig { id, screen, visual, owns_visual, buffers }.intern());
        }
    }
    configs
}

/// The richest set comes first: it gets the visual that a program has when it does not ask GLX for one.
fn buffer_sets() -> impl Iterator<Item = BufferConfig> {
    const EITHER: [bool; 2] = [true, false];
    // Hardware has no stencil buffer without a depth buffer, and programs have come to rely on that.
    const DEPTH_AND_STENCIL: [(bool, bool); 3] = [(true, true), (true, false), (false, false)];
    EITHER.into_iter().flat_map(|accum| {
        DEPTH_AND_STENCIL.into_iter().flat_map(move |(depth, stencil)| {
            EITHER.into_iter().flat_map(move |alpha| {
                EITHER.map(|double_buffered| BufferConfig { double_buffered, alpha, depth, stencil, accum })
            })
        })
    })
}

/// The usable visuals, in groups that differ only in their ids. No group is empty.
fn kinds_of_visual(setup: &Setup, screen: usize) -> Vec<Vec<XVisual>> {
    let screen = &setup.roots[screen];
    let mut visuals: Vec<XVisual> = screen
        .allowed_depths
        .iter()
        .flat_map(|group| group.visuals.iter().map(|visual| (group.depth, visual)))
        .map(|(depth, visual)| XVisual {
            id: visual.visual_id,
            class: visual.class,
            depth,
            red_mask: visual.red_mask,
        })
        .filter(|visual| matches!(visual.class, VisualClass::TRUE_COLOR | VisualClass::DIRECT_COLOR))
        .filter(|visual| XImageFormat::of(setup, visual.depth, visual.red_mask).is_some())
        .collect();
    let kind = |visual: &XVisual| {
        (visual.depth != screen.root_depth, visual.depth, u8::from(visual.class), visual.red_mask)
    };
    visuals.sort_by_key(|visual| (kind(visual), visual.id != screen.root_visual));
    visuals.chunk_by(|a, b| kind(a) == kind(b)).map(<[XVisual]>::to_vec).collect()
}
