//! Positions and moves from text, and positions back to it.

use std::fmt;

use super::braces::TermSum;
use super::error::{MoveError, NotationError};
use super::graph_error::GraphError;
use super::graph_part::{is_graph_word, protect_verbatim};
use super::heap_code::code_family;
use super::heap_rule::HeapRule;
use super::moves::Move;
use super::part::{Part, Ruleset};
use super::position::Position;
use super::rule::Rule;
use super::scripted_rules::Registry;
use super::wanted::WantedMove;
use crate::text::{Token, check_no_ellipsis, fold, nearest, split_word, tokens, without_full_stop};

/// Does this word already mean something where a game's name could stand?
pub fn is_reserved(name: &str) -> bool {
    let keywords = ["misere", "normal", "this", "random", "first", "second", "plus", "empty", "on"];
    Ruleset::native_names().chain(keywords).any(|word| word == name)
        && !Ruleset::may_name_script(name, "")
        || !matches!(tokens(name).first(), Some(Token::Word(_)))
}

/// Does this folded text begin with a name, or with a code such as `0.77`? A code needs no `octal`
/// or `hex` before it where only a game can stand.
pub fn starts_with_game(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) || code_family(split_word(text).0).is_some()
}

/// A game in which one number makes a position, so that it has a sequence of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapSeries {
    game: Ruleset,
    empty_heap: Part,
}

impl HeapSeries {
    /// The game at the start of the text, and the rest, folded.
    pub fn parse(text: &str, games: &dyn Registry) -> Result<(Self, String), NotationError> {
        let text = fold(text);
        check_no_ellipsis(&text)?;
        let (game, rest) = parse_game(&text, games)?;
        let not_heaps = || NotationError::NotHeaps(split_word(&text).0.into());
        Ok((Self { empty_heap: game.one_heap(0).ok_or_else(not_heaps)?, game }, rest.into()))
    }

    pub fn name(&self) -> &str {
        self.empty_heap.name()
    }

    pub fn heap_rule(&self) -> Option<&HeapRule> {
        self.empty_heap.heap_rule()
    }

    pub fn heap(&self, size: u64) -> Part {
        self.game.one_heap(size).expect("a game with a heap of 0 has heaps of every size")
    }
}

/// A game's name and parameters, and the text that follows them.
pub(super) fn parse_game<'a>(
    text: &'a str,
    games: &dyn Registry,
) -> Result<(Ruleset, &'a str), NotationError> {
    let (name, rest) = split_word(text);
    let name = name.trim_end_matches([',', ':']);
    if name.is_empty() {
        return Err(NotationError::EmptyPart);
    }
    if let Some(found) = code_family(name).and_then(|family| Ruleset::parse(family, text, games)) {
        return found;
    }
    // A name such as `mock_turtles` may be written with a space.
    let with_next_word = || {
        let (next, rest) = split_word(rest);
        let joined = format!("{name}_{}", next.trim_end_matches([',', ':']));
        next.starts_with(char::is_alphabetic).then(|| Ruleset::parse(&joined, rest, games))?
    };
    let found = match Ruleset::parse(name, rest, games) {
        Some(Ok(found)) => return Ok(found),
        failed => with_next_word().or(failed),
    };
    found.unwrap_or_else(|| {
        let scripted = games.names();
        if let Some((file, game)) = games.file_and_game(name) {
            let is_added = scripted.contains(&game);
            return Err(NotationError::FileForGame { file, game, is_added });
        }
        if is_graph_word(name) && name != "file" && !rest.is_empty() {
            return Err(GraphError::NoGame(text.chars().take(40).collect()).into());
        }
        let mut known: Vec<&str> = Ruleset::native_names().collect();
        known.extend(scripted.iter().map(String::as_str).chain(["misere", "normal"]));
        let nearest = nearest(name, known).filter(|near| *near != name).map(String::from);
        Err(NotationError::UnknownGame { name: name.into(), nearest })
    })
}

fn parse_part(text: &str, games: &dyn Registry, may_be_bare: bool) -> Result<Part, NotationError> {
    if TermSum::begins(text) {
        // A sum is cut at each plus outside braces, so this is one term.
        return Ok(Part::of_term(&TermSum::parse(text)?.terms()[0]));
    }
    let (game, rest) = match tokens(text)[..] {
        [] | [Token::Word(_), ..] => parse_game(text, games)?,
        [_, Token::Word("/" | "x"), ..] => (Ruleset::BARE_BOARD, text),
        _ => (Ruleset::BARE_NUMBERS, text),
    };
    if may_be_bare
        && rest.is_empty()
        && let Some(start) = game.usual_start()?
    {
        return Ok(start);
    }
    game.clone().part_from(rest, games).map_err(|cause| {
        // In a position `4.5 6` may be mistyped piles, so a bare code is only suggested.
        if game == Ruleset::BARE_NUMBERS
            && let Some(example) = as_coded_heaps(text, games)
        {
            return NotationError::InGame { cause: Box::new(cause), example };
        }
        use NotationError::{NoBoard, NoNumbers, NotABit, Number};
        let needs_example = matches!(cause, Number(_) | NoNumbers(_) | NoBoard | NotABit(_));
        match game.usual_start() {
            Ok(Some(start)) if needs_example && game != Ruleset::BARE_NUMBERS => {
                let example = match cause {
                    NotABit(_) => format!("{} 110/011", start.name()),
                    _ => start.as_example(),
                };
                NotationError::InGame { cause: Box::new(cause), example }
            }
            _ => cause,
        }
    })
}

