//! The functions of arrays and integers.

use super::*;

#[test]
fn arrays_are_ordered_as_rust_orders_them() {
    with(AMPLE, |rig| {
        let mut dice = Dice::new(7, 0);
        for _ in 0..40 {
            let mut row = |_| (0..dice.below(4)).map(|_| dice.below(3) as i64 - 1).collect();
            let mut rows: Vec<Vec<i64>> = (0..6).map(&mut row).collect();
            let (a, b) = (&rows[0], &rows[1]);
            let code = format!("let a = {a:?}; let b = {b:?}; [a < b, a <= b, a > b, a >= b]");
            assert_eq!(rig.value(&code), format!("{:?}", [a < b, a <= b, a > b, a >= b]));
            rig.value(&format!("let rows = {rows:?};"));
            rows.sort();
            assert_eq!(rig.value("rows.min()"), format!("{:?}", rows[0]));
            assert_eq!(rig.value("max(rows)"), format!("{:?}", rows[5]));
            assert_eq!(rig.value("rows.sort(); rows"), format!("{rows:?}"));
            rows.reverse();
            assert_eq!(rig.value("rows.order_desc()"), format!("{rows:?}"));
        }
    });
}

#[test]
fn the_edges_are_as_the_reference_says() {
    with(SMALL, |rig| {
        let least = "(-9223372036854775807 - 1)";
        for (code, value) in [
            ("[].sum()", "0"),
            ("[1, 0.5].sum()", "1.5"),
            ("[2, 1.5, 3].min()", "1.5"),
            (r#"["b", "a"].order()"#, r#"["a", "b"]"#),
            ("let a = [1, 3, 2]; a.sort_desc(); a", "[3, 2, 1]"),
            (r#"[1, "a", [2], 'c', nim([1])].join("; ")"#, "1; a; [2]; c; misere nim 1"),
            (r#"[].join(",").len()"#, "0"),
            ("[gcd(0, 0), gcd(0, -5), gcd(-4, -6)]", "[0, 5, 2]"),
            ("[count_ones(-1), trailing_zeros(0)]", "[64, 64]"),
            ("const FIXED = [2, 1]; FIXED.sum() + FIXED.max()", "5"),
        ] {
            assert_eq!(rig.value(code), value, "{code}");
        }
        for (code, words) in [
            ("[].min()", "An empty array has no min"),
            ("[9223372036854775807, 1, -1].sum()", "too large"),
            (&format!("gcd({least}, 0)"), "too large"),
            (r#"[1, "2"].sum()"#, "here is a string"),
            (r#"[1] < ["1"]"#, "no order"),
            ("FIXED.sort()", "constant"),
            (r#"let s = ""; s.pad(9999, "x"); let a = []; a.pad(9999, 0); a.join(s)"#, "memory"),
        ] {
            assert_says(&rig.failure(code), words);
        }
    });
}

#[test]
fn a_scripts_own_name_wins() {
    with(AMPLE, |rig| {
        let code = "fn sum(items) { -1 } fn gcd(a, b) { -2 } fn join(text) { -3 }
            let max = 4; say([sum([1]), gcd(4, 6), [1].join(\"\"), max, [5].max()]);";
        assert_eq!(rig.run(&rig.write("own.rhai", code), &[]), ["[-1, -2, -3, 4, 5]"]);
        assert_eq!(rig.value("[sum([1]), gcd(4, 6)]"), "[-1, -2]");
    });
}
