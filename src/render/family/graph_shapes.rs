//! A graph by its shape: "a path of 4, and a triangle".

use crate::game::graph::{GraphEdge, NamedGraph, Vertex};
use crate::game::{GraphGame, GraphOrigin, GraphPart, GraphShape, ShapedPiece};
use crate::render::reply::Reply;
use crate::render::text::{Text, notation};
use crate::render::words::{and, counted, ranges};

/// The most kinds of piece that a phrase names.
const MOST_KINDS: usize = 5;

pub fn label(origin: &GraphOrigin, vertex: Vertex) -> Text {
    if origin.has_names() { notation(origin.label(vertex)) } else { (vertex + 1).into() }
}

/// In this order, with runs of numbers as ranges.
pub fn labels(origin: &GraphOrigin, vertices: &[Vertex]) -> Text {
    match origin.has_names() {
        true => and(vertices.iter().map(|&vertex| label(origin, vertex))),
        false => ranges(&Vec::from_iter(vertices.iter().map(|&it| u64::from(it) + 1))).into(),
    }
}

/// Only for a name that says more than its shape would.
fn named_phrase(named: NamedGraph) -> Option<String> {
    let board = |rows, columns, kind: &str| format!("the {rows} by {columns} {kind}");
    Some(match named {
        NamedGraph::Hypercube(3) => "a cube".into(),
        NamedGraph::Hypercube(dimension @ 4..) => format!("a hypercube of {dimension} dimensions"),
        NamedGraph::Petersen(5, 2) => "the Petersen graph".into(),
        NamedGraph::Petersen(n @ 3.., k) => format!("the Petersen graph of {n} and {k}"),
        NamedGraph::Lattice(rows @ 2.., columns @ 2..) => board(rows, columns, "lattice"),
        NamedGraph::Queens(rows @ 2.., columns @ 2..) => board(rows, columns, "queens' graph"),
        NamedGraph::Kings(rows @ 2.., columns @ 2..) => board(rows, columns, "kings' graph"),
        NamedGraph::Knights(rows @ 2.., columns @ 2..) => board(rows, columns, "knights' graph"),
        _ => return None,
    })
}

fn vertices(count: usize) -> String {
    if count == 1 { "1 vertex".into() } else { format!("{count} vertices") }
}

/// So many pieces like this one: "a triangle", "2 paths of 3".
fn kind(piece: &ShapedPiece, copies: usize) -> String {
    let count = piece.vertices.len();
    let (noun, size) = match (piece.shape, count) {
        (GraphShape::Lone, _) if copies > 1 => return format!("{copies} lone vertices"),
        (GraphShape::Lone, _) => ("lone vertex", String::new()),
        (GraphShape::Cycle, 3) => ("triangle", String::new()),
        (GraphShape::Path, _) => ("path", format!(" of {count}")),
        (GraphShape::Cycle, _) => ("cycle", format!(" of {count}")),
        (GraphShape::OneWayPath, _) => ("one-way path", format!(" of {count}")),
        (GraphShape::OneWayCycle, _) => ("one-way cycle", format!(" of {count}")),
        (GraphShape::Complete, _) => ("complete graph", format!(" of {count}")),
        (GraphShape::Star, _) => ("star", format!(" with {} points", count - 1)),
        (GraphShape::Wheel, _) => ("wheel", format!(" with {} spokes", count - 1)),
        (GraphShape::Tree, _) => ("tree", format!(" of {count}")),
        (GraphShape::Other(edges), _) => {
            ("graph", format!(" of {} and {}", vertices(count), counted(edges, "edge")))
        }
    };
    if copies == 1 { format!("a {noun}{size}") } else { format!("{copies} {noun}s{size}") }
}

/// The name of the graph that it was, if all that is left is one piece with no shape of its own.
fn remnant_of(part: &GraphPart, pieces: &[ShapedPiece]) -> Option<String> {
    let is_shapeless = matches!(pieces, [ShapedPiece { shape: GraphShape::Other(_), .. }]);
    let (whole, graph) = (part.origin().graph(), part.graph());
    let has_all_its_edges =
        || whole.without_vertices(whole.vertices().filter(|&it| !graph.has(it))) == *graph;
    part.origin().named().and_then(named_phrase).filter(|_| is_shapeless && has_all_its_edges())
}

