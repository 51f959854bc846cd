//! Reading a scenario from text, and changing one by key.

use toml::{Table, Value};

use super::{MAX_ANIMALS, Scenario};
use crate::Error;

const MAX_TEXT_BYTES: usize = 1 << 20;

/// serde names Rust's types, which mean nothing to someone editing a file.
fn plainly(message: &str) -> String {
    let message = message.trim_end().replace("expected u32", "expected a whole number from 0 up");
    let message = message.replace("expected a sequence", "expected a list in square brackets");
    message.replace("expected f64", "expected a number")
}

impl Scenario {
    /// Reads a scenario. Letter case does not matter, so names come out in lower case.
    ///
    /// # Errors
    /// On bad TOML or an unknown key, with its line. Values are judged by [`Scenario::check`].
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::Syntax(format!(
                "a scenario may have at most {MAX_TEXT_BYTES} bytes"
            )));
        }
        toml::from_str(&text.to_lowercase())
            .map_err(|error| Error::Syntax(plainly(&error.to_string())))
    }

    /// Sets a key, given by its dotted path, to a value written as in TOML. Text needs no quotes, and
    /// `off` takes the key or section away.
    ///
    /// ```
    /// let mut scenario = eco_core::Scenario::default();
    /// scenario.set("species.lion.count", "0")?;
    /// scenario.set("weather", "off")?;
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On an unknown key or a value of the wrong type; the scenario is then unchanged. Values are
    /// judged by [`Scenario::check`], so that several keys can change together.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let (key, value) = (key.trim().to_lowercase(), value.trim().to_lowercase());
        let path: Vec<&str> = key.split('.').map(str::trim).take(16).collect();
        if let ["species", name, _, ..] = path[..]
            && !self.species.contains_key(name)
        {
            return Err(Error::unknown(&key, "species", self.species.keys()));
        }

        let mut root = Table::try_from(&*self).expect("a scenario is a TOML table");
        let (last, sections) = path.split_last().expect("splitting gives at least one part");
        let mut table = &mut root;
        for &section in sections {
            let entry = table.entry(section).or_insert_with(|| Table::new().into());
            let not_a_section =
                || Error::key(&key, format!("is unknown: `{section}` is not a section"));
            table = entry.as_table_mut().ok_or_else(not_a_section)?;
        }
        if value != "off" {
            table.insert(
                (*last).into(),
                value.parse().unwrap_or_else(|_| Value::String(value.clone())),
            );
        } else if table.remove(*last).is_none() {
            return Err(Error::key(&key, "is not in the scenario, so it cannot be switched off"));
        }
        let refuse = |error: toml::de::Error| {
            let problem = plainly(error.message());
            let advice = if value != "off" && problem.starts_with("missing field") {
                "; a new section needs its keys together, as in SECTION={KEY=VALUE, KEY=VALUE}"
            } else {
                ""
            };
            Error::key(&key, format!("cannot be {value}: {problem}{advice}"))
        };
        *self = root.try_into().map_err(refuse)?;
        Ok(())
    }

    /// Grows or shrinks the world so that it starts with `animals` animals, at the same densities.
    ///
    /// # Errors
    /// If `animals` is 0 or over [`MAX_ANIMALS`], or the scenario has none to scale.
    pub fn scale_to(&mut self, animals: u64) -> Result<(), Error> {
        if !(1..=u64::from(MAX_ANIMALS)).contains(&animals) {
            return Err(Error::key(
                "animals",
                format!("must be from 1 to {MAX_ANIMALS}, not {animals}"),
            ));
        }
        let before = self.population();
        if before == 0 {
            return Err(Error::key("animals", "cannot be scaled: every species' count is 0"));
        }
        let ratio = animals as f64 / before as f64;
        self.world.width *= ratio.sqrt();
        self.world.height *= ratio.sqrt();

        // Rounding the running total, not each count, makes them add up exactly.
        let (mut seen, mut given) = (0, 0);
        for species in self.species.values_mut() {
            seen += u64::from(species.count);
            let due = (seen as f64 * ratio).round() as u32;
            (species.count, given) = (due - given, due);
        }
        let scheduled = self
            .schedule
            .values_mut()
            .flat_map(|it| it.add.values_mut().chain(it.remove.values_mut()));
        for count in scheduled.chain(&mut self.world.max_animals) {
            *count = ((f64::from(*count) * ratio).ceil() as u32).min(MAX_ANIMALS);
        }
        Ok(())
    }

    /// This scenario with one key changed in mid-run, when the map and the animals already exist.
    pub(crate) fn changed(&self, key: &str, value: &str) -> Result<Self, Error> {
        let mut changed = self.clone();
        changed.set(key, value)?;
        if changed.fixed_parts() != self.fixed_parts() {
            return Err(Error::key(key, "cannot change once the run has started"));
        }
        changed.check_values()?;
        Ok(changed)
    }

    fn fixed_parts(&self) -> impl PartialEq + '_ {
        let species: Vec<_> = self
            .species
            .iter()
            .map(|(name, it)| {
                (name, it.count, it.size, it.energy.is_some(), it.evolution.is_some())
            })
            .collect();
        let grass = self
            .grass
            .as_ref()
            .map(|it| (it.patch, it.start, it.regrowth.keys().collect::<Vec<_>>()));
        let field = (self.world.width, self.world.height, self.world.ticks_per_second);
        (field, species, grass, &self.water, &self.schedule)
    }
}
