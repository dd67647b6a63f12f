//! Turns a draft into a level: chooses what collides, and makes its shapes.

mod tile_maps;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use snug2d::{DVec2, Shape};

use crate::draft::{Content, Draft, Form, Layer, Object};
use crate::error::{Error, Result};
use crate::lattice::Lattice;
use crate::level::{Convention, Item, Level, Role, Warning, WarningKind};
use crate::options::{Options, TileShape};
use crate::select::{self, Rule};
use crate::text::same_name;
use crate::{conventions, outline};

/// A message lists at most this many selectors of a kind. `Error::selectors` has them all.
const MAX_LISTED: usize = 40;

pub fn level(mut draft: Draft, options: &Options, mut warnings: Vec<Warning>) -> Result<Level> {
    for tile_shape in &options.tile_shapes {
        give_shape(&mut draft.layers, tile_shape, &mut warnings)?;
    }
    let selectors = select::offered(&draft.layers);
    let (rules, conventions) = choose_rules(&draft.layers, options, &selectors, &mut warnings)?;
    let roles: Vec<_> = draft.layers.iter().map(|layer| select::roles(&rules, layer)).collect();
    let colliding = draft.layers.iter().zip(&roles).filter(|(_, roles)| roles.iter().any(Option::is_some));
    tile_maps::check_spread(colliding.filter_map(|(layer, _)| layer.grid()))?;

    let Draft { layers, bounds, properties, levels } = draft;
    let level =
        Level { bodies: Vec::new(), objects: Vec::new(), bounds, properties, conventions, selectors, levels, warnings };
    let mut builder = Builder { level, id_uses: FxHashMap::default() };
    for (layer, roles) in layers.into_iter().zip(roles) {
        if let Some(error) = &layer.unknown_tile {
            if roles.iter().any(Option::is_some) || rules.iter().any(|rule| rule.picks_whole(&layer)) {
                return Err(error.clone());
            }
            builder.level.warnings.push(Warning::other(error));
        }
        builder.add_layer(&layer, &roles).map_err(|error| error.within(format_args!("layer \"{}\"", layer.id)))?;
    }
    Ok(builder.level)
}

fn give_shape(layers: &mut [Layer], given: &TileShape, warnings: &mut Vec<Warning>) -> Result<()> {
    let TileShape { tileset, id, shape } = given;
    let outlines = outline::from_shape(shape)
        .ok_or_else(|| Error::new(format_args!("the shape given to tile {id} of \"{tileset}\" is a tile map")))?
        .into();
    let mut is_used = false;
    for tile in layers.iter_mut().flat_map(Layer::tiles_mut).filter(|tile| same_name(&tile.info.tileset, tileset)) {
        is_used = true;
        if tile.info.id == *id {
            tile.shapes = Rc::clone(&outlines);
        }
    }
    if !is_used {
        warnings.push(Warning::other(format_args!("tile {id} was given a shape, but no tile is from \"{tileset}\"")));
    }
    Ok(())
}

fn choose_rules(
    layers: &[Layer],
    options: &Options,
    offered: &[String],
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Rule>, Vec<Convention>)> {
    let nothing_picked = |cause| {
        // A tile that is not there may be the very one that was meant.
        let broken = layers.iter().find_map(|layer| layer.unknown_tile.clone());
        broken
            .unwrap_or_else(|| Error::new(format_args!("{cause}. {}", describe(offered))))
            .with_selectors(offered.to_vec())
    };
    let mut rules = Vec::new();
    for (role, texts) in
        [(Role::Solid, &options.solid), (Role::OneWay, &options.one_way), (Role::Sensor, &options.sensor)]
    {
        for text in texts {
            let rule = Rule::parse(role, text, true)?;
            if !rule.picks_any(layers) {
                return Err(nothing_picked(format!("the {role} selector \"{text}\" matches nothing")));
            }
            let idle = rule.by_value().into_iter().filter(|value| !value.picks_any(layers));
            warnings.extend(idle.map(|value| Warning::other(format_args!("\"{}\" matches nothing", value.text))));
            rules.push(rule);
        }
    }
    let mut conventions = if options.solid.is_empty() { conventions::find(layers) } else { Vec::new() };
    conventions.retain(|convention| rules.iter().all(|rule| rule.role != convention.role));
    if rules.is_empty() && conventions.iter().all(|convention| convention.role == Role::Sensor) {
        return Err(nothing_picked("no convention tells what is solid here, so give a selector".to_owned()));
    }
    for convention in &conventions {
        rules.push(Rule::parse(convention.role, &convention.selector, false)?);
    }
    Ok((rules, conventions))
}

