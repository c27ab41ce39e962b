//! Games whose rules come from outside, such as a script.

use std::error::Error;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::{MoveError, NotationError, Step};
use crate::text::{Token, tokens};

/// One state of an outside game.
pub type State = Vec<i64>;

/// The failure of outside code, with its own type inside.
pub type Fault = Arc<dyn Error + Send + Sync>;

pub trait Rules: Send + Sync {
    /// What each move leaves: one state, or several independent ones.
    fn options(&self, state: &[i64]) -> Result<Vec<Vec<State>>, Fault>;

    /// A move in words.
    fn describe(&self, _from: &[i64], _to: &[State]) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// The text that defines the game, if a save must carry it.
    fn source(&self) -> Option<&str> {
        None
    }
}

/// Finds outside games by name.
pub trait Registry {
    fn find(&self, name: &str) -> Option<Result<CustomGame, Fault>>;

    fn names(&self) -> Vec<String>;
}

/// The registry for positions that use only built-in games.
pub struct NoGames;

impl Registry for NoGames {
    fn find(&self, _: &str) -> Option<Result<CustomGame, Fault>> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Rules under a name. Each is distinct from every other, so new rules under an old name never
/// meet the old values.
#[derive(Clone)]
pub struct CustomGame {
    id: u64,
    name: Arc<str>,
    rules: Arc<dyn Rules>,
}

impl CustomGame {
    pub fn new(name: &str, rules: Arc<dyn Rules>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, name: name.into(), rules }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    /// The moves from a state in the order of the rules, each once.
    pub(super) fn steps(&self, from: &State) -> Result<Vec<Step>, Fault> {
        let mut seen = FxHashSet::default();
        let options = self.rules.options(from)?.into_iter();
        let step = |to| Step::Become { game: self.clone(), from: from.clone(), to };
        Ok(options.filter(|to| seen.insert(sorted(to))).map(step).collect())
    }

    /// The move that leaves these states, in any order.
    pub(super) fn step_to(&self, from: &State, wanted: &[State]) -> Result<Step, MoveError> {
        let wanted = sorted(wanted);
        let mut steps = self.steps(from)?;
        let fits = |step: &Step| matches!(step, Step::Become { to, .. } if sorted(to) == wanted);
        match steps.iter().position(fits) {
            Some(index) => Ok(steps.swap_remove(index)),
            None => Err(MoveError::NotAnOption { example: steps.first().map(Step::to_string) }),
        }
    }

    pub(super) fn parse_step(&self, from: &State, words: &[Token]) -> Result<Step, MoveError> {
        let [Token::Word("become"), rest @ ..] = words else {
            return Err(MoveError::UnreadableBecome);
        };
        let mut wanted = Vec::new();
        if rest != [Token::Word("nothing")] {
            for state in rest.split(|word| matches!(word, Token::Word("+" | "plus"))) {
                wanted.push(match state {
                    [] => return Err(MoveError::UnreadableBecome),
                    [Token::Word("empty")] => Vec::new(),
                    _ => state.iter().map(|word| word.integer()).collect::<Result<_, _>>()?,
                });
            }
        }
        self.step_to(from, &wanted)
    }

    pub(super) fn parse_state(&self, text: &str) -> Result<State, NotationError> {
        if tokens(text) == [Token::Word("empty")] {
            return Ok(Vec::new());
        }
        let words = super::notation::number_list(self.name(), text)?;
        Ok(words.into_iter().map(Token::integer).collect::<Result<_, _>>()?)
    }
}

fn sorted(states: &[State]) -> Vec<State> {
    let mut states = states.to_vec();
    states.sort_unstable();
    states
}

pub(super) fn write_state(f: &mut fmt::Formatter, state: &[i64]) -> fmt::Result {
    if state.is_empty() {
        f.write_str(" empty")?;
    }
    state.iter().try_for_each(|number| write!(f, " {number}"))
}

impl PartialEq for CustomGame {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for CustomGame {}

impl Hash for CustomGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Debug for CustomGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
