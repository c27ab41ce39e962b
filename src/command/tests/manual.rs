//! The reference page, made from the command table.

use crate::command::COMMANDS;

const INTRODUCTION: &str = "# Commands

A line is a move, a command or a [sentence](voice.md). A word is matched as an exact name, then as a \
reserved short form, then as the start of only one name. `board`, `listen` and `forget` must be typed in full. Letter \
case never matters, except in code and paths. A path with spaces goes in quotes, or is the rest of \
the line. Square brackets mark what may be left out.

This page is made from the command table: `NIMVOX_BLESS=1 cargo test` rewrites it.
";

fn page() -> String {
    let mut page = INTRODUCTION.to_string();
    for (group, commands) in COMMANDS {
        page += &format!("\n## {group}\n\n");
        for command in commands.iter().map(|command| &command.help) {
            let usage = format!("{} {}", command.name, command.usage);
            page += &format!("- `{}`: {}", usage.trim_end(), command.summary);
            if command.example != command.name {
                page += &format!(" Example: `{}`.", command.example);
            }
            if let Some(sentence) = crate::english::example_sentence(command.name) {
                page += &format!(" Or say \"{sentence}\".");
            }
            if !command.short.is_empty() {
                page += &format!(" Short: `{}`.", command.short.join("`, `"));
            }
            page += "\n";
        }
    }
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("NIMVOX_BLESS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert_eq!(crate::text::decode(&std::fs::read(path).unwrap()), page());
}
