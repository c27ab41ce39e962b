//! Why the solver or a policy gave no answer.

use super::Worded;
use crate::game::MAX_LIST;
use crate::machine::system::MAX_SOLVER_MEMORY;
use crate::player::PolicyError;
use crate::render::misere::unfinished;
use crate::render::position::part_phrase;
use crate::render::text::{Text, notation};
use crate::render::words::{counted_moves, megabytes};
use crate::solver::{Halt, MAX_TABLE_SIDE, MAX_TABLE_VALUES, SolveError, WrongCanonical};

const MISERE_LOOPS: &str = "Misère play is not solved for a game that can loop";

/// What to do about work that needs this many bytes.
fn memory_cure(needed: Option<u64>) -> String {
    match MAX_SOLVER_MEMORY {
        Some(most) if needed.is_none_or(|bytes| bytes > most << 20) => {
            format!("try a smaller position, as a browser allows at most {}", megabytes(most << 20))
        }
        _ => "try a smaller position, or raise the limit with set memory".into(),
    }
}

impl Worded for SolveError {
    fn words(&self) -> Text {
        match self {
            Self::Fault(fault) => notation(fault),
            Self::NoPosition(error) => error.words(),
            Self::TableTooLarge => text!(
                "A table goes up to {MAX_TABLE_SIDE} past its first numbers, and has at most {MAX_TABLE_VALUES} values; try a smaller one."
            ),
            Self::Halt(Halt::Stopped) => text!("Stopped."),
            Self::Halt(Halt::OutOfMemory { needed: Some(bytes @ ..0x100_0000_0000) }) => {
                text!(
                    "That needs at least {}, more than the solver's memory budget; {}.",
                    megabytes(*bytes),
                    memory_cure(Some(*bytes))
                )
            }
            Self::Halt(Halt::OutOfMemory { needed: Some(_) }) => {
                text!(
                    "That needs over a terabyte, far beyond the solver's memory budget; try a smaller position."
                )
            }
            Self::Halt(Halt::OutOfMemory { needed: None }) => {
                text!(
                    "That search cannot fit in the solver's memory budget; {}.",
                    memory_cure(None)
                )
            }
            Self::TooManyMoves(count) => text!(
                "There are {}, too many to go through; a list is limited to {MAX_LIST}.",
                counted_moves(*count, "move")
            ),
            Self::TooLong(moves) => {
                text!("A game had not ended after {moves} moves; try a smaller position.")
            }
            Self::NoQuotient { why, heap: Some(heap) } => {
                text!("The quotient could not be finished with heap {heap}.\n{}.", unfinished(*why))
            }
            Self::NoQuotient { why, heap: None } => {
                text!("The quotient could not be finished.\n{}.", unfinished(*why))
            }
            Self::TooManyVertices(limit) => {
                text!("That graph is too large to search; the limit is {limit} vertices.")
            }
            Self::TooManyEdges(limit) => {
                text!("That graph is too large to search under misère; the limit is {limit} edges.")
            }
            Self::NimberTooLarge(limit) => {
                text!("That graph cannot be searched, as it leads to a nimber above {limit}.")
            }
            Self::FormTooLarge => text!(
                "That canonical form is too large to find; try a smaller position, or genus or quotient."
            ),
            Self::GenusOutOfReach => text!(
                "That genus is out of reach: no quotient gives it, and the heaps are too large to search."
            ),
            Self::WrongCanonical(wrong) => {
                let WrongCanonical { state, canonical, nimbers: [own, claimed] } = &**wrong;
                let given = match &canonical[..] {
                    [] => text!("an empty split"),
                    parts => Text::join(parts.iter().map(part_phrase), " plus "),
                };
                text!(
                    "The function canonical is wrong: {} has nimber {}, but becomes {}, with nimber {}; mend it or remove it.",
                    part_phrase(state),
                    own.0,
                    given,
                    claimed.0
                )
            }
            Self::Loops => text!("{MISERE_LOOPS}; try normal play."),
            Self::SplitLoops(state) => text!(
                "A move splits {} into pieces, and one can loop; a loop after a split is not solved, so keep the pieces in one state.",
                part_phrase(state)
            ),
            Self::NoFiniteNimber => text!("That has no finite nimber, as play can go on for ever."),
            Self::Cycle(states) => {
                let mut names: Vec<_> = states.iter().map(part_phrase).collect();
                if names.len() > 12 {
                    let gap = text!("{} more states", names.len() - 10);
                    names.splice(8..names.len() - 2, [gap]);
                }
                text!(
                    "{MISERE_LOOPS}; try normal play.\nThe cycle is {}.",
                    Text::join(names, ", then ")
                )
            }
        }
    }
}

impl Worded for PolicyError {
    fn words(&self) -> Text {
        match self {
            Self::Solve(error) => error.words(),
            Self::Faulty(fault) => notation(fault),
            Self::NoMove => "No move is left.".into(),
        }
    }
}
