//! Positions, for scripts.

use rhai::{Array, Dynamic};

use super::builder::{Api, integers};
use super::numbers::naturals;
use super::states::{read_state, write_state};
use crate::game::graph::Vertex;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{Contents, GraphPart, MoveError, NotationError, Part, Position, Rule, Scripted};
use crate::script::error::{Problem, RhaiResult};
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::text::fold;

impl ScriptPosition {
    /// With its rule taken as named.
    pub fn new(position: Position) -> Self {
        Self { position, named_rule: true, is_starred: false }
    }

    /// Another position, whose rule counts as named if this one's does.
    pub(super) fn with(&self, position: Position) -> Self {
        Self { position, ..*self }
    }

    pub(in crate::script) fn parse(text: &str) -> RhaiResult<Self> {
        // Parsing holds many bytes for each one of the text.
        guard::reserve(text.len() as u64 * 32)?;
        let host = guard::host()?;
        let position = Position::parse(text, &*host).map_err(Problem::from)?;
        let named_rule = fold(text).split([' ', '+']).any(|word| Rule::parse(word).is_some());
        Ok(Self { position, named_rule, is_starred: fold(text).contains(['*', '{']) })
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
        let is_starred = self.is_starred || other.is_starred;
        let position = Position::sum(parts, rule.or(is_starred.then_some(Rule::Normal)));
        Ok(Self {
            position: position.map_err(Problem::from)?,
            named_rule: rule.is_some(),
            is_starred,
        })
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
            Some(Contents::Board(..) | Contents::State(_) | Contents::Graph(_)) | None => {
                Err(self.lacks("piles"))
            }
        }
    }

    fn state(&self) -> Result<&[i64], Problem> {
        match self.only_part().map(Part::contents) {
            Some(Contents::State(state)) => Ok(state),
            Some(Contents::Piles(_) | Contents::Board(..) | Contents::Graph(_)) | None => {
                Err(self.lacks("state"))
            }
        }
    }

    fn board(&self, property: &'static str) -> Result<(BoardKind, Shape), Problem> {
        match self.only_part().map(Part::contents) {
            Some(Contents::Board(kind, shape)) => Ok((kind, shape)),
            Some(Contents::Piles(_) | Contents::State(_) | Contents::Graph(_)) | None => {
                Err(self.lacks(property))
            }
        }
    }

    fn graph(&self, property: &'static str) -> RhaiResult<&GraphPart> {
        let part = self.only_part().and_then(|part| part.appearance().graph());
        let part = part.ok_or_else(|| self.lacks(property))?;
        guard::reserve(4 * (part.size() * size_of::<Dynamic>()) as u64)?;
        Ok(part)
    }

    /// This board with every square filled.
    pub(super) fn full_board(&self) -> Result<(BoardKind, Shape), Problem> {
        let (kind, shape) = self.board("squares")?;
        Ok((kind, shape.with_bits(u64::MAX >> (64 - shape.area()))))
    }
}

/// From 1, as notation has them.
pub(super) fn vertex_numbers(vertices: impl IntoIterator<Item = Vertex>) -> Array {
    vertices.into_iter().map(|vertex| (i64::from(vertex) + 1).into()).collect()
}

pub(super) fn register(api: &mut Api) {
    making(api);
    looking(api);
    solving(api);
}

fn making(api: &mut Api) {
    api.function("position", ScriptPosition::parse);
    api.function("position", |game: &str, state: Array| -> RhaiResult<ScriptPosition> {
        let numbers: Vec<_> = read_state(&state.into())?.iter().map(i64::to_string).collect();
        let state = if numbers.is_empty() { "empty".into() } else { numbers.join(" ") };
        ScriptPosition::parse(&format!("{game} {state}"))
    });
    api.function(
        "with_state",
        |it: &mut ScriptPosition, state: Array| -> RhaiResult<ScriptPosition> {
            let game = it.only_part().and_then(Part::script).ok_or_else(|| it.lacks("state"))?;
            let part = Scripted::new(game.clone(), read_state(&state.into())?);
            Ok(it.with(Position::single(part.into(), it.position.rule())))
        },
    );
    api.function("nim", |piles: &mut Array| -> RhaiResult<ScriptPosition> {
        let position = Position::new(vec![Part::nim(naturals(piles)?)], None);
        Ok(ScriptPosition {
            position: position.map_err(Problem::from)?,
            named_rule: false,
            is_starred: false,
        })
    });
    api.function("current", || -> RhaiResult<Dynamic> {
        // Only the rules of a game have no dice.
        let current = guard::with_frame(|frame| frame.dice.as_ref().map(|_| frame.host.current()))?;
        let current = current.ok_or(Problem::CurrentInRules)?;
        Ok(current.map(ScriptPosition::new).map_or(Dynamic::UNIT, Dynamic::from))
    });
    api.function("as_normal", |it: &mut ScriptPosition| {
        ScriptPosition::new(it.position.clone().with_rule(Rule::Normal))
    });
    api.function("as_misere", |it: &mut ScriptPosition| {
        ScriptPosition::new(it.position.clone().with_rule(Rule::Misere))
    });
    api.function("+", ScriptPosition::plus);
    api.function("==", |left: &mut ScriptPosition, right: ScriptPosition| {
        left.position == right.position
    });
    api.function("!=", |left: &mut ScriptPosition, right: ScriptPosition| {
        left.position != right.position
    });
}

