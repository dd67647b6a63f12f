//! The editors' figures under flips, scales, turns and projections, as the simplest shapes that they become.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use snug2d::glam::{DAffine2, DMat2};
use snug2d::{DVec2, Shape, ShapeView};

use crate::untangle;

/// How far, in pixels, a polygon may stray from the curve that it stands for.
const CURVE_TOLERANCE: f64 = 0.2;
/// Enough to hold that tolerance up to a radius of 600,000 px.
const MAX_QUARTER_STEPS: f64 = 1024.0;
/// Axes this close in length and angle, relatively, still make a circle.
const ROUNDNESS: f64 = 1e-9;

#[derive(Clone)]
pub enum Figure {
    Point(DVec2),
    /// Two opposite corners.
    Rect(DVec2, DVec2),
    Ellipse {
        center: DVec2,
        radii: DVec2,
    },
    Capsule {
        ends: [DVec2; 2],
        radius: f64,
    },
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
}

#[derive(Clone)]
pub struct Outline {
    pub figure: Figure,
    pub transform: DAffine2,
}

/// A clockwise turn on screen. Quarter turns are exact, so that turned boxes stay boxes.
pub fn turn(degrees: f64) -> DAffine2 {
    let degrees = degrees.rem_euclid(360.0);
    let x_axis = direction(degrees.to_radians());
    let x_axis = if degrees % 90.0 == 0.0 { x_axis.round() } else { x_axis };
    DAffine2::from_cols(x_axis, x_axis.perp(), DVec2::ZERO)
}

fn direction(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}

/// One shape for all the outlines, and where the first polygon that crosses itself does so.
pub fn to_shape(outlines: &[Outline]) -> snug2d::Result<(Shape, Option<DVec2>)> {
    let mut crossing = None;
    let mut parts = Vec::new();
    for outline in outlines {
        match (outline.to_shape(), &outline.figure) {
            (Err(snug2d::Error::SelfCrossing { at, .. }), Figure::Polygon(points)) => {
                crossing.get_or_insert(at);
                parts.extend(untangle::loops(&outline.apply(points))?);
            }
            (shape, _) => parts.push(shape?),
        }
    }
    let shape = if parts.len() == 1 { parts.remove(0) } else { Shape::compound(parts)? };
    Ok((shape, crossing))
}

/// The outlines of a caller's shape; none if it holds a tile map.
pub fn from_shape(shape: &Shape) -> Option<Vec<Outline>> {
    let figure = match shape.view() {
        ShapeView::Point(point) => Figure::Point(point),
        ShapeView::Segment(a, b) => Figure::Polyline(vec![a, b]),
        ShapeView::Circle(center, radius) => Figure::Ellipse { center, radii: DVec2::splat(radius) },
        ShapeView::Rect(bounds) => Figure::Rect(bounds.min, bounds.max),
        ShapeView::Capsule(a, b, radius) => Figure::Capsule { ends: [a, b], radius },
        ShapeView::Polygon(points) => Figure::Polygon(points.to_vec()),
        ShapeView::Polyline(points) => Figure::Polyline(points.to_vec()),
        ShapeView::Compound(parts) => return Some(parts.iter().map(from_shape).collect::<Option<Vec<_>>>()?.concat()),
        _ => return None,
    };
    Some(vec![Outline::new(figure)])
}

impl Outline {
    pub fn new(figure: Figure) -> Self {
        Self { figure, transform: DAffine2::IDENTITY }
    }

    pub fn then(self, transform: DAffine2) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    fn apply(&self, points: &[DVec2]) -> Vec<DVec2> {
        points.iter().map(|&point| self.transform.transform_point2(point)).collect()
    }

    fn to_shape(&self) -> snug2d::Result<Shape> {
        let place = |point| self.transform.transform_point2(point);
        let axes = self.transform.matrix2;
        match self.figure {
            Figure::Point(point) => Shape::point(place(point)),
            Figure::Rect(a, b) if keeps_axes(axes) => {
                let (min, size) = (place(a).min(place(b)), (place(b) - place(a)).abs());
                Shape::rect(min.x, min.y, size.x, size.y)
            }
            Figure::Rect(a, b) => Shape::polygon(self.apply(&[a, b.with_y(a.y), b, a.with_y(b.y)])),
            Figure::Ellipse { center, radii } => {
                let axes = axes * DMat2::from_diagonal(radii);
                match even_scale(axes) {
                    Some(radius) => Shape::circle(place(center), radius),
                    None => Shape::polygon(arc(place(center), axes, 0.0, TAU).skip(1)),
                }
            }
            Figure::Capsule { ends: [a, b], radius } => match even_scale(axes) {
                Some(scale) => Shape::capsule(place(a), place(b), radius * scale),
                None => {
                    let side = libm::atan2(b.y - a.y, b.x - a.x) + FRAC_PI_2;
                    let cap = |end, start| arc(place(end), axes * radius, start, PI);
                    // With no straight part, the caps' own ends would be near-duplicates.
                    let shared = usize::from(a == b);
                    Shape::polygon(cap(a, side).skip(shared).chain(cap(b, side + PI).skip(shared)))
                }
            },
            Figure::Polygon(ref points) => Shape::polygon(self.apply(points)),
            Figure::Polyline(ref points) => Shape::polyline(self.apply(points)),
        }
    }
}

fn keeps_axes(DMat2 { x_axis, y_axis }: DMat2) -> bool {
    (x_axis.y == 0.0 && y_axis.x == 0.0) || (x_axis.x == 0.0 && y_axis.y == 0.0)
}

/// The factor by which the axes scale, if they keep circles round.
fn even_scale(DMat2 { x_axis, y_axis }: DMat2) -> Option<f64> {
    let square = x_axis.length_squared();
    let unevenness = (square - y_axis.length_squared()).abs() + x_axis.dot(y_axis).abs();
    (unevenness <= ROUNDNESS * square).then(|| square.sqrt())
}

/// Points on the image of the unit circle under `axes`, with both ends. `sweep` is a whole number of quarter turns.
fn arc(center: DVec2, axes: DMat2, start: f64, sweep: f64) -> impl Iterator<Item = DVec2> {
    let greatest_radius = (axes.x_axis.length_squared() + axes.y_axis.length_squared()).sqrt();
    // A chord over the angle a strays by at most r·a²/8.
    let widest_step = (8.0 * CURVE_TOLERANCE / greatest_radius).sqrt();
    let steps = (FRAC_PI_2 / widest_step).ceil().clamp(2.0, MAX_QUARTER_STEPS) * (sweep / FRAC_PI_2).round();
    (0..=steps as u32).map(move |step| center + axes * direction(start + sweep * f64::from(step) / steps))
}
