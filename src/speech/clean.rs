//! Makes text safe for every engine, so that it is only ever read aloud.

/// About ten minutes of speech. At four bytes a character it still fits in a pipe's buffer.
const MAX_CHARACTERS: usize = 8_000;

/// Returns the text as one line that no engine takes for a command, or `None` if it holds nothing
/// to say: an empty text hangs `tts`, and a lone dot ends a speech-dispatcher message.
pub(super) fn clean(text: &str) -> Option<String> {
    // A space after `<` keeps it from opening a tag in engines that guess at markup.
    let words = text.split(is_separator).flat_map(|word| word.split_inclusive('<'));
    let spaced = words.flat_map(|word| [" ", word]).skip(1);
    let line: String = spaced.flat_map(str::chars).take(MAX_CHARACTERS).collect();
    line.chars().any(char::is_alphanumeric).then_some(line)
}

/// NUL aborts `tts`, Ctrl-A starts an espeak-ng command, and `[[` starts phonemes in espeak-ng and
/// commands on macOS. Brackets are not pronounced, so nothing is lost with them.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, '[' | ']')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_text_is_kept() {
        let text = "Misère: type 2.3, or --help. Octal .16 & 3 < 4.";
        assert_eq!(clean(text).as_deref(), Some(text));
    }

    #[test]
    fn commands_become_plain_text() {
        for (text, expected) in [
            ("One.\r\n.\r\nQUIT\r\n", "One. . QUIT"),
            ("a\0b\u{1}50S\u{2028}c\u{85}d", "a b 50S c d"),
            ("[[h@l'oU]] [[[rate 900]]]", "h@l'oU rate 900"),
            ("<speak>hi</speak>", "< speak>hi< /speak>"),
        ] {
            assert_eq!(clean(text).as_deref(), Some(expected));
        }
    }

    #[test]
    fn text_without_words_is_dropped() {
        for text in ["", " \n", ".", "\n.\n", "\0", "...", "[[]]"] {
            assert_eq!(clean(text), None, "{text:?}");
        }
    }

    #[test]
    fn long_text_is_cut() {
        for text in ["é".repeat(100_000), "word ".repeat(100_000)] {
            assert_eq!(clean(&text).unwrap().chars().count(), MAX_CHARACTERS);
        }
    }
}
