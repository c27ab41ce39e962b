//! Node Kayles: remove a square and all that touch it.

fn rules() {
    `Choose a square of the board. It goes, and so does every square that shares an edge with it.
    Rows and columns count from 0, and the row comes first.`
}

fn start() { rectangle(3, 5) }

// A state is the rows, the columns, and the squares that are left as bits. Each row has a spare
// bit at its end, so that its last square is no neighbour of the next row's first.
fn rectangle(rows, columns) {
    if rows * (columns + 1) > 63 { return [rows, columns]; } // Too large: options says so.
    let left = 0;
    for row in 0..rows { left |= ((1 << columns) - 1) << (row * (columns + 1)); }
    [rows, columns, left]
}

// These squares and their neighbours.
fn around(bits, columns) {
    bits | (bits << 1) | (bits >> 1) | (bits << (columns + 1)) | (bits >> (columns + 1))
}

// In place of the rows, this marks a group that canonical has lifted off its board.
const LIFTED = 64;

fn is_board(state) {
    if state.len() != 3 || state[1] < 1 || state[1] > 62 || state[2] < 0 { return false; }
    if state[0] == LIFTED { return true; }
    if state[0] < 0 || state[0] > 63 / (state[1] + 1) { return false; }
    (state[2] & rectangle(state[0], state[1])[2]) == state[2]
}

fn options(state) {
    if !is_board(state) {
        throw "Node Kayles needs a board no larger than 7x8 or 3x20, such as node_kayles 3x5, or a graph, such as node_kayles path 7";
    }
    let next = [];
    let untried = state[2];
    while untried != 0 {
        let chosen = untried & -untried;
        next.push([state[0], state[1], state[2] & (-1 ^ around(chosen, state[1]))]);
        untried ^= chosen;
    }
    next
}

// Only the groups of touching squares matter, wherever they lie, and their nimbers add up.
fn canonical(state) {
    if !is_board(state) { return state; }
    let pieces = [];
    for group in groups(state[2], state[1] + 1) { pieces.push([LIFTED, state[1], group]); }
    split(pieces)
}

fn squares(state) {
    let rows = [];
    for row in 0..state[0] {
        rows.push([]);
        for column in 0..state[1] {
            let at = row * (state[1] + 1) + column;
            rows[row].push(if state[2].get_bit(at) { "filled" } else { "" });
        }
    }
    rows
}

// Two squares that touch only each other make the same move, so it is at both.
fn square(from, to) {
    let found = [];
    for at in 0..63 {
        if from[2].get_bit(at) && (around(1 << at, from[1]) & from[2]) == (from[2] ^ to[2]) {
            found.push([at / (from[1] + 1), at % (from[1] + 1)]);
        }
    }
    found
}

fn describe(from, to) {
    let at = square(from, to)[0];
    `choose row ${at[0]}, column ${at[1]}`
}
