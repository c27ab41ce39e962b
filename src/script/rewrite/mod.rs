//! Rewriting the code that rhai would run slowly, refuse, or run to no effect.
//!
//! rhai lets nobody change a parsed function. So the tokens of a first parse are kept, `rules`
//! changes some of them, and a second parse is handed the result. Most scripts need no change, and
//! are parsed once. The functions that the new code calls are in `support`.

mod code;
mod rules;
mod support;

use std::sync::{Arc, Mutex};

use rhai::{AST, Engine, ParseError, Position, Token};

use crate::sync::lock;
use code::Code;
pub(super) use support::register;

/// Code with more tokens than this is mostly data, and is left as it is.
const MAX_TOKENS: usize = 200_000;

type Tokens = Vec<(Token, Position)>;

/// Gives each token's stand-in.
pub(super) type TokenMap = Box<dyn Fn(Token, Position) -> Token + Send + Sync>;

/// `is_alone` is false if the code may call functions of other code, as a line of `eval` may.
pub(super) fn parse(
    text: &str,
    is_alone: bool,
    parser: impl Fn(TokenMap) -> Engine,
) -> Result<AST, ParseError> {
    let seen = Arc::new(Mutex::new(Tokens::new()));
    let kept = seen.clone();
    let keep = move |token: Token, position| {
        let mut kept = lock(&kept);
        if kept.len() < MAX_TOKENS && token != Token::EOF {
            kept.push((token.clone(), position));
        }
        token
    };
    let ast = parser(Box::new(keep)).compile(text)?;
    let tokens = std::mem::take(&mut *lock(&seen));
    let code = (tokens.len() < MAX_TOKENS).then(|| Code::new(tokens));
    let Some(code) = code.and_then(|code| rules::apply(&code, is_alone)).map(Code::new) else {
        return Ok(ast);
    };
    drop(ast);
    let outline = outline(&code);
    let tokens = Mutex::new(code.tokens.into_iter());
    let replay = move |_, _| lock(&tokens).next().map_or(Token::EOF, |(token, _)| token);
    parser(Box::new(replay)).compile(outline)
}

/// A text with one character in the place of each token, so that errors keep their line and column.
/// A token that is new, or whose place is taken, gets the next free one.
fn outline(code: &Code) -> String {
    let (mut text, mut line, mut column) = (String::new(), 1, 1);
    for (at, (_, position)) in code.tokens.iter().enumerate() {
        // There rhai reads a string, up to its backtick.
        let is_in_text = code.resumes_text(at);
        if let Some(place) = position.line().zip(position.position()).filter(|_| !is_in_text) {
            if place.0 > line {
                text += &"\n".repeat(place.0 - line);
                (line, column) = (place.0, 1);
            }
            if place > (line, column) {
                text += &" ".repeat(place.1 - column);
                column = place.1;
            }
        }
        text.push(if is_in_text { '`' } else { ';' });
        column += 1;
    }
    text
}
