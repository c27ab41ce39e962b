//! Checks in front of those of rhai's functions that can allocate without bound in one step.

use std::any::TypeId;
use std::sync::{Arc, LazyLock};

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Blob, Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext,
    RhaiFunc,
};

use super::allocator::clone_bytes;
use super::error::Problem;
use super::guard;

/// rhai's own functions. Building them is nearly all the cost of an engine, so they are shared.
pub(super) static STANDARD: LazyLock<Arc<Module>> =
    LazyLock::new(|| StandardPackage::new().as_shared_module());

/// An engine with rhai's own versions, which are called once the check has passed.
static UNCHECKED: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.clone());
    engine
});

/// The bytes that a call would allocate, or `None` if it would never end.
type Cost = fn(&[&mut Dynamic]) -> Option<u64>;

const SLOT: u64 = size_of::<Dynamic>() as u64;
/// A short string in an array.
const PIECE: u64 = SLOT + 48;

pub(super) fn register(module: &mut Module) {
    let (int, any) = (TypeId::of::<i64>(), TypeId::of::<Dynamic>());
    let (string, letter) = (TypeId::of::<ImmutableString>(), TypeId::of::<char>());
    let mut check = |name, types: &[TypeId], cost| check(module, name, types, cost);
    check("blob", &[int], |args| Some(count(args[0])));
    check("blob", &[int, int], |args| Some(count(args[0])));
    check("pad", &[TypeId::of::<Blob>(), int, int], |args| Some(count(args[1])));
    check("pad", &[TypeId::of::<Array>(), int, any], pad_array);
    check("to_array", &[TypeId::of::<Blob>()], |args| {
        Some(args[0].as_blob_ref().map_or(0, |blob| blob.len() as u64 * SLOT))
    });
    check("to_chars", &[string], |args| Some(text(args[0]).len() as u64 * SLOT));
    check("split", &[string], |args| Some(text(args[0]).split_whitespace().count() as u64 * PIECE));
    for piece in [string, letter] {
        check("pad", &[string, int, piece], pad_string);
        check("replace", &[string, piece, string], replace);
        check("replace", &[string, piece, letter], replace);
        for name in ["split", "split_rev"] {
            check(name, &[string, piece], |args| Some(matches(args) * PIECE));
            check(name, &[string, piece, int], |args| {
                Some(matches(args).min(count(args[2])) * PIECE)
            });
        }
    }
}

fn check(module: &mut Module, name: &'static str, types: &[TypeId], cost: Cost) {
    let call = move |_: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        let bytes = cost(args).ok_or(Problem::EmptyPadding)?;
        guard::reserve(bytes)?;
        let global = UNCHECKED.new_global_runtime_state();
        NativeCallContext::from((&*UNCHECKED, name, None, &global, rhai::Position::NONE))
            .call_native_fn_raw(name, true, args)
    };
    let is_pure = !matches!(name, "pad" | "replace");
    let function =
        RhaiFunc::Method { func: Arc::new(call), has_context: false, is_pure, is_volatile: false };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

fn count(value: &Dynamic) -> u64 {
    value.as_int().map_or(0, |count| count.max(0).unsigned_abs())
}

fn text(value: &Dynamic) -> ImmutableString {
    value.clone().into_immutable_string().unwrap_or_else(|_| value.to_string().into())
}

fn matches(args: &[&mut Dynamic]) -> u64 {
    text(args[0]).matches(text(args[1]).as_str()).count() as u64
}

fn replace(args: &[&mut Dynamic]) -> Option<u64> {
    let added = matches(args).saturating_mul(text(args[2]).len() as u64);
    Some(added.saturating_add(text(args[0]).len() as u64))
}

/// rhai would pad for ever with an empty string.
fn pad_string(args: &[&mut Dynamic]) -> Option<u64> {
    let widest = text(args[2]).chars().map(char::len_utf8).max()?;
    Some(count(args[1]).saturating_mul(widest as u64))
}

fn pad_array(args: &[&mut Dynamic]) -> Option<u64> {
    let length = args[0].as_array_ref().map_or(0, |array| array.len());
    let each = SLOT + clone_bytes(&*args[2]).unsigned_abs() as u64;
    Some(count(args[1]).saturating_sub(length as u64).saturating_mul(each))
}
