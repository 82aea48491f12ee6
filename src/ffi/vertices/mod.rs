//! The entry points that make vertices, and those of display lists, queries, selection and feedback.

mod arrays;
mod attributes;
mod blocks;
mod buffers;
mod draws;
mod evaluators;
mod lists;
mod queries;
mod render_modes;

pub use arrays::*;
pub use attributes::*;
pub use blocks::*;
pub use buffers::*;
pub use draws::*;
pub use evaluators::*;
pub use lists::*;
pub use queries::*;
pub use render_modes::*;

use super::boundary::with_context;
use crate::gl::{Context, GlResult};

/// A command that lists hold, and whose arguments must be checked in order to be copied. A list holds the error
/// if that fails.
#[inline(always)]
fn listed_with<T>(
    call: &'static str,
    arguments: impl FnOnce() -> GlResult<T>,
    submit: impl FnOnce(&mut Context, T) -> GlResult,
) {
    with_context(call, |context| match arguments() {
        Ok(arguments) => submit(context, arguments),
        Err(error) => context.submit_error(call, error),
    });
}
