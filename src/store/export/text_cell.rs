//! What a user or a script wrote, as a cell of a table.

use crate::text::printable;

/// One line, with an apostrophe wherever a spreadsheet might see a formula, a number or a truth
/// value. Quotes alone do not prevent that. In many languages a semicolon also starts a new cell.
pub fn kept_as_text(text: &str) -> String {
    let text = printable(text);
    let guard = |(index, piece): (usize, &str)| {
        let start = piece.trim();
        let is_truth = ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
        let is_risky = match index {
            0 => is_truth || start.starts_with(|c: char| !c.is_alphabetic()),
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
            ("True", "'True"),
            ("a\n=1", "a =1"),
            ("a;=1; b; 2", "a;'=1; b; 2"),
            ("\",=1", "'\",=1"),
        ] {
            assert_eq!(kept_as_text(text), cell);
        }
    }
}