fn describe(offered: &[String]) -> String {
    let kinds = offered.chunk_by(|a, b| a.split(':').next() == b.split(':').next());
    let lists: Vec<_> = kinds
        .map(|kind| {
            let listed = format!("\"{}\"", kind[..kind.len().min(MAX_LISTED)].join("\", \""));
            if kind.len() > MAX_LISTED { format!("{listed} and {} more", kind.len() - MAX_LISTED) } else { listed }
        })
        .collect();
    if lists.is_empty() { "The level has no layers".to_owned() } else { format!("The level has {}", lists.join("; ")) }
}

struct Builder {
    level: Level,
    id_uses: FxHashMap<String, u32>,
}

impl Builder {
    fn add_layer(&mut self, layer: &Layer, roles: &[Option<Role>]) -> Result<()> {
        match &layer.content {
            Content::Objects(objects) => objects.iter().zip(roles).try_for_each(|(object, &role)| {
                self.add_object(layer, object, role)
                    .map_err(|error| error.within(format_args!("object {}", object.number)))
            }),
            Content::Grid(grid) => {
                let mut built = tile_maps::build(grid, roles)?;
                for map in built.maps {
                    let id = self.unique(layer.id.clone());
                    for (at, tile) in built.crossings.drain(..) {
                        let whose = format!("the polygon of tile {} of \"{}\"", tile.id, tile.tileset);
                        self.warn_of_crossing(&id, layer.offset + at, &whose);
                    }
                    let shape = Shape::from(map);
                    shape.at(layer.offset).map_err(Error::new)?;
                    self.level.bodies.push(Item {
                        id,
                        name: layer.label.name.clone(),
                        class: layer.label.class.clone(),
                        tags: Vec::new(),
                        layer: layer.label.name.clone(),
                        properties: layer.label.properties.clone(),
                        shape,
                        at: layer.offset,
                        rotation: 0.0,
                        role: Some(Role::Solid),
                        tile: None,
                        tiles: built.tiles.clone(),
                        lattice: grid.lattice,
                    });
                }
                Ok(())
            }
        }
    }

    fn add_object(&mut self, layer: &Layer, object: &Object, role: Option<Role>) -> Result<()> {
        let (outlines, role, tile) = match &object.form {
            Form::Tile(tile) => (tile.outlines(), role, Some(tile.info.clone())),
            Form::Shape(outline) => (vec![outline.clone()], role, None),
            Form::Marker(outline) => (vec![outline.clone()], None, None),
        };
        let (shape, crossing) = outline::to_shape(&outlines).map_err(Error::new)?;
        let at = layer.offset + object.at;
        shape.at(at).map_err(Error::new)?;
        let id = self.unique(format!("{}#{}", layer.id, object.number));
        if let Some(crossing) = crossing {
            let name = &object.label.name;
            let whose = if name.is_empty() { "the polygon".to_owned() } else { format!("the polygon \"{name}\"") };
            self.warn_of_crossing(&id, at + crossing, &whose);
        }
        let list = if role.is_some() { &mut self.level.bodies } else { &mut self.level.objects };
        list.push(Item {
            id,
            name: object.label.name.clone(),
            class: object.label.class.clone(),
            tags: object.label.tags.clone(),
            layer: layer.label.name.clone(),
            properties: object.label.properties.clone(),
            shape,
            at,
            rotation: object.rotation,
            role,
            tile,
            tiles: Vec::new(),
            lattice: Lattice::Square,
        });
        Ok(())
    }

    fn warn_of_crossing(&mut self, item: &str, at: DVec2, polygon: &str) {
        let message = format!("{polygon} crosses itself");
        self.level.warnings.push(Warning {
            kind: WarningKind::SelfCrossing,
            item: item.to_owned(),
            at: Some(at),
            message,
        });
    }

    /// `Walls`, then `Walls~2`: editors let names repeat.
    fn unique(&mut self, mut id: String) -> String {
        loop {
            let uses = self.id_uses.entry(id.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                return id;
            }
            id = format!("{id}~{uses}");
        }
    }
}
