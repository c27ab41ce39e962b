//! What the host hands in so that commands can be spoken.

use std::path::{Path, PathBuf};

use super::Outbox;
use crate::message::Snapshot;
use crate::message::listen::{ListenFault, Spoken};
use crate::solver::Control;

/// What a listener needs of the command that calls it.
pub struct ListenRequest {
    pub model: PathBuf,
    /// Is that the usual folder, and not one that the user has named?
    pub is_usual_folder: bool,
    pub snapshot: Snapshot,
    pub control: Control,
    pub outbox: Outbox,
}

pub trait Listener: Send + Sync {
    fn hear_file(&self, file: &Path, request: &ListenRequest) -> Result<Spoken, ListenFault>;

    /// Opens the microphone for one utterance.
    fn hear_microphone(&self, request: &ListenRequest) -> Result<Spoken, ListenFault>;

    /// From now on an empty line stands for `listen`.
    fn listen_on_enter(&self, request: &ListenRequest) -> Result<(), ListenFault>;

    /// Leaves the microphone open, and submits what follows the wake phrase.
    fn listen_always(&self, request: &ListenRequest) -> Result<(), ListenFault>;

    fn install(&self, request: &ListenRequest) -> Result<(), ListenFault>;
}
