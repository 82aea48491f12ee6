//! Making, binding and destroying contexts.

use crate::support::*;

#[test]
fn a_new_context_is_transparent_black() {
    assert_eq!(TestContext::new(33, 2).colors(), [0; 66]);
}
