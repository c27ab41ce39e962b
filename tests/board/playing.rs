//! Playing and exploring each kind of game, by key and by mouse.

use super::UNDO;
use crate::support::assert_has;
use crate::support::view::*;

#[test]
fn hovering_previews_and_a_click_takes() {
    let mut view = View::open(&[]);
    let sticks = view.figures("Pile 2");
    assert_eq!(sticks.len(), 5);
    view.mouse(HOVER, sticks[2]);
    view.reads("Pile 2, take 3, leaves 2");
    assert_eq!(view.cursor(), sticks[2]);
    assert_eq!(lines(&view.pty)[usize::from(sticks[2].0) - 1].trim(), "╻ ╻ ╳ ╳ ╳");
    view.press("s", "Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7.");

    view.mouse(CLICK, sticks[2]);
    view.sees("You took 3 from pile 2, leaving 2.");
    view.sees("Computer took 6 from pile 3, leaving 1.");
    assert_has(&view.close(ESCAPE), "Piles: 3, 2, 1. Your turn.");
    view.pty.ask("last", "You took 3 from pile 2");
}

#[test]
fn keys_walk_the_piles_and_play_a_whole_game() {
    let mut view = View::open(&["opponent human", "new 2 3"]);
    view.reads("Pile 1, take 1, leaves 1");
    for (key, description) in [
        (UP, "Top edge, pile 1, take 1"),
        (RIGHT, "Right edge, pile 1, take 1"),
        (DOWN, "Pile 2, take 1, leaves 2"),
        (LEFT, "Pile 2, take 2, leaves 1"),
        (DOWN, "Bottom edge, pile 2, take 2"),
        (END, "Pile 2, take 1, leaves 2"),
        (HOME, "Pile 2, take 3, leaves 0"),
        (LEFT, "Left edge, pile 2, take 3"),
    ] {
        view.step(key, description);
    }
    view.press(" ", "Preview: take 3 from pile 2");
    view.press("\r", "Player 1 took 3 from pile 2");
    view.reads("Pile 2, empty");
    view.press(UNDO, "Took back 1 move");
    view.press("y", "Redo? Press Enter to confirm");
    view.press("\r", "Redid 1 move");
    view.step(UP, "Pile 1, take 1, leaves 1");
    view.step(LEFT, "Pile 1, take 2, leaves 0");
    view.press("\r", "Player 1 wins.");
    view.press("?", "Escape closes this list");
    view.press(ESCAPE, "Pile 2 is empty");
    view.press("n", "Start a new game?");
    view.press("\r", "Pile 2 has 3");
    view.press("q", "Close the board?");
    view.close("\r");
}

#[test]
fn scripted_heaps_are_piles() {
    let mut view = View::open(&["opponent human", "new wythoff 5 7"]);
    view.step(LEFT, "Pile 1, take 2, leaves 3");
    view.press("\r", "took 2 from pile 1, leaving 3, 7");
    view.step(&format!("{DOWN}{LEFT}"), "Pile 2, take 2, leaves 5");
    view.press("/", "took 2 from both piles, leaving 1, 5");

    let mut view = View::open(&["opponent human", "new grundy 8"]);
    view.step(LEFT, "Split 8 into 6 and 2");
    view.step(&LEFT.repeat(2), "Pile 1, take 4, not allowed");
    view.step(LEFT, "Split 8 into 5 and 3");
    view.press("\r", "split 8 into 5 and 3. That makes part 2.");
    view.sees("Part 2, pile 1 has 3");

    let mut view = View::open(&["opponent human", "new fibonacci 9 2"]);
    assert!(!view.text().contains("Pile 2"));
    view.step(&LEFT.repeat(2), "Pile 1, take 3, not allowed");
    view.step(RIGHT, "Pile 1, take 2, leaves 7");
    view.press("\r", "took 2, leaving 7, 4");
}

#[test]
fn a_scripted_move_may_need_several_squares() {
    let mut view = View::open(&["opponent human", "new turning_corners 2 2"]);
    view.step(&format!("{DOWN}{DOWN}{RIGHT}{RIGHT}"), "Row 2, column 2, heads");
    view.press(" ", "Select another square of the move.");
    view.step(&format!("{UP}{LEFT}{LEFT}"), "Row 1, column 0, tails");
    view.press("\r", "turned rows 1 and 2, columns 0 and 2");
}

