//! Commands for exploring and editing.

use super::Handler::{Act, Look};
use super::WhileBusy::StopsOpponent;
use super::{Command, command};
use crate::command::explore;
use crate::message::Effect;
use crate::tutor::Skill;

pub const COMMANDS: &[Command] = &[
    command(
        "explore",
        Act(explore::explore),
        "Sets the game aside and opens a position with no opponent.",
    )
    .while_busy(StopsOpponent)
    .takes("[POSITION|this]", "a position, this, or nothing for the L shape", "explore grid 3x3")
    .practises(Skill::Edit)
    .reads(|line| line.position()),
    command("toggle", Act(explore::toggle), "Fills or empties one square.")
        .takes("R.C", "a row and a column, from 0", "toggle 0.0")
        .practises(Skill::Edit)
        .reads(|line| line.part().square()),
    command("fill", Act(|app, _| explore::set_all(app, true)), "Fills every square.")
        .short(&["f"])
        .practises(Skill::Edit),
    command("clear", Act(|app, _| explore::set_all(app, false)), "Empties every square.")
        .short(&["cl"])
        .practises(Skill::Edit),
    command("restore", Act(explore::restore), "Returns to the position that explore opened."),
    command("pick", Act(explore::pick), "Explores one of the positions that maximal listed.")
        .takes("N", "a number from the list that maximal gives", "pick 1")
        .practises(Skill::Edit)
        .reads(|line| line.number()),
    command(
        "resume",
        Act(|app, _| app.resume()),
        "Returns to your game from exploring, a tour or a drill.",
    ),
    command(
        "board",
        Look(|_, _| Ok(Effect::OpenBoard.into())),
        "Opens a view to walk with the arrow keys or a mouse. Escape closes it.",
    )
    .takes_terminal()
    .needs_full_name(),
];
