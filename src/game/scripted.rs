//! The family of games whose rules come from a script: their states and moves.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::{Fault, MoveError, NotationError};
use super::family::{Family, MAX_PILES, Run, StepKind, number_list, write_numbers};
use super::layout::{CachedLayout, Said};
use super::scripted_rules::{ScriptedGame, State};
use super::wanted::{WantedStep, write_become};
use crate::text::{TextError, number};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scripted {
    pub game: ScriptedGame,
    pub state: State,
    pub(super) layout: CachedLayout,
}

/// A move that leaves any number of independent states.
#[derive(Clone, Debug)]
pub struct Become {
    pub from: Scripted,
    pub to: Vec<State>,
    /// Filled in by `described`. It does not count when moves are compared.
    pub(super) said: Option<Arc<Said>>,
}

impl Become {
    /// Nothing, until the move has been described.
    pub fn said(&self) -> &Said {
        static NOTHING: Said = Said { description: None, squares: Vec::new(), short_form: None };
        self.said.as_deref().unwrap_or(&NOTHING)
    }
}

impl PartialEq for Become {
    fn eq(&self, other: &Self) -> bool {
        (&self.from, &self.to) == (&other.from, &other.to)
    }
}

impl Eq for Become {}

impl Hash for Become {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.from, &self.to).hash(hasher);
    }
}

impl StepKind for Become {
    const EXPECTED: MoveError = MoveError::UnreadableBecome;

    fn described(self) -> Result<Self, Fault> {
        if self.said.is_some() {
            return Ok(self);
        }
        let (rules, from) = (self.from.game.rules(), &self.from.state);
        let description = rules.describe(from, &self.to)?;
        // A game can be played without its squares. `Scripted::lay_out` reports their faults.
        let squares = rules.move_squares(from, &self.to).unwrap_or_default();
        Ok(Self { said: Some(Arc::new(Said { description, squares, short_form: None })), ..self })
    }

    fn with_short_form(self) -> Self {
        let Ok(step) = self.clone().described() else { return self };
        let said = Said { short_form: step.from.short_form(&step), ..step.said().clone() };
        Self { said: Some(Arc::new(said)), ..step }
    }

    fn taken_and_left(&self) -> (i128, u64) {
        let left: u128 = self.to.iter().map(|state| magnitude(state)).sum();
        (self.from.size() as i128 - left as i128, 0)
    }
}

impl fmt::Display for Become {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_become(f, &self.to)
    }
}

impl Scripted {
    pub fn new(game: ScriptedGame, state: State) -> Self {
        Self { game, state, layout: CachedLayout::default() }
    }

    /// Another state of the same game.
    pub fn with_state(&self, state: State) -> Self {
        Self::new(self.game.clone(), state)
    }

    pub(super) fn leaving(&self, to: Vec<State>) -> Become {
        Become { from: self.with_state(self.state.clone()), to, said: None }
    }

    /// The move that leaves these states, in any order.
    pub(super) fn step_to(&self, wanted: &[State]) -> Result<Become, MoveError> {
        let wanted = sorted(wanted);
        if let Some(mut steps) = self.laid_out_steps() {
            let example = steps.clone().next().map(|step| step.to_string());
            let found = steps.find(|step| sorted(&step.to) == wanted);
            return found.ok_or(MoveError::NotAnOption { example });
        }
        if let Some(step) = self.heap_step_to(&wanted) {
            return step;
        }
        let mut options = self.game.rules().options(&self.state)?;
        match options.iter().position(|to| sorted(to) == wanted) {
            Some(index) => Ok(self.leaving(options.swap_remove(index))),
            None => {
                let example = options.into_iter().next().map(|to| self.leaving(to).to_string());
                Err(MoveError::NotAnOption { example })
            }
        }
    }
}

impl Family for Scripted {
    type Game = ScriptedGame;
    type Step = Become;

    /// Scripted games are named by a [`Registry`](super::Registry).
    const NAMES: &[&str] = &[];

