//! The functions that rewritten code calls. No script can write their names.

use rhai::{Dynamic, EvalAltResult, FuncRegistration, Module, NativeCallContext, Position};

use crate::game::Move;
use crate::script::error::{Problem, RhaiResult};
use crate::script::values::ScriptPosition;
use crate::text::nearest;

pub const COPY: &str = "$copy";
pub const TAKE: &str = "$take";
pub const IS_UNSET: &str = "$is_unset";
pub const LOST: &str = "$lost";
pub const LOOP_COPY: &str = "$loop_copy";
pub const FIELD: &str = "$field";
pub const FIELD_UNLESS_FOREIGN: &str = "$field_unless_foreign";

const ARRAYS_OF_POSITION: &[&str] = &["parts", "piles", "state"];
const ARRAYS_OF_MOVE: &[&str] = &["leaves", "squares"];

pub fn is_array_property(name: &str) -> bool {
    ARRAYS_OF_POSITION.contains(&name) || ARRAYS_OF_MOVE.contains(&name)
}

/// rhai also tries an index for a property that is unknown, and then wants its own error back.
fn refuse_index(index: &str, properties: &[&str]) -> RhaiResult<()> {
    Err(match properties.contains(&index) {
        true => Problem::ChangesProperty(index.into()).into(),
        false => EvalAltResult::ErrorIndexingType(String::new(), Position::NONE).into(),
    })
}

/// `asked` is the field's name, a space, and perhaps a name like it that the script sets. A map that
/// `may_be_foreign` may lack any field that does not look misspelt.
fn field(
    context: NativeCallContext,
    value: &mut Dynamic,
    asked: &str,
    may_be_foreign: bool,
) -> RhaiResult<Dynamic> {
    let (name, near) = asked.split_once(' ').unwrap_or_default();
    if let Ok(map) = value.as_map_ref() {
        if let Some(found) = map.get(name) {
            return Ok(found.clone());
        }
        if matches!(name, "len" | "is_empty") {
            return Err(Problem::IsMethod(name.into()).into());
        }
        let keys = map.keys().map(|key| key.as_str()).take(1000);
        return match nearest(name, keys.chain([near])).map(String::from) {
            None if may_be_foreign => Ok(Dynamic::UNIT),
            nearest => Err(Problem::UnknownField { name: name.into(), nearest }.into()),
        };
    }
    context.call_native_fn_raw(format!("get${name}"), true, &mut [value])
}

pub fn register(module: &mut Module) {
    let new = |name| FuncRegistration::new(name).with_volatility(true);
    new(COPY).set_into_module(module, |value: Dynamic| value);
    new(TAKE).with_purity(false).set_into_module(module, |value: &mut Dynamic| value.take());
    new(IS_UNSET).set_into_module(module, |value: &mut Dynamic| value.is_unit());
    new(LOST).set_into_module(module, |_: Dynamic, method: &str| -> RhaiResult<()> {
        Err(Problem::ChangesResult(method.into()).into())
    });
    new(LOOP_COPY).set_into_module(module, |variable: &str| -> RhaiResult<()> {
        Err(Problem::ChangesLoopVariable(variable.into()).into())
    });
    for (name, may_be_foreign) in [(FIELD, false), (FIELD_UNLESS_FOREIGN, true)] {
        let read = move |context: NativeCallContext, value: &mut Dynamic, asked: &str| {
            field(context, value, asked, may_be_foreign)
        };
        new(name).set_into_module(module, read);
    }
    let index = FuncRegistration::new_index_getter;
    index().set_into_module(module, |_: &mut ScriptPosition, index: &str| {
        refuse_index(index, ARRAYS_OF_POSITION)
    });
    index()
        .set_into_module(module, |_: &mut Move, index: &str| refuse_index(index, ARRAYS_OF_MOVE));
}
