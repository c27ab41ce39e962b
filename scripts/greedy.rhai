//! Takes as much as it can.

fn choose(position) {
    if position.game == "nim" {
        let piles = position.piles;
        let largest = piles.reduce(|most, size| max(most, size), 0);
        // Arrays count from 0, but a move counts piles from 1.
        return [piles.index_of(largest) + 1, largest];
    }

    // In any other game, try every move and keep the one that leaves least.
    let best = ();
    let least = 0;
    for move in position.moves() {
        let left = position.after(move).size;
        if best == () || left < least {
            best = move;
            least = left;
        }
    }
    best
}
