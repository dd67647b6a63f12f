//! A list that is copied for the price of a pointer. Copies share every chunk that neither has changed.

use std::sync::Arc;

/// `CHUNK` items should fill a page or two: more cost more to copy, and fewer scatter the list over many pages.
pub(crate) struct CowVec<T, const CHUNK: usize = 64> {
    chunks: Arc<Vec<Arc<[T; CHUNK]>>>,
    len: usize,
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
        self.chunks.get(index / CHUNK).map(|chunk| &chunk[index % CHUNK])
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).take(self.len)
    }
}

impl<T, const CHUNK: usize> std::ops::Index<usize> for CowVec<T, CHUNK> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone + Default, const CHUNK: usize> CowVec<T, CHUNK> {
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[index / CHUNK])[index % CHUNK]
    }

    /// Sets a place, growing the list to hold it.
    pub fn put(&mut self, index: usize, value: T) {
        while index >= self.chunks.len() * CHUNK {
            Arc::make_mut(&mut self.chunks).push(Arc::new(std::array::from_fn(|_| T::default())));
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
