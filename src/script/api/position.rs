//! Positions, for scripts.

use rhai::{Array, Dynamic};

use super::builder::{Api, integers};
use super::numbers::naturals;
use super::states::{read_state, write_state};
use crate::game::shape::{BoardKind, Shape};
use crate::game::{Contents, MoveError, NotationError, Part, Position, Rule, Scripted};
use crate::script::error::{Problem, RhaiResult};
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::text::fold;

impl ScriptPosition {
    /// With its rule taken as named.
    pub fn new(position: Position) -> Self {
        Self { position, named_rule: true }
    }

    /// Another position, whose rule counts as named if this one's does.
    pub(super) fn with(&self, position: Position) -> Self {
        Self { position, named_rule: self.named_rule }
    }

    pub(in crate::script) fn parse(text: &str) -> RhaiResult<Self> {
        // Parsing holds many bytes for each one of the text.
        guard::reserve(text.len() as u64 * 32)?;
        let host = guard::host()?;
        let position = Position::parse(text, &*host).map_err(Problem::from)?;
        let named_rule = fold(text).split([' ', '+']).any(|word| Rule::parse(word).is_some());
        Ok(Self { position, named_rule })
    }

    fn plus(&mut self, other: Self) -> RhaiResult<Self> {
        let rules = [&*self, &other].map(|side| side.named_rule.then(|| side.position.rule()));
        let rule = match rules {
            [Some(left), Some(right)] if left != right => {
                return Err(Problem::from(NotationError::BothRules).into());
            }
            [left, right] => left.or(right),
        };
        let parts = [self.position.parts(), other.position.parts()].concat();
        let position = Position::new(parts, rule).map_err(Problem::from)?;
        Ok(Self { position, named_rule: rule.is_some() })
    }

    fn only_part(&self) -> Option<&Part> {
        self.position.only_part()
    }

    fn lacks(&self, property: &'static str) -> Problem {
        Problem::NotInGame { property, game: self.only_part().map(|part| part.name().into()) }
    }

    fn piles(&self) -> Result<&[u64], Problem> {
        match self.only_part().map(Part::contents) {
            Some(Contents::Piles(piles)) => Ok(piles),
            Some(Contents::Board(..) | Contents::State(_)) | None => Err(self.lacks("piles")),
        }
    }

    fn state(&self) -> Result<&[i64], Problem> {
        match self.only_part().map(Part::contents) {
            Some(Contents::State(state)) => Ok(state),
            Some(Contents::Piles(_) | Contents::Board(..)) | None => Err(self.lacks("state")),
        }
    }

    fn board(&self, property: &'static str) -> Result<(BoardKind, Shape), Problem> {
        match self.only_part().map(Part::contents) {
            Some(Contents::Board(kind, shape)) => Ok((kind, shape)),
            Some(Contents::Piles(_) | Contents::State(_)) | None => Err(self.lacks(property)),
        }
    }

    /// This board with every square filled.
    pub(super) fn full_board(&self) -> Result<(BoardKind, Shape), Problem> {
        let (kind, shape) = self.board("squares")?;
        Ok((kind, shape.with_bits(u64::MAX >> (64 - shape.area()))))
    }
}

