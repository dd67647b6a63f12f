//! Many circles and squares that pass through each other, for the work of an index.

use fastrand::Rng;
use snug2d::DVec2;

use super::{Figure, between, direction, in_square};

#[derive(Clone, Copy)]
pub struct Member {
    pub is_round: bool,
    /// Half of its width.
    pub half: f64,
    pub start: DVec2,
    /// In pixels a frame.
    pub velocity: DVec2,
}

#[derive(Clone)]
pub struct Crowd {
    /// The members bounce about in a square of this side.
    pub side: f64,
    /// The velocity of that square.
    pub current: DVec2,
    /// The movers come first, and the rest are fixed.
    pub members: Vec<Member>,
    pub movers: usize,
}

impl Member {
    fn new(rng: &mut Rng, width: f64, start: DVec2) -> Self {
        Self { is_round: rng.bool(), half: width / 2.0, start, velocity: direction(rng) * between(rng, 0.5, 2.5) }
    }

    pub fn figure(&self) -> Figure {
        if self.is_round { Figure::Circle { radius: self.half } } else { Figure::Box { half: DVec2::splat(self.half) } }
    }
}

impl Crowd {
    /// 8 to 16 wide, anywhere in the square.
    pub fn within(side: f64, count: usize, movers: usize) -> Self {
        let mut rng = Rng::with_seed(6);
        let members = (0..count).map(|_| {
            let (width, start) = (between(&mut rng, 8.0, 16.0), in_square(&mut rng, side));
            Member::new(&mut rng, width, start)
        });
        Self { side, current: DVec2::ZERO, members: members.collect(), movers }
    }

    /// 8 to 16 wide, one to each 32² px.
    pub fn even(count: usize, movers: usize) -> Self {
        Self::within(32.0 * (count as f64).sqrt(), count, movers)
    }

    /// 2 to 500 wide, mostly small, in 100 clusters that thicken towards their middles.
    pub fn mixed(count: usize, movers: usize) -> Self {
        let mut rng = Rng::with_seed(7);
        let side = 64.0 * (count as f64).sqrt();
        let clusters = Vec::from_iter((0..100).map(|_| in_square(&mut rng, side * 0.9) + side * 0.05));
        let members = (0..count).map(|_| {
            // A power law: one in 10 is wider than 20, and one in 60 is wider than 100.
            let width = 1.0 / between(&mut rng, 1.0 / 500.0, 1.0 / 2.0);
            let start = clusters[rng.usize(..clusters.len())] + direction(&mut rng) * rng.f64() * side * 0.04;
            Member::new(&mut rng, width, start)
        });
        Self { side, current: DVec2::ZERO, members: members.collect(), movers }
    }

    /// Makes the first mover half as wide as the whole square.
    pub fn with_giant(mut self) -> Self {
        self.members[0] = Member { half: self.side / 4.0, start: DVec2::splat(self.side / 2.0), ..self.members[0] };
        self
    }

    pub fn paced(mut self, factor: f64) -> Self {
        self.members.iter_mut().for_each(|member| member.velocity *= factor);
        self
    }

    /// Puts a new member in the stead of a random one. Returns its index, and it as it is at `frame`.
    pub fn respawn(&mut self, frame: usize, rng: &mut Rng) -> (usize, Member) {
        let index = rng.usize(..self.members.len());
        let (width, start) = (between(rng, 8.0, 16.0), in_square(rng, self.side));
        self.members[index] = Member::new(rng, width, start);
        (index, Member { start: self.position(index, frame), ..self.members[index] })
    }

    /// Where the movers are at a frame.
    pub fn positions(&self, frame: usize) -> Vec<DVec2> {
        (0..self.movers).map(|index| self.position(index, frame)).collect()
    }

    /// Where a mover is at a frame.
    pub fn position(&self, index: usize, frame: usize) -> DVec2 {
        let Member { start, velocity, .. } = self.members[index];
        let unfolded = (start + velocity * frame as f64).rem_euclid(DVec2::splat(2.0 * self.side));
        unfolded.min(2.0 * self.side - unfolded) + self.current * frame as f64
    }
}
