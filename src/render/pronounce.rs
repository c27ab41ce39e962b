//! Notation as an engine should get it. Engines read `2.10` as "two point one zero", `3,400` as
//! one number and `011` as "zero eleven".

use crate::text::is_digits;

fn apart(digits: &str) -> String {
    digits.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

/// The digits and marks of a code, one by one. Engines pass over brackets and `!` in silence.
fn code(code: &str) -> String {
    let said = code.chars().map(|mark| match mark {
        '.' => "point".into(),
        '[' => "left bracket".into(),
        ']' => "right bracket".into(),
        '!' => "exclamation mark".into(),
        _ => mark.to_ascii_uppercase().to_string(),
    });
    said.collect::<Vec<_>>().join(" ")
}

/// A pile and the braces around it, as in `{*2`. Engines pass over braces, or say "asterisk".
fn starred(term: &str) -> Option<String> {
    let inner = term.trim_start_matches('{');
    let pile = inner.trim_end_matches('}');
    let size = pile.strip_prefix('*').filter(|size| is_digits(size))?;
    let (opened, closed) = (term.len() - inner.len(), inner.len() - pile.len());
    Some(format!("{}star {size}{}", "left brace ".repeat(opened), " right brace".repeat(closed)))
}

/// Who wrote the notation. A script's `3.1416` is likely a fraction, and anyone else's is a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    Script,
    Other,
}

/// A number or a range in words, where engines drop its signs: they read `1e-7` as "one e seven",
/// `-inf` as "inf" and `1..5` as "one point five". Plain fractions they read well.
fn number(text: &str) -> Option<String> {
    let plain = |text: &str| {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let sign = if unsigned == text { "" } else { "minus " };
        let words = match unsigned {
            "inf" => "infinity",
            "NaN" => "not a number",
            _ if is_digits(&unsigned.replacen('.', "", 1)) => unsigned,
            _ => return None,
        };
        Some(format!("{sign}{words}"))
    };
    if let Some((from, to)) = text.split_once("..") {
        let (to, end) = to.strip_prefix('=').map_or((to, "exclusive"), |to| (to, "inclusive"));
        Some(format!("{} to {} {end}", plain(from)?, plain(to)?))
    } else if let Some((digits, power)) = text.split_once('e') {
        let power = power.strip_prefix('+').unwrap_or(power);
        let is_whole = is_digits(power.strip_prefix('-').unwrap_or(power));
        let power = plain(power).filter(|_| is_whole)?;
        Some(format!("{} times 10 to the power of {power}", plain(digits)?))
    } else {
        plain(text)
    }
}

/// The same for each number among brackets and other marks, as in `[-1` or `x=2e9`.
fn numbers(text: &str) -> String {
    let is_mark = |c: char| "[](){}<>,:;=^*%\"'".contains(c);
    // The equals sign of a range belongs to it.
    let mut previous = ' ';
    let ends_piece = move |c| (std::mem::replace(&mut previous, c), c) != ('.', '=') && is_mark(c);
    let said = text.split_inclusive(ends_piece).map(|piece| {
        let bare = piece.trim_end_matches(is_mark);
        number(bare).map_or_else(|| piece.into(), |words| words + &piece[bare.len()..])
    });
    said.collect()
}

