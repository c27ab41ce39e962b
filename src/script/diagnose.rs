//! From rhai's errors to ours, recognising the mistakes that people often make.

use rhai::EvalAltResult as Error;

use super::error::{CallFault, CallSite, Habit, Problem, Trace};
use super::{api, names, output, signatures};
use crate::text::nearest;

/// The source of functions that only pass a call on, and are left out of a chain of calls.
pub(super) const FORWARDER: &str = "\0";

/// What people guess, and the function that they mean.
const GUESSED_FUNCTIONS: &[(&[&str], &str)] = &[
    (&["rand", "rand_float", "random_decimal", "random_real", "uniform"], "random_float"),
    (&["rand_int", "randint", "random_int"], "random"),
    (&["choice", "random_choice"], "pick"),
    (&["best_move", "get_move", "move_of", "level", "policy", "opponent", "ask_move"], "ask"),
    (&["run_match", "contest", "play"], "play_match"),
    (&["run_audit"], "audit"),
    (&["from_state", "position_from", "game"], "position"),
    (&["set_state"], "with_state"),
    (&["popcount", "bit_count", "count_bits"], "count_ones"),
    (&["describe"], "description"),
    (&["sorted"], "order"),
    (&["any"], "some"),
    (&["every"], "all"),
    (&["includes", "has"], "contains"),
    (&["length"], "len"),
    (&["str"], "to_string"),
    (&["float"], "to_float"),
];
const GUESSED_PROPERTIES: &[(&[&str], &str)] = &[
    (&["length"], "len"),
    (&["split", "split_at", "split_point"], "at"),
    (&["left"], "leaves"),
    (&["describe", "text", "words"], "description"),
];

