//! What went wrong in a script, and how to mend it.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};
use std::io::ErrorKind;

use super::rhai_terms::{kind, spoken, syntax};
use super::{MESSAGE, NAME, cut, name, some};
use crate::machine::NOT_A_FILE;
use crate::machine::system::MAX_SCRIPT_MEMORY;
use crate::machine::threads::MAX_RECURSION;
use crate::render::words::{counted, signed};
use crate::script::{CallFault, Entry, Found, GivenMove, Habit, Problem, Wanted};
use crate::text::MAX_FILE;

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let words = words(self);
        let words = words.trim_end();
        write!(f, "{words}{}", if words.ends_with(['.', '?', '!']) { "" } else { "." })
    }
}

fn words(problem: &Problem) -> String {
    use Problem::*;
    match problem {
        NotFound { name: typed, nearest } => match nearest {
            Some(near) => format!("No script is called {}; did you mean {}?", name(typed), name(near)),
            None => format!("No script is called {}; type scripts for a list", cut(typed, MESSAGE)),
        },
        Unreadable(file, NOT_A_FILE) => format!("Cannot read {}: it is a folder, a device or a pipe", name(file)),
        Unreadable(file, ErrorKind::FileTooLarge) => {
            format!("Cannot read {}: a script's limit is {} megabytes", name(file), MAX_FILE >> 20)
        }
        Unreadable(file, ErrorKind::PermissionDenied) => {
            format!("Cannot read {}: you lack permission", name(file))
        }
        Unreadable(file, kind) => format!("Cannot read {}: {kind}", name(file)),
        ReservedName(stem) => format!(
            "A game cannot be called {}, which already has a meaning or starts with a number; give the file a name such as my_game.rhai",
            name(stem)
        ),
        PolicyNumbers(most) => format!("In parentheses after its name, a policy takes up to {most} numbers, with commas between them"),
        UnusedNumbers(policy) => format!("The script {} takes no numbers, as it never calls args; give its name alone", name(policy)),
        LevelNumbers => "A level takes no numbers; give its name alone".into(),
        Syntax(kind) => syntax(kind),
        Foreign(Habit::Function) => "In rhai a function starts with fn, and its body goes in braces".into(),
        Foreign(Habit::Variable) => "In rhai a variable starts with let, not var".into(),
        Foreign(Habit::Comment) => "In rhai a comment starts with two slashes".into(),
        Foreign(Habit::Logic) => "In rhai, write two ampersands for and, two bars for or, an exclamation mark for not, and else if for elif".into(),
        NothingToRun(Entry::Choose) => "That script is an opponent; name it after opponent, match or audit".into(),
        NothingToRun(_) => "That script is a game; name it after use".into(),
        Missing(Entry::Choose) => "There is no function choose; a policy needs fn choose(position)".into(),
        Missing(entry) => format!("There is no function {}; a game needs {}", entry.name(), entry.heading()),
        Parameters(entry) => {
            format!("The function {} has the wrong parameters; write {}, or rename it", entry.name(), entry.heading())
        }
        Misnamed(function, entry) => format!(
            "Nothing calls the function {}; if you meant {}, write {}, or else rename it",
            name(function),
            entry.name(),
            entry.heading()
        ),

        Stopped => "Stopped".into(),
        Time(limit) => {
            let time = counted(limit.as_secs_f64(), "second");
            let more = limit.as_secs().saturating_mul(4).max(20);
            format!(
                "Still running after {time}; look for an endless loop, or type set script-time {more}"
            )
        }
        SlowToParse(limit) => format!(
            "Still reading the script after {}; put its data in arrays, or raise script-time with set",
            counted(limit.as_secs_f64(), "second")
        ),
        Memory(limit) if MAX_SCRIPT_MEMORY == Some(limit >> 20) => format!(
            "The script needs more than {} of memory, which is all that a browser allows scripts; look for data that keeps growing",
            counted(limit >> 20, "megabyte")
        ),
        Memory(limit) => format!(
            "The script needs more than {} of memory; look for data that keeps growing, or type set script-memory {}",
            counted(limit.div_ceil(1 << 20), "megabyte"),
            MAX_SCRIPT_MEMORY.unwrap_or((limit >> 18).clamp(1024, 1 << 20))
        ),
        MostMemory(limit) => format!(
            "The script needs more than {} of memory, which is all that this system allows scripts; look for data that keeps growing",
            counted(limit >> 20, "megabyte")
        ),
        NoStack => "Scripts cannot run, as the system allows this program too little memory; raise that limit and start again".into(),
        Recursion if MAX_RECURSION.is_some() => "Calls are nested too deeply, as a browser allows only about 100; use a loop, or look for recursion that never ends".into(),
        Recursion => "Calls are nested too deeply; look for recursion that never ends".into(),
        Nesting => "Scripted games are asking about each other too deeply; options need only list the next states".into(),
        DeepValue(depth) => format!("A value nested more than {depth} deep cannot be kept"),
        ThisLetGo if MAX_SCRIPT_MEMORY.is_some() => "Its map called this was too large to keep for so many moves back; type new, and keep less in it".into(),
        ThisLetGo => "Its map called this was too large to keep for so many moves back; type new, and raise script-memory with set to keep more".into(),
        NoMemory => "The rules of a game cannot remember or recall, as they must always give the same answer".into(),
        MemoryFull(bytes) if MAX_SCRIPT_MEMORY.is_some() => format!("The script may remember only {}; use forget", counted(bytes >> 20, "megabyte")),
        MemoryFull(bytes) => format!("The script may remember only {}; raise script-memory with set, or use forget", counted(bytes >> 20, "megabyte")),
        Sleep => "Scripts cannot sleep; remove that call".into(),
        EmptyPadding => "Cannot pad with an empty string; give at least one character".into(),
        EndlessAsking => "Policies are asking each other too deeply; look for one that asks itself, or plays a match against itself".into(),
        ImportForm => "An import needs the module's name in quotes, then as and a name to call it by, all outside any braces".into(),
        NotAName(text) if text.trim().is_empty() => "A script's name cannot be empty".into(),
        NotAName(text) => format!(
            "A script cannot import or ask a path such as {}; put the file in your scripts folder and give its name alone",
            name(text)
        ),
        NoModule { name: module, nearest: Some(near) } => {
            format!("No module is called {}; did you mean {}?", name(module), name(near))
        }
        NoModule { name: module, .. } => {
            format!("No module is called {}; a module must be in your scripts folder, or bundled", name(module))
        }
        LinkOut(file) => {
            format!("Cannot import {}: it is a link that leads out of your scripts folder; copy the file there", name(file))
        }
        ImportCircle(modules) => match &modules[..] {
            [module] => format!("The module {} imports itself; remove that import, or rename the file", name(module)),
            _ => format!(
                "The modules {} import each other in a circle; move what they share to another file",
                some(modules, 4, " and ", |module| name(module))
            ),
        },
        ImportDepth(depth) => format!("Imports are nested more than {depth} deep"),
        NotCarried(module) => format!("The saved rules lack their module {}", name(module)),
        NotImported(module) => format!("Nothing is imported as {}; import it in eval, or at the top of the script", spoken(module, NAME)),
        Crashed => "The script engine failed on this code; try writing it another way".into(),

        Thrown(message) if message.trim().is_empty() => "The script threw an error with no message".into(),
        Thrown(message) if message.starts_with("EOF while parsing") => "The JSON ends too soon".into(),
        Thrown(message) => cut(message, MESSAGE),
        UnknownVariable { name: variable, outer: true } => format!(
            "A function cannot see the outer variable {}; pass it in, or define it with const",
            name(variable)
        ),
        UnknownVariable { name, .. } if name == "True" || name == "False" => "In rhai, true and false are in lower case".into(),
        UnknownVariable { name, .. } if name == "None" => "In rhai, nothing is written as an empty pair of parentheses".into(),
        UnknownVariable { name: variable, .. } => match variable.rsplit_once("::") {
            Some((module, constant)) => {
                format!("There is no constant {} in {}", name(constant), spoken(module, NAME))
            }
            None => format!("There is no variable {}; define it with let", spoken(variable, NAME)),
        },
        UnknownFunction { name: function, types, fault } => unknown_function(function, types, fault),
        ClosureArguments => "A closure has the wrong number of parameters for this call; sort and reduce give it two values, and map and filter one".into(),
        UnknownProperty { name: property, nearest } => {
            format!("This value has no property {}{}", name(property), suggestion(*nearest))
        }
        UnknownField { name: field, nearest: Some(near) } => format!("This map has no field {}; did you mean {}?", name(field), name(near)),
        UnknownField { name: field, .. } => format!(
            "This map has no field {} to compare; if it may be missing, put two question marks and a default after it",
            name(field)
        ),
        IsFunction(function) => format!("{function} is a function, and no variable; call it with parentheses, or pass a closure that does"),
        IsProperty(property) => format!("Write {property} without parentheses, as it is a property"),
        IsMethod(method) => format!("Put parentheses after {method}, as it is a function"),
        Precedence(operator) => format!(
            "A comparison is worked out before the {} operator, so put parentheses around the {}",
            spoken(operator, NAME),
            if operator == "^" { "nim-sum" } else { "operator and its two numbers" }
        ),
        UnboundThis => "Only choose itself has this; copy a value with let for a closure, and call a helper as this dot helper".into(),
        ReadOnly(property) => format!("The property {} of this value cannot be set", name(property)),
        ChangesProperty(property) => format!(
            "Positions and moves cannot be changed, and the property {property} gives only a copy; put that in a variable with let first, or make a move with after"
        ),
        ChangesResult(method) => format!(
            "The function {method} gives nothing, and here changes a copy that is then lost; put the value in a variable with let first"
        ),
        ChangesLoopVariable(variable) => format!(
            "This loop changes only {}, which is a copy of each item; loop over the indexes to change the array",
            name(variable)
        ),
        ChangesConstant(function) if function.contains('$') => "A constant cannot be changed; copy it with let first".into(),
        ChangesConstant(function) => {
            format!("The function {} would change a constant; copy it with let first", name(function))
        }
        NotIterable => "A for loop needs something iterable, such as an array, a range or a string".into(),
        NotIndexed => "This value cannot take that index; arrays take an integer, and maps a string".into(),
        Unsortable => "These items have no order of their own; compare a number from each, or give sort a comparison".into(),
        NoItems(function) => format!("An empty array has no {function}; check is_empty first"),
        Captured => "A closure cannot use the variable whose method is running; copy that variable with let first".into(),
        Index { index, length } => format!(
            "There is no index {} in an array of {}; arrays count from 0",
            signed(index),
            counted(length, "item")
        ),
        Mismatch { wanted, found } => format!("Expected {}, not {}", kind(wanted), kind(found)),
        Overflow => "The result is too large for a 64-bit integer".into(),
        DivisionByZero => "Cannot divide by zero".into(),
        Other(message) if message.contains("EOF while parsing") => "The JSON ends too soon".into(),
        Other(message) => spoken(message, MESSAGE),

        Wrong { wanted, found } => wrong(*wanted, found),
        Illegal { attempt, why, from_zero } => {
            let attempt = match attempt {
                GivenMove::Take { pile, count } => {
                    format!("Taking {} from pile {}", signed(count), signed(pile))
                }
                GivenMove::Written(text) if text.trim().is_empty() => "An empty string".into(),
                GivenMove::Written(text) => format!("The move {}", name(text)),
            };
            let hint = if *from_zero { " Piles count from 1, so add 1 to an array's index." } else { "" };
            format!("{attempt} is illegal. {why}{hint}")
        }
        NoSuchPile { pile, piles } => {
            format!("There is no pile {}; piles count from 1 to {piles}", signed(pile))
        }
        NotInGame { property, game: Some(game) } => {
            format!("A position of {} has no {property}; check its game property first", name(game))
        }
        NotInGame { property, game: None } => {
            format!("A sum has no {property} of its own; look in its parts")
        }
        NotInMove(property) => format!("A move of this game has no {property}"),
        AfterGame(rest) => format!("A sequence takes only a game, such as kayles; remove {}", name(rest)),
        NormalOnly(function) => format!("In a script, {function} gives only the nimbers of normal play; remove misère"),
        GameOver => "That position has no moves left; check is_over first".into(),
        AskingRules => "The rules of a game cannot ask an opponent, as their answers are remembered".into(),
        NothingToPick => "There is nothing to pick from; check is_empty or is_over first".into(),
        EmptyRange(low, high) => {
            format!("No number runs from {} up to {}; give the lower first", signed(low), signed(high))
        }
        RandomRules => "The rules of a game cannot use chance, as their answers are remembered".into(),
        CurrentInRules => "The rules of a game cannot use current, as their answers are remembered".into(),
        NoSuchRule(answer) => {
            format!("The function usual_rule must return the string misere or normal, not {}", name(answer))
        }
        ProductTooLarge => "That nim product is too large for a script's integer".into(),
        InconsistentOrder => "The comparison given to sort contradicts itself".into(),
        Notation(error) => error.to_string(),
        Move(error) => error.to_string(),
        Solve(error) => error.to_string(),
        Inner(error) => error.to_string(),
    }
}

