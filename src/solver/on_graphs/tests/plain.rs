//! The rules and the mex, and nothing else.

use std::collections::HashMap;
use std::hash::Hash;

use crate::game::graph::{Graph, GraphEdge, Vertex};
use crate::solver::on_graphs::{KaylesGame, KaylesMove};

/// The nimber of a state, given what each move leaves.
pub fn nimber<S: Copy + Eq + Hash, M>(
    state: S,
    moves: &impl Fn(S) -> Vec<(M, S)>,
    memo: &mut HashMap<S, u32>,
) -> u32 {
    if let Some(&known) = memo.get(&state) {
        return known;
    }
    let seen: Vec<u32> = moves(state).iter().map(|&(_, left)| nimber(left, moves, memo)).collect();
    let mex = (0..).find(|candidate| !seen.contains(candidate)).unwrap();
    memo.insert(state, mex);
    mex
}

/// The nimber of a state, and each move with the nimber that it leaves.
pub fn solve<S: Copy + Eq + Hash, M>(
    state: S,
    moves: impl Fn(S) -> Vec<(M, S)>,
) -> (u32, Vec<(M, u32)>) {
    let mut memo = HashMap::new();
    let own = nimber(state, &moves, &mut memo);
    (own, moves(state).into_iter().map(|(made, left)| (made, memo[&left])).collect())
}

fn has(set: u64, member: u32) -> bool {
    set >> member & 1 == 1
}

fn all_vertices(graph: &Graph) -> u64 {
    graph.vertices().map(|vertex| 1 << vertex).sum()
}

pub fn kayles(game: KaylesGame, graph: &Graph) -> (u32, Vec<(KaylesMove, u32)>) {
    let ends = |edge: &GraphEdge| 1u64 << edge.from | 1 << edge.to;
    // Each move, the vertices that it needs, and those that it removes.
    let moves: Vec<(KaylesMove, u64, u64)> = if game == KaylesGame::Node {
        let near = |vertex: Vertex| {
            let touching = graph.edges().iter().map(ends).filter(|&ends| has(ends, vertex));
            touching.fold(1 << vertex, |near, ends| near | ends)
        };
        graph.vertices().map(|at| (KaylesMove(at, None), 1 << at, near(at))).collect()
    } else {
        let name =
            |edge: &GraphEdge| KaylesMove(edge.from.min(edge.to), Some(edge.from.max(edge.to)));
        let edges = graph.edges().iter().filter(|edge| edge.from != edge.to);
        edges.map(|edge| (name(edge), ends(edge), ends(edge))).collect()
    };
    solve(all_vertices(graph), |left: u64| {
        let legal = moves.iter().filter(|&&(_, needed, _)| left & needed == needed);
        legal.map(|&(made, _, removed)| (made, left & !removed)).collect()
    })
}

pub fn hackenbush(graph: &Graph) -> (u32, Vec<(GraphEdge, u32)>) {
    let edges = || (0u32..).zip(graph.edges().iter().copied());
    let standing = |uncut: u64| {
        let (mut vertices, mut standing) = (1u64, 0u64);
        for (index, edge) in edges().cycle().take(graph.edges().len() * graph.span()) {
            if has(uncut, index) && (has(vertices, edge.from) || has(vertices, edge.to)) {
                vertices |= 1 << edge.from | 1 << edge.to;
                standing |= 1 << index;
            }
        }
        standing
    };
    solve(standing(u64::MAX), |left: u64| {
        let legal = edges().filter(|&(index, _)| has(left, index));
        legal.map(|(index, edge)| (edge, standing(left ^ 1 << index))).collect()
    })
}

pub fn geography(graph: &Graph, token: Vertex) -> (u32, Vec<(Vertex, u32)>) {
    solve((token, all_vertices(graph)), |(token, left): (Vertex, u64)| {
        let left = left ^ 1 << token;
        let end = |edge: &GraphEdge| match edge {
            GraphEdge { from, to, .. } if *from == token => Some(*to),
            GraphEdge { from, to, is_arrow: false } if *to == token => Some(*from),
            _ => None,
        };
        let ends = graph.edges().iter().filter_map(end).filter(|&end| has(left, end));
        ends.map(|end| (end, (end, left))).collect()
    })
}
