//! Positions in words.

use super::words::{and, capital, commas, counted, numbered, or};
use super::{Reply, Style, drawing};
use crate::game::shape::{BoardKind, Shape, Square};
use crate::game::{Part, Position, Rule, State};

/// More piles or parts than this are summed up, and listed only on request.
const FEW: usize = 20;

/// The position as it is typed.
pub(super) fn notation(position: &Position) -> String {
    position.to_string().replacen("misere", "misère", 1)
}

pub(super) fn game_name(name: &str) -> String {
    match name {
        "dawson" => "Dawson's chess".into(),
        _ => capital(&name.replace('_', " ").replace(',', ", ")),
    }
}

pub(super) fn size(shape: Shape) -> String {
    format!("{} by {}", shape.rows(), shape.columns())
}

pub(super) fn state(state: &State) -> String {
    let number = |n: &i64| n.to_string().replace('-', "minus ");
    if state.is_empty() { "the empty state".into() } else { commas(state.iter().map(number)) }
}

fn filled_in(shape: Shape, along: impl Iterator<Item = Square>) -> Vec<u64> {
    (0..).zip(along).filter(|&(_, square)| shape.is_filled(square)).map(|(at, _)| at).collect()
}

fn filled_columns(shape: Shape, row: u32) -> Vec<u64> {
    filled_in(shape, (0..shape.columns()).map(|column| Square { row, column }))
}

/// The filled squares by row, with like rows together: "rows 0 and 1 full", "row 2, column 3".
fn filled_rows(shape: Shape) -> Vec<String> {
    let rows: Vec<_> = (0..shape.rows()).map(|row| (row, filled_columns(shape, row))).collect();
    let groups = rows.chunk_by(|a, b| a.1 == b.1).filter(|group| !group[0].1.is_empty());
    let words = groups.map(|group| {
        let rows = numbered("row", &group.iter().map(|row| row.0.into()).collect::<Vec<_>>());
        match &group[0].1 {
            all if all.len() > 1 && all.len() == shape.columns() as usize => format!("{rows} full"),
            columns => format!("{rows}, {}", numbered("column", columns)),
        }
    });
    words.collect()
}

pub(super) fn squares(shape: Shape) -> String {
    if shape.count() == 0 { "an empty board".into() } else { filled_rows(shape).join("; ") }
}

fn piles(piles: &[u64]) -> String {
    if piles.len() <= FEW {
        return commas(piles);
    }
    let sticks: u128 = piles.iter().map(|&pile| u128::from(pile)).sum();
    format!("{} of them, with {} in all", piles.len(), counted(sticks, "stick"))
}

/// "Pile 5" would sound like the fifth pile.
fn named_piles(all: &[u64]) -> String {
    format!("{} {}", if all.len() == 1 { "pile of" } else { "piles" }, piles(all))
}

pub(super) fn part_phrase(part: &Part) -> String {
    let name = game_name(part.name());
    match part {
        Part::Nim(all) | Part::Heaps(_, all) => {
            format!("{name} {}", named_piles(all))
        }
        Part::Board(_, shape) => format!("{name}, {}", squares(*shape)),
        Part::Custom(_, numbers) => format!("{name} {}", state(numbers)),
    }
}

/// The position as part of a sentence, for those who know which game it is.
pub(super) fn phrase(position: &Position) -> String {
    match position.parts() {
        [Part::Nim(all) | Part::Heaps(_, all)] if all.len() == 1 => {
            format!("a {}", named_piles(all))
        }
        [Part::Nim(all) | Part::Heaps(_, all)] => named_piles(all),
        [Part::Board(_, shape)] => squares(*shape),
        parts if parts.len() > FEW => format!("a sum of {} parts", parts.len()),
        parts => parts.iter().map(part_phrase).collect::<Vec<_>>().join(", plus "),
    }
}

/// The position as part of a sentence, with its game's name.
pub(super) fn full_phrase(position: &Position) -> String {
    match position.parts() {
        [part] => part_phrase(part),
        _ => phrase(position),
    }
}

fn board(shape: Shape) -> String {
    match shape.count() {
        0 => "The board is empty.".into(),
        all if all == shape.area() => format!("The {} board is full.", size(shape)),
        count => format!("{} filled: {}.", counted(count, "square"), squares(shape)),
    }
}

fn parts(position: &Position) -> Reply {
    let parts = (1..).zip(position.parts());
    Reply::entries(parts.map(|(number, part)| say!("Part {number}: {}.", part_phrase(part))))
}

/// The position in short, with a sentence such as whose turn it is.
pub(super) fn summary(position: &Position, then: &str, style: Style) -> Reply {
    let words = match position.parts() {
        // "Piles: 5" would sound like five piles.
        [Part::Nim(all) | Part::Heaps(_, all)] if all.len() == 1 => {
            Reply::of(format!("One pile of {}. {then}", all[0]).trim_end())
        }
        [Part::Nim(all) | Part::Heaps(_, all)] => {
            Reply::of(format!("Piles: {}. {then}", piles(all)).trim_end())
        }
        [Part::Board(_, shape)] => say!("{}\n{then}", board(*shape)),
        [part] => Reply::of(format!("{}. {then}", part_phrase(part)).trim_end()),
        many if many.len() > FEW => say!("A sum of {} parts.\n{then}", many.len()),
        _ => parts(position) + Reply::of(then),
    };
    words + drawing::picture(position).when(style.pictures)
}

