//! Why a position has its value.

use super::family::MOST_DRAWN;
use super::position::place;
use super::reply::{Reply, Tone};
use super::words::{and, counted, counted_moves, numbered};
use super::{loops, misere};
use crate::game::{Nimber, Outcome, Position, Rule};
use crate::message::Style;
use crate::solver::{Explanation, MisereReason, MisereValue, Piece};
use crate::tutor::Reason;

/// The powers of two in a number, largest first.
fn powers(number: u64) -> Vec<u64> {
    (0..64).rev().map(|bit| 1 << bit).filter(|power| number & power != 0).collect()
}

/// The nimber of a position that does not loop.
fn total(facts: &Explanation) -> Nimber {
    facts.pieces.iter().map(|&(.., nimber)| nimber).sum()
}

fn unpaired(sum: u64) -> Reply {
    match powers(sum)[..] {
        [] => say!("Every power pairs off, so the nim-sum is 0."),
        [_] => say!("The {sum} is unpaired, so the nim-sum is {sum}."),
        ref many => say!("The {} are unpaired, so the nim-sum is {sum}.", and(many)),
    }
}

/// Each piece's nimber in binary, in columns headed by their powers, over the nim-sum.
fn columns(facts: &Explanation) -> Reply {
    let nimbers = facts.pieces.iter().map(|(.., nimber)| nimber.0);
    let bits = nimbers.clone().max().and_then(u64::checked_ilog2).map_or(1, |top| top + 1);
    let width = (u64::MAX >> (64 - bits)).to_string().len().max(3);
    let cells = |cell: &dyn Fn(u64) -> u64| -> String {
        let powers = (0..bits).rev().map(|bit| 1u64 << bit);
        powers.map(|power| format!(" {:>1$}", cell(power), power.to_string().len())).collect()
    };
    let row = |label: String, value: u64| {
        Reply::of(format!("{label:>width$} |{}", cells(&|power| (value & power != 0).into())))
    };
    let heading = Reply::of(format!("{:width$} |{}", "", cells(&|power| power)));
    let rows = nimbers.map(|nimber| row(nimber.to_string(), nimber));
    (heading + rows.sum() + row("sum".into(), total(facts).0)).toned(Tone::Picture)
}

fn nim(position: &Position, facts: &Explanation) -> Reply {
    let piles = facts.pieces.iter().map(|(part, piece, Nimber(size))| {
        let just = if size.is_power_of_two() { "just " } else { "" };
        say!("{}: {size} is {just}{}.", place(position, *part, piece), and(powers(*size)))
    });
    let large = facts.pieces.iter().filter(|(.., size)| size.0 > 1).count();
    let advice = match (position.rule(), large) {
        (Rule::Misere, 0) => say!(
            "But only single sticks are left, and an odd number of them loses. Here there {}.",
            if facts.pieces.len() == 1 {
                "is 1".into()
            } else {
                format!("are {}", facts.pieces.len())
            }
        ),
        (Rule::Misere, 1) => say!(
            "But only one pile is above 1, so forget the nim-sum: leave an odd number of single sticks."
        ),
        _ if total(facts).is_zero() => {
            say!("Any move unpairs something, and the reply pairs it again.")
        }
        _ => say!("A winning move leaves every power paired."),
    };
    say!("Write each pile as powers of two.")
        + Reply::entries(piles)
        + unpaired(total(facts).0)
        + advice
}

fn mex(facts: &Explanation) -> Reply {
    let nimber = total(facts);
    match &facts.options {
        Some(options) => say!(
            "The {} {} {},\nso the smallest missing, the mex, is {nimber}.",
            if facts.move_count == 1 {
                "only option".into()
            } else {
                format!("{} options", facts.move_count)
            },
            if facts.move_count == 1 { "has" } else { "have" },
            numbered("nimber", &options.iter().map(|option| option.0).collect::<Vec<_>>()),
        ),
        None => say!(
            "The smallest nimber missing from its {} is {nimber}.",
            counted_moves(facts.move_count, "option")
        ),
    }
}

fn pieces(position: &Position, facts: &Explanation) -> Reply {
    if facts.pieces.len() < 2 {
        return say!("The position is all one piece.");
    }
    let each = facts.pieces.iter().map(|(part, piece, nimber)| match piece {
        Piece::Pile { size, .. } => {
            say!("{}, of {size}: nimber {nimber}.", place(position, *part, piece))
        }
        _ => say!("{}: nimber {nimber}.", place(position, *part, piece)),
    });
    let values = and(facts.pieces.iter().map(|(.., nimber)| nimber));
    say!("It falls into {} independent pieces.", facts.pieces.len())
        + Reply::entries(each)
        + say!("The nim-sum of {} is {}.", values, total(facts))
}

pub fn explain(position: &Position, facts: &Explanation, style: Style) -> Reply {
    if facts.value.over {
        return say!("With no options, the smallest missing nimber is 0.");
    } else if let Some(parts) = &facts.looping {
        return loops::explain(&facts.value.nimber, parts);
    }
    let is_drawn = style.pictures && (2..=MOST_DRAWN).contains(&facts.pieces.len());
    let picture = if is_drawn { columns(facts) } else { Reply::default() };
    if position.is_nim() {
        return nim(position, facts) + picture;
    }
    let meaning = match &facts.misere {
        None => say!("Nimber 0 loses for the player to move, so a winning move leaves 0."),
        Some(MisereReason::Quotient(equals)) => {
            return misere::by_quotient(position, facts, equals);
        }
        Some(MisereReason::Tame { firm, firm_after }) => misere::by_tame_rule(*firm, *firm_after),
        Some(MisereReason::LosingPile(size)) => {
            return misere::by_losing_pile(facts, *size);
        }
        Some(MisereReason::Search) => say!(
            "Under misère, who wins is found by searching the whole position, and not from the nim-sum."
        ),
    };
    mex(facts)
        + pieces(position, facts)
        + picture
        + meaning
        + say!("A nimber is not a score or a count of winning moves.").when(!style.brief)
}

/// What a move leaves, as the end of a sentence.
pub(super) fn left(reason: Reason) -> String {
    match reason {
        Reason::Singles(0) => "no sticks, and the last stick loses".into(),
        Reason::Singles(count) => {
            let parity = if count % 2 == 1 { "odd" } else { "even" };
            format!("{}, an {parity} number", counted(count, "single stick"))
        }
        Reason::OneLargePile => {
            "one pile above 1, so the other side could leave an odd number of single sticks".into()
        }
        Reason::NimSum(Nimber::ZERO) => "a nim-sum of 0".into(),
        Reason::NimSum(sum) => format!("a nim-sum of {sum}, not 0"),
        Reason::Nimber(Nimber::ZERO) => "nimber 0".into(),
        Reason::Nimber(nimber) => format!("nimber {nimber}, not 0"),
        Reason::Infinite(Outcome::Draw) => "a draw".into(),
        Reason::Infinite(_) => "an infinite nimber, with a move to 0".into(),
        Reason::Misere(MisereValue::Nimber(Nimber::ZERO)) => "misère nimber 0".into(),
        Reason::Misere(MisereValue::Won) => "a misère nimber other than 0".into(),
        Reason::Misere(MisereValue::Nimber(nimber)) => format!("misère nimber {nimber}, not 0"),
    }
}
