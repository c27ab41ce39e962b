//! Playing a game.

use std::time::Duration;

use super::history::Reverted;
use super::learning::Learnt;
use super::{App, CommandResult};
use crate::game::{Move, Outcome, Position};
use crate::machine::clock;
use crate::message::{Activity, Explore, Ladder, Mode, Play, Refusal, Script, WhichGame};
use crate::player::{Dice, Event, Game, Level, Memory, Opponent, Policy, PolicyError, Side, Turn};
use crate::solver::SolveError;
use crate::tutor::Challenge;

impl App {
    /// Refuses unless a person may move now.
    pub fn check_turn(&self) -> CommandResult {
        match self.exploration() {
            Some(exploration) if exploration.position().is_over()? => Err(Refusal::ExplorationOver),
            None if self.game().is_over() => Err(Refusal::GameOver),
            None if self.game().awaits_policy() => Err(Refusal::NotYourTurn { thinking: false }),
            _ => Ok(()),
        }
    }

    pub fn check_in_game(&self) -> CommandResult {
        if self.exploration().is_some() { Err(Refusal::NotInGame) } else { Ok(()) }
    }

    /// Plays a move of the current position, wherever that is.
    pub fn play(&mut self, chosen: Move) -> CommandResult {
        match self.mode {
            Mode::Learning(..) => self.lesson_move(chosen),
            Mode::Exploring(_) => self.explore_move(chosen),
            Mode::Playing => {
                self.advance(chosen, self.game().memory(), None)?;
                self.let_opponent_move()?;
                match self.game().turn() {
                    Some(_) => self.reply(Play::TurnAfterMove(self.game().clone())),
                    None => self.reply_standing(),
                }
            }
        }
    }

    fn advance(&mut self, chosen: Move, memory: Memory, learnt: Option<Learnt>) -> CommandResult {
        let mut game = self.game().clone();
        let played = game.play(chosen, memory)?;
        self.coaching = Default::default();
        self.games.advance(game);
        self.games.add_learnt(learnt);
        self.store_game();
        self.send(Play::moved(played, &self.game().opponent));
        self.tell_result();
        Ok(())
    }

    /// Lets the opponent move if it is its turn, and says how things stand.
    pub fn proceed(&mut self) -> CommandResult {
        self.let_opponent_move()?;
        self.reply_standing()
    }

    fn let_opponent_move(&mut self) -> CommandResult {
        if self.game().awaits_policy() {
            self.published.set_activity(Activity::OpponentThinking);
            let choice = self.think();
            self.published.set_activity(Activity::Idle);
            let (chosen, memory, learnt) = choice.map_err(Refusal::Opponent)?;
            self.advance(chosen, memory, learnt)?;
        }
        Ok(())
    }

    /// A game that has come round is solved in full, so that its winning moves make progress.
    fn heed_repetition(&self) -> Result<(), SolveError> {
        let has_repeated = self.exploration().is_none() && self.game().has_repeated();
        if has_repeated { self.solver.study_loops(self.position()) } else { Ok(()) }
    }

    fn think(&self) -> Result<(Move, Memory, Option<Learnt>), PolicyError> {
        let until = clock::now() + self.settings.pause;
        let (game, solver) = (self.game(), &self.solver);
        if game.opponent.asks_solver() {
            self.heed_repetition()?;
        }
        let mut memory = self.opponent_memory()?;
        let turn = Turn { solver, dice: &mut game.dice(), memory: &mut memory };
        let (chosen, learnt) = self.ask_opponent(|policy| policy.choose(game.position(), turn))?;
        while self.autosave.is_enabled && clock::now() < until {
            solver.control().check().inspect_err(|_| self.relearn(&learnt, false))?;
            clock::sleep(Duration::from_millis(10));
        }
        Ok((chosen, memory, learnt))
    }

