//! Lines in, replies out.

use std::path::Path;

use super::cancel::Canceller;
use super::deep::Deep;
use super::error::ErrorKind;
use crate::app::{App, Options};
use crate::command::{Interpreter, Job};
use crate::machine::{Files, system};
use crate::render::{self, GameData, NoDevices, Presenter};
use crate::store::Home;

/// A run of commands, as if they were piped into the program: it starts with misère Nim on 3, 5
/// and 7 against medium, and neither prints, speaks, autosaves nor opens the microphone.
///
/// Scripts are held to their memory budget only in a program whose global allocator is
/// [`CountingAllocator`](crate::CountingAllocator).
///
/// ```
/// let mut session = nimvox::Session::new();
/// session.send("opponent human");
/// let reply = session.send("2.3").expect("a move is answered");
/// assert!(reply.is_ok());
/// assert!(reply.json().contains(r#""piles":[3,2,7]"#));
/// ```
pub struct Session(Deep<(Interpreter, Presenter)>, Canceller);

impl Session {
    fn start(files: Files, seed: Option<u64>, folder: Option<&Path>) -> Self {
        let home = folder.map(|folder| Home::at(files.clone(), folder));
        let listener = cfg_select! {
            target_family = "wasm" => None,
            _ => Some(std::sync::Arc::new(crate::listen::VoiceInput::default()) as _),
        };
        let options = Options {
            files,
            seed,
            home,
            json: true,
            listener,
            ..Options::new(render::plot_labels)
        };
        let mut inner = Deep::new(move || {
            let app = App::start(&options);
            // Notices about the settings file answer no line.
            app.outbox.take();
            (Interpreter::new(app), Presenter::new(false))
        });
        let canceller = inner.with(|(lines, _)| Canceller::new(lines.app.solver.control()));
        Self(inner, canceller)
    }

    /// A session with fresh randomness and no folder, so `save` and `load` are refused.
    pub fn new() -> Self {
        Self::start(system::files(), None, None)
    }

    /// Like [`Session::new`], but everything random repeats exactly.
    pub fn with_seed(seed: u64) -> Self {
        Self::start(system::files(), Some(seed), None)
    }

    /// A session whose settings, saves and scripts are in this folder, as with `NIMVOX_HOME`.
    pub fn with_home(folder: impl AsRef<Path>, seed: Option<u64>) -> Self {
        Self::start(system::files(), seed, Some(folder.as_ref()))
    }

    /// A handle that stops the running line, as Ctrl-C does at the prompt.
    pub fn canceller(&self) -> Canceller {
        self.1.clone()
    }

    /// Runs one line. A blank line, a comment and a line of an unfinished `eval` get no reply.
    pub fn send(&mut self, line: &str) -> Option<Reply> {
        let line = line.to_owned();
        self.0.with(|(interpreter, presenter)| {
            interpreter.app.solver.control().reset();
            let presented =
                presenter.present(interpreter.run(Job::Line(Ok(line)))?, &mut NoDevices);
            Some(Reply {
                error_kind: presented.refusal.as_ref().map(ErrorKind::of),
                game: GameData::new(&presented.snapshot),
                reply: presented.reply,
            })
        })
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

/// The answer to one command. Its wording may improve between releases; its JSON fields keep
/// their meaning.
#[derive(Clone, Debug)]
pub struct Reply {
    error_kind: Option<ErrorKind>,
    reply: render::Reply,
    game: GameData,
}

impl Reply {
    /// Did the command succeed?
    pub fn is_ok(&self) -> bool {
        self.error_kind.is_none()
    }

    /// Why the command failed, if it did.
    pub fn error_kind(&self) -> Option<ErrorKind> {
        self.error_kind
    }

    /// What would be printed, an error's message too.
    pub fn text(&self) -> String {
        self.reply.text()
    }

    /// What would be spoken.
    pub fn speech(&self) -> String {
        self.reply.speech()
    }

    /// The object that `--json` would print, on one line.
    pub fn json(&self) -> String {
        self.reply.json(self.is_ok(), &self.game)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::machine::InMemory;
    use crate::store::create_new;

    /// It does not exist on disk, and must not come to.
    const FOLDER: &str = "/nimvox in memory";

    fn replies(files: &Files, lines: &[&str]) -> Vec<String> {
        let mut session = Session::start(files.clone(), Some(1), Some(FOLDER.as_ref()));
        let reply = |line: &&str| session.send(line).unwrap();
        let replies: Vec<_> = lines.iter().map(reply).collect();
        assert!(replies.iter().all(Reply::is_ok), "{replies:?}");
        assert!(!Path::new(FOLDER).exists());
        replies.iter().map(Reply::json).collect()
    }

    #[test]
    fn saves_scripts_memories_and_exports_can_be_kept_in_memory() {
        let files: Files = Arc::new(InMemory::default());
        for (name, text) in [
            ("one", "const ONE = 1;"),
            (
                "step",
                "import \"one\" as o;\nfn options(s) { if s[0] > 0 { [[s[0] - o::ONE]] } else { [] } }",
            ),
            (
                "count",
                "fn choose(p) { p.moves()[0] } fn game_over(won) { remember(0, (recall(0) ?? 0) + 1) }",
            ),
        ] {
            create_new(&*files, format!("{FOLDER}/scripts/{name}.rhai").as_ref(), text).unwrap();
        }
        let export = "sequence step 2 to steps.csv";
        let first = ["new step 9", "become 8", "save monday", "train count 3", export];
        replies(&files, &first);
        replies(&files, &["train count 4", "scripts copy greedy"]);
        let later =
            ["load monday", "opponent greedy.rhai", "opponent count", "eval recall(0)", export];
        let later = replies(&files, &later);
        assert!(later[0].contains("step 7"), "{}", later[0]);
        assert!(later[3].contains(r#""value":7"#), "{}", later[3]);
        assert!(later[4].contains("replacing"), "{}", later[4]);
        let table = files.read("steps.csv".as_ref(), 99).unwrap();
        assert_eq!(table, b"heap,nimber\n0,0\n1,1\n2,0\n");
    }

    #[test]
    fn a_game_and_its_settings_are_resumed_from_memory() {
        let files: Files = Arc::new(InMemory::default());
        let home = Home::find(files.clone());
        let options = Options { files, home, prompt: true, ..Options::new(render::plot_labels) };
        let mut first = Interpreter::new(App::start(&options));
        for line in ["set rate 30", "opponent human", "1.1", "2.2"] {
            first.run(Job::Line(Ok(line.into())));
        }
        drop(first);
        let second = App::start(&options);
        assert_eq!(second.position().to_string(), "misere nim 2 3 7");
        assert_eq!(second.settings().voice.rate, 30);
    }
}
