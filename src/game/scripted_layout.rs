//! Asking a script for a state's layout, and reading the answer that is kept.

use std::sync::Arc;

use super::error::Fault;
use super::family::Family;
use super::layout::{Form, LaidOut, Layout, Outline, Said};
use super::pile_layout::PileLayout;
use super::scripted::{Become, Scripted};

impl Scripted {
    /// Asks the script for the state as a board or as piles, and for what it says of each move.
    pub(super) fn find_layout(&self) -> Result<Option<Arc<LaidOut>>, Fault> {
        let (rules, from) = (self.game.rules(), &self.state);
        let squares = rules.squares(from)?.and_then(Layout::new).map(Arc::new).map(Form::Squares);
        let piles =
            || Ok::<_, Fault>(rules.piles(from)?.and_then(PileLayout::new).map(Form::Piles));
        let Some(mut form) = squares.map_or_else(piles, |form| Ok(Some(form)))? else {
            return Ok(None);
        };
        let mut moves = Vec::new();
        for run in self.runs()? {
            for Become { to, .. } in (0..run.len).map(|index| self.along_run(&run.first, index)) {
                let mut piles_left = None;
                if let Form::Piles(piles) = &mut form {
                    let left = to.iter().map(|state| Ok(rules.piles(state)?.unwrap_or_default()));
                    let left: Vec<_> = left.collect::<Result<_, Fault>>()?;
                    piles_left = left.first().filter(|_| left.len() == 1).cloned();
                    piles.add_move(left);
                }
                let (description, squares) =
                    (rules.describe(from, &to)?, rules.move_squares(from, &to)?);
                let said = Said { description, squares, piles_left, short_form: None };
                moves.push((to, Arc::new(said)));
            }
        }
        Ok(Some(Arc::new(LaidOut { form, moves })))
    }

    /// Keeps the outline, unless there is one. The largest take needs every option to be listed.
    /// A script's faults are for `lay_out` to report.
    pub(super) fn find_outline(&self, with_largest_take: bool) {
        let (rules, state) = (self.game.rules(), &self.state);
        let squares = || Layout::new(rules.squares(state).ok()??).map(Arc::new);
        let largest_take = |pile: u64| {
            let is_limited = state.len() > 1 && u64::try_from(state[0]) == Ok(pile);
            let options =
                (with_largest_take && is_limited).then(|| rules.options(state).ok())??;
            let left = options.iter().filter_map(|to| to.first()?.first()).min()?;
            Some(pile.checked_sub((*left).try_into().ok()?)?).filter(|&take| take > 0)
        };
        let piles = || {
            let piles = rules.piles(state).ok()?.filter(|piles| !piles.is_empty())?;
            let most = if let [pile] = piles[..] { largest_take(pile) } else { None };
            Some(Outline::Piles(piles, most))
        };
        if self.outline.0.get().is_none() {
            let outline = match (self.layout.0.get(), self.layout()) {
                (Some(Err(_)), _) => None,
                (Some(Ok(_)), known) => known.cloned().map(Outline::Squares).or_else(piles),
                (None, _) => squares().map(Outline::Squares).or_else(piles),
            };
            _ = self.outline.0.set(outline);
        }
    }

    /// What `lay_out` or `Position::outline` found. It runs no script.
    pub fn outline(&self) -> Option<&Outline> {
        self.outline.0.get()?.as_ref()
    }

    fn laid_out(&self) -> Option<&LaidOut> {
        self.layout.0.get()?.as_ref().ok()?.as_deref()
    }

    /// The board that `lay_out` found. It runs no script.
    pub fn layout(&self) -> Option<&Arc<Layout>> {
        if let Form::Squares(layout) = &self.laid_out()?.form { Some(layout) } else { None }
    }

    /// The piles that `lay_out` found.
    pub fn pile_layout(&self) -> Option<&PileLayout> {
        if let Form::Piles(piles) = &self.laid_out()?.form { Some(piles) } else { None }
    }

    /// The moves that `lay_out` found.
    pub(super) fn laid_out_steps(&self) -> Option<impl Iterator<Item = Become> + Clone> {
        let moves = self.laid_out()?.moves.iter();
        Some(moves.map(|(to, said)| self.leaving(to.clone()).with_said(said.clone())))
    }

    /// The move that leaves this many sticks in one pile, and changes nothing else.
    pub(super) fn take_leaving(&self, pile: usize, left: u64) -> Option<Become> {
        self.laid_out_steps()?.nth(self.pile_layout()?.take(pile, left)?)
    }
}
