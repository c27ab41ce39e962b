//! The words that go with a graph's exported picture.

use super::family::Tense;
use super::moves::action;
use super::position::{full_phrase, headline};
use super::reply::Reply;
use super::storage::saved;
use super::text::Text;
use super::words::counted;
use crate::message::GraphPicture;
use crate::store::export::{Exported, Labels};

const MOST_NAMED: usize = 6;

fn verdict(GraphPicture { winning, .. }: &GraphPicture) -> Text {
    match &winning[..] {
        [] => "No move wins.".into(),
        _ => {
            let moves = Text::join(
                winning.iter().take(MOST_NAMED).map(|it| action(it, Tense::Plain)),
                "; ",
            );
            let more = if winning.len() > MOST_NAMED { "; and so on" } else { "" };
            text!("It has {}: {}{more}.", counted(winning.len(), "winning move"), moves)
        }
    }
}

pub(super) fn labels(picture: &GraphPicture) -> Labels {
    let GraphPicture { position, winning } = picture;
    Labels {
        title: headline(position).printed(),
        description: text!("{}. {}", full_phrase(position), verdict(picture)).printed(),
        key: if winning.is_empty() {
            "No move wins."
        } else {
            "Winning moves are bold and orange."
        },
        across: String::new(),
        up: String::new(),
    }
}

pub(super) fn exported(picture: &GraphPicture, file: &Exported) -> Reply {
    let winning: Vec<_> = picture.winning.iter().map(ToString::to_string).collect();
    (saved("the picture", file) + Reply::of(verdict(picture))).with("winning", winning)
}
