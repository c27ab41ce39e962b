//! The parts of a sentence that become a command's arguments.

use crate::english::code::{is_written_code, read_code};
use crate::english::context::{Context, Moment};
use crate::english::moves::{one_line, one_pile, one_square, one_vertex, terms_in};
use crate::english::people::{known_player, person, proper_name};
use crate::english::position::{name_among, notation};
use crate::english::request::Argument;
use crate::english::vocabulary::list;
use crate::english::words::{Kind, Word, as_typed, without_thanks};
use crate::game::{MAX_PILES, is_graph_word};
use crate::text::{fold, split_parentheses};

/// Their values are given to a command in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Rule,
    Game,
    /// "The 21 game", which has a start and a rule as well as its moves.
    TwentyOne,
    /// The numbers of a position, with any games that are added to it.
    Sizes,
    /// "1 to 10", which gives its end.
    Range,
    Level,
    /// The word itself, which means the level in use, or Medium.
    Computer,
    Policy,
    Number,
    Ordinal,
    Pile,
    Row,
    Column,
    Square,
    /// By its number or its name.
    Vertex,
    Opener,
    Series,
    Idea,
    /// An everyday word of the tours, which `help` explains.
    Term,
    /// A date, or a day such as Monday or yesterday.
    Day,
    Command,
    /// A name that ends as an export's does.
    File,
    /// The name of someone who has played here.
    Player,
    /// Anyone's name.
    Person,
    /// A player's name, or another that has its capital.
    Proper,
    /// A code in its written form, with its hyphens.
    Written,
    /// The rest of the sentence, as a game's code.
    Code,
    /// The rest of the sentence, as typed.
    Name,
    /// One word that the grammar has no use for, as typed.
    Word,
}

/// The length of the longest entry of a list that the words begin with. Links may stand inside it.
fn length_of(name: &str, words: &[Word]) -> Option<usize> {
    let length = |entry: &str| {
        entry.split('_').try_fold(0, |at, piece| {
            let is_met = |word: &Word| match piece.strip_prefix('<') {
                Some(name) => word.is_of(name.trim_end_matches('>')),
                None => word.text == piece,
            };
            let links = words[at..].iter().take_while(|word| at > 0 && word.is_of("link")).count();
            Some(at + words[at..].iter().take(links + 1).position(is_met)? + 1)
        })
    };
    list(name).iter().filter_map(|entry| length(entry)).max()
}

