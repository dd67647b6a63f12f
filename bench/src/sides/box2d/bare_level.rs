//! A level in Box2D's tree and polygons alone, with no world, bodies or filters.

use std::ffi::c_void;

use boxdd_sys::ffi::*;

use super::{metres, polygon, transform, widen};
use crate::scene::Level;
use crate::sides::{Ray, RayTally, Rays};

pub struct BareBox2d {
    tree: b2DynamicTree,
    /// In the world's frame.
    polygons: Vec<b2Polygon>,
}

struct Search<'a> {
    polygons: &'a [b2Polygon],
    first: Option<b2CastOutput>,
}

unsafe extern "C" fn clip(ray: *const b2RayCastInput, _proxy: i32, leaf: u64, search: *mut c_void) -> f32 {
    let (ray, search) = unsafe { (&*ray, &mut *search.cast::<Search>()) };
    let output = unsafe { b2RayCastPolygon(&search.polygons[leaf as usize], ray) };
    if !output.hit {
        return ray.maxFraction;
    }
    search.first.insert(output).fraction
}

impl BareBox2d {
    pub fn new(level: &Level) -> Self {
        unsafe {
            let solids = level.solids.iter().map(|solid| b2TransformPolygon(transform(solid), &polygon(&solid.figure)));
            let polygons = Vec::from_iter(solids);
            let mut tree = b2DynamicTree_Create(polygons.len() as i32);
            let unmoved = b2Transform { p: super::ORIGIN, q: super::UPRIGHT };
            for (leaf, polygon) in (0..).zip(&polygons) {
                b2DynamicTree_CreateProxy(&mut tree, b2ComputePolygonAABB(polygon, unmoved), 1, leaf);
            }
            b2DynamicTree_Rebuild(&mut tree, true);
            Self { tree, polygons }
        }
    }
}

impl Rays for BareBox2d {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let ray = b2RayCastInput { origin: metres(from), translation: metres(by), maxFraction: 1.0 };
            let mut search = Search { polygons: &self.polygons, first: None };
            unsafe { b2DynamicTree_RayCast(&self.tree, &ray, 1, Some(clip), (&raw mut search).cast()) };
            if let Some(hit) = search.first {
                tally.add(by, hit.fraction.into(), widen(hit.normal));
            }
        }
    }
}

impl Drop for BareBox2d {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}
