//! What can go wrong with a script, and where. The words are in `render::script_error`.

use std::io;
use std::time::Duration;

use rhai::{Dynamic, EvalAltResult, Module, ParseErrorType};

use super::names;
use crate::game::{Fault, MoveError, NotationError, State};
use crate::solver::{Halt, SolveError};
use crate::text::nearest;

/// What every function that a script can call gives back.
pub(super) type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

#[derive(Clone, Debug)]
pub struct ScriptError {
    /// `None` if no script was reached.
    pub place: Option<Box<ErrorPlace>>,
    pub problem: Box<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorPlace {
    pub site: CallSite,
    pub asked: Option<Asked>,
    /// The calls that led here, from the latest, each once.
    pub callers: Vec<CallSite>,
}

/// A place in a chain of calls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallSite {
    /// `None` for code given to `eval`.
    pub file: Option<String>,
    /// `None` outside functions.
    pub function: Option<String>,
    pub position: rhai::Position,
}

/// Where a run failed, and then the calls that led there. The run's own file, and the function that
/// the host called, have no names yet.
pub(super) type Trace = Vec<CallSite>;

/// What a game's rules had been asked when they failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asked {
    Options(State),
    /// From a state, to those that the move leaves.
    Describe(State, Vec<State>),
}

/// A function that the host calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Choose,
    GameOver,
    Options,
    Describe,
    Rules,
    Start,
    Rectangle,
    Squares,
    Square,
    Canonical,
    Piles,
    UsualRule,
    Clue,
}

impl Entry {
    /// Its name, and the names of its parameters.
    pub(super) fn signature(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Choose => ("choose", &["position"]),
            Self::GameOver => ("game_over", &["won"]),
            Self::Options => ("options", &["state"]),
            Self::Describe => ("describe", &["from", "to"]),
            Self::Rules => ("rules", &[]),
            Self::Start => ("start", &[]),
            Self::Rectangle => ("rectangle", &["rows", "columns"]),
            Self::Canonical => ("canonical", &["state"]),
            Self::Piles => ("piles", &["state"]),
            Self::UsualRule => ("usual_rule", &[]),
            Self::Clue => ("clue", &["state"]),
            Self::Squares => ("squares", &["state"]),
            Self::Square => ("square", &["from", "to"]),
        }
    }

    pub fn name(self) -> &'static str {
        self.signature().0
    }

    /// As a script would begin it.
    pub fn heading(self) -> String {
        format!("fn {}({})", self.name(), self.signature().1.join(", "))
    }

    /// `choose` or `options`, with the optional functions that go with it.
    pub(super) fn with_hooks(self) -> &'static [Self] {
        use Entry::*;
        match self {
            Choose => &[Choose, GameOver],
            _ => &[
                Options, Describe, Rules, Start, Rectangle, Squares, Square, Canonical, Piles,
                UsualRule, Clue,
            ],
        }
    }
}

/// What another language writes differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Function,
    Variable,
    Comment,
    /// Such as `and` and `elif`.
    Logic,
}

/// Why a call fits no function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallFault {
    /// With the name that was perhaps meant.
    Name(Option<String>),
    /// A built-in function takes one of these lists of types.
    Types(Vec<Vec<String>>),
    /// The script's own function has these parameters.
    Parameters(Vec<String>),
    /// The name is a variable's.
    Variable,
}

/// What a value had to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Clue,
    Move,
    Options,
    State,
    Description,
    Rules,
    Squares,
    Square,
    Piles,
    Step,
    Pattern,
    Natural,
    Number,
    Storable,
    Order,
}

/// What a value was instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Integer(i64),
    Array(usize),
    /// By rhai's name for its type.
    Other(String),
}

impl From<&Dynamic> for Found {
    fn from(value: &Dynamic) -> Self {
        if let Ok(number) = value.as_int() {
            Self::Integer(number)
        } else if let Ok(array) = value.as_array_ref() {
            Self::Array(array.len())
        } else {
            Self::Other(names::plain(value.type_name()).into())
        }
    }
}

/// A move as a script gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GivenMove {
    Take { pile: i64, count: i64 },
    Written(String),
}

