//! Euclid's game: take a multiple of the smaller number from the larger. Three numbers play it in pairs.
fn options(state) {
    let next = [];
    for i in 0..state.len() {
        for j in i + 1..state.len() {
            let left = state[j] - state[i];
            while left > 0 {
                let after = state;
                after[j] = left;
                after.sort();
                next.push(after);
                left -= state[i];
            }
        }
    }
    next
}
