//! Grid and Cram in words and pictures.

use super::{PartWords, StepWords, Tense, game_name, lettered};
use crate::game::shape::{BoardKind, Shape, Square};
use crate::game::{Board, Family, Removal};
use crate::message::Style;
use crate::render::reply::Reply;
use crate::render::text::Text;
use crate::render::words::{counted, numbered};

pub fn square(at: Square) -> Text {
    text!("row {}, column {}", at.row, at.column).or_lettered(lettered::name(at))
}

/// A sentence on how squares are numbered, or else on how they are lettered.
pub fn how_named(by_number: &str) -> Text {
    Text::from(by_number).or_lettered("The top left square is a1, and b1 is to its right.")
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

/// The columns that are picked in each row, with like rows together: "rows 0 and 1 full",
/// "row 2, column 3".
pub(super) fn by_rows(picked: impl Iterator<Item = Vec<u64>>, width: usize) -> Vec<Text> {
    let rows: Vec<(u64, _)> = (0..).zip(picked).collect();
    let groups = rows.chunk_by(|a, b| a.1 == b.1).filter(|group| !group[0].1.is_empty());
    let words = groups.map(|group| {
        let numbers: Vec<_> = group.iter().map(|row| row.0).collect();
        let (rows, columns) = (numbered("row", &numbers), &group[0].1);
        let words = match columns.len() {
            all @ 2.. if all == width => text!("{rows} full"),
            _ => text!("{rows}, {}", numbered("column", columns)),
        };
        words.or_lettered(lettered::block(&numbers, columns, width))
    });
    words.collect()
}

fn filled_rows(shape: Shape) -> Vec<Text> {
    by_rows((0..shape.rows()).map(|row| filled_columns(shape, row)), shape.columns() as usize)
}

pub fn squares(shape: Shape) -> Text {
    if shape.count() == 0 { "an empty board".into() } else { Text::join(filled_rows(shape), "; ") }
}

fn sentence(shape: Shape) -> Text {
    match shape.count() {
        0 => "The board is empty.".into(),
        all if all == shape.area() => text!("The {} board is full.", size(shape)),
        count => text!("{} filled: {}.", counted(count, "square"), squares(shape)),
    }
}

/// What stands above a column of a picture.
pub fn column_heading(column: u32, style: Style) -> String {
    if style.letters { lettered::column(column) } else { column.to_string() }
}

/// One mark for each square, with the names of the rows and columns around them.
pub fn draw(rows: u32, columns: u32, style: Style, mark: impl Fn(Square) -> char) -> Vec<String> {
    let row_heading = |row: u32| (row + u32::from(style.letters)).to_string();
    let width = column_heading(columns - 1, style).len() + 1;
    let margin = row_heading(rows - 1).len().max(2);
    let line = |label: String, cell: &dyn Fn(u32) -> String| {
        let cells = (0..columns).map(|column| format!("{:>width$}", cell(column)));
        format!("{label:>margin$}{}", cells.collect::<String>())
    };
    let row = |row: u32| line(row_heading(row), &|column| mark(Square { row, column }).into());
    [line(String::new(), &|column| column_heading(column, style))]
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
        let names = how_named("Rows and columns count from 0, and the row comes first.");
        text!("{} They touch along an edge.\n{}", how, names)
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
        squares(self.shape)
    }

    fn summary(&self, then: &str) -> Reply {
        say!("{}\n{then}", sentence(self.shape))
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        let shape = self.shape;
        if brief {
            self.summary(turn)
        } else if (1..shape.area()).contains(&shape.count()) {
            let rows = filled_rows(shape).into_iter().map(|row| say!("{}.", row.capital()));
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
        let words = match self.1 {
            None => square(self.0),
            Some(next) if next.row == row => {
                text!("row {row}, columns {column} and {}", next.column)
            }
            Some(next) => text!("rows {row} and {}, column {column}", next.row),
        };
        words.or_lettered(lettered::list(&self.squares().collect::<Vec<_>>()))
    }
}

/// The squares of a line that are filled, and then those that are not.
fn line_by_letter(shape: Shape, along: &[Square]) -> String {
    let (filled, empty): (Vec<_>, Vec<_>) = along.iter().partition(|&&at| shape.is_filled(at));
    let each = [("Filled", filled), ("Empty", empty)].into_iter().filter(|it| !it.1.is_empty());
    let each = each.map(|(state, squares)| format!("{state}: {}.", lettered::list(&squares)));
    each.collect::<Vec<_>>().join(" ")
}

fn line(name: &str, number: u32, across: &str, shape: Shape, along: Vec<Square>) -> Reply {
    let filled = filled_in(shape, along.iter().copied());
    let words = match filled.len() {
        0 => text!("{name} {number} is empty."),
        all if all == along.len() => {
            text!("{name} {number} is full, with {}.", counted(all, "square"))
        }
        _ => text!("{name} {number} is filled at {}.", numbered(across, &filled)),
    };
    Reply::of(words.or_lettered(line_by_letter(shape, &along)))
}

pub fn row(shape: Shape, row: u32) -> Reply {
    let along = (0..shape.columns()).map(|column| Square { row, column });
    line("Row", row, "column", shape, along.collect())
}

pub fn column(shape: Shape, column: u32) -> Reply {
    let along = (0..shape.rows()).map(|row| Square { row, column });
    line("Column", column, "row", shape, along.collect())
}
