//! Commands that steer a game.

use super::Handler::Act;
use super::WhileBusy::{NeedsTurn, StopsOpponent};
use super::{Command, command};
use crate::command::{coach, play};
use crate::message::Stake;
use crate::script::ScriptKind;

pub const COMMANDS: &[Command] = &[
    command(
        "new",
        Act(play::new),
        "Starts a game, by its name or from a position. Alone, it restarts the last setup, \
         or goes on with a series.",
    )
    .while_busy(StopsOpponent)
    .takes(
        "[GAME|POSITION|this|random] [first|second] [best of N]",
        "a game, a position, this or random, then second if the opponent is to open, and \
         best of 5 for a series",
        "new 3 4 5 second",
    )
    .short(&["ne"])
    .stake(Stake::Game)
    .reads(|line| line.best_of().word(&["first", "second"]).word(&["random"]).position()),
    command("opponent", Act(play::opponent), "Chooses whom you play, from the next move.")
        .while_busy(StopsOpponent)
        .takes(
            "[easy|medium|hard|human|SCRIPT|PLAYER]",
            "easy, medium, hard, human, a script or a player",
            "opponent hard",
        )
        .script(ScriptKind::Policy)
        .reads(|line| line.opponent()),
    command(
        "preview",
        Act(play::preview),
        "Says what a move would take and leave, without playing it.",
    )
    .takes("MOVE", "a move", "preview 2.3")
    .reads(|line| line.weighed_move()),
    command("play", Act(play::play), "Makes a move by its number in the list of moves.")
        .takes("N", "a number from the list of moves", "play 1")
        .short(&["pl", "pla"])
        .while_busy(NeedsTurn)
        .reads(|line| line.said_move()),
    command("hint", Act(|app, _| app.hint()), "Suggests the best move."),
    command(
        "clue",
        Act(coach::clue),
        "Tells one step more each time: whether you can win, the idea, where to look, the move.",
    )
    .takes("[STEP]", "a step from 1 to 4, or nothing for the next", "clue")
    .reads(|line| line.number()),
    command("judge", Act(coach::judge), "Says whether a move wins, and gives no other away.")
        .takes("[MOVE]", "a move, or nothing for the last that you previewed or made", "judge 2.3")
        .reads(|line| line.word(&["bad"]).weighed_move()),
    command(
        "undo",
        Act(|app, _| app.undo()),
        "Goes back to your previous turn, or takes back a command such as new or resign.",
    )
    .while_busy(StopsOpponent)
    .short(&["u"]),
    command("redo", Act(|app, _| app.redo()), "Reverses an undo."),
    command("retry", Act(play::retry), "Asks the opponent again after it was stopped or failed."),
    command("resign", Act(play::resign), "Gives up the game.")
        .while_busy(StopsOpponent)
        .stake(Stake::Result),
    command(
        "score",
        Act(play::score),
        "Says your wins, losses and draws, by opponent and by game.",
    )
    .takes("[GAME|reset]", "a game's name, the word reset, or nothing", "score")
    .reads(|line| line.word(&["reset", "sums"]).position()),
];
