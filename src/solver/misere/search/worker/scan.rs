//! Looks up every option of a position before any is searched, since one that loses ends the work.

use super::pieces::small_squares;
use super::{WalkEnd, Walker};
use crate::game::shape::MAX_SQUARES;
use crate::solver::board::{BATCH, Geometry, MAX_MOVES, OptionBatch};
use crate::solver::misere::search::candidate::Candidate;
use crate::solver::misere::search::fact::MisereFact;
use crate::solver::misere::search::forest::{Change, Id};
use crate::solver::misere::search::memo::SumKey;
use crate::solver::misere::search::summary::SumTotals;

/// The nimbers that options are known to have, among the 64 from about the goal up.
#[derive(Clone, Copy)]
pub struct Reached {
    first: u32,
    values: u64,
}

impl Reached {
    pub fn near(goal: u32) -> Self {
        Self { first: if goal < MisereFact::FLAGS { 0 } else { goal }, values: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, nimber: Option<u32>) {
        let offset = nimber.map_or(u32::MAX, |nimber| nimber.wrapping_sub(self.first));
        self.values |= 1u64.unbounded_shl(offset);
    }

    #[inline(always)]
    pub fn contains(self, goal: u32) -> bool {
        self.values >> (goal - self.first) & 1 == 1
    }

    /// What follows for the position. A large goal is asked only once all below it is ruled out.
    pub fn fact(self) -> MisereFact {
        match self.first {
            0 => MisereFact::none_of(self.values),
            first => MisereFact::at_least(first + self.values.trailing_ones()),
        }
    }
}

/// What a board move leaves: the squares that stay on the board, their key, and the other squares.
#[derive(Clone, Copy)]
struct BoardLeft {
    piece: u64,
    key: u64,
    rest: u64,
}

impl BoardLeft {
    /// Leaves on the board each piece of `rest` that is too large to be made a tree. Squares in
    /// several pieces are not reflected: their key is the squares themselves, moved to the top.
    #[cold]
    fn keeping_pieces_over(self, geometry: &Geometry, most: u32) -> Self {
        let kept: u64 = geometry.pieces(self.rest).filter(|piece| piece.count_ones() > most).sum();
        let piece = self.piece | kept;
        let key = piece >> (piece.trailing_zeros() / geometry.width * geometry.width);
        if kept == 0 { self } else { Self { piece, key, rest: self.rest ^ kept } }
    }
}

/// A scan in progress.
struct Scan<'a> {
    geometry: &'a Geometry,
    members: &'a [Id],
    goal: u32,
    reached: Reached,
    /// The candidates from here on have not been looked up.
    unread: usize,
}