pub(super) fn making(api: &mut Api) {
    api.add(
        [
            "fn position(text: String) -> Position",
            "Any position, written as at the prompt.",
            r#"position("kayles 7 + nim 3")"#,
            "normal kayles 7 + nim 3",
        ],
        ScriptPosition::parse,
    );
    api.add(
        [
            "fn position(game: String, state: Array) -> Position",
            "A scripted game in this state, or a heap game with these piles.",
            r#"position("wythoff", [3, 5])"#,
            "normal wythoff 3 5",
        ],
        |game: &str, state: Array| -> RhaiResult<ScriptPosition> {
            let numbers: Vec<_> = read_state(&state.into())?.iter().map(i64::to_string).collect();
            let state = if numbers.is_empty() { "empty".into() } else { numbers.join(" ") };
            ScriptPosition::parse(&format!("{game} {state}"))
        },
    );
    api.add(
        [
            "fn with_state(position: Position, state: Array) -> Position",
            "The same scripted game under the same rule, in another state.",
            r#"position("misere wythoff 3 5").with_state([1, 2])"#,
            "misere wythoff 1 2",
        ],
        |it: &mut ScriptPosition, state: Array| -> RhaiResult<ScriptPosition> {
            let game = it.only_part().and_then(Part::script).ok_or_else(|| it.lacks("state"))?;
            let part = Scripted::new(game.clone(), read_state(&state.into())?);
            Ok(it.with(Position::single(part.into(), it.position.rule())))
        },
    );
    api.add(
        [
            "fn nim(piles: Array) -> Position",
            "Nim with these piles. As at the prompt, Nim alone is misère.",
            "nim([3, 4, 5])",
            "misere nim 3 4 5",
        ],
        |piles: &mut Array| -> RhaiResult<ScriptPosition> {
            let position = Position::new(vec![Part::nim(naturals(piles)?)], None);
            Ok(ScriptPosition { position: position.map_err(Problem::from)?, named_rule: false })
        },
    );
    api.add(
        [
            "fn current() -> Position",
            "The position that is being played or explored at the prompt.",
            "current().piles",
            "[3, 5, 7]",
        ],
        || -> RhaiResult<Dynamic> {
            let current = guard::with_frame(|frame| frame.host.current())?;
            Ok(current.map(ScriptPosition::new).map_or(Dynamic::UNIT, Dynamic::from))
        },
    );
    api.add(
        [
            "fn as_normal(position: Position) -> Position",
            "The same position, where the last move wins.",
            "nim([1, 1]).as_normal()",
            "normal nim 1 1",
        ],
        |it: &mut ScriptPosition| ScriptPosition::new(it.position.clone().with_rule(Rule::Normal)),
    );
    api.add(
        [
            "fn as_misere(position: Position) -> Position",
            "The same position, where the last move loses.",
            r#"position("kayles 4").as_misere()"#,
            "misere kayles 4",
        ],
        |it: &mut ScriptPosition| ScriptPosition::new(it.position.clone().with_rule(Rule::Misere)),
    );
    api.add(
        [
            "op +(Position, Position) -> Position",
            "The sum of two positions. A rule that was named wins over a default one, and naming \
             both rules is an error.",
            r#"nim([3]) + position("kayles 7")"#,
            "normal nim 3 + kayles 7",
        ],
        ScriptPosition::plus,
    );
    api.add(
        [
            "op ==(Position, Position) -> bool",
            "Whether two positions have the same parts, in the same order, under the same rule.",
            r#"nim([1, 2]) == position("1 2")"#,
            "true",
        ],
        |left: &mut ScriptPosition, right: ScriptPosition| left.position == right.position,
    );
    api.add(
        [
            "op !=(Position, Position) -> bool",
            "Whether two positions differ.",
            "nim([1, 2]) != nim([2, 1])",
            "true",
        ],
        |left: &mut ScriptPosition, right: ScriptPosition| left.position != right.position,
    );
}

