//! A script as the rules of a game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use rhai::{Dynamic, FuncArgs};

use super::api::{read_state, read_state_into, write_state};
use super::compiled::CompiledGame;
use super::context::GetContext;
use super::error::{Asked, Entry, Problem, RhaiResult, ScriptError, Wanted};
use super::file::ScriptFile;
use super::guard::{self, CallSetup};
use super::listing::name_key;
use super::output::{self, shortened};
use super::program::Program;
use super::values::{HelperOptions, Split};
use super::{bundled, imports, stack};
use crate::game::heap_rule::HeapRule;
use crate::game::shape::Square;
use crate::game::{Classic, Fault, OptionList, Rule, Rules, ScriptedGame, State, is_reserved};
use crate::text::{fold, printable, trim};

const MAX_DESCRIPTION: usize = 200;
const MAX_RULES: usize = 2000;
/// Fewer options than this are not worth checking against the memory limit.
const MANY_OPTIONS: u64 = 1000;
const MAX_WORD: usize = 40;
const MAX_MOVE_SQUARES: usize = 64;

struct ScriptRules {
    program: Arc<Program>,
    compiled: CompiledGame,
    /// With its modules.
    text: String,
    heap_rule: Option<HeapRule>,
    classic: Option<Classic>,
    has_canonical: bool,
    is_bundled: bool,
    is_self_contained: AtomicBool,
}

/// A new game, named after its file, and the program that it runs.
pub(super) fn load(
    context: GetContext,
    script: ScriptFile,
) -> Result<(ScriptedGame, Arc<Program>), ScriptError> {
    let name = name_key(&script.stem);
    if is_reserved(&name) {
        return Err(Problem::ReservedName(script.stem).into());
    }
    let heap_rule = bundled::heap_rule(&script.text);
    let program = Arc::new(Program::load(context, script, Entry::Options, None)?);
    let text = imports::pack(&program.script.text, &program.modules);
    // In a save, a `canonical` that the script also calls may be older than the hook, and mean
    // something else. Passing it over costs only time.
    let ScriptFile { carried, text: own_text, .. } = &program.script;
    let is_doubtful = carried.is_some() && own_text.matches("canonical").count() > 1;
    let has_canonical = program.defines(Entry::Canonical) && !is_doubtful;
    let rules = ScriptRules {
        program: program.clone(),
        compiled: program.compile_game(),
        text,
        heap_rule,
        classic: bundled::classic(own_text),
        has_canonical,
        is_bundled: bundled::is_text(own_text),
        is_self_contained: true.into(),
    };
    Ok((ScriptedGame::new(&name, Arc::new(rules)), program))
}

/// A helper's options, or an array of states, splits and helpers' options.
pub(super) fn read_options(answer: Dynamic) -> RhaiResult<OptionList> {
    let list = match answer.try_cast_result::<HelperOptions>() {
        Ok(options) => options.0,
        Err(answer) => {
            let items = answer.as_array_ref();
            let items = items.map_err(|_| Problem::wrong(Wanted::Options, &answer))?;
            let (mut list, mut state) = (OptionList::default(), Vec::new());
            for item in items.iter() {
                if item.is_array() {
                    read_state_into(item, &mut state)?;
                    list.add(&[&state]);
                } else if let Some(split) = item.read_lock::<Split>() {
                    list.add(&split.0);
                } else if let Some(options) = item.read_lock::<HelperOptions>() {
                    list.append(&options.0);
                } else {
                    return Err(Problem::wrong(Wanted::State, item).into());
                }
            }
            list
        }
    };
    // A long run takes no room here, but whoever lists the moves will write it out.
    if list.count() > list.runs().len() as u64 + MANY_OPTIONS {
        guard::reserve(list.bytes_written_out())?;
    }
    Ok(list)
}

/// One state, or an array of them after a split.
fn write_left(to: &[State]) -> Dynamic {
    match to {
        [state] => write_state(state),
        states => Split(states.into()).to_array().into(),
    }
}

fn clean(words: &str, most: usize) -> String {
    printable(&shortened(trim(words), most))
}

