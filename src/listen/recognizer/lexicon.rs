//! The words that core commands are made of. The search keeps transcriptions in these words alive
//! when ordinary English would crowd them out.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::command::COMMANDS;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty \
    seventy eighty ninety hundred";

const OTHERS: &str = "take remove leave all but from in the point heap part first second third \
    at right down by game number easy medium hard human against yes no stop listening simon says \
    someone last middle biggest smallest i'll play let's \
    whose who's turn is it what's of a me that exit value position nim grid cram kayles dawson chomp wythoff grundy misere";

static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let names = COMMANDS.iter().flat_map(|(_, group)| *group).map(|command| command.help.name);
    NUMBERS.split(' ').chain(OTHERS.split(' ')).chain(names).collect()
});

/// Is this text in the lexicon's words, if its last word may be unfinished?
pub fn allows(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let mut words = text.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '\'');
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let begins_word =
        |start: &str| WORDS.range(start..).next().is_some_and(|word| word.starts_with(start));
    words.next().is_some_and(|last| is_digits(last) || begins_word(last))
        && words.all(|word| is_digits(word) || WORDS.contains(word))
}