fn looking(api: &mut Api) {
    api.property("piles", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        Ok(integers(it.piles()?))
    });
    api.function("pile", |it: &mut ScriptPosition, pile: i64| -> RhaiResult<i64> {
        let piles = it.piles()?;
        let size = usize::try_from(pile).ok().and_then(|pile| piles.get(pile.checked_sub(1)?));
        Ok(*size.ok_or(Problem::NoSuchPile { pile, piles: piles.len() })? as i64)
    });
    api.property("misere", |it: &mut ScriptPosition| it.position.rule() == Rule::Misere);
    api.property("game", |it: &mut ScriptPosition| {
        it.only_part().map_or("sum", Part::name).to_owned()
    });
    api.property("parts", |it: &mut ScriptPosition| -> Array {
        let alone = |part: &Part| Position::single(part.clone(), it.position.rule());
        it.position.parts().iter().map(|part| Dynamic::from(it.with(alone(part)))).collect()
    });
    api.property("size", |it: &mut ScriptPosition| -> RhaiResult<i64> {
        Ok(i64::try_from(it.position.size()).map_err(|_| Problem::Overflow)?)
    });
    api.property("state", |it: &mut ScriptPosition| -> RhaiResult<Dynamic> {
        Ok(write_state(it.state()?))
    });
    api.property("rows", |it: &mut ScriptPosition| -> RhaiResult<i64> {
        Ok(it.board("rows")?.1.rows().into())
    });
    api.property("columns", |it: &mut ScriptPosition| -> RhaiResult<i64> {
        Ok(it.board("columns")?.1.columns().into())
    });
    api.function("filled", |it: &mut ScriptPosition, row: i64, column: i64| -> RhaiResult<bool> {
        let (_, shape) = it.board("squares")?;
        let off = MoveError::OffBoard { rows: shape.rows(), columns: shape.columns() };
        let square = shape.square(row.cast_unsigned(), column.cast_unsigned());
        Ok(shape.is_filled(square.ok_or(Problem::Move(off))?))
    });
    api.property("vertices", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        Ok(vertex_numbers(it.graph("vertices")?.graph().vertices()))
    });
    api.property("edges", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        let edges = it.graph("edges")?.graph().edges().iter();
        Ok(edges.map(|edge| vertex_numbers([edge.from, edge.to]).into()).collect())
    });
    api.property("token", |it: &mut ScriptPosition| -> RhaiResult<i64> {
        Ok(i64::from(it.graph("token")?.token().ok_or_else(|| it.lacks("token"))?) + 1)
    });
    api.function("to_string", |it: &mut ScriptPosition| it.position.to_string());
}

fn solving(api: &mut Api) {
    api.function("nimber", |it: &mut ScriptPosition| -> RhaiResult<Dynamic> {
        let worth = guard::solve(|solver| solver.worth(&it.position))?;
        let Some(nimber) = worth.finite() else { return Ok(Dynamic::UNIT) };
        Ok(Dynamic::from_int(nimber.0.try_into().map_err(|_| Problem::Overflow)?))
    });
    api.function("outcome", |it: &mut ScriptPosition| -> RhaiResult<String> {
        Ok(guard::solve(|solver| solver.outcome(&it.position))?.to_string())
    });
    api.function("is_win", |it: &mut ScriptPosition| {
        guard::solve(|solver| solver.is_win(&it.position))
    });
    api.function("is_over", |it: &mut ScriptPosition| -> RhaiResult<bool> {
        Ok(it.position.is_over().map_err(Problem::from)?)
    });
    api.function("maximal", |it: &mut ScriptPosition| -> RhaiResult<Array> {
        let (kind, board) = it.full_board()?;
        let maximal = guard::solve(|solver| Ok(solver.census(kind, board)?.maximal))?;
        guard::reserve((maximal.len() * (size_of::<ScriptPosition>() + size_of::<Part>())) as u64)?;
        let position = |shape| Position::single(Part::of_board(kind, shape), Rule::Normal);
        let wrapped = |shape| Dynamic::from(ScriptPosition::new(position(shape)));
        Ok(maximal.into_iter().map(wrapped).collect())
    });
}
