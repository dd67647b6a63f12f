//! Does walks and pushes in a scene's world, and checks each by plain tests of two shapes.

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use snug2d::{BodyId, BodyRef, Bounds, DVec2, Filter, Pushed, Shape, ShapeView, Snapshot, Walk, Walked, World, pair};
use snug2d_cli::scene::Scene;

const EXACT: f64 = 1e-6;
const INSIDE_THE_EDGE: Bounds = Bounds { min: DVec2::ZERO, max: DVec2::new(800.0, 400.0) };

/// A walk or a push, as a scene holds it.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub walk: Option<String>,
    pub push: Option<String>,
    pub by: [f64; 2],
    pub turn: Option<f64>,
    pub step: Option<f64>,
    pub snap: Option<f64>,
    pub nudge: Option<f64>,
    pub drop: Option<bool>,
    pub even_speed: Option<bool>,
}

impl Act {
    pub fn push(name: &str, by: DVec2, turn: f64) -> Self {
        Self { push: Some(name.to_owned()), by: by.into(), turn: Some(turn), ..Self::default() }
    }

    fn settings(&self) -> Walk {
        let [step, snap, nudge] = [self.step, self.snap, self.nudge].map(Option::unwrap_or_default);
        let walk = Walk::new().step(step).snap(snap).nudge(nudge);
        walk.drop_through(self.drop == Some(true)).even_speed(self.even_speed == Some(true))
    }
}

pub struct Referee {
    pub world: World,
    scene: Value,
    /// In the order of the scene's bodies.
    bodies: Vec<(String, BodyId)>,
    actors: Vec<BodyId>,
}

impl Referee {
    pub fn new(text: &str) -> Self {
        let mut world = World::new();
        let bodies = Scene::read(text.as_bytes()).unwrap().bodies.into_iter().map(|body| body.value);
        let bodies = bodies.map(|body| (body.id.clone(), world.add(body.build().unwrap()).unwrap())).collect();
        let actors = world.bodies().filter(|body| body.is_actor()).map(|body| body.id()).collect();
        Self { world, scene: serde_json::from_str(text).unwrap(), bodies, actors }
    }

    pub fn id(&self, name: &str) -> BodyId {
        self.bodies.iter().find(|(known, _)| known == name).unwrap().1
    }

    fn name(&self, id: BodyId) -> &str {
        &self.bodies[id.index() as usize].0
    }

    pub fn actors(&self) -> Vec<String> {
        self.actors.iter().map(|&id| self.name(id).to_owned()).collect()
    }

    /// Puts an actor in some empty place.
    pub fn respawn(&mut self, id: BodyId, random: &mut Rng) {
        loop {
            self.world.place(id, [20.0 + 760.0 * random.f64(), 30.0 + 360.0 * random.f64()]).unwrap();
            if self.world.query(self.world.body(id).unwrap().placed(), Filter::new()) == [id] {
                return;
            }
        }
    }

    pub fn play_own_steps(&mut self) -> Result<(), String> {
        let acts: Vec<Act> = serde_json::from_value(self.scene["steps"].clone()).unwrap();
        acts.iter()
            .try_for_each(|act| if act.walk.is_some() { self.walk(act).map(drop) } else { self.push(act).map(drop) })
    }

    /// An error is a scene that shows the fault.
    pub fn walk(&mut self, act: &Act) -> Result<Walked, String> {
        let (id, before) = (self.id(act.walk.as_ref().unwrap()), self.world.snapshot());
        let stood = !self.world.ground(id, act.settings()).unwrap().is_empty();
        let walked = self.world.walk(id, act.by, act.settings()).unwrap();
        self.check_walk(id, act, stood, &walked).map_err(|fault| self.scene_of(&before, id, act, &fault))?;
        Ok(walked)
    }

