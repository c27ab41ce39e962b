//! Duotaire: a peg jumps over its neighbour into a hole, and removes it. A state is 1 for each peg.
fn jump(board, from, step) {
    board[from] = 0;
    board[from + step] = 0;
    board[from + 2 * step] = 1;
    board
}

fn options(board) {
    let next = [];
    for (peg, from) in board {
        if peg == 0 { continue; }
        for step in [-1, 1] {
            let to = from + 2 * step;
            if to >= 0 && to < board.len() && board[from + step] == 1 && board[to] == 0 {
                next.push(jump(board, from, step));
            }
        }
    }
    next
}
