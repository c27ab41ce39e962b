//! A game's code as people give it: pasted, in a link, or dictated.

use super::vocabulary::{entries, list, sound_alike};
use super::words::spoken_numbers;
use crate::text::fold;

/// The word by which a letter is read aloud, as "kilo" for K.
pub fn spelling_word(letter: char) -> Option<&'static str> {
    let mut words = list("spelling").iter().copied();
    words.find(|word| word.starts_with(letter.to_ascii_lowercase()))
}

/// The letters or digits that one word stands for, which may be the word itself.
fn symbols(word: &str) -> String {
    let named = entries("letters").find(|(name, _)| *name == word).map(|(_, letter)| letter);
    let spelled = list("spelling").contains(&word).then(|| &word[..1]);
    let is_word = word.chars().all(char::is_alphabetic);
    let number = || sound_alike(word).or_else(|| spoken_numbers(word).ok()?.pop());
    match (named.or(spelled), (is_word && word.len() > 2 || word == "to").then(number).flatten()) {
        (Some(letter), _) => letter.into(),
        (_, Some(number)) => number.to_string(),
        _ if list("code_gap").contains(&word) => String::new(),
        _ => word.replace(['-', '–', '‑', '.'], ""),
    }
}

/// The symbols of a code, in capitals and with nothing between them. Nothing is checked.
pub fn read_code(text: &str) -> String {
    let text = fold(text.rsplit_once('#').map_or(text, |(_, code)| code));
    let words = text.split(|c: char| c.is_whitespace() || ",:;!?\"'`<>“”".contains(c));
    let words = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
    let words = words.skip_while(|word| list("code_lead").contains(word));
    words.map(symbols).collect::<String>().to_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_however_it_is_given() {
        for text in [
            "4KX0-2B",
            "the game with code 4kx0 2b.",
            "https://example.org/nimvox.html?seed=1#4KX0-2B",
            "four kilo x-ray zero, dash two bravo please",
            "For K. X 0 to bee",
        ] {
            assert_eq!(read_code(text), "4KX02B", "{text}");
        }
    }
}
