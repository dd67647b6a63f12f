//! Finding bodies through the trees of the two sets.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use glam::DVec2;

use super::key::ProxyKey;
use super::record::BodyRecord;
use super::{Bodies, MOBILE};
use crate::geometry::{Bounds, Track};
use crate::index::{Box32, LazyTree, Leaf, Shortlist, Tree};
use crate::report::BodyId;

/// The room round each leaf of the mobile tree: more makes moves cheaper, and searches dearer.
const MOBILE_SLACK: f32 = 0.125;

/// A body that comes or goes drops its set's list, so making that again must be cheap.
const MOST_SIFTED: usize = 1024;
/// A layer is rare if it has no more mobile bodies than this. Each is then tried in turn.
const RARE: u32 = 8;

/// The tree of a set, and a list of the few bodies that most rays want, if they are few. Both are made on demand.
pub(super) struct Index<Few> {
    tree: LazyTree,
    few: OnceLock<Option<Few>>,
}

/// The mobile bodies on rare layers, such as some lifts among a crowd.
pub(super) struct RareBodies {
    places: [u16; 2 * RARE as usize],
    count: usize,
    /// The layers that are not rare.
    crowded: u32,
}

impl<Few> Default for Index<Few> {
    fn default() -> Self {
        Self { tree: LazyTree::default(), few: OnceLock::new() }
    }
}

impl<Few> Clone for Index<Few> {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), few: OnceLock::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tree.clone_from(&source.tree);
        self.few.take();
    }
}

impl<Few> Index<Few> {
    /// The tree, for a mobile body that only moves.
    #[inline]
    pub fn if_built(&mut self) -> Option<&mut Tree> {
        self.tree.if_built()
    }

    /// The tree, for a body that comes or goes.
    #[inline]
    pub fn for_change(&mut self) -> Option<&mut Tree> {
        if self.few.get().is_some() {
            self.few = OnceLock::new();
        }
        self.tree.if_built()
    }
}

impl Bodies {
    pub fn is_mobile(&self, id: BodyId) -> bool {
        self.home(id).is_ok_and(|home| home & MOBILE != 0)
    }

    /// The tree over the fixed or the mobile set, unless that has nothing for `mask`.
    #[inline]
    pub fn tree(&self, is_mobile: bool, mask: u32) -> Option<&Tree> {
        let lazy = if is_mobile { &self.mobile_tree.tree } else { &self.fixed_tree.tree };
        (self.shared.layers[usize::from(is_mobile)].present & mask != 0)
            .then(|| lazy.get(|| self.build_tree(is_mobile)))
    }

    #[cold]
    fn build_tree(&self, is_mobile: bool) -> Tree {
        let (count, base) = if is_mobile { (self.mobile.len(), MOBILE) } else { (self.shared.fixed.len(), 0) };
        let records = (0..count as u32).map(|place| self.at_home(base + place));
        Tree::with_labels(
            records.map(|record| (record.index_box(), record.label())),
            if is_mobile { MOBILE_SLACK } else { 0.0 },
        )
    }

