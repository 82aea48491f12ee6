//! Why a cell (a square of 32x32 pixels) was drawn, for `TGL_DEBUG=stats` and the overlay.

/// The reason for drawing a cell. Where several apply, the one that comes first here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RedrawCause {
    /// The host read or copied the cell in the middle of the frame.
    Read,
    /// An occlusion query needed the cell's samples counted, although its pixels were right.
    Query,
    /// A texture or a large blit image that is drawn there changed.
    Texels,
    /// The vertices of a draw there changed.
    Vertices,
    /// A draw or a large blit there has a state, matrices or a position that the last frame did not have.
    State,
    /// The commands are the last frame's, but they build on the pixels that it left.
    OldPixels,
    /// Commands were removed or reordered, or a clear, a small blit or a pixel rectangle changed.
    Commands,
    /// Nothing was compared: dirty rectangles are off, or were suspended because nearly everything changes.
    NotCompared,
}

impl RedrawCause {
    /// Every cause, in order. A cause's number is its index here.
    pub const ALL: [Self; 8] = [
        Self::Read,
        Self::Query,
        Self::Texels,
        Self::Vertices,
        Self::State,
        Self::OldPixels,
        Self::Commands,
        Self::NotCompared,
    ];

    /// The words for the cause in `TGL_DEBUG=stats`.
    pub fn label(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Query => "query",
            Self::Texels => "texels",
            Self::Vertices => "vertices",
            Self::State => "state",
            Self::OldPixels => "old pixels",
            Self::Commands => "commands",
            Self::NotCompared => "not compared",
        }
    }

    /// The cause's bit in a set of causes.
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Returns the first cause in a set of them.
    pub(super) fn first_of(bits: u8) -> Option<Self> {
        Self::ALL.get(bits.trailing_zeros() as usize).copied()
    }
}
