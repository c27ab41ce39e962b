//! The independent pieces of a game on a graph, and one form for those that are alike.

use super::names::edge;
use super::{FIRST_VERTEX, GraphGame, GraphPart};
use crate::game::graph::{Graph, GraphEdge, Vertex};

/// How far from a vertex its surroundings count towards its place in a standard form.
const ROUNDS: usize = 4;

/// For each number, the lowest that these edges join it to.
pub(super) fn leaders<'a>(span: usize, edges: impl Iterator<Item = &'a GraphEdge>) -> Vec<Vertex> {
    let mut leaders: Vec<_> = (0..span as Vertex).collect();
    for edge in edges {
        let [one, other] = [edge.from, edge.to].map(|mut vertex| {
            while leaders[vertex as usize] != vertex {
                leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
                vertex = leaders[vertex as usize];
            }
            vertex
        });
        leaders[one.max(other) as usize] = one.min(other);
    }
    // Each points to a lower number, which is settled before it.
    (0..span).for_each(|vertex| leaders[vertex] = leaders[leaders[vertex] as usize]);
    leaders
}

/// A connected graph, numbered from 0, and the numbers that its vertices have in the whole.
pub(super) type Component = (Vec<Vertex>, Graph);

/// The connected parts. If `at_ground`, they are cut apart there, and each has a ground of its own.
pub(super) fn components(graph: &Graph, at_ground: bool) -> Vec<Component> {
    let is_ground = |vertex: Vertex| at_ground && vertex == FIRST_VERTEX;
    let leaders = leaders(graph.span(), graph.edges().iter().filter(|edge| !is_ground(edge.from)));
    // For each vertex, its component and its number there.
    let mut places = vec![(0, 0); graph.span()];
    let mut found: Vec<(Vec<Vertex>, Vec<GraphEdge>)> = Vec::new();
    for vertex in graph.vertices() {
        let leader = leaders[vertex as usize];
        if leader == vertex {
            places[vertex as usize].0 = found.len();
            let ground = (at_ground && !is_ground(vertex)).then_some(FIRST_VERTEX);
            found.push((Vec::from_iter(ground), Vec::new()));
        }
        let index = places[leader as usize].0;
        places[vertex as usize] = (index, found[index].0.len() as Vertex);
        found[index].0.push(vertex);
    }
    for each in graph.edges() {
        let ((_, from), (index, to)) = (places[each.from as usize], places[each.to as usize]);
        found[index].1.push(edge(from, to, each.is_arrow));
    }
    let build = |(vertices, edges): (Vec<_>, _)| {
        let graph = Graph::new(vertices.len() as Vertex, edges);
        (vertices, graph)
    };
    found.into_iter().map(build).collect()
}

/// The vertices that `lists` lead to from `start`, nearest first.
pub(super) fn breadth_first(lists: &[Vec<Vertex>], start: Vertex) -> Vec<Vertex> {
    let (mut order, mut is_reached, mut next) = (vec![start], vec![false; lists.len()], 0);
    is_reached[start as usize] = true;
    while let Some(&vertex) = order.get(next) {
        next += 1;
        let is_new = |other: &&Vertex| !std::mem::replace(&mut is_reached[**other as usize], true);
        order.extend(lists[vertex as usize].iter().filter(is_new));
    }
    order
}

/// Only these vertices, numbered in this order.
fn renumbered(graph: &Graph, order: &[Vertex]) -> Graph {
    let mut numbers = vec![None; graph.span()];
    (0..).zip(order).for_each(|(number, &vertex)| numbers[vertex as usize] = Some(number));
    let edges = graph.edges().iter().filter_map(|each| {
        Some(edge(numbers[each.from as usize]?, numbers[each.to as usize]?, each.is_arrow))
    });
    Graph::new(order.len() as Vertex, edges)
}

/// For each vertex, a hash of its surroundings (colour refinement).
fn colours(lists: &[Vec<Vertex>]) -> Vec<u64> {
    let scramble =
        |colour: u64| colour.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ colour;
    let mut colours: Vec<_> = lists.iter().map(|list| list.len() as u64).collect();
    for _ in 0..ROUNDS {
        let refine = |(list, &own): (&Vec<Vertex>, &u64)| {
            list.iter().map(|&other| scramble(colours[other as usize])).fold(own, u64::wrapping_add)
        };
        colours = lists.iter().zip(&colours).map(refine).collect();
    }
    colours
}

impl GraphPart {
    /// The pieces that have a move, each numbered from 0, with the numbers that its vertices have here.
    pub fn independent_pieces(&self) -> Vec<(Vec<Vertex>, Self)> {
        let mut found = match self.token() {
            Some(token) => {
                let order = breadth_first(&self.graph.successors(), token);
                let graph = renumbered(&self.graph, &order);
                vec![(order, graph)]
            }
            None => components(&self.graph, self.game == GraphGame::Hackenbush),
        };
        found.retain(|(_, graph)| self.game == GraphGame::NodeKayles || !graph.edges().is_empty());
        let piece = |(vertices, graph)| (vertices, Self::plain(self.game, graph, FIRST_VERTEX));
        found.into_iter().map(piece).collect()
    }

    /// One of those pieces, numbered by its structure. All paths of one length get the same
    /// numbering, as do most other pieces that are alike. Nothing is lost but time where two do not.
    pub fn in_standard_form(&self) -> Self {
        let mut lists = self.graph.neighbours();
        let colours = colours(&lists);
        let ranks: Vec<_> = lists.iter().map(Vec::len).zip(colours).collect();
        lists.iter_mut().for_each(|list| list.sort_by_key(|&vertex| ranks[vertex as usize]));
        let start = match self.game {
            GraphGame::NodeKayles | GraphGame::ArcKayles => {
                self.graph.vertices().min_by_key(|&vertex| ranks[vertex as usize])
            }
            GraphGame::Hackenbush | GraphGame::Geography | GraphGame::Token => Some(self.token),
        };
        let order = start.map_or(Vec::new(), |start| breadth_first(&lists, start));
        Self::plain(self.game, renumbered(&self.graph, &order), FIRST_VERTEX)
    }

    /// Without the vertices that no move can use.
    pub(in crate::game) fn without_idle_vertices(&self) -> Self {
        let mut is_idle = vec![true; self.graph.span()];
        let used = self.independent_pieces().into_iter().flat_map(|(vertices, _)| vertices);
        let root = (self.game == GraphGame::Hackenbush).then_some(FIRST_VERTEX).or(self.token());
        used.chain(root).for_each(|vertex| is_idle[vertex as usize] = false);
        let idle = self.graph.vertices().filter(|&vertex| is_idle[vertex as usize]);
        Self { graph: self.graph.without_vertices(idle).into(), ..self.clone() }
    }
}
