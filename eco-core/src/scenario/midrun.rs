//! Changing a scenario while its world runs, when the map and the animals already exist.

use toml::Value;

use super::edit::{for_each_leaf, parts, tidy};
use super::spelling::read_value;
use super::{Scenario, Scheduled};
use crate::Error;
use crate::dice::{absorb, absorb_text};

fn fixed(key: &str) -> Error {
    Error::key(key, "cannot change once the run has started")
}

/// A value as TOML alone reads it. What is not TOML is text.
fn read_literally(text: &str) -> Value {
    let text = text.to_lowercase();
    text.parse().unwrap_or_else(|_| text.into())
}

/// Whether setting this key to this value names a key that came with rules 2.
fn names_a_later_key(key: &str, value: &str) -> bool {
    let mut found = false;
    for_each_leaf(&parts(&tidy(key)), &mut read_literally(&tidy(value)), &mut |path, _| {
        found |= matches!(
            path,
            ["world", "rules" | "edges"]
                | ["weather", _, "thirst"]
                | ["species", _, "starts_in" | "herding" | "mortality" | "marks", ..]
                | ["species", _, "breeding", "litter"]
                | ["schedule", _, "every" | "until" | "remove_share", ..]
                | ["map" | "terrain" | "units" | "behaviour", ..]
        );
    });
    found
}

