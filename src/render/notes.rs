//! Cues and positions as notes, which are played one after another.
//!
//! Piles, and the columns of boards, stand in one line from left to right, across all the parts of
//! a sum. So in `nim 3 5 7` the note E is on the left, G in the middle and B on the right.

use super::board::Edge;
use super::cue::Cue;
use super::family::FEW;
use super::position::status;
use super::reply::Reply;
use crate::game::shape::{Shape, Square};
use crate::game::{Appearance, Contents, Layout, Part, Position};
use crate::message::Style;

const MIDDLE_C: f32 = 261.63;
/// The squares of the largest board.
const MOST_NOTES: usize = 64;
/// In milliseconds.
const REST_AFTER_CUE: u32 = 90;
const REST_AFTER_ROW: u32 = 160;
const REST_AFTER_PART: u32 = 320;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Note {
    pub hertz: f32,
    /// From -1 on the left to 1 on the right.
    pub place: f32,
    /// A buzz, and not a pure tone.
    pub is_rough: bool,
    pub milliseconds: u32,
    /// The milliseconds of silence after it.
    pub rest: u32,
}

impl Note {
    /// This many semitones above middle C.
    fn pure(semitones: f32, milliseconds: u32) -> Self {
        let hertz = MIDDLE_C * (semitones / 12.0).exp2();
        Self { hertz, place: 0.0, is_rough: false, milliseconds, rest: 25 }
    }

    fn rough(semitones: f32, milliseconds: u32) -> Self {
        Self { is_rough: true, ..Self::pure(semitones, milliseconds) }
    }

    /// An empty pile or square: a tick, lower than any other note of a position.
    fn empty(milliseconds: u32) -> Self {
        let tick = Self::pure(-7.0, 35);
        Self { rest: tick.rest + milliseconds - tick.milliseconds, ..tick }
    }
}

/// Sizes 1 to 15 climb two octaves of the major scale. All larger ones share the next two octaves.
fn semitones(size: u64) -> f32 {
    const SCALE: [u8; 15] = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23, 24];
    if size <= 15 {
        return SCALE[size.saturating_sub(1) as usize].into();
    }
    let doublings = (size as f32 / 15.0).log2();
    24.0 + 24.0 * doublings / (doublings + 4.0)
}

/// How a part is played as notes: one for each pile, or one for each square.
enum Tones {
    Piles(Vec<u64>),
    Board(Shape),
}

/// The squares that have the board's first word, unless the state only counts squares by row.
fn filled_squares(layout: &Layout, state: &[i64]) -> Option<Shape> {
    let full = Shape::full(layout.rows().len() as u64, layout.columns() as u64)?;
    let filled = full.squares().filter(|&square| layout.kind(square) == Some(0));
    let bits = filled.map(|square| full.bit(square)).sum();
    (!layout.is_counted_by(state)).then(|| full.with_bits(bits))
}

/// A script's numbers count as piles, unless it has laid them out otherwise. So do the sizes of a
/// graph's connected parts.
fn tones_of(part: &Part) -> Tones {
    let state = match part.contents() {
        Contents::State(state) => state,
        Contents::Piles(_) | Contents::Board(..) | Contents::Graph(_) => &[],
    };
    match part.appearance() {
        Appearance::Board(shape) => Tones::Board(shape),
        Appearance::Piles(piles) => Tones::Piles(piles.into()),
        Appearance::LaidOutPiles(piles) => Tones::Piles(piles.sizes().into()),
        Appearance::LaidOutBoard(layout) if let Some(shape) = filled_squares(layout, state) => {
            Tones::Board(shape)
        }
        Appearance::Graph(graph) => {
            Tones::Piles(graph.shapes().iter().map(|piece| piece.vertices.len() as u64).collect())
        }
        Appearance::LaidOutBoard(_) | Appearance::Numbers(..) => {
            Tones::Piles(state.iter().map(|n| n.unsigned_abs()).collect())
        }
    }
}

