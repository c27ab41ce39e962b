//! Questions for the solver.

use super::arguments::{board, start, subject};
use super::graphs;
use super::records::{MOVES, Records};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{Contents, MAX_LIST, Position, Rule};
use crate::message::{Answer, ListedMove, Look, MoveList, MoveWorth, Query, Refusal};
use crate::solver::NimberTime;

/// Piles that a list of moves may hold in all, since each entry has a whole position.
const LIST_PILES: usize = 2_000_000;

/// Are the normal-play nimbers of these positions to be given? JSON promises them, and otherwise
/// a misère answer does not wait for them.
fn gives_nimbers<'a>(
    app: &App,
    rule: Rule,
    positions: impl IntoIterator<Item = &'a Position>,
) -> Result<bool, Refusal> {
    Ok(rule == Rule::Normal || app.wants_data || app.solver.nimbers_if_quick(positions)?.is_some())
}

pub fn nimber(app: &mut App, arguments: &Arguments) -> CommandResult {
    let position = subject(app, arguments)?;
    if !position.is_nim() && !gives_nimbers(app, position.rule(), [&position])? {
        let value = app.solver.misere_value(&position, &mut NimberTime::default())?;
        let winning = app.solver.described_winner(&position)?;
        if winning.is_some() {
            app.note_help_with(&position);
        }
        return app.reply(Answer::MisereOnly(value, winning));
    }
    if app.solver.has_only_outcome(&position)? {
        let winning = app.solver.described_winner(&position)?;
        app.note_help_with(&position);
        return app.reply(Answer::OutcomeOnly(winning));
    }
    let value = app.solver.value(&position)?;
    if value.winning.is_some() {
        app.note_help_with(&position);
    }
    app.reply(Answer::Value(position, value))
}

pub fn moves(app: &mut App, arguments: &Arguments) -> CommandResult {
    let position = subject(app, arguments)?;
    let file = Records::open(app, arguments, MOVES)?;
    let shows_values = !arguments.is_empty() || app.mode().shows_values();
    let (solver, moves) = (&app.solver, position.moves()?);
    let valued = shows_values || app.wants_data;
    let (mut listed, mut nimber_time) = (Vec::new(), NimberTime::default());
    for chosen in moves.iter().take(MAX_LIST.min((LIST_PILES / position.bulk()).max(1))) {
        solver.control().check()?;
        let after = position.after(&chosen);
        let misere = valued && position.rule() == Rule::Misere;
        let misere = misere.then(|| solver.misere_value(&after, &mut nimber_time)).transpose()?;
        after.outline();
        listed.push(ListedMove { chosen: chosen.described()?, after, worth: None, misere });
    }
    let afters = listed.iter().map(|each| &each.after);
    if valued && (position.is_nim() || gives_nimbers(app, position.rule(), afters)?) {
        for each in &mut listed {
            solver.control().check()?;
            let left = solver.worth(&each.after)?;
            let outcome = each.outcome().unwrap_or(left.outcome().reversed());
            each.worth = Some(MoveWorth { nimber: left.finite(), outcome });
        }
    }
    let total = moves.count();
    let cut = (listed.len() as u128) < total;
    let winner_beyond =
        if shows_values && cut { solver.described_winner(&position)? } else { None };
    let playable =
        arguments.position().is_none() && !app.settings().brief && app.check_turn().is_ok();
    let (position, moves) = (position.clone(), listed);
    if shows_values && (winner_beyond.is_some() || moves.iter().any(ListedMove::wins)) {
        app.note_help_with(&position);
    }
    let list = MoveList { position, moves, total, shows_values, playable, winner_beyond };
    match file {
        Some(file) => app.reply(file.write_moves(list)?),
        None => app.reply(Answer::Moves(list)),
    }
}

pub fn census(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (kind, shape) = board(app, arguments)?;
    app.reply(Answer::Census(kind, shape, app.solver.census(kind, shape)?))
}

pub fn maximal(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (kind, shape) = board(app, arguments)?;
    let census = app.solver.census(kind, shape)?;
    app.maximal = Some((kind, census.maximal.clone()));
    app.reply(Answer::Maximal(kind, shape, census))
}

pub fn show(app: &mut App, arguments: &Arguments) -> CommandResult {
    let position = start(app, arguments)?;
    if let Some(path) = arguments.file() {
        return graphs::export(app, position, path);
    }
    position.lay_out();
    app.reply(Look::Picture(position))
}

/// Longer tables, and the maximal positions of larger boards, are worked out only on request.
const FEW_MOVES: u128 = 2000;
const FEW_SQUARES: u32 = 20;

/// What the explorer asks about a position, though the player has not.
pub fn small_queries(position: &Position) -> impl Iterator<Item = Query> + use<> {
    let has_few_moves = position.moves().is_ok_and(|moves| moves.count() <= FEW_MOVES);
    let is_small_board = position.only_part().is_some_and(|part| match part.contents() {
        Contents::Board(_, shape) => shape.area() <= FEW_SQUARES,
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => false,
    });
    let queries =
        [(Query::Nimber, true), (Query::Moves, has_few_moves), (Query::Maximal, is_small_board)];
    queries.into_iter().filter_map(|(query, is_small)| is_small.then_some(query))
}
