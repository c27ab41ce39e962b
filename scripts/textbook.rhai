//! Always leaves a nim-sum of 0, which is wrong in the misère endgame.

fn choose(position) {
    if position.game != "nim" {
        // The same idea in any game: play as if the last move won.
        let moves = position.as_normal().winning_moves();
        return if moves.is_empty() { position.random_move() } else { moves[0] };
    }

    let piles = position.piles;
    let sum = nim_sum(piles);
    for (size, index) in piles {
        // The caret is the nim-sum of two numbers.
        let target = size ^ sum;
        if target < size {
            // Arrays count from 0, but a move counts piles from 1.
            return [index + 1, size - target];
        }
    }
    position.random_move()
}
