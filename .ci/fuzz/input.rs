//! The first byte chooses an entry point: lines, a position to solve, a file, a WAV file, a
//! script's memory, or a position and a move.

#![no_main]

#[path = "../../tests/support/invariants.rs"]
mod invariants;

#[global_allocator]
static ALLOCATOR: nimvox::CountingAllocator = nimvox::CountingAllocator;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((entry, bytes)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match entry {
        b'l' => invariants::lines(text.lines().take(20)),
        b's' => invariants::solving(&text),
        b'f' => invariants::file(tempfile::tempdir().unwrap().path(), bytes),
        b'w' => invariants::sound(tempfile::tempdir().unwrap().path(), bytes),
        b'm' => invariants::memory(tempfile::tempdir().unwrap().path(), bytes),
        _ => {
            let (position, chosen) = text.split_once('\n').unwrap_or((&text, "1.1"));
            invariants::notation(position, chosen);
        }
    }
});
