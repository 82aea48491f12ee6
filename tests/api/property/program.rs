//! Random sequences of frames, as data.

use std::fmt::{self, Display};

use super::dice::Dice;
use super::run::Scene;
use super::{Entry, draws, host, objects, pixel_actions, state, table, texture_state};

pub type Action = Entry<fn(&mut Scene, &mut Dice)>;
pub type Setting = Entry<fn(&mut Dice)>;

/// How a frame begins.
const BACKGROUNDS: &[Action] = table![
    pixel_actions::clear_all,
    pixel_actions::clear_all,
    pixel_actions::clear_some,
    draws::backdrop,
    pixel_actions::blit_backdrop
];

/// Settings, and then an action under them. Each has the seed of its arguments.
#[derive(Clone)]
pub struct Call {
    pub settings: Vec<(Setting, u64)>,
    pub action: (Action, u64),
    /// Whether the settings stay for later calls.
    pub lasting: bool,
    /// Whether an occlusion query surrounds it.
    pub counted: bool,
}

impl Call {
    fn bare(actions: &[Action], dice: &mut Dice) -> Self {
        Self {
            settings: Vec::new(),
            action: (dice.pick(actions), dice.seed()),
            lasting: false,
            counted: false,
        }
    }

    fn random(dice: &mut Dice) -> Self {
        let actions = match dice.index(20) {
            0..11 => draws::ALL,
            11..17 => pixel_actions::ALL,
            17..19 => objects::CHANGES,
            _ => host::LOOKS,
        };
        let settings = (0..dice.pick(&[0, 1, 2, 3, 5, 9])).map(|_| random_setting(dice)).collect();
        Self { settings, lasting: dice.one_in(16), counted: dice.one_in(20), ..Self::bare(actions, dice) }
    }
}

fn random_setting(dice: &mut Dice) -> (Setting, u64) {
    let settings = dice.pick(&[state::VERTEX, state::FRAGMENT, state::FRAGMENT, texture_state::ALL]);
    (dice.pick(settings), dice.seed())
}

#[derive(Clone)]
pub struct Frame {
    pub calls: Vec<Call>,
    /// Decides where and how the frame is presented.
    pub present: u64,
}

#[derive(Clone)]
pub struct Program {
    /// Decides the context, the pages and the first contents of every object.
    pub setup: u64,
    pub frames: Vec<Frame>,
}

impl Program {
    pub fn generate(seed: u64) -> Self {
        let dice = &mut Dice::new(seed, [1; 2]);
        let mut calls = new_picture(dice);
        let frames = (0..20).map(|_| {
            match dice.index(16) {
                0 => calls = new_picture(dice),
                1..7 => {}
                _ => change_a_little(&mut calls, dice),
            }
            // What happens in this frame alone.
            let mut calls = if dice.one_in(30) { Vec::new() } else { calls.clone() };
            for actions in [host::EVENTS, host::LOOKS, objects::CHANGES] {
                if dice.one_in(5) {
                    let anywhere = dice.index(calls.len() + 1);
                    calls.insert(dice.pick(&[0, anywhere, calls.len()]), Call::bare(actions, dice));
                }
            }
            Frame { calls, present: dice.seed() }
        });
        Self { frames: frames.collect(), setup: dice.seed() }
    }

    /// Removes every frame, call and setting without which the program still `fails`.
    pub fn shrink(&mut self, fails: impl Fn(&Self) -> bool) {
        self.thin(|program| &mut program.frames, &fails);
        for frame in 0..self.frames.len() {
            self.thin(|program| &mut program.frames[frame].calls, &fails);
            for call in 0..self.frames[frame].calls.len() {
                self.thin(|program| &mut program.frames[frame].calls[call].settings, &fails);
            }
        }
    }

    fn thin<T>(&mut self, list: impl Fn(&mut Self) -> &mut Vec<T>, fails: &impl Fn(&Self) -> bool) {
        for place in (0..list(self).len()).rev() {
            let item = list(self).remove(place);
            if !fails(self) {
                list(self).insert(place, item);
            }
        }
    }
}

fn new_picture(dice: &mut Dice) -> Vec<Call> {
    let mut calls = Vec::from_iter((!dice.one_in(6)).then(|| Call::bare(BACKGROUNDS, dice)));
    calls.extend((0..dice.int(2..=12)).map(|_| Call::random(dice)));
    calls
}

fn change_a_little(calls: &mut Vec<Call>, dice: &mut Dice) {
    let [place, other] = [(); 2].map(|()| dice.index(calls.len()));
    let call = &mut calls[place];
    match dice.index(13) {
        0..3 if !call.settings.is_empty() => {
            let setting = dice.index(call.settings.len());
            call.settings[setting].1 = dice.seed();
        }
        0..4 => call.settings.push(random_setting(dice)),
        4 => call.action.1 = dice.seed(),
        5 => call.settings.clear(),
        6..9 => call.settings.push((dice.pick(state::MOVES), dice.seed())),
        9 => calls.swap(place, other),
        10 => calls.insert(other, calls[place].clone()),
        11 if calls.len() > 1 => drop(calls.remove(place)),
        _ => calls.insert(place, Call::random(dice)),
    }
}

impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, frame) in self.frames.iter().enumerate() {
            writeln!(out, "frame {number}")?;
            for Call { settings, action: ((action, _), seed), lasting, counted } in &frame.calls {
                write!(out, "  {action} #{:04x}", *seed as u16)?;
                settings
                    .iter()
                    .try_for_each(|((name, _), seed)| write!(out, ", {name} #{:04x}", *seed as u16))?;
                writeln!(
                    out,
                    "{}{}",
                    if *lasting { ", lasting" } else { "" },
                    if *counted { ", counted" } else { "" }
                )?;
            }
        }
        Ok(())
    }
}
