use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{ORIGIN, UPRIGHT, capsule, length, metres, polygon, segment, transform, widen};
use crate::scene::{Figure, Level, Plank, Posed};
use crate::sides::{Ray, RayTally, Rays};

pub struct Box2dWorld {
    pub(super) id: b2WorldId,
    pub(super) filter: b2QueryFilter,
    pub(super) has_planks: bool,
    lift: Option<b2BodyId>,
}

impl Box2dWorld {
    pub(super) fn empty() -> Self {
        unsafe {
            let settings = b2WorldDef { gravity: ORIGIN, enableSleep: false, ..b2DefaultWorldDef() };
            Self { id: b2CreateWorld(&settings), filter: b2DefaultQueryFilter(), has_planks: false, lift: None }
        }
    }

    /// All the solids on one static body, which is smaller and faster than a body for each, in a fully rebuilt tree.
    pub fn new(level: &Level) -> Self {
        let mut world = Self::empty();
        unsafe {
            let ground = b2CreateBody(world.id, &b2DefaultBodyDef());
            let settings = b2ShapeDef { invokeContactCreation: false, updateBodyMass: false, ..b2DefaultShapeDef() };
            let add = |solid: &Posed, bit: u32| {
                let settings =
                    b2ShapeDef { filter: b2Filter { categoryBits: bit.into(), ..settings.filter }, ..settings };
                match segment(solid) {
                    Some(segment) => b2CreateSegmentShape(ground, &settings, &segment),
                    None => b2CreatePolygonShape(
                        ground,
                        &settings,
                        &b2TransformPolygon(transform(solid), &polygon(&solid.figure)),
                    ),
                }
            };
            level.solids.iter().for_each(|solid| _ = add(solid, Plank::SOLID_BIT));
            level.planks.iter().for_each(|plank| _ = add(&plank.top_edge(), Plank::bit(plank.row)));
            b2World_RebuildStaticTree(world.id);
        }
        world.has_planks = !level.planks.is_empty();
        world.lift = level
            .lift
            .map(|lift| lift.after(0))
            .map(|lift| world.add(b2BodyType_b2_kinematicBody, &lift.figure, lift.at));
        world
    }

    /// All that Box2D has allocated, which Rust's allocator does not see.
    pub fn allocated_bytes() -> f64 {
        unsafe { b2GetByteCount() as f64 }
    }

    pub(super) fn add(&self, kind: b2BodyType, figure: &Figure, at: DVec2) -> b2BodyId {
        unsafe {
            let body = b2CreateBody(self.id, &b2BodyDef { type_: kind, position: metres(at), ..b2DefaultBodyDef() });
            let settings =
                b2ShapeDef { enableContactEvents: true, invokeContactCreation: false, ..b2DefaultShapeDef() };
            match *figure {
                Figure::Circle { radius } => {
                    b2CreateCircleShape(body, &settings, &b2Circle { center: ORIGIN, radius: length(radius) })
                }
                Figure::Capsule { reach, radius } => b2CreateCapsuleShape(body, &settings, &capsule(reach, radius)),
                _ => b2CreatePolygonShape(body, &settings, &polygon(figure)),
            };
            body
        }
    }

    /// Counts the shapes that intersect a square.
    pub(super) fn query(&self, center: DVec2, half: f64) -> usize {
        unsafe extern "C" fn count(_: b2ShapeId, total: *mut std::ffi::c_void) -> bool {
            unsafe { *total.cast::<usize>() += 1 };
            true
        }
        let corners = [[-half, -half], [half, -half], [half, half], [-half, half]].map(|at| metres(at.into()));
        let mut total = 0_usize;
        unsafe {
            let square = b2MakeProxy(corners.as_ptr(), 4, 0.0);
            b2World_OverlapShape(self.id, metres(center), &square, self.filter, Some(count), (&raw mut total).cast());
        }
        total
    }
}

impl Rays for Box2dWorld {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let filter = b2QueryFilter { maskBits: Plank::mask_for_ray(by).into(), ..self.filter };
            let result = unsafe { b2World_CastRayClosest(self.id, metres(from), metres(by), filter) };
            if result.hit {
                tally.add(by, result.fraction.into(), widen(result.normal));
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        unsafe { b2Body_SetTransform(self.lift.expect("the level has a lift"), metres(to), UPRIGHT) }
    }
}

impl Drop for Box2dWorld {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.id) }
    }
}
