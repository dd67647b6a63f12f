//! A bar for each workload that has a peer: how many times as fast snug2d is, on a log scale.

use std::fmt::{Error, Write};

use super::cells::number;
use crate::harness::{Measured, Unit};

const WIDTH: f64 = 760.0;
const TOP: f64 = 76.0;
const LINE: f64 = 22.0;
const PLOT: [f64; 2] = [160.0, 600.0];
const TICKS: [f64; 10] = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0];

pub fn svg(results: &[Measured]) -> Result<String, Error> {
    let bars = Vec::from_iter(results.iter().filter_map(|result| {
        let peer = result.row.best_peer().filter(|peer| peer.library() != "snug2d")?;
        (result.row.unit == Unit::Nanoseconds).then_some((result.name, result.row.ratio()?, peer.library()))
    }));
    let (least, most) = bars.iter().fold((1.0, 2.0), |(least, most), bar| (bar.1.min(least), bar.1.max(most)));
    let x = |ratio: f64| PLOT[0] + (PLOT[1] - PLOT[0]) * (ratio / least).ln() / (most / least).ln();
    let bottom = TOP + LINE * bars.len() as f64;
    let height = bottom + 16.0;

    let mut svg = String::new();
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="16" y="26" font-size="16" font-weight="bold">How many times as fast as the fastest peer snug2d is</text>
<text x="16" y="45" fill="#666">Log scale. Left of 1×, the peer is faster.</text>"##
    )?;
    for tick in TICKS.into_iter().filter(|tick| (least..=most).contains(tick)) {
        let (x, colour) = (x(tick), if tick == 1.0 { "#222" } else { "#ddd" });
        writeln!(svg, r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="{colour}"/>"#)?;
        writeln!(svg, r##"<text x="{x:.1}" y="{}" text-anchor="middle" fill="#666">{tick}×</text>"##, TOP - 6.0)?;
    }
    for (index, (name, ratio, peer)) in bars.into_iter().enumerate() {
        let middle = TOP + LINE * (index as f64 + 0.5);
        let baseline = middle + 4.5;
        let colour = if ratio >= 1.0 { "#2f7fc1" } else { "#d9772b" };
        let (from, to, label) = (x(1.0), x(ratio), x(ratio.max(1.0)) + 6.0);
        writeln!(
            svg,
            r##"<text x="{}" y="{baseline}" text-anchor="end">{name}</text>
<path d="M{from:.1} {middle}H{to:.1}" stroke="{colour}" stroke-width="15"/>
<text x="{label:.1}" y="{baseline}">{}× <tspan fill="#666">{peer}</tspan></text>"##,
            PLOT[0] - 10.0,
            number(ratio),
        )?;
    }
    Ok(svg + "</svg>\n")
}
