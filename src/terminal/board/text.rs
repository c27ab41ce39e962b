//! Drawing the words: the title, the last reply and the foot of the window.

use owo_colors::Style;

use super::canvas::{BOLD, Canvas, PLAIN, Target, fitted};
use super::layout::WindowLayout;
use super::screen::Ends;
use super::view::{More, View};
use crate::render::board as words;
use crate::render::{Reply, ReplyLine, Tone};
use crate::terminal::output;

type Lines = Vec<(String, Style)>;

/// A blank column is left at each side, and one more for the cursor.
fn wrapped(text: &str, style: Style, layout: &WindowLayout) -> Lines {
    let lines = textwrap::wrap(text, output::wrapping(layout.size.0.saturating_sub(3)));
    lines.into_iter().map(|line| (line.into(), style)).collect()
}

/// The board is the picture here, so a reply's own is left out.
fn worded(reply: &Reply) -> impl Iterator<Item = &ReplyLine> {
    reply.lines().iter().filter(|line| line.tone != Tone::Picture)
}

fn lines(reply: &Reply, layout: &WindowLayout) -> Lines {
    worded(reply).flat_map(|line| wrapped(&line.text(), output::style(line.tone), layout)).collect()
}

/// The whole reply in the space above the board, if it can be made to fit.
fn whole(reply: &Reply, layout: &WindowLayout) -> Option<Lines> {
    let fits = |lines: &Lines| lines.len() <= layout.message.len();
    let together = || {
        wrapped(&worded(reply).map(ReplyLine::text).collect::<Vec<_>>().join(" "), PLAIN, layout)
    };
    Some(lines(reply, layout)).filter(fits).or_else(|| Some(together()).filter(fits))
}

/// Must the last reply cover the board to be seen whole?
pub fn needs_page(view: &View, layout: &WindowLayout) -> bool {
    match view.is_for_reader {
        true => lines(&view.reply(), layout).len() >= layout.size.1,
        false => whole(&view.reply(), layout).is_none(),
    }
}

/// The longest lines go first, since they list what the board shows.
fn shortened(reply: &Reply, layout: &WindowLayout) -> Lines {
    let room = layout.message.len();
    let mut texts: Vec<_> = worded(reply).take(4 * room).map(ReplyLine::text).collect();
    loop {
        let lines =
            wrapped(&[&texts[..], &[words::WAS_CUT.into()]].concat().join(" "), PLAIN, layout);
        if lines.len() <= room {
            return lines;
        }
        match (1..texts.len()).max_by_key(|&index| texts[index].len()) {
            Some(longest) => drop(texts.remove(longest)),
            None => return self::lines(reply, layout).into_iter().take(room).collect(),
        }
    }
}

fn write(canvas: &mut Canvas, top: usize, lines: &[(String, Style)]) -> Option<Ends> {
    for (y, (text, style)) in (top..).zip(lines) {
        canvas.put((1, y), text, *style);
    }
    Some([(0, top), (1 + lines.last()?.0.chars().count(), top + lines.len() - 1)])
}

fn page_height(layout: &WindowLayout) -> usize {
    layout.size.1.saturating_sub(1).max(1)
}

pub fn page_count(reply: &Reply, layout: &WindowLayout) -> usize {
    lines(reply, layout).len().div_ceil(page_height(layout))
}

/// One page of a reply, in place of the board, with the cursor after it.
pub fn draw_page(
    canvas: &mut Canvas,
    view: &View,
    page: usize,
    layout: &WindowLayout,
) -> Option<Ends> {
    let all = lines(&view.message, layout);
    let pages: Vec<_> = all.chunks(page_height(layout)).collect();
    let mut lines = pages.get(page).or(pages.last())?.to_vec();
    let has_more = page + 1 < pages.len() || view.more == More::Offered;
    lines.push((words::page_footer(has_more).text(), BOLD));
    let ends = write(canvas, 0, &lines)?;
    canvas.place_cursor((ends[1].0 + 1, ends[1].1));
    Some(ends)
}

/// Draws the title and the foot of the window.
pub fn draw_frame(canvas: &mut Canvas, view: &View, layout: &WindowLayout) {
    let width = layout.size.0;
    if let Some(y) = layout.title {
        let title =
            words::title(&view.field.position, view.is_exploring() && !view.snapshot.in_lesson());
        canvas.put((0, y), &fitted(&format!(" {title}"), width), PLAIN.reversed());
    }
    if let Some(y) = layout.footer {
        let has_squares = view.field.row().board.is_some();
        let is_scripted = view.field.layout(view.field.row()).is_some();
        let keys = words::footer(has_squares, view.is_exploring() && !is_scripted);
        canvas.put((1, y), keys, PLAIN);
        if has_squares && !view.field.selection.is_empty() {
            let button = words::PLAY_BUTTON;
            canvas.put((0, y), &fitted("", width), PLAIN);
            canvas.put((1, y), button, PLAIN.reversed());
            canvas.aim((1, y), button.len(), Target::Play);
        }
    }
}

pub fn draw_reply(canvas: &mut Canvas, view: &View, layout: &WindowLayout) -> Option<Ends> {
    let reply = view.reply();
    let lines = whole(&reply, layout).unwrap_or_else(|| shortened(&reply, layout));
    write(canvas, layout.message.start, &lines)
}

/// For a screen reader: draws what was told last and any typed line, below one blank line and over
/// as much of the board as they need. The cursor follows them. Gives how many lines from the top
/// hold nothing else.
pub fn draw_told(canvas: &mut Canvas, view: &View, layout: &WindowLayout) -> usize {
    let mut lines = lines(&view.told, layout);
    let typed = typed_line(view, layout);
    let gap = usize::from(typed.is_none());
    lines.truncate(layout.size.1.saturating_sub(2 - gap));
    lines.extend(typed.map(|text| (text, PLAIN)));
    let height = layout.title.unwrap_or(layout.message.end).max(1 + lines.len());
    (0..height).for_each(|y| canvas.clear_line(y));
    let (x, y) = write(canvas, 1, &lines).map_or((0, 1), |ends| ends[1]);
    canvas.place_cursor((x + gap, y));
    height
}

/// As much of the end of the line that is being typed as fits.
fn typed_line(view: &View, layout: &WindowLayout) -> Option<String> {
    let typed = view.typed.as_ref()?.chars().map(|c| if c.is_control() { ' ' } else { c });
    let line: Vec<_> = words::TYPING_PROMPT.chars().chain(typed).collect();
    let room = layout.size.0.saturating_sub(2);
    Some(String::from_iter(&line[line.len().saturating_sub(room)..]))
}

/// A line that is being typed takes the foot of the window, and the cursor.
pub fn draw_typed(canvas: &mut Canvas, view: &View, layout: &WindowLayout) {
    let (width, height) = layout.size;
    if let Some(line) = typed_line(view, layout) {
        canvas.put((0, height - 1), &fitted(&format!(" {line}"), width), PLAIN);
        canvas.place_cursor((1 + line.chars().count(), height - 1));
    }
}
