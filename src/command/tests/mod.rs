//! The data files of `english` agree with the command table.

mod manual;

use super::{SpeechReader, situation, table};
use crate::app::{App, Options};
use crate::english::{self, Request, Sentence};
use crate::game::{NoGames, Position};
use crate::message::{Snapshot, Topic};
use crate::player::Game;

fn start() -> Snapshot {
    App::start(&Options::new(|_| unreachable!())).published.get()
}

fn typed_form(words: &str, now: &Snapshot) -> Option<String> {
    SpeechReader::new(now).read(words).as_ref().map(Request::to_string)
}

#[test]
fn the_sentence_that_help_gives_means_its_command() {
    let (piles, mut board) = (start(), start());
    let grid = Position::parse("grid 3x3", &NoGames).unwrap();
    board.game = Game::unfinished(grid, piles.game.opener(), piles.game.opponent.clone(), 0);
    let mut graph = start();
    let path = Position::parse("node_kayles path 7", &NoGames).unwrap();
    graph.game = Game::unfinished(path, piles.game.opener(), piles.game.opponent.clone(), 0);
    let mut silent = Vec::new();
    for name in table::all().map(|command| command.help.name) {
        let now = match name {
            "row" | "column" | "square" | "toggle" => &board,
            "neighbours" => &graph,
            _ => &piles,
        };
        match english::example_sentence(name) {
            Some(sentence) => {
                let line = typed_form(sentence, now).unwrap_or_default();
                assert_eq!(line.split(' ').next(), Some(name), "{sentence}");
            }
            None => silent.push(name),
        }
    }
    assert_eq!(silent, ["run", "eval", "use"]);
}

#[test]
fn the_word_lists_name_every_command_and_only_topics_that_exist() {
    let names: Vec<_> = table::all().map(|command| command.help.name).collect();
    assert_eq!(english::list("command"), names);
    for idea in english::list("idea") {
        let line = typed_form(&format!("define {}", idea.replace('_', " ")), &start()).unwrap();
        assert!(Topic::find(|name| line == format!("help {name}")).is_some(), "{line}");
    }
}

#[test]
fn each_group_of_examples_is_named_by_a_sentence_that_is_understood() {
    let now = start();
    let context = situation::context(&now);
    let is_understood =
        |name| english::understand(&Sentence::read(name).unwrap(), &context).is_some();
    let others: Vec<_> = english::example_groups().filter(|name| !is_understood(name)).collect();
    // The others wait for the game or the sizes that a sentence adds.
    assert_eq!(others, ["nothing at all", "sequence", "table", "period"]);
}

#[test]
fn stray_words_near_a_command_give_no_line() {
    for words in ["I want a second", "give me a second", "take each from pile one", "3 play"] {
        assert_eq!(typed_form(words, &start()), None, "{words}");
    }
    assert_eq!(typed_form("I want to go second", &start()).unwrap(), "new second");
    assert!(SpeechReader::new(&start()).read("take from pile two").unwrap().is_half());
}
