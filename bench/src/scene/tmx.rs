//! A grid as a Tiled map, saved in Tiled's default encoding.

use super::{CELL, Grid, Terrain};

/// One CSV layer named `Solid`, whose full cells use 64 different tiles.
pub fn tmx(grid: &Grid) -> String {
    let side = grid.side;
    let mut rng = fastrand::Rng::with_seed(9);
    let rows = grid.cells.chunks(side).map(|row| {
        let ids = row.iter().map(|&terrain| if terrain == Terrain::Full { rng.u32(1..=64) } else { 0 });
        Vec::from_iter(ids.map(|id| id.to_string())).join(",")
    });
    let cells = Vec::from_iter(rows).join(",\n");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{side}" height="{side}" tilewidth="{CELL}" tileheight="{CELL}" infinite="0">
 <tileset firstgid="1" name="tiles" tilewidth="{CELL}" tileheight="{CELL}" tilecount="64" columns="8">
  <image source="tiles.png" width="128" height="128"/>
 </tileset>
 <layer id="1" name="Solid" width="{side}" height="{side}">
  <data encoding="csv">
{cells}
</data>
 </layer>
</map>
"#
    )
}
