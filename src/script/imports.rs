//! Loading all that a script imports, before any of the script runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{AST, Engine, EvalAltResult, Expr, Module, ModuleResolver, Position, Scope, Stmt};

use super::callback;
use super::diagnose::diagnose;
use super::engine::{self, Variables};
use super::error::{Problem, RhaiResult, ScriptError};
use super::file::{ScriptFile, module_key};
use super::guard;
use super::library::{Definitions, Import, Library};

/// How long a line of modules, each importing the next, may be.
const MAX_DEPTH: usize = 32;
/// Starts the comment in which a saved script carries its modules.
const CARRIED: &str = "\n// Imported modules: ";

/// The text of every module that a script needs, directly or not, by its `module_key`.
pub(super) type ModuleTexts = BTreeMap<String, String>;

/// A script and its modules as one text, which is how a save holds them.
pub(super) fn pack(text: &str, modules: &ModuleTexts) -> String {
    match serde_json::to_string(modules) {
        Ok(json) if !modules.is_empty() => format!("{text}{CARRIED}{json}"),
        _ => text.into(),
    }
}

pub(super) fn unpack(packed: &str) -> (&str, ModuleTexts) {
    let parts = packed.rsplit_once(CARRIED);
    let parts = parts.and_then(|(text, json)| Some((text, serde_json::from_str(json).ok()?)));
    parts.unwrap_or((packed, ModuleTexts::new()))
}

/// Loads each module once, as part of the running script.
#[derive(Default)]
pub(super) struct Loader<'a> {
    /// If there are any, no module is looked for elsewhere.
    carried: Option<&'a ModuleTexts>,
    loaded: BTreeMap<String, Arc<Library>>,
    /// The modules that are being loaded, each for the one before.
    open: Vec<String>,
    pub texts: ModuleTexts,
}

impl<'a> Loader<'a> {
    pub fn new(carried: Option<&'a ModuleTexts>) -> Self {
        Self { carried, ..Self::default() }
    }

    /// The imports at the top level of some code.
    pub fn imports_of(&mut self, ast: &AST) -> RhaiResult<Vec<Import>> {
        let mut imports = Vec::new();
        for statement in ast.statements() {
            let Stmt::Import(import, at) = statement else { continue };
            let placed = |problem| EvalAltResult::ErrorRuntime(rhai::Dynamic::from(problem), *at);
            let (Expr::StringConstant(name, _), alias) = (&import.0, import.1.name.as_str()) else {
                return Err(placed(Problem::ImportForm).into());
            };
            let library = self.load(name).map_err(placed)?;
            if alias.is_empty() {
                return Err(placed(Problem::ImportForm).into());
            }
            imports.push(Import { name: name.to_string(), alias: alias.into(), library });
        }
        Ok(imports)
    }

    fn load(&mut self, name: &str) -> Result<Arc<Library>, Problem> {
        let key = module_key(name)?;
        if let Some(library) = self.loaded.get(&key) {
            return Ok(library.clone());
        }
        if let Some(first) = self.open.iter().position(|open| *open == key) {
            return Err(Problem::ImportCircle(self.open[first..].into()));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Problem::ImportDepth(MAX_DEPTH));
        }
        let script = match self.carried {
            None => guard::host()?.module(&key)?,
            Some(texts) => {
                ScriptFile::named(&key, texts.get(&key).ok_or(Problem::NotCarried(key.clone()))?)
            }
        };
        let ast = engine::compile(Some(&script.name), &script.text).map_err(Problem::Inner)?;
        self.open.push(key.clone());
        let definitions = self.run(&script.name, &ast, &mut Scope::new());
        self.open.pop();
        let definitions = definitions.map_err(|error| {
            let (trace, problem) = diagnose(*error);
            Problem::Inner(ScriptError::traced(Some(&script.name), trace, problem))
        })?;
        let library = Arc::new(Library::new(definitions, false));
        self.loaded.insert(key.clone(), library.clone());
        self.texts.insert(key, script.text);
        Ok(library)
    }

    /// Runs a script's top level.
    pub fn run(&mut self, file: &str, ast: &AST, scope: &mut Scope) -> RhaiResult<Definitions> {
        let imports = self.imports_of(ast)?;
        engine_with(&Arc::default(), &imports).run_ast_with_scope(scope, ast)?;
        let (functions, variables) = (ast.shared_lib().clone(), engine::variables(scope)?.0.into());
        Ok(Definitions { file: file.into(), functions, variables, imports })
    }
}

/// An engine whose code sees the constants among these variables, and these modules alone.
pub(super) fn engine_with(variables: &Arc<Variables>, imports: &[Import]) -> Engine {
    let mut engine = engine::engine(variables);
    if !imports.is_empty() {
        callback::offer(&mut engine);
    }
    imports.iter().for_each(|import| import.library.offer(&mut engine, &import.alias));
    engine.set_module_resolver(ImportResolver(imports.into()));
    engine
}

struct ImportResolver(Vec<Import>);

impl ModuleResolver for ImportResolver {
    fn resolve(
        &self,
        _: &Engine,
        _: Option<&str>,
        name: &str,
        at: Position,
    ) -> RhaiResult<Arc<Module>> {
        let import = self.0.iter().rfind(|import| import.name == name);
        let misplaced =
            || EvalAltResult::ErrorRuntime(rhai::Dynamic::from(Problem::ImportForm), at);
        Ok(import.ok_or_else(misplaced)?.library.exports.clone())
    }
}
