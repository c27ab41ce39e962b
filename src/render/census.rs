//! Every position of a board: how many have each nimber, and which have the largest.

use rustc_hash::FxHashSet;

use super::family::board::{size, squares};
use super::position::written;
use super::reply::Reply;
use super::words::counted;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{MAX_LIST, Nimber, Part, Position, Rule};
use crate::solver::Census;

pub(super) fn board_name(kind: BoardKind, board: Shape) -> String {
    format!("the {} {} board", size(board), if kind == BoardKind::Grid { "grid" } else { "Cram" })
}

pub fn census(kind: BoardKind, board: Shape, census: &Census) -> Reply {
    let lines = (0..)
        .zip(&census.counts)
        .map(|(k, count)| say!("Nimber {k}: {}.", counted(count, "position")));
    let (total, top) = (census.counts.iter().sum::<u64>(), census.counts.len().saturating_sub(1));
    (say!("{total} positions on {}, with nimbers up to {top}.", board_name(kind, board))
        + Reply::entries(lines))
    .with("counts", &census.counts)
}

pub fn maximal(kind: BoardKind, board: Shape, census: &Census) -> Reply {
    let (nimber, count) =
        (Nimber(census.counts.len().saturating_sub(1) as u64), census.maximal.len());
    let shown = &census.maximal[..count.min(MAX_LIST)];
    let position = |shape: &Shape| Position::single(Part::of_board(kind, *shape), Rule::Normal);
    // The first board of each shape comes first, under the number that `pick` knows it by.
    let mut outlines = FxHashSet::default();
    let (different, repeats): (Vec<_>, Vec<_>) =
        (1..).zip(shown).partition(|(_, shape)| outlines.insert(shape.standard_form()));
    let line = |(number, shape): (u64, &Shape)| {
        say!("{number}: {}.", squares(*shape)).noted(&written(&position(shape)))
    };
    let shapes = say!(
        "They are {}, up to symmetry, and one of each comes first.",
        counted(different.len(), "shape")
    );
    let shapes = shapes.when(!repeats.is_empty() && shown.len() == count);
    let lines = different.into_iter().chain(repeats).map(line);
    let positions: Vec<_> = shown.iter().map(|shape| position(shape).to_string()).collect();
    (say!(
        "The largest nimber on {} is {nimber}.\n{} it.",
        board_name(kind, board),
        counted(count, "position") + if count == 1 { " has" } else { " have" }
    ) + shapes
        + Reply::entries(lines)
        + say!("Type pick and a number to explore one."))
    .with("nimber", nimber)
    .with("positions", positions)
    .with_some("total", (count > MAX_LIST).then_some(count))
}