/// `is_code` if the notation's grammar has a game's code here, whose digits are said one by one.
/// `is_edges` if it has a graph's edges.
fn term(term: &str, [is_code, is_edges]: [bool; 2], writer: Writer) -> String {
    let (opening, term) = term.split_at(usize::from(term.starts_with('"')));
    let core = term.trim_end_matches(['.', ',', ':', ';', '?', '"']);
    let ending = &term[core.len()..];
    let is_long_fraction =
        core.split_once('.').is_some_and(|(_, end)| end.len() > 2 && is_digits(end));
    let joined = |mark: char| core.contains(mark) && core.split(mark).all(is_digits);
    let is_bits = core.contains('/') && core.bytes().all(|c| matches!(c, b'0' | b'1' | b'/'));
    let in_code = |c: char| c.is_ascii_hexdigit() || ".[]!".contains(c);
    let core = match () {
        _ if is_bits => apart(core).replace('/', "slash"),
        _ if let Some(said) = starred(core) => said,
        _ if is_code && core.contains('.') && core.chars().all(in_code) => code(core),
        _ if writer == Writer::Script && is_long_fraction => numbers(core),
        _ if writer == Writer::Script && core == "[]" => "an empty array".into(),
        _ if writer == Writer::Script && core == "#{}" => "an empty map".into(),
        _ if joined('.') => core.replace('.', " point "),
        _ if joined(',') => core.replace(',', ", "),
        _ if is_edges && joined('-') => core.replace('-', " to "),
        _ if is_edges && joined('>') => core.replace('>', " arrow "),
        _ if joined('x') => core.replace('x', " by "),
        _ if is_digits(core) && core.starts_with('0') => apart(core),
        _ if core == "+" => "plus".into(),
        _ => numbers(core).replace('_', " ").replace("misere", "misère"),
    };
    format!("{opening}{core}{ending}")
}

pub fn pronounce(notation: &str, writer: Writer) -> String {
    let mut is_code = false;
    let is_edges = notation.split(' ').any(|word| matches!(word, "edge" | "edges" | "without"));
    let is_digit = |c: char| c.is_ascii_digit();
    let following = notation.split(' ').skip(1).chain([""]);
    let terms = notation.split(' ').zip(following).map(|(each, next)| {
        let said = term(
            each,
            [std::mem::replace(&mut is_code, crate::game::Heaps::takes_code(each)), is_edges],
            writer,
        );
        // Engines pass over a lone minus sign, as they do a dash.
        let is_minus = each == "-" && next.starts_with(is_digit);
        let said = if is_minus { "minus".into() } else { said };
        // With no pause, `0.1 0.2` is heard as "0 point 1 0".
        let runs_on =
            said.contains(" point ") && each.ends_with(is_digit) && next.starts_with(is_digit);
        if runs_on { said + "," } else { said }
    });
    terms.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::Writer;

    fn pronounce(notation: &str) -> String {
        super::pronounce(notation, Writer::Other)
    }

    #[test]
    fn a_number_keeps_its_signs() {
        for (written, said) in [
            ("1e-7", "1 times 10 to the power of minus 7"),
            ("-1.5e+20.", "minus 1.5 times 10 to the power of 20."),
            ("[-1, 2.5e9]", "[minus 1, 2.5 times 10 to the power of 9]"),
            ("#{a: -0.5}", "#{a: minus 0.5}"),
            ("inf -inf (NaN)", "infinity minus infinity (not a number)"),
            ("x=-3, 5 - 2", "x=minus 3, 5 minus 2"),
            ("1..5 [-2..=2]", "1 to 5 exclusive [minus 2 to 2 inclusive]"),
            ("3.14159 2.10", "3.14159 2 point 10"),
            ("[] #{}", "an empty array an empty map"),
        ] {
            assert_eq!(super::pronounce(written, Writer::Script), said);
        }
        for kept in ["en-GB", "game-1e5.csv", "../1", "--help", "1-5", "info", "e", "a - b"] {
            assert_eq!(pronounce(kept), kept);
        }
        assert_eq!(pronounce("1.1000"), "1 point 1000");
    }

    #[test]
    fn notation_is_said_as_it_would_be_typed() {
        assert_eq!(pronounce("2.10."), "2 point 10.");
        assert_eq!(
            pronounce("{*2, *3} + *10."),
            "left brace star 2, star 3 right brace plus star 10."
        );
        assert_eq!(pronounce("0.1 0.2"), "0 point 1, 0 point 2");
        assert_eq!(pronounce("octal 0.77 10"), "octal 0 point 7 7, 10");
        assert_eq!(pronounce("grid 10/011 + cram 5x7"), "grid 1 0 slash 0 1 1 plus cram 5 by 7");
        assert_eq!(pronounce("subtract 3,400 7"), "subtract 3, 400 7");
        assert_eq!(pronounce("misere octal 0.137"), "misère octal 0 point 1 3 7");
        assert_eq!(
            pronounce("hex 4!.1[0F] 20."),
            "hex 4 exclamation mark point 1 left bracket 0 F right bracket 20."
        );
    }
}
