//! Finds the small Nim positions where misère and normal play have different winners.

// Give the largest pile after the name, as in: run misere_differences 10
let largest = if args().is_empty() { 5 } else { parse_int(args()[0]) };

let found = [];
for a in 0..=largest {
    for b in a..=largest {
        for c in max(b, 1)..=largest {
            let misere = nim([a, b, c]);
            if misere.is_win() != misere.as_normal().is_win() {
                let rule = if misere.is_win() { "misère" } else { "normal" };
                found.push(`Piles ${a}, ${b}, ${c}: a win only in ${rule} play.`);
            }
        }
    }
}

say(`Positions that differ, with three piles of up to ${largest}: ${found.len()}.`);
for line in found {
    say(line);
}