impl Walker<'_> {
    /// The nimbers that options are known to have. Unless `goal` is among them, every option that
    /// is not tame has been added to the candidates, with what the memo knows of it.
    pub fn scan(
        &mut self,
        geometry: &Geometry,
        (squares, key): (u64, SumKey),
        members: &[Id],
        goal: u32,
    ) -> Result<Reached, WalkEnd> {
        let unread = self.lists.candidates.len();
        let mut scan = Scan { geometry, members, goal, reached: Reached::near(goal), unread };
        let ended = self.scan_members(&mut scan, squares, key)?
            || squares != 0 && self.scan_squares(&mut scan, squares)?;
        if !ended {
            self.read(&mut scan, 0);
        }
        Ok(scan.reached)
    }

    /// Scans the moves in trees and piles, and says whether the goal was reached.
    fn scan_members(
        &mut self,
        scan: &mut Scan,
        squares: u64,
        key: SumKey,
    ) -> Result<bool, WalkEnd> {
        let (forest, members) = (self.shared.forest, scan.members);
        let outcome = forest.try_each_move(members, |change, sum| {
            if squares == 0 && sum.tame {
                scan.reached.add(sum.tame_nimber());
            } else {
                let list = || forest.after(members, change);
                let new = Candidate::new(
                    (scan.geometry, forest),
                    key.squares(squares),
                    &sum,
                    scan.goal,
                    list,
                );
                self.push(Candidate { squares, change, ..new.map_err(Some)? });
            }
            if self.lists.candidates.len() - scan.unread >= 2 * BATCH {
                self.read(scan, BATCH);
            }
            if scan.reached.contains(scan.goal) { Err(None) } else { Ok(()) }
        });
        match outcome {
            Err(Some(halt)) => Err(WalkEnd::Halt(halt)),
            ended => Ok(ended.is_err()),
        }
    }

    /// Scans the moves on the board, and says whether the goal was reached.
    fn scan_squares(&mut self, scan: &mut Scan, squares: u64) -> Result<bool, WalkEnd> {
        let (geometry, forest, members) = (scan.geometry, self.shared.forest, scan.members);
        let sum = forest.summarise(members);
        // Most moves leave one large piece and at most a pile of 1, so they differ little from this.
        let usual =
            Candidate::new((geometry, forest), squares, &sum, scan.goal, || members.into())?;
        let mut options = [0; MAX_MOVES];
        let count = geometry.options(squares, &mut options);
        let middle = (squares.trailing_zeros() + squares.ilog2()) / 2;
        let seeds = u64::MAX << middle.saturating_sub(geometry.width / 2);
        let chunks = &options.as_chunks().0[..count.div_ceil(BATCH)];
        let mut batches = [OptionBatch::default(); 2];
        // Each batch is described, then added, then read, with one round of the loop between. That
        // hides the wait for the piece cache and for the memo.
        for turn in 0..=chunks.len() {
            if let Some(chunk) = chunks.get(turn) {
                let batch = &mut batches[turn % 2];
                (self.shared.kernels.describe)(geometry, chunk, seeds, batch);
                batch.rest.iter().for_each(|&rest| self.lists.cache.prefetch(rest));
            }
            let Some(index) = turn.checked_sub(1) else { continue };
            let batch = &batches[index % 2];
            for (at, left) in chunks[index].iter().take(count - index * BATCH).enumerate() {
                let (piece, key, rest) = (batch.piece[at], batch.key[at], batch.rest[at]);
                self.add_board_move(
                    scan,
                    (&usual, &sum),
                    squares ^ left,
                    BoardLeft { piece, key, rest },
                )?;
            }
            self.read(scan, BATCH);
            if scan.reached.contains(scan.goal) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds the option that removes some squares. `sum` is that of the members.
    #[inline(always)]
    fn add_board_move(
        &mut self,
        scan: &mut Scan,
        (usual, sum): (&Candidate, &SumTotals),
        removed: u64,
        mut split: BoardLeft,
    ) -> Result<(), WalkEnd> {
        let (geometry, forest, most) =
            (scan.geometry, self.shared.forest, self.shared.tree_squares);
        if most < MAX_SQUARES && split.rest.count_ones() > most {
            split = split.keeping_pieces_over(geometry, most);
        }
        let BoardLeft { mut piece, mut key, rest } = split;
        let added = self.game_of(geometry, rest)?;
        let is_small = piece.count_ones() <= small_squares(geometry.kind).min(most);
        if !is_small && added.even() == Id::EMPTY {
            let (key, goal) = (usual.key.with_squares(key), usual.goal ^ u32::from(added.is_odd()));
            self.push(Candidate { key, squares: piece, removed, goal, ..*usual });
            return Ok(());
        }
        let mut change = Change::default();
        let mut left = sum.plus(&forest.summary(added));
        if is_small {
            change.left = self.game_of(geometry, key)?;
            (piece, key, left) = (0, 0, left.plus(&forest.summary(change.left)));
            if left.tame {
                scan.reached.add(left.tame_nimber());
                return Ok(());
            }
        }
        let members = || forest.members(&[scan.members, &[added, change.left]].concat());
        let new = Candidate::new((geometry, forest), key, &left, scan.goal, members)?;
        self.push(Candidate { squares: piece, removed, change, added, ..new });
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, candidate: Candidate) {
        let place = self.shared.memo.locate(candidate.key);
        self.lists.candidates.push(Candidate { place, ..candidate });
    }

    /// Looks up the unread candidates, but for the last few.
    #[inline(always)]
    fn read(&mut self, scan: &mut Scan, spared: usize) {
        let end = self.lists.candidates.len().saturating_sub(spared).max(scan.unread);
        for candidate in &mut self.lists.candidates[scan.unread..end] {
            candidate.fact = self.shared.memo.read(candidate.place, candidate.key);
            scan.reached.add(candidate.nimber(candidate.fact));
        }
        scan.unread = end;
    }
}
