//! The registry of families, and one part of a sum in any of them.

use std::fmt;

use derive_more::{Display, From};

use super::board::{Board, Removal};
use super::braces::{GameTree, SumTerm};
use super::error::{Fault, MoveError, NotationError};
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::{Family, Run, StepKind, total};
use super::game_tree::ToOption;
use super::graph_family::{GraphMove, GraphTarget};
use super::graph_part::GraphPart;
use super::heap_rule::HeapRule;
use super::heaps::Heaps;
use super::nim::Nim;
use super::piles::PileFamily;
use super::pins::PinRow;
use super::scripted::{Become, Scripted, magnitude};
use super::scripted_rules::{Registry, ScriptedGame, State};
use super::shape::{BoardKind, Shape, Square};
use super::take::Take;
use super::wanted::{Place, WantedStep, WantedTake, write_state};

/// Makes the enums that hold any family or step, and the macros that look inside them. `$d` is a
/// dollar sign, for those inner macros.
macro_rules! register {
    ($d:tt families: $($family:ident),*; steps: $($step:ident),*) => {
        /// One game of a sum.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, From)]
        pub enum Part { $($family($family)),* }

        /// A game with no position yet, such as `kayles` or `octal 0.16`.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Ruleset { $($family(<$family as Family>::Game)),* }

        /// A move within one part, with all that is needed to word it and to take it back.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, From, Display)]
        pub enum Step { $($step($step)),* }

        /// Evaluates an expression with a part's own family. It compiles only if every family
        /// has the methods that it calls, so no family can be left out.
        macro_rules! with_family {
            ($d part:expr, $d inner:ident => $d body:expr) => {
                match $d part { $($crate::game::Part::$family($d inner) => $d body),* }
            };
        }

        /// Evaluates an expression with a step's own kind.
        macro_rules! with_step {
            ($d step:expr, $d inner:ident => $d body:expr) => {
                match $d step { $($crate::game::Step::$step($d inner) => $d body),* }
            };
        }

        /// An array of one associated constant, from every family.
        macro_rules! every_family {
            ($d interface:ident::$d constant:ident) => { [$(<$crate::game::$family as $d interface>::$d constant),*] };
        }

        pub(crate) use {every_family, with_family, with_step};

        $(impl InStep for $step {
            fn find(step: &Step) -> Result<&Self, MoveError> {
                if let Step::$step(own) = step { Ok(own) } else { Err(Self::EXPECTED) }
            }
        })*

        impl Ruleset {
            fn parse_native<'a>(name: &str, text: &'a str) -> Option<Parsed<'a>> {
                $(if $family::NAMES.contains(&name) {
                    let parsed = $family::parse_game(name, text);
                    return Some(parsed.map(|(game, rest)| (Self::$family(game), rest)));
                })*
                None
            }

            /// A part, from the text that follows this game.
            pub fn part(self, text: &str) -> Result<Part, NotationError> {
                match self { $(Self::$family(game) => $family::parse(game, text).map(Part::from)),* }
            }

            /// A position of a good size for a first game, if there is one.
            pub fn usual_start(&self) -> Result<Option<Part>, Fault> {
                match self { $(Self::$family(game) => Ok($family::usual_start(game)?.map(Part::from))),* }
            }

            /// What two numbers stand for in this game.
            pub(super) fn axes(&self) -> Result<Axes, Fault> {
                match self { $(Self::$family(game) => $family::axes(game)),* }
            }

            /// A lone heap, if one number makes a position of this game.
            pub fn one_heap(&self, size: u64) -> Option<Part> {
                match self { $(Self::$family(game) => $family::one_heap(game, size).map(Part::from)),* }
            }
        }
    };
}

register! { $ families: Nim, Board, Heaps, Scripted, GraphPart, GameTree; steps: Take, Removal, Become, GraphMove, ToOption }

/// Methods that pass a question on to a part's own family.
macro_rules! forward {
    ($($visibility:vis fn $name:ident(&self) $(-> $answer:ty)?;)*) => {
        $($visibility fn $name(&self) $(-> $answer)? { with_family!(self, own => own.$name()) })*
    };
}

/// A game, and the text after it.
type Parsed<'a> = Result<(Ruleset, &'a str), NotationError>;

/// A kind of step that can be found inside a [`Step`].
trait InStep: StepKind {
    fn find(step: &Step) -> Result<&Self, MoveError>;
}

/// Moves from elsewhere go through `check` first, so any other kind here is a bug.
fn legal<S: InStep>(step: &Step) -> &S {
    S::find(step).expect("a move is played only in the position that it came from")
}

