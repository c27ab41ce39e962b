//! Drawing the sticks, the squares and the lists.
//!
//! Every glyph is a line or a block, which speech passes over in silence. Arrows, triangles and
//! dots would be read out by name.

use owo_colors::Style;

use super::canvas::{BOLD, Canvas, PLAIN, Target, fitted};
use super::field::{Row, Spot, SquareSource};
use super::layout::WindowLayout;
use super::view::View;
use crate::game::shape::Shape;
use crate::game::{Move, Step};
use crate::render::board::{self as words, List};

/// The glyph of a stick's or square's top line, that of its other lines, and its style.
type Figure = (char, char, Style);

const MARKED: Style = BOLD.red();
const STICK: Figure = ('╻', '┃', PLAIN.yellow());
const TAKEN_STICK: Figure = ('╳', '┃', MARKED);
const THICK_STICK: Figure = ('▄', '█', STICK.2);
const TAKEN_THICK_STICK: Figure = ('╳', '█', MARKED);
const SQUARE: Figure = ('▄', '█', PLAIN.yellow());
const SQUARE_AT_CURSOR: Figure = ('▄', '█', PLAIN.cyan());
/// The glyphs for each word of a scripted game's board, in turn.
const SHADES: [(char, char); 4] = [(SQUARE.0, SQUARE.1), (' ', '░'), ('╥', '╨'), (' ', '▓')];
const TAKEN_SQUARE: Figure = (' ', '╳', MARKED);
const PROPOSED_SQUARE: Figure = (' ', '▒', PLAIN.green());
const HOLE: Figure = (' ', '╌', PLAIN);
const HOLE_AT_CURSOR: Figure = (' ', '╌', PLAIN.cyan());
/// Says that a row goes on out of sight.
const BEYOND: &str = "┅";

struct Painter<'a> {
    canvas: &'a mut Canvas,
    view: &'a View<'a>,
    layout: &'a WindowLayout,
    /// The current entry of the list that has the cursor.
    listed: Option<Move>,
    proposed: Option<Shape>,
    /// The spot that is kept in sight.
    centre: Spot,
}

