//! Help that stops short of the answer: clues, verdicts on moves, and reasons.

use super::{App, CommandResult};
use crate::game::{Move, Outcome, Position};
use crate::message::{Clue, Coach, Judgement, Look, Reasoning, Refusal, Refutation, Review};
use crate::player::{Actor, Ending, Event, Played, Side};
use crate::tutor::{self, Appraisal, Focus, appraise, outcome, taught_move};

pub const LAST_CLUE: u64 = 4;

/// What has been said about one position.
#[derive(Default)]
pub(super) struct Coaching {
    position: Option<Position>,
    clues: u64,
    /// The move that was last previewed, judged or suggested.
    proposed: Option<Move>,
    /// The losing move that "why" would be about, and the position before it.
    mistake: Option<(Move, Position)>,
    /// The drill's last question, if it was missed. "Why" is about that, and not the next.
    missed: Option<Position>,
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
        let coaching = self.coaching();
        (coaching.proposed, coaching.mistake) = (Some(chosen.clone()), None);
    }

    pub(super) fn note_mistake(&mut self, chosen: &Move, before: Position) {
        self.coaching().mistake = Some((chosen.clone(), before));
    }

    pub(super) fn note_missed_question(&mut self, question: Position) {
        self.coaching().missed = Some(question);
    }

    pub fn missed_question(&mut self) -> Option<Position> {
        self.coaching().missed.clone()
    }

    /// Says why the move that was just faulted loses, or else why the game ended as it did. It is
    /// false if there is neither.
    pub fn tell_why(&mut self) -> Result<bool, Refusal> {
        if let Some((chosen, before)) = self.coaching().mistake.take() {
            let after = before.after(&chosen);
            after.lay_out();
            let left = appraise(&after, &self.solver)?;
            let reply = taught_move(&after, &self.solver)?;
            self.send(Coach::Refuted(Box::new(Refutation { chosen, after, left, reply })));
        } else if self.exploration().is_none() && self.position().is_over()? {
            self.send(Coach::Ended(self.position().rule()));
            self.review()?;
        } else {
            return Ok(false);
        }
        Ok(true)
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
        let best = match taught_move(position, solver)? {
            None => solver.drawing_move(position)?.map(Move::described).transpose()?,
            winning => winning,
        };
        Ok(best.map(|best| tutor::focus(position, &best, solver)).transpose()?)
    }

    /// Gives that step, or the next. Only the first is no aid.
    pub fn clue(&mut self, number: Option<u64>) -> CommandResult {
        if number == Some(1) && self.exploration().is_none() && self.game().is_over() {
            return self.reply(Look::Status(self.published.get()));
        }
        self.check_turn()?;
        let number = number.unwrap_or(self.coaching().clues + 1).min(LAST_CLUE);
        let position = self.position().clone();
        let outcome = outcome(&position, &self.solver)?;
        let step = match number {
            1 => Clue::Outcome,
            2 => Clue::Idea(match tutor::scripted_ideas(&position)? {
                scripted if scripted.is_empty() => tutor::ideas(&position, &self.solver)?,
                scripted => scripted,
            }),
            3 => Clue::Where(self.focus()?),
            _ => {
                // The same move that step 3 pointed to.
                let chosen = match taught_move(&position, &self.solver)? {
                    Some(winning) => winning,
                    None => self.best_move(&position)?.described()?,
                };
                self.propose(&chosen);
                Clue::Move(chosen)
            }
        };
        let coaching = self.coaching();
        (coaching.clues, coaching.mistake) = (coaching.clues.max(number), None);
        if number > 1 {
            self.note_help_with(&position);
        }
        self.name_mover();
        self.reply(Coach::Clue { outcome, step })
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

    fn is_just_drawn(&self) -> bool {
        self.exploration().is_none() && self.game().ending() == Some(Ending::Drawn)
    }

    /// How best play ends for whoever makes this move now.
    pub(super) fn outcome_of(&self, chosen: &Move) -> Result<Outcome, Refusal> {
        let by_value = outcome(&self.position().after(chosen), &self.solver)?.reversed();
        if self.exploration().is_some() || !self.position().may_repeat() {
            return Ok(by_value);
        }
        let mut game = self.game().clone();
        game.play(chosen.clone(), None)?;
        let is_drawn = game.ending() == Some(Ending::Drawn)
            || by_value == Outcome::Win && game.can_be_drawn_now()?;
        Ok(if is_drawn { Outcome::Draw } else { by_value })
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
        let kept = match by {
            None => self.outcome_of(&chosen)?,
            Some(_) if self.is_just_drawn() => Outcome::Draw,
            Some(_) => outcome(&position.after(&chosen), &self.solver)?.reversed(),
        };
        let best = match kept {
            Outcome::Win => kept,
            _ => outcome(&position, &self.solver)?.max(kept),
        };
        if by.is_none() {
            self.propose(&chosen);
            self.note_help_with(&position);
        }
        if kept != Outcome::Win {
            self.note_mistake(&chosen, position);
        }
        self.reply(Coach::Judged(Judgement { chosen, by, outcome: kept, best, asks_if_bad }))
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
            let for_opener = self.if_quick(|| Ok(outcome(game.start(), solver)?))?;
            if for_opener == Some(Outcome::decisive(game.opener() == Side::Opponent)) {
                self.send(Review::LostFromStart(game.clone()));
            }
        }
        self.reply(Review::Mistakes(game.clone(), blunders, ideas))
    }
}
