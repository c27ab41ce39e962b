//! The settings, their names and the values that each takes.

use std::time::Duration;

use crate::english::plain_tokens;
pub use crate::machine::threads::MAX_THREADS;
use crate::machine::{system, threads};
use crate::script::Limits;
use crate::solver::Budget;
use crate::text::{Token, fold, trim};

/// When to speak, or to play sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum SoundMode {
    /// Only at a local prompt. Speech also gives way to a screen reader, which says the same.
    Auto,
    /// Always.
    On,
    /// Never.
    Off,
}

/// How speech sounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// From -100 to 100, where 0 is the engine's usual pace.
    pub rate: i8,
    /// From 0 to 100; `None` leaves the engine's own.
    pub volume: Option<u8>,
    /// A voice's name or a language code; `None` is the engine's default.
    pub name: Option<String>,
}

/// How typing is spoken. Unless it is off, so are deleting, moving, recalling and completing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Echo {
    Characters,
    Words,
    Both,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Color {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Speech,
    Rate,
    Volume,
    Voice,
    Sounds,
    Model,
    Wording,
    Echo,
    Pictures,
    Squares,
    Color,
    Opponent,
    Start,
    Pause,
    Memory,
    Threads,
    ScriptTime,
    ScriptMemory,
}

/// Each key's own name comes first.
const NAMES: [(Key, &[&str]); 18] = [
    (Key::Speech, &["speech", "mode", "speech-mode"]),
    (Key::Rate, &["rate", "speech-rate", "speed"]),
    (Key::Volume, &["volume", "speech-volume"]),
    (Key::Voice, &["voice", "speech-voice"]),
    (Key::Sounds, &["sounds", "sound"]),
    (Key::Model, &["model"]),
    (Key::Wording, &["wording"]),
    (Key::Echo, &["echo"]),
    (Key::Pictures, &["pictures"]),
    (Key::Squares, &["squares"]),
    (Key::Color, &["color", "colour"]),
    (Key::Opponent, &["opponent"]),
    (Key::Start, &["start"]),
    (Key::Pause, &["pause"]),
    (Key::Memory, &["memory", "solver-memory", "m"]),
    (Key::Threads, &["threads", "solver-threads"]),
    (Key::ScriptTime, &["script-time"]),
    (Key::ScriptMemory, &["script-memory"]),
];

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(key, _)| key)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    /// Does each player have their own? The others describe the machine.
    pub fn is_personal(self) -> bool {
        use Key::{Color, Memory, Model, ScriptMemory, ScriptTime, Threads};
        !matches!(self, Model | Color | Memory | Threads | ScriptTime | ScriptMemory)
    }

    pub fn parse(name: &str) -> Option<Self> {
        let name = fold(name).replace(['_', ' ', '.'], "-");
        NAMES.into_iter().find(|(_, names)| names.contains(&&*name)).map(|(key, _)| key)
    }
}

/// A setting's value as it is stored and said.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub enum Stored {
    Text(String),
    Number(f64),
    Switch(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub speech: SoundMode,
    pub voice: Voice,
    pub sounds: SoundMode,
    /// The folder of the model that recognises speech. `None` is the usual one.
    pub model: Option<String>,
    pub brief: bool,
    pub echo: Echo,
    pub pictures: bool,
    /// Do replies name a square as `c1`?
    pub letters: bool,
    pub color: Color,
    /// A level, `human` or a script. As with `start`, the code that uses it checks that it exists.
    pub opponent: String,
    pub start: String,
    pub pause: Duration,
    /// In mebibytes.
    pub memory: u64,
    /// `None` is one for each core.
    pub threads: Option<usize>,
    pub script: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speech: SoundMode::Auto,
            voice: Voice::default(),
            sounds: SoundMode::Auto,
            model: None,
            brief: false,
            echo: Echo::Characters,
            pictures: false,
            letters: false,
            color: Color::Auto,
            opponent: "medium".into(),
            start: "misere nim 3 5 7".into(),
            pause: Duration::ZERO,
            // Half of the machine's memory, up to 2 GiB.
            memory: system::physical_memory().map_or(2048, |bytes| (bytes >> 21).clamp(1, 2048)),
            threads: None,
            script: Limits { time: Duration::from_secs(5), memory: 128 << 20 },
        }
    }
}

