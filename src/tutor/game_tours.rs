//! The tours of games other than Nim. Each opens with the rules, teaches one idea in small steps,
//! and ends with a game against Hard that the idea wins.

use super::course::Goal::{self, AnyMove, WinOut, WinningMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStage {
    KaylesRules,
    KaylesCopy,
    KaylesOddRow,
    KaylesEvenRow,
    KaylesGame,
    WythoffRules,
    WythoffFirstPair,
    WythoffPairs,
    WythoffGap,
    WythoffGame,
    ChompRules,
    ChompTwoRows,
    ChompMend,
    ChompArms,
    ChompGame,
    CramRules,
    CramOpposite,
    CramMiddle,
    CramGame,
    FibonacciRules,
    FibonacciNumbers,
    FibonacciParts,
    FibonacciGame,
    SubtractRules,
    SubtractFour,
    SubtractMultiples,
    SubtractOtherTakes,
    SubtractGame,
}

pub(super) type GameStep = (GameStage, &'static str, Goal);

pub(super) const KAYLES: &[GameStep] = &[
    (GameStage::KaylesRules, "kayles 5", AnyMove),
    (GameStage::KaylesCopy, "kayles 2 3", WinningMove),
    (GameStage::KaylesOddRow, "kayles 5", WinningMove),
    (GameStage::KaylesEvenRow, "kayles 8", WinningMove),
    (GameStage::KaylesGame, "kayles 9", WinOut),
];

pub(super) const WYTHOFF: &[GameStep] = &[
    (GameStage::WythoffRules, "wythoff 4 6", AnyMove),
    (GameStage::WythoffFirstPair, "wythoff 3 4", WinningMove),
    (GameStage::WythoffPairs, "wythoff 3 8", WinningMove),
    (GameStage::WythoffGap, "wythoff 6 8", WinningMove),
    (GameStage::WythoffGame, "wythoff 8 12", WinOut),
];

pub(super) const CHOMP: &[GameStep] = &[
    (GameStage::ChompRules, "chomp 3 3", AnyMove),
    (GameStage::ChompTwoRows, "chomp 4 4", WinningMove),
    (GameStage::ChompMend, "chomp 4 1", WinningMove),
    (GameStage::ChompArms, "chomp 4 1 1", WinningMove),
    (GameStage::ChompGame, "chomp 4 4 4 4", WinOut),
];

pub(super) const CRAM: &[GameStep] = &[
    (GameStage::CramRules, "cram 2x3", AnyMove),
    (GameStage::CramOpposite, "cram 0011/1111", WinningMove),
    (GameStage::CramMiddle, "cram 2x5", WinningMove),
    (GameStage::CramGame, "cram 2x7", WinOut),
];

pub(super) const FIBONACCI: &[GameStep] = &[
    (GameStage::FibonacciRules, "fibonacci 10", AnyMove),
    (GameStage::FibonacciNumbers, "fibonacci 7", WinningMove),
    (GameStage::FibonacciParts, "fibonacci 12", WinningMove),
    (GameStage::FibonacciGame, "fibonacci 20", WinOut),
];

pub(super) const SUBTRACT: &[GameStep] = &[
    (GameStage::SubtractRules, "subtract 1,2,3 10", AnyMove),
    (GameStage::SubtractFour, "subtract 1,2,3 6", WinningMove),
    (GameStage::SubtractMultiples, "subtract 1,2,3 15", WinningMove),
    (GameStage::SubtractOtherTakes, "subtract 1,3,4 11", WinningMove),
    (GameStage::SubtractGame, "subtract 1,2,3 21", WinOut),
];
