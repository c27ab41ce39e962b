//! A WAV file, to mono sound at the speech model's rate.
//!
//! The header is read here because recorders that write to a pipe, or that are stopped, leave wrong
//! lengths in it, which `symphonia` and `hound` refuse. No length in a file sizes an allocation.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use audio_codec_algorithms::{decode_alaw, decode_ulaw};

use super::{MAX_SECONDS, Resampler};
use crate::message::hearing::SoundFileFault as Fault;

/// The most chunks that may come before the samples.
const MAX_CHUNKS: usize = 1000;
/// A format tag which says that the real one comes later in the chunk.
const EXTENSIBLE: u16 = 0xfffe;

pub fn read(path: &Path) -> Result<Vec<f32>, Fault> {
    // Opening a named pipe or a terminal could wait for ever.
    match path.metadata().map_err(unreadable)? {
        kind if kind.is_dir() => Err(Fault::Unreadable(ErrorKind::IsADirectory)),
        kind if !kind.is_file() => Err(Fault::NotSound),
        _ => decode(BufReader::new(File::open(path).map_err(unreadable)?)),
    }
}

fn unreadable(error: io::Error) -> Fault {
    Fault::Unreadable(error.kind())
}

/// The next bytes, or as many as are left.
fn next_bytes(file: &mut impl Read, count: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    file.take(count).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn decode(mut file: impl BufRead) -> Result<Vec<f32>, Fault> {
    match &next_bytes(&mut file, 12)?[..] {
        [] => return Err(Fault::Empty),
        start if matches!(start.get(..4), Some(b"RIFF" | b"RF64")) && start.ends_with(b"WAVE") => {}
        _ => return Err(Fault::NotSound),
    }
    let mut format = None;
    for _ in 0..MAX_CHUNKS {
        let header = next_bytes(&mut file, 8)?;
        let (name, length) = header.split_last_chunk().filter(|_| header.len() == 8).unzip();
        let length = u64::from(u32::from_le_bytes(*length.ok_or(Fault::Damaged)?));
        if name == Some(b"data") {
            // A recorder that was stopped leaves the length at 0.
            let length = if length == 0 && !has_tags_next(&mut file) { u64::MAX } else { length };
            return samples(file.take(length), &format.ok_or(Fault::Damaged)?);
        }
        let mut chunk = file.by_ref().take(length.next_multiple_of(2));
        if name == Some(b"fmt ") {
            format = Some(SampleFormat::parse(&next_bytes(&mut chunk, 40)?)?);
        }
        io::copy(&mut chunk, &mut io::sink()).map_err(unreadable)?;
    }
    Err(Fault::Damaged)
}

fn has_tags_next(file: &mut impl BufRead) -> bool {
    file.fill_buf().is_ok_and(|next| next.starts_with(b"LIST"))
}

struct SampleFormat {
    channels: usize,
    rate: u32,
    /// The bytes in one channel's sample.
    width: usize,
    /// Reads those bytes as a level from -1 to 1.
    level: fn(&[u8]) -> f32,
}

impl SampleFormat {
    fn parse(chunk: &[u8]) -> Result<Self, Fault> {
        let field = |at: usize| match chunk.get(at..at + 2) {
            Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
            _ => Err(Fault::Damaged),
        };
        let tag = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
        let (channels, width) = (usize::from(field(2)?), usize::from(field(14)?).div_ceil(8));
        let level: fn(&[u8]) -> f32 = match (tag, width) {
            (1, 1) => |bytes| (f32::from(bytes[0]) - 128.0) / 128.0,
            (1, 2..=4) => |bytes| i32::from_le_bytes(widened(bytes)) as f32 / -(i32::MIN as f32),
            (3, 4) => |bytes| f32::from_le_bytes(widened(bytes)),
            (3, 8) => |bytes| f64::from_le_bytes(widened(bytes)) as f32,
            (6, 1) => |bytes| f32::from(decode_alaw(bytes[0])) / 32768.0,
            (7, 1) => |bytes| f32::from(decode_ulaw(bytes[0])) / 32768.0,
            (0 | 1 | 3 | 6 | 7, _) => return Err(Fault::Damaged),
            _ => return Err(Fault::Compressed),
        };
        let rate = u32::from(field(4)?) | u32::from(field(6)?) << 16;
        if channels == 0 { Err(Fault::Damaged) } else { Ok(Self { channels, rate, width, level }) }
    }
}

/// The bytes as the high end of a little-endian number.
fn widened<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut wide = [0; N];
    wide[N - bytes.len()..].copy_from_slice(bytes);
    wide
}