impl Slot {
    /// How many words from this one on fill the slot, and its value.
    pub fn read(self, all: &[Word], at: usize, context: &Context) -> Option<(usize, Argument)> {
        let (before, words) = all.split_at_checked(at)?;
        let (first, position) = (words.first()?, context.position);
        let word = |(length, text): (usize, &str)| (length, Argument::Word(text.into()));
        let in_position = |(length, text): (usize, String)| (length, Argument::Position(text));
        // The longest run of words that `read` accepts as a whole.
        let longest = |read: &dyn Fn(&[Word]) -> Option<Argument>| {
            (1..=words.len().min(8)).rev().find_map(|n| Some((n, read(&words[..n])?)))
        };
        let line = |is_row| {
            longest(&|words| {
                let line = one_line(&terms_in(words, position).ok()?, position, is_row)?;
                // "The top row" is row 1 beside a1.
                let is_by_place = words.iter().all(|word| word.number().is_none());
                let from_1 = is_row && is_by_place && context.moments.contains(&Moment::Letters);
                Some(Argument::Number(line.saturating_add(from_1.into())))
            })
        };
        match self {
            Self::Rule => (["misere", "normal"].into_iter())
                .find_map(|rule| Some(in_position((length_of(rule, words)?, rule.into())))),
            Self::Opener => opener(words).map(word),
            Self::Game => {
                twenty_one(all, words).or_else(|| game(before, words, context)).map(in_position)
            }
            Self::TwentyOne => twenty_one(all, words).map(in_position),
            Self::Sizes if twenty_one(all, words).is_some() => None,
            Self::Sizes if let Some(graph) = graph(all, words) => Some(in_position(graph)),
            Self::Sizes
                if let [star, size, ..] = words
                    && star.is("star") =>
            {
                Some(in_position((2, format!("*{}", size.number()?))))
            }
            Self::Sizes => sizes(before.last(), words, context).map(in_position),
            Self::Range => match words {
                [from, to, end, ..]
                    if from.number() < end.number() && to.is("to|through|until") =>
                {
                    from.number().map(|_| in_position((3, end.text.clone())))
                }
                _ => None,
            },
            Self::Level => Some(word((1, level(first, context)?))),
            Self::Computer => first.is("computer|machine|ai").then(|| word((1, in_use(context)))),
            Self::Policy => level(first, context).map(|name| word((1, name))).or_else(|| {
                let named =
                    with_numbers(words, context).or_else(|| name_among(words, context.policies()));
                named.map(|(length, name)| word((length, &name)))
            }),
            Self::Number => Some((1, Argument::Number(first.number()?))),
            Self::Ordinal if let Kind::Ordinal(place) = first.kind => {
                Some((1, Argument::Number(place)))
            }
            Self::Ordinal => None,
            Self::Pile => {
                // "The last one" is a pile only after "in".
                let follows_in = before.iter().rev().take(2).any(|word| word.is("in"));
                longest(&|words| {
                    let is_clear = follows_in || !words.iter().any(|word| word.is("one"));
                    one_pile(&terms_in(words, position).ok().filter(|_| is_clear)?, position)
                        .map(Argument::Number)
                })
            }
            Self::Row => line(true),
            Self::Column => line(false),
            Self::Square => longest(&|words| {
                let (row, column) = one_square(&terms_in(words, position).ok()?, position)?;
                Some(Argument::Square(row, column))
            }),
            Self::Vertex => {
                one_vertex(words, position).map(|(length, label)| word((length, &label)))
            }
            Self::Series => match words {
                [best, of, length, ..] if best.is("best") && of.is("of") => {
                    Some((3, Argument::BestOf(length.number()?)))
                }
                [length, game, series, ..]
                    if game.is("game|games") && series.is("series|match") =>
                {
                    Some((3, Argument::BestOf(length.number()?)))
                }
                _ => None,
            },
            Self::Idea => {
                let idea = &words[..length_of("idea", words)?];
                let texts: Vec<_> = idea.iter().map(|word| word.text.as_str()).collect();
                let name =
                    if first.is("nimber|grundy") { "nimbers".into() } else { texts.join(" ") };
                Some(word((idea.len(), &name)))
            }
            Self::Term => {
                let found =
                    |&name: &&'static str| Some((length_of(&format!("term-{name}"), words)?, name));
                list("terms").iter().filter_map(found).max().map(word)
            }
            Self::Day if let Some((length, date)) = day_and_month(words) => {
                Some(word((length, &date)))
            }
            Self::Day => {
                let is_date = first.kind == Kind::Notation && first.text.matches('-').count() == 2;
                (is_date || first.is_of("day")).then(|| word((1, &first.text)))
            }
            Self::Command => first.is_of("command").then(|| word((1, &first.text))),
            Self::File => [".csv", ".svg", ".txt"]
                .iter()
                .any(|end| first.text.ends_with(end))
                .then(|| (1, Argument::File(first.typed.clone()))),
            Self::Person => {
                let is_announced =
                    matches!(before, [.., name, is] if name.is("name") && is.is("is|to"));
                person(words, is_announced).map(|n| word((n, &as_typed(&words[..n]))))
            }
            Self::Player => known_player(words, context).map(|(n, name)| word((n, &name))),
            Self::Proper => Self::Player.read(all, at, context).or_else(|| {
                proper_name(words, before.last().is_some_and(|word| word.is("am")))
                    .map(|n| word((n, &as_typed(&words[..n]))))
            }),
            Self::Written => {
                let pieces = words[1..].iter().take_while(|word| word.typed.is_empty()).count();
                is_written_code(&first.typed).then(|| word((1 + pieces, &read_code(&first.typed))))
            }
            Self::Code => {
                let code = read_code(&as_typed(words));
                let is_spelled = code.len() <= 2 * words.len() || words[0].typed.contains('-');
                let is_code = code.len() > 5 && (is_spelled || words.iter().any(Word::is_numeric));
                is_code.then(|| word((words.len(), &code)))
            }
            Self::Name => {
                let name = without_thanks(words);
                let is_name = !name.is_empty() && length_of("lead", words).is_none();
                is_name.then(|| word((name.len(), &as_typed(name))))
            }
            Self::Word => {
                let lists = ["filler", "telling", "asking", "negation", "choice"];
                let is_known = first.is("game|games|save|saved|last|up")
                    || is_written_code(&first.typed)
                    || lists.iter().any(|list| first.is_of(list));
                // As in "Monday's game".
                (!is_known).then(|| word((1, first.typed.trim_end_matches("'s"))))
            }
        }
    }
}

