//! A subtraction game on two heaps, with only four moves from each state.
const MOVES = [[1, 2], [2, 1], [3, 0], [0, 5]];

fn options(state) {
    let a = state[0];
    let b = state[1];
    MOVES.filter(|take| take[0] <= a && take[1] <= b).map(|take| [a - take[0], b - take[1]])
}
