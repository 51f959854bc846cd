//! A sweep's folder. Its plan is written once, so journals from any copy of the folder fit together.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use eco_core::World;
use persistence::{DirStore, Store, decode_text, read_file};
use serde::Deserialize;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::journal::{FirstLines, Journals, Survey};
use super::plan::Plan;
use super::seeds::Seeds;
use crate::run_files::open_save;
use crate::terminal::{hex, note};

/// The plan, and the seeds that the sweep began with.
const PLAN: &str = "sweep.json";
/// All the seeds, once more have been added.
const SEEDS: &str = "sweep-seeds.txt";
/// A copy of the save that the runs go on from.
const START: &str = "sweep-start.save";

pub struct Folder {
    store: DirStore,
    pub plan: Plan,
    pub seeds: Seeds,
    pub journals: Journals,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredSeeds {
    List(String),
    /// As release 0.1.0 wrote them.
    Range(RangeInclusive<u64>),
}

impl Folder {
    /// The sweep in `path`, if one is there.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let store = DirStore::new(path);
        let Some(text) = read_text(&store, PLAN)? else { return Ok(None) };
        let mut folder = Self::parse(&store, &text).with_context(|| store.place(PLAN))?;
        folder.read_added_seeds()?;
        let Survey { other_seeds, foreign_lines } = folder.journals.survey(&folder.seeds)?;
        folder.seeds = folder.seeds.union(&other_seeds);
        if foreign_lines > 0 {
            note(format_args!(
                "note: {foreign_lines} lines of the journals are left out: they are damaged, or \
                 were written for another {PLAN}"
            ));
        }
        folder.plan.check_size(folder.seeds.as_slice().len())?;
        Ok(Some(folder))
    }

    fn parse(store: &DirStore, text: &str) -> Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_str(text)?;
        let stored_seeds = StoredSeeds::deserialize(fields.remove("seeds").unwrap_or_default());
        let (seeds, first_lines) = match stored_seeds.ok().context("it has no seeds")? {
            StoredSeeds::List(list) => (list.parse()?, None),
            StoredSeeds::Range(range) => {
                // That release hashed the file's text, to which a copy may have added line endings.
                let as_written = text.trim().lines().collect::<Vec<_>>().join("\n");
                let seeds = Seeds::of(&[range])?;
                (seeds.clone(), Some(FirstLines { key: xxh3_64(as_written.as_bytes()), seeds }))
            }
        };
        // The key covers the plan's values, not its text, and leaves the seeds free to grow.
        let key = xxh3_64(&rmp_serde::to_vec(&fields)?);
        let journals = Journals { folder: store.root().into(), key, first_lines };
        Ok(Self { store: store.clone(), plan: read_plan(fields)?, seeds, journals })
    }

    /// Begins a sweep in `path`, unless another process has just done so. `start` is its save.
    pub fn create(path: &Path, plan: &Plan, seeds: &Seeds, start: Option<&[u8]>) -> Result<Self> {
        let mut fields = serde_json::to_value(plan)?;
        fields["seeds"] = seeds.to_string().into();
        let text = serde_json::to_vec_pretty(&fields)?;
        let store = DirStore::new(path);
        let written = store.locked(&mut || {
            if store.read(PLAN)?.is_some() {
                return Ok(());
            }
            if let Some(save) = start {
                persistence::replace_keeping_unreadable(&store, START, save, |old| old == save)?;
            }
            Ok(store.replace(PLAN, &text)?)
        });
        written.context("cannot write in --out")?;
        Self::open(path)?.context("the sweep's folder has gone")
    }

    pub fn add_seeds(&mut self, seeds: &Seeds) -> Result<()> {
        if self.seeds.union(seeds) == self.seeds {
            return Ok(());
        }
        let store = self.store.clone();
        let mut added = Ok(());
        store.locked(&mut || {
            added = self.add_seeds_under_lock(seeds);
            Ok(())
        })?;
        added
    }

    fn add_seeds_under_lock(&mut self, seeds: &Seeds) -> Result<()> {
        // Another process may have added its own.
        self.read_added_seeds()?;
        self.seeds = self.seeds.union(seeds);
        self.plan.check_size(self.seeds.as_slice().len())?;
        let text = format!("{}\n", self.seeds);
        self.store.replace(SEEDS, text.as_bytes()).with_context(|| self.store.place(SEEDS))
    }

    fn read_added_seeds(&mut self) -> Result<()> {
        if let Some(text) = read_text(&self.store, SEEDS)? {
            self.seeds = self.seeds.union(&text.parse().with_context(|| self.store.place(SEEDS))?);
        }
        Ok(())
    }

    /// The world that the runs go on from, if they do.
    pub fn start(&self) -> Result<Option<World>> {
        let Some(digest) = &self.plan.start else { return Ok(None) };
        let path = self.store.path(START);
        let world: World = open_save(&path, &read_file(&path)?)?.into_game();
        ensure!(
            hex(world.digest()) == *digest,
            "{} is not the save that the sweep began from",
            path.display()
        );
        Ok(Some(world))
    }

    pub fn is_from_first_release(&self) -> bool {
        self.journals.first_lines.is_some()
    }
}

fn read_plan(fields: Map<String, Value>) -> Result<Plan> {
    const NEWER: &str = "it was written by a newer release";
    let rules = fields.get("rules_version").and_then(Value::as_u64).unwrap_or(0);
    ensure!(
        rules <= eco_core::RULES_VERSION.into(),
        "{NEWER}: it has rules version {rules}; upgrade"
    );
    match Plan::deserialize(fields) {
        Err(error) if error.to_string().starts_with("unknown ") => bail!("{NEWER}: {error}"),
        other => Ok(other?),
    }
}

fn read_text(store: &DirStore, key: &str) -> Result<Option<String>> {
    let read = || -> Result<_> {
        let Some(bytes) = store.read(key)? else { return Ok(None) };
        Ok(Some(decode_text(&bytes, None)?))
    };
    read().with_context(|| store.place(key))
}
