//! Printed words as an engine should get them. Engines read `2.10` as "two point one zero",
//! `3,400` as one number and `011` as "zero eleven".

fn apart(digits: &str) -> String {
    digits.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

fn word(word: &str, previous: &str) -> String {
    let (opening, word) = word.split_at(usize::from(word.starts_with('"')));
    let core = word.trim_end_matches(['.', ',', ':', ';', '?', '"']);
    let ending = &word[core.len()..];
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let joined = |mark: char| core.contains(mark) && core.split(mark).all(is_digits);
    let is_bits = core.contains('/') && core.bytes().all(|c| matches!(c, b'0' | b'1' | b'/'));
    let core = match core.split_once('.') {
        _ if is_bits => apart(core).replace('/', "slash"),
        Some((whole, places)) if joined('.') && previous.eq_ignore_ascii_case("octal") => {
            format!("{whole} point {}", apart(places))
        }
        _ if joined('.') => core.replace('.', " point "),
        _ if joined(',') => core.replace(',', ", "),
        _ if joined('x') => core.replace('x', " by "),
        _ if is_digits(core) && core.starts_with('0') => apart(core),
        _ if core == "+" => "plus".into(),
        _ => core.replace('_', " ").replace("misere", "misère"),
    };
    format!("{opening}{core}{ending}")
}

/// One line, with the punctuation that makes an engine pause after it.
pub fn sentence(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let previous = [""].into_iter().chain(words.iter().copied());
    let said: Vec<_> = words.iter().zip(previous).map(|(now, before)| word(now, before)).collect();
    let said = said.join(" ");
    if said.ends_with(char::is_alphanumeric) { said + "." } else { said }
}

#[cfg(test)]
mod tests {
    use super::sentence;

    #[test]
    fn notation_is_said_as_it_would_be_typed() {
        assert_eq!(sentence("Type 2.10."), "Type 2 point 10.");
        assert_eq!(sentence("grid 10/011 + cram 5x7"), "grid 1 0 slash 0 1 1 plus cram 5 by 7.");
        assert_eq!(sentence("subtract 3,400 7"), "subtract 3, 400 7.");
        assert_eq!(sentence("Octal 0.137, misere:"), "Octal 0 point 1 3 7, misère:");
    }
}
