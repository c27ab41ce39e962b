//! Games on graphs, as a user meets them.

use std::collections::HashMap;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

/// Ends from 0, and whether it is an arrow.
type Edge = (u32, u32, bool);
/// The vertices and the edges that are left, as bits, and the token's vertex.
type State = (u32, u32, u32);

fn standing(edges: &[Edge], left: u32) -> u32 {
    let (mut reached, mut held) = (1, 0);
    for (at, &(a, b, _)) in edges.iter().flat_map(|_| edges.iter().enumerate()) {
        if left >> at & 1 == 1 && (reached >> a | reached >> b) & 1 == 1 {
            reached |= 1 << a | 1 << b;
            held |= 1 << at;
        }
    }
    held
}

fn options(game: &str, edges: &[Edge], (left, uncut, token): State) -> Vec<State> {
    let has = |vertex: u32| left >> vertex & 1 == 1;
    let live = edges.iter().copied().filter(|&(a, b, _)| a != b && has(a) && has(b));
    match game {
        "node_kayles" => {
            let take = |vertex: u32| {
                let touching = live.clone().filter(|&(a, b, _)| a == vertex || b == vertex);
                touching.fold(left & !(1 << vertex), |left, (a, b, _)| left & !(1 << a | 1 << b))
            };
            (0..32).filter(|&vertex| has(vertex)).map(|vertex| (take(vertex), 0, 0)).collect()
        }
        "arc_kayles" => live.map(|(a, b, _)| (left & !(1 << a | 1 << b), 0, 0)).collect(),
        "hackenbush" => {
            let held = standing(edges, uncut);
            (0..32).filter(|at| held >> at & 1 == 1).map(|at| (0, held ^ 1 << at, 0)).collect()
        }
        _ => {
            let step = |(a, b, is_arrow): Edge| match a == token {
                true => Some(b),
                false => (b == token && !is_arrow).then_some(a),
            };
            live.filter_map(step).map(|to| (left & !(1 << token), 0, to)).collect()
        }
    }
}

/// `end` is the value of a finished game: 0, or 1 under misère.
fn value(
    game: &str,
    edges: &[Edge],
    state: State,
    end: u64,
    known: &mut HashMap<State, u64>,
) -> u64 {
    if let Some(&value) = known.get(&state) {
        return value;
    }
    let options = options(game, edges, state).into_iter();
    let left: Vec<_> = options.map(|option| value(game, edges, option, end, known)).collect();
    let mex = if left.is_empty() { end } else { (0..).find(|n| !left.contains(n)).unwrap() };
    known.insert(state, mex);
    mex
}

#[test]
fn values_agree_with_a_brute_force_under_both_rules() {
    let mut random = SmallRng::seed_from_u64(1);
    let (mut lines, mut expected) = (String::new(), Vec::new());
    for game in ["node_kayles", "arc_kayles", "hackenbush", "geography"].repeat(20) {
        let count = random.random_range(1..9);
        let edges: Vec<Edge> = (0..random.random_range(0..10))
            .map(|_| {
                (
                    random.random_range(0..count),
                    random.random_range(0..count),
                    random.random_bool(0.3),
                )
            })
            .collect();
        lines += &format!("nimber misere {game} edges");
        lines.extend((1..=count).map(|vertex| format!(" {vertex}")));
        let written = |&(a, b, is_arrow): &Edge| {
            format!(" {}{}{}", a + 1, if is_arrow { '>' } else { '-' }, b + 1)
        };
        lines.extend(edges.iter().map(written));
        lines += "\n";
        let start = ((1 << count) - 1, (1 << edges.len()) - 1, 0);
        expected.push(json!([0, 1].map(|end| value(
            game,
            &edges,
            start,
            end,
            &mut HashMap::new()
        ))));
    }
    let replies = Home::new().json(&lines);
    assert_eq!(replies.len(), expected.len());
    for ((reply, expected), line) in replies.iter().zip(expected).zip(lines.lines()) {
        assert_eq!(json!([reply["nimber"], reply["misere_nimber"]]), expected, "{line}");
    }
}

fn position(reply: &Value) -> &str {
    reply["game"]["position"].as_str().unwrap()
}

