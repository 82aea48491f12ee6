//! Runs a program in one mode, and notes everything that the host sees.

use tgl::ffi::*;

use super::dice::Dice;
use super::host::Screen;
use super::objects::Objects;
use super::program::{Call, Program};
use super::texture_state::UNITS;
use crate::support::page::COLOR_FORMATS;
use crate::support::*;

#[derive(Clone, Copy, Debug)]
pub struct Mode {
    pub dirty_rects: bool,
    pub threads: i32,
    pub simd: i32,
    /// Renders after every call, and writes every page whole.
    pub immediate: bool,
}

impl Mode {
    pub const REFERENCE: Self =
        Self { dirty_rects: false, threads: 1, simd: TGL_SIMD_BASELINE, immediate: true };

    /// Each SIMD level of the architecture, and each mix of the other options.
    pub fn all() -> Vec<Self> {
        let _context = TestContext::new(1, 1);
        let levels = [TGL_SIMD_AVX512, TGL_SIMD_AVX2, TGL_SIMD_SSE4_2, TGL_SIMD_NEON, TGL_SIMD_BASELINE];
        let levels = levels.into_iter().filter(|&level| tglSetOption(TGL_SIMD_LEVEL, level));
        let levels: Vec<i32> = levels.collect();
        let mixes =
            [(true, 1), (false, 4), (true, 4), (false, 1)].into_iter().zip(levels.into_iter().cycle());
        mixes
            .map(|((dirty_rects, threads), simd)| Self { dirty_rects, threads, simd, immediate: false })
            .collect()
    }
}

/// One present.
pub struct Present {
    pub size: [i32; 2],
    pub rects: Vec<TGLRect>,
    /// Only an immediate run reads this.
    pub picture: Vec<u32>,
}

#[derive(Default)]
pub struct Transcript {
    /// What was looked at and when, the values in one of its rows, and the values.
    sights: Vec<(String, usize, Vec<u32>)>,
    pub presents: Vec<Present>,
    pub tiles_drawn: u64,
    pub tiles_skipped: u64,
}

impl Transcript {
    pub fn note<T: Into<u32>>(&mut self, what: &str, rows: i32, values: Vec<T>) {
        let label = format!("{what} after {} presents", self.presents.len());
        self.sights.push((label, values.len() / rows as usize, values.into_iter().map(Into::into).collect()));
    }

    pub fn check(&self, reference: &Self) -> Result<(), String> {
        assert_eq!(self.sights.len(), reference.sights.len());
        for ((label, width, seen), (.., expected)) in self.sights.iter().zip(&reference.sights) {
            compare(label, *width, seen, expected)?;
        }
        let (mut copy, mut last_size) = (Vec::new(), [0; 2]);
        for (number, (Present { size, rects, .. }, Present { picture, .. })) in
            self.presents.iter().zip(&reference.presents).enumerate()
        {
            if std::mem::replace(&mut last_size, *size) != *size {
                copy = picture.iter().map(|color| !color).collect();
            }
            let mut covered = vec![false; picture.len()];
            for place in pixels_of(rects, size[0]) {
                if std::mem::replace(&mut covered[place], true) {
                    return Err(format!("the rectangles of present {number} overlap"));
                }
                copy[place] = picture[place];
            }
            compare(
                &format!("a copy from the rectangles of present {number}"),
                size[0] as usize,
                &copy,
                picture,
            )?;
        }
        Ok(())
    }
}

fn compare(label: &str, width: usize, seen: &[u32], expected: &[u32]) -> Result<(), String> {
    let mut wrong = seen.iter().zip(expected).enumerate().filter(|(_, (seen, expected))| seen != expected);
    let Some((place, (seen, expected))) = wrong.next() else { return Ok(()) };
    let (x, y, count) = (place % width, place / width, wrong.count() + 1);
    Err(format!("{label} has {count} wrong values, first at ({x}, {y}): {seen:#x} for {expected:#x}"))
}

