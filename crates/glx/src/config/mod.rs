//! Frame buffer configurations: which ones a screen has, and how a program chooses among them.

mod attributes;
mod choice;
mod screen;

pub use choice::ConfigCriteria;
pub use screen::{FbConfig, configs_of_screen};
