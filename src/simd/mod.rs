//! SIMD helpers.
