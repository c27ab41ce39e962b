//! Guided tours: short steps, each with a position and something to do.

use serde::{Deserialize, Serialize};

use super::course::{Course, Goal, Skill};
use super::game_tours::{self, GameStage, GameStep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Status,
    FirstMove,
    Mirror,
    NimSum,
    Balance,
    Endgame,
    BeatHard,
    Inspect,
    Options,
    LeaveZero,
    Build,
    ReadMex,
    FindMex,
    Game(GameStage),
}

/// A step's position is `None` where it carries on from the one before.
type Step = (Stage, Option<&'static str>, Goal);

/// The explorer's first example: three squares in the shape of an L.
pub const ELL: &str = "grid 1000/1100/0000/0000";

const NIM: &[Step] = &[
    (Stage::Status, Some("3 5 7"), Goal::Use(Skill::Status)),
    (Stage::FirstMove, Some("3 5 7"), Goal::AnyMove),
    (Stage::Mirror, Some("2 5"), Goal::WinningMove),
    (Stage::NimSum, Some("3 5 7"), Goal::Use(Skill::Explain)),
    (Stage::Balance, Some("1 4 6"), Goal::WinningMove),
    (Stage::Endgame, Some("1 1 5"), Goal::WinningMove),
    (Stage::BeatHard, Some("3 4 5"), Goal::WinOut),
];

const EXPLORER: &[Step] = &[
    (Stage::Inspect, Some(ELL), Goal::Use(Skill::Status)),
    (Stage::Options, Some(ELL), Goal::Use(Skill::Moves)),
    (Stage::LeaveZero, Some(ELL), Goal::WinningMove),
    (Stage::Build, Some(ELL), Goal::Use(Skill::Edit)),
    (Stage::ReadMex, None, Goal::Use(Skill::Explain)),
    (Stage::FindMex, None, Goal::Number(2)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tour {
    pub course: Course,
    index: usize,
    /// Has this step been put more simply already?
    pub is_simplified: bool,
}

/// Where a tour stands, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TourPlace {
    pub course: Course,
    /// From 1.
    pub step: usize,
    pub position: String,
}

impl TourPlace {
    /// `None` if the course has no such step.
    pub fn tour(&self) -> Option<Tour> {
        let tour = Tour { index: self.step.checked_sub(1)?, ..Tour::start(self.course) };
        (tour.index < tour.steps().len()).then_some(tour)
    }
}

impl Tour {
    pub fn start(course: Course) -> Self {
        Self { course, index: 0, is_simplified: false }
    }

    fn steps(self) -> Vec<Step> {
        let of_game = |steps: &[GameStep]| {
            steps
                .iter()
                .map(|&(stage, start, goal)| (Stage::Game(stage), Some(start), goal))
                .collect()
        };
        match self.course {
            Course::Nim => NIM.into(),
            Course::Explorer => EXPLORER.into(),
            Course::Kayles => of_game(game_tours::KAYLES),
            Course::Wythoff => of_game(game_tours::WYTHOFF),
            Course::Chomp => of_game(game_tours::CHOMP),
            Course::Cram => of_game(game_tours::CRAM),
            Course::Fibonacci => of_game(game_tours::FIBONACCI),
            Course::Subtract => of_game(game_tours::SUBTRACT),
        }
    }

    /// This step's number from 1, and how many there are.
    pub fn place(self) -> (usize, usize) {
        (self.index + 1, self.steps().len())
    }

    pub fn stage(self) -> Stage {
        self.steps()[self.index].0
    }

    pub fn position(self) -> Option<&'static str> {
        self.steps()[self.index].1
    }

    pub fn goal(self) -> Goal {
        self.steps()[self.index].2
    }

    pub fn next(self) -> Option<Self> {
        let index = self.index + 1;
        (index < self.steps().len()).then_some(Self { index, ..Self::start(self.course) })
    }
}
