//! The classic routines. JavaScript's objects are told of their collisions afterwards, from the sides listed here.

use snug2d::DVec2;
use snug2d::classic::{self, Collider, Collision, Line, Rect, Side};

use crate::input::{self, Input};
use crate::reply::{Reply, answer, attempt};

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
        // Set by its sides, since a width would be rounded.
        let mut rect = Rect::new(0.0, 0.0, 0.0, 0.0);
        [rect.left, rect.right, rect.bottom, rect.top] = [(); 4].map(|()| input.number());
        Self { rect: rect.solid(input.flag()), side: None }
    }
}

#[inline(never)]
fn read_two() -> (Listener, Listener) {
    input::read(|input| (Listener::read(input), Listener::read(input)))
}

/// The movement, then each obstacle's side in the order of `SIDES` in `web/src/classic-moving.ts`, or -1.
#[inline(never)]
fn movement(allowed: DVec2, obstacles: &[Listener]) -> Reply {
    answer(|out| {
        out.vector(&allowed);
        out.list(obstacles, |out, obstacle| {
            out.number(match obstacle.side {
                None => -1,
                Some(Side::Left) => 0,
                Some(Side::Right) => 1,
                Some(Side::Bottom) => 2,
                Some(Side::Top) => 3,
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
    let (mut focus, mut obstacles): (_, Vec<_>) =
        input::read(|input| (Listener::read(input), input.list(Listener::read)));
    attempt(|| {
        let allowed = classic::detect_collisions(&mut focus, DVec2::new(dx, dy), &mut obstacles)?;
        Ok(movement(allowed, &obstacles))
    })
}
