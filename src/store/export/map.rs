//! A two-way table as a map, in which the zeros stand out at any size.

use std::collections::BTreeSet;

use super::plot::{Labels, ticks};
use crate::game::Nimber;

/// The map's top left corner and its longest side, in the picture's units.
const LEFT: f64 = 90.0;
const TOP: f64 = 70.0;
const SIDE: f64 = 660.0;
const LARGEST_CELL: f64 = 60.0;
/// A zero is drawn at least this large.
const SMALLEST_MARK: f64 = 3.0;
/// Along each side, at most this many cells are shaded. Each then stands for its neighbours too.
const MOST_SHADED: usize = 165;
/// The room that a digit needs, across and down.
const DIGIT: (f64, f64) = (9.0, 15.0);
const DARK: &str = "#0b2a6b";
const SHADES: [&str; 6] = ["#fffaf0", "#fff0d6", "#ffe4b8", "#ffd699", "#ffc67a", "#ffb55c"];
const UNKNOWN: &str = "#ddd";

fn block(x: f64, y: f64, width: f64, height: f64) -> String {
    format!("M{x:.1} {y:.1}H{:.1}V{:.1}H{x:.1}z", x + width, y + height)
}

struct Map<'a> {
    rows: &'a [Vec<Option<Nimber>>],
    /// The numbers of the first row and the first column.
    first: [u64; 2],
    columns: usize,
    largest: u64,
    /// Of a cell.
    width: f64,
    height: f64,
    left: f64,
}

impl Map<'_> {
    fn x(&self, column: f64) -> f64 {
        self.left + column * self.width
    }

    fn y(&self, row: f64) -> f64 {
        TOP + row * self.height
    }

    /// Each cell's row, column and value.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, Option<Nimber>)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(a, row)| row.iter().enumerate().map(move |(b, &value)| (a, b, value)))
    }

    fn shading(&self) -> String {
        let (rows, columns) = (self.rows.len(), self.columns);
        let (down, across) = (rows.div_ceil(MOST_SHADED), columns.div_ceil(MOST_SHADED));
        let mut paths = vec![String::new(); SHADES.len() + 1];
        for (a, b, value) in self.cells().filter(|(a, b, _)| a % down == 0 && b % across == 0) {
            let share = |value: Nimber| value.0 as f64 / self.largest.max(1) as f64;
            let shade = |value| (share(value) * (SHADES.len() - 1) as f64).round() as usize;
            let (down, across) = (down.min(rows - a) as f64, across.min(columns - b) as f64);
            paths[value.map_or(SHADES.len(), shade)] +=
                &block(self.x(b as f64), self.y(a as f64), across * self.width, down * self.height);
        }
        let drawn = SHADES.iter().chain([&UNKNOWN]).zip(paths).filter(|(_, path)| !path.is_empty());
        drawn.map(|(fill, path)| format!("<path fill=\"{fill}\" d=\"{path}\"/>\n")).collect()
    }

    /// Zeros that would be drawn at almost the same place are drawn once.
    fn zeros(&self) -> String {
        let (width, height) = (self.width.max(SMALLEST_MARK), self.height.max(SMALLEST_MARK));
        let (mut places, mut path) = (BTreeSet::new(), String::new());
        for (a, b, _) in self.cells().filter(|(.., value)| *value == Some(Nimber::ZERO)) {
            let (x, y) = (self.x(b as f64 + 0.5), self.y(a as f64 + 0.5));
            if places.insert([x, y].map(|at| (at / 2.0) as u32)) {
                path += &block(x - width / 2.0, y - height / 2.0, width, height);
            }
        }
        format!("<path fill=\"{DARK}\" d=\"{path}\"/>\n")
    }

    /// Nothing, unless every value fits in its cell.
    fn numbers(&self) -> String {
        let digits = self.largest.to_string().len() as f64;
        if self.width < digits * DIGIT.0 + 2.0 || self.height < DIGIT.1 {
            return String::new();
        }
        let number = |(a, b, value): (usize, usize, Option<Nimber>)| {
            let (x, y) = (self.x(b as f64 + 0.5), self.y(a as f64 + 0.5) + 5.0);
            let fill = if value == Some(Nimber::ZERO) { "#fff" } else { "#333" };
            let value = value.map_or("?".into(), |value| value.to_string());
            format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{fill}\">{value}</text>\n")
        };
        self.cells().map(number).collect()
    }

    fn axes(&self) -> String {
        // Each number along a side, with how far along it is. `room` is what one needs.
        let marks = |first: u64, count: usize, size: f64, room: f64| {
            let numbers = i128::from(first)..=i128::from(first) + count as i128 - 1;
            let marked: Vec<_> =
                if size >= room { numbers.collect() } else { ticks(numbers).collect() };
            marked.into_iter().map(move |number| (number, (number - i128::from(first)) as f64))
        };
        let digits = (self.first[1] + self.columns as u64).to_string().len() as f64;
        let room = (digits + 1.0) * DIGIT.0;
        let (rows, columns) = (self.rows.len() as f64, self.columns as f64);
        let border = block(self.left, TOP, columns * self.width, rows * self.height);
        let mut svg = format!("<path fill=\"none\" stroke=\"#777\" d=\"{border}\"/>\n");
        for (tick, column) in marks(self.first[1], self.columns, self.width, room) {
            let (x, y) = (self.x(column + 0.5), self.y(rows) + 20.0);
            svg += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\">{tick}</text>\n");
        }
        for (tick, row) in marks(self.first[0], self.rows.len(), self.height, 3.0 * DIGIT.0) {
            let (x, y) = (self.left - 8.0, self.y(row + 0.5) + 5.0);
            svg += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"end\">{tick}</text>\n");
        }
        svg
    }
}

/// The SVG without its closing tag. There must be a row, and all must be equally long.
pub fn draw_map(rows: &[Vec<Option<Nimber>>], first: [u64; 2], labels: &Labels) -> String {
    let columns = rows[0].len();
    let [width, height] = [columns, rows.len()].map(|count| LARGEST_CELL.min(SIDE / count as f64));
    let largest = rows.iter().flatten().flatten().max().map_or(0, |value| value.0);
    let left = LEFT + (SIDE - columns as f64 * width) / 2.0;
    let map = Map { rows, first, columns, largest, width, height, left };
    let frame = labels.frame(map.y(rows.len() as f64) as u64 + 60);
    [frame, map.shading(), map.zeros(), map.numbers(), map.axes()].concat()
}
