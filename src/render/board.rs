//! What the board view says and writes.

pub use super::family::board::column_heading;
use super::family::board::{square, squares};
use super::family::{StepWords, Tense};
use super::loops;
use super::moves::action;
use super::position::headline;
use super::reply::{Reply, Tone};
use super::text::Text;
use super::words::{and, capital, counted_moves, quoted};
use crate::game::shape::{Shape, Square, typed_squares};
use crate::game::{Appearance, Move, Nimber, Outcome, Part, Position, Step, Take, with_step};
use crate::message::{MoveWorth, Style};

/// For a move of which the game has nothing to say.
pub const PLAYED: &str = "Played.";
pub const CLOSED: &str = "The board is closed.";
pub const UNSELECTED: &str = "Nothing is selected.";
pub const DROPPED: &str = "Cancelled. Nothing has changed.";
pub const PASTED: &str = "Pasted as a command. Enter runs it, and Escape drops it.";
pub const PLAY_BUTTON: &str = " Play the selection ";
pub const TYPING_PROMPT: &str = "command: ";
pub const WAS_CUT: &str = "Press r for the whole reply.";
pub const MORE: &str = "Press Space for more.";

/// The side of the board or of a list that an arrow has run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// What is under the cursor.
pub enum UnderCursor {
    EmptyPile(usize),
    Take(Take),
    /// A move on a pile that is more than a take.
    OtherMove(Step),
    /// A take that the rules refuse.
    Barred {
        pile: usize,
        count: u64,
    },
    Square {
        square: Square,
        filled: bool,
        selected: bool,
    },
    /// A square of a scripted game, with its word or "".
    Named {
        square: Square,
        word: String,
    },
}

/// One step of the cursor.
pub struct Description {
    /// Written on the cursor's own line, so it is short.
    pub caption: String,
    pub spoken: Reply,
}

/// `part` is from 0, and is given only in a sum.
pub(super) fn in_part(part: Option<usize>, words: &str) -> String {
    part.map_or_else(|| words.into(), |part| format!("part {}, {words}", part + 1))
}

fn described(place: &str, caption: String, spoken: Reply, edge: Option<Edge>) -> Description {
    let Some(edge) = edge else { return Description { caption, spoken } };
    let edge = match edge {
        Edge::Top => "Top edge",
        Edge::Bottom => "Bottom edge",
        Edge::Left => "Left edge",
        Edge::Right => "Right edge",
    };
    Description { caption: format!("{edge}, {place}"), spoken: say!("{edge}.") + spoken }
}

fn taking(pile: usize, count: u64) -> String {
    format!("pile {}, take {count}", pile + 1)
}

pub fn step(
    part: Option<usize>,
    under: &UnderCursor,
    edge: Option<Edge>,
    style: Style,
) -> Description {
    let square = |at| square(at).with_square_names(style).printed();
    let in_state = |place: String, state| (format!("{place}, {state}"), place);
    let (caption, place) = match *under {
        UnderCursor::Take(take) => (take.caption().printed(), taking(take.pile, take.count)),
        UnderCursor::OtherMove(ref step) => {
            let words = with_step!(step, step => step.briefly()).printed();
            (words.clone(), words)
        }
        UnderCursor::EmptyPile(pile) => in_state(format!("pile {}", pile + 1), "empty"),
        UnderCursor::Barred { pile, count } => in_state(taking(pile, count), "not allowed"),
        UnderCursor::Named { square: at, ref word } => {
            in_state(square(at), if word.is_empty() { "empty" } else { word })
        }
        UnderCursor::Square { square: at, selected: true, .. } => in_state(square(at), "selected"),
        UnderCursor::Square { square: at, filled: true, .. } => in_state(square(at), "filled"),
        UnderCursor::Square { square: at, .. } => in_state(square(at), "empty"),
    };
    let caption = capital(&in_part(part, &caption));
    let spoken = say!("{caption}.");
    described(&in_part(part, &place), caption, spoken, edge)
}

