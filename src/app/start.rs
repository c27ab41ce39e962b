//! The start of a run, with its settings and a fresh or resumed game.

use std::sync::Arc;

use super::autosave::Autosave;
use super::history::GameHistory;
use super::memories::Memories;
use super::outbox::{Outbox, SharedSnapshot};
use super::players::Players;
use super::{App, Listener, snapshot};
use crate::english::to_notation;
use crate::game::{Part, Position, Rule};
use crate::machine::{Files, system};
use crate::message::{Help, Ladder, Mode, Names, People, Pictured, Play, Refusal, Storage};
use crate::player::{Dice, Game, Level, Opponent, Side};
use crate::script::{Host, ScriptSources};
use crate::solver::{Budget, Solver};
use crate::store::Home;
use crate::store::export::Labels;
use crate::store::settings::{Key, Settings};
use crate::text::{fold, nearest, unquote};

/// Each use of the seed has its own stream of random numbers, so that none disturbs another.
const GAMES: u64 = 0;
const QUERIES: u64 = 1;
const SCRIPTS: u64 = 2;
const PILES: u64 = 3;

/// The words for an exported plot. They are handed in, since nothing here makes a sentence.
pub type PlotLabels = fn(Pictured) -> Labels;

#[derive(Clone)]
pub struct Options {
    /// What typed paths lead to.
    pub files: Files,
    pub home: Option<Home>,
    pub seed: Option<u64>,
    /// Only the prompt autosaves, resumes, stores settings, pauses or uses a stored default game.
    pub prompt: bool,
    pub json: bool,
    /// Settings that override the stored ones.
    pub flags: Vec<(Key, String)>,
    pub plot_labels: PlotLabels,
    pub listener: Option<Arc<dyn Listener>>,
}

impl Options {
    /// For a run that is piped, unseeded and has no folder.
    pub fn new(plot_labels: PlotLabels) -> Self {
        Self {
            files: system::files(),
            home: None,
            seed: None,
            prompt: false,
            json: false,
            flags: Vec::new(),
            plot_labels,
            listener: None,
        }
    }
}

pub(super) fn find_opponent(host: &Host, name: &str) -> Result<Opponent, Refusal> {
    let name = unquote(name);
    if let Some(built_in) = Opponent::built_in(fold(name).trim_end_matches('.')) {
        return Ok(built_in);
    }
    let policy = host.policy(name).map_err(|error| {
        let names = Level::ALL.map(Level::name).into_iter().chain([Opponent::HUMAN.name()]);
        match nearest(&fold(name), names) {
            Some(nearest) if error.is_not_found() => {
                Refusal::UnknownOpponent { word: name.into(), nearest }
            }
            _ => error.into(),
        }
    })?;
    Ok(Opponent::script(policy.address()))
}

fn playable(host: &Host, text: &str) -> Option<Position> {
    Position::parse(&to_notation(text), host)
        .ok()
        .filter(|position| matches!(position.is_over(), Ok(false)))
}

pub(super) fn read_settings(
    home: Option<&Home>,
    flags: &[(Key, String)],
    host: &Host,
    outbox: &Outbox,
) -> Settings {
    let mut settings = Settings::default();
    let has_rules =
        |start: &str| home.is_some_and(|home| matches!(home.start_rules(start), Ok(Some(_))));
    let usable = |key, settings: &Settings| match key {
        Key::Opponent => find_opponent(host, &settings.opponent).is_ok(),
        // A stored script is only looked for here. `fresh_game` loads it, and only at the prompt.
        Key::Start => {
            settings.starts_at_random()
                || has_rules(&settings.start)
                || playable(host, &settings.start).is_some()
        }
        _ => true,
    };
    match home.map(|home| home.read_settings(&mut settings, usable)) {
        Some(Ok(bad)) => outbox.send(Storage::BadLines(bad)),
        Some(Err(error)) => outbox.send(Storage::Trouble(error)),
        None => {}
    }
    for (key, value) in flags {
        settings.set(*key, value);
    }
    settings
}

