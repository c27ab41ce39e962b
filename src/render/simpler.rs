//! Each step of a tour in easier words, for a child who did not follow it.

use super::game_tours;
use crate::tutor::{Stage, Tour};

/// What the step teaches, and what it asks for.
pub(super) fn simpler(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Status => (
            "Think of three little heaps of sticks on a table. Each heap is called a pile.\n\
             You and I take turns to pick some up. Do not pick up the very last one!",
            "Type the letter s, and I will count the sticks for you.",
        ),
        Stage::FirstMove => (
            "Choose one pile. Then choose how many sticks to pick up from it.",
            "Any move will do. You could type: take 1 from pile 1.",
        ),
        Stage::Mirror => (
            "Equal means the same size. Pile 1 has 2 sticks, so you want pile 2 to have 2 as well.",
            "How many must go from pile 2? Type take, that number, and from pile 2.",
        ),
        Stage::NimSum => (
            "Tie the sticks in bundles of 4, 2 and 1. A pile of 3 is a 2 and a 1. A pile of 5 is a 4 and a 1.\n\
             Bundles of the same size are partners, like socks. We look for any bundle with no partner.",
            "Type explain, and I will find it for you.",
        ),
        Stage::Balance => (
            "Every bundle needs a partner. Pile 1 is a 1, and pile 2 is a 4.\n\
             So pile 3 should be a 4 and a 1. That makes 5.",
            "Take from pile 3, so that 5 are left.",
        ),
        Stage::Endgame => (
            "Suppose three piles have 1 stick each. I take one, you take one, and I must take the last. You win!",
            "Take from pile 3, so that only 1 is left there.",
        ),
        Stage::BeatHard => (
            "Split each pile into bundles of 4, 2 and 1, and leave every bundle a partner.\n\
             When only one pile has more than 1, leave one stick, or three piles of 1.",
            "Try a move. You cannot lose here, and hint tells you what to take.",
        ),
        Stage::Inspect => (
            "Think of tiles on a floor. On your turn you pick up one tile, or two that are side by side.",
            "Type the letter s to hear where the tiles are.",
        ),
        Stage::Options => (
            "A nimber is a label for a position. The label 0 means that whoever moves next will lose.",
            "Type moves to hear the label after each move.",
        ),
        Stage::LeaveZero => (
            "Leave two tiles that do not touch. The other side takes one, and you take the last.",
            "Remove the tile at the corner of the L.",
        ),
        Stage::Build => (
            "Toggle puts a tile on an empty square, or takes one off.",
            "Type toggle `1.2` to add a tile.",
        ),
        Stage::ReadMex => (
            "Count 0, 1, 2 and so on. The first number that no move leaves is the nimber.",
            "Type explain, and I will count for you.",
        ),
        Stage::FindMex => (
            "The numbers are 0, 1 and 3. Is 0 there? Yes. Is 1 there? Yes. Keep counting.",
            "Type the first number that is not there.",
        ),
        Stage::Game(stage) => {
            let words = game_tours::words(stage);
            (words.simpler, words.task)
        }
    }
}

/// The line that completes a step which asks for no move. `tour` sets up any other step afresh.
pub(super) fn just_do(tour: Tour) -> &'static str {
    match tour.stage() {
        Stage::Status | Stage::Inspect => "status",
        Stage::NimSum | Stage::ReadMex => "explain",
        Stage::Options => "moves",
        Stage::Build => "toggle `1.2`",
        Stage::FindMex => "2",
        _ => "tour",
    }
}
