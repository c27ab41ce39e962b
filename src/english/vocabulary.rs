//! The word lists of `words.toml`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use toml_edit::DocumentMut;

static WORDS: LazyLock<DocumentMut> =
    LazyLock::new(|| include_str!("words.toml").parse().expect("words.toml is TOML"));

/// Each entry of each list in one table of the file, with the name of its list.
pub fn entries(table: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lists = WORDS[table].as_table().into_iter().flatten();
    lists.flat_map(|(name, list)| {
        list.as_str().unwrap_or_default().split_whitespace().map(move |entry| (entry, name))
    })
}

/// The variant of an enum that a data file names.
pub fn variant<T: DeserializeOwned>(name: &str) -> T {
    T::deserialize(StrDeserializer::<Error>::new(name)).expect("the data files name only variants")
}

/// The entries of the list that has this name.
pub fn list(name: &str) -> &'static [&'static str] {
    static LISTS: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut lists = FxHashMap::<_, Vec<_>>::default();
        entries("lists").for_each(|(entry, name)| lists.entry(name).or_default().push(entry));
        lists
    });
    &LISTS[name]
}

/// The entries that begin with this word and are rewritten, each with what it is read as.
pub fn rewrites_from(word: &str) -> &'static [(&'static str, &'static str)] {
    static REWRITES: LazyLock<FxHashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let mut rewrites = FxHashMap::<_, Vec<_>>::default();
        for (entry, meant) in entries("rewrites") {
            let first = entry.split('_').next().unwrap_or(entry);
            rewrites.entry(first).or_default().push((entry, meant));
        }
        rewrites
    });
    REWRITES.get(word).map_or(&[], Vec::as_slice)
}

/// The number that this word sounds like.
pub fn sound_alike(word: &str) -> Option<u64> {
    static NUMBERS: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| entries("sound_alikes").collect());
    NUMBERS.get(word)?.parse().ok()
}
