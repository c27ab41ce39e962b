//! Moves, for scripts.

use rhai::{Array, Dynamic};

use super::builder::{Api, integers};
use super::general::draw;
use super::position::vertex_numbers;
use super::states::write_state;
use crate::game::{GraphTarget, Move, MoveError, Position, Take};
use crate::script::error::{GivenMove, Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::script::output::{MAX_TEXT, shortened};
use crate::script::values::ScriptPosition;
use crate::solver::list_moves;
use crate::text::{MAX_LINE, TextError};

/// A legal move from any of the forms in which a script may give one.
pub(in crate::script) fn read_move(position: &Position, value: &Dynamic) -> Result<Move, Problem> {
    let illegal = |attempt, why, from_zero| match why {
        MoveError::Fault(fault) => fault.into(),
        why => Problem::Illegal { attempt, why: Box::new(why), from_zero },
    };
    if let Some(chosen) = value.read_lock::<Move>() {
        let attempt = || GivenMove::Written(chosen.to_string());
        return position.check(&chosen).map_err(|why| illegal(attempt(), why, false));
    }
    if let Ok(text) = value.as_immutable_string_ref() {
        let parsed = match text.len() {
            ..=MAX_LINE => crate::english::parse_move(&text, position),
            _ => Err(TextError::LineTooLong.into()),
        };
        let attempt = || GivenMove::Written(shortened(&text, MAX_TEXT));
        return parsed.map_err(|why| illegal(attempt(), why, false));
    }
    let pair = value.as_array_ref().ok().and_then(|array| match &array[..] {
        [pile, count] => pile.as_int().ok().zip(count.as_int().ok()),
        _ => None,
    });
    let (pile, count) = pair.ok_or_else(|| Problem::wrong(Wanted::Move, value))?;
    let take = |pile: i64| match (pile.try_into(), count.try_into()) {
        (Ok(pile), Ok(count)) => position.take(pile, count),
        _ => Err(TextError::Negative.into()),
    };
    take(pile).map_err(|why| {
        illegal(GivenMove::Take { pile, count }, why, take(pile.saturating_add(1)).is_ok())
    })
}

fn take(chosen: &Move, property: &'static str) -> Result<Take, Problem> {
    chosen.step().take().ok_or(Problem::NotInMove(property))
}

pub(super) fn register(api: &mut Api) {
    api.function("moves", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        Ok(list_moves(&it.position, Dynamic::from).map_err(Problem::from)?)
    });
    api.function("winning_moves", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        let moves = guard::solve(|solver| solver.winning_moves(&it.position))?;
        Ok(moves.into_iter().map(Dynamic::from).collect())
    });
    api.function("random_move", |it: &mut ScriptPosition| -> RhaiResult<Move> {
        let moves = it.position.moves().map_err(Problem::from)?;
        Ok(moves.get(draw(moves.count())?).ok_or(Problem::NothingToPick)?)
    });
    api.function(
        "after",
        |it: &mut ScriptPosition, chosen: Dynamic| -> RhaiResult<ScriptPosition> {
            Ok(it.with(it.position.after(&read_move(&it.position, &chosen)?)))
        },
    );
    api.property("pile", |it: &mut Move| -> RhaiResult<i64> {
        Ok(take(it, "pile")?.pile as i64 + 1)
    });
    api.property("count", |it: &mut Move| -> RhaiResult<i64> {
        Ok(take(it, "count")?.count as i64)
    });
    api.property("at", |it: &mut Move| -> RhaiResult<i64> {
        Ok(take(it, "split point")?.left as i64 + 1)
    });
    api.property("leaves", |it: &mut Move| -> RhaiResult<Array> {
        match it.step().states_left() {
            Some(states) => Ok(states.iter().map(|state| write_state(state)).collect()),
            None => Ok(integers(&take(it, "piles to leave")?.leaves().collect::<Vec<_>>())),
        }
    });
    api.property("squares", |it: &mut Move| -> RhaiResult<Array> {
        let squares = it.step().removed_squares();
        if squares.is_empty() {
            return Err(Problem::NotInMove("squares").into());
        }
        let pairs = squares.iter().map(|at| integers(&[at.row.into(), at.column.into()]));
        Ok(pairs.map(Dynamic::from_array).collect())
    });
    api.property("vertices", |it: &mut Move| -> RhaiResult<Array> {
        Ok(match it.step().graph_target().ok_or(Problem::NotInMove("vertices"))? {
            GraphTarget::Vertex(vertex) => vertex_numbers([vertex]),
            GraphTarget::Edge(edge) => vertex_numbers([edge.from, edge.to]),
        })
    });
    api.property("description", |it: &mut Move| -> RhaiResult<String> {
        let described = it.clone().described().map_err(Problem::from)?;
        Ok(described.step().description().map_or_else(|| it.to_string(), String::from))
    });
    api.property("part", |it: &mut Move| it.part() as i64 + 1);
    api.function("==", |left: &mut Move, right: Move| *left == right);
    api.function("!=", |left: &mut Move, right: Move| *left != right);
    api.function("==", |chosen: &mut Move, text: &str| chosen.to_string() == text);
    api.function("!=", |chosen: &mut Move, text: &str| chosen.to_string() != text);
    api.function("==", |text: &str, chosen: Move| chosen.to_string() == text);
    api.function("!=", |text: &str, chosen: Move| chosen.to_string() != text);
}
