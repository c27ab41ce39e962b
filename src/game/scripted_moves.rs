//! Finding a scripted game's move by its squares, or as a take from one of its state's numbers.

use super::error::{Choice, Fault, MoveError};
use super::facts::Facts;
use super::family::Family;
use super::layout::Layout;
use super::scripted::{Become, Scripted};
use super::wanted::{Place, WantedStep, WantedTake};

/// With more moves than this, a sample move is not worth describing them all for.
const MOST_COMPARED: usize = 5000;

impl Scripted {
    pub(super) fn wanted_step(&self, wanted: &WantedStep) -> Result<Become, MoveError> {
        if let WantedStep::Become(states) = wanted {
            return self.step_to(states);
        }
        self.lay_out();
        match (self.layout(), wanted, wanted.as_take()) {
            (Some(layout), WantedStep::Pairs(pairs), _) => self.step_at(layout, pairs),
            (None, _, Some(take)) => self.step_taking(take),
            _ => Err(MoveError::NotAMove),
        }
    }

    /// The move at exactly these squares, or else the one at these and more.
    fn step_at(&self, layout: &Layout, pairs: &[(u64, u64)]) -> Result<Become, MoveError> {
        let squares = pairs.iter().map(|&(row, column)| layout.square(row, column));
        let squares = squares.collect::<Result<Vec<_>, _>>()?;
        let has_all = |step: &Become| squares.iter().all(|at| step.said().squares.contains(at));
        let (exact, wider): (Vec<_>, Vec<_>) = (self.runs()?.map(|run| run.first).filter(has_all))
            .partition(|step| step.said().squares.iter().all(|at| squares.contains(at)));
        match (&*if exact.is_empty() { wider } else { exact }, &squares[..]) {
            ([only], _) => Ok(only.clone()),
            (all @ [a, b, ..], _) => {
                let two = [a, b].map(|step| Choice {
                    part: None,
                    description: step.said().description.clone(),
                    left: step.to.clone(),
                });
                Err(MoveError::WhichMove { count: all.len(), two: Box::new(two) })
            }
            (_, &[square]) if layout.word(square).is_empty() => Err(MoveError::EmptySquare(square)),
            (_, &[square]) => Err(MoveError::NoMoveAt(square, layout.word(square).into())),
            _ => Err(MoveError::NotAMove),
        }
    }

    fn step_taking(&self, take: WantedTake) -> Result<Become, MoveError> {
        let numbers = || self.state.iter().map(|&number| u64::try_from(number).ok()).collect();
        let piles = self.pile_layout().map(|laid_out| laid_out.sizes().to_vec()).or_else(numbers);
        // Only a script that says it has piles can be refused in terms of them.
        let cause = |error| if self.pile_layout().is_some() { error } else { MoveError::NotAMove };
        let (pile, has) = take.locate(&piles.ok_or(MoveError::NotAMove)?).map_err(cause)?;
        let kept = has - take.count;
        let ways = match (take.place, self.pile_layout()) {
            (Place::End, Some(layout)) => {
                let WantedTake { pile: number, count, .. } = take;
                let refusal = || MoveError::NoSuchTake {
                    pile: number,
                    count,
                    allowed: layout.takes_from(pile),
                };
                return self.take_leaving(pile, kept).ok_or_else(refusal);
            }
            (Place::End, None) => {
                let mut left = self.state.clone();
                left[pile] = kept as i64;
                if left == [0] { vec![vec![left], vec![], vec![vec![]]] } else { vec![vec![left]] }
            }
            (Place::Leaving(_), _) => {
                vec![take.cut(has)?.heaps().iter().map(|&piece| vec![piece as i64]).collect()]
            }
            _ => Vec::new(),
        };
        let mut found = ways.iter().map(|way| self.step_to(way));
        let step = found.find(|step| !matches!(step, Err(MoveError::NotAnOption { .. })));
        step.unwrap_or(Err(MoveError::NotAMove))
    }

    /// The shortest text that means this step alone: its square, or its description.
    pub(super) fn short_form(&self, step: &Become) -> Option<String> {
        self.runs().ok().filter(|runs| runs.clone().nth(MOST_COMPARED).is_none()).map(drop)?;
        let said = step.said();
        let square = || {
            let [at] = said.squares[..] else { return None };
            let wanted = WantedStep::Pairs(vec![(at.row.into(), at.column.into())]);
            said.typed_squares()
                .filter(|_| self.wanted_step(&wanted).is_ok_and(|found| found == *step))
        };
        let words = || {
            // One word alone could be a command.
            let words = said.description.as_ref().filter(|words| words.contains(' '))?;
            let all = self.described_steps(&[]).ok()?;
            let is_shared = all
                .iter()
                .any(|other| other != step && other.said().description == said.description);
            (!is_shared).then(|| words.trim_end_matches('.').to_owned())
        };
        let square = square();
        // In a row of coins, "turn coin 3" is plainer than `0.3`.
        match self.layout().is_some_and(|layout| layout.rows().len() == 1) {
            true => words().or(square),
            false => square.or_else(words),
        }
    }

    /// Every step. A known heap game may have too many, but its descriptions name what is taken or
    /// split off, so for it these are the steps with one of these numbers.
    pub(super) fn steps_with(&self, numbers: &[u64]) -> Result<Vec<Become>, Fault> {
        let Some((_, heap)) = self.heap() else {
            return Ok(self.runs()?.map(|run| run.first).collect());
        };
        let mut found = Vec::new();
        for &named in numbers.iter().take(8) {
            let (named, rest) = (named as i64, heap as i64 - named as i64);
            for way in [vec![vec![rest]], vec![vec![rest], vec![named]]] {
                let step = self.step_to(&way).ok().filter(|step| !found.contains(step));
                found.extend(step);
            }
        }
        Ok(found)
    }
}
