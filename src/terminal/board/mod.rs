//! The board view: a position to walk with the arrow keys or point at with a mouse.
//!
//! It holds no rules. Each key or click becomes a line that could have been typed.

mod canvas;
mod controls;
mod field;
mod layout;
mod letters;
mod lists;
mod picture;
mod screen;
mod text;
mod tty;
mod view;

use std::io;
use std::time::Duration;

use crossterm::event::{Event, MouseEventKind};

use super::output::{Output, window_size};
use crate::command::Scheduler;
use crate::message::Refusal;
use crate::render::{Reply, board as words};
use canvas::Canvas;
use layout::WindowLayout;
use screen::Screen;
use tty::Tty;
use view::{More, View};

/// How often the scheduler and the window's size are looked at while no key is pressed.
const BUSY_TICK: Duration = Duration::from_millis(25);
const IDLE_TICK: Duration = Duration::from_millis(250);

/// Draws the view as it is now, and speaks what is new in it.
fn present(view: &mut View, screen: &mut Screen, layout: &WindowLayout) -> io::Result<()> {
    let unheard = std::mem::take(&mut view.unheard);
    let is_new = unheard.reply || unheard.step;
    if unheard.step {
        view.output.sounds.play(view.cursor_note());
    }
    if unheard.reply {
        // Every page of a paged reply covers the board, so that Space always goes on from one.
        let is_paged = unheard.is_later_page || view.more == More::Offered;
        let needs_page = !unheard.is_shown && (is_paged || text::needs_page(view, layout));
        view.page = (needs_page && view.typed.is_none()).then_some(0);
        view.told = match view.page {
            Some(_) => view.message.clone() + words::page_footer(view.more == More::Offered),
            None => view.reply(),
        };
    } else if unheard.step {
        view.told = Reply::default();
    }
    if unheard.step {
        view.told += view.describe().spoken;
    }
    if is_new {
        view.output.speak(&view.told);
    }
    if unheard.redraw {
        screen.forget();
    }
    let (mut canvas, color) = (Canvas::new(layout.size), view.output.has_color());
    let reply = match view.page {
        Some(page) => text::draw_page(&mut canvas, view, page, layout),
        None if view.is_for_reader => {
            text::draw_frame(&mut canvas, view, layout);
            picture::draw(&mut canvas, view, layout);
            let lines = text::draw_told(&mut canvas, view, layout);
            return screen.show_for_reader(canvas, lines, is_new, color);
        }
        None => {
            text::draw_frame(&mut canvas, view, layout);
            let ends = text::draw_reply(&mut canvas, view, layout);
            picture::draw(&mut canvas, view, layout);
            text::draw_typed(&mut canvas, view, layout);
            ends
        }
    };
    screen.show(canvas, reply.filter(|_| unheard.reply), color)
}

fn run(view: &mut View) -> io::Result<()> {
    let (mut tty, mut screen) = (Tty::take()?, Screen::default());
    let (mut layout, mut has_input) = (WindowLayout::new(view, (0, 0)), false);
    loop {
        let (has_news, size) = (view.catch_up(), window_size());
        if view.exit.is_some() {
            return tty.close();
        }
        if has_news || has_input || size != layout.size {
            layout = WindowLayout::new(view, size);
            present(view, &mut screen, &layout)?;
        }
        let tick = if view.scheduler.is_idle() { IDLE_TICK } else { BUSY_TICK };
        let input = tty.event(tick)?;
        has_input = input.is_some();
        let typed_before = view.typed.clone();
        match input {
            Some(Event::Paste(text)) => view.paste(&text),
            Some(Event::Key(key)) => {
                view.output.speaker.silence();
                screen.reading = key.code.into();
                view.key(key, &layout);
            }
            Some(Event::Mouse(mouse)) => {
                if matches!(mouse.kind, MouseEventKind::Down(_)) {
                    view.output.speaker.silence();
                    view.withdraw_question();
                    view.run.clear();
                }
                view.mouse(mouse, screen.target((mouse.column.into(), mouse.row.into())), &layout);
            }
            // A window that shrinks and grows again has lost cells, whatever its size is now.
            Some(Event::Resize(..)) => screen.forget(),
            _ => {}
        }
        view.output.echo.board_line_changed(typed_before.as_deref(), view.typed.as_deref());
        if tty.was_retaken() {
            screen.forget();
            has_input = true;
        }
    }
}

/// Runs the view until it is closed, and gives what to say at the prompt then, and whether the
/// player quit.
pub fn open(scheduler: &Scheduler, output: &Output) -> io::Result<Result<(Reply, bool), Refusal>> {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return Ok(Err(Refusal::NoTerminal));
    }
    let Some(mut view) = View::new(scheduler, output) else { return Ok(Err(Refusal::NoScreen)) };
    run(&mut view)?;
    Ok(Ok(view.close()))
}
