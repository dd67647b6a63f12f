//! The classic routines. JavaScript's objects are told of their collisions afterwards, from the sides listed here.

use bytemuck::{Pod, Zeroable};
use snug2d::DVec2;
use snug2d::classic::{self, Collider, Collision, Line, Rect, Side};

use crate::codes::{NO_SIDE, side_code};
use crate::input::{self, Input};
use crate::reply::{Reply, answer, attempt};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct RectangleRecord {
    left: f64,
    right: f64,
    bottom: f64,
    top: f64,
    solid: f64,
}

/// A rectangle that remembers on which side it was hit.
struct Listener {
    rect: Rect,
    side: Option<Side>,
}

impl Collider for Listener {
    fn rect(&self) -> Rect {
        self.rect
    }

    fn collided(&mut self, _: &Self, collision: Collision) {
        self.side = Some(collision.side);
    }
}

impl Listener {
    #[inline(never)]
    fn read(input: &mut Input) -> Self {
        let RectangleRecord { left, right, bottom, top, solid } = input.record();
        // Set by its sides, since a width would be rounded.
        let mut rect = Rect::new(0.0, 0.0, 0.0, 0.0);
        [rect.left, rect.right, rect.bottom, rect.top] = [left, right, bottom, top];
        Self { rect: rect.solid(solid != 0.0), side: None }
    }
}

#[inline(never)]
fn read_two() -> (Listener, Listener) {
    input::read(|input| (Listener::read(input), Listener::read(input)))
}

/// The movement, then each obstacle's side.
#[inline(never)]
fn movement(allowed: DVec2, obstacles: &[Listener]) -> Reply {
    answer(|out| {
        out.vector(&allowed);
        out.list(obstacles, |out, obstacle| {
            out.number(match obstacle.side {
                None => NO_SIDE,
                Some(Side::Left) => side_code::LEFT,
                Some(Side::Right) => side_code::RIGHT,
                Some(Side::Bottom) => side_code::BOTTOM,
                Some(Side::Top) => side_code::TOP,
            });
        });
    })
}

#[unsafe(no_mangle)]
extern "C" fn classic_line_line() -> Reply {
    let [a, b] = input::read(|input| [(); 2].map(|()| Line::new(input.vector(), input.vector())));
    attempt(|| Ok(Reply::flag(classic::line_line(a, b)?)))
}

#[unsafe(no_mangle)]
extern "C" fn classic_blocks(dx: f64, dy: f64) -> Reply {
    let (focus, obstacle) = read_two();
    attempt(|| Ok(Reply::flag(classic::find_blockers(&focus, DVec2::new(dx, dy))(&obstacle)?)))
}

#[unsafe(no_mangle)]
extern "C" fn classic_ground() -> Reply {
    let (mut focus, mut obstacle) = read_two();
    attempt(|| Ok(Reply::flag(classic::find_ground(&mut focus)(&mut obstacle)?)))
}

#[unsafe(no_mangle)]
extern "C" fn classic_collision(dx: f64, dy: f64) -> Reply {
    let (mut focus, mut obstacle) = read_two();
    attempt(|| {
        let allowed = classic::find_collisions(&mut focus, DVec2::new(dx, dy))(&mut obstacle)?;
        Ok(movement(allowed, &[obstacle]))
    })
}

#[unsafe(no_mangle)]
extern "C" fn classic_detect(dx: f64, dy: f64) -> Reply {
    let (mut focus, mut obstacles) = input::read(|input| (Listener::read(input), input.list(Listener::read)));
    attempt(|| {
        let allowed = classic::detect_collisions(&mut focus, DVec2::new(dx, dy), &mut obstacles)?;
        Ok(movement(allowed, &obstacles))
    })
}
