//! Many rays, casts or moves in one call, shared among threads with the feature `rayon`.
//!
//! Each item is worked out from the same unchanged world, so the answers are the same bits on any number of threads.

use glam::DVec2;

use super::entry::Entry;
use super::rays::checked_ray;
use super::{Filter, World};
use crate::error::{Error, Result};
use crate::geometry::check;
use crate::motion::Moved;

use crate::order::sort_keys;
use crate::pair::require_mover;
use crate::pool::List;
use crate::report::{BodyId, Hit};
use crate::shape::Placed;

/// Smaller shares cost more to hand out than to do.
const LEAST_SHARE: usize = 32;

fn most_shares() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Calls `work` with each input and its place in `outputs`.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
fn for_each<I: Sync, O: Send>(inputs: &[I], outputs: &mut [O], least: usize, work: impl Fn(&I, &mut O) + Sync) {
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;

        inputs.par_iter().zip(outputs).with_min_len(least).for_each(|(input, output)| work(input, output));
    }
    #[cfg(not(feature = "rayon"))]
    inputs.iter().zip(outputs).for_each(|(input, output)| work(input, output));
}

impl<T> World<T> {
    /// [`ray`](Self::ray) for each `(from, by)`, on rayon's threads with the feature `rayon`.
    pub fn ray_batch(&self, rays: &[(DVec2, DVec2)], filter: Filter<'_>) -> Result<Vec<Option<Hit>>> {
        rays.iter().try_for_each(|&(from, by)| checked_ray(from, by).map(drop))?;
        let (bodies, mut hits) = (&self.bodies, vec![None; rays.len()]);
        for_each(rays, &mut hits, LEAST_SHARE, |&(from, by), hit| {
            *hit = checked_ray(from, by).ok().and_then(|(from, by)| bodies.ray(from, by, &filter, false));
        });
        Ok(hits)
    }

    /// [`cast`](Self::cast) for each `(shape, by)`, on rayon's threads with the feature `rayon`.
    pub fn cast_batch(&self, casts: &[(Placed<'_>, DVec2)], filter: Filter<'_>) -> Result<Vec<Option<Hit>>> {
        casts.iter().try_for_each(|(shape, by)| check::vector(by, "the movement").and(require_mover(shape.shape)))?;
        let (bodies, mut hits) = (&self.bodies, vec![None; casts.len()]);
        for_each(casts, &mut hits, LEAST_SHARE, |(shape, by), hit| {
            *hit = bodies.cast(shape, *by, 0.0, filter).ok().flatten()
        });
        Ok(hits)
    }

    /// [`move_by`](Self::move_by) for each `(body, by)`, on rayon's threads with the feature `rayon`.
    ///
    /// The movers see each other where they stood *before* the batch. So two that head for the same free place both
    /// get there, and overlap: keep them off each other's masks, or follow with [`separate`](Self::separate).
    /// If one item is bad, or a body is named twice, nothing moves.
    pub fn move_batch(&mut self, moves: &[(BodyId, DVec2)]) -> Result<Vec<Moved>> {
        let (bodies, mut jobs) = (&self.bodies, Vec::with_capacity(moves.len()));
        let mut indexes = List::new();
        for &(id, by) in moves {
            let mut moved = Moved::unstarted(by);
            let (entry, _) = bodies.start(id, &mut moved)?;
            jobs.push((entry, moved, None));
            indexes.push(id.index.into());
        }
        if !indexes.is_sorted() {
            sort_keys(&mut indexes);
        }
        if indexes.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedBody);
        }
        jobs.iter_mut().for_each(|(entry, _, cache)| *cache = self.caches.take(bodies, entry));
        // An actor stays in one share from frame to frame, and so with the sectors that it knows.
        let length = jobs.len().div_ceil(most_shares()).max(LEAST_SHARE);
        let shares = jobs.chunks_mut(length);
        let count = shares.len();
        let mut shares = Vec::from_iter(shares.zip(self.caches.workspaces(count)));
        for_each(&moves[..count], &mut shares, 1, |_, (jobs, work)| {
            let actors = jobs.len();
            for (entry, moved, kept) in jobs.iter_mut() {
                if let Some(kept) = kept {
                    work.sectors.expect(actors);
                    bodies.slide_kept(entry, moved, None, &mut kept.cache, work);
                }
            }
        });
        let finish = |(entry, moved, kept): (&Entry, _, _)| {
            self.caches.put_back(entry.id(), kept);
            moved
        };
        let results = Vec::from_iter(jobs.into_iter().map(finish));
        results.iter().try_for_each(|moved| check::vector(moved.at, "the end of the move").map(drop))?;
        moves.iter().zip(&results).try_for_each(|(&(id, _), moved)| self.arrive(id, moved))?;
        Ok(results)
    }
}
