//! Why a position or a move is refused. Piles and parts are numbered here as people count them.

use std::error::Error;
use std::sync::Arc;

use super::graph_error::{GraphError, GraphMoveError};
use super::heap_rule::{Base, Digit, HeapRule};
use super::shape::Square;
use crate::text::TextError;

/// The failure of a script, with its own type inside.
pub type Fault = Arc<dyn Error + Send + Sync>;

#[derive(Clone, Debug, derive_more::From)]
pub enum NotationError {
    Empty,
    EmptyPart,
    BothRules,
    UnknownGame {
        name: String,
        nearest: Option<String>,
    },
    /// A script's file stands where its game's name belongs.
    FileForGame {
        file: String,
        game: String,
        is_added: bool,
    },
    #[from]
    Number(TextError),
    /// Such as `3.5`, `1:5` or `5!`.
    Fraction(String),
    /// Such as `1,000`: one number or two.
    Thousands,
    NoNumbers(String),
    TooManyPiles,
    NoBoard,
    BoardSize {
        rows: u64,
        columns: u64,
    },
    Ragged {
        row: usize,
        length: usize,
        expected: usize,
    },
    NotABit(char),
    BitCount(usize),
    Code(Base, CodeError),
    NoTakes,
    ZeroTake,
    /// The takes after "all but" are missing, or one is 0.
    Excluded,
    /// What follows a game's name is wrong, and this position of that game would do.
    InGame {
        cause: Box<Self>,
        example: String,
    },
    /// The game has no single heap to make a sequence of.
    NotHeaps(String),
    #[from]
    Graph(GraphError),
    #[from]
    Letters(LetterError),
    #[from]
    Tree(TreeError),
    #[from]
    Fault(Fault),
}

/// What is wrong with stars and braces.
#[derive(Clone, Debug)]
pub enum TreeError {
    Unclosed,
    /// Two games have no comma or plus between them.
    NothingBetween,
    MissingOption,
    /// A bar, which would part one player's options from the other's.
    Partisan,
    Stray(String),
    TooDeep,
    TooLong,
    LargePile,
}

/// What is wrong with the letters in a position, or with their ranges.
#[derive(Clone, Debug)]
pub enum LetterError {
    Malformed,
    /// An end of a range is a number that cannot be one.
    Bound(TextError),
    /// There must be this many letters.
    Count(usize),
    Twice(char),
    Unused(char),
    Backwards(u64, u64),
    /// Such as `2n` or `n+1`.
    Arithmetic(String),
    NotADigit,
    /// These values make no position.
    At(Vec<(char, u64)>, Box<NotationError>),
}

#[derive(Clone, Debug)]
pub enum CodeError {
    /// It has no point, or no fit digit before it.
    Malformed(String),
    Digit(char),
    /// A `!` that follows no digit.
    StrayMark,
    Brackets,
    LongCycle,
}

#[derive(Clone, Debug, derive_more::From)]
pub enum MoveError {
    #[from]
    Number(TextError),
    UnknownWord(String),
    UnreadableTake,
    /// Such as "take 1 from both piles".
    SeveralPiles,
    UnreadableSquares,
    UnreadableBecome,
    UnreadableOnGraph,
    #[from]
    OnGraph(GraphMoveError),
    /// A game in braces has no such option.
    NotInBraces,
    /// More than one part of a sum has the option that was named.
    InSeveralParts,
    WhichPile {
        count: Option<u64>,
    },
    HowMany {
        pile: u64,
    },
    /// The numbers could be pile and count in either order.
    WhichOrder(u64, u64),
    WhichRow,
    WhichColumn,
    WhichPart {
        parts: usize,
    },
    NoPart {
        part: u64,
        parts: usize,
    },
    NoPile {
        pile: u64,
        piles: usize,
    },
    EmptyPile {
        pile: u64,
    },
    ZeroCount {
        pile: u64,
    },
    TooMany {
        pile: u64,
        count: u64,
        has: u64,
    },
    CountNotAllowed {
        pile: u64,
        count: u64,
        rule: HeapRule,
    },
    /// The take is allowed, but not with what it would leave.
    CannotLeave {
        pile: u64,
        count: u64,
        digit: Digit,
    },
    /// The take would not leave what it was said to.
    LeavesOther {
        pile: u64,
        claimed: u64,
    },
    /// The take would leave equal heaps, and its digit bars that.
    EqualHeaps {
        pile: u64,
    },
    NoSplitting,
    UnreadableSplit,
    /// The heaps that were named do not add up to the `rest` that the take leaves.
    WrongTotal {
        pile: u64,
        rest: u64,
    },
    /// The token before which to split does not follow another that stays.
    BadCut {
        pile: u64,
        cut: u64,
    },
    BadStart {
        pile: u64,
        count: u64,
        last: u64,
    },
    NoPin {
        pin: u64,
        last: u64,
    },
    PinIsDown(u64),
    PinsApart,
    OffBoard {
        rows: u32,
        columns: u32,
    },
    EmptySquare(Square),
    NotAdjacent,
    NeedsPair,
    /// The words fit no move of a scripted game.
    NotAMove,
    /// A scripted game's pile allows only these takes now, in ascending order.
    NoSuchTake {
        pile: u64,
        count: u64,
        allowed: Vec<u64>,
    },
    /// No move of a scripted game is made at this square, which has this word.
    NoMoveAt(Square, String),
    /// The words fit this many moves of a scripted game, such as these.
    WhichMove {
        count: usize,
        two: Box<[Choice; 2]>,
    },
    NotAnOption {
        example: Option<String>,
    },
    #[from]
    Fault(Fault),
}

/// One of the moves that some words could mean.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Given only in a sum.
    pub part: Option<usize>,
    pub description: Option<String>,
    /// The states that it leaves.
    pub left: Vec<Vec<i64>>,
}