/// Room for the longest caption of a step in this position: its place, and then either an edge's
/// name or what a take leaves.
pub fn caption_width(position: &Position) -> usize {
    const EDGE: usize = "Bottom edge, ".len();
    let last_part = Some(position.parts().len() - 1).filter(|&last| last > 0);
    let on_board = |rows: u32, columns: u32, word: usize| {
        square(Square { row: rows - 1, column: columns - 1 }).printed().len()
            + EDGE.max(", ".len() + word)
    };
    let on_piles = |piles: &[u64], most_left: u64| {
        let largest = piles.iter().copied().max().unwrap_or(0);
        let leaves = and((0..most_left).map(|_| largest)).printed().len();
        taking(piles.len().saturating_sub(1), largest).len() + EDGE.max(", leaves ".len() + leaves)
    };
    let widest = |part: &Part| match part.appearance() {
        Appearance::Board(shape) => on_board(shape.rows(), shape.columns(), 0),
        Appearance::LaidOutBoard(layout) => {
            let word = layout.words().iter().map(String::len).max().unwrap_or(0);
            on_board(layout.rows().len() as u32, layout.columns() as u32, word)
        }
        Appearance::Piles(piles) => on_piles(piles, part.most_piles_left()),
        Appearance::LaidOutPiles(piles) => on_piles(piles.sizes(), 2),
        Appearance::Numbers(..) | Appearance::Graph(_) => on_piles(&[], 2),
    };
    in_part(last_part, "").len() + position.parts().iter().map(widest).max().unwrap_or(0)
}

pub fn pile_label(part: Option<usize>, pile: usize, has: u64) -> String {
    let state = if has == 0 { "is empty".into() } else { format!("has {has}") };
    capital(&in_part(part, &format!("pile {} {state}", pile + 1)))
}

pub fn row_label(part: Option<usize>, row: usize, style: Style) -> String {
    let label = if style.letters { format!("from a{}", row + 1) } else { format!("row {row}") };
    capital(&in_part(part, &label))
}

pub fn title(position: &Position, exploring: bool) -> String {
    let game = headline(position).printed();
    if exploring { format!("Exploring. {game}") } else { game }
}

/// The explorer's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Moves,
    Maximal,
}

/// `nimber` is the position's own for the moves, and the largest for the maximal positions.
pub fn heading(list: List, count: u128, nimber: Option<Nimber>) -> String {
    match (list, nimber) {
        (List::Moves, Some(nimber)) => format!("Nimber {nimber}, {}", counted_moves(count, "move")),
        (List::Moves, None) => counted_moves(count, "move"),
        (List::Maximal, Some(nimber)) => format!("{count} maximal, nimber {nimber}"),
        (List::Maximal, None) => "Maximal positions".into(),
    }
}

fn worth_words(worth: Option<MoveWorth>) -> String {
    let words = |MoveWorth { nimber, outcome }| match outcome {
        Outcome::Loss => format!("nimber {}", loops::size(nimber)),
        _ => format!("nimber {}, {}", loops::size(nimber), loops::fate(outcome)),
    };
    worth.map(words).unwrap_or_default()
}

pub fn move_entry(chosen: &Move, worth: Option<MoveWorth>) -> String {
    let squares = typed_squares(&chosen.step().touched_squares());
    let written = squares.filter(|_| !chosen.in_sum()).unwrap_or_else(|| chosen.to_string());
    format!("{written:7} {}", worth_words(worth)).trim_end().into()
}

pub fn move_step(
    (number, count): (u128, u128),
    chosen: &Move,
    worth: Option<MoveWorth>,
    edge: Option<Edge>,
    style: Style,
) -> Description {
    let words = action(chosen, Tense::Plain).with_square_names(style);
    let caption = with_step!(chosen.step(), step => step.caption());
    let caption = caption.with_square_names(style).printed();
    let caption = capital(&in_part(chosen.in_sum().then(|| chosen.part()), &caption));
    let spoken = say!("{}.", words.capital())
        + say!("{}.", capital(&worth_words(worth))).when(worth.is_some())
        + say!("Move {number} of {count}.");
    described(&format!("move {number}"), caption, spoken, edge)
}

pub fn maximal_step(
    (number, count): (u128, u128),
    shape: Shape,
    edge: Option<Edge>,
    style: Style,
) -> Description {
    let caption = format!("Position {number} of {count}");
    let spoken = say!("{caption}: {}.", squares(shape).with_square_names(style));
    described(&format!("position {number}"), caption, spoken, edge)
}

/// The only entry of a list that has none.
pub fn no_entries(list: List) -> &'static str {
    match list {
        List::Moves => "No moves are left",
        List::Maximal => "Choose this to search",
    }
}

pub fn empty_list_step(list: List, edge: Option<Edge>) -> Description {
    let name = if list == List::Moves { "moves" } else { "maximal list" };
    described(name, capital(name), say!("{}. {}.", capital(name), no_entries(list)), edge)
}

pub fn opened(on_pile: bool) -> Reply {
    let more = if on_pile { "Left takes more. " } else { "" };
    say!("The board is open. {more}Question mark lists the keys, and Escape closes it.")
}

pub fn reader_layout(is_on: bool) -> Reply {
    say!("The layout for screen readers is {}.", if is_on { "on" } else { "off" })
}

