//! The `listen` command's work: the model, the microphone and the ways of listening.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::always::Always;
use super::announcer::Announcer;
use super::download::{Download, Hub};
use super::recognizer::{MODEL_NAME, REVISION};
use super::recording::Recording;
use super::utterance::LONGEST_SECONDS;
use super::{MODEL_FILES, Recognizer, WAKE_PHRASE, Wake, wav};
use crate::app::{ListenRequest, Listener};
use crate::command::Input;
use crate::message::listen::{ListenFault, Listening, Spoken};
use crate::sync::lock;
use crate::text::trim;

/// How long the microphone waits for an utterance to begin.
const WAIT_SECONDS: usize = 8;

/// It loads and opens nothing until it is asked to listen. Without an announcer it hears only files.
#[derive(Default)]
pub struct VoiceInput {
    announcer: OnceLock<Announcer>,
    /// With the folder that it came from.
    model: Mutex<Option<(PathBuf, Arc<Recognizer>)>>,
    listens_on_enter: AtomicBool,
    always: Mutex<Option<Always>>,
}

impl VoiceInput {
    /// The terminal is set up after the app, which needs its listener from the start.
    pub fn attach(&self, announcer: Announcer) {
        self.announcer.get_or_init(|| announcer);
    }

    /// After `listen on`, an empty line stands for `listen`.
    pub fn fill_empty(&self, input: Input) -> Input {
        let is_wanted = self.listens_on_enter.load(Relaxed);
        input.map(|line| if is_wanted && trim(&line).is_empty() { "listen".into() } else { line })
    }

    /// Ends `listen always`, and says whether the microphone was open.
    pub fn close(&self) -> bool {
        let always = lock(&self.always).take();
        always.is_some_and(|always| always.is_running())
    }

    /// Ends every way of listening and frees the model. Says whether the microphone was open.
    pub fn turn_off(&self) -> bool {
        self.listens_on_enter.store(false, Relaxed);
        *lock(&self.model) = None;
        self.close()
    }

    fn announcer(&self) -> Result<&Announcer, ListenFault> {
        self.announcer.get().ok_or(ListenFault::NoTerminal)
    }

    fn recognizer(&self, request: &ListenRequest) -> Result<Arc<Recognizer>, ListenFault> {
        let kept = lock(&self.model).take().filter(|(folder, _)| *folder == request.model);
        let recognizer = match kept {
            Some((_, recognizer)) => recognizer,
            None => {
                Arc::new(Recognizer::load(&request.model).map_err(|fault| ListenFault::Model {
                    folder: request.model.clone(),
                    is_usual_folder: request.is_usual_folder,
                    fault,
                    bytes: MODEL_FILES.iter().map(|file| file.bytes).sum(),
                })?)
            }
        };
        *lock(&self.model) = Some((request.model.clone(), recognizer.clone()));
        check(request)?;
        Ok(recognizer)
    }
}

fn check(request: &ListenRequest) -> Result<(), ListenFault> {
    request.control.check().map_err(|_| ListenFault::Stopped)
}

fn hear(
    recognizer: &Recognizer,
    samples: &[f32],
    request: &ListenRequest,
) -> Result<Spoken, ListenFault> {
    let is_stopped = || check(request).is_err();
    let heard = recognizer.hear(samples, Wake::Optional, &request.snapshot, &is_stopped);
    check(request).and(heard)
}

/// A sound with no words in it, such as a cough or a door, is passed over.
fn hear_utterance(
    recognizer: &Recognizer,
    mut recording: Recording,
    request: &ListenRequest,
) -> Result<Spoken, ListenFault> {
    while recording.splitter.seconds() < WAIT_SECONDS || recording.splitter.is_in_utterance() {
        check(request)?;
        match recording.advance()?.map(|utterance| utterance.whole) {
            Some(Some(samples)) => match hear(recognizer, &samples, request) {
                Err(ListenFault::Silence) => {}
                heard => return heard,
            },
            None if !recording.splitter.is_too_long() => {}
            _ => return Err(ListenFault::TooLong { seconds: LONGEST_SECONDS }),
        }
    }
    Err(if recording.has_sound { ListenFault::Silence } else { ListenFault::Muted })
}

impl Listener for VoiceInput {
    fn hear_file(&self, file: &Path, request: &ListenRequest) -> Result<Spoken, ListenFault> {
        let samples = wav::read(file).map_err(|fault| ListenFault::File(file.into(), fault))?;
        hear(&*self.recognizer(request)?, &samples, request)
    }

    fn hear_microphone(&self, request: &ListenRequest) -> Result<Spoken, ListenFault> {
        let (announcer, recognizer) = (self.announcer()?, self.recognizer(request)?);
        let pause = lock(&self.always).as_ref().filter(|on| on.is_running()).map(Always::pause);
        let (recording, _quiet) = announcer.open_quietly(Recording::start)?;
        let heard = hear_utterance(&recognizer, recording, request);
        if pause.is_none() {
            request.outbox.send(Listening::Closed);
        }
        heard
    }

    fn listen_on_enter(&self, request: &ListenRequest) -> Result<(), ListenFault> {
        self.announcer()?;
        self.recognizer(request)?;
        if self.close() {
            request.outbox.send(Listening::Closed);
        }
        self.listens_on_enter.store(true, Relaxed);
        request.outbox.send(Listening::OnEnter);
        Ok(())
    }

    fn listen_always(&self, request: &ListenRequest) -> Result<(), ListenFault> {
        let announcer = self.announcer().ok().filter(|announcer| announcer.is_prompt());
        let (announcer, recognizer) =
            (announcer.ok_or(ListenFault::NoPrompt)?, self.recognizer(request)?);
        self.close();
        let always = Always::start(recognizer, announcer.clone())?;
        *lock(&self.always) = Some(always);
        request.outbox.send(Listening::Always { wake_phrase: WAKE_PHRASE });
        Ok(())
    }

    fn install(&self, request: &ListenRequest) -> Result<(), ListenFault> {
        let hub = Hub::new(std::env::var("HF_ENDPOINT").ok().as_deref(), MODEL_NAME, REVISION);
        let download = Download::plan(&request.model, &MODEL_FILES, request.is_usual_folder)?;
        let (bytes, host) = (download.bytes(), hub.host());
        if bytes == 0 {
            request.outbox.send(Listening::AlreadyInstalled(request.model.clone()));
            return Ok(());
        }
        if let Some(announcer) = self.announcer.get() {
            let done = download.bytes_done();
            announcer.tell(Listening::Downloading { bytes, done, host: host.clone() });
        }
        download.run(&hub, &request.control)?;
        request.outbox.send(Listening::Installed { bytes, host });
        Ok(())
    }
}
