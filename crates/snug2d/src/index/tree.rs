//! A bounding volume hierarchy, kept balanced as an R-tree is (Guttman, 1984). A node holds eight boxes, for SIMD.

use wide::{f32x4, f32x8};

use super::Box32;

pub(super) const WIDTH: usize = 8;
pub(super) const NONE: u32 = u32::MAX;

/// A lane of a node, packed as `node * WIDTH + lane`.
pub(super) type Seat = u32;

/// What a leaf holds beside an item's box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Label {
    /// So that a search skips a crowd that it has no interest in.
    pub layers: u32,
    /// For the owner's use.
    pub name: u32,
}

/// What one lane holds: an item, or a node.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub bounds: Box32,
    pub number: u32,
    pub label: Label,
}

/// An item that a search has found.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    pub(super) node: &'a Node,
    pub(super) lane: usize,
}

impl Leaf<'_> {
    #[inline]
    pub fn item(self) -> u32 {
        self.node.children[self.lane]
    }

    #[inline]
    pub fn bounds(self) -> Box32 {
        self.node.lane(self.lane)
    }

    #[inline]
    pub fn label(self) -> Label {
        self.node.labels[self.lane]
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// Least x, least y, greatest x, greatest y. Lanes past `count` hold an empty box.
    pub sides: [[f32; WIDTH]; 4],
    /// Items in a leaf, else nodes.
    pub children: [u32; WIDTH],
    pub seat: Seat,
    /// The layers of every item below, and perhaps of some that have left.
    pub layers: u32,
    pub count: u8,
    pub is_leaf: bool,
    pub labels: [Label; WIDTH],
}

impl Node {
    pub fn empty(is_leaf: bool) -> Self {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        let labels = [Label::default(); WIDTH];
        Self {
            sides: [low, low, high, high],
            children: [NONE; WIDTH],
            seat: NONE,
            layers: 0,
            count: 0,
            is_leaf,
            labels,
        }
    }

    /// A word from each of its lines of the cache.
    #[inline(always)]
    pub fn sample(&self) -> u32 {
        self.sides[0][0].to_bits() ^ self.sides[2][0].to_bits() ^ self.layers ^ self.labels[WIDTH - 1].name
    }

    #[inline(always)]
    pub fn wide_sides(&self) -> [f32x8; 4] {
        [self.sides[0].into(), self.sides[1].into(), self.sides[2].into(), self.sides[3].into()]
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Box32 {
        Box32 { min: [self.sides[0][lane], self.sides[1][lane]], max: [self.sides[2][lane], self.sides[3][lane]] }
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, bounds: Box32) {
        [self.sides[0][lane], self.sides[1][lane]] = bounds.min;
        [self.sides[2][lane], self.sides[3][lane]] = bounds.max;
    }

    #[inline]
    pub fn child(&self, lane: usize) -> Child {
        Child { bounds: self.lane(lane), number: self.children[lane], label: self.labels[lane] }
    }

    #[inline]
    pub fn bounds(&self) -> Box32 {
        // The greatest is the least of the negated, so all four sides fold alike.
        let folded = |side: usize, sign: f32| {
            let halves = self.sides[side].as_chunks().0;
            (f32x4::from(halves[0]) * sign).fast_min(f32x4::from(halves[1]) * sign)
        };
        let [a, b, c, d] = f32x4::transpose([folded(0, 1.0), folded(1, 1.0), folded(2, -1.0), folded(3, -1.0)]);
        let [left, top, right, bottom] = a.fast_min(b).fast_min(c.fast_min(d)).to_array();
        Box32 { min: [left, top], max: [-right, -bottom] }
    }
}

/// Boxes, each named by a small number.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) unused: Vec<u32>,
    /// Meaningless while there are no nodes.
    pub(super) root: u32,
    /// Where each item sits.
    pub(super) seats: Vec<Seat>,
    /// The room round each leaf, as a share of its size. An item moves within its leaf's room for free.
    pub(super) slack: f32,
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.unused.clone_from(&source.unused);
        self.seats.clone_from(&source.seats);
        (self.root, self.slack) = (source.root, source.slack);
    }
}

#[inline]
pub(super) fn split_seat(seat: Seat) -> (usize, usize) {
    (seat as usize / WIDTH, seat as usize % WIDTH)
}

impl Tree {
    pub(super) fn new_node(&mut self, is_leaf: bool) -> usize {
        if let Some(node) = self.unused.pop() {
            self.nodes[node as usize] = Node::empty(is_leaf);
            return node as usize;
        }
        self.nodes.push(Node::empty(is_leaf));
        self.nodes.len() - 1
    }

    #[inline]
    pub(super) fn leaf(&self, seat: Seat) -> Leaf<'_> {
        let (node, lane) = split_seat(seat);
        Leaf { node: &self.nodes[node], lane }
    }

    /// Puts a child in the next lane of a node that has room.
    #[inline]
    pub(super) fn append(&mut self, node: usize, child: Child) {
        let lane = self.nodes[node].count.into();
        self.nodes[node].count += 1;
        self.seat_child(node, lane, child);
    }

    #[inline]
    pub(super) fn seat_child(&mut self, index: usize, lane: usize, Child { bounds, number, label }: Child) {
        let (node, seat) = (&mut self.nodes[index], (index * WIDTH + lane) as Seat);
        node.set_lane(lane, bounds);
        (node.children[lane], node.labels[lane]) = (number, label);
        if node.is_leaf {
            node.layers |= label.layers;
            self.seats[number as usize] = seat;
        } else {
            self.nodes[number as usize].seat = seat;
            self.nodes[index].layers |= self.nodes[number as usize].layers;
        }
    }

    /// What a node's parent should hold for it.
    #[inline]
    pub(super) fn as_child(&self, node: usize) -> Child {
        let tight = self.nodes[node].bounds();
        let slack = if self.nodes[node].is_leaf { self.slack } else { 0.0 };
        let narrowest = if tight.extent(0) < tight.extent(1) { tight.extent(0) } else { tight.extent(1) };
        Child { bounds: tight.grown(narrowest * slack), number: node as u32, label: Label::default() }
    }
}
