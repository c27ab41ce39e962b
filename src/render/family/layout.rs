//! A scripted game's board in words and pictures.

use indexmap::IndexSet;

use super::board::{by_rows, draw};
use super::lettered;
use crate::game::Layout;
use crate::message::Style;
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

/// "Poison at a1; chocolate at b1 to e1.", for rows that are alike.
fn rows_by_letter(rows: &[u64], words: &[String]) -> String {
    let block = |columns: &[u64]| lettered::block(rows, columns, words.len());
    let each = distinct(words).into_iter();
    let each: Vec<_> =
        each.map(|word| format!("{word} at {}", block(&places(words, word)))).collect();
    match each[..] {
        [] => format!("Nothing at {}.", block(&places(words, &String::new()))),
        _ => capital(&each.join("; ")) + ".",
    }
}

fn alike_rows(rows: &[u64], words: &[String]) -> Reply {
    let by_number = text!("{}: {}.", capital(&numbered("row", rows)), contents(words, "column"));
    Reply::of(by_number.or_lettered(rows_by_letter(rows, words)))
}

/// A line for each row, with like rows together.
pub(super) fn rows(layout: &Layout) -> Reply {
    if let [row] = layout.rows() {
        return Reply::of(only_row(row));
    }
    let rows: Vec<_> = (0..).zip(layout.rows()).collect();
    Reply::entries(
        rows.chunk_by(|a, b| a.1 == b.1).map(|group| {
            alike_rows(&group.iter().map(|row| row.0).collect::<Vec<_>>(), group[0].1)
        }),
    )
}

/// The whole board as part of a sentence. Where no square is empty, the commonest word is told as
/// "the rest".
pub(super) fn phrase(layout: &Layout) -> Text {
    let count = |word: &str| layout.rows().iter().flatten().filter(|each| *each == word).count();
    let commonest = layout.words().iter().max_by_key(|word| count(word)).filter(|_| count("") == 0);
    let at = |word: &String| match layout.rows() {
        [row] => ranges(&places(row, word)).into(),
        rows => {
            let picked = rows.iter().map(|row| places(row, word));
            Text::join(by_rows(picked, layout.columns()), "; ")
        }
    };
    let others = layout.words().iter().filter(|word| Some(*word) != commonest);
    let others = Text::join(others.map(|word| text!("{} at {}", notation(word), at(word))), "; ");
    match commonest {
        Some(word) if others.is_empty() => text!("every square {}", notation(word)),
        Some(word) => text!("{}; the rest {}", others, notation(word)),
        None if others.is_empty() => "an empty board".into(),
        None => others,
    }
}

pub fn row(layout: &Layout, row: u32) -> Reply {
    alike_rows(&[row.into()], &layout.rows()[row as usize])
}

pub fn column(layout: &Layout, column: u32) -> Reply {
    let words: Vec<_> = layout.rows().iter().map(|row| row[column as usize].clone()).collect();
    let each = distinct(&words).into_iter().map(|word| {
        format!("{word} at {}", lettered::block(&places(&words, word), &[column.into()], 0))
    });
    let each = Some(each.collect::<Vec<_>>().join("; ")).filter(|each| !each.is_empty());
    let by_letter =
        format!("Column {}: {}.", lettered::column(column), each.as_deref().unwrap_or("empty"));
    Reply::of(text!("Column {column}: {}.", contents(&words, "row")).or_lettered(by_letter))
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
pub fn picture(layout: &Layout, style: Style) -> Vec<String> {
    let marks = marks(layout);
    let mark = |at| marks.iter().find(|(word, _)| *word == layout.word(at)).map_or('.', |m| m.1);
    let mut lines = draw(layout.rows().len() as u32, layout.columns() as u32, style, mark);
    let key: Vec<_> = marks.iter().map(|(word, mark)| format!("{mark} is {word}")).collect();
    lines.push(key.join(", "));
    lines
}
