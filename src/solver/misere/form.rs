//! A misère canonical form, and whether it is tame. `search::canonical` finds one.
//!
//! By Conway's simplest form theorem (On Numbers and Games, chapter 12), two games have the same
//! outcome in every misère sum just when they are the same after all reversible moves are removed.

use crate::solver::nim::mex;

/// A Nim pile, or the place of any other game in its form's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FormNode {
    Pile(u64),
    Game(usize),
}

#[derive(Clone, Debug)]
pub struct FormGame {
    /// In ascending order.
    pub options: Vec<FormNode>,
    /// The most moves that it can last.
    pub birthday: u64,
    /// A simpler game and the size of a Nim pile whose sum this is, if any were found.
    pub as_sum: Option<(FormNode, u64)>,
}

/// Equal games have the same root, and the same options in the same order.
#[derive(Clone, Debug)]
pub struct CanonicalForm {
    pub root: FormNode,
    /// All that it is or can become, but for piles, in order of birthday.
    pub games: Vec<FormGame>,
}

/// In what sense a game plays like Nim under misère.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tameness {
    /// It, and all that it can become, has the nimber and the misère nimber of a Nim position.
    Throughout,
    /// The same holds of its canonical form, which is what Siegel calls tame.
    Simplified,
    /// Tame as Winning Ways has it, which Siegel calls generally tame: its tame options give it
    /// the two nimbers of a Nim position, and each wild one can move to a tame game with either.
    Generally,
    Wild,
    /// It has the genus of a Nim position, and its canonical form is out of reach.
    Unknown,
}

impl Tameness {
    pub fn is_tame(self) -> bool {
        matches!(self, Self::Throughout | Self::Simplified)
    }

    pub fn is_generally_tame(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self != Self::Wild)
    }
}

#[derive(Clone, Copy)]
struct Verdict {
    /// Under normal play, and under misère.
    nimbers: [u64; 2],
    tameness: Tameness,
}

impl CanonicalForm {
    pub(super) fn of_pile(size: u64) -> Self {
        Self { root: FormNode::Pile(size), games: Vec::new() }
    }

    pub fn birthday(&self) -> u64 {
        match self.root {
            FormNode::Pile(size) => size,
            FormNode::Game(place) => self.games[place].birthday,
        }
    }

    pub(super) fn tameness(&self) -> Tameness {
        let mut verdicts = Vec::new();
        for game in &self.games {
            verdicts.push(self.judge(game, &verdicts));
        }
        verdict(self.root, &verdicts).tameness
    }

    /// `earlier` has the verdicts on all that the game can become.
    fn judge(&self, game: &FormGame, earlier: &[Verdict]) -> Verdict {
        let options = || game.options.iter().map(|&option| verdict(option, earlier));
        let is_tame = |option: &Verdict| option.tameness != Tameness::Wild;
        let nimbers = [0, 1].map(|rule| mex(options().map(|option| option.nimbers[rule])));
        let is_kept = |rule: usize| {
            let is_answer =
                |reply: Verdict| is_tame(&reply) && reply.nimbers[rule] == nimbers[rule];
            let is_answered = |&option: &FormNode| match option {
                FormNode::Game(place) if !is_tame(&earlier[place]) => {
                    self.games[place].options.iter().any(|&to| is_answer(verdict(to, earlier)))
                }
                _ => true,
            };
            mex(options().filter(is_tame).map(|option| option.nimbers[rule])) == nimbers[rule]
                && game.options.iter().all(is_answered)
        };
        let tameness = match nimbers {
            [normal, misere] if normal != misere && normal + misere != 1 => Tameness::Wild,
            _ if options().all(|option| option.tameness.is_tame()) => Tameness::Simplified,
            _ if is_kept(0) && is_kept(1) => Tameness::Generally,
            _ => Tameness::Wild,
        };
        Verdict { nimbers, tameness }
    }
}

fn verdict(node: FormNode, games: &[Verdict]) -> Verdict {
    match node {
        FormNode::Pile(size) => {
            Verdict { nimbers: [size, size ^ u64::from(size < 2)], tameness: Tameness::Simplified }
        }
        FormNode::Game(place) => games[place],
    }
}
