//! The score, and progress in drills and on the ladder, which every instance adds to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Home, StoreError};
use crate::player::{PersonName, Score, Side};
use crate::tutor::{DailyProgress, Drill, DrillProgress, LadderProgress, TourPlace};

/// Each format only adds fields to the last, which opens with them empty. It has its own number so
/// that an earlier release, which would drop those fields, leaves the file alone.
const VERSION: u64 = 3;
const FILE: &str = "progress.json";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerProgress {
    #[serde(flatten)]
    pub score: Score,
    /// In misère Nim.
    pub drill: DrillProgress,
    /// In other games, by name.
    #[serde(default)]
    pub drills: BTreeMap<String, DrillProgress>,
    #[serde(default)]
    pub ladder: LadderProgress,
    /// The tour that is under way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tour: Option<TourPlace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyProgress>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sent: Vec<SentGame>,
}

/// A game that was shared with a friend, whose move has not come back yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentGame {
    pub position: String,
    /// The friend's.
    pub side: Side,
    pub friend: Option<PersonName>,
}

impl PlayerProgress {
    pub fn rename(&mut self, old: &PersonName, new: &PersonName) {
        self.score.rename(old, new);
        let friends = self.sent.iter_mut().filter_map(|sent| sent.friend.as_mut());
        friends.filter(|name| *name == old).for_each(|name| *name = new.clone());
    }

    pub fn drill_of(&self, drill: &Drill) -> DrillProgress {
        let kept = drill.name().map_or(Some(&self.drill), |name| self.drills.get(&name));
        kept.cloned().unwrap_or_default()
    }

    pub fn drill_of_mut(&mut self, drill: &Drill) -> &mut DrillProgress {
        drill.name().map_or(&mut self.drill, |name| self.drills.entry(name).or_default())
    }
}

impl Home {
    pub fn progress(&self) -> Result<PlayerProgress, StoreError> {
        Ok(self.read_json(&self.own_data().join(FILE), VERSION)?.unwrap_or_default())
    }

    /// Changes what is on disk now, not what was there at the start, so that no instance undoes
    /// another's games.
    pub fn change_progress(
        &self,
        change: impl FnOnce(&mut PlayerProgress),
    ) -> Result<PlayerProgress, StoreError> {
        let path = self.own_data().join(FILE);
        let _lock = self.lock(&path)?;
        let mut progress = self.progress()?;
        change(&mut progress);
        let mut stored = json!(progress);
        stored["version"] = VERSION.into();
        self.replace(&path, &format!("{stored:#}\n"))?;
        Ok(progress)
    }
}
