//! A scripted game's state as a board or as piles. Its script is asked once, and the answers travel
//! with the part, so that words, pictures and the board view never run a script.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::MoveError;
use super::pile_layout::PileLayout;
use super::shape::{Square, typed_squares};

/// A state with more squares than this is told by its numbers.
const MAX_SQUARES: usize = 4096;

/// What a game's script says of a move.
#[derive(Clone, Debug)]
pub struct Said {
    pub description: Option<String>,
    pub squares: Vec<Square>,
    /// The piles of the one state that it leaves, if the script has piles.
    pub piles_left: Option<Vec<u64>>,
    /// The easiest way to type it. Only a sample move has one.
    pub short_form: Option<String>,
}

impl Said {
    pub fn typed_squares(&self) -> Option<String> {
        typed_squares(&self.squares)
    }
}

#[derive(Debug)]
pub struct Layout {
    /// A word for each square, or "" where there is none. There is at least one row and one column,
    /// and every row is as long as the longest.
    rows: Vec<Vec<String>>,
    /// Each word but "" once, in alphabetical order.
    words: Vec<String>,
}

impl Layout {
    /// `None` if there are no squares, or too many.
    pub(super) fn new(mut rows: Vec<Vec<String>>) -> Option<Self> {
        let columns = rows.iter().map(Vec::len).max()?;
        (1..=MAX_SQUARES).contains(&rows.len().saturating_mul(columns)).then(|| {
            rows.iter_mut().for_each(|row| row.resize(columns, String::new()));
            let words: BTreeSet<_> =
                rows.iter().flatten().filter(|word| !word.is_empty()).collect();
            Self { words: words.into_iter().cloned().collect(), rows }
        })
    }

    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The place of a square's word among `words`.
    pub fn kind(&self, square: Square) -> Option<usize> {
        self.words.binary_search_by(|word| word.as_str().cmp(self.word(square))).ok()
    }

    /// Is this state just the number of squares in each row, as in Chomp?
    pub fn is_counted_by(&self, state: &[i64]) -> bool {
        let count = |row: &Vec<String>| row.iter().filter(|word| !word.is_empty()).count() as i64;
        self.rows.iter().map(count).eq(state.iter().copied())
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    /// "" off the board, too.
    pub fn word(&self, Square { row, column }: Square) -> &str {
        let word = self.rows.get(row as usize).and_then(|words| words.get(column as usize));
        word.map_or("", String::as_str)
    }

    pub fn square(&self, row: u64, column: u64) -> Result<Square, MoveError> {
        let (rows, columns) = (self.rows.len() as u32, self.columns() as u32);
        match row < rows.into() && column < columns.into() {
            true => Ok(Square { row: row as u32, column: column as u32 }),
            false => Err(MoveError::OffBoard { rows, columns }),
        }
    }
}

/// As much of a state as it takes to tell it. Unlike `LaidOut`, it needs no words for each move.
#[derive(Clone, Debug)]
pub enum Outline {
    Squares(Arc<Layout>),
    /// With the largest take, if there is one pile and the state has more numbers that limit it.
    Piles(Vec<u64>, Option<u64>),
}

#[derive(Debug)]
pub(super) enum Form {
    Squares(Arc<Layout>),
    Piles(PileLayout),
}

#[derive(Debug)]
pub(super) struct LaidOut {
    pub form: Form,
    /// Every legal move, as the states that it leaves and what is said of it.
    pub moves: Vec<(Vec<Vec<i64>>, Arc<Said>)>,
}
