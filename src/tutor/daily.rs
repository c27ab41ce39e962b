//! The daily puzzle: a start that only the date decides, and from which just one move wins.
//!
//! Everyone must get the same puzzle, whichever release they have. So nothing here may change the
//! draws, and `tests/daily.rs` pins some.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate};

use crate::game::{NotationError, Position, Registry};
use crate::player::Dice;
use crate::solver::{SolveError, Solver};

/// How many moves there are to choose from, on each day from Monday.
const CHOICES: [RangeInclusive<u64>; 7] =
    [5..=7, 8..=9, 10..=11, 12..=14, 15..=17, 18..=20, 21..=26];

/// Draws a start in notation, of a size that may have up to this many moves.
type Draw = fn(&mut Dice, u64) -> String;

/// Their number has no factor of 7, so each game comes round to every day of the week.
const GAMES: [Draw; 8] = [nim, kayles, wythoff, cram, subtract, chomp, fibonacci, grid];

fn sizes(dice: &mut Dice, count: RangeInclusive<u64>, size: RangeInclusive<u64>) -> Vec<u64> {
    let count = dice.between(*count.start(), *count.end());
    let mut sizes: Vec<_> = (0..count).map(|_| dice.between(*size.start(), *size.end())).collect();
    sizes.sort_unstable();
    sizes
}

fn spaced(sizes: impl IntoIterator<Item = u64>) -> String {
    sizes.into_iter().map(|size| size.to_string()).collect::<Vec<_>>().join(" ")
}

fn nim(dice: &mut Dice, most: u64) -> String {
    format!("misere {}", spaced(sizes(dice, 3..=4, 1..=most / 2 + 1)))
}

fn kayles(dice: &mut Dice, most: u64) -> String {
    format!("kayles {}", spaced(sizes(dice, 2..=3, 1..=most / 2 + 1)))
}

fn wythoff(dice: &mut Dice, most: u64) -> String {
    format!("wythoff {}", spaced(sizes(dice, 2..=2, 1..=2 * most / 3 + 1)))
}

fn subtract(dice: &mut Dice, _: u64) -> String {
    const TAKES: [&str; 6] = ["1,2,3", "1,3,4", "2,3,5", "1,2,3,4", "1,2,3,4,5", "1,3,4,6,9,10"];
    let takes = TAKES[dice.below(TAKES.len() as u128) as usize];
    format!("subtract {takes} {}", spaced(sizes(dice, 1..=4, 5..=20)))
}

fn chomp(dice: &mut Dice, most: u64) -> String {
    format!("chomp {}", spaced(sizes(dice, 2..=4, 1..=most / 4 + 3).into_iter().rev()))
}

fn fibonacci(dice: &mut Dice, most: u64) -> String {
    format!("fibonacci {} {}", dice.between(most + 2, 3 * most), dice.between(1, most))
}

fn cram(dice: &mut Dice, _: u64) -> String {
    format!("cram {}", board(dice, 4))
}

fn grid(dice: &mut Dice, _: u64) -> String {
    format!("grid {}", board(dice, 3))
}

/// It has few holes, so that it is quick to hear.
fn board(dice: &mut Dice, most_rows: u64) -> String {
    let (rows, columns) = (dice.between(2, most_rows), dice.between(3, 5));
    let holes = sizes(dice, 0..=3, 0..=rows * columns - 1);
    let square = |at| if holes.contains(&at) { '0' } else { '1' };
    let row = |row| (row * columns..(row + 1) * columns).map(square).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join("/")
}

/// Draws starts until the solver proves that one has a single winning move, which does not end the
/// game. Every game has such starts for every weekday. `games` must give the bundled rules.
pub fn daily_start(
    date: NaiveDate,
    games: &dyn Registry,
    solver: &Solver,
) -> Result<Position, SolveError> {
    let day = u64::from(date.num_days_from_ce().unsigned_abs());
    let draw = GAMES[(day % GAMES.len() as u64) as usize];
    let choices = &CHOICES[date.weekday().num_days_from_monday() as usize];
    let dice = &mut Dice::new(day, 0);
    loop {
        solver.control().check()?;
        let start = match Position::parse(&draw(dice, *choices.end()), games) {
            Ok(start) => start,
            // Passing over a script that was stopped would give another puzzle than everyone's.
            Err(NotationError::Fault(fault)) => return Err(fault.into()),
            Err(_) => continue,
        };
        if u64::try_from(start.moves()?.count()).is_ok_and(|count| choices.contains(&count))
            && let [only] = &solver.winning_moves(&start)?[..]
            && !start.after(only).is_over()?
        {
            return Ok(start);
        }
    }
}
