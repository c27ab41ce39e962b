//! What the solver and scripts have found.

use std::path::PathBuf;

use super::coach::Reasoning;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{
    DoubtfulNotation, Fault, HeapSeries, Move, Nimber, Outcome, Position, PositionSeries,
    PositionTable, Rule, ScriptedGame,
};
use crate::script::{Listing, Printed, ScriptError, ScriptKind, ScriptValue, Sheet};
use crate::solver::{
    CanonicalForm, Census, Explanation, Genus, MisereValue, PeriodSearch, Quotient, Summary, Value,
};
use crate::store::export::Exported;

pub enum Answer {
    /// Comes before an answer to a question that could be read in two ways.
    ReadAs(DoubtfulNotation),
    Value(Position, Value),
    /// A misère position whose normal-play nimber would take far longer, and a winning move.
    MisereOnly(MisereValue, Option<Move>),
    /// Who wins, and how, where the nimber is out of reach.
    OutcomeOnly(Option<Move>),
    GraphExported(GraphPicture, Exported),
    /// The working in nimbers, perhaps after the idea.
    Explanation(Position, Explanation, Option<Box<Reasoning>>),
    Moves(MoveList),
    /// `total` is how many values were asked for.
    Sequence {
        sequence: Sequence,
        total: u64,
    },
    Exported {
        sequence: Sequence,
        total: u64,
        file: Exported,
    },
    /// Every value, or only the losing positions.
    Table {
        table: ValueTable,
        only_losing: bool,
    },
    TableExported {
        table: ValueTable,
        file: Exported,
        only_losing: bool,
    },
    Period {
        series: PositionSeries,
        rule: Rule,
        search: PeriodSearch,
    },
    Genus(Genus),
    Form(CanonicalForm),
    Quotient {
        quotient: Box<Quotient>,
        of: QuotientOf,
        with_relations: bool,
    },
    Census(BoardKind, Shape, Census),
    Maximal(BoardKind, Shape, Census),
}

pub struct GraphPicture {
    pub position: Position,
    pub winning: Vec<Move>,
}

/// The nimbers of a series, from its first number.
pub struct Sequence {
    pub series: PositionSeries,
    pub rule: Rule,
    pub summary: Summary,
}

/// The values of a table, from its first two numbers.
pub struct ValueTable {
    pub positions: PositionTable,
    pub rule: Rule,
    /// At least one row, of at least one value. `None` is not 0: it is a misère nimber that is out
    /// of reach, or a normal one that is infinite.
    pub rows: Vec<Vec<Option<Nimber>>>,
}

impl ValueTable {
    pub fn cells(&self) -> impl Iterator<Item = ([u64; 2], Option<Nimber>)> {
        let [down, across] = self.positions.first();
        let rows = (down..).zip(&self.rows);
        rows.flat_map(move |(a, row)| (across..).zip(row).map(move |(b, &value)| ([a, b], value)))
    }

    /// Nobody would call a board with no squares a position.
    pub fn losing_positions(&self) -> Vec<[u64; 2]> {
        let zeros = self.cells().filter(|(_, value)| *value == Some(Nimber::ZERO));
        zeros.map(|(at, _)| at).filter(|&at| !self.positions.is_empty_board(at)).collect()
    }
}

/// What an exported picture shows.
#[derive(Clone, Copy)]
pub enum Pictured<'a> {
    Sequence(&'a Sequence),
    Table(&'a ValueTable),
    Graph(&'a GraphPicture),
    Curve(&'a super::Trained),
    /// The value of the script with this name.
    Sheet {
        name: &'a str,
        sheet: &'a Sheet,
        picture: SheetPicture,
    },
}

#[derive(Clone, Copy)]
pub enum SheetPicture {
    Plot,
    Map,
}

pub enum QuotientOf {
    Heaps(HeapSeries),
    Position,
}

#[derive(Clone, Copy)]
pub struct MoveWorth {
    /// The nimber that the move leaves, if that is finite.
    pub nimber: Option<Nimber>,
    /// For its maker.
    pub outcome: Outcome,
}

pub struct ListedMove {
    pub chosen: Move,
    pub after: Position,
    pub worth: Option<MoveWorth>,
    /// Under misère: the value that it leaves. If that came far sooner, there is no `worth`.
    pub misere: Option<MisereValue>,
}

impl ListedMove {
    /// `None` if it was not worked out.
    pub fn outcome(&self) -> Option<Outcome> {
        let under_misere = self.misere.map(|left| Outcome::decisive(!left.is_win()));
        self.worth.map(|worth| worth.outcome).or(under_misere)
    }

    pub fn wins(&self) -> bool {
        self.outcome() == Some(Outcome::Win)
    }
}

pub struct MoveList {
    pub position: Position,
    /// The first moves, if there are too many for a list.
    pub moves: Vec<ListedMove>,
    pub total: u128,
    /// Are the values for the player to hear, as they are outside a game?
    pub shows_values: bool,
    /// Can the moves be played now?
    pub playable: bool,
    /// A winning move, looked for only when the list is cut.
    pub winner_beyond: Option<Move>,
}

pub enum Script {
    Printed(Printed),
    /// With what the script printed last.
    Finished {
        output: ScriptValue,
        printed: Vec<String>,
    },
    /// The same, where the value has gone to a file as this many rows.
    Exported {
        output: ScriptValue,
        printed: Vec<String>,
        file: Exported,
        rows: usize,
    },
    /// A game's `squares`, `square` or `piles` failed, so it is played by its numbers.
    NoLayout(Fault),
    /// `is_stale` if an open position has older rules of that name.
    GameAdded {
        game: ScriptedGame,
        is_stale: bool,
    },
    Listing {
        own: Vec<Listing>,
        bundled: Vec<Listing>,
    },
    Copied(PathBuf, ScriptKind),
    /// A bundled script was named, though a copy of it is in the working folder.
    NotTheCopy(String),
    Definitions(String),
    OpponentMissing(ScriptError),
}
