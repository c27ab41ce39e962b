//! The fields that programs read. Their names and meanings are a promise.

use serde::Serialize;

use crate::game::Nimber;
use crate::message::Snapshot;
use crate::player::{FinishedGame, Game, Mistake, Played, Side};
use crate::solver::Period;

#[derive(Clone, Debug, Serialize)]
pub struct GameData {
    position: String,
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    piles: Option<Vec<u64>>,
    turn: Option<u8>,
    winner: Option<u8>,
}

impl GameData {
    pub fn new(snapshot: &Snapshot) -> Self {
        let position = snapshot.position();
        let game = Some(&snapshot.game).filter(|_| snapshot.mode.exploration().is_none());
        Self {
            position: position.to_string(),
            rule: position.rule().name(),
            piles: position.nim_piles(),
            turn: game.and_then(Game::turn).map(Side::number),
            winner: game.and_then(Game::winner).map(Side::number),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayedData {
    player: u8,
    #[serde(rename = "move")]
    notation: String,
}

impl From<&Played> for PlayedData {
    fn from(played: &Played) -> Self {
        Self { player: played.side.number(), notation: played.chosen.to_string() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MoveData {
    #[serde(rename = "move")]
    pub notation: String,
    pub position: String,
    pub nimber: Nimber,
    pub wins: bool,
    /// Left out under normal play, and null where it is out of reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misere_nimber: Option<Option<Nimber>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct QuotientData {
    pub order: usize,
    pub losing: usize,
    pub period: Option<u64>,
    pub preperiod: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_heap: Option<usize>,
    pub losing_elements: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heaps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relations: Option<Vec<[String; 2]>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LostData {
    game: u64,
    start: String,
    opener: usize,
    moves: Vec<String>,
    forfeit: bool,
}

impl From<&FinishedGame> for LostData {
    fn from(lost: &FinishedGame) -> Self {
        Self {
            game: lost.number,
            start: lost.start.to_string(),
            opener: lost.opener + 1,
            moves: lost.moves.iter().map(ToString::to_string).collect(),
            forfeit: lost.fault.is_some(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MistakeData {
    position: String,
    played: String,
    winning: String,
}

impl From<&Mistake> for MistakeData {
    fn from(Mistake { position, played, winning }: &Mistake) -> Self {
        Self {
            position: position.to_string(),
            played: played.to_string(),
            winning: winning.to_string(),
        }
    }
}

/// The data that a command adds. `total` is a list's full length, where it was cut.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Data {
    Value {
        nimber: Nimber,
        outcome: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        misere_nimber: Option<Option<Nimber>>,
    },
    Moves {
        moves: Vec<MoveData>,
        #[serde(skip_serializing_if = "Option::is_none")]
        total: Option<u128>,
    },
    Sequence {
        values: Vec<Option<Nimber>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        total: Option<u64>,
    },
    Table {
        rows: Vec<Vec<Option<Nimber>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        losing_positions: Option<Vec<[usize; 2]>>,
    },
    Period {
        period: Option<u64>,
        preperiod: Option<u64>,
        saltus: Option<u64>,
        unproven: Option<Period>,
    },
    Quotient(Box<QuotientData>),
    Genus {
        nimber: Nimber,
        genus: Vec<Nimber>,
        tame: bool,
        symbol: String,
    },
    Census {
        counts: Vec<u64>,
    },
    Maximal {
        nimber: Nimber,
        positions: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        total: Option<usize>,
    },
    Match {
        wins: [u64; 2],
        wins_as_opener: [u64; 2],
        forfeits: [u64; 2],
        first_losses: Vec<Option<LostData>>,
    },
    Tournament {
        names: Vec<String>,
        wins: Vec<Vec<u64>>,
        forfeits: Vec<Vec<u64>>,
        ranking: Vec<usize>,
        clear_gap: u64,
    },
    Audit {
        checked: u64,
        mistakes: u64,
        sampled: bool,
        failures: Vec<MistakeData>,
    },
    Train {
        curve: Vec<f64>,
        games: u64,
        wins: u64,
        forfeits: u64,
        entries: usize,
    },
    Script {
        value: serde_json::Value,
    },
}
