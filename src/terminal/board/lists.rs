//! The explorer's table of moves and list of maximal positions.
//!
//! The moves are there at once. Their values are asked for whenever no command is running.

use crate::command::small_queries;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{Contents, Move, Nimber, Outcome, Position, Worth};
use crate::message::{Answer, MoveWorth, Query, Style};
use crate::render::board::{self as words, Description, Edge, List};

/// Which board a position is on, whatever is filled.
fn frame(position: &Position) -> Option<(BoardKind, Shape)> {
    match position.only_part()?.contents() {
        Contents::Board(kind, shape) => Some((kind, shape.with_bits(0))),
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => None,
    }
}

pub struct ExplorerLists {
    position: Position,
    move_count: u128,
    nimber: Option<Worth>,
    /// The nimber that each move leaves, and whether it wins.
    worths: Vec<MoveWorth>,
    /// The largest nimber, and the positions that have it.
    maximal: Option<(Nimber, Vec<Shape>)>,
    /// What is worth asking, and what has been asked.
    small: Vec<Query>,
    asked: Vec<Query>,
    /// The current entry of each list.
    at: [u128; 2],
}

impl ExplorerLists {
    pub fn new(position: &Position) -> Self {
        Self {
            position: position.clone(),
            move_count: position.moves().map_or(0, |moves| moves.count()),
            nimber: None,
            worths: Vec::new(),
            maximal: None,
            small: small_queries(position).collect(),
            asked: Vec::new(),
            at: [0; 2],
        }
    }

    /// Goes on to another position, keeping what holds for its whole board.
    pub fn follow(&mut self, position: &Position) {
        let old = std::mem::replace(self, Self::new(position));
        if frame(&old.position) == frame(position) {
            self.at[List::Maximal as usize] = old.at(List::Maximal);
            self.maximal = old.maximal;
        }
    }

    pub fn has(&self, list: List) -> bool {
        list == List::Moves || frame(&self.position).is_some()
    }

    pub fn has_values(&self) -> bool {
        !self.worths.is_empty()
    }

    /// The next thing that is worth asking, though the player has not.
    pub fn wanted(&self) -> Option<Query> {
        let is_needed = |query: &Query| match query {
            Query::Nimber => self.nimber.is_none(),
            Query::Moves => self.nimber.is_some() && !self.has_values(),
            Query::Maximal => self.maximal.is_none(),
        };
        self.small.iter().copied().find(|query| is_needed(query) && !self.asked.contains(query))
    }

    /// A query is asked once, whatever comes of it.
    pub fn mark_asked(&mut self, query: Query) {
        self.asked.push(query);
    }

    /// Takes in what an answer says about this position or its board.
    pub fn learn(&mut self, answer: &Answer) {
        match answer {
            Answer::Value(position, value) if *position == self.position => {
                self.nimber = Some(value.nimber.clone());
            }
            Answer::Moves(list) if list.position == self.position => {
                self.worths = list.moves.iter().filter_map(|listed| listed.worth).collect();
            }
            Answer::Maximal(kind, board, census)
                if frame(&self.position) == Some((*kind, board.with_bits(0))) =>
            {
                let largest = Nimber(census.counts.len().saturating_sub(1) as u64);
                self.maximal = Some((largest, census.maximal.clone()));
            }
            // `pick` chooses from the last list that was made, which is no longer the one here.
            Answer::Maximal(..) => {
                self.maximal = None;
                self.at[List::Maximal as usize] = 0;
                self.asked.retain(|&query| query != Query::Maximal);
            }
            _ => {}
        }
    }

    pub fn count(&self, list: List) -> u128 {
        match list {
            List::Moves => self.move_count,
            List::Maximal => self.maximal.as_ref().map_or(0, |(_, all)| all.len() as u128),
        }
    }

    pub fn at(&self, list: List) -> u128 {
        self.at[list as usize]
    }

    /// Goes to the entry, or the last one, and says whether that is a change.
    pub fn go(&mut self, list: List, index: u128) -> bool {
        let index = index.min(self.count(list).saturating_sub(1));
        std::mem::replace(&mut self.at[list as usize], index) != index
    }

    pub fn chosen(&self, index: u128) -> Option<Move> {
        self.position.moves().ok()?.get(index)
    }

    fn worth(&self, index: u128) -> Option<MoveWorth> {
        self.worths.get(usize::try_from(index).ok()?).copied()
    }

    fn maximal_at(&self, index: u128) -> Option<Shape> {
        self.maximal.as_ref()?.1.get(usize::try_from(index).ok()?).copied()
    }

    pub fn maximal_shape(&self) -> Option<Shape> {
        self.maximal_at(self.at(List::Maximal))
    }

    pub fn heading(&self, list: List) -> String {
        let nimber = match list {
            List::Moves => self.nimber.as_ref().and_then(Worth::finite),
            List::Maximal => self.maximal.as_ref().map(|(nimber, _)| *nimber),
        };
        words::heading(list, self.count(list), nimber)
    }

    /// An entry's text, and whether it is a winning move.
    pub fn entry(&self, list: List, index: u128) -> (String, bool) {
        let worth = self.worth(index).filter(|_| list == List::Moves);
        let text = match list {
            List::Moves => self.chosen(index).map(|chosen| words::move_entry(&chosen, worth)),
            List::Maximal => self.maximal_at(index).map(|shape| shape.to_string()),
        };
        let wins = worth.is_some_and(|worth| worth.outcome == Outcome::Win);
        (text.unwrap_or_else(|| words::no_entries(list).into()), wins)
    }

    pub fn describe(&self, list: List, edge: Option<Edge>, style: Style) -> Description {
        let index = self.at(list);
        let place = (index + 1, self.count(list));
        let entry = match list {
            List::Moves => (self.chosen(index))
                .map(|chosen| words::move_step(place, &chosen, self.worth(index), edge, style)),
            List::Maximal => {
                self.maximal_shape().map(|shape| words::maximal_step(place, shape, edge, style))
            }
        };
        entry.unwrap_or_else(|| words::empty_list_step(list, edge))
    }

    /// What choosing the current entry does, as it would be typed.
    pub fn line(&self, list: List) -> String {
        match list {
            List::Moves => format!("play {}", self.at(list) + 1),
            List::Maximal if self.maximal.is_none() => "maximal".into(),
            List::Maximal => format!("pick {}", self.at(list) + 1),
        }
    }
}
