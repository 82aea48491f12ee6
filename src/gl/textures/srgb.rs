//! The sRGB curve as tables, with which mipmaps are averaged in linear light.

/// The linear value of white. It is fine enough for each byte to have a value of its own.
const WHITE: usize = (1 << 13) - 1;

/// The linear value of each byte.
static LINEAR: [u16; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = (curve(byte as f64 / 255.0) * WHITE as f64 + 0.5) as u16;
        byte += 1;
    }
    table
};

/// The nearest byte to each linear value.
static BYTES: [u8; WHITE + 1] = {
    let mut table = [u8::MAX; WHITE + 1];
    let mut linear = 0;
    let mut byte = 0;
    while byte < u8::MAX {
        let halfway_to_next = curve((byte as f64 + 0.5) / 255.0) * WHITE as f64;
        while (linear as f64) < halfway_to_next {
            table[linear] = byte;
            linear += 1;
        }
        byte += 1;
    }
    table
};

/// Decodes a value from 0 to 1. The power of 2.4 is a square times its fifth root, by Newton's method.
const fn curve(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    let base = (encoded + 0.055) / 1.055;
    let square = base * base;
    let mut root = 1.0;
    let mut steps = 0;
    while steps < 12 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        steps += 1;
    }
    square * root
}

/// A texel's blue, green and red as linear values, and then its alpha byte.
pub(super) fn decode(texel: u32) -> [u32; 4] {
    let [blue, green, red, alpha] = texel.to_le_bytes();
    let linear = |byte: u8| u32::from(LINEAR[usize::from(byte)]);
    [linear(blue), linear(green), linear(red), alpha.into()]
}

/// The inverse of [`decode`].
pub(super) fn encode([blue, green, red, alpha]: [u32; 4]) -> u32 {
    let byte = |linear: u32| BYTES[(linear as usize).min(WHITE)];
    u32::from_le_bytes([byte(blue), byte(green), byte(red), alpha as u8])
}
