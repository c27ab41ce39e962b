//! The one handle through which the program reaches scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};

use super::console::EvalState;
use super::context::{GetContext, HostContext, Limits};
use super::error::{Entry, Problem, RhaiResult, ScriptError};
use super::file::{ScriptFile, ScriptSources};
use super::listing::{Listing, ScriptKind, name_key};
use super::loaded::{LoadedScript, LoadedScripts};
use super::memory::Remembered;
use super::output::ScriptValue;
use super::policy::ScriptPolicy;
use super::program::Program;
use super::sheet::Sheet;
use super::this::UndoCopies;
use super::{bundled, game, imports, printed};
use crate::game::{Fault, Position, Registry, ScriptedGame, is_reserved};
use crate::machine::FileSource;
use crate::player::{Dice, Policy};
use crate::solver::Solver;
use crate::sync::lock;

/// Streams of the seed, far from those that a game numbers by its moves.
const CONSOLE_STREAM: u64 = 1 << 62;
const CONSTANTS_STREAM: u64 = CONSOLE_STREAM + 1;

/// Clones share everything. Call it inside [`on_stack_for`](super::on_stack_for) its memory limit.
///
/// A loaded script does not keep its host alive. One that outlives it, as the game of a position
/// may, gets a new host for each call, with the bundled games and an empty memo.
#[derive(Clone)]
pub struct Host(Arc<HostState>);

type Print = Box<dyn Fn(&str) + Send + Sync>;
type ReadMemory = Box<dyn Fn(&str) -> Arc<Remembered> + Send + Sync>;

/// Only `console` is locked while a script runs, and no script can reach it.
struct HostState {
    solver: Solver,
    sources: ScriptSources,
    seed: u64,
    limits: Mutex<Limits>,
    current: Mutex<Option<Position>>,
    print: OnceLock<Print>,
    read_memory: OnceLock<ReadMemory>,
    console: Mutex<EvalState>,
    /// By address: the latest text of each.
    policies: Mutex<BTreeMap<String, Arc<Program>>>,
    games: Mutex<BTreeMap<String, ScriptedGame>>,
    loaded: Mutex<LoadedScripts>,
    undo_copies: Arc<Mutex<UndoCopies>>,
}

impl Host {
    pub fn new(solver: Solver, sources: ScriptSources, seed: u64, limits: Limits) -> Self {
        Self(Arc::new(HostState {
            solver,
            sources,
            seed,
            limits: Mutex::new(limits),
            current: Mutex::default(),
            print: OnceLock::new(),
            read_memory: OnceLock::new(),
            console: Mutex::new(EvalState::new(Dice::new(seed, CONSOLE_STREAM))),
            policies: Mutex::default(),
            games: Mutex::default(),
            loaded: Mutex::default(),
            undo_copies: Arc::default(),
        }))
    }

    pub fn set_limits(&self, limits: Limits) {
        *lock(&self.0.limits) = limits;
    }

    /// A policy by its path, or by a bare name among the user's and then the bundled scripts.
    /// Numbers for it may follow in parentheses.
    pub fn policy(&self, name_or_path: &str) -> Result<ScriptPolicy, ScriptError> {
        let program = self.policy_program(self.0.sources.find_policy(name_or_path)?)?;
        lock(&self.0.loaded).add_policy(&program);
        Ok(ScriptPolicy::new(program, self.0.undo_copies.clone()))
    }

    /// It is compiled again only if its text, or that of a module, has changed.
    fn policy_program(&self, script: ScriptFile) -> Result<Arc<Program>, ScriptError> {
        let known = lock(&self.0.policies).get(&script.address).cloned();
        if let Some(program) = known.filter(|known| known.is_current(&script.text)) {
            return Ok(program);
        }
        let mut dice = Dice::new(self.0.seed, CONSTANTS_STREAM);
        let program =
            Arc::new(Program::load(self.weak_context(), script, Entry::Choose, Some(&mut dice))?);
        lock(&self.0.policies).insert(program.script.address.clone(), program.clone());
        Ok(program)
    }

