use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::envelope::{self, FileKind, Header};
use crate::error::{Error, Result};
use crate::keyframes::Keyframes;
use crate::log::{DEFAULT_DIGEST_EVERY, Log, MAX_DIGEST_EVERY, Start};
use crate::replay::Replay;
use crate::simulation::Simulation;

/// A game together with its past: it records live play, plays a replay, and moves between the two.
///
/// The game stands somewhere from [`first_tick`](Self::first_tick) to
/// [`last_tick`](Self::last_tick). [`seek`](Self::seek) and [`advance`](Self::advance) move it along
/// what was recorded; [`step`](Self::step) goes on from wherever it stands, with new inputs.
#[derive(Clone)]
pub struct Recording<S: Simulation> {
    /// What a frontend wants kept in the saves and replays, such as a second player's name.
    pub notes: BTreeMap<String, String>,
    game: S,
    pub(crate) log: Log<S>,
    last_tick: u64,
    /// The digest at the last tick, once the game has stood anywhere else.
    last_digest: Option<u64>,
    /// Outside `step`, this means that the game panicked in its last tick.
    mid_step: bool,
    digest_every: u64,
    keyframes: Keyframes<S>,
    id: u64,
    unassisted: bool,
}

/// A save's body. The log is left out if it starts from a snapshot, which would double the size.
#[derive(Serialize, Deserialize)]
struct Save<State, Log> {
    state: State,
    log: Option<Log>,
}

impl<S: Simulation> Recording<S> {
    /// Starts a new game and records it.
    pub fn new(config: S::Config, seed: u64) -> Result<Self, S::Error> {
        let game = S::new(config.clone(), seed)?;
        let log = Log::new(Start::Seed { config, seed }, &game);
        Ok(Self { unassisted: true, ..Self::assemble(game, log) })
    }

    /// Records a game from its present state. It counts as assisted, since its past is unknown.
    pub fn from_game(game: S) -> Self {
        let log = Log::new(Start::Snapshot(game.snapshot()), &game);
        Self::assemble(game, log)
    }

