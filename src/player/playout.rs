//! One game between two policies, played to its end.

use super::pile_index::PileIndex;
use super::repetition::Repetitions;
use super::{Dice, Level, Memory, Policy, PolicyError, Turn};
use crate::game::{Move, Position, Rule};
use crate::solver::{SolveError, Solver};

/// A game that lasts longer than this is taken to be one that never ends.
const MAX_MOVES: usize = 1_000_000;

/// One game of a match. Sides are 0 and 1.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// From 1.
    pub number: u64,
    pub start: Position,
    pub opener: usize,
    pub moves: Vec<Move>,
    /// `None` if the game was drawn.
    pub loser: Option<usize>,
    /// What went wrong with the loser, if it forfeited.
    pub fault: Option<PolicyError>,
}

/// Side 0 opens the games with odd numbers. A policy that goes wrong forfeits, even in being told
/// the result. Any other error ends the work.
pub fn play_out(
    policies: [&dyn Policy; 2],
    start: Position,
    number: u64,
    solver: &Solver,
    dice: &mut Dice,
) -> Result<FinishedGame, PolicyError> {
    let opener = usize::from(number.is_multiple_of(2));
    let levels = policies.map(Policy::level);
    let needs_values = levels.iter().any(|level| level.is_some_and(|level| level != Level::Easy));
    let mut position = start.clone();
    let mut index = None;
    let mut repetitions = Repetitions::new(&start);
    let mut memories: [Memory; 2] = [None, None];
    let mut moves: Vec<Move> = Vec::new();
    let (mut loser, mut fault) = loop {
        solver.control().check()?;
        // Splits may make the piles many at any move.
        if index.is_none() {
            index = PileIndex::new(&position, needs_values.then_some(solver))?;
        }
        let side = (opener + moves.len()) % 2;
        if index.as_ref().map_or_else(|| position.is_over(), |index| Ok(index.is_over()))? {
            break (Some(if position.rule() == Rule::Misere { 1 - side } else { side }), None);
        }
        if repetitions.is_drawn() {
            break (None, None);
        } else if needs_values && repetitions.has_repeated() {
            solver.study_loops(&position)?;
        }
        if moves.len() == MAX_MOVES {
            return Err(SolveError::TooLong(MAX_MOVES).into());
        }
        let memory = &mut memories[side];
        let choice = match levels[side] {
            Some(level) => level.choose_with(&position, index.as_ref(), solver, dice),
            None => policies[side].choose(&position, Turn { solver, dice, memory }),
        };
        match choice {
            Ok(chosen) => {
                repetitions.play(&mut position, &chosen);
                index.iter_mut().try_for_each(|index| index.follow(&position, &chosen))?;
                moves.push(chosen);
            }
            Err(error @ PolicyError::Solve(_)) => return Err(error),
            Err(fault) => break (Some(side), Some(fault)),
        }
    };
    // The winner is told first, since a fault in it changes who has won.
    for side in loser.map_or([0, 1], |loser| [1 - loser, loser]) {
        let turn = Turn { solver, dice, memory: &mut memories[side] };
        match policies[side].game_over(loser == Some(1 - side), turn) {
            Err(error @ PolicyError::Solve(_)) => return Err(error),
            Err(error) if fault.is_none() => (loser, fault) = (Some(side), Some(error)),
            _ => {}
        }
    }
    solver.control().add_game();
    Ok(FinishedGame { number, start, opener, moves, loser, fault })
}