fn samples(mut data: impl Read, format: &SampleFormat) -> Result<Vec<f32>, Fault> {
    let resampler = Resampler::new(format.rate).ok_or(Fault::Damaged)?;
    let mut frame = vec![0; format.channels * format.width];
    // Channels that are wired in opposite ways cancel in their sum, and not in their difference.
    let (mut sum, mut difference) = (Vec::new(), Vec::new());
    loop {
        match data.read_exact(&mut frame) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
            result => result.map_err(unreadable)?,
        }
        if sum.len() == MAX_SECONDS * format.rate as usize {
            return Err(Fault::TooLong(MAX_SECONDS));
        }
        let levels = frame.chunks(format.width).map(format.level).filter(|level| !level.is_nan());
        let mut shares = levels.map(|level| level.clamp(-1.0, 1.0) / format.channels as f32);
        let (first, others) = (shares.next().unwrap_or(0.0), shares.sum::<f32>());
        sum.push(first + others);
        difference.push(first - others);
    }
    let energy = |levels: &[f32]| levels.iter().map(|level| level * level).sum::<f32>();
    let mono = if energy(&difference) > 2.0 * energy(&sum) { difference } else { sum };
    if mono.is_empty() { Err(Fault::Empty) } else { Ok(resampler.convert(&mono)) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    }

    fn format(tag: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
        let fields = [tag, channels, rate as u16, (rate >> 16) as u16, 0, 0, 0, bits];
        fields.iter().flat_map(|field| field.to_le_bytes()).collect()
    }

    fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
        let chunks = [chunk(b"note", b"odd"), chunk(b"fmt ", format), chunk(b"data", data)];
        [&b"RIFF\0\0\0\0WAVE"[..], &chunks.concat(), &chunk(b"LIST", b"INFO")].concat()
    }

    #[test]
    fn every_encoding_gives_the_same_level() {
        let cases: [(u16, &[u8]); 8] = [
            (1, &[0x40]),
            (1, &[0, 0xc0]),
            (1, &[0, 0, 0xc0]),
            (1, &[0, 0, 0, 0xc0]),
            (3, &(-0.5f32).to_le_bytes()),
            (3, &(-0.5f64).to_le_bytes()),
            (6, &[0x25]),
            (7, &[0x0f]),
        ];
        for (tag, sample) in cases {
            let bits = 8 * sample.len() as u16;
            let extensible =
                [&format(EXTENSIBLE, 3, 16_000, bits)[..], &[0; 8], &tag.to_le_bytes(), &[0; 14]];
            for format in [format(tag, 3, 16_000, bits), extensible.concat()] {
                let sound = decode(&wav(&format, &sample.repeat(15))[..]).unwrap();
                assert_eq!(sound.len(), 5);
                assert!(sound.iter().all(|level| (level + 0.5).abs() < 0.02), "{tag} {sound:?}");
            }
        }
    }

    #[test]
    fn opposite_channels_do_not_cancel() {
        let file = wav(&format(1, 2, 16_000, 16), &[0, 0x40, 0, 0xc0].repeat(5));
        assert_eq!(decode(&file[..]).unwrap(), [0.5; 5]);
    }

    #[test]
    fn a_wrong_length_is_read_to_the_end_of_the_file() {
        let header = [&b"RIFF\0\0\0\0WAVE"[..], &chunk(b"fmt ", &format(1, 1, 8000, 16))].concat();
        for length in [0, 0x7fff_f000, u32::MAX] {
            let file = [&header[..], b"data", &length.to_le_bytes(), &[1; 801]].concat();
            assert_eq!(decode(&file[..]).unwrap().len(), 800);
        }
    }

    #[test]
    fn each_fault_is_named() {
        let fault = |file: &[u8]| decode(file).unwrap_err();
        assert_eq!(fault(b""), Fault::Empty);
        assert_eq!(fault(b"\xff\xfet\0a\0k\0e\0"), Fault::NotSound);
        assert_eq!(fault(b"RIFF\0\0\0\0WEBP"), Fault::NotSound);
        assert_eq!(fault(b"fLaC\0\0\0\x22"), Fault::NotSound);
        assert_eq!(fault(b"\0\0\0\x20ftypM4A "), Fault::NotSound);
        assert_eq!(fault(b"RIFF\0\0\0\0WAVEfmt "), Fault::Damaged);
        assert_eq!(fault(&wav(&format(1, 1, 8000, 16), &[])), Fault::Empty);
        assert_eq!(fault(&wav(&format(1, 0, 8000, 16), &[0; 2])), Fault::Damaged);
        assert_eq!(fault(&wav(&format(1, 1, 0, 16), &[0; 2])), Fault::Damaged);
        assert_eq!(fault(&wav(&format(17, 1, 8000, 4), &[0; 2])), Fault::Compressed);
        assert_eq!(fault(&wav(&format(1, 1, 1000, 8), &[0; 30_001])), Fault::TooLong(30));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_changed_file_gives_sound_or_a_fault(
            changes in prop::collection::vec((0..120usize, any::<u8>()), 0..6),
            length in 0..200usize,
        ) {
            let mut file = wav(&format(3, 2, 16_000, 32), &[0xff; 64]);
            changes.into_iter().for_each(|(at, byte)| file[at] = byte);
            file.truncate(length);
            let sound = decode(&file[..]).unwrap_or_default();
            prop_assert!(sound.iter().all(|level| level.abs() < 2.0));
        }
    }
}
