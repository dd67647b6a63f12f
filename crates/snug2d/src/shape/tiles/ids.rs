//! The tile ids of a chunk, bit-packed: each takes the fewest of 4, 8 or 16 bits that hold the largest.

use super::TileId;

#[derive(Clone, Debug)]
pub(super) struct PackedIds {
    words: Box<[u16]>,
    bits: usize,
}

const WORD: usize = u16::BITS as usize;
/// Narrower ids would save little, and most maps would have to widen them while loading.
const LEAST_BITS: usize = 4;

impl PackedIds {
    /// So many empty cells, a multiple of 4.
    pub fn new(count: usize) -> Self {
        Self { words: vec![0; count * LEAST_BITS / WORD].into(), bits: LEAST_BITS }
    }

    #[inline]
    pub fn get(&self, index: usize) -> TileId {
        let first = index * self.bits;
        TileId((self.words[first / WORD] >> (first % WORD)) & self.mask())
    }

    #[inline]
    pub fn set(&mut self, index: usize, id: TileId) {
        if id.0 > self.mask() {
            self.widen((id.0.ilog2() as usize + 1).next_power_of_two());
        }
        let (first, mask) = (index * self.bits, self.mask());
        let word = &mut self.words[first / WORD];
        *word = (*word & !(mask << (first % WORD))) | (id.0 << (first % WORD));
    }

    #[inline]
    fn mask(&self) -> u16 {
        u16::MAX >> (WORD - self.bits)
    }

    #[cold]
    fn widen(&mut self, bits: usize) {
        let count = self.words.len() * WORD / self.bits;
        let narrow = std::mem::replace(self, Self { words: vec![0; count * bits / WORD].into(), bits });
        (0..count).for_each(|index| self.set(index, narrow.get(index)));
    }
}

#[cfg(test)]
mod tests {
    use super::{PackedIds, TileId};

    #[test]
    fn ids_read_back_at_every_width() {
        let (mut rng, mut packed, mut plain) = (fastrand::Rng::with_seed(1), PackedIds::new(64), [TileId::EMPTY; 64]);
        for (largest, bits) in [(1, 4), (15, 4), (16, 8), (255, 8), (256, 16), (u16::MAX, 16)] {
            for id in [largest, 0, rng.u16(..=largest)].repeat(20) {
                let index = rng.usize(..64);
                plain[index] = TileId(id);
                packed.set(index, TileId(id));
                assert_eq!(std::array::from_fn(|index| packed.get(index)), plain);
            }
            assert_eq!(packed.words.len() * 16, 64 * bits);
        }
    }
}
