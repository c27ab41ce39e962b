//! Octal, hexadecimal and subtraction games, Kayles and Dawson's chess among them.

use std::sync::Arc;

use super::error::{Fault, MoveError, NotationError};
use super::family::{Family, Run, StepKind, parse_piles};
use super::heap_code::{parse_code, parse_subtraction};
use super::heap_rule::{Base, Digit, HeapRule};
use super::piles::PileFamily;
use super::pins::{PinNumbers, PinRow};
use super::take::Take;
use super::uncompared::Uncompared;
use super::wanted::{Place, WantedStep, WantedTake};
use crate::text::split_word;

/// A heap rule under the name that it is written with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapGame {
    /// Such as `kayles` or `octal 0.16`.
    name: Arc<str>,
    pub rule: HeapRule,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps {
    pub game: HeapGame,
    pub piles: Vec<u64>,
    /// Only Kayles has these, and only while it is played or explored.
    pins: Uncompared<Option<PinNumbers>>,
}

impl Heaps {
    fn new(game: HeapGame, piles: Vec<u64>) -> Self {
        Self { game, piles, pins: Uncompared(None) }
    }

    pub(super) fn number_pins(&mut self) {
        if self.name() == "kayles" {
            self.pins.0 = PinNumbers::new(&self.piles);
        }
    }

    /// Is this the name of a game that is followed by its code?
    pub fn takes_code(name: &str) -> bool {
        name.eq_ignore_ascii_case("octal") || name.eq_ignore_ascii_case("hex")
    }

    /// Could this name, before this text, be a script's? A script may be called `hex`, so that name
    /// means a hexadecimal game only if the next word has a point, as every code does.
    pub(super) fn may_name_script(name: &str, text: &str) -> bool {
        name == "hex" && !split_word(text).0.contains('.')
    }

    fn take(&self, request: WantedTake) -> Result<Take, MoveError> {
        let (index, has) = request.locate(&self.piles)?;
        let (WantedTake { pile, count, .. }, rule) = (request, &self.game.rule);
        let digit = rule.digit(count);
        if digit == Digit::BARRED {
            return Err(MoveError::CountNotAllowed { pile, count, rule: rule.clone() });
        }
        let cut = request.cut(has)?;
        if !digit.leaves(cut.heaps().len()) {
            return Err(MoveError::CannotLeave { pile, count, digit });
        }
        if !digit.allows(&cut) {
            return Err(MoveError::EqualHeaps { pile });
        }
        Ok(Take::cut(index, cut).at_front(self.pins.0.is_some() && request.place == Place::At(1)))
    }
}

impl Family for Heaps {
    type Game = HeapGame;
    type Step = Take;

    const NAMES: &[&str] = &["kayles", "dawson", "octal", "hex", "subtract"];

    fn parse_game<'a>(name: &str, text: &'a str) -> Result<(HeapGame, &'a str), NotationError> {
        let coded =
            |code, base| parse_code(code, base).map_err(|error| NotationError::Code(base, error));
        let (rule, name, rest) = match name {
            "kayles" => (coded("0.77", Base::Octal)?.0, name.into(), text),
            "dawson" => (coded("0.137", Base::Octal)?.0, name.into(), text),
            "octal" | "hex" => {
                let (code, rest) = split_word(text);
                let (rule, code) =
                    coded(code, if name == "hex" { Base::Hexadecimal } else { Base::Octal })?;
                (rule, format!("{name} {code}"), rest)
            }
            _ => {
                let (rule, takes, rest) = parse_subtraction(text)?;
                (rule, format!("{name} {takes}"), rest)
            }
        };
        Ok((HeapGame { name: name.into(), rule }, rest))
    }

    fn parse(game: HeapGame, text: &str) -> Result<Self, NotationError> {
        parse_piles(&game.name, text).map(|piles| Self::new(game, piles))
    }

    fn usual_start(game: &HeapGame) -> Result<Option<Self>, Fault> {
        Ok(Self::one_heap(game, game.rule.usual_heap()))
    }

    fn one_heap(game: &HeapGame, size: u64) -> Option<Self> {
        Some(Self::new(game.clone(), vec![size]))
    }

    fn name(&self) -> &str {
        &self.game.name
    }

    /// By pile, then in the rule's own order, with mirror images once.
    fn runs(&self) -> Result<impl Iterator<Item = Run<Take>> + Clone, Fault> {
        Ok(self.piles.iter().enumerate().flat_map(|(pile, &has)| {
            let runs = self.game.rule.runs(has);
            runs.map(move |(first, len)| Run { first: Take::cut(pile, first), len })
        }))
    }

    fn along_run(&self, first: &Take, index: u128) -> Take {
        Take::cut(first.pile, self.game.rule.along_run(first.as_cut(), index))
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<Take, MoveError> {
        self.take(wanted.as_take().ok_or(Take::EXPECTED)?)
    }

    fn check(&self, take: &Take) -> Result<Take, MoveError> {
        Ok(self.take((*take).into())?.at_front(self.pins.0.is_some() && take.is_from_front()))
    }

    fn play(&mut self, take: &Take) -> Vec<Self> {
        take.apply(&mut self.piles);
        self.pins.0.iter_mut().for_each(|pins| pins.play(*take));
        Vec::new()
    }

    fn unplay(&mut self, take: &Take) -> usize {
        take.revert(&mut self.piles);
        self.pins.0.iter_mut().for_each(|pins| pins.unplay(*take));
        0
    }
}

impl PileFamily for Heaps {
    fn sizes(&self) -> &[u64] {
        &self.piles
    }

    fn with_sizes(&self, piles: Vec<u64>) -> Self {
        Self::new(self.game.clone(), piles)
    }

    fn pins(&self) -> Option<PinRow<'_>> {
        Some(PinRow { numbers: self.pins.0.as_ref()?, piles: &self.piles })
    }

    fn rule(&self) -> Option<&HeapRule> {
        Some(&self.game.rule)
    }
}