    /// A script is read again each time, so that an edit counts from the next move.
    pub fn policy(&self, opponent: &Opponent) -> Result<Box<dyn Policy>, PolicyError> {
        match opponent {
            Opponent::Level(level) => Ok(Box::new(*level)),
            Opponent::Script { address, .. } => match self.host.policy(address) {
                Ok(script) => Ok(Box::new(script)),
                Err(error) => Err(PolicyError::Faulty(std::sync::Arc::new(error))),
            },
            Opponent::Human(_) => Err(PolicyError::NoMove),
        }
    }

    pub(super) fn best_move(&self, position: &Position) -> Result<Move, Refusal> {
        let turn = Turn { solver: &self.solver, dice: &mut Dice::new(0, 0), memory: &mut None };
        Level::Hard.choose(position, turn).map_err(|error| Refusal::Policy(error, None))
    }

    pub fn hint(&mut self) -> CommandResult {
        if self.drill().is_some() && !self.position().is_nim() {
            return self.nudge();
        } else if let Some(hint) = self.lesson_hint()? {
            return self.reply(hint);
        }
        self.check_turn()?;
        self.heed_repetition()?;
        let challenge = Challenge::of(self.game()).filter(|_| self.exploration().is_none());
        let copying = challenge.and_then(|challenge| challenge.copying_move(self.position()));
        let chosen = match copying.or_else(|| self.tour_copying_move()) {
            Some(taught) if self.solver.wins(self.position(), &taught)? => taught,
            _ => self.suggested_move()?,
        };
        let outcome = self.outcome_of(&chosen)?;
        self.propose(&chosen);
        self.note_help_with(&self.position().clone());
        self.send(Play::Hint { chosen, outcome });
        if outcome != Outcome::Win && self.exploration().is_none() && self.game().is_puzzle() {
            self.send(Ladder::CannotBeWon);
        }
        Ok(())
    }

    /// Notes that the player has been told how to win this position. If that is the position of
    /// the game, a win no longer counts as unaided.
    pub fn note_help_with(&mut self, position: &Position) {
        if self.game().daily().is_some() && self.game().start().is_rearranged(position) {
            self.note_daily_help();
        }
        let game = self.game();
        if !game.aided && game.turn().is_some() && game.position().is_rearranged(position) {
            // A question alone does not make the default game one to resume.
            let is_default = |it: &Game| it.is_same(game) && it.opponent == game.opponent;
            let is_unplayed =
                game.events().len() == 0 && self.default_game.as_ref().is_some_and(is_default);
            self.games.current_mut().aided = true;
            if is_unplayed { self.publish() } else { self.store_game() }
        }
    }

    /// A legal move to show the notation by.
    pub fn example(&self) -> Option<Move> {
        self.position().example()?.described().ok()
    }

    pub(super) fn send_how_to_move(&self) {
        let example = self.example().filter(|_| self.game().turn().is_some());
        example.into_iter().for_each(|chosen| self.send(Play::HowToMove(chosen)));
    }

    /// Says so if the game's opponent is a script that has gone.
    pub(super) fn check_opponent(&self) {
        if let Opponent::Script { address, .. } = &self.game().opponent
            && let Err(error) = self.host.policy(address)
        {
            self.send(Script::OpponentMissing(error));
        }
    }

    /// `lost` is from `lost_game`.
    pub(super) fn switch_to(&mut self, game: Game, lost: Option<Game>) {
        self.leave_game(lost);
        self.mode = Mode::Playing;
        self.coaching = Default::default();
        self.games.replace(game);
        self.store_game();
        self.store_tour();
    }

    pub(super) fn open_game(&mut self) -> CommandResult {
        self.send(Play::Opening(self.game().clone()));
        if self.game().awaits_policy() {
            self.send(Play::ComputerNext(self.position().clone()));
        }
        self.proceed()
    }

