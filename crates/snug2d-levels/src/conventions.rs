//! Guesses what collides from the ways in which projects commonly mark it.

use crate::draft::{Grid, GridSource, Layer, Subject};
use crate::level::{Convention, Role};
use crate::select::is_true;
use crate::text::words;

/// Words that speak of collision itself.
const COLLISION: &[&str] = &["collision", "collider", "collide", "collidable", "solid", "blocked", "impassable"];
/// Things that block in any kind of game.
const BARRIER: &[&str] = &["wall", "obstacle"];
const PLATFORM: &[&str] = &["platform"];
/// Solid when seen from the side, but the floor when seen from above.
const GROUND: &[&str] = &["ground", "terrain"];
const ONE_WAY: &[&str] = &["oneway", "jumpthrough", "jumpthru", "dropthrough", "semisolid"];
const SENSOR: &[&str] = &["sensor", "trigger"];
/// IntGrid values that share a layer with walls, but are there to be entered.
const ZONE: &[&str] = &["ladder", "water", "lava", "spike", "hazard", "damage", "death", "checkpoint", "spawn", "exit"];
/// Words that make a layer art, whatever else its name says.
const ART: &[&str] =
    &["background", "bg", "back", "shadow", "deco", "decor", "decoration", "texture", "no", "non", "not"];
/// A ground layer that fills more of its cells than this is a floor seen from above.
const MAX_GROUND_COVER: f64 = 0.9;

#[derive(Default)]
struct Found(Vec<Convention>);

impl Found {
    fn add(&mut self, role: Role, selector: String) {
        let convention = Convention { role, selector };
        if !self.0.contains(&convention) {
            self.0.push(convention);
        }
    }

    /// Adds the layers and groups whose names have one of the words, and says whether there were any.
    fn add_named(&mut self, role: Role, layers: &[&Layer], vocabulary: &[&str]) -> bool {
        let mut any = false;
        for label in layers.iter().flat_map(|layer| layer.labels()) {
            if mentions(&label.name, vocabulary) && !mentions(&label.name, ART) {
                self.add(role, format!("layer:{}", label.name));
                any = true;
            }
        }
        any
    }

    /// Adds a subject's telling properties and classes, and says whether a property made it solid.
    fn add_marks(&mut self, subject: &Subject<'_>, with_classes: bool) -> bool {
        let mut is_solid = false;
        for (name, _) in subject.properties.iter().filter(|(_, value)| is_true(value)) {
            if let Some(role) = role_of_mark(name) {
                self.add(role, format!("property:{name}"));
                is_solid |= role == Role::Solid;
            }
        }
        for class in subject.classes().filter(|_| with_classes) {
            if let Some(role) = role_of_mark(class) {
                self.add(role, format!("class:{class}"));
            }
        }
        is_solid
    }

    /// Adds the values of an IntGrid layer whose identifiers or groups have one of the words.
    fn add_values(&mut self, role: Role, layer: &Layer, vocabulary: &[&str]) -> bool {
        let mut any = false;
        for class in layer.subjects().iter().flat_map(Subject::classes) {
            if mentions(class, vocabulary) && !mentions(class, ART) {
                self.add(role, format!("layer:{}={class}", layer.label.name));
                any = true;
            }
        }
        any
    }

    fn has_solid_layer(&self, layer: &Layer) -> bool {
        self.0.contains(&Convention { role: Role::Solid, selector: format!("layer:{}", layer.label.name) })
    }
}

