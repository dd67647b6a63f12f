//! Changing a tree one item at a time. Every change takes logarithmic time: there is never a rebuild.

use super::build::widest_axis;
use super::tree::{Child, NONE, Node, Seat, WIDTH, split_seat};
use super::{Box32, Label, Tree};
use crate::order::sort_by;

/// A leaf with fewer items is dissolved, which keeps the tree dense and lets strays find better homes.
const FEWEST: usize = 3;

impl Tree {
    /// Adds an item, named by the number of items before it.
    pub fn push(&mut self, bounds: Box32, label: Label) {
        self.seats.push(NONE);
        self.insert(Child { bounds, number: self.seats.len() as u32 - 1, label });
    }

    /// Removes an item, and gives its name to the last one, as `Vec::swap_remove` does.
    pub fn swap_remove(&mut self, item: usize) {
        self.detach(self.seats[item]);
        self.seats.swap_remove(item);
        if let Some(&seat) = self.seats.get(item) {
            let (node, lane) = split_seat(seat);
            self.nodes[node].children[lane] = item as u32;
        }
    }

    #[inline]
    pub fn update(&mut self, item: usize, bounds: Box32, label: Label) {
        let (leaf, lane) = split_seat(self.seats[item]);
        let above = self.nodes[leaf].seat;
        let stays = above == NONE || self.leaf(above).bounds().encloses(bounds);
        if stays & (self.nodes[leaf].labels[lane] == label) {
            self.nodes[leaf].set_lane(lane, bounds);
        } else {
            self.detach(self.seats[item]);
            self.insert(Child { bounds, number: item as u32, label });
        }
    }

    fn insert(&mut self, item: Child) {
        if self.nodes.is_empty() {
            self.root = self.new_node(true) as u32;
        }
        let mut index = self.root as usize;
        while let node @ Node { is_leaf: false, .. } = &mut self.nodes[index] {
            node.layers |= item.label.layers;
            index = node.children[cheapest_lane(node, item.bounds)] as usize;
        }
        self.attach(index, item);
    }

    fn attach(&mut self, node: usize, child: Child) {
        let full = &self.nodes[node];
        if usize::from(full.count) < WIDTH {
            self.append(node, child);
            return self.refit(node);
        }
        let mut children = std::array::from_fn(|lane| if lane < WIDTH { full.child(lane) } else { child });
        let cut = arrange_for_split(&mut children);
        let (seat, is_leaf) = (full.seat, full.is_leaf);
        self.nodes[node] = Node { seat, ..Node::empty(is_leaf) };
        let sibling = self.new_node(is_leaf);
        for (place, &child) in children.iter().enumerate() {
            self.append(if place < cut { node } else { sibling }, child);
        }
        let smaller = self.as_child(node);
        let parent = if seat == NONE {
            self.root = self.new_node(false) as u32;
            self.append(self.root as usize, smaller);
            self.root as usize
        } else {
            let (parent, lane) = split_seat(seat);
            self.nodes[parent].set_lane(lane, smaller.bounds);
            parent
        };
        self.attach(parent, self.as_child(sibling));
    }

    fn detach(&mut self, seat: Seat) {
        let (node, lane) = split_seat(seat);
        self.nodes[node].count -= 1;
        let last = self.nodes[node].count.into();
        self.seat_child(node, lane, self.nodes[node].child(last));
        self.nodes[node].set_lane(last, Box32::EMPTY);
        let Node { seat: above, is_leaf, .. } = self.nodes[node];
        if above == NONE {
            self.shorten();
        } else if last < if is_leaf { FEWEST } else { 1 } {
            let orphans = self.nodes[node];
            self.unused.push(node as u32);
            self.detach(above);
            (0..last).for_each(|lane| self.insert(orphans.child(lane)));
        } else {
            self.refit(node);
        }
    }

    /// Drops roots with one child, so that a root that is no leaf never empties.
    fn shorten(&mut self) {
        while let Node { is_leaf: false, count: 1, children: [only, ..], .. } = self.nodes[self.root as usize] {
            self.unused.push(self.root);
            self.root = only;
            self.nodes[only as usize].seat = NONE;
        }
    }

    fn refit(&mut self, mut node: usize) {
        while self.nodes[node].seat != NONE {
            let (parent, lane) = split_seat(self.nodes[node].seat);
            let room = self.as_child(node).bounds;
            if self.nodes[parent].lane(lane) == room {
                return;
            }
            self.nodes[parent].set_lane(lane, room);
            node = parent;
        }
    }
}

/// The lane that grows least by taking `bounds` in; of equals, the smallest. Any more favour to small lanes makes them
/// spread over their neighbours.
fn cheapest_lane(node: &Node, bounds: Box32) -> usize {
    let [left, top, right, bottom] = node.wide_sides();
    let size = (right - left) + (bottom - top);
    let grown = (right.fast_max(bounds.max[0].into()) - left.fast_min(bounds.min[0].into()))
        + (bottom.fast_max(bounds.max[1].into()) - top.fast_min(bounds.min[1].into()));
    // Costs are not negative, so their bits order as they do, and the low bits can carry the lane. An empty lane's is
    // infinite.
    let costs = (grown - size * 0.999).to_array();
    (0..WIDTH).fold(u32::MAX, |least, lane| least.min((costs[lane].to_bits() & !7) | lane as u32)) as usize % WIDTH
}

/// Orders the children of an overfull node, and returns how many of them stay.
fn arrange_for_split(children: &mut [Child; WIDTH + 1]) -> usize {
    let axis = widest_axis(children);
    sort_by(children, |a, b| a.bounds.twice_center(axis).total_cmp(&b.bounds.twice_center(axis)));
    let size =
        |group: &[Child]| group.iter().fold(Box32::EMPTY, |bounds, child| bounds.union(child.bounds)).half_perimeter();
    let cost = |cut| size(&children[..cut]) + size(&children[cut..]);
    (FEWEST..=WIDTH + 1 - FEWEST).fold(WIDTH / 2, |best, cut| if cost(cut) < cost(best) { cut } else { best })
}
