//! Games on graphs in words.

use super::graph_shapes::{details, label, labels, outline};
use super::{PartWords, StepWords, Tense, and_then, game_name};
use crate::game::graph::Vertex;
use crate::game::{FIRST_VERTEX, GraphGame, GraphMove, GraphOrigin, GraphPart, GraphTarget};
use crate::render::reply::Reply;
use crate::render::text::Text;
use crate::render::words::{and, counted, listed, or};

/// The most vertices that are named as all that is left, and in any other sentence about a move.
const MOST_LEFT: usize = 4;
const MOST_NAMED: usize = 8;
/// A graph with more vertices or edges than these is drawn only in a file.
const MOST_LINES: usize = 24;
const MOST_COLUMNS: u32 = 16;

/// "vertex 5", or its name.
fn vertex_name(origin: &GraphOrigin, vertex: Vertex) -> Text {
    if origin.has_names() { label(origin, vertex) } else { text!("vertex {}", vertex + 1) }
}

/// The same at the start of a sentence, where a name keeps its own letters.
fn opening_name(origin: &GraphOrigin, vertex: Vertex) -> Text {
    if origin.has_names() { label(origin, vertex) } else { text!("Vertex {}", vertex + 1) }
}

fn choices(part: &GraphPart, vertices: &[Vertex], most: usize) -> Text {
    listed(vertices.iter().map(|&vertex| label(part.origin(), vertex)), "or", most)
}

/// Can a brief turn name these and stay within five seconds? A digit takes as long as three letters.
fn are_quick_to_say(origin: &GraphOrigin, vertices: &[Vertex]) -> bool {
    const MOST_LETTERS: usize = 18;
    let length = |&vertex: &Vertex| {
        origin.label(vertex).chars().map(|c| if c.is_ascii_digit() { 3 } else { 1 }).sum::<usize>()
    };
    vertices.len() <= MOST_LEFT && vertices.iter().map(length).sum::<usize>() <= MOST_LETTERS
}

/// Where the token or the ground is, as a sentence.
fn footing(part: &GraphPart) -> Text {
    let origin = part.origin();
    match part.token().map(|token| (label(origin, token), part.exits(token))) {
        Some((on, exits)) if exits.is_empty() => text!("The token is on {}, with no way on.", on),
        Some((on, exits)) => {
            text!("The token is on {}, and can go to {}.", on, choices(part, &exits, MOST_NAMED))
        }
        None if part.game() == GraphGame::Hackenbush => {
            text!("The ground is {}.", vertex_name(origin, FIRST_VERTEX))
        }
        None => Text::default(),
    }
}

/// Whom one vertex is joined to, as a sentence.
fn joins(part: &GraphPart, vertex: Vertex) -> Text {
    let (origin, edges) = (part.origin(), part.graph().edges());
    let (mut beside, mut ahead, mut behind, mut loops) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for edge in edges.iter().filter(|edge| edge.from == vertex || edge.to == vertex) {
        match (edge.is_arrow, edge.from == vertex) {
            _ if edge.from == edge.to => loops += 1,
            (true, true) => ahead.push(edge.to),
            (true, false) => behind.push(edge.from),
            (false, is_from) => beside.push(if is_from { edge.to } else { edge.from }),
        }
    }
    beside.sort_unstable();
    let repeated = |copies: &[Vertex]| match copies.len() {
        1 => label(origin, copies[0]),
        count => text!("{} by {count} edges", label(origin, copies[0])),
    };
    let facts = [
        (!beside.is_empty())
            .then(|| text!("is next to {}", and(beside.chunk_by(Vertex::eq).map(repeated)))),
        (!ahead.is_empty()).then(|| text!("leads to {}", labels(origin, &ahead))),
        (!behind.is_empty()).then(|| text!("is reached from {}", labels(origin, &behind))),
        (loops > 0).then(|| text!("has {}", counted(loops, "loop"))),
    ];
    let facts = Text::join(facts.into_iter().flatten(), ", and ");
    let facts = if facts.is_empty() { "has no neighbours".into() } else { facts };
    text!("{} {}.", opening_name(origin, vertex), facts)
}

/// What a vertex is next to, or that it has gone.
pub fn neighbours_of(part: &GraphPart, vertex: Vertex) -> Text {
    let origin = part.origin();
    match part.graph().has(vertex) {
        true => joins(part, vertex),
        false => text!("{} has gone.", opening_name(origin, vertex)),
    }
}

