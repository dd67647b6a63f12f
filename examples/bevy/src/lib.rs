//! A Bevy plugin that keeps transforms and snug2d bodies in step. Copy it into a game, and change it to suit.
//!
//! Give an entity a [`Collider`], and a [`Walker`] or a [`Platform`] if it moves. Writing to its `Transform` teleports
//! it, and despawning it removes its body. Entities with colliders must have no parent and no scale.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{EulerRot, Quat, Vec2};
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use snug2d::{Body, BodyId, DVec2, EventKind, Walk};

/// Adds [`Bodies`], and moves them in `FixedPostUpdate`, after the game has set velocities in `FixedUpdate`.
pub struct CollisionPlugin;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        let mut world = snug2d::World::new();
        world.set_up([0.0, 1.0]).expect("+y is a direction");
        app.insert_resource(Bodies(world)).add_message::<Touched>().add_observer(remove_body).add_systems(
            FixedPostUpdate,
            (add_bodies, read_transforms, push_platforms, walk, write_transforms, report_touches).chain(),
        );
    }
}

/// The collision world, for rays and queries. Each body's data is its entity.
#[derive(Resource)]
pub struct Bodies(pub snug2d::World<Entity>);

/// The body to make for this entity. Its place and angle come from the `Transform`.
#[derive(Component)]
#[require(Transform)]
pub struct Collider(pub Body);

/// The entity's body in [`Bodies`], from the first fixed step on.
#[derive(Component)]
pub struct Handle(pub BodyId);

/// A character. Its collider should be an actor.
#[derive(Component, Default)]
pub struct Walker {
    /// In units a second. Each step removes the part that was blocked.
    pub velocity: Vec2,
    /// How it takes slopes, steps and corners.
    pub walk: Walk,
    /// Whether it stood on something after the last step.
    pub grounded: bool,
}

/// A solid that carries and shoves actors.
#[derive(Component)]
pub struct Platform {
    /// In units a second.
    pub velocity: Vec2,
}

/// An actor has entered a sensor.
#[derive(Message, Debug, PartialEq)]
pub struct Touched {
    /// Who entered.
    pub actor: Entity,
    /// What it entered.
    pub sensor: Entity,
}

fn add_bodies(
    mut commands: Commands,
    mut bodies: ResMut<Bodies>,
    newcomers: Query<(Entity, &Collider, &Transform), Without<Handle>>,
) -> Result {
    for (entity, Collider(body), transform) in &newcomers {
        let body = body.clone().at(transform.translation.truncate().to_array()).angle(angle_of(transform));
        commands.entity(entity).insert(Handle(bodies.0.add(body.data(entity))?));
    }
    Ok(())
}

fn remove_body(removed: On<Remove<Handle>>, handles: Query<&Handle>, mut bodies: ResMut<Bodies>) -> Result {
    bodies.0.remove(handles.get(removed.entity)?.0)?;
    Ok(())
}

/// The body's `f64` place is the truth, and the transform a rounded copy. Reading that copy back would lose flush
/// contact, so only what the game has changed is read.
fn read_transforms(mut bodies: ResMut<Bodies>, changed: Query<(&Handle, &Transform), Changed<Transform>>) -> Result {
    for (&Handle(id), transform) in &changed {
        let body = bodies.0.body(id)?;
        let (position, rotation) = (to_bevy(body.position()), Quat::from_rotation_z(body.angle() as f32));
        if transform.translation.truncate() != position {
            bodies.0.place(id, transform.translation.truncate().to_array())?;
        }
        if transform.rotation != rotation {
            bodies.0.set_angle(id, angle_of(transform))?;
        }
    }
    Ok(())
}

fn push_platforms(time: Res<Time>, mut bodies: ResMut<Bodies>, platforms: Query<(&Handle, &Platform)>) -> Result {
    for (&Handle(id), platform) in &platforms {
        bodies.0.push(id, (platform.velocity * time.delta_secs()).to_array())?;
    }
    Ok(())
}

fn walk(time: Res<Time>, mut bodies: ResMut<Bodies>, mut walkers: Query<(&Handle, &mut Walker)>) -> Result {
    for (&Handle(id), mut walker) in &mut walkers {
        let walked = bodies.0.walk(id, (walker.velocity * time.delta_secs()).to_array(), walker.walk)?;
        walker.velocity = to_bevy(walked.clip(walker.velocity.to_array()));
        walker.grounded = walked.grounded;
    }
    Ok(())
}

/// Covers every body, since a push also moves actors that are neither walkers nor platforms.
fn write_transforms(bodies: Res<Bodies>, mut transforms: Query<(&Handle, &mut Transform)>) -> Result {
    for (&Handle(id), mut transform) in &mut transforms {
        let body = bodies.0.body(id)?;
        transform.set_if_neq(Transform {
            translation: to_bevy(body.position()).extend(transform.translation.z),
            rotation: Quat::from_rotation_z(body.angle() as f32),
            scale: transform.scale,
        });
    }
    Ok(())
}

fn report_touches(mut bodies: ResMut<Bodies>, mut touches: MessageWriter<Touched>) -> Result {
    for event in bodies.0.events() {
        if event.sensor && event.kind == EventKind::Enter {
            let (actor, sensor) = (bodies.0.body(event.actor)?, bodies.0.body(event.other)?);
            touches.write(Touched { actor: *actor.data(), sensor: *sensor.data() });
        }
    }
    Ok(())
}

// Bevy has its own version of glam, so vectors go in as arrays, and come back through this.
fn to_bevy(vector: DVec2) -> Vec2 {
    Vec2::new(vector.x as f32, vector.y as f32)
}

fn angle_of(transform: &Transform) -> f64 {
    transform.rotation.to_euler(EulerRot::ZYX).0.into()
}
