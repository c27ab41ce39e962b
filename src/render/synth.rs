//! Notes to samples.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::notes::Note;

/// As a share of the loudest possible, so that speech is heard over it.
const LOUDNESS: f32 = 0.25;
/// The seconds over which a note fades in and out. A sudden change would click.
const FADE_IN: f32 = 0.004;
const FADE_OUT: f32 = 0.02;
/// The far side keeps a little of each note, for those who listen with one ear.
const WIDTH: f32 = 0.75;
/// Silence at the end, since a device that is closed drops what it has not yet played.
const TAIL_MILLISECONDS: u32 = 60;

/// A left and a right sample, each from -1 to 1.
pub type StereoSample = [f32; 2];

fn note_frames(note: Note, rate: u32) -> impl Iterator<Item = StereoSample> {
    let length = note.milliseconds as f32 / 1000.0;
    // A sine and a cosine keep the power the same in every place.
    let (right, left) = ((1.0 + WIDTH * note.place) * FRAC_PI_4).sin_cos();
    let sound = (0..count(note.milliseconds, rate)).map(move |index| {
        let time = index as f32 / rate as f32;
        let harmonic = |number: f32| (TAU * note.hertz * number * time).sin() / number;
        let wave = harmonic(1.0) + if note.is_rough { harmonic(3.0) + harmonic(5.0) } else { 0.0 };
        let level = LOUDNESS * (time / FADE_IN).min((length - time) / FADE_OUT).min(1.0);
        [wave * level * left, wave * level * right]
    });
    sound.chain(silence(note.rest, rate))
}

fn count(milliseconds: u32, rate: u32) -> usize {
    (u64::from(milliseconds) * u64::from(rate) / 1000) as usize
}

fn silence(milliseconds: u32, rate: u32) -> impl Iterator<Item = StereoSample> {
    std::iter::repeat_n([0.0; 2], count(milliseconds, rate))
}

/// They are made as they are asked for, so a long sound starts as soon as a short one.
pub fn frames(notes: Vec<Note>, rate: u32) -> impl Iterator<Item = StereoSample> {
    let sound = notes.into_iter().flat_map(move |note| note_frames(note, rate));
    sound.chain(silence(TAIL_MILLISECONDS, rate))
}

pub fn duration(notes: &[Note]) -> std::time::Duration {
    let milliseconds: u32 = notes.iter().map(|note| note.milliseconds + note.rest).sum();
    std::time::Duration::from_millis((milliseconds + TAIL_MILLISECONDS).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_its_side_and_no_click() {
        let note = Note { hertz: 440.0, place: -1.0, is_rough: false, milliseconds: 500, rest: 40 };
        let all: Vec<_> = frames(vec![note], 48_000).collect();
        assert_eq!(all.len() as u128, 48 * duration(&[note]).as_millis());
        let cycles = all.windows(2).filter(|pair| pair[0][0] <= 0.0 && pair[1][0] > 0.0).count();
        assert_eq!(cycles, 220);
        let peak = |side: usize| all.iter().map(|frame| frame[side]).fold(0.0, f32::max);
        assert!(peak(0) > 4.0 * peak(1) && peak(1) > 0.02);
        assert!(all.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.02));
    }
}
