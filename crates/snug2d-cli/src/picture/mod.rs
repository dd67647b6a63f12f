//! SVG pictures of a world, with marks on top: paths, contacts, rays and labels.

mod bodies;
mod canvas;
mod marks;
mod page;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use snug2d::draw::{self, Stroke};
use snug2d::{BodyId, Bounds, DVec2, Placed, World};

use self::canvas::Canvas;
use self::marks::Mark;
use crate::limits;

/// Gathers marks in world coordinates, then draws them over a world.
#[derive(Default)]
pub struct Picture {
    view: Option<Bounds>,
    /// What must be in sight besides the world, if no view was chosen.
    extent: Option<Bounds>,
    names: HashMap<BodyId, String>,
    trails: HashMap<BodyId, Trail>,
    marks: Vec<Mark>,
    /// The points and strokes in `marks`, and in those that were left out.
    weight: usize,
    /// The latest contact, which a body at rest repeats every frame.
    last_contact: Option<[DVec2; 2]>,
}

/// How far the drawing of one body's path has come.
struct Trail {
    color: usize,
    end: DVec2,
    last_ghost: Option<DVec2>,
}

impl Picture {
    /// A picture of this rectangle, or else of everything.
    pub fn new(view: Option<Bounds>) -> Self {
        Self { view, ..Self::default() }
    }

    /// Makes room for this rectangle, unless a view was chosen.
    pub fn include(&mut self, bounds: Bounds) {
        self.extent = Some(self.extent.map_or(bounds, |extent| extent.union(bounds)));
    }

    /// Gives a body a tooltip, and a label where there is room.
    pub fn name_body(&mut self, id: BodyId, name: &str) {
        self.names.insert(id, name.to_owned());
    }

    /// Words at a point, such as the name of a spawn point.
    pub fn label(&mut self, at: DVec2, text: &str) {
        self.mark(1, Some(Bounds::new(at, at)), Mark::Label { at, text: text.to_owned() });
    }

    /// A ring and words that draw the eye to a fault.
    pub fn warning(&mut self, at: DVec2, text: &str) {
        self.mark(1, Some(Bounds::new(at, at)), Mark::Warning { at, text: text.to_owned() });
    }

    /// The dashed outline of a shape that is no body.
    pub fn probe(&mut self, shape: Placed<'_>) {
        let strokes = outline(shape);
        self.mark(strokes.len(), None, Mark::Probe(strokes));
    }

    pub fn contact(&mut self, point: DVec2, normal: DVec2) {
        if self.last_contact.replace([point, normal]) != Some([point, normal]) {
            self.mark(1, None, Mark::Contact { point, normal });
        }
    }

    pub fn ray(&mut self, from: DVec2, to: DVec2) {
        self.mark(1, Some(Bounds::new(from, from)), Mark::Ray { from, to });
    }

    /// What can be seen from `eye`.
    pub fn light(&mut self, eye: DVec2, polygon: &[DVec2]) {
        self.mark(polygon.len(), Some(Bounds::new(eye, eye)), Mark::Light { eye, polygon: polygon.to_vec() });
    }

    /// The way that a body's position went, with a ghost of its shape now and then.
    pub fn path(&mut self, id: BodyId, body: Placed<'_>, path: &[DVec2]) {
        let (Some(&start), Some(&end)) = (path.first(), path.last()) else { return };
        let spacing = 1.5 * body.bounds().size().length();
        let (color, mut last_ghost) = match self.trails.get(&id) {
            Some(trail) => (trail.color, trail.last_ghost.filter(|_| trail.end == start)),
            None => (self.trails.len(), None),
        };
        // The end is where the next path starts, or else where the body is drawn.
        for &point in &path[..(path.len() - 1).max(1)] {
            if last_ghost.is_none_or(|last| last.distance(point) > spacing)
                && let Ok(ghost) = body.shape().at(point).and_then(|ghost| ghost.turned(body.angle()))
            {
                let strokes = outline(ghost);
                self.mark(strokes.len(), Some(ghost.bounds()), Mark::Ghost { color, strokes });
                last_ghost = Some(point);
            }
        }
        if path.iter().any(|&point| point != start) {
            let bounds = path.iter().map(|&point| Bounds::new(point, point)).reduce(Bounds::union);
            self.mark(path.len(), bounds, Mark::Path { color, points: path.to_vec() });
        }
        self.trails.insert(id, Trail { color, end, last_ghost });
    }

    fn mark(&mut self, weight: usize, bounds: Option<Bounds>, mark: Mark) {
        self.weight = self.weight.saturating_add(weight);
        if self.weight <= limits::MARKS {
            bounds.into_iter().for_each(|bounds| self.include(bounds));
            self.marks.push(mark);
        }
    }

    /// Refuses a world with more lines in view than a viewer would open.
    pub fn check_size<T>(&self, world: &World<T>) -> Result<()> {
        let mut count = 0;
        world.draw(self.view, |_, _| count += 1);
        let limit = limits::STROKES;
        ensure!(
            count <= limit,
            "the picture would have {count} lines, and the limit is {limit}; choose a part with --view"
        );
        Ok(())
    }

    pub fn to_svg<T>(&self, world: &World<T>) -> Result<String> {
        self.check_size(world)?;
        let view = self.view.unwrap_or_else(|| {
            let all = world.bodies().map(|body| body.bounds()).chain(self.extent);
            let all = all.reduce(Bounds::union).unwrap_or(Bounds::new(DVec2::ZERO, DVec2::ZERO));
            let size = all.size().max_element();
            all.grown(if size > 1e-6 { 0.03 * size } else { 1.0 })
        });
        let mut canvas = Canvas::new(view, world.up().y > 0.0);
        let mut labels =
            bodies::draw(&mut canvas, world, &self.names, |id| self.trails.get(&id).map(|trail| trail.color));
        marks::draw(&mut canvas, &self.marks, &mut labels);
        Ok(page::around(canvas, &labels, self.weight > limits::MARKS))
    }
}

fn outline(shape: Placed<'_>) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    draw::shape(shape, |stroke| strokes.push(stroke));
    strokes
}

/// Reads the value of a `--view X,Y,W,H` option.
pub fn parse_view(text: &str) -> Result<Bounds, String> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(all @ &[x, y, width, height])
            if all.iter().all(|number| number.abs() <= snug2d::MAX_COORDINATE) && width.min(height) >= 1e-6 =>
        {
            Ok(Bounds::new([x, y], [x + width, y + height]))
        }
        _ => Err("give four numbers of at most 1e9, such as 0,0,320,180, with a positive width and height".to_owned()),
    }
}