const RANDOM: &str = "random";

fn switch(word: &str) -> Option<bool> {
    match word {
        "on" | "true" | "yes" | "always" | "1" => Some(true),
        "off" | "false" | "no" | "never" | "0" => Some(false),
        _ => None,
    }
}

/// A number from `low` to `high`, in one of these units or in the plain one.
fn amount(text: &str, units: &[(&[&str], f64)], low: f64, high: f64) -> Option<f64> {
    let with_unit = |(names, scale): &(&[&str], f64)| {
        let bare = |name: &&str| {
            text.strip_suffix(name).filter(|n| n.ends_with(|c: char| !c.is_alphabetic()))
        };
        names.iter().find_map(bare).map(|number| (number.trim(), *scale))
    };
    let (number, scale) = units.iter().find_map(with_unit).unwrap_or((text, 1.0));
    // A comma before three digits could be a decimal point or mark thousands.
    if number.split_once(',').is_some_and(|(_, rest)| rest.len() > 2) {
        return None;
    }
    let value = match plain_tokens(number)[..] {
        [Token::Number(whole_number)] if !number.starts_with(['.', ',']) => whole_number as f64,
        _ => number.replace(',', ".").parse().ok()?,
    };
    Some(value * scale).filter(|value| (low..=high).contains(value))
}

fn whole_number(text: &str, low: f64, high: f64) -> Option<f64> {
    amount(text, &[(&["%", "percent"], 1.0)], low, high).filter(|value| value.fract() == 0.0)
}

fn seconds(text: &str, low: f64, high: f64) -> Option<Duration> {
    let units = [(&["ms", "milliseconds"][..], 0.001), (&["s", "second", "seconds"], 1.0)];
    amount(text, &units, low, high).map(|value| Duration::from_millis((value * 1e3).round() as u64))
}

fn mebibytes(text: &str, most: Option<u64>) -> Option<u64> {
    let units = [
        (&["m", "mb", "mib", "megabyte", "megabytes"][..], 1.0),
        (&["g", "gb", "gib", "gigabyte", "gigabytes"], 1024.0),
    ];
    amount(text, &units, 1.0, most.unwrap_or(1 << 20) as f64).map(|value| value as u64)
}

impl Settings {
    /// `None`, with nothing changed, if the setting takes no such value.
    pub fn set(&mut self, key: Key, value: &str) -> Option<()> {
        let (typed, folded) = (trim(value), fold(value));
        let word = Some(folded.trim_end_matches('.')).filter(|word| !word.is_empty())?;
        let name = (word != "default").then(|| typed.into());
        let three_way = || if word == "auto" { Some(None) } else { switch(word).map(Some) };
        let forced = |on| if on { SoundMode::On } else { SoundMode::Off };
        let mode = || Some(three_way()?.map_or(SoundMode::Auto, forced));
        match key {
            Key::Voice => self.voice.name = name,
            Key::Model => self.model = name,
            Key::Volume if word == "default" => self.voice.volume = None,
            _ if word == "default" => self.set(key, &Self::default().get(key).to_string())?,
            Key::Speech => self.speech = mode()?,
            Key::Sounds => self.sounds = mode()?,
            Key::Color => {
                let forced = |on| if on { Color::Always } else { Color::Never };
                self.color = three_way()?.map_or(Color::Auto, forced);
            }
            Key::Rate => {
                self.voice.rate = match word {
                    "faster" => self.voice.rate.min(80) + 20,
                    "slower" => self.voice.rate.max(-80) - 20,
                    _ => whole_number(word, -100.0, 100.0)? as i8,
                };
            }
            Key::Volume => {
                let volume = self.voice.volume.unwrap_or(100);
                self.voice.volume = Some(match word {
                    "louder" => volume.min(80) + 20,
                    // Silence is for `speech off`, which says how to end it.
                    "quieter" => volume.saturating_sub(20).max(volume.min(10)),
                    _ => whole_number(word, 0.0, 100.0)? as u8,
                });
            }
            Key::Wording => self.brief = ["full", "brief"].iter().position(|w| *w == word)? == 1,
            Key::Echo => {
                self.echo = match word {
                    "characters" | "character" | "letters" => Echo::Characters,
                    "words" | "word" => Echo::Words,
                    "both" => Echo::Both,
                    _ if switch(word)? => Echo::Characters,
                    _ => Echo::Off,
                };
            }
            Key::Pictures => self.pictures = switch(word)?,
            Key::Squares => {
                self.letters = ["numbers", "letters"].iter().position(|w| *w == word)? == 1;
            }
            Key::Opponent => self.opponent = typed.into(),
            Key::Start if word == RANDOM => self.start = RANDOM.into(),
            Key::Start => self.start = typed.into(),
            Key::Pause => self.pause = seconds(word, 0.0, 60.0)?,
            Key::Memory => self.memory = mebibytes(word, system::MAX_SOLVER_MEMORY)?,
            Key::Threads if word == "auto" => self.threads = None,
            Key::Threads => {
                self.threads = Some(whole_number(word, 1.0, MAX_THREADS.into())? as usize)
            }
            Key::ScriptTime => self.script.time = seconds(word, 0.01, 86_400.0)?,
            Key::ScriptMemory => {
                self.script.memory = mebibytes(word, system::MAX_SCRIPT_MEMORY)? << 20
            }
        }
        Some(())
    }

