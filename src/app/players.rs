//! Changing who is playing. Each person has their own progress, game and settings.

use std::collections::BTreeMap;
use std::mem::replace;
use std::sync::Arc;

use super::autosave::Autosave;
use super::history::GameHistory;
use super::outbox::Outbox;
use super::start::{fresh_game, read_settings};
use super::{App, CommandResult};
use crate::message::{Effect, Help, Mode, Names, People, Refusal, Snapshot};
use crate::player::{Game, Opponent, PersonName, Seats, Side};
use crate::store::settings::{Key, Settings};
use crate::store::{Home, PlayerProgress, Roster, StoreError};
use crate::text::nearest;

/// What is in front of a player.
struct Desk {
    games: GameHistory,
    settings: Settings,
    default_game: Option<Game>,
}

/// What the disk does not hold of someone who is not playing, as in a piped run or on a full disk.
struct Absent {
    autosave: Autosave,
    desk: Option<Desk>,
}

#[derive(Default)]
pub struct Players {
    roster: Roster,
    playing: Option<PersonName>,
    /// By the key of each name.
    absent: BTreeMap<String, Absent>,
    /// The settings that the run was started with, which hold for everyone.
    flags: Vec<(Key, String)>,
}

impl Players {
    /// At the prompt, whoever played last goes on. A piped run begins with nobody.
    pub fn open(options: &super::Options, outbox: &Outbox) -> Self {
        let stored = options.home.as_ref().map(Home::roster).transpose();
        let report = |error| outbox.report(options.prompt.then_some(error));
        let roster = stored.map_err(report).ok().flatten().unwrap_or_default();
        let latest = roster.latest.as_ref().and_then(|name| roster.find(name));
        let playing = latest.or(roster.names().next()).filter(|_| options.prompt).cloned();
        Self { roster, playing, flags: options.flags.clone(), ..Self::default() }
    }

    /// The home of whoever is playing.
    pub fn own(&self, home: &Home) -> Home {
        self.playing.as_ref().map_or(home.clone(), |name| home.of_player(&self.roster, name))
    }

    pub fn names(&self) -> Vec<String> {
        self.roster.names().map(PersonName::to_string).collect()
    }

    /// Who is playing, if it could be someone else.
    pub fn one_of_several(&self) -> Option<&PersonName> {
        self.playing.as_ref().filter(|_| self.roster.names().count() > 1)
    }

    pub fn is_behind(&self) -> bool {
        self.absent.values().any(|absent| absent.autosave.is_behind())
    }

    pub fn catch_up(&mut self) {
        self.absent.values_mut().for_each(|absent| absent.autosave.catch_up());
    }
}

impl App {
    pub fn player(&self) -> Option<&PersonName> {
        self.players.playing.as_ref()
    }

    /// Takes in the players that other instances have added. A piped run keeps those it began with.
    fn refresh_roster(&mut self) -> Result<(), StoreError> {
        let mut stored = self.home().map_or_else(|_| Ok(Roster::default()), Home::roster)?;
        if self.autosave.is_enabled {
            self.players.roster.names().for_each(|name| stored.add(name));
            self.players.roster = stored;
        }
        Ok(())
    }

    /// Adds a name if it is new, and gives it as its owner first did.
    fn enrol(&mut self, name: &PersonName, plays_next: bool) -> PersonName {
        let known = &self.players.roster;
        let change = |roster: &mut Roster| {
            known.names().chain([name]).for_each(|name| roster.add(name));
            if plays_next {
                roster.latest = Some(name.clone());
            }
        };
        let stored = self.autosave.home_if_enabled().map(|home| home.change_roster(change));
        match stored.and_then(|stored| stored.map_err(|error| self.outbox.report([error])).ok()) {
            Some(stored) => self.players.roster = stored,
            None => self.players.roster.add(name),
        }
        let now = self.published.get();
        let names = Arc::new(Names { players: self.players.names(), ..(*now.names).clone() });
        self.published.set(Snapshot { names, ..now });
        self.players.roster.find(name).unwrap_or(name).clone()
    }

    fn home_of(&self, name: &PersonName) -> Option<Home> {
        Some(self.home().ok()?.of_player(&self.players.roster, name))
    }

    fn stored_progress(&self, name: &PersonName) -> Result<PlayerProgress, StoreError> {
        self.home_of(name).map_or_else(|| Ok(PlayerProgress::default()), |home| home.progress())
    }