    /// Registers a game under its file's name, in place of any earlier one and with none of its
    /// values.
    pub fn use_game(&self, name_or_path: &str) -> Result<ScriptedGame, ScriptError> {
        let (game, program) = game::load(self.weak_context(), self.0.sources.find(name_or_path)?)?;
        let script = LoadedScript::new(&program.script.stem, program.definitions.clone(), None);
        lock(&self.0.loaded).add(script);
        lock(&self.0.games).insert(game.name().into(), game.clone());
        Ok(game)
    }

    /// A game from the text that a save carried. It is registered only if its name is free.
    pub fn saved_game(&self, name: &str, text: &str) -> Result<ScriptedGame, ScriptError> {
        let known = self.game(&name_key(name)).and_then(Result::ok);
        if let Some(game) = known.filter(|game| game.rules().script_text() == Some(text)) {
            return Ok(game);
        }
        let (text, modules) = imports::unpack(text);
        let script = ScriptFile { carried: Some(modules), ..ScriptFile::named(name, text) };
        let (game, _) = game::load(self.weak_context(), script)?;
        lock(&self.0.games).entry(game.name().into()).or_insert_with(|| game.clone());
        Ok(game)
    }

    pub fn run(&self, name_or_path: &str, args: Vec<String>) -> Result<ScriptValue, ScriptError> {
        self.run_reading(name_or_path, args, |value| Ok(ScriptValue::new(&value)))
    }

    /// The same, with all of the value as rows, if it has any.
    pub fn run_for_export(
        &self,
        name_or_path: &str,
        args: Vec<String>,
    ) -> Result<(ScriptValue, Option<Sheet>), ScriptError> {
        self.run_reading(name_or_path, args, |it| Ok((ScriptValue::new(&it), Sheet::of(it)?)))
    }

    fn run_reading<T>(
        &self,
        name_or_path: &str,
        args: Vec<String>,
        read: fn(rhai::Dynamic) -> RhaiResult<T>,
    ) -> Result<T, ScriptError> {
        let script = self.0.sources.find(name_or_path)?;
        let keep = |script| lock(&self.0.loaded).add(script);
        lock(&self.0.console).run(&self.context(), &script, args, keep, read)
    }

    /// Variables and functions last. A failure leaves them as they were.
    pub fn eval(&self, code: &str) -> Result<ScriptValue, ScriptError> {
        let loaded = self.loaded_for(code)?;
        lock(&self.0.console).eval(&self.context(), code, &loaded)
    }

    /// The loaded scripts, with each policy as its file now is. One that no longer loads is an
    /// error only if the code names it or one of its functions.
    fn loaded_for(&self, code: &str) -> Result<LoadedScripts, ScriptError> {
        let mut loaded = lock(&self.0.loaded).clone();
        for script in &mut loaded.0 {
            let Some(old) = &script.policy else { continue };
            let file = self.0.sources.find_policy(&old.script.address).map_err(ScriptError::from);
            match file.and_then(|file| self.policy_program(file)) {
                Ok(new) if !Arc::ptr_eq(old, &new) => *script = LoadedScript::of_policy(&new),
                Err(error) if script.is_named_in(code) => return Err(error),
                _ => {}
            }
        }
        lock(&self.0.loaded).clone_from(&loaded);
        Ok(loaded)
    }

    /// Sets what `current()` gives.
    pub fn set_current(&self, current: &Position) {
        *lock(&self.0.current) = Some(current.clone());
    }

    /// Says, once, where scripts' lines go. Until then they are dropped.
    pub fn print_to(&self, print: impl Fn(&str) + Send + Sync + 'static) {
        self.0.print.get_or_init(|| Box::new(print));
    }

    /// Says, once, how to read a policy's stored memory by its address. Until then each is empty.
    pub fn read_memories_with(
        &self,
        read: impl Fn(&str) -> Arc<Remembered> + Send + Sync + 'static,
    ) {
        self.0.read_memory.get_or_init(|| Box::new(read));
    }

