//! Notation that has one meaning here, but that its writer could have meant in another way.

use crate::text::{Token, fold, tokens};

/// How doubtful text was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoubtfulNotation {
    /// These digits were two numbers, though the comma or space between could mark thousands.
    TwoNumbers { first: String, second: String, is_comma: bool },
    /// A subtraction game had only this take, though the numbers after it could be takes too.
    OneTake(i64),
}

fn thousands(text: &str) -> Option<DoubtfulNotation> {
    let is_mark =
        |c: char| matches!(c, ',' | '，' | '、' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}');
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    text.match_indices(is_mark).find_map(|(at, mark)| {
        let (before, after) = (&text[..at], &text[at + mark.len()..]);
        let first = fold(&before[before.trim_end_matches(is_digit).len()..]);
        let second = fold(&after[..after.len() - after.trim_start_matches(is_digit).len()]);
        // A plain space is the usual break, and is doubtful only before a 0, as in `10 000`.
        let is_doubtful = second.len() == 3 && (mark != " " || second.starts_with('0'));
        let is_comma = !mark.trim().is_empty();
        (is_doubtful && (1..=3).contains(&first.len())).then_some(DoubtfulNotation::TwoNumbers {
            first,
            second,
            is_comma,
        })
    })
}

fn one_take(text: &str) -> Option<DoubtfulNotation> {
    let list = text.split_once("subtract ")?.1;
    match tokens(list)[..] {
        [Token::Number(take), Token::Number(_), Token::Number(_), ..] if !list.contains(',') => {
            Some(DoubtfulNotation::OneTake(take))
        }
        _ => None,
    }
}

impl DoubtfulNotation {
    /// The first doubt about some notation, which may have been `typed` with other spaces.
    pub fn find(typed: &str, notation: &str) -> Option<Self> {
        thousands(typed).or_else(|| thousands(notation)).or_else(|| one_take(notation))
    }
}