/// The lines of a string that are not blank, made printable. `None` if there are none.
fn read_sentences(answer: &Dynamic, wanted: Wanted) -> Result<Option<String>, Problem> {
    let text = answer.as_immutable_string_ref().map_err(|_| Problem::wrong(wanted, answer))?;
    let text = shortened(&text, MAX_RULES).to_string();
    let lines = text.lines().map(|line| printable(trim(line))).filter(|line| !line.is_empty());
    Ok(Some(lines.collect::<Vec<_>>().join("\n")).filter(|rules| !rules.is_empty()))
}

fn read_squares(answer: &Dynamic) -> Result<Vec<Vec<String>>, Problem> {
    let wrong = |value: &Dynamic| Problem::wrong(Wanted::Squares, value);
    let word = |word: &Dynamic| match word.as_char() {
        Ok(letter) => Ok(clean(&letter.to_string(), MAX_WORD)),
        _ => Ok(clean(&word.as_immutable_string_ref().map_err(|_| wrong(word))?, MAX_WORD)),
    };
    let row =
        |row: &Dynamic| row.as_array_ref().map_err(|_| wrong(row))?.iter().map(word).collect();
    answer.as_array_ref().map_err(|_| wrong(answer))?.iter().map(row).collect()
}

fn read_square(answer: &Dynamic) -> Result<Square, Problem> {
    let square = || match read_state(answer).ok()?[..] {
        [row, column] => {
            Some(Square { row: row.try_into().ok()?, column: column.try_into().ok()? })
        }
        _ => None,
    };
    square().ok_or_else(|| Problem::wrong(Wanted::Square, answer))
}

/// One square, or an array of them.
fn read_move_squares(answer: &Dynamic) -> Result<Vec<Square>, Problem> {
    match answer.as_array_ref() {
        Ok(items) if items.first().is_some_and(Dynamic::is_array) => {
            let mut squares = Vec::new();
            for item in items.iter().take(MAX_MOVE_SQUARES) {
                squares.extend(Some(read_square(item)?).filter(|new| !squares.contains(new)));
            }
            Ok(squares)
        }
        _ => Ok(vec![read_square(answer)?]),
    }
}

/// One state, or those of a split.
pub(super) fn read_states(answer: &Dynamic) -> Result<Vec<State>, Problem> {
    match answer.read_lock::<Split>() {
        Some(split) => Ok(split.0.clone()),
        None => Ok(vec![read_state(answer)?]),
    }
}

fn read_piles(answer: &Dynamic) -> Result<Vec<u64>, Problem> {
    let size = |size: i64| size.try_into().map_err(|_| Problem::wrong(Wanted::Piles, &size.into()));
    read_state(answer)?.into_iter().map(size).collect()
}

fn read_rule(answer: &Dynamic) -> Result<Rule, Problem> {
    let rule = answer.as_immutable_string_ref().ok().and_then(|word| Rule::parse(&fold(&word)));
    rule.ok_or_else(|| Problem::NoSuchRule(output::line(answer)))
}

impl ScriptRules {
    /// Calls the script, and notes whether it reaches outside itself.
    fn call(&self, entry: Entry, args: impl FuncArgs) -> RhaiResult<Dynamic> {
        let before = guard::outside_calls();
        let answer = self.program.call(entry, None, args);
        if guard::outside_calls() != before {
            self.is_self_contained.store(false, Ordering::Relaxed);
        }
        answer
    }

    /// The answer of an optional function: `None` if there is none, or it gives `()`.
    fn hook<T: Send>(
        &self,
        entry: Entry,
        args: impl FuncArgs + Send,
        read: fn(&Dynamic) -> Result<T, Problem>,
    ) -> Result<Option<T>, ScriptError> {
        self.hook_with(CallSetup::default(), entry, args, read)
    }

    fn hook_with<T: Send>(
        &self,
        setup: CallSetup,
        entry: Entry,
        args: impl FuncArgs + Send,
        read: fn(&Dynamic) -> Result<T, Problem>,
    ) -> Result<Option<T>, ScriptError> {
        if !self.program.defines(entry) {
            return Ok(None);
        }
        let call = || {
            let answer = self.call(entry, args)?;
            Ok((!answer.is_unit()).then(|| read(&answer)).transpose()?)
        };
        self.program.guarded(entry, setup, call)
    }
}

