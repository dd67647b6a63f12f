//! Runs the plugin with no window: a hero walks over a ramp and takes a coin.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy, prelude::*};
use bevy_transform::prelude::*;
use snug2d::{Body, Shape, Walk};
use snug2d_example_bevy::{Collider, CollisionPlugin, Touched, Walker};

const GRAVITY: f32 = 900.0;
const STEPS_PER_SECOND: u32 = 64;

fn main() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, CollisionPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (fall, take_coins));

    for second in 1..=4 {
        for _ in 0..STEPS_PER_SECOND {
            app.update();
        }
        let world = app.world_mut();
        for (transform, walker) in world.query::<(&Transform, &Walker)>().iter(world) {
            println!("{second} s: hero at {:.1}, grounded: {}", transform.translation.truncate(), walker.grounded);
        }
    }
}

fn spawn(mut commands: Commands) -> Result {
    commands.spawn(Collider(Body::new(Shape::segment([0.0, 0.0], [400.0, 0.0])?)));
    commands.spawn(Collider(Body::new(Shape::polygon([[100.0, 0.0], [160.0, 40.0], [220.0, 0.0]])?)));
    commands
        .spawn((Collider(Body::new(Shape::circle([0.0, 0.0], 4.0)?).sensor()), Transform::from_xyz(160.0, 52.0, 0.0)));
    commands.spawn((
        Collider(Body::new(Shape::rect(-6.0, 0.0, 12.0, 24.0)?).actor()),
        Transform::from_xyz(20.0, 50.0, 0.0),
        Walker { velocity: Vec2::new(64.0, 0.0), walk: Walk::new().snap(4.0), grounded: false },
    ));
    Ok(())
}

fn fall(time: Res<Time>, mut walkers: Query<&mut Walker>) {
    for mut walker in &mut walkers {
        walker.velocity.y -= GRAVITY * time.delta_secs();
    }
}

fn take_coins(mut commands: Commands, mut touches: MessageReader<Touched>) {
    for touch in touches.read() {
        println!("took a coin");
        commands.entity(touch.sensor).despawn();
    }
}
