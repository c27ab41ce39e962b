//! Commands that tell the state of play.

use super::Handler::{Look, LookOrAct};
use super::{Command, command};
use crate::command::{ask, look, records, square};
use crate::message::{self, Effect};
use crate::tutor::Skill;

pub const COMMANDS: &[Command] = &[
    command(
        "status",
        Look(|now, _| Ok(message::Look::Status(now.clone()).into())),
        "Says whose turn it is and what the position is.",
    )
    .short(&["s", "st", "sta", "stat", "statu"])
    .practises(Skill::Status),
    command(
        "pile",
        Look(look::pile),
        "Says how many sticks one pile has, or whether a pin stands.",
    )
    .takes("[pin] N", "a pile's number, from 1", "pile 1")
    .reads(|line| line.word(&["pin"]).part().number()),
    command("row", Look(look::row), "Reads one row of a board.")
        .takes("N", "a row's number, from 0 unless squares have letters", "row 0")
        .reads(|line| line.part().number()),
    command("column", Look(look::column), "Reads one column of a board.")
        .takes("N", "a column's number, from 0", "column 0")
        .reads(|line| line.part().number()),
    command("square", Look(square::square), "Says what is on one square, or around it.")
        .takes("[around] SQUARE", "a square, perhaps after the word around", "square c1")
        .reads(|line| line.word(&["around"]).part().square()),
    command(
        "last",
        Look(|now, _| Ok(message::Look::LastMoves(now.clone()).into())),
        "Says the last move of each side.",
    )
    .short(&["l", "la"]),
    command(
        "history",
        LookOrAct(records::look_at_history, records::export_history),
        "Lists the moves so far.",
    )
    .takes("[to FILE.csv]", "nothing, or to and a CSV file", "history")
    .reads(|line| line.file()),
    command("repeat", Look(|_, _| Ok(Effect::Repeat.into())), "Says the last reply again.")
        .short(&["r"])
        .keeps_question(),
    command("more", Look(|_, _| Ok(Effect::NextPage.into())), "Goes on with a long list."),
    command(
        "show",
        LookOrAct(look::show, ask::show),
        "Draws a position, or saves a graph's picture.",
    )
    .takes(
        "[POSITION] [to FILE.svg]",
        "a position, or nothing for the current one",
        "show cram 3x4",
    )
    .reads(|line| line.file().position())
    .short(&["sh"]),
    command(
        "tones",
        Look(|now, _| Ok(Effect::Tones(now.position().clone()).into())),
        "Plays the position as sound.",
    ),
];
