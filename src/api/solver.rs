//! Solving positions.

use std::sync::Arc;

use super::cancel::{Calls, Canceller};
use super::deep::Deep;
use super::error::Error;
use super::misere::{Genus, Quotient};
use super::period::Period;
use super::player::Player;
use super::position::{Move, Position};
use crate::game::{self, HeapSeries, NoGames, NotationError, Outcome, PositionSeries, Rule};
use crate::machine::system;
use crate::message::Refusal;
use crate::player::{Dice, Opponent, Policy, PolicyError, Turn};
use crate::script::{Host, ScriptSources, on_deep_stack};
use crate::solver::{self, Budget, SolveError};
use crate::store::settings::{MAX_THREADS, Settings};
use crate::text::{check_line, fold};

/// The exact solver. It remembers what it has worked out, within a memory budget.
///
/// Threads may share one, but its calls and those of its players then run one at a time, so that
/// together they keep to the budget. To solve in parallel, give each thread its own.
pub struct Solver {
    solver: solver::Solver,
    host: Host,
    calls: Arc<Calls>,
}

impl Solver {
    /// A solver that has worked nothing out yet. It reads no settings.
    pub fn new() -> Self {
        let settings = Settings::default();
        let solver = solver::Solver::new(settings.budget());
        let calls = Arc::new(Calls::new(solver.control()));
        let sources = ScriptSources { files: system::files(), folder: None };
        Self { host: Host::new(solver.clone(), sources, 0, settings.script), solver, calls }
    }

    /// Sets the memory budget, in bytes. At first it is 2 GiB, or half of the machine's memory if
    /// that is less.
    ///
    /// ```
    /// let solver = nimvox::Solver::new();
    /// solver.set_memory(1 << 20);
    /// let refusal = solver.sequence("kayles", 10_000_000).unwrap_err();
    /// assert_eq!(refusal.kind(), nimvox::ErrorKind::Unsolved);
    /// ```
    pub fn set_memory(&self, bytes: u64) {
        let memory = bytes.min(isize::MAX as u64);
        self.calls.run(|| self.solver.set_budget(Budget { memory, ..self.solver.budget() }));
    }

    /// Sets the most threads that one search may use, brought within 1 to 256. At first it is one
    /// for each core. No answer depends on it.
    pub fn set_threads(&self, threads: usize) {
        let threads = threads.clamp(1, MAX_THREADS.into());
        self.calls.run(|| self.solver.set_budget(Budget { threads, ..self.solver.budget() }));
    }

    /// A handle that cancels the running call of this solver or of one of its players.
    pub fn canceller(&self) -> Canceller {
        self.calls.canceller.clone()
    }