    /// Takes someone's things from where they are kept.
    fn fetch(&mut self, name: &PersonName) -> Absent {
        self.players.absent.remove(&name.key()).unwrap_or_else(|| {
            let mut autosave = Autosave::new(self.home_of(name), self.outbox.clone());
            let progress = self.stored_progress(name).map_err(|error| self.outbox.report([error]));
            autosave.progress = progress.unwrap_or_default();
            autosave.is_enabled = self.autosave.is_enabled;
            Absent { autosave, desk: None }
        })
    }

    /// Lets go of all that is on disk, so that another instance can take up the person's game.
    fn put_away(&mut self, name: &PersonName, absent: Absent) {
        if absent.autosave.home_if_enabled().is_none() || absent.autosave.is_behind() {
            self.players.absent.insert(name.key(), absent);
        }
    }

    /// A name that nobody here has, as from another computer's save, changes nothing.
    pub(super) fn change_progress_of(
        &mut self,
        name: &PersonName,
        change: impl Fn(&mut PlayerProgress) + Send + Sync + 'static,
    ) {
        if self.player() == Some(name) {
            self.autosave.change_progress(change);
        } else if self.players.roster.find(name).is_some() {
            let mut absent = self.fetch(name);
            absent.autosave.change_progress(change);
            self.put_away(name, absent);
        }
    }

    /// Everyone's progress, with `None` for a file that cannot be read.
    pub fn all_progress(&mut self) -> Result<Vec<(String, Option<PlayerProgress>)>, StoreError> {
        self.refresh_roster()?;
        let is_stored = self.autosave.home_if_enabled().is_some() && !self.autosave.is_behind();
        let unstored = |name: Option<&PersonName>| match name {
            _ if name == self.player() => Some(self.progress().clone()).filter(|progress| {
                !is_stored && (name.is_some() || *progress != PlayerProgress::default())
            }),
            _ => Some(self.players.absent.get(&name?.key())?.autosave.progress.clone()),
        };
        let row = |name: Option<&PersonName>| {
            let stored = || match name {
                Some(name) => self.stored_progress(name),
                None => self.home()?.progress(),
            };
            let progress = unstored(name).map_or_else(stored, Ok);
            let progress = progress.map_err(|error| self.outbox.report([error])).ok();
            (name.map(PersonName::to_string).unwrap_or_default(), progress)
        };
        let named: Vec<_> = self.players.roster.names().map(Some).map(row).collect();
        Ok(if named.is_empty() { vec![row(None)] } else { named })
    }

    pub fn list_players(&mut self) -> CommandResult {
        self.refresh_roster()?;
        let names = self.players.roster.names().cloned().collect();
        self.reply(People::List { names, playing: self.player().cloned() })
    }

    /// With a friend, the two then play each other.
    pub fn set_player(&mut self, name: &PersonName, friend: Option<&PersonName>) -> CommandResult {
        if friend == Some(name) {
            return Err(Refusal::OwnOpponent);
        }
        self.refresh_roster()?;
        let is_new = self.players.roster.find(name).is_none();
        let keys: Vec<_> = self.players.roster.names().map(PersonName::key).collect();
        let alike = nearest(&name.key(), keys.iter().map(String::as_str))
            .and_then(|key| self.players.roster.names().find(|known| known.key() == key))
            .map(PersonName::to_string);
        let name = self.enrol(name, true);
        let is_taking_over = self.player().is_none() && self.players.roster.is_first(&name);
        let is_changing = !is_taking_over && self.player() != Some(&name);
        if is_taking_over {
            self.take_over(&name);
        } else if is_changing {
            self.change_to(&name, is_new);
        }
        self.send(match (is_new, is_taking_over) {
            (true, true) => People::Named(name),
            (true, false) => People::Welcomed { name, alike },
            (false, _) => People::Playing(name),
        });
        if is_new && !self.autosave.is_enabled {
            self.send(People::NotStored);
        }
        match friend {
            Some(friend) => {
                // Choosing the opponent says how things stand only where the computer was to move.
                let is_unsaid = self.exploration().is_none() && !self.game().awaits_policy();
                self.play_friend(friend)?;
                if is_unsaid { self.reply_standing() } else { Ok(()) }
            }
            None if is_changing => self.show_desk(is_new),
            None => Ok(()),
        }
    }

    /// Gives a name to the player who had none.
    fn take_over(&mut self, name: &PersonName) {
        // A piped run has read no progress so far.
        if !self.autosave.is_enabled && *self.progress() == PlayerProgress::default() {
            self.autosave.progress = self.fetch(name).autosave.progress;
        }
        self.players.playing = Some(name.clone());
        if self.game().opponent == Opponent::HUMAN {
            self.games.current_mut().opponent = self.seated(Opponent::HUMAN);
            self.store_game();
        }
    }

