//! The layout of the wide tree: a balanced tree whose nodes hold eight boxes side by side, for SIMD.

use super::Box32;

pub(super) const WIDTH: usize = 8;
pub(super) const NONE: u32 = u32::MAX;

/// A lane of a node, packed as `node * WIDTH + lane`.
pub(super) type Seat = u32;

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
}

impl Node {
    pub fn empty(is_leaf: bool) -> Self {
        let (low, high): ([f32; WIDTH], [f32; WIDTH]) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self { sides: [low, low, high, high], children: [NONE; WIDTH], seat: NONE, layers: 0, count: 0, is_leaf }
    }

    /// A bit for each lane in use, or none if nothing below is on a layer of `mask`.
    #[inline]
    pub fn lanes_for(&self, mask: u32) -> u32 {
        if self.layers & mask != 0 { (1 << self.count) - 1 } else { 0 }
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
    pub fn bounds(&self) -> Box32 {
        (0..WIDTH).fold(Box32::EMPTY, |bounds, lane| bounds.union(self.lane(lane)))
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
    /// Each item's layers, so that a search skips a crowd that it has no interest in.
    pub(super) layers: Vec<u32>,
    /// The room round each leaf, as a share of its size. An item moves within its leaf's room for free.
    pub(super) slack: f32,
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        let mut copy: Self = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.unused.clone_from(&source.unused);
        self.seats.clone_from(&source.seats);
        self.layers.clone_from(&source.layers);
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

    /// Puts a child in the next lane of a node that has room.
    #[inline]
    pub(super) fn append(&mut self, node: usize, bounds: Box32, child: u32) {
        let lane: usize = self.nodes[node].count.into();
        self.nodes[node].count += 1;
        self.seat_child(node, lane, bounds, child);
    }

    #[inline]
    pub(super) fn seat_child(&mut self, node: usize, lane: usize, bounds: Box32, child: u32) {
        self.nodes[node].set_lane(lane, bounds);
        self.nodes[node].children[lane] = child;
        let seat: Seat = (node * WIDTH + lane) as Seat;
        if self.nodes[node].is_leaf {
            self.seats[child as usize] = seat;
            self.nodes[node].layers |= self.layers[child as usize];
        } else {
            self.nodes[child as usize].seat = seat;
            self.nodes[node].layers |= self.nodes[child as usize].layers;
        }
    }

    /// The box that a node's parent should hold for it.
    #[inline]
    pub(super) fn room(&self, node: usize) -> Box32 {
        let tight: Box32 = self.nodes[node].bounds();
        if self.nodes[node].is_leaf { tight.grown(tight.extent(0).min(tight.extent(1)) * self.slack) } else { tight }
    }
}
