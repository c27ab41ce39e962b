//! Text that knows which of its pieces are words and which are notation.

use std::cell::RefCell;
use std::fmt::{self, Display};

use super::pronounce::{Writer, pronounce};
use crate::message::Style;
use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
enum SpanKind {
    /// Our own English, spoken as it is printed.
    Words,
    /// Something that is typed, which an engine would misread as it is printed.
    Notation,
    /// What a script gave or printed.
    ScriptOutput,
    /// Notation that repeats the words before it, and so is not spoken.
    Unspoken,
    /// Squares by their numbers, with the words that replace these where squares are named as `c1`.
    Squares(String),
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// It has no `Display`, so that its spans cannot be flattened by accident. `text!` joins them.
#[derive(Clone, Debug, Default)]
pub struct Text(Vec<(SpanKind, String)>);

/// A move, a position, a path, or anything else that a user or a script wrote.
pub fn notation(typed: impl Display) -> Text {
    Text(vec![(SpanKind::Notation, typed.to_string())])
}

pub fn script_output(output: impl Display) -> Text {
    Text(vec![(SpanKind::ScriptOutput, output.to_string())])
}

pub fn unspoken(typed: impl Display) -> Text {
    Text(vec![(SpanKind::Unspoken, typed.to_string())])
}

/// Fixed wording, with its notation between backticks.
pub fn marked(wording: &'static str) -> Text {
    let kinds = [SpanKind::Words, SpanKind::Notation].into_iter().cycle();
    Text(wording.split('`').zip(kinds).map(|(piece, kind)| (kind, piece.into())).collect())
}

impl<T: Display> From<T> for Text {
    fn from(words: T) -> Self {
        Self(vec![(SpanKind::Words, words.to_string())])
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl Text {
    pub fn join(items: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, item) in items.into_iter().enumerate() {
            joined.push_words(if index > 0 { separator } else { "" });
            joined.append(item.into());
        }
        joined
    }

    fn push_words(&mut self, more: &str) {
        match self.0.last_mut() {
            Some((SpanKind::Words, words)) => words.push_str(more),
            _ if more.is_empty() => {}
            _ => self.0.push((SpanKind::Words, more.into())),
        }
    }

    pub fn append(&mut self, other: Self) {
        for span in other.0 {
            match span {
                (SpanKind::Words, words) => self.push_words(&words),
                other => self.0.push(other),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, text)| text.is_empty())
    }

    pub fn capital(mut self) -> Self {
        if let Some((kind, first)) = self.0.first_mut() {
            *first = capital(first);
            // A square's own name keeps its small letter.
            if let SpanKind::Squares(lettered) = kind
                && !lettered.split(' ').next().is_some_and(|word| word.contains(char::is_numeric))
            {
                *lettered = capital(lettered);
            }
        }
        self
    }

    /// Some words of one line, with what is said in their place under `set squares letters`.
    pub fn or_lettered(self, lettered: impl Display) -> Self {
        Self(vec![(SpanKind::Squares(printable(&lettered.to_string())), self.printed())])
    }

    pub fn with_square_names(mut self, style: Style) -> Self {
        for (kind, text) in self.0.iter_mut().filter(|_| style.letters) {
            if let SpanKind::Squares(lettered) = kind {
                text.clone_from(lettered);
            }
        }
        self
    }

    /// Its lines, made safe to print.
    pub(super) fn lines(self) -> Vec<Self> {
        let (mut lines, mut line) = (Vec::new(), Self::default());
        for (kind, text) in &self.0 {
            for (index, piece) in text.split('\n').enumerate() {
                if index > 0 {
                    lines.push(std::mem::take(&mut line));
                }
                line.0.extend((!piece.is_empty()).then(|| (kind.clone(), printable(piece))));
            }
        }
        lines.extend((!line.0.is_empty()).then_some(line));
        lines
    }

    pub fn printed(&self) -> String {
        self.0.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// As an engine should get it, with the punctuation that makes it pause at the end.
    pub fn spoken(&self) -> String {
        let spans = self.0.iter().map(|(kind, text)| match kind {
            SpanKind::Words => text.clone(),
            SpanKind::Notation | SpanKind::Squares(_) => pronounce(text, Writer::Other),
            SpanKind::ScriptOutput => pronounce(text, Writer::Script),
            SpanKind::Unspoken => String::new(),
        });
        let spoken = spans.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
        if spoken.ends_with(char::is_alphanumeric) { spoken + "." } else { spoken }
    }
}

/// What `text!` formats into. The format string arrives as words, and each argument adds its own
/// spans when its turn comes.
#[derive(Default)]
pub struct TextBuilder(RefCell<Text>);

impl TextBuilder {
    pub fn argument(&self, text: impl Into<Text>) -> impl Display {
        let text = RefCell::new(text.into());
        fmt::from_fn(move |_| {
            self.0.borrow_mut().append(text.take());
            Ok(())
        })
    }

    pub fn format(&self, arguments: fmt::Arguments) -> Text {
        // Writing to memory cannot fail.
        let _ = fmt::write(&mut &*self, arguments);
        self.0.take()
    }
}

impl fmt::Write for &TextBuilder {
    fn write_str(&mut self, words: &str) -> fmt::Result {
        self.0.borrow_mut().push_words(words);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_notation_is_pronounced() {
        let count = 3;
        let line = text!("Take {count}, not 2.10, by {}.{}", notation("2.3"), unspoken(" 11/01"));
        assert_eq!(line.printed(), "Take 3, not 2.10, by 2.3. 11/01");
        assert_eq!(line.spoken(), "Take 3, not 2.10, by 2 point 3.");
        assert_eq!(marked("Try `cram 5x7`").spoken(), "Try cram 5 by 7.");
    }
}
