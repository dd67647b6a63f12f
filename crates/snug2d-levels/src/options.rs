use snug2d::Shape;

/// What collides, and which part of a project to load.
///
/// Each list of selectors is a union. `sensor` wins over `one_way`, and both win over `solid`. Names match in any
/// letter case. With no `solid` selector, the common conventions fill the lists that are empty.
///
/// | Selector | Picks |
/// |---|---|
/// | `layer:NAME` | every cell or object in layers of that name, or in a group of that name |
/// | `layer:NAME=1,3` | only those IntGrid values or tiles, by number or by identifier or class |
/// | `property:NAME`, `property:NAME=VALUE` | tiles, objects and layers whose property is true, or has that value |
/// | `class:NAME` | tiles, objects and layers of that class; LDtk entities and tiles with that identifier or tag |
/// | `shapes` | every placed tile that has collision shapes |
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) solid: Vec<String>,
    pub(crate) one_way: Vec<String>,
    pub(crate) sensor: Vec<String>,
    pub(crate) name: Option<String>,
    pub(crate) tile_shapes: Vec<TileShape>,
}

#[derive(Clone, Debug)]
pub struct TileShape {
    pub tileset: String,
    pub id: u32,
    pub shape: Shape,
}

impl Options {
    /// Options that go by the conventions, and lay out a whole LDtk world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds selectors for what blocks from every side.
    #[must_use]
    pub fn solid(mut self, selectors: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.solid.extend(selectors.into_iter().map(Into::into));
        self
    }

    /// Adds selectors for what blocks only from above.
    #[must_use]
    pub fn one_way(mut self, selectors: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.one_way.extend(selectors.into_iter().map(Into::into));
        self
    }

    /// Adds selectors for what is reported but never blocks.
    #[must_use]
    pub fn sensor(mut self, selectors: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.sensor.extend(selectors.into_iter().map(Into::into));
        self
    }

    /// Loads one LDtk level, placed at (0, 0), or one world, laid out.
    ///
    /// `name` is an identifier or an iid. `World/Level` tells apart levels of one name.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Gives a tile a collision shape, in place of any that the file has, and so makes `shapes` pick it.
    ///
    /// `tileset` is a tileset's name, with the tile's `id` in it, or an IntGrid layer's name, with a value. The shape
    /// is in pixels from the tile's top left corner, and flips and scales with the tile.
    #[must_use]
    pub fn tile_shape(mut self, tileset: impl Into<String>, id: u32, shape: Shape) -> Self {
        self.tile_shapes.push(TileShape { tileset: tileset.into(), id, shape });
        self
    }
}
