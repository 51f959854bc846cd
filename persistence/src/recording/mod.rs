//! Playing and seeking. `reading` and `writing` take a recording from a file and to one.

mod reading;
mod writing;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use crate::encoding::encode;
use crate::error::Result;
use crate::header::Header;
use crate::keyframes::Keyframes;
use crate::log::{DEFAULT_DIGEST_EVERY, Log, MAX_DIGEST_EVERY, Start};
use crate::simulation::Simulation;
pub use writing::Parcel;

/// A game together with its past: it records live play, plays a replay, and moves between the two.
///
/// The game stands somewhere from [`first_tick`](Self::first_tick) to
/// [`last_tick`](Self::last_tick). [`seek`](Self::seek) and [`advance`](Self::advance) move it along
/// what was recorded; [`step`](Self::step) goes on from wherever it stands, with new inputs.
///
/// ```
/// # use persistence::{Recording, Result, Simulation};
/// /// Plays a minute, and checks that its replay gives the same game.
/// fn play_and_check<S: Simulation>(mut recording: Recording<S>) -> Result<()> {
///     for _ in 0..3600 {
///         recording.step(&[]);
///     }
///     let mut watched = Recording::<S>::from_bytes(&recording.to_replay()?)?;
///     watched.verify()?;
///     assert_eq!(watched.game().digest(), recording.game().digest());
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct Recording<S: Simulation> {
    /// What a frontend wants kept in the saves and replays, such as a second player's name.
    pub notes: BTreeMap<String, String>,
    game: S,
    pub(crate) log: Log<S>,
    last_tick: u64,
    /// How the game stood at the last tick, once it has stood anywhere else.
    ending: Option<Ending>,
    /// Outside `step`, this means that the game panicked in its last tick.
    mid_step: bool,
    digest_every: u64,
    keyframes: Keyframes<S>,
    id: u64,
    unassisted: bool,
}

#[derive(Clone)]
struct Ending {
    digest: u64,
    /// Encoded, because a summary need not be `Clone`.
    header: Vec<u8>,
}

impl<S: Simulation> Recording<S> {
    /// Starts a new game and records it. It does not rank unless it is
    /// [`played_by_person`](Self::played_by_person).
    pub fn new(config: S::Config, seed: u64) -> Result<Self, S::Error> {
        let game = S::new(config.clone(), seed)?;
        let log = Log::new(Start::Seed { config, seed }, &game);
        Ok(Self::assemble(game, log))
    }

    /// Records a game from its present state. It cannot rank, since its past is unknown.
    pub fn from_game(game: S) -> Self {
        let log = Log::new(Start::Snapshot(game.snapshot()), &game);
        Self::assemble(game, log)
    }

    fn assemble(game: S, log: Log<S>) -> Self {
        Self {
            notes: BTreeMap::new(),
            last_tick: game.tick(),
            game,
            log,
            ending: None,
            mid_step: false,
            digest_every: DEFAULT_DIGEST_EVERY,
            keyframes: Keyframes::new(None),
            id: random_bits(),
            unassisted: false,
        }
    }

    /// Says that a person will play this new game, so that it may go on the leaderboard. It does
    /// nothing once a tick has been played.
    pub fn played_by_person(mut self) -> Self {
        self.unassisted |= self.log.starts_from_seed() && self.last_tick == self.first_tick();
        self
    }

    /// Sets the [`id`](Self::id), for a platform on which the standard library has no randomness.
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// Sets the ticks between digests from now on, held within 1 and [`MAX_DIGEST_EVERY`].
    pub fn with_digest_every(self, ticks: u64) -> Self {
        Self { digest_every: ticks.clamp(1, MAX_DIGEST_EVERY), ..self }
    }

    /// Keeps copies of the game from now on, in this much memory, to make seeking quick.
    ///
    /// Without this call none are kept until the first seek, and then
    /// [`DEFAULT_KEYFRAME_BUDGET`](crate::DEFAULT_KEYFRAME_BUDGET) holds.
    pub fn with_keyframe_budget(self, bytes: usize) -> Self {
        Self { keyframes: Keyframes::new(Some(bytes)), ..self }
    }

    /// The game as it stands.
    pub fn game(&self) -> &S {
        &self.game
    }

    /// The game as it stands, without its past.
    pub fn into_game(self) -> S {
        self.game
    }

    /// The earliest tick that can be reached.
    pub fn first_tick(&self) -> u64 {
        self.log.first_tick()
    }

