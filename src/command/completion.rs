//! What Tab offers.

use super::table::{all, resolve};
use crate::game::{GraphGame, graph_words};
use crate::script::{ScriptKind, bundled};
use crate::text::{fold, split_word};

/// The words that could finish the last word of a line, after the text before that word.
pub fn completions(before: &str, start: &str) -> Vec<String> {
    let words = match fold(split_word(before).0).as_str() {
        "" => all().map(|command| command.help.name).collect(),
        _ if follows_graph_game(before) => graph_words().collect(),
        first => resolve(first).map(|command| command.choices_after()).unwrap_or_default(),
    };
    let scripts = bundled().into_iter().filter(|script| script_kind(before) == Some(script.kind));
    let words = words.into_iter().map(String::from).chain(scripts.map(|script| script.name));
    words.filter(|word| fold(word).starts_with(&fold(start))).collect()
}

fn follows_graph_game(line: &str) -> bool {
    let line = fold(line);
    let mut words = line.rsplit(' ');
    let last = words.next().unwrap_or_default();
    words.next().is_some_and(|before| GraphGame::ending(before, last).is_some())
}

fn script_kind(line: &str) -> Option<ScriptKind> {
    resolve(&fold(split_word(line).0)).ok()?.script
}

/// The endings of the files whose path may follow the start of this line.
pub fn file_endings(line: &str) -> &'static [&'static str] {
    let line = fold(line);
    let (first, rest) = split_word(&line);
    let Ok(command) = resolve(first) else { return &[] };
    let sets_opponent = command.help.name == "set" && matches!(rest, "opponent" | "opponent to");
    if line.strip_suffix(" file").is_some_and(follows_graph_game) {
        &[".g6", ".s6", ".d6", ".dot", ".gv", ".csv", ".tsv", ".txt", ".edgelist", ".adjlist"]
    } else if command.help.usage.contains("to FILE") && line.ends_with(" to") {
        match command.help.name {
            "show" => &[".svg"],
            "sequence" | "run" => &[".csv", ".svg", ".txt"],
            _ if command.help.usage.contains("to FILE.csv") => &[".csv"],
            _ => &[".csv", ".svg"],
        }
    } else if command.script.is_some() || sets_opponent {
        &[".rhai"]
    } else if command.help.usage.contains("FILE.wav") {
        &[".wav"]
    } else {
        &[]
    }
}

#[cfg(test)]
mod tests {
    use super::{completions, file_endings};

    #[test]
    fn tab_offers_the_files_that_an_export_can_be() {
        assert_eq!(file_endings("match easy "), [".rhai"]);
        assert_eq!(file_endings("match easy hard to "), [".csv"]);
        assert_eq!(file_endings("sequence kayles 9 to "), [".csv", ".svg", ".txt"]);
        assert_eq!(file_endings("table nim 9 9 to "), [".csv", ".svg"]);
    }

    #[test]
    fn tab_offers_commands_and_then_their_words() {
        assert_eq!(completions("", "Sta"), ["status"]);
        assert_eq!(completions("opp ", "h"), ["hard", "human"]);
        assert_eq!(completions("set ", "script"), ["script-time", "script-memory"]);
        assert_eq!(completions("nimber ", "k"), ["kayles"]);
        assert_eq!(completions("review ", ""), ["start", "next", "back", "end", "move"]);
        assert_eq!(completions("new ", "b"), ["best of"]);
        assert_eq!(completions("new node kayles ", "wh"), ["wheel"]);
        assert!(completions("census ", "x").is_empty());
    }
}
