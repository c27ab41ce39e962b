//! A list whose copies share their past, so that copying a game costs the same at any length.

#[derive(Clone)]
pub struct SharedList<T>(rpds::ListSync<T>);

impl<T: Clone> SharedList<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn last(&self) -> Option<&T> {
        self.0.first()
    }

    pub fn push(&mut self, item: T) {
        self.0.push_front_mut(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.last().cloned().inspect(|_| _ = self.0.drop_first_mut())
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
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
        let own = self.newest_first().skip(self.len() - len);
        let mut pairs = own.zip(other.newest_first().skip(other.len() - len));
        len - pairs.position(|(a, b)| std::ptr::eq(a, b)).unwrap_or(len)
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(rpds::List::new_sync())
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
