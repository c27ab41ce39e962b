//! Where games begin: at one position, or at random ones of some game.

use super::Dice;
use crate::game::{Contents, Fault, Part, Position};

/// Where the games of a match begin.
#[derive(Clone)]
pub enum Starts {
    Fixed(Position),
    /// By `random_start`. With a seed they are the same whoever plays, and without one they come
    /// from the players' dice.
    Random {
        model: Position,
        seed: Option<u64>,
    },
}

impl Starts {
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Random { .. })
    }

    /// Starts that are the same in every match that is played from them.
    pub fn shared(&self, seed: u64) -> Self {
        match self.clone() {
            Self::Random { model, .. } => Self::Random { model, seed: Some(seed) },
            fixed @ Self::Fixed(_) => fixed,
        }
    }

    /// The start of the game with this number, from 1. Each start serves two games, so that both
    /// sides open it, and `kept` holds it between them.
    pub(super) fn for_game(
        &self,
        number: u64,
        kept: &mut Option<Position>,
        dice: &mut Dice,
    ) -> Result<Position, Fault> {
        Ok(match (self, kept.take().filter(|_| number.is_multiple_of(2))) {
            (Self::Fixed(start), _) => start.clone(),
            (Self::Random { .. }, Some(start)) => start,
            (Self::Random { model, seed }, None) => {
                // These streams count down from the top, clear of those of a tournament's pairs.
                let mut own = seed.map(|seed| Dice::new(seed, !number));
                kept.insert(random_start(model, own.as_mut().unwrap_or(dice))?).clone()
            }
        })
    }
}

/// A position of the model's game and rule. It has a move if the model does.
pub fn random_start(model: &Position, dice: &mut Dice) -> Result<Position, Fault> {
    /// Small heaps of some games have no move.
    const TRIES: usize = 20;
    if model.is_nim() {
        return Ok(dice.nim(model.rule()));
    }
    for _ in 0..TRIES {
        let mut parts = Vec::new();
        for part in model.parts() {
            parts.extend_from_slice(random_part(part, model, dice)?.parts());
        }
        if let Ok(start) = Position::new(parts, Some(model.rule()))
            && !start.is_over()?
        {
            return start.without_spent();
        }
    }
    Ok(model.clone())
}

fn random_part(part: &Part, model: &Position, dice: &mut Dice) -> Result<Position, Fault> {
    let alone = |part| Position::single(part, model.rule());
    match part.contents() {
        Contents::Piles(_) => {
            let (count, largest) = (dice.between(2, 4), part.usual_heap());
            Ok(alone(part.with_piles((0..count).map(|_| dice.between(1, largest)).collect())))
        }
        Contents::Board(kind, shape) => {
            part_way(alone(Part::of_board(kind, shape.with_bits(u64::MAX))), dice)
        }
        // Only a script's own moves are sure to give states that make sense to it.
        Contents::State(_) | Contents::Graph(_) => part_way(alone(part.clone()), dice),
    }
}

/// A position from the first half of a random game.
fn part_way(start: Position, dice: &mut Dice) -> Result<Position, Fault> {
    /// A game that loops may never end.
    const LONGEST_GAME: usize = 100;
    let mut line = vec![start];
    while line.len() < LONGEST_GAME
        && let Some(chosen) = dice.any_move(&line[line.len() - 1])?
    {
        line.push(line[line.len() - 1].after(&chosen));
    }
    let half = (line.len() as u64 - 1) / 2;
    Ok(line.swap_remove(dice.between(half.min(1), half) as usize))
}
