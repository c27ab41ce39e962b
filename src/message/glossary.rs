//! The everyday words of the tours that a child may ask about.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GlossaryWord {
    Powers,
    Binary,
    #[serde(alias = "even")]
    Odd,
    Equal,
    Pairs,
    Singles,
    Piles,
    #[serde(alias = "columns")]
    Rows,
    Turns,
    Multiples,
    Copying,
    Safe,
    Gap,
    FibonacciNumbers,
}

impl GlossaryWord {
    /// By the word that follows `help`.
    pub fn named(word: &str) -> Option<Self> {
        serde_json::from_value(word.into()).ok()
    }
}
