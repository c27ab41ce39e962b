//! The bundled scripts whose games the heap engine also knows.

use super::bundled::bundled_source;
use crate::game::heap_rule::HeapRule;

/// The rule that a script spells out, if its text is exactly that of a bundled heap game. Any
/// other text is run, however little it differs.
pub(super) fn heap_rule(text: &str) -> Option<HeapRule> {
    let is = |name| bundled_source(name) == Some(text);
    if is("grundy") {
        Some(HeapRule::grundy())
    } else {
        is("subtract_square").then(HeapRule::squares)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_texts_are_recognised() {
        for (name, rule) in
            [("grundy", HeapRule::grundy()), ("subtract_square", HeapRule::squares())]
        {
            let text = bundled_source(name).unwrap();
            assert_eq!(heap_rule(text), Some(rule));
            assert_eq!(heap_rule(&format!("{text} ")), None);
        }
    }
}