/// "The 25th of December" or "December 25, 2026", as "25 december" and any year.
fn day_and_month(words: &[Word]) -> Option<(usize, String)> {
    let (length, day, month) = match words {
        [day, of, month, ..] if of.is("of") => (3, day, month),
        [month, day, ..] if month.is_of("month") => (2, day, month),
        [day, month, ..] => (2, day, month),
        _ => return None,
    };
    let (Kind::Number(day) | Kind::Ordinal(day)) = day.kind else { return None };
    let date = month.is_of("month").then(|| format!("{day} {}", month.text))?;
    Some(match words.get(length).and_then(Word::number) {
        Some(year @ 1000..=9999) => (length + 1, format!("{date} {year}")),
        _ => (length, date),
    })
}

/// The word by which `new` is told who opens.
fn opener(words: &[Word]) -> Option<(usize, &'static str)> {
    let is_polite = |word: &Word| word.is("please|thanks|now|ok|then|instead|1st");
    [("computer_opens", "you", "second"), ("i_open", "i|me", "first")].into_iter().find_map(
        |(list, who, order)| {
            // "I want a second" asks for time.
            let listed = length_of(list, words).filter(|&n| !words[..n].iter().any(|w| w.is("a")));
            // "You start" names the opener only at the end, as "I want you to start a game" shows.
            let verb = words.iter().skip(1).position(|word| !word.is_of("link")).map(|at| at + 1);
            let last = verb.filter(|&at| {
                words[0].is(who)
                    && words[at].is("start|begin|open")
                    && words[at + 1..].iter().all(is_polite)
            });
            Some((listed.or(last.map(|at| at + 1))?, order))
        },
    )
}

fn in_use(context: &Context) -> &'static str {
    let levels = [(Moment::Easy, "easy"), (Moment::Hard, "hard")];
    levels
        .iter()
        .find(|(moment, _)| context.moments.contains(moment))
        .map_or("medium", |level| level.1)
}

/// A policy with its numbers, such as `tree_search(200, 2)`, and how many words it takes up.
fn with_numbers(words: &[Word], context: &Context) -> Option<(usize, String)> {
    let length = 1 + words.iter().take(20).position(|word| word.typed.ends_with(')'))?;
    let text = fold(&as_typed(&words[..length]));
    let (name, _) = split_parentheses(&text)?;
    context.policies().iter().any(|policy| policy == name).then_some((length, text))
}

fn level(word: &Word, context: &Context) -> Option<&'static str> {
    match in_use(context) {
        "hard" if word.is_of("easier") => Some("medium"),
        "easy" if word.is_of("harder") => Some("medium"),
        _ if word.is_of("easier") => Some("easy"),
        _ if word.is_of("harder") => Some("hard"),
        _ => ["easy", "medium", "hard"].into_iter().find(|level| word.is_of(level)),
    }
}

/// Taking 1 to 3 from 21. Whoever takes the last loses, unless `all` the sentence names a rule.
fn twenty_one(all: &[Word], words: &[Word]) -> Option<(usize, String)> {
    let length = match words {
        [number, game, ..] if number.is("21") && game.is("game") => 2,
        [game, of, number] if game.is("game") && of.is("of") && number.is("21") => 3,
        _ => return None,
    };
    let names = |rule| (0..all.len()).any(|at| length_of(rule, &all[at..]).is_some());
    let rule = if names("normal") || names("misere") { "" } else { " misere" };
    Some((length, format!("subtract 1,2,3 21{rule}")))
}

