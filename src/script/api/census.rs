//! Censuses, for scripts.

use rhai::Array;

use super::builder::{Api, integers};
use crate::script::error::RhaiResult;
use crate::script::guard;
use crate::script::values::ScriptPosition;

fn census(it: &mut ScriptPosition) -> RhaiResult<Array> {
    let (kind, board) = it.full_board()?;
    Ok(integers(&guard::solve(|solver| Ok(solver.census(kind, board)?.counts))?))
}

pub(super) fn register(api: &mut Api) {
    api.function("census", census);
    api.function("census", |board: &str| census(&mut ScriptPosition::parse(board)?));
}
