//! Node Kayles beside a plain search. nimvox is timed as a whole process from a cold start.
//!
//! `cargo bench --bench graphs -- reach` times larger graphs, which the plain search cannot solve.

mod plain;
#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../timing/mod.rs"]
mod timing;

use std::collections::BTreeSet;
use std::time::Instant;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use support::Home;
use timing::median_of_three;

struct Case {
    name: String,
    /// As nimvox reads it.
    notation: String,
    count: usize,
    edges: Vec<(usize, usize)>,
}

fn named(name: &str, count: usize, is_joined: impl Fn(usize, usize) -> bool) -> Case {
    let pairs = (0..count).flat_map(|high| (0..high).map(move |low| (low, high)));
    let edges = pairs.filter(|&(low, high)| is_joined(low, high)).collect();
    Case { name: name.into(), notation: name.into(), count, edges }
}

/// Squares are joined by how many rows and columns apart they are.
fn board(kind: &str, rows: usize, columns: usize, is_joined: fn(usize, usize) -> bool) -> Case {
    named(&format!("{kind} {rows}x{columns}"), rows * columns, |low, high| {
        is_joined(high / columns - low / columns, (high % columns).abs_diff(low % columns))
    })
}

fn petersen(n: usize) -> Case {
    named(&format!("petersen {n},2"), 2 * n, |low, high| match (low < n, high < n) {
        (true, true) => [1, n - 1].contains(&(high - low)),
        (true, false) => high - low == n,
        _ => [2, n - 2].contains(&(high - low)),
    })
}

fn random(count: usize, size: usize, seed: u64) -> Case {
    let (mut random, mut edges) = (SmallRng::seed_from_u64(seed), BTreeSet::new());
    while edges.len() < size {
        let [one, other] = [(); 2].map(|()| random.random_range(0..count as u32) as usize);
        if one != other {
            edges.insert((one.min(other), one.max(other)));
        }
    }
    let lone = (1..=count).map(|vertex| vertex.to_string());
    let joined = edges.iter().map(|(low, high)| format!("{}-{}", low + 1, high + 1));
    Case {
        name: format!("{count} vertices, {size} random edges, seed {seed}"),
        notation: format!("edges {}", lone.chain(joined).collect::<Vec<_>>().join(" ")),
        count,
        edges: edges.into_iter().collect(),
    }
}

fn nimber(graph: &str, threads: usize) -> u64 {
    let reply = Home::new().last(format!("set threads {threads}\nnimber node_kayles {graph}"));
    reply["nimber"].as_u64().unwrap_or_else(|| panic!("{reply}"))
}

fn compare() {
    let lattice =
        |rows, columns| board("lattice", rows, columns, |down, across| down + across == 1);
    let queens = board("queens", 10, 10, |down, across| down * across == 0 || down == across);
    let cases = [lattice(3, 18), lattice(7, 7), petersen(22), queens].into_iter();
    println!("| Graph | Nimber | Plain | 1 thread | 2 threads |\n|---|---|---|---|---|");
    for case in cases.chain((1..=6).map(|seed| random(45, 112, seed))) {
        let start = Instant::now();
        let expected = u64::from(plain::node_kayles(case.count, &case.edges));
        let plain = start.elapsed().as_secs_f64();
        let [one, two] = [1, 2].map(|threads| {
            let time = median_of_three(|| assert_eq!(nimber(&case.notation, threads), expected));
            format!("{time:.3} s, {:.0}x", plain / time)
        });
        println!("| {} | {expected} | {plain:.1} s | {one} | {two} |", case.name);
    }
}

fn reach() {
    println!("| Graph | Nimber | 2 threads |\n|---|---|---|");
    let petersens = (27..=43).step_by(2).map(|n| format!("petersen {n},2"));
    let others = ["path 250", "lattice 3x24", "queens 12x12", "queens 13x13"].map(String::from);
    for graph in others.into_iter().chain(petersens) {
        let start = Instant::now();
        let nimber = nimber(&graph, 2);
        println!("| {graph} | {nimber} | {:.2} s |", start.elapsed().as_secs_f64());
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "reach") { reach() } else { compare() }
}
