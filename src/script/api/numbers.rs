//! Arithmetic of integers and nimbers, for scripts.

use rhai::{Array, Dynamic};

use super::builder::Api;
use crate::game::HeapSeries;
use crate::script::compiled::gcd;
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::solver::nim;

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

pub(super) fn register(api: &mut Api) {
    api.function("gcd", |a: i64, b: i64| -> RhaiResult<i64> {
        Ok(gcd(a, b).ok_or(Problem::Overflow)?)
    });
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
}
