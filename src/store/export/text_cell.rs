//! Cells that a spreadsheet leaves as text.

use crate::game::Move;
use crate::text::printable;

const MONTHS: &str =
    "january february march april may june july august september october november december";

/// `play 2.10`, which can be typed as it stands. A spreadsheet would read `2.10` as 2.1.
pub fn move_as_text(chosen: &Move) -> String {
    let notation = chosen.to_string();
    if notation.starts_with(char::is_alphabetic) { notation } else { format!("play {notation}") }
}

/// Such as `March 3` or `dec1`.
fn is_date(text: &str) -> bool {
    let word = text.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_month = |month: &str| word.len() >= 3 && month.starts_with(&word.to_lowercase());
    word != text && MONTHS.split(' ').any(is_month)
}

/// One line, with an apostrophe wherever a spreadsheet might see a formula, a number, a date or a
/// truth value. Quotes do not prevent that. In many languages a semicolon also starts a new cell.
pub fn kept_as_text(text: &str) -> String {
    let text = printable(text);
    let guard = |(index, piece): (usize, &str)| {
        let start = piece.trim();
        let is_truth = ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
        let is_risky = match index {
            0 => is_truth || is_date(start) || start.starts_with(|c: char| !c.is_alphabetic()),
            _ => start.starts_with(|c: char| !c.is_alphanumeric()),
        };
        format!("{}{piece}", if is_risky { "'" } else { "" })
    };
    text.split(';').enumerate().map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (text, cell) in [
            ("take 2, then \"pass\"", "take 2, then \"pass\""),
            ("élan", "élan"),
            ("", ""),
            ("=1+1", "'=1+1"),
            ("\t\r@SUM(A1)", "'  @SUM(A1)"),
            ("-2", "'-2"),
            ("＋1", "'＋1"),
            ("007", "'007"),
            ("March 3", "'March 3"),
            ("dec1", "'dec1"),
            ("mark 3", "mark 3"),
            ("True", "'True"),
            ("a\n=1", "a =1"),
            ("a;=1; b; 2", "a;'=1; b; 2"),
            ("\",=1", "'\",=1"),
        ] {
            assert_eq!(kept_as_text(text), cell);
        }
    }
}
