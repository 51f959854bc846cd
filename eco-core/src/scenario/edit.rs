//! Reading a scenario from text, and reading or changing one by key.

use toml::{Table, Value};

use super::Scenario;
use super::letter_case::fold_case;
use super::spelling::{plain_value, plainly, read_value, respelt};
use crate::{Error, RULES_VERSION};

/// Room for the largest map.
const MAX_TEXT_BYTES: usize = 16 << 20;
/// No key has nearly this many parts. It keeps a senseless one from nesting without end.
const MAX_KEY_PARTS: usize = 16;
/// The value that takes a key or a section away.
const OFF: &str = "off";

/// The sections whose keys are names of the user's choice.
const LISTS_OF_NAMES: &[&str] = &[
    "species",
    "schedule",
    "escape",
    "regrowth",
    "add",
    "remove",
    "remove_share",
    "terrain",
    "marks",
];

/// A key or a value as it is compared: letter case and the spaces around it do not matter.
pub(super) fn tidy(text: &str) -> String {
    text.trim().to_lowercase()
}

/// The names between a tidy key's dots.
pub(super) fn parts(key: &str) -> Vec<&str> {
    key.split('.').map(str::trim).take(MAX_KEY_PARTS).collect()
}

/// Calls `visit` with each value below `value` that is not a section, and with its key's parts.
pub(super) fn for_each_leaf(
    path: &[&str],
    value: &mut Value,
    visit: &mut impl FnMut(&[&str], &mut Value),
) {
    let Value::Table(section) = value else { return visit(path, value) };
    for (name, inner) in section.iter_mut() {
        for_each_leaf(&[path, &[name.as_str()]].concat(), inner, visit);
    }
}

fn names_its_rules(root: &Table) -> bool {
    root.get("world").is_some_and(|world| world.get("rules").is_some())
}

impl Scenario {
    /// Reads a scenario. Letter case matters only in a map's symbols and the names of units, so other
    /// names come out in lower case. Without `world.rules` it gets the newest rules.
    ///
    /// # Errors
    /// On bad TOML or an unknown key, with its line. Values are judged by [`Scenario::check`].
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_TEXT_BYTES {
            let problem = format!("a scenario may have at most {MAX_TEXT_BYTES} bytes");
            return Err(Error::Syntax(problem));
        }
        let text = respelt(text);
        let syntax = |error: toml::de::Error| Error::Syntax(plainly(&error.to_string()));
        // Only a reading of the text can show a mistake's line, but only one of its values knows
        // which keep their case.
        toml::from_str::<Self>(&text.to_lowercase()).map_err(syntax)?;
        let root = fold_case(&[], Value::Table(text.parse().map_err(syntax)?));
        let has_rules = root.as_table().is_some_and(names_its_rules);
        let mut scenario: Self = root.try_into().map_err(syntax)?;
        if !has_rules {
            scenario.world.rules = RULES_VERSION;
        }
        Ok(scenario)
    }

    /// Sets a key, given by its dotted path, to a value written as in TOML. Text needs no quotes, a
    /// number may be written as `1e3`, `08` or `.5`, and `off` takes the key or section away if it is there.
    ///
    /// ```
    /// let mut scenario = eco_core::Scenario::default();
    /// scenario.set("species.lion.count", "1e2")?;
    /// scenario.set("weather", "off")?;
    /// assert_eq!(scenario.get("species.lion.count").unwrap(), "100");
    /// assert_eq!(scenario.get("weather"), None);
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On an unknown key or a value of the wrong type; the scenario is then unchanged. Values are
    /// judged by [`Scenario::check`], so that several keys can change together.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        if tidy(value) != OFF || !self.is_already_off(&parts(&tidy(key))) {
            *self = self.with(key, value, read_value)?;
        }
        Ok(())
    }

    /// A key's value in its plainest spelling, which [`Scenario::set`] reads back: `30` for 30.0, text
    /// without quotes, and a section as `{radius=80,spacing=600}`. Nothing if it is off or unknown.
    pub fn get(&self, key: &str) -> Option<String> {
        let root = Value::Table(self.to_table());
        let mut value = &root;
        for part in parts(&tidy(key)) {
            value = value.get(part)?;
        }
        Some(value.as_str().map_or_else(|| plain_value(value), String::from))
    }

    /// Whether this is a key that its section may have, and does not.
    fn is_already_off(&self, path: &[&str]) -> bool {
        let (last, sections) = path.split_last().expect("splitting gives at least one part");
        let mut root = self.to_table();
        let mut table = &mut root;
        for &section in sections {
            let Some(Value::Table(inner)) = table.get_mut(section) else { return false };
            table = inner;
        }
        if sections.last().is_some_and(|section| LISTS_OF_NAMES.contains(section)) {
            return false;
        }
        // Only serde knows the keys. With any value at all, it says whether it knows this one.
        let was_absent = table.insert((*last).into(), true.into()).is_none();
        let is_unknown = |error: toml::de::Error| error.message().starts_with("unknown field");
        was_absent && !root.try_into::<Self>().is_err_and(is_unknown)
    }

    pub(super) fn to_table(&self) -> Table {
        Table::try_from(self).expect("a scenario is a TOML table")
    }

    /// This scenario with one key set to what `read` makes of the value.
    pub(super) fn with(
        &self,
        key: &str,
        value: &str,
        read: fn(&str) -> Value,
    ) -> Result<Self, Error> {
        let key = tidy(key);
        let written = value.trim();
        let value = tidy(value);
        let path = parts(&key);
        if let ["species", name, _, ..] = path[..]
            && !self.species.contains_key(name)
        {
            return Err(Error::unknown(&key, "species", self.species.keys()));
        }

        let mut root = self.to_table();
        let (last, sections) = path.split_last().expect("splitting gives at least one part");
        let mut table = &mut root;
        for &section in sections {
            let entry = table.entry(section).or_insert_with(|| Table::new().into());
            let Value::Table(inner) = entry else {
                return Err(Error::key(&key, format!("is unknown: `{section}` is not a section")));
            };
            table = inner;
        }
        if value != OFF {
            table.insert((*last).into(), fold_case(&path, read(written)));
        } else if table.remove(*last).is_none() {
            return Err(Error::key(&key, "is not in the scenario, so it cannot be switched off"));
        }

        let lost_its_rules = !names_its_rules(&root);
        let mut changed: Self = root.try_into().map_err(|error| refusal(&key, &value, &error))?;
        if lost_its_rules {
            // A whole new `world` keeps the rules, and `world.rules=off` asks for the default.
            changed.world.rules = if value == OFF { RULES_VERSION } else { self.world.rules };
        }
        Ok(changed)
    }
}

fn refusal(key: &str, value: &str, error: &toml::de::Error) -> Error {
    let problem = plainly(error.message());
    let advice = if value != OFF && problem.starts_with("missing field") {
        "; a new section needs its keys together, as in SECTION={KEY=VALUE, KEY=VALUE}"
    } else {
        ""
    };
    Error::key(key, format!("cannot be {value}: {problem}{advice}"))
}
