//! A beam search for the likeliest transcriptions: a few in any words, and more in expected ones.

use super::whisper::vocabulary::{END, FIRST_TEXT, Token, Vocabulary};
use super::whisper::{Decoding, Node, Opening};
use crate::english::numbers_heard;

/// How many unfinished transcriptions are followed in expected words.
const EXPECTED_BEAMS: usize = 4;
/// A transcription that falls this far behind the best is dropped.
const REACH: f32 = 6.0;
/// The search ends when every unfinished transcription is this far behind a finished one.
const HOPELESS: f32 = 3.5;
/// The model may stop after the first word of a long sound. So a transcription loses this much for
/// each second that it leaves unexplained, beyond a spare one.
const UNEXPLAINED: f32 = 1.5;
const MAX_TOKENS: usize = 40;

/// Scores, here and in every threshold, are natural logarithms of probability.
#[derive(Clone, Debug)]
pub struct Transcription {
    pub text: String,
    pub score: f32,
}

/// An unfinished transcription.
struct Beam {
    text: String,
    score: f32,
    first: Option<Token>,
    /// The last token, and the node that it follows.
    last: (Option<Node>, Token),
}

pub struct Search<'a> {
    pub vocabulary: &'a Vocabulary,
    /// How many unfinished transcriptions are followed in any words.
    pub free_beams: usize,
    /// Could this text be the start of what is expected?
    pub is_expected: &'a dyn Fn(&str) -> bool,
    /// How long the sound lasts.
    pub seconds: f32,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Search<'_> {
    /// The finished transcriptions, best first. `None` if the search was stopped.
    pub fn run(&self, decoding: &mut Decoding, opening: Opening) -> Option<Vec<Transcription>> {
        let mut beams =
            vec![Beam { text: String::new(), score: 0.0, first: None, last: (None, END) }];
        let (mut first_node, mut scores) = (opening.node, opening.scores);
        let mut finished = Vec::new();
        let mut best_finished = f32::MIN;
        for _ in 0..MAX_TOKENS {
            if (self.is_stopped)() {
                return None;
            }
            for (beam, row) in beams.iter().zip(scores.rows_mut()) {
                let unexplained = (self.seconds - slowly_spoken(&beam.text) - 1.0).max(0.0);
                let score = beam.score + self.take_ending(beam, row) - UNEXPLAINED * unexplained;
                best_finished = best_finished.max(score);
                finished.push(Transcription { text: beam.text.clone(), score });
            }
            let rows = || beams.iter().zip(scores.rows());
            let next = rows().map(|(beam, row)| beam.score + highest(&row[FIRST_TEXT..]));
            let best_next = next.fold(f32::MIN, f32::max);
            if best_next < best_finished - HOPELESS {
                break;
            }
            let floor = best_next.max(best_finished) - REACH;
            let longer = rows()
                .zip(first_node..)
                .flat_map(|((beam, row), node)| self.longer(beam, node, row, floor));
            beams = self.best(longer.collect());
            if beams.is_empty() {
                break;
            }
            (first_node, scores) =
                decoding.extend(&beams.iter().map(|beam| beam.last).collect::<Vec<_>>());
        }
        finished.sort_by(|a, b| b.score.total_cmp(&a.score));
        Some(finished)
    }

    /// The score of ending here. With a short window the model often starts again instead of ending,
    /// so that counts too, and is struck from the ways to go on.
    fn take_ending(&self, beam: &Beam, scores: &mut [f32]) -> f32 {
        match beam.first.filter(|_| could_be_all(&beam.text, self.seconds)) {
            Some(first) => {
                let again = std::mem::replace(&mut scores[first], f32::NEG_INFINITY);
                (scores[END].exp() + again.exp()).ln()
            }
            None => scores[END],
        }
    }

    /// The beam with each token that keeps its score above the floor.
    fn longer(&self, beam: &Beam, node: Node, scores: &[f32], floor: f32) -> Vec<Beam> {
        let likely = (FIRST_TEXT..scores.len()).filter(|&token| beam.score + scores[token] > floor);
        let with = |token| Beam {
            text: [&beam.text, self.vocabulary.text(token)].concat(),
            score: beam.score + scores[token],
            first: beam.first.or(Some(token)),
            last: (Some(node), token),
        };
        likely.map(with).collect()
    }

    fn best(&self, mut beams: Vec<Beam>) -> Vec<Beam> {
        beams.sort_by(|a, b| b.score.total_cmp(&a.score));
        let others = beams.split_off(self.free_beams.min(beams.len()));
        let expected = others.into_iter().filter(|beam| (self.is_expected)(&beam.text));
        beams.extend(expected.take(EXPECTED_BEAMS));
        beams
    }
}

/// Could this text be all that was said in so many seconds, if what follows begins as it did?
/// "Three" may go on to the move "Three Three", and "Take one." to a second thought.
fn could_be_all(text: &str, seconds: f32) -> bool {
    let is_numbers = || numbers_heard(text).iter().all(Option::is_some);
    seconds < slowly_spoken(text) && (text.ends_with(['.', '?', '!']) || !is_numbers())
}

/// The seconds that a slow speaker takes over this text, with the margins around it.
fn slowly_spoken(text: &str) -> f32 {
    1.4 + 0.09 * text.len() as f32
}

fn highest(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(f32::MIN, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_again_is_an_end_only_if_nothing_more_can_have_been_said() {
        assert!(could_be_all(" Take two from pile one.", 2.5));
        assert!(!could_be_all(" Take two from pile one.", 4.5));
        assert!(could_be_all(" New game", 1.5));
        assert!(could_be_all(" Three.", 1.3));
        assert!(!could_be_all(" Three", 1.3));
    }
}
