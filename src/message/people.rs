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
        alike: Option<String>,
    },
    Playing(PersonName),
    /// A piped run stores no player.
    NotStored,
    HowToNameFriend,
    /// All the games between two friends.
    Lead(Rivals, Tally),
    /// A lost game was left, with its series as that leaves it.
    Forfeited(Option<Series>, Opponent),
    ForfeitUndone,
    Code(String, Game),
    /// With the side that the joiner takes, in a game between two people.
    Joined(Option<Actor>),
    HowToAnswer,
}