impl Tones {
    fn width(&self) -> usize {
        match self {
            Self::Piles(piles) => piles.len(),
            Self::Board(shape) => shape.columns() as usize,
        }
    }

    /// A pile, or the square in a row and a column, with its distance from the part's left side.
    fn note(&self, row: usize, column: u64) -> Option<(Note, usize)> {
        Some(match self {
            Self::Piles(piles) => match *piles.get(row)? {
                0 => (Note::empty(200), row),
                size => (Note::pure(semitones(size), 200), row),
            },
            Self::Board(shape) => {
                let square @ Square { row, column } = shape.square(row as u64, column)?;
                let filled = Note::pure(semitones((2 * (shape.rows() - row) + 1).into()), 90);
                (if shape.is_filled(square) { filled } else { Note::empty(90) }, column as usize)
            }
        })
    }

    /// Each pile, or each square in reading order, as `note` takes them.
    fn spots(&self) -> Vec<(usize, u64)> {
        match self {
            Self::Piles(piles) => (0..piles.len()).map(|pile| (pile, 0)).collect(),
            Self::Board(shape) => {
                let row = |row| (0..shape.columns().into()).map(move |column| (row, column));
                (0..shape.rows() as usize).flat_map(row).collect()
            }
        }
    }
}

/// The place of one of several things that are spread from the far left to the far right.
fn place(index: usize, count: usize) -> f32 {
    if count < 2 { 0.0 } else { 2.0 * index as f32 / (count - 1) as f32 - 1.0 }
}

/// Gives the notes, and whether they cover the whole position.
fn position_notes(position: &Position) -> (Vec<Note>, bool) {
    let (mut notes, mut left, mut piles) = (Vec::<(Note, usize)>::new(), 0, 0);
    let rest = |notes: &mut Vec<(Note, usize)>, rest| {
        notes.last_mut().into_iter().for_each(|(note, _)| note.rest = note.rest.max(rest));
    };
    let mut is_whole = true;
    'parts: for layout in position.parts().iter().map(tones_of) {
        rest(&mut notes, REST_AFTER_PART);
        for (row, column) in layout.spots() {
            match layout {
                Tones::Piles(_) => piles += 1,
                Tones::Board(_) if column == 0 => rest(&mut notes, REST_AFTER_ROW),
                Tones::Board(_) => {}
            }
            if notes.len() == MOST_NOTES || piles > FEW {
                is_whole = false;
                break 'parts;
            }
            notes.extend(layout.note(row, column).map(|(note, offset)| (note, left + offset)));
        }
        left += layout.width();
    }
    let width = notes.iter().map(|(_, index)| index + 1).max().unwrap_or(0);
    let placed = notes.iter().map(|&(note, index)| Note { place: place(index, width), ..note });
    (placed.collect(), is_whole)
}

/// The reply to `tones`. Its words give every fact that its notes do.
pub(super) fn tones(position: &Position, is_audible: bool) -> Reply {
    let is_whole = position_notes(position).1;
    let words = say!("Type sounds on to hear the tones.").when(!is_audible)
        + say!("Only the start is played.").when(is_audible && !is_whole)
        + status(position, "", Style::BRIEF);
    words.with_cue(Some(Cue::Tones(position.clone())))
}

/// The note that `tones` has for a pile of a part, or for a square. A pile is given as a row.
pub fn cursor_note(position: &Position, part: usize, row: usize, column: u64) -> Option<Note> {
    let layouts: Vec<_> = position.parts().iter().map(tones_of).collect();
    let width = |layouts: &[Tones]| layouts.iter().map(Tones::width).sum::<usize>();
    let (note, offset) = layouts.get(part)?.note(row, column)?;
    let place = place(width(&layouts[..part]) + offset, width(&layouts));
    Some(Note { place, milliseconds: note.milliseconds.min(90), rest: 0, ..note })
}