impl Scenario {
    /// This scenario with several keys changed together.
    pub(crate) fn changed<'a>(
        &self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let mut changed = self.clone();
        for (key, value) in changes {
            changed.set(key, value)?;
            if changed.fixed_parts() != self.fixed_parts() {
                return Err(fixed(key));
            }
        }
        changed.check_values()?;
        changed.check_no_new_blocks(self)?;
        Ok(changed)
    }

    /// A fence may come down, but one that went up could have animals inside it.
    fn check_no_new_blocks(&self, before: &Self) -> Result<(), Error> {
        for (name, terrain) in &self.terrain {
            if !terrain.blocks.iter().all(|species| before.terrain[name].blocks.contains(species)) {
                let problem = "can only lose species once the run has started";
                return Err(Error::key(format!("terrain.{name}.blocks"), problem));
            }
        }
        Ok(())
    }

    /// Rules 1: a replay may hold a change that was refused, and it must be refused for ever. So this
    /// knows only the keys and spellings of that time, and the schedule is fixed.
    pub(crate) fn changed_literally(&self, key: &str, value: &str) -> Result<Self, Error> {
        if names_a_later_key(key, value) {
            return Err(Error::key(key, "cannot change in this way while `world.rules` is 1"));
        }
        let changed = self.with(key, value, read_literally)?;
        if changed.fixed_parts() != self.fixed_parts() || changed.schedule != self.schedule {
            return Err(fixed(key));
        }
        changed.check_values()?;
        Ok(changed)
    }

    fn fixed_parts(&self) -> impl PartialEq + '_ {
        let mut species = Vec::new();
        for (name, it) in &self.species {
            let has = (it.energy.is_some(), it.evolution.is_some());
            species.push((name, it.count, it.size, has, Vec::from_iter(it.marks.keys())));
        }
        let grass = self.grass.as_ref();
        let grass = grass.map(|it| (it.patch, it.start, Vec::from_iter(it.regrowth.keys())));
        let field = &self.world;
        let field = (field.rules, field.width, field.height, field.ticks_per_second, field.edges);
        let symbols = Vec::from_iter(self.terrain.iter().map(|(name, it)| (name, it.symbol)));
        let behaviour = self.behaviour.as_ref().map(|it| &it.name);
        (field, species, grass, &self.water, &self.map, symbols, &self.units, behaviour)
    }

    /// The entries that have yet to act, in order, now that this scenario replaces `before` at `tick`.
    /// Those of `before` that were due at that tick have acted.
    ///
    /// # Errors
    /// If the past would change, or one of those entries could not act.
    pub(crate) fn pending_entries(
        &self,
        before: &Self,
        tick: u64,
    ) -> Result<Vec<(u64, &String, &Scheduled)>, Error> {
        let mut pending = self.timetable();
        for (_, name, entry) in before.timetable().into_iter().filter(|(due, ..)| *due <= tick) {
            // One that repeats still has a future, which can change or end.
            let now = self.schedule.get(name);
            let goes_on = entry.every.is_some() && now.is_none_or(|now| now.at == entry.at);
            if now != Some(entry) && !goes_on {
                let key = format!("schedule.{name}");
                return Err(Error::key(key, "has already acted, so it cannot change"));
            }
            pending.retain(|(_, other, _)| *other != name);
        }
        if let Some((_, name, entry)) = pending.iter().find(|(due, ..)| *due < tick) {
            let now = self.world.seconds(tick);
            let at = entry.at;
            let problem =
                format!("must be at least {now}, the time that the run has reached, not {at}");
            return Err(Error::key(format!("schedule.{name}.at"), problem));
        }
        self.rehearse(&pending)?;
        Ok(pending)
    }

    /// Whether each of these entries can act, after those before it have.
    pub(super) fn rehearse(&self, entries: &[(u64, &String, &Scheduled)]) -> Result<(), Error> {
        let mut later = self.clone();
        later.schedule.clear();
        // An entry that repeats must also be able to act after all the others.
        let again = self.timetable().into_iter().filter(|(.., entry)| entry.every.is_some());
        for (_, name, entry) in entries.iter().copied().chain(again) {
            let key = format!("schedule.{name}.set");
            if let Some(change) = entry.set.iter().find(|change| !change.contains('=')) {
                return Err(Error::key(key, format!("needs KEY=VALUE, not {change:?}")));
            }
            later =
                later.after(entry).map_err(|error| Error::key(key, format!("fails: {error}")))?;
            if entry.weather.is_some() {
                later.require_weather(&format!("schedule.{name}.weather"))?;
            }
        }
        Ok(())
    }

    fn after(mut self, entry: &Scheduled) -> Result<Self, Error> {
        if entry.set.is_empty() {
            return Ok(self);
        }
        // Rules 1: an entry's keys change one by one.
        if self.world.rules == 1 {
            for (key, value) in entry.changes() {
                self = self.changed_literally(key, value)?;
            }
            return Ok(self);
        }
        if let Some((key, _)) = entry.changes().find(|(key, _)| parts(&tidy(key))[0] == "schedule")
        {
            return Err(Error::key(key, "cannot be changed by the schedule itself"));
        }
        self.changed(entry.changes())
    }

    /// The sum of a hash of each key with its value. So the difference between two scenarios' sums
    /// depends only on the values that differ, and not on how or in what order they were set.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut root = self.to_table();
        // It is large, and never differs.
        root.remove("map");
        let mut sum = 0_u64;
        for_each_leaf(&[], &mut Value::Table(root), &mut |path, value| {
            sum = sum.wrapping_add(absorb_value(absorb_text(0, &path.join(".")), value));
        });
        sum
    }
}

fn absorb_value(hash: u64, value: &Value) -> u64 {
    match value {
        Value::Integer(number) => absorb(hash, *number as u64),
        Value::Float(number) => absorb(hash, number.to_bits()),
        Value::Boolean(flag) => absorb(hash, (*flag).into()),
        Value::Array(items) => items.iter().fold(hash, absorb_value),
        // The only text with an `=` in it is a scheduled change, whose spelling must not show either.
        Value::String(text) => match text.split_once('=') {
            Some((key, value)) => {
                let hash = absorb_text(hash, &parts(&tidy(key)).join("."));
                absorb_value(hash, &read_value(&tidy(value)))
            }
            None => absorb_text(hash, text),
        },
        Value::Table(section) => {
            let entry = |(name, value): (&String, _)| absorb_value(absorb_text(hash, name), value);
            section.iter().map(entry).fold(0, u64::wrapping_add)
        }
        Value::Datetime(_) => hash,
    }
}
