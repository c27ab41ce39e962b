//! A scripted game's board in words and pictures.

use indexmap::IndexSet;

use super::board::draw;
use crate::game::Layout;
use crate::render::reply::Reply;
use crate::render::text::{Text, notation};
use crate::render::words::{capital, numbered, ranges};

/// Each word once, in the order met.
fn distinct(words: &[String]) -> IndexSet<&String> {
    words.iter().filter(|word| !word.is_empty()).collect()
}

fn places(words: &[String], word: &String) -> Vec<u64> {
    (0..).zip(words).filter(|(_, each)| *each == word).map(|(place, _)| place).collect()
}

/// "poison at column 0; chocolate at columns 1 to 4".
fn contents(words: &[String], across: &str) -> Text {
    let each = distinct(words)
        .into_iter()
        .map(|word| text!("{} at {}", notation(word), numbered(across, &places(words, word))));
    Some(Text::join(each, "; ")).filter(|all| !all.is_empty()).unwrap_or_else(|| "empty".into())
}

/// "Heads at 1 and 3; tails at 2." The words keep their order from move to move.
pub(super) fn only_row(words: &[String]) -> Text {
    let mut kinds = distinct(words);
    kinds.sort_unstable();
    let each = kinds
        .into_iter()
        .map(|word| text!("{} at {}", notation(word), ranges(&places(words, word))));
    let all = Text::join(each, "; ");
    if all.is_empty() { "The row is empty.".into() } else { text!("{}.", all.capital()) }
}

/// A line for each row, with like rows together.
pub(super) fn rows(layout: &Layout) -> Reply {
    if let [row] = layout.rows() {
        return Reply::of(only_row(row));
    }
    let rows: Vec<_> = (0..).zip(layout.rows()).collect();
    Reply::entries(rows.chunk_by(|a, b| a.1 == b.1).map(|group| {
        let numbers: Vec<_> = group.iter().map(|row| row.0).collect();
        say!("{}: {}.", capital(&numbered("row", &numbers)), contents(group[0].1, "column"))
    }))
}

pub fn row(layout: &Layout, row: u32) -> Reply {
    say!("Row {row}: {}.", contents(&layout.rows()[row as usize], "column"))
}

pub fn column(layout: &Layout, column: u32) -> Reply {
    let words: Vec<_> = layout.rows().iter().map(|row| row[column as usize].clone()).collect();
    say!("Column {column}: {}.", contents(&words, "row"))
}

/// Each word with the character that draws it: the first of its own that no other word has.
fn marks(layout: &Layout) -> Vec<(&str, char)> {
    let mut marks: Vec<(&str, char)> = Vec::new();
    for word in layout.words() {
        let own = word.chars().filter(|&c| c.is_ascii_graphic() && c != '.');
        let free = own.chain('A'..='Z').find(|c| marks.iter().all(|(_, taken)| taken != c));
        marks.push((word, free.unwrap_or('?')));
    }
    marks
}

/// With a key below it.
pub fn picture(layout: &Layout) -> Vec<String> {
    let marks = marks(layout);
    let mark = |at| marks.iter().find(|(word, _)| *word == layout.word(at)).map_or('.', |m| m.1);
    let mut lines = draw(layout.rows().len() as u32, layout.columns() as u32, mark);
    let key: Vec<_> = marks.iter().map(|(word, mark)| format!("{mark} is {word}")).collect();
    lines.push(key.join(", "));
    lines
}
