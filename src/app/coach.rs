//! Help that stops short of the answer: clues, verdicts on moves, and reasons.

use super::{App, CommandResult};
use crate::game::{Move, Position};
use crate::message::{ClueStep, Coach, Judgement, Look, Reasoning, Refusal, Review};
use crate::player::{Actor, Event, Played, Side};
use crate::tutor::{self, Appraisal, Focus, appraise, can_win, taught_move};

pub const LAST_CLUE: u64 = 4;

/// What has been said about one position.
#[derive(Default)]
pub(super) struct Coaching {
    position: Option<Position>,
    clues: u64,
    /// The move that was last previewed, judged or suggested.
    proposed: Option<Move>,
}

impl App {
    fn coaching(&mut self) -> &mut Coaching {
        if self.coaching.position.as_ref() != Some(self.position()) {
            self.coaching =
                Coaching { position: Some(self.position().clone()), ..Coaching::default() };
        }
        &mut self.coaching
    }

    /// Makes this the move that "do it" plays and `judge` judges.
    pub fn propose(&mut self, chosen: &Move) {
        self.coaching().proposed = Some(chosen.clone());
    }

    pub fn play_proposed(&mut self) -> CommandResult {
        self.check_turn()?;
        let chosen = self.coaching().proposed.take().ok_or(Refusal::NothingPreviewed)?;
        self.play(chosen)
    }

    /// The move of the position's idea, or else Hard's.
    pub(super) fn suggested_move(&self) -> Result<Move, Refusal> {
        let insight = tutor::insight(self.position(), &self.solver)?;
        match insight.map_or(Ok(None), |insight| insight.own_move(self.position()))? {
            Some(taught) => Ok(taught),
            None => Ok(self.best_move(self.position())?.described()?),
        }
    }

    fn focus(&self) -> Result<Option<Focus>, Refusal> {
        let (position, solver) = (self.position(), &self.solver);
        let winning = taught_move(position, solver)?;
        Ok(winning.map(|winning| tutor::focus(position, &winning, solver)).transpose()?)
    }

    /// Gives that step, or the next. Only the first is no aid.
    pub fn clue(&mut self, number: Option<u64>) -> CommandResult {
        if number == Some(1) && self.exploration().is_none() && self.game().winner().is_some() {
            return self.reply(Look::Status(self.published.get()));
        }
        self.check_turn()?;
        let number = number.unwrap_or(self.coaching().clues + 1).min(LAST_CLUE);
        let position = self.position().clone();
        let can_win = can_win(&position, &self.solver)?;
        let step = match number {
            1 => ClueStep::Outcome,
            2 => ClueStep::Idea(match tutor::scripted_ideas(&position)? {
                scripted if scripted.is_empty() => tutor::ideas(&position, &self.solver)?,
                scripted => scripted,
            }),
            3 => ClueStep::Where(self.focus()?),
            _ => {
                // The same move that step 3 pointed to.
                let chosen = match taught_move(&position, &self.solver)? {
                    Some(winning) => winning,
                    None => self.best_move(&position)?.described()?,
                };
                self.propose(&chosen);
                ClueStep::Move(chosen)
            }
        };
        let coaching = self.coaching();
        coaching.clues = coaching.clues.max(number);
        if number > 1 {
            self.note_help_with(&position);
        }
        self.reply(Coach::Clue { can_win, step })
    }

    /// A drill's hint, in any game but Nim.
    pub(super) fn nudge(&self) -> CommandResult {
        let ideas = tutor::ideas(self.position(), &self.solver)?;
        let focus = if ideas.is_empty() { self.focus()? } else { None };
        self.reply(Coach::Nudge(ideas, focus))
    }

    /// The last move that a person made, and the position before it.
    fn last_own_move(&self) -> Option<(Actor, Move, Position)> {
        let game = self.game();
        let (moves, has_two): (Box<dyn Iterator<Item = &Played>>, _) = match self.exploration() {
            Some(exploration) => (Box::new(exploration.line().1.newest_first()), false),
            None => (
                Box::new(game.events().newest_first().filter_map(Event::played)),
                game.opponent.is_human(),
            ),
        };
        let mut position = self.position().clone();
        for played in moves {
            position.unplay(&played.chosen);
            if has_two || played.side == Side::Player {
                let by = if has_two { Actor::new(played.side, &game.opponent) } else { Actor::You };
                return Some((by, played.chosen.clone(), position));
            }
        }
        None
    }

    /// Judges this move, or else the last that was proposed or made. To hear of a move before making
    /// it is an aid.
    pub fn judge_move(&mut self, chosen: Option<Move>, asks_if_bad: bool) -> CommandResult {
        let (by, chosen, position) = match chosen.or_else(|| self.coaching().proposed.clone()) {
            Some(chosen) => (None, chosen.described()?, self.position().clone()),
            None => {
                let (by, chosen, before) = self.last_own_move().ok_or(Refusal::NothingToJudge)?;
                (Some(by), chosen, before)
            }
        };
        let wins = !can_win(&position.after(&chosen), &self.solver)?;
        let could_win = wins || can_win(&position, &self.solver)?;
        if by.is_none() {
            self.propose(&chosen);
            self.note_help_with(&position);
        }
        self.reply(Coach::Judged(Judgement { chosen, by, wins, could_win, asks_if_bad }))
    }

    pub fn reasoning(&self, position: &Position) -> Result<Reasoning, Refusal> {
        let here = appraise(position, &self.solver)?;
        let chosen = match &here {
            Appraisal::Unsafe(_, winning) => Some(winning.clone()),
            Appraisal::Safe(None) => position.example().map(Move::described).transpose()?,
            _ => None,
        };
        let line = match chosen {
            Some(chosen) => {
                Some((chosen.clone(), appraise(&position.after(&chosen), &self.solver)?))
            }
            None => None,
        };
        Ok(Reasoning { ideas: tutor::ideas(position, &self.solver)?, here, line })
    }

    pub fn review(&self) -> CommandResult {
        let (game, solver) = (self.game(), &self.solver);
        let blunders = tutor::review(game, solver)?;
        let own = blunders.iter().find(|blunder| blunder.played.side == Side::Player);
        let missed = own.or(blunders.first()).and_then(|blunder| blunder.position.as_ref());
        let missed = missed.filter(|position| !position.is_nim());
        let ideas = missed.map(|position| tutor::ideas(position, solver)).transpose()?;
        if game.events().len() > 0 && game.winner() != Some(Side::Player) {
            let opener_wins = self.if_quick(|| Ok(can_win(game.start(), solver)?))?;
            if opener_wins == Some(game.opener() == Side::Opponent) {
                self.send(Review::LostFromStart(game.clone()));
            }
        }
        self.reply(Review::Mistakes(game.clone(), blunders, ideas))
    }
}
