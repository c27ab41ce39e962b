//! What is going on: the game, exploring or a lesson, and the outbox for messages about it.

mod autosave;
mod coach;
mod daily;
mod drill;
mod erasure;
mod explore;
mod forfeit;
mod history;
mod ladder;
mod learning;
mod lesson;
mod listener;
mod memories;
mod new_game;
mod outbox;
mod play;
mod players;
mod replay;
mod result;
mod saves;
mod sharing;
mod start;
mod tournament;

pub use coach::LAST_CLUE;
pub use drill::Guess;
pub use listener::{ListenRequest, Listener};
pub use new_game::{Setup, Start};
pub use outbox::{Outbox, SharedSnapshot};
pub use replay::Seek;
pub use start::{Options, PlotLabels};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::english::Arguments;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{DoubtfulNotation, Position};
use crate::machine::Files;
use crate::message::{
    Activity, Answer, Message, Mode, Names, Refusal, Script, Snapshot, Storage, Style,
};
use crate::player::{Dice, Exploration, Feat, Game, Opponent};
use crate::script::{Host, bundled_source};
use crate::solver::Solver;
use crate::store::export::ExportFile;
use crate::store::settings::{Key, Settings};
use crate::store::{Home, PlayerProgress, StoreError};
use crate::text::{split_parentheses, typed_path, unquote};
use crate::tutor::TourPlace;
use autosave::Autosave;
use coach::Coaching;
use erasure::ErasureCount;
use history::GameHistory;
use memories::Memories;
use players::Players;

/// How a command ends. What it has to say is in the outbox.
pub type CommandResult = Result<(), Refusal>;

pub struct App {
    pub solver: Solver,
    pub host: Host,
    pub files: Files,
    pub memories: Memories,
    pub outbox: Outbox,
    pub published: SharedSnapshot,
    /// For drills, matches and audits, so that they leave the game's own randomness alone.
    pub dice: Dice,
    /// The list that `pick` chooses from.
    pub maximal: Option<(BoardKind, Vec<Shape>)>,
    /// Is the output JSON? That carries values which the text leaves out.
    pub wants_data: bool,
    pub plot_labels: PlotLabels,
    pub listener: Option<Arc<dyn Listener>>,
    settings: Settings,
    pub autosave: Autosave,
    players: Players,
    games: GameHistory,
    mode: Mode,
    erasures_in_mode: ErasureCount,
    coaching: Coaching,
    /// Does a bare `new` draw fresh piles? A stored `start random` counts only at the prompt.
    draws_piles: bool,
    /// The feats of the last win, until they are announced.
    feats: Vec<Feat>,
    /// How many moves into the game a review is. It is stale outside the explorer, so read it
    /// with `App::replayed`.
    replayed: Option<usize>,
    /// The place in a tour that this run stored last.
    stored_tour: Option<TourPlace>,
    /// The game that this run began with, unless it was resumed. Nobody has set it up.
    default_game: Option<Game>,
}

impl App {
    pub fn send(&self, message: impl Into<Message>) {
        self.outbox.send(message);
    }

    /// Sends the last message of a command that has succeeded.
    pub fn reply(&self, message: impl Into<Message>) -> CommandResult {
        self.send(message);
        Ok(())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The game, even while it is set aside.
    pub fn game(&self) -> &Game {
        self.games.current()
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn exploration(&self) -> Option<&Exploration> {
        self.mode.exploration()
    }

    pub fn position(&self) -> &Position {
        self.exploration().map_or_else(|| self.game().position(), Exploration::position)
    }

    pub fn home(&self) -> Result<&Home, StoreError> {
        self.autosave.home.as_ref().ok_or(StoreError::NoHome)
    }

    /// The file that a typed path means.
    pub fn path(&self, typed: &str) -> PathBuf {
        typed_path(&*self.files, typed)
    }

    /// Starts a table or a picture at a typed path.
    pub fn export(&self, typed: &str) -> Result<ExportFile, StoreError> {
        ExportFile::open(self.files.clone(), self.path(typed), self.solver.control().clone())
    }

    pub fn progress(&self) -> &PlayerProgress {
        &self.autosave.progress
    }

    /// Says how some notation was read, if its writer could have meant something else.
    pub fn say_how_read(&self, arguments: &Arguments) {
        let doubt = DoubtfulNotation::find(
            &arguments.typed_position,
            arguments.position().unwrap_or_default(),
        );
        doubt.into_iter().for_each(|doubt| self.send(Answer::ReadAs(doubt)));
    }

    /// A level, `human` or a script that can play.
    pub fn find_opponent(&self, name: &str) -> Result<Opponent, Refusal> {
        self.mention_copy(unquote(name));
        start::find_opponent(&self.host, name)
    }

    /// Someone who edits a copy and then leaves off its ending would test the wrong script.
    pub fn mention_copy(&self, name: &str) {
        let name = split_parentheses(name).map_or(name, |(name, _)| name);
        if bundled_source(name).is_some()
            && !name.contains('.')
            && self.files.is_file(&Path::new(name).with_extension("rhai"))
        {
            self.send(Script::NotTheCopy(name.into()));
        }
    }

    /// Puts new settings to work, and says so. At the prompt, the changed one is stored.
    pub fn apply(&mut self, settings: Settings, key: Key) {
        self.solver.set_budget(settings.budget());
        self.host.set_limits(settings.script);
        self.settings = settings.clone();
        if key == Key::Start {
            self.draws_piles = settings.starts_at_random();
        }
        self.publish();
        let stored = self.autosave.store_setting(key, &settings);
        self.send(Storage::SettingChanged { settings, key, stored });
    }

    /// Stores the game and its result. Nothing is confirmed to the player before this.
    fn store_game(&mut self) {
        self.autosave.store_game(self.games.current());
        self.count_result();
        self.publish();
    }

    /// Is there something that could not be stored, as on a full disk?
    pub fn has_unsaved(&self) -> bool {
        self.autosave.is_behind() || self.memories.is_behind() || self.players.is_behind()
    }

    pub fn store_unsaved(&mut self) {
        self.autosave.catch_up();
        self.memories.catch_up();
        self.players.catch_up();
    }

    /// The last try, at the end of a run. It says so if something is lost.
    pub fn store_before_leaving(&mut self) {
        self.store_unsaved();
        if self.autosave.is_enabled && self.has_unsaved() {
            self.send(Storage::LeftUnsaved);
        }
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.erasures_in_mode = ErasureCount::default();
        self.store_tour();
        self.publish();
    }

    /// Lets other threads, and scripts, see the present state.
    fn publish(&self) {
        self.position().lay_out();
        // `history` tells the start, and may run no script.
        self.game().start().outline();
        let faults = self.position().parts().iter().filter_map(|part| part.appearance().fault());
        faults.for_each(|fault| self.outbox.report_layout(fault));
        self.host.set_current(self.position());
        let now = snapshot(self.game(), &self.mode, &self.settings, self.published.get().names);
        self.published.set(Snapshot { is_replaying: self.replayed().is_some(), ..now });
    }
}

fn snapshot(game: &Game, mode: &Mode, settings: &Settings, names: Arc<Names>) -> Snapshot {
    let style =
        Style { brief: settings.brief, pictures: settings.pictures, letters: settings.letters };
    Snapshot {
        game: game.clone(),
        mode: mode.clone(),
        activity: Activity::Idle,
        style,
        is_speech_off: settings.speech == crate::store::settings::SoundMode::Off,
        is_replaying: false,
        names,
        question: None,
    }
}
