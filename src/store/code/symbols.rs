//! Bits as the symbols of a code, with a check.

use super::ShareError;

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SYMBOL_BITS: usize = 5;
const CHECK_BITS: usize = 15;
const GROUP: usize = 4;
pub const MAX_SYMBOLS: usize = 400;

/// CRC-15, as CAN has it. It finds every mistake that lies within three neighbouring symbols, and
/// all but one in 32,768 of the rest. Inverting it at both ends makes leading and trailing zeros count.
fn check(bits: &[bool]) -> u64 {
    const ALL: u64 = (1 << CHECK_BITS) - 1;
    let step = |sum: u64, &bit: &bool| {
        let overflows = (sum >> (CHECK_BITS - 1) == 1) != bit;
        ((sum << 1) & ALL) ^ if overflows { 0x4599 } else { 0 }
    };
    bits.iter().fold(ALL, step) ^ ALL
}

fn value(bits: &[bool]) -> u64 {
    bits.iter().fold(0, |value, &bit| value << 1 | u64::from(bit))
}

#[derive(Default)]
pub struct BitWriter(Vec<bool>);

impl BitWriter {
    pub fn flag(&mut self, flag: bool) {
        self.0.push(flag);
    }

    pub fn fixed(&mut self, value: u64, width: usize) {
        self.0.extend((0..width).rev().map(|place| value >> place & 1 == 1));
    }

    /// Three bits at a time, lowest first, each time with whether more follow.
    pub fn number(&mut self, number: u64) {
        self.fixed(number & 7, 3);
        self.flag(number > 7);
        if number > 7 {
            self.number(number >> 3);
        }
    }

    pub fn symbol_count(&self) -> usize {
        (self.0.len() + CHECK_BITS).div_ceil(SYMBOL_BITS)
    }

    /// In groups, with hyphens between them.
    pub fn finish(mut self) -> Result<String, ShareError> {
        if self.symbol_count() > MAX_SYMBOLS {
            return Err(ShareError::TooLarge);
        }
        self.0.resize(self.0.len().next_multiple_of(SYMBOL_BITS), false);
        self.fixed(check(&self.0), CHECK_BITS);
        let symbol = |bits| char::from(ALPHABET[value(bits) as usize]);
        let groups = self.0.chunks(GROUP * SYMBOL_BITS);
        let groups = groups.map(|group| group.chunks(SYMBOL_BITS).map(symbol).collect::<String>());
        Ok(groups.collect::<Vec<_>>().join("-"))
    }
}

pub struct BitReader(std::vec::IntoIter<bool>);

impl BitReader {
    /// `None` unless the check is right.
    pub fn open(code: &str) -> Option<Self> {
        let mut all = BitWriter::default();
        for symbol in code.bytes().filter(|&byte| byte != b'-').take(MAX_SYMBOLS + 1) {
            let symbol = match symbol.to_ascii_uppercase() {
                b'O' => b'0',
                b'I' | b'L' => b'1',
                other => other,
            };
            all.fixed(ALPHABET.iter().position(|&known| known == symbol)? as u64, SYMBOL_BITS);
        }
        let stated = all.0.split_off(all.0.len().checked_sub(CHECK_BITS)?);
        (!all.0.is_empty() && value(&stated) == check(&all.0)).then(|| Self(all.0.into_iter()))
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.0.next()
    }

    pub fn fixed(&mut self, width: usize) -> Option<u64> {
        (0..width).try_fold(0, |value, _| Some(value << 1 | u64::from(self.flag()?)))
    }

    pub fn number(&mut self) -> Option<u64> {
        let low = self.fixed(3)?;
        Some(if self.flag()? { self.number()?.checked_mul(8)? + low } else { low })
    }

    /// Is nothing left but what fills the last symbol?
    pub fn has_only_padding(mut self) -> bool {
        self.0.len() < SYMBOL_BITS && self.0.all(|bit| !bit)
    }
}
