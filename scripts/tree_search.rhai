//! Grows a tree of trial games, and looks longest where the moves seem best.

// Monte Carlo tree search, with this many trial games for each move. tree_search(50) plays 50.
const TRIALS = max(args().get(0) ?? 300, 1).to_int();

fn choose(position) {
    let tree = [node(position, ())];
    for trial in 0..TRIALS {
        // Go down by the most promising moves, and add one that has not been tried.
        let path = [0];
        while tree[path[-1]].untried.is_empty() && !tree[path[-1]].children.is_empty() {
            path.push(tree.most_promising(path[-1]));
        }
        let move = tree[path[-1]].untried.pop();
        if move != () {
            tree.push(node(tree[path[-1]].position.after(move), move));
            tree[path[-1]].children.push(tree.len() - 1);
            path.push(tree.len() - 1);
        }

        // Finish the game at random, and tell each move on the way how its player did.
        let score = 1.0 - mover_score(tree[path[-1]].position);
        path.reverse();
        for at in path {
            tree[at].games += 1.0;
            tree[at].wins += score;
            score = 1.0 - score;
        }
    }
    let best = tree[0].children[0];
    for at in tree[0].children {
        if tree[at].games > tree[best].games { best = at; }
    }
    tree[best].move
}

// Where there are very many moves, only a sample is tried.
fn node(position, move) {
    let untried = [];
    try { untried = position.moves(); } catch { untried = [position.random_move()]; }
    untried.shuffle();
    untried.truncate(max(TRIALS / 3, 1));
    #{ position: position, move: move, untried: untried, children: [], wins: 0.0, games: 0.0 }
}

// A move's share of wins, and a bonus that shrinks as it is tried.
fn most_promising(parent) {
    let best = ();
    let best_score = -1.0;
    for at in this[parent].children {
        let games = this[at].games;
        let score = this[at].wins / games + sqrt(ln(this[parent].games) / games);
        if score > best_score {
            best = at;
            best_score = score;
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
