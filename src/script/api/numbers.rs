//! Arithmetic of integers and nimbers, for scripts.

use rhai::{Array, Dynamic};

use super::builder::Api;
use crate::game::HeapSeries;
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::solver::nim;
use crate::text::{fold, split_word};

pub(super) fn natural(value: &Dynamic) -> Result<u64, Problem> {
    let number = value.as_int().ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Problem::wrong(Wanted::Natural, value))
}

pub(super) fn naturals(values: &Array) -> Result<Vec<u64>, Problem> {
    values.iter().map(natural).collect()
}

/// A heap game with nothing after it.
pub(super) fn heap_series(game: &str) -> RhaiResult<HeapSeries> {
    let host = guard::host()?;
    let (series, rest) = HeapSeries::parse(game, &*host).map_err(Problem::from)?;
    if rest.is_empty() { Ok(series) } else { Err(Problem::AfterGame(rest).into()) }
}

/// The same, for a function that knows only normal play.
pub(super) fn normal_series(game: &str, function: &'static str) -> RhaiResult<HeapSeries> {
    let game = fold(game);
    match split_word(&game) {
        ("misere", _) => Err(Problem::NormalOnly(function).into()),
        ("normal", game) => heap_series(game),
        _ => heap_series(&game),
    }
}

/// Conway's product of two nimbers of `bits` bits, a power of two. With F the Fermat power at the
/// halfway bit, F times a smaller nimber is the ordinary product, and F squared is F plus F / 2.
fn product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let halves = |n: u64| (n >> half, n & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = product(a_low, b_low, half);
    let high = product(product(a_high, b_high, half), 1 << (half - 1), half);
    let mixed = product(a_high ^ a_low, b_high ^ b_low, half);
    ((mixed ^ low) << half) ^ high ^ low
}

fn gcd(a: i64, b: i64) -> RhaiResult<i64> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    Ok(a.try_into().map_err(|_| Problem::Overflow)?)
}

pub(super) fn register(api: &mut Api) {
    api.function("gcd", gcd);
    api.function("count_ones", |number: i64| i64::from(number.count_ones()));
    api.function("trailing_zeros", |number: i64| i64::from(number.trailing_zeros()));
    api.function("nim_sum", |values: &mut Array| -> RhaiResult<i64> {
        Ok(nim::sum(&naturals(values)?) as i64)
    });
    api.function("nim_product", |a: i64, b: i64| -> RhaiResult<i64> {
        let product = product(natural(&a.into())?, natural(&b.into())?, 64);
        Ok(product.try_into().map_err(|_| Problem::ProductTooLarge)?)
    });
    api.function("mex", |values: &mut Array| -> RhaiResult<i64> {
        Ok(nim::mex(naturals(values)?) as i64)
    });
    api.function("sequence", |game: &str, last: i64| -> RhaiResult<Array> {
        let last = natural(&last.into())?;
        guard::reserve((last + 1).saturating_mul(size_of::<Dynamic>() as u64))?;
        let series = normal_series(game, "sequence")?;
        let nimbers = guard::solve(|solver| solver.sequence(&series, last))?;
        Ok(nimbers.into_iter().map(|nimber| Dynamic::from_int(nimber.0 as i64)).collect())
    });
}
