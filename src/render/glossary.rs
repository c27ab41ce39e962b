//! What the tours' words mean, for a child.

use super::reply::Reply;
use crate::message::GlossaryWord;

pub(super) fn meaning(word: GlossaryWord) -> Reply {
    Reply::of(match word {
        GlossaryWord::Powers => {
            "Start at 1 and keep doubling: 1, 2, 4, 8, 16. Those are the powers of two.\n\
             Any pile splits into them, with no two alike. Take out the biggest first.\n\
             So 7 is 4, 2 and 1, and 5 is 4 and 1."
        }
        GlossaryWord::Binary => {
            "Binary writes a number as a sum of 1, 2, 4, 8 and so on, each used once at most.\n\
             5 is a four, no two, and a one."
        }
        GlossaryWord::Odd => {
            "Put the sticks together in twos. If one is left over, the number is odd: 1, 3, 5, 7.\n\
             If none is left over, it is even: 0, 2, 4, 6."
        }
        GlossaryWord::Equal => {
            "Equal means the same size. Piles of 2 and 2 are equal; 2 and 5 are not."
        }
        GlossaryWord::Pairs => {
            "Two that are the same size make a pair, like socks. We say that they pair off.\n\
             With 4, 4 and 1, the fours pair off. The 1 has no partner, so it is unpaired."
        }
        GlossaryWord::Singles => {
            "A single stick is a pile with just 1 stick in it.\n\
             Piles of 1, 1 and 1 are three single sticks."
        }
        GlossaryWord::Piles => {
            "A pile is a group of sticks. The piles are called pile 1, pile 2 and so on.\n\
             If you hear 3, 5, 7, then pile 1 has 3 sticks, pile 2 has 5, and pile 3 has 7."
        }
        GlossaryWord::Rows => {
            "A row goes across, from left to right. A column goes down, from top to bottom."
        }
        GlossaryWord::Turns => {
            "You play, then the other side plays, then you again. Each go is a turn.\n\
             What you do on your turn is a move."
        }
        GlossaryWord::Multiples => {
            "The multiples of a number are its times table. The multiples of 4 are 4, 8, 12, 16 and so on."
        }
        GlossaryWord::Copying => {
            "To copy, or mirror, first leave two halves that are alike.\n\
             Then whatever the other side does in one half, you do in the other."
        }
        GlossaryWord::Safe => {
            "Safe means good to leave for the other side. Whatever they do next, you can still win."
        }
        GlossaryWord::Gap => {
            "The gap is how much bigger one pile is. The gap between 3 and 5 is 2."
        }
        GlossaryWord::FibonacciNumbers => {
            "Start with 1 and 2, and keep adding the last two numbers: 1, 2, 3, 5, 8, 13, 21.\n\
             Those are the Fibonacci numbers."
        }
    })
}
