//! The end of a game: counting it, and saying what it means.

use super::{App, CommandResult};
use crate::message::{Ladder, People, Play};
use crate::player::{Finish, Rivals, Side};
use crate::tutor::Challenge;

impl App {
    fn won_challenge(&self) -> Option<Challenge> {
        Challenge::of(self.game()).filter(|_| self.game().winner() == Some(Side::Player))
    }

    /// Brings the score and the ladder up to date with the game. A challenge stays won.
    pub(super) fn count_result(&mut self) {
        if let Some(changes) = self.games.score_changes() {
            changes.into_iter().for_each(|(finish, change)| self.count_finish(finish, change));
            let feats = self.game().finish().map(|finish| self.progress().score.feats(&finish));
            self.feats = feats.unwrap_or_default();
        }
        if let Some(challenge) = self.won_challenge() {
            let aided = self.game().aided;
            self.autosave
                .change_progress(move |progress| progress.ladder.record_win(challenge, aided));
        }
        self.count_daily();
    }

    /// A game between two named people at this keyboard is in the score of each.
    fn count_finish(&mut self, finish: Finish, change: i64) {
        let Some(rivals) = Rivals::parse(&finish.opponent).map(|it| self.as_now_named(it)) else {
            return self.autosave.change_progress(move |it| it.score.add(&finish, change));
        };
        let (own, other) = (finish.outcome, finish.outcome.reversed());
        for (rivals, outcome) in [(rivals.clone(), own), (rivals.reversed(), other)] {
            let finish = Finish { opponent: rivals.to_string(), outcome, ..finish.clone() };
            if finish.is_by_code {
                return self.autosave.change_progress(move |it| it.score.add(&finish, change));
            } else if let Some(name) = &rivals.own {
                self.change_progress_of(name, move |it| it.score.add(&finish, change));
            }
        }
    }

    /// Outside a series, two friends hear who leads in all their games.
    fn send_lead(&self) {
        if let Some(rivals) =
            self.game().opponent.rivals().filter(|_| self.game().series().is_none())
            && let Some(&tally) = self.progress().score.total.get(&rivals.to_string())
        {
            self.send(People::Lead(rivals, tally));
        }
    }

    /// Says whose turn it is, or how the game ended and what can follow.
    pub(super) fn reply_standing(&mut self) -> CommandResult {
        self.send(Play::standing(self.game()));
        if self.game().turn().is_some() {
            return Ok(());
        }
        std::mem::take(&mut self.feats).into_iter().for_each(|feat| self.send(Play::Feat(feat)));
        if let Some(date) = self.game().daily() {
            return self.reply_daily_over(date);
        }
        self.send_lead();
        match self.won_challenge() {
            Some(challenge) => {
                self.reply(Ladder::Won { challenge, progress: self.progress().ladder.clone() })
            }
            None => self.reply(Play::WhatNext(self.game().series(), self.game().opponent.clone())),
        }
    }
}