/// The conventions that fit. The plainer a mark is, the more it counts: a level with a `Collision` layer does not also
/// collide with the art in its `Walls`.
pub fn find(layers: &[Layer]) -> Vec<Convention> {
    let mut found = Found::default();
    let named: Vec<_> =
        layers.iter().filter(|layer| !layer.is_from(GridSource::IntGridArt) && !layer.subjects().is_empty()).collect();
    let int_grids: Vec<_> = layers.iter().filter(|layer| layer.is_from(GridSource::IntGrid)).collect();

    // A layer of semi-solids does not say where the solids are.
    let two_way: Vec<_> = named.iter().copied().filter(|layer| !mentions(&layer.label.name, ONE_WAY)).collect();
    let mut is_marked = found.add_named(Role::Solid, &two_way, COLLISION);
    let mut has_shaped_cells = false;
    for layer in layers {
        for label in layer.labels() {
            is_marked |= found.add_marks(&label.subject(), true);
        }
        for subject in layer.subjects() {
            // One marked object, such as a lift, does not say where the rest of the level is.
            is_marked |= found.add_marks(&subject, !layer.is_from(GridSource::IntGrid)) && layer.grid().is_some();
            if subject.has_shapes() {
                found.add(Role::Solid, "shapes".to_owned());
                has_shaped_cells |= layer.grid().is_some();
            }
        }
    }

    let solid_things = [COLLISION, BARRIER, PLATFORM, GROUND].concat();
    if !is_marked {
        is_marked = found.add_named(Role::Solid, &int_grids, &solid_things);
    }
    if !is_marked {
        for layer in &int_grids {
            is_marked |= found.add_values(Role::Solid, layer, &[COLLISION, BARRIER].concat());
        }
    }
    if !is_marked {
        let has_barriers = found.add_named(Role::Solid, &named, BARRIER);
        is_marked = found.add_named(Role::Solid, &two_way, PLATFORM) || has_barriers;
        if !has_barriers && !has_shaped_cells {
            let sparse: Vec<_> = named.iter().copied().filter(|layer| !layer.grid().is_some_and(is_floor)).collect();
            is_marked |= found.add_named(Role::Solid, &sparse, GROUND);
        }
    }
    if let Some(first) = int_grids.first().filter(|_| !is_marked)
        && int_grids.iter().all(|layer| layer.label.name == first.label.name)
    {
        found.add(Role::Solid, format!("layer:{}", first.label.name));
    }

    found.add_named(Role::OneWay, &named, ONE_WAY);
    found.add_named(Role::Sensor, &named, SENSOR);
    for layer in &int_grids {
        found.add_values(Role::OneWay, layer, ONE_WAY);
        if found.has_solid_layer(layer) {
            found.add_values(Role::Sensor, layer, &[SENSOR, ZONE].concat());
        }
    }
    found.0.sort_by_key(|convention| convention.role);
    found.0
}

fn is_floor(grid: &Grid) -> bool {
    let cells = || grid.blocks.iter().flat_map(|block| &block.cells);
    cells().filter(|&&cell| cell != 0).count() as f64 > MAX_GROUND_COVER * cells().count() as f64
}

fn is_one_of(word: &str, vocabulary: &[&str]) -> bool {
    vocabulary.contains(&word) || word.strip_suffix('s').is_some_and(|singular| vocabulary.contains(&singular))
}

/// Whether a word of the name, or two in a row, are in the vocabulary.
fn mentions(name: &str, vocabulary: &[&str]) -> bool {
    let words = words(name);
    words.iter().any(|word| is_one_of(word, vocabulary))
        || words.windows(2).any(|two| is_one_of(&two.concat(), vocabulary))
}

/// Properties and classes must be the word itself: `isSolid` is a mark, but `wallJump` is not.
fn role_of_mark(name: &str) -> Option<Role> {
    let words = words(name);
    let bare: String = words.iter().map(String::as_str).skip_while(|word| matches!(*word, "is" | "has")).collect();
    if is_one_of(&bare, SENSOR) {
        Some(Role::Sensor)
    } else if is_one_of(bare.strip_suffix("platform").unwrap_or(&bare), ONE_WAY) {
        Some(Role::OneWay)
    } else {
        [COLLISION, BARRIER, PLATFORM].iter().any(|vocabulary| is_one_of(&bare, vocabulary)).then_some(Role::Solid)
    }
}
