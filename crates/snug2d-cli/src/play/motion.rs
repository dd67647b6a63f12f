//! The steps that move bodies.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use snug2d::{BodyId, BodyRef, Contact, DVec2, Moved, Response, Walk};

use super::Player;
use super::answers::{joined, points, xy};
use crate::limits;
use crate::scene::steps;

impl From<steps::Response> for Response {
    fn from(response: steps::Response) -> Self {
        match response {
            steps::Response::Slide => Self::Slide,
            steps::Response::Stop => Self::Stop,
            steps::Response::Bounce => Self::Bounce,
            steps::Response::Cross => Self::Cross,
            steps::Response::Ignore => Self::Ignore,
        }
    }
}

fn footing(max_slope: Option<f64>, step: Option<f64>) -> Walk {
    let walk = Walk::new().step(step.unwrap_or(0.0));
    max_slope.map_or(walk, |degrees| walk.max_slope(degrees.to_radians()))
}

impl Player {
    pub(super) fn slide(&mut self, step: &steps::Move) -> Result<Value> {
        let id = self.names.id(&step.id)?;
        let chosen = step.responses.iter().map(|(name, &response)| Ok((self.names.id(name)?, response)));
        let chosen = chosen.collect::<Result<HashMap<_, _>>>()?;
        let respond = |other: BodyRef<'_, ()>, _| {
            chosen.get(&other.id()).copied().or(step.response).map_or(Response::Slide, Response::from)
        };
        let moved = match (step.response.is_some() || !chosen.is_empty(), step.dry_run) {
            (false, false) => self.world.move_by(id, step.by),
            (false, true) => self.world.preview_move(id, step.by),
            (true, false) => self.world.move_with(id, step.by, respond),
            (true, true) => self.world.preview_move_with(id, step.by, respond),
        }?;
        self.moved(id, &moved)
    }

    pub(super) fn move_batch(&mut self, step: &steps::MoveBatch) -> Result<Value> {
        let moves = step.moves.iter().map(|one| Ok((self.names.id(&one.id)?, one.by.into())));
        let moves = moves.collect::<Result<Vec<_>>>()?;
        let results = self.world.move_batch(&moves)?;
        let answers = moves.iter().zip(&results).map(|(&(id, _), moved)| self.moved(id, moved));
        Ok(json!({"moves": answers.collect::<Result<Value>>()?}))
    }

    fn moved(&mut self, id: BodyId, moved: &Moved) -> Result<Value> {
        let answer = joined(self.travelled(id, moved.path(), moved.contacts())?, self.names.crossed(moved.crossed()));
        Ok(joined(answer, json!({"at": xy(moved.at), "stuck": moved.stuck, "velocity": xy(moved.velocity)})))
    }

    /// Draws a path and its contacts, and gives them as an answer.
    fn travelled(&mut self, id: BodyId, path: &[DVec2], contacts: &[Contact]) -> Result<Value> {
        self.draw_path(id, path)?;
        if let Some(picture) = &mut self.picture {
            contacts.iter().for_each(|contact| picture.contact(contact.point, contact.normal));
        }
        Ok(json!({"path": points(path), "contacts": self.names.contacts(contacts)}))
    }

    fn draw_path(&mut self, id: BodyId, path: &[DVec2]) -> Result<()> {
        if let Some(picture) = &mut self.picture {
            picture.path(id, self.world.body(id)?.placed(), path);
        }
        Ok(())
    }

    pub(super) fn walk(&mut self, step: &steps::Walk) -> Result<Value> {
        let id = self.names.id(&step.id)?;
        let walk = footing(step.max_slope, step.step)
            .snap(step.snap.unwrap_or(0.0))
            .nudge(step.nudge.unwrap_or(0.0))
            .drop_through(step.drop)
            .even_speed(step.even_speed)
            .top_down(step.top_down);
        let walked =
            if step.dry_run { self.world.preview_walk(id, step.by, walk) } else { self.world.walk(id, step.by, walk) }?;
        let answer =
            joined(self.travelled(id, walked.path(), walked.contacts())?, self.names.crossed(walked.crossed()));
        let side = |contact: &Option<Contact>| contact.as_ref().map(|contact| self.names.contact(contact));
        let more = json!({
            "at": xy(walked.at),
            "stuck": walked.stuck,
            "grounded": walked.grounded,
            "ground": side(&walked.ground),
            "wall": side(&walked.wall),
            "ceiling": side(&walked.ceiling),
            "velocity": xy(walked.clip(step.by)),
        });
        Ok(joined(answer, more))
    }

    pub(super) fn ground(&self, step: &steps::Ground) -> Result<Value> {
        let contacts = self.world.ground(self.names.id(&step.id)?, footing(step.max_slope, step.step))?;
        Ok(json!({
            "grounded": !contacts.is_empty(),
            "bodies": self.names.distinct(contacts.iter().map(|contact| contact.body)),
            "contacts": self.names.contacts(&contacts),
        }))
    }

    pub(super) fn push(&mut self, step: &steps::Push) -> Result<Value> {
        let solid = self.body(&step.id)?;
        let (id, from, by) = (solid.id(), solid.position(), step.by.unwrap_or_default());
        let before = if self.picture.is_some() { self.actors() } else { Vec::new() };
        let pushed = match step.turn {
            Some(turn) => self.world.push_turning(id, by, turn),
            None => self.world.push(id, by),
        }?;
        self.draw_path(id, &[from, pushed.at])?;
        self.shifted(before)?;
        let crushed = self.names.list(pushed.crushed().iter().copied());
        Ok(json!({"at": xy(pushed.at), "moved": self.names.places(pushed.moved()), "crushed": crushed}))
    }

    pub(super) fn last_push(&self, step: &steps::LastPush) -> Result<Value> {
        Ok(json!({"by": xy(self.world.last_push(self.names.id(&step.id)?, step.point)?)}))
    }

    pub(super) fn separate(&mut self, step: &steps::Separate) -> Result<Value> {
        ensure!(step.rounds <= limits::ROUNDS, "{} rounds are more than the limit of {}", step.rounds, limits::ROUNDS);
        let before = self.actors();
        let overlapping = self.world.separate(step.rounds);
        let moved = self.shifted(before)?;
        Ok(json!({"overlapping": overlapping, "moved": self.names.places(&moved)}))
    }

    fn actors(&self) -> Vec<(BodyId, DVec2)> {
        self.world.bodies().filter(|body| body.is_actor()).map(|body| (body.id(), body.position())).collect()
    }

    /// Draws the way of each body that is no longer where it was, and lists their new places.
    fn shifted(&mut self, before: Vec<(BodyId, DVec2)>) -> Result<Vec<(BodyId, DVec2)>> {
        let mut moved = Vec::new();
        for (id, from) in before {
            let to = self.world.body(id)?.position();
            if to != from {
                self.draw_path(id, &[from, to])?;
                moved.push((id, to));
            }
        }
        Ok(moved)
    }
}
