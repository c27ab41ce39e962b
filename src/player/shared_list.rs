//! A list whose copies share their past, so that copying a game costs the same at any length.

use std::sync::Arc;

pub struct SharedList<T>(Option<Arc<ListLink<T>>>);

struct ListLink<T> {
    item: T,
    len: usize,
    before: SharedList<T>,
}

impl<T> SharedList<T> {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.len)
    }

    pub fn last(&self) -> Option<&T> {
        self.0.as_ref().map(|link| &link.item)
    }

    pub fn push(&mut self, item: T) {
        let before = std::mem::take(self);
        self.0 = Some(Arc::new(ListLink { item, len: before.len() + 1, before }));
    }

    pub fn pop(&mut self) -> Option<T>
    where
        T: Clone,
    {
        let link = self.0.take()?;
        *self = link.before.clone();
        Some(link.item.clone())
    }

    fn links(&self) -> impl Iterator<Item = &Arc<ListLink<T>>> {
        std::iter::successors(self.0.as_ref(), |link| link.before.0.as_ref())
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &T> {
        self.links().map(|link| &link.item)
    }

    /// The items after the first `start`, oldest first.
    pub fn since(&self, start: usize) -> Vec<&T> {
        let mut items: Vec<_> =
            self.newest_first().take(self.len().saturating_sub(start)).collect();
        items.reverse();
        items
    }

    /// How many first items two lists share. It costs only as much as they differ.
    pub fn shared(&self, other: &Self) -> usize {
        let len = self.len().min(other.len());
        let mut pairs =
            self.links().skip(self.len() - len).zip(other.links().skip(other.len() - len));
        pairs.find(|(a, b)| Arc::ptr_eq(a, b)).map_or(0, |(link, _)| link.len)
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for SharedList<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for SharedList<T> {
    /// Link by link, as recursion would overflow the stack on a long game.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_share_their_past_and_long_lists_drop() {
        let mut list = SharedList::default();
        (0..1_000_000).for_each(|item| list.push(item));
        let mut copy = list.clone();
        assert_eq!(copy.pop(), Some(999_999));
        copy.push(7);
        assert_eq!(copy.shared(&list), 999_999);
        assert_eq!(copy.since(999_998), [&999_998, &7]);
    }
}