#[test]
fn every_listed_move_and_position_can_be_typed_back_and_undone() {
    let home = Home::new();
    home.write("ids.csv", "from,to\n7,2\n2,9\n9,7\n9,A + misere b\n");
    for start in [
        "node_kayles petersen 5,2",
        "arc_kayles wheel 4",
        "hackenbush cycle 6",
        "hackenbush edges 1-1 1-2 1-2 2-3",
        "geography lattice 3x3 at 5",
        "geography file ids.csv + nim 1",
    ] {
        let listed = home.last(format!("moves {start}"));
        let mut lines = format!("explore {start}\n");
        let moves = listed["moves"].as_array().unwrap();
        for each in moves {
            let [typed, after] = ["move", "position"].map(|field| each[field].as_str().unwrap());
            lines += &format!("{typed}\nundo\nexplore {after}\nexplore {start}\n");
        }
        let replies = home.json(lines);
        for (each, replies) in moves.iter().zip(replies[1..].chunks(4)) {
            assert_eq!(position(&replies[0]), each["position"], "{start}");
            assert_eq!(position(&replies[1]), position(&replies[3]), "{start}");
            assert_eq!(position(&replies[2]), each["position"], "{start}");
        }
    }
}

#[test]
fn a_size_alone_is_still_the_scripted_game() {
    let replies = Home::new().json("explore node_kayles 1x2\nexplore node kayles path 2");
    assert_eq!(position(&replies[0]), "normal node_kayles 1 2 3");
    assert_eq!(position(&replies[1]), "normal node_kayles path 2");
}

