//! Meshes of draw calls that read only buffer objects.
//!
//! A call that comes again in a later frame, with the same versions and pointers, gets a stored mesh. From then
//! on it is neither converted nor hashed. Streamed data never comes again, so it costs one key.

use std::hash::Hash;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::Arrays;
use super::convert::{DrawCall, Elements};
use super::pointers::Source;
use crate::base::{Fingerprint, Fingerprinter};
use crate::frame::{Attributes, Slot};
use crate::gl::GlResult;
use crate::gl::vertices::{Current, StoredDraws};

/// An entry goes when the recorder has restarted this often without it, or at most twice as often.
const LIFETIME: u64 = 64;
/// Streamed calls add keys for two lifetimes. With room for these, a few of them never make the table grow.
const FIRST_ENTRIES: usize = 1 << 10;
const MAX_ENTRIES: usize = 1 << 15;
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct MeshCache {
    entries: FxHashMap<Fingerprint, Entry>,
    bytes: usize,
    last_sweep: u64,
    fingerprinter: Fingerprinter,
}

struct Entry {
    last_used: u64,
    draws: Option<StoredDraws>,
}

pub enum Lookup {
    Found(StoredDraws),
    /// The call repeats, and there is room for its mesh.
    Wanted(Fingerprint),
    Passing,
}

/// What identifies the bytes of `source`, if it is in a buffer object.
fn identity(source: &Source) -> GlResult<Option<impl Hash + use<>>> {
    source.read(|_, version| Some((version?, source.pointer)))
}

impl MeshCache {
    /// `now` is the recorder's generation.
    pub fn look_up(
        &mut self,
        arrays: &Arrays,
        call: &DrawCall,
        layout: Attributes,
        now: u64,
    ) -> GlResult<Lookup> {
        let Some(key) = self.key(arrays, call, layout)? else { return Ok(Lookup::Passing) };
        if now - self.last_sweep >= LIFETIME {
            self.retain(now, |entry| now - entry.last_used < LIFETIME);
        }
        let Some(entry) = self.entries.get_mut(&key) else {
            self.note(key, now);
            return Ok(Lookup::Passing);
        };
        let repeats = std::mem::replace(&mut entry.last_used, now) != now;
        let most_bytes = call.count.saturating_mul(layout.len() * size_of::<Slot>());
        Ok(match &entry.draws {
            Some(draws) => Lookup::Found(draws.clone()),
            None if repeats && self.bytes.saturating_add(most_bytes) <= MAX_BYTES => Lookup::Wanted(key),
            None => Lookup::Passing,
        })
    }

    /// Fills the entry that a look-up wanted.
    pub fn store(&mut self, key: Fingerprint, draws: &StoredDraws) {
        if let Some(entry) = self.entries.get_mut(&key) {
            self.bytes += draws.mesh.mesh.bytes();
            entry.draws = Some(draws.clone());
        }
    }

    fn key(&mut self, arrays: &Arrays, call: &DrawCall, layout: Attributes) -> GlResult<Option<Fingerprint>> {
        let mut sources = ArrayVec::<_, { Attributes::COUNT }>::new();
        for array in Current::members(layout).map(|attribute| arrays.array(attribute)) {
            let Some(identity) = identity(&array.source)? else { return Ok(None) };
            sources.push((identity, array.format, array.stride()));
        }
        let elements = match &call.elements {
            Elements::From(first) => (*first, None),
            Elements::Listed(scalar, source) => match identity(source)? {
                Some(identity) => (0, Some((*scalar, identity))),
                None => return Ok(None),
            },
        };
        Ok(Some(self.fingerprinter.of(&(call.mode, call.count, elements, layout, sources))))
    }

    /// Remembers a call's first coming. A full table is cleared of such entries, at most once a frame.
    fn note(&mut self, key: Fingerprint, now: u64) {
        if self.entries.len() >= MAX_ENTRIES && self.last_sweep != now {
            self.retain(now, |entry| entry.draws.is_some() && now - entry.last_used < LIFETIME);
        }
        let room = if self.entries.is_empty() { FIRST_ENTRIES } else { 1 };
        if self.entries.len() < MAX_ENTRIES && self.entries.try_reserve(room).is_ok() {
            self.entries.insert(key, Entry { last_used: now, draws: None });
        }
    }

    fn retain(&mut self, now: u64, keep: impl Fn(&Entry) -> bool) {
        self.entries.retain(|_, entry| keep(entry));
        let meshes = self.entries.values().filter_map(|entry| entry.draws.as_ref());
        self.bytes = meshes.map(|draws| draws.mesh.mesh.bytes()).sum();
        self.last_sweep = now;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::frame::PrimitiveMode;
    use crate::gl::constants::*;
    use crate::gl::vertices::ClientPointer;
    use crate::gl::vertices::arrays::Converter;
    use crate::gl::vertices::buffers::Buffer;

    const CALL: DrawCall = DrawCall { mode: PrimitiveMode::Points, count: 1, elements: Elements::From(0) };

    #[test]
    fn a_call_is_kept_from_its_second_frame_until_it_changes_or_goes_unused() {
        let (buffer, mut arrays) = (Arc::new(Buffer::new(1)), Arrays::default());
        let upload = |bytes: &[u8; 8]| buffer.specify(8, GL_STATIC_DRAW, |_| Ok(bytes)).unwrap();
        *arrays.binding(GL_ARRAY_BUFFER).unwrap() = Some(buffer.clone());
        arrays.set_interleaved(GL_V2F, 0, ClientPointer::default()).unwrap();
        let (mut cache, layout) = (MeshCache::default(), Attributes::POSITION);
        let mut look_up = |now| match cache.look_up(&arrays, &CALL, layout, now).unwrap() {
            Lookup::Found(_) => "found",
            Lookup::Passing => "passing",
            Lookup::Wanted(key) => {
                let mesh = Converter::default().whole_call(&arrays, &CALL, layout).unwrap();
                cache.store(key, &StoredDraws::new(mesh, layout));
                "stored"
            }
        };
        upload(&[1; 8]);
        assert_eq!([0, 0, 1, 1, 2].map(&mut look_up), ["passing", "passing", "stored", "found", "found"]);
        upload(&[1; 8]);
        assert_eq!(look_up(3), "found");
        upload(&[2; 8]);
        assert_eq!([4, 5, 5 + LIFETIME].map(&mut look_up), ["passing", "stored", "passing"]);
        assert_eq!((cache.entries.len(), cache.bytes), (1, 0));
    }
}
