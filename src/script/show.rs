//! Arrays and maps as text. rhai's own functions go on writing after a limit is passed, and the
//! text can be far larger than the value: an array may hold one long string many times.

use rhai::{Array, Blob, Dynamic, FnPtr, FuncRegistration, Map, Module, NativeCallContext};
use serde_json::Value;

use super::error::{Problem, RhaiResult};
use super::{guard, names, output};

pub(super) fn register(module: &mut Module) {
    for name in ["print", "debug", "to_string", "to_debug"] {
        let array = |context: NativeCallContext, array: &mut Array| {
            format!("[{}]", list(&context, array.iter_mut().map(|item| (None, item))))
        };
        let map = |context: NativeCallContext, map: &mut Map| {
            let fields = map.iter_mut().map(|(name, item)| (Some(name.as_str()), item));
            format!("#{{{}}}", list(&context, fields))
        };
        FuncRegistration::new(name).set_into_module(module, array);
        FuncRegistration::new(name).set_into_module(module, map);
        let function = |function: &mut FnPtr| names::plain(&function.to_string()).into_owned();
        FuncRegistration::new(name).set_into_module(module, function);
    }
    let to_json = |map: &mut Map| -> RhaiResult<_> { Ok(object(map, 0)?.to_string()) };
    FuncRegistration::new("to_json").set_into_module(module, to_json);
}

/// A value that is nested more deeply than this has no JSON.
const MAX_JSON_DEPTH: usize = 2000;

fn object(map: &Map, depth: usize) -> RhaiResult<Value> {
    map.iter().map(|(name, item)| Ok((name.as_str(), json(item, depth + 1)?))).collect()
}

/// As rhai writes JSON, but with the notation of positions and moves in place of their types.
fn json(value: &Dynamic, depth: usize) -> RhaiResult<Value> {
    guard::reserve(0)?;
    let is_simple = value.is_unit() || value.is_bool() || value.is_int() || value.is_float();
    if depth > MAX_JSON_DEPTH {
        guard::fail(Problem::Recursion)
    } else if let Ok(map) = value.as_map_ref() {
        object(&map, depth)
    } else if let Ok(array) = value.as_array_ref() {
        array.iter().map(|item| json(item, depth + 1)).collect()
    } else if is_simple || value.is_char() || value.is_string() || value.is::<Blob>() {
        Ok(serde_json::to_value(value).map_err(|_| Problem::Crashed)?)
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        Ok(names::plain(function.fn_name()).into())
    } else {
        Ok(output::notation(value).into())
    }
}

/// Stops short once the script has failed. It gives no error, since rhai would answer one by
/// writing the whole value itself.
fn list<'a>(
    context: &NativeCallContext,
    items: impl Iterator<Item = (Option<&'a str>, &'a mut Dynamic)>,
) -> String {
    let mut text = String::new();
    for (index, (name, item)) in items.take_while(|_| !guard::has_failed()).enumerate() {
        text.push_str(if index > 0 { ", " } else { "" });
        text.extend(name.map(|name| format!("{name:?}: ")));
        let shown = context.call_native_fn_raw("to_debug", true, &mut [item]);
        if let Some(shown) = shown.ok().and_then(|shown| shown.into_immutable_string().ok()) {
            text.push_str(&shown);
        }
    }
    text
}
