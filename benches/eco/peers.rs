//! The `herd` rules as a plain loop around each peer's search for overlapping pairs.

use std::ops::ControlFlow;

use eco_core::World;
use packed_spatial_index::{Box2D, Index2DBuilder};

/// Calls [`meet`] for every overlapping pair, and gives their number.
pub type FindPairs = fn(&mut [Beast]) -> u64;

pub const PEERS: [(&str, FindPairs); 2] =
    [("packed_spatial_index", packed_spatial_index), ("broccoli", broccoli)];

#[derive(Clone, Copy)]
pub struct Beast {
    position: [f32; 2],
    velocity: [f32; 2],
    half: f32,
    speed: f32,
    species: u8,
}

#[derive(Clone)]
pub struct Flock {
    side: f32,
    beasts: Vec<Beast>,
}

impl Flock {
    /// The world's animals, after a check that the peer finds the pairs that the world does.
    pub fn checked_copy(world: &World, find_pairs: FindPairs) -> Self {
        let mut next = world.clone();
        next.step(&[]);
        let ticks_per_second = f64::from(world.scenario().world.ticks_per_second);
        // In the world's own order, which is by strip: the peers get its locality for nothing.
        let beasts = next.animals_unordered().map(|it| {
            let speed = it.speed / ticks_per_second;
            Beast {
                position: [it.position.x as f32, it.position.y as f32],
                velocity: [(it.heading.x * speed) as f32, (it.heading.y * speed) as f32],
                half: it.size as f32 / 2.0,
                speed: speed as f32,
                species: it.species as u8,
            }
        });
        let mut flock =
            Self { side: world.scenario().world.width as f32, beasts: beasts.collect() };
        let ours = next.contacts() - world.contacts();
        let theirs = find_pairs(&mut flock.beasts);
        assert!(
            ours.abs_diff(theirs) <= 1 + ours / 500,
            "{ours} and {theirs} pairs differ by more than rounding"
        );
        flock
    }

    pub fn step(&mut self, find_pairs: FindPairs) {
        for beast in &mut self.beasts {
            let moved = [0, 1].map(|axis| beast.position[axis] + beast.velocity[axis]);
            if moved.iter().all(|it| (beast.half..=self.side - beast.half).contains(it)) {
                beast.position = moved;
            } else {
                beast.velocity = beast.velocity.map(|it| -it);
            }
        }
        std::hint::black_box(find_pairs(&mut self.beasts));
    }
}

fn meet(a: &mut Beast, b: &mut Beast) {
    let apart = [0, 1].map(|axis| a.position[axis] - b.position[axis]);
    let distance = (apart[0] * apart[0] + apart[1] * apart[1]).sqrt();
    if a.species == b.species && distance > 0.0 {
        a.velocity = apart.map(|it| it * (a.speed / distance));
        b.velocity = a.velocity.map(|it| -it);
    }
}

/// Its plain index: on this work, its SIMD index is slower.
fn packed_spatial_index(beasts: &mut [Beast]) -> u64 {
    let mut builder = Index2DBuilder::new(beasts.len()).node_size(16);
    for &Beast { position: [x, y], half, .. } in &*beasts {
        builder.add(Box2D::new(
            (x - half).into(),
            (y - half).into(),
            (x + half).into(),
            (y + half).into(),
        ));
    }
    let mut pairs = 0;
    let _ = builder.finish().unwrap().pairs_each(|a, b| {
        let [a, b] = beasts.get_disjoint_mut([a, b]).unwrap();
        meet(a, b);
        pairs += 1;
        ControlFlow::<()>::Continue(())
    });
    pairs
}

/// Building the tree reorders the animals, and that order is kept for the next tick.
fn broccoli(beasts: &mut [Beast]) -> u64 {
    let boxed = |it: &Beast| {
        let [x, y] = it.position;
        broccoli::aabb::ManySwappable((
            broccoli::rect(x - it.half, x + it.half, y - it.half, y + it.half),
            *it,
        ))
    };
    let mut items: Vec<_> = beasts.iter().map(boxed).collect();
    let mut pairs = 0;
    broccoli::Tree::new(&mut items).find_colliding_pairs(|a, b| {
        meet(a.unpack_inner(), b.unpack_inner());
        pairs += 1;
    });
    for (beast, broccoli::aabb::ManySwappable((_, sorted))) in beasts.iter_mut().zip(items) {
        *beast = sorted;
    }
    pairs
}
