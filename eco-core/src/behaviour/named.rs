//! A behaviour as a scenario stores it, and the way back from there to code.

use std::fmt;
use std::sync::Arc;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::{Behaviour, Turn};
use crate::strips::Reach;
use crate::{Error, Scenario};

const PARAMETERS: &str = "behaviour.parameters";

/// A [`Behaviour`] as data: a scenario's `[behaviour]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
pub struct NamedBehaviour {
    /// Its [`Behaviour::NAME`].
    pub name: String,
    #[serde(default)]
    parameters: Table,
}

impl Scenario {
    /// Stores a behaviour's name and parameters in this scenario. A world is then made from it with
    /// [`World::new_with`](crate::World::new_with).
    ///
    /// # Errors
    /// Unless the behaviour is a struct with named fields or none, whose values TOML can hold.
    pub fn set_behaviour<B: Behaviour>(&mut self, behaviour: &B) -> Result<(), Error> {
        self.behaviour =
            Some(NamedBehaviour { name: B::NAME.into(), parameters: parameters_of(behaviour)? });
        Ok(())
    }
}

/// A unit struct, for which TOML has no form.
fn without_parameters<B: Behaviour>() -> Option<B> {
    B::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(())).ok()
}

fn parameters_of<B: Behaviour>(behaviour: &B) -> Result<Table, Error> {
    if without_parameters::<B>().is_some() {
        return Ok(Table::new());
    }
    Table::try_from(behaviour).map_err(|error| {
        Error::key(
            PARAMETERS,
            format!("must be a struct with named fields that TOML can hold: {error}"),
        )
    })
}

/// A behaviour without its type, so that the engine is compiled once.
pub(crate) trait Hooks: Send + Sync {
    fn reach(&self) -> f64;
    fn turn(&self, me: &mut Turn);
    fn touch(&self, me: &mut Turn);
    /// One of the same type, with a changed scenario's parameters.
    fn reread(&self, scenario: &Scenario) -> Result<Arc<dyn Hooks>, Error>;
}

impl fmt::Debug for dyn Hooks {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Behaviour")
    }
}

impl<B: Behaviour> Hooks for B {
    fn reach(&self) -> f64 {
        Behaviour::reach(self)
    }

    fn turn(&self, me: &mut Turn) {
        Behaviour::turn(self, me);
    }

    fn touch(&self, me: &mut Turn) {
        Behaviour::touch(self, me);
    }

    fn reread(&self, scenario: &Scenario) -> Result<Arc<dyn Hooks>, Error> {
        read::<B>(scenario)
    }
}

/// Makes the behaviour that a scenario names.
pub(crate) type Loader = fn(&Scenario) -> Result<Option<Arc<dyn Hooks>>, Error>;

pub(crate) fn load_none(scenario: &Scenario) -> Result<Option<Arc<dyn Hooks>>, Error> {
    match &scenario.behaviour {
        Some(named) => Err(Error::MissingBehaviour(named.name.clone())),
        None => Ok(None),
    }
}

pub(crate) fn load<B: Behaviour>(scenario: &Scenario) -> Result<Option<Arc<dyn Hooks>>, Error> {
    read::<B>(scenario).map(Some)
}

/// A world always runs what was read from its scenario, so a field that is not stored cannot make a
/// replay differ.
fn read<B: Behaviour>(scenario: &Scenario) -> Result<Arc<dyn Hooks>, Error> {
    let absent = || {
        Error::key("behaviour", format!("is not in the scenario, but {:?} was expected", B::NAME))
    };
    let named = scenario.behaviour.as_ref().ok_or_else(absent)?;
    if named.name != B::NAME {
        return Err(Error::MissingBehaviour(named.name.clone()));
    }
    let behaviour: B = match without_parameters() {
        Some(behaviour) => behaviour,
        None => named.parameters.clone().try_into().map_err(|error: toml::de::Error| {
            Error::key(PARAMETERS, format!("do not fit {:?}: {}", B::NAME, error.message()))
        })?,
    };
    // serde passes over a field that it does not know, which would hide a misspelt one.
    let known = parameters_of(&behaviour)?;
    if let Some(name) = named.parameters.keys().find(|name| !known.contains_key(*name)) {
        return Err(Error::unknown(format!("{PARAMETERS}.{name}"), "parameter", known.keys()));
    }
    let reach = Behaviour::reach(&behaviour);
    if !(0.0..=Reach::MAX_FRINGE).contains(&reach) {
        let problem = format!("must have a reach from 0 to {}, not {reach}", Reach::MAX_FRINGE);
        return Err(Error::key("behaviour", problem));
    }
    Ok(Arc::new(behaviour))
}
