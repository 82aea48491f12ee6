//! The form in which every layer stores a colour or a depth, and the conversions from and to floats.

/// The depth of the far plane. Depths are 24-bit integers in a `u32`.
pub const DEPTH_MAX: u32 = (1 << 24) - 1;

/// The alpha bits of a colour. Colours are `0xAARRGGBB`, and are not premultiplied by their alpha.
pub const ALPHA: u32 = 0xff00_0000;

/// Clamps red, green, blue and alpha to 0..1, NaN to 0, and rounds them into `0xAARRGGBB`.
pub fn pack_color(rgba: [f32; 4]) -> u32 {
    let [r, g, b, a] = rgba.map(pack_channel);
    u32::from_be_bytes([a, r, g, b])
}

/// Clamps one channel to 0..1, NaN to 0, and rounds it to 8 bits. The cast does the clamping.
pub fn pack_channel(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

/// The red, green, blue and alpha of a colour `0xAARRGGBB`, each in 0..1.
pub fn unpack_color(color: u32) -> [f32; 4] {
    let [a, r, g, b] = color.to_be_bytes();
    [r, g, b, a].map(|channel| f32::from(channel) / 255.0)
}

/// Clamps a depth to 0..1, NaN to 0, and rounds it to the depth buffer's scale.
pub fn pack_depth(depth: f64) -> u32 {
    ((depth * f64::from(DEPTH_MAX) + 0.5) as u32).min(DEPTH_MAX)
}

/// How a depth plane stores a depth of 0..1 in a `u32`. In both forms, a greater depth is a greater integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthEncoding {
    /// An integer up to [`DEPTH_MAX`].
    #[default]
    Fixed24,
    /// The bits of an `f32`, which is never negative zero or NaN.
    Float32,
}

impl DepthEncoding {
    /// Clamps a depth to 0..1, NaN to 0, and rounds it to its stored form.
    pub fn encode(self, depth: f64) -> u32 {
        match self {
            Self::Fixed24 => pack_depth(depth),
            Self::Float32 if depth > 0.0 => (depth.min(1.0) as f32).to_bits(),
            Self::Float32 => 0,
        }
    }

    /// The depth that a stored value stands for.
    pub fn decode(self, stored: u32) -> f64 {
        match self {
            Self::Fixed24 => f64::from(stored) / f64::from(DEPTH_MAX),
            Self::Float32 => f32::from_bits(stored).into(),
        }
    }

    /// The screen z of the far plane. Depths are interpolated at this scale, so that storing one only rounds
    /// it.
    #[inline(always)]
    pub fn screen_scale(self) -> f32 {
        match self {
            Self::Fixed24 => DEPTH_MAX as f32,
            Self::Float32 => 1.0,
        }
    }

    /// The number that `GL_DEPTH_BITS` reports.
    pub fn bits(self) -> u32 {
        match self {
            Self::Fixed24 => DEPTH_MAX.count_ones(),
            Self::Float32 => 32,
        }
    }
}