/// For one vertex, or else for the first few hundred.
pub fn neighbours(part: &GraphPart, vertex: Option<Vertex>) -> Reply {
    const MOST: usize = 256;
    if let Some(vertex) = vertex {
        let numbers: Vec<_> = part.exits(vertex).iter().map(|other| other + 1).collect();
        return Reply::of(neighbours_of(part, vertex)).with("neighbours", numbers);
    }
    let count = part.graph().vertices().count();
    let each = part.graph().vertices().take(MOST).map(|vertex| Reply::of(joins(part, vertex)));
    say!("No vertex is left.").when(count == 0)
        + say!("These are the first {MOST} vertices, of {count}.").when(count > MOST)
        + Reply::entries(each)
}

/// A board as rows of its vertices' numbers, and any other graph as a list of neighbours.
pub fn picture(part: &GraphPart) -> Vec<String> {
    let (origin, graph) = (part.origin(), part.graph());
    let marked = |vertex: Vertex| match part.token() == Some(vertex) {
        true => format!("[{}]", origin.label(vertex)),
        false => format!(" {} ", origin.label(vertex)),
    };
    let is_drawn = |size: &[u32; 2]| size.iter().all(|&side| side <= MOST_COLUMNS);
    match origin.board_size().filter(|size| is_drawn(size) && !part.game().moves_on_edges()) {
        Some([rows, columns]) => {
            let width = (rows * columns).to_string().len() + 2;
            let cell =
                |at| format!("{:>width$}", if graph.has(at) { marked(at) } else { ". ".into() });
            (0..rows)
                .map(|row| (row * columns..).take(columns as usize).map(cell).collect())
                .collect()
        }
        None if graph.vertices().count() > MOST_LINES => Vec::new(),
        None => {
            let width =
                graph.vertices().map(|vertex| marked(vertex).chars().count()).max().unwrap_or(0);
            let line = |vertex| {
                let exits: Vec<_> =
                    part.exits(vertex).into_iter().map(|it| origin.label(it)).collect();
                format!("{:>width$}| {}", marked(vertex), exits.join(", "))
            };
            graph.vertices().map(line).collect()
        }
    }
}

impl PartWords for GraphPart {
    const EXAMPLES: &str =
        "Graphs: `node_kayles path 7`, `hackenbush edges 1-2 2-3`, or `geography file map.dot`.";
    const GAMES: &[(&str, &str)] = &[
        ("arc_kayles", "Remove the two ends of an edge of a graph."),
        ("hackenbush", "Cut an edge, and whatever it held up falls."),
        ("geography", "Move a token along an edge, never to a vertex that it has left."),
        ("token", "Move a token along an edge. Play can go on for ever."),
    ];

    fn rules(&self) -> Text {
        let more = match self.game() {
            GraphGame::NodeKayles | GraphGame::ArcKayles => "Their edges go with them.",
            GraphGame::Hackenbush => "Loops and repeated edges count.",
            GraphGame::Geography => "An arrow leads only one way.",
            GraphGame::Token => {
                "An arrow leads only one way. It is a draw if a position comes up a third time with the same side to move."
            }
        };
        let how = self.how_to_move().unwrap_or_default();
        text!("{}\n{more}\nYou can ask what is next to any vertex.", how)
    }

    fn after_move(&self, brief: bool) -> Text {
        let origin = self.origin();
        let Some(token) = self.token() else {
            let left: Vec<_> = self.graph().vertices().take(MOST_LEFT + 1).collect();
            let is_few =
                self.game() == GraphGame::NodeKayles && (1..=MOST_LEFT).contains(&left.len());
            return match brief {
                true if is_few && are_quick_to_say(origin, &left) => {
                    text!("Left: {}.", labels(origin, &left))
                }
                true => Text::default(),
                false if left.is_empty() => "Nothing is left.".into(),
                false if is_few => text!("Left: {}, at {}.", outline(self), labels(origin, &left)),
                false => text!("Left: {}.", outline(self)),
            };
        };
        match self.exits(token) {
            _ if !brief => footing(self),
            exits if exits.is_empty() => Text::default(),
            exits if are_quick_to_say(origin, &exits) => {
                text!("Next: {}.", or(exits.iter().map(|&it| label(origin, it))))
            }
            exits => text!("{} on.", counted(exits.len(), "way")),
        }
    }

