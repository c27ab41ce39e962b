//! Welter's game: slide a coin down to any empty square.
fn options(coins) {
    let next = [];
    for (coin, at) in coins {
        for square in 0..coin {
            if square in coins { continue; }
            let after = coins;
            after[at] = square;
            after.sort();
            next.push(after);
        }
    }
    next
}