/// Names and text here are as the user or rhai wrote them, and not yet safe to print.
#[derive(Clone, Debug)]
pub enum Problem {
    NotFound {
        name: String,
        nearest: Option<String>,
    },
    Unreadable(String, io::ErrorKind),
    ReservedName(String),
    /// What is in parentheses after a policy's name is no list of at most this many numbers.
    PolicyNumbers(usize),
    /// This policy was given numbers, but never asks for them.
    UnusedNumbers(String),
    LevelNumbers,
    Syntax(ParseErrorType),
    Foreign(Habit),
    /// The script was run, but only defines this.
    NothingToRun(Entry),
    Missing(Entry),
    Parameters(Entry),
    /// Nothing calls this function, and its name is nearly that of one that the host would call.
    Misnamed(String, Entry),

    Stopped,
    Time(Duration),
    SlowToParse(Duration),
    /// The limit, in bytes.
    Memory(u64),
    /// The same, where this computer allows less than the setting.
    MostMemory(u64),
    /// The system would not give scripts even the least stack.
    NoStack,
    Recursion,
    /// Games asked about games, too many levels deep.
    Nesting,
    /// A value that must outlast the call is nested more deeply than this.
    DeepValue(usize),
    /// The game went back to a move whose copy of `this` no longer fitted in the script's memory.
    ThisLetGo,
    /// `remember` or `recall` was called by a game's rules.
    NoMemory,
    /// What is remembered would pass this many bytes.
    MemoryFull(u64),
    Sleep,
    EmptyPadding,
    /// Policies asked policies, too many levels deep.
    EndlessAsking,
    /// An import is not at the top level, or lacks its quotes or its alias.
    ImportForm,
    /// A path, where only a name belongs.
    NotAName(String),
    NoModule {
        name: String,
        nearest: Option<String>,
    },
    /// This file of the scripts folder is a link to somewhere else.
    LinkOut(String),
    /// Each of these imports the next, and the last the first.
    ImportCircle(Vec<String>),
    ImportDepth(usize),
    /// A saved game lacks this module.
    NotCarried(String),
    /// This was written before two colons.
    NotImported(String),
    Crashed,

    Thrown(String),
    /// `outer` if the variable exists, but outside the function.
    UnknownVariable {
        name: String,
        outer: bool,
    },
    UnknownFunction {
        name: String,
        types: Vec<String>,
        fault: CallFault,
    },
    /// A closure was called with too many arguments, or too few.
    ClosureArguments,
    UnknownProperty {
        name: String,
        nearest: Option<&'static str>,
    },
    /// A map lacks this field, which was to be compared.
    UnknownField {
        name: String,
        nearest: Option<String>,
    },
    /// A built-in function was named where a value belongs.
    IsFunction(String),
    /// A property was called.
    IsProperty(String),
    /// A method was not called.
    IsMethod(String),
    /// Such as `a ^ b == 0`, which compares first.
    Precedence(String),
    ReadOnly(String),
    /// The array that this property gave was changed.
    ChangesProperty(String),
    /// This method changed a value that no variable holds.
    ChangesResult(String),
    /// A loop does nothing but change this, its own variable.
    ChangesLoopVariable(String),
    /// This function would change a constant.
    ChangesConstant(String),
    NotIterable,
    NotIndexed,
    Unsortable,
    /// This function was given an empty array.
    NoItems(&'static str),
    UnboundThis,
    /// A closure captured the variable whose method was given that closure.
    Captured,
    Index {
        index: i64,
        length: usize,
    },
    Mismatch {
        wanted: String,
        found: String,
    },
    Overflow,
    DivisionByZero,
    /// Any other error, in rhai's words.
    Other(String),

    Wrong {
        wanted: Wanted,
        found: Found,
    },
    /// `from_zero` if the move would be legal one pile further.
    Illegal {
        attempt: GivenMove,
        why: Box<MoveError>,
        from_zero: bool,
    },
    NoSuchPile {
        pile: i64,
        piles: usize,
    },
    /// This game, or a sum, has no such property.
    NotInGame {
        property: &'static str,
        game: Option<String>,
    },
    NotInMove(&'static str),
    /// Text after the name of a game, where only the name belongs.
    AfterGame(String),
    /// Last numbers were given for a position whose letters have ranges.
    TwoRanges,
    NoSuchElement,
    GameOver,
    NothingToPick,
    EmptyRange(i64, i64),
    RandomRules,
    CurrentInRules,
    /// `usual_rule` gave this, which names no rule.
    NoSuchRule(String),
    AskingRules,
    ProductTooLarge,
    InconsistentOrder,
    Notation(NotationError),
    Move(MoveError),
    Solve(SolveError),
    /// A scripted game, a module or a policy failed while this script was using it.
    Inner(ScriptError),
}

/// What the host adds to a script's own output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostNote {
    /// This many lines were dropped.
    Unsaid(u64),
    Cut,
}

impl ScriptError {
    pub fn is_stop(&self) -> bool {
        matches!(*self.problem, Problem::Stopped)
    }

