//! Turns bytes into a program.
//!
//! Skipping goes wrong when a frame is nearly the same as the last one, which independent random frames never
//! are. So the bytes describe a few *pictures*, each a list of steps, and each picture is drawn for a run of
//! frames in which it changes only a little.
//!
//! The bytes are cut into seeds of [`SEED_BYTES`]. The first seed sets up the context. Each later one adds a
//! step to the current picture, unless its first byte is [`END_OF_PICTURE`] or more: such a seed ends the
//! picture, and decides how it is animated.

use crate::program::{
    NamedAction, NamedSetter, Program, ProgramFrame, ProgramStep, SeededSetter, Vocabulary,
};
use crate::random::{RandomSource, SEED_BYTES, Seed};
use crate::{display, entry_points, scenes};

const END_OF_PICTURE: u8 = 240;

/// These keep the honest work of any program far below the fuzzer's time limit.
const MAX_FRAMES: usize = 48;
const MAX_STEPS: usize = 400;

impl Program {
    /// The program that the property test knows by this number.
    pub fn from_number(number: u64) -> Self {
        let mut generator = fastrand::Rng::with_seed(number);
        let mut first_bytes = vec![generator.u8(..)];
        for _ in 0..generator.u8(1..=3) {
            for _ in 0..generator.u8(2..=12) {
                first_bytes.push(generator.u8(..END_OF_PICTURE));
            }
            first_bytes.push(END_OF_PICTURE);
        }
        let mut bytes = Vec::new();
        for first_byte in first_bytes {
            bytes.push(first_byte);
            bytes.extend((1..SEED_BYTES).map(|_| generator.u8(..)));
        }
        Self::from_bytes(&bytes).expect("there is a first seed")
    }

    /// Any bytes make a program, if there are at least [`SEED_BYTES`] of them.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (first, rest) = bytes.as_chunks::<SEED_BYTES>().0.split_first()?;
        let setup = Seed::from_bytes(first);
        let vocabulary = if first[0] % 2 == 0 { Vocabulary::Scenes } else { Vocabulary::EntryPoints };

        let uses_objects = structure_of(setup).one_in(2);

        let mut frames = Vec::new();
        for seeds in rest.split_inclusive(|seed| seed[0] >= END_OF_PICTURE) {
            let steps = seeds.iter().filter(|seed| seed[0] < END_OF_PICTURE);
            let steps =
                steps.map(|seed| random_step(vocabulary, uses_objects, Seed::from_bytes(seed))).collect();
            let random = structure_of(Seed::from_bytes(&seeds[seeds.len() - 1]));
            Animator { vocabulary, uses_objects, steps, random, frames: &mut frames }.animate();
        }

        let mut step_count = 0;
        frames.truncate(MAX_FRAMES);
        frames.retain(|frame| {
            step_count += frame.steps.len();
            step_count <= MAX_STEPS
        });
        Some(Self { vocabulary, setup, frames })
    }
}

/// Choices about the shape of a program. They ignore the seed's offsets, which thus adjust only arguments.
fn structure_of(seed: Seed) -> RandomSource {
    RandomSource::new(Seed::new(!seed.number), [1; 2])
}

/// `uses_objects` lets a scene's step draw on framebuffer objects, or use what they hold.
fn random_step(vocabulary: Vocabulary, uses_objects: bool, seed: Seed) -> ProgramStep {
    if vocabulary == Vocabulary::EntryPoints {
        return ProgramStep::new(entry_points::ANY_CALLS, seed);
    }
    let random = &mut structure_of(seed);
    let kind = random.index(if uses_objects { 32 } else { 24 });
    let actions = match kind {
        24..26 => scenes::BACKGROUNDS,
        26.. => scenes::TARGET_USES,
        0..8 => scenes::SHAPES,
        8..14 => scenes::EDITABLE,
        14..20 => scenes::PIXELS,
        20..22 => scenes::OBJECT_CHANGES,
        _ => display::LOOKS,
    };
    let mut step = ProgramStep::new(random.pick(actions), seed);
    for _ in 0..random.pick(&[0, 0, 1, 2, 3, 5, 9]) {
        step.setters.push(random_setter(random));
    }
    step.keeps_state = random.one_in(16);
    step.has_query = random.one_in(20);
    let draws = !(20..24).contains(&kind);
    step.target =
        (uses_objects && draws && random.one_in(if kind < 26 { 2 } else { 4 })).then(|| random.seed());
    step
}

fn seeded(setters: &[NamedSetter], random: &mut RandomSource) -> SeededSetter {
    SeededSetter { setter: random.pick(setters), seed: random.seed() }
}

fn random_setter(random: &mut RandomSource) -> SeededSetter {
    let setters = random.pick(scenes::SETTER_TABLES);
    seeded(setters, random)
}

/// Makes one picture into a run of frames.
struct Animator<'a> {
    vocabulary: Vocabulary,
    /// Whether steps may use framebuffer objects.
    uses_objects: bool,
    /// The picture, as the next frame will draw it.
    steps: Vec<ProgramStep>,
    random: RandomSource,
    /// The program's frames so far.
    frames: &'a mut Vec<ProgramFrame>,
}

