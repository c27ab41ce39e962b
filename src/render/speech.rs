//! Which speech engine is in use, or why none is.

use super::reply::{Reply, Tone};
use super::words::quoted;
use crate::message::speech::{EngineKind, ListedVoice, SpeechFault, State};

/// The most voices that are named in one reply.
const MOST_VOICES: usize = 8;

fn name(engine: EngineKind) -> &'static str {
    match engine {
        EngineKind::SpeechDispatcher => "speech-dispatcher",
        EngineKind::Espeak => "espeak-ng",
        EngineKind::Tts => "the system's speech engine",
        EngineKind::Browser => "a voice on this device",
    }
}

pub fn fault(fault: &SpeechFault) -> Reply {
    let (engine, trouble) = match fault {
        SpeechFault::UnknownVoice(voice) => {
            return say!("There is no voice {}, so the default one speaks.", quoted(voice))
                .toned(Tone::Notice);
        }
        SpeechFault::NoLocalVoice => {
            return say!("No speech: this browser has no English voice on the device.")
                .toned(Tone::Notice);
        }
        SpeechFault::NoEngine if cfg!(target_os = "linux") => {
            return say!("No speech: no engine was found.\nInstall speech-dispatcher or espeak-ng, then type speech on.")
                .toned(Tone::Notice);
        }
        SpeechFault::NoEngine => (EngineKind::Tts, "did not start"),
        SpeechFault::Frozen(engine) => (*engine, "is not answering"),
        SpeechFault::Died(engine) => (*engine, "has stopped"),
        SpeechFault::NoAudio(engine) => (*engine, "cannot play sound"),
    };
    say!("No speech: {} {trouble}.\nType speech on to try again.", name(engine)).toned(Tone::Notice)
}

pub fn no_sound() -> Reply {
    say!("No sounds: the sound device is missing or not answering.").toned(Tone::Notice)
}

pub fn state(state: &State) -> Reply {
    let quiet =
        |why: &str| say!("Speech is quiet, because {why}.\nType speech on to hear it anyway.");
    match state {
        State::Off => say!("Speech is off. Type speech on to start it."),
        State::NotInteractive => quiet("this is not the prompt"),
        State::InPage => quiet("a screen reader may be running"),
        State::Remote => quiet("this is a remote session"),
        State::ScreenReader(reader) => quiet(&format!("the screen reader {reader} is running")),
        State::ScreenReaderGuessed => quiet("Windows reports a screen reader"),
        State::Connecting => say!("Speech is on, and its engine is starting."),
        State::Speaking(engine) => say!("Speech is on, through {}.", name(*engine)),
        State::Failed(failure) => fault(failure),
    }
}

/// Replies are in English, so those voices are named. espeak-ng's variants, which have a plus in
/// their names, would crowd out the rest.
pub fn voices(all: &[ListedVoice]) -> Reply {
    let is_english = |voice: &&ListedVoice| voice.language.split(['-', '_']).next() == Some("en");
    let names = all.iter().filter(is_english).map(|voice| voice.name.as_str());
    let names: Vec<_> = names.filter(|name| !name.contains('+')).take(MOST_VOICES).collect();
    let Some(example) = names.first() else {
        return say!("The speech engine has no English voice.");
    };
    let others = match all.len() - names.len() {
        0 => Reply::default(),
        others => say!("The engine has {others} more."),
    };
    say!("English voices: {}.", names.join("; "))
        + others
        + say!("To choose one, type set voice and its name, as in set voice {example}.")
}

pub fn no_voices(now: &State) -> Reply {
    match now {
        State::Connecting | State::Speaking(_) => {
            say!("The speech engine has not listed its voices yet; ask again in a moment.")
        }
        _ => say!("No speech engine is in use, so there are no voices to list.") + state(now),
    }
}

/// The last thing that is spoken before speech goes off.
pub fn parting() -> Reply {
    state(&State::Off)
}

/// It is spoken too, since a wrong guess leaves nothing to read it out.
pub fn quiet_on_a_guess() -> Reply {
    state(&State::ScreenReaderGuessed).toned(Tone::Notice)
}
