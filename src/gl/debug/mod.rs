//! `KHR_debug`: messages about errors and from the program itself, and labels on objects.
//!
//! A message is made only when a call fails or the program inserts one, so no other call does any work for
//! this. Every message is delivered before its call returns, on the calling thread.

mod filter;
mod labels;
mod message;
mod output;

pub use labels::{Labels, MAX_LABEL_LENGTH};
pub use message::{DebugMessage, MAX_MESSAGE_LENGTH};
pub use output::{DebugCallback, DebugOutput};
