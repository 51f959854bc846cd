//! Every search for what is near, against a look at every pair. The worlds have far sight, giants,
//! pile-ups and seams, so that each way of searching is taken.

use eco_core::{Activity, Animal, Behaviour, Input, Point, Rect, Scenario, Turn, World};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::stage::*;

#[derive(Debug)]
struct Setting {
    scenario: Scenario,
    /// Puts some of the deer in one corner, or on one point.
    pile: Input,
}

fn settings() -> impl Strategy<Value = Setting> {
    let sizes = (prop_oneof![Just(1.0), 0.1..9.0], prop_oneof![Just(250.0), 1.0..250.0_f64]);
    let sight = prop_oneof![1.0..60.0, 60.0..3000.0_f64];
    (750..1200, any::<bool>(), sizes, 0..12, sight, 0.0..30.0).prop_map(
        |(height, wraps, (deer_size, lion_size), lions, sight, pile_radius)| {
            let edges = if wraps { "wrap" } else { "walls" };
            let scenario = bare(&format!(
                "world={{width=800, height={height}, edges='{edges}'}};
                 species.deer={{count=900, size={deer_size}, speed=0, sight={sight}, passes_through=true, marks={{sum=0, touches=0}}}};
                 species.lion={{count={lions}, size={lion_size}, speed=0, sight={sight}, hunting.escape.deer=0.9999999, marks={{sum=0, touches=0}}}};
                 species.lion.passes_through=true"
            ));
            let area = Some(Rect::around(Point::new(20.0, 20.0), f64::max(pile_radius - 5.0, 0.0)));
            Setting { scenario, pile: Input::Add { species: "deer".into(), count: 80, area, heading: None } }
        },
    )
}

fn distance(world: &World, from: Point, to: &Animal) -> f64 {
    world.offset(from, to.position).length()
}

fn touch(world: &World, a: &Animal, b: &Animal) -> bool {
    let offset = world.offset(a.position, b.position);
    a.id != b.id && offset.x.abs().max(offset.y.abs()) < (a.size + b.size) / 2.0
}

/// Marks each animal with a sum over its neighbours, and one over those that it touches.
#[derive(Serialize, Deserialize)]
struct Survey {
    radius: f64,
}

impl Behaviour for Survey {
    const NAME: &str = "survey";

    fn reach(&self) -> f64 {
        self.radius
    }

    fn turn(&self, me: &mut Turn) {
        let sum = me
            .neighbours(self.radius)
            .map(|it| (it.id() + 1) as f64 * (it.offset().x + 2.0 * it.offset().y))
            .sum();
        me.set_mark("sum", sum);

        let mates: Vec<_> =
            me.neighbours(self.radius).filter(|it| it.species() == me.species()).collect();
        let herd = me.herd(self.radius);
        assert_eq!(herd.count, mates.len());
        assert_eq!(herd.offsets, mates.iter().map(|it| it.offset()).sum());
        assert_eq!(herd.headings, mates.iter().map(|it| it.heading()).sum());
    }

    fn touch(&self, me: &mut Turn) {
        me.set_mark("touches", me.touching().map(|it| (it.id() + 1) as f64).sum());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_touching_pairs_are_those_that_overlap(seed: u64, setting in settings()) {
        let world = scene(&setting.scenario, seed, &[setting.pile]);
        let animals: Vec<Animal> = world.animals().collect();
        let mut expected = Vec::new();
        for (index, a) in animals.iter().enumerate() {
            expected.extend(animals[index..].iter().filter(|b| touch(&world, a, b)).map(|b| (a.id, b.id)));
        }
        prop_assert_eq!(world.contacts(), expected.len() as u64);
        prop_assert_eq!(world.touching_pairs(), expected);
    }

    #[test]
    fn each_animal_heeds_the_nearest_enemy_in_sight(seed: u64, setting in settings()) {
        let world = scene(&setting.scenario, seed, &[setting.pile]);
        let animals: Vec<Animal> = world.animals().collect();
        for me in &animals {
            let enemies = animals.iter().filter(|other| other.species != me.species);
            let nearest = enemies.clone().map(|it| distance(&world, me.position, it)).fold(f64::INFINITY, f64::min);
            prop_assert_eq!(me.activity != Activity::Wandering, nearest <= me.sight);
            if nearest <= me.sight && nearest > 0.0 {
                let towards = if me.species == LION { me.heading } else { -me.heading };
                let mut ways = enemies.map(|it| world.offset(me.position, it.position));
                prop_assert!(ways.any(|way| way.length() == nearest && way.unit().dot(towards) > 0.9999));
            }
        }
    }

    #[test]
    fn a_point_has_the_neighbours_that_are_near_it(seed: u64, setting in settings(), radius in 0.0..700.0) {
        let world = scene(&setting.scenario, seed, &[setting.pile]);
        // So many questions that the later ones are answered from a tree.
        for step in 0..150 {
            let point = Point::new(f64::from(step * 37 % 900 - 50), f64::from(step * 91 % 1300 - 50));
            let expected = world.animals().filter(|it| distance(&world, point, it) <= radius);
            prop_assert!(world.neighbours(point, radius).eq(expected));
            let by_distance = |a: &Animal, b: &Animal| distance(&world, point, a).total_cmp(&distance(&world, point, b));
            prop_assert_eq!(world.nearest(point), world.animals().min_by(by_distance));
            let lions = world.animals().filter(|it| it.species == LION);
            prop_assert_eq!(world.nearest_of("lion", point), lions.min_by(by_distance));
        }
    }

    #[test]
    fn a_behaviour_meets_each_neighbour_once(seed: u64, setting in settings(), radius in prop_oneof![0..60, 60..2000]) {
        let radius = f64::from(radius);
        let mut world = World::with_behaviour(setting.scenario, seed, &Survey { radius }).unwrap();
        world.step(&[setting.pile]);
        let animals: Vec<Animal> = world.animals().collect();
        for me in &animals {
            // Every term is a whole number of steps, so these sums are exact in any order.
            let mut sum = 0.0;
            let mut touches = 0.0;
            for other in &animals {
                let way = world.offset(me.position, other.position);
                let weight = (other.id + 1) as f64;
                // The radius is tested in single precision.
                let squared = (way.x as f32).powi(2) + (way.y as f32).powi(2);
                sum += f64::from(squared <= (radius as f32).powi(2)) * weight * (way.x + 2.0 * way.y);
                touches += f64::from(touch(&world, me, other)) * weight;
            }
            prop_assert_eq!((me.mark("sum"), me.mark("touches")), (Some(sum), Some(touches)));
        }
    }
}

#[test]
fn a_question_that_makes_no_sense_has_no_answer() {
    let world = world(&Scenario::default(), 1);
    let nowhere = Point::new(f64::NAN, 0.0);
    assert_eq!(world.nearest(nowhere).or(world.nearest_of("unicorn", Point::ZERO)), None);
    for (point, radius) in [(nowhere, 99.0), (Point::ZERO, -99.0), (Point::ZERO, f64::NAN)] {
        assert_eq!(world.neighbours(point, radius).count(), 0);
    }
    let far = Point::new(1e300, -1e300);
    assert_eq!(world.neighbours(far, f64::INFINITY).count() as u64, world.population());
    assert!(world.nearest(far).is_some_and(|animal| animal.position.x > 3000.0));
}
