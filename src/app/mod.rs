//! What is going on: the game, exploring, lessons, undo, paging and work in the background.

mod explore;
mod keeper;
mod lesson;
mod play;
mod start;
mod study;
mod table;
mod watch;

pub use lesson::Guess;
pub use start::Options;
pub use study::Study;
pub use watch::{Desk, MOMENT, Watch};

use std::path::Path;

use crate::game::Position;
use crate::game::shape::{BoardKind, Shape};
use crate::player::{Dice, Game, Opponent};
use crate::reply::{self, Refusal, Reply, Style};
use crate::script::{Host, bundled_source};
use crate::solver::Solver;
use crate::store::settings::{Key, Settings};
use crate::store::{Home, Progress, StoreError};
use crate::text::unquote;
use keeper::Keeper;
use lesson::Lesson;
use table::Table;

pub type Answered = Result<Reply, Refusal>;

pub struct App {
    pub solver: Solver,
    pub host: Host,
    pub watch: Watch,
    /// For drills, matches and audits, so that they leave the game's own randomness alone.
    pub dice: Dice,
    /// The list that `pick` chooses from.
    pub maximal: Option<(BoardKind, Vec<Shape>)>,
    /// The lines so far of an unfinished `eval`.
    pub code: Option<String>,
    /// Is a program reading, which needs values that the text keeps to itself?
    pub wants_data: bool,
    settings: Settings,
    keeper: Keeper,
    table: Table,
    study: Option<Study>,
    lesson: Option<Lesson>,
}

impl App {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn style(&self) -> Style {
        Style { brief: self.settings.brief, pictures: self.settings.pictures }
    }

    /// The game, even while it is set aside.
    pub fn game(&self) -> &Game {
        self.table.game()
    }

    pub fn study(&self) -> Option<&Study> {
        self.study.as_ref()
    }

    pub fn position(&self) -> &Position {
        self.study().map_or_else(|| self.game().position(), Study::position)
    }

    /// May the current position's values be said unasked?
    pub fn is_open(&self) -> bool {
        self.study.is_some() && !self.lesson.as_ref().is_some_and(Lesson::hides_values)
    }

    pub fn home(&self) -> Result<&Home, StoreError> {
        self.keeper.home.as_ref().ok_or(StoreError::NoHome)
    }

    pub fn progress(&self) -> &Progress {
        &self.keeper.progress
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress)) {
        let notice = self.keeper.change_progress(change);
        self.watch.tell(notice);
    }

    /// A level, `human` or a script that can play.
    pub fn find_opponent(&self, name: &str) -> Result<Opponent, Refusal> {
        self.mention_copy(unquote(name));
        start::find_opponent(&self.host, name)
    }

    /// Someone who edits a copy and then leaves off its ending would test the wrong script.
    pub fn mention_copy(&self, name: &str) {
        if bundled_source(name).is_some()
            && !name.contains('.')
            && Path::new(name).with_extension("rhai").is_file()
        {
            self.watch.tell(reply::scripts::not_the_copy(name));
        }
    }

    /// Puts new settings to work, and says so. At the prompt, the changed one is stored.
    pub fn apply(&mut self, settings: Settings, key: Key) -> Reply {
        self.solver.set_budget(settings.budget());
        self.host.set_limits(settings.script);
        let (kept, notice) = self.keeper.store_setting(key, &settings);
        self.settings = settings;
        self.publish();
        reply::keep::changed(&self.settings, key, kept) + notice
    }

    /// Stores the game and its result. Nothing is confirmed to the player before this.
    fn commit(&mut self) {
        let notice = self.keeper.store_game(self.table.game());
        self.watch.tell(notice);
        if let Some(changes) = self.table.settle() {
            self.change_progress(|progress| {
                changes.iter().for_each(|(finish, change)| progress.score.add(finish, *change));
            });
        }
        self.publish();
    }

    /// Lets other threads, and scripts, see the present state.
    fn publish(&self) {
        self.host.set_current(self.position());
        self.watch.show(Desk {
            game: self.game().clone(),
            study: self.study.clone(),
            in_lesson: self.lesson.is_some(),
            style: self.style(),
        });
    }
}
