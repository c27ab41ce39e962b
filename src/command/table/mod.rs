//! The one list of commands. Matching, completion, help and the manual all come from it.

mod ask;
mod entry;
mod explore;
mod hear;
mod help;
mod keep;
mod learn;
mod play;
mod script;

pub use entry::Command;
pub(super) use entry::{Handler, WhileBusy};

use crate::message::Refusal;
use crate::text::nearest;
use entry::{command, position_words};

/// By group.
pub static COMMANDS: [(&str, &[Command]); 7] = [
    ("Hear", hear::COMMANDS),
    ("Play", play::COMMANDS),
    ("Ask", ask::COMMANDS),
    ("Explore", explore::COMMANDS),
    ("Learn", learn::COMMANDS),
    ("Script", script::COMMANDS),
    ("Keep", keep::COMMANDS),
];

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().flat_map(|(_, commands)| *commands)
}

/// For a name that a request holds, which has come from this table or from a tested phrase.
pub(super) fn named(name: &str) -> &'static Command {
    all().find(|command| command.help.name == name).expect("a request names a command")
}

/// An exact name, then a reserved short form, then a unique prefix.
pub(super) fn resolve(word: &str) -> Result<&'static Command, Refusal> {
    if let Some(exact) =
        all().find(|command| command.help.name == word || command.help.short.contains(&word))
    {
        return Ok(exact);
    }
    match all().filter(|command| command.help.name.starts_with(word)).collect::<Vec<_>>()[..] {
        [only] if only.needs_full_name => Err(Refusal::TypeInFull(only.help.name)),
        [only] => Ok(only),
        [] => {
            let nearest = match word {
                "start" => Some("new"),
                "level" => Some("opponent"),
                "how" => Some("help"),
                _ => nearest(word, all().map(|command| command.help.name)),
            };
            Err(Refusal::UnknownCommand { word: word.into(), nearest })
        }
        ref many => {
            let candidates = many.iter().map(|command| command.help.name).collect();
            Err(Refusal::Ambiguous { word: word.into(), candidates })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every form in the file has been promised. A new command that would take one away must
    /// reserve it for its old owner with `short`; the file only ever gains lines.
    #[test]
    fn every_short_form_keeps_its_meaning() {
        let lines = all().map(|command| {
            let prefixes = (1..=command.help.name.len()).map(|end| &command.help.name[..end]);
            let mut forms: Vec<_> = prefixes.chain(command.help.short.iter().copied()).collect();
            forms.retain(|form| {
                resolve(form).is_ok_and(|found| found.help.name == command.help.name)
            });
            forms.sort_unstable();
            forms.dedup();
            forms.join(" ")
        });
        let promised = include_str!("../../../tests/data/short-forms.txt");
        assert_eq!(lines.collect::<Vec<_>>(), promised.lines().collect::<Vec<_>>());
    }
}
