//! A field that does not count when its owner is compared or hashed.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Uncompared<T>(pub T);

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Uncompared<T> {}

impl<T> Hash for Uncompared<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
