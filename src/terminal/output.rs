//! Replies on their way out: as text or JSON, in colour, and to the speech engine.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use owo_colors::Style;

use super::echo::TypingEcho;
use crate::audio::Sounds;
use crate::command::Scheduler;
use crate::listen::{Announcer, VoiceInput};
use crate::message::listen::Listening;
use crate::message::speech::{ListedVoice, State};
use crate::message::{Effect, Message, Occasion, Refusal, Response};
use crate::render::{self, Devices, Presented, Presenter, Reply, ReplyLine, Tone};
use crate::speech::{Delivery, Speaker};
use crate::store::settings::{Color, Settings, SoundMode};

pub fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Prints what is no command's reply, where a program that reads the replies will not meet it.
pub fn aside(reply: &Reply) {
    if !reply.is_empty() {
        // With standard error gone there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", reply.text());
    }
}

/// Does standard output understand colours and cursor movement?
pub fn is_capable() -> bool {
    let term = std::env::var("TERM").unwrap_or_default().to_lowercase();
    io::stdout().is_terminal() && !matches!(term.as_str(), "dumb" | "cons25" | "emacs")
}

/// Columns and rows. A terminal that does not know its size is taken to be the usual one.
pub fn window_size() -> (usize, usize) {
    let size = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

fn wants_color(color: Color) -> bool {
    let refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let wanted = color == Color::Always || color == Color::Auto && !refused() && is_capable();
    #[cfg(windows)]
    let wanted = wanted && crossterm::ansi_support::supports_ansi();
    wanted
}

/// Breaks lines only at spaces, so that notation such as `1-5` stays whole.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain | Tone::Entry | Tone::Picture => Style::new(),
        Tone::Opponent => Style::new().cyan(),
        Tone::Success => Style::new().green(),
        Tone::Notice => Style::new().yellow(),
        Tone::Error => Style::new().red(),
    }
}

/// Runs the board view, as `Devices::open_board` does.
pub type OpenBoard<'a> = &'a mut dyn FnMut() -> Result<(Reply, bool), Refusal>;

#[derive(Clone)]
pub struct Output {
    pub speaker: Speaker,
    pub echo: TypingEcho,
    pub sounds: Sounds,
    pub voice: Arc<VoiceInput>,
    pub presenter: Arc<Presenter>,
    pub json: bool,
    is_prompt: bool,
    color: Arc<AtomicBool>,
}

impl Output {
    pub fn new(
        settings: &Settings,
        json: bool,
        scheduler: &Scheduler,
        delivery: Delivery,
        voice: Arc<VoiceInput>,
    ) -> Self {
        let notified = scheduler.clone();
        let notify = move |fault| notified.notify(fault);
        let speaker = Speaker::new(settings.speech, settings.voice.clone(), delivery, notify);
        let is_prompt = delivery == Delivery::Interrupt;
        let notified = scheduler.clone();
        let sounds =
            Sounds::new(settings.sounds, delivery, move || notified.notify(Message::NoSound));
        voice.attach(Announcer {
            speaker: speaker.clone(),
            sounds: sounds.clone(),
            scheduler: scheduler.clone(),
            print_aside: (!is_prompt).then_some(aside),
        });
        Self {
            echo: TypingEcho::new(&speaker, settings.echo),
            speaker,
            sounds,
            voice,
            is_prompt,
            presenter: Arc::new(Presenter::new(is_prompt && !json)),
            json,
            color: Arc::new(AtomicBool::new(wants_color(settings.color))),
        }
    }

    pub fn has_color(&self) -> bool {
        self.color.load(Relaxed)
    }

    /// For a caller that cannot open the board view.
    pub fn present(&self, response: Response) -> Presented {
        self.present_with(response, &mut || Err(Refusal::NoTerminal))
    }

    /// The cues start here, ahead of the words.
    pub fn present_with(&self, response: Response, open_board: OpenBoard) -> Presented {
        let presented =
            self.presenter.present(response, &mut Terminal { output: self, open_board });
        self.sounds.play(presented.reply.notes());
        presented
    }

    /// What belongs on standard output, with its line ends. Under `--json` that is only the
    /// replies to lines, and anything else is printed aside.
    pub fn printed(&self, presented: &Presented) -> String {
        match presented.occasion {
            Occasion::Line if self.json => presented.json() + "\n",
            _ if self.json => {
                aside(&presented.reply);
                String::new()
            }
            _ => self.lines(&presented.reply),
        }
    }

    fn lines(&self, reply: &Reply) -> String {
        let width = (self.is_prompt && io::stdout().is_terminal()).then(|| window_size().0);
        if self.is_prompt && !reply.is_empty() {
            self.echo.remember(reply);
        }
        let printed = |line: &ReplyLine| {
            let text = match width.filter(|_| line.tone != Tone::Picture) {
                Some(width) => textwrap::fill(&line.text(), wrapping(width).break_words(false)),
                None => line.text(),
            };
            let style = if self.has_color() { style(line.tone) } else { Style::new() };
            format!("{}\n", style.style(text))
        };
        reply.lines().iter().map(printed).collect()
    }

    pub fn speak(&self, reply: &Reply) {
        if !reply.is_empty() {
            self.speaker.say(&reply.speech_start());
        }
    }

    /// For Control C with no work to stop. Says whether the microphone was open.
    pub fn close_microphone(&self, scheduler: &Scheduler) -> bool {
        let was_open = !scheduler.is_working() && self.voice.close();
        if was_open {
            scheduler.notify(Listening::Closed);
        }
        was_open
    }
}

struct Terminal<'a, 'b> {
    output: &'a Output,
    open_board: OpenBoard<'b>,
}

impl Devices for Terminal<'_, '_> {
    fn speech(&mut self, mode: Option<SoundMode>) -> State {
        match mode {
            Some(SoundMode::Off) => self.output.speaker.turn_off_after(&render::parting().speech()),
            Some(mode) => self.output.speaker.set_mode(mode),
            None => {}
        }
        self.output.speaker.state()
    }

    fn adjust(&mut self, effect: Effect) {
        match effect {
            Effect::Echo(echo) => self.output.echo.set_mode(echo),
            Effect::Voice(voice) => self.output.speaker.set_voice(voice),
            Effect::Color(color) => self.output.color.store(wants_color(color), Relaxed),
            Effect::Sounds(mode) => self.output.sounds.set_mode(mode),
            _ => {}
        }
    }

    fn voices(&self) -> Option<Vec<ListedVoice>> {
        self.output.speaker.voices()
    }

    fn plays_sounds(&self) -> bool {
        self.output.sounds.is_on()
    }

    fn stop_listening(&mut self) -> bool {
        self.output.voice.turn_off()
    }

    fn open_board(&mut self) -> Result<(Reply, bool), Refusal> {
        (self.open_board)()
    }
}
