//! Messages as text, speech and JSON. All wording lives here.
//!
//! A screen reader speaks what is printed, so the printed words follow the rules of speech: the
//! answer first, one fact a line, and notation last, only where someone would type it.

/// Like `format!`, but for `Text`. A name in braces is plain words; notation must be an argument.
macro_rules! text {
    ($format:literal $(, $argument:expr)* $(,)?) => {{
        let builder = $crate::render::text::TextBuilder::default();
        builder.format(format_args!($format $(, builder.argument($argument))*))
    }};
}

/// A reply of plain lines, from the arguments of `text!`.
macro_rules! say {
    ($($format:tt)*) => {
        $crate::render::reply::Reply::of(text!($($format)*))
    };
}

mod answer;
pub mod board;
mod census;
mod coach;
mod compete;
mod contenders;
mod cue;
mod daily;
mod dialogue;
pub mod echo;
mod errors;
mod explain;
mod explore;
mod export;
mod family;
mod form;
mod game_tours;
mod glossary;
mod graph_picture;
mod help;
mod ideas;
mod json;
mod ladder;
mod learning;
mod lesson;
mod listen;
mod listening_time;
mod loops;
mod misere;
mod moves;
mod notes;
pub mod page;
mod people;
mod period;
mod play;
mod position;
mod presenter;
mod pronounce;
mod refusal;
mod reply;
mod review;
mod rules;
mod score;
mod script_error;
mod scripts;
mod sequence;
mod sheet;
mod simpler;
mod speech;
mod square;
mod storage;
pub mod synth;
mod text;
mod tournament;
mod two_way;
mod words;
mod work;

pub use export::plot_labels;
pub use json::GameData;
pub use listen::{listening, opening};
pub use notes::{Note, cursor_note, edge_note};
pub use play::status;
pub use presenter::{Devices, NoDevices, Presented, Presenter};
pub use reply::{Reply, ReplyLine, Tone};
pub use speech::{parting, quiet_on_a_guess};
pub use text::Text;
#[cfg(windows)]
pub use work::how_to_close;
pub use work::{cannot_run, prompt, work};

use crate::message::listen::Listening;
use crate::message::{Ladder, Message, People, Play, Review, Style};

fn render(message: &Message, style: Style) -> Reply {
    let reply = in_words(message, style);
    if must_be_heard(message) { reply.pinned() } else { reply }
}

/// Might it change the position or ask something? The next line is judged by that, so it must not
/// wait for `more`.
fn must_be_heard(message: &Message) -> bool {
    match message {
        Message::Play(play) => !matches!(play, Play::Score(_) | Play::ScoreOfGame(..)),
        Message::People(people) => !matches!(people, People::List { .. }),
        Message::Review(review) => !matches!(review, Review::Mistakes(..)),
        Message::Ladder(ladder) => !matches!(ladder, Ladder::List(_)),
        Message::Listening(listening) => matches!(listening, Listening::Heard(_)),
        Message::Explore(_) | Message::Teaching(_) | Message::Dialogue(_) => true,
        Message::Daily(_) => true,
        _ => false,
    }
}

fn in_words(message: &Message, style: Style) -> Reply {
    match message {
        Message::Play(message) => play::play(message, style),
        Message::People(message) => people::people(message, style),
        Message::Look(message) => play::look(message, style),
        Message::Explore(message) => explore::explore(message, style),
        Message::Teaching(message) => lesson::teaching(message, style),
        Message::Review(message) => review::review(message, style),
        Message::Ladder(message) => ladder::ladder(message),
        Message::Coach(message) => coach::coach(message, style),
        Message::Daily(message) => daily::daily(message),
        Message::Answer(message) => answer::answer(message, style),
        Message::Script(message) => scripts::script(message),
        Message::Competition(message) => compete::competition(message),
        Message::Export(message) => export::export(message),
        Message::Learning(message) => learning::learning(message),
        Message::Help(message) => help::help(message, style),
        Message::Dialogue(message) => dialogue::dialogue(message),
        Message::Storage(message) => storage::storage(message),
        Message::Work(message) => work(message),
        Message::SpeechFault(fault) => speech::fault(fault),
        Message::NoSound => speech::no_sound(),
        Message::Listening(message) => listening(message),
        Message::Refused(refusal) => refusal.reply(),
        // The presenter carries it out, and says what came of it.
        Message::Effect(_) => Reply::default(),
    }
}
