//! Finding where an utterance begins and ends in a stream of sound.
//!
//! The sound is cut into frames of 20 milliseconds, each with a level in decibels. The noise is the
//! lowest level of the last 2 seconds, since even unbroken talk dips that often. A frame is loud if
//! it is well above the noise. Enough loud frames begin an utterance, and a pause with none ends it.
//! Recent frames are always judged by the present noise, so a fan that starts is soon no longer loud.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use super::RATE;

const FRAMES_A_SECOND: usize = 50;
const FRAME_LENGTH: usize = RATE / FRAMES_A_SECOND;
/// These are all in frames.
const SMOOTHING: usize = 4;
const NOISE_WINDOW: usize = 2 * FRAMES_A_SECOND;
/// More than a click gives, after smoothing.
const FEWEST_LOUD: usize = 7;
const PAUSE: usize = 45;
/// What is kept before the first loud frame and after the last, for quiet consonants.
const MARGIN: usize = 15;
const LONGEST: usize = LONGEST_SECONDS * FRAMES_A_SECOND;
pub const LONGEST_SECONDS: usize = 10;

/// These are in decibels. The last keeps an echo or a murmur from prolonging an utterance.
const ABOVE_NOISE: f32 = 5.0;
const QUIETEST: f32 = -66.0;
const BELOW_PEAK: f32 = 28.0;
/// Levels are measured between these, in hertz, which leaves out hum, rumble and hiss.
const BAND: [f32; 2] = [250.0, 3000.0];

/// Two high-pass stages and a low-pass stage, each of one pole. It holds their averages.
#[derive(Default)]
struct BandFilter([f32; 3]);

impl BandFilter {
    fn apply(&mut self, mut sample: f32) -> f32 {
        let [low, high] = BAND.map(|hertz| 1.0 - (-TAU * hertz / RATE as f32).exp());
        let [first, second, smooth] = &mut self.0;
        for average in [first, second] {
            *average += low * (sample - *average);
            sample -= *average;
        }
        *smooth += high * (sample - *smooth);
        *smooth
    }
}

struct SoundFrame {
    samples: Vec<f32>,
    power: f32,
    level: f32,
}

/// An utterance under way. Frames are numbered from the start of the stream.
#[derive(Clone, Copy)]
struct Begun {
    start: usize,
    last_loud: usize,
    peak: f32,
    /// See [`Splitter::mark`].
    mark: Option<usize>,
}

pub struct HeardSound {
    /// `None` if it was too long.
    pub whole: Option<Vec<f32>>,
    /// What followed the last mark in it, if anything did.
    pub after_mark: Option<Vec<f32>>,
}

/// It holds only the last few seconds, however long the stream is.
#[derive(Default)]
pub struct Splitter {
    filter: BandFilter,
    unframed: Vec<f32>,
    frames: VecDeque<SoundFrame>,
    /// How many frames there have been.
    count: usize,
    /// The frames before this belong to earlier utterances.
    fresh: usize,
    begun: Option<Begun>,
}

impl Splitter {
    /// Takes more of the stream, and gives an utterance if one has ended.
    pub fn push(&mut self, samples: &[f32]) -> Option<HeardSound> {
        self.unframed.extend(samples);
        while self.unframed.len() >= FRAME_LENGTH {
            self.add_frame();
            if let ended @ Some(_) = self.judge() {
                return ended;
            }
        }
        None
    }

    /// Notes that someone else may begin to speak here, without a pause.
    pub fn mark(&mut self) {
        if let Some(begun) = &mut self.begun {
            begun.mark = Some(self.count);
        }
    }

    /// How much of the stream there has been.
    pub fn seconds(&self) -> usize {
        self.count / FRAMES_A_SECOND
    }

    pub fn is_in_utterance(&self) -> bool {
        self.begun.is_some()
    }

    pub fn is_too_long(&self) -> bool {
        self.begun.is_some_and(|begun| !fits(begun.start, begun.last_loud))
    }

    fn add_frame(&mut self) {
        let samples: Vec<_> = self.unframed.drain(..FRAME_LENGTH).collect();
        let energy: f32 = samples.iter().map(|&sample| self.filter.apply(sample).powi(2)).sum();
        let power = energy / samples.len() as f32;
        let earlier = self.frames.iter().rev().take(SMOOTHING - 1).map(|frame| frame.power);
        let mean = (power + earlier.clone().sum::<f32>()) / (1 + earlier.len()) as f32;
        self.frames.push_back(SoundFrame { samples, power, level: 10.0 * (mean + 1e-12).log10() });
        self.count += 1;
        if self.frames.len() > LONGEST + NOISE_WINDOW {
            self.frames.pop_front();
        }
    }

    /// The frames from this number on, as far as they are still held.
    fn since(&self, first: usize) -> impl Iterator<Item = (usize, &SoundFrame)> {
        let oldest = self.count - self.frames.len();
        (oldest..).zip(&self.frames).skip(first.saturating_sub(oldest))
    }

