//! Questions for the solver.

use super::Handler::{Act, Look};
use super::{Command, command, position_words};
use crate::command::{ask, coach, graphs, misere, sequence, two_way};
use crate::tutor::Skill;

pub const COMMANDS: &[Command] = &[
    command("nimber", Act(ask::nimber), "Gives a position's nimber and says who wins.")
        .asks("nimber kayles 70"),
    command(
        "moves",
        Act(ask::moves),
        "Lists the legal moves, with their values unless you are playing.",
    )
    .takes(
        "[POSITION] [to FILE.csv]",
        "a position, or nothing for the current one, and then perhaps to and a CSV file",
        "moves 1 2 3",
    )
    .short(&["m"])
    .practises(Skill::Moves)
    .reads(|line| line.file().position()),
    command("explain", Act(coach::explain), "Says how to win a position, and why that works.")
        .takes(
            "[POSITION] [working|strategy|why]",
            "a position or nothing, then perhaps working for the nimbers, strategy for the whole game's, or why for a mistake",
            "explain 3 5 7",
        )
        .reads(|line| line.word(&["working", "strategy", "why"]).position())
        .practises(Skill::Explain),
    command(
        "sequence",
        Act(sequence::sequence),
        "Gives the nimbers of heaps 0 to N, or of a position with a letter in it, or saves them \
         as CSV, an SVG plot or an OEIS b-file.",
    )
    .takes(
        "[misere] GAME N|GAME file FILE|POSITION for n from A to B [to FILE]",
        "a heap game and the last heap, or a position with a letter and its range, such as for \
         n from 0 to 9, and then perhaps to and a file",
        "sequence kayles 30",
    )
    .choices(position_words)
    .reads(|line| line.ranges().file().position()),
    command(
        "table",
        Act(two_way::table),
        "Gives a two-way table of nimbers or just its losing positions, or saves it as CSV \
         or an SVG map.",
    )
    .takes(
        "[misere] GAME A B|POSITION for m from A to B and n from C to D [losing] [to FILE]",
        "a game and its two largest numbers, or a position with two letters and their ranges, \
         such as for m from 0 to 5 and n from 0 to 9, and then perhaps the word losing, or to \
         and a file",
        "table wythoff 5 5",
    )
    .choices(position_words)
    .reads(|line| line.ranges().file().word(&["losing"]).position()),
    command(
        "period",
        Act(sequence::period),
        "Finds the period of a sequence, and says whether it is proven.",
    )
    .takes(
        "[misere] GAME [N]|POSITION for n from A to B",
        "a heap game and perhaps the largest heap to look at, or a position with a letter and \
         its range, such as for n from 0 to 99",
        "period kayles",
    )
    .choices(position_words)
    .reads(|line| line.ranges().position()),
    command(
        "quotient",
        Act(misere::quotient),
        "Finds the misère quotient of a game's heaps, or of all that a position can become.",
    )
    .takes(
        "[GAME [N]|POSITION] [presentation]",
        "a heap game and perhaps its last heap, or a position, and then perhaps the word \
         presentation",
        "quotient kayles",
    )
    .reads(|line| line.word(&["presentation", "relations"]).position()),
    command("genus", Act(misere::genus), "Gives a position's genus, and says whether it is tame.")
        .asks("genus kayles 5"),
    command("simplify", Act(misere::simplify), "Gives a position's misère canonical form.")
        .asks("simplify kayles 5")
        // In a tour, the word alone asks for a simpler explanation.
        .reads(|line| line.sentence_if_bare().position()),
    command("census", Act(ask::census), "Counts a board's positions by nimber.")
        .takes("[grid|cram] [RxC]", "a board's size", "census 4x4")
        .reads(|line| line.position()),
    command("maximal", Act(ask::maximal), "Lists a board's positions with the largest nimber.")
        .takes("[grid|cram] [RxC]", "a board's size", "maximal 4x4")
        .reads(|line| line.position()),
    command("neighbours", Look(graphs::neighbours), "Says what is next to one vertex of a graph, or to each.")
        .takes("[VERTEX]", "a vertex's number or name, or nothing for every vertex", "neighbours")
        .reads(|line| line.part().vertex()),
];
