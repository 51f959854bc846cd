//! Growing or shrinking a scenario at the same densities.

use toml::Value;

use super::edit::{for_each_leaf, parts, tidy};
use super::spelling::{plain_value, read_value};
use super::{MAX_ANIMALS, Scenario};
use crate::Error;

/// From one number of animals to another.
#[derive(Clone, Copy)]
struct Scale {
    before: u64,
    after: u64,
}

impl Scale {
    fn ratio(self) -> f64 {
        self.after as f64 / self.before as f64
    }

    /// Rounded up, so that no scheduled arrival vanishes and the first animals fit under the cap.
    fn count(self, count: u32, rules: u32) -> u32 {
        let scaled = match rules {
            // Rules 1: the ratio's own rounding can add one.
            1 => (f64::from(count) * self.ratio()).ceil() as u64,
            _ => (u64::from(count) * self.after).div_ceil(self.before),
        };
        scaled.min(MAX_ANIMALS.into()) as u32
    }
}

impl Scenario {
    /// Grows or shrinks the world so that it starts with `animals` animals, at the same densities.
    /// The cap and the schedule's numbers of animals follow.
    ///
    /// # Errors
    /// If `animals` is 0 or over [`MAX_ANIMALS`], or the scenario has none to scale.
    pub fn scale_to(&mut self, animals: u64) -> Result<(), Error> {
        if !(1..=u64::from(MAX_ANIMALS)).contains(&animals) {
            let problem = format!("must be from 1 to {MAX_ANIMALS}, not {animals}");
            return Err(Error::key("animals", problem));
        }
        let scale = Scale { before: self.population(), after: animals };
        if scale.before == 0 {
            return Err(Error::key("animals", "cannot be scaled: every species' count is 0"));
        }
        let unscaled = self.clone();
        let rules = self.world.rules;
        self.world.width *= scale.ratio().sqrt();
        self.world.height *= scale.ratio().sqrt();
        self.world.max_animals = self.world.max_animals.map(|cap| scale.count(cap, rules));

        // Rounding the running total, not each count, makes them add up exactly.
        let mut seen = 0;
        let mut given = 0;
        for species in self.species.values_mut() {
            seen += u64::from(species.count);
            species.count = (seen as f64 * scale.ratio()).round() as u32 - given;
            given += species.count;
        }

        let mut schedule = std::mem::take(&mut self.schedule);
        for entry in schedule.values_mut() {
            for count in entry.add.values_mut().chain(entry.remove.values_mut()) {
                *count = scale.count(*count, rules);
            }
            // Rules 1: a scheduled `set` is not scaled.
            if rules > 1 {
                for change in &mut entry.set {
                    self.scale_change(change, &unscaled, scale);
                }
            }
        }
        self.schedule = schedule;
        Ok(())
    }

    /// Scales the cap in a scheduled `KEY=VALUE`. A whole section there must also repeat the sides
    /// and counts, which are now this scenario's.
    fn scale_change(&self, change: &mut String, unscaled: &Self, scale: Scale) {
        let Some((key, value)) = change.split_once('=') else { return };
        let written = read_value(&tidy(value));
        let mut scaled = written.clone();
        for_each_leaf(&parts(&tidy(key)), &mut scaled, &mut |path, leaf| match path {
            ["world", "max_animals"] => {
                if let Some(cap) = leaf.as_integer().and_then(|cap| u32::try_from(cap).ok()) {
                    *leaf = Value::from(scale.count(cap, self.world.rules));
                }
            }
            ["world", "width" | "height"] | ["species", _, "count"] => {
                let key = path.join(".");
                if unscaled.get(&key) == Some(plain_value(leaf))
                    && let Some(value) = self.get(&key)
                {
                    *leaf = read_value(&value);
                }
            }
            _ => {}
        });
        if scaled != written {
            *change = format!("{key}={}", plain_value(&scaled));
        }
    }
}
