//! The ideas that a teacher would give, as they bear on one position.
//!
//! A position is *safe* if whoever leaves it wins. Every insight says whether its position is safe,
//! and `script/tests/ideas.rs` holds each to the solver's answer.

mod chomp;
mod mirror;
mod numbers;
mod piles;

pub use mirror::Mirror;
pub use numbers::{fibonacci_parts, safe_pair};
pub use piles::{OneRulePiles, PileTable, SafePiles};

use crate::game::{Classic, Contents, Move, Part, Position, Rule};
use crate::solver::{SolveError, Solver, nim};

/// Nobody could follow an idea through more piles or parts than this.
const MOST_PIECES: usize = 200;
/// A move to a safe shape is sought among this many, divided by the position's width.
const SCAN: usize = 4000;
/// A script lists the options of each position that is looked at. They may be this many in all.
const SCRIPT_SCAN: u128 = 20_000;

#[derive(Clone, Debug)]
pub enum Insight {
    /// Wythoff's two piles.
    Pair([u64; 2], Rule),
    /// Fibonacci Nim. Under misère, `count` leaves out the last stick.
    Fibonacci {
        count: u64,
        most: u64,
        rule: Rule,
    },
    /// One pile of a subtraction game.
    Pile(u64, SafePiles),
    /// The size of the Nim pile that each pile counts as.
    Table(Vec<u64>, PileTable),
    Mirrored(Mirror),
    /// Chomp with two rows or two columns, the poison's first.
    TwoLines {
        lengths: [u64; 2],
        are_columns: bool,
    },
    /// Chomp with only its top row and left column: their lengths without the poison.
    Arms([u64; 2]),
    /// This move leaves that safe position.
    OneMoveFrom(Move, Box<Self>),
}

impl Insight {
    pub fn is_safe(&self) -> bool {
        match *self {
            Self::Pair(piles, rule) => numbers::is_safe_pair(piles, rule),
            Self::Fibonacci { count, most, .. } => {
                fibonacci_parts(count).last().is_none_or(|&smallest| smallest > most)
            }
            Self::Pile(size, ref safe) => safe.contains(size),
            Self::Table(ref values, _) => nim::sum(values) == 0,
            Self::Mirrored(_) => true,
            Self::TwoLines { lengths: [first, second], .. } => first == second + 1,
            Self::Arms([across, down]) => across == down,
            Self::OneMoveFrom(..) => false,
        }
    }

    /// The move that it asks for, where other moves may win without showing the idea, or where it
    /// spares a search.
    pub fn own_move(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        let most = match self {
            Self::OneMoveFrom(chosen, _) => return Ok(Some(chosen.clone())),
            Self::Pair(..) if !self.is_safe() => 3,
            // The idea is the smallest take that wins.
            Self::Fibonacci { .. } if !self.is_safe() => 1,
            _ => return Ok(None),
        };
        let leaves_safe = |chosen: &Move| matches!(at_sight(&position.after(chosen)), Ok(Some(left)) if left.is_safe());
        let moves = position.moves()?;
        let winners = moves.iter().filter(leaves_safe).take(most);
        // One that ends the game is the plainest.
        let chosen = winners.min_by_key(|chosen| position.after(chosen).size() > 0);
        Ok(chosen.map(Move::described).transpose()?)
    }
}

/// The game that a position of one part is certain to be, and its state.
pub(super) fn classic(position: &Position) -> Option<(Classic, Vec<u64>)> {
    let part = position.only_part()?;
    let state = match part.contents() {
        Contents::State(state) => state,
        Contents::Piles(_) | Contents::Board(..) | Contents::Graph(_) => return None,
    };
    // Within 32 bits, no arithmetic on these numbers can overflow.
    let numbers = state.iter().map(|&number| u32::try_from(number).ok().map(u64::from));
    Some((part.script()?.rules().classic()?, numbers.collect::<Option<_>>()?))
}

/// The piles, islands of a board and scripted states, of which no move touches two.
fn pieces(position: &Position) -> Vec<Part> {
    let of_part = |part: &Part| match part.contents() {
        Contents::Board(kind, shape) => {
            let islands = shape.components().into_iter();
            islands.map(|island| Part::of_board(kind, island.standard_form())).collect()
        }
        Contents::Graph(graph) => {
            let pieces = graph.independent_pieces().into_iter();
            pieces.map(|(_, piece)| piece.in_standard_form().into()).collect()
        }
        Contents::Piles(_) | Contents::State(_) => {
            (0..part.width()).map(|index| part.pile_alone(index)).collect::<Vec<_>>()
        }
    };
    position.parts().iter().flat_map(of_part).collect()
}

/// What can be seen with no table and no looking ahead.
fn at_sight(position: &Position) -> Result<Option<Insight>, SolveError> {
    let rule = position.rule();
    let known = classic(position).and_then(|(game, state)| match (game, &state[..]) {
        (Classic::Wythoff, &[first, second]) => Some(Insight::Pair([first, second], rule)),
        (Classic::Fibonacci, &[heap, ref limit @ ..]) => {
            let most = limit.first().copied().unwrap_or(heap.saturating_sub(1));
            let count = heap.saturating_sub((rule == Rule::Misere).into());
            Some(Insight::Fibonacci { count, most, rule })
        }
        (Classic::Chomp, rows) if rule == Rule::Normal => chomp::shape(rows),
        _ => None,
    });
    Ok(if known.is_some() { known } else { mirror::find(position)?.map(Insight::Mirrored) })
}

fn one_move_from_safe(position: &Position) -> Result<Option<Insight>, SolveError> {
    if position.rule() == Rule::Misere {
        return Ok(None);
    }
    let (moves, mut most) = (position.moves()?, SCAN / position.bulk());
    if position.has_script() && classic(position).is_none() {
        most = most.min((SCRIPT_SCAN / moves.count().max(1)) as usize);
    }
    // The idea is best shown on the whole of a board, though what is left of it may turn as well.
    let is_symmetric = |chosen: &Move| position.after(chosen).parts()[0].is_symmetric();
    let has_board = position.parts()[0].appearance().board_size().is_some();
    let central = moves.iter().take(if has_board { most } else { 0 }).filter(is_symmetric);
    for chosen in central.chain(moves.iter().take(most)).chain(moves.evenest().take(most)) {
        if let Some(left) = at_sight(&position.after(&chosen))?.filter(Insight::is_safe) {
            return Ok(Some(Insight::OneMoveFrom(chosen.described()?, Box::new(left))));
        }
    }
    Ok(None)
}

/// The simplest idea that decides a position. Nim has reasons of its own, and gets none.
pub fn insight(position: &Position, solver: &Solver) -> Result<Option<Insight>, SolveError> {
    if position.is_nim()
        || position.width() > MOST_PIECES
        || position.bulk() > SCAN
        || position.is_over()?
    {
        return Ok(None);
    }
    let piles = OneRulePiles::of(position)?;
    if let Some(found) = piles.as_ref().and_then(|piles| piles.lone_pile(position.rule())) {
        return Ok(Some(found));
    }
    let found = match at_sight(position)? {
        Some(found) => Some(found),
        None => one_move_from_safe(position)?,
    };
    if found.is_some() {
        // Where play can go round, the copier may never get the last move.
        return Ok(if solver.meets_loop(position)? { None } else { found });
    }
    match piles {
        Some(piles) if position.rule() == Rule::Normal => piles.by_table(solver),
        _ => Ok(None),
    }
}