/// A failure inside another game keeps that game's state.
fn fault(mut error: ScriptError, asked: Asked) -> Fault {
    if let Some(place) = &mut error.place {
        place.asked.get_or_insert(asked);
    }
    error.into()
}

impl Rules for ScriptRules {
    fn options(&self, state: &[i64]) -> Result<Vec<Vec<State>>, Fault> {
        Ok(self.option_list(state)?.written_out())
    }

    fn option_list(&self, state: &[i64]) -> Result<OptionList, Fault> {
        let call = || read_options(self.call(Entry::Options, (write_state(state),))?);
        let compiled = self.program.watched(|watch| self.compiled.options(state, watch));
        let result = compiled.or_else(|setup| self.program.guarded(Entry::Options, setup, call));
        result.map_err(|error| fault(error, Asked::Options(state.into())))
    }

    fn canonical(&self, state: &[i64]) -> Result<Option<Vec<State>>, Fault> {
        if !self.has_canonical {
            return Ok(None);
        }
        let call =
            |setup| self.hook_with(setup, Entry::Canonical, (write_state(state),), read_states);
        Ok(self.program.watched(|watch| self.compiled.canonical(state, watch)).or_else(call)?)
    }

    fn slow_line(&self) -> Option<usize> {
        self.compiled.obstacle
    }

    fn is_canonical_tested(&self) -> bool {
        self.is_bundled
    }

    fn is_known_to_end(&self) -> bool {
        self.is_bundled
    }

    fn is_self_contained(&self) -> bool {
        self.is_self_contained.load(Ordering::Relaxed)
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> Option<JoinHandle<()>> {
        stack::spawn_extra(work)
    }

    fn describe(&self, from: &[i64], to: &[State]) -> Result<Option<String>, Fault> {
        let read = |answer: &Dynamic| match answer.as_immutable_string_ref() {
            Ok(words) => Ok(clean(&words, MAX_DESCRIPTION)),
            Err(_) => Err(Problem::wrong(Wanted::Description, answer)),
        };
        let words = self.hook(Entry::Describe, (write_state(from), write_left(to)), read);
        let words = words.map_err(|error| fault(error, Asked::Describe(from.into(), to.into())))?;
        Ok(words.filter(|words| !words.is_empty()))
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        self.heap_rule.as_ref()
    }

    fn classic(&self) -> Option<Classic> {
        self.classic
    }

    fn clue(&self, state: &[i64]) -> Result<Option<String>, Fault> {
        let read = |answer: &Dynamic| read_sentences(answer, Wanted::Clue);
        Ok(self.hook(Entry::Clue, (write_state(state),), read)?.flatten())
    }

    fn in_words(&self) -> Result<Option<String>, Fault> {
        let read = |answer: &Dynamic| read_sentences(answer, Wanted::Rules);
        Ok(self.hook(Entry::Rules, (), read)?.flatten())
    }

    fn start(&self) -> Result<Option<State>, Fault> {
        Ok(self.hook(Entry::Start, (), read_state)?)
    }

    fn rectangle(&self, rows: i64, columns: i64) -> Result<Option<State>, Fault> {
        Ok(self.hook(Entry::Rectangle, (rows, columns), read_state)?)
    }

    fn squares(&self, state: &[i64]) -> Result<Option<Vec<Vec<String>>>, Fault> {
        Ok(self.hook(Entry::Squares, (write_state(state),), read_squares)?)
    }

    fn move_squares(&self, from: &[i64], to: &[State]) -> Result<Vec<Square>, Fault> {
        if !self.program.defines(Entry::Squares) {
            return Ok(Vec::new());
        }
        let arguments = (write_state(from), write_left(to));
        Ok(self.hook(Entry::Square, arguments, read_move_squares)?.unwrap_or_default())
    }

    fn piles(&self, state: &[i64]) -> Result<Option<Vec<u64>>, Fault> {
        Ok(self.hook(Entry::Piles, (write_state(state),), read_piles)?)
    }

    fn usual_rule(&self) -> Result<Option<Rule>, Fault> {
        Ok(self.hook(Entry::UsualRule, (), read_rule)?)
    }

    fn script_text(&self) -> Option<&str> {
        Some(&self.text)
    }
}
