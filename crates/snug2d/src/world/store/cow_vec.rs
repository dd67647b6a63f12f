//! A copy-on-write list, copied for the price of a pointer. Copies share every chunk that neither has changed.

use std::sync::{Arc, OnceLock};

/// `CHUNK` items should fill a page or two: more cost more to copy, and fewer scatter the list over many pages.
pub(crate) struct CowVec<T, const CHUNK: usize = 64> {
    chunks: Arc<Summed<Vec<Chunk<T, CHUNK>>>>,
    len: usize,
}

type Chunk<T, const CHUNK: usize> = Arc<Summed<[T; CHUNK]>>;

/// Items with their sum, which is kept until they change.
#[derive(Clone, Default)]
struct Summed<Items> {
    items: Items,
    sum: OnceLock<u64>,
}

impl<Items: Clone> Summed<Items> {
    #[inline]
    fn change(this: &mut Arc<Self>) -> &mut Items {
        let this = Arc::make_mut(this);
        this.sum = OnceLock::new();
        &mut this.items
    }
}

impl<T, const CHUNK: usize> Default for CowVec<T, CHUNK> {
    fn default() -> Self {
        Self { chunks: Arc::default(), len: 0 }
    }
}

impl<T, const CHUNK: usize> Clone for CowVec<T, CHUNK> {
    fn clone(&self) -> Self {
        Self { chunks: Arc::clone(&self.chunks), len: self.len }
    }
}

impl<T, const CHUNK: usize> CowVec<T, CHUNK> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Places past the end, within the last chunk, hold the default.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.chunks.items.get(index / CHUNK).map(|chunk| &chunk.items[index % CHUNK])
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.items.iter().flat_map(|chunk| &chunk.items).take(self.len)
    }

    /// The wrapping sum of a term for each place and item. Only the chunks that have changed are read again, so `term`
    /// must be the same function in every call.
    pub fn sum(&self, term: &dyn Fn(usize, &T) -> u64) -> u64 {
        let of_chunk = |(number, chunk): (usize, &Chunk<T, CHUNK>)| {
            let terms = (number * CHUNK..self.len).zip(&chunk.items).map(|(place, item)| term(place, item));
            *chunk.sum.get_or_init(|| terms.fold(0, u64::wrapping_add))
        };
        *self.chunks.sum.get_or_init(|| self.chunks.items.iter().enumerate().map(of_chunk).fold(0, u64::wrapping_add))
    }

    /// The places that both lists have, in order, but for those in chunks that they share.
    pub fn unshared_places<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let len = if Arc::ptr_eq(&self.chunks, &other.chunks) { 0 } else { self.len.min(other.len) };
        (0..len.div_ceil(CHUNK))
            .filter(|&chunk| !Arc::ptr_eq(&self.chunks.items[chunk], &other.chunks.items[chunk]))
            .flat_map(move |chunk| chunk * CHUNK..len.min((chunk + 1) * CHUNK))
    }
}

impl<T, const CHUNK: usize> std::ops::Index<usize> for CowVec<T, CHUNK> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks.items[index / CHUNK].items[index % CHUNK]
    }
}

impl<T: Clone + Default, const CHUNK: usize> CowVec<T, CHUNK> {
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut Summed::change(&mut Summed::change(&mut self.chunks)[index / CHUNK])[index % CHUNK]
    }

    /// Sets a place, growing the list to hold it. A list that is summed must grow by `push`.
    pub fn put(&mut self, index: usize, value: T) {
        while index >= self.chunks.items.len() * CHUNK {
            let chunk = Summed { items: std::array::from_fn(|_| T::default()), sum: OnceLock::new() };
            Summed::change(&mut self.chunks).push(Arc::new(chunk));
        }
        self.len = self.len.max(index + 1);
        *self.get_mut(index) = value;
    }

    pub fn push(&mut self, value: T) {
        self.put(self.len, value);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(std::mem::take(self.get_mut(self.len)))
    }

    pub fn swap_remove(&mut self, index: usize) -> T {
        let last = self.pop().unwrap_or_default();
        if index < self.len { std::mem::replace(self.get_mut(index), last) } else { last }
    }
}
