//! Who is playing, and games that pass between people.

use crate::player::{Actor, Game, Opponent, PersonName, Rivals, Series, Tally};

pub enum People {
    List {
        names: Vec<PersonName>,
        playing: Option<PersonName>,
    },
    /// The progress so far has been given to this person.
    Named(PersonName),
    Welcomed {
        name: PersonName,
        /// Another player, whose name may have been meant.
        alike: Option<PersonName>,
    },
    Playing(PersonName),
    Renamed {
        old: PersonName,
        new: PersonName,
    },
    Removed(PersonName),
    /// Their score follows.
    ScoreOf(PersonName),
    ToMove(Actor),
    /// A piped run stores no player.
    NotStored,
    HowToNameFriend,
    /// All the games between two friends.
    Lead(Rivals, Tally),
    /// A lost game was left, with its series as that leaves it.
    Forfeited(Option<Series>, Opponent),
    ForfeitUndone,
    Code(String, Box<Game>),
    DailyCode(String),
    /// With the side that the joiner takes, in a game between two people.
    Joined(Option<Actor>),
    /// The code was sent from here.
    OwnCode,
    JoinedBefore,
    /// The code is this many moves behind the game that was in hand.
    OlderCode(usize),
    HowToAnswer,
}
