//! Selectors: what they pick, and which ones a level offers.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::draft::{GridSource, Layer, Subject};
use crate::error::{Error, Result};
use crate::level::Role;
use crate::text::same_name;

enum Selector {
    Layer(String),
    Property(String),
    Class(String),
    Shapes,
}

pub struct Rule {
    pub role: Role,
    pub text: String,
    /// The caller's rules beat the conventions, whatever their roles.
    pub is_callers: bool,
    selector: Selector,
}

impl Rule {
    pub fn parse(role: Role, text: &str, is_callers: bool) -> Result<Self> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let selector = match (kind.trim().to_lowercase().as_str(), rest.to_owned()) {
            ("shapes", rest) if rest.is_empty() => Selector::Shapes,
            ("layer", rest) if !rest.is_empty() => Selector::Layer(rest),
            ("property", rest) if !rest.is_empty() => Selector::Property(rest),
            ("class", rest) if !rest.is_empty() => Selector::Class(rest),
            _ => {
                return Err(Error::new(format_args!(
                    "\"{text}\" is not a selector: write layer:NAME, layer:NAME=1,3, property:NAME, \
                     property:NAME=VALUE, class:NAME or shapes"
                )));
            }
        };
        Ok(Self { role, text: text.to_owned(), is_callers, selector })
    }

    pub fn picks_whole(&self, layer: &Layer) -> bool {
        match &self.selector {
            Selector::Layer(name) => is_named(layer, name),
            _ => layer.labels().any(|label| self.picks(layer, &label.subject())),
        }
    }

    fn picks(&self, layer: &Layer, subject: &Subject<'_>) -> bool {
        match &self.selector {
            Selector::Layer(text) => text.rsplit_once('=').is_some_and(|(name, values)| {
                is_named(layer, name) && values.split(',').any(|value| is_tile(subject, value))
            }),
            Selector::Property(text) => subject.properties.iter().any(|(own, value)| match text.split_once('=') {
                Some((name, wanted)) if matches(own, name) => has_value(value, wanted),
                _ => matches(own, text) && is_true(value),
            }),
            Selector::Class(name) => subject.classes().any(|class| matches(class, name)),
            Selector::Shapes => subject.has_shapes(),
        }
    }

    pub fn picks_any(&self, layers: &[Layer]) -> bool {
        layers
            .iter()
            .any(|layer| self.picks_whole(layer) || layer.subjects().iter().any(|subject| self.picks(layer, subject)))
    }

    /// For `layer:NAME=1,3`, a rule for each of the values.
    pub fn by_value(&self) -> Vec<Self> {
        let Selector::Layer(text) = &self.selector else { return Vec::new() };
        let Some((name, values)) = text.rsplit_once('=').filter(|(_, values)| values.contains(',')) else {
            return Vec::new();
        };
        let parse = |value| Self::parse(self.role, &format!("layer:{name}={value}"), self.is_callers).ok();
        values.split(',').filter_map(parse).collect()
    }
}

/// The role of each of a layer's [`Layer::subjects`].
pub fn roles(rules: &[Rule], layer: &Layer) -> Vec<Option<Role>> {
    let rank = |rule: &Rule| (rule.is_callers, rule.role);
    let whole = rules.iter().filter(|rule| rule.picks_whole(layer)).map(rank).max();
    let role = |subject| rules.iter().filter(|rule| rule.picks(layer, &subject)).map(rank).max().max(whole);
    layer.subjects().into_iter().map(role).map(|rank| rank.map(|(_, role)| role)).collect()
}

fn matches(own: &str, wanted: &str) -> bool {
    same_name(own.trim(), wanted.trim())
}

fn is_named(layer: &Layer, name: &str) -> bool {
    !layer.is_from(GridSource::IntGridArt) && layer.labels().any(|label| matches(&label.name, name))
}

fn is_tile(subject: &Subject<'_>, value: &str) -> bool {
    match value.trim().parse::<u32>() {
        Ok(id) => subject.tile.is_some_and(|tile| tile.info.id == id),
        Err(_) => subject.classes().any(|class| matches(class, value)),
    }
}

/// Before properties had types, people wrote `true` or `1`.
pub fn is_true(value: &Value) -> bool {
    has_value(value, "true") || has_value(value, "1")
}

fn has_value(value: &Value, wanted: &str) -> bool {
    match value {
        Value::Bool(own) => matches(if *own { "true" } else { "false" }, wanted),
        Value::Number(own) => own.as_f64() == wanted.trim().parse().ok(),
        Value::String(own) => matches(own, wanted),
        Value::Array(items) => items.iter().any(|item| has_value(item, wanted)),
        Value::Null | Value::Object(_) => false,
    }
}

/// The selectors that would pick something: layers first, then classes, properties and shapes.
pub fn offered(layers: &[Layer]) -> Vec<String> {
    let mut found = BTreeSet::new();
    for layer in layers {
        let subjects = layer.subjects();
        if !layer.is_from(GridSource::IntGridArt) {
            found.extend(layer.labels().filter(|label| !label.name.is_empty()).map(|label| (0, label.name.clone())));
        }
        if let Some(grid) = layer.grid().filter(|grid| grid.source == GridSource::IntGrid) {
            found.extend(grid.palette.iter().map(|tile| (0, format!("{}={}", layer.label.name, tile.info.id))));
        }
        for subject in layer.labels().map(|label| label.subject()).chain(subjects) {
            found.extend(subject.classes().map(|class| (1, class.to_owned())));
            found.extend(
                subject.properties.iter().filter_map(|(name, value)| Some((2, offered_property(name, value)?))),
            );
            found.extend(subject.has_shapes().then(|| (3, String::new())));
        }
    }
    found.into_iter().map(|(kind, name)| ["layer:", "class:", "property:", "shapes"][kind].to_owned() + &name).collect()
}

fn offered_property(name: &str, value: &Value) -> Option<String> {
    match value {
        Value::Bool(own) => own.then(|| name.to_owned()),
        Value::String(own) if is_true(value) && own != "1" => Some(name.to_owned()),
        Value::String(own) if own.len() <= 32 && !own.contains('\n') => Some(format!("{name}={own}")),
        Value::Number(own) => Some(format!("{name}={own}")),
        _ => None,
    }
}
