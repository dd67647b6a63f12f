//! Choosing a fast path for an upright box that moves.

use std::ops::ControlFlow;

use super::bodies::Bodies;
use super::entry::Entry;
use crate::geometry::tolerance::{NEAR, NOISE, SLIVER};
use crate::geometry::{Bounds, magnitude};
use crate::motion::{Block, Moved, MovingBox, Subtle};
use crate::pool::{List, listed};
use crate::shape::Kind;

/// A move among more than this is a long one, which the general slide serves better.
const MOST_BLOCKS: usize = 16;

listed!(Block);

impl Bodies {
    /// Takes a move that is `Moved::starting` to its end. If it gives up, the move must be started again.
    #[inline]
    pub(super) fn slide_box(&self, mover: &Entry, moved: &mut Moved) -> Result<(), Subtle> {
        let Kind::Rect(bounds) = mover.shape.0 else { return Err(Subtle) };
        let swept: Bounds = Bounds::new(moved.at, moved.at + moved.velocity).plus(bounds);
        if !mover.pose.is_upright() | (swept.magnitude() > NEAR) | (bounds.size().min_element() < SLIVER * NOISE) {
            return Err(Subtle);
        }
        let moving: MovingBox = MovingBox::new(bounds, mover.give());
        let (mut near, mut count): ([&Entry; MOST_BLOCKS], usize) = ([mover; MOST_BLOCKS], 0);
        let crowded: ControlFlow<()> = self.within(swept, mover.mask, |entry| {
            let Some(place) = near.get_mut(count) else { return ControlFlow::Break(()) };
            (*place, count) = (entry, count + usize::from(entry.id != mover.id));
            ControlFlow::Continue(())
        });
        // Whether a full list overflowed would depend on the order of the search.
        if crowded.is_break() || count == MOST_BLOCKS || !near[..count].iter().all(|entry| is_plain(entry)) {
            return Err(Subtle);
        }
        if let [only] = near[..count]
            && let Kind::Tiles(map) = &only.shape.0
            && moving.slide_on_tiles(map, only.pose.at, only.id, moved).is_ok()
        {
            return Ok(());
        }
        moving.slide_among(&blocks(&near[..count], swept)?, moved)
    }
}

#[inline]
fn is_plain(entry: &Entry) -> bool {
    entry.pose.is_upright() & !entry.sensor & entry.one_way().is_none() & (magnitude(entry.pose.at) <= NEAR)
}

#[inline]
fn blocks(entries: &[&Entry], swept: Bounds) -> Result<List<Block>, Subtle> {
    let mut blocks: List<Block> = List::new();
    for entry in entries {
        match &entry.shape.0 {
            Kind::Rect(bounds) => {
                blocks.push(Block { bounds: bounds.shifted(entry.pose.at), body: entry.id, cell: None })
            }
            Kind::Tiles(map) => {
                let range = map.range(swept.shifted(-entry.pose.at).grown(NOISE));
                let mut count: usize = 0;
                let unfit: ControlFlow<()> = map.cells_within(range, &mut |cell, tile| {
                    let bounds: Bounds = Bounds { min: map.corner(cell), max: map.corner(cell.map(|index| index + 1)) };
                    blocks.push(Block { bounds: bounds.shifted(entry.pose.at), body: entry.id, cell: Some(cell) });
                    count += 1;
                    if tile.is_block() && count <= MOST_BLOCKS {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
                if unfit.is_break() {
                    return Err(Subtle);
                }
            }
            _ => return Err(Subtle),
        }
    }
    Ok(blocks)
}
