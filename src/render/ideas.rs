//! A teacher's ideas in words.

use super::explain;
use super::family::{Tense, game_name};
use super::moves::action;
use super::reply::Reply;
use super::text::{Text, notation};
use super::words::{and, capital, commas, or, ranges};
use crate::game::Rule;
use crate::solver::nim;
use crate::tutor::{
    Appraisal, Insight, Mirror, PileTable, SafePiles, Strategy, fibonacci_parts, safe_pair,
};

/// The most safe piles, remainders or pairs in one list.
const MOST_TOLD: usize = 8;

/// Each idea, or that there is none.
pub(super) fn ideas(ideas: &[Strategy]) -> Reply {
    if ideas.is_empty() {
        say!("No simple idea is known for this position.")
    } else {
        ideas.iter().map(idea).sum()
    }
}

fn idea(strategy: &Strategy) -> Reply {
    let until_the_end = |rule| {
        say!("Once only one pile is above 1, leave an odd number of single sticks.")
            .when(rule == Rule::Misere)
    };
    match *strategy {
        Strategy::NimSum(rule) => {
            say!(
                "Split each pile into ones, twos, fours, eights and so on, at most one of each.\n\
                  Leave them all in pairs."
            ) + until_the_end(rule)
        }
        Strategy::EqualPiles(rule) => {
            say!("Leave the two piles equal, and then copy each move.") + until_the_end(rule)
        }
        Strategy::OddSingles => say!("Leave an odd number of single sticks, and nothing else."),
        Strategy::SafePairs(smaller, rule) => safe_pairs(smaller, rule),
        Strategy::SmallestFibonacciPart(rule) => say!(
            "Split the pile{} into Fibonacci numbers, such as 1, 2, 3, 5, 8 and 13, \
             always using the largest that fits.\nTake the smallest part, if you may.",
            if rule == Rule::Misere { ", less its last stick," } else { "" }
        ),
        Strategy::SafePiles(pile, ref safe) => safe_piles(pile, safe),
        Strategy::Table(ref table) => pile_table(table),
        Strategy::Copy(Mirror::Finished) => say!("The last move wins, so leave no move at all."),
        Strategy::Copy(Mirror::Twins) => {
            say!("Leave everything in equal pairs, and then copy each move in its twin.")
        }
        Strategy::Copy(Mirror::HalfTurn) => say!(
            "Leave a board that is the same after a half turn, with no move at its very centre.\n\
             Then mirror each move on the opposite side."
        ),
        Strategy::OneLonger { are_columns: false } => {
            say!("With two rows, leave the top row one square longer than the other.")
        }
        Strategy::OneLonger { are_columns: true } => {
            say!("With two columns, leave the left column one square longer than the other.")
        }
        Strategy::EqualArms => say!(
            "Leave an L with equal arms: only the top row and the left column.\n\
             Then copy each bite in the other arm."
        ),
        Strategy::OnlyPoison => say!("Leave only the poison."),
        Strategy::Scripted(ref words) => Reply::of(notation(words)),
    }
}

fn safe_pairs(smaller: u64, rule: Rule) -> Reply {
    let pairs = (0..=MOST_TOLD as u64).map(|gap| (gap, safe_pair(gap, rule)));
    let mut pairs: Vec<_> =
        pairs.filter(|&(gap, [low, high])| high > 0 && (gap <= 3 || low <= smaller)).collect();
    pairs.sort_by_key(|(_, pair)| *pair);
    let pairs = Text::join(pairs.iter().map(|(_, [low, high])| text!("{low} and {high}")), "; ");
    say!(
        "Leave {}a safe pair: {}.\n\
         Each later pair starts at the smallest number not yet used, and its gap is one more.",
        if rule == Rule::Normal { "nothing, or " } else { "" },
        pairs
    )
}

/// "A multiple of 7, or 2 more than a multiple".
fn past_multiples(remainders: &[u64], period: u64) -> Text {
    match remainders {
        [0] => text!("a multiple of {period}"),
        [0, others @ ..] => text!("a multiple of {period}, or {} more than a multiple", or(others)),
        _ => text!("{} more than a multiple of {period}", or(remainders)),
    }
}

/// The start and period of the safe piles, the early ones and the remainders, if they are few.
fn short_pattern(safe: &SafePiles) -> Option<(u64, u64, Vec<u64>, Vec<u64>)> {
    let (early, remainders) = safe.early_and_remainders()?;
    let is_short = early.len() + remainders.len() <= MOST_TOLD;
    let (start, period) = safe.repetition?;
    is_short.then_some((start, period, early, remainders))
}

fn safe_piles(pile: u64, safe: &SafePiles) -> Reply {
    match short_pattern(safe) {
        Some((0, period, _, remainders)) => {
            let first = commas(safe.nearest(2 * period - 1, 2 * MOST_TOLD));
            say!("Leave a safe pile: {}.", past_multiples(&remainders, period))
                + say!("Those are {} and so on.", first).when(remainders.len() > 1)
        }
        Some((start, period, early, remainders)) => {
            say!(
                "Leave a safe pile. From {start} up, that is {}.",
                past_multiples(&remainders, period)
            ) + say!("Below that, it is {}.", or(&early)).when(!early.is_empty())
        }
        None => {
            let (nearest, period) = (safe.nearest(pile, MOST_TOLD), safe.repetition.map(|it| it.1));
            say!("Leave a safe pile: one from which no move reaches another.")
                + say!("Up to {pile}, the nearest are {}.", ranges(&nearest))
                    .when(!nearest.is_empty())
                + period
                    .map(|period| say!("In the end they repeat every {period}."))
                    .unwrap_or_default()
        }
    }
}