    fn judge(&mut self) -> Option<HeardSound> {
        let window = self.count.saturating_sub(NOISE_WINDOW);
        // The first few frames have too little behind them to be smooth.
        let levels = self.since(window.max(SMOOTHING)).map(|(_, frame)| frame.level);
        let noise = levels.reduce(f32::min)?;
        let recent = || self.since(window.max(self.fresh));
        let peak = recent().map(|(_, frame)| frame.level).fold(QUIETEST, f32::max);
        let peak = self.begun.map_or(peak, |begun| begun.peak.max(peak));
        let threshold = (noise + ABOVE_NOISE).max(QUIETEST).max(peak - BELOW_PEAK);
        let loud = recent().filter(|(_, frame)| frame.level > threshold);
        let loud: Vec<_> = loud.map(|(number, _)| number).collect();
        let begun = match self.begun {
            Some(begun) => {
                let last_loud = loud.last().copied().unwrap_or(begun.last_loud.min(window));
                Begun { last_loud, peak, ..begun }
            }
            None if loud.len() < FEWEST_LOUD => return None,
            None => {
                let start = loud[0].saturating_sub(MARGIN).max(self.fresh);
                Begun { start, last_loud: loud[loud.len() - 1], peak, mark: None }
            }
        };
        self.begun = Some(begun);
        if self.count <= begun.last_loud + PAUSE {
            return None;
        }
        (self.begun, self.fresh) = (None, self.count);
        let from = |start: usize| {
            let frames = self.since(start).take_while(|(at, _)| *at < begun.last_loud + MARGIN);
            let samples = frames.flat_map(|(_, frame)| frame.samples.iter().copied());
            fits(start, begun.last_loud).then(|| samples.collect())
        };
        let mark = begun.mark.filter(|mark| mark + MARGIN < begun.last_loud);
        Some(HeardSound { whole: from(begun.start), after_mark: mark.and_then(from) })
    }
}

fn fits(start: usize, last_loud: usize) -> bool {
    last_loud + MARGIN <= start + LONGEST
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn count(seconds: f32) -> usize {
        (seconds * RATE as f32) as usize
    }

    fn quiet(seconds: f32) -> Vec<f32> {
        vec![0.0; count(seconds)]
    }

    /// A tone that swells four times a second, as syllables do. Its power is 0.01.
    fn talk(seconds: f32) -> Vec<f32> {
        let sample = |at: usize| {
            let time = at as f32 / RATE as f32;
            0.23 * (TAU * 2.0 * time).sin().powi(2) * (TAU * 700.0 * time).sin()
        };
        (0..count(seconds)).map(sample).collect()
    }

    /// With white noise of this power from this second on, and a loud mains hum throughout.
    fn in_noise(mut sound: Vec<f32>, power: f32, from: f32) -> Vec<f32> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (at, sample) in sound.iter_mut().enumerate() {
            let noise = random.random_range(-1.0..1.0) * (3.0 * power).sqrt();
            *sample += 0.1 * (TAU * 50.0 * at as f32 / RATE as f32).sin();
            *sample += if at >= count(from) { noise } else { 0.0 };
        }
        sound
    }

    /// Each utterance's length, and when it was given, in seconds.
    fn split(sound: &[f32]) -> Vec<(Option<f32>, f32)> {
        let mut splitter = Splitter::default();
        let seconds = |samples: usize| samples as f32 / RATE as f32;
        let pieces = sound.chunks(250).enumerate().filter_map(|(index, piece)| {
            let whole = splitter.push(piece)?.whole;
            Some((whole.map(|samples| seconds(samples.len())), seconds(index * 250)))
        });
        pieces.collect()
    }

    #[test]
    fn an_utterance_ends_a_second_after_its_last_word_in_quiet_and_in_noise() {
        let sound = [quiet(3.0), talk(1.0), quiet(0.6), talk(1.0), quiet(4.0)].concat();
        let faint = sound.iter().map(|sample| sample / 50.0).collect();
        for sound in [faint, in_noise(sound.clone(), 0.003, 0.0), sound] {
            let [(Some(length), time)] = split(&sound)[..] else { panic!("{:?}", split(&sound)) };
            assert!((2.8..3.4).contains(&length) && (6.3..6.7).contains(&time), "{length} {time}");
        }
    }

    #[test]
    fn talk_may_begin_with_the_stream() {
        let sound = in_noise([talk(1.5), quiet(3.0)].concat(), 0.001, 0.0);
        assert!(matches!(split(&sound)[..], [(Some(1.5..2.0), _)]), "{:?}", split(&sound));
    }

    #[test]
    fn silence_steady_noise_and_a_click_are_no_utterance() {
        assert_eq!(split(&quiet(10.0)), []);
        assert_eq!(split(&in_noise(quiet(60.0), 0.01, 0.0)), []);
        let click = [quiet(1.0), vec![0.9; 40], quiet(3.0)].concat();
        assert_eq!(split(&in_noise(click, 0.0001, 0.0)), []);
    }

    #[test]
    fn noise_that_starts_with_the_talk_and_goes_on_does_not_prolong_it() {
        let sound = in_noise([quiet(2.0), talk(2.0), quiet(8.0)].concat(), 0.001, 2.0);
        assert!(matches!(split(&sound)[..], [(Some(2.0..3.0), ..5.2)]), "{:?}", split(&sound));
    }

    #[test]
    fn a_minute_of_talk_is_too_long_and_is_not_kept() {
        let mut splitter = Splitter::default();
        assert!(splitter.push(&talk(9.0)).is_none() && !splitter.is_too_long());
        assert!(splitter.push(&talk(51.0)).is_none() && splitter.is_too_long());
        assert!(splitter.frames.len() < 15 * FRAMES_A_SECOND);
        splitter.mark();
        let ended = splitter.push(&[talk(2.0), quiet(1.5)].concat()).unwrap();
        assert!(ended.whole.is_none());
        assert!((count(2.0)..count(2.5)).contains(&ended.after_mark.unwrap().len()));
    }
}