fn game(before: &[Word], words: &[Word], context: &Context) -> Option<(usize, String)> {
    let (length, name) = name_among(words, context.games())?;
    match words.get(length) {
        // "Nim sum" and "Grundy value" name no game.
        Some(next) if next.is("sum|sums|value|values|number|numbers") => None,
        // Unless it is played, or has a graph, a token is a stick.
        _ if name == "token"
            && !before.last().is_some_and(|word| word.is("play|of"))
            && !words.iter().any(|word| is_graph_word(&word.name())) =>
        {
            None
        }
        Some(next) if next.is("nim") => Some((length + 1, name)),
        _ => Some((length, name)),
    }
}

/// Numbers with "and" or "by" between them, in notation, and how many words they take up.
fn numbers(words: &[Word]) -> (usize, String) {
    let is_between = |at: usize| at > 0 && words.get(at + 1).is_some_and(Word::is_numeric);
    let belongs =
        |&(at, word): &(usize, &Word)| word.is_numeric() || word.is("by|x|and") && is_between(at);
    let length = words.iter().enumerate().take_while(belongs).count();
    (length, notation(&words[..length], |_| None).0)
}

/// "A path of 7" or "a 3 by 5 lattice", in a sentence that names a game on graphs.
fn graph(all: &[Word], words: &[Word]) -> Option<(usize, String)> {
    all.iter().find(|word| word.is("node|arc|hackenbush|geography|token"))?;
    let (count, sizes) = numbers(words);
    let name = words.get(count).map(Word::name).filter(|name| is_graph_word(name))?;
    let link = words[count + 1..].iter().take_while(|word| word.is("graph|of|with|on")).count();
    let (more, after) = if count == 0 { numbers(&words[1 + link..]) } else { Default::default() };
    let length = count + 1 + link + more;
    let noun = words.get(length).is_some_and(|word| word.is("vertices|nodes|points|spokes"));
    Some((length + usize::from(noun), format!("{name} {sizes}{after}")))
}

/// The numbers of one game.
fn own_sizes(words: &[Word]) -> Option<(usize, String)> {
    let (length, text) = numbers(words);
    match &words[length..] {
        [rows, and, columns, unit, ..]
            if rows.is("rows") && and.is("and|by") && unit.is("columns") && length == 1 =>
        {
            Some((5, format!("{text}x{}", columns.number()?)))
        }
        // "Three piles of five", and "three piles with 3, 4 and 5".
        [noun, rest @ ..] if noun.is_of("piles") || noun.is("pile|heap|row") => {
            let count =
                words[0].number().filter(|&n| length == 1 && n <= MAX_PILES as u64)? as usize;
            let links = rest.iter().take_while(|word| word.is("of|with|size|sizes|each")).count();
            let (more, _) = numbers(&rest[links..]);
            let each = rest[links + more..].iter().take(2).position(|word| word.is("each"));
            let sizes = rest[links..links + more].iter().filter(|word| !word.is("and"));
            let sizes =
                sizes.map(|word| word.number().map(|_| &*word.text)).collect::<Option<Vec<_>>>()?;
            let sizes = if let [size] = sizes[..] { vec![size; count] } else { sizes };
            let length = 2 + links + more + each.map_or(0, |at| at + 1);
            (sizes.len() == count).then(|| (length, sizes.join(" ")))
        }
        _ => (length > 0).then_some((length, text)),
    }
}

fn sizes(before: Option<&Word>, words: &[Word], context: &Context) -> Option<(usize, String)> {
    // "Pile three" names a pile, and a run of numbers is never cut.
    if before.is_some_and(|word| word.is_of("pile") || word.kind != Kind::Plain) {
        return None;
    }
    let (mut length, mut text) = own_sizes(words)?;
    // The takes of a subtraction game come before its heaps.
    if before.is_some_and(|word| word.is("subtract"))
        && words.get(length).is_some_and(|word| word.is("with|on|from"))
    {
        let (more, heaps) = own_sizes(&words[length + 1..])?;
        (length, text) = (length + 1 + more, format!("{text} {heaps}"));
    }
    while words.get(length).is_some_and(|word| word.is("plus")) {
        let (name_length, name) = game(&[], &words[length + 1..], context).unwrap_or_default();
        length += 1 + name_length;
        length += words[length..].iter().take_while(|word| word.is("of|with")).count();
        let (more, sizes) = own_sizes(&words[length..])?;
        (length, text) = (length + more, format!("{text} + {name} {sizes}"));
    }
    Some((length, text))
}
