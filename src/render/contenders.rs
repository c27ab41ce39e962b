//! What matches, tournaments and training all say of those who played.

use super::reply::Reply;
use super::text::{Text, notation};
use super::words::and;
use crate::player::NoMargin;

/// A policy's name at the start of a sentence. A path keeps its case.
pub(super) fn subject(name: &str) -> Text {
    if name.contains(['/', '\\', '.']) { notation(name) } else { notation(name).capital() }
}

/// Why no confidence is given, where the policies have these names.
pub(super) fn no_margin(why: &NoMargin, names: &[Text]) -> Reply {
    match why {
        NoMargin::Forfeits => say!("Forfeits count as losses, so this is no measure of strength."),
        NoMargin::KeptState(keepers) => say!(
            "More games could go otherwise, since {} learnt or kept state from game to game.",
            and(keepers.iter().map(|&at| &names[at]))
        ),
        NoMargin::AllDrawn => say!("Every game was drawn."),
        NoMargin::Repeats => {
            say!("The same games were played over and over. To vary them, add on random.")
        }
    }
}
