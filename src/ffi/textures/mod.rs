//! Entry points for textures.

mod compressed;
mod images;
mod objects;
mod parameters;

pub use compressed::*;
pub use images::*;
pub use objects::*;
pub use parameters::*;
