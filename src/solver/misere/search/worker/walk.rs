//! One thread's depth-first search, with its path on the heap so that games may be of any length.
//!
//! A position G loses beside a Nim pile of `goal` exactly when its misère nimber is `goal`. That
//! holds if no option of G loses beside the same pile, and G wins beside every smaller pile.

use super::scan::Reached;
use super::{WalkEnd, Walker, WorkLists};
use crate::solver::board::{Geometry, canonical};
use crate::solver::control::Halt;
use crate::solver::misere::search::candidate::Candidate;
use crate::solver::misere::search::fact::MisereFact;
use crate::solver::misere::search::forest::{Id, Members};
use crate::solver::misere::search::memo::SumKey;
use crate::solver::misere::search::order;

/// Only this many questions from the top of the path are shared between threads.
const SHARED_DEPTH: usize = 48;
/// A position with fewer squares and fewer options than these is solved too quickly to share.
const SHARED_SQUARES: u32 = 16;
const SHARED_OPTIONS: usize = 16;

/// Whether the nimber of a position is `goal`.
#[derive(Clone, Copy)]
pub struct OpenQuestion {
    key: SumKey,
    squares: u64,
    goal: u32,
    fact: MisereFact,
    /// Where its stretches of the lists begin.
    members: usize,
    candidates: usize,
    order: usize,
    stage: WalkStage,
    /// The candidate whose question is next on the path.
    trying: usize,
    /// The worker's count of positions when the question was opened.
    started: u64,
    /// Whether the other threads have been told of it.
    claimed: bool,
}

#[derive(Clone, Copy)]
enum WalkStage {
    /// The options have not been listed. A large goal stays here until every smaller nimber is
    /// ruled out, since one of those is likely to be the answer.
    Opening,
    /// The entries of the order from `next` on are still to try. Those from `ranked` on were put
    /// off because another thread had them.
    Trying { next: usize, ranked: usize, shared: bool },
}

impl OpenQuestion {
    /// Takes in a fact about the key of one of its candidates.
    fn learn(&mut self, candidate: &Candidate, fact: MisereFact) {
        let news = if candidate.beside == self.goal {
            let mut reached = Reached::near(self.goal);
            reached.add(candidate.nimber(fact));
            reached.fact()
        } else {
            // The candidate is this very position, beside a smaller pile.
            match (candidate.nimber(fact), candidate.beside) {
                (Some(nimber), _) => MisereFact::exactly(nimber),
                _ if candidate.key == self.key => fact,
                (None, pile) if pile < MisereFact::FLAGS => MisereFact::none_of(1 << pile),
                (None, pile) => MisereFact::at_least(pile + 1),
            }
        };
        self.fact = self.fact.and(news);
    }
}

