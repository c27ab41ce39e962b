//! Misère canonical forms, against a plain search and published figures, and games in braces.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

/// Games as nothing but their options. Each is a place in the list.
#[derive(Default)]
struct Plain {
    games: Vec<BTreeSet<usize>>,
    places: HashMap<BTreeSet<usize>, usize>,
    sums: HashMap<[usize; 2], usize>,
    losses: HashMap<[usize; 2], bool>,
    witnesses: HashMap<[usize; 2], Option<usize>>,
}

impl Plain {
    fn game(&mut self, options: BTreeSet<usize>) -> usize {
        *self.places.entry(options.clone()).or_insert_with(|| {
            self.games.push(options);
            self.games.len() - 1
        })
    }

    fn options(&self, game: usize) -> Vec<usize> {
        self.games[game].iter().copied().collect()
    }

    /// From the JSON field `form`.
    fn read(&mut self, form: &Value) -> usize {
        let options = match form.as_array() {
            Some(options) => options.iter().map(|option| self.read(option)).collect(),
            None => (0..form.as_u64().unwrap()).map(|size| self.read(&json!(size))).collect(),
        };
        self.game(options)
    }

    fn moves_of_sum(&self, [a, b]: [usize; 2]) -> Vec<[usize; 2]> {
        let in_first = self.games[a].iter().map(|&left| [left, b]);
        in_first.chain(self.games[b].iter().map(|&left| [a, left])).collect()
    }

    fn sum(&mut self, pair: [usize; 2]) -> usize {
        if !self.sums.contains_key(&pair) {
            let options = self.moves_of_sum(pair).into_iter().map(|left| self.sum(left)).collect();
            let sum = self.game(options);
            self.sums.insert(pair, sum);
        }
        self.sums[&pair]
    }

    /// Does the player to move lose this sum under misère?
    fn loses(&mut self, pair: [usize; 2]) -> bool {
        if !self.losses.contains_key(&pair) {
            let moves = self.moves_of_sum(pair);
            let loses = !moves.is_empty() && moves.into_iter().all(|left| !self.loses(left));
            self.losses.insert(pair, loses);
        }
        self.losses[&pair]
    }

    /// A game that loses beside this one.
    fn mate(&mut self, game: usize) -> usize {
        let mates: BTreeSet<_> = self.options(game).into_iter().map(|it| self.mate(it)).collect();
        if mates.is_empty() { self.read(&json!(1)) } else { self.game(mates) }
    }

    /// A game that loses beside both, by Conway's construction.
    fn link(&mut self, [a, b]: [usize; 2]) -> Option<usize> {
        let mut options = BTreeSet::new();
        for (moved, other) in [(a, b), (b, a)] {
            for left in self.options(moved) {
                options.insert(self.witness([left, other])?);
            }
        }
        Some(if options.is_empty() { self.read(&json!(1)) } else { self.game(options) })
    }

    /// A game that loses beside the first and wins beside the second, if there is one.
    fn witness(&mut self, [a, b]: [usize; 2]) -> Option<usize> {
        if !self.witnesses.contains_key(&[a, b]) {
            let finished = self.read(&json!(0));
            let alone = self.loses([a, finished]) != self.loses([b, finished]);
            let by_link = || self.moves_of_sum([a, b]).into_iter().find_map(|it| self.link(it));
            let found = alone.then_some(finished).or_else(by_link).map(|found| {
                if self.loses([a, found]) {
                    return found;
                }
                let mates: Vec<_> = self.options(a).into_iter().map(|it| self.mate(it)).collect();
                self.game(mates.into_iter().chain([found]).collect())
            });
            self.witnesses.insert([a, b], found);
        }
        self.witnesses[&[a, b]]
    }

    fn kayles(&mut self, pins: usize) -> usize {
        let mut rows = Vec::new();
        for row in 0..=pins {
            let rests = [1, 2].into_iter().filter_map(|take| row.checked_sub(take));
            let splits = rests.flat_map(|rest| (0..=rest).map(move |left| [left, rest - left]));
            let options = splits.map(|sizes| self.sum(sizes.map(|size| rows[size]))).collect();
            rows.push(self.game(options));
        }
        rows[pins]
    }
}

fn braces(form: &Value) -> String {
    match form.as_array() {
        Some(options) => format!("{{{}}}", Vec::from_iter(options.iter().map(braces)).join(", ")),
        None => format!("*{form}"),
    }
}

