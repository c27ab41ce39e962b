//! The misère nimber of a sum beside a Nim pile of any size.
//!
//! It is not the normal-play nimber, however large the pile: for many sums the two differ for
//! ever. So the pile is counted up from 0, for the sum and all its *followers*, the sums that it
//! can become. Write f(G, n) for the misère nimber of G beside a pile of n. It is the least value
//! that is neither f(G, m) for a smaller m, nor f(H, n) for an option H.
//!
//! The values that G has used up are all those below some point near n, and a few just above it.
//! So the used values of all the followers, measured from n, can be in only finitely many states,
//! and each state decides the next. Once a state recurs after p steps, f(G, n + p) = f(G, n) + p
//! from there on, and the count jumps to its end. Landman argues so for the rows of Wythoff's game.
//!
//! For example, the pile 2 has the values 2, 3, 0, 1 beside the piles 0 to 3. At n = 4 it has used
//! exactly the values below n, and so have its followers 0 and 1, just as at n = 8. So p is 4.
//!
//! An odd pile is the even pile below it plus a pile of 1, which changes a nimber's lowest bit. So
//! only even piles are counted, and only followers without a pile of 1 are listed.

use super::forest::{Forest, Id, Members};
use crate::solver::cache::{BLOCK, SolverCache};
use crate::solver::graph::{self, GameGraph, OptionKeys, ValueCache};
use crate::solver::{Control, Halt, SolveError, WorkBudget};

/// A set of values near the pile: bit `MIDDLE` stands for the pile's own size.
type NearPile = u128;
const MIDDLE: u32 = NearPile::BITS / 2;
/// How many options are looked at between checks for a stop.
const STRIDE: usize = 1 << 16;

/// The followers of one sum, and their nimbers beside the last pile that was asked about. That
/// answers for every option of the sum too.
#[derive(Default)]
pub struct Followers {
    /// Each follower's reference: twice its place in the lists. Adding 1 adds a pile of 1.
    references: ValueCache<Members, u32>,
    lists: OptionLists,
    /// An even pile, and the bit of each follower's nimber in the window round it.
    counted: Option<(u64, Vec<u8>)>,
}

/// The options of each follower, as references. Every follower comes after its options.
#[derive(Default)]
struct OptionLists {
    options: Vec<u32>,
    ends: Vec<usize>,
}

impl OptionLists {
    /// With room for the lists to double, and for the count's own lists.
    fn bytes(&self) -> u64 {
        let each = 3 * size_of::<usize>() + 2 * size_of::<NearPile>() + 2;
        (3 * size_of_val(&self.options[..]) + each * self.ends.len()) as u64
    }
}

impl Followers {
    pub fn bytes(&self) -> u64 {
        self.references.memory() + self.lists.bytes()
    }

    /// `None` if the followers do not fit in memory, or a nimber strays outside the window.
    pub fn nimber(
        &mut self,
        forest: &Forest,
        games: &[Id],
        pile: u64,
        budget: WorkBudget,
    ) -> Result<Option<u64>, SolveError> {
        let members = forest.members(games);
        let find = |this: &mut Self, memory| {
            let mut graph = FollowerList { forest, lists: &mut this.lists };
            graph::evaluate(
                &mut graph,
                &mut this.references,
                members.clone(),
                WorkBudget { memory, ..budget },
            )
        };
        // With no memory, only a known follower is found. Any other sum starts a list of its own.
        let found = find(self, 0).or_else(|_| {
            *self = Self::default();
            find(self, budget.memory)
        });
        let reference = match found {
            Err(SolveError::Halt(Halt::OutOfMemory { .. })) => {
                *self = Self::default();
                return Ok(None);
            }
            found => found?,
        };
        let (even, place) = (pile & !1, reference as usize / 2);
        let is_counted = |(pile, bits): &(u64, Vec<u8>)| *pile == even && place < bits.len();
        if !self.counted.as_ref().is_some_and(is_counted) {
            self.counted = count(&self.lists, even, budget.control)?.map(|bits| (even, bits));
        }
        let Some((_, bits)) = &self.counted else { return Ok(None) };
        let nimber = even.checked_add_signed(i64::from(bits[place]) - i64::from(MIDDLE));
        // Only a pile within 64 of the largest number can have a nimber beyond it.
        let nimber = nimber.ok_or(Halt::OutOfMemory { needed: Some(u64::MAX) })?;
        Ok(Some(nimber ^ pile & 1 ^ u64::from(forest.summarise(games).odd)))
    }
}