pub(super) fn looking(api: &mut Api) {
    api.add(
        [
            "fn get piles(position: Position) -> Array",
            "The piles of Nim or of a heap game. Like every array, it counts from 0.",
            "nim([3, 4, 5]).piles[0]",
            "3",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Array> { Ok(integers(it.piles()?)) },
    );
    api.add(
        [
            "fn pile(position: Position, number: int) -> int",
            "The size of one pile, counting from 1 as moves do.",
            "nim([3, 4, 5]).pile(1)",
            "3",
        ],
        |it: &mut ScriptPosition, pile: i64| -> RhaiResult<i64> {
            let piles = it.piles()?;
            let size = usize::try_from(pile).ok().and_then(|pile| piles.get(pile.checked_sub(1)?));
            Ok(*size.ok_or(Problem::NoSuchPile { pile, piles: piles.len() })? as i64)
        },
    );
    api.add(
        [
            "fn get misere(position: Position) -> bool",
            "Whether the last move loses.",
            "nim([3]).misere",
            "true",
        ],
        |it: &mut ScriptPosition| it.position.rule() == Rule::Misere,
    );
    api.add(
        [
            "fn get game(position: Position) -> String",
            "The name of the game, or `sum` if there are several parts.",
            r#"position("cram 2x2").game"#,
            "cram",
        ],
        |it: &mut ScriptPosition| it.only_part().map_or("sum", Part::name).to_owned(),
    );
    api.add(
        [
            "fn get parts(position: Position) -> Array",
            "The parts of a sum, each as a position under the sum's rule.",
            r#"position("kayles 7 + nim 3").parts[1]"#,
            "normal nim 3",
        ],
        |it: &mut ScriptPosition| -> Array {
            let alone = |part: &Part| Position::single(part.clone(), it.position.rule());
            it.position.parts().iter().map(|part| Dynamic::from(it.with(alone(part)))).collect()
        },
    );
    api.add(
        [
            "fn get size(position: Position) -> int",
            "The sticks, the filled squares and the numbers in scripted states, added up without \
             their signs. It stops at the largest integer.",
            r#"position("nim 3 4 + grid 2x2").size"#,
            "11",
        ],
        |it: &mut ScriptPosition| i64::try_from(it.position.size()).unwrap_or(i64::MAX),
    );
    api.add(
        [
            "fn get state(position: Position) -> Array",
            "The numbers of a scripted game.",
            r#"position("wythoff 3 5").state"#,
            "[3, 5]",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Dynamic> { Ok(write_state(it.state()?)) },
    );
    api.add(
        [
            "fn get rows(position: Position) -> int",
            "How many rows a board has.",
            r#"position("grid 2x3").rows"#,
            "2",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<i64> { Ok(it.board("rows")?.1.rows().into()) },
    );
    api.add(
        [
            "fn get columns(position: Position) -> int",
            "How many columns a board has.",
            r#"position("grid 2x3").columns"#,
            "3",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<i64> {
            Ok(it.board("columns")?.1.columns().into())
        },
    );
    api.add(
        [
            "fn filled(position: Position, row: int, column: int) -> bool",
            "Whether a square of a board is filled. Rows and columns count from 0.",
            r#"position("grid 10/11").filled(0, 1)"#,
            "false",
        ],
        |it: &mut ScriptPosition, row: i64, column: i64| -> RhaiResult<bool> {
            let (_, shape) = it.board("squares")?;
            let off = MoveError::OffBoard { rows: shape.rows(), columns: shape.columns() };
            let square = shape.square(row.cast_unsigned(), column.cast_unsigned());
            Ok(shape.is_filled(square.ok_or(Problem::Move(off))?))
        },
    );
    api.add(
        [
            "fn to_string(position: Position) -> String",
            "The notation, which `position` reads back. Moves have this method too.",
            r#"position("grid 2x2").to_string()"#,
            "normal grid 11/11",
        ],
        |it: &mut ScriptPosition| it.position.to_string(),
    );
}

pub(super) fn solving(api: &mut Api) {
    api.add(
        [
            "fn nimber(position: Position) -> int",
            "The value under normal play, whatever the position's rule.",
            "nim([3, 4, 5]).nimber()",
            "2",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<i64> {
            let nimber = guard::solve(|solver| solver.nimber(&it.position))?;
            Ok(nimber.0.try_into().map_err(|_| Problem::Overflow)?)
        },
    );
    api.add(
        [
            "fn is_win(position: Position) -> bool",
            "Whether the player to move can force a win, under the position's own rule.",
            "nim([1, 1]).is_win()",
            "true",
        ],
        |it: &mut ScriptPosition| guard::solve(|solver| solver.is_win(&it.position)),
    );
    api.add(
        [
            "fn is_over(position: Position) -> bool",
            "Whether no move is left.",
            "nim([0, 0]).is_over()",
            "true",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<bool> {
            Ok(it.position.is_over().map_err(Problem::from)?)
        },
    );
    api.add(
        [
            "fn maximal(position: Position) -> Array",
            "Of all the ways to fill a board of this game and size, those with the largest nimber.",
            r#"position("grid 3x3").maximal().len()"#,
            "12",
        ],
        |it: &mut ScriptPosition| -> RhaiResult<Array> {
            let (kind, board) = it.full_board()?;
            let maximal = guard::solve(|solver| Ok(solver.census(kind, board)?.maximal))?;
            guard::reserve(
                (maximal.len() * (size_of::<ScriptPosition>() + size_of::<Part>())) as u64,
            )?;
            let position = |shape| Position::single(Part::of_board(kind, shape), Rule::Normal);
            let wrapped = |shape| Dynamic::from(ScriptPosition::new(position(shape)));
            Ok(maximal.into_iter().map(wrapped).collect())
        },
    );
}
