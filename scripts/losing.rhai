//! Lists the losing positions of misère Nim with three small piles.

// Give the largest pile after the name, as in: run losing 10
let largest = if args().is_empty() { 7 } else { parse_int(args()[0]) };

let found = [];
for a in 1..=largest {
    for b in a..=largest {
        for c in b..=largest {
            if !nim([a, b, c]).is_win() {
                found.push(`Piles ${a}, ${b}, ${c}.`);
            }
        }
    }
}

say(`Losing positions of misère Nim with three piles of up to ${largest}: ${found.len()}.`);
for line in found {
    say(line);
}
