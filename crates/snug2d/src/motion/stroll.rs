//! The fast path for a walk through open air or along level ground, with nothing else near. Most frames are one.

use glam::DVec2;

use super::{Block, Moved};
use crate::geometry::tolerance::{NOISE, SLIVER, TOUCH};
use crate::geometry::{Bounds, clamp};
use crate::report::Contact;
use crate::shape::{Kind, Shape};

/// The lowest part of a shape that is not turned, relative to its position.
#[derive(Clone, Copy)]
pub(crate) struct Sole {
    /// The y of `up`: 1 or -1.
    up: f64,
    /// The y of the core, and the radius round it.
    height: f64,
    radius: f64,
    /// It is surely on a block that starts at or before the first x, and ends at or after the second.
    firm: [f64; 2],
}

impl Sole {
    #[inline(always)]
    pub fn of(shape: &Shape, give: f64, up: DVec2) -> Option<Self> {
        let round = |core: DVec2, radius: f64| -> Option<Self> {
            (radius > SLIVER * NOISE).then_some(Self { up: up.y, height: core.y, radius, firm: [core.x; 2] })
        };
        match shape.0 {
            _ if up.x != 0.0 => None,
            Kind::Circle { center, radius } => round(center, radius),
            Kind::Capsule { ends: [a, b], radius } => round(if (a.y - b.y) * up.y < 0.0 { a } else { b }, radius),
            Kind::Rect(bounds @ Bounds { min, max }) => {
                let (height, firm): (f64, f64) = (if up.y < 0.0 { max.y } else { min.y }, give + 2.0 * TOUCH * NOISE);
                let sole: Self = Self { up: up.y, height, radius: 0.0, firm: [max.x - firm, min.x + firm] };
                (bounds.size().min_element() > SLIVER * NOISE).then_some(sole)
            }
            _ => None,
        }
    }

    /// Takes a walk that is `Moved::starting` along `blocks`, which are all that is near, if they are level ground under
    /// both of its ends. Returns the ground at the end. If it gives up, it has changed nothing.
    #[inline(always)]
    pub fn stroll(&self, blocks: &[Block], moved: &mut Moved) -> Option<Contact> {
        let (from, by): (DVec2, DVec2) = (moved.at, moved.velocity);
        let top = |block: &Block| -> f64 { if self.up < 0.0 { block.bounds.min.y } else { block.bounds.max.y } };
        let gap = |block: &Block| -> f64 { (from.y - (top(block) - self.height)) * self.up - self.radius };
        if by.y * self.up > 0.0 || !blocks.iter().all(|block| (0.0..=NOISE).contains(&gap(block))) {
            return None;
        }
        let ground = |x: f64| -> Option<Contact> {
            let mut first: Option<&Block> = None;
            for block in blocks {
                let bears: bool = (block.bounds.min.x <= x + self.firm[0]) & (block.bounds.max.x >= x + self.firm[1]);
                if bears && first.is_none_or(|first| (block.body, block.cell) < (first.body, first.cell)) {
                    first = Some(block);
                }
            }
            let block @ &Block { bounds, body, cell } = first?;
            let point: DVec2 =
                DVec2::new(clamp(x + (self.firm[0] + self.firm[1]) / 2.0, bounds.min.x, bounds.max.x), top(block));
            Some(Contact { body, cell, point: point + 0.0, normal: DVec2::new(0.0, self.up) })
        };
        let (start, end): (Contact, Contact) = (ground(from.x)?, ground(from.x + by.x)?);
        if by.y != 0.0 {
            moved.log.contacts.push(start);
        }
        moved.go_to(DVec2::new(from.x + by.x, from.y));
        Some(end)
    }
}
