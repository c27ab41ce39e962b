//! Knows no theory: plays random games and picks the move that won most often.

// How many games for each move. monte_carlo(50) plays 50.
const GAMES = max(args().get(0) ?? 200, 1).to_int();

fn choose(position) {
    // For each first move, by its text: games won and games played.
    let tally = #{};
    for game in 0..GAMES {
        let move = position.random_move();
        let record = tally[`${move}`] ?? #{ won: 0.0, played: 0 };
        record.played += 1;
        record.won += 1.0 - mover_score(position.after(move));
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

// Plays one random game, and scores it for the player to move: 1 for a win and 0 for a loss.
fn mover_score(position) {
    let score = if position.misere { 1.0 } else { 0.0 };
    let earlier = position;
    let moves = 0;
    while !position.is_over() {
        position = position.after(position.random_move());
        score = 1.0 - score;
        moves += 1;
        // A game that comes round again counts as a draw. It looks back further each time.
        if position == earlier { return 0.5; }
        if moves.count_ones() == 1 { earlier = position; }
    }
    score
}