impl Ruleset {
    /// What numbers mean with no name before them.
    pub(super) const BARE_NUMBERS: Self = Self::Nim(());
    /// What a size or rows mean with no name before them.
    pub(super) const BARE_BOARD: Self = Self::Board(BoardKind::Grid);

    /// The names of the games that need no script.
    pub fn native_names() -> impl Iterator<Item = &'static str> {
        every_family!(Family::NAMES).into_iter().flatten().copied()
    }

    /// Could this native name, before this text, be a script's?
    pub(super) fn may_name_script(name: &str, text: &str) -> bool {
        Heaps::may_name_script(name, text) || GraphPart::may_name_script(name, text)
    }

    /// As `part`, but a graph may come from one of the registry's files.
    pub(super) fn part_from(self, text: &str, games: &dyn Registry) -> Result<Part, NotationError> {
        match self {
            Self::GraphPart(game) => Ok(GraphPart::read(game, text, games.files())?.into()),
            Self::Nim(_)
            | Self::Board(_)
            | Self::Heaps(_)
            | Self::Scripted(_)
            | Self::GameTree(_) => self.part(text),
        }
    }

    /// `None` if no game has this name.
    pub(super) fn parse<'a>(name: &str, text: &'a str, games: &dyn Registry) -> Option<Parsed<'a>> {
        let is_script = Self::may_name_script(name, text) && games.find(name).is_some();
        Self::parse_native(name, text).filter(|_| !is_script).or_else(|| {
            let game = games.find(name)?.map_err(NotationError::Fault);
            Some(game.map(|game| (Self::Scripted(game), text)))
        })
    }
}

/// The runs of one part, which can be gone through many times.
pub(super) trait RunList {
    fn runs(&self) -> Box<dyn Iterator<Item = Run<Step>> + '_>;
}

impl<S: Into<Step>, I: Iterator<Item = Run<S>> + Clone> RunList for I {
    fn runs(&self) -> Box<dyn Iterator<Item = Run<Step>> + '_> {
        Box::new(self.clone().map(|run| Run { first: run.first.into(), len: run.len }))
    }
}

impl Part {
    pub fn nim(piles: Vec<u64>) -> Self {
        Nim(piles).into()
    }

    pub fn of_board(kind: BoardKind, shape: Shape) -> Self {
        Board { kind, shape }.into()
    }

    pub(super) fn of_term(term: &SumTerm) -> Self {
        match term {
            SumTerm::Pile(size) => Self::nim(vec![*size]),
            SumTerm::Tree(tree) => tree.clone().into(),
        }
    }

    // `Family` and `Facts` say what each of these means.
    forward! {
        pub fn name(&self) -> &str;
        pub fn as_tree(&self) -> Option<&GameTree>;
        pub fn contents(&self) -> Contents<'_>;
        pub fn appearance(&self) -> Appearance<'_>;
        pub fn script(&self) -> Option<&ScriptedGame>;
        pub fn is_symmetric(&self) -> bool;
        pub fn may_repeat(&self) -> bool;
        pub(super) fn lay_out(&self);
        pub fn heap_rule(&self) -> Option<&HeapRule>;
        pub(super) fn may_be_split_off(&self) -> bool;
    }

    /// Roughly how much is left to play with.
    pub fn size(&self) -> u128 {
        match self.contents() {
            Contents::Piles(piles) => total(piles),
            Contents::Board(_, shape) => shape.count().into(),
            Contents::State(state) => magnitude(state),
            Contents::Graph(graph) => graph.size() as u128,
        }
    }

    /// Roughly the work of making a move in it, where one pile counts as 1.
    pub(super) fn bulk(&self) -> usize {
        self.appearance().graph().map_or(self.width(), |graph| graph.size().max(1))
    }

    /// Its piles, if any number may be taken from each.
    pub(super) fn nim_piles(&self) -> Option<&[u64]> {
        match self.contents() {
            Contents::Piles(piles) => self.heap_rule().is_none().then_some(piles),
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => None,
        }
    }

    pub fn with_one_heap(&self, size: u64) -> Option<Self> {
        with_family!(self, part => part.with_one_heap(size).map(Self::from))
    }

    /// Other piles of the same game. A board or a state stays as it is.
    pub fn with_piles(&self, sizes: Vec<u64>) -> Self {
        match self {
            Self::Nim(nim) => nim.with_sizes(sizes).into(),
            Self::Heaps(heaps) => heaps.with_sizes(sizes).into(),
            Self::Board(_) | Self::Scripted(_) | Self::GraphPart(_) | Self::GameTree(_) => {
                self.clone()
            }
        }
    }

