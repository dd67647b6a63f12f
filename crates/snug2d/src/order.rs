//! Sorting that is compiled once, however many types are sorted: each copy of the standard sort costs the
//! WebAssembly build 9 kB.

use std::cmp::Ordering;

use crate::pool::{List, Pooled, pooled};

/// Up to this many items, insertion beats everything.
const FEW: usize = 12;

/// A stable sort that does not allocate once warm.
#[inline]
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() <= FEW {
        for next in 1..items.len() {
            let mut place = next;
            while place > 0 && compare(&items[place], &items[place - 1]).is_lt() {
                items.swap(place, place - 1);
                place -= 1;
            }
        }
        return;
    }
    let mut sources = ranking(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place as u32) as usize;
            if source == start || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// A bottom-up merge sort of the positions.
#[inline(never)]
fn ranking(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> List<u32> {
    let (mut sources, mut merged) = (List::<u32>::new(), List::<u32>::new());
    sources.items.extend(0..count as u32);
    let mut run = 1;
    while run < count {
        merged.items.clear();
        for both in sources.chunks(2 * run) {
            let (mut left, mut right) = both.split_at(run.min(both.len()));
            while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
                let is_right = compare(b as usize, a as usize).is_lt();
                merged.push(if is_right { b } else { a });
                (left, right) = (&left[usize::from(!is_right)..], &right[usize::from(is_right)..]);
            }
            merged.items.extend_from_slice(left);
            merged.items.extend_from_slice(right);
        }
        std::mem::swap(&mut sources, &mut merged);
        run *= 2;
    }
    sources
}

/// More would not stay in the nearest cache.
const MOST_DIGITS: usize = 1 << 12;

#[derive(Default)]
struct Digits {
    spare: Vec<u64>,
    starts: Vec<u32>,
}

pooled!(Digits);

/// Sorts numbers by their digits, in as few passes as the greatest allows.
pub(crate) fn sort_keys(keys: &mut List<u64>) {
    if keys.len() <= FEW {
        return sort_few_keys(keys);
    }
    if keys.len() <= 4 * FEW {
        return sort_by(keys, u64::cmp);
    }
    let bits = u64::BITS - keys.iter().fold(1, |bits, key| bits | key).leading_zeros();
    // A pass costs about as much for each value of a digit as for each key.
    let width = bits.div_ceil(bits.div_ceil(keys.len().ilog2().min(MOST_DIGITS.ilog2())));
    let mut room = Pooled::take();
    let Digits { spare, starts } = &mut *room;
    spare.resize(keys.len(), 0);
    starts.resize(MOST_DIGITS, 0);
    let mask = (1 << width) - 1;
    for shift in (0..bits).step_by(width as usize) {
        let digit = |key| ((key >> shift) & mask) as usize % MOST_DIGITS;
        let (starts, sorted): (&mut [u32], &mut [u64]) = (&mut starts[..MOST_DIGITS], spare);
        starts[..1 << width].fill(0);
        for &key in keys.iter() {
            starts[digit(key)] += 1;
        }
        starts[..1 << width].iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        for &key in keys.iter() {
            let place = &mut starts[digit(key)];
            sorted[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(&mut keys.items, spare);
    }
}

/// Insertion that passes every earlier key, since stopping early is a branch that cannot be foreseen.
#[inline]
fn sort_few_keys(keys: &mut [u64]) {
    for next in 1..keys.len() {
        let mut carried = keys[next];
        for key in &mut keys[..next] {
            (*key, carried) = (carried.min(*key), carried.max(*key));
        }
        keys[next] = carried;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sorts_agree_with_the_standard_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut pairs: Vec<(u8, usize)> = (0..count).map(|i| (rng.u8(..20), i)).collect();
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0);
            sort_by(&mut pairs, |a, b| a.0.cmp(&b.0));
            assert_eq!(pairs, expected);

            let mut keys = List::new();
            keys.items.extend((0..count).map(|_| rng.u64(..) & 0xff_0001_ffff));
            let mut expected = keys.to_vec();
            expected.sort();
            sort_keys(&mut keys);
            assert_eq!(keys, expected);
        }
    }
}
