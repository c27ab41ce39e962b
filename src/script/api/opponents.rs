//! Asking levels and other policies, for scripts: for one move, a match or an audit.
//!
//! All of it runs on the asking script's time and memory.

use rhai::{Array, Dynamic};

use super::builder::{Api, integers, map};
use super::general::draw;
use super::numbers::natural;
use crate::game::{Move, Position};
use crate::player::{self, Dice, Level, Policy, PolicyError, Starts, Turn};
use crate::script::error::{Problem, RhaiResult, ScriptError};
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::solver::{Halt, Solver};
use crate::sync::lock;
use crate::text::{fold, nearest};

/// A policy that is held to the running script's limits.
enum AskedPolicy {
    Level(Level),
    Script(Box<dyn Policy>),
}

impl From<PolicyError> for Problem {
    fn from(error: PolicyError) -> Self {
        match error {
            PolicyError::Solve(error) => error.into(),
            PolicyError::Faulty(fault) => fault.into(),
            PolicyError::NoMove => Self::GameOver,
        }
    }
}

/// A limit that an asked script passed is the asker's, and ends it too.
fn share_limit(problem: Problem) -> RhaiResult<()> {
    let Problem::Inner(mut error) = problem else { return Ok(()) };
    match guard::with_frame(|frame| frame.as_own_limit(&error.problem))? {
        Some(limit) => {
            *error.problem = limit;
            guard::fail(Problem::Inner(error))
        }
        None => Ok(()),
    }
}

/// Ends a match or an audit once the asker has failed. The guard holds the cause.
fn ended<E>(_: E) -> PolicyError {
    Halt::Stopped.into()
}

fn within_limits<T>(call: impl FnOnce() -> Result<T, PolicyError>) -> Result<T, PolicyError> {
    let result = guard::asking(call).map_err(ended)?;
    if let Err(error) = &result {
        share_limit(error.clone().into()).map_err(ended)?;
    }
    result
}

impl AskedPolicy {
    fn find(name: &str) -> RhaiResult<Self> {
        let folded = fold(name);
        if let Some(level) = Level::ALL.into_iter().find(|level| level.name() == folded) {
            return Ok(Self::Level(level));
        }
        let host = guard::host()?;
        let error: ScriptError = match guard::asking(|| host.opponent(name))? {
            Ok(policy) => {
                // Its memory lasts for this call only, but its other state outlasts the asker's game.
                if let Some(own) = guard::with_frame(|frame| frame.memory.clone())? {
                    lock(&own).keeps_state |= policy.keeps_state();
                }
                return Ok(Self::Script(policy));
            }
            Err(error) => error,
        };
        share_limit(Problem::Inner(error.clone()))?;
        Err(match *error.problem {
            Problem::NotFound { name, nearest: script } => {
                let level = nearest(&folded, Level::ALL.map(Level::name)).map(String::from);
                Problem::NotFound { name, nearest: level.or(script) }
            }
            problem if error.place.is_none() => problem,
            _ => Problem::Inner(error),
        }
        .into())
    }
}

impl Policy for AskedPolicy {
    fn choose(&self, position: &Position, turn: Turn) -> Result<Move, PolicyError> {
        match self {
            Self::Level(level) => {
                guard::check().map_err(ended)?;
                guard::solve(|_| Ok(level.choose(position, turn))).map_err(ended)?
            }
            Self::Script(policy) => within_limits(|| policy.choose(position, turn)),
        }
    }

    fn game_over(&self, won: bool, turn: Turn) -> Result<(), PolicyError> {
        match self {
            Self::Level(_) => Ok(()),
            Self::Script(policy) => within_limits(|| policy.game_over(won, turn)),
        }
    }
}

/// Runs work from a position that has moves, with dice of its own.
fn with_own_dice(
    start: &Position,
    work: impl FnOnce(&Solver, &mut Dice) -> RhaiResult<Dynamic>,
) -> RhaiResult<Dynamic> {
    let seed = draw(1 << u64::BITS).map_err(|_| Problem::AskingRules)? as u64;
    if start.is_over().map_err(Problem::from)? {
        return Err(Problem::GameOver.into());
    }
    work(guard::host()?.solver(), &mut Dice::new(seed, 0))
}

fn ask(name: &str, position: &Position) -> RhaiResult<Dynamic> {
    with_own_dice(position, |solver, dice| {
        let chosen =
            AskedPolicy::find(name)?.choose(position, Turn { solver, dice, memory: &mut None });
        Ok(Dynamic::from(chosen.map_err(Problem::from)?))
    })
}

fn play_match(first: &str, second: &str, games: i64, start: ScriptPosition) -> RhaiResult<Dynamic> {
    let (games, start) = (natural(&games.into())?, start.position);
    with_own_dice(&start, |solver, dice| {
        let sides = [AskedPolicy::find(first)?, AskedPolicy::find(second)?];
        let report = player::contest(
            [&sides[0], &sides[1]],
            games,
            &Starts::Fixed(start.clone()),
            solver,
            dice,
        );
        let report = report.map_err(Problem::from)?;
        let errors = report.first_fault.map(|fault| {
            fault.map_or(Dynamic::UNIT, |(_, error)| Dynamic::from(Problem::from(error)))
        });
        Ok(Dynamic::from_map(map([
            ("wins", integers(&report.wins).into()),
            ("draws", Dynamic::from_int(report.draws as i64)),
            ("wins_as_opener", integers(&report.wins_as_opener).into()),
            ("forfeits", integers(&report.forfeits).into()),
            ("errors", Array::from(errors).into()),
        ])))
    })
}

fn audit(name: &str, start: ScriptPosition) -> RhaiResult<Dynamic> {
    let start = start.position;
    with_own_dice(&start, |solver, dice| {
        let policy = AskedPolicy::find(name)?;
        // The largest search, which is not the script's to pay for.
        guard::solve(|solver| solver.winning_move(&start))?;
        if start.has_script() {
            // That may have passed over most of the states, and the value does not.
            guard::solve(|solver| crate::tutor::reason(&start, solver))?;
        }
        let report = player::audit(&policy, &start, solver, dice);
        let report = report.map_err(|(error, _)| Problem::from(error))?;
        let smallest = report.smallest.into_iter().map(|mistake| {
            Dynamic::from_map(map([
                ("position", Dynamic::from(ScriptPosition::new(mistake.position))),
                ("played", Dynamic::from(mistake.played)),
                ("winning", Dynamic::from(mistake.winning)),
            ]))
        });
        Ok(Dynamic::from_map(map([
            ("checked", Dynamic::from_int(report.checked as i64)),
            ("mistakes", Dynamic::from_int(report.mistakes as i64)),
            ("sampled", report.sampled.into()),
            ("smallest", smallest.collect::<Array>().into()),
        ])))
    })
}

pub(super) fn register(api: &mut Api) {
    api.function("ask", |name: &str, it: ScriptPosition| ask(name, &it.position));
    api.function("ask", |it: &mut ScriptPosition, name: &str| ask(name, &it.position));
    api.function("play_match", play_match);
    api.function("audit", audit);
}