    /// The latest tick recorded.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The recorded inputs that take the game from `tick` to the next.
    pub fn inputs_at(&self, tick: u64) -> &[S::Input] {
        self.log.inputs.at(tick)
    }

    /// Tells this game from all others. It stays the same across a [`Shelf`](crate::Shelf), and
    /// across any save of a game that may rank.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether a person played the game from its seed, with no rewinding and no replay taken over.
    pub fn is_unassisted(&self) -> bool {
        self.unassisted
    }

    /// Notes for good that a program helps to play this game, which keeps it off the leaderboard.
    pub fn mark_assisted(&mut self) {
        self.unassisted = false;
    }

    /// Plays and records one tick. Before the last tick this takes over, and the old future is
    /// dropped: [`pack_replay`](Self::pack_replay) keeps it.
    ///
    /// If the game panics, a replay written afterwards still holds the tick that panicked.
    pub fn step(&mut self, inputs: &[S::Input]) {
        let from = self.game.tick();
        if from < self.last_tick {
            self.log.truncate(from);
            self.keyframes.retain(|tick| tick <= from);
            self.unassisted = false;
        }
        self.log.inputs.push(from, inputs);
        self.ending = None;

        // These two stay as they are if the game panics.
        self.last_tick = from.saturating_add(1);
        self.mid_step = true;
        self.game.step(inputs);
        self.mid_step = false;
        self.last_tick = self.game.tick();

        if self.last_tick == from {
            // The game is over, so the inputs did nothing.
            self.log.truncate(from);
            return;
        }
        let checked = self.log.checks.last().map_or(0, |&(tick, _)| tick);
        if self.last_tick - checked >= self.digest_every {
            self.log.checks.push((self.last_tick, self.game.digest()));
        }
        self.keyframes.offer(&self.game);
    }

    /// Plays one recorded tick and checks its digest, if it has one. Gives `false` at the last tick.
    pub fn advance(&mut self) -> Result<bool> {
        let from = self.game.tick();
        if from >= self.last_tick {
            return Ok(false);
        }
        self.game.step(self.log.inputs.at(from));
        if self.game.tick() != from + 1 {
            return Err(self.log.diverged(from + 1));
        }
        self.check()?;
        self.keyframes.offer(&self.game);
        Ok(true)
    }

    /// Compares the game with each digest that was recorded for its tick.
    fn check(&self) -> Result<()> {
        let tick = self.game.tick();
        let differs = |digest: u64| digest != self.game.digest();
        let ending = self.ending.as_ref().filter(|_| tick == self.last_tick);
        if self.log.digest_at(tick).is_some_and(differs)
            || ending.is_some_and(|it| differs(it.digest))
        {
            return Err(self.log.diverged(tick));
        }
        Ok(())
    }

    /// Moves to `tick`, held within the recording, checking each digest that it plays through.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.seek_near(tick)?;
        while self.game.tick() < tick && self.advance()? {}
        Ok(())
    }

    /// Moves to `tick`, or as close before it as takes no playing. A caller that must stay
    /// responsive can then [`advance`](Self::advance) the rest of the way, a little at a time.
    pub fn seek_near(&mut self, tick: u64) -> Result<()> {
        self.keyframes.expect_seeks();
        let tick = tick.max(self.first_tick());
        let goes_back = tick < self.game.tick();
        // Going forward, a copy helps only if it lies ahead.
        let earliest = if goes_back { 0 } else { self.game.tick().saturating_add(1) };
        match self.keyframes.latest_between(earliest, tick)? {
            Some(game) => self.jump_to(game),
            None if goes_back => self.jump_to_start(),
            None => Ok(()),
        }
    }

    /// Plays everything again from the start, checking every digest, and stands at the last tick.
    pub fn verify(&mut self) -> Result<()> {
        self.jump_to_start()?;
        self.check()?;
        while self.advance()? {}
        Ok(())
    }

    fn jump_to_start(&mut self) -> Result<()> {
        self.jump_to(self.log.starting_game(self.game.rules_version())?)
    }

    fn jump_to(&mut self, game: S) -> Result<()> {
        if self.ending.is_none() {
            let header = Header::of(&self.game);
            self.ending = Some(Ending { digest: header.digest, header: encode(&header)? });
        }
        self.game = game;
        Ok(())
    }
}

/// A fresh seed of at most nine digits: easy to read out, and exact in JSON and spreadsheets.
pub fn random_seed() -> u64 {
    random_bits() % 1_000_000_000
}

fn random_bits() -> u64 {
    RandomState::new().hash_one(())
}
