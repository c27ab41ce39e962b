//! Quotients, genus, and why a position is won or lost under misère.

use super::family::game_name;
use super::position::{is_one_game, part_phrase, phrase, place};
use super::reply::Reply;
use super::text::Text;
use super::words::{and, commas, counted};
use crate::game::{MAX_LIST, Nimber, Part, Position, Rule};
use crate::machine::system::MAX_SOLVER_MEMORY;
use crate::message::QuotientOf;
use crate::solver::{
    Element, Explanation, Genus, Halt, HeapElements, Period, Piece, Quotient, SmallestEquals,
    Tameness, Unfinished,
};

const ELEMENTS_PER_LINE: usize = 5;

/// B to Z, then BB to ZZ, and so on. An engine would say A as the article.
pub(super) fn letter(factor: usize) -> String {
    char::from(b'B' + (factor % 25) as u8).to_string().repeat(factor / 25 + 1)
}

/// `power` writes a letter that occurs more than once.
fn product(factors: &[usize], power: fn(String, usize) -> String) -> String {
    let runs = factors.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => letter(run[0]),
        times => power(letter(run[0]), times),
    });
    if factors.is_empty() { "1".into() } else { runs.collect::<Vec<_>>().join(" ") }
}

fn in_words(factors: &[usize]) -> String {
    product(factors, |letter, times| match times {
        2 => format!("{letter} squared"),
        3 => format!("{letter} cubed"),
        _ => format!("{letter} to the {times}"),
    })
}

fn in_symbols(factors: &[usize]) -> String {
    product(factors, |letter, times| format!("{letter}^{times}"))
}

/// Why a quotient went no further, as a sentence without its full stop.
pub(super) fn unfinished(why: Unfinished) -> &'static str {
    match why {
        Unfinished::NoRepeat => {
            "It seems to be infinite: each further copy of one piece makes a new element"
        }
        Unfinished::OutOfSteps | Unfinished::TooLarge => "It is infinite, or too large to finish",
        Unfinished::Halt(Halt::OutOfMemory { .. }) if MAX_SOLVER_MEMORY.is_some() => {
            "It is infinite, or too large for the solver's memory budget in a browser"
        }
        Unfinished::Halt(Halt::OutOfMemory { .. }) => {
            "It is infinite, or too large for the solver's memory budget, which set memory raises"
        }
        Unfinished::Halt(Halt::Stopped) => "It was stopped",
    }
}

/// What the quotient is of, and how far it holds.
fn extent(quotient: &Quotient, of: &QuotientOf) -> Reply {
    let (QuotientOf::Heaps(series), Some(HeapElements { elements, period })) =
        (of, &quotient.heaps)
    else {
        let element = quotient.position.unwrap_or_default();
        let fate = if quotient.is_losing(element) { "loses" } else { "wins" };
        return say!(
            "It covers all that the position can become.\nThe position is element {}, so the player to move {fate}.",
            in_words(quotient.name(element))
        );
    };
    let (name, next) = (game_name(series.name()), elements.len());
    match period {
        Some(Period { period, preperiod, .. }) => say!(
            "It covers every heap of {}, with a proven period of {period} from heap {preperiod} on.",
            name
        ),
        None => {
            let why = quotient.unfinished.map(|why| {
                say!("With heap {next} it could not be finished.\n{}.", unfinished(why))
            });
            say!("It covers {} up to heap {}. No period is proven.", name, next.saturating_sub(1))
                + why.unwrap_or_default()
        }
    }
}

pub(super) fn quotient(quotient: &Quotient, of: &QuotientOf, with_relations: bool) -> Reply {
    let names = |elements: &[Element]| {
        commas(elements.iter().map(|&element| in_words(quotient.name(element))))
    };
    let (order, losing) = (quotient.order(), quotient.losing.len());
    let heaps =
        quotient.heaps.as_ref().map(|heaps| &heaps.elements[..heaps.elements.len().min(MAX_LIST)]);
    let factors = quotient.factors.iter().enumerate().map(|(factor, game)| match of {
        QuotientOf::Heaps(_) => say!("{} is heap {}.", letter(factor), game.size()),
        QuotientOf::Position => say!("{} is {}.", letter(factor), part_phrase(game)),
    });
    let losers =
        quotient.losing.chunks(ELEMENTS_PER_LINE).map(|line| say!("Losing: {}.", names(line)));
    let heap_lines =
        (0..).step_by(ELEMENTS_PER_LINE).zip(heaps.unwrap_or_default().chunks(ELEMENTS_PER_LINE));
    let heap_lines = heap_lines.map(|(first, line)| say!("From heap {first}: {}.", names(line)));
    let relations =
        quotient.relations.iter().map(|(long, short)| (&long[..], quotient.name(*short)));
    let equations = relations
        .clone()
        .map(|(long, short)| say!("{} equals {}.", in_words(long), in_words(short)));
    let details = match with_relations {
        true => {
            let (generators, rules) = (quotient.factors.len(), quotient.relations.len());
            say!("It has {} and {}.", counted(generators, "generator"), counted(rules, "relation"))
                + Reply::entries(factors.chain(equations).chain(losers))
        }
        false => Reply::entries(factors.chain(losers).chain(heap_lines)),
    };

    let symbol = |element: &Element| in_symbols(quotient.name(*element));
    let symbols = |elements: &[Element]| elements.iter().map(symbol).collect::<Vec<_>>();
    let period = quotient.heaps.as_ref().and_then(|heaps| heaps.period);
    let last_heap = quotient.heaps.as_ref().and_then(|heaps| heaps.elements.len().checked_sub(1));
    let relations = relations.map(|(long, short)| [long, short].map(in_symbols));
    (say!("The misère quotient has order {order}, with {}.", counted(losing, "losing element"))
        + extent(quotient, of)
        + details)
        .with("order", order)
        .with("losing", losing)
        .with("period", period.map(|found| found.period))
        .with("preperiod", period.map(|found| found.preperiod))
        .with_some("last_heap", last_heap.filter(|_| period.is_none()))
        .with("losing_elements", symbols(&quotient.losing))
        .with_some("heaps", heaps.map(symbols))
        .with_some("element", quotient.position.as_ref().map(symbol))
        .with_some("relations", with_relations.then(|| relations.collect::<Vec<_>>()))
}

