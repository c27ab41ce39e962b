//! Notakto: noughts and crosses in which both players mark crosses.

fn rules() {
    `Mark a cross in an empty square. Both players mark crosses.
    Three side by side, across, down or diagonally, end the play on that board.
    For two boards, type new notakto + notakto.`
}

fn start() { rectangle(3, 3) }

// Whoever ends the last board loses.
fn usual_rule() { "misere" }

// A state is the rows, the columns, and the crosses as bits.
fn rectangle(rows, columns) { [rows, columns, 0] }

// Each row has a spare bit at its end, so that no line runs on into the next.
fn bit(state, row, column) { 1 << (row * (state[1] + 1) + column) }

fn options(state) {
    if state.len() != 3 || state[2] < 0 || min(state[0], state[1]) < 1 || max(state[0], state[1]) > 7 {
        throw "Notakto needs a board of up to 7 by 7, such as notakto 3x3";
    }
    let crosses = state[2];
    // The bits of all the rows, and of their first column.
    let all = (1 << (state[0] * (state[1] + 1))) - 1;
    let first = all / ((2 << state[1]) - 1);
    if crosses > all || (crosses & (first << state[1])) != 0 {
        throw "That has crosses off the board; give a size, such as notakto 3x3";
    }
    for step in [1, state[1], state[1] + 1, state[1] + 2] {
        if (crosses & (crosses >> step) & (crosses >> (2 * step))) != 0 { return []; }
    }
    let next = [];
    for row in 0..state[0] {
        for column in 0..state[1] {
            let marked = crosses | bit(state, row, column);
            if marked != crosses { next.push([state[0], state[1], marked]); }
        }
    }
    next
}

fn squares(state) {
    let rows = [];
    for row in 0..state[0] {
        rows.push([]);
        for column in 0..state[1] {
            rows[row].push(if (state[2] & bit(state, row, column)) != 0 { "cross" } else { "" });
        }
    }
    rows
}

fn square(from, to) {
    let at = 0;
    while !(from[2] ^ to[2]).get_bit(at) { at += 1; }
    [at / (from[1] + 1), at % (from[1] + 1)]
}

fn describe(from, to) {
    let at = square(from, to);
    `mark row ${at[0]}, column ${at[1]}`
}