/// Kayles is played with rows of pins.
fn pile_noun(table: &PileTable) -> &'static str {
    if table.game == "kayles" && !table.is_beside_nim { "row" } else { "pile" }
}

fn pile_table(table: &PileTable) -> Reply {
    let PileTable { values, repeats, game, is_beside_nim } = table;
    let (last, noun) = (values.len() - 1, pile_noun(table));
    let pile = if *is_beside_nim { text!("pile of {}", game_name(game)) } else { noun.into() };
    let table = if *repeats && values.iter().copied().eq(0..=last as u64) {
        say!("Each {} counts as a Nim pile: its remainder after dividing by {}.", pile, last + 1)
    } else if *repeats {
        say!(
            "Divide each {} by {}. Remainders of 0 to {last} count as Nim piles of {}.",
            pile,
            last + 1,
            commas(values)
        )
    } else {
        let each = (1..).zip(values[1..].chunks(5)).map(|(row, values): (usize, _)| {
            let (first, last) = (5 * row - 4, 5 * row - 5 + values.len());
            match values {
                [only] => say!("A {noun} of {first} counts as {only}."),
                _ => say!("{}s of {first} to {last} count as {}.", capital(noun), commas(values)),
            }
        });
        say!("Each {} counts as a Nim pile, by this table.", pile) + each.sum()
    };
    table
        + say!("A pile of Nim counts as its own size.").when(*is_beside_nim)
        + say!("Leave those with a nim-sum of 0.")
}

/// What a position is, as the end of a sentence.
fn described(insight: &Insight) -> Text {
    let is_safe = insight.is_safe();
    match *insight {
        Insight::Pair([first, second], _) if is_safe => text!("a safe pair, {first} and {second}"),
        Insight::Pair([first, second], _) => {
            text!("{first} and {second}, which is not a safe pair")
        }
        Insight::Fibonacci { count, most, rule } => {
            let Some(part) = fibonacci_parts(count).pop() else {
                return text!("only the last stick");
            };
            let pile = if rule == Rule::Misere {
                text!("the last stick and {count}")
            } else {
                text!("{count}")
            };
            let reach =
                if is_safe { text!("is over the limit of {most}") } else { text!("may be taken") };
            text!("{}, whose smallest Fibonacci part, {part}, {}", pile, reach)
        }
        Insight::Pile(size, ref safe) => {
            let verdict = if is_safe { "a safe pile" } else { "not a safe pile" };
            match short_pattern(safe) {
                Some((start, period, ..)) if size >= start.max(period) => {
                    text!(
                        "{size}, which is {}: {verdict}",
                        past_multiples(&[size % period], period)
                    )
                }
                _ => text!("{size}, which is {verdict}"),
            }
        }
        Insight::Table(ref values, ref table) => match (&values[..], nim::sum(values)) {
            ([only], _) => text!("a {} that counts as {only}", pile_noun(table)),
            (_, sum) => text!(
                "{}s that count as {}, with a nim-sum of {sum}",
                pile_noun(table),
                and(values)
            ),
        },
        Insight::Mirrored(Mirror::Finished) => text!("the end"),
        Insight::Mirrored(Mirror::Twins) => text!("equal pairs, where every move can be copied"),
        Insight::Mirrored(Mirror::HalfTurn) => text!("a board where every move can be mirrored"),
        Insight::TwoLines { lengths: [1, 0], .. } => text!("only the poison"),
        Insight::TwoLines { lengths: [first, 0], .. } => text!("one row of {first}"),
        Insight::TwoLines { lengths: [first, second], are_columns } => text!(
            "{} of {first} and {second}, which {} by one",
            if are_columns { "columns" } else { "rows" },
            if is_safe { "differ" } else { "do not differ" }
        ),
        Insight::Arms([arm, _]) if is_safe => text!("an L with equal arms of {arm}"),
        Insight::Arms([across, down]) => text!("an L with unequal arms, of {across} and {down}"),
        Insight::OneMoveFrom(_, ref left) => text!("a position one move from {}", described(left)),
    }
}

/// An idea, worked out for the position in hand.
pub(super) fn working(insight: &Insight) -> Reply {
    match *insight {
        Insight::OneMoveFrom(..) => Reply::default(),
        Insight::Fibonacci { count, .. } if !insight.is_safe() => {
            match fibonacci_parts(count)[..] {
                [_] => say!("{count} is itself a Fibonacci number."),
                ref parts => say!("{count} splits into {}.", and(parts)),
            }
        }
        _ => say!("You face {}.", described(insight)),
    }
}

/// What a move leaves, as the end of a sentence.
pub(super) fn leaves(appraisal: &Appraisal) -> Text {
    match appraisal {
        Appraisal::Value(reason) => explain::left(*reason).into(),
        Appraisal::Over(Rule::Normal) => text!("no move, and the last move wins"),
        Appraisal::Over(Rule::Misere) => text!("no move, and the last move loses"),
        Appraisal::Safe(Some(insight)) | Appraisal::Unsafe(Some(insight), _) => described(insight),
        Appraisal::Safe(None) => text!("no winning reply"),
        Appraisal::Unsafe(None, _) => text!("the other side a win"),
        Appraisal::Drawn(_) => text!("a draw"),
    }
}

/// The reply that punishes the move which left this.
pub(super) fn punishment(left: &Appraisal) -> Reply {
    let Appraisal::Unsafe(_, reply) = left else { return Reply::default() };
    say!("The winning reply is to {}.", action(reply, Tense::Plain))
}

/// "No move wins", with the reason if one is known.
pub(super) fn none_wins(here: &Appraisal) -> Text {
    match here {
        Appraisal::Safe(None) => text!("every move has a winning reply"),
        Appraisal::Drawn(_) => text!("no move wins, and best play draws"),
        _ => text!("no move wins from {}", leaves(here)),
    }
}
