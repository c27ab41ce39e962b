//! Notation as numbers, words and marks.

use super::{TextError, check_no_ellipsis};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(i64),
    /// Digits that do not fit in 63 bits.
    Huge,
    /// A word, or a mark that separates nothing.
    Word(&'a str),
}

impl Token<'_> {
    /// The token as a count of something.
    pub fn natural(self) -> Result<u64, TextError> {
        u64::try_from(self.integer()?).map_err(|_| TextError::Negative)
    }

    pub fn integer(self) -> Result<i64, TextError> {
        match self {
            Self::Number(value) => Ok(value),
            Self::Huge => Err(TextError::TooLarge),
            Self::Word(word) => {
                check_no_ellipsis(word)?;
                Err(TextError::NotANumber(word.into()))
            }
        }
    }
}

fn token(piece: &str) -> Token<'_> {
    let digits = piece.strip_prefix('-').unwrap_or(piece);
    match is_digits(digits) {
        true => piece.parse().map_or(Token::Huge, Token::Number),
        false => Token::Word(piece),
    }
}

/// The whole number that is all of this text.
pub fn integer(text: &str) -> Result<i64, TextError> {
    token(text.trim()).integer()
}

/// The count that is all of this text.
pub fn number(text: &str) -> Result<u64, TextError> {
    token(text.trim()).natural()
}

/// Splits folded text into runs of digits, runs of letters and single marks. Full stops, commas and
/// colons only separate, so `2.10` is 2 and 10. A run of dots, and a fraction such as `.5`, stay as
/// words for their reader to refuse.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut rest, mut previous) = (Vec::new(), text, ' ');
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let run = |belongs: fn(char) -> bool| after.find(|c| !belongs(c)).unwrap_or(after.len());
        // Dictation may write a move as `2 .3`.
        let after_number = matches!(found.last(), Some(Token::Number(_) | Token::Huge));
        let more = match first {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            '-' if !previous.is_ascii_digit() => run(|c| c.is_ascii_digit()),
            '.' if after.starts_with('.') => run(|c| c == '.'),
            '.' if !previous.is_alphanumeric() && !after_number => run(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            _ => 0,
        };
        let (piece, tail) = rest.split_at(first.len_utf8() + more);
        let joins_words =
            piece == "-" && previous.is_alphabetic() && tail.starts_with(char::is_alphabetic);
        if !matches!(piece, " " | "." | "," | ":") && !joins_words {
            found.push(token(piece));
        }
        (previous, rest) = (piece.chars().next_back().unwrap_or(first), tail);
    }
    found
}

/// Is it one or more of the digits 0 to 9, and nothing else?
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::{Token::*, *};

    #[test]
    fn marks_separate_numbers_or_are_kept() {
        assert_eq!(tokens("2.10."), [Number(2), Number(10)]);
        assert_eq!(tokens("pile to -3"), [Word("pile"), Word("to"), Number(-3)]);
        assert_eq!(tokens("1-5 #"), [Number(1), Word("-"), Number(5), Word("#")]);
        assert_eq!(tokens("-9223372036854775808"), [Number(i64::MIN)]);
        assert_eq!(
            tokens("take .5, 2 .3.."),
            [Word("take"), Word(".5"), Number(2), Number(3), Word("..")]
        );
        assert_eq!(number("9223372036854775808"), Err(TextError::TooLarge));
    }
}