/// The bit of each follower's nimber beside an even pile, or `None` if one leaves the window.
fn count(lists: &OptionLists, pile: u64, control: &Control) -> Result<Option<Vec<u8>>, Halt> {
    let mut used = vec![(1 << MIDDLE) - 1; lists.ends.len()];
    let mut bits = vec![0; used.len()];
    // Brent's method: compare each state with one saved at the last power of two.
    let (mut saved, mut saved_at) = (Vec::new(), 0);
    let mut size = 0;
    loop {
        if !step(lists, size == 0, &mut used, &mut bits, control)? {
            return Ok(None);
        }
        if size == pile {
            return Ok(Some(bits));
        }
        size += 2;
        if used == saved {
            size = pile - (pile - size) % (size - saved_at);
            saved.clear();
        } else if size.is_power_of_two() {
            saved.clone_from(&used);
            saved_at = size;
        }
    }
}

/// Finds every nimber beside the present pile, and moves the windows on to the next even pile.
/// Says whether they all stayed within their windows.
fn step(
    lists: &OptionLists,
    is_first: bool,
    used: &mut [NearPile],
    bits: &mut [u8],
    control: &Control,
) -> Result<bool, Halt> {
    let (mut start, mut next_check) = (0, 0);
    for (place, (&end, used)) in lists.ends.iter().zip(used).enumerate() {
        if end >= next_check {
            control.check()?;
            next_check = end + STRIDE;
        }
        let bit_of = |&option: &u32| bits[option as usize / 2] ^ (option & 1) as u8;
        let taken = lists.options[start..end].iter().fold(*used, |set, at| set | 1 << bit_of(at));
        // A finished game with no pile beside it has nimber 1.
        let bit = taken.trailing_ones() + u32::from(is_first && start == end);
        *used |= (0b11 as NearPile).unbounded_shl(bit & !1);
        if bit >= NearPile::BITS || *used & 0b11 != 0b11 {
            return Ok(false);
        }
        (bits[place], *used, start) = (bit as u8, *used >> 2, end);
    }
    control.add_positions(bits.len() as u64);
    Ok(true)
}

struct FollowerList<'a> {
    forest: &'a Forest,
    lists: &'a mut OptionLists,
}

/// Stands beside an option's members for its pile of 1.
const ONE: [Id; 1] = [Id(1)];

impl GameGraph for FollowerList<'_> {
    type Key = Members;
    type Value = u32;

    fn options(
        &self,
        members: &Members,
        options: &mut OptionKeys<Members>,
    ) -> Result<(), SolveError> {
        self.forest.try_each_move(members, |change, left| {
            let one = left.odd.then(|| Members::from_slice(&ONE));
            options.add([self.forest.after(members, change)].into_iter().chain(one));
            Ok(())
        })
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [u32]>) -> u32 {
        self.lists.options.extend(options.map(|references| references.iter().sum::<u32>()));
        self.lists.ends.push(self.lists.options.len());
        2 * (self.lists.ends.len() as u32 - 1)
    }

    fn closed_form(&self, members: &Members) -> Option<u32> {
        (members[..] == ONE).then_some(1)
    }

    fn heap_bytes(members: &Members) -> usize {
        // A copy may have twice the room that it needs.
        if members.len() > members.inline_size() { 2 * size_of_val(&**members) + BLOCK } else { 0 }
    }

    fn memory(&self) -> u64 {
        // Too many followers to number count as too much memory.
        if self.lists.ends.len() < 1 << 30 { self.lists.bytes() } else { u64::MAX / 2 }
    }
}
