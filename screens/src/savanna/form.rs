//! What the user may type on the set-up screen, and the scenario that it comes to.

use crate::toolkit::ui::format;
use anyhow::Result;
use eco_core::{Error, Scenario};

/// One value that the user may type.
pub struct Field {
    pub label: String,
    /// The scenario's key, or `seed`.
    pub key: String,
    pub text: String,
    pub hint: &'static str,
}

/// Why the run cannot start.
pub struct Fault {
    /// The key of the field to blame. It is empty if there is none.
    pub key: String,
    pub problem: String,
}

pub struct Form {
    pub scenario: Result<Scenario>,
    /// Each species' count, then the duration, then the seed. Without a scenario, only the seed.
    pub fields: Vec<Field>,
}

impl Field {
    fn new(label: &str, key: &str, text: String, hint: &'static str) -> Self {
        Self { label: label.into(), key: key.into(), text, hint }
    }

    fn fault(&self, problem: impl ToString) -> Fault {
        Fault { key: self.key.clone(), problem: problem.to_string() }
    }

    /// Nothing if the field is blank.
    fn whole_number(&self) -> Result<Option<u64>, Fault> {
        format::parse_optional(&self.text, &self.label).map_err(|error| self.fault(error))
    }

    /// Nothing if the field is blank.
    fn seconds(&self) -> Result<Option<f64>, Fault> {
        if self.text.trim().is_empty() {
            return Ok(None);
        }
        match self.text.trim().parse() {
            Ok(seconds) => Ok(Some(seconds)),
            Err(_) => Err(self.fault("The duration must be a number of seconds.")),
        }
    }
}

impl Form {
    pub fn new(scenario: Result<Scenario>) -> Self {
        let mut fields = Vec::new();
        if let Ok(scenario) = &scenario {
            for (name, species) in &scenario.species {
                let key = format!("species.{name}.count");
                let count = species.count.to_string();
                fields.push(Field::new(&format::capitalised(name), &key, count, ""));
            }
            let limit = scenario.end.seconds.map(|limit| limit.to_string()).unwrap_or_default();
            fields.push(Field::new("Duration in seconds", "end.seconds", limit, "no limit"));
        }
        fields.push(Field::new("Seed", "seed", String::new(), "random"));
        Self { scenario, fields }
    }

    /// Takes the values of another scenario. The seed stays as it was typed.
    pub fn change_scenario(&mut self, scenario: Result<Scenario>) {
        let seed = self.fields.pop();
        *self = Self::new(scenario);
        self.fields.pop();
        self.fields.extend(seed);
    }

    /// The scenario and the seed, as typed.
    pub fn choices(&self) -> Result<(Scenario, Option<u64>), Fault> {
        let mut scenario = match &self.scenario {
            Ok(scenario) => scenario.clone(),
            Err(error) => return Err(Fault { key: String::new(), problem: format!("{error:#}") }),
        };
        let [counts @ .., duration, seed] = &self.fields[..] else {
            unreachable!("a scenario comes with both fields")
        };
        for (species, field) in scenario.species.values_mut().zip(counts) {
            let count = field.whole_number()?.unwrap_or(0);
            // The scenario's own check refuses a count this large.
            species.count = count.try_into().unwrap_or(u32::MAX);
        }
        scenario.end.seconds = duration.seconds()?;
        if let Err(error) = scenario.check() {
            let key = if let Error::Key { key, .. } = &error { key.clone() } else { String::new() };
            return Err(Fault { key, problem: error.to_string() });
        }
        Ok((scenario, seed.whole_number()?))
    }
}
