//! Which of the groups of `examples.toml` a sentence is most like.
//!
//! This is multinomial logistic regression. Each word, and each pair of neighbouring words, has a
//! weight for each group. A sentence's weights are added up, and the totals become chances. The
//! weights are learnt from the examples, in some milliseconds, when they are first needed.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use toml_edit::DocumentMut;

use super::words::{Word, read_words};

const ROUNDS: usize = 6;
const LEARNING_RATE: f32 = 0.4;

static FILE: LazyLock<DocumentMut> =
    LazyLock::new(|| include_str!("examples.toml").parse().expect("examples.toml is TOML"));
static MODEL: LazyLock<Model> = LazyLock::new(Model::learn);

#[derive(Default)]
struct Model {
    groups: Vec<&'static str>,
    /// The row of `weights` for each word and pair.
    rows: FxHashMap<String, usize>,
    weights: Vec<Vec<f32>>,
}

/// The same for "move", "moves" and "moved", for all numbers, and for all the usual games.
fn stem(word: &Word) -> &str {
    if word.is_numeric() {
        return "0";
    } else if word.is_of("usual_games") {
        return "kayles";
    }
    let cut = |ending| word.text.strip_suffix(ending).filter(|stem| stem.len() > 2);
    ["ing", "ed", "ly", "es", "s", "e"].into_iter().find_map(cut).unwrap_or(&word.text)
}

fn words_and_pairs(words: &[Word]) -> Vec<String> {
    // "Wait" and "oops" are read as "ok" before a sentence, and say nothing of what follows.
    let words = &words[words
        .iter()
        .take(words.len().saturating_sub(1))
        .take_while(|word| word.is("ok|um"))
        .count()..];
    let stems: Vec<_> = [""].into_iter().chain(words.iter().map(stem)).chain([""]).collect();
    let pairs = stems.windows(2).map(|pair| pair.join(" "));
    words.iter().map(|word| stem(word).into()).chain(pairs).collect()
}

impl Model {
    fn learn() -> Self {
        let (mut model, mut examples) = (Self::default(), Vec::new());
        for (group, (name, sentences)) in FILE.iter().enumerate() {
            model.groups.push(name);
            let sentences: Vec<_> = sentences.as_str().unwrap_or_default().split(';').collect();
            for (index, sentence) in sentences.iter().enumerate() {
                let rows = words_and_pairs(&read_words(sentence)).into_iter().map(|text| {
                    let next = model.rows.len();
                    *model.rows.entry(text).or_insert(next)
                });
                examples.push((index * 1000 / sentences.len(), group, rows.collect::<Vec<_>>()));
            }
        }
        // Each group is spread through a round, or the last would be learnt best.
        examples.sort_by_key(|&(place, ..)| place);
        model.weights = vec![vec![0.0; model.groups.len()]; model.rows.len()];
        for (_, right, rows) in examples.iter().cycle().take(ROUNDS * examples.len()) {
            for (group, chance) in model.chances(rows).into_iter().enumerate() {
                let error = f32::from(group == *right) - chance;
                rows.iter().for_each(|&row| model.weights[row][group] += LEARNING_RATE * error);
            }
        }
        model
    }

    fn chances(&self, rows: &[usize]) -> Vec<f32> {
        let total = |group: usize| rows.iter().map(|&row| self.weights[row][group]).sum::<f32>();
        let totals: Vec<_> = (0..self.groups.len()).map(total).collect();
        let most = totals.iter().copied().fold(f32::MIN, f32::max);
        let sum: f32 = totals.iter().map(|total| (total - most).exp()).sum();
        totals.iter().map(|total| (total - most).exp() / sum).collect()
    }
}

#[cfg(test)]
pub fn example_groups() -> impl Iterator<Item = &'static str> {
    FILE.iter().map(|(name, _)| name)
}

/// Does any example have this word?
pub fn is_in_examples(word: &Word) -> bool {
    MODEL.rows.contains_key(stem(word))
}

/// Does an example of this group have the word? Only then does it gain weight for the group.
pub fn is_in_group(word: &Word, group: &str) -> bool {
    let weights = MODEL.rows.get(stem(word)).into_iter().flat_map(|&row| &MODEL.weights[row]);
    MODEL.groups.iter().zip(weights).any(|(name, weight)| *name == group && *weight > 0.0)
}

/// The name of the likeliest group, and its chance.
pub fn likeliest(words: &[Word]) -> (&'static str, f32) {
    let texts = words_and_pairs(words);
    let rows: Vec<_> = texts.iter().filter_map(|text| MODEL.rows.get(text).copied()).collect();
    let groups = MODEL.groups.iter().copied().zip(MODEL.chances(&rows));
    groups.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