fn guessed(table: &[(&[&str], &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(guesses, _)| guesses.contains(&name)).map(|&(_, meant)| meant)
}

/// The innermost failure, and the places on the way to it that rhai knows.
pub(super) fn diagnose(mut error: Error) -> (Trace, Problem) {
    let (mut trace, mut site) = (Trace::new(), CallSite::default());
    loop {
        site.position = error.take_position();
        add_site(&mut trace, site);
        let Error::ErrorInFunctionCall(function, file, inner, _) = error else {
            trace.reverse();
            return (trace, problem(error));
        };
        let file = Some(file).filter(|file| !file.is_empty());
        site = CallSite {
            file,
            function: Some(names::plain(&function).into()),
            ..CallSite::default()
        };
        error = *inner;
    }
}

fn add_site(trace: &mut Trace, site: CallSite) {
    if site.position.is_none() || site.file.as_deref() == Some(FORWARDER) {
        return;
    }
    let is_closure = site.function.as_deref() == Some("closure");
    match trace.last_mut() {
        // A function such as `map` calls its closure from the place where it was itself called.
        Some(last) if last.position == site.position && site.file.is_none() => {}
        Some(last)
            if is_closure
                && (&last.file, last.position.line()) == (&site.file, site.position.line()) =>
        {
            last.position = site.position;
        }
        _ => trace.push(site),
    }
}

fn problem(error: Error) -> Problem {
    match error {
        Error::ErrorRuntime(value, _) => {
            value.try_cast_result().unwrap_or_else(|value| Problem::Thrown(output::line(&value)))
        }
        Error::ErrorParsing(kind, _) => Problem::Syntax(kind),
        // A name such as `sum` is more often a variable that was never defined.
        Error::ErrorVariableNotFound(name, _)
            if (name.contains('_') || name == "nimber")
                && api::functions().any(|it| it == name) =>
        {
            Problem::IsFunction(name)
        }
        Error::ErrorVariableNotFound(name, _) => Problem::UnknownVariable { name, outer: false },
        Error::ErrorFunctionNotFound(signature, _) => unknown_function(&signature),
        Error::ErrorDotExpr(message, _) if message.starts_with("Unknown property") => {
            unknown_property(message.split('\'').nth(1).unwrap_or_default())
        }
        Error::ErrorDotExpr(message, _) if message.starts_with("No writable property") => {
            Problem::ReadOnly(message.split('\'').nth(1).unwrap_or_default().into())
        }
        Error::ErrorIndexingType(..) => Problem::NotIndexed,
        Error::ErrorFor(_) => Problem::NotIterable,
        Error::ErrorNonPureMethodCallOnConstant(name, _) => Problem::ChangesConstant(name),
        Error::ErrorModuleNotFound(name, _) => Problem::NotImported(name),
        Error::ErrorDataRace(..) => Problem::Captured,
        Error::ErrorUnboundThis(_) => Problem::UnboundThis,
        Error::ErrorStackOverflow(_) => Problem::Recursion,
        Error::ErrorArrayBounds(length, index, _) => Problem::Index { index, length },
        Error::ErrorMismatchDataType(wanted, found, _)
        | Error::ErrorMismatchOutputType(wanted, found, _) => Problem::Mismatch {
            wanted: names::plain(&wanted).into(),
            found: names::plain(&found).into(),
        },
        Error::ErrorArithmetic(message, _) if message.contains("overflow") => Problem::Overflow,
        Error::ErrorArithmetic(message, _) if message.contains("by zero") => {
            Problem::DivisionByZero
        }
        error => Problem::Other(names::plain(&error.to_string()).into()),
    }
}

/// Another language's habit, in a line that does not parse at this column.
pub(super) fn habit(line: &str, column: usize) -> Option<Habit> {
    let at = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    let (before, after) = (names::words(&line[..at]).last(), names::words(&line[at..]).next());
    if matches!(before, Some("not" | "elif")) || matches!(after, Some("and" | "or")) {
        return Some(Habit::Logic);
    }
    let words: Vec<_> = line.split_whitespace().take(2).collect();
    match words[..] {
        ["function" | "def" | "func", name] if name.starts_with(char::is_alphabetic) => {
            Some(Habit::Function)
        }
        ["var", _] => Some(Habit::Variable),
        [first, ..] if is_hash_comment(first) => Some(Habit::Comment),
        _ => None,
    }
}

/// In rhai, a `#` begins only a map or a raw string.
fn is_hash_comment(word: &str) -> bool {
    word.starts_with('#') && !word.trim_start_matches('#').starts_with(['{', '"'])
}

/// rhai writes a call as `name (type, type)`.
fn unknown_function(signature: &str) -> Problem {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ""));
    let types = types.strip_suffix(')').unwrap_or(types).split(", ");
    // rhai gives a string all three of its names.
    let plain = |name: &str| {
        if name.contains("String") { "string".into() } else { names::plain(name).into_owned() }
    };
    let types: Vec<_> = types.filter(|name| !name.is_empty()).map(plain).collect();
    if name.starts_with(names::CLOSURE) || name.starts_with(names::RELAY) {
        Problem::ClosureArguments
    } else if matches!(name, "^" | "&" | "|") && types.iter().any(|name| name == "bool") {
        Problem::Precedence(name.into())
    } else if types.len() == 1 && api::properties().any(|property| property == name) {
        Problem::IsProperty(name.into())
    } else {
        let fault = call_fault(name, &types);
        Problem::UnknownFunction { name: name.into(), types, fault }
    }
}

fn call_fault(name: &str, types: &[String]) -> CallFault {
    let meant = match (name, types) {
        ("random", []) => Some("random_float"),
        ("append", [first, _]) if first == "array" => Some("push"),
        _ => guessed(GUESSED_FUNCTIONS, name),
    };
    let takes = signatures::nearest_to(name, types);
    if meant.is_none() && !takes.is_empty() {
        return CallFault::Types(takes);
    }
    let near = || nearest(name, signatures::names()).filter(|_| name.len() > 2);
    CallFault::Name(meant.or_else(near).map(String::from))
}

fn unknown_property(name: &str) -> Problem {
    let is_property = api::properties().any(|property| property == name);
    let guessed = guessed(GUESSED_PROPERTIES, name);
    if !is_property && guessed.is_none() && api::functions().any(|function| function == name) {
        return Problem::IsMethod(name.into());
    }
    let nearest = nearest(name, api::properties()).filter(|_| !is_property);
    Problem::UnknownProperty { name: name.into(), nearest: guessed.or(nearest) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_or_a_raw_string_is_not_taken_for_a_comment() {
        for line in ["# note", "#note", "## note"] {
            assert!(matches!(habit(line, 1), Some(Habit::Comment)), "{line}");
        }
        for line in ["#{ a: }", "#\"text\"# +", "##\"text\"## +"] {
            assert!(habit(line, 1).is_none(), "{line}");
        }
    }
}
