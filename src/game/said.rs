//! A scripted game's move as it is said, read back.
//!
//! `become 2 4` is read as any family's notation is, and comes first. Here are the other ways, in
//! the order in which they are tried: the script's own description, with whatever a reply puts
//! around it; `leave 2, 4`; and squares of a board, or else a take from one of the state's numbers.

use std::sync::Arc;

use super::board::square_numbers;
use super::error::{Choice, MoveError};
use super::family::{Family, StepKind};
use super::layout::{Layout, Said};
use super::moves::Move;
use super::position::Position;
use super::scripted::{Become, Scripted, parse_states, sorted};
use super::scripted_rules::State;
use super::shape::Square;
use super::spoken::{Spoken, without_mover};
use super::take::{Place, Request};
use crate::text::Token::{self, Number, Word};
use crate::text::{fold, past_tense, tokens};

/// With more moves than this, a sample move is not worth describing them all for.
const MOST_COMPARED: usize = 5000;

/// One way to divide a line into a description and what was said around it.
#[derive(Clone)]
struct Reading<'w> {
    description: &'w [Token<'w>],
    part: Option<i64>,
    left: Option<Vec<State>>,
}

/// Every way, since a description may itself begin with "you" or hold "leaving".
fn readings<'w>(words: &'w [Token<'w>]) -> Vec<Reading<'w>> {
    let mut found = vec![Reading { description: words, part: None, left: None }];
    let mut also = |shorten: &dyn Fn(Reading<'w>) -> Option<Reading<'w>>| {
        found.extend(found.clone().into_iter().filter_map(shorten));
    };
    also(&|whole| {
        let description = without_mover(whole.description);
        (description.len() < whole.description.len()).then_some(Reading { description, ..whole })
    });
    also(&|whole| match whole.description {
        [Word("part"), Number(part), description @ ..]
        | [description @ .., Word("in"), Word("part"), Number(part)] => {
            Some(Reading { description, part: Some(*part), ..whole })
        }
        _ => None,
    });
    also(&|whole| {
        Some(Reading { description: whole.description.strip_prefix(&[Word("moved")])?, ..whole })
    });
    also(&|whole| {
        let at = whole.description.iter().rposition(|word| *word == Word("leaving"))?;
        let left = Some(sorted(&parse_states(&whole.description[at + 1..]).ok()?));
        Some(Reading { description: &whole.description[..at], left, ..whole })
    });
    // For a description that itself begins with "part 2", or a part named before "leaving".
    also(&|whole| match whole.description {
        [description @ .., Word("in"), Word("part"), Number(part)] if whole.part.is_none() => {
            Some(Reading { description, part: Some(*part), ..whole })
        }
        _ => None,
    });
    found
}

/// The same for a description whether its verb is an order or in the past tense, and however its
/// lists of numbers are put: "4 to 6", "4, 5 and 6" or "6, 5 and 4".
fn loosely<'w>(description: &[Token<'w>]) -> Vec<Token<'w>> {
    const LONGEST_RANGE: i64 = 64;
    let in_list = |word: &Token| matches!(word, Number(_) | Word("and"));
    let mut words = Vec::new();
    for run in description.chunk_by(|a, b| in_list(a) && in_list(b)) {
        match *run {
            // The word "to" is read as 2.
            [Number(low), Number(2), Number(high)]
                if (1..=LONGEST_RANGE).contains(&high.saturating_sub(low)) =>
            {
                words.extend([Word("and")].into_iter().chain((low..=high).map(Number)));
            }
            [Number(_), .., Word("and"), Number(_)] => {
                let mut numbers: Vec<_> = run.iter().filter_map(|n| n.integer().ok()).collect();
                numbers.sort_unstable();
                words.extend([Word("and")].into_iter().chain(numbers.into_iter().map(Number)));
            }
            _ => words.extend(run),
        }
    }
    in_the_past(&words)
}

fn in_the_past<'w>(description: &[Token<'w>]) -> Vec<Token<'w>> {
    let mut words = description.to_vec();
    if let Some(Word(verb)) = words.first_mut() {
        *verb = past_tense(verb).unwrap_or(verb);
    }
    words
}

