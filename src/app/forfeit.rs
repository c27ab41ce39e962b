//! Leaving a game that is already lost, which counts as losing it.

use std::time::Duration;

use super::App;
use crate::game::Outcome;
use crate::message::People;
use crate::player::{Event, Finish, Game, Side};

/// How long a new game may be kept waiting. What cannot be judged in that time is not counted.
const JUDGING: Duration = Duration::from_millis(500);

/// What leaving a game did to the score.
#[derive(Clone)]
pub struct Forfeit {
    loss: Finish,
    /// The run of wins that it ended.
    streak: u64,
}

impl App {
    /// The game in hand as resigned, if the player has moved in it and the computer can force a win.
    /// Giving the computer's side to a person changes that only once they finish the game.
    pub(super) fn lost_game(&self) -> Option<Game> {
        let game = self.game();
        if game.opponent.is_human() {
            let stands = |lost: &&Game| lost.move_count() <= game.events().shared(lost.events());
            return self
                .games
                .handed_over()
                .filter(stands)
                .filter(|_| game.turn().is_some())
                .cloned();
        }
        let turn = game.turn().filter(|_| !game.is_puzzle() && self.games.has_player_moved())?;
        let solve = || self.solver.outcome(game.position());
        let outcome = self.solver.control().with_time_limit(JUDGING, solve).ok()?;
        (outcome == Outcome::decisive(turn == Side::Opponent)).then(|| {
            let mut resigned = game.clone();
            resigned.record(Event::Resigned(Side::Player));
            resigned
        })
    }

    /// Puts a save or a code in the place of the game. An unfinished one that goes on from the
    /// game in hand takes over what is at stake in it.
    pub(super) fn open_other(&mut self, game: Game) {
        let own = self.game();
        let goes_on = game.opponent == own.opponent
            && game.turn().is_some()
            && game.events_after(own).is_some();
        let has_moved = self.games.has_player_moved();
        let lost = if goes_on { None } else { self.lost_game() };
        self.switch_to(game, lost);
        self.games.set_moved_earlier(goes_on && has_moved);
    }

    /// Settles the game in hand, which is about to be replaced. `lost` is from `lost_game`.
    pub(super) fn leave_game(&mut self, lost: Option<Game>) {
        let streak = self.progress().score.streak;
        let forfeit = lost.as_ref().and_then(Game::finish).map(|loss| Forfeit { loss, streak });
        self.games.set_forfeit(forfeit.clone());
        if let Some((lost, forfeit)) = lost.zip(forfeit) {
            self.count_forfeit(forfeit, &lost);
        }
    }

    fn count_forfeit(&mut self, forfeit: Forfeit, lost: &Game) {
        self.autosave.change_progress(move |progress| progress.score.add(&forfeit.loss, 1));
        self.send(People::Forfeited(lost.series(), lost.opponent.clone()));
    }

    /// After an undo has gone back to the game that was left, or a redo has left it again.
    pub(super) fn revert_forfeit(&mut self, is_redo: bool) {
        let Some((game, forfeit)) = self.games.forfeit(usize::from(is_redo)) else { return };
        if is_redo {
            return self.count_forfeit(forfeit, &game);
        }
        self.autosave.change_progress(move |progress| {
            let later = progress.score.streak;
            progress.score.add(&forfeit.loss, -1);
            progress.score.streak = later.saturating_add(forfeit.streak);
        });
        self.send(People::ForfeitUndone);
    }
}
