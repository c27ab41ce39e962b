//! The score and drill progress, which every instance adds to.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::file::{self, Lock, VERSION};
use super::{Home, StoreError};
use crate::player::Score;
use crate::text::{MAX_FILE, decode};
use crate::tutor::DrillProgress;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub score: Score,
    pub drill: DrillProgress,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u64,
    #[serde(flatten)]
    progress: &'a Progress,
}

impl Home {
    fn progress_path(&self) -> PathBuf {
        self.data.join("progress.json")
    }

    pub fn progress(&self) -> Result<Progress, StoreError> {
        let path = self.progress_path();
        let Some(bytes) = file::read(&path, MAX_FILE)? else { return Ok(Progress::default()) };
        let damaged = |_| StoreError::Damaged(path.clone());
        let value = serde_json::from_str(&decode(&bytes)).map_err(damaged)?;
        file::check_version(&path, &value)?;
        serde_json::from_value(value).map_err(damaged)
    }

    /// Changes what is on disk now, not what was there at the start, so that no instance undoes
    /// another's games.
    pub fn change_progress(
        &self,
        change: impl FnOnce(&mut Progress),
    ) -> Result<Progress, StoreError> {
        let path = self.progress_path();
        let _lock = Lock::on(&path)?;
        let mut progress = self.progress()?;
        change(&mut progress);
        file::replace(&path, |out| {
            serde_json::to_writer_pretty(
                &mut *out,
                &Versioned { version: VERSION, progress: &progress },
            )?;
            writeln!(out)
        })?;
        Ok(progress)
    }
}
