//! A game in progress.

use std::sync::Arc;

use chrono::NaiveDate;

use super::repetition::Repetitions;
use super::{Dice, Ending, Finish, Memory, Opponent, Score, Series, SharedList, Side};
use crate::game::{Contents, Fault, MAX_LIST, Move, Position, Rule};

#[derive(Clone, Debug)]
pub struct Played {
    pub side: Side,
    pub chosen: Move,
    /// How many piles its part had before it, or parts its position had if there are no piles.
    /// Whatever the move splits off is numbered on from there.
    pub numbered: usize,
}

impl Played {
    pub fn new(side: Side, chosen: Move, before: &Position) -> Result<Self, Fault> {
        let parts = before.parts();
        let numbered = match parts[chosen.part()].contents() {
            Contents::Piles(piles) => piles.len(),
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => parts.len(),
        };
        Ok(Self { side, chosen: chosen.described()?, numbered })
    }
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "nearly every event is a move")]
pub enum Event {
    /// With whether the move ended the game, and the opponent's memory after it.
    Moved {
        played: Played,
        ends: bool,
        memory: Memory,
    },
    Resigned(Side),
}

impl Event {
    pub fn played(&self) -> Option<&Played> {
        match self {
            Self::Moved { played, .. } => Some(played),
            Self::Resigned(_) => None,
        }
    }
}

/// What a game is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Single,
    /// The ladder's challenge of this number.
    Challenge(u64),
    /// The daily puzzle of this date.
    Daily(NaiveDate),
    /// With the wins before this game, so that undo has nothing to take back.
    Series(Series),
}

/// A copy costs the same however long the game is.
#[derive(Clone)]
pub struct Game {
    start: Arc<Position>,
    position: Arc<Position>,
    opener: Side,
    seed: u64,
    events: SharedList<Event>,
    repetitions: Repetitions,
    pub opponent: Opponent,
    /// Has the player used `undo`, or been told a winning move?
    pub aided: bool,
    pub purpose: Purpose,
    /// What its start was drawn from, if that was random. It is not stored.
    pub drawn_from: Option<Arc<Position>>,
}

impl Game {
    /// `None` if no move can be made from the start.
    pub fn new(
        start: Position,
        opener: Side,
        opponent: Opponent,
        seed: u64,
    ) -> Result<Option<Self>, Fault> {
        Ok((!start.is_over()?).then(|| Self::unfinished(start, opener, opponent, seed)))
    }

