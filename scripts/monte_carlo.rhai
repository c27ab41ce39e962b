//! Knows no theory: plays random games and picks the move that won most often.

// How many games for each move. monte_carlo(50) plays 50.
const GAMES = max(args().get(0) ?? 200, 1).to_int();

fn choose(position) {
    // For each first move, by its text: games won and games played.
    let tally = #{};
    for game in 0..GAMES {
        let move = position.random_move();
        let record = tally[`${move}`] ?? #{ won: 0, played: 0 };
        record.played += 1;
        if !mover_wins(position.after(move)) {
            record.won += 1;
        }
        tally[`${move}`] = record;
    }

    let best = ();
    let best_rate = -1.0;
    for move in tally.keys() {
        // An imagined win and loss keep one lucky game from looking certain.
        let rate = (tally[move].won + 1.0) / (tally[move].played + 2.0);
        if rate > best_rate {
            best = move;
            best_rate = rate;
        }
    }
    best
}

// Plays one random game, and tells whether the player to move won it.
fn mover_wins(position) {
    let wins = position.misere;
    while !position.is_over() {
        position = position.after(position.random_move());
        wins = !wins;
    }
    wins
}
