//! The people who play on this computer, and the folder of each.

use serde::{Deserialize, Serialize};

use super::file::VERSION;
use super::{Home, StoreError};
use crate::player::PersonName;

const FILE: &str = "players.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Member {
    name: PersonName,
    /// Their folder is named after this, so that renaming moves no file.
    joined_as: PersonName,
    /// They are not listed, but their files are kept.
    is_removed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    /// The first has the files that were there before anyone gave a name.
    players: Vec<Member>,
    /// Who is playing at the next start.
    pub latest: Option<PersonName>,
}

impl Roster {
    pub fn names(&self) -> impl Iterator<Item = &PersonName> {
        self.players.iter().filter(|member| !member.is_removed).map(|member| &member.name)
    }

    /// The name as its owner gave it.
    pub fn find(&self, name: &PersonName) -> Option<&PersonName> {
        self.names().find(|known| *known == name)
    }

    /// Where someone is in the list, even if they were removed.
    pub fn place(&self, name: &PersonName) -> Option<usize> {
        self.players.iter().position(|member| member.name == *name)
    }

    /// What someone is called now. A stored game may have the name that they joined with.
    pub fn present_name(&self, name: PersonName) -> PersonName {
        let renamed = self.players.iter().find(|member| member.joined_as == name);
        renamed.filter(|_| self.place(&name).is_none()).map_or(name, |member| member.name.clone())
    }

    /// Someone who was removed comes back.
    pub fn add(&mut self, name: &PersonName) {
        match self.place(name) {
            Some(place) => self.players[place].is_removed = false,
            None => {
                let (name, joined_as) = (name.clone(), name.clone());
                self.players.push(Member { name, joined_as, is_removed: false });
            }
        }
    }

    /// Adds those of another list who could not be stored.
    pub fn add_missing(&mut self, other: &Self) {
        for member in &other.players {
            let is_same = |it: &Member| it.joined_as == member.joined_as || it.name == member.name;
            if !self.players.iter().any(is_same) {
                self.players.push(member.clone());
            }
        }
    }

    pub fn remove(&mut self, name: &PersonName) {
        self.place(name).into_iter().for_each(|place| self.players[place].is_removed = true);
    }

    pub fn rename(&mut self, old: &PersonName, new: &PersonName) {
        let names = self.players.iter_mut().map(|member| &mut member.name).chain(&mut self.latest);
        names.filter(|name| *name == old).for_each(|name| *name = new.clone());
    }

    /// `None` for the first player. With the prefix, no folder is a Windows device, as "Con" would be.
    fn folder(&self, name: &PersonName) -> Option<String> {
        let Some(place) = self.place(name) else { return Some(format!("player-{}", name.key())) };
        let joined_as = &self.players[place].joined_as;
        let namesakes = self.players[..place].iter().filter(|it| it.joined_as == *joined_as);
        (place > 0).then(|| format!("player-{}{}", joined_as.key(), "+".repeat(namesakes.count())))
    }
}

impl Home {
    pub fn roster(&self) -> Result<Roster, StoreError> {
        Ok(self.read_json(&self.data.join(FILE), VERSION)?.unwrap_or_default())
    }

    /// Changes what is on disk now, so that no instance drops another's players.
    pub fn change_roster(&self, change: impl FnOnce(&mut Roster)) -> Result<Roster, StoreError> {
        let path = self.data.join(FILE);
        let _lock = self.lock(&path)?;
        let mut roster = self.roster()?;
        change(&mut roster);
        let mut stored = serde_json::json!(roster);
        stored["version"] = VERSION.into();
        self.replace_bounded(&path, &format!("{stored:#}\n"))?;
        Ok(roster)
    }

    /// The same home, with this person's own settings, progress and running games.
    pub fn of_player(&self, roster: &Roster, name: &PersonName) -> Self {
        let player = roster.folder(name).map(|folder| self.data.join("players").join(folder));
        Self { player, ..self.clone() }
    }
}
