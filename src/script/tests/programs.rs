//! Random games for the compiler's tests, from a grammar.
//!
//! In a form, `#` and a letter stand for another form of that kind. Every function has the integers
//! `i` and `j`, the arrays `a` and `b`, and the array of arrays `m`, which forms shadow freely.

use crate::player::Dice;

const PROGRAM: &str = "
const K = 3; const T = [4, 0, 2]; const PAIRS = [[1, 2], [0, 1], []]; const TWICE = |i| 2 * i;
fn f(i, a) { let j = 1; let b = [2, 1]; let m = [a]; #s #s #i }
fn g(a, j) { let i = 2; let b = a; let m = [b, [j]]; #s if #b { return #a; } #s #a }
fn grow(i) { this.push(i); this.len() }
fn apply(h, j) { h.call(j) + h.call(1) }
fn down(n, a) {
    let i = n; let j = 0; let b = a; let m = [[n]];
    #s
    if n <= 0 { return #a; }
    if #b { b = down(n - 1, #a); } else { b = [n, 1].map(|j| up(n - 1, a + [j]).len()); }
    #s
    [i, j] + a + b
}
fn up(n, b) { b.push(n); down(n - 1, b) + b }
fn options(a) {
    let i = a.len(); let j = 2; let b = [3, 1, 2]; let m = [a, b];
    #s #c #s #s #c #s
    [[i, j], a, b, #o] + m
}";

/// For each kind, the forms that hold no others and then those that do.
#[rustfmt::skip]
const GRAMMAR: &[(char, &[&str], &[&str])] = &[
    ('I', &["i", "j"], &[]),
    ('A', &["a", "b"], &[]),
    ('P', &["a", "b", "a", "b", "m[0]", "m[-1]"], &[]),
    ('x', &["0", "1", "2", "-1", "3", "-2", "(i % 9)", "(j % 5)", "9", "-9"], &[]),
    ('=', &["==", "!=", "<", "<=", ">", ">="], &[]),
    ('+', &["+", "-", "*", "&", "|", "^", "+", "-", "<<", ">>"], &[]),
    ('r', &["0..3", "#x..#x", "1..=#x", "#x..=4", "(#i % 4)..5"], &[]),
    ('e', &["", "", "if #b { break; }", "if #b { continue; }"], &[]),
    ('i', &["i", "j", "i", "j", "0", "1", "2", "5", "-3", "K", "global::K", "#A.len()"], &[
        "(#i #+ #i)", "(#i #+ #i)", "(#i / #i)", "(#i % 3)", "(#i ** 2)", "(2 ** #x)", "(-(#i))",
        "(#i << 61)", "(#i >> 64)", "min(#i, #i)", "(#i).max(#i)", "abs(#i)", "(#i).sign()",
        "gcd(#i, #i)", "(#i).count_ones()", "trailing_zeros(#i)", "#a[0]", "#A[-1]", "T[#i % 3]",
        "m[0][#x]", "#a.len", "len(#n)", "m[#x].len()", "#a.index_of(#i)", "#n.index_of(#a)",
        "#a.index_of(|i| #b)", "(#a.get(#x) ?? #i)", "(#P.pop() ?? 7)", "(#P.shift() ?? 7)",
        "(#P.remove(#x) ?? 7)", "(#a.find(|j| #b) ?? 8)", "#a.sum()", "(#a + [1]).min()",
        "max(#a + [0])", "#a.reduce(|i, j| #i, #i)", "#a.reduce(|i, x, j| x + #i, 0)",
        "(#a.reduce(|x, i| (x ?? 1) + i) ?? 0)", "(if #b { #i } else { #i })", "({ #s #i })",
        "(switch #i { 0 => #i, 1 | 2 if #b => #i, 2 => 9, -3..1 => #i, 3..=99 if #b => 4, _ => 6 })",
        "((switch #b { true => #i }) ?? 0)", "((for i in #a { if #b { break #i; } }) ?? 0)",
        "abs(#i).to_float().sqrt().to_int()", "(#i * 1.5).floor().to_int()", "TWICE.call(#i)",
        "to_int((#i / 4.0 - 0.5).round())", "apply(|j| #i, #i)", "#P.grow(#i)", "nim_sum(#a)",
        "mex(#a)", "(#i).get_bits(#x, #x)", "(#i).get_bits(60, #x)", "#a.reduce_rev(|i, j| #i, #i)",
        "#a.reduce_rev(|i, x, j| x + #i, 0)", "(#a.find_map(|i, j| if #b { #i }) ?? 8)",
        "({ let h = |j| #i; #s h.call(#i) })", "({ const C = 4; #a.map(|x| x + C).sum() })",
    ]),
    ('b', &["true", "false", "(i < j)", "(j != 2)", "(i > 0)", "a.is_empty()"], &[
        "(#i #= #i)", "(#i #= #i)", "(#a #= #a)", "(#n == #n)", "(#b == #b)", "(#b && #b)",
        "(#b || #b || #b)", "(!#b)", "(#b ^ #b)", "(#b | #b)", "(#i in #a)", "(#i !in #r)",
        "(#a in #n)", "#a.contains(#i)", "(#a.get(#x) == ())", "(#a.get(#x) #= 1)", "(#i != #a)",
        "#a.some(|i| #b)", "#a.all(|j, i| #b)", "(#i).is_odd", "is_even(#i)", "#I[#x]",
        "(#i).get_bit(#x)", "(#i / 2.0 #= #i)",
    ]),
    ('a', &["a", "b", "a", "b", "[]", "[i, j]", "[2, 0, 2]", "m[0]", "(T + [])"], &[
        "[#i]", "[#i, #i, #i]", "(#a + #a)", "#a.map(|i| #i)", "#a.map(|j, i| #i)",
        "#a.filter(|j| #b)", "filter(#a, |x, i| #b)", "#a.extract(#x)", "#a.extract(#x, #x)",
        "#a.extract(#r)", "#a.extract(#x..)", "#a.order()", "#a.order_desc()", "#n[-1]",
        "#a.order(|x, y| y - x)", "#a.zip(#a, |i, j| #i)", "#P.drain(#x, #x)", "#P.drain(#r)",
        "#P.drain(|i| #b)", "#P.retain(|j, i| #b)", "#P.split(#x)", "min(#a, #a)", "#n.max()",
        "#n.reduce(|a, b| #a, #a)", "(if #b { #a } else { #a })", "({ #s #a })", "groups(abs(#i), #x)",
    ]),
    ('n', &["m", "m", "[a, b]", "[a, a]", "(PAIRS + [])"], &[
        "[#a]", "[#a, #a]", "(#n + #n)", "#a.map(|i| #a)", "#n.map(|b| #a)", "#n.filter(|a| #b)",
        "#n.order()", "#n.extract(0, 2)",
    ]),
    ('o', &["a"], &[
        "#a", "split(#n)", "split([#a, #a])", "multiples([#i, 5], [[1, 0], [#x, 2]])", "splits(#i % 9)",
        "multiples([#i % 9], [#x])", "unequal_splits(#x)", "cuts([4, #x, 2], #x, #x)",
        "clearings(#i, #a)", "clearings(#i, [[#i, #i], 1])",
    ]),
    ('c', &[
        "#I = f(#i, #a);", "#A = g(#a, #i);", "#A = down(#x % 4, #a);", "#P += g(#A, f(#I, #A));",
        "m.push(#a.map(|i| f(i, #a)));",
    ], &[]),
    ('s', &["#I += 1;", "#A = #A;", "#P.push(#I);", "#P.reverse();", "m.push(#A);"], &[
        "#I = #i;", "#I #+= #i;", "#I %= 5;", "let #I = #i;", "let #A = #a;", "let m = #n;",
        "#A = #a;", "m = #n;", "#A = #A + #a;", "#P += #a;", "#P += (#i + 0);", "m += #n;",
        "m[0] = #a;", "if !#P.is_empty() { #P[0] = #i + 0; }", "#P[-1] #+= #i;", "#I[#x] = #b;",
        "#I.set_bit(#x, #b);", "#P.push(#i + 0);", "push(#A, #i + 0);", "#P.append(#a);",
        "#P.insert(#x, #i + 0);", "m.insert(#x, #a);", "#P.set(#x, #i + 0);", "#P.pad(#x, #i + 0);",
        "m.pad(3, #a);", "#P.truncate(#x);", "#P.clear();", "#P.sort();", "m.sort();", "m.dedup();",
        "#P.chop(#x);", "#P.dedup();", "#P.sort_desc();", "#P.sort(|x, y| x - y);", "#P.sort(|x, y| x > y);",
        "#P.sort(|x, y| x % 3 - y % 3);", "m.sort(|x, y| y.len() - x.len());", "#P.sort(|i, j| #i);",
        "#P.splice(#x, #x, #a);", "#P.splice(#r, #a);", "if #b { #s }", "if #b { #s #s } else { #s }",
        "for #I in #r { #s #e #s }", "for (i, j) in #a { #s #e #s }", "for #A in #n { #s #e m.push(#A); }",
        "for (j, i) in range(#x, #x, #x) { #s #e }", "for i in range(#x, 3) { #s }", "for x in T { j += x; }",
        "for j in range(0..7, 3) { #s }", "{ let n = 0; while n < 3 && #b { n += 1; #s #e #s } }",
        "{ let n = 0; do { n += 1; if n > 4 { break; } #e #s } until #b; }",
        "{ let n = 0; do { n += 1; #s } while n < 2; }", "{ let n = 0; loop { n += 1; if n > 2 { break; } #e #s } }",
        "if #b && #b && #b { throw 1; }", "if i == 5 { #I = `${#i}`.len(); }",
        "switch #i { 1 => { #s } 2..9 => { #s } }", "#a.map(|x| { #s x });", "#A = #A ?? #a;",
    ]),
];

fn expand(form: &str, depth: u64, dice: &mut Dice, text: &mut String) {
    let mut letters = form.chars();
    while let Some(letter) = letters.next() {
        if letter != '#' {
            text.push(letter);
            continue;
        }
        let mut kind = letters.next().unwrap();
        // Now and then a value is of the wrong type.
        if "iab".contains(kind) && dice.below(400) == 0 {
            kind = ['i', 'a', 'b', 'n'][dice.below(4) as usize];
        }
        let (_, simple, nested) = GRAMMAR.iter().find(|(known, ..)| *known == kind).unwrap();
        let is_simple = nested.is_empty() || dice.between(0, 3) < depth;
        let forms = if is_simple { simple } else { nested };
        expand(
            forms[dice.below(forms.len() as u128) as usize],
            depth + 1 + u64::from(kind != 's'),
            dice,
            text,
        );
    }
}

pub fn program(seed: u64) -> String {
    let mut text = String::new();
    expand(PROGRAM, 0, &mut Dice::new(seed, 0), &mut text);
    text
}
