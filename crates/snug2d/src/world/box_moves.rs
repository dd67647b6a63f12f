//! Choosing a fast path for an upright box that moves.

use std::ops::ControlFlow;

use super::bodies::Bodies;
use super::entry::Entry;
use crate::geometry::tolerance::{NEAR, NOISE, SLIVER};
use crate::geometry::{Bounds, magnitude};
use crate::motion::{Block, Moved, MovingBox, Subtle};
use crate::shape::Kind;
use crate::shape::tiles::TileMap;

/// A move among more than this is a long one, which the general slide serves better.
const MOST_BLOCKS: usize = 16;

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
        let (mut map, mut maps): (Option<(&Entry, &TileMap)>, usize) = (None, 0);
        let blocks: &mut Vec<Block> = &mut moved.log.blocks;
        blocks.clear();
        let unfit: ControlFlow<()> = self.within(swept, mover.mask, |entry| match &entry.shape.0 {
            _ if entry.id == mover.id => ControlFlow::Continue(()),
            _ if !is_plain(entry) => ControlFlow::Break(()),
            Kind::Rect(bounds) => {
                add(blocks, Block { bounds: bounds.shifted(entry.pose.at), body: entry.id, cell: None })
            }
            Kind::Tiles(tiles) => {
                maps += 1;
                map.replace((entry, tiles)).map_or(ControlFlow::Continue(()), |other| add_cells(blocks, other, swept))
            }
            _ => ControlFlow::Break(()),
        });
        if unfit.is_break() {
            return Err(Subtle);
        }
        if let Some((entry, tiles)) = map {
            if maps == 1 && blocks.is_empty() && moving.slide_on_tiles(tiles, entry.pose.at, entry.id, moved).is_ok() {
                return Ok(());
            }
            if add_cells(&mut moved.log.blocks, (entry, tiles), swept).is_break() {
                return Err(Subtle);
            }
        }
        let blocks: Vec<Block> = std::mem::take(&mut moved.log.blocks);
        let outcome: Result<(), Subtle> = moving.slide_among(&blocks, moved);
        moved.log.blocks = blocks;
        outcome
    }
}

#[inline]
fn is_plain(entry: &Entry) -> bool {
    entry.pose.is_upright() && !entry.sensor && entry.one_way().is_none() && magnitude(entry.pose.at) <= NEAR
}

#[inline]
fn add(blocks: &mut Vec<Block>, block: Block) -> ControlFlow<()> {
    blocks.push(block);
    if blocks.len() <= MOST_BLOCKS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

#[inline(never)]
fn add_cells(blocks: &mut Vec<Block>, (entry, map): (&Entry, &TileMap), swept: Bounds) -> ControlFlow<()> {
    map.cells_within(map.range(swept.shifted(-entry.pose.at).grown(NOISE)), &mut |cell, tile| {
        let block: Block =
            Block { bounds: map.cell_bounds(cell).shifted(entry.pose.at), body: entry.id, cell: Some(cell) };
        if tile.is_block() { add(blocks, block) } else { ControlFlow::Break(()) }
    })
}