fn wrong(wanted: Wanted, found: &Found) -> String {
    let found = match found {
        Found::Integer(number) => format!("the number {}", signed(number)),
        Found::Array(2) if wanted == Wanted::Move => "an array of other things".into(),
        Found::Array(length) => format!("an array of {}", counted(length, "item")),
        Found::Other(name) if wanted == Wanted::Move && name == "f64" => {
            return "Expected a move, not a decimal number; put the move in quotes".into();
        }
        Found::Other(name) => kind(name),
    };
    match wanted {
        Wanted::Move => format!(
            "Expected a move, not {found}; give one of moves, a move's text, or an array of two integers, pile and count"
        ),
        Wanted::Options => {
            format!("The function options must return an array of states, not {found}")
        }
        Wanted::State => format!("Each state must be an array of integers, but here is {found}"),
        Wanted::Description => format!("The function describe must return a string, not {found}"),
        Wanted::Clue => format!("The function clue must return a string, not {found}"),
        Wanted::Rules => format!("The function rules must return a string, not {found}"),
        Wanted::Squares => {
            format!("The function squares must return rows of strings, but here is {found}")
        }
        Wanted::Square => {
            format!("The function square must return a row and a column, from 0, not {found}")
        }
        Wanted::Piles => format!("The function piles must return sizes of 0 or more, not {found}"),
        Wanted::Step => {
            "A step needs a whole number for each of the state's: none below 0, and not all 0"
                .into()
        }
        Wanted::Pattern => format!("A pattern must be an integer or a pair of them, not {found}"),
        Wanted::Storable => format!(
            "A memory can hold numbers, text, positions, moves, arrays and maps, not {found}"
        ),
        Wanted::Natural => format!("Expected a whole number, 0 or more, not {found}"),
        Wanted::Number => format!("Only numbers have a sum, but here is {found}"),
        Wanted::Order => {
            format!("The comparison given to sort must return an integer, not {found}")
        }
    }
}