#[test]
fn a_marked_split_leaves_three_piles() {
    let mut view = View::open(&["opponent human", "new hex 0.F 9"]);
    view.press(",", "also split before stick 9");
    view.step(&LEFT.repeat(4), "Pile 1, take 5, not allowed");
    view.press(" ", "Selected stick 5 of pile 1.");
    view.press("\r", "took 1 from pile 1, splitting it into 4, 3 and 1");
}

#[test]
fn heaps_are_taken_from_the_middle_by_key_and_by_mouse() {
    let mut view = View::open(&["opponent human", "new kayles 9"]);
    view.step(&LEFT.repeat(4), "Pile 1, take 5, not allowed");
    view.sees("Cannot take 5: a move in this game takes 1 or 2.");
    view.press(" ", "Selected stick 5 of pile 1.");
    view.step(LEFT, "Pile 1, take 2, pins 4 and 5");
    view.press("\r", "knocked down pins 4 and 5");

    let sticks = view.figures("Pile 2");
    view.mouse(CLICK, sticks[1]);
    view.sees("Selected stick 2 of pile 2.");
    view.mouse(CLICK, sticks[1]);
    view.sees("knocked down pin 7");

    view.press(":new octal 4.0 6\r", "Pile 1, take 1, not allowed");
    view.step(&LEFT.repeat(2), "take 3");
    view.press("/", "split pile 1 into 3 and 3");
    view.mouse(MIDDLE_CLICK, view.figures("Pile 2")[1]);
    view.sees("split pile 2 into 1 and 2");
}

#[test]
fn a_grid_move_is_chosen_and_then_confirmed() {
    let mut view = View::open(&["opponent human", "new grid 3x3"]);
    let squares = view.figures("Row 1");
    view.mouse(CLICK, squares[1]);
    view.reads("Row 1, column 1, selected");
    view.mouse(CLICK, squares[2]);
    view.sees("Selected row 1, column 1, and row 1, column 2.");
    view.reads("███ ╳╳╳ ╳╳╳");
    let button = view.find("Play the selection");
    view.mouse(CLICK, button);
    view.sees("Player 1 removed row 1, columns 1 and 2.");

    view.mouse(CLICK, squares[0]);
    view.mouse(CLICK, squares[0]);
    view.sees("Player 2 removed row 1, column 0.");
    view.press(" ", "is empty");
    view.step(UP, "Row 0, column 0, filled");
    view.press("\r", "Player 1 removed row 0, column 0.");
}

#[test]
fn cram_needs_a_pair() {
    let mut view = View::open(&["opponent human", "new cram 2x3"]);
    view.press(" ", "Select a square that touches it.");
    view.step(DOWN, "Row 1, column 0, filled");
    view.press("\r", "Player 1 removed rows 0 and 1, column 0.");
}

#[test]
fn a_sum_is_walked_from_part_to_part() {
    let mut view = View::open(&["explore nim 2 + grid 2x2"]);
    view.reads("Part 1, pile 1, take 1, leaves 1");
    view.step(DOWN, "Part 2, row 0, column 1, filled");
    view.step(" ", "Part 2, row 0, column 1, empty");
    view.step(UP, "Part 1, pile 1, take 1");
    view.press("\r", "You took 1 from pile 1, in part 1");
}

#[test]
fn the_explorer_toggles_and_its_lists_are_clickable() {
    let mut view = View::open(&["explore"]);
    view.sees("Nimber 3, 5 moves");
    view.mouse(CLICK, view.figures("Row 1")[2]);
    view.sees("Row 1, column 2 is now filled.");
    view.sees("Nimber 1, 7 moves");
    let winner = view.find("nimber 0, wins");
    view.mouse(HOVER, winner);
    view.sees("Row 1, columns 0 and 1");
    assert_eq!([view.figures("Row 0").len(), view.figures("Row 1").len()], [4, 4]);
    view.sees("╳╳╳ ╳╳╳ ███");
    view.mouse(CLICK, winner);
    view.sees("You removed row 1, columns 0 and 1.");
    view.sees("Nimber 0, 2 moves");
    assert!(!view.text().contains('╳'), "the result is shown, and no next move");

    let (row, column) = view.find("maximal, nimber 9");
    view.mouse(WHEEL_DOWN, (row + 1, column));
    view.sees("Position 5 of");
    view.mouse(CLICK, (row + 2, column));
    view.sees("Maximal position 6 of");
    view.sees("Nimber 9,");
    view.mouse(HOVER, (row + 2, column + 1));
    view.press("z", "Unknown key");
    assert!(!view.text().contains('▒'), "a slight movement of the mouse hides nothing");
    view.mouse(HOVER, (row + 1, column));
    view.sees("▒▒▒");
}

