//! Where everything goes in a window of any size.
//!
//! Replies are above the board, and each row's words are to the left of its picture, because a
//! screen reader reads a change from its start and no further than the cursor. In the layout for
//! screen readers, the title too is below the words.

use std::ops::Range;

use super::field::{Field, Row};
use super::view::View;
use crate::render::board::{self as words, List};

const LIST_WIDTH: usize = 26;
/// The most room that piles keep from the lists.
const STICKS_WIDTH: usize = 48;
/// The least room for sticks or squares that is worth keeping beside the lists.
const LEAST_PICTURE: usize = 14;

/// The columns and lines of window that each step of the picture's scale needs.
const ROOM_PER_SCALE: (usize, usize) = (48, 15);

/// The cells that a row's picture takes at the smallest scale. Sticks stand in fives.
fn natural_width(row: &Row) -> usize {
    let length = row.length.min(u16::MAX.into()) as usize;
    if row.board.is_some() { 4 * length } else { 2 * length + length / 5 }
}

/// The largest scale that suits the window and leaves the whole picture in this room. The opening
/// position counts too, so that the picture keeps its size as the piles shrink.
fn scale(view: &View, window: (usize, usize), (columns, lines): (usize, usize)) -> usize {
    let opening = Field::new(view.snapshot.origin());
    let fitting = opening.iter().chain([&view.field]).map(|field| {
        let widest = field.rows.iter().map(natural_width).max().unwrap_or(0);
        (columns / widest.max(1)).min(lines / (2 * field.rows.len()))
    });
    fitting.fold((window.0 / ROOM_PER_SCALE.0).min(window.1 / ROOM_PER_SCALE.1), usize::min).max(1)
}

pub struct WindowLayout {
    pub size: (usize, usize),
    pub title: Option<usize>,
    pub message: Range<usize>,
    /// The line of column numbers.
    pub header: Option<usize>,
    pub rows: Range<usize>,
    /// How many times larger than their smallest the sticks and squares are drawn.
    pub scale: usize,
    /// Lines for each row: twice the scale, or 1 in a low window.
    pub row_height: usize,
    pub footer: Option<usize>,
    /// The columns of the words, the picture and the lists.
    pub captions: Range<usize>,
    pub picture: Range<usize>,
    pub lists: Option<Range<usize>>,
    /// The lines of each list, its heading included.
    list_lines: [Range<usize>; 2],
}

impl WindowLayout {
    pub fn new(view: &View, size @ (width, height): (usize, usize)) -> Self {
        let is_roomy = height >= 10;
        let footer = is_roomy.then(|| height - 1);
        let top = usize::from(is_roomy);
        let message_height = match is_roomy {
            // A lesson says more, about smaller positions.
            true if view.snapshot.in_lesson() => (height / 3).min(9),
            true => (height / 4).clamp(4, 7) - 1,
            false => height / 2,
        };
        let message = top..top + message_height;
        let title = is_roomy.then(|| if view.is_for_reader { message.end - 1 } else { 0 });
        let header = is_roomy.then_some(message.end);
        let rows = message.end + top..footer.unwrap_or(height);

        // The opening position counts too, so that the picture stays put as the piles shrink.
        let origin = view.snapshot.origin();
        let wanted = words::caption_width(origin).max(words::caption_width(&view.field.position));
        let captions = 1..1 + wanted.min(width.saturating_sub(LEAST_PICTURE).max(width / 2));
        let left = captions.end + 2;
        let has_lists = view.shows_lists() && (view.wants_lists || !view.is_for_reader);
        let free = width.saturating_sub(left + if has_lists { LIST_WIDTH } else { 0 });
        let scale = scale(view, size, (free, rows.len()));
        let room = |row: &Row| row.board.map_or(STICKS_WIDTH, |_| natural_width(row));
        let widest = scale * view.field.rows.iter().map(room).max().unwrap_or(0);
        let beside = width.saturating_sub(LIST_WIDTH).min(left + widest + 4);
        let lists = match has_lists {
            true if beside >= left + widest.min(LEAST_PICTURE) => Some(beside..width),
            // With no room beside the board, the lists cover it while they have the cursor.
            true if view.focus.is_some() => Some(beside.clamp(1, left)..width),
            _ => None,
        };
        let captions =
            1..captions.end.min(lists.as_ref().map_or(width, |lists| lists.start)).max(1);
        let picture = left..lists.as_ref().map_or(width, |lists| lists.start).max(left);

        let all = message.end..rows.end;
        let divide = match view.focus {
            _ if !view.lists.has(List::Maximal) => all.end,
            _ if all.len() >= 10 => all.end - all.len() / 3,
            Some(List::Maximal) => all.start,
            _ => all.end,
        };
        let list_lines = [all.start..divide, divide..all.end];
        let row_height = if is_roomy { 2 * scale } else { 1 };
        Self {
            size,
            title,
            message,
            header,
            rows,
            scale,
            row_height,
            footer,
            captions,
            picture,
            lists,
            list_lines,
        }
    }

    /// The line of a list's heading, if it has room for one, and the lines of its entries.
    pub fn list(&self, list: List) -> (Option<usize>, Range<usize>) {
        let Range { start, end } = self.list_lines[list as usize];
        if end - start > 1 { (Some(start), start + 1..end) } else { (None, start..end) }
    }

    /// How many entries of the list, or rows of the board, are seen at a time.
    pub fn page(&self, list: Option<List>) -> usize {
        list.map_or(self.rows.len() / self.row_height, |list| self.list(list).1.len()).max(1)
    }
}
