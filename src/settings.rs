//! What the environment asks of new contexts.

use std::io::Write;
use std::sync::Once;

use bitflags::bitflags;
use fearless_simd::{Level, Simd};
use once_cell::sync::Lazy;

use crate::pool::MAX_THREADS;

bitflags! {
    /// The words of `TGL_DEBUG`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct DebugModes: u8 {
        const ERRORS = 1 << 0;
        const OVERLAY = 1 << 1;
        const STATS = 1 << 2;
        const VERIFY = 1 << 3;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The most that may render a frame, the caller's included.
    pub threads: usize,
    pub dirty_rects: bool,
    pub simd: Level,
    pub debug: DebugModes,
}

impl Settings {
    pub fn from_environment() -> Self {
        static CORES: Lazy<usize> = Lazy::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        Self {
            threads: THREADS.read().unwrap_or_else(|| MAX_THREADS.min(*CORES)),
            dirty_rects: DIRTY_RECTS.read().unwrap_or(true),
            simd: SIMD.read().unwrap_or_else(Level::new),
            debug: DEBUG.read().unwrap_or_default(),
        }
    }
}

/// Whether failures go to stderr. They need no context, so the answer is the same for the whole process.
pub fn prints_errors() -> bool {
    static ERRORS: Lazy<bool> = Lazy::new(|| DEBUG.read().unwrap_or_default().contains(DebugModes::ERRORS));
    *ERRORS
}

/// Writes one line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn print(message: std::fmt::Arguments) {
    let _ = std::io::stderr().write_all(format!("tgl: {message}\n").as_bytes());
}

/// The highest SIMD level to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimdLimit {
    Baseline,
    Sse4_2,
    Avx2,
    Avx512,
    Neon,
}

impl SimdLimit {
    /// The best level within the limit that this processor has. `None` for another architecture's.
    pub fn level(self) -> Option<Level> {
        let best = Level::new();
        match self {
            Self::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4_2 => Some(best.as_sse4_2().map_or(best, Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Some(best.as_avx2().map_or(best, Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Some(best),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Some(best.as_neon().map_or(best, Simd::level)),
            _ => None,
        }
    }
}

struct Variable<T> {
    name: &'static str,
    expected: &'static str,
    parse: fn(&str) -> Option<T>,
    warning: Once,
}

impl<T> Variable<T> {
    const fn new(name: &'static str, expected: &'static str, parse: fn(&str) -> Option<T>) -> Self {
        Self { name, expected, parse, warning: Once::new() }
    }

    /// `None` if it is unset, empty or unusable.
    fn read(&self) -> Option<T> {
        let text = std::env::var_os(self.name).filter(|text| !text.is_empty())?;
        let value = text.to_str().and_then(|text| (self.parse)(text.trim()));
        if value.is_none() {
            let Self { name, expected, .. } = self;
            self.warning.call_once(|| print(format_args!("ignoring {name}={text:?}: expected {expected}")));
        }
        value
    }
}

static THREADS: Variable<usize> = Variable::new("TGL_THREADS", "a number from 1 to 256", |text| {
    text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads))
});

static DIRTY_RECTS: Variable<bool> = Variable::new("TGL_DIRTY_RECTS", "0 or 1", |text| match text {
    "0" => Some(false),
    "1" => Some(true),
    _ => None,
});

static SIMD: Variable<Level> =
    Variable::new("TGL_SIMD", "baseline, or sse4.2, avx2 or avx512 on x86, or neon on AArch64", |text| {
        let limit = match text {
            "baseline" => SimdLimit::Baseline,
            "sse4.2" => SimdLimit::Sse4_2,
            "avx2" => SimdLimit::Avx2,
            "avx512" => SimdLimit::Avx512,
            "neon" => SimdLimit::Neon,
            _ => return None,
        };
        limit.level()
    });

static DEBUG: Variable<DebugModes> =
    Variable::new("TGL_DEBUG", "a comma-separated list of errors, overlay, stats and verify", |text| {
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        words.map(|word| DebugModes::from_name(&word.to_ascii_uppercase())).collect()
    });
