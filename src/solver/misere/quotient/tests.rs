//! The builder against a plain search, on random games whose moves leave up to three pieces.

use std::collections::{BTreeSet, HashMap};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::builder::{Generators, QuotientBuilder};
use super::{Allowance, Effort, Element, Presentation, Unfinished};
use crate::solver::{Control, Halt};

const MEMORY: u64 = 64 << 20;
const ALLOWANCE: Allowance = Allowance { steps: 3_000_000, copies: 24 };

/// For each generator its options, each a sum of earlier generators.
#[derive(Clone, Debug)]
struct Games(Vec<Vec<Vec<u32>>>);

impl Generators for Games {
    fn options(&self, generator: usize, mut visit: impl FnMut(&[u32])) {
        self.0[generator].iter().for_each(|sum| visit(sum));
    }
}

impl Games {
    fn misere_nimber(&self, mut sum: Vec<u32>, known: &mut HashMap<Vec<u32>, u8>) -> u8 {
        sum.retain(|&game| !self.0[game as usize].is_empty());
        sum.sort_unstable();
        if let Some(&value) = known.get(&sum) {
            return value;
        }
        let mut values = BTreeSet::new();
        for (index, &game) in sum.iter().enumerate() {
            for option in &self.0[game as usize] {
                values.insert(
                    self.misere_nimber([&sum[..index], option, &sum[index + 1..]].concat(), known),
                );
            }
        }
        let value = if sum.is_empty() { 1 } else { (0..).find(|v| !values.contains(v)).unwrap() };
        known.insert(sum, value);
        value
    }

    /// As many of the generators as have a small finite quotient.
    fn build(&self, cap: u8) -> QuotientBuilder {
        let (control, mut builder) = (Control::default(), QuotientBuilder::new(cap));
        let effort = &mut Effort::new(&control, MEMORY, ALLOWANCE);
        while builder.elements().len() < self.0.len() && builder.add(self, effort).is_ok() {}
        builder
    }
}

fn games() -> impl Strategy<Value = Games> {
    let length = prop_oneof![1 => Just(0), 5 => Just(1), 2 => Just(2), 1 => Just(3)];
    let option = length.prop_flat_map(|length| vec(any::<u32>(), length));
    vec(vec(option, 1..5), 3..11).prop_map(|raw| {
        let earlier = |(game, options): (u32, Vec<Vec<u32>>)| {
            options.iter().map(|sum| sum.iter().map(|piece| piece % game).collect()).collect()
        };
        Games([Vec::new()].into_iter().chain((1..).zip(raw).map(earlier)).collect())
    })
}

fn kayles(last: u32) -> Games {
    let options = |heap: u32| {
        let rests = [1, 2].into_iter().filter_map(|take| heap.checked_sub(take));
        rests.flat_map(|rest| (0..=rest / 2).map(move |left| vec![left, rest - left])).collect()
    };
    Games((0..=last).map(options).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn values_agree_with_a_plain_search(
        games in games(),
        cap in prop::sample::select(vec![1, 4, 6, 255]),
        sums in vec(vec(any::<u32>(), 0..6), 12),
    ) {
        let (builder, mut known) = (games.build(cap), HashMap::new());
        let (monoid, elements) = (builder.monoid(), builder.elements());
        for sum in sums {
            let sum: Vec<_> = sum.iter().map(|game| game % elements.len() as u32).collect();
            let element = monoid.product_of(sum.iter().map(|&game| elements[game as usize]));
            prop_assert_eq!(monoid.value(element), games.misere_nimber(sum, &mut known).min(cap));
        }
    }

    #[test]
    fn outcomes_tell_every_two_elements_apart(games in games()) {
        let builder = games.build(super::OUTCOME_CAP);
        let monoid = builder.monoid();
        let lost_with = |element| -> Vec<_> {
            monoid.products(element as Element).into_iter().map(|product| monoid.value(product) == 0).collect()
        };
        prop_assert_eq!((0..monoid.order()).map(lost_with).collect::<BTreeSet<_>>().len(), monoid.order());
    }

    #[test]
    fn relations_rewrite_any_product_to_its_name(games in games(), picks in vec(any::<usize>(), 0..12)) {
        let builder = games.build(super::OUTCOME_CAP);
        let factors: Vec<_> = builder.monoid().factor_tables().collect();
        let Presentation { names, relations } = Presentation::of(builder.monoid());
        let mut product: Vec<_> = picks.iter().map(|pick| pick % factors.len()).collect();
        let element = product.iter().fold(0, |element, &factor| factors[factor][usize::from(element)]);
        let rewrite = |product: &[usize], (from, to): &(Vec<usize>, Element)| {
            let mut rest = product.to_vec();
            for factor in from {
                rest.swap_remove(rest.iter().position(|own| own == factor)?);
            }
            Some([&rest[..], &names[usize::from(*to)]].concat())
        };
        while let Some(next) = relations.iter().find_map(|relation| rewrite(&product, relation)) {
            product = next;
        }
        product.sort_unstable();
        prop_assert_eq!(&product, &names[usize::from(element)]);
    }
}

#[test]
fn interrupted_work_goes_on_to_the_same_quotient() {
    let (games, control) = (kayles(60), Control::default());
    let (mut builder, mut interruptions) = (QuotientBuilder::new(4), 0);
    while builder.elements().len() < games.0.len() {
        let steps = 500 + 20 * interruptions;
        let added = builder
            .add(&games, &mut Effort::new(&control, MEMORY, Allowance { steps, copies: 24 }));
        assert!(matches!(added, Ok(()) | Err(Unfinished::OutOfSteps)));
        interruptions += u64::from(added.is_err());
    }
    assert!(interruptions > 50, "{interruptions}");
    let whole = games.build(4);
    assert_eq!(
        (builder.elements(), builder.monoid().values()),
        (whole.elements(), whole.monoid().values())
    );
}

#[test]
fn each_limit_stops_the_work_and_leaves_the_quotient_so_far() {
    let (games, control) = (kayles(30), Control::default());
    let attempt = |cap, memory| {
        let mut builder = QuotientBuilder::new(cap);
        let effort = &mut Effort::new(&control, memory, ALLOWANCE);
        let result = (0..=30).try_for_each(|_| builder.add(&games, effort));
        assert!(builder.memory() <= memory);
        (result, builder.elements().len())
    };
    assert_eq!(attempt(4, MEMORY), (Ok(()), 31));
    assert_eq!(attempt(255, MEMORY), (Err(Unfinished::NoRepeat), 20));
    assert_eq!(attempt(4, 100_000).0, Err(Halt::OutOfMemory { needed: None }.into()));
    control.stop();
    assert_eq!(attempt(4, MEMORY), (Err(Halt::Stopped.into()), 0));
}
