//! Memory that each thread reuses, so that warmed-up calls do not allocate.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// Enough for a batch of moves, and a bound on what an idle thread keeps.
const MOST_KEPT: usize = 16_384;

/// A type with a pool. Implemented by `pooled!`.
pub(crate) trait Recycled: Default + 'static {
    /// Swaps the value that is kept at hand. Most loans do not overlap, and need no other.
    fn swap_spare(value: Option<Box<Self>>) -> Option<Box<Self>>;
    fn with_pool<R>(action: impl FnOnce(&mut Vec<Box<Self>>) -> R) -> Option<R>;
}

macro_rules! pooled {
    ($($kind:ty),+) => {$(
        impl $crate::pool::Recycled for $kind {
            #[inline(always)]
            fn swap_spare(value: Option<Box<Self>>) -> Option<Box<Self>> {
                thread_local! {
                    static SPARE: std::cell::Cell<Option<Box<$kind>>> = const { std::cell::Cell::new(None) };
                }
                SPARE.try_with(|spare| spare.replace(value)).ok().flatten()
            }

            fn with_pool<R>(action: impl FnOnce(&mut Vec<Box<Self>>) -> R) -> Option<R> {
                thread_local! {
                    #[allow(clippy::vec_box, reason = "a box moves in and out for the price of a pointer")]
                    static POOL: std::cell::RefCell<Vec<Box<$kind>>> = const { std::cell::RefCell::new(Vec::new()) };
                }
                POOL.try_with(|pool| action(&mut pool.borrow_mut())).ok()
            }
        }
    )+};
}
pub(crate) use pooled;

/// A value on loan from its pool. It comes as its last user left it.
pub(crate) struct Pooled<T: Recycled>(Option<Box<T>>);

impl<T: Recycled> Pooled<T> {
    #[inline(always)]
    pub fn take() -> Self {
        Self(Some(T::swap_spare(None).unwrap_or_else(Self::from_pool)))
    }

    #[inline(never)]
    fn from_pool() -> Box<T> {
        T::with_pool(Vec::pop).flatten().unwrap_or_default()
    }

    #[inline]
    fn give_back(value: Box<T>) {
        if let Some(other) = T::swap_spare(Some(value)) {
            Self::to_pool(other);
        }
    }

    #[inline(never)]
    fn to_pool(value: Box<T>) {
        T::with_pool(|pool| (pool.len() < MOST_KEPT).then(|| pool.push(value)));
    }
}

impl<T: Recycled> Drop for Pooled<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(value) = self.0.take() {
            Self::give_back(value);
        }
    }
}

impl<T: Recycled> Deref for Pooled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().expect("emptied only on drop")
    }
}

impl<T: Recycled> DerefMut for Pooled<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_deref_mut().expect("emptied only on drop")
    }
}

impl<T: Recycled + Clone> Clone for Pooled<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::take();
        T::clone_from(&mut copy, self);
        copy
    }
}

impl<T: Recycled + fmt::Debug> fmt::Debug for Pooled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Recycled + PartialEq> PartialEq for Pooled<T> {
    fn eq(&self, other: &Self) -> bool {
        T::eq(self, other)
    }
}

/// A type that lists are made of. Implemented by `listed!`.
pub(crate) trait Listed: Sized + 'static {
    fn with_pool<R>(action: impl FnOnce(&mut Vec<Vec<Self>>) -> R) -> Option<R>;
}

macro_rules! listed {
    ($($kind:ty),+) => {$(
        impl $crate::pool::Listed for $kind {
            #[inline]
            fn with_pool<R>(action: impl FnOnce(&mut Vec<Vec<Self>>) -> R) -> Option<R> {
                thread_local! {
                    static POOL: std::cell::RefCell<Vec<Vec<$kind>>> = const { std::cell::RefCell::new(Vec::new()) };
                }
                POOL.try_with(|pool| action(&mut pool.borrow_mut())).ok()
            }
        }
    )+};
}
pub(crate) use listed;

listed!(glam::DVec2, u32, u64);

/// The answer to a query: use it as a slice, or loop over it.
///
/// It does not borrow the world. When it is dropped its memory serves the next query, so a game that asks the same
/// things every frame does not allocate.
pub struct List<T> {
    pub(crate) items: Vec<T>,
    recycle: fn(Vec<T>),
}

impl<T> List<T> {
    #[inline]
    pub(crate) fn new() -> Self
    where
        T: Listed,
    {
        let recycle: fn(Vec<T>) = |mut items| {
            items.clear();
            T::with_pool(|pool| {
                if pool.len() < MOST_KEPT {
                    pool.push(items);
                }
            });
        };
        Self { items: T::with_pool(Vec::pop).flatten().unwrap_or_default(), recycle }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// With no branch, for a condition that is as good as random.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, item: T, condition: bool)
    where
        T: Copy,
    {
        let len = self.items.len();
        self.items.push(item);
        self.items.truncate(len + usize::from(condition));
    }
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        if self.items.capacity() > 0 {
            (self.recycle)(std::mem::take(&mut self.items));
        }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T> AsRef<[T]> for List<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: Clone> Clone for List<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), recycle: self.recycle }
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

impl<T: PartialEq, Other: AsRef<[T]>> PartialEq<Other> for List<T> {
    fn eq(&self, other: &Other) -> bool {
        self.items == other.as_ref()
    }
}

impl<T> From<List<T>> for Vec<T> {
    fn from(mut list: List<T>) -> Self {
        std::mem::take(&mut list.items)
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<T: Copy> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = ListIter<T>;

    fn into_iter(self) -> ListIter<T> {
        ListIter { rest: 0..self.len(), list: self }
    }
}

/// The items of a [`List`], by value.
#[derive(Clone, Debug)]
pub struct ListIter<T> {
    list: List<T>,
    rest: std::ops::Range<usize>,
}

impl<T: Copy> Iterator for ListIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.rest.next().map(|index| self.list[index])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<T: Copy> DoubleEndedIterator for ListIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.rest.next_back().map(|index| self.list[index])
    }
}

impl<T: Copy> ExactSizeIterator for ListIter<T> {}
