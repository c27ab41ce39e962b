//! The family of games whose rules come from a script: their states and moves.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::error::{Fault, MoveError, NotationError};
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::{Family, MAX_PILES, Run, StepKind, number_list};
use super::heap_rule::HeapRule;
use super::layout::{Form, LaidOut, Outline, Said};
use super::scripted_rules::{ScriptedGame, State};
use super::uncompared::Uncompared;
use super::wanted::{WantedStep, write_become};
use crate::text::{TextError, number};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scripted {
    pub game: ScriptedGame,
    pub state: State,
    /// Filled in once its script has been asked.
    pub(super) layout: Uncompared<OnceLock<Result<Option<Arc<LaidOut>>, Fault>>>,
    pub(super) outline: Uncompared<OnceLock<Option<Outline>>>,
}

/// A move that leaves any number of independent states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Become {
    pub from: Scripted,
    pub to: Vec<State>,
    /// Filled in by `described`.
    pub(super) said: Uncompared<Option<Arc<Said>>>,
}

impl Become {
    /// Nothing, until the move has been described.
    pub fn said(&self) -> &Said {
        static NOTHING: Said =
            Said { description: None, squares: Vec::new(), piles_left: None, short_form: None };
        self.said.0.as_deref().unwrap_or(&NOTHING)
    }

    pub(super) fn with_said(self, said: Arc<Said>) -> Self {
        Self { said: Uncompared(Some(said)), ..self }
    }
}

impl StepKind for Become {
    const EXPECTED: MoveError = MoveError::UnreadableBecome;

    fn described(self) -> Result<Self, Fault> {
        if self.said.0.is_some() {
            return Ok(self);
        }
        let (rules, from) = (self.from.game.rules(), &self.from.state);
        let description = rules.describe(from, &self.to)?;
        // A game can be played without its squares. `Scripted::lay_out` reports their faults.
        let squares = rules.move_squares(from, &self.to).unwrap_or_default();
        let piles_left = match &self.to[..] {
            [left] => rules.piles(left).unwrap_or_default(),
            _ => None,
        };
        Ok(self.with_said(Arc::new(Said { description, squares, piles_left, short_form: None })))
    }

    fn with_short_form(self) -> Self {
        let Ok(step) = self.clone().described() else { return self };
        let said = Said { short_form: step.from.short_form(&step), ..step.said().clone() };
        step.with_said(Arc::new(said))
    }

    fn taken_and_left(&self) -> (i128, u64) {
        let left: u128 = self.to.iter().map(|state| magnitude(state)).sum();
        (magnitude(&self.from.state) as i128 - left as i128, 0)
    }
}

impl fmt::Display for Become {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_become(f, &self.to)
    }
}

impl Scripted {
    pub fn new(game: ScriptedGame, state: State) -> Self {
        Self { game, state, layout: Uncompared::default(), outline: Uncompared::default() }
    }

    /// Another state of the same game.
    pub fn with_state(&self, state: State) -> Self {
        Self::new(self.game.clone(), state)
    }

    pub(super) fn leaving(&self, to: Vec<State>) -> Become {
        Become { from: self.with_state(self.state.clone()), to, said: Uncompared(None) }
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
            let state = game.rules().rectangle(rows as i64, columns as i64)?;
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
        self.state = states.next().unwrap_or_default();
        (self.layout, self.outline) = Default::default();
        states.map(|state| self.with_state(state)).collect()
    }

    fn unplay(&mut self, step: &Become) -> usize {
        self.clone_from(&step.from);
        step.to.len().saturating_sub(1)
    }
}

impl Facts for Scripted {
    /// A script that refuses two equal numbers, or keeps only one of them, is a game of one heap.
    fn axes(game: &ScriptedGame) -> Result<Axes, Fault> {
        if game.rules().rectangle(1, 1)?.is_some() {
            return Ok(Axes::RowsAndColumns);
        }
        let Ok(options) = game.rules().options(&[5, 5]) else { return Ok(Axes::Heaps) };
        let keeps_one = !options.is_empty() && options.iter().flatten().all(|to| to.len() < 2);
        Ok(if keeps_one { Axes::Heaps } else { Axes::State })
    }

    fn contents(&self) -> Contents<'_> {
        Contents::State(&self.state)
    }

    fn appearance(&self) -> Appearance<'_> {
        match self.layout.0.get() {
            Some(Ok(Some(laid_out))) => match &laid_out.form {
                Form::Squares(layout) => Appearance::LaidOutBoard(layout),
                Form::Piles(piles) => Appearance::LaidOutPiles(piles),
            },
            Some(Err(fault)) => Appearance::Numbers(&self.state, Some(fault)),
            Some(Ok(None)) | None => Appearance::Numbers(&self.state, None),
        }
    }

    fn lay_out(&self) {
        // Not `get_or_init`: with one thread, a slow script's chore may ask for this layout again.
        if self.layout.0.get().is_none() {
            _ = self.layout.0.set(self.find_layout());
        }
        self.find_outline(true);
    }

    fn script(&self) -> Option<&ScriptedGame> {
        Some(&self.game)
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        None
    }

    fn may_repeat(&self) -> bool {
        let rules = self.game.rules();
        !rules.is_known_to_end() && rules.heap_rule().is_none()
    }

    fn may_be_split_off(&self) -> bool {
        true
    }

    /// The state must begin with the size.
    fn as_size(&self) -> Option<String> {
        let [rows, columns, ..] = self.state[..] else { return None };
        let full = self.game.rules().rectangle(rows, columns).ok()??;
        (full == self.state).then(|| format!("{} {rows}x{columns}", self.name()))
    }

    fn with_one_heap(&self, size: u64) -> Option<Self> {
        Self::one_heap(&self.game, size)
    }

    fn without_spent(&self) -> Self {
        self.clone()
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}

pub(super) fn magnitude(state: &[i64]) -> u128 {
    state.iter().map(|number| u128::from(number.unsigned_abs())).sum()
}

pub(super) fn sorted(states: &[State]) -> Vec<State> {
    let mut states = states.to_vec();
    states.sort_unstable();
    states
}
