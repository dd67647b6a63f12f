//! What a picture shows on top of the bodies.

use std::collections::{BTreeMap, HashSet};

use snug2d::DVec2;
use snug2d::draw::Stroke;

use super::canvas::{At, Canvas, Label, ring};

pub enum Mark {
    Light { eye: DVec2, polygon: Vec<DVec2> },
    Ghost { color: usize, strokes: Vec<Stroke> },
    Path { color: usize, points: Vec<DVec2> },
    Probe(Vec<Stroke>),
    Ray { from: DVec2, to: DVec2 },
    Contact { point: DVec2, normal: DVec2 },
    Label { at: DVec2, text: String },
    Warning { at: DVec2, text: String },
}

/// The style classes, from the back to the front.
const LAYERS: [&str; 7] = ["light", "ghost", "probe", "ray", "path", "contact", "warning"];
/// Contacts with one normal are drawn about this many pixels apart at the least, or a slide would be a smear.
const CONTACT_SPACING: f64 = 10.0;

pub fn draw(canvas: &mut Canvas, marks: &[Mark], labels: &mut Vec<Label>) {
    let mut layers: BTreeMap<(&str, Option<usize>), String> = BTreeMap::new();
    let mut add = |class, color, data: String| *layers.entry((class, color)).or_default() += &data;
    let (mut contacts, mut warnings) = (HashSet::new(), Vec::new());
    for mark in marks {
        match mark {
            Mark::Light { eye, polygon } => {
                add("light", None, line(canvas, polygon) + "Z");
                add("ray", None, ring(canvas.pixel(*eye), 3.0));
            }
            Mark::Ghost { color, strokes } => add("ghost", Some(*color), canvas.data(strokes)),
            Mark::Path { color, points } => add("path", Some(*color), line(canvas, points)),
            Mark::Probe(strokes) => add("probe", None, canvas.data(strokes)),
            Mark::Ray { from, to } => {
                // Viewers draw a line wrongly if it runs very far out of the picture.
                let reach = from.distance(canvas.view.center()) + canvas.view.size().length();
                let to = *from + (*to - *from).clamp_length_max(reach);
                add("ray", None, ring(canvas.pixel(*from), 2.0) + &line(canvas, &[*from, to]));
            }
            Mark::Contact { point, normal } => {
                let pixel = canvas.pixel(*point);
                let key =
                    [pixel / CONTACT_SPACING, *normal * 4.0].map(|part| part.round().to_array().map(|x| x as i64));
                if canvas.view.contains(*point) && contacts.insert(key) {
                    add(
                        "contact",
                        None,
                        format!("{}M{}l{}", ring(pixel, 1.0), At(pixel), At(canvas.direction(*normal) * 9.0)),
                    );
                }
            }
            Mark::Label { at, text } => {
                labels.push(Label { pixel: canvas.pixel(*at), text: text.clone(), class: "name" })
            }
            Mark::Warning { at, text } => {
                let pixel = canvas.pixel(*at);
                add("warning", None, ring(pixel, 8.0));
                warnings.push(Label { pixel: pixel - DVec2::Y * 8.0, text: text.clone(), class: "alarm" });
            }
        }
    }
    labels.splice(..0, warnings);
    for layer in LAYERS {
        for ((_, color), data) in layers.iter().filter(|((class, _), _)| *class == layer) {
            canvas.path(layer, *color, data);
        }
    }
}

fn line(canvas: &Canvas, points: &[DVec2]) -> String {
    let commands = std::iter::once('M').chain(std::iter::repeat('L'));
    commands.zip(points).map(|(command, &point)| format!("{command}{}", At(canvas.pixel(point)))).collect()
}
