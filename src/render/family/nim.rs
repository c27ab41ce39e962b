//! Nim in words.

use super::piles::PileWords;
use crate::game::Nim;
use crate::render::text::Text;

impl PileWords for Nim {
    const EXAMPLES: &str =
        "A position is a game's name and its numbers. Numbers alone are Nim piles.";
    const GAMES: &[(&str, &str)] = &[("nim", "Take any number from one pile.")];

    fn rules(&self) -> Text {
        "On your turn, take any number of sticks from one pile.".into()
    }

    fn allowed_takes(&self) -> Option<Text> {
        None
    }
}
