//! The types that scripts hold besides rhai's own and `Move`. Their functions are in `api`.

use crate::game::{OptionList, Position, State};

/// A position as a script holds it.
#[derive(Clone)]
pub(super) struct ScriptPosition {
    pub position: Position,
    /// Was its rule named? As in notation, a sum takes a named rule over a default one.
    pub named_rule: bool,
    /// Was it written with a star or a brace? Then a sum with no named rule is in normal play.
    pub is_starred: bool,
}

/// An option that falls into independent states.
#[derive(Clone)]
pub(super) struct Split(pub Vec<State>);

/// Many options, as a helper made them.
#[derive(Clone)]
pub(super) struct HelperOptions(pub OptionList);
