//! The server's visuals, and how the pixels of each lie in an image.

use std::fmt;

use tgl::host::SurfaceFormat;
use x11rb::protocol::xproto::{ImageOrder, Setup, VisualClass};

/// One of the ways in which a screen can turn a window's pixel values into colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XVisual {
    pub id: u32,
    /// The number of the screen that has the visual.
    pub screen: usize,
    pub class: VisualClass,
    pub depth: u8,
    /// The bits of a pixel value that hold red. In every format that tgl knows, they imply green's and
    /// blue's.
    pub red_mask: u32,
}

impl XVisual {
    /// The visuals of every screen, in the server's order.
    pub fn all(setup: &Setup) -> impl Iterator<Item = Self> {
        setup.roots.iter().enumerate().flat_map(|(screen, root)| {
            root.allowed_depths.iter().flat_map(move |group| {
                group.visuals.iter().map(move |visual| Self {
                    id: visual.visual_id,
                    screen,
                    class: visual.class,
                    depth: group.depth,
                    red_mask: visual.red_mask,
                })
            })
        })
    }

    /// Whether the two differ only in their IDs.
    pub fn is_alike(self, other: Self) -> bool {
        Self { id: other.id, ..self } == other
    }

    /// Whether a compositor blends windows of this visual with what is behind them, by their alpha.
    pub fn is_translucent(self) -> bool {
        self.depth == 32
    }
}

/// The visuals of a screen that tgl can draw on. Those that are alike are adjacent, and the default visual
/// comes first.
pub fn usable_visuals(setup: &Setup, screen: usize) -> Vec<XVisual> {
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

impl fmt::Display for XVisual {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "visual {:#x} ({:?}, depth {})", self.id, self.class, self.depth)
    }
}

/// How the server lays out the pixels of a drawable in a `ZPixmap` image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XImageFormat {
    pub depth: u8,
    /// The format that tgl writes. It is the image's own, unless the image has ten bits a channel.
    pub surface_format: SurfaceFormat,
    pub ten_bit_layout: Option<TenBitLayout>,
    /// Rows are padded to a multiple of this many bytes.
    row_alignment: usize,
}

impl XImageFormat {
    /// The format of a drawable of `depth` whose pixels hold red in `red_mask`, or `None` if tgl cannot write
    /// it.
    pub fn of(setup: &Setup, depth: u8, red_mask: u32) -> Option<Self> {
        let layout = setup.pixmap_formats.iter().find(|layout| layout.depth == depth)?;
        let is_low_byte_first = setup.image_byte_order == ImageOrder::LSB_FIRST;
        let is_native_order = is_low_byte_first == cfg!(target_endian = "little");
        let mut ten_bit_layout = None;
        let surface_format = match (layout.bits_per_pixel, red_mask, is_low_byte_first) {
            (32, 0x3ff0_0000 | 0x3ff, _) if depth == 30 => {
                ten_bit_layout = Some(TenBitLayout { is_red_highest: red_mask != 0x3ff, is_low_byte_first });
                SurfaceFormat::Bgra8888
            }
            _ if depth == 30 => return None,
            (32, 0xff_0000, true) => SurfaceFormat::Bgra8888,
            (32, 0xff_0000, false) => SurfaceFormat::Argb8888,
            (32, 0xff, true) => SurfaceFormat::Rgba8888,
            (32, 0xff, false) => SurfaceFormat::Abgr8888,
            (24, 0xff_0000, true) | (24, 0xff, false) => SurfaceFormat::Bgr888,
            (24, 0xff_0000, false) | (24, 0xff, true) => SurfaceFormat::Rgb888,
            (16, 0xf800, _) if is_native_order => SurfaceFormat::Rgb565,
            (16, 0x7c00, _) if is_native_order => SurfaceFormat::Xrgb1555,
            _ => return None,
        };
        Some(Self {
            depth,
            surface_format,
            ten_bit_layout,
            row_alignment: usize::from(layout.scanline_pad / 8),
        })
    }

    pub fn bytes_per_pixel(self) -> usize {
        self.surface_format.bytes_per_pixel()
    }

    /// The bytes from one row to the next in an image of `width` pixels.
    pub fn pitch(self, width: i32) -> usize {
        (width as usize * self.bytes_per_pixel()).next_multiple_of(self.row_alignment)
    }
}

/// A pixel of depth 30: four bytes that hold two unused bits above three channels of ten bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TenBitLayout {
    /// Whether red is the highest channel and blue the lowest, and not the other way round.
    is_red_highest: bool,
    is_low_byte_first: bool,
}

impl TenBitLayout {
    /// Converts the bytes blue, green, red and alpha to the server's pixel.
    pub fn widen(self, [blue, green, red, _]: [u8; 4]) -> [u8; 4] {
        // Repeating the top bits below the channel maps 255 to 1023.
        let widen = |channel: u8| u32::from(channel) << 2 | u32::from(channel) >> 6;
        let highest = if self.is_red_highest { red } else { blue };
        let lowest = if self.is_red_highest { blue } else { red };
        let value = widen(highest) << 20 | widen(green) << 10 | widen(lowest);
        if self.is_low_byte_first { value.to_le_bytes() } else { value.to_be_bytes() }
    }

    /// Converts the server's pixel to the bytes blue, green, red and an opaque alpha.
    pub fn narrow(self, pixel: [u8; 4]) -> [u8; 4] {
        let value =
            if self.is_low_byte_first { u32::from_le_bytes(pixel) } else { u32::from_be_bytes(pixel) };
        let highest = (value >> 22) as u8;
        let green = (value >> 12) as u8;
        let lowest = (value >> 2) as u8;
        if self.is_red_highest {
            [lowest, green, highest, u8::MAX]
        } else {
            [highest, green, lowest, u8::MAX]
        }
    }
}
