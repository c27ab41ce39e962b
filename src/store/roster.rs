//! The people who play on this computer, and the folder of each.

use serde::{Deserialize, Serialize};

use super::file::VERSION;
use super::{Home, StoreError};
use crate::player::PersonName;

const FILE: &str = "players.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    /// The first player has the files that were there before anyone gave a name.
    first: Option<PersonName>,
    others: Vec<PersonName>,
    /// Who is playing at the next start.
    pub latest: Option<PersonName>,
}

impl Roster {
    pub fn names(&self) -> impl Iterator<Item = &PersonName> {
        self.first.iter().chain(&self.others)
    }

    /// The name as its owner first gave it.
    pub fn find(&self, name: &PersonName) -> Option<&PersonName> {
        self.names().find(|known| *known == name)
    }

    pub fn add(&mut self, name: &PersonName) {
        match (&self.first, self.find(name)) {
            (_, Some(_)) => {}
            (None, None) => self.first = Some(name.clone()),
            (Some(_), None) => self.others.push(name.clone()),
        }
    }

    pub fn is_first(&self, name: &PersonName) -> bool {
        self.first.as_ref() == Some(name)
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
        // With the prefix, no name is a Windows device, as "Con" would be.
        let folder = || self.data.join("players").join(format!("player-{}", name.key()));
        Self { player: (!roster.is_first(name)).then(folder), ..self.clone() }
    }
}