/// A thud, on the side where the cursor could go no further.
pub fn edge_note(edge: Edge) -> Note {
    let place = match edge {
        Edge::Left => -1.0,
        Edge::Right => 1.0,
        Edge::Top | Edge::Bottom => 0.0,
    };
    Note { place, ..Note::rough(-12.0, 80) }
}

pub(super) fn tune(cue: &Cue) -> Vec<Note> {
    let (pure, rough) = (Note::pure, Note::rough);
    match cue {
        Cue::Move => vec![pure(16.0, 70)],
        Cue::Opponent => vec![pure(9.0, 55), pure(9.0, 55)],
        Cue::Refused => vec![rough(-5.0, 70), rough(-5.0, 70)],
        Cue::Right => vec![pure(19.0, 70), pure(24.0, 140)],
        Cue::Wrong => vec![rough(4.0, 90), rough(-2.0, 160)],
        Cue::Win => vec![pure(12.0, 80), pure(16.0, 80), pure(19.0, 80), pure(24.0, 240)],
        Cue::Loss => vec![pure(7.0, 130), pure(3.0, 130), pure(0.0, 260)],
        Cue::MicrophoneOpen => vec![pure(14.0, 45), pure(26.0, 60)],
        Cue::MicrophoneClosed => vec![pure(26.0, 45), pure(14.0, 60)],
        Cue::Tones(position) => position_notes(position).0,
        // From no wins to all is two octaves, and time runs from left to right.
        Cue::Curve(shares) => {
            let note = |(at, share): (usize, &f64)| Note {
                place: place(at, shares.len()),
                ..pure(24.0 * *share as f32, 120)
            };
            shares.iter().enumerate().map(note).collect()
        }
    }
}

impl Reply {
    /// Its cues, one after another.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::<Note>::new();
        for cue in &self.cues {
            notes.last_mut().into_iter().for_each(|last| last.rest = REST_AFTER_CUE);
            notes.extend(tune(cue));
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::NoGames;

    fn position(text: &str) -> Position {
        Position::parse(text, &NoGames).unwrap()
    }

    fn heard(text: &str) -> Vec<(u32, f32)> {
        let notes = position_notes(&position(text)).0;
        notes.iter().map(|note| (note.hertz.round() as u32, note.place)).collect()
    }

    #[test]
    fn a_larger_pile_is_higher_and_every_pile_can_be_heard() {
        let sizes = (1..1000).chain((10..64).map(|power| 1 << power)).chain([u64::MAX]);
        let pitches: Vec<_> = sizes.map(|size| Note::pure(semitones(size), 1).hertz).collect();
        assert!(pitches.is_sorted_by(|low, high| low < high));
        assert!(pitches.iter().all(|hertz| (260.0..4200.0).contains(hertz)));
    }

    #[test]
    fn piles_and_columns_stand_from_left_to_right() {
        assert_eq!(heard("nim 3 5 7"), [(330, -1.0), (392, 0.0), (494, 1.0)]);
        assert_eq!(heard("kayles 6"), [(440, 0.0)]);
        let board = [(392, 0.0), (392, 1.0), (330, 0.0), (330, 1.0)];
        assert_eq!(heard("nim 0 + cram 2x2"), [&[(175, -1.0)], &board[..]].concat());
    }

    #[test]
    fn the_cursor_sounds_as_its_note_of_the_position_does() {
        let sum = position("nim 2 9 + grid 2x3");
        let all = position_notes(&sum).0;
        for (index, (part, row, column)) in [(1, (0, 1, 4)), (2, (1, 0, 0)), (7, (1, 1, 2))] {
            let note = cursor_note(&sum, part, row, column).unwrap();
            assert_eq!((note.hertz, note.place), (all[index].hertz, all[index].place));
        }
    }

    #[test]
    fn a_long_position_is_cut_and_says_so() {
        let long = format!("nim{}", " 4".repeat(500));
        assert_eq!(heard(&long).len(), FEW);
        assert!(tones(&position(&long), true).text().starts_with("Only the start"));
        assert_eq!(heard("grid 8x8 + grid 8x8").len(), MOST_NOTES);
    }
}