impl Walker<'_> {
    /// A fact that settles whether the nimber of a piece beside some members is `goal`.
    /// The piece may be empty, but the position must have a move.
    pub fn ask(
        &mut self,
        geometry: &Geometry,
        piece: u64,
        members: &[Id],
        goal: u32,
    ) -> Result<MisereFact, WalkEnd> {
        let forest = self.shared.forest;
        let sum = forest.summarise(members);
        let squares = if piece == 0 { 0 } else { canonical(geometry, piece).0 };
        let Candidate { key, .. } =
            Candidate::new((geometry, forest), squares, &sum, sum.largest.size, || members.into())?;
        let mut question = self.open(key, squares, members, goal, self.shared.memo.fact(key));
        loop {
            if !question.fact.settles(question.goal) {
                self.step(geometry, &mut question)?;
                continue;
            }
            self.close(&question);
            let Some(mut parent) = self.lists.path.pop() else {
                return Ok(question.fact);
            };
            parent.learn(&self.lists.candidates[parent.trying], question.fact);
            question = parent;
        }
    }

    fn open(
        &mut self,
        key: SumKey,
        squares: u64,
        members: &[Id],
        goal: u32,
        fact: MisereFact,
    ) -> OpenQuestion {
        let question = OpenQuestion {
            key,
            squares,
            goal,
            fact,
            members: self.lists.members.len(),
            candidates: self.lists.candidates.len(),
            order: self.lists.order.len(),
            stage: WalkStage::Opening,
            trying: 0,
            started: self.positions,
            claimed: false,
        };
        self.lists.members.extend_from_slice(members);
        question
    }

    fn close(&mut self, question: &OpenQuestion) {
        let work = self.positions - question.started;
        self.entries += u64::from(self.shared.memo.add_fact(question.key, question.fact, work));
        if question.claimed {
            self.shared.claims.set(question.key.hash() ^ u64::from(question.goal), false);
        }
        self.lists.members.truncate(question.members);
        self.lists.candidates.truncate(question.candidates);
        self.lists.order.truncate(question.order);
    }

    /// Takes one step on an open question. To search an option, it goes on the path and is replaced
    /// by that option's question.
    fn step(&mut self, geometry: &Geometry, question: &mut OpenQuestion) -> Result<(), WalkEnd> {
        let WalkStage::Trying { next, ranked, shared } = question.stage else {
            return self.begin(geometry, question);
        };
        let Some(&entry) = self.lists.order.get(next) else {
            question.fact = MisereFact::exactly(question.goal);
            return Ok(());
        };
        question.stage = WalkStage::Trying { next: next + 1, ranked, shared };
        let index = question.candidates + order::index(entry);
        let Candidate { key, goal, beside, .. } = self.lists.candidates[index];
        // What another thread is searching is put off, and joined only if it is still needed
        // (Weill's ABDADA).
        if shared && next < ranked && self.shared.claims.is_claimed(key.hash() ^ u64::from(goal)) {
            self.lists.order.push(entry);
        } else if !question.fact.settles(beside) {
            self.try_candidate(question, index, shared);
        }
        Ok(())
    }

    fn try_candidate(&mut self, question: &mut OpenQuestion, index: usize, claimed: bool) {
        let candidate = self.lists.candidates[index];
        let Candidate { key, squares, goal, .. } = candidate;
        let mut fact = candidate.fact.and(self.shared.memo.fact(key));
        if key == question.key {
            fact = fact.and(question.fact);
        }
        if fact.settles(goal) {
            return question.learn(&candidate, fact);
        }
        if claimed {
            self.shared.claims.set(key.hash() ^ u64::from(goal), true);
        }
        let members =
            candidate.members(self.shared.forest, &self.lists.members[question.members..]);
        self.lists.path.push(OpenQuestion { trying: index, ..*question });
        *question = OpenQuestion { claimed, ..self.open(key, squares, &members, goal, fact) };
    }

    /// Lists a question's options, or first asks about a smaller pile.
    fn begin(&mut self, geometry: &Geometry, question: &mut OpenQuestion) -> Result<(), WalkEnd> {
        if self.count_position()? && self.look_at_path(question) {
            return Ok(());
        }
        let OpenQuestion { key, squares, goal, candidates: first, .. } = *question;
        let members = Members::from_slice(&self.lists.members[question.members..]);
        self.lists.candidates.truncate(first);
        if goal >= MisereFact::FLAGS && question.fact.least() < goal {
            self.add_smaller_pile(geometry, question, &members, question.fact.least())?;
            if !self.lists.candidates[first].is_settled() {
                self.try_candidate(question, first, false);
            }
            return Ok(());
        }
        let reached = self.scan(geometry, (squares, key), &members, goal)?;
        question.fact = question.fact.and(reached.fact());
        if reached.contains(goal) {
            return Ok(());
        }
        for pile in question.fact.least()..goal {
            if !question.fact.settles(pile) {
                self.add_smaller_pile(geometry, question, &members, pile)?;
            }
        }
        let WorkLists { candidates, order, path, .. } = &mut *self.lists;
        order::rank((geometry, self.shared.kernels), (squares, goal), &candidates[first..], order);
        let shared = self.shared.claims.has_several_threads()
            && path.len() < SHARED_DEPTH
            && (squares.count_ones() >= SHARED_SQUARES
                || candidates.len() - first >= SHARED_OPTIONS);
        question.stage = WalkStage::Trying { next: question.order, ranked: order.len(), shared };
        if self.lists.bytes() > self.shared.list_bytes {
            return Err(Halt::OutOfMemory { needed: None }.into());
        }
        Ok(())
    }

    /// Adds the candidate that keeps the position as it is, and takes from the pile beside it.
    fn add_smaller_pile(
        &mut self,
        geometry: &Geometry,
        question: &mut OpenQuestion,
        members: &[Id],
        pile: u32,
    ) -> Result<(), Halt> {
        let (forest, squares) = (self.shared.forest, question.key.squares(question.squares));
        let sum = forest.summarise(members);
        let mut candidate =
            Candidate::new((geometry, forest), squares, &sum, pile, || members.into())?;
        candidate.squares = question.squares;
        candidate.fact = self.shared.memo.fact(candidate.key);
        if candidate.is_settled() {
            question.learn(&candidate, candidate.fact);
        }
        self.lists.candidates.push(candidate);
        Ok(())
    }

    /// Goes back to the first question on the path that another thread has settled, if any has.
    #[cold]
    fn look_at_path(&mut self, question: &mut OpenQuestion) -> bool {
        if !self.shared.claims.has_several_threads() {
            return false;
        }
        let facts = self.lists.path.iter().map(|open| (self.shared.memo.fact(open.key), open.goal));
        let mut facts = facts.take(SHARED_DEPTH).enumerate();
        let Some((depth, (fact, _))) = facts.find(|(_, (fact, goal))| fact.settles(*goal)) else {
            return false;
        };
        while self.lists.path.len() > depth
            && let Some(parent) = self.lists.path.pop()
        {
            self.close(question);
            *question = parent;
        }
        question.fact = question.fact.and(fact);
        true
    }
}