/// As part of a sentence.
pub fn outline(part: &GraphPart) -> Text {
    if let Some(phrase) = part.whole_named().and_then(named_phrase) {
        return phrase.into();
    } else if part.game() == GraphGame::Hackenbush && part.graph().edges().is_empty() {
        return "the bare ground".into();
    }
    let pieces = part.shapes();
    if let Some(whole) = remnant_of(part, &pieces) {
        return text!("{} of {whole}", vertices(pieces[0].vertices.len()));
    }
    let is_alike = |a: &ShapedPiece, b: &ShapedPiece| {
        (a.shape, a.vertices.len()) == (b.shape, b.vertices.len())
    };
    let mut groups = pieces.chunk_by(is_alike);
    let mut kinds: Vec<_> =
        groups.by_ref().take(MOST_KINDS).map(|it| kind(&it[0], it.len())).collect();
    let more: usize = groups.map(<[_]>::len).sum();
    kinds.extend((more > 0).then(|| counted(more, "more piece")));
    match kinds.split_last() {
        None => "an empty graph".into(),
        Some((only, [])) => only.into(),
        Some((last, others)) => text!("{}, and {last}", others.join(", ")),
    }
}

/// Each edge and arrow of a piece once, by its first end: "Edges: 1 to 2 and 5; 2 to 3."
fn edge_lines(part: &GraphPart, piece: &ShapedPiece) -> Reply {
    let origin = part.origin();
    let far_end = |copies: &[&GraphEdge]| {
        let GraphEdge { from, to, .. } = *copies[0];
        let end = if to == from { "itself".into() } else { label(origin, to) };
        match copies.len() {
            1 => end,
            2 => text!("{} twice", end),
            count => text!("{} {count} times", end),
        }
    };
    let from_one = |edges: &[&GraphEdge]| {
        let ends = edges.chunk_by(|a, b| a == b).map(far_end);
        text!("{} to {}", label(origin, edges[0].from), and(ends))
    };
    let of_kind = |(kind, is_arrow): (&str, bool)| {
        let is_wanted = |edge: &&GraphEdge| {
            edge.is_arrow == is_arrow && piece.vertices.binary_search(&edge.from).is_ok()
        };
        let edges = Vec::from_iter(part.graph().edges().iter().filter(is_wanted));
        let lines = edges.chunk_by(|a, b| a.from == b.from).map(from_one);
        say!("{kind}: {}.", Text::join(lines, "; ")).when(!edges.is_empty())
    };
    [("Edges", false), ("Arrows", true)].into_iter().map(of_kind).sum()
}

fn piece_details(part: &GraphPart, piece: &ShapedPiece, most: usize) -> Reply {
    let (origin, all) = (part.origin(), &piece.vertices[..]);
    let (first, is_in_order) =
        (label(origin, all[0]), all.windows(2).all(|two| two[0] + 1 == two[1]));
    if all.len() > most && (origin.has_names() || !is_in_order) {
        return say!(
            "The piece with {} has {}. Ask what is next to any.",
            first,
            vertices(all.len())
        );
    }
    let (whole, rest) = (labels(origin, all), labels(origin, &all[1..]));
    match piece.shape {
        GraphShape::Path | GraphShape::OneWayPath => say!("Along a path: {}.", whole),
        GraphShape::Cycle if all.len() == 3 => say!("At the corners: {}.", whole),
        GraphShape::Cycle | GraphShape::OneWayCycle => say!("Round a cycle: {}.", whole),
        GraphShape::Complete => say!("All joined: {}.", whole),
        GraphShape::Star => say!("The hub is {}, with {} at the points.", first, rest),
        GraphShape::Wheel => say!("The hub is {}, with {} round the rim.", first, rest),
        GraphShape::Tree if all.len() <= 3 * most / 2 => edge_lines(part, piece),
        GraphShape::Other(edges) if edges <= 3 * most / 2 => edge_lines(part, piece),
        GraphShape::Lone | GraphShape::Tree | GraphShape::Other(_) => {
            say!("In one piece: {}. Ask what is next to any.", whole)
        }
    }
}

/// Which vertices are where, in the pieces that have no more than about `most`.
pub fn details(part: &GraphPart, most: usize) -> Reply {
    let origin = part.origin();
    let pieces = part.shapes();
    if part.whole_named().and_then(named_phrase).or_else(|| remnant_of(part, &pieces)).is_some() {
        let by_rows = if origin.board_size().is_some() { ", row by row" } else { "" };
        let (left, gone): (Vec<_>, Vec<_>) =
            origin.graph().vertices().partition(|&vertex| part.graph().has(vertex));
        let (which, fewer) = if gone.len() <= left.len() { ("Gone", gone) } else { ("Left", left) };
        return say!("Its vertices are 1 to {}{by_rows}.", part.graph().span())
            + say!("{which}: {}.", labels(origin, &fewer))
                .when((1..=4 * most).contains(&fewer.len()));
    } else if part.game() == GraphGame::Hackenbush && part.size() == 1 {
        return Reply::default();
    }
    let (lone, joined): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|it| it.shape == GraphShape::Lone);
    let lone: Vec<_> = lone.iter().map(|piece| piece.vertices[0]).collect();
    let each = joined.iter().take(most).map(|piece| piece_details(part, piece, most));
    each.sum::<Reply>() + say!("Alone: {}.", labels(origin, &lone)).when(!lone.is_empty())
}
