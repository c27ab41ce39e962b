//! Tame games: those that play like Nim under misère.
//!
//! A game is *tame* if it, and all that it can become, has the nimber and the misère nimber of some
//! Nim position. By Conway's theorem (On Numbers and Games, chapter 12) a sum of tame games is
//! tame, and has the values of the sum of those Nim positions. So it needs no search.
//!
//! The books ask this only of a game's canonical form, so they call more games tame. `form` has
//! their meanings, which are the ones that users are told.

use crate::game::heap_rule::HeapRule;
use crate::solver::heap::{Period, Theorem};
use crate::solver::{Halt, WorkBudget};

/// The kind of Nim position that a tame game plays like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tame {
    pub nimber: u64,
    /// Like a position with a pile above 1, whose misère nimber is its nimber. Otherwise the game
    /// is like single sticks, whose misère nimber is the opposite of their nimber.
    pub firm: bool,
}

impl Tame {
    pub fn pile(size: u64) -> Self {
        Self { nimber: size, firm: size > 1 }
    }

    pub fn misere_nimber(self) -> u64 {
        self.nimber ^ u64::from(!self.firm)
    }

    /// The sum of some games, or `None` if any is wild.
    pub fn sum(games: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        games.into_iter().try_fold(Self::pile(0), |sum, game| {
            game.map(|game| Self { nimber: sum.nimber ^ game.nimber, firm: sum.firm | game.firm })
        })
    }
}

/// Collects the options of one game, to find whether it is tame.
#[derive(Default)]
pub struct TameOptions {
    /// For each value: bit 0 if an option has it as its nimber, and bit 1 as its misère nimber.
    seen: Vec<u8>,
    wild: bool,
}

impl TameOptions {
    #[inline]
    pub fn add(&mut self, option: Option<Tame>) {
        let Some(option) = option else { return self.wild = true };
        let nimber = option.nimber as usize;
        if self.seen.len() <= nimber | 1 {
            self.seen.resize((nimber | 1) + 1, 0);
        }
        self.seen[nimber] |= 1;
        self.seen[option.misere_nimber() as usize] |= 2;
    }

    /// The game with the options added since the last call, or `None` if it is wild.
    pub fn finish(&mut self) -> Option<Tame> {
        let mex = |bit: u8| self.seen.iter().take_while(|&&seen| seen & bit != 0).count() as u64;
        let (nimber, misere) = if self.seen.is_empty() { (0, 1) } else { (mex(1), mex(2)) };
        self.seen.clear();
        let tame = !std::mem::take(&mut self.wild) && (nimber == misere || nimber + misere == 1);
        tame.then_some(Tame { nimber, firm: nimber == misere })
    }
}

/// What is known of one heap.
pub enum HeapKind {
    Tame(Tame),
    /// Tame and firm, with whatever nimber it has under normal play.
    Firm,
    Wild,
}

/// Which heaps of one rule are tame.
pub struct TameHeaps {
    pub rule: HeapRule,
    /// For each heap, twice its nimber plus 1 if it is firm, or else `WILD`.
    codes: Vec<u32>,
    first_wild: Option<u64>,
    last_not_firm: u64,
    /// The last heap whose options that are not firm have just one of the nimbers 0 and 1.
    last_one_sided: u64,
    period: Option<Period>,
    /// How many heaps there were when a period was last looked for.
    searched: usize,
}

const WILD: u32 = u32::MAX;

fn decode(code: u32) -> Option<Tame> {
    (code != WILD).then_some(Tame { nimber: u64::from(code >> 1), firm: code & 1 == 1 })
}

impl TameHeaps {
    pub fn new(rule: HeapRule) -> Self {
        Self {
            rule,
            codes: Vec::new(),
            first_wild: None,
            last_not_firm: 0,
            last_one_sided: 0,
            period: None,
            searched: 0,
        }
    }

    pub fn memory(&self) -> u64 {
        (size_of::<Self>() + self.codes.capacity() * size_of::<u32>()) as u64
    }

    /// A heap can only be wild, or like single sticks, if some move leaves nothing firm. So once
    /// the heaps are too large for that, all are firm.
    ///
    /// Where digits repeat no heap is too large, but past that size such moves depend only on the
    /// heap's place in the cycle. If at each place they give both nimbers or neither, the options
    /// have the same values under both rules, and again all are firm.
    fn rest_are_firm(&self) -> bool {
        let largest_take = self.rule.listed().last().map_or(0, |&(take, _)| take);
        let pieces = self.rule.digits().most_heaps_left();
        let reach = (pieces * self.last_not_firm).saturating_add(largest_take);
        let places = self.rule.cycle().len().max(1) as u64;
        let has_every_place = self.codes.len() as u64 > reach.saturating_add(places);
        self.first_wild.is_none() && has_every_place && self.last_one_sided <= reach
    }

    /// With `quick_only`, every heap after a wild one counts as wild, which saves time and nearly
    /// always holds.
    pub fn kind(
        &mut self,
        heap: u64,
        quick_only: bool,
        budget: WorkBudget,
    ) -> Result<HeapKind, Halt> {
        let mut options = TameOptions::default();
        loop {
            let index = self.period.map_or(heap, |period| period.reduce(heap));
            if let Some(&code) = usize::try_from(index).ok().and_then(|index| self.codes.get(index))
            {
                return Ok(decode(code).map_or(HeapKind::Wild, HeapKind::Tame));
            } else if self.rest_are_firm() {
                return Ok(HeapKind::Firm);
            } else if quick_only && self.first_wild.is_some() {
                return Ok(HeapKind::Wild);
            }
            self.add_heap(&mut options, budget)?;
        }
    }

    fn add_heap(&mut self, options: &mut TameOptions, budget: WorkBudget) -> Result<(), Halt> {
        let heap = self.codes.len();
        if heap == self.codes.capacity() && 3 * self.memory() > budget.memory {
            return Err(Halt::OutOfMemory { needed: None });
        }
        if heap.is_multiple_of(16) || !self.rule.is_finite_octal() {
            budget.control.check()?;
            budget.control.reach_heap(heap as u64);
        }
        let mut not_firm = [false; 2];
        self.rule.each_option(heap as u64, |left| {
            let option = Tame::sum(left.iter().map(|&heap| decode(self.codes[heap as usize])));
            if let Some(Tame { nimber, firm: false }) = option {
                not_firm[nimber as usize & 1] = true;
            }
            options.add(option);
        });
        if not_firm[0] != not_firm[1] {
            self.last_one_sided = heap as u64;
        }
        let tame = options.finish();
        match tame {
            None => self.first_wild = self.first_wild.or(Some(heap as u64)),
            Some(Tame { firm: false, .. }) => self.last_not_firm = heap as u64,
            Some(Tame { firm: true, .. }) => {}
        }
        self.codes.push(tame.map_or(WILD, |tame| (tame.nimber as u32) << 1 | u32::from(tame.firm)));
        if heap > self.searched * 9 / 8
            && let Some(theorem) = Theorem::of(&self.rule)
        {
            self.period = theorem.prove(&self.codes, budget.control)?;
            self.searched = heap;
        }
        Ok(())
    }
}
