//! The list of games, and the rules of each.

use super::family::PartWords;
use super::moves::example;
use super::position::headline;
use super::reply::Reply;
use super::text::{marked, notation};
use super::words::{and, capital, counted};
use crate::game::{Part, every_family, with_family};
use crate::message::GameRules;
use crate::script::Listing;

fn native_games() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    every_family!(PartWords::GAMES).into_iter().flatten()
}

/// A summary such as "Chomp: eat a square" would say the game's name twice.
fn without_title(summary: &str, name: &str) -> String {
    let first_word = name.split('_').next().unwrap_or(name);
    match summary.split_once(": ") {
        Some((title, rest)) if title.to_lowercase().starts_with(first_word) => capital(rest),
        _ => summary.into(),
    }
}

pub(super) fn games(scripted: &[Listing]) -> Reply {
    let native = native_games().map(|(name, about)| say!("{}: {}", notation(name), marked(about)));
    let first_sentence = |summary: &str| summary.split_inclusive(". ").next().map(str::to_owned);
    let lines = scripted.iter().map(|game| {
        let about = first_sentence(&game.summary).unwrap_or_else(|| "A game of your own.".into());
        say!("{}: {}", notation(&game.name), notation(without_title(about.trim_end(), &game.name)))
    });
    // The names come first, since the lines about them take several pages.
    let names =
        native_games().map(|(name, _)| *name).chain(scripted.iter().map(|game| &*game.name));
    let names: Vec<_> = names.map(notation).collect();
    say!(
        "Try nim first, and then kayles, chomp, cram or the 21 game.\n\
         Type new and a name to play one, or help and a name for its rules."
    ) + Reply::passages([say!("The {} are {}.", counted(names.len(), "game"), and(names))])
        .on_new_page()
        + Reply::entries(native.chain(lines))
}

/// For a game that cannot start from its name alone.
pub(super) fn about_game(name: &str, own_rules: Option<&str>) -> Reply {
    match (native_games().find(|(native, _)| *native == name), own_rules) {
        (_, Some(rules)) => Reply::of(notation(rules)),
        (Some((_, about)), _) => say!("{}: {}", notation(name), marked(about)),
        _ => say!("The script of {} gives no rules in words.", notation(name)),
    }
}

fn part_rules(part: &Part, own_rules: Option<&String>) -> Reply {
    match own_rules {
        Some(rules) => Reply::of(notation(rules)),
        None => Reply::of(with_family!(part, part => part.rules())),
    }
}

pub(super) fn rules(GameRules { position, games, sample, is_in_hand }: &GameRules) -> Reply {
    let is_sum = position.parts().len() > 1;
    let each = games.iter().map(|(index, own_rules)| {
        say!("Part {}:", index + 1).when(is_sum)
            + part_rules(&position.parts()[*index], own_rules.as_ref())
    });
    let sample = match sample {
        Some(chosen) => say!("{}.", example(chosen)),
        None => say!("No move is left."),
    };
    let next = match (is_in_hand, &position.parts()[0]) {
        (false, part) => say!("To play, type new {}.", notation(part.name())),
        _ if position.is_nim() => say!("For more, type help levels, help misère or help roots."),
        _ => Reply::default(),
    };
    Reply::of(headline(position))
        + say!("A move is made in one part, of your choice.").when(is_sum)
        + Reply::passages(each)
        + sample
        + next
}
