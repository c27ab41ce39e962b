//! Grid and Cram in words and pictures.

use super::{PartWords, StepWords, Tense, game_name};
use crate::game::shape::{BoardKind, Shape, Square};
use crate::game::{Board, Family, Removal};
use crate::render::reply::Reply;
use crate::render::text::Text;
use crate::render::words::{capital, counted, numbered};

pub fn square(square: Square) -> String {
    format!("row {}, column {}", square.row, square.column)
}

pub fn size(shape: Shape) -> String {
    format!("{} by {}", shape.rows(), shape.columns())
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

pub fn squares(shape: Shape) -> String {
    if shape.count() == 0 { "an empty board".into() } else { filled_rows(shape).join("; ") }
}

fn sentence(shape: Shape) -> String {
    match shape.count() {
        0 => "The board is empty.".into(),
        all if all == shape.area() => format!("The {} board is full.", size(shape)),
        count => format!("{} filled: {}.", counted(count, "square"), squares(shape)),
    }
}

/// One mark for each square, with the numbers of the rows and columns around them.
pub fn draw(rows: u32, columns: u32, mark: impl Fn(Square) -> char) -> Vec<String> {
    let digits = |count: u32| (count - 1).to_string().len();
    let (width, margin) = (digits(columns) + 1, digits(rows).max(2));
    let line = |label: String, cell: &dyn Fn(u32) -> String| {
        let cells = (0..columns).map(|column| format!("{:>width$}", cell(column)));
        format!("{label:>margin$}{}", cells.collect::<String>())
    };
    let row = |row: u32| line(row.to_string(), &|column| mark(Square { row, column }).into());
    [line(String::new(), &|column| column.to_string())]
        .into_iter()
        .chain((0..rows).map(row))
        .collect()
}

impl PartWords for Board {
    const EXAMPLES: &str =
        "Boards: `grid 4x4`, `cram 5x7`, or rows of 1 and 0 as in `grid 110/011`.";
    const GAMES: &[(&str, &str)] = &[
        ("grid", "Remove one square from a board, or two that touch."),
        ("cram", "Remove two squares that touch."),
    ];

    fn rules(&self) -> Text {
        let how = self.how_to_move().unwrap_or_default();
        text!(
            "{} They touch along an edge.\nRows and columns count from 0, and the row comes first.",
            how
        )
    }

    /// The moves have said what changed, and `status` reads the whole board.
    fn after_move(&self, brief: bool) -> Text {
        if brief {
            Text::default()
        } else {
            text!("{} left.", counted(self.shape.count(), "square"))
        }
    }

    fn title(&self) -> Text {
        text!("{}, {}", game_name(self.name()), size(self.shape))
    }

    fn after_move_in_sum(&self, brief: bool) -> Option<Text> {
        (!brief).then(|| text!("{}, {}", game_name(self.name()), self.after_move(false)))
    }

    fn as_number(&self) -> Option<i64> {
        None
    }

    fn phrase(&self) -> Text {
        let is_full = self.shape.count() == self.shape.area();
        text!("{}, {}", self.title(), if is_full { "full".into() } else { squares(self.shape) })
    }

    fn bare_phrase(&self) -> Text {
        squares(self.shape).into()
    }

    fn summary(&self, then: &str) -> Reply {
        say!("{}\n{then}", sentence(self.shape))
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        let shape = self.shape;
        if brief {
            self.summary(turn)
        } else if (1..shape.area()).contains(&shape.count()) {
            let rows = filled_rows(shape).into_iter().map(|row| say!("{}.", capital(&row)));
            let count = counted(shape.count(), "filled square");
            say!("{turn}\nThe {} board has {count}.", size(shape)) + rows.sum()
        } else {
            say!("{turn}\n{}", sentence(shape))
        }
    }

    fn how_to_move(&self) -> Option<Text> {
        Some(match self.kind {
            BoardKind::Grid => "Remove one square, or two that touch.".into(),
            BoardKind::Cram => "Remove two squares that touch.".into(),
        })
    }
}

impl StepWords for Removal {
    fn action(&self, tense: Tense) -> Text {
        text!("{} {}", tense.verb("remove", "removed"), self.caption())
    }

    fn briefly(&self) -> Text {
        self.caption()
    }

    fn typed_in_words(&self) -> Option<Text> {
        None
    }

    fn caption(&self) -> Text {
        let Square { row, column } = self.0;
        match self.1 {
            None => square(self.0).into(),
            Some(next) if next.row == row => {
                text!("row {row}, columns {column} and {}", next.column)
            }
            Some(next) => text!("rows {row} and {}, column {column}", next.row),
        }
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
