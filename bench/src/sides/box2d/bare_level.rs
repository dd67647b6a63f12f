//! A level in Box2D's tree and shapes alone, with no world or bodies.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{metres, polygon, segment, transform, widen};
use crate::scene::{Figure, Level, Lift, Plank, Posed};
use crate::sides::{Ray, RayTally, Rays};

pub struct BareBox2d {
    tree: b2DynamicTree,
    /// In the world's frame, with the lift last. The segments' leaves are numbered after these.
    polygons: Vec<b2Polygon>,
    segments: Vec<b2Segment>,
    /// The proxy of the last polygon.
    last_proxy: i32,
}

struct Search<'a> {
    polygons: &'a [b2Polygon],
    segments: &'a [b2Segment],
    first: Option<b2CastOutput>,
}

const UNMOVED: b2Transform = b2Transform { p: super::ORIGIN, q: super::UPRIGHT };

fn placed_polygon(solid: &Posed) -> b2Polygon {
    unsafe { b2TransformPolygon(transform(solid), &polygon(&solid.figure)) }
}

unsafe extern "C" fn clip(ray: *const b2RayCastInput, _proxy: i32, leaf: u64, search: *mut c_void) -> f32 {
    let (ray, search) = unsafe { (&*ray, &mut *search.cast::<Search>()) };
    let output = match search.polygons.get(leaf as usize) {
        Some(polygon) => unsafe { b2RayCastPolygon(polygon, ray) },
        None => unsafe { b2RayCastSegment(&search.segments[leaf as usize - search.polygons.len()], ray, false) },
    };
    if !output.hit {
        return ray.maxFraction;
    }
    search.first.insert(output).fraction
}

impl BareBox2d {
    pub fn new(level: &Level) -> Self {
        let lift = level.lift.map(|lift| lift.after(0));
        let solids = level.solids.iter().chain(&lift).filter(|solid| segment(solid).is_none());
        let mut polygons = Vec::from_iter(solids.map(placed_polygon));
        polygons.shrink_to_fit();
        let edges = level.solids.iter().filter_map(|solid| Some((segment(solid)?, Plank::SOLID_BIT)));
        let planks = level.planks.iter().filter_map(|plank| Some((segment(&plank.top_edge())?, Plank::bit(plank.row))));
        let (segments, bits): (Vec<_>, Vec<_>) = edges.chain(planks).unzip();
        unsafe {
            let mut tree = b2DynamicTree_Create((polygons.len() + segments.len()) as i32);
            let mut last_proxy = -1;
            for (leaf, polygon) in (0..).zip(&polygons) {
                let bounds = b2ComputePolygonAABB(polygon, UNMOVED);
                last_proxy = b2DynamicTree_CreateProxy(&mut tree, bounds, Plank::SOLID_BIT.into(), leaf);
            }
            for ((leaf, segment), bit) in (polygons.len() as u64..).zip(&segments).zip(bits) {
                b2DynamicTree_CreateProxy(&mut tree, b2ComputeSegmentAABB(segment, UNMOVED), bit.into(), leaf);
            }
            b2DynamicTree_Rebuild(&mut tree, true);
            Self { tree, polygons, segments, last_proxy }
        }
    }
}

impl Rays for BareBox2d {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let ray = b2RayCastInput { origin: metres(from), translation: metres(by), maxFraction: 1.0 };
            let mut search = Search { polygons: &self.polygons, segments: &self.segments, first: None };
            let mask = Plank::mask_for_ray(by).into();
            unsafe { b2DynamicTree_RayCast(&self.tree, &ray, mask, Some(clip), (&raw mut search).cast()) };
            if let Some(hit) = search.first {
                tally.add(by, hit.fraction.into(), widen(hit.normal));
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        let lift = self.polygons.last_mut().expect("the level has a lift");
        *lift = placed_polygon(&Figure::Box { half: Lift::HALF }.at(to));
        unsafe { b2DynamicTree_MoveProxy(&mut self.tree, self.last_proxy, b2ComputePolygonAABB(lift, UNMOVED)) }
    }
}

impl Drop for BareBox2d {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}