    /// Opens a save, standing where it was saved, or a replay, standing at its start.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match envelope::open(bytes)? {
            (FileKind::Save, content) => Self::resume(content),
            (FileKind::Replay, content) => Self::from_replay(Replay::decode(content)?),
            (other, _) => Err(other.instead_of("save or replay")),
        }
    }

    /// Stands at the start of a replay.
    pub fn from_replay(Replay { header, log }: Replay<S>) -> Result<Self> {
        if header.rules_version != S::RULES_VERSION {
            return Err(Error::OtherRules { found: header.rules_version, known: S::RULES_VERSION });
        }
        let start = Self::assemble(log.starting_game()?, log);
        let recording = Self {
            last_tick: header.tick,
            last_digest: Some(header.digest),
            notes: header.notes,
            ..start
        };
        recording.check()?;
        Ok(recording)
    }

    fn resume(content: &[u8]) -> Result<Self> {
        let (header, save) = envelope::decode_game::<S, Save<S::Snapshot, Log<S>>>(content)?;
        let game = S::restore(save.state).map_err(Error::invalid)?;
        let same_rules = header.rules_version == S::RULES_VERSION;
        if same_rules && (game.tick(), game.digest()) != (header.tick, header.digest) {
            return Err(Error::damaged("its state does not match its digest"));
        }
        // A past played under other rules cannot be played again, so the recording starts here.
        let recording = match save.log.filter(|_| same_rules) {
            Some(log) => {
                log.validate(header.tick)?;
                Self { unassisted: header.unassisted, ..Self::assemble(game, log) }
            }
            None => Self::from_game(game),
        };
        Ok(Self { id: header.id.unwrap_or(recording.id), notes: header.notes, ..recording })
    }

    fn assemble(game: S, log: Log<S>) -> Self {
        Self {
            notes: BTreeMap::new(),
            last_tick: game.tick(),
            game,
            log,
            last_digest: None,
            mid_step: false,
            digest_every: DEFAULT_DIGEST_EVERY,
            keyframes: Keyframes::new(Keyframes::<S>::DEFAULT_BUDGET_BYTES),
            id: random_bits(),
            unassisted: false,
        }
    }

    /// Sets the ticks between digests from now on, held within 1 and [`MAX_DIGEST_EVERY`].
    pub fn with_digest_every(self, ticks: u64) -> Self {
        Self { digest_every: ticks.clamp(1, MAX_DIGEST_EVERY), ..self }
    }

    /// Sets the memory for the copies that make seeking quick: 256 MiB by default, 0 for none.
    pub fn with_keyframe_budget(self, bytes: usize) -> Self {
        Self { keyframes: Keyframes::new(bytes), ..self }
    }

    /// The game as it stands.
    pub fn game(&self) -> &S {
        &self.game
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

    /// Tells this game from all others, and stays the same across its saves and resumes.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether a person played the game from its seed, with no rewinding and no replay taken over.
    pub fn is_unassisted(&self) -> bool {
        self.unassisted
    }

    /// Notes for good that a program plays this game, which keeps it off the leaderboard.
    pub fn mark_assisted(&mut self) {
        self.unassisted = false;
    }

    /// Plays and records one tick. Before the last tick this takes over: the old future is dropped.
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
        (self.last_tick, self.last_digest, self.mid_step) = (from.saturating_add(1), None, true);
        self.game.step(inputs);
        (self.last_tick, self.mid_step) = (self.game.tick(), false);
        if self.last_tick == from {
            return self.log.truncate(from);
        }
        let checked = self.log.checks.last().map_or(0, |check| check.0);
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

    fn check(&self) -> Result<()> {
        let tick = self.game.tick();
        let at_end = self.last_digest.filter(|_| tick == self.last_tick);
        let mut recorded = self.log.digest_at(tick).into_iter().chain(at_end);
        if recorded.all(|digest| digest == self.game.digest()) {
            Ok(())
        } else {
            Err(self.log.diverged(tick))
        }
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
        let (now, tick) = (self.game.tick(), tick.max(self.first_tick()));
        let nearer = self.keyframes.at_or_before(tick).filter(|at| tick < now || now < at.tick());
        let game = match nearer {
            Some(keyframe) => keyframe.clone(),
            None if tick < now => self.log.starting_game()?,
            None => return Ok(()),
        };
        self.last_digest.get_or_insert_with(|| self.game.digest());
        self.game = game;
        Ok(())
    }

    /// Plays everything again from the start, checking every digest, and stands at the last tick.
    pub fn verify(&mut self) -> Result<()> {
        self.last_digest.get_or_insert_with(|| self.game.digest());
        self.game = self.log.starting_game()?;
        self.check()?;
        while self.advance()? {}
        Ok(())
    }

    /// A save of the game as it stands, with its past if that starts from a seed.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        let id = self.unassisted.then_some(self.id);
        self.encode(FileKind::Save, Header { id, ..Header::of(&self.game) })
    }

    /// A replay from the first tick to where the game stands. Equal games give equal bytes.
    pub fn to_replay(&self) -> Result<Vec<u8>> {
        self.encode(FileKind::Replay, Header::of(&self.game))
    }

    pub(crate) fn encode(&self, kind: FileKind, mut header: Header<S::Summary>) -> Result<Vec<u8>> {
        if self.mid_step && kind == FileKind::Replay {
            header.tick = self.last_tick;
        }
        let rewound = header.tick < self.last_tick;
        let header =
            Header { unassisted: self.unassisted && !rewound, notes: self.notes.clone(), ..header };
        let shortened = rewound.then(|| {
            let mut log = self.log.clone();
            log.truncate(header.tick);
            log
        });
        let log = shortened.as_ref().unwrap_or(&self.log);
        if kind == FileKind::Replay {
            return envelope::seal(kind, &header, log);
        }
        let log = log.starts_from_seed().then_some(log);
        envelope::seal(kind, &header, &Save { state: self.game.snapshot(), log })
    }
}

/// A fresh seed of at most nine digits: easy to read out, and exact in JSON and spreadsheets.
pub fn random_seed() -> u64 {
    random_bits() % 1_000_000_000
}

fn random_bits() -> u64 {
    RandomState::new().hash_one(())
}
