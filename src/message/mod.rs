//! What happened, as data. Commands send these, and only `render` turns them into words.

mod answer;
mod coach;
mod compete;
mod daily;
mod dialogue;
mod export;
mod glossary;
pub mod hearing;
mod help;
mod learning;
mod lesson;
pub mod listen;
mod names;
mod people;
mod play;
mod refusal;
mod snapshot;
pub mod speech;
mod system;

pub use answer::{
    Answer, GraphPicture, ListedMove, MoveList, MoveWorth, Pictured, QuotientOf, Script, Sequence,
    SheetPicture, ValueTable,
};
pub use coach::{Clue, Coach, Judgement, Reasoning, Refutation};
pub use compete::{Competition, Results};
pub use daily::Daily;
pub use dialogue::{Dialogue, Stake, Suggestions};
pub use export::{Export, Rows};
pub use glossary::GlossaryWord;
pub use help::{CommandHelp, GameRules, Help, Topic};
pub use learning::{Learning, Trained};
pub use lesson::{Ladder, Review, Teaching};
pub use names::Names;
pub use people::People;
pub use play::{
    Cause, Direction, Explore, Look, Play, QuickValue, SeenSquare, SquareHolds, WhichGame,
};
pub use refusal::{Refusal, UnfitValue};
pub use snapshot::{Activity, Mode, Snapshot, Style};
pub use system::{Effect, Storage, Work};

/// Any group of messages can be sent as it is.
#[derive(derive_more::From)]
pub enum Message {
    Play(Play),
    People(People),
    Look(Look),
    Explore(Explore),
    Teaching(Teaching),
    Review(Review),
    Ladder(Ladder),
    Coach(Coach),
    Daily(Daily),
    Answer(Answer),
    Script(Script),
    Competition(Competition),
    Export(Export),
    Learning(Learning),
    Help(Help),
    Dialogue(Dialogue),
    Storage(Storage),
    Work(Work),
    SpeechFault(speech::SpeechFault),
    /// A sound could not be played.
    #[from(skip)]
    NoSound,
    Listening(listen::Listening),
    Effect(Effect),
    Refused(Refusal),
}

/// Something that the board view wants to know, though the player has not asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Nimber,
    Moves,
    Maximal,
}

/// Why some messages were sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// They answer a line.
    Line,
    /// The greeting, or word of slow work. It answers no line, but `repeat` says it again.
    News,
    /// It is said in passing, and `repeat` skips it.
    Notice,
    /// They answer a query, and are not for the player.
    Query(Query),
}

/// Messages that are heard together.
pub struct Response {
    pub occasion: Occasion,
    pub messages: Vec<Message>,
    /// The state of play just after them.
    pub snapshot: Snapshot,
}
