//! Never misses a win: the whole rule for Nim, misère too, without the solver.

fn choose(position) {
    if position.game != "nim" {
        // Other games have no such rule, so there the solver is asked.
        let moves = position.winning_moves();
        if !moves.is_empty() { return moves[0]; }
        return if position.outcome() == "draw" { ask("hard", position) } else { position.random_move() };
    }

    let piles = position.piles;
    let sum = nim_sum(piles);

    // Misère play differs only once at most one pile has more than 1 stick.
    // From then on, leave an odd number of single sticks: a nim-sum of 1.
    if position.misere && piles.filter(|size| size > 1).len() <= 1 {
        sum ^= 1;
    }

    for (size, index) in piles {
        let target = size ^ sum;
        if target < size {
            return [index + 1, size - target];
        }
    }
    position.random_move()
}
