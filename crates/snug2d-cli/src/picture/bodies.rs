//! The bodies of a picture: the library's outlines, over fills that tell inside from outside.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use snug2d::draw::{Role, Stroke};
use snug2d::{BodyId, BodyRef, DVec2, Placed, Shape, ShapeView, TileMap, World};

use super::canvas::{Canvas, Label, escape};
use super::outline;

/// The style classes of a role's outline and fill.
fn classes(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Actor => ("actor", "in-actor"),
        Role::Sensor => ("sensor", "in-sensor"),
        Role::OneWay => ("one-way", "in-one-way"),
        _ => ("solid", "in-solid"),
    }
}

/// Draws the world, and gives the labels of its named bodies, those that moved first.
pub fn draw<T>(
    canvas: &mut Canvas,
    world: &World<T>,
    names: &HashMap<BodyId, String>,
    color: impl Fn(BodyId) -> Option<usize>,
) -> Vec<Label> {
    let mut outlines: BTreeMap<(BodyId, &'static str), Vec<Stroke>> = BTreeMap::new();
    world.draw(Some(canvas.view), |stroke, style| {
        outlines.entry((style.body, classes(style.role).0)).or_default().push(stroke);
    });
    let mut bodies: Vec<_> = world.bodies().filter(|body| body.bounds().intersects(canvas.view)).collect();
    bodies.sort_by_key(|body| (color(body.id()).is_some(), body.is_actor()));
    let mut labels = Vec::new();
    for body in bodies {
        let (id, name) = (body.id(), names.get(&body.id()));
        let title = name.map(|name| format!("<title>{}</title>", escape(name))).unwrap_or_default();
        let _ = writeln!(canvas.svg, "<g>{title}");
        for (class, data) in fills(canvas, &body) {
            canvas.path(class, color(id), &data);
        }
        for ((_, class), strokes) in outlines.range((id, "")..).take_while(|((other, _), _)| *other == id) {
            canvas.path(class, color(id), &canvas.data(strokes));
        }
        canvas.svg += "</g>\n";
        if let Some(name) = name.filter(|_| !matches!(body.shape().view(), ShapeView::Tiles(_))) {
            let [a, b] = [body.bounds().min, body.bounds().max].map(|corner| canvas.pixel(corner));
            let pixel = DVec2::new(f64::midpoint(a.x, b.x), a.y.min(b.y));
            labels.push(Label { pixel, text: name.clone(), class: "name" });
        }
    }
    labels.reverse();
    labels
}

fn fills<T>(canvas: &Canvas, body: &BodyRef<'_, T>) -> BTreeMap<&'static str, String> {
    let mut fills = BTreeMap::new();
    match body.shape().view() {
        ShapeView::Tiles(map) => fill_tiles(canvas, body, map, &mut fills),
        _ => fill(canvas, body.placed(), fills.entry(classes(Role::of(body, None)).1).or_default()),
    }
    fills
}

/// Adds the closed loops of a shape. They all wind one way, so where two overlap they do not cancel.
fn fill(canvas: &Canvas, placed: Placed<'_>, data: &mut String) {
    match placed.shape().view() {
        ShapeView::Point(_) | ShapeView::Segment(..) | ShapeView::Polyline(_) => {}
        ShapeView::Compound(pieces) => {
            pieces.iter().for_each(|piece| fill_at(canvas, piece, placed.position(), placed.angle(), data));
        }
        _ => *data += &canvas.data(&outline(placed)),
    }
}

fn fill_at(canvas: &Canvas, shape: &Shape, at: DVec2, angle: f64, data: &mut String) {
    let placed = shape.at(at).and_then(|placed| placed.turned(angle));
    if let Some(placed) = placed.ok().filter(|placed| placed.bounds().intersects(canvas.view)) {
        fill(canvas, placed, data);
    }
}

fn fill_tiles<T>(canvas: &Canvas, body: &BodyRef<'_, T>, map: &TileMap, fills: &mut BTreeMap<&'static str, String>) {
    let (size, turn) = (map.cell_size(), DVec2::from_angle(body.angle()));
    let mut cells = map.cells().peekable();
    while let Some(([column, row], id)) = cells.next() {
        let Some(tile) = map.tile(id) else { continue };
        let data = fills.entry(classes(Role::of(body, Some(tile))).1).or_default();
        let at = body.position() + turn.rotate(DVec2::new(column.into(), row.into()) * size);
        if let Some(shape) = tile.shape() {
            fill_at(canvas, shape, at, body.angle(), data);
            continue;
        }
        // A run of full cells is one rectangle.
        let mut length = 1;
        while cells.next_if(|&(cell, other)| other == id && cell == [column.wrapping_add(length), row]).is_some() {
            length += 1;
        }
        if let Ok(run) = Shape::rect(0.0, 0.0, f64::from(length) * size.x, size.y) {
            fill_at(canvas, &run, at, body.angle(), data);
        }
    }
}
