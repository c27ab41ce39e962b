//! Changing who is playing. Each person has their own progress, game and settings.

use std::collections::BTreeMap;
use std::mem::replace;
use std::sync::Arc;

use super::autosave::Autosave;
use super::history::GameHistory;
use super::outbox::Outbox;
use super::{App, CommandResult};
use crate::message::{Effect, Help, Mode, Names, People, Play, Refusal, Snapshot};
use crate::player::{Actor, Game, Opponent, PersonName, Rivals, Seats, Side};
use crate::store::settings::{Key, Settings};
use crate::store::{Home, PlayerProgress, Roster, StoreError};
use crate::text::nearest;

/// What is in front of a player.
pub struct Desk {
    pub games: GameHistory,
    pub settings: Settings,
    pub default_game: Option<Game>,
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
    pub flags: Vec<(Key, String)>,
}

impl Players {
    /// At the prompt, whoever played last goes on. A piped run begins with nobody.
    pub fn open(
        home: Option<&Home>,
        is_prompt: bool,
        flags: &[(Key, String)],
        outbox: &Outbox,
    ) -> Self {
        let stored = home.map(Home::roster).transpose();
        let report = |error| outbox.report(is_prompt.then_some(error));
        let roster = stored.map_err(report).ok().flatten().unwrap_or_default();
        let latest = roster.latest.as_ref().and_then(|name| roster.find(name));
        let playing = latest.or(roster.names().next()).filter(|_| is_prompt).cloned();
        Self { roster, playing, flags: flags.to_vec(), ..Self::default() }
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
            stored.add_missing(&self.players.roster);
            self.players.roster = stored;
        }
        Ok(())
    }

    fn change_roster(&mut self, change: impl Fn(&mut Roster)) {
        let with_known = |roster: &mut Roster| {
            roster.add_missing(&self.players.roster);
            change(roster);
        };
        let stored = self.autosave.home_if_enabled().map(|home| home.change_roster(with_known));
        match stored.and_then(|stored| stored.map_err(|error| self.outbox.report([error])).ok()) {
            Some(stored) => self.players.roster = stored,
            None => change(&mut self.players.roster),
        }
        let now = self.published.get();
        let names = Arc::new(Names { players: self.players.names(), ..(*now.names).clone() });
        self.published.set(Snapshot { names, ..now });
    }

    /// Adds a name if it is new, and gives it as its owner did.
    fn enrol(&mut self, name: &PersonName, plays_next: bool) -> PersonName {
        self.change_roster(|roster| {
            roster.add(name);
            if plays_next {
                roster.latest = Some(name.clone());
            }
        });
        self.players.roster.find(name).unwrap_or(name).clone()
    }

    fn known_player(&mut self, name: &PersonName) -> Result<PersonName, Refusal> {
        self.refresh_roster()?;
        self.players.roster.find(name).cloned().ok_or_else(|| Refusal::NoPlayer(name.clone()))
    }

    /// The player whose name is nearly this one, which nobody has.
    pub fn player_like(&self, name: &PersonName) -> Option<PersonName> {
        let roster = Some(&self.players.roster).filter(|roster| roster.place(name).is_none())?;
        let keys: Vec<_> = roster.names().map(PersonName::key).collect();
        let key = nearest(&name.key(), keys.iter().map(String::as_str))?;
        roster.names().find(|known| known.key() == key).cloned()
    }

    pub(super) fn as_now_named(&self, rivals: Rivals) -> Rivals {
        let present = |name| self.players.roster.present_name(name);
        Rivals { own: rivals.own.map(present), friend: rivals.friend.map(present) }
    }

    pub fn rename_player(&mut self, old: &PersonName, new: &PersonName) -> CommandResult {
        let old = self.known_player(old)?;
        if old != *new && self.players.roster.place(new).is_some() {
            return Err(Refusal::NameTaken(new.clone()));
        }
        for name in self.players.roster.names().cloned().collect::<Vec<_>>() {
            let (old, new) = (old.clone(), new.clone());
            self.change_progress_of(&name, move |progress| progress.rename(&old, &new));
        }
        self.change_roster(|roster| roster.rename(&old, new));
        if self.player() == Some(&old) {
            self.players.playing = Some(new.clone());
        } else if let Some(absent) = self.players.absent.remove(&old.key()) {
            self.players.absent.insert(new.key(), absent);
        }
        self.change_names(|names| names.rename(&old, new));
        self.reply(People::Renamed { old, new: new.clone() })
    }

    /// Changes the names in the game in hand, if it is between two people.
    fn change_names(&mut self, change: impl FnOnce(&mut Rivals)) {
        if let Opponent::Human(seats) = &mut self.games.current_mut().opponent {
            change(&mut seats.names);
            self.store_game();
        }
    }

    /// Takes someone off the list. Nothing of theirs is erased.
    pub fn remove_player(&mut self, name: &PersonName) -> CommandResult {
        let name = self.known_player(name)?;
        if self.player() == Some(&name) {
            return Err(Refusal::PlayingNow(name));
        }
        self.change_roster(|roster| roster.remove(&name));
        self.reply(People::Removed(name))
    }

    pub fn tell_score_of(&mut self, name: &PersonName) -> CommandResult {
        let name = self.known_player(name)?;
        let progress = match self.players.absent.get(&name.key()) {
            _ if self.player() == Some(&name) => self.progress().clone(),
            Some(absent) => absent.autosave.progress.clone(),
            None => self.stored_progress(&name)?,
        };
        self.send(People::ScoreOf(name));
        self.reply(Play::Score(Box::new(progress)))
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
        let is_new = self.players.roster.place(name).is_none();
        let alike = self.player_like(name).filter(|_| !self.autosave.is_enabled);
        let name = self.enrol(name, true);
        let is_taking_over = self.player().is_none() && self.players.roster.place(&name) == Some(0);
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
        self.change_names(|names| _ = names.own.get_or_insert_with(|| name.clone()));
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

    /// A new player who listens must not be left in silence, nor be talked over.
    pub(super) fn keep_audible(&self, settings: &mut Settings, autosave: &Autosave) {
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

    /// A second person, who is named only if they already were.
    pub fn play_human(&mut self) -> CommandResult {
        let mut seats = self.game().opponent.seats().cloned().unwrap_or_default();
        seats.names.own = seats.names.own.or_else(|| self.player().cloned());
        let lacks_friend = seats.names.own.is_some() && seats.names.friend.is_none();
        self.set_opponent(Opponent::Human(seats))?;
        if lacks_friend { self.reply(People::HowToNameFriend) } else { Ok(()) }
    }

    /// A friend at another keyboard keeps their side, and does not become a player here.
    pub fn play_friend(&mut self, friend: &PersonName) -> CommandResult {
        let (own, away) = (self.player().cloned(), self.game().opponent.away());
        let is_distant = self.game().turn().is_some() && away.is_some();
        if own.as_ref() == Some(friend) {
            return Err(Refusal::OwnOpponent);
        } else if own.is_none() && !is_distant {
            return Err(Refusal::WhoAreYou);
        }
        self.refresh_roster()?;
        let friend = if is_distant { friend.clone() } else { self.enrol(friend, false) };
        self.name_recipient(&friend);
        self.set_opponent(Opponent::Human(Seats {
            names: Rivals { own, friend: Some(friend) },
            away,
        }))
    }

    /// The side that someone has in the game in hand.
    pub fn side_of(&self, name: &PersonName) -> Result<Side, Refusal> {
        let plays = |&side: &Side| match self.game().opponent.seats() {
            Some(seats) => seats.of(side) == Some(name),
            None => side == Side::Player && self.player() == Some(name),
        };
        let side = [Side::Player, Side::Opponent].into_iter().find(plays);
        side.ok_or_else(|| Refusal::NotSeated(name.clone()))
    }

    /// Between two friends, says who is meant by the "you" of what follows.
    pub(super) fn name_mover(&self) {
        if self.exploration().is_none() && self.game().opponent.rivals().is_some() {
            self.send(People::ToMove(Actor::new(
                self.game().side_to_move(),
                &self.game().opponent,
            )));
        }
    }
}