    pub fn set_opponent(&mut self, opponent: Opponent) -> CommandResult {
        let (was_waiting, is_set_aside) =
            (self.game().awaits_policy(), self.exploration().is_some());
        let leaves_challenge = self.game().is_puzzle() && opponent != self.game().opponent;
        self.games.set_handed_over(opponent.is_human().then(|| self.lost_game()).flatten());
        if leaves_challenge {
            self.games.leave_challenge();
        }
        let game = self.game();
        if !opponent.is_human()
            && let Some(turn) = game.turn().filter(|_| game.opponent.away() == Some(Side::Player))
        {
            // The computer is always player 2, so it takes the friend's place in a new game.
            let rest = Game::unfinished(
                game.position().clone(),
                turn.other(),
                opponent.clone(),
                game.seed(),
            );
            self.games.replace(rest);
        }
        self.games.current_mut().opponent = opponent.clone();
        self.store_game();
        self.send(Play::OpponentChosen { opponent, is_set_aside });
        if leaves_challenge {
            self.send(Ladder::Left);
        }
        if is_set_aside || !(was_waiting || self.game().awaits_policy()) {
            return Ok(());
        }
        self.proceed()
    }

    /// Unless a side is named, it is the player's own, or between two people here the side to move.
    pub fn resign(&mut self, named: Option<Side>) -> CommandResult {
        self.check_in_game()?;
        let mut game = self.game().clone();
        let turn = game.turn().ok_or(Refusal::GameOver)?;
        let are_both_here = game.opponent.is_human() && game.opponent.away().is_none();
        let usual = if are_both_here { turn } else { game.opponent.own_side() };
        game.record(Event::Resigned(named.unwrap_or(usual)));
        self.coaching = Default::default();
        self.games.advance(game);
        self.store_game();
        self.tell_result();
        self.proceed()
    }

    pub(super) fn reply_back_to(&mut self, to: WhichGame) -> CommandResult {
        self.send(Play::BackTo(to));
        self.send(Play::Opening(self.game().clone()));
        self.reply_standing()
    }

    pub fn undo(&mut self) -> CommandResult {
        let has_erased = self.erasures_in_mode.done > 0 && self.games.has_just_erased();
        if let Some(exploration) = self.exploration().filter(|_| !has_erased) {
            let earlier = exploration.undone().ok_or(Refusal::NothingToUndo)?;
            return self.explore_on(earlier, Explore::Undone);
        }
        let reverted = self.games.undo().ok_or(Refusal::NothingToUndo)?;
        self.revert(reverted, false)
    }

    pub fn redo(&mut self) -> CommandResult {
        let has_restored = self.erasures_in_mode.undone > 0 && self.games.has_just_restored();
        if let Some(exploration) = self.exploration().filter(|_| !has_restored) {
            let later = exploration.redone().ok_or(Refusal::NothingToRedo)?;
            return self.explore_on(later, Explore::Redone);
        }
        let reverted = self.games.redo().ok_or(Refusal::NothingToRedo)?;
        self.revert(reverted, true)
    }

    /// Brings the files and the opponent's memory into line with an undo or a redo, and tells it.
    fn revert(&mut self, reverted: Reverted, is_redo: bool) -> CommandResult {
        self.store_game();
        if matches!(reverted, Reverted::OtherGame) {
            self.revert_forfeit(is_redo);
        }
        let (events, learnt) = match reverted {
            Reverted::Events(events, learnt) => (events, learnt),
            Reverted::Erasure(erasure) => return self.revert_erasure(erasure, is_redo),
            Reverted::OtherGame if is_redo => return self.reply_back_to(WhichGame::Later),
            Reverted::OtherGame => return self.reply_back_to(WhichGame::Earlier),
        };
        self.relearn(learnt.iter().map(|(_, step)| step), is_redo);
        self.send(if is_redo {
            Play::Redone(events.clone())
        } else {
            Play::Undone(events.clone())
        });
        for played in events.iter().filter(|_| is_redo).filter_map(Event::played) {
            self.send(Play::moved(played.clone(), &self.game().opponent));
        }
        self.reply_standing()
    }
}