/// Everything that an action can use. The context comes first, so that it is destroyed before its pages.
pub struct Scene {
    pub context: TestContext,
    pub mode: Mode,
    pub objects: Objects,
    pub screen: Screen,
    pub transcript: Transcript,
    /// The frame's queries are named from 1 to this.
    queries: GLuint,
}

impl Scene {
    fn new(mode: Mode, seed: u64) -> Self {
        let dice = &mut Dice::new(seed, [1; 2]);
        let [width, height] = random_size(dice);
        let attributes = [(GL_DEPTH_BITS, 24), (GL_STENCIL_BITS, 8), (GL_ACCUM_RED_BITS, 16)]
            .map(|(name, bits)| (name, if dice.one_in(8) { 0 } else { bits }));
        let any_format = dice.pick(&COLOR_FORMATS);
        let context =
            TestContext::with(width, height, dice.pick(&[TGL_FORMAT_BGRA8888, any_format]), &attributes);
        assert!(tglSetOption(TGL_DIRTY_RECTS, mode.dirty_rects.into()));
        assert!(tglSetOption(TGL_THREADS, mode.threads) && tglSetOption(TGL_SIMD_LEVEL, mode.simd));
        context.use_pixel_coordinates();
        if !dice.one_in(4) {
            glEnable(GL_DEPTH_TEST);
            glDepthFunc(dice.pick(&[GL_LESS, GL_LEQUAL]));
        }
        dice.size = [width, height];
        let (objects, screen) = (Objects::new(dice), Screen::new(&context, dice));
        assert_no_error();
        Self { context, mode, objects, screen, transcript: Transcript::default(), queries: 0 }
    }

    fn dice(&self, seed: u64) -> Dice {
        Dice::new(seed, [self.context.width, self.context.height])
    }

    fn perform(&mut self, call: &Call) {
        let ((name, action), seed) = call.action;
        let is_scoped = !call.lasting && !call.settings.is_empty();
        if is_scoped {
            glPushAttrib(GL_ALL_ATTRIB_BITS);
        }
        for &((name, setting), seed) in &call.settings {
            setting(&mut self.dice(seed));
            assert_eq!(glGetError(), GL_NO_ERROR, "{name}: {}", error_message());
        }
        if call.counted {
            self.queries += 1;
            glBeginQuery(GL_SAMPLES_PASSED, self.queries);
        }
        action(self, &mut self.dice(seed));
        if call.counted {
            glEndQuery(GL_SAMPLES_PASSED);
        }
        if is_scoped {
            glPopAttrib();
        }
        self.reset_matrices();
        assert_eq!(glGetError(), GL_NO_ERROR, "{name}: {}", error_message());
        if self.mode.immediate {
            own_surface();
        }
    }

    fn reset_matrices(&self) {
        glMatrixMode(GL_TEXTURE);
        for unit in UNITS.rev() {
            glActiveTexture(unit);
            glLoadIdentity();
        }
        self.context.use_pixel_coordinates();
    }

    fn end_frame(&mut self, seed: u64) {
        self.present(&mut self.dice(seed));
        let counts = (1..=std::mem::take(&mut self.queries)).map(query_result).collect();
        self.transcript.note("the queries", 1, counts);
    }
}

/// Mostly small, for speed, and now and then large enough for threads to share a frame.
pub fn random_size(dice: &mut Dice) -> [i32; 2] {
    match dice.index(12) {
        0 => [dice.int(1..=40), dice.int(1..=40)],
        1 => [dice.int(400..=520), dice.int(300..=400)],
        2 => [192, 128],
        _ => [dice.int(130..=260), dice.int(90..=170)],
    }
}

pub fn run(program: &Program, mode: Mode) -> Transcript {
    let mut scene = Scene::new(mode, program.setup);
    for frame in &program.frames {
        frame.calls.iter().for_each(|call| scene.perform(call));
        scene.end_frame(frame.present);
    }
    scene.finish_frames(0);
    scene.note_planes(GL_ALL_ATTRIB_BITS);
    assert_no_error();
    scene.transcript
}
