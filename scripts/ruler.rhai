//! Ruler: turn a run of coins, the highest from heads to tails.

fn rules() {
    `Coins lie in a row, numbered from 1. Turn over one coin, or any unbroken run of them.
    The highest that you turn must go from heads to tails.
    A position lists the coins that show heads.`
}

fn start() { [3, 6, 8] }

fn options(heads) {
    let count = heads.len();
    heads.sort();
    heads.dedup();
    if heads.len() < count || heads.some(|coin| coin < 0) {
        throw "Ruler needs the coins that show heads, each once, such as ruler 3 6 8";
    }
    heads.retain(|coin| coin > 0);
    let next = [];
    for head in heads {
        let left = heads;
        for coin in range(head, 0, -1) {
            left = turn(left, coin);
            next.push(left);
        }
    }
    next
}

// The heads after one coin is turned over.
fn turn(heads, coin) {
    let at = heads.index_of(coin);
    if at < 0 { heads.push(coin); heads.sort(); } else { heads.remove(at); }
    heads
}

// In a coin-turning game, the nimber is the nim-sum of those of each head alone.
fn canonical(heads) {
    let distinct = heads;
    distinct.sort();
    distinct.dedup();
    // A coin that is listed twice is left for options to refuse.
    if distinct.len() < heads.len() { heads } else { split(heads.map(|coin| [coin])) }
}

// Each coin is in the column of its own number.
fn squares(heads) {
    let row = ["", "tails"];
    for coin in heads.filter(|coin| coin > 0) {
        row.pad(coin + 1, "tails");
        row[coin] = "heads";
    }
    [row]
}

fn turned(from, to) {
    for coin in from { if coin > 0 { to = turn(to, coin); } }
    to
}

// A move is made at the two ends of its run.
fn square(from, to) {
    let coins = turned(from, to);
    [[0, coins[0]], [0, coins[-1]]]
}

fn describe(from, to) {
    let coins = turned(from, to);
    if coins.len() == 1 { `turn coin ${coins[0]}` } else { `turn coins ${coins[0]} to ${coins[-1]}` }
}
