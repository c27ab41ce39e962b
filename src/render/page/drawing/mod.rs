//! A position as rows of buttons, with every move that they can make. It runs no script.

mod graphs;
mod options;
mod pins;
mod squares;
mod sticks;

use serde::Serialize;

use crate::game::{Appearance, Move, Position};
use crate::message::{Mode, Snapshot, Style};
use crate::render::board::title;
use crate::render::family::Tense;
use crate::render::family::pins::MOST_PINS_DRAWN;
use crate::render::moves::action;
use crate::render::play::turn;
use crate::render::position::{part_phrase, summary};

/// More rows than this would be too many buttons to draw, or to walk.
const MOST_ROWS: usize = 40;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    title: String,
    /// Whose turn it is, or who has won.
    standing: String,
    rows: Vec<DrawnRow>,
    moves: Vec<DrawnMove>,
    /// The piles of which only the last sticks are drawn.
    large_piles: Vec<LargePile>,
    /// The position in words, if some of it is not drawn.
    rest: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "picture")]
enum RowKind {
    Sticks,
    Squares,
    Numbers,
    Graph(graphs::DrawnGraph),
}

#[derive(Serialize)]
struct DrawnRow {
    #[serde(flatten)]
    kind: RowKind,
    part: usize,
    label: String,
    /// Stands for the sticks that are not drawn.
    more: Option<String>,
    cells: Vec<DrawnCell>,
}

/// A stick, a square, a vertex, an edge, or the place of an empty pile.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct DrawnCell {
    /// What it is called when it makes no move.
    name: String,
    /// What it is called when it begins a move of several squares.
    select: String,
    /// What stands above it, if it is in a board's top row.
    heading: String,
    /// A scripted game's word for a square, or a vertex's label.
    word: String,
    /// Which of the board's words that is, from 0.
    shade: usize,
    is_empty: bool,
}

/// A cell's row and column in the drawing.
type CellPlace = [usize; 2];

#[derive(Serialize)]
struct DrawnMove {
    /// Where one cell could make several moves, the player first chooses among these.
    way: String,
    name: String,
    /// As it would be typed.
    line: String,
    /// The cells that are pressed to make it.
    picks: Vec<CellPlace>,
    /// The cells that it takes or changes.
    marks: Vec<CellPlace>,
}

#[derive(Serialize)]
struct LargePile {
    label: String,
    /// A count after this makes a move.
    prefix: String,
}

/// The part that is being drawn.
#[derive(Clone, Copy)]
struct Subject<'a> {
    position: &'a Position,
    part: usize,
    style: Style,
}

impl Subject<'_> {
    /// The part, if it is one of several.
    fn in_sum(self) -> Option<usize> {
        (self.position.parts().len() > 1).then_some(self.part)
    }

    fn typed(self, notation: &str) -> String {
        self.in_sum().map_or(notation.into(), |part| format!("part {}: {notation}", part + 1))
    }

    /// The part's legal moves, in their order. It must have been laid out.
    fn moves(self) -> Vec<Move> {
        let part = self.position.parts()[self.part].clone();
        let alone = Position::single(part, self.position.rule());
        let moves = alone.moves().into_iter().flat_map(|moves| Vec::from_iter(moves.iter()));
        moves.map(|each| self.position.in_part(self.part, each.step().clone())).collect()
    }
}

impl DrawnCell {
    fn named(name: String, is_empty: bool) -> Self {
        Self { name, is_empty, ..Self::default() }
    }
}

impl DrawnMove {
    fn new(
        subject: Subject,
        way: &str,
        chosen: &Move,
        picks: Vec<CellPlace>,
        marks: Vec<CellPlace>,
    ) -> Self {
        let name =
            action(chosen, Tense::Plain).capital().with_square_names(subject.style).printed();
        Self { way: way.into(), name, line: chosen.exact_notation(), picks, marks }
    }
}

impl Drawing {
    fn room(&self) -> usize {
        MOST_ROWS.saturating_sub(self.rows.len())
    }

    /// Says whether all of the part was drawn.
    fn add(&mut self, subject: Subject, may_toggle: bool) -> bool {
        let part = &subject.position.parts()[subject.part];
        let is_whole = match part.appearance() {
            _ if let Some(row) =
                part.pins().filter(|row| (1..=MOST_PINS_DRAWN).contains(&row.last())) =>
            {
                pins::row(self, subject, row);
                true
            }
            Appearance::Piles(piles) => sticks::piles(self, subject, piles),
            Appearance::LaidOutPiles(layout) => sticks::laid_out(self, subject, layout),
            Appearance::Board(shape) => squares::board(self, subject, shape, may_toggle),
            Appearance::LaidOutBoard(layout) => squares::laid_out(self, subject, layout),
            Appearance::Graph(graph) => graphs::graph(self, subject, graph),
            Appearance::Numbers(..) => part.as_tree().is_some() && options::rows(self, subject),
        };
        let is_undrawn = self.rows.last().is_none_or(|row| row.part != subject.part);
        if is_undrawn && self.room() > 0 {
            let (kind, label) = (RowKind::Numbers, part_phrase(part).capital().printed());
            self.rows.push(DrawnRow { kind, part: subject.part, label, more: None, cells: vec![] });
        }
        is_whole
    }
}

pub fn drawing(now: &Snapshot) -> Drawing {
    let (position, is_exploring) = (now.position(), matches!(now.mode, Mode::Exploring(_)));
    let may_toggle = now.mode.shows_values();
    let mut drawing = Drawing { title: title(position, is_exploring), ..Drawing::default() };
    if now.mode.exploration().is_none() {
        drawing.standing = turn(&now.game, now.is_thinking());
    }
    let mut is_whole = true;
    for part in 0..position.parts().len() {
        is_whole &= drawing.room() > 0
            && drawing.add(Subject { position, part, style: now.style }, may_toggle);
    }
    drawing.rest = (!is_whole).then(|| {
        let words = summary(position, "", Style::BRIEF).with_square_names(now.style).text();
        format!("{words}\nSome moves have no button here. Type them, or list the moves.")
    });
    drawing
}
