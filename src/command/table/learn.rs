//! Help, lessons and practice.

use super::Handler::{Act, LookOrAct};
use super::WhileBusy::StopsOpponent;
use super::{Command, command, help, position_words};
use crate::command::{daily, learn};
use crate::message::Stake;

pub const COMMANDS: &[Command] = &[
    command(
        "help",
        LookOrAct(help::help_at_once, help::help),
        "Lists the commands, or explains a command, an idea or a game.",
    )
    .takes("[TOPIC]", "a command, a topic or a game", "help mex")
    .short(&["h", "?"])
    .choices(help::subjects)
    .reads(|line| line.topic())
    .takes_any_text(),
    command(
        "rules",
        LookOrAct(help::rules_at_once, help::rules),
        "Gives the rules of the game in hand, and a move that you could make.",
    ),
    command("games", Act(help::games), "Lists the games.").short(&["g"]),
    command("tour", Act(learn::tour), "Teaches how to win a game, or the explorer, step by step.")
        .takes(
            "[GAME|explorer|next|simpler|stop]",
            "nim, kayles, wythoff, chomp, cram, fibonacci, subtract or explorer, and once inside, next, simpler or stop",
            "tour kayles",
        )
        .choices(|| learn::TOUR_WORDS.into())
        .short(&["tou"])
        .reads(|line| line.word(learn::TOUR_WORDS).number()),
    command(
        "ladder",
        Act(learn::ladder),
        "Starts the next challenge against Hard, or one that you have reached.",
    )
    .while_busy(StopsOpponent)
    .takes(
        "[N|open N|list]",
        "a challenge's number, open and any number, list, or nothing for the next",
        "ladder 1",
    )
    .stake(Stake::Game)
    .reads(|line| line.word(&["list", "next", "open"]).number()),
    command(
        "review",
        Act(learn::review),
        "Lists the moves that threw a win away, goes back to one, or steps through the game.",
    )
    .takes(
        "[N|start|next|back|end|move N]",
        "a mistake's number, or start, next, back or end",
        "review",
    )
    .reads(|line| line.word(&["start", "next", "back", "end", "move"]).number()),
    command("drill", Act(learn::drill), "Asks you for winning moves, in rounds that get harder.")
        .takes(
            "[GAME] [LEVEL|stop]",
            "a game's name and a level from 1 to 10, or stop",
            "drill kayles 3",
        )
        .short(&["d"])
        .choices(position_words)
        .reads(|line| line.word(learn::DRILL_WORDS).outer_number().position()),
    command("daily", Act(daily::daily), "Starts the day's puzzle, which is the same for everyone.")
        .while_busy(StopsOpponent)
        .takes(
            "[YYYY-MM-DD|streak]",
            "a date as year, month and day, or streak, or nothing for today",
            "daily 2027-01-31",
        )
        .stake(Stake::Game)
        .reads(|line| line.word(&["streak"]).date()),
];