    pub fn get(&self, key: Key) -> Stored {
        let text = |text: &str| Stored::Text(text.into());
        let seconds = |time: Duration| Stored::Number(time.as_millis() as f64 / 1e3);
        match key {
            Key::Speech => Stored::Text(self.speech.to_string()),
            Key::Sounds => Stored::Text(self.sounds.to_string()),
            Key::Color => Stored::Text(self.color.to_string()),
            Key::Rate => Stored::Number(self.voice.rate.into()),
            Key::Volume => {
                self.voice.volume.map_or(text("default"), |level| Stored::Number(level.into()))
            }
            Key::Voice => text(self.voice.name.as_deref().unwrap_or("default")),
            Key::Model => text(self.model.as_deref().unwrap_or("default")),
            Key::Wording => text(if self.brief { "brief" } else { "full" }),
            Key::Echo => Stored::Text(self.echo.to_string()),
            Key::Pictures => Stored::Switch(self.pictures),
            Key::Squares => text(if self.letters { "letters" } else { "numbers" }),
            Key::Opponent => text(&self.opponent),
            Key::Start => text(&self.start),
            Key::Pause => seconds(self.pause),
            Key::Memory => Stored::Number(self.memory as f64),
            Key::Threads => self.threads.map_or(text("auto"), |count| Stored::Number(count as f64)),
            Key::ScriptTime => seconds(self.script.time),
            Key::ScriptMemory => Stored::Number((self.script.memory >> 20) as f64),
        }
    }

    /// Takes some of its values from other settings.
    pub fn take(&mut self, other: &Self, is_wanted: impl Fn(Key) -> bool) {
        for key in Key::all().filter(|&key| is_wanted(key)) {
            self.set(key, &other.get(key).to_string());
        }
    }

    /// Are fresh piles drawn for each game?
    pub fn starts_at_random(&self) -> bool {
        self.start == RANDOM
    }

    pub fn budget(&self) -> Budget {
        // Whatever fits in the budget must have a size that fits in a `usize`.
        let memory = (self.memory << 20).min(isize::MAX as u64);
        Budget { memory, threads: self.threads.unwrap_or_else(threads::cores) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_people_write_them() {
        for (key, value, expected) in [
            (Key::Rate, "minus twenty", Some(-20.0)),
            (Key::Rate, "101", None),
            (Key::Volume, "80%", Some(80.0)),
            (Key::Pause, "0,5", Some(0.5)),
            (Key::Pause, ".5", Some(0.5)),
            (Key::Pause, "250 ms", Some(0.25)),
            (Key::Pause, "NaN", None),
            (Key::Memory, "1.5 GiB", Some(1536.0)),
            (Key::Memory, "1,024", None),
            (Key::ScriptTime, "default", Some(5.0)),
        ] {
            let mut settings = Settings::default();
            let stored = settings.set(key, value).map(|()| settings.get(key));
            assert_eq!(stored, expected.map(Stored::Number), "{value}");
        }
    }

    #[test]
    fn every_key_is_found_by_its_name() {
        assert!(Key::all().all(|key| Key::parse(key.name()) == Some(key)));
    }
}
