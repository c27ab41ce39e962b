//! Trying a policy on the positions that it should win.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::pile_index::PileIndex;
use super::{Dice, Level, Policy, PolicyError, Turn};
use crate::game::{Move, Position};
use crate::solver::Solver;

/// Up to this many piles, summed over the reachable positions, every position is tried.
const FULL_SIZE: usize = 1_000_000;
const FULL_POSITIONS: usize = 100_000;
/// The piles that listing every position may look at, over all moves.
const FULL_WORK: u128 = 50_000_000;
const SAMPLE: usize = 5000;
const EXAMPLES: usize = 3;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub position: Position,
    pub played: Move,
    pub winning: Move,
}

#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub sampled: bool,
    pub checked: u64,
    pub mistakes: u64,
    /// Every mistake, from the smallest position up. Its moves are not yet described.
    pub failures: Vec<Mistake>,
    /// A few of them to tell, of which none is another rearranged.
    pub smallest: Vec<Mistake>,
}

/// Each position gets a fresh memory. A policy that fails ends the audit, with where it failed.
pub fn audit(
    policy: &dyn Policy,
    start: &Position,
    solver: &Solver,
    dice: &mut Dice,
) -> Result<Audit, (PolicyError, Option<Position>)> {
    let mut report = Audit::default();
    let mut positions = match reachable(start, solver).map_err(|error| (error, None))? {
        Some(all) => all,
        None => {
            report.sampled = true;
            sample(start, solver, dice).map_err(|error| (error, None))?
        }
    };
    // One survey from the start rates every position, where each alone would need its own.
    let study = || solver.meets_loop(start)?.then(|| solver.study_loops(start)).transpose();
    study().map_err(|error| (error.into(), None))?;
    positions.sort_by_cached_key(Position::size);
    for position in positions {
        let mut try_one = || -> Result<(), PolicyError> {
            solver.control().check()?;
            solver.control().add_positions(1);
            let Some(winning) = solver.winning_move(&position)? else { return Ok(()) };
            let played = policy.choose(&position, Turn { solver, dice, memory: &mut None })?;
            report.checked += 1;
            if !solver.wins(&position, &played)? {
                report.mistakes += 1;
                let is_told = |told: &Mistake| told.position.is_rearranged(&position);
                if report.smallest.len() < EXAMPLES && !report.smallest.iter().any(is_told) {
                    report.smallest.push(Mistake {
                        position: position.clone(),
                        played: played.clone().described()?,
                        winning: winning.clone().described()?,
                    });
                }
                report.failures.push(Mistake { position: position.clone(), played, winning });
            }
            Ok(())
        };
        try_one().map_err(|error| (error, Some(position)))?;
    }
    Ok(report)
}

/// Distinct positions in the order found.
#[derive(Default)]
struct DistinctPositions {
    list: IndexSet<Position, FxBuildHasher>,
    size: usize,
}

impl DistinctPositions {
    fn add(&mut self, position: Position) {
        let width = position.width();
        self.size += if self.list.insert(position) { width } else { 0 };
    }
}

/// `None` if there are too many.
fn reachable(start: &Position, solver: &Solver) -> Result<Option<Vec<Position>>, PolicyError> {
    let mut found = DistinctPositions::default();
    found.add(start.clone());
    let (mut next, mut work) = (0, 0);
    while let Some(position) = found.list.get_index(next).cloned() {
        solver.control().check()?;
        let moves = position.moves()?;
        work += moves.count().min(FULL_WORK) * position.width() as u128;
        if work >= FULL_WORK {
            return Ok(None);
        }
        for chosen in moves.iter() {
            found.add(position.after(&chosen));
            if found.list.len() > FULL_POSITIONS || found.size > FULL_SIZE {
                return Ok(None);
            }
        }
        next += 1;
    }
    Ok(Some(Vec::from_iter(found.list)))
}

/// Positions from all along random games, so that endgames are as well covered as openings.
fn sample(
    start: &Position,
    solver: &Solver,
    dice: &mut Dice,
) -> Result<Vec<Position>, PolicyError> {
    let mut found = DistinctPositions::default();
    let wanted = SAMPLE.min(FULL_SIZE / start.width());
    let keep_one_in = (start.width() as u128).div_ceil(20);
    let start_index = PileIndex::new(start, None)?;
    let (mut position, mut index) = (start.clone(), start_index.clone());
    found.add(start.clone());
    for _ in 0..wanted * 20 * keep_one_in as usize {
        solver.control().check()?;
        match Level::Easy.choose_with(&position, index.as_ref(), solver, dice) {
            Ok(chosen) => {
                position.play(&chosen);
                index.iter_mut().try_for_each(|index| index.follow(&position, &chosen))?;
            }
            Err(PolicyError::NoMove) => (position, index) = (start.clone(), start_index.clone()),
            Err(error) => return Err(error),
        }
        if dice.below(keep_one_in) == 0 {
            found.add(position.clone());
        }
        if found.list.len() == wanted || found.size > FULL_SIZE {
            break;
        }
    }
    Ok(Vec::from_iter(found.list))
}