impl Painter<'_> {
    /// The cells from one stick or square to the next.
    fn pitch(&self, row: Row) -> usize {
        let smallest = match row.board {
            None => 2,
            Some(_) if 4 * row.length as usize <= self.layout.picture.len() + 1 => 4,
            Some(_) => 3,
        };
        smallest * self.layout.scale
    }

    /// The cells that a stick or square covers from side to side.
    fn thickness(&self, row: Row) -> usize {
        let scale = self.layout.scale;
        if row.board.is_some() { self.pitch(row) - scale.min(2) } else { (scale - 1).max(1) }
    }

    /// Where the nth visible stick or square starts. Sticks stand in fives.
    fn offset(&self, row: Row, nth: usize) -> usize {
        nth * self.pitch(row) + if row.board.is_none() { nth / 5 * self.layout.scale } else { 0 }
    }

    /// The columns of a row that are in sight, a whole page at a time so that pointing at one
    /// never moves it.
    fn visible(&self, number: usize, row: Row) -> std::ops::Range<u64> {
        let width = self.layout.picture.len();
        if row.length <= width as u64
            && self.offset(row, row.last() as usize) + self.pitch(row) <= width + 1
        {
            return 0..row.length;
        }
        let room = width.saturating_sub(1);
        let fit = (1..).take_while(|&count| self.offset(row, count) <= room).count();
        let fit = if row.board.is_none() && fit > 5 { fit / 5 * 5 } else { fit.max(1) } as u64;
        let is_same_board =
            row.board.is_some() && self.view.field.rows[self.centre.row].part == row.part;
        let start = match number == self.centre.row || is_same_board {
            true => self.centre.column / fit * fit,
            false => 0,
        };
        start..row.length.min(start + fit)
    }

    fn figure(&self, spot: Spot, row: Row) -> Figure {
        let field = &self.view.field;
        let listed =
            self.listed.as_ref().filter(|chosen| chosen.part() == row.part).map(Move::step);
        let has_cursor = self.view.focus.is_none() && spot.row == field.cursor.row;
        let Some(squares) = row.board else {
            let is_taken = match listed.and_then(Step::take) {
                Some(take) if take.pile == row.index => {
                    (take.left..take.left + take.count).contains(&spot.column)
                }
                _ => has_cursor && field.sticks().contains(&spot.column),
            };
            return match (is_taken, self.thickness(row)) {
                (true, 1) => TAKEN_STICK,
                (false, 1) => STICK,
                (true, _) => TAKEN_THICK_STICK,
                (false, _) => THICK_STICK,
            };
        };
        let (square, is_here) = (row.square(spot.column), has_cursor && spot == field.cursor);
        let is_taken = match listed {
            Some(step) => step.touched_squares().contains(&square),
            None => field.selection.contains(&spot),
        };
        let (is_filled, shade) = match squares {
            SquareSource::Shape(shape) => (self.proposed.unwrap_or(shape).is_filled(square), 0),
            SquareSource::Scripted => {
                let kind = field.layout(row).and_then(|layout| layout.kind(square));
                (kind.is_some(), kind.unwrap_or(0) % SHADES.len())
            }
        };
        let shaded = |(_, _, style): Figure| (SHADES[shade].0, SHADES[shade].1, style);
        match (is_filled, is_here) {
            (true, _) if self.proposed.is_some() => PROPOSED_SQUARE,
            _ if is_taken && self.proposed.is_none() => TAKEN_SQUARE,
            (true, true) => shaded(SQUARE_AT_CURSOR),
            (true, false) => shaded(SQUARE),
            (false, true) => HOLE_AT_CURSOR,
            (false, false) => HOLE,
        }
    }

    fn caption(&mut self, y: usize, text: &str, style: Style) {
        let captions = &self.layout.captions;
        self.canvas.put((captions.start, y), &fitted(text, captions.len()), style);
    }

    fn row(&mut self, number: usize, row: Row, y: usize) {
        let (field, layout) = (&self.view.field, self.layout);
        let label = match row.board {
            Some(_) => words::row_label(field.part(row), row.index, self.view.snapshot.style),
            None => words::pile_label(field.part(row), row.index, row.length),
        };
        self.caption(y, &label, PLAIN);
        let (left, pitch) = (layout.picture.start, self.pitch(row));
        let has_cursor = self.view.focus.is_none() && number == field.cursor.row;
        if has_cursor {
            self.canvas.place_cursor((left, y));
        }
        if layout.picture.is_empty() {
            return;
        }
        let (visible, thickness) = (self.visible(number, row), self.thickness(row));
        let top = y + 1 - layout.row_height;
        let above = (top < y).then_some(top);
        let at = |column| Spot { row: number, column };
        for (nth, column) in visible.clone().enumerate() {
            let (x, (upper, lower, style)) =
                (left + self.offset(row, nth), self.figure(at(column), row));
            // With no line above it, a stick has to carry its own mark.
            let lower = if above.is_none() && upper == TAKEN_STICK.0 { upper } else { lower };
            for line in top..=y {
                let is_blank = lower == HOLE.1 && line < y;
                let glyph = if is_blank || above == Some(line) { upper } else { lower };
                self.canvas.put((x, line), &glyph.to_string().repeat(thickness), style);
                self.canvas.aim((x, line), pitch, Target::Spot(at(column)));
            }
            if has_cursor && column == field.cursor.column {
                self.canvas.place_cursor((x, y));
            }
            if let Some(y) =
                layout.header.filter(|_| number == self.centre.row && row.board.is_some())
            {
                let heading = words::column_heading(column as u32, self.view.snapshot.style);
                self.canvas.put((x + (thickness - 1) / 2, y), &heading, PLAIN);
            }
        }
        let right = left + self.offset(row, (visible.end - visible.start) as usize);
        let before = visible.start.checked_sub(1).map(|column| (left - 2, column));
        let after = (visible.end < row.length).then_some((right, visible.end));
        for (x, column) in before.into_iter().chain(after) {
            self.canvas.put((x, y), BEYOND, BOLD);
            self.canvas.aim((x, y), 1, Target::Beyond(at(column)));
        }
        if let Some(objection) = has_cursor.then(|| field.objection()).flatten()
            && !self.view.is_for_reader
            && let Some(y) = above.or(layout.message.clone().last())
        {
            let text = fitted(&objection.text(), layout.picture.end - 1);
            self.canvas.put((1, y), &text, PLAIN.red());
        }
    }

    /// A page at a time, so that the cursor jumps when the rows do, and a reader reads its line.
    fn rows(&mut self) {
        let (layout, page) = (self.layout, self.layout.page(None));
        let first = self.centre.row / page * page;
        let lines = layout.rows.clone().skip(layout.row_height - 1).step_by(layout.row_height);
        for ((number, &row), y) in self.view.field.rows.iter().enumerate().skip(first).zip(lines) {
            self.row(number, row, y);
        }
        if let Some(y) = layout.header.filter(|_| self.view.field.rows.len() > page) {
            let count = self.view.field.rows.len();
            self.caption(y, &words::rows_in_sight(first / page + 1, count.div_ceil(page)), PLAIN);
        }
    }

    fn list(&mut self, list: List, left: usize) {
        let (lists, page) = (&self.view.lists, self.layout.page(Some(list)) as u128);
        let ((heading, lines), width) =
            (self.layout.list(list), self.layout.size.0.saturating_sub(left + 1));
        if let Some(y) = heading {
            self.canvas.put((left + 1, y), &lists.heading(list), BOLD);
        }
        let (current, count) = (lists.at(list), lists.count(list).max(1));
        let first = current / page * page;
        let (has_more, bottom) = (page < count - first, lines.end.saturating_sub(1));
        for (index, y) in (first..count).zip(lines.clone()) {
            let (text, wins) = lists.entry(list, index);
            let has_cursor = self.view.focus == Some(list) && index == current;
            let style = if wins { PLAIN.green() } else { PLAIN };
            let style = if has_cursor { style.reversed() } else { style };
            self.canvas.put((left + 1, y), &fitted(&text, width), style);
            self.canvas.aim((left, y), width + 1, Target::Entry(list, index));
            if first > 0 && y == lines.start || has_more && y == bottom {
                self.canvas.put((left + width, y), "┇", BOLD);
            }
            if has_cursor {
                self.canvas.place_cursor((left + 1, y));
            }
        }
    }
}

