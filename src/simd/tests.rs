//! Checks the SIMD helpers against plain arithmetic, with every instruction set that the processor has.

use fearless_simd::dispatch;

use super::*;

/// Checks `mul255` or `mul_fraction` against `model`, for random operands up to `limits`.
fn words_agree(operation: &str, limits: [u16; 2], model: fn(u16, u16) -> u16) {
    let mut random = fastrand::Rng::with_seed(1);
    for level in levels() {
        for _ in 0..2000 {
            let [a, b]: [[u16; 32]; 2] = limits.map(|limit| std::array::from_fn(|_| random.u16(..=limit)));
            let result: [u16; 32] = dispatch!(level, simd => {
            let a = a.simd_into(simd);
            let b = b.simd_into(simd);
                            if operation == "mul255" { mul255(a, b) } else { mul_fraction(a, b) }.into()
                        });
            assert_eq!(result, std::array::from_fn(|i| model(a[i], b[i])), "{operation} at {level:?}");
        }
    }
}

#[test]
fn products_round_to_the_nearest() {
    words_agree("mul255", [255, 255], |a, b| (f64::from(a * b) / 255.0).round() as u16);
    words_agree("mul_fraction", [u16::MAX, 32767], |a, b| {
        ((i32::from(a as i16) * i32::from(b) + 0x4000) >> 15) as u16
    });
}

#[test]
fn odd_floats_give_one_result_at_every_level() {
    let odd = [f32::NAN, f32::INFINITY, -3e9, 2.5];
    for level in levels() {
        dispatch!(level, simd => {
            let values = Floats::block_splat(odd.simd_into(simd));
            assert_eq!(round_to_int(values).as_slice()[..4], [i32::MIN, i32::MIN, i32::MIN, 2]);
            assert_eq!(clamped(values, -1.0, 3.0).as_slice()[..4], [-1.0, 3.0, -1.0, 2.5]);
        });
    }
}

#[test]
fn powers_are_close_to_the_true_ones() {
    let mut random = fastrand::Rng::with_seed(2);
    for level in levels() {
        for _ in 0..1000 {
            let base = random.f32();
            let exponent = random.f32() * 128.0;
            let result =
                dispatch!(level, simd => pow(Floats::splat(simd, base), Floats::splat(simd, exponent))[0]);
            assert!((result - base.powf(exponent)).abs() < 1e-4, "{base}^{exponent} is not {result}");
        }
    }
}

#[test]
fn gathers_keep_lanes_in_order_and_stay_within_the_slice() {
    let values: Vec<u32> = (100..200).collect();
    let indices: [u32; LANES] = std::array::from_fn(|lane| lane as u32 * 7);
    for level in levels() {
        dispatch!(level, simd => {
            assert_eq!(*gather(&values, indices.simd_into(simd)), indices.map(|i| 100 + i.min(99)));
            let squares = gather_squares(&values, 10, indices.simd_into(simd));
            for (corner, offset) in squares.as_flattened().iter().zip([100, 101, 110, 111]) {
                assert_eq!(**corner, indices.map(|i| offset + i.min(88)));
            }
        });
    }
}

#[test]
fn sign_bits_come_in_the_order_of_the_lanes() {
    let mut random = fastrand::Rng::with_seed(3);
    for level in levels() {
        let values: [[i32; LANES]; 4] = std::array::from_fn(|_| std::array::from_fn(|_| random.i32(..)));
        let expected =
            values.as_flattened().iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value < 0));
        assert_eq!(dispatch!(level, simd => sign_bits(values.map(|lanes| lanes.simd_into(simd)))), expected);
    }
}

#[test]
fn components_survive_a_load_and_a_store() {
    let slots: Vec<[f32; 4]> = (0..32).map(|i| [0.0, 0.25, 0.5, 0.75].map(|part| i as f32 + part)).collect();
    for level in levels() {
        dispatch!(level, simd => {
            let components = load_components(simd, &slots, 2);
            assert_eq!(*components[1], std::array::from_fn(|lane| 2.0 * lane as f32 + 0.25));
            let mut stored = [[0.0; 4]; LANES];
            store_components(components, &mut stored, 1);
            assert!(stored.iter().eq(slots.iter().step_by(2)));
        });
    }
}
