//! What a running script can reach of its host.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::error::{Problem, ScriptError};
use super::file::ScriptFile;
use super::memory::Remembered;
use crate::game::{Position, Registry};
use crate::player::Policy;
use crate::solver::Solver;

/// What one call of `choose`, `options` or `describe`, or one `run` or `eval`, may use. The
/// built-in solver's searches are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

/// The host as the rest of this folder sees it. As a `Registry` it finds games by name.
pub(super) trait HostContext: Registry {
    fn solver(&self) -> &Solver;

    fn limits(&self) -> Limits;

    /// What `current()` gives.
    fn current(&self) -> Option<Position>;

    /// What the policy at this address remembers.
    fn stored_memory(&self, address: &str) -> Arc<Remembered>;

    fn say(&self, line: &str);

    /// A module by its `module_key`.
    fn module(&self, key: &str) -> Result<ScriptFile, Problem>;

    /// A scripted policy by its name, which may not be a path.
    fn opponent(&self, name: &str) -> Result<Box<dyn Policy>, ScriptError>;
}

/// Gives a loaded script its context for one call.
///
/// The host and the solver's memo both hold loaded scripts. If a script held its host in turn,
/// none of them would ever be freed.
pub(super) type GetContext = Box<dyn Fn() -> Rc<dyn HostContext> + Send + Sync>;
