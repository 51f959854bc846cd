use std::marker::PhantomData;
use std::ops::Deref;

use eco_core::{Behaviour, Error, Input, Scenario, Snapshot, World};
use serde::Serialize;

use crate::eco::WorldSummary;
use crate::simulation::Simulation;

/// A [`World`] that runs the [`Behaviour`] `B`, as a game to save and replay. It derefs to the world.
///
/// Its files hold the behaviour's name and parameters, so a program without `B` says what it lacks.
///
/// ```
/// use eco_core::{Behaviour, Scenario, Turn};
/// use persistence::{Recording, WorldWith};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Lightning {
///     rate: f64,
/// }
///
/// impl Behaviour for Lightning {
///     const NAME: &str = "lightning";
///
///     fn turn(&self, me: &mut Turn) {
///         if me.chance_per_second(self.rate) {
///             me.die();
///         }
///     }
/// }
///
/// let mut scenario = Scenario::default();
/// scenario.set_behaviour(&Lightning { rate: 0.1 })?;
/// let mut recording = Recording::<WorldWith<Lightning>>::new(scenario, 7)?;
/// for _ in 0..60 {
///     recording.step(&[]);
/// }
///
/// let mut watched = Recording::<WorldWith<Lightning>>::from_bytes(&recording.to_replay()?)?;
/// watched.verify()?;
/// assert_eq!(watched.game().population(), recording.game().population());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WorldWith<B> {
    world: World,
    behaviour: PhantomData<fn() -> B>,
}

impl<B> WorldWith<B> {
    fn of(world: World) -> Self {
        Self { world, behaviour: PhantomData }
    }

    /// The world alone. It goes on running the behaviour.
    pub fn into_world(self) -> World {
        self.world
    }
}

impl<B> Clone for WorldWith<B> {
    fn clone(&self) -> Self {
        Self::of(self.world.clone())
    }
}

impl<B> Deref for WorldWith<B> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl<B: Behaviour> Simulation for WorldWith<B> {
    const KIND: &'static str = World::KIND;
    const RULES_VERSION: u32 = World::RULES_VERSION;
    type Config = Scenario;
    type Input = Input;
    type Snapshot = Snapshot;
    type Summary = WorldSummary;
    type Error = Error;

    fn new(scenario: Scenario, seed: u64) -> Result<Self, Error> {
        World::new_with::<B>(scenario, seed).map(Self::of)
    }

    fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        World::restore_with::<B>(snapshot).map(Self::of)
    }

    fn step(&mut self, inputs: &[Input]) {
        self.world.step(inputs);
    }

    fn tick(&self) -> u64 {
        self.world.tick()
    }

    fn seed(&self) -> u64 {
        self.world.seed()
    }

    fn digest(&self) -> u64 {
        self.world.digest()
    }

    fn snapshot(&self) -> Snapshot {
        self.world.snapshot()
    }

    fn summary(&self) -> WorldSummary {
        self.world.summary()
    }

    fn rules_version(&self) -> u32 {
        self.world.rules_version()
    }

    fn memory_bytes(&self) -> usize {
        self.world.memory_bytes()
    }

    fn lazy_snapshot(&self) -> impl Serialize {
        self.world.lazy_snapshot()
    }

    fn name_item(&self, field: &str, indices: &[usize]) -> Option<String> {
        self.world.name_item(field, indices)
    }
}
