//! Draws the level from its tileset, and each body by its kind.

use macroquad::prelude::*;
use snug2d::ShapeView;
use snug2d_levels::{Item, Level};

use crate::game::{Game, Kind};

const TILE: f32 = 16.0;
const VIEW_HEIGHT: f32 = 288.0;
const SKY: Color = Color::from_hex(0xb5e0f5);

pub fn draw(game: &Game, scenery: &Level, tileset: &Texture2D) -> snug2d::Result<()> {
    let half_view = vec2(screen_width() / screen_height(), 1.0) * VIEW_HEIGHT / 2.0;
    let hero = to_screen(game.world.body(game.hero)?.position());
    let target = hero.min(to_screen(scenery.bounds.max) - half_view).max(half_view);
    set_camera(&Camera2D { target, zoom: half_view.recip(), ..Default::default() });

    clear_background(SKY);
    for layer in &scenery.bodies {
        draw_tiles(layer, tileset);
    }
    for body in game.world.bodies() {
        let bounds = body.bounds();
        let (corner, middle, size) = (to_screen(bounds.min), to_screen(bounds.center()), to_screen(bounds.size()));
        match body.data() {
            Kind::Land => {}
            Kind::Lift => draw_rectangle(corner.x, corner.y, size.x, size.y, DARKPURPLE),
            Kind::Bullet => draw_circle(middle.x, middle.y, size.x / 2.0, MAROON),
            Kind::Coin => {
                draw_circle(middle.x, middle.y, size.x / 2.0, ORANGE);
                draw_circle(middle.x, middle.y, size.x / 2.0 - 1.0, GOLD);
            }
            Kind::Hero => {
                draw_rectangle(corner.x, corner.y, size.x, size.y, RED);
                for eye in [-2.5, 1.0] {
                    draw_rectangle(middle.x + eye + 1.5 * game.facing as f32, corner.y + 3.0, 1.5, 3.0, WHITE);
                }
            }
        }
    }

    set_default_camera();
    draw_rectangle(0.0, 0.0, screen_width(), 32.0, Color::new(0.0, 0.0, 0.0, 0.6));
    let help = format!("Coins left: {}    Arrows: run, drop    Space: jump    X: fire", game.coins_left);
    draw_text(&help, 12.0, 22.0, 24.0, WHITE);
    Ok(())
}

fn draw_tiles(layer: &Item, tileset: &Texture2D) {
    let ShapeView::Tiles(map) = layer.shape.view() else { return };
    let columns = (tileset.width() / TILE) as u32;
    for (cell, _) in map.cells() {
        let Some(tile) = layer.tile_at(cell) else { continue };
        let source = Rect::new((tile.id % columns) as f32 * TILE, (tile.id / columns) as f32 * TILE, TILE, TILE);
        // A hair less than the tile, or its neighbours in the image would bleed in.
        let source = Rect::new(source.x + 0.02, source.y + 0.02, TILE - 0.04, TILE - 0.04);
        let at = to_screen(layer.at) + vec2(cell[0] as f32, cell[1] as f32) * TILE;
        let look = DrawTextureParams {
            source: Some(source),
            dest_size: Some(Vec2::splat(TILE)),
            flip_x: tile.flip_x,
            flip_y: tile.flip_y,
            ..Default::default()
        };
        draw_texture_ex(tileset, at.x, at.y, WHITE, look);
    }
}

fn to_screen(vector: snug2d::DVec2) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}
