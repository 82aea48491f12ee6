//! The `tgl*` calls for contexts and frames. Their doc comments are the C header's documentation.

mod contexts;
mod frames;
mod handles;
mod options;
mod reports;

pub use contexts::*;
pub use frames::*;
pub use options::*;
pub use reports::*;
