//! Which cues a reply has. A cue only repeats what the words say, so no message needs one.
//!
//! To give a message a cue, add it to the function for its group. A new cue also needs a name
//! here and a tune in `notes.rs`.

use crate::game::Position;
use crate::message::{Message, Play, Teaching};
use crate::player::Actor;

/// It displays as its name in JSON, which is a promise.
#[derive(Clone, Debug, derive_more::Display)]
#[display(rename_all = "snake_case")]
pub enum Cue {
    /// A move by someone at the keyboard, which in a game between two people is every move.
    Move,
    Opponent,
    /// The presenter adds it, since an effect can be refused too.
    Refused,
    /// Someone at the keyboard has won.
    Win,
    Loss,
    Right,
    Wrong,
    #[display("tones")]
    Tones(Position),
    /// Shares of wins, from 0 to 1.
    #[display("curve")]
    Curve(Vec<f64>),
    MicrophoneOpen,
    MicrophoneClosed,
}

/// Is shown the messages of one response, in order.
#[derive(Default)]
pub struct CueChooser {
    /// A game has been introduced, and nobody has moved since. If it is over, it ended earlier.
    is_recalling: bool,
}

impl CueChooser {
    pub fn cue(&mut self, message: &Message) -> Option<Cue> {
        match message {
            Message::Play(message) => self.play(message),
            Message::Teaching(message) => teaching(message),
            _ => None,
        }
    }

    fn play(&mut self, message: &Play) -> Option<Cue> {
        match message {
            Play::Opening(_) | Play::BackTo(_) => self.is_recalling = true,
            Play::Moved { .. } => self.is_recalling = false,
            _ => {}
        }
        Some(match message {
            Play::Moved { by: Actor::Computer, .. } => Cue::Opponent,
            Play::Moved { .. } => Cue::Move,
            Play::GameOver { .. } if self.is_recalling => return None,
            Play::GameOver { winner: Actor::Computer, .. } => Cue::Loss,
            Play::GameOver { .. } => Cue::Win,
            _ => return None,
        })
    }
}

fn teaching(message: &Teaching) -> Option<Cue> {
    Some(match message {
        Teaching::StepRight(..)
        | Teaching::NotTheCopy(_)
        | Teaching::MexAnswer { is_right: true }
        | Teaching::RightMove(_)
        | Teaching::RightThatNoneWins(_) => Cue::Right,
        Teaching::TryAgain(..)
        | Teaching::MexAnswer { is_right: false }
        | Teaching::WrongMove(_)
        | Teaching::WrongThatNoneWins => Cue::Wrong,
        Teaching::BeatHard(_) => Cue::Win,
        _ => return None,
    })
}
