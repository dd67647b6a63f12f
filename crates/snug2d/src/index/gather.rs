//! Finding all that many boxes meet, one level of the tree at a time.
//!
//! Which lanes a box meets is as good as random, so a search that branches on them spends most of its time on wrong
//! guesses. Here they are appended to a queue, which also lets the waits for memory overlap.

use std::hint::black_box;

use super::search::WideBox;
use super::tree::{Node, Seat, WIDTH};
use super::{Box32, Leaf, Tree};

/// Room to search in. Each entry is a seeker, and a node or a seat.
#[derive(Default)]
pub(super) struct Queue {
    level: Vec<[u32; 2]>,
    below: Vec<[u32; 2]>,
}

/// Appends an entry for each lane, and may write one more past them.
#[inline(always)]
fn append(list: &mut [[u32; 2]], count: &mut usize, mut lanes: u32, entry: impl Fn(usize) -> [u32; 2]) {
    // Two at a time, whether or not there are two, seldom needs a second round.
    loop {
        for _ in 0..2 {
            list[*count] = entry((lanes | 1 << WIDTH).trailing_zeros() as usize % WIDTH);
            (*count, lanes) = (*count + usize::from(lanes != 0), lanes & lanes.wrapping_sub(1));
        }
        if lanes == 0 {
            return;
        }
    }
}

#[inline(always)]
fn with_room(list: &mut Vec<[u32; 2]>, room: usize) -> &mut [[u32; 2]] {
    if list.len() < room {
        list.resize(room, [0; 2]);
    }
    list
}

impl Tree {
    /// For many seekers, each a box and a mask: every item that one meets, with that seeker's number. It may skip
    /// items that have no layer of the mask.
    #[inline(always)]
    pub(super) fn gather<'a>(
        &'a self,
        seekers: &[(Box32, u32)],
        queue: &'a mut Queue,
    ) -> impl ExactSizeIterator<Item = (usize, Leaf<'a>)> {
        self.seats_met(seekers, queue).iter().map(|&[seeker, seat]| (seeker as usize, self.leaf(seat)))
    }

    #[inline(never)]
    fn seats_met<'a>(&self, seekers: &[(Box32, u32)], queue: &'a mut Queue) -> &'a [[u32; 2]] {
        let meets = |seeker, node: &Node| {
            let (bounds, mask) = &seekers[seeker as usize];
            if node.layers & mask != 0 { WideBox::new(*bounds).meets(node) } else { 0 }
        };
        let (nodes, mut count) = (self.nodes.as_slice(), if self.nodes.is_empty() { 0 } else { seekers.len() });
        let (mut level, mut below) = (&mut queue.level, &mut queue.below);
        with_room(level, count)[..count].iter_mut().zip(0..).for_each(|(entry, seeker)| *entry = [seeker, self.root]);
        while let entries @ &[[_, first], ..] = &level[..count] {
            let found = with_room(below, count * WIDTH + 1);
            count = 0;
            // With no branch to wait for, this fetches many nodes from memory at once.
            black_box(entries.iter().fold(0, |sum, &[_, index]| sum ^ nodes[index as usize].sample()));
            // All leaves are equally deep.
            if nodes[first as usize].is_leaf {
                for &[seeker, leaf] in entries {
                    let seat = |lane| [seeker, leaf * WIDTH as Seat + lane as Seat];
                    append(found, &mut count, meets(seeker, &nodes[leaf as usize]), seat);
                }
                return &below[..count];
            }
            for &[seeker, index] in entries {
                let node = &nodes[index as usize];
                append(found, &mut count, meets(seeker, node), |lane| [seeker, node.children[lane]]);
            }
            (level, below) = (below, level);
        }
        &[]
    }
}
