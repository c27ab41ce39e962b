//! A game as JSON lines: a header, then entries that each bring it up to date. Named saves and the
//! running game's journal share the format.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};

use super::StoreError;
use super::file::{VERSION, check_version};
use crate::game::{Fault, MoveError, NotationError, Position, Registry, ScriptedGame};
use crate::player::{Event, Game, Opponent, Purpose, Seats, Series, Side};
use crate::script::{Host, ScriptError, StoredThis, bundled_source};
use crate::text::printable;
use crate::tutor::Challenge;

const RESIGN: &str = "resign";

/// The text of each scripted game, by name.
pub type ScriptTexts = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    start: String,
    opener: u8,
    seed: u64,
    /// So that the save outlives its scripts' files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    games: ScriptTexts,
}

#[derive(Serialize, Deserialize)]
struct RecordLine {
    /// How many moves of the earlier entries remain. The others were undone.
    keep: usize,
    moves: Vec<String>,
    opponent: String,
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    people: Seats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    script: Option<String>,
    /// The script's `this` after the last move, unless it cannot be written exactly.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    this: Option<String>,
    aided: bool,
    /// Is there nothing to resume: no move, and no further game of its series?
    over: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    challenge: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    daily: Option<NaiveDate>,
    /// As it stood before this game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    series: Option<Series>,
}