    /// Reads a position, which may use the bundled scripted games, such as `wythoff 3 5`.
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        text.parse().or_else(|_| self.with_scripts(|| Position::read(text, &self.host)))
    }

    /// The normal-play value, whatever the position's rule. In a game that loops it may be infinite,
    /// which is an error.
    pub fn nimber(&self, position: &Position) -> Result<u64, Error> {
        Ok(self.solve(position, solver::Solver::finite_nimber)?.0)
    }

    /// The mex over the options, with 1 for a finished game. It can take far longer than
    /// [`is_win`](Self::is_win).
    pub fn misere_nimber(&self, position: &Position) -> Result<u64, Error> {
        Ok(self.solve(position, solver::Solver::misere_nimber)?.0)
    }

    /// Does the player to move win, under the position's own rule?
    pub fn is_win(&self, position: &Position) -> Result<bool, Error> {
        self.solve(position, solver::Solver::is_win)
    }

    /// Can both sides keep the game going for ever, so that neither can force a win?
    pub fn is_draw(&self, position: &Position) -> Result<bool, Error> {
        Ok(self.solve(position, solver::Solver::outcome)? == Outcome::Draw)
    }

    /// A move that wins under the position's own rule, if there is one.
    pub fn winning_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        Ok(self.solve(position, solver::Solver::winning_move)?.map(Move))
    }

    /// The nimbers of heaps 0 to `last` of a game such as `kayles`, `octal 0.16` or `grundy`.
    ///
    /// ```
    /// let solver = nimvox::Solver::new();
    /// assert_eq!(solver.sequence("kayles", 6)?, [0, 1, 2, 3, 1, 4, 3]);
    /// assert_eq!(solver.sequence("grundy", 6)?, [0, 0, 0, 1, 0, 2, 1]);
    /// # Ok::<(), nimvox::Error>(())
    /// ```
    pub fn sequence(&self, game: &str, last: u64) -> Result<Vec<u64>, Error> {
        self.with_scripts(|| {
            let nimbers = self.solver.sequence(&self.series(game)?, last).map_err(Error::new)?;
            Ok(nimbers.into_iter().map(|nimber| nimber.0).collect())
        })
    }

    /// The period of a code or a subtraction game, if the heaps up to `last` prove one. With no
    /// `last`, it looks for a fixed amount of work, as the `period` command does.
    ///
    /// ```
    /// let solver = nimvox::Solver::new();
    /// let kayles = solver.period("kayles", None)?.expect("Kayles is periodic");
    /// assert_eq!((kayles.period, kayles.preperiod), (12, 71));
    /// assert_eq!(solver.period("kayles", Some(100))?, None);
    /// let growing = solver.period("hex 0.3F", None)?.expect("it is arithmetic periodic");
    /// assert_eq!((growing.period, growing.saltus), (6, 3));
    /// # Ok::<(), nimvox::Error>(())
    /// ```
    pub fn period(&self, game: &str, last: Option<u64>) -> Result<Option<Period>, Error> {
        self.with_scripts(|| {
            let series = self.series(game)?;
            if series.heap_rule().is_none() {
                return Err(Error::new(Refusal::NoPeriod(series.name().into())));
            }
            let heaps = PositionSeries::Heaps(series);
            let search = self.solver.period(&heaps, &NoGames, Rule::Normal, last);
            let proven = search.map_err(Error::new)?.proven;
            Ok(proven.map(|solver::Period { period, preperiod, saltus }| Period {
                period,
                preperiod,
                saltus,
            }))
        })
    }

    /// The genus, whatever the position's rule.
    ///
    /// ```
    /// let genus = nimvox::Solver::new().genus(&"kayles 5".parse()?)?;
    /// assert_eq!((genus.nimber, genus.terms, genus.tame), (4, vec![1, 4, 6], false));
    /// # Ok::<(), nimvox::Error>(())
    /// ```
    pub fn genus(&self, position: &Position) -> Result<Genus, Error> {
        self.solve(position, solver::Solver::genus).map(Genus::new)
    }

    /// The misère quotient of a game's heaps up to `last`, or an error if that is infinite or too
    /// large. With no `last`, it goes on until a period is proven, or else as far as it can.
    pub fn quotient(&self, game: &str, last: Option<u64>) -> Result<Quotient, Error> {
        self.with_scripts(|| {
            self.solver.heap_quotient(&self.series(game)?, last).map(Quotient).map_err(Error::new)
        })
    }

    /// The misère quotient of all that a position can become, or an error if that is infinite or
    /// too large.
    pub fn position_quotient(&self, position: &Position) -> Result<Quotient, Error> {
        self.solve(position, solver::Solver::position_quotient).map(Quotient)
    }

    /// A player for one game: `easy`, `medium`, `hard`, a bundled script's name or a script's path.
    /// The same seed gives the same moves on every platform.
    pub fn player(&self, policy: &str, seed: u64) -> Result<Player, Error> {
        let policy: Box<dyn Policy> = match Opponent::built_in(&fold(policy)) {
            Some(Opponent::Level(level)) => Box::new(level),
            _ => Box::new(self.with_scripts(|| self.host.policy(policy)).map_err(Error::new)?),
        };
        let (solver, host, calls) = (self.solver.clone(), self.host.clone(), self.calls.clone());
        let (mut dice, mut memory) = (Dice::new(seed, 0), None);
        let choose = move |Position(position): &Position| {
            // A script keeps this solver, and its memo, only while its host lives.
            let _host = &host;
            let turn = Turn { solver: &solver, dice: &mut dice, memory: &mut memory };
            let chosen = calls.run(|| match position.is_over()? {
                true => Err(PolicyError::NoMove),
                false => policy.choose(position, turn),
            });
            chosen.map(Move).map_err(|error| Error::new(Refusal::Policy(error, None)))
        };
        Ok(Player(Deep::new(|| Box::new(choose) as _)))
    }

    fn solve<T: Send>(
        &self,
        position: &Position,
        ask: fn(&solver::Solver, &game::Position) -> Result<T, SolveError>,
    ) -> Result<T, Error> {
        self.calls.run(|| position.with(|position| ask(&self.solver, position)))
    }

    /// Runs a call that may load or run any script.
    fn with_scripts<T: Send>(&self, call: impl FnOnce() -> T + Send) -> T {
        self.calls.run(|| on_deep_stack(call))
    }

    /// A heap game with nothing after it.
    fn series(&self, text: &str) -> Result<HeapSeries, Error> {
        check_line(text).map_err(|error| Error::new(Refusal::Line(error)))?;
        let (series, rest) = HeapSeries::parse(text, &self.host).map_err(Error::new)?;
        if !rest.is_empty() {
            let nearest = Some(series.name().into());
            return Err(Error::new(NotationError::UnknownGame { name: fold(text), nearest }));
        }
        Ok(series)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
