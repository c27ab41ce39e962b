//! `remember` and `recall`.

use rhai::Dynamic;

use super::builder::Api;
use crate::script::error::{Problem, RhaiResult};
use crate::script::memory::{SharedMemory, WorkingMemory};
use crate::script::{guard, memory_text};
use crate::sync::lock;

/// The running script's memory and its bound.
fn memory() -> RhaiResult<(SharedMemory, u64)> {
    let (memory, limit) = guard::with_frame(|frame| (frame.memory.clone(), frame.limits.memory))?;
    let memory = memory.ok_or(Problem::NoMemory)?;
    let unread = lock(&memory).unread.take();
    if let Some(address) = unread {
        let host = guard::host()?;
        // Reading the file counts against neither of the script's limits.
        let stored = guard::solve(|_| Ok(host.stored_memory(&address)))?;
        let keeps_state = lock(&memory).keeps_state;
        *lock(&memory) = WorkingMemory::starting_from(stored);
        lock(&memory).keeps_state = keeps_state;
    }
    Ok((memory, limit))
}

fn remember(key: Dynamic, value: Dynamic) -> RhaiResult<()> {
    let (memory, limit) = memory()?;
    let store = || {
        let (key, text) = (memory_text::write(&key, limit)?, memory_text::write(&value, limit)?);
        let fits = lock(&memory).set(&key, (!value.is_unit()).then_some(&text), limit);
        if fits { Ok(()) } else { Err(Problem::MemoryFull(limit)) }
    };
    Ok(guard::uncounted(store)??)
}

fn recall(key: Dynamic) -> RhaiResult<Dynamic> {
    let (memory, limit) = memory()?;
    let key = memory_text::write(&key, limit)?;
    let text = lock(&memory).get(&key).map(String::from);
    text.map_or(Ok(Dynamic::UNIT), |text| memory_text::read(&text))
}

pub(super) fn register(api: &mut Api) {
    api.function("remember", remember);
    api.function("recall", recall);
}
