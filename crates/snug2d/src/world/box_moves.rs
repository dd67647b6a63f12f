//! Choosing a fast path for an upright box that moves.

use std::ops::ControlFlow;

use super::bodies::Bodies;
use super::entry::Entry;
use crate::geometry::tolerance::{GIVE_SHARE, NEAR, NOISE, SLIVER};
use crate::geometry::{Bounds, magnitude};
use crate::motion::{Block, Moved, MovingBox, Subtle};
use crate::shape::Kind;
use crate::shape::tiles::TileMap;

/// A move among more than this is a long one, which the general slide serves better.
const MOST_BLOCKS: usize = 16;
/// So is one that goes this many of the mover's own sizes: the box round it holds far more than it meets.
const MOST_SIZES: f64 = 32.0;

impl Bodies {
    /// Takes a move that is `Moved::starting` to its end. If it gives up, the move must be started again.
    #[inline(always)]
    pub(super) fn slide_box(&self, mover: &Entry, moved: &mut Moved) -> Result<(), Subtle> {
        let Kind::Rect(bounds) = mover.shape.0 else { return Err(Subtle) };
        let swept: Bounds = Bounds::new(moved.at, moved.at + moved.velocity).plus(bounds);
        let width: f64 = bounds.size().min_element();
        if !mover.pose.is_upright() | (swept.magnitude() > NEAR) | (width < SLIVER * NOISE) {
            return Err(Subtle);
        }
        let moving: MovingBox = MovingBox::new(bounds, mover.own_give().unwrap_or(width * GIVE_SHARE));
        let lone: Option<(&Entry, &TileMap)> = self
            .lone_for(mover.mask)
            .filter(|entry| is_plain(entry))
            .and_then(|entry| Some((entry, entry.shape.tiles()?)));
        let mut map: Option<(&Entry, &TileMap)> = lone;
        if lone.is_none() {
            map = self.collect_blocks(mover, swept, moved)?;
        }
        if let Some((entry, tiles)) = map.filter(|_| moved.log.blocks.is_empty())
            && moving.slide_on_tiles(tiles, entry.pose.at, entry.id(), moved).is_ok()
        {
            return Ok(());
        }
        slide_among(&moving, map, swept, moved)
    }

    /// Lists the blocks in `swept`, but for those of one tile map, which it returns.
    #[inline(never)]
    fn collect_blocks(
        &self,
        mover: &Entry,
        swept: Bounds,
        moved: &mut Moved,
    ) -> Result<Option<(&Entry, &TileMap)>, Subtle> {
        if moved.velocity.abs().max_element() > MOST_SIZES * (swept.size() - moved.velocity.abs()).max_element() {
            return Err(Subtle);
        }
        let (blocks, mut map): (&mut Vec<Block>, Option<(&Entry, &TileMap)>) = (&mut moved.log.blocks, None);
        let mut outcome: Result<(), Subtle> = Ok(());
        self.within(swept, mover.mask, |entry| {
            let added: Result<(), Subtle> = match &entry.shape.0 {
                _ if entry.name == mover.name => Ok(()),
                _ if !is_plain(entry) => Err(Subtle),
                Kind::Rect(bounds) => {
                    add(blocks, Block { bounds: bounds.shifted(entry.pose.at), body: entry.id(), cell: None })
                }
                Kind::Tiles(tiles) => {
                    map.replace((entry, tiles)).map_or(Ok(()), |other| add_cells(blocks, other, swept))
                }
                _ => Err(Subtle),
            };
            outcome = outcome.and(added);
        });
        outcome.map(|()| map)
    }
}

#[inline(never)]
fn slide_among(
    moving: &MovingBox,
    map: Option<(&Entry, &TileMap)>,
    swept: Bounds,
    moved: &mut Moved,
) -> Result<(), Subtle> {
    map.map_or(Ok(()), |map| add_cells(&mut moved.log.blocks, map, swept))?;
    let blocks: Vec<Block> = std::mem::take(&mut moved.log.blocks);
    let outcome: Result<(), Subtle> = moving.slide_among(&blocks, moved);
    moved.log.blocks = blocks;
    outcome
}

#[inline]
fn is_plain(entry: &Entry) -> bool {
    entry.pose.is_upright() && !entry.sensor() && entry.one_way().is_none() && magnitude(entry.pose.at) <= NEAR
}

#[inline]
fn add(blocks: &mut Vec<Block>, block: Block) -> Result<(), Subtle> {
    (blocks.len() < MOST_BLOCKS).then(|| blocks.push(block)).ok_or(Subtle)
}

#[inline(never)]
fn add_cells(blocks: &mut Vec<Block>, (entry, map): (&Entry, &TileMap), swept: Bounds) -> Result<(), Subtle> {
    let unfit: ControlFlow<()> =
        map.cells_within(map.range(swept.shifted(-entry.pose.at).grown(NOISE)), &mut |cell, tile| {
            let block: Block =
                Block { bounds: map.cell_bounds(cell).shifted(entry.pose.at), body: entry.id(), cell: Some(cell) };
            if tile.is_block() && add(blocks, block).is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    unfit.continue_value().ok_or(Subtle)
}
