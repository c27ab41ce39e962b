//! What other threads may see while the app is busy: its messages so far, and its state of play.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};

use crate::english::Question;
use crate::game::Fault;
use crate::message::{Activity, Message, Script, Snapshot, Storage};
use crate::script::Printed;
use crate::store::StoreError;
use crate::sync::lock;

/// The one way that anything reaches the player. Clones share one queue.
#[derive(Clone, Default)]
pub struct Outbox {
    messages: Arc<Mutex<Vec<Message>>>,
    /// The trouble that has been told, with `None` for any failure to write.
    reported: Arc<Mutex<HashSet<Option<String>>>>,
    show: Arc<OnceLock<Show>>,
    /// How many lines have been shown as they came, while work runs whose lines are.
    shown: Arc<Mutex<Option<usize>>>,
}

/// Takes messages that end with a script's line, and the number of its lines before that one.
type Show = Box<dyn Fn(Vec<Message>, usize) + Send + Sync>;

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

    /// Tells, once, why a scripted game cannot be shown as its board or its piles.
    pub fn report_layout(&self, fault: &Fault) {
        if lock(&self.reported).insert(Some(format!("{fault:?}"))) {
            self.send(Script::NoLayout(fault.clone()));
        }
    }

    pub fn take(&self) -> Vec<Message> {
        std::mem::take(&mut lock(&self.messages))
    }

    /// Says, once, how to show a script's line at once. Until then lines wait for the reply.
    pub fn show_with(&self, show: impl Fn(Vec<Message>, usize) + Send + Sync + 'static) {
        self.show.get_or_init(|| Box::new(show));
    }

    /// Runs work whose scripts' lines are shown as they come, and says whether any was.
    pub fn showing<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        *lock(&self.shown) = Some(0);
        let _end = scopeguard::guard((), |()| *lock(&self.shown) = None);
        let result = work();
        let is_any_shown = *lock(&self.shown) > Some(0);
        (result, is_any_shown)
    }

    pub(super) fn print(&self, line: &str) {
        let mut shown = lock(&self.shown);
        self.add_line(line);
        if let Some((show, count)) = self.show.get().zip(shown.as_mut()) {
            show(self.take(), *count);
            *count += 1;
        }
    }

    /// Lines in a row share one message, which limits their size.
    fn add_line(&self, line: &str) {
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
