//! What each key and each use of the mouse does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::canvas::Target;
use super::field::SquareSource;
use super::layout::WindowLayout;
use super::letters::guarded;
use super::text::page_count;
use super::view::{Exit, View};
use crate::render::board::{self as words, Edge, List};
use crate::text::{MAX_LINE, trim};

/// How far Left and Right go with Shift or Control.
const STRIDE: u64 = 10;

impl View<'_> {
    fn stepped(&mut self, edge: Option<Edge>) {
        (self.edge, self.unheard.step, self.is_previewing) = (edge, true, true);
    }

    fn advance(&mut self, towards: Edge, steps: u64) {
        let has_moved = match (self.focus, towards) {
            (None, _) => self.field.advance(towards, steps),
            (Some(list), Edge::Top) => {
                self.lists.go(list, self.lists.at(list).saturating_sub(steps.into()))
            }
            (Some(list), Edge::Bottom) => {
                self.lists.go(list, self.lists.at(list).saturating_add(steps.into()))
            }
            (Some(_), Edge::Left) => self.focus.take().is_some(),
            (Some(_), Edge::Right) => false,
        };
        self.stepped((!has_moved).then_some(towards));
    }

    fn tab(&mut self, backwards: bool) {
        if !self.has_lists() {
            return self.say(words::no_lists());
        }
        let mut stops = vec![None, Some(List::Moves), Some(List::Maximal)];
        stops.retain(|stop| stop.is_none_or(|list| self.lists.has(list)));
        if backwards {
            stops.reverse();
        }
        self.focus =
            stops.iter().cycle().skip_while(|&&stop| stop != self.focus).nth(1).copied().flatten();
        self.say(words::arrived(self.focus));
        self.unheard.is_shown = true;
        self.stepped(None);
    }

    fn line(&self) -> String {
        self.focus.map_or_else(|| self.field.line(), |list| self.lists.line(list))
    }

    pub fn play(&mut self) {
        self.send(self.line());
        self.field.clear_selection();
        self.is_previewing = false;
    }

    pub fn preview(&mut self) {
        match self.focus {
            Some(List::Maximal) => self.say(self.describe().spoken),
            _ => self.send(format!("preview {}", self.line())),
        }
    }

    pub fn select(&mut self) {
        if self.focus.is_some() || self.field.row().board.is_none() && !self.field.piles_split() {
            return self.preview();
        }
        let reply = self.field.select().with_square_names(self.snapshot.style);
        self.say(reply);
    }

    pub fn can_toggle(&self) -> bool {
        let is_shape = matches!(self.field.row().board, Some(SquareSource::Shape(_)));
        self.is_exploring() && self.focus.is_none() && is_shape
    }

    pub fn split(&mut self) {
        if self.focus.is_none() && self.field.row().board.is_none() {
            self.send(self.field.split_line());
        }
    }

    fn drop_line(&mut self) {
        if self.message.text() == words::PASTED {
            self.say(words::DROPPED);
        }
        self.stepped(None);
    }

    fn type_key(&mut self, mut typed: String, key: KeyCode) {
        match key {
            KeyCode::Enter if trim(&typed).is_empty() => return self.drop_line(),
            KeyCode::Enter => return self.send_typed(&typed),
            KeyCode::Esc => return self.drop_line(),
            KeyCode::Backspace => drop(typed.pop()),
            // One past the limit is kept, so that the line is refused and not cut.
            KeyCode::Char(letter) if typed.len() <= MAX_LINE => typed.push(letter),
            _ => {}
        }
        self.typed = Some(typed);
    }

    /// Says whether the key was one for a message that covers the board. Any other uncovers it.
    fn turn_page(&mut self, page: usize, key: KeyCode, layout: &WindowLayout) -> bool {
        self.page = match key {
            KeyCode::Char(' ') | KeyCode::Enter | KeyCode::PageDown => {
                Some(page + 1).filter(|&next| next < page_count(&self.message, layout))
            }
            KeyCode::PageUp => Some(page.saturating_sub(1)),
            KeyCode::Esc => None,
            _ => return false,
        };
        if self.page.is_none() {
            match self.withdraw_offer() && key != KeyCode::Esc {
                true => self.ask_for_more(),
                false => self.unheard.step = true,
            }
        }
        true
    }

    fn control_key(&mut self, letter: char) {
        match letter {
            'c' if self.typed.take().is_some() => self.drop_line(),
            'c' if self.scheduler.is_working() => self.scheduler.interrupt(),
            'c' if self.output.close_microphone(self.scheduler) => {}
            'c' | 'd' => self.exit = Some(Exit::Closed),
            't' if self.typed.is_none() => self.send("listen"),
            'l' => self.unheard.redraw = true,
            #[cfg(unix)]
            'z' => crate::terminal::signals::suspend_job(),
            _ => match guarded(letter).filter(|_| self.typed.is_none()) {
                Some(action) => self.act(action),
                None => self.say(words::unknown_key(None)),
            },
        }
    }

    pub fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent, layout: &WindowLayout) {
        let run = std::mem::take(&mut self.run);
        let question = self.withdraw_question();
        // Windows reports AltGr as Control and Alt together.
        let held = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let code = match (code, held) {
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => KeyCode::Enter,
            (KeyCode::Char('h'), KeyModifiers::CONTROL) => KeyCode::Backspace,
            (KeyCode::Char(letter), KeyModifiers::CONTROL) => return self.control_key(letter),
            // This is how Escape arrives when another key follows at once.
            (KeyCode::Char(_), KeyModifiers::ALT) => KeyCode::Esc,
            _ => code,
        };
        if let Some(typed) = self.typed.take() {
            return self.type_key(typed, code);
        }
        let mut turns_page =
            self.page.take().is_some_and(|page| self.turn_page(page, code, layout));
        if !turns_page && self.withdraw_offer() && code == KeyCode::Char(' ') {
            self.ask_for_more();
            turns_page = true;
        }
        match code {
            // This repeats a question, like any other reply.
            KeyCode::Char('r') if let Some(action) = question => self.ask_again(run, action),
            KeyCode::Char(letter) => {
                self.run = run;
                if turns_page { self.extend_run(letter) } else { self.letter(letter) }
            }
            _ if turns_page => {}
            KeyCode::Enter => self.enter(&run, question),
            KeyCode::Esc if question.is_some() => self.say(words::DROPPED),
            _ => self.other_key(code, modifiers, layout),
        }
    }

    fn other_key(&mut self, code: KeyCode, modifiers: KeyModifiers, layout: &WindowLayout) {
        let held = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let stride = if modifiers.is_empty() { 1 } else { STRIDE };
        let (page, in_list) = (layout.page(self.focus) as u64, self.focus.is_some());
        match code {
            KeyCode::Esc => self.exit = Some(Exit::Closed),
            KeyCode::Up => self.advance(Edge::Top, 1),
            KeyCode::Down => self.advance(Edge::Bottom, 1),
            KeyCode::Left => self.advance(Edge::Left, stride),
            KeyCode::Right => self.advance(Edge::Right, stride),
            KeyCode::PageUp => self.advance(Edge::Top, page),
            KeyCode::PageDown => self.advance(Edge::Bottom, page),
            KeyCode::Home if in_list || !held.is_empty() => self.advance(Edge::Top, u64::MAX),
            KeyCode::End if in_list || !held.is_empty() => self.advance(Edge::Bottom, u64::MAX),
            KeyCode::Home => self.advance(Edge::Left, u64::MAX),
            KeyCode::End => self.advance(Edge::Right, u64::MAX),
            KeyCode::Tab => self.tab(false),
            KeyCode::BackTab => self.tab(true),
            KeyCode::Backspace | KeyCode::Delete => {
                self.field.clear_selection();
                self.say(words::UNSELECTED);
            }
            _ => self.say(words::unknown_key(None)),
        }
    }

    fn point(&mut self, target: Target) {
        let before = (self.focus, self.field.cursor);
        let has_scrolled = match target {
            Target::Spot(spot) | Target::Beyond(spot) => {
                self.focus = None;
                self.field.go(spot);
                false
            }
            Target::Entry(list, index) => {
                self.focus = Some(list);
                self.lists.go(list, index)
            }
            Target::Play => {
                self.focus = None;
                false
            }
        };
        let starts_preview = self.focus.is_some() && !self.is_previewing;
        if has_scrolled || starts_preview || before != (self.focus, self.field.cursor) {
            self.stepped(None);
        }
    }

    fn click_spot(&mut self) {
        let field = &self.field;
        let selects = match field.row().board {
            Some(_) if field.selection.contains(&field.cursor) => false,
            Some(_) if self.can_toggle() => return self.send(field.toggle_line()),
            Some(_) => true,
            // Where the rest of the pile cannot be taken, a take from its middle is meant.
            None => field.piles_split() && field.selection.is_empty() && field.chosen().is_err(),
        };
        if selects { self.select() } else { self.play() }
    }

    fn scroll(&mut self, towards: Edge, target: Option<Target>, layout: &WindowLayout) {
        if let Some(target @ (Target::Spot(_) | Target::Entry(..))) = target {
            self.point(target);
        }
        let is_sideways = matches!(towards, Edge::Left | Edge::Right);
        self.advance(towards, if is_sideways { STRIDE } else { layout.page(self.focus) as u64 });
    }

    /// `target` is what the mouse is over.
    pub fn mouse(&mut self, event: MouseEvent, target: Option<Target>, layout: &WindowLayout) {
        if self.typed.is_some() {
            return;
        }
        if let Some(page) = self.page {
            match event.kind {
                MouseEventKind::Down(_) | MouseEventKind::ScrollDown => {
                    self.turn_page(page, KeyCode::PageDown, layout)
                }
                MouseEventKind::ScrollUp => self.turn_page(page, KeyCode::PageUp, layout),
                _ => false,
            };
            return;
        }
        // A hand is never still after a click, and a new preview would hide what the click did.
        match event.kind {
            MouseEventKind::Moved if target == self.clicked => return,
            MouseEventKind::Down(_) => self.clicked = target,
            MouseEventKind::Up(_) | MouseEventKind::Drag(_) => {}
            _ => self.clicked = None,
        }
        match (event.kind, target) {
            (MouseEventKind::ScrollUp, _) => self.scroll(Edge::Top, target, layout),
            (MouseEventKind::ScrollDown, _) => self.scroll(Edge::Bottom, target, layout),
            (MouseEventKind::ScrollLeft, _) => self.scroll(Edge::Left, target, layout),
            (MouseEventKind::ScrollRight, _) => self.scroll(Edge::Right, target, layout),
            (MouseEventKind::Moved, Some(target @ (Target::Spot(_) | Target::Entry(..)))) => {
                self.point(target);
            }
            (MouseEventKind::Down(button), Some(target)) => {
                self.withdraw_offer();
                self.point(target);
                match (button, target) {
                    (MouseButton::Left, Target::Spot(_)) => self.click_spot(),
                    (MouseButton::Left, Target::Entry(..) | Target::Play) => self.play(),
                    (MouseButton::Right, Target::Spot(_) | Target::Entry(..)) => self.select(),
                    (MouseButton::Middle, Target::Spot(_)) => self.split(),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