impl Animator<'_> {
    fn animate(mut self) {
        match (self.vocabulary, self.random.index(10)) {
            (Vocabulary::Scenes, 0) => self.change_everything(),
            (Vocabulary::Scenes, 1) => self.move_camera(),
            _ => self.change_a_little_each_frame(),
        }
    }

    fn change_a_little_each_frame(&mut self) {
        // Without a background, each frame draws over the last.
        if !self.random.one_in(6) {
            let backgrounds = match self.vocabulary {
                Vocabulary::Scenes => scenes::BACKGROUNDS,
                Vocabulary::EntryPoints => entry_points::BACKGROUNDS,
            };
            let background = self.plain_step(backgrounds);
            self.steps.insert(0, background);
        }
        let mut earlier_steps = self.steps.clone();
        for _ in 0..self.random.pick(&[2, 4, 6, 9, 12, 18]) {
            self.add_frame_with_incidents();
            match self.random.index(16) {
                0..5 => {}
                // Going back to an earlier picture tests whatever the renderer remembers of it.
                5 => std::mem::swap(&mut self.steps, &mut earlier_steps),
                _ => {
                    earlier_steps.clone_from(&self.steps);
                    self.change_a_little();
                }
            }
        }
    }

    /// Changes the clear colour under a heavy picture for long enough that the renderer stops comparing
    /// frames, and then holds the picture nearly still until it has started again.
    fn change_everything(&mut self) {
        self.keep_few_steps_and_add_crowd();
        let busy_frames = self.random.int(4..=9);
        for frame in 0..20 {
            if frame < busy_frames {
                self.steps[0].seed = self.random.seed();
            } else if self.random.one_in(3) {
                self.change_a_little();
            }
            self.add_frame_with_incidents();
        }
    }

    /// Gives thousands of vertices a new matrix in each frame, until the renderer stops hashing them. The
    /// camera then stops for a few frames, and perhaps moves again.
    fn move_camera(&mut self) {
        self.keep_few_steps_and_add_crowd();
        let has_incidents = self.random.one_in(3);
        let crowd = &mut self.steps[1];
        crowd.setters.push(seeded(scenes::CAMERA_MOVES, &mut self.random));
        for _ in 0..self.random.int(1..=2) {
            let moving_frames = self.random.int(4..=6);
            for frame in 0..moving_frames + 3 {
                if frame < moving_frames {
                    self.steps[1].setters[0].seed = self.random.seed();
                } else if frame == moving_frames + 2 {
                    self.steps[1].edits.push(self.random.seed());
                }
                if has_incidents {
                    self.add_frame_with_incidents();
                } else {
                    self.add_frame(self.steps.clone());
                }
            }
        }
    }

    /// Starts the picture with a full clear and thousands of vertices, and keeps at most three other steps.
    fn keep_few_steps_and_add_crowd(&mut self) {
        self.steps.truncate(self.random.pick(&[0, 0, 2, 3]));
        let opening =
            scenes::CLEAR_AND_CROWD.iter().map(|&action| ProgramStep::new(action, self.random.seed()));
        self.steps.splice(0..0, opening);
    }

    fn plain_step(&mut self, actions: &[NamedAction]) -> ProgramStep {
        ProgramStep::new(self.random.pick(actions), self.random.seed())
    }

    fn add_frame(&mut self, steps: Vec<ProgramStep>) {
        self.frames.push(ProgramFrame { steps, present: self.random.seed() });
    }

    /// Adds a frame of the picture, perhaps with steps that happen in this frame alone, or with no picture.
    fn add_frame_with_incidents(&mut self) {
        let mut steps = if self.random.one_in(30) { Vec::new() } else { self.steps.clone() };
        // Each kind of incident comes in one of this many frames.
        let incidents: &[(usize, &[NamedAction])] = match self.vocabulary {
            Vocabulary::Scenes => &[
                (6, display::EVENTS),
                (6, display::LOOKS),
                (4, scenes::OBJECT_CHANGES),
                (40, scenes::OVERLOADS),
            ],
            Vocabulary::EntryPoints => &[(8, &[entry_points::ANY_CALLS])],
        };
        for &(odds, actions) in incidents {
            if self.random.one_in(odds) {
                let anywhere = self.random.index(steps.len() + 1);
                let index = self.random.pick(&[0, anywhere, anywhere, steps.len()]);
                steps.insert(index, self.plain_step(actions));
            }
        }
        self.add_frame(steps);
    }

    fn change_a_little(&mut self) {
        if self.steps.is_empty() {
            return;
        }
        if self.vocabulary == Vocabulary::Scenes && !self.random.one_in(3) {
            if !(self.random.one_in(2) && self.edit_data()) {
                self.change_state();
            }
            return;
        }
        let Self { vocabulary, uses_objects, steps, random, .. } = self;
        let index = random.index(steps.len());
        let other = random.index(steps.len());
        match random.index(7) {
            0 => steps[index].seed = random.seed(),
            1 | 2 => {
                let offsets = &mut steps[index].seed.offsets;
                let offset = &mut offsets[random.index(offsets.len())];
                *offset = offset.wrapping_add(1);
            }
            3 => steps.swap(index, other),
            4 => steps.insert(other, steps[index].clone()),
            5 if steps.len() > 1 => drop(steps.remove(index)),
            _ => steps.insert(index, random_step(*vocabulary, *uses_objects, random.seed())),
        }
    }

    /// Adds an edit to the data of some step. Returns false if no step has data that can be edited.
    fn edit_data(&mut self) -> bool {
        let steps = self.steps.iter_mut();
        let mut editable: Vec<_> = steps.filter(|step| scenes::EDITABLE.contains(&step.action)).collect();
        if editable.is_empty() {
            return false;
        }
        let index = self.random.index(editable.len());
        editable[index].edits.push(self.random.seed());
        true
    }

    fn change_state(&mut self) {
        let random = &mut self.random;
        let index = random.index(self.steps.len());
        let setters = &mut self.steps[index].setters;
        match random.index(8) {
            0..3 if !setters.is_empty() => {
                let setter = random.index(setters.len());
                setters[setter].seed = random.seed();
            }
            0..4 => setters.push(random_setter(random)),
            4 => setters.clear(),
            _ => setters.push(seeded(scenes::MOVES, random)),
        }
    }
}