    /// Visits the bodies of one set that are on a layer of `mask` and whose boxes meet `bounds`, as its tree has them.
    #[inline(always)]
    pub fn leaves_within(&self, is_mobile: bool, bounds: Box32, mask: u32, mut visit: impl FnMut(Leaf<'_>)) {
        let Some(tree) = self.tree(is_mobile, mask) else { return };
        let _ = tree.leaves_within(bounds, Some(mask), &mut |leaf| {
            if leaf.label().layers & mask != 0 {
                visit(leaf);
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits at least the actors whose boxes meet `bounds`, also those on no layer.
    pub fn actors_near(&self, bounds: Box32, visit: &mut dyn FnMut(&BodyRecord)) {
        let _ = self.mobile_tree.tree.get(|| self.build_tree(true)).leaves_within(bounds, None, &mut |leaf| {
            if ProxyKey(leaf.label().name).has(ProxyKey::ACTOR) {
                visit(self.in_set(true, leaf.item()));
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits the bodies that are on a layer of `mask` and whose boxes meet `bounds`.
    #[inline(always)]
    pub fn within<'a>(&'a self, bounds: Bounds, mask: u32, mut visit: impl FnMut(&'a BodyRecord)) {
        let bounds = Box32::around(bounds);
        for is_mobile in [false, true] {
            self.leaves_within(is_mobile, bounds, mask, |leaf| visit(self.in_set(is_mobile, leaf.item())));
        }
    }

    /// Visits the mobile bodies that are on a layer of `mask` and whose boxes meet `bounds`.
    #[inline(always)]
    pub fn mobile_within<'a>(&'a self, bounds: Box32, mask: u32, mut visit: impl FnMut(&'a BodyRecord)) {
        match self.mobile_tree.few.get_or_init(|| self.rare_bodies()) {
            Some(rare) if rare.crowded & mask == 0 => {
                for record in rare.places[..rare.count].iter().map(|&place| &self.mobile[usize::from(place)]) {
                    if (record.layer & mask != 0) && record.index_box().meets(bounds) {
                        visit(record);
                    }
                }
            }
            _ => self.leaves_within(true, bounds, mask, |leaf| visit(self.in_set(true, leaf.item()))),
        }
    }

    /// Runs a search that narrows as it goes in both trees. Each visit is given the limit, and returns the new one.
    #[inline(always)]
    fn narrowing<'a>(
        &'a self,
        mut limit: f64,
        masks: [u32; 2],
        search: impl Fn(&Tree, f64, &mut dyn FnMut(usize) -> f64),
        mut visit: impl FnMut(&'a BodyRecord, f64) -> f64,
    ) {
        for (is_mobile, mask) in [false, true].into_iter().zip(masks) {
            if let Some(tree) = self.tree(is_mobile, mask) {
                search(tree, limit, &mut |place| {
                    let record = self.in_set(is_mobile, place as u32);
                    limit = if record.layer & mask != 0 { visit(record, limit) } else { limit };
                    limit
                });
            }
        }
    }

    /// As `Tree::along`, with or without the mobile set.
    #[inline]
    pub fn along<'a>(
        &'a self,
        track: &Track,
        until: f64,
        mask: u32,
        mobile: bool,
        visit: impl FnMut(&'a BodyRecord, f64) -> f64,
    ) {
        self.narrowing(
            until,
            [mask, if mobile { mask } else { 0 }],
            |tree, until, visit| _ = tree.along(track, until, mask, visit),
            visit,
        );
    }

    /// As `along`, from time 0 to 1. It leaves out sensors unless they count.
    #[inline(always)]
    pub fn on_ray(&self, track: Track, mask: u32, sensors: bool, mut visit: impl FnMut(&BodyRecord) -> f64) {
        let (mut until, flags) = (1.0, if sensors { 0 } else { ProxyKey::SENSOR });
        match self.fixed_tree.few.get_or_init(|| self.few_solids()) {
            Some(solids) if !sensors => solids.along(&track, |place| {
                let record = &self.shared.fixed[place as usize];
                until = if record.layer & mask != 0 { visit(record) } else { until };
                until
            }),
            _ => until = self.in_tree_on_ray(false, track, until, mask, flags, &mut visit),
        }
        if self.shared.layers[1].present & mask == 0 {
            return;
        }
        match self.mobile_tree.few.get_or_init(|| self.rare_bodies()) {
            Some(rare) if rare.crowded & mask == 0 => {
                let bounds = Box32::around(Bounds::new(track.from, track.from + track.by * until));
                for record in rare.places[..rare.count].iter().map(|&place| &self.mobile[usize::from(place)]) {
                    if (record.layer & mask != 0) & !record.key.has(flags) && record.index_box().meets(bounds) {
                        visit(record);
                    }
                }
            }
            _ => _ = self.in_tree_on_ray(true, track, until, mask, flags, &mut visit),
        }
    }

    #[inline(never)]
    fn in_tree_on_ray(
        &self,
        is_mobile: bool,
        track: Track,
        until: f64,
        mask: u32,
        flags: u32,
        visit: &mut impl FnMut(&BodyRecord) -> f64,
    ) -> f64 {
        let Some(tree) = self.tree(is_mobile, mask) else { return until };
        tree.along_except(&track, until, mask, flags, &mut |place| visit(self.in_set(is_mobile, place as u32)))
    }

    #[cold]
    fn rare_bodies(&self) -> Option<RareBodies> {
        let mobile = Some(&self.mobile).filter(|mobile| mobile.len() <= MOST_SIFTED)?;
        let counts = self.shared.layers[1].counts.iter().rev();
        let crowded = counts.fold(0, |crowded, &count| crowded << 1 | u32::from(count > RARE));
        let mut rare = RareBodies { places: [0; _], count: 0, crowded };
        for (_, place) in mobile.iter().zip(0..).filter(|(record, _)| record.layer & !crowded != 0) {
            *rare.places.get_mut(rare.count)? = place;
            rare.count += 1;
        }
        Some(rare)
    }

    /// The fixed bodies that are not sensors, as where a level is some maps or walls and many pickups.
    #[cold]
    fn few_solids(&self) -> Option<Shortlist> {
        let fixed = Some(&self.shared.fixed).filter(|fixed| fixed.len() <= MOST_SIFTED)?;
        let solids = fixed.iter().zip(0..).filter(|(record, _)| !record.sensor());
        Shortlist::of(solids.map(|(record, place)| (record.index_box(), place)))
    }

    /// As `Tree::outwards`.
    pub fn outwards(&self, point: DVec2, reach: f64, mask: u32, visit: &mut dyn FnMut(&BodyRecord, f64) -> f64) {
        self.narrowing(reach, [mask; 2], |tree, reach, visit| _ = tree.outwards(point, reach, mask, visit), visit);
    }
}
