//! Two shapes and no world. Every side has its shapes built and placed beforehand.

use std::hint::black_box;

use snug2d::{Placed, pair};

use crate::harness::{Answer, Clock, Lineup, Race, Row};
use crate::scene::{Kind, Posed, ShapePairs};
use crate::sides::box2d::{Box2dShape, Proxy};
use crate::sides::dimforge::known_kind as known;
use crate::sides::{Meeting, count_hits, dimforge, floor, ours, tally_contacts};

const KINDS: [(&str, Kind); 5] = [
    ("circle", Kind::Circle),
    ("box", Kind::Box),
    ("segment", Kind::Segment),
    ("turned box", Kind::TurnedBox),
    ("polygon", Kind::Polygon),
];
const ROUNDS: usize = 15;
const KNOWN_KIND: &str = "parry/known kind";
/// The normals of so many pairs are compared, outside the timed work.
const CHECKED_NORMALS: usize = 5_000;

/// Runs a race for each kind of shape, and takes their geometric mean.
fn each_kind(run: impl Fn(Kind, &ShapePairs, &[Placed]) -> Row) -> Row {
    let parts = KINDS.map(|(name, kind)| {
        let scene = ShapePairs::new(kind);
        let shapes = Vec::from_iter(scene.shapes.iter().map(|posed| ours::shape(&posed.figure)));
        let placed = Vec::from_iter(shapes.iter().zip(&scene.shapes).map(|(shape, posed)| ours::placed(shape, posed)));
        (name, run(kind, &scene, &placed))
    });
    Row::mean(parts.into())
}

fn convert<S>(scene: &ShapePairs, shape: impl Fn(&Posed) -> S) -> Vec<S> {
    scene.shapes.iter().map(shape).collect()
}

fn test_all<S>(clock: &mut Clock, scene: &ShapePairs, shapes: &[S], test: impl Fn(&S, &S) -> bool) -> Answer {
    let hits = clock.frame(|| count_hits(black_box(shapes), &scene.pairs, test));
    Answer::default().near("hits", hits.into(), 0.002)
}

fn contact_all<S>(
    clock: &mut Clock,
    scene: &ShapePairs,
    shapes: &[S],
    mut contact: impl FnMut(&S, &S) -> Option<Meeting>,
) -> Answer {
    let tally = clock.frame(|| tally_contacts(black_box(shapes), &scene.pairs, &mut contact));
    let outwards = scene.pairs[..CHECKED_NORMALS].iter().filter_map(|pair| {
        let [a, b] = pair.map(usize::from);
        Some(contact(&shapes[a], &shapes[b])?.normal.dot(scene.shapes[a].at - scene.shapes[b].at))
    });
    Answer::default().near("hits", tally.hits.into(), 0.002).near("sum of depths", tally.depth, 0.002).near(
        "sum of normals between the shapes",
        outwards.sum(),
        0.002,
    )
}

pub fn pair_tests(lineup: Lineup) -> Row {
    each_kind(|kind, scene, placed| {
        let by_manifold = |a: &Box2dShape, b: &Box2dShape| a.contact(b).is_some();
        let race = Race::new(lineup, |clock| test_all(clock, scene, placed, |&a, &b| pair::intersects(a, b)))
            .rounds(ROUNDS)
            .per_call(scene.pairs.len())
            .peer("parry", |clock| test_all(clock, scene, &convert(scene, Posed::to_parry), dimforge::pair::intersects))
            .peer("box2d/distance", |clock| test_all(clock, scene, &convert(scene, Proxy::new), Proxy::intersects))
            .peer("box2d/manifold", |clock| test_all(clock, scene, &convert(scene, Box2dShape::new), by_manifold));
        let plain = || convert(scene, floor::pair::plain);
        let race = match kind {
            Kind::Circle => race
                .aside(KNOWN_KIND, |clock| test_all(clock, scene, &convert(scene, known::typed), known::circles))
                .floor(|clock| test_all(clock, scene, &plain(), floor::pair::circles)),
            Kind::Box => race
                .aside(KNOWN_KIND, |clock| test_all(clock, scene, &convert(scene, known::bounds), known::boxes))
                .floor(|clock| test_all(clock, scene, &plain(), floor::pair::boxes)),
            Kind::Segment => race
                .peer("parry/segments", |clock| test_all(clock, scene, &convert(scene, known::ends), known::segments))
                .floor(|clock| test_all(clock, scene, &plain(), floor::pair::segments)),
            Kind::TurnedBox => race
                .aside(KNOWN_KIND, |clock| test_all(clock, scene, &convert(scene, known::typed), known::turned_boxes)),
            Kind::Polygon => race,
        };
        race.run()
    })
}

pub fn contacts(lineup: Lineup) -> Row {
    each_kind(|_, scene, placed| {
        let our_contact = |&a: &Placed, &b: &Placed| {
            let contact = pair::contact(a, b);
            black_box(&contact).as_ref().map(|contact| Meeting { depth: contact.depth, normal: contact.normal })
        };
        let parry_shapes = convert(scene, Posed::to_parry);
        Race::new(lineup, |clock| contact_all(clock, scene, placed, our_contact))
            .rounds(ROUNDS)
            .per_call(scene.pairs.len())
            .peer("parry/contact", |clock| contact_all(clock, scene, &parry_shapes, dimforge::pair::contact))
            .peer("parry/manifold", |clock| {
                let mut manifold = dimforge::pair::Manifold::new();
                contact_all(clock, scene, &parry_shapes, |a, b| dimforge::pair::manifold(a, b, &mut manifold))
            })
            .peer("box2d", |clock| contact_all(clock, scene, &convert(scene, Box2dShape::new), Box2dShape::contact))
            .run()
    })
}
