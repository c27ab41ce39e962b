//! A graph as one row of buttons, each at its own place over a picture of the edges. A vertex that
//! makes no move says what it is next to.

use serde::Serialize;

use super::{CellPlace, Drawing, DrawnCell, DrawnMove, DrawnRow, RowKind, Subject};
use crate::game::graph::{GraphEdge, Vertex};
use crate::game::{FIRST_VERTEX, GraphGame, GraphPart, GraphTarget, Point};
use crate::render::board::in_part;
use crate::render::family::graph::neighbours_of;
use crate::render::words::capital;

/// A larger graph is told in words.
const MOST_VERTICES: usize = 256;
const MOST_LINES: usize = 1500;
const MOST_EDGE_BUTTONS: usize = 400;

/// In pixels.
#[derive(Serialize)]
pub(super) struct DrawnGraph {
    size: Point,
    /// The edges that are left, and those that have gone, each as an SVG path.
    lines: [String; 2],
    /// Of each cell.
    places: Vec<Point>,
}

/// How a vertex looks. An edge's button has no word.
const PLAIN: usize = 0;
const TOKEN: usize = 1;
const GROUND: usize = 2;

fn vertex_cell(subject: Subject, graph: &GraphPart, vertex: Vertex) -> DrawnCell {
    let (shade, note) = match graph.game() {
        _ if graph.token() == Some(vertex) => (TOKEN, " The token is here."),
        GraphGame::Hackenbush if vertex == FIRST_VERTEX => (GROUND, " It is the ground."),
        _ => (PLAIN, ""),
    };
    let name = in_part(subject.in_sum(), &(neighbours_of(graph, vertex).printed() + note));
    let word = graph.origin().label(vertex);
    DrawnCell { word, shade, ..DrawnCell::named(name, !graph.graph().has(vertex)) }
}

fn edge_cell(subject: Subject, graph: &GraphPart, edge: GraphEdge) -> DrawnCell {
    let [from, to] = [edge.from, edge.to].map(|vertex| graph.origin().label(vertex));
    let name =
        capital(&in_part(subject.in_sum(), &format!("the edge from {from} to {to} has gone")));
    DrawnCell::named(name, graph.graph().edges().binary_search(&edge).is_err())
}

/// Says whether it was drawn.
pub(super) fn graph(drawing: &mut Drawing, subject: Subject, graph: &GraphPart) -> bool {
    let on_edges = graph.game().moves_on_edges();
    let most_edges = if on_edges { MOST_EDGE_BUTTONS } else { MOST_LINES };
    let Some(sketch) = graph.sketch(MOST_VERTICES, most_edges) else { return false };
    // Every vertex and edge of the start keeps its button, so that the focus stays where it is.
    let (mut targets, mut cells, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for vertex in graph.origin().graph().vertices() {
        targets.push(GraphTarget::Vertex(vertex));
        cells.push(vertex_cell(subject, graph, vertex));
        places.push(sketch.places[vertex as usize]);
    }
    for copies in sketch.strokes.chunk_by(|a, b| a.edge == b.edge).filter(|_| on_edges) {
        targets.push(GraphTarget::Edge(copies[0].edge));
        cells.push(edge_cell(subject, graph, copies[0].edge));
        places.push(copies[0].clearest_spot(&places));
    }
    let row = drawing.rows.len();
    let place =
        |target| -> Option<CellPlace> { Some([row, targets.iter().position(|it| *it == target)?]) };
    for chosen in subject.moves() {
        let Some(target) = chosen.step().graph_target() else { continue };
        let lost = graph.step(target).loss();
        let lost = lost.vertices.iter().map(|&vertex| GraphTarget::Vertex(vertex));
        let marks = lost.chain([target]).filter_map(place).collect();
        drawing.moves.push(DrawnMove::new(
            subject,
            "",
            &chosen,
            Vec::from_iter(place(target)),
            marks,
        ));
    }
    let lines = [false, true].map(|is_gone| {
        sketch
            .strokes
            .iter()
            .filter(|it| it.is_gone == is_gone)
            .map(|it| it.path.as_str())
            .collect()
    });
    drawing.rows.push(DrawnRow {
        kind: RowKind::Graph(DrawnGraph { size: sketch.size, lines, places }),
        part: subject.part,
        label: capital(&in_part(subject.in_sum(), "graph")),
        more: None,
        cells,
    });
    true
}