impl Scripted {
    /// The moves whose description is one of these readings, or else is loosely one of them.
    fn described_as(&self, readings: &[&Reading]) -> Result<Vec<Become>, MoveError> {
        let (mut found, mut near) = (Vec::new(), Vec::new());
        let Some(longest) = readings.first() else { return Ok(found) };
        let forms = |words| (in_the_past(words), loosely(words));
        let readings: Vec<_> = readings.iter().map(|one| (one, forms(one.description))).collect();
        for step in self.candidates(longest.description)? {
            let step = step.described()?;
            let Some(own) = &step.said().description else { continue };
            let own = fold(own.trim_end_matches('.'));
            let own = tokens(&own);
            let (past, loose) = (in_the_past(&own), loosely(&own));
            let (mut is_said, mut is_near) = (false, false);
            for (reading, (said_past, said_loose)) in &readings {
                if reading.left.as_ref().is_none_or(|left| *left == sorted(&step.to)) {
                    let is_count =
                        matches!(own[..], [Word("take"), n] if reading.description == [n]);
                    is_said |= is_count || *said_past == past;
                    is_near |= *said_loose == loose;
                }
            }
            if is_said {
                found.push(step);
            } else if is_near {
                near.push(step);
            }
        }
        Ok(if found.is_empty() { near } else { found })
    }

    /// The moves that these words name with no help from `describe`: at least one.
    fn named_by(&self, mut spoken: Spoken) -> Result<Vec<Become>, MoveError> {
        match &spoken.words[..] {
            [Word("leave" | "left" | "become"), left @ ..] => {
                return Ok(vec![self.step_to(&parse_states(left)?)?]);
            }
            words => {
                self.lay_out();
                if let Some(layout) = self.layout() {
                    let numbers = square_numbers(words).map_err(|_| MoveError::NotAMove)?;
                    let squares = numbers.iter().map(|&(row, column)| layout.square(row, column));
                    return self.moves_at(layout, &squares.collect::<Result<Vec<_>, _>>()?);
                }
            }
        }
        let piles = self.state.iter().map(|&number| u64::try_from(number));
        let piles = piles.collect::<Result<Vec<_>, _>>().map_err(|_| MoveError::NotAMove)?;
        let piles = self.pile_layout().map_or(piles, |laid_out| laid_out.sizes().to_vec());
        let claimed = spoken.fit_to_piles(&piles);
        // Only the piles' sizes are known here, and only if the script says that it has piles.
        let cause = |error| match error {
            MoveError::NoPile { .. } | MoveError::EmptyPile { .. } | MoveError::TooMany { .. }
                if self.pile_layout().is_some() =>
            {
                error
            }
            _ => MoveError::NotAMove,
        };
        let request = Request::parse(&spoken.words, &piles).map_err(cause)?;
        let (pile, has) = request.locate(&piles).map_err(cause)?;
        let kept = has - request.count;
        if request.place != Place::End || claimed.is_some_and(|claimed| claimed != kept as i64) {
            return Err(MoveError::NotAMove);
        }
        if let Some(layout) = self.pile_layout() {
            let refusal = || MoveError::NoSuchTake {
                pile: request.pile,
                count: request.count,
                allowed: layout.takes_from(pile),
            };
            return Ok(vec![self.take_leaving(pile, kept).ok_or_else(refusal)?]);
        }
        let mut left = self.state.clone();
        left[pile] = kept as i64;
        let mut ways = vec![vec![left.clone()]];
        if left == [0] {
            ways.extend([vec![], vec![vec![]]]);
        }
        for way in ways {
            match self.step_to(&way) {
                Err(MoveError::NotAnOption { .. }) => {}
                found => return Ok(vec![found?]),
            }
        }
        Err(MoveError::NotAMove)
    }

    /// The moves at exactly these squares, or else those at these and more: at least one.
    fn moves_at(&self, layout: &Layout, squares: &[Square]) -> Result<Vec<Become>, MoveError> {
        let has_all = |step: &Become| squares.iter().all(|at| step.said().squares.contains(at));
        let (exact, wider): (Vec<_>, Vec<_>) = (self.runs()?.map(|run| run.first).filter(has_all))
            .partition(|step| step.said().squares.iter().all(|at| squares.contains(at)));
        match (if exact.is_empty() { wider } else { exact }, squares) {
            (found, [_, ..]) if !found.is_empty() => Ok(found),
            (_, &[square]) if layout.word(square).is_empty() => Err(MoveError::EmptySquare(square)),
            (_, &[square]) => Err(MoveError::NoMoveAt(square, layout.word(square).into())),
            _ => Err(MoveError::NotAMove),
        }
    }

