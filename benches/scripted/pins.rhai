//! Kayles: knock down one pin, or two that are side by side.
fn options(state) {
    let next = [];
    for take in [1, 2] {
        for left in 0..=state[0] - take {
            next.push(split([[left], [state[0] - take - left]]));
        }
    }
    next
}