#[test]
fn files_from_each_tool_are_read_alike() {
    let home = Home::new();
    let wide: Vec<u8> = "\u{feff}DjC\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 17] = [
        b">>graph6<<DjC\n",
        b":DaXI~\n",
        &wide,
        b"/* a */ strict graph G {\n node [shape=box];\n 1 -- 2 -- {3 \"4\"} [w=1.5]\n 3:n--4--5; 4--3 }",
        b"0 1 {}\n1 2 {'weight': 3, 'colour': 'red'}\n1 3 {}\n2 3 {}\n3 4 {}\n",
        b"0 1 0.5\n1 2 1\n1 3 2\n2 3 2\n3 4 1\n",
        b"#-\n# GMT Thu\n# \n0 1\n1 2 3\n2 3\n3 4\n4\n",
        b"\xef\xbb\xbfMy graph;\r\n;\r\nSource;Target\r\n1;2\r\n2;3\r\n2;4\r\n3;4\r\n4;5\r\n",
        b",source,target\n0,1.0,2\n1,2.0,3\n2,2.0,4\n3,3.0,4\n4,4.0,5\n",
        b"u\tv\n1\t2\n2\t3\n2\t4\n3\t4\n4\t5",
        b"0 1\n1 2 3\n2 3\n3 4\n4\n",
        b"id,parent,weight\n2,1,7\n3,2,7\n4,2,9\n4,3,9\n5,4,7\n",
        b",u,v\n0,0,1\n1,1,2\n2,1,3\n3,2,3\n4,3,4\n",
        b"No,One,Other\n1,1,2\n2,2,3\n3,2,4\n4,3,4\n5,4,5\n",
        b",,1,2\n,,2,3\n,,2,4\n,,3,4\n,,4,5\n",
        b"from,to,note\n1,2,\"two\nlines, and a comma\"\n2,3\n2,4\n3,4\n4,5\n\nTotal,5\nChecked by,Sam\n",
        b"from,to,weight\n1,2,1\n2,3,1\n2,4,1\n3,4,1\n4,5,1\n,,5\n",
    ];
    let mut lines = String::new();
    for (number, bytes) in files.iter().enumerate() {
        home.write(&format!("My Graph {number}.txt"), bytes);
        lines += &format!("explore geography file My Graph {number}.txt\n");
    }
    for (number, reply) in home.json(lines).iter().enumerate() {
        assert_eq!(reply["ok"], true, "{number}: {}", text(reply));
        assert_eq!(position(reply), "normal geography edges 1-2 2-3 2-4 3-4 4-5", "{number}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let home = Home::new();
    for (name, contents, line) in [
        ("short.g6", "DjC\nDj\n", 2),
        ("two.g6", "DjC\n\nDjC\n", 3),
        ("arrow.dot", "graph {\n a -- b\n b -> c\n}", 3),
        ("open.dot", "digraph {\n a -> b\n", 2),
        ("gap.csv", "source,target\n1,2\n\n,3\n", 4),
        ("ragged.txt", "1 2\n2 3 4\n", 2),
        ("heading.csv", "Person,Friend\nAnn,Bo\nBo,Cy\n", 1),
        ("title.csv", "Friends\nAnn,Bo\nBo,Cy\n", 1),
        ("index.csv", "1,Ann,Bo\n2,Bo,Cy\n", 1),
        ("counts.txt", "4 3\n0 1\n1 2\n2 3\n", 1),
        ("note.csv", "from,to\r\nAnn,Bo\r\n\r\nMade in May\r\n", 4),
        ("error.csv", "from,to\n1,2\n#DIV/0!,2\n2,3\n", 3),
        ("quote.csv", "from,to\nAnn,Bo\nBo,\"Cy\nCy,Di\n", 3),
        ("groups.csv", "from,to,note\nAnn,Bo,\n,,second group\nCy,Di,\n", 3),
        ("late.csv", "1,2\n2,3\nsource,target\n3,4\n", 1),
        ("ground.txt", "s a\na 1\n1 2\n2 3\n", 1),
        ("weights.txt", "1 -> 2 5\n2 -> 3 4\n", 1),
        ("capitals.csv", "from,to\nAnn,Bo\nBO,Cy\n", 3),
        ("unknown.csv", "from,to\n1,2\nNaN,3\n", 3),
        ("multiline.adjlist", "0 1\n1 {}\n1 1\n2 {}\n", 3),
        ("matrix.csv", "0,1,1\n1,0,0\n1,0,0\n", 1),
    ] {
        home.write(name, contents);
        let reply = home.last(format!("nimber node_kayles file {name}"));
        assert_has(text(&reply), &format!("Cannot read line {line} of {name}"));
    }
}

#[test]
fn a_row_of_totals_is_no_edge() {
    let home = Home::new();
    home.write("sheet.csv", "a,b\n1,2\n2,3\nTotal,2\n");
    assert_eq!(
        position(&home.last("explore geography file sheet.csv")),
        "normal geography edges 1-2 2-3"
    );
    home.write("firms.csv", "Total,1\nTotal,2\n");
    assert_eq!(home.last("nimber hackenbush file firms.csv")["nimber"], 0);
}

#[test]
fn a_star_graph_is_no_pile_and_keeps_its_name_in_a_sum() {
    let reply = Home::new().last("opponent human\nnew node_kayles star 6 + star 2");
    assert_has(position(&reply), "node_kayles star 6 + ");
    assert_has(text(&reply), "Node Kayles");
}

#[test]
fn a_sequence_goes_through_a_file() {
    let home = Home::new();
    home.write("Three.g6", "B?\nBO\nBW\nBw\n");
    assert_eq!(home.last("sequence node_kayles file Three.g6")["values"], json!([1, 0, 2, 1]));
    home.last("sequence arc kayles file Three.g6 to out.csv");
    assert_eq!(home.read("out.csv"), "graph,nimber\n1,0\n2,1\n3,1\n4,1\n");
}

#[test]
fn a_save_and_a_code_hold_the_graph_and_its_names() {
    let home = Home::new();
    let file =
        home.write("towns.dot", r#"graph { York -- "St Ives" -- Ely -- York; Ely -- Bath }"#);
    let replies =
        home.json("opponent human\nnew geography file towns.dot\ngo to st ives\nsave trip\nshare");
    std::fs::remove_file(file).unwrap();
    assert!(!home.read("saves/trip.jsonl").contains("towns"));
    let code = replies[4]["code"].as_str().unwrap();
    for line in ["load trip".into(), format!("join {code}")] {
        let status = home.last(format!("new 3 4\n{line}\nstatus"));
        assert_has(text(&status), "The token is on St Ives, and can go to Ely.");
    }
}

#[test]
fn a_script_reads_no_file() {
    let home = Home::new();
    home.write("a.g6", "DjC");
    assert_has(&home.text(r#"eval position("node_kayles file a.g6")"#), "only in a command");
}

#[test]
fn a_graph_is_played_by_ear() {
    let home = Home::new();
    let start = "opponent human\nnew node_kayles edges 1-2-3-4 5-6-7-5";
    for (line, heard) in [
        ("status", "A path of 4, and a triangle."),
        ("what is next to 5", "Vertex 5 is next to 6 and 7."),
        ("I'll take vertex two please", "took vertex 2, and with it 1 and 3."),
        ("take 2\ntake 3", "Vertex 3 has gone"),
        ("take 9", "There is no vertex 9"),
        (
            "let's play hackenbush on a cycle of 5\ncut the edge between 1 and 2",
            "cut the edge from 1 to 2",
        ),
        ("pick 2", "took vertex 2,"),
        ("take 1\njudge 4", "If you take vertex 4,"),
        ("take 1\npreview 4", "vertex 4"),
        ("take 2\nplay 1", "took vertex 4."),
        ("what is the nimber of a path of 7 in node kayles", "Nimber 1."),
        ("what is the nimber of star three", "Nimber 3."),
        ("what is a draw", "comes up a third time"),
        ("explore node_kayles lattice 3x3 without 1-2\nstatus", "9 vertices and 11 edges"),
        ("is 5 next to 6", "Vertex 5 is next to 6 and 7."),
        ("new geography edges Ann-Max Max-Zoë\nMax\ngo to Zoe", "went to zoë"),
        ("new token path 3\n2\ngo back to 1", "went to 1"),
        ("new token edges 1>2>3>1 3>4", "Arrows: 1 to 2; 2 to 3; 3 to 1 and 4."),
        ("new token edges 1>2>3>1", "one-way cycle of 3"),
        ("new hackenbush 1-1 1-2 1-2\nstatus", "Edges: 1 to itself and 2 twice."),
        ("new hackenbush triangle\ncut the ground to 2", "cut the edge from 1 to 2"),
        ("new arc kayles edges 1 to 2 2 to 3", "A path of 3."),
        ("new geography lattice 5x5\n2\nstatus", "24 vertices of the 5 by 5 lattice."),
        ("let's play token", "Token."),
        ("what is a vertex", "called vertices"),
        ("new token cycle 4\nmove the token to 4", "The token is on 4, and can go to 1 or 3."),
    ] {
        assert_has(text(&home.last(format!("{start}\n{line}"))), heard);
    }
}

#[test]
fn a_picture_marks_the_winning_moves() {
    let home = Home::new();
    let reply = home.last("show node_kayles path 5 to path.svg");
    assert_eq!(reply["winning"], json!(["vertex 3"]));
    let picture = home.read("path.svg");
    assert_eq!(
        [picture.matches("<circle").count(), picture.matches("\"winning\"").count()],
        [5, 1]
    );
}

#[test]
fn large_graphs_need_no_search() {
    let replies = Home::new().json("nimber hackenbush path 100001\nnimber geography lattice 20x20");
    assert_eq!(replies[0]["nimber"], 100_000);
    assert_has(text(&replies[0]), "cut the edge from 1 to 2");
    assert_eq!((&replies[1]["outcome"], &replies[1]["nimber"]), (&json!("win"), &Value::Null));
}

#[test]
fn a_brief_turn_names_only_what_is_quick_to_say() {
    let after = |graph: &str, chosen: u32| {
        let lines = format!("set wording brief\nopponent human\nnew geography {graph}\n{chosen}");
        text(&Home::new().last(lines)).to_owned()
    };
    assert_has(&after("lattice 3x3", 2), "Next: 3 or 5.");
    assert_has(&after("lattice 20x20 at 210", 211), "3 ways on.");
}

#[test]
fn an_edge_in_both_rows_of_an_adjacency_list_counts_once() {
    let home = Home::new();
    home.write("path.txt", "1 2\n2 1 3\n3 2\n");
    assert_eq!(home.last("nimber hackenbush file path.txt")["nimber"], 2);
}

#[test]
fn a_name_may_begin_as_a_question_about_it_does() {
    let home = Home::new();
    home.write("map.csv", "from,to\nThe Hague,Node B\nNode B,B\n");
    let replies =
        home.json("explore token file map.csv\nwhat is next to The Hague\nneighbours Node B");
    assert_eq!(replies[1]["neighbours"], json!([2]));
    assert_eq!(replies[2]["neighbours"], json!([1, 3]));
}

#[test]
fn a_script_keeps_a_name_that_the_notation_has_too() {
    let home = Home::new();
    let script =
        "fn rules() { `Take one.` }\nfn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }";
    for name in ["star", "token"] {
        home.write(&format!("scripts/{name}.rhai"), script);
        assert_eq!(home.last(format!("nimber {name} 7"))["nimber"], 1, "{name}");
    }
    assert_has(&home.text("help token"), "Take one.");
}
