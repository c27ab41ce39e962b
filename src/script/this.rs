//! A policy's `this`, from move to move.
//!
//! Each move leaves a [`KeptThis`]. In a match nothing else holds it, so the next move changes it in
//! place, at a cost that does not depend on its size. A game that can be undone holds every one, so
//! the next move changes a copy. A game from a file starts with a [`StoredThis`].

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use rhai::{Dynamic, Map};

use super::error::{Entry, Problem, ScriptError};
use super::guard::{self, CallSetup};
use super::lasting::{self, Survey};
use super::memory_text::{self, is_storable};
use super::program::Program;
use super::stack::on_deep_stack;
use crate::game::Move;
use crate::player::Memory;
use crate::sync::lock;

/// The bytes of surveying that each call pays for, besides what it has changed.
const SURVEY_PER_CALL: u64 = 1024;
/// The most bytes of `this` that are written at each move.
const MAX_STORED: u64 = 256 << 10;
const BLANK: &str = r#"{"map":{}}"#;

/// `this` as a save or a journal holds it.
pub struct StoredThis {
    owner: String,
    /// `None` if the file does not have it.
    text: Option<String>,
}

impl StoredThis {
    pub fn memory(owner: &str, text: Option<&str>) -> Memory {
        let is_sound = |text: &&str| serde_json::from_str(text).is_ok_and(is_storable);
        Some(Arc::new(Self { owner: owner.into(), text: text.filter(is_sound).map(String::from) }))
    }

    /// `None` if it is too large, or holds a move or a function, which would not read back exactly.
    pub fn text_of(memory: &Memory, owner: &str) -> Option<String> {
        if let Some(stored) = held::<Self>(memory).filter(|stored| stored.owner == owner) {
            return stored.text.clone();
        }
        let Some(kept) = held::<KeptThis>(memory).filter(|kept| kept.owner == owner) else {
            return Some(BLANK.into());
        };
        let mut value = lock(&kept.value);
        let map = &mut value.as_mut()?.map;
        let text = memory_text::write(map, MAX_STORED).ok()?;
        let mut has_move = false;
        map.deep_scan(|inner| has_move |= inner.is::<Move>());
        (!has_move).then_some(text)
    }
}

fn held<T: 'static>(memory: &Memory) -> Option<&T> {
    memory.as_deref()?.downcast_ref()
}

/// Did a file lack this `this`, or was it let go to save memory?
pub fn is_this_lost(memory: &Memory) -> bool {
    held::<StoredThis>(memory).is_some_and(|stored| stored.text.is_none())
        || held::<KeptThis>(memory).is_some_and(|kept| lock(&kept.value).is_none())
}

struct KeptThis {
    /// The script's address. `this` belongs to the file, not to its text, so it outlasts an edit.
    owner: String,
    /// `None` once [`UndoCopies`] has let it go.
    value: Mutex<Option<This>>,
}

struct This {
    map: Dynamic,
    /// Followed by the allocator's count, and put right by each survey.
    bytes: u64,
    /// The bytes of surveying that have been paid for since the last survey.
    unsurveyed: u64,
}

impl Drop for This {
    /// Between surveys, the value may be nested too deeply to drop on an ordinary stack.
    fn drop(&mut self) {
        if self.unsurveyed > 0 {
            on_deep_stack(|| self.map = Dynamic::UNIT);
        }
    }
}

impl This {
    fn is_blank(&self) -> bool {
        self.map.as_map_ref().is_ok_and(|map| map.is_empty())
    }

    /// Calls the script, with this counted as its memory. A `stored` text is read into it first.
    fn call(&mut self, call: ThisCall, stored: Option<&str>) -> Result<Dynamic, ScriptError> {
        let ThisCall { program, entry, argument, setup } = call;
        program.guarded(entry, setup, || {
            guard::charge(self.bytes)?;
            if let Some(text) = stored {
                self.map = memory_text::read(text)?;
            }
            self.unsurveyed += SURVEY_PER_CALL;
            let answer = program.call(entry, Some(&mut self.map), (argument,))?;
            let used = if self.is_blank() { 0 } else { guard::with_frame(|frame| frame.used())? };
            self.unsurveyed += 2 * used.abs_diff(std::mem::replace(&mut self.bytes, used));
            if self.unsurveyed >= used {
                (self.bytes, self.unsurveyed) = (Survey::of([&self.map])?.bytes, 0);
            }
            Ok(answer)
        })
    }
}

/// The values that are kept only for `undo`, oldest first, with their sizes and the sum of those.
#[derive(Default)]
pub(super) struct UndoCopies {
    kept: VecDeque<(Weak<KeptThis>, u64)>,
    bytes: u64,
}

impl UndoCopies {
    /// Lets the oldest go until the rest fit in `limit`. The newest always stays.
    fn add(&mut self, this: &Arc<KeptThis>, bytes: u64, limit: u64) {
        while self.bytes + bytes > limit
            && let Some((oldest, size)) = self.kept.pop_front()
        {
            self.bytes -= size;
            if let Some(oldest) = oldest.upgrade().filter(|oldest| !Arc::ptr_eq(oldest, this)) {
                *lock(&oldest.value) = None;
            }
        }
        self.kept.push_back((Arc::downgrade(this), bytes));
        self.bytes += bytes;
    }
}

/// A call of `choose` or `game_over`.
pub(super) struct ThisCall<'a> {
    pub program: &'a Program,
    pub entry: Entry,
    pub argument: Dynamic,
    pub setup: CallSetup<'a>,
}

/// Makes the call with the `this` that `memory` holds. Gives the answer, and the memory after it.
pub(super) fn call(
    call: ThisCall,
    memory: &Memory,
    copies: &Mutex<UndoCopies>,
) -> Result<(Dynamic, Memory), ScriptError> {
    let (program, entry) = (call.program, call.entry);
    let owner = &program.script.address;
    let is_shared = memory.as_ref().is_some_and(|kept| Arc::strong_count(kept) > 1);
    let kept = memory.clone().and_then(|kept| kept.downcast::<KeptThis>().ok());
    let mut this = This { map: Map::new().into(), bytes: 0, unsurveyed: 0 };
    if let Some(kept) = kept.filter(|kept| kept.owner == *owner) {
        let mut value = lock(&kept.value);
        let old = value.as_mut().ok_or_else(|| program.error(entry, Problem::ThisLetGo))?;
        if !is_shared {
            return Ok((old.call(call, None)?, memory.clone()));
        }
        (this.map, this.bytes) = (lasting::copy(&old.map), old.bytes);
        drop(value);
        lock(copies).add(&kept, this.bytes, program.limits().memory);
    }
    let stored = held::<StoredThis>(memory).filter(|stored| stored.owner == *owner);
    let answer = this.call(call, stored.and_then(|stored| stored.text.as_deref()))?;
    let keep =
        |this| Arc::new(KeptThis { owner: owner.clone(), value: Mutex::new(Some(this)) }) as _;
    Ok((answer, Some(this).filter(|this| !this.is_blank()).map(keep)))
}