    /// Its piles as one row of pins, if those have been numbered.
    pub fn pins(&self) -> Option<PinRow<'_>> {
        match self {
            Self::Heaps(heaps) => heaps.pins(),
            Self::Nim(_)
            | Self::Board(_)
            | Self::Scripted(_)
            | Self::GraphPart(_)
            | Self::GameTree(_) => None,
        }
    }

    pub(super) fn number_pins(&mut self) {
        match self {
            Self::Heaps(heaps) => heaps.number_pins(),
            Self::Nim(_)
            | Self::Board(_)
            | Self::Scripted(_)
            | Self::GraphPart(_)
            | Self::GameTree(_) => {}
        }
    }

    /// One of its steps, with the numbers of any pins that it knocks down.
    pub(super) fn with_pin_numbers(&self, step: Step) -> Step {
        let numbered = self.pins().and_then(|row| {
            let take = step.take()?;
            Some(take.with_first_pin(*row.pile(take.pile)?.start()))
        });
        numbered.map_or(step, Step::from)
    }

    /// `lasker 3 5` as `lasker 3 + lasker 5`. Any other part stays whole.
    pub(super) fn into_heaps(self) -> Vec<Self> {
        match &self {
            Self::Scripted(part) if part.game.is_of_heaps() && part.state.len() > 1 => {
                part.state.iter().map(|&heap| part.with_state(vec![heap]).into()).collect()
            }
            Self::Scripted(_)
            | Self::Nim(_)
            | Self::Board(_)
            | Self::Heaps(_)
            | Self::GraphPart(_)
            | Self::GameTree(_) => vec![self],
        }
    }

    pub(super) fn outline(&self) {
        match self {
            Self::Scripted(scripted) => scripted.find_outline(false),
            Self::Nim(_)
            | Self::Board(_)
            | Self::Heaps(_)
            | Self::GraphPart(_)
            | Self::GameTree(_) => {}
        }
    }

    /// A pile of a good size for a first game.
    pub fn usual_heap(&self) -> u64 {
        self.heap_rule().map_or(9, HeapRule::usual_heap)
    }

    pub fn without_spent(&self) -> Self {
        with_family!(self, part => part.without_spent().into())
    }

    /// How many piles it has, or 1 for a board or a state.
    pub fn width(&self) -> usize {
        match self.contents() {
            Contents::Piles(piles) => piles.len(),
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => 1,
        }
    }

    /// One of the `width` piles as a part of its own, or the whole of a board or a state.
    pub fn pile_alone(&self, index: usize) -> Self {
        let pile = match self.contents() {
            Contents::Piles(piles) => self.with_one_heap(piles[index]),
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => None,
        };
        pile.unwrap_or_else(|| self.clone())
    }

    /// As someone would type it: a full board by its size, and not its rows.
    pub(super) fn as_example(&self) -> String {
        with_family!(self, part => part.as_size()).unwrap_or_else(|| self.to_string())
    }

    /// The most piles that one take can leave in place of its own.
    pub fn most_piles_left(&self) -> u64 {
        self.heap_rule().map_or(1, |rule| rule.digits().most_heaps_left())
    }

    pub fn piles_split(&self) -> bool {
        self.most_piles_left() > 1
    }

    pub fn has_move(&self) -> Result<bool, Fault> {
        with_family!(self, part => Ok(part.runs()?.next().is_some()))
    }

    pub(super) fn run_list(&self) -> Result<Box<dyn RunList + '_>, Fault> {
        with_family!(self, part => Ok(Box::new(part.runs()?)))
    }

    /// The step this far along the run that starts at `first`.
    pub(super) fn along_run(&self, first: &Step, index: u128) -> Step {
        with_family!(self, part => part.along_run(legal(first), index).into())
    }

    pub fn find_step(&self, wanted: &WantedStep) -> Result<Step, MoveError> {
        with_family!(self, part => part.find_step(wanted).map(Step::from))
    }

    pub fn described_steps(&self, numbers: &[u64]) -> Result<Vec<Step>, Fault> {
        with_family!(self, part => Ok(part.described_steps(numbers)?.into_iter().map(Step::from).collect()))
    }

    pub(super) fn check(&self, step: &Step) -> Result<Step, MoveError> {
        with_family!(self, part => part.check(InStep::find(step)?).map(Step::from))
    }

    /// The step that takes from the end of a pile, counted from 1.
    pub(super) fn take(&self, pile: u64, count: u64) -> Result<Step, MoveError> {
        match self.contents() {
            Contents::Piles(piles) => {
                _ = WantedTake { pile, count, place: Place::End }.locate(piles)?
            }
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => {}
        }
        // Checking a take works out for itself what is left.
        self.check(&Take::end(pile.saturating_sub(1) as usize, count, count).into())
    }

    /// Gives the parts that split off. A part that becomes nothing keeps its place, and so every
    /// later part's number, as an empty Nim pile.
    pub(super) fn play(&mut self, step: &Step) -> Vec<Self> {
        if step.vanishing().is_some() {
            *self = Self::nim(vec![0]);
            return Vec::new();
        }
        if let Some(chosen) = step.to_option() {
            let mut left: Vec<_> = chosen.option().terms().iter().map(Self::of_term).collect();
            *self = left.remove(0);
            return left;
        }
        with_family!(self, part => part.play(legal(step)).into_iter().map(Self::from).collect())
    }

    /// Says how many parts the step had split off.
    pub(super) fn unplay(&mut self, step: &Step) -> usize {
        if let Some(vanished) = step.vanishing() {
            *self = vanished.clone().into();
            return 0;
        }
        if let Some(chosen) = step.to_option() {
            *self = chosen.from.clone().into();
            return chosen.option().terms().len() - 1;
        }
        with_family!(self, part => part.unplay(legal(step)))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(tree) = self.as_tree() {
            return f.write_str(tree.text());
        }
        f.write_str(self.name())?;
        match self.contents() {
            Contents::Piles(piles) => piles.iter().try_for_each(|pile| write!(f, " {pile}")),
            Contents::Board(_, shape) => write!(f, " {shape}"),
            Contents::State(state) => write_state(f, state),
            Contents::Graph(graph) => write!(f, " {graph}"),
        }
    }
}

