//! What the tours of games other than Nim say. `tests/game_tours.rs` checks each claim.

use crate::tutor::GameStage;

pub(super) struct StageWords {
    pub lesson: &'static str,
    pub task: &'static str,
    /// In place of the lesson, for a player who did not follow it.
    pub simpler: &'static str,
    /// True after any move that the step asks for.
    pub right: &'static str,
    /// True of any move that loses.
    pub wrong: &'static str,
}

/// The rules, with any move to try.
fn first(lesson: &'static str, task: &'static str, simpler: &'static str) -> StageWords {
    StageWords { lesson, task, simpler, right: "", wrong: "" }
}

/// The game against Hard.
fn last(lesson: &'static str, simpler: &'static str, wrong: &'static str) -> StageWords {
    let task = "Beat the hard computer. A move that loses will be taken back.";
    StageWords { lesson, task, simpler, right: "", wrong }
}

pub(super) fn words(stage: GameStage) -> StageWords {
    const NO_TWINS: &str = "it would leave a row with no equal partner";
    const NO_SAFE_PAIR: &str = "it would not leave a safe pair";
    const NO_STEP: &str = "it would not leave the top row exactly one longer";
    const NO_EQUAL_ARMS: &str = "it would not leave just two equal arms";
    const NO_OPPOSITE: &str = "it would leave a square whose opposite is gone";
    const NOT_SMALLEST: &str = "that is not the smallest Fibonacci part";
    const NO_FOURS: &str = "it would not leave a multiple of 4";
    match stage {
        GameStage::KaylesRules => first(
            "Kayles is played with rows of pins. Knock down one pin, or two side by side.\n\
             A gap splits a row in two. Whoever knocks down the last pin wins.",
            "Try any move, such as knock down pin 2.",
            "Think of 5 skittles in a line. Your ball hits one, or two that stand together.",
        ),
        GameStage::KaylesCopy => StageWords {
            lesson: "Two equal rows are a trap. Whatever the other side does in one, you do in the other.\n\
                     So you always have a move, and the last pin is yours.",
            task: "Make the two rows equal.",
            simpler: "One row has 2 pins, and the other has 3. Take 1 from the end of the longer row.",
            right: "the rows are equal",
            wrong: NO_TWINS,
        },
        GameStage::KaylesOddRow => StageWords {
            lesson: "From one row you can set that trap yourself. An odd row has one pin in the middle.",
            task: "Split the row into two equal rows.",
            simpler: "Hold up five fingers, and fold down the middle one. Two are left on each side.\n\
                      Which pin is the middle one?",
            right: "that leaves 2 on each side",
            wrong: NO_TWINS,
        },
        GameStage::KaylesEvenRow => StageWords {
            lesson: "An even row has two pins in the middle. Knock down both.",
            task: "Split the row into two equal rows.",
            simpler: "Keep pins 1, 2 and 3 at one end, and pins 6, 7 and 8 at the other.\n\
                      Which two are between them?",
            right: "that leaves 3 on each side",
            wrong: NO_TWINS,
        },
        GameStage::KaylesGame => last(
            "That wins any single row: split it in the middle, then copy each move in the other half.",
            "First knock down the middle pin. Then keep every row paired with one of the same length.",
            NO_TWINS,
        ),

        GameStage::WythoffRules => first(
            "There are two piles. Take any number from one, or the same number from both.\n\
             Whoever takes the last stick wins.",
            "Try any move, such as take 1 from both piles.",
            "You may take from pile 1, or from pile 2, or from both at once. From both, take the same.",
        ),
        GameStage::WythoffFirstPair => StageWords {
            lesson: "Never leave one pile, or two equal piles: the other side would take everything.\n\
                     But from 1 and 2, every move leaves just that. So 1 and 2 is a safe pair to leave.",
            task: "Leave 1 and 2.",
            simpler: "You want the 3 to become 1, and the 4 to become 2. Take the same from both piles.",
            right: "1 and 2 is a safe pair",
            wrong: NO_SAFE_PAIR,
        },
        GameStage::WythoffPairs => StageWords {
            lesson: "The next safe pairs are 3 and 5, then 4 and 7, then 6 and 10, in either order.\n\
                     Each starts at the smallest number not yet used, and its gap is one wider.",
            task: "Leave a safe pair.",
            simpler: "The partner of 3 is 5. One pile is 3 already, so bring the other down to 5.",
            right: "3 and 5 is a safe pair",
            wrong: NO_SAFE_PAIR,
        },
        GameStage::WythoffGap => StageWords {
            lesson: "Taking from both piles keeps the gap between them.\n\
                     So if taking from one will not do, go down to the safe pair that has your gap.",
            task: "Leave a safe pair.",
            simpler: "6 and 8 are 2 apart. The safe pair 3 and 5 is 2 apart too.\n\
                      Take the same from both piles, to get there.",
            right: "3 and 5 is the safe pair with a gap of 2",
            wrong: NO_SAFE_PAIR,
        },
        GameStage::WythoffGame => last(
            "Always leave a safe pair: 6 and 10, 4 and 7, 3 and 5, or 1 and 2. Take everything when you can.",
            "The safe pairs are 1 and 2, 3 and 5, 4 and 7, and 6 and 10. Can you take from one pile to make one?\n\
             If not, take from both. With one pile, or two equal piles, take everything.",
            NO_SAFE_PAIR,
        ),

        GameStage::ChompRules => first(
            "Chomp is a bar of chocolate. Eat a square, and all that is below it and to its right goes too.\n\
             The top left square is poison. Whoever is left with only that loses.",
            "Try any bite. Rows and columns count from 0, so `1.2` eats row 1, column 2.",
            "Pick a square. You bite off the bottom right corner of the bar, as far as that square.",
        ),
        GameStage::ChompTwoRows => StageWords {
            lesson: "With two rows, leave the top row exactly one square longer than the bottom.",
            task: "Make that step.",
            simpler: "Both rows have 4 squares. Eat only the last square of the bottom row.",
            right: "the top row is one longer",
            wrong: NO_STEP,
        },
        GameStage::ChompMend => StageWords {
            lesson: "Every bite spoils the step, and you can always mend it, until only the poison is left.",
            task: "The other side has bitten the bottom row. Mend the step.",
            simpler: "The bottom row has 1 square, so the top row should keep 2, counting the poison.\n\
                      Eat its third square.",
            right: "the top row is one longer again",
            wrong: NO_STEP,
        },
        GameStage::ChompArms => StageWords {
            lesson: "An L has two arms: the top row and the left column.\n\
                     If they are equal, you can copy each bite in the other arm.",
            task: "Make the arms equal.",
            simpler: "There are 3 squares to the right of the poison, and 2 below it.\n\
                      Eat the last square of the top row.",
            right: "the arms are equal",
            wrong: NO_EQUAL_ARMS,
        },
        GameStage::ChompGame => last(
            "On a square bar, one bite leaves two equal arms: one down and one right from the poison.\n\
             Then copy each bite in the other arm.",
            "First eat the second square of the second row.\n\
             Then keep as many squares below the poison as there are to its right.",
            NO_EQUAL_ARMS,
        ),

        GameStage::CramRules => first(
            "In Cram, a move removes two squares that share a side. Whoever moves last wins.\n\
             Rows and columns count from 0.",
            "Try any move. `0.0 0.1` removes the first two squares of the top row.",
            "Think of laying a domino on the board, across or down. The two squares under it are gone.",
        ),
        GameStage::CramOpposite => StageWords {
            lesson: "Each square has an opposite: in the other row, and as far from the other end.\n\
                     Answer each move with its opposite, and you never run out.",
            task: "The other side took the first two squares of the top row. Take their opposites.",
            simpler: "Swap top for bottom, and first for last.\n\
                      So you want the last two squares of the bottom row.",
            right: "every square has its opposite again",
            wrong: NO_OPPOSITE,
        },
        GameStage::CramMiddle => StageWords {
            lesson: "The middle pair is its own opposite, so it cannot be answered. Take it first yourself.",
            task: "Take the middle pair.",
            simpler: "There are 5 columns. Take both squares of the middle one, so that 2 columns are left on each side.",
            right: "now every move has an opposite",
            wrong: NO_OPPOSITE,
        },
        GameStage::CramGame => last(
            "Take the middle pair, then play opposite each move.\n\
             That wins any full board with one side even and the other odd.",
            "First take the middle column. Then do what the computer did, with top and bottom swapped,\n\
             and counting from the other end.",
            NO_OPPOSITE,
        ),

        GameStage::FibonacciRules => first(
            "There is one pile, and whoever takes the last stick wins. The first move may take any number but all.\n\
             After that, take at most twice as many as were just taken.",
            "Try any move, such as take 2.",
            "If you take 2, the other side may take up to 4. If you take 3, they may take up to 6.",
        ),
        GameStage::FibonacciNumbers => StageWords {
            lesson: "The Fibonacci numbers are 1, 2, 3, 5, 8, 13 and 21: each adds the two before.\n\
                     One of those is safe to leave, if the other side cannot take it all.",
            task: "Leave a Fibonacci number that cannot all be taken.",
            simpler: "The biggest Fibonacci number below 7 is 5. How many must you take to leave 5?",
            right: "that leaves 5, and they may take only 4",
            wrong: "it would not leave such a number",
        },
        GameStage::FibonacciParts => StageWords {
            lesson: "Split the pile into Fibonacci parts, the biggest that fits each time: 17 is 13, 3 and 1.\n\
                     Take the smallest part. The other side can never reach the next.",
            task: "Split this pile, and take its smallest part.",
            simpler: "The biggest Fibonacci number in 12 is 8, which leaves 4.\n\
                      The biggest in 4 is 3, which leaves 1. Of 8, 3 and 1, take the smallest.",
            right: "12 is 8, 3 and 1",
            wrong: NOT_SMALLEST,
        },
        GameStage::FibonacciGame => last(
            "Each turn, split the pile again and take the smallest part. If there is only one part, take it all.",
            "Count down 13, 8, 5, 3, 2, 1, and set aside each number that fits in what is left.\n\
             Take the last one that fitted.",
            NOT_SMALLEST,
        ),

        GameStage::SubtractRules => first(
            "In a subtraction game, only some amounts may be taken: here 1, 2 or 3.\n\
             Whoever takes the last stick wins.",
            "Try any move, such as take 2.",
            "There is one pile of sticks. On your turn, take 1 stick, or 2, or 3.",
        ),
        GameStage::SubtractFour => StageWords {
            lesson: "From 4, the other side cannot take everything. Whatever they take, you take the rest.",
            task: "Leave 4.",
            simpler: "There are 6 sticks. Count down from 6 to 4. How many did you take away?",
            right: "that leaves 4",
            wrong: NO_FOURS,
        },
        GameStage::SubtractMultiples => StageWords {
            lesson: "You can make any take up to 4: answer 1 with 3, 2 with 2, and 3 with 1.\n\
                     So 8, 12, 16 and 20 are safe to leave too.",
            task: "Leave a multiple of 4.",
            simpler: "Count in fours: 4, 8, 12. There are 15 sticks. How many must go to leave 12?",
            right: "12 is a multiple of 4",
            wrong: NO_FOURS,
        },
        GameStage::SubtractOtherTakes => StageWords {
            lesson: "For other takes, count up from 0: a pile is safe if no take leads to a safe one. The pattern always repeats.\n\
                     With takes of 1, 3 or 4, the safe piles are 0 and 2, then 7 and 9, and so on every 7.",
            task: "Take 1, 3 or 4, and leave a safe pile.",
            simpler: "You want to leave 7 or 9. You may not take 2, so 9 is out of reach. How many must go to leave 7?",
            right: "7 is safe",
            wrong: "it would not leave a safe pile",
        },
        GameStage::SubtractGame => last(
            "Now take 1, 2 or 3 again. Always leave a multiple of 4.",
            "Leave 20, then 16, then 12, then 8, then 4. Then take what is left.",
            NO_FOURS,
        ),
    }
}
