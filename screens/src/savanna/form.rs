//! What the user may type on the set-up screen, and the scenario that it comes to.

use super::names;
use crate::toolkit::ui::format;
use anyhow::Result;
use eco_core::{Error, MAX_ANIMALS, Scenario};

/// After the counts come the world's size, the duration and the seed.
const FIELDS_AFTER_COUNTS: usize = 3;
const SIZE: &str = "World size";

/// One value that the user may type.
pub struct Field {
    pub label: String,
    pub text: String,
    /// What a blank field comes to.
    pub hint: String,
}

/// Why the run cannot start.
#[derive(Clone)]
pub struct Fault {
    /// The label of the field to blame. It is empty if there is none.
    pub label: String,
    pub problem: String,
}

pub struct Form {
    pub scenario: Result<Scenario>,
    /// Each species' count, and three more. Without a scenario, only the seed.
    pub fields: Vec<Field>,
    /// The texts that were last checked, and what was wrong with them.
    checked: Option<(Vec<String>, Option<Fault>)>,
}

impl Field {
    fn new(label: &str, text: String, hint: &str) -> Self {
        Self { label: label.into(), text, hint: hint.into() }
    }

    fn fault(&self, problem: impl ToString) -> Fault {
        Fault { label: self.label.clone(), problem: problem.to_string() }
    }

    /// Nothing if the field is blank.
    fn whole_number(&self) -> Result<Option<u64>, Fault> {
        format::parse_optional(&self.text, &self.label).map_err(|error| self.fault(error))
    }

    /// Nothing if the field is blank.
    fn duration(&self) -> Result<Option<f64>, Fault> {
        if self.text.trim().is_empty() {
            return Ok(None);
        }
        match self.text.trim().parse() {
            Ok(duration) => Ok(Some(duration)),
            Err(_) => Err(self.fault(format!("{} must be a number.", self.label))),
        }
    }

    /// A width and a height, as in `800 x 600`. Nothing if the field is blank.
    fn sides(&self) -> Result<Option<(f64, f64)>, Fault> {
        if self.text.trim().is_empty() {
            return Ok(None);
        }
        let side = |text: &str| match format::parse_optional(text, SIZE) {
            Ok(whole) => whole.map(|whole| whole as f64),
            Err(_) => text.trim().parse().ok(),
        };
        let halves = self.text.split_once(['x', 'X', '×', '*']);
        match halves.and_then(|(width, height)| side(width).zip(side(height))) {
            Some(sides) => Ok(Some(sides)),
            None => Err(self.fault("The size must be a width and a height, such as 800 x 600.")),
        }
    }
}

impl Form {
    pub fn new(scenario: Result<Scenario>) -> Self {
        let mut fields = Vec::new();
        if let Ok(scenario) = &scenario {
            for name in scenario.species.keys() {
                fields.push(Field::new(&format::capitalised(name), String::new(), "0"));
            }
            fields.push(Field::new(SIZE, String::new(), ""));
            let unit = names::plural(scenario.units.time.as_deref().unwrap_or("second"));
            fields.push(Field::new(&format!("Duration in {unit}"), String::new(), "no limit"));
        }
        fields.push(Field::new("Seed", String::new(), "random"));
        let mut form = Self { scenario, fields, checked: None };
        if let Ok(scenario) = &form.scenario {
            form.fill_in(&scenario.clone());
        }
        form
    }

    /// Types the counts and the duration of a scenario that has this form's species.
    fn fill_in(&mut self, scenario: &Scenario) {
        for (field, species) in self.fields.iter_mut().zip(scenario.species.values()) {
            field.text = species.count.to_string();
        }
        let limit = scenario.end.seconds.map(|limit| limit.to_string());
        self.fields[scenario.species.len() + 1].text = limit.unwrap_or_default();
    }

    /// The form of `base`, filled in so that it comes to `wanted`, if that can be done.
    pub fn leading_to(base: Scenario, wanted: &Scenario) -> Option<Self> {
        if !base.species.keys().eq(wanted.species.keys()) {
            return None;
        }
        let mut form = Self::new(Ok(base));
        form.fill_in(wanted);
        for size in [String::new(), format!("{} x {}", wanted.world.width, wanted.world.height)] {
            form.fields[wanted.species.len()].text = size;
            if form.choices().is_ok_and(|(scenario, _)| scenario == *wanted) {
                return Some(form);
            }
        }
        None
    }

