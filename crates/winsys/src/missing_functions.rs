//! Stand-ins for the functions that tgl lacks, so that a call of one can be reported by name.
//!
//! GLVND asks a vendor for every function that it knows, about 3,300, whether or not the program uses them.
//! It fills the gaps with one silent function. So a question says nothing about the program, and only a
//! separate function for each name can tell which one was called.
//!
//! A stand-in returns 0, and like GLVND's silent function it sets no GL error. It ignores its arguments,
//! which is harmless because in C's calling convention the caller removes them.

use std::ffi::c_void;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use once_cell::race::OnceBox;

type FunctionAddress = *const c_void;
type StandIn = extern "C" fn() -> usize;

/// The stand-ins form a square table, so that a macro needs to list only the numbers along one side.
const TABLE_SIDE: usize = 64;

macro_rules! stand_in_table {
    ($($number:literal)*) => {{
        const fn row<const ROW: usize>() -> [StandIn; TABLE_SIDE] {
            [$(stand_in::<ROW, $number>),*]
        }
        [$(row::<$number>()),*]
    }};
}

static STAND_INS: [[StandIn; TABLE_SIDE]; TABLE_SIDE] = stand_in_table!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
);

/// The name that each stand-in has been given, row by row.
static NAMES: [OnceBox<String>; TABLE_SIDE * TABLE_SIDE] =
    [const { OnceBox::new() }; TABLE_SIDE * TABLE_SIDE];

/// What GLVND is to call for the OpenGL function `name`.
pub fn gl_function_or_stand_in(name: &str) -> Option<FunctionAddress> {
    tgl::ffi::lookup(name).or_else(|| stand_in_for(name))
}

/// Gives the next unused stand-in the name `name`, and returns its address, or `None` if all are in use.
/// GLVND asks for each name only once.
pub fn stand_in_for(name: &str) -> Option<FunctionAddress> {
    static NEXT_INDEX: AtomicUsize = AtomicUsize::new(0);
    let index = NEXT_INDEX.fetch_add(1, Relaxed);
    NAMES.get(index)?.get_or_init(|| Box::new(name.to_owned()));
    Some(STAND_INS[index / TABLE_SIDE][index % TABLE_SIDE] as FunctionAddress)
}

extern "C" fn stand_in<const ROW: usize, const COLUMN: usize>() -> usize {
    report_call(ROW * TABLE_SIDE + COLUMN)
}

/// This is never inlined and cannot unwind, so that each stand-in is only a jump to it.
#[inline(never)]
extern "C" fn report_call(index: usize) -> usize {
    if let Some(name) = NAMES.get(index).and_then(OnceBox::get) {
        tgl::host::report_missing_function(name);
    }
    0
}
