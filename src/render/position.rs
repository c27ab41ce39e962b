//! Whole positions in words and pictures.

use super::family::board::squares;
use super::family::{
    FEW, MOST_DRAWN, PartWords, and_then, board, game_name, graph, graph_shapes, layout, piles,
    pins,
};
use super::reply::{Reply, Tone};
use super::text::Text;
use super::words::{and, commas, signed};
use crate::game::{Appearance, Part, Position, Rule, with_family};
use crate::message::Style;
use crate::solver::Piece;

/// The position as it is typed, with the accent that a screen reader needs.
pub(super) fn written(position: &Position) -> String {
    position.to_string().replacen("misere", "misère", 1)
}

pub(super) fn part_phrase(part: &Part) -> Text {
    with_family!(part, part => part.phrase())
}

/// The position as part of a sentence, for those who know which game it is.
pub(super) fn phrase(position: &Position) -> Text {
    match position.parts() {
        [part] => with_family!(part, part => part.bare_phrase()),
        _ => full_phrase(position),
    }
}

/// The position as part of a sentence, with its game's name.
pub(super) fn full_phrase(position: &Position) -> Text {
    match position.parts() {
        parts if parts.len() > FEW => text!("a sum of {} parts", parts.len()),
        parts => Text::join(parts.iter().map(part_phrase), ", plus "),
    }
}

/// Which piece of a position is meant: "Part 2, pile 1".
pub(super) fn place(position: &Position, part: usize, piece: &Piece) -> Text {
    let words = match piece {
        Piece::Pile { index, .. } => {
            match position.parts()[part].pins().and_then(|row| row.pile(*index)) {
                Some(pins) => text!("the group at pin {}", pins.start()),
                None => text!("pile {}", index + 1),
            }
        }
        Piece::Group(shape) => squares(*shape),
        Piece::Vertices(vertices)
            if let Some(own) = position.parts()[part].appearance().graph() =>
        {
            text!("the piece with {}", graph_shapes::labels(own.origin(), vertices))
        }
        Piece::Vertices(_) | Piece::Whole => part_phrase(&position.parts()[part]),
    };
    if position.parts().len() > 1 { text!("Part {}, {}", part + 1, words) } else { words.capital() }
}

fn parts(position: &Position) -> Reply {
    let parts = (1..).zip(position.parts());
    Reply::entries(parts.map(|(number, part)| say!("Part {number}: {}.", part_phrase(part))))
}

pub(super) fn is_one_game(parts: &[Part]) -> bool {
    parts.iter().all(|part| part.name() == parts[0].name())
}

/// "Parts: 7, 5, 1.", for the heaps that a scripted game has split into.
fn heaps(parts: &[Part]) -> Option<Text> {
    let size = |part: &Part| with_family!(part, part => part.as_number()).map(signed);
    let sizes = parts.iter().map(size).collect::<Option<Vec<_>>>()?;
    is_one_game(parts).then(|| text!("Parts: {}.", commas(&sizes)))
}

fn part_picture(part: &Part, style: Style) -> Vec<String> {
    match part.appearance() {
        _ if let Some(lines) = part.pins().and_then(pins::draw) => lines,
        Appearance::Board(shape) => {
            let mark = |square| if shape.is_filled(square) { '#' } else { '.' };
            board::draw(shape.rows(), shape.columns(), style, mark)
        }
        Appearance::LaidOutBoard(squares) => layout::picture(squares, style),
        Appearance::Graph(own) => graph::picture(own),
        Appearance::Piles(_) | Appearance::LaidOutPiles(_) | Appearance::Numbers(..) => {
            let drawn = part
                .appearance()
                .amounts()
                .filter(|_| part.as_tree().is_none())
                .map(|amounts| piles::draw(&amounts));
            drawn.unwrap_or_else(|| vec![part_phrase(part).printed()])
        }
    }
}

fn picture(position: &Position, style: Style) -> Reply {
    let mut lines = Vec::new();
    for (number, part) in (1..).zip(position.parts()).take(MOST_DRAWN) {
        lines.extend((position.parts().len() > 1).then(|| format!("Part {number}")));
        lines.extend(part_picture(part, style));
    }
    lines.iter().map(|line| Reply::of(line.trim_end())).sum::<Reply>().toned(Tone::Picture)
}

/// The position in short, with a sentence such as whose turn it is.
pub(super) fn summary(position: &Position, then: &str, style: Style) -> Reply {
    let words = match position.parts() {
        [part] => with_family!(part, part => part.summary(then)),
        many if many.len() > FEW => say!("A sum of {} parts.\n{then}", many.len()),
        many if let Some(heaps) = heaps(many) => and_then(heaps, then),
        _ => parts(position) + Reply::of(then),
    };
    if style.pictures { words + picture(position, style) } else { words }
}

/// What is left after moves in these parts, and then a sentence such as whose turn it is.
pub(super) fn after_moves(
    position: &Position,
    changed: &[usize],
    then: &str,
    style: Style,
) -> Reply {
    let words = match position.parts() {
        [part] => and_then(with_family!(part, part => part.after_move(style.brief)), then),
        many if many.len() > FEW => say!("A sum of {} parts.\n{then}", many.len()),
        many if let Some(heaps) = heaps(many) => and_then(heaps, then),
        many => {
            let told = (0..).zip(many).filter(|(index, _)| !style.brief || changed.contains(index));
            let lines = told.filter_map(|(index, part)| {
                let left = with_family!(part, part => part.after_move_in_sum(style.brief))?;
                Some(say!("Part {}: {}", index + 1, left))
            });
            Reply::entries(lines) + Reply::of(then)
        }
    };
    if style.pictures { words + picture(position, style) } else { words }
}

/// The position in full, with a sentence such as whose turn it is.
pub(super) fn status(position: &Position, turn: &str, style: Style) -> Reply {
    match position.parts() {
        [part] => with_family!(part, part => part.status(turn, style.brief)),
        _ if style.brief => summary(position, turn, Style::BRIEF),
        many => say!("{turn}\nA sum of {} parts.", many.len()) + parts(position),
    }
}

/// Which game it is and who wins it.
pub(super) fn headline(position: &Position) -> Text {
    let name = match position.parts() {
        [part] => with_family!(part, part => part.title()),
        many if is_one_game(many) => {
            text!("A sum of {} games of {}", many.len(), game_name(many[0].name()))
        }
        many if many.len() > 4 => text!("A sum of {} games", many.len()),
        many => text!("A sum of {}", and(many.iter().map(|part| game_name(part.name())))),
    };
    let last = if position.is_nim() { "takes the last stick" } else { "moves last" };
    let fate = if position.rule() == Rule::Misere { "loses" } else { "wins" };
    text!("{}. Whoever {last} {fate}.", name)
}

pub(super) fn introduction(position: &Position, style: Style) -> Reply {
    let how = match position.parts() {
        [part] if !style.brief => with_family!(part, part => part.how_to_move()),
        _ => None,
    };
    let has_board = position.parts().iter().any(|part| match part.appearance() {
        Appearance::Board(_) => true,
        Appearance::LaidOutBoard(layout) => layout.rows().len() > 1,
        Appearance::Piles(_)
        | Appearance::LaidOutPiles(_)
        | Appearance::Numbers(..)
        | Appearance::Graph(_) => false,
    });
    say!("{}\n{}", headline(position), how.unwrap_or_default())
        + Reply::of(board::how_named("Rows and columns count from 0.")).when(has_board)
}