    /// Takes the values of another scenario. The seed stays as it was typed.
    pub fn change_scenario(&mut self, scenario: Result<Scenario>) {
        let seed = self.fields.pop();
        *self = Self::new(scenario);
        self.fields.pop();
        self.fields.extend(seed);
    }

    /// What keeps the run from starting. A large map is slow to check, so that waits for a change.
    pub fn review(&mut self) -> Option<Fault> {
        let texts: Vec<_> = self.fields.iter().map(|field| field.text.clone()).collect();
        if let Some((_, fault)) = self.checked.as_ref().filter(|(checked, _)| *checked == texts) {
            return fault.clone();
        }
        let choices = self.choices();
        if let Ok((scenario, _)) = &choices {
            self.show_size(scenario);
        }
        let fault = choices.err();
        self.checked = Some((texts, fault.clone()));
        fault
    }

    /// Lets the blank field for the size say what the counts have made of it.
    fn show_size(&mut self, scenario: &Scenario) {
        let [width, height] = [scenario.world.width, scenario.world.height]
            .map(|side| format::count(side.round() as u64));
        let unit = scenario.units.distance.as_deref().unwrap_or_default();
        self.fields[scenario.species.len()].hint = format!("to fit: {width} × {height} {unit}");
    }

    /// The scenario and the seed, as typed.
    pub fn choices(&self) -> Result<(Scenario, Option<u64>), Fault> {
        let mut scenario = match &self.scenario {
            Ok(scenario) => scenario.clone(),
            Err(error) => {
                return Err(Fault { label: String::new(), problem: format!("{error:#}") });
            }
        };
        let Some((fields, [size, duration, seed])) =
            self.fields.split_last_chunk::<FIELDS_AFTER_COUNTS>()
        else {
            unreachable!("a scenario comes with all of its fields")
        };
        let counts = read_counts(fields)?;
        let total: u64 = counts.iter().copied().map(u64::from).sum();
        if let Some((width, height)) = size.sides()? {
            scenario.world.width = width;
            scenario.world.height = height;
        } else if (1..total).contains(&scenario.population()) {
            scenario.scale_to(total).map_err(|error| self.fault_of(&error, &scenario))?;
        }
        for (species, count) in scenario.species.values_mut().zip(counts) {
            species.count = count;
        }
        scenario.end.seconds = duration.duration()?;
        scenario.check().map_err(|error| self.fault_of(&error, &scenario))?;
        Ok((scenario, seed.whole_number()?))
    }

    /// The engine's refusal, in the words of the form.
    fn fault_of(&self, error: &Error, scenario: &Scenario) -> Fault {
        let [size, duration] = [0, 1].map(|after| &self.fields[scenario.species.len() + after]);
        let cap = scenario.world.max_animals.unwrap_or(MAX_ANIMALS);
        match error {
            Error::Keys { problems, .. } => self.fault_of(&problems[0], scenario),
            Error::Key { key, problem } if key == "end.seconds" => {
                duration.fault(format!("{} {problem}.", duration.label))
            }
            Error::Key { key, problem } if key == "world.width" || key == "world.height" => {
                size.fault(format!("Each side of the world {problem}."))
            }
            _ if scenario.population() > cap.into() => {
                size.fault(format!("This world holds {} animals at most.", format::count(cap)))
            }
            Error::Key { key, .. } if key.ends_with(".count") => {
                size.fault("The world is too small for so many animals.")
            }
            _ => size.fault("This scenario does not work in a world of that size."),
        }
    }
}

fn read_counts(fields: &[Field]) -> Result<Vec<u32>, Fault> {
    let mut counts = Vec::new();
    let mut room = u64::from(MAX_ANIMALS);
    for field in fields {
        let count = field.whole_number()?.unwrap_or(0);
        if count > room {
            let most = format::count(MAX_ANIMALS);
            return Err(field.fault(format!("A world holds {most} animals at most.")));
        }
        room -= count;
        counts.push(count as u32);
    }
    Ok(counts)
}
