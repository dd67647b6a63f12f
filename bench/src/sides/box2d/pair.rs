//! Box2D's functions on two shapes. They take the second shape's place in the first one's frame.

use std::hint::black_box;
use std::ptr::null_mut;

use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{ORIGIN, length, metres, polygon, transform, widen};
use crate::scene::{Figure, METRES_PER_PIXEL, Posed};
use crate::sides::Meeting;

/// Box2D's `b2InvMulTransforms`, which is inline and so not in the library.
fn relative(a: &b2Transform, b: &b2Transform) -> b2Transform {
    let (x, y, b2Rot { c, s }) = (b.p.x - a.p.x, b.p.y - a.p.y, a.q);
    b2Transform {
        p: b2Vec2 { x: c * x + s * y, y: c * y - s * x },
        q: b2Rot { c: c * b.q.c + s * b.q.s, s: c * b.q.s - s * b.q.c },
    }
}

enum Geometry {
    Circle(b2Circle),
    Polygon(b2Polygon),
}

/// A shape for the manifold functions.
pub struct Box2dShape {
    geometry: Geometry,
    place: b2Transform,
}

impl Box2dShape {
    pub fn new(posed: &Posed) -> Self {
        let geometry = match posed.figure {
            Figure::Circle { radius } => Geometry::Circle(b2Circle { center: ORIGIN, radius: length(radius) }),
            _ => Geometry::Polygon(polygon(&posed.figure)),
        };
        Self { geometry, place: transform(posed) }
    }

    #[inline]
    pub fn contact(&self, other: &Self) -> Option<Meeting> {
        let place = relative(&self.place, &other.place);
        let manifold = match (&self.geometry, &other.geometry) {
            (Geometry::Circle(a), Geometry::Circle(b)) => unsafe { b2CollideCircles(a, b, place) },
            (Geometry::Polygon(a), Geometry::Polygon(b)) => unsafe { b2CollidePolygons(a, b, place) },
            _ => unreachable!("pairs are of one kind"),
        };
        let points = &black_box(&manifold).points[..manifold.pointCount as usize];
        let separation = points.iter().map(|point| point.separation).fold(f32::MAX, f32::min);
        let turn = DVec2::new(self.place.q.c.into(), self.place.q.s.into());
        let normal = -turn.rotate(widen(manifold.normal));
        (separation <= 0.0).then(|| Meeting { depth: f64::from(-separation) / METRES_PER_PIXEL, normal })
    }
}

/// A shape for the distance functions.
pub struct Proxy {
    proxy: b2ShapeProxy,
    place: b2Transform,
}

impl Proxy {
    /// In metres: the distance between shapes that cross is 0 only to within rounding.
    const TOUCHING: f32 = 1e-5;

    pub fn new(posed: &Posed) -> Self {
        let (points, radius) = match posed.figure {
            Figure::Circle { radius } => (vec![ORIGIN], length(radius)),
            // In the world's frame, where `b2SegmentDistance` wants them.
            Figure::Segment { end } => (vec![metres(posed.at - end), metres(posed.at + end)], 0.0),
            _ => {
                let polygon = polygon(&posed.figure);
                (polygon.vertices[..polygon.count as usize].to_vec(), 0.0)
            }
        };
        Self { proxy: unsafe { b2MakeProxy(points.as_ptr(), points.len() as i32, radius) }, place: transform(posed) }
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        let (a, b) = (&self.proxy, &other.proxy);
        if a.count == 2 {
            let result = unsafe { b2SegmentDistance(a.points[0], a.points[1], b.points[0], b.points[1]) };
            return result.distanceSquared < Self::TOUCHING * Self::TOUCHING;
        }
        let transform = relative(&self.place, &other.place);
        let input = b2DistanceInput { proxyA: *a, proxyB: *b, transform, useRadii: true };
        let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
        unsafe { b2ShapeDistance(&input, &mut cache, null_mut(), 0) }.distance < Self::TOUCHING
    }
}