    /// The moves that these words could describe. A known heap game may have too many to list, but
    /// its descriptions name what is taken or split off.
    fn candidates(&self, words: &[Token]) -> Result<Vec<Become>, MoveError> {
        let Some((_, heap)) = self.heap() else {
            return Ok(self.runs()?.map(|run| run.first).collect());
        };
        let mut found = Vec::new();
        for named in words.iter().filter_map(|word| word.natural().ok()).take(8) {
            let (named, rest) = (named as i64, heap as i64 - named as i64);
            for way in [vec![vec![rest]], vec![vec![rest], vec![named]]] {
                let step = self.step_to(&way).ok().filter(|step| !found.contains(step));
                found.extend(step);
            }
        }
        Ok(found)
    }
}

impl Position {
    /// The one move among these, or a question.
    fn only(&self, found: Vec<(usize, Become)>) -> Result<Move, MoveError> {
        let count = found.len();
        let choice = |(part, step): (usize, Become)| -> Result<Choice, MoveError> {
            let description = step.clone().described()?.said().description.clone();
            Ok(Choice {
                part: (self.parts().len() > 1).then_some(part + 1),
                description,
                left: step.to,
            })
        };
        let mut moves = found.into_iter();
        match (moves.next(), moves.next()) {
            (Some((part, only)), None) => Ok(self.in_part(part, only)),
            (Some(a), Some(b)) => {
                Err(MoveError::WhichMove { count, two: Box::new([choice(a)?, choice(b)?]) })
            }
            _ => Err(MoveError::NotAMove),
        }
    }

    /// A line that is no move in notation, for the reason given, as a move of a scripted part.
    pub(super) fn said_move(&self, text: &str, cause: MoveError) -> Result<Move, MoveError> {
        let text = fold(text);
        let (whole, words) = (tokens(&text), tokens(text.trim_end_matches('.')));
        let (readings, spoken) = (readings(&words), Spoken::new(&whole));
        let mut found = Vec::new();
        for (index, part) in self.parts().iter().enumerate() {
            let Some(part) = part.scripted() else { continue };
            let is_here = |reading: &&Reading| reading.part.is_none_or(|n| n == index as i64 + 1);
            let here: Vec<_> = readings.iter().filter(is_here).collect();
            found.extend(part.described_as(&here)?.into_iter().map(|step| (index, step)));
        }
        let fits_another_game = spoken.part.is_none()
            && self
                .parts()
                .iter()
                .any(|part| part.scripted().is_none() && part.parse_step(&spoken.words).is_ok());
        if !found.is_empty() && !fits_another_game {
            return self.only(found);
        }
        let index = self.part_of(&spoken).ok();
        match index.and_then(|index| Some((index, self.parts()[index].scripted()?))) {
            Some((index, part)) if matches!(cause, MoveError::UnreadableBecome) => {
                self.only(part.named_by(spoken)?.into_iter().map(|step| (index, step)).collect())
            }
            _ => Err(cause),
        }
    }

    /// A scripted move with its words, and the shortest text that means it alone.
    pub(super) fn with_short_form(&self, chosen: Move) -> Move {
        let shorten = || {
            let mut step = chosen.step().scripted()?.clone().described().ok()?;
            let is_few = step.from.runs().ok()?.nth(MOST_COMPARED).is_none();
            if !step.said().squares.is_empty() {
                step.from.lay_out();
            }
            // In a row of coins, "turn coin 3" is plainer than `0.3`.
            let is_one_row = step.from.layout().is_some_and(|layout| layout.rows().len() == 1);
            let square = step.said().typed_squares().filter(|_| step.said().squares.len() == 1);
            // One word alone could be a command.
            let words = step.said().description.iter().filter(|words| words.contains(' '));
            let words = words.map(|words| words.trim_end_matches('.').to_owned());
            let alone = Self::single(self.parts()[chosen.part()].clone(), self.rule());
            let means_it = |text: &String| {
                is_few && alone.parse_move(text).is_ok_and(|read| read.step() == chosen.step())
            };
            let mut forms: Vec<_> = square.into_iter().chain(words).collect();
            if is_one_row {
                forms.reverse();
            }
            let short_form = forms.into_iter().find(means_it);
            step.said = Some(Arc::new(Said { short_form, ..step.said().clone() }));
            Some(self.in_part(chosen.part(), step))
        };
        shorten().unwrap_or(chosen)
    }
}