fn kinds(types: &[String]) -> String {
    match types {
        [] => "no arguments".into(),
        [_, _, _, _, _, ..] => counted(types.len(), "argument"),
        _ => types.iter().map(|name| kind(name)).collect::<Vec<_>>().join(" and "),
    }
}

fn unknown_function(function: &str, types: &[String], fault: &CallFault) -> String {
    let (given, called) = (kinds(types), spoken(function, NAME));
    let unset = match types.first().is_some_and(|name| name == "()") {
        true => "; a value that was never set is nothing, so give it a start first",
        false => "",
    };
    let (module, own) = function.rsplit_once("::").unwrap_or(("", function));
    match fault {
        CallFault::Parameters(parameters)
            if module.is_empty() || parameters.len() != types.len() =>
        {
            wrong_count(own, parameters, types.len())
        }
        _ if !module.is_empty() => {
            format!("No function {} in {} takes {given}", name(own), spoken(module, NAME))
        }
        _ if !function.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
            format!("The {called} operator cannot take {given}{unset}")
        }
        CallFault::Types(_) if !unset.is_empty() => {
            format!("The function {called} cannot take {given}{unset}")
        }
        CallFault::Types(takes) => wrong_types(&called, types, takes),
        CallFault::Name(near) => {
            let near = near.as_deref().map(name);
            format!("No function {called} takes {given}{}", suggestion(near.as_deref()))
        }
        _ => format!("{called} is a variable; if it holds a closure, write {called} dot call"),
    }
}