    /// A game from a start that is known to have a move.
    pub fn unfinished(start: Position, opener: Side, opponent: Opponent, seed: u64) -> Self {
        // The numbers follow from the notation of the start, which is all that a save keeps.
        let start = Arc::new(start.with_pins_numbered());
        let (position, events) = (start.clone(), SharedList::default());
        Self {
            repetitions: Repetitions::new(&start),
            start,
            position,
            opener,
            seed,
            events,
            opponent,
            aided: false,
            purpose: Purpose::Single,
            drawn_from: None,
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What to draw another random start from. Its own start may be part way through a game.
    pub fn random_model(&self) -> &Position {
        self.drawn_from.as_deref().unwrap_or(&self.start)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn opener(&self) -> Side {
        self.opener
    }

    pub fn events(&self) -> &SharedList<Event> {
        &self.events
    }

    /// A resignation is an event, but not a move.
    pub fn move_count(&self) -> usize {
        self.events.len() - usize::from(matches!(self.events.last(), Some(Event::Resigned(_))))
    }

    /// The whole random state: each move draws from its own stream of this seed, so undo rewinds it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The dice for the next move.
    pub fn dice(&self) -> Dice {
        Dice::new(self.seed, self.events.len() as u64)
    }

    /// The dice that set up the game after this one.
    pub fn next_dice(&self) -> Dice {
        Dice::new(self.seed, u64::MAX)
    }

    /// Are these two moments of one game?
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.start, &other.start)
    }

    /// Its events since it stood as the other game stands now, if it ever did.
    pub fn events_after(&self, other: &Self) -> Option<Vec<Event>> {
        let (mut earlier, mut events) = (self.clone(), Vec::new());
        while earlier.turn() != other.turn() || earlier.position != other.position {
            events.push(earlier.rewind()?);
        }
        events.reverse();
        Some(events)
    }

    pub fn memory(&self) -> Memory {
        self.events.newest_first().find_map(|event| match event {
            Event::Moved { memory, .. } => Some(memory.clone()),
            Event::Resigned(_) => None,
        })?
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn side_to_move(&self) -> Side {
        if self.events.len().is_multiple_of(2) { self.opener } else { self.opener.other() }
    }

    /// `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.winner().map(Ending::Won).or(self.repetitions.is_drawn().then_some(Ending::Drawn))
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Has any position come up twice, with the same side to move?
    pub fn has_repeated(&self) -> bool {
        self.repetitions.has_repeated()
    }

    /// Would some move bring up a position for the third time?
    pub fn can_be_drawn_now(&self) -> Result<bool, Fault> {
        let draws = |chosen: Move| {
            let (mut after, mut repetitions) = (self.position().clone(), self.repetitions.clone());
            repetitions.play(&mut after, &chosen);
            repetitions.is_drawn()
        };
        Ok(self.has_repeated() && self.position.moves()?.iter().take(MAX_LIST).any(draws))
    }

    /// `None` in a drawn game too.
    pub fn winner(&self) -> Option<Side> {
        let over = match self.events.last() {
            Some(Event::Resigned(side)) => return Some(side.other()),
            Some(Event::Moved { ends, .. }) => *ends,
            None => false,
        };
        let stuck = self.side_to_move();
        over.then(|| if self.position.rule() == Rule::Misere { stuck } else { stuck.other() })
    }

    /// Whose turn it is, unless the game is over.
    pub fn turn(&self) -> Option<Side> {
        (!self.is_over()).then(|| self.side_to_move())
    }

    /// Is it the turn of a level or a script?
    pub fn awaits_policy(&self) -> bool {
        self.turn() == Some(Side::Opponent) && !self.opponent.is_human()
    }

    /// The name that its score is kept under.
    pub fn name(&self) -> &str {
        let name = self.start.parts()[0].name();
        if self.start.parts().iter().all(|part| part.name() == name) { name } else { Score::SUMS }
    }

    pub fn challenge(&self) -> Option<u64> {
        if let Purpose::Challenge(number) = self.purpose { Some(number) } else { None }
    }

    pub fn daily(&self) -> Option<NaiveDate> {
        if let Purpose::Daily(date) = self.purpose { Some(date) } else { None }
    }

    /// Is it a challenge or a daily puzzle? Those are against Hard, whomever the player has chosen.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.purpose, Purpose::Challenge(_) | Purpose::Daily(_))
    }

    /// Its series, with this game counted if it is over.
    pub fn series(&self) -> Option<Series> {
        let Purpose::Series(series) = self.purpose else { return None };
        Some(self.ending().map_or(series, |ending| series.after(ending)))
    }

    /// What the score should hold for it. The ladder and the daily puzzle keep their own counts.
    pub fn finish(&self) -> Option<Finish> {
        let ending = self.ending().filter(|_| !self.is_puzzle())?;
        let outcome = ending.outcome_for(self.opponent.own_side());
        let rivals = self.opponent.rivals().map(|rivals| rivals.to_string());
        let opponent = rivals.unwrap_or_else(|| self.opponent.name().into());
        let is_by_code = self.opponent.away().is_some();
        Some(Finish { game: self.name().into(), opponent, outcome, aided: self.aided, is_by_code })
    }

    /// Plays a move of the current position. If the game's rules fail, nothing changes.
    pub fn play(&mut self, chosen: Move, memory: Memory) -> Result<Played, Fault> {
        let played = Played::new(self.side_to_move(), chosen, &self.position)?;
        let (mut after, mut repetitions) = (self.position().clone(), self.repetitions.clone());
        repetitions.play(&mut after, &played.chosen);
        let ends = after.is_over()?;
        (self.position, self.repetitions) = (Arc::new(after), repetitions);
        self.events.push(Event::Moved { played: played.clone(), ends, memory });
        Ok(played)
    }

    /// Adds a resignation, or an event that `rewind` has just given.
    pub fn record(&mut self, event: Event) {
        if let Some(played) = event.played() {
            self.repetitions.play(Arc::make_mut(&mut self.position), &played.chosen);
        }
        self.events.push(event);
    }

    /// Takes back the last event.
    pub fn rewind(&mut self) -> Option<Event> {
        let event = self.events.pop()?;
        if let Some(played) = event.played() {
            Arc::make_mut(&mut self.position).unplay(&played.chosen);
            self.repetitions.take_back();
        }
        Some(event)
    }
}
