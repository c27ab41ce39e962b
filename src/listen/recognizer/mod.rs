//! One utterance, to what it asks for.

mod files;
mod lexicon;
mod loudness;
mod prompts;
mod search;
#[cfg(test)]
mod tests;
mod verdict;
mod whisper;

use std::path::Path;

pub use files::{MODEL_FILES, MODEL_NAME, ModelFile, REVISION};
use search::Search;
use whisper::Whisper;

use super::{MAX_SECONDS, RATE};
use crate::command::SpeechReader;
use crate::message::Snapshot;
use crate::message::hearing::ModelFault;
use crate::message::listen::{ListenFault, Spoken};

/// It is allowed before any utterance. No reply may contain it, or nimvox could wake itself.
pub const WAKE_PHRASE: &str = "Simon says";

/// How many transcriptions are followed in any words, to show when something else was said.
const FREE_BEAMS: usize = 2;
/// Above this chance that nobody spoke, the sound is noise.
const NO_SPEECH: f32 = 0.6;
/// So it is above this one, if no words score as much as `FAINT_SCORE`.
const PERHAPS_NO_SPEECH: f32 = 0.1;
const FAINT_SCORE: f32 = -5.2;

/// Must an utterance begin with [`WAKE_PHRASE`]?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    Optional,
    Required,
}

/// A move may be illegal. Speech that lacks a required wake phrase counts as silence, and the wake
/// phrase alone is not understood, with no words.
pub type Heard = Result<Spoken, ListenFault>;

pub struct Recognizer {
    model: Whisper,
}

impl Recognizer {
    /// Checks and loads [`MODEL_FILES`] from this folder.
    pub fn load(folder: &Path) -> Result<Self, ModelFault> {
        Ok(Self { model: Whisper::load(folder)? })
    }

    /// Recognises one utterance, in mono at [`RATE`]. `is_stopped` is asked between tokens.
    pub fn hear(
        &self,
        samples: &[f32],
        wake: Wake,
        now: &Snapshot,
        is_stopped: &dyn Fn() -> bool,
    ) -> Heard {
        if samples.len() > MAX_SECONDS * RATE {
            return Err(ListenFault::TooLong { seconds: MAX_SECONDS });
        }
        let speech = loudness::spoken_part(samples).ok_or(ListenFault::Silence)?;
        let (vocabulary, seconds) = (&self.model.vocabulary, speech.len() as f32 / RATE as f32);
        let is_expected = &lexicon::allows;
        let search =
            Search { vocabulary, free_beams: FREE_BEAMS, is_expected, seconds, is_stopped };
        let mut decoding = self.model.begin(&speech);
        let opening = decoding.open(&vocabulary.encode(&prompts::commands(now, wake)));
        let no_speech = opening.no_speech;
        if no_speech > NO_SPEECH {
            return Err(ListenFault::Silence);
        }
        let mut found = search.run(&mut decoding, opening).ok_or(ListenFault::Stopped)?;
        let best = found.first().map_or(f32::MIN, |best| best.score);
        if no_speech > PERHAPS_NO_SPEECH && best < FAINT_SCORE {
            return Err(ListenFault::Silence);
        }
        if wake == Wake::Required && !verdict::is_addressed(&found) {
            return Err(ListenFault::Silence);
        }
        if now.question.is_none() && verdict::could_be_pair(&found) {
            let opening = decoding.open(&vocabulary.encode(&prompts::pairs(wake)));
            let search =
                Search { free_beams: 0, is_expected: &verdict::could_begin_pair, ..search };
            let again = search.run(&mut decoding, opening).ok_or(ListenFault::Stopped)?;
            verdict::add_pairs(&mut found, again);
        }
        let reader = SpeechReader::new(now);
        verdict::decide(
            &found,
            &verdict::Expectation { wake, awaits_answer: awaits_answer(now), reader },
        )
    }
}

/// Is one number, or a yes or a no, a whole line just now? With one pile left, a number is a move.
fn awaits_answer(now: &Snapshot) -> bool {
    let piles = now.position().nim_piles().unwrap_or_default();
    now.question.is_some() || now.in_lesson() || piles.iter().filter(|&&size| size > 0).count() == 1
}
