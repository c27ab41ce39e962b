//! What a scripted game's script is asked, and how such a game is found by name.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use super::error::Fault;
use super::heap_rule::HeapRule;
use super::option_list::OptionList;
use super::rule::Rule;
use super::shape::Square;
use super::uncompared::Uncompared;
use crate::machine::FileSource;

/// One state of a scripted game.
pub type State = Vec<i64>;

/// A scripted game whose theory is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classic {
    Wythoff,
    Fibonacci,
    Chomp,
    Lasker,
}

pub trait Rules: Send + Sync {
    /// What each move leaves: one state, or several independent ones.
    fn options(&self, state: &[i64]) -> Result<Vec<Vec<State>>, Fault>;

    /// The same options, in the form that the solver reads.
    fn option_list(&self, state: &[i64]) -> Result<OptionList, Fault> {
        let mut list = OptionList::default();
        self.options(state)?.iter().for_each(|states| list.add(states));
        Ok(list)
    }

    /// States whose nimbers add up to this one's, the same for all that are the same game.
    fn canonical(&self, _state: &[i64]) -> Result<Option<Vec<State>>, Fault> {
        Ok(None)
    }

    /// The first line of `options` or `canonical`, or of what they call, that cannot run compiled.
    fn slow_line(&self) -> Option<usize> {
        None
    }

    /// Is `canonical` known to be right, so that the solver need not check it?
    fn is_canonical_tested(&self) -> bool {
        false
    }

    /// Is it known that no state can come round again?
    fn is_known_to_end(&self) -> bool {
        false
    }

    /// Has it so far said nothing and asked the solver nothing, so that the order of questions
    /// does not matter?
    fn is_self_contained(&self) -> bool {
        false
    }

    /// Starts a thread on which these rules can be asked, if one can be had.
    fn spawn(&self, _work: Box<dyn FnOnce() + Send>) -> Option<JoinHandle<()>> {
        None
    }

    /// The rules in a few sentences.
    fn in_words(&self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// The usual starting state.
    fn start(&self) -> Result<Option<State>, Fault> {
        Ok(None)
    }

    /// A move in words.
    fn describe(&self, _from: &[i64], _to: &[State]) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// The heap game whose moves are exactly those of `options`, if that is certain.
    fn heap_rule(&self) -> Option<&HeapRule> {
        None
    }

    /// The game whose states and moves are exactly those of `options`, if that is certain.
    fn classic(&self) -> Option<Classic> {
        None
    }

    /// The idea that wins from a state, in a sentence.
    fn clue(&self, _state: &[i64]) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// The state of a full board of this size.
    fn rectangle(&self, _rows: i64, _columns: i64) -> Result<Option<State>, Fault> {
        Ok(None)
    }

    /// A state as rows of words, one for each square and "" for none.
    fn squares(&self, _state: &[i64]) -> Result<Option<Vec<Vec<String>>>, Fault> {
        Ok(None)
    }

    /// The squares that a move is made at.
    fn move_squares(&self, _from: &[i64], _to: &[State]) -> Result<Vec<Square>, Fault> {
        Ok(Vec::new())
    }

    /// A state as piles of sticks.
    fn piles(&self, _state: &[i64]) -> Result<Option<Vec<u64>>, Fault> {
        Ok(None)
    }

    /// Who wins, where a position does not say.
    fn usual_rule(&self) -> Result<Option<Rule>, Fault> {
        Ok(None)
    }

    /// The text that defines the game, if a save must carry it.
    fn script_text(&self) -> Option<&str> {
        None
    }
}

/// Finds scripted games by name.
pub trait Registry {
    fn find(&self, name: &str) -> Option<Result<ScriptedGame, Fault>>;

    fn names(&self) -> Vec<String>;

    /// If this unknown name is that of a game's file, the file and the name that its game goes by.
    fn file_and_game(&self, _name: &str) -> Option<(String, String)> {
        None
    }

    /// Where a graph's file is read from, if a position may name one.
    fn files(&self) -> Option<&dyn FileSource> {
        None
    }
}

/// The registry for positions that use only built-in games.
pub struct NoGames;

impl Registry for NoGames {
    fn find(&self, _: &str) -> Option<Result<ScriptedGame, Fault>> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Rules under a name. Each is distinct from every other, so new rules under an old name never
/// meet the old values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ScriptedGame {
    id: u64,
    name: Uncompared<Arc<str>>,
    rules: Uncompared<Arc<dyn Rules>>,
}

impl ScriptedGame {
    pub fn new(name: &str, rules: Arc<dyn Rules>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, name: Uncompared(name.into()), rules: Uncompared(rules) }
    }

    pub fn name(&self) -> &str {
        &self.name.0
    }

    /// Is it certain that each of its states is one heap?
    pub fn is_of_heaps(&self) -> bool {
        self.rules().heap_rule().is_some() || self.rules().classic() == Some(Classic::Lasker)
    }

    pub fn rules(&self) -> &dyn Rules {
        &*self.rules.0
    }
}

impl fmt::Debug for ScriptedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
