//! What the host saw in the reference run, against which the other is checked as it goes.

use std::collections::VecDeque;

use tgl::ffi::TGLRect;

use crate::screen::Picture;

#[derive(Default)]
pub struct Transcript {
    is_expected: bool,
    sights: VecDeque<Vec<u8>>,
    /// One for each present. The other run does not look, since looking makes the renderer catch up.
    pictures: Vec<Picture>,
}

impl Transcript {
    pub fn into_expected(self) -> Self {
        Self { is_expected: true, ..self }
    }

    pub fn is_reference(&self) -> bool {
        !self.is_expected
    }

    pub fn note(&mut self, what: &str, seen: &[u8]) {
        if self.is_reference() {
            return self.sights.push_back(seen.to_vec());
        }
        let expected = self.sights.pop_front().expect("the reference run saw as much");
        if seen != expected {
            let place = seen.iter().zip(&expected).take_while(|(seen, expected)| seen == expected).count();
            let [seen, expected] = [seen, &expected].map(|bytes| &bytes[place..bytes.len().min(place + 16)]);
            panic!("{what} differs from byte {place}: {seen:02x?} for {expected:02x?}");
        }
    }

    pub fn note_picture(&mut self, look: impl FnOnce() -> Picture) {
        if self.is_reference() {
            self.pictures.push(look());
        }
    }

    /// A host that copies only `rects` after a present must end up with its picture.
    pub fn check_rects(&self, present: usize, rects: &[TGLRect]) {
        let picture = &self.pictures[present];
        let earlier = present.checked_sub(1).map(|earlier| &self.pictures[earlier]);
        let mut copy = match earlier.filter(|earlier| earlier.layout == picture.layout) {
            Some(earlier) => earlier.bytes.clone(),
            None => picture.bytes.iter().map(|byte| !byte).collect(),
        };
        picture.layout.copy(rects, &picture.bytes, &mut copy);
        assert!(copy == picture.bytes, "present {present} changed pixels outside {rects:?}");
    }
}
