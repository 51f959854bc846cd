use serde::Serialize;
use serde::de::DeserializeOwned;

/// What this crate needs from a game.
///
/// The game must be deterministic: the same config, seed and inputs give the same digest at every
/// tick, and a restored snapshot goes on exactly as the original would. The crate's front page
/// [implements it](crate#a-game-of-your-own), and then changes the game without losing a file.
pub trait Simulation: Clone {
    /// The game's name in stored files and folders: lower-case ASCII letters, digits and `-`.
    const KIND: &'static str;
    /// The newest version of the rules that this program can play. It rises only when the same
    /// inputs would give another outcome or digest.
    const RULES_VERSION: u32;

    /// All that a new game needs besides its seed.
    type Config: Clone + Serialize + DeserializeOwned;
    /// One thing that a player does.
    type Input: Clone + Serialize + DeserializeOwned;
    /// The whole state as plain data, without caches.
    type Snapshot: Clone + Serialize + DeserializeOwned;
    /// The few figures that describe a game in a list of saves, or as a replay's result.
    type Summary: Serialize + DeserializeOwned;
    /// Why a config or a snapshot was refused.
    type Error: std::error::Error + Send + Sync + 'static;

    /// Starts a game.
    fn new(config: Self::Config, seed: u64) -> Result<Self, Self::Error>;
    /// Plays one tick, whatever the inputs. A game that is over may instead do nothing at all.
    fn step(&mut self, inputs: &[Self::Input]);
    /// The number of ticks played.
    fn tick(&self) -> u64;
    /// The seed that the game started from.
    fn seed(&self) -> u64;
    /// A hash of all the state that changes.
    fn digest(&self) -> u64;
    /// The state, for saving and comparing.
    fn snapshot(&self) -> Self::Snapshot;
    /// Rebuilds a game, refusing a state that play could not reach or go on from.
    fn restore(snapshot: Self::Snapshot) -> Result<Self, Self::Error>;
    /// The game in brief.
    fn summary(&self) -> Self::Summary;

    /// The version of the rules that this one game began under, and keeps.
    fn rules_version(&self) -> u32 {
        Self::RULES_VERSION
    }

    /// Roughly what a clone occupies, in bytes and with its heap, or 0 if that is not known.
    ///
    /// Seeking keeps clones of a game that tells its size, and encoded snapshots of one that does not.
    fn memory_bytes(&self) -> usize {
        0
    }

    /// Anything that serialises as the [`snapshot`](Self::snapshot) does. A very large game can
    /// borrow its state here, so that saving needs no second copy of it.
    fn lazy_snapshot(&self) -> impl Serialize {
        self.snapshot()
    }

    /// Names what a snapshot holds at a place, for [`diff`](crate::diff): given the `field`
    /// `animals.x` and the `indices` `[17]`, it might say "deer 42".
    fn name_item(&self, _field: &str, _indices: &[usize]) -> Option<String> {
        None
    }
}

/// Implements the methods that every core has under the same names.
#[cfg(any(feature = "eco", feature = "tetris"))]
macro_rules! forward_to_core {
    () => {
        fn new(config: Self::Config, seed: u64) -> Result<Self, Self::Error> {
            Self::new(config, seed)
        }

        fn step(&mut self, inputs: &[Self::Input]) {
            self.step(inputs);
        }

        fn tick(&self) -> u64 {
            self.tick()
        }

        fn seed(&self) -> u64 {
            self.seed()
        }

        fn digest(&self) -> u64 {
            self.digest()
        }

        fn snapshot(&self) -> Self::Snapshot {
            self.snapshot()
        }

        fn restore(snapshot: Self::Snapshot) -> Result<Self, Self::Error> {
            Self::restore(snapshot)
        }
    };
}
#[cfg(any(feature = "eco", feature = "tetris"))]
pub(crate) use forward_to_core;
