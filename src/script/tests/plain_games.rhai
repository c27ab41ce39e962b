// Games as people first write them. Each starts with a line that gives a state.

// state 3 4 5: Moore's Nim, taking from one or two heaps
fn options(heaps) {
    let result = [];
    for i in 0..heaps.len() {
        for x in 0..heaps[i] {
            let one = heaps;
            one[i] = x;
            result.push(one);
            for j in (i + 1)..heaps.len() {
                for y in 0..heaps[j] { let two = one; two[j] = y; result += [two]; }
            }
        }
    }
    result
}
fn canonical(heaps) { heaps.sort(); heaps.filter(|heap| heap > 0) }

// state 60: take a prime
const PRIMES = { let all = []; for n in 2..100 { if all.all(|p| n % p != 0) { all.push(n); } } all };
fn options(s) { let n = s[0]; PRIMES.filter(|p| p <= n).map(|p| [n - p]) }

// state 50: take up to the square root
fn options(s) {
    let out = [];
    for k in 1..=s[0].to_float().sqrt().floor().to_int() { out.push([s[0] - k]); }
    return out;
}

// state 6 4 1: a partition, kept in falling order
fn tidy(parts) {
    parts.retain(|part| part != 0);
    parts.sort(|a, b| b - a);
    parts
}
fn options(parts) {
    let moves = [];
    for (part, i) in parts {
        for piece in 1..=part / 2 {
            let next = parts.extract(0..i) + [piece, part - piece] + parts.extract(i + 1);
            next = tidy(next);
            if !moves.contains(next) { moves.push(next); }
        }
    }
    moves
}

// state 1 1 1 1 1 1 1 1 1: dominoes on a board that is unpacked into rows
const SIDE = 3;
fn flatten(grid) { grid.reduce(|all, row| all + row, []) }
fn options(cells) {
    let grid = [];
    for r in 0..SIDE { grid.push(cells.extract(r * SIDE, SIDE)); }
    let found = [];
    for r in 0..SIDE {
        for c in 0..SIDE {
            for d in [[0, 1], [1, 0]] {
                let r2 = r + d[0];
                let c2 = c + d[1];
                if r2 in 0..SIDE && c2 < global::SIDE && grid[r][c] == 1 && grid[r2][c2] == 1 {
                    let copy = grid;
                    copy[r][c] = 0;
                    copy[r2][c2] -= 1;
                    found.push(flatten(copy));
                }
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

// state 20: an octal game, from its digits
const DIGITS = [0, 1, 3, 7];
fn options(state) {
    let n = state[0];
    let next = [];
    for (digit, take) in DIGITS {
        let left = n - take;
        if left < 0 { break; }
        if digit[0] && left == 0 { next.push([0]); }
        if (digit & 2) != 0 && left > 0 { next.push([left]); }
        if digit.get_bit(2) { for a in 1..left { next.push(split([[a], [left - a]])); } }
    }
    next
}

// state 12 1: a cash game, whose moves depend on the last
fn options(s) {
    let allowed = switch s[1] { 0 => [1, 2, 3], 1 | 2 => [2, 3], 3..=9 if s[0] > 4 => [1], _ => [] };
    allowed.filter(|k| k <= s[0]).map(|k| [s[0] - k, k])
}

// state 9 3: any subset of the bits, by recursion
fn subsets(items) {
    if items.is_empty() { return [[]]; }
    let first = items.shift();
    let rest = subsets(items);
    rest + rest.map(|subset| [first] + subset)
}
fn options(s) {
    let bits = [];
    let power = 0;
    while 2 ** power <= s[0] { if ((s[0] >> power) & 1) == 1 { bits.push(2 ** power); } power += 1; }
    subsets(bits).filter(|it| it.len > 0 && it.len <= s[1]).map(|it| [s[0] - it.sum(), s[1]])
}

// state 2 3 4 5 6 7 8 9: take a number and its divisors
fn options(left) { left.map(|n| left.filter(|d| n % d != 0)) }

// state 987: subtract a digit
fn digits(n) {
    let all = [];
    do { all.insert(0, n % 10); n /= 10; } while n > 0;
    all
}
fn options(s) {
    let next = [];
    for d in digits(s[0]) { if d == 0 { continue; } next.append([[s[0] - d]]); }
    next
}

// state 3 1 4 2: take from either end of a row
fn options(row) {
    let next = [];
    for end in 0..2 {
        let rest = row;
        let heap = rest.pop();
        if heap == () { return []; }
        next.push(rest);
        for kept in range(heap - 1, 0, -1) { next.push(rest + [kept]); }
        row.reverse();
    }
    next
}
fn canonical(row) { let back = row; back.reverse(); min(row, back) }

// state 255: remove a vertex and its neighbours, and split into components
const NEAR = [130, 5, 10, 20, 40, 80, 160, 65];
fn component(mask) {
    let seen = mask & -mask;
    let stack = [seen.trailing_zeros()];
    loop {
        let v = stack.pop() ?? -1;
        if v < 0 { break seen; }
        for w in 0..8 { if (NEAR[v] & mask)[w] && !seen[w] { seen[w] = true; stack.push(w); } }
    }
}
fn options(s) {
    let next = [];
    for v in 0..8 {
        if !s[0][v] { continue; }
        let left = s[0] ^ (s[0] & (NEAR[v] | (1 << v)));
        let parts = [];
        while left != 0 { let part = component(left); parts.push([part]); left -= part; }
        next.push(split(parts));
    }
    next
}

// state -5 6: a token that walks towards the origin
fn add(step) { this[0] += step[0]; this[1] += step[1]; }
fn options(at) {
    let distance = |p| abs(p[0]) + p[1].abs();
    let next = [];
    for step in [[-at[0].sign(), 0], [0, -sign(at[1])], [1, -2], [2, -1]] {
        let to = at;
        to.add(step);
        if distance.call(to) < distance.call(at) { next.push(to); }
    }
    next
}

// state 12 18 7: a script's own gcd and sum come first
fn gcd(a, b) { while b != 0 { let t = b; b = a % b; a = t; } a + 1 }
fn sum(all) { all.len() }
fn options(s) {
    let take = gcd(s[0], s[1]) + sum(s);
    let top = s.index_of(s.max());
    if s[top] < take { return []; }
    s.remove(top);
    s.insert(top, take - 1);
    [s]
}

// state 5 7: a closure that collects the moves
fn options(s) {
    let next = [];
    let add = |a, b| if a >= 0 && b >= 0 { next.push([a, b]); };
    for k in 1..=3 { add.call(s[0] - k, s[1]); add.call(s[0] - k, s[1] - 2 * k); }
    next.filter(|state| next.index_of(state) % 3 != 2)
}

// state 5 0 1 3: the rarer methods
fn options(s) {
    if s.len() < 2 { return []; }
    let packed = s.reduce_rev(|all, x, i| all * 3 + x - i, 0);
    let first = s.find_map(|x| if x > 1 { [x - 1] }) ?? [];
    let all = [[mex(s)], [packed.get_bits(1, 3)], [(-packed).get_bits(61, 9)], first];
    for kept in -1..s.len() { let t = s; t.chop(kept); all.push(t); }
    s.chop(9);
    all + [[s.len()], [s.reduce_rev(|all, x| 2 * (all ?? 1) + x)]]
}
