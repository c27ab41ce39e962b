//! Finds a simpler game that equals a given one in every misère sum.
//!
//! Conway's rule (On Numbers and Games, chapter 12): G equals H if G has every option of H, and
//! each of its other options can move to H. If H is the finished game, G must also be a win.
//! So the game with options 0, 1 and 2 + 2 equals the pile 2, since 2 + 2 can move to 2.
//! Lemoine and Viennot add a second step, which is to notice when G is some H plus a pile of 1.
//!
//! A reduction that is missed costs only time: the game is then stored as a tree of its own.

use super::{Change, Forest, Id, Members};
use crate::solver::misere::search::summary::SumTotals;
use crate::solver::nim::mex;

/// The commonest case of the rule: if all options are piles, and one is 0 or 1, the game is the
/// pile of their mex. The options are in rising order, which puts the piles 0 and 1 first.
pub fn to_pile(forest: &Forest, options: &[Id]) -> Option<u32> {
    let sizes = || options.iter().map(|&option| forest.pile_size(option));
    let has_small = options.first().is_none_or(|least| least.even() == Id::EMPTY);
    (has_small && sizes().all(|size| size.is_some()))
        .then(|| mex(sizes().flatten().map(u64::from)) as u32)
}

/// A sum that equals the game with these options, which has this normal-play nimber.
pub fn to_simpler(
    forest: &Forest,
    options: &[Id],
    summaries: &[SumTotals],
    nimber: u32,
) -> Option<Members> {
    let names = summaries.iter().zip(options).map(|(sum, &id)| Some((sum.name()?, id)));
    let mut named: Vec<_> = names.collect::<Option<_>>()?;
    named.sort_unstable();
    let game = Unreduced { forest, named };
    let height = summaries.iter().map(SumTotals::height).max()?;
    let tallest = || options.iter().zip(summaries).filter(|(_, sum)| sum.height() == height);

    for (&option, summary) in tallest() {
        if !option.is_odd() && summary.nimber == nimber ^ 1 {
            let candidate = Members::from_slice(&[option.plus_one(true)]);
            if game.equals(&candidate) {
                return Some(candidate);
            }
        }
    }
    // An option that moves to H lasts longer than any option of H, so the longest is one of those.
    let (&option, _) = tallest().next()?;
    let members = forest.members(&[option]);
    let found = try_each_option(forest, &[option], |change, summary| {
        if summary.nimber != nimber {
            return Ok(());
        }
        let mut candidate = forest.after(&members, change);
        candidate.push(Id::EMPTY.plus_one(summary.odd));
        if game.equals(&candidate) { Err(candidate) } else { Ok(()) }
    });
    found.err()
}

/// The game to be reduced, as its options in order of their names.
struct Unreduced<'a> {
    forest: &'a Forest,
    named: Vec<((u128, u32), Id)>,
}

impl Unreduced<'_> {
    /// Whether Conway's rule shows that the game equals this sum.
    fn equals(&self, sum: &[Id]) -> bool {
        let forest = self.forest;
        let target = forest.summarise(sum);
        let mut shared = Vec::new();
        let has_all = try_each_option(forest, sum, |_, option| {
            let name = option.name().ok_or(())?;
            shared.push(self.named.binary_search_by_key(&name, |&(name, _)| name).or(Err(()))?);
            Ok::<_, ()>(())
        });
        if has_all.is_err() || target.name().is_none() {
            return false;
        }
        shared.sort_unstable();
        let moves_to_target = |option: Id| {
            let miss =
                |_, left: SumTotals| if left.name() == target.name() { Err(()) } else { Ok(()) };
            try_each_option(forest, &[option], miss).is_err()
        };
        let options = || self.named.iter().map(|&(_, option)| option);
        let is_win = || options().any(|option| forest.misere_nimber(option) == Some(0));
        (!shared.is_empty() || is_win())
            && options()
                .enumerate()
                .all(|(at, option)| shared.binary_search(&at).is_ok() || moves_to_target(option))
    }
}

/// Visits every option of a sum, that of taking its pile of 1 included.
fn try_each_option<E>(
    forest: &Forest,
    sum: &[Id],
    mut visit: impl FnMut(Change, SumTotals) -> Result<(), E>,
) -> Result<(), E> {
    let whole = forest.summarise(sum);
    if whole.odd {
        visit(Change::default(), whole.plus_one(true))?;
    }
    forest
        .try_each_move(&forest.members(sum), |change, left| visit(change, left.plus_one(whole.odd)))
}