pub fn line(value: &impl Serialize) -> String {
    // These types hold nothing that JSON cannot.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// The entry for all that follows the game's first `keep` events.
pub fn entry(game: &Game, keep: usize) -> String {
    let word = |event: &Event| match event {
        Event::Moved { played, .. } => played.chosen.exact_notation(),
        Event::Resigned(side) => format!("{RESIGN} {}", side.number()),
    };
    let script = match &game.opponent {
        Opponent::Script { address, .. } => Some(address.clone()),
        _ => None,
    };
    line(&RecordLine {
        keep,
        moves: game.events().since(keep).into_iter().map(word).collect(),
        opponent: game.opponent.name().into(),
        people: game.opponent.seats().cloned().unwrap_or_default(),
        this: script.as_ref().and_then(|address| StoredThis::text_of(&game.memory(), address)),
        script,
        aided: game.aided,
        over: game.is_over() && game.series().is_none_or(Series::is_over),
        challenge: game.challenge(),
        daily: game.daily(),
        series: if let Purpose::Series(series) = game.purpose { Some(series) } else { None },
    })
}

pub fn script_texts(position: &Position) -> ScriptTexts {
    let games = position.parts().iter().filter_map(|part| {
        let game = part.script()?;
        Some((game.name(), game.rules().script_text()?))
    });
    let games: BTreeMap<_, _> = games.collect();
    games.into_iter().map(|(name, text)| (name.into(), text.into())).collect()
}

/// A header and one entry for the whole game.
pub fn full_text(game: &Game) -> String {
    let header = Header {
        version: VERSION,
        start: game.start().to_string(),
        opener: game.opener().number(),
        seed: game.seed(),
        games: script_texts(game.start()),
    };
    line(&header) + entry(game, 0).as_str()
}

/// A file's contents, well formed but not yet checked against the rules.
pub struct Record {
    header: Header,
    state: RecordLine,
}

/// The scripted games of a save: their texts by name, and the host that loads them.
struct SavedScripts<'a>(&'a ScriptTexts, &'a Host);

impl Registry for SavedScripts<'_> {
    fn find(&self, name: &str) -> Option<Result<ScriptedGame, Fault>> {
        Some(self.1.saved_game(name, self.0.get(name)?).map_err(Fault::from))
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A script that was stopped, ran out of time or failed says nothing about the file that holds it.
pub fn script_failed(path: &Path) -> impl Fn(Fault) -> StoreError {
    move |fault| match fault.downcast_ref::<ScriptError>() {
        Some(error) if error.is_stop() => StoreError::Stopped,
        _ => StoreError::Script(path.into(), fault),
    }
}

/// A position of the file at `path`, under the rules that the file holds.
pub fn open_position(
    path: &Path,
    notation: &str,
    games: &ScriptTexts,
    host: &Host,
) -> Result<Position, StoreError> {
    Position::parse(notation, &SavedScripts(games, host)).map_err(|error| match error {
        NotationError::Fault(fault) => script_failed(path)(fault),
        _ => StoreError::Damaged(path.into()),
    })
}

impl Record {
    pub fn parse(path: &Path, text: &str) -> Result<Self, StoreError> {
        let damaged = || StoreError::Damaged(path.into());
        let mut values = Deserializer::from_str(text).into_iter::<Value>();
        let head = values.next().and_then(Result::ok).ok_or_else(damaged)?;
        check_version(path, &head, VERSION)?;
        let header = serde_json::from_value(head).map_err(|_| damaged())?;
        let mut state: Option<RecordLine> = None;
        for value in values {
            let mut next: RecordLine =
                value.and_then(serde_json::from_value).map_err(|_| damaged())?;
            let mut moves = state.map_or(Vec::new(), |state| state.moves);
            if next.keep > moves.len() {
                return Err(damaged());
            }
            moves.truncate(next.keep);
            moves.append(&mut next.moves);
            state = Some(RecordLine { moves, ..next });
        }
        Ok(Self { header, state: state.ok_or_else(damaged)? })
    }

    pub fn is_over(&self) -> bool {
        self.state.over
    }

    /// The address of the opponent, if that is a script.
    pub fn script(&self) -> Option<&str> {
        self.state.script.as_deref()
    }

    /// The games whose rules it carries, but for those that are bundled just so.
    pub fn own_rules(&self) -> Vec<String> {
        let games = self.header.games.iter();
        let own = games.filter(|(name, text)| bundled_source(name) != Some(text));
        own.map(|(name, _)| printable(name)).collect()
    }

    /// Plays the moves again. The file at `path` is damaged if the rules refuse one.
    pub fn replay(&self, path: &Path, host: &Host) -> Result<Game, StoreError> {
        let Self { header, state } = self;
        let (damaged, failed) = (|| StoreError::Damaged(path.into()), script_failed(path));
        let side = |number| {
            let mut sides = [Side::Player, Side::Opponent].into_iter();
            sides.find(|side| side.number() == number).ok_or_else(damaged)
        };
        let opponent = match self.script() {
            Some(address) => Opponent::script(address),
            None => match Opponent::built_in(&state.opponent).ok_or_else(damaged)? {
                Opponent::Human(_) => Opponent::Human(state.people.clone()),
                level => level,
            },
        };
        let start = open_position(path, &header.start, &header.games, host)?;
        let game = Game::new(start, side(header.opener)?, opponent, header.seed);
        let mut game = game.map_err(&failed)?.ok_or_else(damaged)?;
        game.aided = state.aided;
        // A challenge is against Hard, whatever a file calls its script.
        let challenge = state.challenge.filter(|_| self.script().is_none());
        game.purpose = match (challenge, state.series) {
            (None, None) => state
                .daily
                .filter(|_| self.script().is_none())
                .map_or(Purpose::Single, Purpose::Daily),
            (Some(number), None) if Challenge::numbered(number).is_some() => {
                Purpose::Challenge(number)
            }
            (None, Some(series)) if !series.is_over() => Purpose::Series(series),
            _ => return Err(damaged()),
        };
        let last_move = state.moves.iter().rposition(|word| !word.starts_with(RESIGN));
        for (index, word) in state.moves.iter().enumerate() {
            // An earlier release let a game go on however often it repeated.
            if game.winner().is_some() {
                return Err(damaged());
            }
            if let Some(number) = word.strip_prefix(RESIGN) {
                game.record(Event::Resigned(side(number.trim().parse().map_err(|_| damaged())?)?));
                continue;
            }
            let chosen = game.position().parse_move(word).map_err(|error| match error {
                MoveError::Fault(fault) => failed(fault),
                _ => damaged(),
            })?;
            let this = state.this.as_deref().filter(|_| Some(index) == last_move);
            let memory = self.script().and_then(|address| StoredThis::memory(address, this));
            game.play(chosen, memory).map_err(&failed)?;
        }
        Ok(game)
    }
}
