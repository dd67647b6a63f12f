//! A list that is copied for the price of a pointer. Copies share every chunk that neither has changed.

use std::sync::Arc;

const CHUNK: usize = 64;

pub(super) struct Chunked<T> {
    chunks: Arc<Vec<Arc<[T; CHUNK]>>>,
    len: usize,
}

impl<T> Default for Chunked<T> {
    fn default() -> Self {
        Self { chunks: Arc::default(), len: 0 }
    }
}

impl<T> Clone for Chunked<T> {
    fn clone(&self) -> Self {
        Self { chunks: Arc::clone(&self.chunks), len: self.len }
    }
}

impl<T> Chunked<T> {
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

impl<T> std::ops::Index<usize> for Chunked<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone + Default> Chunked<T> {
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
        let last: T = self.pop().unwrap_or_default();
        if index < self.len { std::mem::replace(self.get_mut(index), last) } else { last }
    }
}