    /// Would `run` or `policy` find a script by this name or path?
    pub fn has_script(&self, name_or_path: &str) -> bool {
        !matches!(self.0.sources.find_policy(name_or_path), Err(Problem::NotFound { .. }))
    }

    /// The file that `policy` would run. `None` for a bundled script, or one that is not there.
    pub fn file_of(&self, name_or_path: &str) -> Option<PathBuf> {
        let script = self.0.sources.find_policy(name_or_path).ok()?;
        let address = PathBuf::from(script.address.strip_suffix(&script.written_args())?);
        address.has_root().then_some(address)
    }

    pub fn user_scripts(&self) -> Vec<Listing> {
        self.0.sources.list()
    }

    fn context(&self) -> Rc<dyn HostContext> {
        Rc::new(self.clone())
    }

    fn weak_context(&self) -> GetContext {
        let weak = Arc::downgrade(&self.0);
        let (budget, seed, limits) = (self.0.solver.budget(), self.0.seed, self.limits());
        let sources = ScriptSources { folder: None, ..self.0.sources.clone() };
        let stand_in = move || Self::new(Solver::new(budget), sources.clone(), seed, limits);
        Box::new(move || Rc::new(weak.upgrade().map_or_else(&stand_in, Self)))
    }

    /// One that is registered, or else in the user's folder, or else bundled.
    fn game(&self, name: &str) -> Option<Result<ScriptedGame, ScriptError>> {
        if let Some(game) = lock(&self.0.games).get(name) {
            return Some(Ok(game.clone()));
        }
        let own = self.0.sources.game(name);
        let script = own.filter(|_| !is_reserved(name)).or_else(|| {
            let (name, text) = bundled::games().find(|&(known, _)| known == name)?;
            Some(ScriptFile::named(name, text))
        })?;
        let register = |(game, _)| lock(&self.0.games).entry(name.into()).or_insert(game).clone();
        Some(game::load(self.weak_context(), script).map(register))
    }
}

impl HostContext for Host {
    fn solver(&self) -> &Solver {
        &self.0.solver
    }

    fn limits(&self) -> Limits {
        *lock(&self.0.limits)
    }

    fn current(&self) -> Option<Position> {
        lock(&self.0.current).clone()
    }

    fn stored_memory(&self, address: &str) -> Arc<Remembered> {
        self.0.read_memory.get().map(|read| read(address)).unwrap_or_default()
    }

    fn say(&self, line: &str) {
        if !printed::try_capture(line) {
            self.0.print.get().inspect(|print| print(line));
        }
    }

    fn module(&self, key: &str) -> Result<ScriptFile, Problem> {
        self.0.sources.module(key)
    }

    fn opponent(&self, name: &str) -> Result<Box<dyn Policy>, ScriptError> {
        let program = self.policy_program(self.0.sources.find_for_script(name)?)?;
        Ok(Box::new(ScriptPolicy::new(program, self.0.undo_copies.clone())))
    }
}

impl Registry for Host {
    fn find(&self, name: &str) -> Option<Result<ScriptedGame, Fault>> {
        Some(self.game(name)?.map_err(Fault::from))
    }

    fn names(&self) -> Vec<String> {
        let mut names: BTreeSet<_> = lock(&self.0.games).keys().cloned().collect();
        names.extend(bundled::games().map(|(name, _)| name.into()));
        let own = self.user_scripts().into_iter().filter(|script| script.kind == ScriptKind::Game);
        names.extend(own.map(|game| name_key(&game.name)).filter(|name| !is_reserved(name)));
        names.into_iter().collect()
    }

    fn file_and_game(&self, name: &str) -> Option<(String, String)> {
        self.0.sources.game_file(name)
    }

    /// A script may read no files, so neither may the positions that it writes.
    fn files(&self) -> Option<&dyn FileSource> {
        (!super::guard::is_running()).then(|| &*self.0.sources.files)
    }
}
