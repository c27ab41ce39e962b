//! What passes between the worker's script and the program. `web/src/protocol.ts` has the same types.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::message::speech::ListedVoice;
use crate::render::page::{Drawing, MenuEntry, PageTable};
use crate::render::{Note, Tone};

/// What the program asks of the worker's script.
pub trait PageHost {
    /// Hands over a file that has changed. It is stored before the next output is shown.
    fn store(&self, path: &str, bytes: &[u8]);

    /// Hands over an export, which is the user's to keep.
    fn download(&self, path: &str, bytes: &[u8]);

    /// Hands over a `PageOutput`, as JSON.
    fn show(&self, output: &str);

    /// Has the player asked to stop the job?
    fn is_stopped(&self) -> bool;
}

/// What only the page knows. It comes with the start, and with each job.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Surroundings {
    /// The files that other tabs have locked.
    pub locks: Vec<PathBuf>,
    /// The English voices on the device.
    pub voices: Vec<ListedVoice>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum PageJob {
    /// Shows the greeting.
    Greet,
    /// With `json`, it is answered as `--json` answers: whole, and with all its data.
    Line {
        line: String,
        json: bool,
    },
    LetOpponentMove,
    /// After Stop, which dropped this many waiting lines.
    Cancel {
        dropped: usize,
    },
    /// Works out the explorer's nimber and lists.
    Explore,
    /// This worker replaces one that trapped or would not stop. `reopen` is from its last view.
    Recover {
        trapped: bool,
        reopen: Option<String>,
    },
}

#[derive(Serialize)]
pub(super) struct ShownLine {
    pub text: String,
    pub tone: Tone,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageReply {
    pub lines: Vec<ShownLine>,
    pub tables: Vec<PageTable>,
    /// For the page's own voice.
    pub speech: String,
    /// Empty unless they are to be played.
    pub notes: Vec<Note>,
    /// As `--json` prints it, if that was asked for.
    pub json: Option<String>,
    /// A shared game's code, which the page offers as a link.
    pub code: Option<String>,
    /// Does it end by saying that the work was stopped?
    pub is_stop: bool,
    pub has_more: bool,
    pub focuses_board: bool,
}

/// What becomes of a line while a job is running. Any line with no plan waits.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum BusyPlan {
    Answer { reply: PageReply },
    StopTheWork,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageView {
    pub drawing: Drawing,
    /// Words such as "exploring" and "question", by which the page shows the buttons that fit.
    pub situation: Vec<&'static str>,
    pub opponent: String,
    /// The line that opens the explorer as it is now.
    pub reopen: Option<String>,
    pub sound: PageSound,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageSound {
    pub speaks: bool,
    pub plays_cues: bool,
    pub rate: i8,
    pub volume: Option<u8>,
    /// The name of the voice to speak in.
    pub voice: Option<String>,
    pub echo: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum PageOutput {
    Reply {
        reply: PageReply,
        view: Box<PageView>,
    },
    /// By the key that [`super::PageHelper::keys_of`] gives for a line.
    Plans {
        plans: BTreeMap<String, BusyPlan>,
    },
    Explorer {
        value: String,
        tables: Vec<PageTable>,
    },
}

/// `web/assemble.mjs` writes it into the page.
#[derive(Serialize)]
pub(super) struct Menu {
    pub games: Vec<MenuEntry>,
    pub opponents: Vec<MenuEntry>,
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    // Nothing here holds anything that JSON cannot.
    serde_json::to_string(value).unwrap_or_default()
}