/// The first stick or square that a move touches.
fn start_of(chosen: &Move, rows: &[Row]) -> Option<Spot> {
    let square =
        || chosen.step().touched_squares().first().map(|at| (at.row as usize, at.column.into()));
    let (index, column) =
        chosen.step().take().map(|take| (take.pile, take.left)).or_else(square)?;
    let row = rows.iter().position(|row| (row.part, row.index) == (chosen.part(), index))?;
    Some(Spot { row, column })
}

/// Draws the board and the lists, and places the cursor. Its description replaces the label of its
/// row, or from a list goes above the labels.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &WindowLayout) {
    let lists = &view.lists;
    let previewed = view.focus.filter(|_| view.is_previewing);
    let listed = lists.chosen(lists.at(List::Moves)).filter(|_| previewed == Some(List::Moves));
    let proposed = lists.maximal_shape().filter(|_| previewed == Some(List::Maximal));
    let centre = listed.as_ref().and_then(|chosen| start_of(chosen, &view.field.rows));
    let centre = centre.unwrap_or(view.field.cursor);
    let mut painter = Painter { canvas, view, layout, listed, proposed, centre };
    painter.rows();
    if let Some(columns) = &layout.lists {
        for list in [List::Moves, List::Maximal] {
            painter.list(list, columns.start);
        }
    }
    let line = match view.focus {
        None => Some(painter.canvas.cursor.1),
        Some(_) => previewed.and(layout.header),
    };
    if let Some(y) = line.filter(|_| !view.is_for_reader) {
        painter.caption(y, &view.describe().caption, BOLD);
    }
}