pub(super) fn fresh_game(
    stored: Option<&Settings>,
    autosave: &Autosave,
    host: &Host,
    seed: u64,
) -> Game {
    let opponent = stored.and_then(|stored| find_opponent(host, &stored.opponent).ok());
    let start = stored.and_then(|stored| {
        if stored.starts_at_random() {
            return Some(Dice::new(seed, PILES).nim(Rule::Misere));
        }
        let kept = autosave.home.as_ref().map(|home| home.stored_start(&stored.start, host));
        let kept =
            kept.and_then(|kept| kept.map_err(|error| autosave.outbox.report([error])).ok()?);
        kept.or_else(|| playable(host, &stored.start))
    });
    Game::unfinished(
        start.unwrap_or_else(|| Position::single(Part::nim(vec![3, 5, 7]), Rule::Misere)),
        Side::Player,
        opponent.unwrap_or(Opponent::Level(Level::Medium)),
        Dice::new(seed, GAMES).seed(),
    )
}

impl App {
    /// What went wrong with the user's files is left in the outbox, and at the prompt a greeting.
    pub fn start(options: &Options) -> Self {
        let seed = options.seed.unwrap_or_else(system::fresh_seed);
        let (defaults, outbox) = (Settings::default(), Outbox::default());
        let solver = Solver::new(Budget { memory: defaults.memory << 20, threads: 1 });
        let folder = options.home.as_ref().map(Home::scripts);
        let (sources, printer) =
            (ScriptSources { files: options.files.clone(), folder }, outbox.clone());
        let script_seed = Dice::new(seed, SCRIPTS).seed();
        let host = Host::new(solver.clone(), sources, script_seed, defaults.script);
        host.print_to(move |line| printer.print(line));
        let memories = Memories::new(options.home.clone(), outbox.clone());
        let reader = memories.clone();
        host.read_memories_with(move |address| reader.stored(address));
        let players = Players::open(options, &outbox);
        let own = options.home.as_ref().map(|home| players.own(home));
        let settings = read_settings(own.as_ref(), &options.flags, &host, &outbox);
        solver.set_budget(settings.budget());
        host.set_limits(settings.script);

        let mut autosave = Autosave::new(own, outbox.clone());
        let resumed = options.prompt.then(|| autosave.enable(options.seed.is_none(), &host));
        let resumed = resumed.flatten();
        let is_resumed = resumed.is_some();
        let game = resumed.unwrap_or_else(|| {
            fresh_game(options.prompt.then_some(&settings), &autosave, &host, seed)
        });
        autosave.journal.iter_mut().for_each(|journal| journal.begin(&game));

        let (files, home) = (options.files.clone(), options.home.clone());
        let names = Arc::new(Names { host: host.clone(), files, home, players: players.names() });
        let mut app = Self {
            published: SharedSnapshot::new(snapshot(&game, &Mode::Playing, &settings, names)),
            dice: Dice::new(seed, QUERIES),
            files: options.files.clone(),
            maximal: None,
            wants_data: options.json,
            plot_labels: options.plot_labels,
            listener: options.listener.clone(),
            default_game: (!is_resumed).then(|| game.clone()),
            stored_tour: None,
            games: GameHistory::new(game),
            mode: Mode::Playing,
            erasures_in_mode: Default::default(),
            draws_piles: options.prompt && settings.starts_at_random(),
            coaching: Default::default(),
            feats: Vec::new(),
            replayed: None,
            players,
            solver,
            host,
            memories,
            outbox,
            settings,
            autosave,
        };
        app.publish();
        app.players
            .one_of_several()
            .into_iter()
            .for_each(|name| app.send(People::Playing(name.clone())));
        // A seeded run resumes nothing, so that the same lines get the same answers.
        if options.prompt && !(options.seed.is_none() && app.resume_tour()) {
            app.greet();
        }
        app
    }

    fn greet(&self) {
        if self.default_game.is_none() {
            self.send(match self.game().turn() {
                Some(_) => Play::Resumed { moves: self.game().events().len() },
                None => Play::SeriesResumed,
            });
        }
        if self.game().turn().is_none() {
            return self.send(Play::WhatNext(self.game().series(), self.game().opponent.clone()));
        }
        self.send(Play::Opening(self.game().clone()));
        self.check_opponent();
        if self.game().awaits_policy() {
            return self.send(Play::ComputerNext(self.position().clone()));
        }
        self.send(Play::standing(self.game()));
        if self.game().is_puzzle() {
            return;
        }
        self.send_how_to_move();
        // The player's name has taken the place of an offer.
        if self.players.one_of_several().is_some() {
            return;
        }
        let ladder = &self.progress().ladder;
        match ladder.won().next().and(ladder.next()) {
            Some(_) => self.send(Ladder::Offered(ladder.clone())),
            None => self.send(Help::TourOffered),
        }
    }
}
