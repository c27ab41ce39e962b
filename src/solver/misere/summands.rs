//! A position as the independent games that it is the sum of.

use crate::game::heap_rule::HeapRule;
use crate::game::{Contents, GraphOrigin, Part, Position, Rule, with_family};
use crate::solver::cache::BLOCK;
use crate::solver::family::{Solve, Summand};
use crate::solver::graph::OptionKeys;
use crate::solver::{Halt, SolveError};

#[derive(Clone, Default)]
pub struct Summands {
    /// The Nim piles in ascending order, without empty ones.
    pub piles: Vec<u64>,
    /// Each rule with its heaps, in the order of the rules.
    pub heaps: Vec<(HeapRule, Vec<u64>)>,
    /// Pieces of boards and of graphs, and scripted states.
    pub others: Vec<Part>,
    /// The squares in the largest piece of a board, or 0 if there is none.
    pub most_squares: u32,
}

/// A heap that can be split more often than this is far beyond any search.
const SEARCHABLE_HEAP: u64 = 42;
/// The same limit for all the heaps of a sum together.
const SEARCHABLE_HEAPS: u64 = 400;
/// Quotients are not tried for board pieces of more squares, which can become too many games.
const QUOTIENT_SQUARES: u32 = 16;
/// Larger Nim piles make a quotient too large, and the nimber much slower than the outcome.
const SMALL_PILE: u64 = 15;

impl Summands {
    pub fn of(parts: &[Part]) -> Self {
        let mut summands = Self::default();
        let is_left = |size: &&u64| **size > 0;
        for part in parts {
            match Summand::of(part) {
                Summand::NimPiles(piles) => summands.piles.extend(piles.iter().filter(is_left)),
                Summand::Heaps(rule, heaps) => {
                    summands.add_heaps(rule, heaps.iter().filter(is_left).copied().collect());
                }
                Summand::Board(_) => pieces(part).for_each(|piece| {
                    summands.most_squares = summands.most_squares.max(piece.size() as u32);
                    summands.others.push(piece);
                }),
                Summand::Tree(_) => summands.others.extend(pieces(part)),
            }
        }
        summands.piles.sort_unstable();
        summands
    }

    fn add_heaps(&mut self, rule: &HeapRule, sizes: Vec<u64>) {
        match self.heaps.binary_search_by(|(known, _)| known.cmp(rule)) {
            Ok(index) => self.heaps[index].1.extend(sizes),
            Err(_) if sizes.is_empty() => {}
            Err(index) => self.heaps.insert(index, (rule.clone(), sizes)),
        }
    }

    pub fn largest_pile(&self) -> u64 {
        self.piles.last().copied().unwrap_or(0)
    }

    pub fn has_small_piles(&self) -> bool {
        self.largest_pile() <= SMALL_PILE
    }

    pub fn suits_quotient(&self) -> bool {
        self.most_squares <= QUOTIENT_SQUARES && self.has_small_piles()
    }

    /// Can the heaps break up in so many ways that a search is not worth starting?
    pub fn is_beyond_search(&self) -> bool {
        let mut total = 0u64;
        self.heaps.iter().any(|(rule, sizes)| {
            // A split uses up its take, and sets at least one more token apart.
            let split = rule.least_split();
            split.is_some_and(|take| {
                sizes.iter().map(|size| size / take.saturating_add(1)).any(|splits| {
                    total = total.saturating_add(splits);
                    splits > SEARCHABLE_HEAP || total > SEARCHABLE_HEAPS
                })
            })
        })
    }
}

/// The smallest independent parts of a part, each in its standard form.
pub fn pieces(part: &Part) -> impl Iterator<Item = Part> + use<> {
    let pieces: Vec<Part> = with_family!(part, part => {
        part.pieces().into_iter().map(|(_, piece)| piece.standard_form().into()).collect()
    });
    pieces.into_iter()
}

/// Adds the pieces that each move of a piece leaves.
pub fn list_options(piece: &Part, options: &mut OptionKeys<Part>) -> Result<(), SolveError> {
    if let Some(listed) = with_family!(piece, piece => piece.list_pieces(options)) {
        return listed;
    }
    let position = Position::single(piece.clone(), Rule::Misere);
    for chosen in position.moves()?.iter() {
        options.add_unless_stopped(position.after(&chosen).parts().iter().flat_map(pieces))?;
    }
    Ok(())
}

/// The memory that a part has allocated, beside its own size.
pub fn part_bytes(part: &Part) -> usize {
    match part.contents() {
        Contents::Piles(piles) => size_of_val(piles) + BLOCK,
        Contents::State(state) => size_of_val(state) + BLOCK,
        Contents::Board(..) => 0,
        Contents::Graph(graph) => {
            size_of_val(graph.graph().edges())
                + graph.graph().span()
                + size_of::<GraphOrigin>()
                + 8 * BLOCK
        }
    }
}

/// Refuses at once a heap whose tree could never fit in this much memory.
pub fn check_room_for_tree(piece: &Part, memory: u64) -> Result<(), Halt> {
    /// What a tree takes for each game that its heap can become, at the least.
    const BYTES_PER_FOLLOWER: u64 = 256;
    let rule = Summand::of(piece).known_rule();
    let followers = rule.map_or(0, |rule| rule.least_followers(piece.size() as u64));
    check_room(followers.saturating_mul(BYTES_PER_FOLLOWER), memory)
}

pub fn check_room(needed: u64, memory: u64) -> Result<(), Halt> {
    if needed <= memory { Ok(()) } else { Err(Halt::OutOfMemory { needed: Some(needed) }) }
}