/// The position in full, after a sentence such as whose turn it is.
pub(super) fn status(position: &Position, first: &str, style: Style) -> Reply {
    let each = |all: &[u64]| -> Vec<String> {
        let words = (1..).zip(all).map(|(number, &has)| match has {
            0 => format!("pile {number} is empty"),
            _ if number == 1 || all[..number - 1].iter().rev().all(|&n| n == 0) => {
                format!("pile {number} has {}", counted(has, "stick"))
            }
            _ => format!("pile {number} has {has}"),
        });
        words.collect()
    };
    match position.parts() {
        [Part::Nim(all) | Part::Heaps(_, all)] if all.len() > FEW / 2 => {
            let lines = each(all).into_iter().map(|words| say!("{}.", capital(&words)));
            say!("{first}\n{}.", counted(all.len(), "pile")) + Reply::entries(lines)
        }
        _ if style.brief => summary(position, first, Style { pictures: false, ..style }),
        [Part::Nim(all) | Part::Heaps(_, all)] => say!("{first}\n{}.", capital(&commas(each(all)))),
        [Part::Board(_, shape)] if (1..shape.area()).contains(&shape.count()) => {
            let rows = filled_rows(*shape).into_iter().map(|row| say!("{}.", capital(&row)));
            let count = counted(shape.count(), "filled square");
            say!("{first}\nThe {} board has {count}.", size(*shape)) + rows.sum()
        }
        [Part::Board(_, shape)] => say!("{first}\n{}", board(*shape)),
        [part] => say!("{first}\n{}.", part_phrase(part)),
        many => say!("{first}\nA sum of {} parts.", many.len()) + parts(position),
    }
}

/// What a move is, in a game whose name may not say so.
fn how_to_move(part: &Part) -> Option<String> {
    match part {
        Part::Board(BoardKind::Grid, _) => Some("Remove one square, or two that touch.".into()),
        Part::Board(BoardKind::Cram, _) => Some("Remove two squares that touch.".into()),
        Part::Heaps(game, _) if game.name() == "kayles" => {
            Some("Take 1 or 2 from anywhere in a pile, which may split it.".into())
        }
        Part::Heaps(game, _) if game.name() == "dawson" => {
            Some("Take 1 that is alone, 2 from the end of a pile, or 3 from anywhere.".into())
        }
        Part::Heaps(game, _) if game.name().starts_with("subtract") => Some(format!(
            "Take {} from one pile.",
            or(game.rule().takes().iter().map(|take| take.0))
        )),
        _ => None,
    }
}

/// Which game it is and who wins it.
pub(super) fn introduction(position: &Position, style: Style) -> Reply {
    let name = match position.parts() {
        [part @ Part::Board(_, shape)] => format!("{}, {}", game_name(part.name()), size(*shape)),
        [part] => game_name(part.name()),
        many if many.len() > 4 => format!("A sum of {} games", many.len()),
        many => format!("A sum of {}", and(many.iter().map(|part| game_name(part.name())))),
    };
    let last = if position.is_nim() { "takes the last stick" } else { "moves last" };
    let fate = if position.rule() == Rule::Misere { "loses" } else { "wins" };
    let how = match position.parts() {
        [part] if !style.brief => how_to_move(part).unwrap_or_default(),
        _ => String::new(),
    };
    let has_board = position.parts().iter().any(|part| matches!(part, Part::Board(..)));
    say!("{name}. Whoever {last} {fate}.\n{how}")
        + say!("Rows and columns count from 0.").when(has_board)
}

pub fn pile(number: u64, has: u64) -> Reply {
    match has {
        0 => say!("Pile {number} is empty."),
        _ => say!("Pile {number} has {}.", counted(has, "stick")),
    }
}

fn line(name: &str, number: u32, across: &str, filled: &[u64], length: u32) -> Reply {
    match filled.len() {
        0 => say!("{name} {number} is empty."),
        all if all == length as usize => {
            say!("{name} {number} is full, with {}.", counted(all, "square"))
        }
        _ => say!("{name} {number} is filled at {}.", numbered(across, filled)),
    }
}

pub fn row(shape: Shape, row: u32) -> Reply {
    line("Row", row, "column", &filled_columns(shape, row), shape.columns())
}

pub fn column(shape: Shape, column: u32) -> Reply {
    let filled = filled_in(shape, (0..shape.rows()).map(|row| Square { row, column }));
    line("Column", column, "row", &filled, shape.rows())
}

pub fn show(position: &Position) -> Reply {
    summary(position, "", Style { pictures: true, brief: false })
}
