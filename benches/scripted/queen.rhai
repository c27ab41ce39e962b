//! Wythoff's game.
fn options(state) {
    let a = state[0];
    let b = state[1];
    let next = [];
    for take in 1..=a { next.push([a - take, b]); }
    for take in 1..=b { next.push([a, b - take]); }
    for take in 1..=min(a, b) { next.push([a - take, b - take]); }
    next
}