    pub fn is_not_found(&self) -> bool {
        matches!(*self.problem, Problem::NotFound { .. })
    }

    pub(super) fn at(file: Option<&str>, position: rhai::Position, problem: Problem) -> Self {
        Self::traced(file, vec![CallSite { position, ..CallSite::default() }], problem)
    }

    /// A failure inside another script keeps its own place, and gains these callers.
    pub(super) fn traced(file: Option<&str>, trace: Trace, problem: Problem) -> Self {
        let mut sites = trace
            .into_iter()
            .map(|site| CallSite { file: site.file.or(file.map(String::from)), ..site });
        let mut error = match problem {
            Problem::Inner(inner) => inner,
            problem => {
                let unknown = || CallSite { file: file.map(String::from), ..CallSite::default() };
                let site = sites.next().unwrap_or_else(unknown);
                let place = ErrorPlace { site, asked: None, callers: Vec::new() };
                Self { place: Some(Box::new(place)), problem: Box::new(problem) }
            }
        };
        if let Some(place) = &mut error.place {
            // Whoever typed a line of `eval` knows that it made the first call.
            let is_news = |site: &CallSite| site.file.is_some() || site.function.is_some();
            for site in sites.filter(|site| is_news(site) && !site.position.is_none()) {
                if !place.callers.contains(&site) {
                    place.callers.push(site);
                }
            }
        }
        error
    }

    /// Tells a variable that does not exist from one that a function cannot see, or that was called.
    pub(super) fn with_outer(mut self, exists: impl Fn(&str) -> bool) -> Self {
        match &mut *self.problem {
            Problem::UnknownVariable { name, outer } => *outer |= exists(name),
            Problem::IsFunction(name) if exists(name) => {
                *self.problem = Problem::UnknownVariable { name: name.clone(), outer: true };
            }
            Problem::UnknownFunction { name, fault: fault @ CallFault::Name(_), .. }
                if exists(name) =>
            {
                *fault = CallFault::Variable;
            }
            _ => {}
        }
        self
    }

    /// Tells whether a call that fitted no function was meant for one of these.
    pub(super) fn with_functions(mut self, functions: &Module) -> Self {
        let Problem::UnknownFunction { name, fault, .. } = &mut *self.problem else { return self };
        let name = name.rsplit("::").next().unwrap_or_default();
        let own = || functions.iter_script_fn_info().map(|(.., function)| function);
        let named = own().filter(|function| function.name == name);
        match (named.min_by_key(|function| function.params.len()), &*fault) {
            (_, CallFault::Parameters(_)) => {}
            (Some(function), _) => {
                *fault = CallFault::Parameters(
                    function.params.iter().map(|it| it.to_string()).collect(),
                );
            }
            (None, CallFault::Name(_)) => {
                if let Some(near) = nearest(name, own().map(|function| function.name.as_str())) {
                    *fault = CallFault::Name(Some(near.into()));
                }
            }
            (None, _) => {}
        }
        self
    }
}

impl std::error::Error for ScriptError {}

impl Problem {
    pub(super) fn wrong(wanted: Wanted, value: &Dynamic) -> Self {
        Self::Wrong { wanted, found: value.into() }
    }
}

impl From<Problem> for ScriptError {
    fn from(problem: Problem) -> Self {
        Self { place: None, problem: Box::new(problem) }
    }
}

impl From<ScriptError> for Fault {
    fn from(error: ScriptError) -> Self {
        std::sync::Arc::new(error)
    }
}

/// As a thrown value, a problem keeps its type and is given a position by rhai.
impl From<Problem> for Box<EvalAltResult> {
    fn from(problem: Problem) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(problem), rhai::Position::NONE).into()
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault.downcast_ref::<ScriptError>() {
            Some(inner) if inner.is_stop() => Self::Stopped,
            Some(inner) => Self::Inner(inner.clone()),
            None => Self::Solve(SolveError::Fault(fault)),
        }
    }
}

impl From<SolveError> for Problem {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Halt(Halt::Stopped) => Self::Stopped,
            SolveError::Fault(fault) => fault.into(),
            error => Self::Solve(error),
        }
    }
}

impl From<NotationError> for Problem {
    fn from(error: NotationError) -> Self {
        match error {
            NotationError::Fault(fault) => fault.into(),
            error => Self::Notation(error),
        }
    }
}
