//! The page around a drawing: styles, rulers, labels and the legend.

use std::fmt::Write;

use snug2d::{Bounds, DVec2};

use super::canvas::{At, Canvas, Label, escape};

const STYLES: &str = "\
path{fill:none;stroke-linecap:round;stroke-linejoin:round}
text{font-family:'DejaVu Sans',Verdana,sans-serif;font-size:12px;fill:#57606a}
.grid{stroke:#eaeef2}
.solid{stroke:#424a53;stroke-width:1.4}.in-solid{fill:#8c959f;fill-opacity:.35}
.one-way{stroke:#2da44e;stroke-width:1.4}.in-one-way{fill:#2da44e;fill-opacity:.2}
.sensor{stroke:#bf8700;stroke-dasharray:4 3}.in-sensor{fill:#eac54f;fill-opacity:.25}
.actor{stroke:currentColor;stroke-width:1.6}.in-actor{fill:currentColor;fill-opacity:.35}
.ghost{stroke:currentColor;stroke-opacity:.4}.path{stroke:currentColor;stroke-width:1.4}
.light{fill:#ffd33d;fill-opacity:.3}.ray{stroke:#e16f24}.probe{stroke:#e16f24;stroke-dasharray:3 3}
.contact{stroke:#cf222e;stroke-width:1.2}.warning{stroke:#cf222e;stroke-width:2}
.name,.alarm{text-anchor:middle;fill:#24292f;stroke:#fff;stroke-width:3;stroke-linejoin:round;paint-order:stroke}
.alarm{fill:#cf222e}";

const BOX: &str = "m0 -5h16v10h-16z";
/// Each entry's style class, words and sample.
const LEGEND: [(&str, &str, &str); 10] = [
    ("solid", "solid", BOX),
    ("one-way", "one-way", BOX),
    ("sensor", "sensor", BOX),
    ("actor", "actor", BOX),
    ("ghost", "earlier place", BOX),
    ("path", "path", "h16"),
    ("contact", "contact, normal", "m8 5h-1h2h-1v-10"),
    ("ray", "ray or cast", "h16"),
    ("probe", "shape, no body", BOX),
    ("light", "in sight", BOX),
];

/// The room for the rulers' numbers.
const MARGIN: DVec2 = DVec2::new(72.0, 24.0);
/// About how wide a letter is.
const LETTER: f64 = 7.2;

/// The whole SVG file. `cut` says that marks were left out.
pub fn around(canvas: Canvas, labels: &[Label], cut: bool) -> String {
    let size = canvas.size();
    let (legend, legend_width) = legend(&canvas, cut);
    let page = (DVec2::new(size.x.max(legend_width) + 32.0, size.y + 36.0) + MARGIN).ceil();
    let (width, height) = (page.x, page.y);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" color="#1f6feb">
<style>
{STYLES}
</style>
<rect width="{width}" height="{height}" fill="#fff"/>
<clipPath id="view"><rect width="{:.2}" height="{:.2}"/></clipPath>
<g transform="translate({})">
{}<g clip-path="url(#view)">
{}</g>
{}{legend}</g>
</svg>
"##,
        size.x,
        size.y,
        At(MARGIN),
        rulers(&canvas),
        canvas.svg,
        set(labels, size),
    )
}

/// Grid lines at round world coordinates, with their numbers.
fn rulers(canvas: &Canvas) -> String {
    let (view, size) = (canvas.view, canvas.size());
    let least = view.size().x * 90.0 / size.x;
    let power = least.log10().floor();
    let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * 10f64.powf(power) >= least).unwrap_or(10.0);
    let step = step * 10f64.powf(power);
    let digits = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    let ticks = |axis| {
        let first = (view.min[axis] / step).ceil();
        (0..20).map(move |count| (first + f64::from(count)) * step).take_while(move |&tick| tick <= view.max[axis])
    };
    let mut svg = String::new();
    for x in ticks(0) {
        let at = canvas.pixel(DVec2::splat(x)).x;
        let _ = write!(svg, r#"<path class="grid" d="M{at:.2} 0v{:.2}"/>"#, size.y);
        let _ = writeln!(svg, r#"<text x="{at:.2}" y="-6" text-anchor="middle">{x:.digits$}</text>"#);
    }
    for y in ticks(1) {
        let at = canvas.pixel(DVec2::splat(y)).y;
        let _ = write!(svg, r#"<path class="grid" d="M0 {at:.2}h{:.2}"/>"#, size.x);
        let _ = writeln!(svg, r#"<text x="-6" y="{:.2}" text-anchor="end">{y:.digits$}</text>"#, at + 4.0);
    }
    svg
}

/// Sets each label on the first of two lines above its pixel where it covers no earlier one, or else leaves it out.
fn set(labels: &[Label], size: DVec2) -> String {
    const MOST: usize = 150;
    let (mut svg, mut taken) = (String::new(), Vec::<Bounds>::new());
    let page = Bounds::new(DVec2::ZERO, size);
    for label in labels.iter().filter(|label| page.contains(label.pixel)) {
        let text: String = label.text.chars().take(48).collect();
        let half = DVec2::new(text.chars().count() as f64 * LETTER / 2.0, 6.0);
        let rooms = [9.0, 22.0].map(|rise| label.pixel - DVec2::Y * rise).map(|at| Bounds::new(at - half, at + half));
        if let Some(room) = rooms.into_iter().find(|&room| !taken.iter().any(|other| other.intersects(room))) {
            let (x, y) = (label.pixel.x, room.max.y - 2.0);
            let _ = writeln!(svg, r#"<text class="{}" x="{x:.1}" y="{y:.1}">{}</text>"#, label.class, escape(&text));
            taken.push(room);
        }
        if taken.len() == MOST {
            break;
        }
    }
    svg
}

/// The legend of what is in the picture, and its width.
fn legend(canvas: &Canvas, cut: bool) -> (String, f64) {
    let (mut svg, mut x, y) = (String::new(), 0.0, canvas.size().y.ceil() + 20.0);
    let note = cut.then_some(("", "the later steps were too many to draw", ""));
    for (class, words, sample) in LEGEND.into_iter().filter(|(class, ..)| canvas.classes.contains(class)).chain(note) {
        let _ = write!(svg, r#"<path class="{class} in-{class}" d="M{x} {y}{sample}"/>"#);
        let _ = writeln!(svg, r#"<text x="{}" y="{}">{words}</text>"#, x + 22.0, y + 4.0);
        x += (words.len() as f64 * LETTER + 40.0).round();
    }
    (svg, x)
}
