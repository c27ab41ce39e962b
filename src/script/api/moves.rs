//! Moves, for scripts.

use rhai::{Array, Dynamic};

use super::builder::{Api, integers};
use super::general::draw;
use super::states::write_state;
use crate::game::{Move, MoveError, Position, Take};
use crate::script::error::{Attempt, Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::script::output::{MAX_TEXT, shortened};
use crate::script::values::ScriptPosition;
use crate::solver::list_moves;
use crate::text::{MAX_LINE, TextError};

/// A legal move from any of the forms in which a script may give one.
pub(in crate::script) fn read_move(position: &Position, value: &Dynamic) -> Result<Move, Problem> {
    let illegal = |attempt, why, from_zero| match why {
        MoveError::Fault(fault) => fault.into(),
        why => Problem::Illegal { attempt, why, from_zero },
    };
    if let Some(chosen) = value.read_lock::<Move>() {
        let attempt = || Attempt::Written(chosen.to_string());
        return position.check(&chosen).map_err(|why| illegal(attempt(), why, false));
    }
    if let Ok(text) = value.as_immutable_string_ref() {
        let parsed = match text.len() {
            ..=MAX_LINE => crate::english::parse_move(&text, position),
            _ => Err(TextError::LineTooLong.into()),
        };
        let attempt = || Attempt::Written(shortened(&text, MAX_TEXT));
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
        illegal(Attempt::Take { pile, count }, why, take(pile.saturating_add(1)).is_ok())
    })
}

fn take(chosen: &Move, property: &'static str) -> Result<Take, Problem> {
    chosen.step().take().ok_or(Problem::NotInMove(property))
}

pub(super) fn register(api: &mut Api) {
    api.add(
        [
            "fn moves(position: Position) -> Array",
            "Every legal move, in the order of the `moves` command. More than 100,000 is an error.",
            "nim([1, 2]).moves()",
            r#"["1.1", "2.1", "2.2"]"#,
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Array> {
            Ok(list_moves(&it.position, Dynamic::from).map_err(Problem::from)?)
        },
    );
    api.add(
        [
            "fn winning_moves(position: Position) -> Array",
            "The moves that leave the opponent a lost position. Outside Nim, a part with over a million moves is an error.",
            "nim([3, 4, 5]).winning_moves()",
            r#"["1.2"]"#,
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Array> {
            let moves = guard::solve(|solver| solver.winning_moves(&it.position))?;
            Ok(moves.into_iter().map(Dynamic::from).collect())
        },
    );
    api.add(
        [
            "fn random_move(position: Position) -> Move",
            "Any legal move, each as likely, even where there are too many to list.",
            "nim([0, 1]).random_move()",
            "2.1",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Move> {
            let moves = it.position.moves().map_err(Problem::from)?;
            Ok(moves.get(draw(moves.count())?).ok_or(Problem::NothingToPick)?)
        },
    );
    api.add(
        [
            "fn after(position: Position, move: ?) -> Position",
            "The position that a move leaves. Give a move, its text, or an array of pile and count.",
            r#"nim([3, 4]).after("2.3").after([1, 1])"#,
            "misere nim 2 1",
        ],
        |it: &mut ScriptPosition, chosen: Dynamic| -> RhaiResult<ScriptPosition> {
            Ok(it.with(it.position.after(&read_move(&it.position, &chosen)?)))
        },
    );
    api.add(
        [
            "fn get pile(move: Move) -> int",
            "The pile that a move takes from, counting from 1 within its part.",
            "nim([0, 4]).moves()[2].pile",
            "2",
        ],
        |it: &mut Move| -> RhaiResult<i64> { Ok(take(it, "pile")?.pile as i64 + 1) },
    );
    api.add(
        [
            "fn get count(move: Move) -> int",
            "How many a move takes from its pile.",
            "nim([0, 4]).moves()[2].count",
            "3",
        ],
        |it: &mut Move| -> RhaiResult<i64> { Ok(take(it, "count")?.count as i64) },
    );
    api.add(
        [
            "fn get at(move: Move) -> int",
            "Where a move splits its pile: the first token taken, counting from 1, as after `at` in \
             its notation. A move that splits nothing takes from the end.",
            r#"position("kayles 7").moves().filter(|m| m == "1.2 at 3")[0].at"#,
            "3",
        ],
        |it: &mut Move| -> RhaiResult<i64> { Ok(take(it, "split point")?.left as i64 + 1) },
    );
    api.add(
        [
            "fn get leaves(move: Move) -> Array",
            "The piles that a move leaves in place of its own, or in a scripted game the states.",
            r#"position("kayles 7").moves().filter(|m| m == "1.2 at 3")[0].leaves"#,
            "[2, 3]",
        ],
        |it: &mut Move| -> RhaiResult<Array> {
            match it.step().states_left() {
                Some(states) => Ok(states.iter().map(|state| write_state(state)).collect()),
                None => Ok(integers(&take(it, "piles to leave")?.leaves().collect::<Vec<_>>())),
            }
        },
    );
    api.add(
        [
            "fn get squares(move: Move) -> Array",
            "The one or two squares that a move removes, each an array of row and column.",
            r#"position("cram 1x2").moves()[0].squares"#,
            "[[0, 0], [0, 1]]",
        ],
        |it: &mut Move| -> RhaiResult<Array> {
            let squares = it.step().removed_squares();
            if squares.is_empty() {
                return Err(Problem::NotInMove("squares").into());
            }
            let pairs = squares.iter().map(|at| integers(&[at.row.into(), at.column.into()]));
            Ok(pairs.map(Dynamic::from_array).collect())
        },
    );
    api.add(
        [
            "fn get part(move: Move) -> int",
            "The part of a sum that a move is in, counting from 1.",
            r#"position("nim 0 + kayles 1").moves()[0].part"#,
            "2",
        ],
        |it: &mut Move| it.part() as i64 + 1,
    );
    api.add(
        [
            "op ==(Move, Move) -> bool",
            "Whether two moves of one position are the same.",
            "nim([2]).moves()[0] == nim([2]).winning_moves()[0]",
            "true",
        ],
        |left: &mut Move, right: Move| *left == right,
    );
    api.add(
        [
            "op !=(Move, Move) -> bool",
            "Whether two moves of one position differ.",
            "nim([2]).moves()[0] != nim([2]).moves()[1]",
            "true",
        ],
        |left: &mut Move, right: Move| *left != right,
    );
    api.add(
        [
            "op ==(Move, String) -> bool",
            "Whether this text is the move's notation.",
            r#"nim([2]).moves()[0] == "1.1""#,
            "true",
        ],
        |chosen: &mut Move, text: &str| chosen.to_string() == text,
    );
    api.add(
        [
            "op !=(Move, String) -> bool",
            "Whether this text differs from the move's notation.",
            r#"nim([2]).moves()[0] != "1.1""#,
            "false",
        ],
        |chosen: &mut Move, text: &str| chosen.to_string() != text,
    );
    api.add(
        [
            "op ==(String, Move) -> bool",
            "The same, with the text first.",
            r#""1.1" == nim([2]).moves()[0]"#,
            "true",
        ],
        |text: &str, chosen: Move| chosen.to_string() == text,
    );
    api.add(
        [
            "op !=(String, Move) -> bool",
            "The opposite, with the text first.",
            r#""1.1" != nim([2]).moves()[0]"#,
            "false",
        ],
        |text: &str, chosen: Move| chosen.to_string() != text,
    );
}
