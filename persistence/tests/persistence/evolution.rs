//! A game that changes between releases loses no file, and is told what no longer fits.

use std::convert::Infallible;
use std::marker::PhantomData;

use persistence::{Error, MemoryStore, Recording, Replay, Shelf, Simulation, Store};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::toy::{Toy, play, played};

/// A clock with some `Extra` state. Its summary is a `Summary`, and `SALT` changes its digest.
#[derive(Clone, Serialize, Deserialize)]
struct Clock<Extra, Summary = u64, const SALT: u64 = 0> {
    tick: u64,
    extra: Extra,
    #[serde(skip)]
    summary: PhantomData<Summary>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plain {}

#[derive(Clone, Default, Serialize, Deserialize)]
struct WithAlarm {
    alarm: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct WithHands {
    hands: u8,
}

#[derive(Clone, Serialize, Deserialize)]
struct Time {
    minutes: u64,
}

impl From<u64> for Time {
    fn from(tick: u64) -> Self {
        Self { minutes: tick / 60 }
    }
}

impl<Extra, Summary, const SALT: u64> Simulation for Clock<Extra, Summary, SALT>
where
    Extra: Clone + Default + Serialize + DeserializeOwned,
    Summary: Clone + From<u64> + Serialize + DeserializeOwned,
{
    const KIND: &'static str = "clock";
    const RULES_VERSION: u32 = 1;
    type Config = ();
    type Input = ();
    type Snapshot = Self;
    type Summary = Summary;
    type Error = Infallible;

    fn new((): (), _seed: u64) -> Result<Self, Infallible> {
        Ok(Self { tick: 0, extra: Extra::default(), summary: PhantomData })
    }

    fn step(&mut self, _inputs: &[()]) {
        self.tick += 1;
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn seed(&self) -> u64 {
        0
    }

    fn digest(&self) -> u64 {
        self.tick ^ SALT
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }

    fn restore(clock: Self) -> Result<Self, Infallible> {
        Ok(clock)
    }

    fn summary(&self) -> Summary {
        self.tick.into()
    }
}

fn two_minutes<S: Simulation<Config = (), Error = Infallible>>() -> Recording<S> {
    let Ok(mut recording) = Recording::new((), 0);
    for _ in 0..120 {
        recording.step(&[]);
    }
    recording
}

fn refusal<S: Simulation>(file: persistence::Result<Vec<u8>>) -> String {
    Recording::<S>::from_bytes(&file.unwrap()).err().unwrap().to_string()
}

#[test]
fn a_new_field_without_a_default_is_named_and_is_not_damage() {
    let old = two_minutes::<Clock<Plain>>();
    let message = refusal::<Clock<WithHands>>(old.to_save());
    assert!(message.starts_with("the file is sound") && message.contains("`hands`"), "{message}");
    Recording::<Clock<WithAlarm>>::from_bytes(&old.to_save().unwrap()).unwrap().verify().unwrap();
}

#[test]
fn an_unknown_section_even_if_unset_is_from_a_newer_release() {
    let message = refusal::<Clock<Plain>>(two_minutes::<Clock<WithAlarm>>().to_save());
    assert!(
        message.contains("written by a newer release: it has the unknown field `alarm`"),
        "{message}"
    );
}

#[test]
fn a_changed_digest_is_named_as_the_cause() {
    let old = two_minutes::<Clock<Plain>>();
    for file in [old.to_save(), old.to_replay()] {
        let message = refusal::<Clock<Plain, u64, 1>>(file);
        assert!(message.contains("digest") && message.contains("has changed"), "{message}");
    }
}

#[test]
fn a_changed_summary_is_worked_out_for_old_files() {
    let store = MemoryStore::default();
    let old = two_minutes::<Clock<Plain>>();
    Shelf::saves(&store).put("A", &old).unwrap();
    Shelf::replays(&store).put("A", &old).unwrap();
    for shelf in [Shelf::<Clock<Plain, Time>>::saves(&store), Shelf::replays(&store)] {
        let listing = shelf.list().unwrap();
        let stored = listing.latest("A").unwrap();
        assert_eq!(stored.header.summary.minutes, 2);
        shelf.load(&stored.key).unwrap().verify().unwrap();
    }
}

#[test]
fn a_game_that_forgot_its_old_rules_drops_nothing_unasked() {
    let store = MemoryStore::default();
    let key = Shelf::saves(&store).put("A", &played(10)).unwrap();
    let save = store.read(&key).unwrap().unwrap();
    let replay = played(10).to_replay().unwrap();
    for file in [&save, &replay] {
        let refused = Recording::<Toy<3>>::from_bytes(file);
        assert!(matches!(refused, Err(Error::OtherRules { found: 2, known: 3 })));
    }
    let opened = Replay::<Toy<3>>::from_bytes(&replay).unwrap();
    assert_eq!(opened.inputs().collect::<Vec<_>>(), [(0, &0), (3, &3), (6, &6), (9, &9)]);

    let mut resumed = Recording::<Toy<3>>::from_save_without_past(&save).unwrap();
    assert_eq!(resumed.first_tick(), 10);
    play(&mut resumed, 20);
    assert_ne!(Shelf::saves(&store).put("A", &resumed).unwrap(), key);
    assert_eq!(store.read(&key).unwrap(), Some(save));
}

#[test]
fn newer_rules_are_from_a_newer_release() {
    assert!(
        refusal::<Toy<1>>(played(10).to_save()).contains("newer release: it has rules version 2")
    );
}
