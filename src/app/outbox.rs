//! What other threads may see while the app is busy: its messages so far, and its state of play.

use std::sync::{Arc, Mutex};

use crate::english::Question;
use crate::message::{Activity, Message, Script, Snapshot};
use crate::script::Printed;
use crate::sync::lock;

/// The one way that anything reaches the player. Clones share one queue.
#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<Vec<Message>>>);

impl Outbox {
    pub fn send(&self, message: impl Into<Message>) {
        lock(&self.0).push(message.into());
    }

    pub fn take(&self) -> Vec<Message> {
        std::mem::take(&mut lock(&self.0))
    }

    /// Adds a script's line. Lines in a row share one message, which limits their size.
    pub(super) fn print(&self, line: &str) {
        let mut messages = lock(&self.0);
        if !matches!(messages.last(), Some(Message::Script(Script::Printed(_)))) {
            messages.push(Script::Printed(Printed::default()).into());
        }
        if let Some(Message::Script(Script::Printed(printed))) = messages.last_mut() {
            printed.push(line);
        }
    }

    /// Takes back the lines that scripts have just printed, to send them in another place.
    pub fn take_printed(&self) -> Vec<String> {
        let is_printed = |last: &mut Message| matches!(last, Message::Script(Script::Printed(_)));
        match lock(&self.0).pop_if(is_printed) {
            Some(Message::Script(Script::Printed(printed))) => printed.lines(),
            _ => Vec::new(),
        }
    }
}

/// The snapshot that the app published last. Clones share it.
#[derive(Clone)]
pub struct SharedSnapshot(Arc<Mutex<Snapshot>>);

impl SharedSnapshot {
    pub(super) fn new(snapshot: Snapshot) -> Self {
        Self(Arc::new(Mutex::new(snapshot)))
    }

    pub fn get(&self) -> Snapshot {
        lock(&self.0).clone()
    }

    pub(super) fn set(&self, snapshot: Snapshot) {
        *lock(&self.0) = snapshot;
    }

    pub fn question(&self) -> Option<Question> {
        lock(&self.0).question.clone()
    }

    pub fn set_question(&self, question: Option<Question>) {
        lock(&self.0).question = question;
    }

    pub fn activity(&self) -> Activity {
        lock(&self.0).activity
    }

    pub fn set_activity(&self, activity: Activity) {
        lock(&self.0).activity = activity;
    }
}