pub(super) fn genus(genus: &Genus) -> Reply {
    let Genus { nimber, terms, tameness } = genus.clone();
    let digit = |term: &Nimber| if term.0 < 10 { term.to_string() } else { format!("({term})") };
    let symbol = format!("{nimber}^{}", terms.iter().map(digit).collect::<String>());
    let kind = match tameness {
        Tameness::Throughout => "It is tame, so among tame games it plays like Nim.",
        Tameness::Simplified => {
            "It is tame: it can become a wild game, but simplifying removes that."
        }
        Tameness::Generally => {
            "It is generally tame, which Winning Ways calls tame: each move to a wild game can be answered."
        }
        Tameness::Unknown => {
            "A Nim position has this genus, but the game is too large to tell whether it is tame."
        }
        Tameness::Wild if genus.is_like_nim() => {
            "It is wild. A Nim position has this genus, but it can become a game that none matches."
        }
        Tameness::Wild => "It is wild: no Nim position has this genus.",
    };
    let (alone, beside) = terms.split_at(1);
    (say!("Genus {nimber}, superscript {}.", commas(&terms)).noted(&format!("Written {symbol}"))
        + say!("The nimber is {nimber}, and the misère nimber is {}.", commas(alone))
        + say!(
            "Each pile of 2 added makes that {}, and from there the last two alternate.",
            Text::join(beside, ", then ")
        )
        + Reply::of(kind))
    .with("nimber", nimber)
    .with("genus", terms)
    .with("tame", tameness.is_tame())
    .with("generally_tame", tameness.is_generally_tame())
    .with("symbol", symbol)
}

/// Single heaps as part of a sentence about this position.
fn heaps(position: &Position, heaps: &[Part]) -> Text {
    match heaps {
        [] => "no pile at all".into(),
        _ if !is_one_game(position.parts()) => and(heaps.iter().map(part_phrase)),
        [only] => phrase(&Position::single(only.clone(), Rule::Misere)),
        _ => text!("piles of {}", and(heaps.iter().map(Part::size))),
    }
}

pub(super) fn by_quotient(
    position: &Position,
    facts: &Explanation,
    equals: &SmallestEquals,
) -> Reply {
    let SmallestEquals { order, losing, piles, whole, after_winning_move } = equals;
    let each = facts.pieces.iter().zip(piles).filter_map(|((part, piece, _), like)| {
        let Piece::Pile { size, .. } = piece else { return None };
        let is_itself = matches!(&like[..], [only] if only.size() == u128::from(*size) && only.name() == position.parts()[*part].name());
        let like = if is_itself { "is the smallest of its kind".into() } else { text!("plays like {}", heaps(position, like)) };
        Some(say!("{}, of {size}, {}.", place(position, *part, piece), like))
    });
    let outcome = match after_winning_move {
        Some(after) => say!(
            "That kind wins. The winning move leaves what plays like {}, a kind that loses.",
            heaps(position, after)
        ),
        None => say!("That kind loses: every move leaves a kind that wins."),
    };
    say!(
        "Under misère, nimbers do not add.\nBut sums of such piles come in only {}, of which {losing} {}.",
        counted(order, "kind"),
        if *losing == 1 { "loses" } else { "lose" }
    ) + Reply::entries(each)
        + say!("Together they play like {}.", heaps(position, whole)).when(piles.len() > 1)
        + outcome
}

pub(super) fn by_losing_pile(facts: &Explanation, size: u64) -> Reply {
    let outcome = match facts.value.winning {
        Some(_) => say!("Here that is {size}, and the winning move leaves the pile at that size."),
        None => say!("Here that is {size}, which the largest Nim pile has already."),
    };
    say!(
        "Under misère, nimbers do not add.\nBut just one size of a Nim pile loses: the misère nimber of all the rest."
    ) + outcome
}

/// `firm` says whether some piece plays like a Nim pile above 1, now and after the winning move.
pub(super) fn by_tame_rule(firm: bool, firm_after: Option<bool>) -> Reply {
    say!("Every piece is tame, so this plays like misère Nim.")
        + Reply::of(match (firm, firm_after) {
            (false, _) => "The pieces play like single sticks, and an odd number of those loses.",
            (true, Some(false)) => {
                "The winning move leaves what plays like an odd number of single sticks."
            }
            (true, _) => {
                "While some piece plays like more than single sticks, a nim-sum of 0 loses."
            }
        })
}
