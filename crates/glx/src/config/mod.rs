//! Frame buffer configurations: which a screen has, and how a program chooses among them.

mod attributes;
mod choice;
mod offer;

pub use choice::ConfigCriteria;
pub use offer::{FbConfig, configs_of_screen};
