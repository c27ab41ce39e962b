//! Take from a heap any number that shares no factor with it.
fn highest_factor(a, b) {
    if b == 0 { a } else { highest_factor(b, a % b) }
}

fn options(state) {
    let next = [];
    for take in 1..=state[0] {
        if highest_factor(state[0], take) == 1 { next.push([state[0] - take]); }
    }
    next
}