    fn after_move_in_sum(&self, brief: bool) -> Option<Text> {
        (!brief).then(|| match self.token() {
            Some(_) => footing(self),
            None if self.size() == 0 => "Nothing is left.".into(),
            None => text!("{}.", outline(self).capital()),
        })
    }

    fn as_number(&self) -> Option<i64> {
        None
    }

    fn phrase(&self) -> Text {
        text!("{} on {}", self.title(), self.bare_phrase())
    }

    fn bare_phrase(&self) -> Text {
        match self.token() {
            Some(token) => {
                text!("{}, with the token on {}", outline(self), label(self.origin(), token))
            }
            None => outline(self),
        }
    }

    fn summary(&self, then: &str) -> Reply {
        say!("{}.", outline(self).capital())
            + details(self, MOST_NAMED)
            + and_then(footing(self), then)
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        match brief {
            true => say!("{}.", outline(self).capital()) + and_then(footing(self), turn),
            false => {
                say!("{turn}\n{}.\n{}", outline(self).capital(), footing(self))
                    + details(self, MOST_LINES)
            }
        }
    }

    fn title(&self) -> Text {
        game_name(self.game().name())
    }

    fn how_to_move(&self) -> Option<Text> {
        Some(Text::from(match self.game() {
            GraphGame::NodeKayles => "Take a vertex, and its neighbours go too.",
            GraphGame::ArcKayles => "Take an edge, and both of its ends go.",
            GraphGame::Hackenbush => "Cut an edge, and all that is then off the ground falls.",
            GraphGame::Geography => "Move the token along an edge. The vertex that it leaves goes.",
            GraphGame::Token => "Move the token along an edge.",
        }))
    }
}

impl StepWords for GraphMove {
    fn action(&self, tense: Tense) -> Text {
        let origin = self.origin();
        let verb =
            if self.game == GraphGame::Hackenbush { "cut" } else { tense.verb("take", "took") };
        match self.target {
            GraphTarget::Vertex(vertex) if self.game.has_token() => {
                text!("{} to {}", tense.verb("go", "went"), label(origin, vertex))
            }
            GraphTarget::Vertex(vertex) => text!("{verb} {}", vertex_name(origin, vertex)),
            GraphTarget::Edge(edge) if edge.from == edge.to => {
                text!("{verb} the loop at {}", label(origin, edge.from))
            }
            GraphTarget::Edge(_) => text!("{verb} the edge from {}", self.caption()),
        }
    }

    fn briefly(&self) -> Text {
        match self.target {
            GraphTarget::Vertex(_) if self.game.has_token() => text!("To {}", self.caption()),
            GraphTarget::Vertex(vertex) => opening_name(self.origin(), vertex),
            GraphTarget::Edge(_) => self.caption(),
        }
    }

    fn caption(&self) -> Text {
        let label = |vertex| label(self.origin(), vertex);
        match self.target {
            GraphTarget::Vertex(vertex) => label(vertex),
            GraphTarget::Edge(edge) => text!("{} to {}", label(edge.from), label(edge.to)),
        }
    }

    fn typed_in_words(&self) -> Option<Text> {
        Some(match self.target {
            GraphTarget::Edge(_) if self.game == GraphGame::Hackenbush => {
                text!("cut {}", self.caption())
            }
            GraphTarget::Edge(_) => text!("take {}", self.caption()),
            GraphTarget::Vertex(_) => self.action(Tense::Plain),
        })
    }

    fn result(&self) -> Option<String> {
        let loss = self.loss();
        match (self.game, self.target) {
            (GraphGame::NodeKayles, GraphTarget::Vertex(chosen)) if loss.vertices.len() > 1 => {
                let others = loss.vertices.iter().filter(|&&vertex| vertex != chosen);
                let others = others.map(|&vertex| label(self.origin(), vertex));
                Some(text!("and with it {}", listed(others, "and", MOST_NAMED)).printed())
            }
            (GraphGame::Hackenbush, _) if loss.edges.len() > 1 => {
                Some(format!("felling {}", counted(loss.edges.len() - 1, "more edge")))
            }
            _ => None,
        }
    }

    fn needs_no_mover(&self) -> bool {
        true
    }

    fn example(&self, typed: &Text, _: bool) -> Option<Text> {
        Some(text!("Type a move such as {}", typed))
    }
}
