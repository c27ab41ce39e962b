//! Positions in which play can go on for ever.

use super::moves::advice;
use super::reply::Reply;
use super::text::Text;
use super::words::{and, numbered};
use crate::game::{Move, Nimber, Outcome, Worth};
use crate::solver::nim;

/// What the player to move does: "wins", "loses" or "draws".
pub(super) fn fate(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "wins",
        Outcome::Draw => "draws",
        Outcome::Loss => "loses",
    }
}

/// "2", or "infinite".
pub(super) fn size(nimber: Option<Nimber>) -> String {
    nimber.map_or("infinite".into(), |nimber| nimber.to_string())
}

pub(super) fn holding(drawing: &Move) -> Reply {
    say!("To hold the draw, {}.", advice(drawing))
}

fn nimbers(reached: &[Nimber]) -> String {
    numbered("nimber", &reached.iter().map(|nimber| nimber.0).collect::<Vec<_>>())
}

fn described(worth: &Worth) -> Text {
    match worth {
        Worth::Finite(nimber) => text!("nimber {nimber}"),
        Worth::Infinite(reached) if reached.is_empty() => {
            text!("infinite, with no move to a finite nimber")
        }
        Worth::Infinite(reached) => text!("infinite, with a move to {}", nimbers(reached)),
    }
}

fn one_part(worth: &Worth) -> Reply {
    match worth {
        Worth::Finite(nimber) => say!(
            "The smallest nimber that no move leaves is {nimber}.\n\
             Any move to a larger or infinite one can be answered by a return to {nimber}, nearer the end."
        ),
        Worth::Infinite(reached) if reached.is_empty() => {
            say!("Every move leaves another position with no finite nimber.")
        }
        Worth::Infinite(reached) => {
            let missing = nim::mex(reached.iter().map(|nimber| nimber.0));
            say!(
                "Moves reach {}, and the smallest missing is {missing}.\n\
                 But some move leaves an infinite position, with no move back to {missing}.",
                nimbers(reached)
            )
        }
    }
}

fn sum(parts: &[Worth]) -> Reply {
    let numbered = || (1..).zip(parts);
    let each =
        numbered().map(|(number, worth): (u64, _)| say!("Part {number}: {}.", described(worth)));
    let finite: Vec<_> = parts.iter().filter_map(Worth::finite).collect();
    let total: Nimber = finite.iter().copied().sum();
    let infinite: Vec<_> = numbered().filter(|(_, worth)| worth.finite().is_none()).collect();
    Reply::entries(each)
        + match infinite[..] {
            [] => say!("The nim-sum of {} is {total}.", and(&finite)),
            [(number, _)] => say!(
                "The rest has nimber {total}, so to leave 0, a move must take part {number} to nimber {total}."
            ),
            _ => say!("A move changes only one infinite part, so another is always left."),
        }
}

/// Why a position that loops has this worth, from the worths of its parts.
pub(super) fn explain(whole: &Worth, parts: &[Worth]) -> Reply {
    let meaning = match whole.outcome() {
        Outcome::Win => {
            "A winning move leaves 0. It must also get nearer the end, or play goes round and round."
        }
        Outcome::Draw => {
            "No move leaves 0, so none wins. One leaves the other side no such move either, and so on for ever."
        }
        Outcome::Loss => "Nimber 0 loses, and going round in circles only puts that off.",
    };
    say!("Play can come back to a position, so a nimber may be infinite.")
        + if parts.len() == 1 { one_part(whole) } else { sum(parts) }
        + Reply::of(meaning)
}
