//! Rectangles of pixels.

/// The pixels in the columns `x0..x1` and the rows `y0..y1`. Rows count from the top, unless a use says
/// otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl Rect {
    pub const EMPTY: Self = Self { x0: 0, y0: 0, x1: 0, y1: 0 };

    /// The rectangle with a corner at (`x`, `y`) and this size. Its far edges saturate, and never overflow.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x0: x, y0: y, x1: x.saturating_add(width), y1: y.saturating_add(height) }
    }

    pub const fn width(self) -> i32 {
        self.x1.saturating_sub(self.x0)
    }

    pub const fn height(self) -> i32 {
        self.y1.saturating_sub(self.y0)
    }

    pub const fn is_empty(self) -> bool {
        self.x0 >= self.x1 || self.y0 >= self.y1
    }

    /// The number of pixels, which is 0 for any empty rectangle.
    pub fn area(self) -> usize {
        if self.is_empty() { 0 } else { (self.width() as usize).saturating_mul(self.height() as usize) }
    }

    /// The part that both rectangles have in common. Test the result with [`Self::is_empty`], since its width
    /// or height may be negative.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            x0: self.x0.max(other.x0),
            y0: self.y0.max(other.y0),
            x1: self.x1.min(other.x1),
            y1: self.y1.min(other.y1),
        }
    }

    /// The smallest rectangle around the pixels of both. An empty rectangle adds nothing, wherever it lies.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            x0: self.x0.min(other.x0),
            y0: self.y0.min(other.y0),
            x1: self.x1.max(other.x1),
            y1: self.y1.max(other.y1),
        }
    }

    /// Whether no edge of `other` lies outside this rectangle's.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.x0 <= other.x0 && self.y0 <= other.y0 && self.x1 >= other.x1 && self.y1 >= other.y1
    }

    /// The top left and the bottom right pixel, each as `y << 16
    ///
    /// x`. The rectangle must lie within a surface, and not be empty.
    #[inline]
    pub const fn packed_corners(self) -> [u32; 2] {
        [(self.y0 << 16 | self.x0) as u32, ((self.y1 - 1) << 16 | (self.x1 - 1)) as u32]
    }

    /// The rectangle from a top left to a bottom right pixel, both included, and each given as `y << 16
    ///
    /// x`.
    #[inline]
    pub const fn from_packed_corners(corners: [u32; 2]) -> Self {
        let top_left = corners[0] as i32;
        let bottom_right = corners[1] as i32;
        Self {
            x0: top_left & 0xffff,
            y0: top_left >> 16,
            x1: (bottom_right & 0xffff) + 1,
            y1: (bottom_right >> 16) + 1,
        }
    }

    /// Converts between rows counted from the bottom and from the top of a surface.
    pub const fn flipped(self, surface_height: i32) -> Self {
        Self {
            y0: surface_height.saturating_sub(self.y1),
            y1: surface_height.saturating_sub(self.y0),
            ..self
        }
    }
}