fn ask(command: &str, positions: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Value> {
    let lines = positions.into_iter().map(|it| format!("{command} {}\n", it.as_ref()));
    let objects = Home::new().json(lines.collect::<String>());
    objects.iter().for_each(|object| assert_eq!(object["ok"], true, "{object}"));
    objects
}

fn forms(positions: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Value> {
    ask("simplify", positions).iter().map(|object| object["form"].clone()).collect()
}

fn subset(games: &[Value], bits: u64) -> Value {
    (0..).zip(games).filter(|(at, _)| bits >> at & 1 == 1).map(|(_, game)| game.clone()).collect()
}

fn born_by(day: usize) -> Vec<Value> {
    let earlier = if day == 0 { Vec::new() } else { born_by(day - 1) };
    let mut all = forms((0..1 << earlier.len()).map(|bits| braces(&subset(&earlier, bits))));
    all.sort_by_key(Value::to_string);
    all.dedup();
    all
}

/// Games of a few options each, which may be earlier ones or have many reversible moves.
fn random_games(count: usize) -> Vec<Value> {
    let (mut games, mut state) = (born_by(4), 1u64);
    let mut below = |end: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % end
    };
    while games.len() < count {
        let mut options = Vec::from_iter((0..=below(3)).map(|_| games[below(games.len())].clone()));
        if below(2) == 0 {
            options.push(json!([options, games[below(22)]]));
        }
        games.extend(Some(json!(options)).filter(|game| game.to_string().len() < 150));
    }
    games
}

#[test]
fn the_games_born_by_each_day_are_as_many_as_grundy_and_smith_found() {
    assert_eq!([0, 1, 2, 3, 4].map(|day| born_by(day).len()), [1, 2, 3, 5, 22]);
}

#[test]
fn a_form_plays_as_its_game_does_and_two_forms_can_be_told_apart() {
    let (games, mut plain) = (random_games(160), Plain::default());
    let found = forms(games.iter().map(braces));
    assert!(games.iter().zip(&found).filter(|(game, form)| game != form).count() > 50);
    let small: Vec<_> = games[..60].iter().map(|game| plain.read(game)).collect();
    for (at, (game, form)) in games.iter().zip(&found).enumerate() {
        let (own, simple) = (plain.read(game), plain.read(form));
        for &other in &small {
            assert_eq!(plain.loses([own, other]), plain.loses([simple, other]), "{game}");
        }
        assert_eq!(plain.witness([own, simple]), None, "{game}");
        for (other, _) in games.iter().zip(&found).take(at).filter(|(_, its)| *its != form) {
            let pair = [own, plain.read(other)];
            let witness = plain.witness(pair).unwrap_or_else(|| panic!("{game} equals {other}"));
            assert_eq!(pair.map(|game| plain.loses([game, witness])), [true, false]);
        }
    }
}

#[test]
fn a_sum_has_the_form_of_its_whole_tree() {
    let (games, mut plain) = (random_games(36), Plain::default());
    let mut sums = Vec::new();
    for (a, b) in games.iter().zip(games[..22].iter().cycle().skip(7)) {
        let pair = [plain.read(a), plain.read(b)];
        sums.push((format!("{} + {}", braces(a), braces(b)), plain.sum(pair)));
    }
    sums.extend((1..=9).map(|pins| (format!("kayles {pins}"), plain.kayles(pins))));
    sums.push(("grid 1x7".into(), plain.kayles(7)));
    let replies = ask("simplify", sums.iter().map(|(typed, _)| typed));
    for ((typed, tree), reply) in sums.iter().zip(&replies) {
        let form = plain.read(&reply["form"]);
        assert_eq!(plain.witness([*tree, form]), None, "{typed}");
        // With a reversible move, it would equal a game that is two moves on.
        for later in
            plain.options(form).into_iter().flat_map(|it| plain.options(it)).collect::<Vec<_>>()
        {
            assert!(plain.witness([form, later]).is_some(), "{typed}");
        }
    }
    let typed_back =
        ask("simplify", replies.iter().map(|reply| reply["notation"].as_str().unwrap()));
    for (first, again) in replies.iter().zip(&typed_back) {
        assert_eq!([&first["form"], &first["text"]], [&again["form"], &again["text"]]);
    }
}

#[test]
fn forms_are_written_as_the_books_have_them() {
    for (position, symbol) in [
        ("{*2}", "2₊"),
        ("{{*2}, *0}", "2₊0"),
        ("2 2", "2₂"),
        ("{*2, *3} + *", "2₃"),
        ("kayles 5", "2₂321"),
        ("kayles 6", "3"),
        ("kayles 8", "2₃"),
        // As CGSuite's tests have it.
        ("grundy 22", "(((2₂21)₂(2₂21)20)(2₂21)3)((2₂21)₂(2₂21)20)(2₂21)₁2₂1"),
    ] {
        assert_eq!(ask("simplify", [position])[0]["symbol"], symbol);
    }
    let piles = ["*1000000000000 + *1", "subtract 1,2 1000000000001", "{}", "{*0, *1, *100}"];
    assert_eq!(forms(piles), [json!(1000000000001u64), json!(2), json!(0), json!(2)]);
}

#[test]
fn a_large_form_is_summed_up_or_refused() {
    let large = &ask("simplify", ["5 6 7 8"])[0];
    assert_eq!((&large["form"], &large["birthday"]), (&Value::Null, &json!(24)));
    assert_has(text(large), "It equals piles of 8, 6, 6 and 4 together.");
    assert_has(text(&ask("simplify", ["kayles 14"])[0]), "too large to say");
    for position in ["kayles 1000000", "cram 8x8", "*2 + *1000000", &"2 ".repeat(5000)] {
        assert_has(text(&Home::new().last(format!("simplify {position}"))), "too large to find");
    }
}

#[test]
fn tame_means_what_it_does_in_the_books() {
    let heaps = ask("genus kayles", ["4", "5", "6", "7", "8", "9", "10", "6 6 + nim 50"]);
    let field = |name: &str| Vec::from_iter(heaps.iter().map(|it| it[name].as_bool().unwrap()));
    assert_eq!(field("tame"), [true, false, true, false, true, false, false, true]);
    assert_eq!(field("generally_tame"), [true, false, true, true, true, false, true, true]);
}

#[test]
fn bad_deep_and_huge_braces_are_refused_by_cause() {
    let nested = |depth: usize| format!("{}*2{}", "{".repeat(depth), "}".repeat(depth));
    let wide = Vec::from_iter((0..9000).map(|at| format!("*{} + *{}", at / 100, at % 100)));
    for (position, cause) in [
        ("{*2, *3", "closing brace"),
        ("{*2 *3}", "comma or a plus"),
        ("{*2,, *3}", "missing"),
        ("{0|0}", "same options"),
        ("{*2}}", "no place"),
        ("{kayles 5}", "no place"),
        ("*-1", "no place"),
        ("*2.5", "no place"),
        ("{*1001}", "limited to 1000"),
        (&nested(101), "100 deep"),
        (&nested(100_000), "100 deep"),
        (&format!("{{{}}}", wide.join(", ")), "20000 characters"),
    ] {
        let reply = Home::new().last(format!("nimber {position}"));
        assert_eq!(reply["ok"], false);
        assert_has(text(&reply), cause);
    }
    assert_eq!(ask("simplify", [nested(100)])[0]["notation"], nested(100));
}

#[test]
fn stars_and_braces_have_the_outcomes_of_a_plain_search() {
    let (games, mut plain) = (random_games(80), Plain::default());
    let replies = ask("nimber misere *3 +", games.iter().map(braces));
    for (game, reply) in games.iter().zip(&replies) {
        let pair = [plain.read(game), plain.read(&json!(3))];
        assert_eq!(reply["outcome"] == "win", !plain.loses(pair), "{game}");
    }
    let normal = ask("nimber", ["*1", "* + *", "star three", "{*0, *1 + *1, {*2}, *}", "{2,3}+*2"]);
    assert_eq!(Vec::from_iter(normal.iter().map(|it| &it["nimber"])), [1, 0, 3, 2, 2]);
    assert_eq!(normal[0]["outcome"], "win");
}

#[test]
fn a_game_in_braces_is_played_saved_and_shared() {
    let start = "new misere {*1, *2 + {*2, *3}} + {{*4}}\nopponent human\n";
    let home = Home::new();
    let moves = "part 1: option 2\nmove to {*4}\nsave tree\nshare";
    let replies = home.json(format!("{start}{moves}"));
    let after = "misere nim 2 + {*4} + {*2, *3}";
    let code = replies.last().unwrap()["code"].as_str().unwrap();
    for opening in ["load tree".into(), format!("join {code}")] {
        assert_eq!(home.last(format!("{opening}\nstatus"))["game"]["position"], after, "{opening}");
    }
    let undone = home.last(format!("{start}part 1: option 2\nstar 3\nundo\nundo"));
    assert_eq!(undone["game"]["position"], "misere {*1, *2 + {*2, *3}} + {{*4}}");
    assert_eq!(home.last("load tree\npart 2: become *3")["ok"], false);
}

#[test]
fn simplify_alone_is_about_the_position_except_in_a_tour() {
    assert_eq!(Home::new().last("new 2 2\nsimplify")["form"], json!([2, 3]));
    let in_tour = |line| Home::new().text(format!("tour\n{line}"));
    assert_eq!(in_tour("simplify"), in_tour("tour simpler"));
}

#[test]
fn a_script_adds_stars_in_normal_play() {
    let sum = r#"eval (position("*1") + position("*1")).to_string() + position("{*2}").nimber()"#;
    assert_has(&Home::new().text(sum), "normal nim 1 + nim 10");
}

#[test]
fn braces_can_be_typed_as_they_are_spoken() {
    let home = Home::new();
    let said = "left brace star 1, left brace star 2 plus star 2 right brace right brace";
    let typed = home.last("explore {*1, {*2 + *2}}");
    assert_eq!(home.last(format!("explore {said}"))["game"], typed["game"]);
}
