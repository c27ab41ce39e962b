//! What other threads may see while the app is busy: its messages so far, and its state of play.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use crate::english::Question;
use crate::message::{Activity, Message, Script, Snapshot, Storage};
use crate::script::Printed;
use crate::store::StoreError;
use crate::sync::lock;

/// The one way that anything reaches the player. Clones share one queue.
#[derive(Clone, Default)]
pub struct Outbox {
    messages: Arc<Mutex<Vec<Message>>>,
    /// The trouble with files that has been told, with `None` for any failure to write.
    reported: Arc<Mutex<HashSet<Option<String>>>>,
}

impl Outbox {
    pub fn send(&self, message: impl Into<Message>) {
        lock(&self.messages).push(message.into());
    }

    /// Tells of each error once. All failures to write count as one.
    pub fn report(&self, errors: impl IntoIterator<Item = StoreError>) {
        for error in errors {
            let is_unwritable = matches!(error, StoreError::Write(..) | StoreError::NoHome);
            if lock(&self.reported).insert((!is_unwritable).then(|| format!("{error:?}"))) {
                self.send(Storage::Trouble(error));
            }
        }
    }

    pub fn take(&self) -> Vec<Message> {
        std::mem::take(&mut lock(&self.messages))
    }

    /// Adds a script's line. Lines in a row share one message, which limits their size.
    pub(super) fn print(&self, line: &str) {
        let mut messages = lock(&self.messages);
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
        match lock(&self.messages).pop_if(is_printed) {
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
