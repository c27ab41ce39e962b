//! The command line, and the help, man page and completions that describe it.

use std::ffi::OsString;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, ColorChoice, value_parser};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, roman};

use crate::command::{COMMANDS, Input, join_words};
use crate::store::settings::{Key, MAX_THREADS};
use crate::text::TextError;

const NOTES: &str = "With no words, nimvox opens its prompt, or runs the lines that are piped in.
Type nimvox help for the commands.
NIMVOX_HOME names one folder for settings, saves, history and your scripts.
Exit status: 0; 1 if a given or piped command failed; 2 for bad flags.";

fn flags() -> clap::Command {
    let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let valued = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let choice = |name, values: [&'static str; 3], help| {
        valued(name, "WHEN", help).value_parser(values).ignore_case(true).hide_possible_values(true)
    };
    let threads = value_parser!(u16).range(1..=i64::from(MAX_THREADS));
    clap::Command::new("nimvox")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .color(ColorChoice::Never)
        .args_override_self(true)
        .args([
            switch("json", "Give one JSON object for each command"),
            valued("seed", "N", "Make everything random repeat exactly")
                .value_parser(value_parser!(u64)),
            choice("speech", ["auto", "on", "off"], "Speak replies: auto, on or off"),
            choice("sounds", ["auto", "on", "off"], "Play sounds: auto, on or off"),
            choice("color", ["auto", "always", "never"], "Use colour: auto, always or never")
                .alias("colour"),
            switch("plain", "Use the terminal's own line input, with no editor"),
            valued("threads", "N", "Let the solver use this many threads").value_parser(threads),
            switch("man", "Print the man page"),
            valued(
                "completions",
                "SHELL",
                "Print completions for bash, elvish, fish, powershell or zsh",
            )
            .value_parser(value_parser!(Shell))
            .hide_possible_values(true),
        ])
}

fn with_words() -> clap::Command {
    let words = Arg::new("words").value_name("WORDS").num_args(1..).action(ArgAction::Append);
    let words = words.value_parser(value_parser!(OsString)).allow_negative_numbers(true);
    flags().arg(words.help("One command, as at the prompt: nimvox nimber kayles 70"))
}

fn man_page() -> String {
    let mut page = Vec::new();
    // Writing to memory cannot fail.
    let _ = clap_mangen::Man::new(with_words()).render(&mut page);
    let mut more = Roff::new();
    for (group, commands) in COMMANDS {
        more.control("SH", [format!("COMMANDS: {}", group.to_uppercase()).as_str()]);
        for command in commands {
            more.control("TP", []).text([
                bold(command.help.name),
                roman(" "),
                roman(command.help.usage),
            ]);
            more.text([roman(command.help.summary)]);
        }
    }
    more.control("SH", ["NOTES"]);
    for note in NOTES.lines() {
        more.control("PP", []).text([roman(note)]);
    }
    String::from_utf8_lossy(&page).into_owned() + more.to_roff().as_str()
}

fn completions(shell: Shell) -> String {
    let commands = COMMANDS.iter().flat_map(|(_, commands)| *commands).map(|command| {
        let choices = command.choices_after();
        let words = (!choices.is_empty()).then(|| {
            Arg::new("words").num_args(1..).value_parser(PossibleValuesParser::new(choices))
        });
        clap::Command::new(command.help.name)
            .about(command.help.summary)
            .disable_help_flag(true)
            .args(words)
    });
    let mut all = flags().disable_help_subcommand(true).subcommands(commands);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut all, "nimvox", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

pub fn settings(matches: &ArgMatches) -> Vec<(Key, String)> {
    let word = |key: Key| Some((key, matches.get_one::<String>(key.name())?.clone()));
    let threads = matches.get_one::<u16>("threads").map(|count| (Key::Threads, count.to_string()));
    [word(Key::Speech), word(Key::Sounds), word(Key::Color), threads]
        .into_iter()
        .flatten()
        .collect()
}

/// Exits for `--help`, `--version` and bad flags.
pub fn parse() -> ArgMatches {
    let mut words: Vec<_> = std::env::args_os().collect();
    // As Windows programs are asked for help.
    if let [_, only] = &mut words[..]
        && (only == "/?" || only == "-?")
    {
        *only = "--help".into();
    }
    with_words().after_help(NOTES).try_get_matches_from(words).unwrap_or_else(|end| {
        // With the terminal gone there is nobody left to tell.
        let _ = end.print();
        if end.use_stderr() {
            super::hold_window();
        }
        std::process::exit(end.exit_code())
    })
}

/// What a flag asks to have printed, in place of a run.
pub fn document(matches: &ArgMatches) -> Option<String> {
    let script = || matches.get_one("completions").copied().map(completions);
    matches.get_flag("man").then(man_page).or_else(script)
}

pub fn command(matches: &ArgMatches) -> Option<Input> {
    let words: Option<Vec<_>> =
        matches.get_many::<OsString>("words")?.map(|w| w.to_str()).collect();
    Some(words.map(|words| join_words(&words)).ok_or(TextError::NotUnicode))
}