/// For a script's own function. rhai counts a value before the dot among those `given`.
fn wrong_count(function: &str, parameters: &[String], given: usize) -> String {
    let takes = match parameters {
        [] => "none".into(),
        _ => format!("{}, {}", parameters.len(), some(parameters, 6, " and ", |it| name(it))),
    };
    let function = name(function);
    match given.cmp(&parameters.len()) {
        Ordering::Less => format!("Too few arguments for {function}, which takes {takes}"),
        Ordering::Greater => format!("Too many arguments for {function}, which takes {takes}"),
        Ordering::Equal => format!(
            "Too few arguments for {function}, which takes {takes}; for a script's own function, a value before the dot is not one of them"
        ),
    }
}

/// For a built-in function, which `takes` at least one list of types.
fn wrong_types(function: &str, given: &[String], takes: &[Vec<String>]) -> String {
    let wanted = takes.iter().take(3).map(|types| kinds(types)).collect::<Vec<_>>().join(", or ");
    if takes.iter().all(|types| types.len() > given.len()) {
        return format!("Too few arguments for {function}, which takes {wanted}");
    }
    let swaps = |from: &str, to: &str| {
        let has = |types: &Vec<String>| given.iter().zip(types).any(|(a, b)| a == from && b == to);
        takes.iter().any(has)
    };
    let hint = if swaps("i64", "f64") {
        ", so write a number with a decimal point, or use to_float"
    } else if swaps("f64", "i64") {
        ", so use to_int"
    } else if swaps("string", "i64") {
        ", so use parse_int"
    } else {
        ""
    };
    format!("The function {function} cannot take {}; it takes {wanted}{hint}", kinds(given))
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map_or(String::new(), |nearest| format!("; did you mean {nearest}?"))
}