    fn change_to(&mut self, name: &PersonName, is_new: bool) {
        self.store_unsaved();
        let Absent { mut autosave, desk } = self.fetch(name);
        let Desk { games, settings, default_game } =
            desk.unwrap_or_else(|| self.open_desk(&mut autosave, is_new));
        self.adjust_devices(&settings);
        self.draws_piles = self.autosave.is_enabled && settings.starts_at_random();
        let desk = Some(Desk {
            games: replace(&mut self.games, games),
            settings: replace(&mut self.settings, settings),
            default_game: replace(&mut self.default_game, default_game),
        });
        let autosave = replace(&mut self.autosave, autosave);
        if let Some(last) = self.players.playing.replace(name.clone()) {
            self.put_away(&last, Absent { autosave, desk });
        }
        // The tour that was under way stays in its own player's progress.
        self.stored_tour = None;
        self.feats.clear();
        self.coaching = Default::default();
        self.set_mode(Mode::Playing);
    }

    /// As a new run would for this person.
    fn open_desk(&self, autosave: &mut Autosave, is_new: bool) -> Desk {
        let home = autosave.home.as_ref();
        let mut settings = read_settings(home, &self.players.flags, &self.host, &self.outbox);
        settings.take(&self.settings, |key| !key.is_personal());
        if is_new {
            self.keep_audible(&mut settings, autosave);
        }
        let resumed = autosave.is_enabled.then(|| autosave.enable(true, &self.host)).flatten();
        let is_resumed = resumed.is_some();
        let game = resumed.unwrap_or_else(|| {
            let stored = autosave.is_enabled.then_some(&settings);
            fresh_game(stored, autosave, &self.host, self.game().next_dice().seed())
        });
        autosave.journal.iter_mut().for_each(|journal| journal.begin(&game));
        let default_game = (!is_resumed).then(|| game.clone());
        Desk { games: GameHistory::new(game), settings, default_game }
    }

    /// A new player who listens must not be left in silence, nor be talked over.
    fn keep_audible(&self, settings: &mut Settings, autosave: &Autosave) {
        let is_flag = |key| self.players.flags.iter().any(|(flag, _)| *flag == key);
        for key in [Key::Speech, Key::Sounds] {
            if !is_flag(key) && settings.get(key) != self.settings.get(key) {
                settings.take(&self.settings, |other| other == key);
                self.outbox.report(autosave.store_setting(key, settings).err());
            }
        }
    }

    fn adjust_devices(&self, next: &Settings) {
        let now = &self.settings;
        let effects = [
            (next.voice != now.voice).then(|| Effect::Voice(next.voice.clone())),
            (next.speech != now.speech).then_some(Effect::Speech(Some(next.speech))),
            (next.sounds != now.sounds).then_some(Effect::Sounds(next.sounds)),
            (next.echo != now.echo).then_some(Effect::Echo(next.echo)),
        ];
        effects.into_iter().flatten().for_each(|effect| self.send(effect));
    }

    /// Says where the person had got to.
    fn show_desk(&mut self, is_new: bool) -> CommandResult {
        if self.resume_tour() {
            return Ok(());
        }
        self.open_game()?;
        if is_new {
            self.send_how_to_move();
            self.send(Help::TourOffered);
        }
        Ok(())
    }

    /// Puts the player's own name to a game between two people who have none.
    fn seated(&self, opponent: Opponent) -> Opponent {
        match opponent == Opponent::HUMAN {
            true => Opponent::Human(Seats([self.player().cloned(), None])),
            false => opponent,
        }
    }

    /// A second person at the keyboard, who is named only if they already were.
    pub fn play_human(&mut self) -> CommandResult {
        let own = Some(self.game().opponent.clone()).filter(Opponent::is_human);
        let opponent = self.seated(own.unwrap_or(Opponent::HUMAN));
        let lacks_friend = matches!(&opponent, Opponent::Human(seats)
            if seats.of(Side::Player).is_some() && seats.of(Side::Opponent).is_none());
        self.set_opponent(opponent)?;
        if lacks_friend { self.reply(People::HowToNameFriend) } else { Ok(()) }
    }

    pub fn play_friend(&mut self, friend: &PersonName) -> CommandResult {
        let own = self.player().ok_or(Refusal::WhoAreYou)?.clone();
        if own == *friend {
            return Err(Refusal::OwnOpponent);
        }
        self.refresh_roster()?;
        let friend = self.enrol(friend, false);
        self.set_opponent(Opponent::Human(Seats([Some(own), Some(friend)])))
    }
}