    /// An error is a scene that shows the fault.
    pub fn push(&mut self, act: &Act) -> Result<Pushed, String> {
        let (id, before) = (self.id(act.push.as_ref().unwrap()), self.world.snapshot());
        let places: Vec<DVec2> = self.actors.iter().map(|&id| self.world.body(id).unwrap().position()).collect();
        let pushed = self.world.push_turning(id, act.by, act.turn.unwrap_or(0.0)).unwrap();
        let solid = self.world.body(id).unwrap().bounds();
        for (actor, place) in self.actors.iter().map(|&id| self.world.body(id).unwrap()).zip(places) {
            if actor.position() == place && !actor.bounds().intersects(solid) {
                continue;
            }
            let checked = self.check_place(actor, pushed.crushed().contains(&actor.id()).then_some(id));
            checked.map_err(|fault| self.scene_of(&before, actor.id(), act, &fault))?;
        }
        Ok(pushed)
    }

    fn check_walk(&self, id: BodyId, act: &Act, stood: bool, walked: &Walked) -> Result<()> {
        let (actor, by, gone) = (self.world.body(id)?, DVec2::from(act.by), walked.at - walked.path()[0]);
        ensure!(!walked.stuck, "is stuck");
        self.check_place(actor, None)?;
        ensure!(walked.grounded != self.world.ground(id, act.settings())?.is_empty(), "and `ground` disagree");
        if let Some(ground) = walked.ground {
            let (point, under) = (Shape::point(ground.point)?, self.world.body(ground.body)?);
            let is_near =
                |body: BodyRef<'_, ()>| pair::distance(body.placed(), &point).unwrap().distance <= actor.give() + EXACT;
            ensure!(ground.normal.y < 0.0 && is_near(actor) && is_near(under), "is grounded in mid-air");
        }
        let graze = 4.0 * actor.give();
        if stood && by.x == 0.0 && by.y >= 0.0 && act.drop.is_none() {
            ensure!(walked.grounded && gone.length() <= graze, "does not stand still");
        }
        if walked.wall.or(walked.ceiling).is_none() && act.nudge.is_none() && act.even_speed.is_none() {
            ensure!((gone.x - by.x).abs() <= graze, "lost its pace, though nothing stopped it");
        }
        Ok(())
    }

    fn check_place(&self, actor: BodyRef<'_, ()>, excused: Option<BodyId>) -> Result<()> {
        ensure!(INSIDE_THE_EDGE.contains(actor.bounds().center()), "has left the level");
        for id in self.world.query(actor.placed(), Filter::new()) {
            let other = self.world.body(id)?;
            if id != actor.id() && Some(id) != excused && !is_one_way(other) {
                let depth = pair::contact(actor.placed(), other.placed()).map_or(0.0, |overlap| overlap.depth);
                // Of two actors, either may have grazed the other.
                let give = actor.give().max(if other.is_actor() { other.give() } else { 0.0 });
                ensure!(depth <= give + EXACT, "is {depth} deep in {}", self.name(id));
            }
        }
        Ok(())
    }

    /// The one step, among the bodies that it could reach.
    fn scene_of(&self, before: &Snapshot<()>, actor: BodyId, act: &Act, fault: &anyhow::Error) -> String {
        let mut world = World::new();
        world.restore(before);
        let near = world.body(actor).unwrap().bounds().grown(30.0 + DVec2::from(act.by).length());
        let bodies = world.bodies().zip(self.scene["bodies"].as_array().unwrap());
        let lines: Vec<String> = bodies
            .filter(|(body, _)| body.bounds().intersects(near) || act.push.as_deref() == Some(self.name(body.id())))
            .map(|(body, written)| {
                let mut written = written.clone();
                (written["at"], written["angle"]) = (json!(body.position().to_array()), json!(body.angle()));
                format!("  {written}")
            })
            .collect();
        let (about, mut step) = (json!(format!("The fault was that {} {fault}.", self.name(actor))), json!(act));
        step.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        format!("{{\"about\": {about},\n \"bodies\": [\n{}\n ],\n \"steps\": [{step}]}}\n", lines.join(",\n"))
    }
}

/// The level keeps its one-way cells in a map of their own.
fn is_one_way(body: BodyRef<'_, ()>) -> bool {
    match body.shape().view() {
        ShapeView::Tiles(map) => map.cells().all(|(_, tile)| tile == snug2d::TileId::ONE_WAY),
        _ => body.one_way().is_some(),
    }
}
