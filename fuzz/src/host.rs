//! One run of a program: its contexts, its memory, and what it has seen.

use std::fmt::Debug;
use std::ptr;
use std::sync::LazyLock;

use tgl::ffi::*;

use crate::arguments::Arguments;
use crate::calls;
use crate::dice::Dice;
use crate::program::Program;
use crate::screen::{Page, color_format, surface_size};
use crate::transcript::Transcript;

/// The values that feedback or selection may write.
pub const RECORDS: usize = 200;

pub struct Host<'a> {
    pub dice: Dice<'a>,
    pub arguments: Arguments,
    pub transcript: Transcript,
    pub context: *mut TGLContext,
    /// A context that shares its objects.
    pub sibling: *mut TGLContext,
    pub size: [i32; 2],
    pub pages: [Page; 3],
    pub presents: usize,
    pub images: [*mut TGLBlitImage; 4],
    pub records: Vec<u32>,
    /// The name of the list that is being compiled.
    pub open_list: Option<i32>,
    /// How many steps that hold other calls are under way.
    pub nesting: u32,
}

impl<'a> Host<'a> {
    pub fn run(program: &Program<'a>, transcript: Transcript) -> Transcript {
        let mut host = Self::new(Dice::new(program.setup).calm(), transcript);
        calls::set_up(&mut host);
        for frame in &program.frames {
            host.dice = Dice::new(frame.opening).calm();
            calls::open_frame(&mut host);
            for step in &frame.calls {
                host.dice = Dice::new(step);
                calls::any(&mut host);
                // Not always, since any command between two blocks takes the second off its fastest path.
                if host.dice.one_in(2) {
                    calls::note_error(&mut host);
                }
            }
            host.dice = Dice::new(frame.ending).calm();
            calls::end_frame(&mut host);
        }
        calls::look_at_everything(&mut host);
        host.images.iter().for_each(|&image| tglDeleteBlitImage(image));
        tglDestroyContext(host.context);
        tglDestroyContext(host.sibling);
        host.transcript
    }

    fn new(mut dice: Dice<'a>, transcript: Transcript) -> Self {
        let (size, format) = (surface_size(&mut dice), color_format(&mut dice));
        let planes = [(GL_DEPTH_BITS, 24), (GL_STENCIL_BITS, 8), (GL_ACCUM_RED_BITS, 16)];
        let planes = planes.map(|(name, bits)| [name as i32, if dice.one_in(8) { 0 } else { bits }]);
        let attributes = [planes.as_flattened(), &[0]].concat();
        // SAFETY: the attributes end with 0, or are null.
        let (context, sibling) = unsafe {
            let context = tglCreateContext(size[0], size[1], format, attributes.as_ptr());
            (context, tglCreateSharedContext(context, 5, 3, format, ptr::null()))
        };
        assert!(tglMakeCurrent(context));
        let threads = dice.pick(&[1, 1, 1, 1, 1, 1, 2, 3]);
        if transcript.is_reference() {
            assert!(tglSetOption(TGL_DIRTY_RECTS, 0) && tglSetOption(TGL_THREADS, 1));
            assert!(tglSetOption(TGL_SIMD_LEVEL, TGL_SIMD_BASELINE));
        } else {
            assert!(tglSetOption(TGL_DIRTY_RECTS, 1) && tglSetOption(TGL_THREADS, threads));
        }
        let host = Self {
            pages: std::array::from_fn(|_| Page::new(size, &mut dice)),
            dice,
            arguments: Arguments::default(),
            transcript,
            context,
            sibling,
            size,
            presents: 0,
            images: std::array::from_fn(|_| tglGenBlitImage()),
            records: vec![0; RECORDS],
            open_list: None,
            nesting: 0,
        };
        host.trace(format_args!("\n== {size:?} in {format:#x}, {planes:?}, up to {threads} threads\n"));
        host
    }

    /// With `TGL_FUZZ_TRACE` set, each call is printed before it is made.
    pub fn trace(&self, text: std::fmt::Arguments) {
        static IS_ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TGL_FUZZ_TRACE").is_some());
        if *IS_ON {
            eprint!("{text}");
        }
    }

    /// Notes what a call returned and wrote.
    pub fn end_call(&mut self, name: &str, result: &dyn Debug) {
        let outcome = format!("{result:?}");
        self.trace(format_args!(") -> {outcome}\n"));
        self.transcript.note(name, outcome.as_bytes());
        for output in std::mem::take(&mut self.arguments).outputs {
            self.transcript.note(name, &output);
        }
    }
}

/// 0 between `glBegin` and `glEnd`.
pub fn get_integer(name: GLenum) -> i32 {
    let mut value = 0;
    // SAFETY: every name that is passed has one value.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}
