//! A table of games or moves that has been saved.

use super::MoveList;
use crate::store::export::Exported;

pub struct Export {
    pub file: Exported,
    pub count: u64,
    pub rows: Rows,
}

/// What each row of the table is.
pub enum Rows {
    Games,
    Pairs,
    Mistakes,
    LegalMoves(Box<MoveList>),
    PlayedMoves,
    Players,
}
