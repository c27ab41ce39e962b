//! Games that are scripted with no helper, each beside the same game in Python with
//! `functools.cache`. Each is a whole process, on one thread.
//!
//! It needs `python3`. Each figure is from the median of three runs, and the nimbers must agree.

#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

#[cfg(unix)]
#[path = "../peers/process.rs"]
mod process;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use support::Home;

/// A game has a script and a Python function in this folder.
const POSITIONS: &[(&str, &str)] = &[
    ("queen", "200 200"),
    ("delete_nim", "300 300"),
    ("euclid", "151 359 503"),
    ("bites", "10 10 10 10 10 10 10 10"),
    ("dominoes", "4 5 0"),
    ("pins", "3000"),
    ("pegs", "0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0"),
    ("welter", "3 9 14 20 25 28"),
    ("vectors", "900 900"),
    ("coprime", "2000"),
];

const PYTHON: &str = "
import sys
from functools import cache
sys.setrecursionlimit(100_000)

def mex(seen):
    value = 0
    while value in seen:
        value += 1
    return value

exec(open(sys.argv[1]).read())
print(nimber(*map(int, sys.argv[2:])))";

#[cfg(not(unix))]
fn main() {
    println!("Measuring a process's memory needs Unix.");
}

#[cfg(unix)]
fn main() {
    let (home, folder) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scripted"));
    let mut product = 1.0;
    println!("| Game | State | nimvox | Python | Times as fast |\n|---|---|---|---|---|");
    for (game, state) in POSITIONS {
        let file = |ending| folder.join(game).with_extension(ending);
        home.write(&format!("scripts/{game}.rhai"), std::fs::read(file("rhai")).unwrap());
        let (mut ours, mut python) =
            (home.command(&["--json", "--threads", "1"]), Command::new("python3"));
        ours.args(["nimber", game]).args(state.split(' '));
        python.args(["-c", PYTHON]).arg(file("py")).args(state.split(' '));
        let [ours, python] = [ours, python].map(|mut command| process::median(&mut command, 3));
        let reply: serde_json::Value = ours.output.lines().last().unwrap().parse().unwrap();
        assert_eq!(reply["nimber"].to_string(), python.output.trim(), "{game}");
        let ratio = python.seconds / ours.seconds;
        let [ours, python] =
            [ours, python].map(|run| format!("{:.2} s, {:.0} MiB", run.seconds, run.mebibytes));
        println!("| `{game}` | {state} | {ours} | {python} | {ratio:.1} |");
        product *= ratio;
    }
    println!("\nThe geometric mean is {:.1}.", product.powf(1.0 / POSITIONS.len() as f64));
}
