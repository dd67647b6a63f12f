//! The faces of a cache that are round one short move, read where they lie.

use glam::DVec2;

use super::gather::{common_response, reach};
use super::{Cache, Obstacles, Set, Stop, Touch, Traveller, glance};
use crate::geometry::Bounds;
use crate::index::set_bits;
use crate::kernel::{Face, flag, quick};
use crate::report::{BodyId, Crossed, Response};
use crate::shape::Placed;

pub(crate) struct View<'a> {
    faces: &'a [Face],
    lanes: u32,
    margin: f64,
    /// The one sensor that is near, which the mover starts in.
    sensor: Option<BodyId>,
}

impl Cache {
    /// What a mover that starts at `from` can meet within `places`. `None` unless it is known to start clear, the
    /// cache has all of that, and a callback would change none of it.
    #[inline(always)]
    pub fn view<'a>(
        &self,
        from: DVec2,
        places: Bounds,
        obstacles: &impl Obstacles,
        mover: &impl Fn() -> Traveller<'a>,
    ) -> Option<View<'_>> {
        let places = places.grown(4.0 * self.margin);
        let (lanes, sensors) = self.lanes(places).filter(|_| self.is_clear_at(from))?;
        let mut view = View { faces: self.faces(), lanes, margin: self.margin, sensor: None };
        if (obstacles.has_mobile() && is_mobile_near(obstacles, reach(places, mover().bounds)))
            || (obstacles.asks() && lanes != 0 && !view.all_slide(obstacles, reach(places, mover().bounds)))
        {
            return None;
        }
        if sensors != 0 {
            view.sensor = Some(starts_in(obstacles, self.only_sensor(sensors)?, &mover().placed)?);
        }
        Some(view)
    }
}

#[inline(never)]
fn is_mobile_near(obstacles: &impl Obstacles, bounds: Bounds) -> bool {
    let mut is_near = false;
    obstacles.within(Set::Mobile, bounds, &mut |_| is_near = true);
    is_near
}

/// The handle of a convex sensor, if the mover plainly starts in it. A sensor is mostly crossed for many frames.
#[inline(never)]
pub(super) fn starts_in(obstacles: &(impl Obstacles + ?Sized), body: u32, mover: &Placed<'_>) -> Option<BodyId> {
    let obstacle = obstacles.get(body);
    let sensor = Placed { shape: obstacle.shape, pose: *obstacle.pose, angle: obstacle.angle };
    let is_in = quick::plain_shapes(mover, &sensor).or_else(|| quick::other_shapes(mover, &sensor))?;
    (is_in && (!obstacles.asks() || obstacles.respond(body, None, obstacle.role.response) == Response::Cross))
        .then_some(obstacle.role.body)
}

impl View<'_> {
    #[inline(always)]
    fn faces(&self) -> impl Iterator<Item = (usize, &Face)> {
        set_bits(self.lanes.into()).map(|lane| (lane, &self.faces[lane]))
    }

    #[inline(always)]
    pub fn face(&self, touch: &Touch) -> &Face {
        &self.faces[touch.face as usize]
    }

    #[inline(never)]
    fn all_slide(&self, obstacles: &impl Obstacles, bounds: Bounds) -> bool {
        let mut known = u32::MAX;
        self.faces().all(|(_, face)| {
            let body = face.owner.body.index;
            std::mem::replace(&mut known, body) == body
                || match face.has(flag::IN_MAP) {
                    true => common_response(obstacles, &obstacles.get(body), bounds) == Some(Response::Slide),
                    false => obstacles.respond(body, None, Response::Slide) == Response::Slide,
                }
        })
    }

    #[inline(always)]
    pub fn sweep(&self, from: DVec2, by: DVec2) -> Option<Stop> {
        glance::stop(self.faces(), from, by)
    }

    #[inline(always)]
    pub fn touch(&self, at: DVec2) -> Option<Option<Touch>> {
        glance::touch(self.faces(), at, self.margin)
    }

    /// Lists the sensors of a move that ends at `at`, unless it may graze something there.
    #[inline(always)]
    pub fn end(&self, at: DVec2, crossed: &mut Vec<Crossed>) -> Option<()> {
        if self.faces().any(|(_, face)| face.may_hold(at)) {
            return None;
        }
        if let Some(body) = self.sensor {
            crossed.push(Crossed { body, cell: None });
        }
        Some(())
    }
}