impl Step {
    /// How much it removes, and how much it leaves where it was made.
    pub fn taken_and_left(&self) -> (i128, u64) {
        with_step!(self, step => step.taken_and_left())
    }

    /// What it takes from a pile.
    pub fn take(&self) -> Option<Take> {
        match self {
            Self::Take(take) => Some(*take),
            Self::Removal(_) | Self::Become(_) | Self::GraphMove(_) | Self::ToOption(_) => None,
        }
    }

    /// The vertex or the edge that it chooses.
    pub fn graph_target(&self) -> Option<GraphTarget> {
        match self {
            Self::GraphMove(step) => Some(step.target),
            Self::Take(_) | Self::Removal(_) | Self::Become(_) | Self::ToOption(_) => None,
        }
    }

    /// The squares that it removes from a board.
    pub fn removed_squares(&self) -> Vec<Square> {
        match self {
            Self::Removal(removal) => removal.squares().collect(),
            Self::Take(_) | Self::Become(_) | Self::GraphMove(_) | Self::ToOption(_) => Vec::new(),
        }
    }

    /// The squares that a player would point at to make it.
    pub fn touched_squares(&self) -> Vec<Square> {
        self.scripted().map_or_else(|| self.removed_squares(), |step| step.said().squares.clone())
    }

    /// The piles that it leaves, where its script has them and it has been described.
    pub fn piles_left(&self) -> Option<&[u64]> {
        self.scripted()?.said().piles_left.as_deref()
    }

    /// The states that it leaves in place of its part.
    pub fn states_left(&self) -> Option<&[State]> {
        Some(&self.scripted()?.to)
    }

    /// Its game's own words for it, once it has been described.
    pub fn description(&self) -> Option<&str> {
        self.scripted()?.said().description.as_deref()
    }

    pub(super) fn with_short_form(self) -> Self {
        with_step!(self, step => step.with_short_form().into())
    }

    pub(super) fn described(self) -> Result<Self, Fault> {
        with_step!(self, step => step.described().map(Self::from))
    }

    /// The part that the step leaves nothing of.
    fn vanishing(&self) -> Option<&Scripted> {
        self.scripted().filter(|step| step.to.is_empty()).map(|step| &step.from)
    }

    fn scripted(&self) -> Option<&Become> {
        match self {
            Self::Become(step) => Some(step),
            Self::Take(_) | Self::Removal(_) | Self::GraphMove(_) | Self::ToOption(_) => None,
        }
    }

    fn to_option(&self) -> Option<&ToOption> {
        match self {
            Self::ToOption(step) => Some(step),
            Self::Take(_) | Self::Removal(_) | Self::Become(_) | Self::GraphMove(_) => None,
        }
    }
}
