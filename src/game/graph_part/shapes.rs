//! The shapes that a graph's connected parts can be told by.

use super::GraphPart;
use super::pieces::{Component, components};
use crate::game::graph::{Graph, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphShape {
    Lone,
    Path,
    Cycle,
    OneWayPath,
    OneWayCycle,
    Complete,
    Star,
    Wheel,
    Tree,
    /// With this many edges and arrows.
    Other(usize),
}

pub struct ShapedPiece {
    pub shape: GraphShape,
    /// Along a path or round a cycle, with any hub first, and otherwise by number.
    pub vertices: Vec<Vertex>,
}

/// From `start` on, always to the first vertex that is new.
fn walk(lists: &[Vec<Vertex>], start: Vertex) -> Vec<Vertex> {
    let mut is_met = vec![false; lists.len()];
    let next = |&vertex: &Vertex| {
        is_met[vertex as usize] = true;
        lists[vertex as usize].iter().copied().find(|&other| !is_met[other as usize])
    };
    std::iter::successors(Some(start), next).collect()
}

fn one_way_shape(graph: &Graph) -> Option<(GraphShape, Vec<Vertex>)> {
    let lists = graph.successors();
    let mut is_start = vec![true; lists.len()];
    graph.edges().iter().for_each(|edge| is_start[edge.to as usize] = false);
    let start = graph.vertices().find(|&vertex| is_start[vertex as usize]);
    let order = walk(&lists, start.unwrap_or(0));
    let (shape, arrows) = match start {
        Some(_) => (GraphShape::OneWayPath, order.len() - 1),
        None => (GraphShape::OneWayCycle, order.len()),
    };
    let is_whole = order.len() == lists.len() && arrows == graph.edges().len();
    (is_whole && lists.iter().all(|list| list.len() < 2)).then_some((shape, order))
}

fn two_way_shape(graph: &Graph) -> Option<(GraphShape, Vec<Vertex>)> {
    let (lists, count, edges) = (graph.neighbours(), graph.span(), graph.edges().len());
    let of_degree = |degree: usize| (0..).zip(&lists).filter(move |(_, list)| list.len() == degree);
    let first_of = |degree| of_degree(degree).next().map(|(vertex, _)| vertex);
    let by_number = || graph.vertices().collect();
    let (hub, is_tree) = (first_of(count - 1), edges + 1 == count);
    Some(match () {
        () if count == 1 => (GraphShape::Lone, by_number()),
        () if is_tree && of_degree(1).count() == 2 => {
            (GraphShape::Path, walk(&lists, first_of(1)?))
        }
        () if of_degree(2).count() == count => (GraphShape::Cycle, walk(&lists, 0)),
        () if of_degree(count - 1).count() == count => (GraphShape::Complete, by_number()),
        () if is_tree && let Some(hub) = hub => {
            (GraphShape::Star, [&[hub], &lists[hub as usize][..]].concat())
        }
        () if is_tree => (GraphShape::Tree, by_number()),
        () => {
            let order = walk(&lists, hub?);
            let is_wheel = of_degree(3).count() == count - 1 && order.len() == count;
            is_wheel.then_some((GraphShape::Wheel, order))?
        }
    })
}

fn shaped((numbers, graph): Component) -> ShapedPiece {
    let edges = graph.edges();
    let is_simple =
        edges.iter().all(|edge| edge.from != edge.to) && edges.is_sorted_by(|a, b| a < b);
    let found = match edges.iter().filter(|edge| edge.is_arrow).count() {
        _ if !is_simple => None,
        0 => two_way_shape(&graph),
        arrows if arrows == edges.len() => one_way_shape(&graph),
        _ => None,
    };
    match found {
        Some((shape, order)) => {
            ShapedPiece { shape, vertices: order.iter().map(|&at| numbers[at as usize]).collect() }
        }
        None => ShapedPiece { shape: GraphShape::Other(edges.len()), vertices: numbers },
    }
}

impl GraphPart {
    /// Its connected parts, largest first, with those of one shape together.
    pub fn shapes(&self) -> Vec<ShapedPiece> {
        let mut pieces: Vec<_> = components(&self.graph, false).into_iter().map(shaped).collect();
        pieces.sort_by_key(|piece| (std::cmp::Reverse(piece.vertices.len()), piece.shape));
        pieces
    }
}
