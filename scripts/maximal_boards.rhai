//! Lists the 4 by 4 grids with the largest nimber, up to rotation and reflection.

const SIDE = 4;

// The empty squares as sorted numbers, seen in one of a square's 8 symmetries.
fn gaps(board, symmetry) {
    let found = [];
    for row in 0..SIDE {
        for column in 0..SIDE {
            let r = if symmetry.get_bit(0) { SIDE - 1 - row } else { row };
            let c = if symmetry.get_bit(1) { SIDE - 1 - column } else { column };
            let filled = if symmetry.get_bit(2) { board.filled(c, r) } else { board.filled(r, c) };
            if !filled {
                found.push(row * SIDE + column);
            }
        }
    }
    found
}

let boards = position(`grid ${SIDE}x${SIDE}`).maximal();
let distinct = [];
for board in boards {
    if ![0, 1, 2, 3, 4, 5, 6, 7].some(|symmetry| gaps(board, symmetry) in distinct) {
        distinct.push(gaps(board, 0));
    }
}

say(`${boards.len()} boards have nimber ${boards[0].nimber()}.`);
say(`Up to symmetry there are ${distinct.len()}.`);
say("Rows and columns count from 0.");
for (squares, index) in distinct {
    let line = `Board ${index + 1} is full`;
    for (square, count) in squares {
        line += if count == 0 { " except for" } else { "," };
        line += ` row ${square / SIDE} column ${square % SIDE}`;
    }
    say(`${line}.`);
}
