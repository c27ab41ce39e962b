//! Notation in few bits. Each word is a number, a known word, a board, or else spelled out.

use super::symbols::{BitReader, BitWriter};

/// A code holds a word's place here, so a new word goes at the end.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "+", "nim", "kayles", "cram", "grid", "chomp", "wythoff", "subtract", "1,2,3", "fibonacci",
    "dawson", "octal", "hex", "grundy", "lasker", "subtract_square", "mock_turtles", "ruler",
    "turning_corners", "notakto", "node_kayles", "arc_kayles", "hackenbush", "geography", "token",
    "edges", "without", "at", "path", "cycle", "complete", "star", "wheel", "hypercube", "petersen",
    "lattice", "queens", "kings", "knights", "names",
];
/// Each of these takes four bits. Any other byte follows the value that is left over.
const SIGNS: &[u8; 15] = b"0123456789,.-:/";
const MAX_SQUARES: u64 = 64;

/// What follows where no number does, in two bits.
const KNOWN: u64 = 0;
const BOARD: u64 = 1;
const SPELLED: u64 = 2;
const END: u64 = 3;

fn board_text(squares: &[bool], width: usize) -> String {
    let row =
        |row: &[bool]| row.iter().map(|&is_filled| if is_filled { '1' } else { '0' }).collect();
    let rows: Vec<String> = squares.chunks(width).map(row).collect();
    rows.join("/") + if rows.len() == 1 { "/" } else { "" }
}

/// The squares and the width of a word such as `110/011`.
fn as_board(word: &str) -> Option<(Vec<bool>, usize)> {
    let width = word.find('/').filter(|&width| width > 0)?;
    let squares: Vec<_> = word.chars().filter(|&c| c != '/').map(|c| c == '1').collect();
    let fits = squares.len() as u64 <= MAX_SQUARES && squares.len() % width == 0;
    (fits && board_text(&squares, width) == word).then_some((squares, width))
}

fn begin(bits: &mut BitWriter, kind: u64) {
    bits.flag(false);
    bits.fixed(kind, 2);
}

pub fn write(bits: &mut BitWriter, text: &str) {
    for word in text.split_whitespace() {
        if let Some(number) = word.parse::<u64>().ok().filter(|it| it.to_string() == word) {
            bits.flag(true);
            bits.number(number);
        } else if let Some(place) = WORDS.iter().position(|known| *known == word) {
            begin(bits, KNOWN);
            bits.number(place as u64);
        } else if let Some((squares, width)) = as_board(word) {
            begin(bits, BOARD);
            bits.number((squares.len() / width - 1) as u64);
            bits.number(width as u64 - 1);
            let has_gaps = squares.contains(&false);
            bits.flag(has_gaps);
            squares.into_iter().filter(|_| has_gaps).for_each(|square| bits.flag(square));
        } else {
            begin(bits, SPELLED);
            bits.number(word.len() as u64);
            word.bytes().for_each(|byte| write_byte(bits, byte));
        }
    }
    begin(bits, END);
}

fn write_byte(bits: &mut BitWriter, byte: u8) {
    let place = SIGNS.iter().position(|&sign| sign == byte);
    bits.fixed(place.unwrap_or(SIGNS.len()) as u64, 4);
    if place.is_none() {
        bits.fixed(byte.into(), 8);
    }
}

pub fn read(bits: &mut BitReader) -> Option<String> {
    let mut words = Vec::new();
    loop {
        if bits.flag()? {
            words.push(bits.number()?.to_string());
            continue;
        }
        words.push(match bits.fixed(2)? {
            KNOWN => WORDS.get(usize::try_from(bits.number()?).ok()?)?.to_string(),
            BOARD => read_board(bits)?,
            SPELLED => {
                let bytes: Option<_> = (0..bits.number()?).map(|_| read_byte(bits)).collect();
                String::from_utf8(bytes?).ok()?
            }
            _ => return Some(words.join(" ")),
        });
    }
}

fn read_board(bits: &mut BitReader) -> Option<String> {
    let (rows, width) = (bits.number()?.checked_add(1)?, bits.number()?.checked_add(1)?);
    let count = rows.checked_mul(width).filter(|&count| count <= MAX_SQUARES)?;
    let has_gaps = bits.flag()?;
    let squares = (0..count).map(|_| if has_gaps { bits.flag() } else { Some(true) });
    Some(board_text(&squares.collect::<Option<Vec<_>>>()?, width as usize))
}

fn read_byte(bits: &mut BitReader) -> Option<u8> {
    let sign = SIGNS.get(bits.fixed(4)? as usize).copied();
    sign.or_else(|| Some(bits.fixed(8)? as u8))
}
