//! Finding the functions that the host calls, and those that were meant to be.

use rhai::AST;

use super::error::{Entry, Problem, ScriptError};
use super::file::ScriptFile;
use super::names::words;
use crate::text::nearest;

/// Names that people guess, without underscores.
const GUESSES: &[(&str, Entry)] = &[
    ("gameend", Entry::GameOver),
    ("gameended", Entry::GameOver),
    ("defaultrule", Entry::UsualRule),
    ("description", Entry::Describe),
    ("canon", Entry::Canonical),
];

/// How many names near each hook are looked for in the text.
const MOST_NEAR: usize = 8;

/// Where the function of this name is.
pub(super) fn start_of(ast: &AST, name: &str) -> rhai::Position {
    let function = ast.iter_fn_def().find(|function| function.name == name);
    function.map_or(rhai::Position::NONE, |function| function.body.start_position())
}

/// Which of `needs` and its hooks a script defines. A function that seems meant as one, but has the
/// wrong parameters or name, is refused.
pub(super) fn defined(
    script: &ScriptFile,
    ast: &AST,
    needs: Entry,
) -> Result<Vec<Entry>, ScriptError> {
    let is_defined = |entry: &Entry| {
        let (name, parameters) = entry.signature();
        ast.iter_fn_def().any(|it| it.name == name && it.params.len() == parameters.len())
    };
    let hooks = needs.with_hooks();
    let (defined, absent): (Vec<_>, Vec<_>) = hooks.iter().copied().partition(is_defined);
    let refuse =
        |name, problem| Err(ScriptError::at(Some(&script.name), start_of(ast, name), problem));
    // A save must open, though its script may be older than a hook whose name it uses.
    // So must any script that is older than `clue`, and has a function such as `glue`.
    for entry in absent.into_iter().filter(|&it| script.carried.is_none() && it != Entry::Clue) {
        if ast.iter_fn_def().any(|it| it.name == entry.name()) {
            return refuse(entry.name(), Problem::Parameters(entry));
        }
        let near = ast.iter_fn_def().filter(|it| is_near(&it.name, it.params.len(), entry));
        let near = near.filter(|it| hooks.iter().all(|hook| it.name != hook.name()));
        if let Some(function) = near.take(MOST_NEAR).find(|it| !is_used(&it.name, &script.text)) {
            return refuse(&function.name, Problem::Misnamed(function.name.to_string(), entry));
        }
    }
    if defined.contains(&needs) {
        Ok(defined)
    } else {
        refuse(needs.name(), Problem::Missing(needs))
    }
}

fn is_near(name: &str, parameters: usize, entry: Entry) -> bool {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let (name, hook) = (plain(name), plain(entry.name()));
    let is_variant = || {
        let name = name.strip_prefix("on").unwrap_or(&name);
        // A short name such as `start` begins too many others.
        name == hook
            || hook.len() >= 8 && name.starts_with(&hook)
            || GUESSES.contains(&(name, entry))
    };
    // The comparison of lengths spares a script of many functions most of the time.
    name.len().abs_diff(hook.len()) <= 2 && nearest(&name, [hook.as_str()]).is_some()
        || parameters == entry.signature().1.len() && is_variant()
}

/// Does the code name this function anywhere but in its heading?
fn is_used(name: &str, text: &str) -> bool {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(words).filter(|&word| word == name).count() > 1
}
