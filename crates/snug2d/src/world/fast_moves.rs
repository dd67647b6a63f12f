//! Choosing a fast path for a body that moves or walks.

use glam::DVec2;

use super::bodies::Bodies;
use super::entry::Entry;
use crate::geometry::tolerance::{GIVE_SHARE, NEAR, NOISE, SLIVER, TOUCH};
use crate::geometry::{Bounds, Cell, length, magnitude};
use crate::index::set_bits;
use crate::motion::{Block, Glide, Moved, MovingBox, Sole, Subtle, Walk, Walked};
use crate::report::Contact;
use crate::shape::tiles::window::{cell_at, fits};
use crate::shape::tiles::{CellRange, TileMap};
use crate::shape::{Kind, Shape};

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
        if !is_modest(mover, swept, moved.velocity) | (width < SLIVER * NOISE) {
            return Err(Subtle);
        }
        let moving: MovingBox = MovingBox::new(bounds, mover.own_give().unwrap_or(width * GIVE_SHARE));
        let map: Option<(&Entry, &TileMap)> = self.blocks_and_map(mover, swept, &mut moved.log.blocks)?;
        if let Some((entry, tiles)) = map.filter(|_| moved.log.blocks.is_empty())
            && moving.slide_on_tiles(tiles, entry.pose.at, entry.id(), moved).is_ok()
        {
            return Ok(());
        }
        slide_among(&moving, map, swept, moved)
    }

    /// Takes a move that is `Moved::starting` to its end. If it gives up, it has changed nothing.
    #[inline(never)]
    pub(super) fn glide(&self, mover: &Entry, moved: &mut Moved) -> Result<(), Subtle> {
        let (ends, radius): ([DVec2; 2], f64) = match mover.shape.0 {
            Kind::Circle { center, radius } => ([center; 2], radius),
            Kind::Capsule { ends, radius } => (ends, radius),
            _ => return Err(Subtle),
        };
        let (ends, give): ([DVec2; 2], f64) = ([mover.pose.turn(ends[0]), mover.pose.turn(ends[1])], mover.give());
        let reach: f64 = length(moved.velocity) / 2.0;
        let near: Bounds =
            Bounds::new(ends[0], ends[1]).shifted(moved.at + moved.velocity / 2.0).grown(radius + reach + give);
        if (near.magnitude() > NEAR) | (radius < SLIVER * NOISE) | (reach > 2.0 * radius) {
            return Err(Subtle);
        }
        let mut glide: Glide = Glide::new(moved, ends, radius, give);
        self.within(near, mover.mask, |entry| {
            if entry.name != mover.name {
                entry.shape.each_piece(&entry.pose, near, |piece| glide.meet(piece, &entry.role().of_piece(piece)));
            }
        });
        glide.finish(moved).ok_or(Subtle)
    }

    /// Takes a walk that has not left its start to its end. If it gives up, it has changed nothing.
    #[inline(always)]
    pub(super) fn stroll(&self, mover: &Entry, walked: &mut Walked, settings: &Walk) -> Result<(), Subtle> {
        let moved: &mut Moved = &mut walked.moved;
        let sole: Sole = Sole::of(&mover.shape, mover.give(), self.up).ok_or(Subtle)?;
        let swept: Bounds =
            Bounds::new(moved.at, moved.at + moved.velocity).plus(mover.shape.bounds()).grown(2.0 * TOUCH * NOISE);
        if !is_modest(mover, swept, moved.velocity) {
            return Err(Subtle);
        }
        if let Some(map) = self.blocks_and_map(mover, swept, &mut moved.log.blocks)? {
            add_cells(&mut moved.log.blocks, map, swept)?;
        }
        let ground: Option<Contact> = if moved.log.blocks.is_empty() {
            moved.go_to(moved.at + moved.velocity);
            None
        } else {
            let blocks: Vec<Block> = std::mem::take(&mut moved.log.blocks);
            let ground: Option<Contact> = (!settings.top_down).then(|| sole.stroll(&blocks, moved)).flatten();
            moved.log.blocks = blocks;
            Some(ground.ok_or(Subtle)?)
        };
        walked.end_on(ground);
        Ok(())
    }

    /// Lists the blocks in `swept`, but if there is just one tile map, it returns that and leaves its cells.
    #[inline(always)]
    fn blocks_and_map(
        &self,
        mover: &Entry,
        swept: Bounds,
        blocks: &mut Vec<Block>,
    ) -> Result<Option<(&Entry, &TileMap)>, Subtle> {
        match self.lone_for(mover.mask) {
            Some(entry @ Entry { shape: Shape(Kind::Tiles(map)), .. }) if is_plain(entry) => Ok(Some((entry, map))),
            _ => self.search_for_blocks(mover, swept, blocks),
        }
    }

    #[inline(never)]
    fn search_for_blocks(
        &self,
        mover: &Entry,
        swept: Bounds,
        blocks: &mut Vec<Block>,
    ) -> Result<Option<(&Entry, &TileMap)>, Subtle> {
        let (mut map, mut maps): (Option<(&Entry, &TileMap)>, usize) = (None, 0);
        let mut outcome: Result<(), Subtle> = Ok(());
        self.within(swept, mover.mask, |entry| {
            let added: Result<(), Subtle> = match &entry.shape.0 {
                _ if entry.name == mover.name => Ok(()),
                _ if !is_plain(entry) => Err(Subtle),
                Kind::Rect(bounds) => {
                    add(blocks, Block { bounds: bounds.shifted(entry.pose.at), body: entry.id(), cell: None })
                }
                Kind::Tiles(tiles) => {
                    maps += 1;
                    map.replace((entry, tiles)).map_or(Ok(()), |other| add_cells(blocks, other, swept))
                }
                _ => Err(Subtle),
            };
            outcome = outcome.and(added);
        });
        // Which of several maps came last depends on the index, so none is treated apart.
        map.take_if(|_| maps > 1).map_or(outcome, |last| outcome.and(add_cells(blocks, last, swept))).map(|()| map)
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

/// Whether a mover is upright, does not go far, and stays where tolerances are constant.
#[inline(always)]
fn is_modest(mover: &Entry, swept: Bounds, by: DVec2) -> bool {
    mover.pose.is_upright()
        & (swept.magnitude() <= NEAR)
        & (magnitude(by) <= MOST_SIZES * (swept.size() - by.abs()).max_element())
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
    let range @ CellRange { first, last } = map.range(swept.shifted(-entry.pose.at).grown(NOISE));
    if range.is_empty() {
        return Ok(());
    }
    let Some([whole, 0]) = fits(first, last).then(|| map.window(first, last)) else { return Err(Subtle) };
    for bit in set_bits(whole) {
        let cell: Cell = cell_at(first, bit);
        add(
            blocks,
            Block { bounds: map.cell_bounds(cell).shifted(entry.pose.at), body: entry.id(), cell: Some(cell) },
        )?;
    }
    Ok(())
}
