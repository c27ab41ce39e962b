//! Where a graph's vertices and edges are drawn, in pixels. They stay put all through a game.

use std::f32::consts::TAU;

use super::pieces::breadth_first;
use super::{FIRST_VERTEX, GraphGame, GraphPart};
use crate::game::graph::{Graph, GraphEdge, NamedGraph, Vertex};

pub type Point = [f32; 2];

pub const VERTEX_RADIUS: f32 = 17.0;
/// The usual length of an edge, and the room around the whole.
const STEP: f32 = 84.0;
const MARGIN: f32 = 58.0;
/// A path turns back after this many vertices.
const PATH_ROW: u32 = 7;
const LAYOUT_ROUNDS: usize = 120;
/// How far from upright a vertex of Hackenbush may be, as seen from the ground.
const MOST_LEAN: f32 = TAU / 5.0;

/// An edge of the graph as it was given.
pub struct Stroke {
    pub edge: GraphEdge,
    /// As the `d` of an SVG path, with any arrowhead.
    pub path: String,
    /// Points along it, from its middle outwards.
    pub spots: [Point; 5],
    pub is_gone: bool,
}

pub struct GraphSketch {
    pub size: Point,
    /// For each number.
    pub places: Vec<Point>,
    pub strokes: Vec<Stroke>,
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn between(a: Point, b: Point, share: f32) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// Clockwise from the top.
fn ring(count: u32, radius: f32) -> impl Iterator<Item = Point> {
    let angle = move |at: u32| TAU * at as f32 / count as f32;
    (0..count).map(move |at| [radius * angle(at).sin(), -radius * angle(at).cos()])
}

/// In steps. `None` for a graph that has no usual picture.
fn usual_places(part: &GraphPart) -> Option<Vec<Point>> {
    if let Some([rows, columns]) = part.origin().board_size() {
        return Some(
            (0..rows * columns).map(|at| [(at % columns) as f32, (at / columns) as f32]).collect(),
        );
    }
    let radius = |count: u32| (count as f32 / TAU).max(1.0);
    Some(match part.origin().named? {
        NamedGraph::Path(n) => {
            let place = |at: u32| {
                let (row, along) = (at / PATH_ROW, at % PATH_ROW);
                [(if row % 2 == 0 { along } else { PATH_ROW - 1 - along }) as f32, row as f32]
            };
            (0..n).map(place).collect()
        }
        NamedGraph::Cycle(n) => ring(n, radius(n)).collect(),
        NamedGraph::Complete(n) => ring(n, radius(2 * n)).collect(),
        NamedGraph::Star(n) | NamedGraph::Wheel(n) => {
            [[0.0; 2]].into_iter().chain(ring(n, radius(n) + 0.3)).collect()
        }
        NamedGraph::Petersen(n, _) => {
            ring(n, radius(n) + 1.3).chain(ring(n, radius(n) + 0.2)).collect()
        }
        _ => return None,
    })
}

/// Stress majorization (Gansner, Koren and North): each vertex in turn goes to where its distances
/// on the page best match those in the graph.
fn spread(graph: &Graph) -> Vec<Point> {
    let (lists, vertices) = (graph.neighbours(), Vec::from_iter(graph.vertices()));
    let steps_from = |&start: &Vertex| {
        let mut steps = vec![None; lists.len()];
        for vertex in breadth_first(&lists, start) {
            let nearest = lists[vertex as usize].iter().filter_map(|&it| steps[it as usize]).min();
            steps[vertex as usize] = Some(nearest.map_or(0, |steps: u32| steps + 1));
        }
        let apart = (vertices.len() as f32).sqrt().max(1.5);
        Vec::from_iter(vertices.iter().map(|&it| steps[it as usize].map_or(apart, |n| n as f32)))
    };
    let wanted: Vec<_> = vertices.iter().map(steps_from).collect();
    // It starts from the distances to some far corners, with a little to tell twins apart.
    let count = vertices.len();
    let furthest =
        |far: &dyn Fn(usize) -> f32| (0..count).max_by(|&a, &b| far(a).total_cmp(&far(b)));
    let Some(a) = furthest(&|at| wanted[0][at]) else { return vec![[0.0; 2]; graph.span()] };
    let b = furthest(&|at| wanted[a][at]).unwrap_or(a);
    let c = furthest(&|at| wanted[a][at] * wanted[b][at]).unwrap_or(a);
    let first = |(at, [x, y]): (usize, Point)| {
        [(wanted[a][at] - wanted[b][at]) / 2.0 + x, wanted[c][at] + y]
    };
    let mut points: Vec<_> = ring(count as u32, 0.4).enumerate().map(first).collect();
    for at in (0..LAYOUT_ROUNDS).flat_map(|_| 0..count).filter(|_| count > 1) {
        let (mut sum, mut total) = ([0.0; 2], 0.0);
        for (&other, &steps) in points.iter().zip(&wanted[at]).filter(|(_, steps)| **steps > 0.0) {
            let goal = between(other, points[at], steps / distance(other, points[at]).max(0.01));
            let weight = steps.powi(-2);
            sum = [0, 1].map(|axis| sum[axis] + weight * goal[axis]);
            total += weight;
        }
        points[at] = sum.map(|sum| sum / total);
    }
    let gaps = (0..count).flat_map(|at| (0..at).map(move |other| (at, other)));
    let closest = gaps.map(|(a, b)| distance(points[a], points[b])).fold(1.0, f32::min);
    let scale = (0.8 / closest).clamp(1.0, 4.0);
    let mut places = vec![points[0].map(|it| it * scale); graph.span()];
    for (&vertex, point) in vertices.iter().zip(points) {
        places[vertex as usize] = point.map(|it| it * scale);
    }
    places
}

/// Turns the picture so that it stands on the ground, and closes it like a fan until all is above.
fn stand_up(places: &mut [Point]) {
    let ground = places[FIRST_VERTEX as usize];
    places.iter_mut().for_each(|it| *it = [0, 1].map(|axis| it[axis] - ground[axis]));
    let [up_x, up_y] = [0, 1].map(|axis| places.iter().map(|it| it[axis]).sum::<f32>());
    let (sin, cos) = up_y.atan2(up_x).sin_cos();
    let lean = |[x, y]: Point| (y * cos - x * sin).atan2(x * cos + y * sin);
    let others = places.iter().filter(|&&it| it != [0.0; 2]);
    let closing = MOST_LEAN / others.map(|&it| lean(it).abs()).fold(MOST_LEAN, f32::max);
    for place in places {
        // Branches grow longer as they close, which keeps their vertices apart.
        let (length, angle) = (place[0].hypot(place[1]) / closing.sqrt(), lean(*place) * closing);
        *place = [length * angle.sin(), -length * angle.cos()];
    }
}

fn lay_out(part: &GraphPart) -> Vec<Point> {
    let mut places = usual_places(part).unwrap_or_else(|| {
        let mut places = spread(part.origin().graph());
        if part.game == GraphGame::Hackenbush {
            stand_up(&mut places);
        }
        places
    });
    let least = [0, 1].map(|axis| places.iter().map(|it| it[axis]).fold(f32::MAX, f32::min));
    places
        .iter_mut()
        .for_each(|it| *it = [0, 1].map(|axis| MARGIN + (it[axis] - least[axis]) * STEP));
    places
}

/// The two control points of a curve that bends aside by this much, or of a loop of this rank.
fn controls(from: Point, to: Point, bend: f32) -> [Point; 2] {
    let length = distance(from, to);
    if length == 0.0 {
        let towards = |angle: f32| [from[0] + 70.0 * angle.sin(), from[1] - 70.0 * angle.cos()];
        return [towards(bend * 2.4 + 0.2), towards(bend * 2.4 + 1.3)];
    }
    let aside = [to[1] - from[1], from[0] - to[0]].map(|it| it / length * bend * 34.0);
    [1.0, 2.0]
        .map(|thirds| between(from, to, thirds / 3.0))
        .map(|[x, y]| [x + aside[0], y + aside[1]])
}

fn stroke(edge: GraphEdge, places: &[Point], bend: f32, is_gone: bool) -> Stroke {
    let (from, to) = (places[edge.from as usize], places[edge.to as usize]);
    let [first, second] = controls(from, to, bend);
    let along = |share: f32| {
        let [a, b, c] =
            [(from, first), (first, second), (second, to)].map(|(a, b)| between(a, b, share));
        between(between(a, b, share), between(b, c, share), share)
    };
    let written = |[x, y]: Point| format!("{x:.0} {y:.0}");
    let mut path = format!("M{}C{}", written(from), [first, second, to].map(written).join(" "));
    if edge.is_arrow {
        let back = |pixels: f32| between(to, second, pixels / distance(to, second));
        let (tip, base) = (back(VERTEX_RADIUS + 3.0), back(VERTEX_RADIUS + 14.0));
        let barb =
            |side: f32| [base[0] + side * (tip[1] - base[1]), base[1] - side * (tip[0] - base[0])];
        path += &format!("M{}", [barb(0.5), tip, barb(-0.5)].map(written).join("L"));
    }
    Stroke { edge, path, spots: [0.5, 0.38, 0.62, 0.28, 0.72].map(along), is_gone }
}

impl GraphPart {
    /// `None` if the graph, as it was given, had more vertices or edges than these.
    pub fn sketch(&self, most_vertices: usize, most_edges: usize) -> Option<GraphSketch> {
        let origin = self.origin();
        let (vertices, edges) = (Vec::from_iter(origin.graph.vertices()), origin.graph.edges());
        if vertices.len() > most_vertices || edges.len() > most_edges {
            return None;
        }
        let places = origin.places.get_or_init(|| lay_out(self)).clone();
        let place = |vertex: Vertex| places[vertex as usize];
        let mut strokes = Vec::new();
        for copies in edges.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            let GraphEdge { from, to, .. } = copies[0];
            let is_in_way = |&other: &Vertex| {
                let detour =
                    distance(place(from), place(other)) + distance(place(other), place(to));
                other != from && other != to && detour - distance(place(from), place(to)) < 3.0
            };
            let bends = from != to
                && (edges.binary_search(&GraphEdge::arrow(to, from)).is_ok()
                    || vertices.iter().any(is_in_way));
            let least = if bends { 1.0 } else { (1.0 - copies.len() as f32) / 2.0 };
            let left = self.graph.edges();
            let left = left.partition_point(|it| (it.from, it.to) <= (from, to))
                - left.partition_point(|it| (it.from, it.to) < (from, to));
            let each = copies.iter().enumerate();
            strokes.extend(
                each.map(|(at, &edge)| stroke(edge, &places, least + at as f32, at >= left)),
            );
        }
        let size =
            [0, 1].map(|axis| places.iter().map(|it| it[axis]).fold(MARGIN, f32::max) + MARGIN);
        Some(GraphSketch { size, places, strokes })
    }
}

impl Stroke {
    /// The first of its spots that is clear of all these points, or else the clearest.
    pub fn clearest_spot(&self, taken: &[Point]) -> Point {
        let room = |spot: Point| {
            taken.iter().map(|&it| distance(spot, it)).fold(2.0 * VERTEX_RADIUS, f32::min)
        };
        self.spots
            .into_iter()
            .rev()
            .max_by(|&a, &b| room(a).total_cmp(&room(b)))
            .unwrap_or_default()
    }
}
