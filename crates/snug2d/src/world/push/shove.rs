//! What a group does when it is stopped: a member slips aside first, a rider is left behind, or the leader gives up.

use glam::DVec2;

use super::actors::ActorState;
use super::group::{Halt, Link, Member};
use super::solver::PushSolver;
use crate::geometry::tolerance::{MOST_NESTED, MOST_SLIDES, MOST_SWEEPS, NOISE, SWEEPS_PER_ACTOR};
use crate::geometry::{along_surface, length, max};
use crate::pool::{List, listed};
use crate::report::BodyId;

/// A rider that has let go. It would be at `place`, measured from its carrier if it has one but the pusher.
#[derive(Clone, Copy)]
struct Straggler {
    id: BodyId,
    carrier: Option<BodyId>,
    place: DVec2,
}

listed!(Straggler, (BodyId, DVec2));

impl PushSolver<'_> {
    fn is_exhausted(&self) -> bool {
        self.depth >= MOST_NESTED || self.sweeps >= MOST_SWEEPS + SWEEPS_PER_ACTOR * self.work.actors.len()
    }

    /// Takes each of `first` to its origin plus `by`, with all whom they reach. Returns the normal of what has stopped
    /// a leader.
    pub fn shove(&mut self, first: &[(BodyId, DVec2)], link: Link, by: DVec2) -> Option<DVec2> {
        let (heading, marks, mut stragglers) = (by / length(by), self.work.marked.len(), List::new());
        let (mut group, mut rest, mut wall) = (List::new(), by, None);
        self.depth += 1;
        while wall.is_none() && heading.dot(rest) > NOISE {
            group.items.clear();
            for &(id, origin) in first {
                let (lead, state) = (heading.dot((self.at(id) - origin) - (by - rest)), *self.state(id));
                if link == Link::Leads || !(state.released || state.fixed || state.crushed) {
                    group.push(Member { id, start: if lead > NOISE { lead } else { 0.0 }, link });
                }
            }
            if link == Link::Leads {
                self.mark(first[0].0).fixed = true;
            }
            let Some(halt) = self.advance(&mut group, rest) else { break };
            rest -= heading * halt.distance;
            if heading.dot(rest) > NOISE {
                wall = self.resolve(&group, halt, rest, &mut stragglers);
            }
        }
        while self.work.marked.len() > marks
            && let Some(id) = self.work.marked.pop()
        {
            let state = self.state(id);
            (state.fixed, state.released) = (false, false);
        }
        for &Straggler { id, carrier, place } in stragglers.iter() {
            self.slide_to(id, place + carrier.map_or(DVec2::ZERO, |carrier| self.at(carrier)));
        }
        self.depth -= 1;
        wall
    }

    fn shove_one(&mut self, id: BodyId, by: DVec2) -> Option<DVec2> {
        self.shove(&[(id, self.at(id))], Link::Leads, by)
    }

    /// The state of an actor, for a mark that lasts until the shove that first marked it ends.
    fn mark(&mut self, id: BodyId) -> &mut ActorState {
        let state = *self.state(id);
        if !(state.fixed || state.released) {
            self.work.marked.push(id);
        }
        self.state(id)
    }

    /// Gets a group that has `rest` to go free to go on. A member that cannot give way is a wall to the one that presses
    /// on it, and so on back to the leader, whose wall is returned.
    fn resolve(
        &mut self,
        group: &[Member],
        halt: Halt,
        rest: DVec2,
        stragglers: &mut List<Straggler>,
    ) -> Option<DVec2> {
        let (mut member, mut wall) = (group[halt.member], halt.wall);
        loop {
            match member.link {
                Link::Leads => return wall,
                Link::Rides(carrier) => {
                    let (at, carrier) = (self.at(member.id), carrier.map(|carrier| group[carrier].id));
                    let place = carrier.map_or(at + rest, |carrier| at - self.at(carrier));
                    stragglers.push(Straggler { id: member.id, carrier, place });
                    let underfoot = carrier.unwrap_or(self.pusher);
                    let state = self.mark(member.id);
                    state.released = true;
                    state.carrier.get_or_insert(underfoot);
                    return None;
                }
                Link::Pressed(presser, normal) => {
                    let was_pressing = std::mem::replace(&mut self.state(group[presser].id).presses, true);
                    let has_moved = self.give_way(member.id, normal * max(normal.dot(rest), 0.0), normal, wall, false);
                    self.state(group[presser].id).presses = was_pressing;
                    if has_moved {
                        return None;
                    }
                    self.mark(member.id).fixed = true;
                    (member, wall) = (group[presser], Some(-normal));
                }
            }
        }
    }

    /// Takes an actor that is pressed along `normal` to where `way` ends; or along walls, to as far along the normal.
    /// It may be against a `wall` already. Returns whether it has moved.
    pub fn give_way(
        &mut self,
        id: BodyId,
        mut way: DVec2,
        normal: DVec2,
        mut wall: Option<DVec2>,
        of_pusher: bool,
    ) -> bool {
        let (start, depth) = (self.at(id), normal.dot(way));
        let mut last_wall = None::<DVec2>;
        for _ in 0..MOST_SLIDES {
            let at = self.at(id);
            if let Some(wall) = wall {
                let slip = along_surface(normal, wall);
                let is_crease = last_wall.is_some_and(|last| last.dot(slip) < 0.0);
                if length(slip) < self.rule.least_slip || is_crease {
                    break;
                }
                way = slip * ((depth - normal.dot(at - start)) / slip.length_squared());
                if of_pusher {
                    // A round pusher, or the end of a flat one, is cleared sooner than its plane.
                    let pair = self.pair(id, self.pusher);
                    way = pair.sweep(at + way, -way, pair.actor.give()).map_or(way, |clear| clear.at - at);
                }
            }
            if self.is_exhausted() || length(way) <= NOISE {
                break;
            }
            let next = self.shove_one(id, way);
            if next.is_none() {
                break;
            }
            (last_wall, wall) = (wall.filter(|_| length(self.at(id) - at) <= NOISE), next);
        }
        length(self.at(id) - start) > NOISE
    }

    /// Takes an actor towards a place, sliding along walls as a move does.
    fn slide_to(&mut self, id: BodyId, goal: DVec2) {
        let wish = goal - self.at(id);
        let (mut velocity, mut time_left) = (wish, 1.0);
        for _ in 0..MOST_SLIDES {
            let (from, way) = (self.at(id), velocity * time_left);
            let state = *self.state(id);
            if state.fixed || self.is_exhausted() || length(way) <= NOISE {
                return;
            }
            let Some(wall) = self.shove_one(id, way) else { return };
            time_left *= 1.0 - length(self.at(id) - from) / length(way);
            velocity = along_surface(wish, wall);
        }
    }
}