#[test]
fn the_explorer_works_by_keys_alone() {
    let mut view = View::open(&["explore grid 3x3"]);
    view.sees("21 moves");
    view.step("\t", "0.0");
    view.press(UP, "Top edge, move 1");
    view.press(END, "Row 2, columns 1 and 2");
    view.press("\r", "You removed row 2, columns 1 and 2.");
    view.sees("maximal, nimber");
    view.press("\t", "Position 1 of");
    view.press("\r", "Maximal position 1 of");
    view.press(UNDO, "Took back the last change.");
    view.step("\t", "Row 0, column 0, filled");
    view.press("x", "Selected row 0, column 0.");
    view.mouse(RIGHT_CLICK, view.figures("Row 1")[0]);
    view.sees("and row 1, column 0.");
    view.press("\r", "You removed rows 0 and 1, column 0.");
    view.press("t", "The lists are hidden.");
    assert!(!view.text().contains("maximal"));
}

#[test]
fn a_table_too_slow_to_finish_holds_nothing_up() {
    let mut view = View::open(&["explore grid 8x8"]);
    view.sees("176 moves");
    view.step(RIGHT, "Row 0, column 1, filled");
    view.press(" ", "Row 0, column 1 is now empty.");
    view.step(DOWN, "Row 1, column 1, filled");
    view.press("\r", "You removed row 1, column 1.");
    view.press("m", "Working.");
    view.press("s", "Exploring.");
    view.press("\x03", "Stopped");
    assert!(!view.close(ESCAPE).contains("Stopped"));
    assert!(!view.pty.ask("row 0", "Row 0 is filled at").contains("Working"));
}

#[test]
fn a_tour_and_a_drill_go_on_inside() {
    let mut view = View::open(&["tour explorer"]);
    view.press("s", "Step 2 of");
    assert!(!view.text().contains("Step 3"), "only the player's own `moves` counts");
    view.press("m", "Step 3 of");
    view.step(ESCAPE, "Row 0, column 0, filled");
    let winner = view.find("nimber 0, wins");
    view.mouse(CLICK, winner);
    view.sees("Step 4 of");
    view.press(":drill\r", "Drill, level 1.");
    assert!(!view.text().contains("nimber"));
    view.press(":none\r", "of 1 right.");
}

#[test]
fn a_scripted_game_with_squares_is_shown_and_played() {
    let mut view = View::open(&["opponent human", "new chomp 7x10"]);
    view.sees("Row 0, column 0, poison");
    view.pty.send("\r");
    view.sees("No move is made at row 0, column 0");
    view.step(DOWN, "Row 1, column 0, chocolate");
    view.step(RIGHT, "Row 1, column 1, chocolate");
    view.pty.send("\r");
    view.sees("ate row 1, column 1");
    view.step(RIGHT, "Row 1, column 2, empty");

    let mut view = View::open(&["explore chomp 2 2"]);
    view.sees("1.1     nimber 0, wins");
    view.step(RIGHT, "Row 0, column 1, chocolate");
    view.pty.send(" ");
    view.sees("Selected row 0, column 1");
}

#[test]
fn arriving_at_a_pile_offers_the_smallest_take() {
    let mut view = View::open(&["opponent human", "new 3 50 7"]);
    view.step(HOME, "Pile 1, take 3");
    view.step(DOWN, "Pile 2, take 1, leaves 49");
    view.step(&LEFT.repeat(2), "Pile 2, take 3");
    view.step("\r", "Pile 2, take 1, leaves 46");
    view.step(":new octal 0.033 7 9\r", "Pile 1, take 2, leaves 5");
    view.step(DOWN, "Pile 2, take 2, leaves 7");
}
