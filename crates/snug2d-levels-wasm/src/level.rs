//! A level in the form that `web/src/level.ts` gives it.

use serde::Serialize;
use serde_json::{Value, json};
use snug2d::Cell;
use snug2d_levels::{Item, Level, Properties, Role, TileInfo, Warning, WarningKind};

use crate::shape::{ShapeData, Xy};

#[derive(Serialize)]
pub struct LevelData<'a> {
    bodies: Vec<ItemData<'a>>,
    objects: Vec<ItemData<'a>>,
    bounds: Value,
    properties: &'a Properties,
    conventions: Vec<Value>,
    selectors: &'a [String],
    levels: &'a [String],
    warnings: Vec<Value>,
}

impl<'a> From<&'a Level> for LevelData<'a> {
    fn from(level: &'a Level) -> Self {
        let conventions = level.conventions.iter().map(|one| json!({"role": role(one.role), "selector": one.selector}));
        Self {
            bodies: level.bodies.iter().map(ItemData::from).collect(),
            objects: level.objects.iter().map(ItemData::from).collect(),
            bounds: json!({"min": Xy::from(level.bounds.min), "max": Xy::from(level.bounds.max)}),
            properties: &level.properties,
            conventions: conventions.collect(),
            selectors: &level.selectors,
            levels: &level.levels,
            warnings: level.warnings.iter().map(warning).collect(),
        }
    }
}

#[derive(Serialize)]
struct ItemData<'a> {
    id: &'a str,
    name: &'a str,
    class: &'a str,
    tags: &'a [String],
    layer: &'a str,
    properties: &'a Properties,
    shape: ShapeData,
    x: f64,
    y: f64,
    rotation: f64,
    role: Option<&'static str>,
    tile: Option<Value>,
    tiles: Vec<Value>,
    /// The editor's cells for two steps along each axis, from which all others follow.
    #[serde(rename = "_lattice")]
    lattice: [Cell; 2],
}

impl<'a> From<&'a Item> for ItemData<'a> {
    fn from(item: &'a Item) -> Self {
        Self {
            id: &item.id,
            name: &item.name,
            class: &item.class,
            tags: &item.tags,
            layer: &item.layer,
            properties: &item.properties,
            shape: ShapeData::from(&item.shape),
            x: item.at.x,
            y: item.at.y,
            rotation: item.rotation,
            role: item.role.map(role),
            tile: item.tile.as_ref().map(tile),
            tiles: item.tiles.iter().map(tile).collect(),
            lattice: [item.editor_cell([2, 0]), item.editor_cell([0, 2])],
        }
    }
}

fn role(role: Role) -> &'static str {
    match role {
        Role::OneWay => "one-way",
        Role::Sensor => "sensor",
        _ => "solid",
    }
}

fn tile(tile: &TileInfo) -> Value {
    json!({
        "tileset": tile.tileset,
        "id": tile.id,
        "class": tile.class,
        "tags": tile.tags,
        "properties": tile.properties,
        "flipX": tile.flip_x,
        "flipY": tile.flip_y,
        "flipDiagonal": tile.flip_diagonal,
    })
}

fn warning(warning: &Warning) -> Value {
    let kind = if warning.kind == WarningKind::SelfCrossing { "self-crossing" } else { "other" };
    json!({"kind": kind, "item": warning.item, "at": warning.at.map(Xy::from), "message": warning.message})
}
