//! What to aim for, in one position or in a whole game, without the move itself.

use super::appraisal::{Reason, reason};
use super::insight::{Insight, Mirror, OneRulePiles, PileTable, SafePiles, classic, insight};
use crate::game::{Classic, Contents, Fault, Part, Position, Rule};
use crate::solver::{SolveError, Solver};

/// The most parts of a sum whose scripts are asked for their ideas.
const MOST_ASKED: usize = 3;

#[derive(Clone, Debug)]
pub enum Strategy {
    NimSum(Rule),
    EqualPiles(Rule),
    OddSingles,
    /// With the smaller pile.
    SafePairs(u64, Rule),
    SmallestFibonacciPart(Rule),
    /// With the pile.
    SafePiles(u64, SafePiles),
    Table(PileTable),
    Copy(Mirror),
    OneLonger {
        are_columns: bool,
    },
    EqualArms,
    OnlyPoison,
    /// A script's own words.
    Scripted(String),
}

impl Strategy {
    fn behind(insight: &Insight) -> Self {
        match *insight {
            Insight::Pair([first, second], rule) => Self::SafePairs(first.min(second), rule),
            Insight::Fibonacci { rule, .. } => Self::SmallestFibonacciPart(rule),
            Insight::Pile(size, ref safe) => Self::SafePiles(size, safe.clone()),
            Insight::Table(_, ref table) => Self::Table(table.clone()),
            Insight::Mirrored(mirror) => Self::Copy(mirror),
            Insight::TwoLines { lengths: [_, 0], .. } | Insight::Arms([0, _]) => Self::OnlyPoison,
            Insight::TwoLines { are_columns, .. } => Self::OneLonger { are_columns },
            Insight::Arms(_) => Self::EqualArms,
            Insight::OneMoveFrom(_, ref left) => Self::behind(left),
        }
    }

    /// Does it win only some of the positions that can be won?
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Copy(_) | Self::OneLonger { .. } | Self::EqualArms)
    }
}

/// What the position's scripts say through `fn clue`.
pub fn scripted_ideas(position: &Position) -> Result<Vec<Strategy>, Fault> {
    let mut clues = Vec::new();
    for part in position.parts().iter().filter(|part| part.script().is_some()).take(MOST_ASKED) {
        let clue = match (part.contents(), part.script()) {
            (Contents::State(state), Some(game)) if part.has_move()? => game.rules().clue(state)?,
            (
                Contents::State(_) | Contents::Piles(_) | Contents::Board(..) | Contents::Graph(_),
                _,
            ) => None,
        };
        clues.extend(clue.filter(|clue| !clues.contains(clue)));
    }
    Ok(clues.into_iter().map(Strategy::Scripted).collect())
}

/// The idea that decides this position. It is empty if no simple one is known.
pub fn ideas(position: &Position, solver: &Solver) -> Result<Vec<Strategy>, SolveError> {
    // An older script may have a function called `clue` for some other purpose.
    let scripted = scripted_ideas(position).unwrap_or_default();
    solver.control().check()?;
    if !scripted.is_empty() {
        return Ok(scripted);
    }
    let Some(piles) = position.nim_piles() else {
        return Ok(insight(position, solver)?.iter().map(Strategy::behind).collect());
    };
    let count = piles.iter().filter(|&&pile| pile > 0).count();
    Ok(vec![match reason(position, solver)? {
        Reason::Singles(_) | Reason::OneLargePile => Strategy::OddSingles,
        _ if count == 1 => Strategy::Copy(Mirror::Finished),
        _ if count == 2 => Strategy::EqualPiles(position.rule()),
        _ => Strategy::NimSum(position.rule()),
    }])
}

/// The ideas of the game that a position belongs to, whether or not they decide that position.
pub fn game_ideas(position: &Position, solver: &Solver) -> Result<Vec<Strategy>, SolveError> {
    let (scripted, rule) = (scripted_ideas(position)?, position.rule());
    if !scripted.is_empty() {
        return Ok(scripted);
    } else if position.is_nim() {
        return Ok(vec![Strategy::NimSum(rule)]);
    }
    let is_board = |part: &Part| match part.contents() {
        Contents::Board(..) => true,
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => false,
    };
    let piles = OneRulePiles::of(position)?;
    let is_lone = piles.as_ref().is_some_and(|piles| piles.lone_pile(rule).is_some());
    Ok(match (classic(position), piles) {
        (Some((Classic::Wythoff | Classic::Fibonacci, _)), _) => ideas(position, solver)?,
        _ if is_lone => ideas(position, solver)?,
        _ if rule == Rule::Misere => Vec::new(),
        (Some((Classic::Chomp, _)), _) => {
            vec![Strategy::OneLonger { are_columns: false }, Strategy::EqualArms]
        }
        (_, Some(piles)) => match piles.table(solver)? {
            table if table.repeats => vec![Strategy::Table(table)],
            table => vec![Strategy::Copy(Mirror::Twins), Strategy::Table(table)],
        },
        _ if position.only_part().is_some_and(is_board) => vec![Strategy::Copy(Mirror::HalfTurn)],
        _ if position.width() > 1 && !solver.meets_loop(position)? => {
            vec![Strategy::Copy(Mirror::Twins)]
        }
        _ => Vec::new(),
    })
}