/// `0.77 10` as `octal 0.77 10`. Only a code that starts with 0 is unlikely to be mistyped piles.
fn as_coded_heaps(text: &str, games: &dyn Registry) -> Option<String> {
    let (game, rest) = text.starts_with("0.").then(|| parse_game(text, games))?.ok()?;
    Some(game.part(rest).ok()?.as_example())
}

/// The rule that every part's script asks for, if they all ask for the same.
fn usual_rule(parts: &[Part]) -> Result<Option<Rule>, NotationError> {
    let mut shared = None;
    for part in parts {
        let Some(script) = part.script() else { return Ok(None) };
        match script.rules().usual_rule()? {
            Some(rule) if shared.is_none_or(|shared| shared == rule) => shared = Some(rule),
            _ => return Ok(None),
        }
    }
    Ok(shared)
}

impl Rule {
    /// The rule that this folded word names.
    pub fn parse(word: &str) -> Option<Self> {
        match word.trim_end_matches([',', ':', '.']) {
            "misere" => Some(Self::Misere),
            "normal" => Some(Self::Normal),
            _ => None,
        }
    }

    /// The rule that folded text names, and the rest of it. Of two different rules, one stays in.
    pub fn split_from(text: &str) -> (Option<Self>, String) {
        let words = text.split_whitespace();
        let rule = words.clone().find_map(Self::parse);
        let rest = words.filter(|word| rule.is_none() || Self::parse(word) != rule);
        (rule, rest.collect::<Vec<_>>().join(" "))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Misere => "misere",
            Self::Normal => "normal",
        }
    }
}

impl Position {
    pub fn parse(text: &str, games: &dyn Registry) -> Result<Self, NotationError> {
        Self::parse_sum(text, games, false)
    }

    /// A position to play from, in which a game's name alone stands for its usual start.
    pub fn parse_start(text: &str, games: &dyn Registry) -> Result<Self, NotationError> {
        Self::parse_sum(text, games, true)
    }

    fn parse_sum(
        text: &str,
        games: &dyn Registry,
        may_be_bare: bool,
    ) -> Result<Self, NotationError> {
        let text = fold(&protect_verbatim(text)).replace('+', " + ");
        check_no_ellipsis(&text)?;
        let mut rule = None;
        let mut words = Vec::new();
        for word in without_full_stop(&text).split_whitespace() {
            match Rule::parse(word) {
                Some(named) if rule.is_some_and(|rule| rule != named) => {
                    return Err(NotationError::BothRules);
                }
                Some(named) => rule = Some(named),
                None => words.push(word),
            }
        }
        if words.is_empty() {
            return Err(NotationError::Empty);
        }
        let rule = rule.or(words.iter().any(|word| TermSum::begins(word)).then_some(Rule::Normal));
        let mut open_braces = 0isize;
        let parts = words.split(|word| {
            open_braces += word.matches('{').count() as isize - word.matches('}').count() as isize;
            *word == "+" && open_braces <= 0
        });
        let parts = parts.map(|words| parse_part(&words.join(" "), games, may_be_bare));
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        Self::sum(parts.into_iter().flat_map(Part::into_heaps).collect(), rule)
    }

    /// These parts under the rule that is named, or else under their game's usual rule.
    pub fn sum(parts: Vec<Part>, rule: Option<Rule>) -> Result<Self, NotationError> {
        let rule = rule.map_or_else(|| usual_rule(&parts), |named| Ok(Some(named)))?;
        Self::new(parts, rule)
    }

    /// The legal move that is written in notation.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.find_move(&WantedMove::parse(text)?)
    }

    pub fn find_move(&self, wanted: &WantedMove) -> Result<Move, MoveError> {
        let index = self.find_part(wanted.part)?;
        let step = self.parts()[index].find_step(&wanted.step).map_err(|mut error| {
            if let MoveError::WhichMove { two, .. } = &mut error {
                two.iter_mut().for_each(|choice| choice.part = wanted.part.map(|_| index + 1));
            }
            error
        })?;
        Ok(self.in_part(index, step))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.rule().name())?;
        for (index, part) in self.parts().iter().enumerate() {
            write!(f, "{}{part}", if index == 0 { " " } else { " + " })?;
        }
        Ok(())
    }
}