    fn parse_game<'a>(name: &str, _: &'a str) -> Result<(ScriptedGame, &'a str), NotationError> {
        Err(NotationError::UnknownGame { name: name.into(), nearest: None })
    }

    fn parse(game: ScriptedGame, text: &str) -> Result<Self, NotationError> {
        let size = text.split_once('x').map(|(rows, columns)| (number(rows), number(columns)));
        if let Some((Ok(rows @ 1..), Ok(columns @ 1..))) = size {
            if rows.max(columns) > MAX_PILES as u64 {
                return Err(NotationError::TooManyPiles);
            }
            let state = game.rules().rectangle(rows as i64, columns as i64);
            let state = state.map_err(NotationError::Fault)?;
            return Ok(Self::new(game, state.ok_or(TextError::NotANumber("x".into()))?));
        }
        let state = if text == "empty" { Vec::new() } else { number_list(game.name(), text)? };
        if state.len() > MAX_PILES {
            return Err(NotationError::TooManyPiles);
        }
        Ok(Self::new(game, state))
    }

    fn usual_start(game: &ScriptedGame) -> Result<Option<Self>, Fault> {
        Ok(game.rules().start()?.map(|state| Self::new(game.clone(), state)))
    }

    fn one_heap(game: &ScriptedGame, size: u64) -> Option<Self> {
        Some(Self::new(game.clone(), vec![size as i64]))
    }

    fn name(&self) -> &str {
        self.game.name()
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_state(f, &self.state)
    }

    fn size(&self) -> u128 {
        magnitude(&self.state)
    }

    /// In the order of the rules, each once. A part that is laid out runs no script for them.
    fn runs(&self) -> Result<impl Iterator<Item = Run<Become>> + Clone, Fault> {
        let laid_out = self.laid_out_steps();
        let heap_runs = self.heap_runs().filter(|_| laid_out.is_none());
        let is_known = heap_runs.is_some() || laid_out.is_some();
        let options = if is_known { vec![] } else { self.game.rules().options(&self.state)? };
        let mut seen = FxHashSet::default();
        let options: Arc<[_]> = options.into_iter().filter(|to| seen.insert(sorted(to))).collect();
        let listed = (0..options.len()).map(move |at| self.leaving(options[at].clone()));
        let laid_out = laid_out.into_iter().flatten();
        Ok(heap_runs.into_iter().flatten().chain(laid_out.chain(listed).map(Run::one)))
    }

    fn along_run(&self, first: &Become, index: u128) -> Become {
        self.along_heap_run(first, index).filter(|_| index > 0).unwrap_or_else(|| first.clone())
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<Become, MoveError> {
        self.wanted_step(wanted)
    }

    fn described_steps(&self, numbers: &[u64]) -> Result<Vec<Become>, Fault> {
        self.steps_with(numbers)?.into_iter().map(Become::described).collect()
    }

    fn check(&self, step: &Become) -> Result<Become, MoveError> {
        self.step_to(&step.to)
    }

    fn play(&mut self, step: &Become) -> Vec<Self> {
        let mut states = step.to.iter().cloned();
        (self.state, self.layout) = (states.next().unwrap_or_default(), CachedLayout::default());
        states.map(|state| self.with_state(state)).collect()
    }

    fn unplay(&mut self, step: &Become) -> usize {
        self.clone_from(&step.from);
        step.to.len().saturating_sub(1)
    }
}

fn magnitude(state: &[i64]) -> u128 {
    state.iter().map(|number| u128::from(number.unsigned_abs())).sum()
}

pub(super) fn sorted(states: &[State]) -> Vec<State> {
    let mut states = states.to_vec();
    states.sort_unstable();
    states
}

fn write_state(f: &mut fmt::Formatter, state: &[i64]) -> fmt::Result {
    if state.is_empty() {
        f.write_str(" empty")?;
    }
    write_numbers(f, state)
}
