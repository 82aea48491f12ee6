//! Single instructions of x86, at each level's width. `portable.rs` says what each one computes.

use std::arch::x86_64::*;
use std::mem::transmute_copy;

use fearless_simd::Level;

use super::*;

/// Applies an instruction to each register of its 512-bit operands.
macro_rules! instruction {
    ($first:ident $(, $rest:ident)*; $sse:expr, $avx2:expr, $avx512:expr) => {
        // SAFETY: the level's token proves that the processor has the instruction. A vector is its
        // registers and a token of no size, and any bits are valid in both.
        unsafe {
            match $first.simd.level() {
                Level::Avx512(_) => transmute_copy(&$avx512(transmute_copy(&$first) $(, transmute_copy(&$rest))*)),
                Level::Avx2(_) => {
                    let ($first, $($rest),*): ([_; 2], $(instruction!(@array $rest 2)),*) =
                        (transmute_copy(&$first), $(transmute_copy(&$rest)),*);
                    transmute_copy(&[$avx2($first[0] $(, $rest[0])*), $avx2($first[1] $(, $rest[1])*)])
                }
                _ => {
                    let ($first, $($rest),*): ([_; 4], $(instruction!(@array $rest 4)),*) =
                        (transmute_copy(&$first), $(transmute_copy(&$rest)),*);
                    transmute_copy(&[
                        $sse($first[0] $(, $rest[0])*),
                        $sse($first[1] $(, $rest[1])*),
                        $sse($first[2] $(, $rest[2])*),
                        $sse($first[3] $(, $rest[3])*),
                    ])
                }
            }
        }
    };
    (@array $operand:ident $count:literal) => { [_; $count] };
}

#[inline(always)]
pub fn mul_high<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    instruction!(a, b; _mm_mulhi_epu16, _mm256_mulhi_epu16, _mm512_mulhi_epu16)
}

#[inline(always)]
pub fn mul_fraction<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    if a.simd.level().as_sse4_2().is_some() {
        return instruction!(a, b; _mm_mulhrs_epi16, _mm256_mulhrs_epi16, _mm512_mulhrs_epi16);
    }
    let high: Words<S> = instruction!(a, b; _mm_mulhi_epi16, _mm256_mulhi_epi16, _mm512_mulhi_epi16);
    (high << 1) + ((((a * b) >> 14) + 1) >> 1)
}

#[inline(always)]
pub fn greater<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    a.max(b)
}

#[inline(always)]
pub fn lesser<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    a.min(b)
}

#[inline(always)]
pub fn round_to_int<S: Simd>(a: Floats<S>) -> Ints<S> {
    instruction!(a; _mm_cvtps_epi32, _mm256_cvtps_epi32, _mm512_cvtps_epi32)
}

#[inline(always)]
pub fn evens_and_odds<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> [Pixels<S>; 2] {
    [
        instruction!(a, b; _mm_shuffle_ps::<0x88>, _mm256_shuffle_ps::<0x88>, _mm512_shuffle_ps::<0x88>),
        instruction!(a, b; _mm_shuffle_ps::<0xdd>, _mm256_shuffle_ps::<0xdd>, _mm512_shuffle_ps::<0xdd>),
    ]
}

#[inline(always)]
pub fn pack_channels<S: Simd>([red, green, blue, alpha]: [Ints<S>; 4]) -> Pixels<S> {
    let low: Words<S> = instruction!(blue, red; _mm_packs_epi32, _mm256_packs_epi32, _mm512_packs_epi32);
    let high: Words<S> = instruction!(green, alpha; _mm_packs_epi32, _mm256_packs_epi32, _mm512_packs_epi32);
    let planar: Pixels<S> =
        instruction!(low, high; _mm_packus_epi16, _mm256_packus_epi16, _mm512_packus_epi16);
    if planar.simd.level().as_sse4_2().is_some() {
        const INTERLEAVED: [u32; 4] = [0x0c04_0800, 0x0d05_0901, 0x0e06_0a02, 0x0f07_0b03];
        return planar
            .swizzle_dyn_within_blocks(Pixels::block_splat(INTERLEAVED.simd_into(planar.simd)).to_bytes());
    }
    let upper: Pixels<S> =
        instruction!(planar; _mm_bsrli_si128::<8>, _mm256_bsrli_epi128::<8>, _mm512_bsrli_epi128::<8>);
    let pairs: Pixels<S> =
        instruction!(planar, upper; _mm_unpacklo_epi8, _mm256_unpacklo_epi8, _mm512_unpacklo_epi8);
    let upper: Pixels<S> =
        instruction!(pairs; _mm_bsrli_si128::<8>, _mm256_bsrli_epi128::<8>, _mm512_bsrli_epi128::<8>);
    instruction!(pairs, upper; _mm_unpacklo_epi16, _mm256_unpacklo_epi16, _mm512_unpacklo_epi16)
}

#[inline(always)]
pub fn prefetch_after<T>(values: &[T], distance: usize) {
    let start = values.as_ptr().wrapping_add(distance).cast::<i8>();
    for line in 0..size_of_val(values).div_ceil(64) {
        // SAFETY: every x86-64 has the instruction, and it is harmless at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(start.wrapping_add(64 * line)) };
    }
}

#[inline(always)]
pub fn prefetch_line<T>(address: *const T) {
    // SAFETY: every x86-64 has the instruction, and it is harmless at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
}