pub fn lists(shown: bool) -> Reply {
    if shown { say!("The lists are shown.") } else { say!("The lists are hidden.") }
}

/// `None` is the board.
pub fn arrived(list: Option<List>) -> Reply {
    match list {
        None => say!("The board."),
        Some(List::Moves) => say!("The table of moves. Enter plays one."),
        Some(List::Maximal) => say!("The maximal positions. Enter picks one."),
    }
}

pub fn no_lists() -> Reply {
    say!("The lists are for exploring. Type a colon, then explore this.").toned(Tone::Notice)
}

pub fn selected(chosen: &[Square], playable: bool, must_touch: bool) -> Reply {
    let names = Text::join(chosen.iter().map(|&at| square(at)), ", and ");
    let next = match playable {
        true => "Enter plays it, and so does a click on it.",
        false if must_touch => "Select a square that touches it.",
        false => "Select another square of the move.",
    };
    say!("Selected {}.\n{next}", names)
}

pub fn anchored(pile: usize, stick: u64) -> Reply {
    say!(
        "Selected stick {stick} of pile {}.\nMove to the last stick to take, then press Enter or click.",
        pile + 1
    )
}

/// `stick` is `None` when the mark is taken away.
pub fn marked_cut(stick: Option<u64>) -> Reply {
    match stick {
        Some(stick) => say!(
            "The pile will also split before stick {stick}.\nNow take sticks elsewhere in it, or press slash."
        ),
        None => say!("No split is marked."),
    }
}

/// What the view asks about before it does it.
pub enum Action {
    Undo,
    Redo,
    Restart,
    Close,
    Play,
    Split,
    Line(String),
}

pub fn confirm(action: &Action, twice: bool) -> Reply {
    let question = match action {
        Action::Undo => text!("Undo"),
        Action::Redo => text!("Redo"),
        Action::Restart => text!("Start a new game"),
        Action::Close => text!("Close the board"),
        Action::Play => text!("Play the move at the cursor"),
        Action::Split => text!("Split the pile"),
        Action::Line(line) => text!("Run {} as a command", quoted(line)),
    };
    let twice = if twice { " twice" } else { "" };
    say!("{}? Press Enter{twice} to confirm, or Escape to cancel.", question).toned(Tone::Notice)
}

/// `typed` is the key or the word, if it is one that can be written.
pub fn unknown_key(typed: Option<&str>) -> Reply {
    let key =
        typed.map_or_else(|| say!("Unknown key."), |key| say!("Unknown key {}.", quoted(key)));
    (key + say!("Question mark lists the keys. A colon starts a command.")).toned(Tone::Notice)
}

/// Ends a reply that covers the board.
pub fn page_footer(has_more: bool) -> Reply {
    if has_more { MORE.into() } else { say!("Space returns to the board.") }
}

/// The main keys, for a board of squares or of piles.
pub fn footer(has_squares: bool, exploring: bool) -> &'static str {
    match (has_squares, exploring) {
        (true, true) => "Space toggles   Enter plays   Tab lists   u undo   ? keys   Esc closes",
        (true, false) => "Space selects   Enter plays   s status   u undo   ? keys   Esc closes",
        (false, true) => "Left takes more   Enter plays   Tab lists   u undo   ? keys   Esc closes",
        (false, false) => "Left takes more   Enter plays   s status   u undo   ? keys   Esc closes",
    }
}

/// Those that a first game needs are on the first page.
pub fn keys() -> Reply {
    let keys = [
        "Arrows move. On a pile, Left takes more and Right takes fewer.",
        "Enter plays. Space selects, or toggles a square when exploring.",
        "s is status, h is a hint, u undoes, and r repeats the reply.",
        "Escape closes this list, and then the board.",
        "A colon or a digit starts a typed line, as at the prompt.",
        "l is the last moves, p previews, e explains, and m lists the moves.",
        "y redoes, n starts a new game, and q closes. They ask first, and so does u.",
        "Control with u, y or n acts at once.",
        "Home, End, Page Up and Page Down move further.",
        "x selects, when exploring too. Backspace clears the selection.",
        "Slash splits a pile before the cursor, or takes from both piles, where the game allows that.",
        "Comma marks a second split, where a move may leave three piles.",
        "Tab goes between the board and the explorer's lists. t hides or shows them.",
        "v turns the layout for screen readers on or off.",
        "With a mouse, point to preview and click to play. The right button selects.",
        "Control T listens for a spoken command.",
        "Control C stops the work. Control L draws the screen again.",
    ];
    say!("The keys of the board.") + Reply::passages(keys.map(Reply::of))
}

pub fn rows_in_sight(page: usize, pages: usize) -> String {
    format!("Page {page} of {pages}")
}
